//! A body as the tick's rules see it.

use bevy::prelude::*;

use crate::{
    body::{Body, Grounded, contacts::Contacts, state::BodyState},
    collision::nearby::Nearby,
    position::Stride,
    solid::{index::Solids, shortlist::Shortlist},
    tuning::rules::Rules,
};

/// One body's data, whether it lives in an `Actor` or in components.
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

    /// Moves the centre to suit a new size. Everything that remembers the centre moves with it,
    /// so that this is no teleport.
    pub fn fit_size(&mut self, shift: Vec2) {
        self.state.size = self.body.legal_size();
        *self.position += shift;
        self.stride.to += shift;
        if let Some(ride) = &mut self.state.ride {
            ride.offset += shift;
        }
    }
}
