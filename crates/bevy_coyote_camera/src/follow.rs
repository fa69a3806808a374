//! The camera that follows.

use bevy::{camera::CameraProjection, prelude::*};
use bevy_coyote::progress::ViewedArea;

use crate::{
    CameraTuning, CameraZones, PixelCanvas,
    rig::Rig,
    shake::Shake,
    subject::{Bodies, Sighting, Subject},
};

/// The seconds that it takes to zoom most of the way back in.
const ZOOM_IN_TIME: f32 = 0.5;

/// Moves a camera after one body or several. It writes the x and y of its `Transform`, so the
/// camera must have no parent. It runs on the real clock, and so goes on while the game is paused.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*, bevy_coyote_camera::*};
/// fn shake_when_crushed(mut crushes: MessageReader<Crushed>, mut camera: Single<&mut FollowCamera>) {
///     for _ in crushes.read() {
///         camera.shake(1.0);
///     }
/// }
/// ```
#[derive(Component, Clone, Debug, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[require(Transform, CameraTuning, ViewedArea)]
#[doc(alias = "CameraFollow", alias = "Cinemachine")]
#[doc(alias = "SmoothFollow")]
pub struct FollowCamera {
    /// What it keeps in view. With none, that is each body that has `PlayerControls`.
    #[entities]
    pub bodies: Vec<Entity>,
    /// A point to look at in place of them, as in a cutscene.
    pub look_at: Option<Vec2>,
    /// The part of its picture that nothing covers, from (0, 0) at the bottom left to (1, 1).
    pub visible: Rect,
    /// Whether it shows nothing outside the [`Room`](bevy_coyote::progress::Room) of its bodies.
    #[doc(alias = "confiner", alias = "CameraLimits")]
    pub keeps_to_rooms: bool,
    /// Where it shows a room that is smaller than the view, from (0, 0) at the bottom left to (1, 1).
    pub small_room_anchor: Vec2,
    #[reflect(ignore)]
    #[cfg_attr(feature = "serialize", serde(skip))]
    state: State,
}

#[derive(Clone, Debug, Default)]
struct State {
    rig: Option<Rig>,
    seen: Vec<Sighting>,
    shake: Shake,
    view: Rect,
    /// How far it is zoomed out, less one.
    extra_zoom: f32,
    /// The game's own scale, and the one that it has been given for this frame's picture.
    scaled: Option<[Vec2; 2]>,
    /// Where the `Transform` goes in this frame.
    place: Option<Vec2>,
}

impl Default for FollowCamera {
    fn default() -> Self {
        Self::bodies([])
    }
}

impl FollowCamera {
    /// Follows each body that has `PlayerControls`, whenever there is one.
    pub fn players() -> Self {
        Self::default()
    }

    /// Follows this body.
    pub fn body(body: Entity) -> Self {
        Self::bodies([body])
    }

    /// Follows these bodies, and zooms out as they part.
    pub fn bodies(bodies: impl IntoIterator<Item = Entity>) -> Self {
        Self {
            bodies: bodies.into_iter().collect(),
            look_at: None,
            visible: Rect::new(0.0, 0.0, 1.0, 1.0),
            keeps_to_rooms: true,
            small_room_anchor: Vec2::splat(0.5),
            state: default(),
        }
    }

    /// Adds a shake, from 0 to 1 at the strongest.
    #[doc(alias = "ScreenShake", alias = "CameraShake", alias = "trauma")]
    pub fn shake(&mut self, strength: f32) {
        self.state.shake.add(strength);
    }

    /// Goes straight to its bodies in the next frame. It does so by itself after a teleport.
    #[doc(alias = "snap", alias = "reset_smoothing")]
    pub fn cut(&mut self) {
        self.state.rig = None;
    }

    /// The part of the world that is in its [`visible`](Self::visible) part, with its shake.
    pub fn view(&self) -> Rect {
        self.state.view
    }

    /// Its dead zone, limit and target in this frame. `None` until it has had something to follow.
    pub fn zones(&self) -> Option<CameraZones> {
        self.state.rig.map(|rig| rig.zones)
    }

    /// Whether this body was one that it followed in this frame.
    pub fn follows(&self, body: Entity) -> bool {
        self.state.seen.iter().any(|seen| seen.body == body)
    }

    fn subject(&mut self, all: &Bodies) -> Option<Subject> {
        let last = std::mem::take(&mut self.state.seen);
        let players = all.players.iter().filter(|_| self.bodies.is_empty());
        let found = self.bodies.iter().copied().chain(players).filter_map(|body| {
            let (subject, sighting) =
                all.look_at(body, last.iter().find(|seen| seen.body == body))?;
            self.state.seen.push(sighting);
            Some(subject)
        });
        let bodies = found.reduce(Subject::with);
        let subject = self.look_at.filter(|point| point.is_finite()).map_or(bodies, |point| {
            let room = all.rooms.at(point, None).and_then(|room| all.rooms.bounds(room));
            Some(Subject {
                depth: bodies.map_or(0.0, |bodies| bodies.depth),
                ..Subject::still(point, room)
            })
        })?;
        Some(Subject { room: subject.room.filter(|_| self.keeps_to_rooms), ..subject })
    }
}

pub(crate) fn aim(
    mut cameras: Query<(
        &mut FollowCamera,
        &CameraTuning,
        &Transform,
        &Camera,
        &Projection,
        Option<&PixelCanvas>,
    )>,
    bodies: Bodies,
    time: Res<Time<Real>>,
) {
    for (mut follow, tuning, transform, camera, projection, canvas) in &mut cameras {
        let (tuning, seconds, subject) =
            (tuning.legal(), time.delta_secs(), follow.subject(&bodies));
        let (visible, anchor) =
            (follow.visible.intersect(Rect::new(0.0, 0.0, 1.0, 1.0)), follow.small_room_anchor);
        let state = &mut follow.state;
        let own_scale = transform.scale.xy();
        let distance =
            (transform.translation.z - subject.map_or(0.0, |subject| subject.depth)).abs();
        let Some(whole) = picture(camera, projection, canvas, distance) else { continue };
        let seen = Rect::from_corners(
            (whole.min + visible.min * whole.size()) * own_scale,
            (whole.min + visible.max * whole.size()) * own_scale,
        );
        if !(seen.size().is_finite() && anchor.is_finite()) {
            continue;
        }
        if let Some(subject) = subject {
            state.rig.take_if(|_| subject.has_jumped);
            let can_zoom = canvas.is_none() && matches!(projection, Projection::Orthographic(_));
            state.zoom(&subject, seen.size(), &tuning, can_zoom, seconds);
            let sight = seen.size() * (1.0 + state.extra_zoom);
            state.rig.get_or_insert_with(|| Rig::at(&subject)).advance(
                &subject.fitted_to(sight),
                &tuning,
                [sight, anchor],
                seconds,
            );
        }
        let zoom = 1.0 + state.extra_zoom;
        let shake = state.shake.advance(&tuning, seconds) * seen.height() * zoom;
        if let Some(rig) = state.rig {
            state.view = Rect::from_center_size(rig.centre + shake, seen.size() * zoom);
            state.place = Some(rig.centre + shake - seen.center() * zoom);
        }
    }
}

/// A system of its own, as the last one reads every `Transform`.
pub(crate) fn place(mut cameras: Query<(&mut FollowCamera, &mut Transform, &mut ViewedArea)>) {
    for (mut follow, mut transform, mut viewed) in &mut cameras {
        if let Some(place) = follow.state.place.take() {
            let translation = place.extend(transform.translation.z);
            transform.set_if_neq(Transform { translation, ..*transform });
        }
        // In plain play, which rooms are there must not depend on a window or a frame rate.
        viewed.set_if_neq(ViewedArea(follow.look_at.map(|_| follow.view())));
    }
}

/// The zoom is in the `Transform` only for the picture, so a game can work on its own scale.
pub(crate) fn zoom(mut cameras: Query<(&mut FollowCamera, &mut Transform)>) {
    for (mut follow, mut transform) in &mut cameras {
        if follow.state.extra_zoom > 0.0 {
            let own = transform.scale.xy();
            transform.scale = (own * (1.0 + follow.state.extra_zoom)).extend(transform.scale.z);
            follow.state.scaled = Some([own, transform.scale.xy()]);
        }
    }
}

pub(crate) fn unzoom(mut cameras: Query<(&mut FollowCamera, &mut Transform)>) {
    for (mut follow, mut transform) in &mut cameras {
        if let Some([own, given]) = follow.state.scaled.take()
            && transform.scale.xy() == given
        {
            transform.scale = own.extend(transform.scale.z);
        }
    }
}

impl State {
    /// Out at once, so that nobody is lost, and in slowly.
    fn zoom(
        &mut self,
        subject: &Subject,
        sight: Vec2,
        tuning: &CameraTuning,
        can_zoom: bool,
        seconds: f32,
    ) {
        let limit = subject.falls.turn_size(vec2(tuning.limit_width, tuning.limit_height));
        // The tuning's limit may be too tight for two bodies to share.
        let room = (sight * limit.max(Vec2::splat(0.5))).max(Vec2::splat(f32::MIN_POSITIVE));
        let most = if can_zoom { tuning.zoom_out } else { 1.0 };
        let needed = (subject.area.size() / room).max_element().clamp(1.0, most) - 1.0;
        let kept = if self.rig.is_some() { (-seconds / ZOOM_IN_TIME).exp() } else { 0.0 };
        self.extra_zoom = needed.max(needed + (self.extra_zoom - needed) * kept);
    }
}

/// What a camera with no scale shows, measured from it. Bevy works that out only later in the frame.
fn picture(
    camera: &Camera,
    projection: &Projection,
    canvas: Option<&PixelCanvas>,
    distance: f32,
) -> Option<Rect> {
    let viewport = camera.logical_viewport_size().filter(|size| size.min_element() > 0.0);
    match (canvas, projection) {
        (Some(canvas), _) => Some(Rect::from_center_size(Vec2::ZERO, canvas.world_size())),
        (None, Projection::Orthographic(flat)) => {
            let mut flat = flat.clone();
            viewport.into_iter().for_each(|size| flat.update(size.x, size.y));
            Some(flat.area)
        }
        (None, Projection::Perspective(deep)) => {
            let half_height = distance * (0.5 * deep.fov).tan();
            Some(Rect::from_center_half_size(
                Vec2::ZERO,
                half_height * vec2(deep.aspect_ratio, 1.0),
            ))
        }
        (None, Projection::Custom(_)) => {
            warn_once!(
                "a FollowCamera cannot tell what a custom projection shows, so it stays still"
            );
            None
        }
    }
}
