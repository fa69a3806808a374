//! A body as plain data.

use bevy::{ecs::query::QueryData, prelude::*};

use crate::{
    body::{
        Acceleration, Body, Grounded, Velocity,
        carry::CarriedBy,
        contacts::Contacts,
        modifier_stack::ModifierStack,
        modifiers::{Frozen, Modifiers},
        pushable::Crate,
        soft_push::SoftPush,
        state::BodyState,
        view::BodyView,
    },
    character::{
        Character, Facing, MovementState, abilities::Abilities, intent::Intent,
        state::CharacterState,
    },
    geometry::shortlist::Shortlist,
    position::{Position, Stride},
    solid::{Solid, index::Solids},
    tick::{
        jump::CharacterView,
        prepare,
        role::{MaybeRole, Role},
    },
    tuning::rules::Rules,
};

/// A body outside any `World`, for [`step`](crate::step) to advance.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::*};
/// fn would_land_if_it_jumped(mut copy: Actor, rules: &Rules, solids: &Solids) -> bool {
///     copy.intent.set_jump(true);
///     (0..rules.ticks_in(2.0)).any(|_| step(&mut copy, rules, solids).landed.is_some())
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Actor {
    /// Its size and layers.
    pub body: Body,
    /// The centre of its box, in world space.
    pub position: Position,
    /// Units a second, along the world's axes. On a floor, it is relative to that floor.
    pub velocity: Velocity,
    /// What your code adds to gravity, such as wind, in units a second squared.
    pub acceleration: Acceleration,
    /// What it stands on, if anything.
    pub grounded: Grounded,
    /// What it is asked to do. Only a character obeys.
    pub intent: Intent,
    /// The way that it last steered.
    pub facing: Facing,
    /// The moves that it has unlocked.
    pub abilities: Abilities,
    /// Multipliers for its tuning. In a copy of an entity, that includes its [`ModifierStack`].
    pub modifiers: Modifiers,
    /// Whether it is [`Frozen`].
    pub is_frozen: bool,
    /// Its contacts in the last step, if they are wanted.
    pub contacts: Option<Contacts>,
    /// What it remembers between ticks.
    pub state: BodyState,
    pub(crate) stride: Stride,
    pub(crate) character: Option<CharacterState>,
    /// The entity that it was copied from, whose own solid must not block it.
    pub(super) entity: Option<Entity>,
    pub(super) role: MaybeRole,
    pub(super) solids_near: Shortlist,
    pub(super) zones_near: Shortlist,
}

impl Actor {
    /// A plain body at rest.
    pub fn new(body: Body, position: Vec2) -> Self {
        Self {
            body,
            position: Position(position),
            velocity: default(),
            acceleration: default(),
            grounded: default(),
            intent: default(),
            facing: default(),
            abilities: default(),
            modifiers: default(),
            is_frozen: false,
            contacts: None,
            state: default(),
            stride: default(),
            character: None,
            entity: None,
            role: default(),
            solids_near: default(),
            zones_near: default(),
        }
    }

    /// A character at rest.
    pub fn character(body: Body, position: Vec2) -> Self {
        Self { character: Some(default()), ..Self::new(body, position) }
    }

    /// A copy of an entity, if it has a [`Body`].
    pub fn from_entity(entity: EntityRef) -> Option<Self> {
        // `get_components` would fail in a world that has yet to see one of the optional types.
        let item = ActorQueryItem {
            entity: entity.id(),
            body: entity.get()?,
            motion: (entity.get()?, entity.get()?, entity.get()?, entity.get()?),
            memory: (entity.get()?, entity.get()?),
            character: entity.get().zip(entity.get()),
            controls: (entity.get(), entity.get()),
            overlays: (entity.get(), (entity.get(), entity.get()), entity.contains::<Frozen>()),
            contacts: entity.get(),
            role: (
                entity.contains::<Solid>(),
                entity.contains::<Crate>(),
                entity.get(),
                entity.get(),
            ),
        };
        let actor = entity.get().cloned().into_iter().fold(item.to_actor(), Self::with_inventory);
        let actor = entity.get().cloned().into_iter().fold(actor, Self::with_respawn);
        Some(match entity.get::<Solid>() {
            Some(solid) => actor.with_solid(solid.clone()),
            None => actor,
        })
    }

    /// What it is doing, if it is a character.
    pub fn movement_state(&self) -> Option<MovementState> {
        Some(
            self.character
                .as_ref()?
                .movement_state(self.body.falls.to_body(self.velocity.0), &self.grounded),
        )
    }

    /// Frees it from any solid that it was put in, and grounds it if it was put on a floor. Its
    /// next step would begin by doing so.
    pub fn settle(&mut self, rules: &Rules, solids: &Solids) {
        self.with_view(|body| prepare::prepare(body, rules, solids));
    }

    /// Does what [`Teleport::to`](crate::Teleport::to) does to an entity.
    pub fn teleport(&mut self, position: Vec2) {
        (self.position.0, self.stride.is_known) = (position, false);
        (self.velocity, self.grounded) = default();
        self.state.stop();
        self.body = CharacterState::at_full_size(self.character.as_ref(), self.body);
        self.character.iter_mut().for_each(|character| *character = default());
    }

    /// Does to this actor what a game did to another between two ticks, which turned it from `old`
    /// into `new`: a teleport, a launch, a refill, a pick-up, or a write to its
    /// velocity, size, gravity or facing.
    pub fn repeat_edit(&mut self, old: &Self, new: &Self) {
        fn repeat<T: PartialEq + Copy>(own: &mut T, old: T, new: T) {
            *own = if old == new { *own } else { new };
        }
        if old.position != new.position {
            return self.clone_from(new);
        }
        repeat(&mut self.velocity.x, old.velocity.x, new.velocity.x);
        repeat(&mut self.velocity.y, old.velocity.y, new.velocity.y);
        repeat(&mut self.body, old.body, new.body);
        repeat(&mut self.state.waiting_turn, old.state.waiting_turn, new.state.waiting_turn);
        repeat(&mut self.facing, old.facing, new.facing);
        repeat(&mut self.state.launch, old.state.launch, new.state.launch);
        if old.role != new.role {
            self.role.clone_from(&new.role);
        }
        if let (Some(own), Some(old), Some(new)) =
            (&mut self.character, &old.character, &new.character)
        {
            let mut refilled = old.clone();
            refilled.refill();
            if old != new && refilled == *new {
                own.refill();
            }
        }
    }

    /// The entity that it was copied from, or the id that a [`Simulation`](crate::Simulation) gave it.
    pub fn entity(&self) -> Option<Entity> {
        self.entity
    }

    /// What it remembers as a character, if it is one.
    pub fn character_state(&self) -> Option<&CharacterState> {
        self.character.as_ref()
    }

    /// Runs a rule, in the body's frame.
    #[inline(always)]
    pub(crate) fn with_view<T>(&mut self, rule: impl FnOnce(&mut BodyView) -> T) -> T {
        self.with_views(|body, _| rule(body))
    }

    #[inline(always)]
    pub(crate) fn with_views<T>(
        &mut self,
        rule: impl FnOnce(&mut BodyView, Option<CharacterView>) -> T,
    ) -> T {
        let body = BodyView {
            is_solid: self.is_solid(),
            entity: self.entity,
            body: &mut self.body,
            is_frozen: self.is_frozen,
            shortlist: Some(&self.solids_near),
            is_character: self.character.is_some(),
            position: &mut self.position,
            velocity: &mut self.velocity,
            acceleration: &mut self.acceleration,
            grounded: &mut self.grounded,
            stride: &mut self.stride,
            state: &mut self.state,
            contacts: self.contacts.as_mut(),
            blind_from: f32::INFINITY,
        };
        let (facing, intent, abilities) = (&mut self.facing, &self.intent, self.abilities);
        let character = self.character.as_mut();
        let controls =
            character.map(|character| CharacterView { character, facing, intent, abilities });
        body.in_own_frame(
            #[inline(always)]
            |body| rule(body, controls),
        )
    }
}

/// Reads a body in a `Query`, to copy it out with [`ActorQueryItem::to_actor`].
#[derive(QueryData)]
pub struct ActorQuery {
    entity: Entity,
    body: &'static Body,
    motion: (&'static Position, &'static Velocity, &'static Acceleration, &'static Grounded),
    memory: (&'static BodyState, &'static Stride),
    character: Option<(&'static Character, &'static CharacterState)>,
    controls: (Option<&'static Intent>, Option<&'static Facing>),
    overlays: (
        Option<&'static Abilities>,
        (Option<&'static Modifiers>, Option<&'static ModifierStack>),
        Has<Frozen>,
    ),
    contacts: Option<&'static Contacts>,
    // To read `Solid` would conflict with a system that writes it.
    role: (Has<Solid>, Has<Crate>, Option<&'static SoftPush>, Option<&'static CarriedBy>),
}

impl ActorQueryItem<'_, '_> {
    /// A copy of the body. It has no inventory and does not respawn, so a preview changes no door.
    pub fn to_actor(&self) -> Actor {
        let (&position, &velocity, &acceleration, &grounded) = self.motion;
        let (abilities, modifiers, is_frozen) = self.overlays;
        let (is_solid, is_crate, soft_push, carried_by) = self.role;
        let (soft_push, carried_by) = (soft_push.copied(), carried_by.cloned());
        Actor {
            body: *self.body,
            position,
            velocity,
            acceleration,
            grounded,
            intent: self.controls.0.cloned().unwrap_or_default(),
            facing: self.controls.1.copied().unwrap_or_default(),
            abilities: abilities.copied().unwrap_or_default(),
            modifiers: Modifiers::of(modifiers.0, modifiers.1),
            is_frozen,
            contacts: self.contacts.cloned(),
            state: self.memory.0.clone(),
            stride: *self.memory.1,
            character: self.character.map(|(_, state)| state.clone()),
            entity: Some(self.entity),
            role: MaybeRole::of(Role { is_solid, is_crate, soft_push, carried_by, ..default() }),
            solids_near: default(),
            zones_near: default(),
        }
    }
}
