//! Solid bodies at rest. A tick that changed nothing would change nothing again, so it is skipped
//! until the body is given something else, or a solid near it changes.

use std::{cmp::Reverse, ops::ControlFlow};

use bevy::prelude::*;

use crate::{
    body::{Body, Grounded, state::BodyState, view::BodyView},
    position::Stride,
    solid::index::Solids,
    tick::{
        bodies::Bodies,
        floor_resolve::{ride, sweep},
        solver::{Phase, Solve, Solver, order::Turn},
    },
    tuning::rules::Rules,
};

/// All that a body's result depends on, but for the solids around it.
#[derive(Clone, Debug)]
pub(super) struct Rest {
    body: Body,
    stride: Stride,
    velocity: Vec2,
    grounded: Grounded,
    state: BodyState,
    rules: [f32; 3],
}

impl Rest {
    /// False for a body that is sure to do more than stand there.
    #[inline]
    fn is_possible(body: &BodyView) -> bool {
        // One that presses sideways, as on a belt, changes the order in which others move.
        let sideways = [body.velocity.x, body.stride.motion().x, body.grounded.surface().conveyor];
        (sideways == [0.0; 3] && body.stride.ends_at(*body.position))
            && (!body.is_character && !body.is_frozen && body.contacts.is_none())
            && body.acceleration.is_finite()
    }

    fn of(body: &BodyView, rules: &Rules) -> Self {
        Self {
            body: *body.body,
            stride: *body.stride,
            velocity: *body.velocity,
            grounded: *body.grounded,
            state: body.state.clone(),
            rules: Self::numbers_of(rules),
        }
    }

    fn numbers_of(rules: &Rules) -> [f32; 3] {
        [rules.dt, rules.floor_normal_y, rules.max_gradient]
    }

    #[inline]
    fn is_of(&self, view: &BodyView, its_rules: &Rules) -> bool {
        let Self { body, stride, velocity, grounded, state, rules } = self;
        (body == view.body && stride == view.stride && velocity == view.velocity)
            && (grounded == view.grounded
                && state == view.state
                && *rules == Self::numbers_of(its_rules))
    }

    fn motion(&self) -> Vec2 {
        self.stride.to - self.stride.from
    }

    /// Whether a tick that began with this left the body as [`Solver::stays_at_rest`] would.
    fn has_led_to(&self, body: &BodyView) -> bool {
        (body.stride.from == self.stride.from && body.stride.ends_at(self.stride.from))
            && (body.velocity.to_array().map(f32::to_bits) == [0; 2])
            && (*body.grounded == self.grounded && *body.state == self.state)
    }
}

impl Solver {
    /// Ends a body's tick at once, if it is known to end at rest.
    #[inline]
    pub(super) fn stays_at_rest(
        &mut self,
        entity: Entity,
        body: &mut BodyView,
        rules: &Rules,
        solids: &mut Solids,
    ) -> bool {
        let may_rest = Rest::is_possible(body);
        let is_known = || self.rests.get(&entity).is_some_and(|rest| rest.is_of(body, rules));
        if may_rest && solids.is_resting(entity) && is_known() {
            body.stride.to = body.stride.from;
            (*body.position, *body.velocity) = (body.stride.from, Vec2::ZERO);
            return true;
        }
        solids.wake(entity);
        match may_rest {
            true => self.rests.insert(entity, Rest::of(body, rules)),
            false => self.rests.remove(&entity),
        };
        false
    }
}

impl<B: Bodies> Solve<'_, B> {
    /// The member for a solid body. One at rest joins as if it had been a member all along.
    pub(super) fn member(&mut self, entity: Entity) -> Option<usize> {
        if let Some(&member) = self.solver.member_of.get(&entity) {
            return Some(member);
        }
        let rest = self.solver.rests.get(&entity)?;
        let (mut motion, velocity) = (rest.motion(), rest.velocity);
        self.solids.get(entity).filter(|placed| placed.is_body())?;
        let member = self.bodies.with(entity, |body, rules| {
            (body.frame() == self.frame).then(|| {
                ride::check_floor(body, &mut motion, rules, self.solids);
                self.solver.add(entity, body, motion)
            })
        })??;
        self.solids.wake(entity);

        let joined = &mut self.solver.members[member];
        let has_had_turn = joined.place < self.cursor;
        if has_had_turn {
            joined.turn = Turn::Done;
        } else {
            self.solver.queue.push(Reverse((joined.place, member)));
        }
        if self.phase == Phase::Ride || self.phase == Phase::Stride && !has_had_turn {
            self.with(member, |body, _, _| *body.velocity = velocity);
        } else {
            joined.motion = Vec2::ZERO;
        }
        Some(member)
    }

    pub(super) fn enrol_woken(&mut self) {
        while let Some(entity) = self.solids.pop_woken() {
            self.member(entity);
        }
    }

    pub(super) fn put_to_rest(&mut self) {
        let Self { solver, bodies, solids, .. } = self;
        for member in &solver.members {
            let Some(rest) = solver.rests.get(&member.entity) else { continue };
            let watched = bodies.with(member.entity, |body, rules| {
                let reach = sweep::reach(rest.motion(), 0.0, rules);
                let mut nearby = rest.has_led_to(body).then(|| body.nearby(rules, solids))?;
                nearby.gather(*body.position, Vec2::ZERO);
                // One that is in a solid looks further for a way out.
                let is_free = !nearby
                    .parts
                    .iter()
                    .any(|part| !part.one_way && nearby.overlaps(part, *body.position, 1.0));
                is_free.then(|| body.frame().rect_to_world(nearby.region(*body.position, reach)))
            });
            if let Some(region) = watched.flatten().filter(|&region| is_calm(solids, region)) {
                solids.put_to_rest(member.entity, region);
            }
        }
    }
}

fn is_calm(solids: &Solids, region: Rect) -> bool {
    let search = solids.visit_moving(region, None, |placed| match placed.has_moved() {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    });
    search.is_continue()
}
