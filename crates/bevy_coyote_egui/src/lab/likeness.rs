//! A copy of the body's sprite, for its ghosts.

use std::sync::Arc;

use bevy::{prelude::*, sprite::Anchor};
use bevy_coyote::prelude::*;
use bevy_egui::egui::{Color32, ColorImage};

use crate::Lab;

/// A larger sprite is copied with fewer pixels.
const MOST_PIXELS_ACROSS: u32 = 128;

pub(crate) struct Likeness {
    pub image: Arc<ColorImage>,
    /// The image's top left, top right, bottom right and bottom left, from the body's centre.
    pub corners: [Vec2; 4],
    pub facing: Facing,
    pub tint: Color32,
    source: (AssetId<Image>, URect),
}

type Sprites<'w, 's> = Query<'w, 's, (&'static Sprite, &'static Anchor, &'static GlobalTransform)>;

/// It is done here, as `TuningPanelUi` must not claim the images from a game's system.
pub(crate) fn copy_sprite(
    mut lab: ResMut<Lab>,
    images: If<Res<Assets<Image>>>,
    layouts: Option<Res<Assets<TextureAtlasLayout>>>,
    bodies: Query<(&GlobalTransform, Option<&Facing>)>,
    (sprites, children): (Sprites, Query<&Children>),
) {
    let is_wanted = lab.rewound_position().is_some() || lab.reach.is_on;
    let Some(body) = lab.body.filter(|_| is_wanted) else { return };
    let Ok((centre, facing)) = bodies.get(body) else { return };
    let old = lab.likeness.take();
    let copy = |(sprite, anchor, place): (&Sprite, &Anchor, &GlobalTransform)| {
        let image = images.get(&sprite.image)?;
        let cell = sprite.texture_atlas.as_ref().zip(layouts.as_ref());
        let cell = cell.and_then(|(atlas, layouts)| atlas.texture_rect(layouts));
        let cell = cell.unwrap_or(URect::from_corners(UVec2::ZERO, image.size()));
        let part = sprite.rect.map_or(cell, |rect| rect.translate(cell.min.as_vec2()).as_urect());
        let size = sprite.custom_size.unwrap_or(part.size().as_vec2());
        let flip = Vec2::select(BVec2::new(sprite.flip_x, sprite.flip_y), Vec2::NEG_ONE, Vec2::ONE);
        let corners = [vec2(-0.5, 0.5), vec2(0.5, 0.5), vec2(0.5, -0.5), vec2(-0.5, -0.5)];
        let corners = corners.map(|corner| {
            let point = size * (corner * flip - anchor.as_vec());
            (place.transform_point(point.extend(0.0)) - centre.translation()).xy()
        });
        let source = (sprite.image.id(), part);
        let known = old.as_ref().filter(|old| old.source == source).map(|old| old.image.clone());
        let image = known.or_else(|| pixels(image, part).map(Arc::new))?;
        let facing = facing.copied().unwrap_or_default();
        Some(Likeness { image, corners, facing, tint: to_egui(sprite.color), source })
    };
    let parts = [body].into_iter().chain(children.iter_descendants(body));
    lab.likeness = parts.filter_map(|part| sprites.get(part).ok()).find_map(copy);
}

/// `None` if the image is compressed, or is only on the graphics card.
fn pixels(image: &Image, part: URect) -> Option<ColorImage> {
    let step = part.size().max_element().div_ceil(MOST_PIXELS_ACROSS).max(1);
    let size = Some(part.size() / step).filter(|size| size.min_element() > 0)?;
    let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| part.min + step * uvec2(x, y)));
    let colors = places.map(|at| image.get_color_at(at.x, at.y).ok().map(to_egui));
    Some(ColorImage::new([size.x as usize, size.y as usize], colors.collect::<Option<_>>()?))
}

fn to_egui(color: Color) -> Color32 {
    let [red, green, blue, alpha] = color.to_srgba().to_u8_array();
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}
