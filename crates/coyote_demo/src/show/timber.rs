//! Solids of the class `timber` are drawn as planks, or as a wheel, in whatever shape they have.

use bevy::prelude::*;
use bevy_coyote_levels::{LevelObject, LevelSolid, SpawnedLevel};

use super::{palette, sprites::Sheets};
use crate::cues::Sheet;

const THICKNESS: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw);
}

fn draw(
    mut commands: Commands,
    (assets, sheets): (Res<AssetServer>, Res<Sheets>),
    objects: Query<(Entity, &LevelObject, &Transform, &ChildOf), Added<LevelObject>>,
    levels: Query<&SpawnedLevel>,
) {
    let plank = |from: Vec2, to: Vec2| {
        let sprite = Sprite {
            custom_size: Some(vec2(from.distance(to), THICKNESS)),
            image_mode: SpriteImageMode::Tiled { tile_x: true, tile_y: false, stretch_value: 1.0 },
            ..Sprite::from_image(assets.load("sprites/plank.png"))
        };
        let inwards = (to - from).normalize_or_zero().perp() * 0.5 * THICKNESS;
        (sprite, between(from + inwards, to + inwards, 0.0))
    };
    for (entity, object, place, level) in
        objects.iter().filter(|(_, one, ..)| one.class == "timber")
    {
        let Ok(level) = levels.get(level.parent()) else { continue };
        let mut timber = commands.entity(entity);
        // An object of several pieces has no `Solid` of its own, so the level is asked.
        let is_its =
            |part: &&LevelSolid| part.object.is_some_and(|own| level.objects[own].id == object.id);
        for LevelSolid { solid, position, turning, .. } in level.solids.iter().filter(is_its) {
            let (bounds, offset) = (solid.bounds(), position - place.translation.xy());
            if solid.is_circle() {
                timber.insert(Sprite {
                    custom_size: Some(bounds.size()),
                    ..sheets.sprite(Sheet::WHEEL, 0)
                });
                continue;
            }
            for piece in solid.pieces() {
                let is_frame = piece.corners.len() > 2 && bounds.size().min_element() > THICKNESS;
                let is_upright = piece.corners.len() > 2 && bounds.width() <= THICKNESS;
                // Anticlockwise, the edges that face up run to the left.
                let is_shown = |(from, to): &(Vec2, Vec2)| {
                    is_frame || if is_upright { to.y < from.y } else { to.x < from.x }
                };
                for (from, to) in piece.edges().filter(is_shown) {
                    timber.with_child(plank(offset + from, offset + to));
                }
            }
            if turning.is_some() {
                let hub = Sprite::from_color(palette::INK, Vec2::splat(4.0));
                timber.with_child((hub, Transform::from_xyz(0.0, 0.0, 0.1)));
                for end in
                    [bounds.min.x + 2.0, bounds.max.x - 2.0].map(|x| bounds.center().with_x(x))
                {
                    let rope = Sprite::from_color(palette::BARK, vec2(end.length(), 1.5));
                    timber.with_child((rope, between(Vec2::ZERO, end, -0.1)));
                }
            }
        }
    }
}

fn between(from: Vec2, to: Vec2, depth: f32) -> Transform {
    let (from, to) = if from.x <= to.x { (from, to) } else { (to, from) };
    let turn = Quat::from_rotation_z((to - from).to_angle());
    Transform::from_translation(from.midpoint(to).extend(depth)).with_rotation(turn)
}
