//! What saves time changes no result.

use fastrand::Rng;

use crate::{harness::*, random_world::*};

/// Plays each body twice. With `Contacts`, it takes no shortcut.
fn play_both_ways(
    world: &RandomWorld,
    solids: Solids,
    actors: Vec<(usize, Actor)>,
) -> Result<usize, String> {
    const TICKS: usize = 600;
    let rules = Rules::new(&world.tuning, Time::<Fixed>::from_hz(world.view.hz).timestep());
    let mut simulation = Simulation::of(rules, solids, world.zones());
    let pair = |(index, actor): (usize, Actor)| {
        let mut long = actor.clone();
        long.contacts = Some(default());
        (index, [actor, long])
    };
    let mut pairs: Vec<_> = actors.into_iter().map(pair).collect();
    for tick in 0..TICKS {
        simulation.tick();
        for (index, pair) in &mut pairs {
            let [quick, long] = pair.each_mut().map(|actor| {
                world.input(*index, tick).apply(Some(&mut actor.intent), &mut actor.velocity);
                let outcome = simulation.step(actor);
                let bits = [actor.position.0, actor.velocity.0]
                    .map(|one| one.to_array().map(f32::to_bits));
                (outcome, bits, actor.grounded, actor.state.clone())
            });
            if quick != long {
                return Err(format!("body {index} in tick {tick}:\n{quick:?}\n{long:?}"));
            }
        }
    }
    Ok(TICKS * pairs.len())
}

#[test]
fn a_shortcut_gives_the_bits_of_the_sweep_among_any_solids() {
    check_seeds(|seed| {
        let parts = if seed % 5 < 2 { Parts::Still } else { Parts::WithShuttles };
        let world = RandomWorld::new(seed, parts).varied();
        let (solids, actors) = world.without_app();
        play_both_ways(&world, solids, actors)
    });
}

#[test]
fn a_shortcut_gives_the_bits_of_the_sweep_on_floors_of_many_kinds_of_tile() {
    check_seeds(|seed| {
        let (world, rng) = (RandomWorld::new(seed, Parts::Still), &mut Rng::with_seed(seed));
        let (cell, mut solids) = (8.0 * world.view.scale, Solids::default());
        let tiles = [
            Tile::ONE_WAY,
            Tile::LADDER,
            Tile::SOLID.with_surface(Surface::ICE),
            Tile::SOLID.with_surface(Surface::DEFAULT.with_conveyor(cell)),
            Tile::SOLID.with_surface(Surface::DEFAULT.with_bounce(0.5)),
            Tile::slope(0.0, 1.0),
            Tile::slope(0.25, 0.25),
        ];
        // Two layers, so that floors also overlap.
        for gaps in [8, 2] {
            let mut grid = TileGrid::new(uvec2(48, 48), Vec2::splat(cell)).unwrap();
            for at in (0..48 * 48).map(|index| uvec2(index % 48, index / 48)) {
                let is_wall = at.x % 47 == 0 || at.y == 0;
                let is_floor = at.y % 8 == 0 && rng.u8(..gaps) > 0 || rng.u8(..120) == 0;
                let tile = tiles.get(rng.usize(..24)).filter(|_| !is_wall).unwrap_or(&Tile::SOLID);
                grid.set(at, (is_wall || is_floor).then_some(*tile)).unwrap();
            }
            solids.add(Solid::grid(grid), world.view.origin - 24.0 * cell).unwrap();
        }
        play_both_ways(&world, solids, world.without_app().1)
    });
}

#[test]
fn an_actor_sees_the_solids_and_zones_that_it_is_stepped_among() {
    let rules = Rules::new(&default(), Time::<Fixed>::default().timestep());
    let [near, far] = [0.0, 500.0].map(|x| {
        let mut world = Simulation::new(rules.clone());
        world.solids.add(Solid::rectangle(100.0, 32.0), vec2(x, -16.0)).unwrap();
        world.zones.add(Zone::Pickup, vec2(x, 16.0), Vec2::splat(64.0)).unwrap();
        world
    });
    let mut actor = Actor::new(Body::new(8.0, 8.0), vec2(0.0, 4.1));
    actor.modifiers = Modifiers::WEIGHTLESS;
    assert!(far.step(&mut actor).touched().is_empty());
    actor.modifiers = Modifiers::NONE;
    assert_eq!(near.step(&mut actor).touched().len(), 1);
    assert!(actor.grounded.is_grounded());
}

#[test]
fn a_tile_that_is_set_in_an_empty_layer_blocks_at_once() {
    let mut game = Game::new();
    let hero = game.standing_character();
    let grid = TileGrid::new(uvec2(8, 2), Vec2::splat(16.0)).unwrap();
    let layer = game.place_grid(-64.0, 0.0, &grid);
    game.tick(4);
    game.set_cell(layer, uvec2(5, 0), Some(Tile::SOLID));
    game.steer(hero, 1.0, 0.0);
    game.play(0.5);
    assert_eq!(game.position(hero).x + 0.5 * game.get::<Body>(hero).size.x, 16.0);
}

#[derive(Resource, Default)]
struct Moved(Vec<bool>);

#[test]
fn a_position_is_marked_as_changed_in_the_ticks_that_move_it() {
    let mut game = Game::new();
    let hero = game.standing_character();
    let note = |changed: Query<(), (Changed<Position>, With<Character>)>,
                mut moved: ResMut<Moved>| {
        moved.0.push(!changed.is_empty());
    };
    game.app.init_resource::<Moved>().add_systems(FixedUpdate, note.after(PlatformerSystems::Tick));
    game.tick(4);
    for (x, jumps, ticks) in [(0.0, false, 5), (1.0, false, 5), (0.0, true, 90), (0.0, false, 5)] {
        game.steer(hero, x, 0.0);
        game.hold_jump(hero, jumps);
        let mut has_moved = true;
        for tick in 0..ticks {
            let (before, had_moved) = (game.position(hero), has_moved);
            game.tick(1);
            has_moved = game.position(hero) != before;
            // The tick in which it stops may have a mark too.
            let is_marked = game.world().resource_mut::<Moved>().0.pop().unwrap();
            assert!(is_marked == has_moved || is_marked && had_moved, "{x} {jumps} {tick}");
        }
    }
}

#[test]
fn a_still_solid_under_a_body_goes_along_however_it_came_there() {
    let mut game = Game::new();
    let shelf = || (Solid::rectangle(8.0, 8.0), Transform::from_xyz(0.0, 100.0, 0.0));
    let [first, later, adopter] =
        [0.0, 200.0, 400.0].map(|x| game.spawn(Transform::from_xyz(x, 0.0, 0.0)));
    game.insert(first, Body::new(8.0, 8.0));
    game.insert(adopter, Body::new(8.0, 8.0));
    let shelves = [first, later].map(|parent| {
        let middle = game.spawn((Transform::default(), ChildOf(parent)));
        game.spawn((shelf(), ChildOf(middle)))
    });
    let branch = game.spawn(Transform::default());
    let adopted = game.spawn((shelf(), ChildOf(branch)));
    game.tick(3);
    game.insert(later, Body::new(8.0, 8.0));
    game.insert(branch, ChildOf(adopter));
    game.tick(20);
    let before = [first, later, adopter].map(|body| game.position(body));
    game.tick(1);
    for (shelf, body_was) in shelves.into_iter().chain([adopted]).zip(before) {
        assert!(body_was.y < -10.0);
        assert_eq!(
            game.world().resource::<Solids>().position(shelf),
            Some(body_was + vec2(0.0, 100.0))
        );
    }
}

#[test]
fn a_crowd_that_is_shared_among_threads_enters_each_sensor_once() {
    let mut game = Game::new();
    for index in 0..2_500 {
        game.spawn((Body::new(2.0, 2.0), Position(vec2(10.0 * index as f32, 0.0))));
    }
    let sensors = (0..250).map(|index| {
        let place = Transform::from_xyz(100.0 * index as f32 + 5.0, -20.0, 0.0);
        game.spawn((Sensor::rectangle(20.0, 200.0), place))
    });
    let first = sensors.collect::<Vec<_>>()[0];
    game.tick(2);
    assert_eq!(game.messages::<Entered>().len(), 500);
    game.edit::<Transform>(first).translation.x += 20.0;
    game.tick(1);
    assert_eq!(game.messages::<Entered>().len(), 502);
}
