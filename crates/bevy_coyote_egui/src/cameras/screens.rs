//! Finds where a camera's image is shown.

use bevy::{
    camera::{RenderTarget, primitives::Aabb, visibility::RenderLayers},
    ecs::system::SystemParam,
    math::Affine2,
    prelude::*,
    sprite::Anchor,
};

use super::{
    lens::{Cameras, Screen},
    map_rect, stretch,
};

#[derive(SystemParam)]
pub(crate) struct Screens<'w, 's> {
    cameras: Query<'w, 's, (Entity, &'static Camera, &'static RenderTarget)>,
    sprites: Query<'w, 's, (Entity, &'static Sprite, &'static Anchor)>,
    /// Bevy 0.20 gives each sprite a mesh too.
    meshes:
        Query<'w, 's, (Entity, &'static Aabb), (Or<(With<Mesh2d>, With<Mesh3d>)>, Without<Sprite>)>,
    #[cfg(feature = "bevy_ui")]
    nodes: super::nodes::Nodes<'w, 's>,
    layers: Query<'w, 's, &'static RenderLayers>,
    visibilities: Query<'w, 's, &'static Visibility>,
    links: Query<'w, 's, &'static ChildOf>,
    places: Cameras<'w, 's>,
}

impl Screens<'_, '_> {
    /// Every way in which another active camera gets to see this camera's image.
    pub fn showing(&self, source: Entity) -> Vec<Screen> {
        let Some((image, whole)) = self.image_of(source) else { return Vec::new() };
        let mut screens = Vec::new();
        for (entity, sprite, anchor) in &self.sprites {
            if sprite.image.id() == image {
                screens.extend(self.seen(entity, sprite_mapping(sprite, anchor, whole)));
            }
        }
        #[cfg(feature = "bevy_ui")]
        screens.extend(
            (self.nodes.showing(source, image, whole))
                .filter_map(|(node, screen)| self.is_visible(node).then_some(screen)),
        );
        if screens.is_empty() {
            screens.extend(self.likely_meshes(source, whole));
        }
        let is_active =
            |viewer: Entity| self.cameras.get(viewer).is_ok_and(|found| found.1.is_active);
        screens.retain(|screen| screen.viewer != source && is_active(screen.viewer));
        screens
    }

    /// The image that a camera draws to, and all of its pixels.
    pub fn image_of(&self, camera: Entity) -> Option<(AssetId<Image>, Rect)> {
        let (_, camera, target) = self.cameras.get(camera).ok()?;
        let whole = Rect::from_corners(Vec2::ZERO, camera.physical_target_size()?.as_vec2());
        Some((target.as_image()?.id(), whole))
    }

    /// Whether a camera draws the layers that an entity is on.
    pub fn sees(&self, camera: Entity, entity: Entity) -> bool {
        let layers = |entity: Entity| self.layers.get(entity).unwrap_or_default();
        layers(camera).intersects(layers(entity))
    }

    /// A game's own material cannot be read. But a flat mesh of the image's shape, which the
    /// image's own camera does not draw, is there to show that image.
    fn likely_meshes(&self, source: Entity, whole: Rect) -> impl Iterator<Item = Screen> {
        let has_the_shape = move |entity: Entity, bounds: &Aabb| {
            let Some(space) = self.places.space_of(entity) else { return false };
            let scale = vec2(space.matrix3.x_axis.length(), space.matrix3.y_axis.length());
            let stretch = bounds.half_extents.xy() * scale / whole.size();
            bounds.half_extents.z == 0.0 && (stretch.x / stretch.y - 1.0).abs() < 0.02
        };
        (self.meshes.iter())
            .filter(move |&(entity, bounds)| {
                !self.sees(source, entity) && has_the_shape(entity, bounds)
            })
            .flat_map(move |(entity, bounds)| {
                let size = bounds.half_extents.xy() * vec2(2.0, -2.0);
                self.seen(entity, (whole, stretch(whole, bounds.center.xy(), size)))
            })
    }

    fn seen(&self, entity: Entity, mapping: (Rect, Affine2)) -> impl Iterator<Item = Screen> {
        let (crop, from_image) = mapping;
        (self.cameras.iter())
            .filter(move |&(viewer, ..)| self.sees(viewer, entity) && self.is_visible(entity))
            .map(move |(viewer, ..)| Screen { viewer, entity: Some(entity), crop, from_image })
    }

    /// `InheritedVisibility` may not be worked out yet in this frame.
    fn is_visible(&self, entity: Entity) -> bool {
        let lineage = [entity].into_iter().chain(self.links.iter_ancestors(entity));
        let mut settings = lineage.filter_map(|entity| self.visibilities.get(entity).ok());
        settings.find(|&&own| own != Visibility::Inherited) != Some(&Visibility::Hidden)
    }
}

/// The pixels of an image that a sprite shows, and the way from them to the sprite's own space.
fn sprite_mapping(sprite: &Sprite, anchor: &Anchor, whole: Rect) -> (Rect, Affine2) {
    use SpriteScalingMode::*;
    let crop = sprite.rect.unwrap_or(whole);
    let frame = sprite.custom_size.unwrap_or(crop.size());
    let frame = Rect::from_center_size(-anchor.as_vec() * frame, frame);
    let (ratios, mode) = (frame.size() / crop.size(), sprite.image_mode.scale());
    let size = match mode {
        None => frame.size(),
        Some(FitCenter | FitStart | FitEnd) => crop.size() * ratios.min_element(),
        Some(FillCenter | FillStart | FillEnd) => crop.size() * ratios.max_element(),
    };
    let corner = match mode {
        Some(FitStart | FillStart) => vec2(-0.5, 0.5),
        Some(FitEnd | FillEnd) => vec2(0.5, -0.5),
        _ => Vec2::ZERO,
    };
    let flips = Vec2::select(BVec2::new(sprite.flip_x, !sprite.flip_y), -Vec2::ONE, Vec2::ONE);
    let from_image = stretch(crop, frame.center() + corner * (frame.size() - size), flips * size);
    let in_frame = map_rect(frame, |corner| Some(from_image.inverse().transform_point2(corner)));
    (crop.intersect(in_frame), from_image)
}
