//! Runs each [`Shuttle`] and each [`Turning`].

use bevy::prelude::*;

use crate::{
    body::{Body, Grounded},
    character::Character,
    ecs::{compat::OnRemove, transform::show::Progress},
    position::{Position, Stride, sync::RotationSync},
    solid::{
        shuttle::Shuttle,
        turning::{Turning, rotation},
    },
};

/// A character may stand on a shuttle, or on a child of one.
pub(crate) fn start_ridden_shuttles(
    mut shuttles: Query<(&mut Shuttle, &Position)>,
    characters: Query<&Grounded, With<Character>>,
    parents: Query<&ChildOf>,
) {
    if !shuttles.iter().any(|(shuttle, _)| shuttle.awaits_rider()) {
        return;
    }
    for floor in characters.iter().filter_map(Grounded::entity) {
        let mut lineage = [floor].into_iter().chain(parents.iter_ancestors(floor));
        let ridden = lineage.find_map(|entity| shuttles.get(entity).ok());
        let ridden = ridden.filter(|(shuttle, _)| shuttle.awaits_rider());
        let Some((ridden, at)) = ridden.map(|(shuttle, at)| (shuttle.clone(), at.0)) else {
            continue;
        };
        for (mut shuttle, position) in &mut shuttles {
            if shuttle.starts_with(position.0, &ridden, at) {
                shuttle.start();
            }
        }
    }
}

pub(crate) fn advance_shuttles(
    time: Res<Time>,
    mut shuttles: Query<(&mut Shuttle, &mut Position, &mut Stride)>,
) {
    for (mut shuttle, mut position, mut stride) in &mut shuttles {
        // Whatever else moved a shuttle, it was not its own motion.
        let [from, to] = shuttle.stride(position.0, time.delta());
        stride.rest_at(from);
        position.0 = to;
    }
}

pub(crate) fn advance_turnings(
    time: Res<Time>,
    mut turnings: Query<(&mut Turning, &mut RotationSync, &Transform), Without<Body>>,
    children: Query<Entity, (With<Turning>, With<ChildOf>)>,
    parents: Query<&ChildOf>,
) {
    for (mut turning, mut shown, transform) in &mut turnings {
        if transform.rotation != shown.local && transform.rotation.is_finite() {
            let [_, _, z, w] = transform.rotation.to_array();
            turning.angle = 2.0 * libm::atan2f(z * w.signum(), w.abs());
            (shown.local, shown.taken) = (transform.rotation, Some(turning.angle));
        }
        turning.advance(time.delta());
        shown.taken = shown.taken.filter(|&taken| taken == turning.angle);
    }
    for child in &children {
        let ancestors =
            parents.iter_ancestors(child).filter_map(|parent| turnings.get(parent).ok());
        let inherited: Vec2 = ancestors.map(|(turning, ..)| Vec2::from(turning.own_stride())).sum();
        if let Ok((mut turning, ..)) = turnings.get_mut(child) {
            turning.inherited = inherited.into();
        }
    }
}

/// Lets children be placed by the angle as of the last tick, which a rollback may have changed.
pub(crate) fn note_angles(mut turnings: Query<(&Turning, &mut RotationSync), Without<Body>>) {
    for (turning, mut shown) in &mut turnings {
        shown.at_tick = Some(quaternion(turning.own_stride()[1])).filter(|turn| turn.is_finite());
    }
}

pub(crate) fn write_rotations(
    mut turnings: Query<(&Turning, &mut RotationSync, &mut Transform), Without<Body>>,
    progress: Progress,
) {
    for (turning, mut shown, mut transform) in &mut turnings {
        let is_led_by_game = shown.taken.is_some() || transform.rotation != shown.local;
        let now = quaternion(turning.between_ticks(progress.get()));
        if !is_led_by_game && now != shown.local && now.is_finite() {
            (transform.rotation, shown.local) = (now, now);
        }
    }
}

/// What no longer turns is placed by its `Transform` again.
pub(crate) fn forget_angle(removed: OnRemove<Turning>, mut shown: Query<&mut RotationSync>) {
    if let Ok(mut shown) = shown.get_mut(removed.entity) {
        (shown.taken, shown.at_tick) = (None, None);
    }
}

/// Unlike `Quat::from_rotation_z`, this has the same bits on every platform.
fn quaternion(angle: f32) -> Quat {
    let Vec2 { x: cos, y: sin } = rotation(0.5 * angle);
    Quat::from_xyzw(0.0, 0.0, sin, cos)
}
