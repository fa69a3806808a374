//! Draws solids and bodies as plain shapes.

use bevy::{asset::RenderAssetUsages, mesh::PrimitiveTopology, prelude::*};
use bevy_coyote::{SolidPiece, prelude::*};

/// The colour of a body, or of a solid's ordinary surface.
#[derive(Component)]
pub struct Paint(pub Color);

const ROCK: Color = Color::srgb(0.45, 0.32, 0.3);
/// How thick a one-way is drawn.
const PLANK: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (draw_bodies, draw_solids));
}

fn draw_bodies(mut commands: Commands, bodies: Query<(Entity, &Body, &Paint), Changed<Body>>) {
    for (entity, body, paint) in &bodies {
        commands.entity(entity).try_insert(Sprite::from_color(paint.0, body.size));
    }
}

fn draw_solids(
    mut commands: Commands,
    solids: Query<(Entity, &Solid, Option<&Paint>), (Changed<Solid>, Without<Body>)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    for (entity, solid, paint) in &solids {
        let (mut positions, mut colors) = (Vec::new(), Vec::new());
        for piece in solid.pieces() {
            let color =
                color_of(&piece, paint.map_or(ROCK, |paint| paint.0)).to_linear().to_f32_array();
            for corners in polygons_of(piece) {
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

/// A one-way is drawn as a plank, and a ladder as rails and rungs.
fn polygons_of(piece: SolidPiece) -> Vec<Vec<Vec2>> {
    let bounds =
        piece.corners.iter().fold(Rect::EMPTY, |bounds, &corner| bounds.union_point(corner));
    let bar = |left: f32, bottom: f32, right: f32, top: f32| {
        [(left, bottom), (right, bottom), (right, top), (left, top)]
            .map(|share| bounds.min + Vec2::from(share) * bounds.size())
            .to_vec()
    };
    if piece.is_ladder {
        vec![
            bar(0.1, 0.0, 0.2, 1.0),
            bar(0.8, 0.0, 0.9, 1.0),
            bar(0.2, 0.4, 0.8, 0.5),
            bar(0.2, 0.9, 0.8, 1.0),
        ]
    } else if piece.is_one_way {
        vec![bar(0.0, 1.0 - PLANK / bounds.height(), 1.0, 1.0)]
    } else {
        vec![piece.corners]
    }
}

fn color_of(piece: &SolidPiece, ordinary: Color) -> Color {
    let color = match piece.surface {
        Surface { grip: ..1.0, .. } => Color::srgb(0.62, 0.85, 0.95),
        Surface { speed: ..1.0, .. } => Color::srgb(0.27, 0.2, 0.12),
        Surface { bounce, .. } if bounce > 0.0 => Color::srgb(0.9, 0.4, 0.6),
        Surface { conveyor, .. } if conveyor != 0.0 => Color::srgb(0.35, 0.62, 0.45),
        _ if piece.is_ladder => Color::srgb(0.75, 0.65, 0.4),
        _ if piece.is_one_way => ordinary.lighter(0.12),
        _ => ordinary,
    };
    // A chequer lets the eye count tiles.
    let is_odd = piece.cell.is_some_and(|cell| cell.element_sum() % 2 == 1);
    if is_odd { color.mix(&Color::BLACK, 0.07) } else { color }
}
