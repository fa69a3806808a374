//! It does not die, whatever comes.

use crate::map::*;

#[test]
fn with_no_way_it_goes_as_near_as_it_can_and_not_into_a_pit() {
    let text = "
        # A                    B #
        ########           #######
        ########           #######
        ########           #######
        ########           #######
        ########           #######
        #############^^^^^^#######
        ##########################";
    let end = Map::new("", &text.replace("#^^^^^^#", "########")).fail_to_reach('B');
    assert!(end.distance(cell(7.0, 7.0)) < 0.5 * TILE || end.y < 3.0 * TILE, "{end}");
    let end = Map::new("", text).fail_to_reach('B');
    assert!(end.distance(cell(7.0, 7.0)) < 0.5 * TILE, "{end}");
}

#[test]
fn a_point_on_a_hazard_in_a_wall_or_over_nothing_is_unreachable() {
    let mut map = Map::new("", "# A  ^^^  ###\n#############");
    map.survey();
    for point in [cell(6.0, 1.0), cell(11.0, 0.9), cell(20.0, 1.0)] {
        assert_eq!(map.route_to(point), NavRoute::Unreachable);
        map.send(Destination::point(point));
        map.run(300);
        assert!(map.state() == NavStatus::Unreachable && map.here().distance(point) < 8.5 * TILE);
    }
}

#[test]
fn it_steers_back_from_a_knockback_that_would_end_on_spikes() {
    let text = "#    A            B #\n######^^^^^^######  #\n#####################";
    for (across, lock) in [(150.0, 0.0), (200.0, 0.15), (330.0, 0.1)] {
        let launch = Launch::velocity(vec2(across, 650.0)).locking_for(lock);
        let mut idle = Map::new("", text);
        let walker = idle.walker;
        idle.update();
        idle.insert(walker, Modifiers::NONE.with_braking(0.0));
        idle.world_mut().commands().entity(walker).queue(launch);
        (0..100).for_each(|_| idle.update());
        assert!(idle.is_dead(walker));

        let mut map = Map::new("", text);
        map.insert(walker, Modifiers::NONE.with_braking(0.0));
        map.go_to('A');
        map.world_mut().commands().entity(walker).queue(launch);
        map.run(3);
        assert_eq!(map.state(), NavStatus::Recovering);
        map.run(40);
        map.arrive_at(map.place('A'));
    }
}

#[test]
fn it_gets_there_although_it_is_hit_again_and_again() {
    let text = "# A                            B #\n#######  #######  #######  #######";
    for seed in 0..10 {
        let (mut map, mut random) = (Map::new("", text), fastrand::Rng::with_seed(seed));
        let (walker, goal) = (map.walker, map.place('B'));
        map.survey();
        map.send(Destination::point(goal));
        for _ in 0..6 {
            map.run(random.usize(10..50));
            let push = vec2(random.i32(-150..150) as f32, random.i32(400..600) as f32);
            map.world_mut().commands().entity(walker).queue(Launch::velocity(push));
        }
        map.arrive_at(goal);
    }
}

#[test]
fn it_jumps_a_saw_that_runs_along_its_floor() {
    for speed in [60.0, 150.0, 400.0] {
        let mut map = Map::new("", "# A                      B #\n############################");
        let path = Shuttle::new(vec2(17.0 * TILE, 0.0), speed);
        map.spawn(cell(5.0, 0.9), (Sensor::rectangle(24.0, 24.0), Zone::Hazard, path));
        map.go_to('B');
        map.go_to('A');
        map.send(Destination::point(cell(14.0, 1.0)));
        assert!(map.run(1500).iter().any(|at| at.distance(cell(14.0, 1.0)) < 4.0));
    }
}

#[test]
fn it_times_its_run_under_crushers_and_their_spikes() {
    let mut map = Map::new("", "# A               B #\n#####################");
    for (x, speed) in [(6.0, 150.0), (8.0, 110.0), (13.0, 200.0)] {
        let stroke = Shuttle::new(vec2(0.0, -3.0 * TILE), speed).pausing(0.3);
        let crusher = map.spawn(cell(x, 7.5), (Solid::rectangle(64.0, 8.0 * TILE), stroke));
        map.spawn(
            vec2(0.0, -4.0 * TILE),
            (Sensor::rectangle(60.0, 12.0), Zone::Hazard, ChildOf(crusher)),
        );
    }
    map.go_to('B');
    map.go_to('A');
}

#[test]
fn it_leaves_a_lift_that_would_crush_it() {
    let mut map = Map::new(
        "",
        "##########\n#        #\n#        #\n#        #\n#        #\n# A      #\n##########",
    );
    let lift = map.spawn(
        cell(6.0, 0.7),
        (Solid::rectangle(96.0, 12.0), Shuttle::new(vec2(0.0, 4.6 * TILE), 50.0)),
    );
    let flag = map.spawn(vec2(0.0, 10.0), ChildOf(lift));
    map.survey();
    map.send(Destination::entity(flag));
    assert!(map.run(1500).iter().any(|at| at.y > 4.0 * TILE));
}

#[test]
fn it_does_not_mind_hazards_that_bodies_carry() {
    let mut map = Map::new("", "########\n#A    B#\n########");
    let walker = map.walker;
    map.spawn(
        Vec2::ZERO,
        (Sensor::rectangle(40.0, 40.0).detecting(Layers::ALL), Zone::Hazard, ChildOf(walker)),
    );
    map.go_to('B');
    assert!(map.navigation().graphs().all(NavGraph::is_complete));
}

#[test]
fn it_lands_safely_if_it_starts_in_the_air_over_spikes() {
    let mut map = Map::new(
        "",
        "#   A    #\n#        #\n#        #\n#        #\n#        #\n#        #\n#  ^^^ B #\n##########",
    );
    let goal = map.place('B');
    map.send(Destination::point(goal));
    map.arrive_at(goal);
}

#[test]
fn a_crowd_that_pushes_gets_over_a_gap_and_onto_a_crate() {
    let mut map = Map::new(
        "",
        "#                    B     #\n#                   ########\n#                   ########\n#                   ########\n# A                 ########\n##########  ################",
    );
    map.spawn(cell(19.0, 1.0), (Crate, Body::new(32.0, 32.0)));
    let goal = map.place('B') + 2.0 * TILE * Vec2::X;
    let spawn = |number: u32| {
        map.character(
            cell(2.0 + number as f32, 1.0),
            (SoftPush::default(), Destination::point(goal).within(2.0 * TILE)),
        )
    };
    let crowd: Vec<Entity> = (0..6).map(spawn).collect();
    map.run(1500);
    for one in crowd {
        assert!(
            map.at(one).distance(goal) < 3.5 * TILE,
            "{:?} at {}",
            map.status(one),
            map.at(one) / TILE
        );
    }
}

#[test]
fn bad_numbers_cause_no_panic_and_no_endless_work() {
    let text = "# A     B #\n###########";
    for body in [
        Body::new(0.0, 0.0),
        Body::new(-1.0, f32::NAN),
        Body::new(1e8, 1e8),
        Body::new(1e-6, 500.0),
    ] {
        let mut map = Map::new("", text);
        let (walker, goal) = (map.walker, map.place('B'));
        map.insert(walker, (body, Destination::point(goal)));
        (0..100).for_each(|_| map.update());
        assert_eq!(map.navigation().graphs().count(), 1);
    }
    let edits: [fn(&mut Tuning); 6] = [
        |tuning| tuning.body.gravity = 0.0,
        |tuning| tuning.body.gravity = -500.0,
        |tuning| tuning.run.speed = 0.0,
        |tuning| tuning.run.speed = f32::NAN,
        |tuning| tuning.jump.power = JumpPower::Height(1e7),
        |tuning| tuning.run.auto_run = 1.0,
    ];
    for edit in edits {
        let mut map = Map::new("", text);
        map.retune(edit);
        map.send(Destination::point(map.place('B')));
        assert!(map.survey() < 2000);
    }
    let mut map = Map::new("", text);
    for point in [Vec2::NAN, Vec2::INFINITY] {
        map.send(Destination::point(point).within(f32::NAN));
        map.run(50);
        assert_eq!((map.state(), map.route_to(point)), (NavStatus::TargetLost, NavRoute::Unknown));
    }
    map.send(Destination::point(Vec2::splat(1e30)));
    map.run(200);
    assert_eq!(map.state(), NavStatus::Unreachable);
}
