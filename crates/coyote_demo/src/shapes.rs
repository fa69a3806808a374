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
            let top = piece.corners.iter().map(|corner| corner.y).fold(f32::MIN, f32::max);
            let bottom = if piece.is_one_way && !piece.is_ladder { top - PLANK } else { f32::MIN };
            for pair in piece.corners[1..].windows(2) {
                positions.extend(
                    [piece.corners[0], pair[0], pair[1]].map(|at| [at.x, at.y.max(bottom), 0.0]),
                );
                colors.extend([color; 3]);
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

fn color_of(piece: &SolidPiece, ordinary: Color) -> Color {
    let color = match piece.surface {
        Surface { grip: ..1.0, .. } => Color::srgb(0.62, 0.85, 0.95),
        Surface { speed: ..1.0, .. } => Color::srgb(0.27, 0.2, 0.12),
        Surface { bounce, .. } if bounce > 0.0 => Color::srgb(0.9, 0.4, 0.6),
        Surface { conveyor, .. } if conveyor != 0.0 => Color::srgb(0.35, 0.62, 0.45),
        _ if piece.is_ladder => Color::srgba(0.9, 0.8, 0.45, 0.35),
        _ if piece.is_one_way => ordinary.lighter(0.12),
        _ => ordinary,
    };
    // A chequer lets the eye count tiles.
    let is_odd = piece.cell.is_some_and(|cell| cell.element_sum() % 2 == 1);
    if is_odd { color.mix(&Color::BLACK, 0.07) } else { color }
}
