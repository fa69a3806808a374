//! Bad input that a running game survives.

use bevy::{
    ecs::{entity::EntityHashSet, system::SystemParam},
    prelude::*,
};

use crate::{
    body::Body,
    ecs::watch::Watch,
    geometry::error::{ShapeError, check_size},
};

/// Something is wrong with an entity. Each problem is sent once, and logged too.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// The entity at fault.
    pub entity: Entity,
    /// What is wrong, and what was done about it.
    pub kind: ProblemKind,
}

/// What is wrong, in a [`Problem`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemKind {
    /// A body's position, velocity or acceleration was NaN or infinite.
    #[error(
        "its position, velocity or acceleration was NaN or infinite, \
         so it is back at its last finite position, at rest"
    )]
    NonFinite,
    /// A body is inside a solid, with no way out within its own size. It waits there.
    #[error("it is stuck inside a solid, with no way out within its own size")]
    Stuck,
    /// A shape cannot be used.
    #[error(transparent)]
    Shape(ShapeError),
    /// The game keeps writing the x or y of a body's `Transform`, and each write is a teleport.
    #[error(
        "the game keeps writing its `Transform`, and each write teleports it, which spoils its \
         movement. To draw on whole pixels, use `PlatformerPlugin::with_pixel_snapping`. To shake \
         or offset a sprite, put it on a child. To move the body, write `Velocity` or `Position`"
    )]
    TransformRewritten,
}

/// Entities whose bad shape has been reported.
#[derive(Resource, Default)]
pub(crate) struct BadShapes(EntityHashSet);

#[derive(SystemParam)]
pub(crate) struct Problems<'w, 's> {
    messages: MessageWriter<'w, Problem>,
    names: Query<'w, 's, &'static Name>,
    bad_shapes: ResMut<'w, BadShapes>,
}

impl Problems<'_, '_> {
    pub fn report(&mut self, entity: Entity, kind: ProblemKind) {
        let who = match self.names.get(entity) {
            Ok(name) => format!("{:?} ({entity})", name.as_str()),
            Err(_) => format!("entity {entity}"),
        };
        match kind {
            ProblemKind::Shape(_) => error!("{who}: {kind}"),
            _ => warn!("{who}: {kind}"),
        }
        self.messages.write(Problem { entity, kind });
    }

    /// Reports a bad shape, unless it has been bad since the last report.
    pub fn check_shape(&mut self, entity: Entity, result: Result<(), ShapeError>) {
        match result {
            Ok(()) => self.forget(entity),
            Err(error) if self.bad_shapes.0.insert(entity) => {
                self.report(entity, ProblemKind::Shape(error));
            }
            Err(_) => {}
        }
    }

    pub fn forget(&mut self, entity: Entity) {
        self.bad_shapes.0.remove(&entity);
    }
}

pub(crate) fn check_bodies(changes: Watch<Body, ()>, bodies: Query<&Body>, mut problems: Problems) {
    changes.for_each_changed(|entity| {
        problems
            .check_shape(entity, bodies.get(entity).map_or(Ok(()), |body| check_size(body.size)));
    });
}
