//! Small games, each about one thing that the checker must get right.

use bevy_coyote::progress::*;
use bevy_coyote_reach::RouteEvent;

use crate::scene::*;

struct Stage(Game);

impl Sketch {
    /// With a wall behind the start, and a room around it all.
    fn staged(self) -> Stage {
        let Course { solids, zones, actor, rules, .. } =
            self.block([-232.0, -32.0, -200.0, 900.0]).course();
        let mut world = Simulation::of(rules, solids, zones);
        world.rooms.push(Rect::new(-300.0, -700.0, 2000.0, 900.0));
        Stage(Game::new(world, actor))
    }

    /// A pit that is `depth` deep, between the start and a floor with the goal.
    fn pit(self, depth: f32) -> Self {
        let walls = self.block([-200.0, -depth, 0.0, -32.0]).block([100.0, -depth, 300.0, -32.0]);
        walls.block([-200.0, -depth - 32.0, 300.0, -depth]).goal_on(100.0, 0.0)
    }
}

impl Stage {
    fn pickup(mut self, name: &'static str, at: [f32; 2]) -> Self {
        let (world, mut thing) = (&mut self.0.simulation, Interactable::default());
        thing.gives = Some(Gives::new([name]));
        let index = world.zones.add(Zone::Pickup, at.into(), Vec2::splat(16.0)).unwrap();
        world.set_zone_interactable(index, thing);
        self.0.actor.abilities.set_move(name, world.rules.tuning().moves().ability(name).is_err());
        self
    }

    fn door(mut self, door: Door, [left, bottom, right, top]: [f32; 4]) -> Self {
        let (area, mut thing) = (Rect::new(left, bottom, right, top), Interactable::default());
        thing.door = Some(door);
        let solid = Solid::rectangle(area.width(), area.height());
        let solid = self.0.simulation.solids.add(solid, area.center()).unwrap();
        self.0.simulation.set_solid_interactable(solid, thing);
        self
    }

    fn checker(&self) -> Checker {
        Checker::new(self.0.clone(), default())
    }

    fn causes(&self) -> Vec<LockCause> {
        let mut checker = self.checker();
        assert_eq!(checker.verdict(), Verdict::Completable);
        let locks = checker.soft_locks().unwrap();
        let unplayed = locks.iter().find(|lock| lock.playthrough.is_none());
        assert!(unplayed.is_none(), "{unplayed:?}");
        locks.into_iter().map(|lock| lock.cause).collect()
    }

    fn events(&self) -> Vec<RouteEvent> {
        self.checker().playthrough().unwrap().events.iter().map(|(_, event)| *event).collect()
    }
}

const GATE: [f32; 4] = [400.0, 0.0, 432.0, 900.0];

fn key_door() -> Door {
    Door::needing(["key"]).spending()
}

#[test]
fn a_pit_is_a_lock_unless_it_is_shallow_or_deadly() {
    let thorn = [90.0, -300.0, 100.0, -290.0];
    assert_eq!(Sketch::new("").pit(100.0).staged().causes(), []);
    assert_eq!(Sketch::new("").pit(300.0).staged().causes(), [LockCause::Trap]);
    assert_eq!(Sketch::new("").pit(300.0).zone(Zone::Hazard, thorn).staged().causes(), []);

    let lock = Sketch::new("").pit(300.0).staged().checker().soft_locks().unwrap().remove(0);
    assert_eq!((lock.point_of_no_return.y, lock.position.y), (16.0, -284.0));
    assert_eq!(lock.playthrough.unwrap().route.path.last().unwrap().y, -284.0);
}

#[test]
fn a_checkpoint_in_a_deadly_pit_makes_it_a_lock() {
    let pit = Sketch::new("").pit(300.0).zone(Zone::Hazard, [90.0, -300.0, 100.0, -290.0]);
    let causes = pit.zone(Zone::Checkpoint, [0.0, -300.0, 30.0, -280.0]).staged().causes();
    assert_eq!(causes, [LockCause::Checkpoint(1)]);
}

#[test]
fn a_pit_beyond_a_goal_that_cannot_be_passed_is_no_lock() {
    let gate = Sketch::new("").pit(300.0).zone(Zone::Goal, [-60.0, 0.0, -50.0, 900.0]);
    assert_eq!(gate.staged().causes(), []);
}

#[test]
fn a_drop_before_the_key_is_a_lock_unless_the_key_cannot_be_missed() {
    let cliff = || {
        let low = Sketch::new("").block([-200.0, -300.0, 0.0, -32.0]).goal_on(0.0, -300.0);
        low.block([500.0, -332.0, 532.0, 900.0])
    };
    let locked = |sketch: Sketch| sketch.staged().door(key_door(), [400.0, -300.0, 432.0, 900.0]);
    assert_eq!(
        locked(cliff()).pickup("key", [-190.0, 8.0]).causes(),
        [LockCause::TooEarly(vec![2])]
    );
    let corridor = cliff().block([-100.0, 36.0, -40.0, 900.0]);
    assert_eq!(locked(corridor).pickup("key", [-70.0, 16.0]).causes(), []);
}

#[test]
fn a_key_may_need_a_death_and_then_only() {
    let pit = |depth: f32| {
        let sketch =
            Sketch::new("").pit(depth).zone(Zone::Hazard, [90.0, -depth, 100.0, 10.0 - depth]);
        sketch.staged().door(key_door(), GATE).pickup("key", [20.0, 8.0 - depth]).events()
    };
    assert_eq!(
        pit(300.0),
        [RouteEvent::Collected(2), RouteEvent::Died, RouteEvent::Opened(0), RouteEvent::Goal(1)]
    );
    assert_eq!(pit(100.0), [RouteEvent::Collected(2), RouteEvent::Opened(0), RouteEvent::Goal(1)]);
}

#[test]
fn a_door_that_is_a_step_is_left_shut() {
    let high = Sketch::new("").block([0.0, -32.0, 300.0, 0.0]).goal_on(150.0, 170.0).staged();
    let stage =
        high.door(Door::needing(["key"]), [100.0, 0.0, 150.0, 90.0]).pickup("key", [-190.0, 8.0]);
    assert_eq!(stage.events(), [RouteEvent::Goal(1)]);
}

#[test]
fn a_door_that_opens_underfoot_leaves_a_coyote_jump_and_then_a_lock() {
    let high = Sketch::new("").block([0.0, -32.0, 300.0, 0.0]).block([150.0, 0.0, 300.0, 170.0]);
    let stage = high.goal_on(150.0, 170.0).staged().door(key_door(), [100.0, 0.0, 150.0, 90.0]);
    let locks = stage.pickup("key", [-190.0, 8.0]).checker().soft_locks().unwrap();
    // The second is a step back down from the top. Taking the key is none.
    let [Some(first), Some(second), None] = [0, 1, 2].map(|index| locks.get(index)) else {
        panic!()
    };
    assert_eq!((&first.cause, second.point_of_no_return.y), (&LockCause::Used(0), 186.0));

    let played = locks[0].playthrough.as_ref().unwrap();
    let (tick, _) =
        played.events.iter().find(|(_, event)| *event == RouteEvent::Opened(0)).unwrap();
    let stood = played.route.path[..*tick as usize].iter().rfind(|at| at.y == 16.0).unwrap();
    assert_eq!(*stood, first.point_of_no_return);
}

#[test]
fn a_key_that_opens_the_only_bridge_is_a_lock() {
    let gorge =
        Sketch::new("").block([-200.0, -400.0, 1000.0, -368.0]).goal_on(800.0, 0.0).staged();
    let mut stage = gorge.door(key_door(), [0.0, -32.0, 800.0, 0.0]).pickup("key", [-20.0, 8.0]);
    stage.0.actor.teleport(vec2(30.0, 16.0));
    let causes = stage.causes();
    assert!(causes.contains(&LockCause::Used(2)), "{causes:?}");
}

#[test]
fn a_pit_in_which_the_character_never_lands_is_a_lock() {
    let back_up = Zone::way(Rect::new(-1.0, 80.0, 1.0, 82.0));
    for zone in [Zone::spring(40.0), back_up] {
        let pit = Sketch::new("").pit(400.0).zone(zone, [0.0, -400.0, 100.0, -380.0]);
        assert_eq!(pit.staged().causes(), [LockCause::Trap], "{zone:?}");
    }
    let strong = Sketch::new("").pit(400.0).zone(Zone::spring(450.0), [0.0, -400.0, 100.0, -380.0]);
    assert_eq!(strong.staged().causes(), []);
}

#[test]
fn a_trapdoor_and_a_door_in_the_path_of_a_saw_are_opened() {
    let shaft = Sketch::new("").block([64.0, -32.0, 96.0, 900.0]).goal_on(-200.0, -200.0).staged();
    let trapdoor = shaft.door(key_door(), [0.0, -32.0, 64.0, 0.0]).pickup("key", [-190.0, 8.0]);
    assert_eq!(
        trapdoor.events(),
        [RouteEvent::Collected(2), RouteEvent::Opened(0), RouteEvent::Goal(1)]
    );

    let mut hall = Sketch::new("").goal_on(0.0, 0.0);
    let mut saw = PlacedZone::new(Zone::Hazard, vec2(490.0, 8.0), Vec2::splat(16.0));
    saw.shuttle = Some(Shuttle::new(vec2(-680.0, 0.0), 150.0));
    hall.zones.add_placed(saw).unwrap();
    let hall = hall.staged().door(key_door(), GATE).pickup("key", [-190.0, 8.0]);
    assert_eq!(
        hall.events(),
        [RouteEvent::Collected(2), RouteEvent::Opened(0), RouteEvent::Goal(1)]
    );
}

#[test]
fn gravity_and_a_way_are_followed() {
    let ceiling = Sketch::new("").block([-200.0, 400.0, 100.0, 432.0]).goal_on(1000.0, -400.0);
    let flipped = ceiling
        .block([900.0, -200.0, 1600.0, -168.0])
        .zone(Zone::gravity(CardinalDir::Up), [-40.0, 0.0, -20.0, 20.0]);
    let way = Zone::way(Rect::new(1200.0, -640.0, 1232.0, -590.0));
    let world = flipped
        .zone(way, [-190.0, 380.0, -170.0, 400.0])
        .zone(Zone::gravity(CardinalDir::Down), [1300.0, -220.0, 1320.0, -200.0]);
    assert_eq!(world.staged().events(), [RouteEvent::TookWay(2), RouteEvent::Goal(0)]);
}

#[test]
fn a_ledge_needs_either_move_and_a_locked_one_stays_locked() {
    let tuning = "jump.air_jumps = 1\ndash.enabled = true";
    let ledge = Sketch::new(tuning).goal_on(0.0, 170.0).staged();
    let mut stage = ledge.pickup("air_jump", [-190.0, 8.0]).pickup("dash", [-100.0, 8.0]);
    let mut checker = stage.checker();
    assert_eq!(
        checker.needs(&checker.unlocks()).unwrap(),
        [vec![vec!["air_jump"], vec!["dash"]], vec![vec![]], vec![vec![]]]
    );
    assert!(checker.route_without(0, "Air jump").is_ok());

    stage.0.locked = Abilities::NONE.with(Ability::Dash);
    assert_eq!(stage.checker().route_without(0, "air_jump"), Err(Verdict::NoRoute));
}

#[test]
fn an_obstacle_has_the_least_change_that_passes_it() {
    for (left, top, is_ledge) in [(0.0, 130.0, true), (300.0, 0.0, false)] {
        let sketch = Sketch::new("").goal_on(left, top);
        let sketch = sketch.zone(Zone::Checkpoint, [-90.0, 0.0, -80.0, 100.0]);
        let [Obstacle::Terrain(terrain)] =
            &sketch.clone().staged().checker().obstacles().unwrap()[..]
        else {
            panic!()
        };
        assert_eq!((terrain.size, terrain.is_ledge), (vec2(left, top), is_ledge));
        assert_eq!(terrain.fixes[1].needed.is_none(), is_ledge);
        for Fix { key, needed, .. } in terrain.fixes.iter().filter(|fix| fix.needed.is_some()) {
            let passes = |share: f32| {
                let mut changed = sketch.clone();
                key.set(&mut changed.tuning, share * needed.unwrap()).unwrap();
                changed.is_completable()
            };
            assert!(passes(1.01) && !passes(0.95), "{} = {needed:?}", key.name());
        }
    }
}

#[test]
fn an_obstacle_does_not_count_on_a_move_that_lies_beyond_it() {
    use bevy_coyote::moves::{Move, MoveRange, Mover, SearchHints};
    #[derive(Clone, Debug, Default, PartialEq)]
    struct Rocket;
    impl Move for Rocket {
        const NAME: &str = "rocket";
        type Memory = ();
        fn update(&self, _: &mut Mover, _: &mut ()) {}
        fn search_hints(&self, _: &Mover, _: &(), _: &mut SearchHints) {}
        fn search_range(&self, _: &Mover, range: &mut MoveRange) {
            (range.flight, range.height) = (900.0, 900.0);
        }
    }

    let mut sketch = Sketch::new("").block([300.0, -32.0, 500.0, 0.0]).goal_on(500.0, 500.0);
    sketch.tuning = sketch.tuning.with_move::<Rocket>().unwrap();
    let obstacles = sketch.staged().pickup("rocket", [400.0, 8.0]).checker().obstacles().unwrap();
    assert!(
        matches!(&obstacles[..], [Obstacle::Terrain(gap)] if gap.size == vec2(300.0, 0.0)),
        "{obstacles:?}"
    );
}

#[test]
fn a_door_that_stops_the_way_is_followed_by_what_stops_the_way_to_its_key() {
    let hall = Sketch::new("")
        .goal_on(0.0, 0.0)
        .block([0.0, 170.0, 64.0, 200.0])
        .block([-200.0, 900.0, 500.0, 932.0]);
    let obstacles = hall
        .staged()
        .door(key_door(), GATE)
        .pickup("key", [32.0, 208.0])
        .checker()
        .obstacles()
        .unwrap();
    assert!(
        matches!(&obstacles[..], [Obstacle::Door(0), Obstacle::Terrain(ledge)] if ledge.size.y == 200.0),
        "{obstacles:?}"
    );
}

#[test]
fn a_wider_gap_has_a_narrower_window_and_it_is_the_true_one() {
    let window = |gap: f32| {
        let sketch = Sketch::new("").goal_on(gap, 0.0);
        let mut checker = sketch.clone().staged().checker();
        let route = checker.playthrough().unwrap().route.clone();
        let replay = |run: u32| format!("{run} right\n60 right jump\n200 right");
        let presses =
            (1..80).filter(|&run| gets_to_a_goal(&sketch.course(), &replay(run))).count() as u32;
        (
            checker.jumps(&route).iter().map(|jump| jump.window).min().unwrap(),
            presses.min(JumpWindow::MAX_WINDOW),
        )
    };
    let windows = [100.0, 180.0, 200.0].map(window);
    assert!(windows.iter().all(|(found, presses)| found.abs_diff(*presses) <= 1), "{windows:?}");
    assert!(windows[0].0 > windows[2].0, "{windows:?}");
}

#[test]
fn a_budget_that_runs_out_gives_no_guess() {
    let stage =
        Sketch::new("").pit(300.0).staged().door(key_door(), GATE).pickup("key", [-190.0, 8.0]);
    let mut answers = std::collections::BTreeSet::new();
    for power in 0..24 {
        let mut options = SearchOptions::default();
        options.budget = 1 << power;
        let mut checker = Checker::new(stage.0.clone(), options);
        answers.insert((checker.verdict().name(), checker.soft_locks().map(|locks| locks.len())));
    }
    answers.remove(&("completable", None));
    assert_eq!(Vec::from_iter(answers), [("completable", Some(1)), ("out_of_budget", None)]);
}

#[test]
fn many_keys_do_not_stop_the_verdict() {
    let hall = Sketch::new("").goal_on(0.0, 0.0).staged().door(Door::needing(["coin"; 24]), GATE);
    let stage = (0..24_u8).fold(hall, |stage, coin| {
        stage.pickup(
            "coin",
            [f32::from(coin % 12) * 48.0 - 180.0, 60.0 + f32::from(coin / 12) * 50.0],
        )
    });
    let mut checker = stage.checker();
    assert_eq!(checker.playthrough().unwrap().events.len(), 26);
    assert!(checker.soft_locks().is_none_or(|locks| locks.is_empty()));
}
