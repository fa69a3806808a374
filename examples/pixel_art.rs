//! A game drawn on a 320 × 180 canvas, which is shown at a whole-number scale and scrolls smoothly.
//!
//! One option puts the bodies on whole pixels. The panel finds the canvas by itself.

use bevy::prelude::*;
use bevy_coyote::{prelude::*, progress::Room};
use bevy_coyote_camera::{FollowCamera, FollowCameraPlugin, PixelCanvas};
use bevy_coyote_egui::{TuningPanel, TuningPanelPlugin};

const TILE: f32 = 8.0;

const LEVEL: &str = r"
#                                                              #
#                                                              #
#                                                              #
#                                                              #
#                                                              #
#                                                              #
#                                                              #
#                                                              #
#                                                              #
#                                                  ---         #
#                                                              #
#                                                         ######
#                                   ##H####   ---         ######
#                                     H                   ######
#                                     H                   ######
#                   ---               H                   ######
#                                     H                   ######
#              ##                     H          ###      ######
#####          ##                     H        #####      ######
########################           #############################
################################################################
################################################################";

const DAY: Color = Color::srgb_u8(104, 166, 214);
const SAND: Color = Color::srgb_u8(222, 178, 118);
const ROCK: Color = Color::srgb_u8(140, 92, 72);
const WOOD: Color = Color::srgb_u8(92, 62, 54);
const FUR: Color = Color::srgb_u8(240, 130, 60);
const SCARF: Color = Color::srgb_u8(224, 69, 79);

fn main() {
    let window = Window { title: "pixel_art".to_owned(), ..default() };
    let window = WindowPlugin { primary_window: Some(window), ..default() };
    let mut tuning = Tuning::default().scaled_to(TILE);
    tuning.ladder.enabled = true;
    App::new()
        .add_plugins(DefaultPlugins.set(ImagePlugin::default_nearest()).set(window))
        .add_plugins(PlatformerPlugin::default().with_pixel_snapping(1.0))
        .add_plugins((FollowCameraPlugin::default(), TuningPanelPlugin::default()))
        .insert_resource(DefaultTuning(tuning))
        .add_systems(Startup, (spawn_camera, spawn_level, spawn_player))
        .add_systems(Update, make_room_for_the_panel)
        .run();
}

fn spawn_camera(mut commands: Commands) {
    let camera = Camera { clear_color: DAY.into(), ..default() };
    commands.spawn((camera, PixelCanvas::new(320, 180), FollowCamera::players()));
}

fn spawn_level(mut commands: Commands) -> Result {
    let grid = TileGrid::from_text(LEVEL, Vec2::splat(TILE), |symbol| match symbol {
        '#' => Some(Tile::SOLID),
        '-' => Some(Tile::ONE_WAY),
        'H' => Some(Tile::LADDER),
        _ => None,
    })?;
    for (cell, tile) in grid.tiles() {
        let patches: &[_] = match (tile.is_ladder(), tile.is_one_way()) {
            (true, _) => &[(WOOD, [1, 0, 1, 8]), (WOOD, [6, 0, 1, 8]), (WOOD, [1, 6, 6, 1])],
            (_, true) => &[(WOOD, [0, 6, 8, 2])],
            _ if grid.get(cell + UVec2::Y).is_some() => &[(ROCK, [0, 0, 8, 8])],
            _ => &[(ROCK, [0, 0, 8, 6]), (SAND, [0, 6, 8, 2])],
        };
        commands.spawn_batch(paint(cell.as_vec2() * TILE, patches));
    }
    commands.spawn((Solid::grid(grid), Room::new(512.0, 180.0)));
    commands.spawn((
        Solid::rectangle(24.0, 4.0),
        Shuttle::new(vec2(62.0, 21.0), 17.0),
        Sprite::from_color(WOOD, vec2(24.0, 4.0)),
        Transform::from_xyz(204.0, 22.0, 0.0),
    ));
    Ok(())
}

fn spawn_player(mut commands: Commands) {
    let patches = [
        (FUR, [0, 0, 6, 5]),
        (SCARF, [0, 5, 6, 2]),
        (FUR, [0, 7, 6, 3]),
        (FUR, [0, 10, 2, 2]),
        (FUR, [4, 10, 2, 2]),
    ];
    commands.spawn((
        (Character, PlayerControls::default(), Body::new(6.0, 12.0)),
        (Transform::from_xyz(64.0, 30.0, 1.0), Visibility::default()),
        Children::spawn(paint(vec2(-3.0, -6.0), &patches)),
    ));
}

/// A sprite for each patch of colour, given by its left, bottom, width and height in pixels.
fn paint(corner: Vec2, patches: &[(Color, [u8; 4])]) -> Vec<(Sprite, Transform)> {
    let sprite = |&(color, patch): &(Color, [u8; 4])| {
        let [left, bottom, width, height] = patch.map(f32::from);
        let centre = corner + vec2(left, bottom) + 0.5 * vec2(width, height);
        let place = Transform::from_translation(centre.extend(0.0));
        (Sprite::from_color(color, vec2(width, height)), place)
    };
    patches.iter().map(sprite).collect()
}

/// The panel may cover a little of the canvas.
fn make_room_for_the_panel(
    window: Single<&Window>,
    panel: Res<TuningPanel>,
    mut canvas: Single<&mut PixelCanvas>,
) {
    canvas.area.max.x =
        panel.area().map_or(1.0, |area| (1.1 * area.min.x / window.width()).min(1.0));
}
