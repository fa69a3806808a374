//! Each needs one move or one thing in the level, and has no route without it.

use crate::scene::*;

#[track_caller]
fn assert_needs(ability: Ability, sketch: Sketch) {
    assert!(sketch.is_completable());
    let without = sketch.search(|course, _| course.actor.abilities.set(ability, false));
    assert_eq!(without.verdict(), Verdict::NoRoute);
}

#[track_caller]
fn assert_needs_added(sketch: Sketch, add: impl FnOnce(Sketch) -> Sketch) {
    assert!(!sketch.is_completable());
    assert!(add(sketch).is_completable());
}

#[test]
fn an_air_jump() {
    assert_needs(Ability::AirJump, Sketch::new("jump.air_jumps = 1").goal_on(60.0, 190.0));
}

#[test]
fn a_dash_and_an_air_jump_together() {
    let sketch = Sketch::new("jump.air_jumps = 1\ndash.enabled = true").goal_on(560.0, 0.0);
    assert_needs(Ability::Dash, sketch.clone());
    assert_needs(Ability::AirJump, sketch);
}

#[test]
fn wall_jumps_up_a_shaft_with_spiked_patches() {
    let shaft = Sketch::new("wall_jump.enabled = true")
        .block([0.0, -32.0, 30.0, 700.0])
        .block([-150.0, 60.0, -120.0, 900.0]);
    let spiked = shaft
        .zone(Zone::Hazard, [-6.0, 200.0, 0.0, 260.0])
        .zone(Zone::Hazard, [-120.0, 420.0, -114.0, 480.0]);
    assert_needs(Ability::WallJump, spiked.goal_on(0.0, 700.0));
}

#[test]
fn a_ladder_that_is_caught_in_the_air() {
    assert_needs(
        Ability::Ladder,
        Sketch::new("ladder.enabled = true")
            .solid([150.0, 30.0, 174.0, 500.0], Solid::ladder)
            .goal_on(250.0, 500.0),
    );
}

#[test]
fn a_sprint() {
    assert_needs(Ability::Sprint, Sketch::new("sprint.enabled = true").goal_on(300.0, 0.0));
}

#[test]
fn a_glide() {
    assert_needs(Ability::Glide, Sketch::new("glide.enabled = true").goal_on(900.0, -150.0));
}

#[test]
fn a_wall_climb_as_high_as_stamina_allows() {
    let cliff = |top: f32| {
        Sketch::new("wall_climb.enabled = true").block([0.0, -32.0, 99.0, top]).goal_on(0.0, top)
    };
    assert_needs(Ability::WallClimb, cliff(300.0));
    assert!(!cliff(480.0).is_completable());
}

#[test]
fn the_rebound_of_a_ground_pound() {
    assert_needs(
        Ability::GroundPound,
        Sketch::new("ground_pound.enabled = true").goal_on(0.0, 150.0),
    );
}

#[test]
fn a_swim_under_a_wall_and_a_jump_out() {
    let pool = Sketch::new("swim.enabled = true")
        .block([-32.0, -432.0, 632.0, -400.0])
        .block([250.0, -300.0, 300.0, 900.0])
        .zone(Zone::Water, [0.0, -400.0, 600.0, -20.0]);
    assert_needs(Ability::Swim, pool.goal_on(600.0, 40.0));
}

#[test]
fn a_wall_climb_and_a_swim_between_spikes_are_fair_at_each_tolerance() {
    let cliff = Sketch::new("wall_climb.enabled = true")
        .block([0.0, -32.0, 99.0, 300.0])
        .goal_on(0.0, 300.0);
    let pool = Sketch::new("swim.enabled = true")
        .zone(Zone::Hazard, [0.0, -400.0, 90.0, -10.0])
        .zone(Zone::Water, [90.0, -400.0, 900.0, -20.0])
        .zone(Zone::Hazard, [500.0, -200.0, 530.0, 900.0])
        .zone(Zone::Hazard, [500.0, -900.0, 530.0, -260.0])
        .zone(Zone::Goal, [800.0, -250.0, 830.0, -220.0]);
    for (name, sketch) in [("cliff", cliff), ("pool", pool)] {
        for tolerance in 0..=3 {
            let reach = sketch.search(|_, options| options.tolerance = tolerance);
            assert_eq!(reach.verdict(), Verdict::Completable, "{name}, {tolerance}");
        }
    }
}

#[test]
fn a_ledge_grab() {
    assert_needs(
        Ability::LedgeGrab,
        Sketch::new("ledge_grab.enabled = true")
            .block([0.0, -32.0, 99.0, 135.0])
            .goal_on(0.0, 135.0),
    );
}

#[test]
fn a_crawl_under_a_wall_and_under_spikes() {
    let floor = Sketch::new("crouch.enabled = true").goal_on(0.0, 0.0);
    assert_needs(Ability::Crouch, floor.clone().block([50.0, 20.0, 150.0, 400.0]));
    assert_needs(Ability::Crouch, floor.zone(Zone::Hazard, [50.0, 20.0, 150.0, 400.0]));
}

#[test]
fn a_drop_through_a_one_way() {
    let walled = Sketch::new("")
        .block([-230.0, -32.0, -200.0, 300.0])
        .block([64.0, -32.0, 90.0, 300.0])
        .goal_on(0.0, -150.0);
    assert!(!walled.clone().block([0.0, -8.0, 64.0, 0.0]).is_completable());
    assert!(
        walled
            .solid([0.0, -8.0, 64.0, 0.0], |width, height| Solid::rectangle(width, height)
                .one_way())
            .is_completable()
    );
}

#[test]
fn a_slope_unless_it_is_too_steep() {
    for (run, is_completable) in [(400.0, true), (150.0, false)] {
        let mut sketch = Sketch::new("").goal_on(run, 350.0);
        sketch
            .solids
            .add(
                Solid::polygon([Vec2::ZERO, vec2(run, 0.0), vec2(run, 350.0)]).unwrap(),
                Vec2::ZERO,
            )
            .unwrap();
        assert_eq!(sketch.is_completable(), is_completable);
    }
}

#[test]
fn a_chain_of_springs_over_a_pit() {
    assert_needs_added(Sketch::new("").goal_on(640.0, 0.0), |sketch| {
        sketch
            .zone(Zone::spring(200.0), [190.0, -20.0, 210.0, -10.0])
            .zone(Zone::spring(200.0), [425.0, -20.0, 445.0, -10.0])
    });
}

#[test]
fn waiting_for_a_ferry_that_stops_a_long_jump_away() {
    assert_needs_added(Sketch::new("").goal_on(1100.0, 0.0), |sketch| {
        sketch.shuttle([860.0, -12.0, 920.0, 0.0], vec2(-680.0, 0.0), 70.0)
    });
}

#[test]
fn changing_between_two_shuttles_that_seldom_meet() {
    let lift = Sketch::new("")
        .shuttle([20.0, -12.0, 80.0, 0.0], vec2(0.0, 500.0), 125.0)
        .goal_on(1100.0, 560.0);
    assert_needs_added(lift, |sketch| {
        sketch.shuttle([120.0, 560.0, 180.0, 572.0], vec2(850.0, 0.0), 170.0)
    });
}

#[test]
fn slipping_under_a_press_unless_it_never_rises_enough() {
    let press = |rise: f32| {
        let sketch = Sketch::new("").goal_on(0.0, 0.0).block([100.0, 130.0, 260.0, 600.0]);
        sketch.shuttle([100.0, 0.0, 260.0, 130.0], vec2(0.0, rise), 60.0).is_completable()
    };
    assert_eq!((press(60.0), press(30.0)), (true, false));
}

#[test]
fn steering_round_a_ledge_that_is_overhead_and_down_a_spiked_zigzag() {
    let overhead =
        Sketch::new("").block([-200.0, 60.0, 0.0, 90.0]).block([-230.0, -32.0, -200.0, 300.0]);
    assert!(overhead.zone(Zone::Goal, [-190.0, 90.0, -170.0, 110.0]).is_completable());

    let spikes = [
        [-400.0, -220.0, 70.0, -200.0],
        [120.0, -220.0, 600.0, -200.0],
        [-400.0, -520.0, 20.0, -500.0],
        [65.0, -520.0, 600.0, -500.0],
    ];
    let zigzag =
        spikes.into_iter().fold(Sketch::new("").goal_on(-100.0, -700.0), |sketch, edges| {
            sketch.zone(Zone::Hazard, edges)
        });
    assert!(zigzag.is_completable());
}

#[test]
fn a_spring_that_throws_far_above_everything() {
    assert_needs_added(Sketch::new("").goal_on(600.0, 0.0), |sketch| {
        sketch.zone(Zone::spring(2500.0), [-20.0, 0.0, 0.0, 4.0])
    });
}

#[test]
fn a_jump_on_the_first_tick() {
    let sketch = Sketch::new("preset = 'runner'")
        .goal_on(0.0, 0.0)
        .zone(Zone::Hazard, [-130.0, 0.0, 0.0, 12.0]);
    assert!(sketch.is_completable());
}

#[test]
fn the_lower_of_two_arcs_that_meet_at_the_apex() {
    let sketch = Sketch::new("preset = 'runner'")
        .zone(Zone::Hazard, [-100.0, 0.0, 0.0, 12.0])
        .zone(Zone::Goal, [49.0, 20.0, 57.0, 24.0]);
    assert!(
        gets_to_a_goal(&sketch.course(), "60 jump")
            && !gets_to_a_goal(&sketch.course(), "2\n60 jump")
    );
    assert!(sketch.is_completable());
}
