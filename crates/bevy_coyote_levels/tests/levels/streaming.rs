//! Rooms that come and go in a game.

use bevy::{
    ecs::entity::EntityHashMap,
    world_serialization::{DynamicWorldBuilder, serde::WorldDeserializer},
};
use serde::de::DeserializeSeed;

use crate::rooms::*;

#[test]
fn only_the_rooms_near_an_explorer_are_there_and_each_is_announced() {
    #[derive(Resource, Default)]
    struct Visits(Vec<String>);
    let folder = Folder::new();
    write_row(&folder, &[""; 6]);
    let mut game = Game::unloaded(&folder);
    let note = |mut entries: MessageReader<RoomEntered>,
                rooms: Query<&SpawnedRoom>,
                mut visits: ResMut<Visits>| {
        visits.0.extend(entries.read().map(|entry| rooms.get(entry.room).unwrap().name.clone()));
    };
    game.app.init_resource::<Visits>().add_systems(Update, note);
    game.wait_for_rooms();
    assert_eq!((game.position(), game.rooms()), (vec2(24.0, 24.0), vec!["r0".to_owned()]));
    game.run_to(940.0);
    assert_eq!(game.rooms(), ["r2", "r3"]);
    let second = game
        .world()
        .spawn((BODY, Explorer::with_range(1.0).keeping_place(), Position(vec2(1750.0, 24.0))))
        .id();
    game.app.update();
    assert_eq!(game.rooms(), ["r2", "r3", "r5"]);
    assert!(game.world().get::<Grounded>(second).unwrap().is_grounded());
    assert_eq!(game.world().resource::<Visits>().0, ["r0", "r1", "r2", "r5"]);
}

#[test]
fn a_body_waits_while_its_room_is_not_there() {
    let folder = Folder::new();
    write_row(&folder, &[""; 4]);
    let mut game = Game::unloaded(&folder);
    let [far, stunned] =
        [1000.0, 1100.0].map(|x| game.world().spawn((BODY, Position(vec2(x, 40.0)))).id());
    game.world().entity_mut(stunned).insert(Frozen);
    game.wait_for_rooms();
    game.run_to(200.0);
    let heights =
        |game: &mut Game| [far, stunned].map(|body| game.world().get::<Position>(body).unwrap().y);
    assert_eq!(heights(&mut game), [40.0, 40.0]);
    game.run_to(1050.0);
    assert_eq!(heights(&mut game), [24.0, 40.0], "the game's own freeze stays");
    game.run_to(100.0);
    assert_eq!(heights(&mut game), [24.0, 40.0]);
}

/// A cave of 48 × 24 tiles with a little of everything.
fn random_cave(random: &mut fastrand::Rng) -> Vec<String> {
    let mut cells = vec![vec![' '; 48]; 24];
    for _ in 0..45 {
        let (x, y) = (random.usize(..42), random.usize(..19));
        let picture = [
            &["####"][..],
            &["-----"],
            &["H", "H", "H", "H"],
            &[" /#\\ ", "/###\\"],
            &["~~~", "~~~"],
            &["#", "#", "#"],
        ];
        for (row, symbols) in random.choice(picture).unwrap().iter().enumerate() {
            symbols
                .chars()
                .enumerate()
                .for_each(|(column, symbol)| cells[y + row][x + column] = symbol);
        }
    }
    let symbol = |x: usize, y: usize| match (x, y) {
        (0 | 47, _) | (_, 0 | 23) => '#',
        (1..4, 1..4) => ' ',
        _ => cells[y][x],
    };
    (0..24).map(|y| (0..48).map(|x| symbol(x, y)).collect()).collect()
}

#[test]
fn crossing_a_seam_changes_no_bit_against_one_big_level_at_any_speed() {
    let seeds = std::env::var("COYOTE_SEEDS").unwrap_or("0..8".to_owned());
    let (first, end) = seeds.split_once("..").unwrap();
    let (seeds, mut dull) = (first.parse().unwrap()..end.parse().unwrap(), Vec::new());
    for seed in seeds.clone() {
        let (mut random, folder) = (fastrand::Rng::with_seed(seed), Folder::new());
        let rows = random_cave(&mut random);
        let lift = |x: usize, y: usize| {
            let way = properties(&[
                ("move_x", "150.5"),
                ("move_y", "20"),
                ("move_speed", "37"),
                ("move_pause", "0.3"),
            ]);
            format!(
                r#"<object type="one_way" x="{x}" y="{y}" width="30" height="4">{way}</object>"#
            )
        };
        let (spawn, mut lifts, mut places) =
            (thing(99, "spawn", 24, &[]), String::new(), Vec::new());
        for (x, y) in (0..48).step_by(8).flat_map(|x| (0..24).step_by(6).map(move |y| (x, y))) {
            let part: Vec<_> = rows[y..y + 6].iter().map(|row| &row[x..x + 8]).collect();
            let mut things = if x + y == 0 { spawn.clone() } else { String::new() };
            if x > 0 && x < 32 && random.u8(..3) == 0 {
                things += &lift(20, 50);
                lifts += &lift(16 * x + 20, 16 * y + 50);
            }
            folder.write(&format!("{x}_{y}.tmx"), room(&part, &things));
            places.push((format!("{x}_{y}"), 16 * x as i32, 16 * y as i32 - 384));
        }
        write_world(&folder, &places);
        let whole = folder.level("whole.tmx", room(&rows, &(spawn + &lifts)));

        let mut game = Game::new(&folder);
        game.app
            .world_mut()
            .entity_mut(game.hero)
            .remove::<Respawn>()
            .get_mut::<Explorer>()
            .unwrap()
            .range = 1.0;
        let mut big = whole.to_simulation(rules());
        let mut actor = Actor::character(BODY, whole.spawn_position_for(&BODY).unwrap());
        big.tick_with(&mut actor);
        let (mut visited, mut ticks_with_few) = (std::collections::BTreeSet::new(), 0);
        for tick in 0..1500 {
            assert_eq!(
                (game.position(), game.get::<Velocity>()),
                (actor.position.0, &actor.velocity),
                "seed {seed}, tick {tick}"
            );
            if tick % 12 == 0 {
                actor.intent.set_movement(vec2(random.i8(-1..=1).into(), random.i8(-1..=1).into()));
                actor.intent.set_jump(random.bool());
            }
            if tick % 60 == 59 {
                actor.velocity.0 = Vec2::from_angle(7.0 * random.f32())
                    * random.choice([500.0, 4e3, 1e6]).unwrap();
            }
            game.app
                .world_mut()
                .entity_mut(game.hero)
                .insert((actor.intent.clone(), actor.velocity));
            game.app.update();
            big.tick_with(&mut actor);
            visited.insert((actor.position.0 / vec2(128.0, 96.0)).as_ivec2().to_array());
            ticks_with_few += usize::from(game.rooms().len() < 10);
        }
        dull.extend((visited.len() <= 3 || ticks_with_few <= 750).then_some(seed));
    }
    // A cave may wall in its spawn.
    assert!(10 * dull.len() <= seeds.count(), "{dull:?} met too few seams");
}

#[test]
fn a_way_leads_to_a_room_that_was_not_there() {
    let folder = Folder::new();
    write_row(
        &folder,
        &[&thing(1, "", 250, &[("leads_to", "r4/pad")]), "", "", "", &thing(1, "pad", 100, &[])],
    );
    let mut game = Game::new(&folder);
    game.run_to(200.0);
    assert_eq!(game.rooms(), ["r0", "r4"]);
    assert!(game.run_to(400.0) > 1380.0 && game.position().y == 24.0);
    assert_eq!(game.rooms(), ["r4"]);
}

#[test]
fn what_was_taken_or_opened_stays_so_when_its_room_comes_back_or_is_edited() {
    let folder = Folder::new();
    let things = |x: i32| {
        thing(1, "", x, &[("gives", "key, dash")])
            + &thing(2, "", 200, &[("needs", "key"), ("spends", "1")])
    };
    write_row(&folder, &["", &things(100), "", "", ""]);
    let mut game = Game::new(&folder);
    assert!(!game.get::<Abilities>().has(Ability::Dash));
    game.run_to(1400.0);
    assert_eq!(game.rooms(), ["r4"]);
    assert!(game.run_to(330.0) < 330.0);

    folder.write("r1.tmx", corridor(&(things(140) + &thing(3, "gem", 280, &[]))));
    until(&mut game.app, |world| {
        world.query::<&LevelObject>().iter(world).any(|object| object.class == "gem")
    });
    assert!(game.run_to(630.0) > 630.0);
    assert_eq!(game.get::<Inventory>().iter().collect::<Vec<_>>(), [("dash", 1), ("gem", 1)]);
    assert!(game.get::<Abilities>().has(Ability::Dash));
    let world = game.world();
    let mut used = world.query_filtered::<&Visibility, With<Used>>();
    assert_eq!(Vec::from_iter(used.iter(world)), [&Visibility::Hidden; 3]);

    // A room that is saved half done keeps its last good copy.
    game.run_to(500.0);
    folder.write("r1.tmx", "<map");
    until(&mut game.app, |world| {
        world.resource::<Assets<WorldFile>>().iter().all(|(_, file)| file.rooms()[1].level.is_err())
    });
    assert!(game.run_to(400.0) < 400.0 && game.position().y == 24.0);
}

#[test]
fn a_crate_that_is_pushed_out_of_its_room_stays_while_it_is_near() {
    let folder = Folder::new();
    write_row(&folder, &[&thing(1, "box", 100, &[]), "", "", ""]);
    let mut game = Game::unloaded(&folder);
    game.app.add_systems(
        Update,
        |mut commands: Commands, objects: Query<(Entity, &LevelObject), Added<LevelObject>>| {
            for (entity, _) in objects.iter().filter(|(_, object)| object.class == "box") {
                commands.entity(entity).insert((Crate, Body::new(16.0, 16.0)));
            }
        },
    );
    game.wait_for_rooms();
    game.run_to(800.0);
    assert_eq!(game.rooms(), ["r0", "r2"]);
    game.put(1200.0);
    assert_eq!(game.rooms(), ["r3"]);
}

#[test]
fn a_world_that_is_saved_as_a_scene_goes_on_with_the_same_bits() {
    let folder = Folder::new();
    let lift = thing(1, "solid", 100, &[("move_x", "77"), ("move_speed", "31")])
        .replace(r#"y="16""#, r#"y="40""#);
    write_row(&folder, &[&lift, &(lift.clone() + &thing(2, "gem", 20, &[])), &lift]);
    let mut game = Game::new(&folder);
    let jog = |game: &mut Game, tick: usize| {
        let mut intent = game.app.world_mut().get_mut::<Intent>(game.hero).unwrap();
        intent.set_movement(0.6 * Vec2::X);
        intent.set_jump(tick % 40 < 8);
        game.app.update();
        game.position()
    };
    (0..85).for_each(|tick| _ = jog(&mut game, tick));

    game.app.register_type::<(Transform, GlobalTransform, ChildOf, Children)>();
    let registry = game.world().resource::<AppTypeRegistry>().clone();
    let types = registry.read();
    let entities: Vec<_> =
        game.world().query_filtered::<Entity, With<Transform>>().iter(game.app.world()).collect();
    let scene = DynamicWorldBuilder::from_world(game.app.world(), &types)
        .extract_entities(entities.into_iter())
        .build();
    let text = scene.serialize(&types).unwrap();
    let mut app = crate::in_a_game::game(&folder, default());
    app.insert_resource(DefaultTuning(tuning())).update();
    let mut server = app.world().resource::<AssetServer>().clone();
    let reader = WorldDeserializer { type_registry: &types, load_from_path: &mut server };
    let (scene, mut map) = (
        reader.deserialize(&mut ron::Deserializer::from_str(&text).unwrap()).unwrap(),
        EntityHashMap::default(),
    );
    until(&mut app, |world| !world.resource::<Assets<WorldFile>>().is_empty());
    scene.write_to_world_with(app.world_mut(), &mut map, &types).unwrap();

    let mut copy = Game { app, hero: map[&game.hero] };
    for tick in 85..600 {
        assert_eq!(jog(&mut copy, tick), jog(&mut game, tick), "tick {tick}");
    }
    assert!(game.position().x > 640.0);
    assert_eq!(copy.rooms(), game.rooms());
}

#[test]
fn an_explorer_and_its_checkpoint_go_with_rooms_that_are_moved() {
    let folder = Folder::new();
    write_row(&folder, &["", &thing(1, "checkpoint", 100, &[])]);
    let mut game = Game::new(&folder);
    game.run_to(500.0);
    game.put(500.0);
    let places = |game: &Game| (game.position(), game.get::<Respawn>().position.unwrap());
    let hero = game.hero;
    write_world(&folder, &[("r0", 0, -64), ("r1", 1320, -164)]);
    until(&mut game.app, |world| world.get::<Position>(hero).unwrap().x != 500.0);
    assert_eq!(places(&game), (vec2(1500.0, 124.0), vec2(1428.0, 124.0)));

    let world = game.world();
    let mut roots = world.query::<(&mut WorldRoot, &mut Transform)>();
    let (mut root, mut transform) = roots.single_mut(world).unwrap();
    (root.has_all_rooms, transform.translation.x) = (true, 10.0);
    game.app.update();
    assert_eq!((game.rooms().len(), game.position().x), (2, 1500.0));
    assert_eq!(places(&game).1, vec2(1438.0, 124.0));

    write_world(&folder, &[("r0", 0, -64)]);
    until(&mut game.app, |world| world.get::<Position>(hero).unwrap().x != 1500.0);
    assert_eq!(places(&game), (vec2(34.0, 24.0), vec2(34.0, 24.0)));
}

#[test]
fn a_room_is_there_while_it_is_viewed() {
    let folder = Folder::new();
    write_row(&folder, &[""; 4]);
    let mut game = Game::new(&folder);
    let camera = game.world().spawn(ViewedArea(Some(Rect::new(1000.0, 0.0, 1100.0, 50.0)))).id();
    game.app.update();
    assert_eq!(game.rooms(), ["r0", "r3"]);
    game.world().entity_mut(camera).insert(ViewedArea(None));
    game.app.update();
    assert_eq!(game.rooms(), ["r0"]);
}
