//! Seeded play with pushing, stacking, carrying and throwing.

use std::time::Duration;

use fastrand::Rng;

use crate::{harness::*, mirror, outlines::*, random_world::*, witness::*};

const TICKS: usize = 400;

/// What the script does to a load, by the indices of actors.
#[derive(Clone, Copy)]
enum Handling {
    PickUp { load: usize, carrier: usize, offset: Vec2 },
    LetGo { load: usize, throw: Option<Launch> },
}

struct Match {
    scene: RandomWorld,
    /// The thing that each actor is.
    things: Vec<usize>,
    world: Simulation,
    flip: Vec2,
}

/// A random world with more crates, where every body starts in a free place.
fn crowded(seed: u64, sign: f32, is_for_mirror: bool) -> RandomWorld {
    crowd(RandomWorld::new(seed, Parts::WithCrates), sign, is_for_mirror)
}

fn crowd(mut scene: RandomWorld, sign: f32, is_for_mirror: bool) -> RandomWorld {
    let rng = &mut Rng::with_seed(!scene.seed);
    let scale = scene.view.scale;
    scene.tuning.run.push_count = rng.u32(1..5);
    for index in 0..16 {
        let size =
            *rng.choice(&[Vec2::splat(16.0), vec2(24.0, 12.0), vec2(11.3, 19.1)]).unwrap() * scale;
        let (body, at) = (Body::new(size.x, size.y), [0; 2].map(|_| between(rng, -140.0, 140.0)));
        let thing = if index < 3 { Thing::Character(body) } else { Thing::Crate(body) };
        scene.things.push((thing, scene.view.point(at[0], at[1])));
    }
    if is_for_mirror {
        scene = mirror::reflect_world(scene, sign);
    }
    let (solids, _) = scene.without_app();
    let (outlines, mut taken) = (outlines_of(&solids), Vec::<Rect>::new());
    scene.things.retain(|(thing, at)| {
        let (Thing::Character(body) | Thing::Plain(body) | Thing::Crate(body)) = thing else {
            return true;
        };
        let area = Rect::from_center_size(*at, body.size + scale);
        let is_clear = |outline: &Contour| depth_in(outline, &solids, *at, area.size()) < 0.0;
        let is_free = outlines.iter().all(is_clear)
            && taken.iter().all(|other| other.intersect(area).is_empty());
        taken.push(area);
        is_free
    });
    scene
}

/// Some characters are crates, some are solid, and some push softly.
fn dress(seed: u64, thing: usize, actor: Actor) -> Actor {
    let (Vec2 { x, y }, width) = (actor.body.world_size(), actor.body.size.x);
    match Rng::with_seed(seed * 1000 + thing as u64).u8(..7) {
        _ if actor.character_state().is_none() => actor,
        0 => actor.into_crate(),
        1 => {
            // Crouching would leave its solid larger than its body.
            let mut actor = actor.with_solid(Solid::rectangle(x, y));
            actor.abilities = Abilities::ALL.without(Ability::Crouch);
            actor
        }
        2..5 => actor.with_soft_push(SoftPush::weighing(width)),
        _ => actor,
    }
}

/// The same, for an entity.
fn dress_entity(seed: u64, thing: usize, mut entity: EntityWorldMut) {
    let body = *entity.get::<Body>().unwrap();
    let (Vec2 { x, y }, width) = (body.world_size(), body.size.x);
    match Rng::with_seed(seed * 1000 + thing as u64).u8(..7) {
        _ if !entity.contains::<Character>() => &mut entity,
        0 => entity.insert(Crate),
        1 => entity.insert((Solid::rectangle(x, y), Abilities::ALL.without(Ability::Crouch))),
        2..5 => entity.insert(SoftPush::weighing(width)),
        _ => &mut entity,
    };
}

impl Match {
    fn new(scene: RandomWorld, sign: f32, tick: Duration) -> Self {
        let (solids, actors) = scene.without_app();
        let mut world = Simulation::of(Rules::new(&scene.tuning, tick), solids, scene.zones());
        let things = actors.iter().map(|(thing, _)| *thing).collect();
        for (thing, mut actor) in actors {
            actor.facing = if sign < 0.0 { Facing::Left } else { Facing::Right };
            let index = world.add(dress(scene.seed, thing, actor));
            world.entity_of(index);
        }
        Self { scene, things, world, flip: vec2(sign, 1.0) }
    }

    fn headless(scene: RandomWorld, sign: f32) -> Self {
        let tick = Duration::from_secs_f64(1.0 / scene.view.hz);
        Self::new(scene, sign, tick)
    }

    fn input(&self, actor: usize, tick: usize) -> Play {
        let mut input = self.scene.input(self.things[actor], tick);
        input.movement *= self.flip;
        let longest = 600.0 * self.scene.view.scale;
        input.kick = input.kick.map(|kick| kick.clamp_length_max(longest) * self.flip);
        input
    }

    fn handling(&self, carrier: usize, tick: usize) -> Option<Handling> {
        let (actors, scale) = (&self.world.actors, self.scene.view.scale * self.flip);
        let rng = &mut Rng::with_seed(self.scene.seed << 32 | (tick * 100 + carrier) as u64);
        let hero = &actors[carrier];
        hero.character_state().filter(|_| rng.u8(..25) == 0)?;
        let is_held = |actor: &Actor| actor.carried_by().map(|link| link.carrier) == hero.entity();
        if let Some(load) = actors.iter().position(is_held) {
            let throw = vec2(between(rng, -300.0, 300.0), between(rng, -100.0, 300.0)) * scale;
            return Some(Handling::LetGo {
                load,
                throw: rng.bool().then(|| Launch::velocity(self.scene.view.falls.to_world(throw))),
            });
        }
        let load = actors.iter().position(|actor| {
            (actor.is_solid() && actor.character_state().is_none() && actor.carried_by().is_none())
                && actor.position.distance(*hero.position) < 40.0 * scale.y
        })?;
        let offset =
            *rng.choice(&[vec2(0.0, 24.0), vec2(18.0, 0.0), vec2(-9.0, 7.0)]).unwrap() * scale;
        Some(Handling::PickUp { load, carrier, offset })
    }

    /// Gives the actors their input for a tick, and returns what was done to loads.
    fn direct(&mut self, tick: usize) -> Vec<Handling> {
        let mut done = Vec::new();
        for index in 0..self.things.len() {
            let (input, actor) = (self.input(index, tick), &mut self.world.actors[index]);
            input.apply(Some(&mut actor.intent), &mut actor.velocity);
            let Some(handling) = self.handling(index, tick) else { continue };
            done.push(handling);
            match handling {
                Handling::PickUp { load, carrier, offset } => {
                    let link = CarriedBy::new(self.world.entity_of(carrier), offset);
                    self.world.actors[load].set_carried_by(Some(link));
                }
                Handling::LetGo { load, throw } => {
                    self.world.actors[load].set_carried_by(None);
                    throw.into_iter().for_each(|throw| self.world.actors[load].state.launch(throw));
                }
            }
        }
        done
    }
}

fn state_of(actor: &Actor, flip: Vec2) -> Seen {
    seen_state(actor, |one| one * flip)
}

type Seen = ([Vec2; 3], [bool; 3], Option<MovementState>);

fn seen_state(actor: &Actor, see: impl Fn(Vec2) -> Vec2) -> Seen {
    let motion = [*actor.position, *actor.velocity, actor.grounded.velocity()].map(see);
    let flags =
        [actor.grounded.is_grounded(), actor.carried_by().is_some(), actor.state.is_crushed()];
    (motion, flags, actor.movement_state())
}

#[test]
fn nobody_is_stuck_no_load_is_in_a_wall_and_each_crush_is_true() {
    check_meetings(|seed| crowded(seed, 1.0, false));
}

#[test]
fn among_solids_that_turn_nobody_is_stuck_and_each_crush_is_true() {
    check_meetings(|seed| {
        crowd(RandomWorld::new(seed, Parts::WithCrates).with_turns(), 1.0, false)
    });
}

fn check_meetings(scene_for: impl Fn(u64) -> RandomWorld) {
    let counts = std::cell::Cell::new([0; 3]);
    check_seeds(|seed| {
        let mut game = Match::headless(scene_for(seed), 1.0);
        let ids: Vec<_> = game.world.actors.iter().map(|actor| actor.entity().unwrap()).collect();
        // For each load: its last carrier, and whether it has been on a floor since.
        let mut handled = vec![None::<(Entity, bool)>; ids.len()];
        // And the last that had no room for it.
        let mut dropped_by = vec![None; ids.len()];
        game.world.tick();
        for tick in 0..TICKS {
            game.direct(tick);
            let before = game.world.clone();
            let events: Vec<_> = game.world.tick().iter().map(|outcome| outcome.events).collect();
            for ((old, actor), handled) in
                before.actors.iter().zip(&game.world.actors).zip(&mut handled)
            {
                let landed =
                    handled.map(|(by, has_landed)| (by, has_landed || old.grounded.is_grounded()));
                let [held, tried] =
                    [actor, old].map(|one| one.carried_by().map(|link| (link.carrier, false)));
                *handled = held.or(landed).or(tried);
            }
            for (events, dropped_by) in events.iter().zip(&mut dropped_by) {
                *dropped_by = events.dropped_by.or(*dropped_by);
            }
            let (now, scale) = (&game.world, game.scene.view.scale);
            let witness =
                Witness { before: &before, now, outlines: outlines_of(&now.solids), scale };
            for (index, events) in events.into_iter().enumerate() {
                let passes = |solid: Entity| {
                    let Some(other) = ids.iter().position(|&id| id == solid) else { return false };
                    let [a, b] = [index, other].map(|one| &before.actors[one]);
                    let was_around = (a.position.0 - b.position.0)
                        .abs()
                        .cmplt(0.5 * (a.body.size + b.body.size) - 1e-4 * scale)
                        .all();
                    let is_own = |load: usize, carrier: usize| {
                        handled[load].is_some_and(|(by, _)| by == ids[carrier])
                            || dropped_by[load] == Some(ids[carrier])
                    };
                    events.crushed_by != Some(solid)
                        && (is_own(other, index)
                            || is_own(index, other)
                            || handled[other].or(handled[index]).is_some()
                                && (was_around || a.carried_by().or(b.carried_by()).is_some())
                                && now.actors[index].carried_by().is_none()
                            || now.actors[other].state.is_crushed())
                };
                let load = events.crushed_by.and_then(|by| ids.iter().position(|&id| id == by));
                let result = match load.and_then(|load| handled[load]) {
                    Some((carrier, false)) if carrier == ids[index] => {
                        Err("crushed by its load".into())
                    }
                    _ => witness.check(index, events, passes),
                };
                result.map_err(|what| {
                    format!("tick {tick}, actor {index}: {what}\n{}", witness.describe(index))
                })?;
                let seen = [
                    events.crushed_by.is_some(),
                    events.dropped_by.is_some(),
                    now.actors[index].carried_by().is_some(),
                ];
                counts
                    .set(std::array::from_fn(|kind| counts.get()[kind] + usize::from(seen[kind])));
            }
        }
        Ok(TICKS)
    });
    println!("crushes, drops and ticks of carrying: {:?}", counts.get());
    assert!(seeds().count() < 100 || counts.get().iter().all(|&count| count > 0));
}

#[test]
fn the_mirrored_world_gives_the_mirrored_meetings() {
    check_seeds(|seed| {
        let mut sides = [1.0, -1.0].map(|sign| Match::headless(crowded(seed, sign, true), sign));
        for tick in 0..TICKS {
            let [plain, image] = sides.each_mut().map(|side| -> Vec<_> {
                side.direct(tick);
                side.world.tick();
                side.world.actors.iter().map(|actor| state_of(actor, side.flip)).collect()
            });
            if let Some(body) = (0..plain.len()).find(|&body| plain[body] != image[body]) {
                return Err(format!(
                    "tick {tick}, actor {body}\n{:?}\n{:?}",
                    plain[body], image[body]
                ));
            }
        }
        Ok(TICKS)
    });
}

/// This carries all that is shown of one frame over to the other three.
#[test]
fn the_turned_world_gives_the_turned_meetings() {
    check_seeds(|seed| {
        let mut games = CardinalDir::ALL.map(|falls| {
            let mut scene = crowded(seed, 1.0, false).with_turns();
            scene.things.iter_mut().for_each(|(thing, at)| centre_grid(thing, at));
            Match::headless(scene.turned(falls), 1.0)
        });
        for tick in 0..TICKS / 2 {
            let [plain, turned @ ..] = games.each_mut().map(|game| -> Vec<_> {
                game.direct(tick);
                game.world.tick();
                let falls = game.scene.view.falls;
                game.world
                    .actors
                    .iter()
                    .map(|actor| seen_state(actor, |one| falls.to_body(one)))
                    .collect()
            });
            for (turned, falls) in turned.iter().zip(&CardinalDir::ALL[1..]) {
                if let Some(body) = (0..plain.len()).find(|&body| plain[body] != turned[body]) {
                    return Err(format!(
                        "{falls}, tick {tick}, actor {body}\n{:?}\n{:?}",
                        plain[body], turned[body]
                    ));
                }
            }
        }
        Ok(2 * TICKS)
    });
}

/// A grid is placed by a corner, so it rounds as its turned image does only if no sum rounds. This
/// puts its tiles in a still, square grid around the origin, with cells that are a power of two.
fn centre_grid(thing: &mut Thing, at: &mut Vec2) {
    let Thing::Solid(solid, _) = &*thing else { return };
    let Some(grid) = solid.as_grid() else { return };
    let cell = grid.cell_size().x.log2().round().exp2();
    let corner = (*at / cell).as_ivec2();
    let half = corner.abs().max_element() + 8;
    let mut centred = TileGrid::new(UVec2::splat(2 * half as u32), Vec2::splat(cell)).unwrap();
    for (place, tile) in grid.tiles() {
        centred.set((place.as_ivec2() + corner + half).as_uvec2(), tile).unwrap();
    }
    *at = Vec2::splat(-cell * half as f32);
    *thing = Thing::Solid(Solid::grid(centred).with_surface(solid.surface()), None);
}

/// The app's crates have `Contacts`, which keeps them awake. So this also checks that resting
/// changes nothing.
#[test]
fn a_simulation_equals_an_app_that_is_spawned_in_another_order() {
    check_seeds(|seed| {
        let scene = crowded(seed, 1.0, false).varied();
        let mut order: Vec<_> = (0..scene.things.len()).collect();
        Rng::with_seed(seed).shuffle(&mut order);
        let (mut app, entities) = scene.spawn(order);
        let mut game = Match::new(scene, 1.0, app.tick_length());
        let bodies: Vec<_> = game.things.iter().map(|&thing| entities[thing]).collect();
        for &thing in &game.things {
            dress_entity(seed, thing, app.world().entity_mut(entities[thing]));
        }
        for tick in 0..TICKS / 2 {
            for (index, &body) in bodies.iter().enumerate() {
                game.input(index, tick).apply_to(app.world(), body);
            }
            for handling in game.direct(tick) {
                match handling {
                    Handling::PickUp { load, carrier, offset } => {
                        app.insert(bodies[load], CarriedBy::new(bodies[carrier], offset));
                    }
                    Handling::LetGo { load, throw } => {
                        app.world().entity_mut(bodies[load]).remove::<CarriedBy>();
                        throw.into_iter().for_each(|throw| app.command(bodies[load], throw));
                    }
                }
            }
            game.world.tick();
            app.tick(1);
            for (index, &body) in bodies.iter().enumerate() {
                let copy = Actor::from_entity(app.app.world().entity(body)).unwrap();
                let [stepped, in_app] =
                    [&game.world.actors[index], &copy].map(|one| state_of(one, Vec2::ONE));
                if stepped != in_app {
                    return Err(format!("tick {tick}, actor {index}\n{stepped:?}\n{in_app:?}"));
                }
            }
        }
        Ok(TICKS / 2)
    });
}

#[test]
fn a_restored_simulation_repeats_its_meetings() {
    for seed in 0..10 {
        let mut game = Match::headless(crowded(seed, 1.0, false).varied(), 1.0);
        let play = |game: &mut Match, ticks: std::ops::Range<usize>| {
            for tick in ticks {
                game.direct(tick);
                game.world.tick();
            }
            game.world.actors.clone()
        };
        play(&mut game, 0..150);
        let snapshot = game.world.snapshot();
        let first = play(&mut game, 150..300);
        game.world.restore(&snapshot);
        assert!(first == play(&mut game, 150..300), "seed {seed}");
    }
}
