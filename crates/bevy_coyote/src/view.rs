//! A body as the tick's rules see it.

use bevy::{ecs::query::QueryData, prelude::*};

use crate::{
    Acceleration, Body, BodyState, Contacts, Frozen, Grounded, Position, Rules, Solids, Stride,
    Velocity, collision::Nearby, solid::shortlist::Shortlist, tuning::rule_book::OwnRules,
};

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

    /// Moves the centre up to suit a new size. Everything that remembers the centre moves with it,
    /// so that this is no teleport.
    pub fn fit_size(&mut self, rise: f32) {
        self.state.size = self.body.legal_size();
        self.position.y += rise;
        self.stride.to.y += rise;
        if let Some(ride) = &mut self.state.ride {
            ride.offset.y += rise;
        }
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
