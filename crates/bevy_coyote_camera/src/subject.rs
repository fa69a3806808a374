//! What a camera needs to know of the bodies that it follows.

use bevy::{ecs::system::SystemParam, prelude::*, transform::helper::TransformHelper};
use bevy_coyote::{Stride, prelude::*, progress::Rooms};

/// One body, or several as one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subject {
    /// The box around their centres, as they are drawn.
    pub area: Rect,
    /// The centre of the first of them.
    pub first: Vec2,
    pub depth: f32,
    pub velocity: Vec2,
    pub falls: CardinalDir,
    /// How far it may be above its last floor and not be on a higher one. In the air, that is any
    /// height. It is drawn a tick late, so on landing it has a little way to go.
    pub clearance: f32,
    pub room: Option<Rect>,
    /// Whether each of them was teleported, or is new to this camera.
    pub has_jumped: bool,
    /// Whether it is a point that the game chose, which has no dead zone.
    pub is_point: bool,
}

/// A body as it was in the last frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub body: Entity,
    position: Vec2,
    speed: f32,
    room: Option<Entity>,
}

#[derive(SystemParam)]
pub(crate) struct Bodies<'w, 's> {
    pub players: Query<'w, 's, Entity, (With<Body>, With<PlayerControls>)>,
    bodies: Query<
        'w,
        's,
        (&'static Body, &'static Position, &'static Velocity, &'static Grounded, &'static Stride),
    >,
    states: Query<'w, 's, &'static MovementState>,
    pub places: TransformHelper<'w, 's>,
    pub rooms: Rooms<'w, 's>,
    clocks: (Res<'w, Time<Virtual>>, Res<'w, Time<Fixed>>),
}

impl Bodies<'_, '_> {
    pub fn look_at(&self, entity: Entity, last: Option<&Sighting>) -> Option<(Subject, Sighting)> {
        let (body, &Position(position), velocity, grounded, stride) =
            self.bodies.get(entity).ok()?;
        let drawn = self.places.compute_global_transform(entity).ok()?.translation();
        let (velocity, tick) =
            (velocity.0 + grounded.velocity(), self.clocks.1.timestep().as_secs_f32());
        let speed = velocity.length().max(stride.motion().length() / tick);
        // A frame may hold several ticks, so a teleport is a move that no speed explains.
        let has_jumped = last.is_none_or(|last| {
            let explained = 2.0 * speed.max(last.speed) * (self.clocks.0.delta_secs() + tick);
            position.distance(last.position) > explained + body.size.max_element()
        });
        let room = self.rooms.at(position, last.filter(|_| !has_jumped).and_then(|last| last.room));
        let is_holding_on = |state: &MovementState| {
            matches!(state, MovementState::Climb | MovementState::Hang | MovementState::Swim)
        };
        let subject = Subject {
            area: Rect::from_corners(drawn.xy(), drawn.xy()),
            first: drawn.xy(),
            depth: drawn.z,
            velocity,
            falls: body.falls,
            clearance: if grounded.is_grounded() || self.states.get(entity).is_ok_and(is_holding_on)
            {
                body.falls.to_body(drawn.xy() - position).y
            } else {
                f32::INFINITY
            },
            room: room.and_then(|room| self.rooms.bounds(room)),
            has_jumped,
            is_point: false,
        };
        (drawn.is_finite() && velocity.is_finite())
            .then_some((subject, Sighting { body: entity, position, speed, room }))
    }
}

impl Subject {
    pub fn still(point: Vec2, room: Option<Rect>) -> Self {
        let (area, velocity, falls) =
            (Rect::from_corners(point, point), Vec2::ZERO, CardinalDir::Down);
        Self {
            area,
            first: point,
            depth: 0.0,
            velocity,
            falls,
            clearance: 0.0,
            room,
            has_jumped: false,
            is_point: true,
        }
    }

    /// Where they cannot all be seen, the first one is.
    pub fn fitted_to(self, sight: Vec2) -> Self {
        const SHARE: f32 = 0.9;
        let reach = SHARE * sight;
        let (min, max) = (self.first - reach, self.first + reach);
        Self { area: Rect { min: self.area.min.max(min), max: self.area.max.min(max) }, ..self }
    }

    /// It looks ahead of several bodies only as far as they all run the same way.
    pub fn with(self, other: Self) -> Self {
        let (least, most) = (self.velocity.min(other.velocity), self.velocity.max(other.velocity));
        Self {
            area: self.area.union(other.area),
            velocity: Vec2::ZERO.clamp(least, most),
            clearance: self.clearance.max(other.clearance),
            room: self.room.zip(other.room).map(|(one, other)| one.union(other)),
            has_jumped: self.has_jumped && other.has_jumped,
            ..self
        }
    }
}
