use crate::{level::*, scene::*};

#[test]
fn every_reached_foothold_and_pickup_has_a_route_that_gets_there() {
    let mut course = random_level(3, uvec2(24, 14), 2, &all_moves());
    course.zones.add(Zone::Pickup, vec2(3.5, 3.5) * TILE, Vec2::ONE).unwrap();
    let reach = Search::new(course.clone(), default()).finish();
    assert_eq!(reach.verdict(), Verdict::NoGoal);
    for (index, foothold) in reach.footholds().iter().enumerate() {
        let route = reach.route_to_foothold(index);
        assert_eq!(route.is_some(), foothold.is_reached);
        let Some(route) = route else { continue };
        let end = Play::new(&course).replay(&route.replay.to_string());
        let shift = course.solids.position(foothold.solid).unwrap()
            - end.solids.position(foothold.solid).unwrap();
        let body =
            Rect::from_center_size(end.actor.position.0 + shift, end.actor.body.size).inflate(0.5);
        assert!(
            !end.is_lost
                && end.actor.grounded.is_grounded()
                && route.path.last() == Some(&end.actor.position)
        );
        assert!(
            !body.intersect(Rect::from_corners(foothold.from, foothold.to).inflate(0.1)).is_empty()
        );
    }
    let pickups = reach
        .zones()
        .enumerate()
        .filter(|(_, found)| found.zone == Zone::Pickup && found.is_reached);
    let ends = pickups.map(|(number, found)| {
        (found.bounds, *reach.route_to_zone(number).unwrap().path.last().unwrap())
    });
    assert!(ends.inspect(|(area, end)| assert!(area.inflate(32.0).contains(*end))).count() > 0);
    assert!(reach.footholds().iter().any(|foothold| foothold.is_walled_off), "the roof");
}

#[test]
fn no_route_comes_with_the_closest_miss() {
    let reach = Sketch::new("").zone(Zone::Goal, [-100.0, 156.0, -50.0, 170.0]).search(|_, _| {});
    let miss = reach.closest_miss().unwrap();
    assert_eq!((reach.verdict(), reach.is_complete()), (Verdict::NoRoute, true));
    assert!((miss.distance - 20.0).abs() < 0.1, "{}", miss.distance);
    assert!((miss.route.path.last().unwrap().y - 120.0).abs() < 0.1);
}

#[test]
fn running_out_of_budget_is_a_third_answer() {
    let reach = Sketch::new("").goal_on(100.0, 0.0).search(|_, options| options.budget = 500);
    assert_eq!((reach.verdict(), reach.is_complete()), (Verdict::OutOfBudget, false));
}

#[test]
fn the_result_is_the_same_however_the_search_is_sliced() {
    let routes = |slice: u64| {
        let mut search = Search::new(random_level(1, uvec2(24, 14), 2, &default()), default());
        while !search.advance(slice) {}
        let reach = search.finish();
        (0..reach.footholds().len())
            .map(|index| Some(reach.route_to_foothold(index)?.replay))
            .collect::<Vec<_>>()
    };
    assert_eq!(routes(777), routes(u64::MAX));
}

#[test]
fn a_search_ends_with_any_gravity_any_size_and_in_metres() {
    for tuning in [
        "body.gravity = 0",
        "body.gravity = -500",
        "jump.height = 0",
        "run.speed = 0",
        "jump.air_jumps = 1000000",
        "jump.speed = 1e9",
    ] {
        let reach =
            Sketch::new(tuning).goal_on(900.0, 0.0).search(|_, options| options.budget = 3_000_000);
        assert_eq!(
            reach.verdict() == Verdict::Completable,
            tuning.contains("air_jumps") || tuning.ends_with("gravity = 0"),
            "{tuning}"
        );
    }
    let point =
        Sketch::new("").goal_on(150.0, 0.0).search(|course, _| course.actor.body.size = Vec2::ZERO);
    assert_eq!(point.verdict(), Verdict::Completable);

    let in_metres = |width: f32| {
        let (mut solids, mut zones) = (Solids::default(), Zones::default());
        [-5.0, width + 5.0]
            .into_iter()
            .for_each(|x| _ = solids.add(Solid::rectangle(10.0, 1.0), vec2(x, -0.5)));
        zones.add(Zone::Goal, vec2(width + 9.0, 0.5), Vec2::ONE).unwrap();
        let rules = Rules::new(&Preset::Earth.tuning(), Time::<Fixed>::default().timestep());
        let course = Course::new(
            solids,
            zones,
            Actor::character(Body::new(0.5, 1.8), vec2(-1.0, 0.9)),
            rules,
        );
        Search::new(course, default()).finish().verdict()
    };
    assert_eq!((in_metres(3.8), in_metres(4.2)), (Verdict::Completable, Verdict::NoRoute));
}

#[test]
fn each_tick_of_tolerance_costs_two_ticks_of_a_gap() {
    let widest = |tolerance: u32| {
        let is_fair = |width: f32| {
            Sketch::new("")
                .goal_on(width, 0.0)
                .search(|_, options| options.tolerance = tolerance)
                .verdict()
                == Verdict::Completable
        };
        (0..8).fold((100.0, 300.0), |(can, cannot), _| {
            let middle = 0.5 * (can + cannot);
            if is_fair(middle) { (middle, cannot) } else { (can, middle) }
        })
    };
    let (possible, fair) = (widest(0).0, widest(3).0);
    let travel = 280.0 / 64.0;
    assert!((possible - fair - 6.0 * travel).abs() <= 1.5 * travel, "{possible} and {fair}");
}

#[test]
fn a_fair_route_works_with_its_jumps_moved_either_way() {
    let spikes =
        |width: f32| Sketch::new("").goal_on(0.0, 0.0).zone(Zone::Hazard, [0.0, 0.0, width, 12.0]);
    let wall = Sketch::new("").block([0.0, -32.0, 99.0, 90.0]).goal_on(0.0, 90.0);
    let steps = Sketch::new("")
        .block([120.0, -32.0, 260.0, 0.0])
        .block([380.0, -32.0, 520.0, 30.0])
        .goal_on(660.0, 0.0);
    for sketch in [Sketch::new("").goal_on(190.0, 0.0), spikes(60.0), spikes(100.0), wall, steps] {
        let (route, course) =
            (sketch.search(|_, options| options.tolerance = 3).route().unwrap(), sketch.course());
        let intents: Vec<_> = route.replay.intents().collect();
        for shift in -3..=3 {
            let mut play = Play::new(&course);
            for tick in 0..intents.len() + 10 {
                let then = tick.checked_add_signed(shift).and_then(|tick| intents.get(tick));
                play.hold(
                    intents[tick.min(intents.len() - 1)].movement(),
                    then.is_some_and(Intent::jump_held),
                    false,
                );
            }
            assert!(play.has_won, "{shift}\n{}", route.replay);
        }
    }
}

#[test]
fn a_jump_between_spikes_is_possible_but_not_fair() {
    let gauntlet =
        |width: f32| Sketch::new("").goal_on(0.0, 0.0).zone(Zone::Hazard, [0.0, 0.0, width, 12.0]);
    let verdict = |width: f32| gauntlet(width).search(|_, options| options.tolerance = 3).verdict();
    assert!(gauntlet(130.0).is_completable());
    assert_eq!((verdict(130.0), verdict(100.0)), (Verdict::NoRoute, Verdict::Completable));
}

#[test]
fn with_a_tolerance_a_player_takes_aim_afresh_from_each_spring() {
    for step in [200.0, 205.0, 210.0] {
        let mut sketch = Sketch::new("").goal_on(150.0 + 4.0 * step, 0.0);
        for left in (0..4).map(|index| 170.0 + step * index as f32) {
            sketch = sketch.zone(Zone::spring(200.0), [left, 0.0, left + 12.0, 8.0]);
        }
        let reach = sketch.search(|_, options| options.tolerance = 3);
        assert_eq!(reach.verdict(), Verdict::Completable, "{step} apart");
    }
}

#[test]
fn with_a_tolerance_a_tall_shaft_is_climbed_a_wall_at_a_time() {
    for (width, height) in [(80.0, 700.0), (110.0, 900.0), (140.0, 700.0)] {
        let shaft = Sketch::new("wall_jump.enabled = true\nwall_slide.enabled = true")
            .block([-width - 20.0, 60.0, -width, height + 200.0])
            .block([0.0, -32.0, 20.0, height])
            .goal_on(0.0, height);
        let reach = shaft.search(|_, options| options.tolerance = 3);
        assert_eq!(reach.verdict(), Verdict::Completable, "{width} wide");
    }
}

#[test]
fn a_route_may_take_longer_than_half_an_hour() {
    let far = Sketch::new("run.speed = 2").block([0.0, -32.0, 3400.0, 0.0]).goal_on(3400.0, 0.0);
    let route = far.search(|_, _| {}).route().unwrap();
    assert!(route.replay.ticks() > 30 * 60 * 64, "{}", route.replay.ticks());
}
