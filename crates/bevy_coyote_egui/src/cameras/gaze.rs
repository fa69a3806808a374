//! Turns the game's view to what the panel shows, and back again.

use bevy::{ecs::entity::EntityHashMap, prelude::*, transform::helper::TransformHelper};
use bevy_coyote_camera::FollowCamera;

use super::view::WorldView;
use crate::Lab;

/// A plain camera moves only if the place is farther from its middle than this share of its view.
const MIDDLE: f32 = 0.2;

/// The plain camera that is moved for one picture, with where it was and where it was put.
#[derive(Resource, Default)]
pub(crate) struct Aside(Option<(Entity, Vec3, Vec3)>);

/// Each camera that follows the body looks at the place, and then at what it did before.
pub(crate) fn lead_cameras(
    mut lab: ResMut<Lab>,
    mut cameras: Query<(Entity, &mut FollowCamera)>,
    mut games_own: Local<EntityHashMap<Option<Vec2>>>,
) {
    // It is asked for anew in each frame, so a panel that is hidden lets go.
    lab.gaze = lab.next_gaze.take();
    for (entity, mut camera) in &mut cameras {
        if let Some(place) =
            lab.place_to_look_at().filter(|_| lab.body.is_some_and(|body| camera.follows(body)))
        {
            let old = camera.look_at.replace(place);
            games_own.entry(entity).or_insert(old);
        } else if let Some(own) = games_own.remove(&entity) {
            camera.look_at = own;
        }
    }
}

/// The game's own systems run before this, and never see the move.
pub(crate) fn turn_aside(
    lab: Res<Lab>,
    view: Res<WorldView>,
    mut aside: ResMut<Aside>,
    lenses: Query<&Projection, Without<FollowCamera>>,
    mut transforms: ParamSet<(TransformHelper, Query<&mut Transform>)>,
) {
    let Some((place, route)) = lab.gaze.zip(view.route.as_ref()) else { return };
    let Ok(Projection::Orthographic(lens)) = lenses.get(route.camera) else { return };
    let Ok(global) = transforms.p0().compute_global_transform(route.camera) else { return };
    let seen = global.affine().inverse().transform_point3(place.extend(0.0)).xy();
    let middle = Rect::from_center_half_size(lens.area.center(), MIDDLE * lens.area.size().abs());
    let beyond = seen - seen.max(middle.min).min(middle.max);
    if let Ok(mut transform) = transforms.p1().get_mut(route.camera)
        && beyond.is_finite()
    {
        let new = transform.transform_point(beyond.extend(0.0));
        aside.0 = Some((route.camera, std::mem::replace(&mut transform.translation, new), new));
    }
}

pub(crate) fn turn_back(mut aside: ResMut<Aside>, mut transforms: Query<&mut Transform>) {
    if let Some((camera, own, put)) = aside.0.take()
        && let Ok(mut transform) = transforms.get_mut(camera)
        && transform.translation == put
    {
        transform.translation = own;
    }
}
