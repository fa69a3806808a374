//! What a game does to a character on its way.

use crate::map::*;

const COURSE: &str = "
    #                      B  #
    #                   #######
    # A                 #######
    #######^^^#################
    ###########################";

fn set_off() -> (Map, Entity, Vec2) {
    let mut map = Map::new("", COURSE);
    let (walker, goal) = (map.walker, map.place('B'));
    map.survey();
    map.send(Destination::point(goal));
    (map, walker, goal)
}

#[test]
fn a_stun_changes_nothing_for_the_others_that_share_its_graph() {
    let (mut map, walker, goal) = set_off();
    let links = |map: &Map| map.navigation().graphs().flat_map(NavGraph::links).collect::<Vec<_>>();
    let (before, route) = (links(&map), map.route_to(goal));
    map.world_mut().commands().entity(walker).queue(Launch::velocity(Vec2::ZERO).locking_for(3.0));
    map.run(180);
    assert_eq!(
        (map.state(), links(&map), map.route_to(goal)),
        (NavStatus::Recovering, before, route)
    );
    map.arrive_at(goal);
}

#[test]
fn it_allows_for_wind_and_goes_on_when_a_gale_is_over() {
    for wind in [-300.0, 150.0, 600.0] {
        let (mut map, walker, goal) = set_off();
        map.insert(walker, Acceleration(vec2(wind, 0.0)));
        map.arrive_at(goal);
        map.run_until(200, |map| map.state() != NavStatus::Arrived);
        assert_eq!(map.state(), NavStatus::Arrived);
    }
    let (mut map, walker, goal) = set_off();
    map.insert(walker, Acceleration(vec2(0.0, -6000.0)));
    map.run(400);
    assert_eq!(map.state(), NavStatus::Unreachable);
    map.insert(walker, Acceleration::default());
    map.arrive_at(goal);
}

#[test]
fn a_modifier_may_change_on_every_tick() {
    for depth in [0.001, 0.05, 0.2] {
        let ((mut map, walker, _), mut tick) = (set_off(), 0.0);
        map.run_until(400, |map| {
            tick += 1.0;
            map.insert(walker, Modifiers::NONE.with_run_speed(1.0 + depth * ops::sin(0.05 * tick)));
            map.state() == NavStatus::Arrived
        });
        assert_eq!(map.state(), NavStatus::Arrived);
    }
}

#[test]
fn it_waits_while_it_is_frozen_and_goes_on_from_the_middle_of_a_jump() {
    let (mut map, walker, goal) = set_off();
    map.run_until(100, |map| map.here().x > 8.0 * TILE);
    map.insert(walker, Frozen);
    map.run(30);
    assert_eq!(map.state(), NavStatus::Waiting);
    map.world_mut().entity_mut(walker).remove::<Frozen>();
    map.arrive_at(goal);
}

#[test]
fn one_that_starts_frozen_has_routes() {
    let mut map = Map::new("", COURSE);
    let (walker, goal) = (map.walker, map.place('B'));
    map.insert(walker, Frozen);
    map.survey();
    assert!(map.route_to(goal).seconds().is_some());
}

#[test]
fn it_stops_when_its_navigator_is_removed() {
    let (mut map, walker, _) = set_off();
    map.run(8);
    map.world_mut().entity_mut(walker).remove_with_requires::<Destination>();
    assert!(map.run(100)[99].x < 4.0 * TILE);
}

#[test]
fn one_that_wanders_has_a_new_home_after_a_teleport() {
    let mut map = Map::new("", &format!("# A\n{}", "#".repeat(60)));
    let (walker, far) = (map.walker, cell(50.0, 1.0));
    map.send(Destination::wander(3.0 * TILE));
    map.run(200);
    map.world_mut().commands().entity(walker).queue(Teleport::to(far));
    assert!(map.run(600).iter().all(|at| at.distance(far) < 3.6 * TILE));
}

#[test]
fn it_jumps_back_when_it_is_pushed_over_an_edge() {
    let mut map = Map::new("", COURSE);
    let (walker, edge) = (map.walker, cell(6.0, 2.0));
    map.send(Destination::point(edge));
    map.arrive_at(edge);
    map.world_mut().get_mut::<Velocity>(walker).unwrap().x = 330.0;
    map.insert(walker, Modifiers::NONE.with_braking(0.3));
    map.run(20);
    map.arrive_at(edge);
}

#[test]
fn it_leaves_a_platform_that_the_game_moves_only_when_that_is_safe() {
    for delay in (0..200).step_by(23) {
        let mut map = Map::new("", "#      A                 B #\n###                   ######");
        let sway = |mut ticks: Local<f32>, mut deck: Single<&mut Position, With<Moving>>| {
            *ticks += 1.0;
            deck.x = 400.0 - 200.0 * ops::cos(*ticks / 64.0);
        };
        map.add_systems(FixedUpdate, sway.in_set(PlatformerSystems::MoveSolids));
        map.spawn(vec2(200.0, 24.0), (Solid::rectangle(120.0, 16.0), Moving));
        map.run(delay + 1);
        let goal = map.place('B');
        map.send(Destination::point(goal));
        map.arrive_at(goal);
    }
}
