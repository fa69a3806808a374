//! The same inputs on the same ticks give the same bits.

use std::{sync::Arc, time::Duration};

use fastrand::Rng;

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
        let scene = Arc::new(RandomWorld::new(seed, Parts::WithCrates).varied());
        let order: Vec<_> = (0..scene.things.len()).collect();
        let mut rng = Rng::with_seed(seed);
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
    for seed in seeds().filter(|seed| seed % 8 < 4) {
        let scene = Arc::new(RandomWorld::new(seed, Parts::WithCrates).varied());
        let order: Vec<_> = (0..scene.things.len()).collect();
        let mut shuffled = order.clone();
        Rng::with_seed(seed).shuffle(&mut shuffled);
        assert!(
            record(&scene, order, &mut |tick| tick) == record(&scene, shuffled, &mut |tick| tick),
            "seed {seed}"
        );
    }
}

/// What a game does to a body now and then, besides steering it.
#[derive(Clone, Copy)]
enum Edit {
    Freeze(bool),
    Modify(Modifiers),
    Unlock(Abilities),
    Push(Vec2),
    Resize(Vec2),
    Move(Vec2),
    Throw(Launch),
    Turn(CardinalDir),
}

impl Edit {
    fn random(rng: &mut Rng, view: View) -> Option<Self> {
        let mut pair = |least, most| vec2(between(rng, least, most), between(rng, least, most));
        let (factors, size, offset) = (pair(0.0, 2.0), pair(6.0, 26.0), pair(-140.0, 140.0));
        let modifiers = Modifiers::NONE.with_gravity(factors.x).with_run_speed(factors.y);
        Some(match rng.u16(..300) {
            0..4 => Self::Freeze(rng.u8(..4) == 0),
            4 => Self::Modify(modifiers.with_drag(rng.f32()).with_max_fall_speed(factors.y)),
            5 => Self::Modify(Modifiers::NONE.with_jump_speed(factors.x)),
            6 => Self::Unlock(Abilities::ALL.without(*rng.choice(Ability::ALL)?)),
            7 => Self::Push(offset * view.scale),
            8 | 9 => Self::Resize(size * view.scale),
            10 => Self::Move(view.point(offset.x, offset.y)),
            11 => Self::Throw(Launch::height(size.y * view.scale).locking_for(factors.x)),
            12 | 13 => Self::Turn(*rng.choice(&CardinalDir::ALL)?),
            _ => return None,
        })
    }

    fn apply(self, actor: &mut Actor, mut entity: EntityWorldMut) {
        match self {
            Self::Freeze(is_frozen) => actor.is_frozen = is_frozen,
            Self::Modify(modifiers) => actor.modifiers = modifiers,
            Self::Unlock(abilities) => actor.abilities = abilities,
            Self::Push(push) => actor.acceleration.0 = push,
            Self::Resize(size) => actor.body.size = size,
            Self::Turn(falls) => actor.body.falls = falls,
            Self::Move(place) => actor.position.0 = place,
            Self::Throw(launch) => actor.state.launch(launch),
        }
        match self {
            Self::Freeze(true) => _ = entity.insert(Frozen),
            Self::Freeze(false) => _ = entity.remove::<Frozen>(),
            Self::Modify(modifiers) => _ = entity.insert(modifiers),
            Self::Unlock(abilities) => _ = entity.insert(abilities),
            Self::Push(push) => _ = entity.insert(Acceleration(push)),
            Self::Resize(_) | Self::Turn(_) => _ = entity.insert(actor.body),
            Self::Move(place) => _ = entity.insert(Position(place)),
            Self::Throw(launch) => launch.apply(entity),
        }
    }
}

/// The messages about one body since they were last cleared, as `step` would return them.
fn events_of(game: &Game, body: Entity) -> (TickEvents, Vec<&'static str>) {
    let mut events = TickEvents::default();
    events.jumped = game.messages::<Jumped>().iter().find(|m| m.entity == body).map(|m| m.kind);
    events.dashed =
        game.messages::<Dashed>().iter().find(|m| m.entity == body).map(|m| m.direction);
    events.landed = game.messages::<Landed>().iter().find(|m| m.entity == body).map(|m| m.speed);
    events.crushed_by = game.messages::<Crushed>().iter().find(|m| m.entity == body).map(|m| m.by);
    let is_stuck = |m: &Problem| m.entity == body && m.kind == ProblemKind::Stuck;
    events.got_stuck = game.messages::<Problem>().iter().any(is_stuck);
    let used = game.messages::<MoveUsed>().iter().filter(|m| m.entity == body);
    (events, used.map(|m| m.name).collect())
}

fn as_messages(all: TickEvents) -> (TickEvents, Vec<&'static str>) {
    let mut events = TickEvents::default();
    (events.jumped, events.dashed, events.landed) = (all.jumped, all.dashed, all.landed);
    (events.crushed_by, events.got_stuck, events.went_non_finite) =
        (all.crushed_by, all.got_stuck, all.went_non_finite);
    (events, all.moves_used().collect())
}

#[test]
fn step_equals_the_app_in_all_state_and_events() {
    check_seeds(|seed| {
        let (scene, rng) = (
            RandomWorld::new(seed, Parts::WithShuttles).in_any_frame(),
            &mut Rng::with_seed(!seed),
        );
        let (mut game, entities) = scene.spawn_in_order();
        game.tick(1);
        let (mut solids, zones) = (game.world().resource::<Solids>().clone(), scene.zones());
        let mut actors = Vec::new();
        for thing in scene.bodies() {
            let own = rng.bool().then(|| random_tuning(rng, scene.view.scale));
            let rules = Rules::new(own.as_ref().unwrap_or(&scene.tuning), game.tick_length());
            own.into_iter().for_each(|tuning| game.insert(entities[thing], tuning));
            let actor = Actor::from_entity(game.app.world().entity(entities[thing])).unwrap();
            actors.push((thing, actor, rules));
        }

        for tick in 0..TICKS {
            for (thing, actor, _) in &mut actors {
                let input = scene.input(*thing, tick);
                input.apply_to(game.world(), entities[*thing]);
                let is_character = actor.movement_state().is_some();
                input.apply(is_character.then_some(&mut actor.intent), &mut actor.velocity);
                if let Some(edit) = Edit::random(rng, scene.view) {
                    edit.apply(actor, game.world().entity_mut(entities[*thing]));
                }
            }
            game.clear_messages();
            game.tick(1);
            solids.advance(game.tick_length());
            for (thing, actor, rules) in &mut actors {
                let events = as_messages(step(actor, rules, &solids));
                zones.sense(actor, |_| {});
                let stepped = (events, actor.movement_state(), actor.clone());
                let body = game.app.world().entity(entities[*thing]);
                let (state, copy) = (body.get().copied(), Actor::from_entity(body).unwrap());
                let in_app = (events_of(&game, body.id()), state, copy);
                if stepped != in_app {
                    return Err(format!("tick {tick}\n{stepped:?}\n{in_app:?}"));
                }
            }
        }
        Ok(TICKS)
    });
}

#[test]
fn a_simulation_built_with_no_app_gives_the_same_bits() {
    for seed in 0..20 {
        let scene = RandomWorld::new(seed, Parts::WithShuttles).varied();
        let (mut game, entities) = scene.spawn_in_order();
        let rules = Rules::new(&scene.tuning, game.tick_length());
        let (solids, actors) = scene.without_app();
        let (things, actors): (Vec<_>, Vec<_>) = actors.into_iter().unzip();
        let mut world = Simulation::of(rules, solids, scene.zones());
        world.actors = actors;
        for tick in 0..TICKS {
            for (thing, actor) in things.iter().zip(&mut world.actors) {
                let input = scene.input(*thing, tick);
                input.apply_to(game.world(), entities[*thing]);
                input.apply(Some(&mut actor.intent), &mut actor.velocity);
            }
            world.tick();
            game.tick(1);
            for (thing, actor) in things.iter().zip(&world.actors) {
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
    let (rules, mut dice) = (Rules::new(&scene.tuning, game.tick_length()), Rng::with_seed(1));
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
