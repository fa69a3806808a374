//! Targets at which a character cannot quite stand.

use bevy::ecs::system::RunSystemOnce;

use crate::map::*;

const WALL: f32 = 12.0 * TILE;

fn room() -> Map {
    Map::new("", &("#           #\n".repeat(8) + "#   A       #\n#############"))
}

#[track_caller]
fn assert_arrives(map: &mut Map, destination: Destination, at: std::ops::Range<f32>) {
    map.send(destination);
    let path = map.run(400);
    assert_eq!((map.state(), path[300]), (NavStatus::Arrived, map.here()));
    assert!(at.contains(&map.here().x), "{} is not in {at:?}", map.here());
}

#[test]
fn a_point_at_a_wall_or_beside_spikes_is_reached_from_as_near_as_the_body_fits() {
    for short in [1.0, 5.0, 10.0] {
        assert_arrives(
            &mut room(),
            Destination::point(vec2(WALL - short, 40.0)),
            WALL - 16.0..WALL,
        );
        let mut map = room();
        map.spawn(vec2(WALL - 32.0, 36.0), (Sensor::rectangle(64.0, 8.0), Zone::Hazard));
        assert_arrives(
            &mut map,
            Destination::point(vec2(WALL - 64.0 - short, 40.0)),
            WALL - 96.0..WALL,
        );
    }
}

#[test]
fn a_wide_character_reaches_a_narrow_one_that_stands_at_a_wall() {
    for (width, distance) in [(32.0, 0.0), (64.0, 0.0), (96.0, 0.0), (96.0, 150.0)] {
        let mut map = room();
        let (walker, player) = (map.walker, map.character(vec2(WALL - 12.0, 48.0), ()));
        map.insert(walker, Body::new(width, 64.0));
        let end = f32::min(WALL - 0.5 * width, WALL - 12.0 - distance);
        assert_arrives(
            &mut map,
            Destination::entity(player).within(distance),
            end - 12.0..end + 12.0,
        );
    }
}

#[test]
fn a_target_that_is_a_solid_is_reached_from_the_near_side() {
    let solids: [fn(&mut Map) -> Entity; 2] = [
        |map| map.spawn(vec2(290.0, 64.0), (Crate, Body::new(64.0, 64.0))),
        |map| map.spawn(vec2(290.0, 160.0), Solid::rectangle(64.0, 256.0)),
    ];
    for spawn in solids {
        let mut map = room();
        let (walker, target) = (map.walker, spawn(&mut map));
        assert_arrives(&mut map, Destination::entity(target), 220.0..250.0);
        let route = map
            .world_mut()
            .run_system_once(move |routes: NavRoutes| routes.to_entity(walker, target));
        assert!(route.unwrap().seconds().is_some());
    }
}

#[test]
fn a_point_just_behind_a_thin_wall_is_not_on_this_side_of_it() {
    for (height, is_reachable) in [(40.0, true), (400.0, false)] {
        for x in [270.0, 280.0, 291.0] {
            let mut map = room();
            map.spawn(vec2(x, 32.0 + 0.5 * height), Solid::rectangle(2.0, height));
            map.survey();
            let goal = vec2(x + 4.0, 40.0);
            assert_eq!(map.route_to(goal).seconds().is_some(), is_reachable);
            if is_reachable {
                assert_arrives(&mut map, Destination::point(goal), x..x + 40.0);
            }
        }
    }
}

#[test]
fn a_target_out_of_reach_is_near_enough_within_the_distance() {
    let mut map = room();
    map.spawn(vec2(WALL - 32.0, 92.0), Solid::rectangle(64.0, 120.0));
    assert_arrives(
        &mut map,
        Destination::point(vec2(WALL - 32.0, 160.0)).within(200.0),
        190.0..WALL - 64.0,
    );
}
