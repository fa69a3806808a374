//! A body as plain data, and as a view that the tick's rules work on.

use bevy::{ecs::query::QueryData, prelude::*};

use crate::{
    Abilities, Acceleration, Body, BodyState, CharacterState, Contacts, Facing, Frozen, Grounded,
    Intent, Modifiers, MovementState, Position, Rules, Solids, Stride, Velocity, collision::Nearby,
    solid::shortlist::Shortlist, tuning::rules::OwnRules,
};

/// A body outside any `World`, for [`step`](crate::step) to advance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Actor {
    /// Its size and layers.
    pub body: Body,
    /// Its centre.
    pub position: Position,
    /// Its velocity.
    pub velocity: Velocity,
    /// The game's own push.
    pub acceleration: Acceleration,
    /// Its floor.
    pub grounded: Grounded,
    /// What it is asked to do. Only a character obeys.
    pub intent: Intent,
    /// The way that it last steered.
    pub facing: Facing,
    /// The moves that it has unlocked.
    pub abilities: Abilities,
    /// What is laid over its tuning.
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
    entity: Option<Entity>,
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
        }
    }

    /// A character at rest.
    pub fn character(body: Body, position: Vec2) -> Self {
        Self { character: Some(default()), ..Self::new(body, position) }
    }

    /// A copy of an entity, if it has a [`Body`].
    pub fn from_entity(entity: EntityRef) -> Option<Self> {
        let is_character = entity.contains::<crate::Character>();
        Some(Self {
            body: *entity.get()?,
            position: *entity.get()?,
            velocity: *entity.get()?,
            acceleration: *entity.get()?,
            grounded: *entity.get()?,
            intent: entity.get().cloned().unwrap_or_default(),
            facing: entity.get().copied().unwrap_or_default(),
            abilities: entity.get().copied().unwrap_or_default(),
            modifiers: entity.get().copied().unwrap_or_default(),
            is_frozen: entity.contains::<Frozen>(),
            contacts: entity.get().cloned(),
            state: entity.get().cloned()?,
            stride: *entity.get()?,
            character: entity.get().filter(|_| is_character).cloned(),
            entity: Some(entity.id()),
        })
    }

    /// What it is doing, if it is a character.
    pub fn movement_state(&self) -> Option<MovementState> {
        Some(self.character.as_ref()?.movement_state(self.velocity.0, &self.grounded))
    }

    /// Frees it from any solid that it was put in, and grounds it if it was put on a floor. Its
    /// next step would begin by doing so.
    pub fn settle(&mut self, rules: &Rules, solids: &Solids) {
        crate::tick::prepare::prepare(&mut self.view(), rules, solids);
    }

    pub(crate) fn view(&mut self) -> BodyView<'_> {
        BodyView {
            entity: self.entity,
            body: &mut self.body,
            is_frozen: self.is_frozen,
            shortlist: None,
            is_character: self.character.is_some(),
            position: &mut self.position,
            velocity: &mut self.velocity,
            acceleration: &mut self.acceleration,
            grounded: &mut self.grounded,
            stride: &mut self.stride,
            state: &mut self.state,
            contacts: self.contacts.as_mut(),
        }
    }
}

/// One body's data, whether it lives in an [`Actor`] or in components.
pub(crate) struct BodyView<'a> {
    pub entity: Option<Entity>,
    pub body: &'a mut Body,
    pub is_frozen: bool,
    pub shortlist: Option<&'a Shortlist>,
    pub is_character: bool,
    pub position: &'a mut Vec2,
    pub velocity: &'a mut Vec2,
    pub acceleration: &'a mut Vec2,
    pub grounded: &'a mut Grounded,
    pub stride: &'a mut Stride,
    pub state: &'a mut BodyState,
    pub contacts: Option<&'a mut Contacts>,
}

impl<'a> BodyView<'a> {
    #[inline]
    pub fn nearby<'s>(&self, rules: &Rules, solids: &'s Solids) -> Nearby<'s>
    where
        'a: 's,
    {
        let filter = self.body.filter(self.entity);
        let mut nearby = Nearby::new(solids, self.body.legal_size(), filter, rules.floor_normal_y);
        nearby.shortlist = self.shortlist;
        nearby
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct BodyQuery {
    pub entity: Entity,
    pub body: &'static mut Body,
    pub is_frozen: Has<Frozen>,
    pub shortlist: &'static mut Shortlist,
    pub is_character: Has<crate::Character>,
    pub position: &'static mut Position,
    pub velocity: &'static mut Velocity,
    pub acceleration: &'static mut Acceleration,
    pub grounded: &'static mut Grounded,
    pub stride: &'static mut Stride,
    pub state: &'static mut BodyState,
    pub contacts: Option<&'static mut Contacts>,
    pub own_rules: Option<&'static OwnRules>,
}

impl BodyQueryItem<'_, '_> {
    /// Runs a rule. `Body`, `Grounded` and `Acceleration` are marked as changed only if they are.
    #[inline]
    pub fn with_view<T>(&mut self, rule: impl FnOnce(&mut BodyView) -> T) -> T {
        let (mut body, mut grounded, mut acceleration) =
            (*self.body, *self.grounded, *self.acceleration);
        let result = rule(&mut BodyView {
            entity: Some(self.entity),
            body: &mut body,
            is_frozen: self.is_frozen,
            shortlist: Some(&self.shortlist),
            is_character: self.is_character,
            position: &mut self.position,
            velocity: &mut self.velocity,
            acceleration: &mut acceleration,
            grounded: &mut grounded,
            stride: &mut self.stride,
            state: &mut self.state,
            contacts: self.contacts.as_deref_mut(),
        });
        self.body.set_if_neq(body);
        self.grounded.set_if_neq(grounded);
        self.acceleration.set_if_neq(acceleration);
        result
    }
}
