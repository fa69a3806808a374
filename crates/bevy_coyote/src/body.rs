//! A body, and the four components that describe its motion.

pub(crate) mod carry;
pub(crate) mod contacts;
pub(crate) mod events;
pub(crate) mod launch;
pub(crate) mod modifier_stack;
pub(crate) mod modifiers;
pub(crate) mod pushable;
pub(crate) mod ride;
pub(crate) mod soft_push;
pub(crate) mod state;
pub(crate) mod view;

use bevy::{ecs::entity::MapEntities, prelude::*};

use crate::{
    body::state::BodyState,
    geometry::{cardinal::CardinalDir, error::FARTHEST, layers::Layers, shortlist::Shortlist},
    position::{Position, Stride, sync::TransformSync},
    solid::{placed::Part, surface::Surface},
};

/// An upright box that falls and collides with [`Solid`](crate::Solid)s. Bodies pass through each
/// other, unless they are [`Crate`](crate::Crate)s or have [`SoftPush`](crate::SoftPush).
///
/// It starts at its `Transform`, or at its [`Position`] if you give one.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// fn throw_rock(mut commands: Commands) {
///     let (start, velocity) = (Position(vec2(0.0, 100.0)), Velocity(vec2(200.0, 400.0)));
///     commands.spawn((Body::new(8.0, 8.0), start, velocity));
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component)]
#[require(
    Position,
    Velocity,
    Acceleration,
    Grounded,
    BodyState,
    Stride,
    Transform,
    TransformSync,
    Shortlist
)]
#[non_exhaustive]
#[doc(alias = "RigidBody", alias = "KinematicBody", alias = "AABB")]
pub struct Body {
    /// The full width and height, in its own [frame](CardinalDir). Zero is a point. A negative size is
    /// reported as a [`Problem`](crate::Problem), and counts as zero.
    ///
    /// It may change in play. On a floor the feet then stay in place, and in the air the centre
    /// does. If you move the body too, it keeps the place that you give.
    pub size: Vec2,
    /// The layers that it is on, for [`Sensor`](crate::Sensor)s to detect.
    #[doc(alias = "collision_layer")]
    pub layers: Layers,
    /// The layers of the solids that block it.
    #[doc(alias = "collision_mask")]
    pub blocked_by: Layers,
    /// The way that gravity pulls it. Its floors, its moves and its [`Intent`](crate::Intent) all
    /// turn to suit. Its `Transform` is not rotated; [`CardinalDir::rotation`] is for that.
    ///
    /// Write it to turn the body at the next tick, with the velocity that it has. Where the turned
    /// box has no room, the old value is put back, and the turn [waits](BodyState::waiting_turn).
    #[reflect(default)]
    #[doc(alias = "gravity")]
    pub falls: CardinalDir,
}

impl Body {
    /// A body of this full size.
    pub const fn new(width: f32, height: f32) -> Self {
        Self {
            size: vec2(width, height),
            layers: Layers::DEFAULT,
            blocked_by: Layers::ALL,
            falls: CardinalDir::Down,
        }
    }

    /// Sets the direction in which gravity pulls it. The default is down.
    #[must_use]
    pub const fn falling(self, falls: CardinalDir) -> Self {
        Self { falls, ..self }
    }

    /// The size of its box along the world's x and y.
    #[inline]
    pub fn world_size(&self) -> Vec2 {
        self.falls.turn_size(self.legal_size())
    }

    /// Where its centre is with its feet at the middle of an area's bottom, which is the side that
    /// it falls towards.
    pub fn standing_in(&self, area: Rect) -> Vec2 {
        let area = self.falls.rect_to_body(area);
        self.falls.to_world(vec2(area.center().x, area.min.y + 0.5 * self.size.y))
    }

    /// Puts it on these layers, for sensors to detect.
    #[must_use]
    pub const fn on_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Lets only the solids on these layers block it. By default, every solid does.
    #[must_use]
    pub const fn blocked_by(self, blocked_by: Layers) -> Self {
        Self { blocked_by, ..self }
    }

    pub(crate) fn legal_size(&self) -> Vec2 {
        let is_legal = self.size.cmpge(Vec2::ZERO) & self.size.cmple(Vec2::splat(FARTHEST));
        Vec2::select(is_legal, self.size, Vec2::ZERO)
    }
}

/// Units a second, along the world's axes. On a floor it is relative to that floor, and has no
/// upward part even on a slope, so any upward speed means leaving the ground.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[doc(alias = "LinearVelocity")]
pub struct Velocity(pub Vec2);

/// An acceleration that your code adds to gravity, such as wind or thrust, in units a second squared.
/// It stays until changed.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[doc(alias = "ExternalForce", alias = "ConstantForce")]
pub struct Acceleration(pub Vec2);

/// What a body stands on, if anything. Every body has this component.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// fn is_on_ice(grounded: &Grounded) -> bool {
///     grounded.floor().is_some_and(|floor| floor.surface == Surface::ICE)
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[component(map_entities)]
#[reflect(Component, Default)]
#[doc(alias = "GroundCheck")]
pub struct Grounded(pub(crate) Option<Floor>);

/// The place on a solid where a body stands.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Floor {
    /// The solid that the body stands on.
    pub entity: Entity,
    /// The cell, if the solid is a grid.
    pub cell: Option<UVec2>,
    /// Points out of the floor.
    pub normal: Vec2,
    /// How fast the floor carries the body, by moving or as a conveyor.
    pub velocity: Vec2,
    /// The grip, conveyor speed and bounce at this place.
    pub surface: Surface,
    /// Whether the body could drop through it.
    pub is_one_way: bool,
}

impl Floor {
    #[inline]
    pub(crate) fn on(part: &Part, normal: Vec2, velocity: Vec2) -> Self {
        let (entity, cell, surface) = (part.placed.entity, part.cell, *part.surface);
        Self { entity, cell, normal, velocity, surface, is_one_way: part.is_shelf() }
    }
}

impl MapEntities for Grounded {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        if let Some(floor) = &mut self.0 {
            floor.entity = mapper.get_mapped(floor.entity);
        }
    }
}

impl Grounded {
    /// Whether the body stands on a floor.
    #[doc(alias = "is_on_floor", alias = "on_ground")]
    pub fn is_grounded(&self) -> bool {
        self.0.is_some()
    }

    /// The floor's solid, normal, velocity and surface. `None` in the air.
    pub fn floor(&self) -> Option<&Floor> {
        self.0.as_ref()
    }

    /// The solid that the body stands on.
    pub fn entity(&self) -> Option<Entity> {
        self.0.map(|floor| floor.entity)
    }

    /// The unit vector that points out of the floor. `None` in the air.
    #[doc(alias = "get_floor_normal")]
    pub fn normal(&self) -> Option<Vec2> {
        self.0.map(|floor| floor.normal)
    }

    /// How fast the floor carries the body. In the air, that is zero.
    #[doc(alias = "get_platform_velocity")]
    pub fn velocity(&self) -> Vec2 {
        self.0.map_or(Vec2::ZERO, |floor| floor.velocity)
    }

    /// The same, with its vectors changed from one frame to another.
    pub(crate) fn converted(mut self, convert: impl Fn(Vec2) -> Vec2) -> Self {
        if let Some(floor) = &mut self.0 {
            (floor.normal, floor.velocity) = (convert(floor.normal), convert(floor.velocity));
        }
        self
    }

    pub(crate) fn surface(&self) -> &Surface {
        self.floor().map_or(&Surface::DEFAULT, |floor| &floor.surface)
    }
}
