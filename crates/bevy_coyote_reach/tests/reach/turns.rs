//! Other gravities, solids that turn, platforms that wait, and zones that move.

use bevy_coyote::moves::{Effort, Move, MoveKey, MoveRange, MoveSet, Mover, SearchHints, Trial};

use crate::scene::*;

#[track_caller]
fn assert_decides(without: Sketch, with: Sketch) {
    assert_eq!([without, with].map(|sketch| sketch.is_completable()), [false, true]);
}

fn moving(
    mut sketch: Sketch,
    solid: Solid,
    at: Vec2,
    shuttle: Option<Shuttle>,
    turning: Option<Turning>,
) -> Sketch {
    sketch.solids.add_moving(solid, at, shuttle, turning).unwrap();
    sketch
}

fn placed(
    mut sketch: Sketch,
    mut zone: PlacedZone,
    change: impl FnOnce(&mut PlacedZone),
) -> Sketch {
    change(&mut zone);
    sketch.zones.add_placed(zone).unwrap();
    sketch
}

#[test]
fn the_same_floors_are_reached_in_each_frame() {
    let blocks =
        [[-200.0, -32.0, 0.0, 0.0], [150.0, 40.0, 300.0, 60.0], [400.0, 300.0, 500.0, 320.0]];
    let found = CardinalDir::ALL.map(|falls| {
        let mut solids = Solids::default();
        for [left, bottom, right, top] in blocks {
            let area = falls.rect_to_world(Rect::new(left, bottom, right, top));
            solids.add(Solid::rectangle(area.width(), area.height()), area.center()).unwrap();
        }
        let actor = Actor::character(
            Body::new(24.0, 32.0).falling(falls),
            falls.to_world(vec2(-150.0, 16.0)),
        );
        let course = Course::new(solids, default(), actor, Sketch::new("").course().rules);
        let surfaces =
            Foothold::join(Search::new(course, default()).finish().footholds(), |_| true);
        assert!(surfaces.iter().all(|surface| surface.falls == falls));
        surfaces
            .iter()
            .map(|surface| (falls.to_body(surface.from), surface.is_reached))
            .collect::<Vec<_>>()
    });
    let expected =
        [(vec2(-200.0, 0.0), true), (vec2(150.0, 60.0), true), (vec2(400.0, 320.0), false)];
    assert_eq!(found, [expected; 4]);
}

fn chasm_with_a_ceiling() -> Sketch {
    Sketch::new("").block([-200.0, 300.0, 1300.0, 332.0]).goal_on(1000.0, 0.0)
}

#[test]
fn a_chasm_is_crossed_on_the_ceiling() {
    let up = chasm_with_a_ceiling().zone(Zone::gravity(CardinalDir::Up), [-40.0, 0.0, -20.0, 20.0]);
    assert_decides(
        up.clone(),
        up.zone(Zone::gravity(CardinalDir::Down), [1100.0, 280.0, 1120.0, 300.0]),
    );
}

#[test]
fn a_wall_is_walked_up() {
    let wall = Sketch::new("")
        .block([0.0, -32.0, 32.0, 1000.0])
        .zone(Zone::Goal, [-30.0, 900.0, 0.0, 930.0]);
    assert_decides(
        wall.clone(),
        wall.zone(Zone::gravity(CardinalDir::Right), [-60.0, 90.0, -50.0, 100.0]),
    );
}

/// Dash on a floor flips gravity.
#[derive(Clone, Debug, Default, PartialEq)]
struct Flip;

impl Move for Flip {
    const NAME: &str = "flip";
    const KEYS: &[MoveKey<Self>] = &[];
    type Memory = ();

    fn update(&self, mover: &mut Mover, _: &mut ()) {
        if mover.is_grounded() && mover.take_press(ActionButton::DASH) {
            mover.fall_towards(mover.falls().opposite());
            mover.announce();
        }
    }

    fn search_hints(&self, mover: &Mover, _: &(), hints: &mut SearchHints) {
        if mover.is_grounded() {
            hints.try_input(Trial::Burst(ActionButton::DASH, 0), Effort::Coarse);
        }
    }

    fn search_range(&self, mover: &Mover, range: &mut MoveRange) {
        range.add_gravity(mover.falls().opposite());
    }
}

#[test]
fn a_move_that_flips_gravity_is_searched() {
    let mut flipping = chasm_with_a_ceiling();
    flipping.tuning = flipping.tuning.with_moves(&MoveSet::default().with::<Flip>().unwrap());
    assert_decides(chasm_with_a_ceiling(), flipping);
}

#[test]
fn a_ferry_that_waits_is_ridden_in_all_its_pieces() {
    let ferry = |shuttle: Shuttle| {
        [-15.0, 15.0].into_iter().fold(Sketch::new("").goal_on(1000.0, 0.0), |sketch, x| {
            let piece = Solid::rectangle(30.0, 10.0).moved_by(vec2(x, 0.0));
            moving(
                sketch,
                piece,
                vec2(60.0, -5.0),
                Some(shuttle.clone().starting_when_stood_on()),
                None,
            )
        })
    };
    let path = |length: f32| Shuttle::new(vec2(length, 0.0), 150.0).eased().pausing(1.0);
    assert_decides(ferry(path(400.0)), ferry(path(850.0)));
}

#[test]
fn a_lift_that_waits_out_of_reach_never_comes() {
    let lift = |shuttle| {
        let sketch = Sketch::new("").goal_on(100.0, 300.0);
        moving(sketch, Solid::rectangle(60.0, 10.0), vec2(40.0, 290.0), Some(shuttle), None)
    };
    let path = Shuttle::new(vec2(0.0, -290.0), 100.0);
    assert_decides(lift(path.clone().starting_when_stood_on()), lift(path));
}

#[test]
fn a_swing_and_a_windmill_are_waited_for() {
    let chasm = |turning| {
        let seat = Solid::rectangle(90.0, 10.0).moved_by(vec2(0.0, -700.0));
        moving(Sketch::new("").goal_on(900.0, 0.0), seat, vec2(450.0, 640.0), None, Some(turning))
    };
    assert_decides(chasm(Turning::default()), chasm(Turning::swinging(0.5, 0.4)));
    let cliff = |speed| {
        let sail = Solid::rectangle(600.0, 10.0);
        moving(
            Sketch::new("").goal_on(-560.0, 250.0),
            sail,
            vec2(310.0, -5.0),
            None,
            Some(Turning::new(speed)),
        )
    };
    assert_decides(cliff(0.0), cliff(-0.3));
}

#[test]
fn a_hazard_that_moves_is_timed_and_a_goal_that_moves_is_met() {
    let tunnel = Sketch::new("").goal_on(0.0, 0.0).block([-200.0, 40.0, 500.0, 400.0]);
    let piston = PlacedZone::new(Zone::Hazard, vec2(200.0, 20.0), vec2(100.0, 40.0));
    let rise = |height| {
        move |zone: &mut PlacedZone| {
            zone.shuttle = Some(Shuttle::new(vec2(0.0, height), 30.0).pausing(0.6))
        }
    };
    assert_decides(
        placed(tunnel.clone(), piston.clone(), rise(25.0)),
        placed(tunnel, piston, rise(40.0)),
    );

    let balloon = PlacedZone::new(Zone::Goal, vec2(-100.0, 600.0), Vec2::splat(20.0));
    let sink = |depth: f32| {
        move |zone: &mut PlacedZone| zone.shuttle = Some(Shuttle::new(vec2(0.0, -depth), 100.0))
    };
    assert_decides(
        placed(Sketch::new(""), balloon.clone(), sink(400.0)),
        placed(Sketch::new(""), balloon, sink(480.0)),
    );
}

#[test]
fn a_hazard_is_its_polygon_and_not_the_box_around_it() {
    let room = Sketch::new("").goal_on(0.0, 0.0).block([-200.0, 200.0, 500.0, 400.0]);
    let spike = PlacedZone::new(Zone::Hazard, vec2(200.0, 110.0), vec2(40.0, 180.0));
    let slanted =
        SensorPolygon::new([vec2(-20.0, -60.0), vec2(20.0, 90.0), vec2(-20.0, 90.0)]).ok();
    assert_decides(
        placed(room.clone(), spike.clone(), |_| {}),
        placed(room, spike, |zone| zone.polygon = slanted),
    );
}

#[test]
fn a_one_way_wall_lets_the_character_through_one_way() {
    let gate = |side| {
        let gate = Solid::rectangle(8.0, 900.0).one_way_facing(side);
        moving(Sketch::new("").goal_on(0.0, 0.0), gate, vec2(100.0, 400.0), None, None)
    };
    assert_decides(gate(CardinalDir::Left), gate(CardinalDir::Right));
}
