//! Where a camera looks, from one frame to the next.

use bevy::prelude::*;
use bevy_coyote::CardinalDir;

use crate::{CameraTuning, subject::Subject};

/// The boxes in the world that result from a camera's tuning, for a tool to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CameraZones {
    /// The body moves in this, and the camera does not.
    pub dead_zone: Rect,
    /// The box that replaces the dead zone while the body is in the air.
    pub jump_zone: Rect,
    /// The body never leaves this. Near the edge of a room, it is not in the middle of the view.
    pub limit: Rect,
    /// The point that the camera moves towards.
    pub target: Vec2,
    /// The room that it keeps to.
    pub room: Option<Rect>,
}

/// Points are in the world, so that a change of gravity moves none of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rig {
    /// The middle of the dead zone.
    focus: Vec2,
    lead: Vec2,
    /// Where it would look if there were no rooms.
    free: Vec2,
    /// Where it does look.
    pub centre: Vec2,
    slide: Option<Slide>,
    pub zones: CameraZones,
}

/// A move to the next room.
#[derive(Clone, Copy, Debug)]
struct Slide {
    /// From where the new room would have the camera, to where it was.
    offset: Vec2,
    seconds: f32,
}

impl Rig {
    pub fn at(subject: &Subject) -> Self {
        let at = subject.area.center();
        let zones = CameraZones { target: at, room: subject.room, ..default() };
        Self { focus: at, lead: Vec2::ZERO, free: at, centre: at, slide: None, zones }
    }

    /// `sight` is the size of the view. `anchor` places a room that is smaller than that.
    pub fn advance(
        &mut self,
        subject: &Subject,
        tuning: &CameraTuning,
        [sight, anchor]: [Vec2; 2],
        seconds: f32,
    ) {
        let old_room = std::mem::replace(&mut self.zones.room, subject.room);
        self.chase(subject, tuning, sight, seconds);
        let (centre, at) = (keep_in(subject.room, self.free, sight, anchor), subject.area.center());
        if old_room != subject.room {
            self.slide = Some(Slide { offset: self.centre - centre, seconds: 0.0 });
        }
        self.slide.iter_mut().for_each(|slide| slide.seconds += seconds);
        self.slide.take_if(|slide| slide.seconds >= tuning.room_transition);
        self.centre = self.slide.map_or(centre, |Slide { offset, seconds }| {
            let share = (seconds / tuning.room_transition).clamp(0.0, 1.0);
            let smooth_step = share * share * (3.0 - 2.0 * share);
            let sliding = centre + offset * (1.0 - smooth_step);
            // A fast body must not outrun the slide.
            sliding.clamp((at - 0.5 * sight).min(centre), (at + 0.5 * sight).max(centre))
        });
    }

    /// In here, y is the body's up.
    fn chase(&mut self, subject: &Subject, tuning: &CameraTuning, sight: Vec2, seconds: f32) {
        let frame: CardinalDir = subject.falls;
        let [at, focus, lead, free, last_target] =
            [subject.area.center(), self.focus, self.lead, self.free, self.zones.target]
                .map(|point| frame.to_body(point));
        let sight = frame.turn_size(sight);
        let limit = 0.5 * vec2(tuning.limit_width, tuning.limit_height) * sight;
        let leash = (limit - frame.turn_size(subject.area.half_size())).max(Vec2::ZERO);
        let dead = (0.5 * vec2(tuning.dead_zone_width, tuning.dead_zone_height) * sight).min(leash);
        let dead = if subject.is_point { Vec2::ZERO } else { dead };
        let held = dead.with_y((tuning.jump_hold * sight.y).clamp(dead.y, leash.y));

        let focus = focus.clamp(at - dead.max(held.min(subject.clearance * Vec2::ONE)), at + dead);
        let wanted = (frame.to_body(subject.velocity).x * tuning.look_ahead)
            .clamp(-leash.x, leash.x)
            * Vec2::X;
        let lead = trail(lead, [wanted; 2], Vec2::splat(tuning.look_ahead_damping), seconds);
        let (target, lag) = (focus + lead, vec2(tuning.damping_across, tuning.damping_up));
        let free = trail(free, [last_target, target], lag, seconds).clamp(at - leash, at + leash);

        [self.focus, self.lead, self.free, self.zones.target] =
            [focus, lead, free, target].map(|point| frame.to_world(point));
        self.zones.dead_zone = frame.rect_to_world(Rect::from_center_half_size(focus, dead));
        self.zones.jump_zone = frame.rect_to_world(Rect { min: focus - dead, max: focus + held });
        self.zones.limit = frame.rect_to_world(Rect::from_center_half_size(free, limit));
    }
}

/// Closes in on a target that went from one place to another in this frame. It is exact for a
/// steady speed, so uneven frames do not shake a body on the screen.
fn trail(value: Vec2, [from, to]: [Vec2; 2], lag: Vec2, seconds: f32) -> Vec2 {
    let on_axis = |axis: usize| match seconds / lag[axis] {
        _ if lag[axis] == 0.0 => to[axis],
        0.0 => value[axis],
        steps => {
            let closed = -(-steps).exp_m1();
            value[axis]
                + (from[axis] - value[axis]) * closed
                + (to[axis] - from[axis]) * (1.0 - closed / steps)
        }
    };
    vec2(on_axis(0), on_axis(1))
}

fn keep_in(room: Option<Rect>, centre: Vec2, sight: Vec2, anchor: Vec2) -> Vec2 {
    let Some(room) = room else { return centre };
    let (least, most) = (room.min + 0.5 * sight, room.max - 0.5 * sight);
    Vec2::select(least.cmple(most), centre.min(most).max(least), least + (most - least) * anchor)
}
