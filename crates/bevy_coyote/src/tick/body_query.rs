//! A body in a `World`, as the stages borrow it.

use bevy::{ecs::query::QueryData, prelude::*};

use crate::{
    body::{
        Acceleration, Body, Grounded, Velocity, contacts::Contacts, modifiers::Frozen,
        state::BodyState, view::BodyView,
    },
    character::Character,
    geometry::shortlist::Shortlist,
    position::{Position, Stride},
    solid::Solid,
    tuning::rule_book::OwnRules,
};

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct BodyQuery {
    pub entity: Entity,
    pub body: &'static mut Body,
    pub is_frozen: Has<Frozen>,
    pub shortlist: &'static mut Shortlist,
    pub is_character: Has<Character>,
    pub is_solid: Has<Solid>,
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
    /// Runs a rule, in the body's frame. `Body`, `Position`, `Grounded` and `Acceleration` are
    /// marked as changed only if they are.
    #[inline(always)]
    pub fn with_view<T>(&mut self, rule: impl FnOnce(&mut BodyView) -> T) -> T {
        let (mut body, mut position, mut grounded, mut acceleration) =
            (*self.body, self.position.0, *self.grounded, *self.acceleration);
        let view = BodyView {
            entity: Some(self.entity),
            body: &mut body,
            is_frozen: self.is_frozen,
            shortlist: Some(&self.shortlist),
            is_character: self.is_character,
            is_solid: self.is_solid,
            position: &mut position,
            velocity: &mut self.velocity,
            acceleration: &mut acceleration,
            grounded: &mut grounded,
            stride: &mut self.stride,
            state: &mut self.state,
            contacts: self.contacts.as_deref_mut(),
            blind_from: f32::INFINITY,
        };
        let result = view.in_own_frame(rule);
        self.body.set_if_neq(body);
        self.position.set_if_neq(Position(position));
        self.grounded.set_if_neq(grounded);
        self.acceleration.set_if_neq(acceleration);
        result
    }
}
