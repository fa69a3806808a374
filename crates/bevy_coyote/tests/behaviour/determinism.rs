//! The same inputs on the same ticks give the same bits.

use std::{sync::Arc, time::Duration};

use crate::{harness::*, random_world::*};

const TICKS: usize = 300;

fn bits(position: &Position, velocity: &Velocity, grounded: &Grounded) -> [u32; 5] {
    [position.x, position.y, velocity.x, velocity.y, f32::from(grounded.is_grounded())]
        .map(f32::to_bits)
}

fn bits_of(world: &World, body: Entity) -> [u32; 5] {
    let body = world.entity(body);
    bits(body.get().unwrap(), body.get().unwrap(), body.get().unwrap())
}

#[derive(Resource, Default)]
struct Recording(Vec<Vec<[u32; 5]>>);

/// Each body on each tick, and then who entered which sensor.
fn record(
    scene: &Arc<RandomWorld>,
    order: Vec<usize>,
    frame: &mut dyn FnMut(Duration) -> Duration,
) -> impl PartialEq + use<> {
    let (mut game, entities) = scene.spawn(order);
    let (script, cast) = (scene.clone(), entities.clone());
    let play = move |world: &mut World| {
        let (tick, bodies) = (world.resource::<Recording>().0.len(), script.bodies());
        let state = bodies.iter().map(|&thing| bits_of(world, cast[thing])).collect();
        world.resource_mut::<Recording>().0.push(state);
        for thing in bodies {
            script.input(thing, tick).apply_to(world, cast[thing]);
        }
    };
    let is_on = |recording: Res<Recording>| recording.0.len() < TICKS;
    game.app
        .init_resource::<Recording>()
        .configure_sets(FixedUpdate, PlatformerSystems::Tick.run_if(is_on));
    game.app.add_systems(FixedUpdate, play.in_set(PlatformerSystems::Input));
    while game.world().resource::<Recording>().0.len() < TICKS {
        game.frame(frame(game.tick_length()));
    }
    let thing = |entity| entities.iter().position(|&known| known == entity);
    let entries: Vec<_> = game
        .messages::<Entered>()
        .iter()
        .map(|entry| (thing(entry.sensor), thing(entry.body), entry.normal))
        .collect();
    (game.world().remove_resource::<Recording>().unwrap().0, entries)
}

#[test]
fn the_frame_rate_changes_no_bit() {
    for seed in 0..20 {
        let scene = Arc::new(RandomWorld::new(seed, Parts::WithCrates));
        let order: Vec<_> = (0..scene.things.len()).collect();
        let mut rng = fastrand::Rng::with_seed(seed);
        let longest = if seed % 2 == 0 { 9_000 } else { 120_000 };
        let uneven = &mut |_| Duration::from_micros(rng.u64(..longest));
        assert!(
            record(&scene, order.clone(), &mut |tick| tick) == record(&scene, order, uneven),
            "seed {seed}"
        );
    }
}

#[test]
fn the_spawn_order_changes_no_bit() {
    for seed in seeds().step_by(2) {
        let scene = Arc::new(RandomWorld::new(seed, Parts::WithCrates));
        let order: Vec<_> = (0..scene.things.len()).collect();
        let mut shuffled = order.clone();
        fastrand::Rng::with_seed(seed).shuffle(&mut shuffled);
        assert!(
            record(&scene, order, &mut |tick| tick) == record(&scene, shuffled, &mut |tick| tick),
            "seed {seed}"
        );
    }
}

#[test]
fn step_equals_the_app_bit_for_bit() {
    for seed in 0..60 {
        let scene = RandomWorld::new(seed, Parts::WithShuttles);
        let (mut game, entities) = scene.spawn_in_order();
        let tick_length = game.tick_length();
        let rules = Rules::new(&scene.tuning, tick_length);
        let mut solids = Solids::default();
        let mut actors = Vec::new();
        for (index, (thing, at)) in scene.things.iter().cloned().enumerate() {
            match thing {
                Thing::Solid(solid, None) => assert!(solids.add(solid, at).is_ok()),
                Thing::Solid(solid, Some(shuttle)) => {
                    assert!(solids.add_shuttle(solid, at, shuttle).is_ok())
                }
                Thing::Character(body) => actors.push((index, Actor::character(body, at))),
                Thing::Plain(body) => actors.push((index, Actor::new(body, at))),
                Thing::Crate(_) | Thing::Sensor(_) => {}
            }
        }

        for tick in 0..TICKS {
            // From halfway, it goes on from copies of the app's own state.
            if tick == TICKS / 2 {
                solids = game.world().resource::<Solids>().clone();
                for (thing, actor) in &mut actors {
                    *actor = Actor::from_entity(game.app.world().entity(entities[*thing])).unwrap();
                }
            }
            solids.advance(tick_length);
            for (thing, actor) in &mut actors {
                let input = scene.input(*thing, tick);
                input.apply_to(game.world(), entities[*thing]);
                input.apply(Some(&mut actor.intent), &mut actor.velocity);
                step(actor, &rules, &solids);
            }
            game.tick(1);
            for (thing, actor) in &actors {
                let stepped = bits(&actor.position, &actor.velocity, &actor.grounded);
                assert_eq!(
                    stepped,
                    bits_of(game.app.world(), entities[*thing]),
                    "seed {seed}, tick {tick}"
                );
            }
        }
    }
}

#[test]
fn a_crowd_large_enough_for_threads_moves_as_each_would_alone() {
    let scene = RandomWorld::new(7, Parts::WithShuttles);
    let (mut game, _) = scene.spawn_in_order();
    let crowd: Vec<_> =
        (0..1500).map(|index| game.character(index as f32 / 6.0 - 125.0, 100.0)).collect();
    let rules = Rules::new(&scene.tuning, game.tick_length());
    for tick in 0..40 {
        let mut actors = Vec::new();
        for (index, &character) in crowd.iter().enumerate() {
            scene.input(index, tick).apply_to(game.world(), character);
            actors.push(Actor::from_entity(game.app.world().entity(character)).unwrap());
        }
        game.tick(1);
        for (actor, &character) in actors.iter_mut().zip(&crowd) {
            step(actor, &rules, game.app.world().resource::<Solids>());
            assert_eq!(
                bits(&actor.position, &actor.velocity, &actor.grounded),
                bits_of(game.app.world(), character)
            );
        }
    }
}

/// Bodies in an `App` remember the solids around them, and `step` does not.
#[test]
fn bodies_notice_solids_that_come_and_go_however_many_do() {
    let scene = RandomWorld::new(3, Parts::WithShuttles);
    let (mut game, _) = scene.spawn_in_order();
    let crowd: Vec<_> =
        (0..40).map(|index| game.character(6.0 * index as f32 - 120.0, 100.0)).collect();
    let (rules, mut dice) =
        (Rules::new(&scene.tuning, game.tick_length()), fastrand::Rng::with_seed(1));
    let mut pebbles = Vec::new();
    for tick in 0..400 {
        for _ in 0..[0, 1, 3, 15, 40][dice.usize(..5)] {
            let place =
                Transform::from_xyz(dice.i16(-300..300).into(), dice.i16(-100..200).into(), 0.0);
            pebbles.push(game.spawn((Solid::rectangle(20.0, 4.0), place)));
            if pebbles.len() > 60 {
                game.world().despawn(pebbles.swap_remove(dice.usize(..60)));
            }
        }
        let copy = |(index, &character): (usize, &Entity)| {
            scene.input(index, tick).apply_to(game.world(), character);
            Actor::from_entity(game.app.world().entity(character)).unwrap()
        };
        let actors: Vec<_> = crowd.iter().enumerate().map(copy).collect();
        game.tick(1);
        for (mut actor, &character) in actors.into_iter().zip(&crowd) {
            step(&mut actor, &rules, game.app.world().resource::<Solids>());
            let alone = bits(&actor.position, &actor.velocity, &actor.grounded);
            assert_eq!(alone, bits_of(game.app.world(), character), "on tick {tick}");
        }
    }
}
