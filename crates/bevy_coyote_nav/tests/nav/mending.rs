//! Graphs are shared, built a little at a time, and follow the level and the tuning.

use bevy_coyote::progress::{Door, Inventory};

use crate::map::*;

const TWO_WAYS: &str = "
    #        B                  #
    #      ##################   #
    #                           #
    #                          ##
    #   A                     ###
    #############################";

fn is_complete(map: &Map) -> bool {
    map.navigation().graphs().all(NavGraph::is_complete)
}

#[test]
fn characters_share_a_graph_unless_they_differ() {
    let mut map = Map::new("", TWO_WAYS);
    let start = map.place('A');
    map.character(start, Navigator::default());
    map.character(start, (Navigator::default(), Tuning::default()));
    map.character(start, (Navigator::default(), tuning("run.speed = 100")));
    map.character(start, (Navigator::default(), Modifiers::NONE.with_jump_speed(0.5)));
    map.spawn(start, (Character, Body::new(10.0, 10.0), Navigator::default()));
    map.survey();
    let mut users: Vec<usize> = map.navigation().graphs().map(NavGraph::users).collect();
    users.sort();
    assert_eq!(users, [1, 1, 1, 3]);

    let world = map.world_mut();
    let all: Vec<Entity> = world.query_filtered::<Entity, With<Navigator>>().iter(world).collect();
    all.into_iter().for_each(|one| _ = world.despawn(one));
    map.update();
    assert_eq!(map.navigation().graphs().count(), 0);
}

#[test]
fn the_budget_sets_how_many_ticks_a_graph_takes_and_a_character_sets_off_before_that() {
    let ticks = |budget| {
        Map::in_game(
            Game::with(default(), NavigationPlugin::default().with_budget(budget)),
            TWO_WAYS,
        )
        .survey()
    };
    let (slow, fast) = (ticks(50), ticks(500));
    assert!((8..=12).contains(&(slow / fast)), "{slow} and {fast}");

    let mut map =
        Map::in_game(Game::with(default(), NavigationPlugin::default().with_budget(50)), TWO_WAYS);
    map.send(Destination::point(cell(20.0, 1.0)));
    map.run(2);
    assert_eq!(map.state(), NavStatus::Searching);
    map.arrive_at(cell(20.0, 1.0));
    assert!(!is_complete(&map));
}

#[test]
fn it_takes_another_way_when_its_jump_is_lowered_and_the_short_one_when_it_is_raised() {
    let farthest = |path: Vec<Vec2>| path.iter().map(|at| at.x / TILE).fold(0.0, f32::max);
    let mut map = Map::new("jump.height = 140", TWO_WAYS);
    assert!(farthest(map.go_to('B')) < 11.0);
    map.go_to('A');
    map.retune(|tuning| tuning.jump.power = JumpPower::Height(75.0));
    assert!(farthest(map.go_to('B')) > 25.0);
    map.go_to('A');
    map.retune(|tuning| tuning.jump.power = JumpPower::Height(150.0));
    assert!(farthest(map.go_to('B')) < 11.0);
}

#[test]
fn it_goes_on_safely_while_a_slider_is_dragged() {
    let mut map =
        Map::new("", "# A                            B #\n#######   ######   ######   ######");
    map.survey();
    map.send(Destination::point(map.place('B')));
    let mut height = 104.0;
    map.run_until(600, |map| {
        height = f32::max(height - 0.2, 60.0) + 1e-3;
        map.retune(|tuning| tuning.jump.power = JumpPower::Height(height));
        map.state() == NavStatus::Arrived
    });
    assert_eq!((map.state(), map.navigation().graphs().count()), (NavStatus::Arrived, 1));
}

#[test]
fn a_door_is_a_wall_until_someone_opens_it() {
    let mut map = Map::new("", "############\n# A      B #\n############");
    map.spawn(cell(6.0, 1.0), (Solid::rectangle(16.0, 32.0), Door::default()));
    assert!(map.fail_to_reach('B').x > 5.0 * TILE);
    map.character(cell(6.0, 1.0) + 20.0 * Vec2::X, Inventory::default());
    map.arrive_at(map.place('B'));
}

#[test]
fn it_does_not_walk_into_a_hole_or_a_hazard_that_appears_in_front_of_it() {
    let mut map = Map::new("", "# A                      B #\n############################");
    let goal = map.place('B');
    map.survey();
    map.send(Destination::point(goal));
    map.run_until(200, |map| map.here().x > 8.0 * TILE);
    (9..12).for_each(|x| map.set_tile(x, 0, None));
    map.run_until(200, |map| map.here().x > 16.0 * TILE);
    map.spawn(cell(18.0, 1.0), (Sensor::rectangle(64.0, 32.0), Zone::Hazard));
    map.arrive_at(goal);
}

#[test]
fn a_room_that_is_spawned_is_walked_into_and_one_that_goes_is_not() {
    let mut map = Map::new("", "# A    \n#######");
    let goal = cell(30.0, 1.0);
    map.survey();
    assert_eq!(map.route_to(goal), NavRoute::Unreachable);
    let room = map.spawn(cell(20.0, 0.0), ());
    map.spawn(Vec2::ZERO, (Solid::rectangle(25.0 * TILE, TILE), ChildOf(room)));
    map.update();
    assert_ne!(map.route_to(goal), NavRoute::Unreachable);
    map.survey();
    assert!(map.route_to(goal).seconds().is_some());
    map.send(Destination::point(goal));
    map.run(10);
    map.world_mut().despawn(room);
    map.run(200);
    assert_eq!(map.state(), NavStatus::Unreachable);
}

#[test]
fn a_change_is_mended_where_it_is_and_a_coin_changes_nothing() {
    let ledges = "#     --     ##   ".repeat(15);
    let mut map = Map::new("", &format!("{ledges}\n# A\n{}", "#".repeat(ledges.len())));
    let coin = map.spawn(cell(5.0, 1.0), (Sensor::rectangle(8.0, 8.0), Zone::Pickup));
    let built = map.survey();
    map.world_mut().despawn(coin);
    map.update();
    assert!(is_complete(&map));
    map.set_tile(130, 0, None);
    let mended = map.survey();
    assert!(mended > 0 && 4 * mended < built, "{mended} of {built}");
}
