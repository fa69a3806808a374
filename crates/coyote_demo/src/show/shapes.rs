//! Draws solids, the player and a level's objects as plain shapes.

use bevy::{asset::RenderAssetUsages, mesh::PrimitiveTopology, prelude::*};
use bevy_coyote::{SolidPiece, prelude::*, progress::Door};
use bevy_coyote_levels::{LevelObject, Role};

use super::{captions::Caption, view::View};
use crate::{player::Player, stage::Stage};

const PLAYER: Color = Color::srgb_u8(255, 170, 50);
const DOOR: Color = Color::srgb(0.8, 0.6, 0.2);
const ROCK: Color = Color::srgb(0.45, 0.32, 0.3);
/// How thick a one-way or a line is drawn, in tiles.
const PLANK: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb(0.13, 0.14, 0.22)))
        .add_systems(Update, (draw_player, draw_solids, draw_objects));
}

fn draw_objects(
    mut commands: Commands,
    stage: If<Res<Stage>>,
    objects: Query<(Entity, &LevelObject), Added<LevelObject>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    for (entity, object) in &objects {
        let color = match object.role {
            // It is drawn as a solid.
            _ if object.interactable.door.is_some() => continue,
            Some(Role::Hazard) => Color::srgb(0.9, 0.25, 0.2),
            Some(Role::Spring) => Color::srgb(0.9, 0.4, 0.6),
            Some(Role::Goal) => Color::srgba(0.4, 0.9, 0.5, 0.6),
            Some(Role::Checkpoint) => Color::srgba(0.4, 0.8, 0.9, 0.6),
            Some(Role::Water) => Color::srgba(0.25, 0.5, 0.9, 0.5),
            Some(Role::Way) => Color::srgba(0.2, 0.8, 0.7, 0.6),
            Some(Role::Pickup) => Color::srgb(0.95, 0.9, 0.5),
            Some(role) if role.gravity().is_some() => Color::srgba(0.6, 0.45, 0.95, 0.35),
            None => Color::srgba(0.7, 0.72, 0.85, 0.08),
            Some(_) => continue,
        };
        let size = object.bounds.size().max(Vec2::splat(PLANK * View::unit(&stage.start)));
        if let Some(polygon) = &object.polygon {
            let mesh =
                Mesh2d(meshes.add(ConvexPolygon::new_unchecked(polygon.points().iter().copied())));
            commands.entity(entity).try_insert((mesh, MeshMaterial2d(materials.add(color))));
        } else {
            commands.entity(entity).try_insert(Sprite::from_color(color, size));
        }
        let name = if object.class.is_empty() { &object.name } else { &object.class };
        if object.role.is_none() && !name.is_empty() {
            let place =
                Transform::from_xyz(0.0, 0.5 * size.y + 0.3 * View::unit(&stage.start), 1.0);
            commands.entity(entity).with_child((Caption::plain(name), place));
        }
    }
}

fn draw_player(
    mut commands: Commands,
    player: Single<(Entity, &Body), (With<Player>, Changed<Body>)>,
) {
    commands.entity(player.0).try_insert(Sprite::from_color(PLAYER, player.1.world_size()));
}

fn draw_solids(
    mut commands: Commands,
    solids: Query<(Entity, &Solid, Has<Door>), Changed<Solid>>,
    stage: If<Res<Stage>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    for (entity, solid, is_door) in &solids {
        let (mut positions, mut colors) = (Vec::new(), Vec::new());
        for piece in solid.pieces() {
            let color = if is_door { DOOR } else { color_of(&piece) }.to_linear().to_f32_array();
            for corners in polygons_of(piece, View::unit(&stage.start)) {
                for pair in corners[1..].windows(2) {
                    positions
                        .extend([corners[0], pair[0], pair[1]].map(|corner| corner.extend(0.0)));
                    colors.extend([color; 3]);
                }
            }
        }
        if positions.is_empty() {
            commands.entity(entity).try_remove::<Mesh2d>();
            continue;
        }
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors);
        let material = materials.add(ColorMaterial::default());
        commands.entity(entity).try_insert((Mesh2d(meshes.add(mesh)), MeshMaterial2d(material)));
    }
}

/// A one-way or a line is drawn as a plank, and a ladder as rails and rungs.
fn polygons_of(piece: SolidPiece, unit: f32) -> Vec<Vec<Vec2>> {
    let bounds = piece.bounds();
    let bar = |left: f32, bottom: f32, right: f32, top: f32| {
        [(left, bottom), (right, bottom), (right, top), (left, top)]
            .map(|share| bounds.min + Vec2::from(share) * bounds.size())
            .to_vec()
    };
    let plank = |from: Vec2, to: Vec2| {
        let under = (to - from).normalize_or_zero().perp() * PLANK * unit;
        vec![from, to, to + under, from + under]
    };
    if piece.is_ladder {
        let rungs = (2.0 * bounds.height() / unit).round().clamp(1.0, 1000.0);
        let rung = |n: u16| bar(0.2, (f32::from(n) - 0.2) / rungs, 0.8, f32::from(n) / rungs);
        let rails = [bar(0.1, 0.0, 0.2, 1.0), bar(0.8, 0.0, 0.9, 1.0)];
        (1..=rungs as u16).map(rung).chain(rails).collect()
    } else if piece.is_one_way || piece.corners.len() == 2 || bounds.is_empty() {
        // Anticlockwise, an edge faces a quarter turn to the right of the way that it runs.
        let side = piece.one_way_side.unwrap_or(CardinalDir::Up).vector();
        let shown = piece
            .edges()
            .filter(|(from, to)| (to - from).perp_dot(side) < 0.0 || bounds.width() == 0.0);
        shown.map(|(from, to)| plank(from, to)).collect()
    } else {
        vec![piece.corners]
    }
}

fn color_of(piece: &SolidPiece) -> Color {
    let color = match piece.surface {
        Surface { grip: ..1.0, .. } => Color::srgb(0.62, 0.85, 0.95),
        Surface { run_speed: ..1.0, .. } => Color::srgb(0.27, 0.2, 0.12),
        Surface { bounce, .. } if bounce > 0.0 => Color::srgb(0.9, 0.4, 0.6),
        Surface { conveyor, .. } if conveyor != 0.0 => Color::srgb(0.35, 0.62, 0.45),
        _ if piece.is_ladder => Color::srgb(0.75, 0.65, 0.4),
        _ if piece.is_one_way => ROCK.lighter(0.12),
        _ => ROCK,
    };
    // A chequer lets the eye count tiles.
    let is_odd = piece.cell.is_some_and(|cell| cell.element_sum() % 2 == 1);
    if is_odd { color.mix(&Color::BLACK, 0.07) } else { color }
}
