//! A game that is saved as a Bevy scene goes on with the same bits.

use bevy::{
    ecs::entity::EntityHashMap,
    world_serialization::{DynamicWorldBuilder, serde::WorldDeserializer},
};
use bevy_coyote::progress::*;
use serde::de::DeserializeSeed;

use crate::{harness::*, random_world::*};

/// A new game with the same tuning, by way of the scene's text.
fn reloaded(game: &mut Game) -> (Game, EntityHashMap<Entity>) {
    game.app.register_type::<(Transform, GlobalTransform, ChildOf, Children)>();
    let registry = game.world().resource::<AppTypeRegistry>().clone();
    let entities: Vec<_> =
        game.world().query_filtered::<Entity, With<Transform>>().iter(game.app.world()).collect();
    let types = registry.read();
    let scene = DynamicWorldBuilder::from_world(game.app.world(), &types)
        .deny_all_resources()
        .allow_resource::<DefaultTuning>()
        .allow_resource::<Progress>()
        .extract_entities(entities.into_iter())
        .extract_resources()
        .build();
    let text = scene.serialize(&types).unwrap();

    let mut copy =
        Game::with_plugins(game.view, (AssetPlugin::default(), PlatformerPlugin::default()));
    let mut server = copy.world().resource::<AssetServer>().clone();
    let reader = WorldDeserializer { type_registry: &types, load_from_path: &mut server };
    let scene = reader.deserialize(&mut ron::Deserializer::from_str(&text).unwrap()).unwrap();
    let mut map = EntityHashMap::default();
    scene.write_to_world_with(copy.world(), &mut map, &types).unwrap();
    (copy, map)
}

#[track_caller]
fn assert_goes_on_alike(game: &mut Game, ticks: usize) {
    let (mut copy, map) = reloaded(game);
    let bodies: Vec<_> =
        game.world().query_filtered::<Entity, With<Position>>().iter(game.app.world()).collect();
    for tick in 0..ticks {
        game.tick(1);
        copy.tick(1);
        for &body in &bodies {
            let read = |game: &Game, body: Entity| {
                let entity = game.app.world().entity(body);
                let floor = entity.get::<Grounded>().map(Grounded::is_grounded);
                format!(
                    "{:?}",
                    (
                        entity.get::<Position>(),
                        entity.get::<Velocity>(),
                        floor,
                        entity.get::<Inventory>()
                    )
                )
            };
            assert_eq!(read(game, body), read(&copy, map[&body]), "tick {tick}");
        }
    }
}

#[test]
fn in_mid_jump_and_between_two_ticks() {
    every_frame(|mut game| {
        game.grid(-32.0, -16.0, 12, "       --  #\n     /#    #\n############");
        let hero = game.character(0.0, 0.0);
        game.steer(hero, 1.0, 0.0);
        game.tick(3);
        game.hold_jump(hero, true);
        game.tick(6);
        game.frame(game.tick_length() / 2);
        assert!(game.velocity(hero).y > 0.0);
        assert_goes_on_alike(&mut game, 90);
    });
}

#[test]
fn on_a_shuttle_and_on_a_see_saw_with_a_load() {
    let mut game = Game::new();
    let lift = game.shuttle([-40.0, -8.0, 40.0, 0.0], 130.0, 47.0, 53.0);
    game.spawn((
        Solid::rectangle(200.0, 8.0),
        Turning::swinging(0.3, 0.5),
        game.view.at(400.0, -4.0),
    ));
    let [rider, carrier] = [0.0, 440.0].map(|x| game.character(x, 1.0));
    let load = game.spawn((Crate, Body::new(10.0, 10.0), game.view.at(440.0, 40.0)));
    game.insert(load, CarriedBy::new(carrier, vec2(0.0, 18.0)));
    game.play(0.7);
    assert_eq!(game.get::<Grounded>(rider).entity(), Some(lift));
    assert!(game.is_grounded(carrier) && game.world().get::<CarriedBy>(load).is_some());
    assert_goes_on_alike(&mut game, 300);
}

#[test]
fn with_a_key_in_hand_and_one_door_open() {
    let mut game = Game::new();
    let hero = game.standing_character();
    game.insert(hero, (Inventory::default(), Respawn::default()));
    game.spawn((
        Sensor::rectangle(8.0, 8.0),
        Gives::new(["key"; 2]),
        SaveId::new("keys"),
        game.view.at(20.0, 4.0),
    ));
    for x in [50.0, 200.0, 260.0] {
        game.spawn((
            game.view.block([x, 0.0, x + 8.0, 99.0]),
            Door::needing(["key"]).spending(),
            SaveId::new(x.to_string()),
        ));
    }
    game.steer(hero, 1.0, 0.0);
    game.until(|game| game.position(hero).x > 52.0);
    assert_goes_on_alike(&mut game, 120);
    assert_eq!(game.position(hero).x, 254.0);
}

#[test]
fn in_random_worlds() {
    for seed in 0..25 {
        let scene = RandomWorld::new(seed, Parts::WithShuttles).in_any_frame();
        let (mut game, entities) = scene.spawn_in_order();
        for tick in 0..50 {
            for thing in scene.bodies() {
                scene.input(thing, tick).apply_to(game.world(), entities[thing]);
            }
            game.tick(1);
        }
        assert_goes_on_alike(&mut game, 60);
    }
}
