use std::time::Duration;

use bevy::{
    asset::{LoadState, UnapprovedPathMode},
    time::TimeUpdateStrategy,
};

use crate::support::*;

#[derive(Resource, Default)]
struct Spawns(Vec<bool>);

pub fn game(folder: &Folder, plugin: LevelPlugin) -> App {
    let file_path = folder.0.path().canonicalize().unwrap().to_str().unwrap().to_owned();
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        AssetPlugin { file_path, watch_for_changes_override: Some(true), ..default() },
    ))
    .add_plugins((PlatformerPlugin::default(), plugin))
    .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
    .init_resource::<Spawns>()
    .add_observer(|spawned: On<LevelSpawned>, mut spawns: ResMut<Spawns>| {
        spawns.0.push(spawned.is_reload)
    });
    app
}

fn spawn_root(app: &mut App, name: &'static str, extra: impl Bundle) -> Entity {
    let root = LevelRoot::new(app.world().resource::<AssetServer>().load(name));
    app.world_mut().spawn((root, extra)).id()
}

#[track_caller]
pub fn until(app: &mut App, mut is_done: impl FnMut(&mut World) -> bool) {
    for _ in 0..6000 {
        app.update();
        if is_done(app.world_mut()) {
            return;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("it never happened");
}

fn tiles(world: &mut World) -> usize {
    world.resource::<Solids>().iter().map(|placed| placed.solid.pieces().len()).sum()
}

#[test]
fn a_level_is_spawned_under_its_root_and_goes_with_it() {
    let folder = Folder::new();
    let things = objects(
        "",
        r#"<object type="Bat" x="8" width="4" height="4"/><object type="goal" x="48" width="16" height="16"/>"#,
    );
    folder.write("map.tmx", tmx(&(layer("Ground", "0,0,0,0, 1,1,1,1") + &things)));
    let mut app = game(&folder, default());
    let root = spawn_root(&mut app, "map.tmx", Transform::from_xyz(1000.0, 500.0, 0.0));
    until(&mut app, |world| tiles(world) == 4);

    let body = app.world_mut().spawn((Body::new(8.0, 8.0), Position(vec2(1056.0, 540.0)))).id();
    until(&mut app, |world| world.get::<Grounded>(body).unwrap().is_grounded());
    let world = app.world_mut();
    assert_eq!(world.get::<Position>(body).unwrap().y, 520.0);
    let (zone, sensed) = world.query::<(&Zone, &Sensed)>().single(world).unwrap();
    assert_eq!((zone, &sensed[..]), (&Zone::Goal, &[body][..]));
    let (bat, place) =
        world.query_filtered::<(&LevelObject, &Transform), Without<Zone>>().single(world).unwrap();
    assert_eq!((bat.class.as_str(), place.translation.xy()), ("Bat", vec2(10.0, 30.0)));
    assert_eq!(world.resource::<Spawns>().0, [false]);

    world.despawn(root);
    until(&mut app, |world| {
        tiles(world) == 0 && world.query::<&LevelPart>().iter(world).count() == 0
    });
}

#[test]
fn saving_a_map_or_its_tileset_reloads_it_and_a_bad_save_changes_nothing() {
    let folder = Folder::new();
    let set = |class: &str| {
        format!(
            r#"<tileset tilewidth="16" tileheight="16"><tile id="0" type="solid"/><tile id="1" type="{class}"/></tileset>"#
        )
    };
    let map = |cells: &str| {
        tmx(&(r#"<tileset firstgid="1" source="..\Art\set.tsx"/>"#.to_owned()
            + &layer("Tiles", cells)))
    };
    folder.write("art/set.tsx", set("flower"));
    folder.write("maps/map.tmx", map("2,0,0,0, 1,0,0,0"));
    let mut app = game(&folder, default());
    let root = spawn_root(&mut app, "maps/map.tmx", ());
    let own_child = app.world_mut().spawn(ChildOf(root)).id();
    until(&mut app, |world| tiles(world) == 1);

    folder.write("maps/map.tmx", map("2,0,0,0, 1,1,0,0"));
    until(&mut app, |world| tiles(world) == 2);
    folder.write("art/set.tsx", set("solid"));
    until(&mut app, |world| tiles(world) == 3);

    folder.write("maps/map.tmx", "<map");
    until(&mut app, |world| {
        let mut failures =
            world.resource_mut::<Messages<bevy::asset::AssetLoadFailedEvent<LevelFile>>>();
        failures.drain().any(|failure| failure.error.to_string().contains("cut off"))
    });
    app.update();
    assert_eq!(tiles(app.world_mut()), 3);
    folder.write("maps/map.tmx", map("2,0,0,0, 1,1,1,0"));
    until(&mut app, |world| tiles(world) == 4);

    assert!(app.world().get_entity(own_child).is_ok());
    let spawns = &app.world().resource::<Spawns>().0;
    assert!(!spawns[0] && spawns[1..].iter().all(|&is_reload| is_reload));
}

#[test]
fn changing_the_root_changes_the_level_and_the_plugin_can_name_a_mapping() {
    let folder = Folder::new();
    let mut project = ldtk(&["rock"], json!([int_grid("A", [1; 8]), int_grid("B", [0; 8])]));
    let second = json!({ "identifier": "Second", "pxWid": 64, "pxHei": 32, "layerInstances": [int_grid("A", [1, 0, 0, 0, 0, 0, 0, 0])] });
    project["levels"].as_array_mut().unwrap().push(second);
    folder.write("game.ldtk", project.to_string());
    folder.write("names.toml", "[names]\nrock = 'one_way'");
    let mut app = game(&folder, LevelPlugin::default().with_mapping("names.toml"));
    let root = spawn_root(&mut app, "game.ldtk", ());
    until(&mut app, |world| tiles(world) == 8);

    app.world_mut().get_mut::<LevelRoot>(root).unwrap().level = Some("Second".into());
    until(&mut app, |world| tiles(world) == 1);
    assert_eq!(
        shapes(app.world().get::<SpawnedLevel>(root).unwrap()),
        ["one_way 0,16 0,32 16,16 16,32"]
    );
    app.world_mut().entity_mut(root).remove::<LevelRoot>();
    until(&mut app, |world| tiles(world) == 0);
}

#[test]
fn a_spawned_level_plays_bit_for_bit_as_it_does_with_no_app() {
    let folder = Folder::new();
    let way = properties(&[("move_x", "31.3"), ("move_y", "7"), ("move_speed", "23")]);
    let things = format!(
        r#"<object type="solid" x="0.3" y="10.1">{way}<polygon points="0,0 20,1 20,9 10,5 0,9"/></object>
        <object type="spring" x="40" y="12" width="8" height="4"/><object type="spawn" x="9" y="0"/>"#
    );
    let level = folder
        .level("map.tmx", tmx(&(layer("Ground", "0,0,0,0, 1,1,1,1") + &objects("", &things))));
    let mut app = game(&folder, default());
    let (body, start) = (Body::new(6.0, 8.0), level.spawn_position(vec2(6.0, 8.0)).unwrap());
    app.add_observer(move |_: On<LevelSpawned>, mut commands: Commands| {
        _ = commands.spawn((Character, body, Position(start)))
    });
    app.update();
    spawn_root(&mut app, "map.tmx", ());
    until(&mut app, |world| tiles(world) > 0);

    let tick = Time::<Fixed>::default().timestep();
    let (mut solids, zones, rules) =
        (level.to_solids(), level.to_zones(), Rules::new(&default(), tick));
    let (mut actor, mut springs) = (Actor::character(body, start), 0);
    for number in 0..300 {
        solids.advance(tick);
        step(&mut actor, &rules, &solids);
        zones.sense(&mut actor, |_| springs += 1);
        let world = app.world_mut();
        let (position, mut intent) =
            world.query::<(&Position, &mut Intent)>().single_mut(world).unwrap();
        assert_eq!(*position, actor.position, "tick {number}");
        let push = vec2(if number > 30 && position.x < 42.0 { 0.1 } else { 0.0 }, 0.0);
        intent.set_movement(push);
        actor.intent.set_movement(push);
        app.update();
    }
    assert!(springs > 0);
}

/// The error of loading a file from the folder's `assets`, if any.
fn refusal(folder: &Folder, name: &'static str, mode: UnapprovedPathMode) -> Option<String> {
    let file_path = folder.0.path().join("assets").to_str().unwrap().to_owned();
    let mut app = App::new();
    let assets = AssetPlugin { file_path, unapproved_path_mode: mode, ..default() };
    app.add_plugins((MinimalPlugins, assets, LevelPlugin::default()));
    let server = app.world().resource::<AssetServer>().clone();
    let file: Handle<LevelFile> = server.load_builder().override_unapproved().load(name);
    until(&mut app, |_| server.is_loaded(&file) || server.load_state(&file).is_failed());
    match server.load_state(&file) {
        LoadState::Failed(error) => Some(error.to_string()),
        _ => None,
    }
}

#[test]
fn files_outside_the_assets_folder_are_read_only_where_bevy_would_read_them() {
    use UnapprovedPathMode::*;
    let folder = Folder::new();
    let set = r#"<tileset tilewidth="16" tileheight="16"/>"#;
    let outside = folder.write("outside.tsx", set);
    folder.write("outside.tx", "<template><object/></template>");
    folder.write("outside.toml", "[names]");
    folder.write("assets/inside.tsx", set);
    let uses = |source: &str| format!(r#"<tileset firstgid="1" source="{source}"/>"#);

    for reference in [
        uses("../../outside.tsx"),
        uses(r"..\..\OUTSIDE.tsx"),
        uses("art/../../../outside.tsx"),
        uses(outside.to_str().unwrap()),
        objects("", r#"<object template="../../outside.tx"/>"#),
        properties(&[("mapping", "../../outside.toml")]),
    ] {
        folder.write("assets/maps/map.tmx", tmx(&reference));
        for mode in [Forbid, Deny] {
            let error = refusal(&folder, "maps/map.tmx", mode).expect(&reference);
            assert!(error.contains("outside the assets folder"), "{error}");
        }
        assert_eq!(refusal(&folder, "maps/map.tmx", Allow), None);
    }

    folder.write("assets/maps/map.tmx", tmx(&uses("../inside.tsx")));
    assert_eq!(refusal(&folder, "maps/map.tmx", Forbid), None);
    folder.write("mod.tmx", tmx(&uses("outside.tsx")));
    assert_eq!(refusal(&folder, "../mod.tmx", Deny), None, "the game chose to load it");
}

#[test]
fn the_log_says_once_what_is_unsure_and_the_root_carries_it_as_caveats() {
    use bevy::log::{tracing::subscriber::set_global_default, tracing_subscriber::fmt};
    let folder = Folder::new();
    let log = folder.write("log.txt", "");
    set_global_default(fmt().with_writer(std::fs::File::create(&log).unwrap()).finish()).unwrap();
    folder.write("map.tmx", tmx(&(floor() + &objects("", &square(r#"type="OakDoor""#)))));
    let mut app = game(&folder, default());
    let roots = [spawn_root(&mut app, "map.tmx", ()), spawn_root(&mut app, "map.tmx", ())];
    until(&mut app, |world| tiles(world) == 8);
    assert_eq!(std::fs::read_to_string(log).unwrap().matches("unsure of \"OakDoor\"").count(), 1);
    let door = Caveat::new("\"OakDoor\": 1 object, ignored", vec![Rect::new(0.0, 24.0, 8.0, 32.0)]);
    assert_eq!(app.world().get::<Caveats>(roots[1]), Some(&Caveats(vec![door])));
}
