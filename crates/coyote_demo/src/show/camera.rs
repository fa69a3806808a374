//! Follows the player, looks ahead, and keeps to the level.

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_egui::Lab;
use bevy_coyote_levels::SpawnedLevel;

use super::{View, palette};
use crate::player::{Player, Respawned};

/// How quickly it closes in, across and up, per second.
const EAGERNESS: Vec2 = vec2(7.0, 5.0);
const SECONDS_AHEAD: f32 = 0.45;
/// The player stays within these shares of the sight from its centre.
const LEASH: Vec2 = vec2(0.25, 0.3);

/// The bottom left corner of the window, in the level.
#[derive(Resource, Default)]
pub struct Corner(pub Vec2);

#[derive(Resource, Default)]
pub struct Rig(Option<Aim>);

#[derive(Clone, Copy)]
struct Aim {
    centre: Vec2,
    target: Vec2,
    lead: f32,
    /// The height to keep in the middle. A jump does not change it.
    floor: f32,
}

/// What the camera needs to know of the player.
pub struct Subject {
    pub position: Vec2,
    pub speed: f32,
    pub is_airborne: bool,
}

/// Covers the panel's side of the window.
#[derive(Component)]
struct Dock;

pub(super) fn plugin(app: &mut App) {
    // Smoothed edges would show a line between tiles.
    app.world_mut().spawn((Camera2d, Msaa::Off));
    app.world_mut().spawn((Dock, Sprite::from_color(palette::INK, Vec2::ONE)));
    app.init_resource::<Rig>()
        .init_resource::<Corner>()
        .add_systems(Update, (follow, place).chain())
        .add_observer(|_: On<Add, Player>, mut rig: ResMut<Rig>| rig.0 = None)
        .add_observer(|_: On<Respawned>, mut rig: ResMut<Rig>| rig.0 = None);
}

impl Rig {
    /// Returns the bottom left corner of what is seen.
    pub fn follow(&mut self, subject: &Subject, sight: Vec2, level: Vec2, seconds: f32) -> Vec2 {
        let (at, leash) = (subject.position, LEASH * sight);
        let aim = self.0.get_or_insert(Aim { centre: at, target: at, lead: 0.0, floor: at.y });

        let lead = (subject.speed * SECONDS_AHEAD).clamp(-leash.x, leash.x);
        aim.lead.smooth_nudge(&lead, if subject.speed == 0.0 { 0.8 } else { 2.0 }, seconds);
        let slack = if subject.is_airborne { 0.8 * leash.y } else { 0.0 };
        aim.floor = aim.floor.clamp(at.y - slack, at.y);
        let target = vec2(at.x + aim.lead, aim.floor);

        // Exact for a target at a steady speed, so uneven frames do not shake the player on screen.
        if seconds > 0.0 {
            let lag = (target - aim.target) / seconds / EAGERNESS;
            let decay = (-EAGERNESS * seconds).exp();
            aim.centre = target - lag + (aim.centre - aim.target + lag) * decay;
        }
        (aim.centre, aim.target) = (aim.centre.clamp(at - leash, at + leash), target);
        (aim.centre - 0.5 * sight).min(level - sight).max(Vec2::ZERO)
    }
}

pub(super) fn follow(
    time: Res<Time<Real>>,
    view: Res<View>,
    lab: Res<Lab>,
    level: Single<&SpawnedLevel>,
    player: Single<(&Transform, &Velocity, &Grounded, &MovementState), With<Player>>,
    mut rig: ResMut<Rig>,
    mut corner: ResMut<Corner>,
) {
    let (place, velocity, grounded, state) = *player;
    let subject = match lab.rewound_position() {
        Some(position) => Subject { position, speed: 0.0, is_airborne: false },
        None => Subject {
            position: place.translation.xy(),
            speed: velocity.x + grounded.velocity().x,
            is_airborne: matches!(state, MovementState::Rise | MovementState::Fall),
        },
    };
    let exact = rig.follow(&subject, view.sight(), level.size, time.delta_secs());
    corner.0 = off_the_line(exact * view.per_unit) / view.per_unit;
}

/// An edge that runs through the very centres of screen pixels may go to either side, as a seam.
fn off_the_line(pixels: Vec2) -> Vec2 {
    let halves = 2.0 * pixels;
    0.5 * (halves.floor() + halves.fract_gl().clamp(Vec2::splat(0.06), Vec2::splat(0.94)))
}

fn place(
    view: Res<View>,
    corner: Res<Corner>,
    camera: Single<(&mut Transform, &mut Projection), Without<Dock>>,
    mut dock: Single<&mut Transform, With<Dock>>,
) {
    let (mut camera, mut projection) = camera.into_inner();
    let window = view.window / view.per_unit;
    camera.translation = (corner.0 + 0.5 * window).extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = view.scale_factor / view.per_unit;
    }
    let covered = Rect::from_corners(corner.0 + view.sight().with_y(0.0), corner.0 + window);
    dock.translation = covered.center().extend(100.0);
    dock.scale = covered.size().extend(1.0);
}
