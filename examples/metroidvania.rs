//! Four rooms, a key, a door, a double jump to find, and a game that is saved at each checkpoint.
//!
//! All of that is in `assets/examples/fort/`. Backspace starts a new game.

use bevy::{
    color::palettes::tailwind::*, input::common_conditions::input_just_pressed, prelude::*,
};
use bevy_coyote::{prelude::*, progress::*};
use bevy_coyote_camera::{FollowCamera, FollowCameraPlugin, PixelCanvas};
use bevy_coyote_egui::TuningPanelPlugin;
use bevy_coyote_levels::*;
use bevy_ecs_tiled::prelude::{TiledMap, TiledPlugin, TilemapAnchor};

const SAVE: &str = "saves/metroidvania.json";
const SIZE: Vec2 = vec2(10.0, 16.0);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins.set(ImagePlugin::default_nearest()), TiledPlugin::default()))
        .add_plugins((PlatformerPlugin::default().with_pixel_snapping(1.0), LevelPlugin::default()))
        .add_plugins((FollowCameraPlugin::default(), TuningPanelPlugin::default().hidden()))
        .add_systems(Startup, (start, spawn_player))
        .add_systems(Update, (draw_things, save, finish, shake, show_title))
        .add_systems(Update, new_game.run_if(input_just_pressed(KeyCode::Backspace)))
        .add_observer(draw_room)
        .run();
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(WorldRoot::new(assets.load("examples/fort/fort.world")));
    commands.spawn((PixelCanvas::new(320, 180), FollowCamera::players()));
    commands.insert_resource(DefaultTuningFile(assets.load("examples/fort/fort.tuning.toml")));
    commands.queue(LoadGame::from(SAVE));
}

fn spawn_player(mut commands: Commands) {
    commands.spawn((
        (Character, PlayerControls::default(), Body::new(SIZE.x, SIZE.y)),
        (Explorer::default(), Respawn::default()),
        (Sprite::from_color(ORANGE_400, SIZE), Transform::from_xyz(0.0, 0.0, 1.0)),
    ));
}

fn draw_room(spawned: On<RoomSpawned>, mut commands: Commands, assets: Res<AssetServer>) {
    let art = TiledMap(assets.load(spawned.room.file.clone()));
    commands.entity(spawned.entity).with_child((art, TilemapAnchor::BottomLeft));
}

/// What has been taken or opened is hidden by the kit.
fn draw_things(mut commands: Commands, things: Query<(Entity, &LevelObject), Added<LevelObject>>) {
    for (entity, thing) in &things {
        let color = match thing.class.as_str() {
            "key" | "door" => AMBER_300,
            "wings" => SKY_300,
            "portal" => VIOLET_400,
            "checkpoint" => LIME_400,
            _ => continue,
        };
        commands.entity(entity).try_insert(Sprite::from_color(color, thing.bounds.size()));
    }
}

fn save(mut commands: Commands, mut entries: MessageReader<Entered>, zones: Query<&Zone>) {
    if entries.read().filter(|entry| zones.get(entry.sensor) == Ok(&Zone::Checkpoint)).count() > 0 {
        commands.queue(SaveGame::to(SAVE));
    }
}

fn finish(mut commands: Commands, mut entries: MessageReader<Entered>, zones: Query<&Zone>) {
    for entry in entries.read().filter(|entry| zones.get(entry.sensor) == Ok(&Zone::Goal)) {
        let words = (Text2d::new("The end"), Transform::from_xyz(48.0, 20.0, 2.0));
        commands.entity(entry.sensor).despawn_children().with_child(words);
    }
}

fn new_game(mut commands: Commands) {
    commands.queue(NewGame);
}

fn shake(mut opened: MessageReader<Opened>, mut camera: Single<&mut FollowCamera>) {
    opened.read().for_each(|_| camera.shake(0.8));
}

fn show_title(
    player: Single<(&InRoom, &Inventory), Or<(Changed<InRoom>, Changed<Inventory>)>>,
    rooms: Query<&SpawnedRoom>,
    mut window: Single<&mut Window>,
) {
    let (room, inventory) = *player;
    let room = room.and_then(|room| rooms.get(room).ok()).map_or("", |room| &room.name);
    let items: Vec<_> = inventory.iter().map(|(item, _)| item).collect();
    window.title = format!("In the {room}, with {items:?}");
}
