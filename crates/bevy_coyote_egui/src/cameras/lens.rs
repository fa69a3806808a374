//! From the game's world to a window's pixels, through any number of images.
//!
//! Each step takes one plane to another, so the whole way is one projective matrix.

use bevy::{
    ecs::system::SystemParam,
    math::{Affine2, Affine3A},
    prelude::*,
    transform::helper::TransformHelper,
};

use super::map_rect;

/// A camera, and the screens that bring its picture to a window. There are none if it draws there.
#[derive(Clone)]
pub(crate) struct Route {
    pub camera: Entity,
    pub screens: Vec<Screen>,
}

/// Something that shows a camera's image to another camera.
#[derive(Clone, Copy)]
pub(crate) struct Screen {
    pub viewer: Entity,
    /// A sprite or a mesh. `None` is UI, which is drawn straight onto the viewer's target.
    pub entity: Option<Entity>,
    /// The part of the image that is shown, in its pixels.
    pub crop: Rect,
    /// From those pixels to the entity's own space, or to the pixels of the viewer's target.
    pub from_image: Affine2,
}

impl Route {
    /// The camera that draws to the window.
    pub fn last_camera(&self) -> Entity {
        self.screens.last().map_or(self.camera, |screen| screen.viewer)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Lens {
    to_pixels: Mat3,
    /// The physical pixels of the window in which the world is seen.
    pub area: Rect,
}

impl Lens {
    /// A picture in `area`, with a place of the world at its middle.
    pub fn flat(area: Rect, centre: Vec2, pixels_a_unit: f32) -> Self {
        let scale = vec2(pixels_a_unit, -pixels_a_unit);
        let to_pixels = Mat3::from_scale_angle_translation(scale, 0.0, area.center());
        Self { to_pixels, area }.with_origin(-centre)
    }

    pub fn with_origin(self, origin: Vec2) -> Self {
        Self { to_pixels: self.to_pixels * Mat3::from_translation(origin), ..self }
    }

    pub fn to_pixels(self, point: Vec2) -> Option<Vec2> {
        project(self.to_pixels, point)
    }

    pub fn to_world(self, pixel: Vec2) -> Option<Vec2> {
        project(self.to_pixels.inverse(), pixel)
    }

    /// The part of the world that can be seen.
    pub fn view(self) -> Rect {
        map_rect(self.area, |corner| self.to_world(corner))
    }
}

/// What is behind the camera has no place.
fn project(matrix: Mat3, point: Vec2) -> Option<Vec2> {
    let place = matrix * point.extend(1.0);
    Some(place.xy() / place.z).filter(|point| place.z > 0.0 && point.is_finite())
}

#[derive(SystemParam)]
pub(crate) struct Cameras<'w, 's> {
    cameras: Query<'w, 's, &'static Camera>,
    /// `GlobalTransform` may be a frame behind here, and the drawing would swim.
    transforms: TransformHelper<'w, 's>,
}

impl Cameras<'_, '_> {
    /// For the plane that `body` is drawn in.
    pub fn lens(&self, route: &Route, body: Option<Entity>) -> Option<Lens> {
        let depth = body.and_then(|body| self.drawn_at(body)).map_or(0.0, |place| place.z);
        let plane = Affine3A::from_translation(Vec3::Z * depth);
        let (mut to_pixels, mut area) =
            (self.picture_of(plane, route.camera)?, self.viewport(route.camera)?);
        for screen in &route.screens {
            let mut onward = Mat3::from(screen.from_image);
            if let Some(entity) = screen.entity {
                onward = self.picture_of(self.space_of(entity)?, screen.viewer)? * onward;
            }
            to_pixels = onward * to_pixels;
            area = map_rect(area.intersect(screen.crop), |corner| project(onward, corner))
                .intersect(self.viewport(screen.viewer)?);
        }
        (!area.is_empty()).then_some(Lens { to_pixels, area })
    }

    pub fn drawn_at(&self, entity: Entity) -> Option<Vec3> {
        Some(self.space_of(entity)?.translation.into())
    }

    pub fn space_of(&self, entity: Entity) -> Option<Affine3A> {
        Some(self.transforms.compute_global_transform(entity).ok()?.affine())
    }

    fn viewport(&self, camera: Entity) -> Option<Rect> {
        Some(self.cameras.get(camera).ok()?.physical_viewport_rect()?.as_rect())
    }

    /// From the xy plane of a space to the pixels of a camera's target.
    fn picture_of(&self, plane: Affine3A, camera: Entity) -> Option<Mat3> {
        let clip_from_view = self.cameras.get(camera).ok()?.clip_from_view();
        let to_clip = clip_from_view * Mat4::from(self.space_of(camera)?.inverse() * plane);
        let flat =
            Mat3::from_cols(to_clip.x_axis.xyw(), to_clip.y_axis.xyw(), to_clip.w_axis.xyw());
        let viewport = self.viewport(camera)?;
        let half_size = viewport.half_size() * vec2(1.0, -1.0);
        Some(Mat3::from_scale_angle_translation(half_size, 0.0, viewport.center()) * flat)
    }
}
