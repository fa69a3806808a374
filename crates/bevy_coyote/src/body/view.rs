//! A body as the tick's rules see it.

use bevy::prelude::*;

use crate::{
    body::{Body, Grounded, contacts::Contacts, state::BodyState},
    collision::nearby::{Filter, Nearby},
    geometry::{cardinal::CardinalDir, shortlist::Shortlist},
    position::Stride,
    solid::index::Solids,
    tuning::rules::Rules,
};

/// One body's data, whether it lives in an `Actor` or in components. Rules get it through
/// [`Self::in_own_frame`], so to them y is always up.
pub(crate) struct BodyView<'a> {
    pub entity: Option<Entity>,
    pub body: &'a mut Body,
    pub is_frozen: bool,
    pub shortlist: Option<&'a Shortlist>,
    pub is_character: bool,
    pub is_solid: bool,
    pub position: &'a mut Vec2,
    pub velocity: &'a mut Vec2,
    pub acceleration: &'a mut Vec2,
    pub grounded: &'a mut Grounded,
    pub stride: &'a mut Stride,
    pub state: &'a mut BodyState,
    pub contacts: Option<&'a mut Contacts>,
    /// See [`Filter::blind_from`].
    pub blind_from: f32,
}

/// A body to try a move on.
pub(crate) struct BodyCopy {
    entity: Option<Entity>,
    body: Body,
    is_frozen: bool,
    is_character: bool,
    is_solid: bool,
    motion: [Vec2; 3],
    grounded: Grounded,
    stride: Stride,
    state: BodyState,
    blind_from: f32,
}

impl BodyCopy {
    pub fn of(view: &BodyView) -> Self {
        Self {
            entity: view.entity,
            body: *view.body,
            is_frozen: view.is_frozen,
            is_character: view.is_character,
            is_solid: view.is_solid,
            motion: [*view.position, *view.velocity, *view.acceleration],
            grounded: *view.grounded,
            stride: *view.stride,
            state: view.state.clone(),
            blind_from: view.blind_from,
        }
    }

    pub fn blind_to_bodies_from(self, blind_from: f32) -> Self {
        Self { blind_from, ..self }
    }

    pub fn view(&mut self) -> BodyView<'_> {
        let [position, velocity, acceleration] = &mut self.motion;
        BodyView {
            entity: self.entity,
            body: &mut self.body,
            is_frozen: self.is_frozen,
            shortlist: None,
            is_character: self.is_character,
            is_solid: self.is_solid,
            position,
            velocity,
            acceleration,
            grounded: &mut self.grounded,
            stride: &mut self.stride,
            state: &mut self.state,
            contacts: None,
            blind_from: self.blind_from,
        }
    }
}

impl<'a> BodyView<'a> {
    /// Turns the data from the world's frame into the body's, runs a rule, and turns it back.
    #[inline(always)]
    pub fn in_own_frame<T>(mut self, rule: impl FnOnce(&mut Self) -> T) -> T {
        let frame = self.frame();
        if frame != CardinalDir::Down {
            self.convert(|vector| frame.to_body(vector));
        }
        let result = rule(&mut self);
        // The rule may have turned the body.
        let frame = self.frame();
        if frame != CardinalDir::Down {
            self.convert(|vector| frame.to_world(vector));
        }
        result
    }

    /// Changes the frame of all that is stored in the world's.
    #[cold]
    pub fn convert(&mut self, convert: impl Fn(Vec2) -> Vec2) {
        let Stride { from, to, .. } = self.stride;
        for vector in [&mut *self.position, self.velocity, self.acceleration, from, to] {
            *vector = convert(*vector);
        }
        *self.grounded = self.grounded.converted(convert);
    }

    #[inline]
    pub fn frame(&self) -> CardinalDir {
        self.state.frame(self.body)
    }

    /// The size of its box along the world's axes.
    #[inline]
    pub fn world_size(&self) -> Vec2 {
        self.frame().turn_size(self.body.legal_size())
    }

    #[inline]
    pub fn filter(&self) -> Filter {
        let (layers, except) = (self.body.blocked_by, self.state.last_carrier);
        Filter {
            layers,
            own: self.entity,
            except,
            blind_from: self.blind_from,
            frame: self.frame(),
        }
    }

    #[inline(always)]
    pub fn nearby<'s>(&self, rules: &Rules, solids: &'s Solids) -> Nearby<'s>
    where
        'a: 's,
    {
        let filter = self.filter();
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
            ride.shift(shift);
        }
    }
}
