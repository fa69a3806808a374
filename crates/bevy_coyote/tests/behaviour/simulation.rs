//! Going back and forth in a `Simulation`. determinism.rs holds it equal to the `App`.

use std::time::Duration;

use crate::{harness::*, random_world::*};

fn world_of(scene: &RandomWorld) -> Simulation {
    let (solids, actors) = scene.without_app();
    let rules = Rules::new(&scene.tuning, Duration::from_secs_f64(1.0 / scene.view.hz));
    let mut world = Simulation::of(rules, solids, scene.zones());
    world.actors = actors.into_iter().map(|(_, actor)| actor).collect();
    world
}

fn play(scene: &RandomWorld, world: &mut Simulation, ticks: u32) -> (Vec<Outcome>, Vec<Actor>) {
    let mut outcomes = Vec::new();
    for tick in world.ticks()..world.ticks() + ticks {
        for (thing, actor) in world.actors.iter_mut().enumerate() {
            scene.input(thing, tick as usize).apply(Some(&mut actor.intent), &mut actor.velocity);
        }
        outcomes.extend_from_slice(world.tick());
    }
    (outcomes, world.actors.clone())
}

#[test]
fn a_restored_snapshot_and_a_clone_both_play_on_to_the_same_bits() {
    for seed in 0..30 {
        let scene = RandomWorld::new(seed, Parts::WithShuttles);
        let mut world = world_of(&scene);
        play(&scene, &mut world, 70);
        let (snapshot, mut clone) = (world.snapshot(), world.clone());
        let first = play(&scene, &mut world, 100);
        world.restore(&snapshot);
        assert_eq!(play(&scene, &mut world, 100), first, "seed {seed}");
        assert_eq!(play(&scene, &mut clone, 100), first, "seed {seed}");
    }
}

#[test]
fn seeking_puts_the_shuttles_where_ticks_would_and_leaves_the_actors() {
    for seed in 0..30 {
        let scene = RandomWorld::new(seed, Parts::WithShuttles);
        let mut world = world_of(&scene);
        for ticks in [50, 20, 20, 0, 90] {
            let mut ticked = world_of(&scene);
            play(&scene, &mut ticked, ticks);
            world.seek(ticks);
            assert!(
                ticked
                    .solids
                    .iter()
                    .all(|solid| world.solids.position(solid.entity) == Some(solid.position))
            );
            assert_eq!((world.ticks(), &world.actors), (ticks, &world_of(&scene).actors));
        }
    }
}

#[test]
fn seeking_keeps_a_shuttle_that_was_added_late_and_does_not_bring_back_one_that_was_removed() {
    let mut world = Simulation::new(Rules::new(&default(), Duration::from_secs(1)));
    let add = |world: &mut Simulation| {
        let path = Shuttle::new(vec2(100.0, 0.0), 1.0);
        world.solids.add_shuttle(Solid::rectangle(1.0, 1.0), Vec2::ZERO, path).unwrap()
    };
    let early = add(&mut world);
    world.seek(10);
    let late = add(&mut world);
    world.solids.remove(early);
    for (ticks, x) in [(50, 40.0), (20, 10.0), (0, 0.0), (5, 0.0), (50, 40.0)] {
        world.seek(ticks);
        assert_eq!(world.solids.position(late).map(Vec2::round), Some(vec2(x, 0.0)));
        assert_eq!(world.solids.position(early), None);
    }
}
