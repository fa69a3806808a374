//! It travels by whatever the level and its tuning offer.

use bevy_coyote::moves::{Move, *};

use crate::map::*;

#[track_caller]
fn assert_needs(toml: &str, text: &str) {
    Map::new("", text).fail_to_reach('B');
    Map::new(toml, text).go_to('B');
}

const COURSE: &str = "
    #                        #
    #                     B  #
    #                  ----  #
    #              ####      #
    # A    ^     /#####      #
    ########## ###############";

const CHASM: &str = "
    #                  #
    # A              B #
    #####          #####";

const CLIFF: &str = "
    #     B #
    #    ####
    #    ####
    #    ####
    #    ####
    #  A ####
    #########";

#[test]
fn it_runs_jumps_and_drops_there_and_back() {
    let mut map = Map::new("", COURSE);
    assert_eq!(turns(&map.go_to('B')), 0);
    map.go_to('A');
}

#[test]
fn it_does_so_with_each_preset_that_can_stop_and_at_any_scale() {
    for preset in Preset::ALL.iter().filter(|preset| preset.tuning().run.auto_run == 0.0) {
        let mut tuning = preset.tuning();
        tuning.jump.power = JumpPower::Height(2.5 * tuning.tile_size);
        println!("{preset:?}");
        let mut map = Map::in_game(Game::new(tuning), COURSE);
        map.go_to('B');
        map.go_to('A');
    }
    for tile_size in [0.01, 1.0, 1000.0] {
        Map::in_game(Game::new(Tuning::default().scaled_to(tile_size)), COURSE).go_to('B');
    }
}

#[test]
fn it_does_so_at_any_tick_rate() {
    for rate in [20.0, 30.0, 240.0] {
        let mut map = Map::new("", COURSE);
        map.insert_resource(Time::<Fixed>::from_hz(rate));
        map.go_to('B');
    }
}

#[test]
fn it_drops_through_a_one_way() {
    let path = Map::new("", "# A #\n#---#\n#   #\n# B #\n#####").go_to('B');
    assert!(path.len() < 40);
}

#[test]
fn it_climbs_a_ladder_up_and_down_and_can_stop_on_it() {
    let text = "#   B #\n#H#####\n#H    #\n#H    #\n#H    #\n#H    #\n#H    #\n#H  A #\n#######";
    assert_needs("ladder.enabled = true", text);
    let mut map = Map::new("ladder.enabled = true", text);
    map.go_to('B');
    map.send(Destination::point(cell(1.0, 5.0)));
    map.arrive_at(cell(1.0, 5.0));
    assert_eq!(*map.get::<MovementState>(map.walker), MovementState::Climb);
    map.go_to('A');
}

#[test]
fn it_swims_under_a_wall() {
    let text = "
        #     #      #
        # A   #    B #
        ###~~~#~~~####
        ###~~~#~~~####
        ###~~~#~~~####
        ###~~~#~~~####
        ###~~~~~~~####
        ###~~~~~~~####
        ##############";
    Map::new("swim.enabled = true", text).go_to('B');
}

#[test]
fn it_uses_a_spring() {
    Map::new("", &CLIFF.replace("#  A ", "#A  S")).go_to('B');
}

#[test]
fn it_uses_each_built_in_move_where_nothing_else_will_do() {
    assert_needs("dash.enabled = true", CHASM);
    assert_needs("glide.enabled = true", CHASM);
    assert_needs("sprint.enabled = true", &CHASM.replace("#####          #", "######         #"));
    assert_needs("jump.air_jumps = 1", CLIFF);
    assert_needs("wall_climb.enabled = true", CLIFF);
    assert_needs("ledge_grab.enabled = true", &CLIFF.replacen("#    ####\n", "", 1));
    let shaft = "#    B #\n".to_owned() + &"#  #####\n".repeat(20) + "#A #####\n########";
    assert_needs("wall_jump.enabled = true", &shaft);
}

#[test]
fn it_crouches_under_a_low_ceiling() {
    for (toml, can_pass) in [("", false), ("crouch.enabled = true", true)] {
        let mut map = Map::new(toml, "# A          B #\n################");
        map.spawn(vec2(256.0, 32.0 + 22.0 + 200.0), Solid::rectangle(128.0, 400.0));
        if can_pass { _ = map.go_to('B') } else { _ = map.fail_to_reach('B') }
    }
}

#[test]
fn a_move_that_is_locked_is_not_used_until_it_is_unlocked() {
    let mut map = Map::new("dash.enabled = true", CHASM);
    let walker = map.walker;
    map.insert(walker, Abilities::NONE);
    map.fail_to_reach('B');
    map.insert(walker, Abilities::ALL);
    map.go_to('B');
}

#[test]
fn it_uses_a_games_own_move_that_gives_no_hints() {
    const JET: ActionButton = ActionButton::new("jet");
    #[derive(Clone, Debug, Default, PartialEq)]
    struct Jet;
    impl Move for Jet {
        const NAME: &str = "jet";
        const BUTTONS: &[ActionButton] = &[JET];
        type Memory = u32;

        fn update(&self, mover: &mut Mover, burnt: &mut u32) {
            *burnt = if mover.is_grounded() { 0 } else { *burnt };
            if mover.is_held(JET) && *burnt < 40 {
                *burnt += 1;
                mover.fly_at(mover.velocity().with_y(250.0));
            }
        }
    }
    Map::in_game(Game::new(Tuning::default().with_move::<Jet>().unwrap()), CLIFF).go_to('B');
}

#[test]
fn it_keeps_its_footing_on_ice_and_belts() {
    let text = "
        #                           #
        # A                       B #
        #______   __   <<<<   _______";
    let mut map = Map::new("", text);
    map.go_to('B');
    map.go_to('A');
    map.send(Destination::point(cell(16.0, 1.0)));
    map.arrive_at(cell(16.0, 1.0));
    assert!(map.run(300).iter().all(|at| at.distance(cell(16.0, 1.0)) < 0.5 * TILE));
}

#[test]
fn it_waits_for_each_kind_of_ferry() {
    let text = "# A                          B #\n####                        ####";
    let path = Shuttle::new(vec2(19.0 * TILE, 0.0), 120.0);
    for shuttle in [path.clone(), path.clone().eased().pausing(1.0), path.starting_when_stood_on()]
    {
        let mut map = Map::new("", text);
        map.spawn(cell(6.0, 0.0), (Solid::rectangle(96.0, 16.0), shuttle));
        map.go_to('B');
    }
}

#[test]
fn it_says_that_it_waits_for_a_lift_and_how_long_the_trip_takes() {
    let mut map = Map::new(
        "",
        &("#      B #\n".to_owned() + &"#     ####\n".repeat(14) + "# A   ####\n##########"),
    );
    let lift = Shuttle::new(vec2(0.0, -12.0 * TILE), 100.0);
    map.spawn(cell(4.5, 14.0), (Solid::rectangle(60.0, 8.0).one_way(), lift));
    map.survey();
    let goal = map.place('B');
    let seconds = map.route_to(goal).seconds().unwrap();
    map.send(Destination::point(goal));
    let waited = map.run_until(100, |map| map.state() == NavStatus::Waiting).len();
    let ticks = waited + map.arrive_at(goal).len();
    assert!(
        waited < 100 && (ticks as f32 / 64.0 / seconds - 1.0).abs() < 0.15,
        "{waited}, {ticks}, {seconds}"
    );
}

#[test]
fn it_rides_a_fast_diagonal_lift_both_ways() {
    for speed in [300.0, 600.0] {
        let mut map = Map::new(
            "",
            &format!("{0} B #\n{0}####\n{1}# A\n#####", ".".repeat(24), ".\n".repeat(7)),
        );
        map.spawn(
            cell(6.5, 0.0),
            (Solid::rectangle(96.0, 16.0), Shuttle::new(vec2(500.0, 290.0), speed).eased()),
        );
        map.go_to('B');
        map.go_to('A');
    }
}

#[test]
fn it_goes_from_one_ferry_to_another_with_another_period() {
    let mut map = Map::new(
        "",
        "# A                                  B #\n####                                ####",
    );
    for (x, speed) in [(6.0, 100.0), (23.0, 137.0)] {
        map.spawn(
            cell(x, 0.0),
            (Solid::rectangle(80.0, 16.0), Shuttle::new(vec2(10.0 * TILE, 0.0), speed)),
        );
    }
    map.go_to('B');
}

#[test]
fn it_crosses_on_what_turns() {
    let bar = Solid::rectangle(5.0 * TILE, 12.0);
    for (solid, turning) in [
        (bar.clone(), Turning::swinging(0.4, 0.6)),
        (bar, Turning::new(0.7)),
        (Solid::circle(70.0), Turning::new(-0.8)),
    ] {
        let mut map = Map::new("", "# A                B #\n####              ####");
        map.spawn(cell(10.5, -0.5), (solid, turning));
        map.go_to('B');
    }
}

#[test]
fn it_crosses_on_the_ceiling() {
    let text = "
        ######################
        #                    #
        #                    #
        #                    #
        # A                B #
        #####^^^^^^^^^^^^#####
        ######################";
    let mut map = Map::new("", text);
    map.spawn(cell(4.0, 2.5), (Sensor::rectangle(16.0, 64.0), Zone::gravity(CardinalDir::Up)));
    map.spawn(cell(18.0, 5.0), (Sensor::rectangle(16.0, 32.0), Zone::gravity(CardinalDir::Down)));
    assert!(map.go_to('B').iter().any(|at| at.y > 5.4 * TILE));
}

#[test]
fn it_passes_what_does_not_block_or_detect_its_layers() {
    let mut map = Map::new("", "########\n#A    B#\n########");
    let (walker, others) = (map.walker, Layers(2));
    map.insert(walker, Body::new(24.0, 30.0).blocked_by(Layers::DEFAULT));
    map.spawn(cell(3.0, 1.0), Solid::rectangle(32.0, 32.0).on_layers(others));
    map.spawn(cell(4.0, 1.0), (Sensor::rectangle(32.0, 32.0).detecting(others), Zone::Hazard));
    map.go_to('B');
}
