use bevy::prelude::*;

use crate::{
    body::{Body, Grounded, Velocity, state::BodyState},
    character::state::CharacterState,
    ecs::transform,
    position::{Position, Stride, sync::TransformSync},
    solid::turning::Turning,
    tick::actor::Actor,
};

/// A command that moves a body or a solid at once, with nothing drawn, carried or sensed on the
/// way.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// # fn example(mut commands: Commands, player: Entity, checkpoint: Vec2, portal: Vec2) {
/// commands.entity(player).queue(Teleport::to(checkpoint));
/// commands.entity(player).queue(Teleport::to(portal).keeping_velocity());
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "warp", alias = "set_position")]
pub struct Teleport {
    position: Vec2,
    keeps_velocity: bool,
}

impl Teleport {
    /// Arrives at rest, standing, and with no move under way. Its moves forget all that they
    /// remembered.
    pub fn to(position: Vec2) -> Self {
        Self { position, keeps_velocity: false }
    }

    /// Arrives with the velocity that it had, and goes on with any move.
    #[must_use]
    pub fn keeping_velocity(self) -> Self {
        Self { keeps_velocity: true, ..self }
    }
}

impl EntityCommand for Teleport {
    type Out = ();

    fn apply(self, mut entity: EntityWorldMut) {
        edit(&mut entity, |position: &mut Position| position.0 = self.position);
        edit(&mut entity, |stride: &mut Stride| stride.is_known = false);
        edit(&mut entity, Turning::stop);
        transform::show_at_once(&mut entity, self.position);
        let root = entity.id();
        entity.world_scope(|world| teleport_followers(world, root));
        if !self.keeps_velocity {
            edit(&mut entity, |velocity: &mut Velocity| *velocity = default());
            edit(&mut entity, |grounded: &mut Grounded| *grounded = default());
            edit(&mut entity, BodyState::stop);
            if let Some(resized) =
                entity.get::<CharacterState>().and_then(|character| character.resized)
            {
                edit(&mut entity, |body: &mut Body| body.size = resized.full);
            }
            edit(&mut entity, |character: &mut CharacterState| *character = default());
        }
    }
}

impl Actor {
    /// Puts a body back to the moment of this copy: its place, motion, size and gravity, and any move
    /// under way. Its input, layers, abilities and modifiers are the game's, and stay.
    pub fn write_to(&self, entity: &mut EntityWorldMut) {
        entity.reborrow_scope(|entity| Teleport::to(self.position.0).apply(entity));
        edit(entity, |body: &mut Body| (body.size, body.falls) = (self.body.size, self.body.falls));
        entity.insert((self.velocity, self.grounded, self.state.clone(), self.stride));
        edit(entity, |facing| *facing = self.facing);
        if let Some(character) = &self.character {
            edit(entity, |own: &mut CharacterState| own.clone_from(character));
        }
    }
}

/// Moving solids that follow a parent go with it, and that is not motion either.
fn teleport_followers(world: &mut World, root: Entity) {
    let mut parents = vec![root];
    while let Some(parent) = parents.pop() {
        let children =
            world.get::<Children>(parent).map_or(Vec::new(), |children| children.to_vec());
        for child in children {
            if world.get::<TransformSync>(child).is_none_or(TransformSync::is_led_by_transform) {
                if let Some(mut stride) = world.get_mut::<Stride>(child) {
                    stride.is_known = false;
                }
                parents.push(child);
            }
        }
    }
}

fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(
    entity: &mut EntityWorldMut,
    change: impl FnOnce(&mut C),
) {
    if let Some(mut component) = entity.get_mut::<C>() {
        change(&mut component);
    }
}
