//! Targets that move, fleeing and wandering.

use crate::map::*;

const FLOOR: &str =
    "# A                                  B #\n########################################";

fn add_player(map: &mut Map) -> Entity {
    let start = map.place('B');
    let player = map.character(start, ());
    map.survey();
    player
}

fn press(map: &mut Map, player: Entity, x: f32, jump: bool) {
    let mut intent = map.world_mut().get_mut::<Intent>(player).unwrap();
    intent.set_movement(vec2(x, 0.0));
    intent.set_jump(jump);
}

#[test]
fn it_follows_a_runner_and_stops_at_the_distance_that_it_is_given() {
    for distance in [0.0, 20.0, 100.0] {
        let mut map = Map::new("", FLOOR);
        let player = add_player(&mut map);
        map.send(Destination::entity(player).within(distance));
        press(&mut map, player, -0.3, false);
        let mut path = map.run(60);
        press(&mut map, player, 0.0, false);
        path.extend(map.run(300));
        let gap = map.here().distance(map.at(player));
        assert!(
            (gap - distance).abs() < 6.0 && map.state() == NavStatus::Arrived,
            "{gap} for {distance}"
        );
        assert_eq!((turns(&path), path[330]), (0, map.here()));
    }
}

#[test]
fn it_does_not_stop_short_on_the_wrong_side_of_a_wall() {
    let mut map = Map::new("", "#       #\n#   #   #\n#  A#B  #\n#########");
    let goal = map.place('B');
    map.send(Destination::point(goal).within(3.0 * TILE));
    map.run(200);
    assert!(map.state() == NavStatus::Arrived && map.here().x > 5.0 * TILE);
}

#[test]
fn it_keeps_to_one_side_while_its_target_paces_between_two_ways() {
    let text = "
        #               B               #
        #     #####################     #
        #                               #
        ####                         ####
        ####            A            ####
        #################################";
    for period in [20, 37, 60] {
        let mut map = Map::new("", text);
        let player = add_player(&mut map);
        map.send(Destination::entity(player));
        let mut tick = period / 2;
        let path = map.run_until(400, |map| {
            tick += 1;
            press(map, player, if tick / period % 2 == 0 { 1.0 } else { -1.0 }, false);
            map.here().y > 2.0 * TILE
        });
        assert!(
            path.len() < 110 && turns(&path) == 0,
            "{} ticks, {} turns",
            path.len(),
            turns(&path)
        );
    }
}

#[test]
fn a_target_that_jumps_past_ledges_and_over_a_pit_does_not_lead_it_astray() {
    let text = "
        #                              ---     #
        #                                      #
        # A                             B      #
        ########################################";
    let mut map = Map::new("jump.height = 60", text);
    let player = add_player(&mut map);
    map.insert(player, tuning("jump.height = 85"));
    map.send(Destination::entity(player));
    let mut tick = 0;
    let path = map.run_until(400, |map| {
        tick += 1;
        press(map, player, 0.0, tick % 45 < 30);
        assert_ne!(map.state(), NavStatus::Unreachable);
        false
    });
    assert_eq!((turns(&path), path.iter().find(|at| at.y != path[0].y)), (0, None));
    assert_eq!(map.state(), NavStatus::Arrived);
}

#[test]
fn it_follows_a_target_onto_a_ferry() {
    let mut map = Map::new("", "# A    \n#####  ");
    map.spawn(
        cell(16.0, 0.0),
        (Solid::rectangle(128.0, 16.0), Shuttle::new(vec2(-8.0 * TILE, 0.0), 80.0)),
    );
    let player = map.character(cell(17.0, 1.0), ());
    map.send(Destination::entity(player));
    map.run(900);
    assert!(map.state() == NavStatus::Arrived && map.here().distance(map.at(player)) < 12.0);
}

#[test]
fn it_stays_where_it_is_when_its_target_is_despawned() {
    let mut map = Map::new("", FLOOR);
    let player = add_player(&mut map);
    map.send(Destination::entity(player));
    map.run(50);
    map.world_mut().despawn(player);
    let path = map.run(100);
    assert_eq!((map.state(), path[50]), (NavStatus::TargetLost, map.here()));
}

#[test]
fn without_its_destination_it_lands_and_then_leaves_the_intent_to_the_game() {
    let mut map = Map::new("", "# A          B #\n#####     ######");
    let walker = map.walker;
    map.survey();
    map.send(Destination::point(map.place('B')));
    map.run_until(100, |map| map.here().x > 6.0 * TILE);
    map.world_mut().entity_mut(walker).remove::<Destination>();
    map.run(100);
    assert_eq!((map.state(), map.get::<Intent>(walker)), (NavStatus::Idle, &Intent::default()));
    assert!(map.get::<Navigator>(walker).path().is_empty());
    press(&mut map, walker, 1.0, false);
    map.run(100);
    assert!(map.here().x > 14.0 * TILE);
}

#[test]
fn its_path_and_its_time_are_what_it_then_takes() {
    let mut map = Map::new(
        "",
        "#                B #\n#           ########\n# A   ^     ########\n####################",
    );
    let (walker, goal) = (map.walker, map.place('B'));
    assert_eq!(map.route_to(goal), NavRoute::Unknown);
    map.survey();
    let NavRoute::Found { seconds, path, .. } = map.route_to(goal) else { panic!() };
    map.send(Destination::point(goal));
    map.run(1);
    let navigator = map.get::<Navigator>(walker).clone();
    assert_eq!((navigator.path(), navigator.seconds_left()), (&path[..], Some(seconds)));
    let (decided, taken): (Vec<Vec2>, _) = (navigator.trajectory().collect(), map.arrive_at(goal));
    assert!(decided.len() > 3 && taken.starts_with(&decided));
    assert!(
        (taken.len() as f32 / 64.0 / seconds - 1.0).abs() < 0.15,
        "{} and {seconds}",
        taken.len()
    );
}

#[test]
fn it_flees_until_it_is_far_enough_and_says_when_it_is_cornered() {
    let mut map = Map::new(
        "",
        &format!(
            "{}#                A   B    #\n{}",
            "#                         #\n".repeat(5),
            "#".repeat(27)
        ),
    );
    let player = add_player(&mut map);
    map.send(Destination::away_from(player, 8.0 * TILE));
    map.run(100);
    let gap = map.here().distance(map.at(player));
    assert!(map.state() == NavStatus::Arrived && (8.0 * TILE..10.5 * TILE).contains(&gap), "{gap}");
    press(&mut map, player, -0.5, false);
    let path = map.run_until(400, |map| map.at(player).x < 5.0 * TILE);
    assert_eq!((map.state(), turns(&path)), (NavStatus::Unreachable, 0));
    assert!(map.here().x < 2.0 * TILE);
}

#[test]
fn it_wanders_near_home_and_not_down_a_cliff() {
    let text = "
        #            ---              #
        #                             #
        #        ^     A              #
        ###################           #
        ###################           #
        ###################           #
        ###################           #
        ###############################";
    let mut map = Map::new("", text);
    let home = map.place('A');
    map.send(Destination::wander(9.0 * TILE));
    let path = map.run(4000);
    assert!(path.iter().all(|at| at.distance(home) < 9.6 * TILE && at.y >= home.y - 1.0));
    let rests =
        path.chunk_by(|a, b| a == b).filter(|stay| stay.len() > 30).map(|stay| stay[0].as_ivec2());
    assert!(rests.collect::<std::collections::HashSet<_>>().len() > 8);
}
