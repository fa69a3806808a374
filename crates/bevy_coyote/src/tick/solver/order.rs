//! Who goes first: a body's floor, then what is ahead of it, and then the body. So a stack or a row
//! moves as one, whichever way it goes.

use std::{cmp::Reverse, ops::ControlFlow};

use bevy::{math::FloatOrd, prelude::*};
use smallvec::SmallVec;

use crate::{
    solid::placed::{Placed, rounding_slack},
    tick::{
        bodies::Bodies,
        solver::{Phase, Solve},
    },
};

/// An order from the bottom up that is the same in a mirror. Only twins in one spot need the entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place([FloatOrd; 5], Entity);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Turn {
    Waiting,
    /// It waits for others to go first.
    Started,
    Done,
}

/// What is next for a member, in a depth-first search with no recursion.
#[derive(Clone, Copy, Debug)]
pub(super) enum Visit {
    Floor,
    Ahead,
    Move,
}

impl Place {
    pub const FIRST: Self = Self([FloatOrd(f32::NEG_INFINITY); 5], Entity::PLACEHOLDER);
    const LAST: Self = Self([FloatOrd(f32::INFINITY); 5], Entity::PLACEHOLDER);

    pub fn entity(&self) -> Entity {
        self.1
    }

    pub fn of(entity: Entity, centre: Vec2, size: Vec2) -> Self {
        Self(
            [centre.y - 0.5 * size.y, centre.x.abs(), size.x, size.y, centre.x].map(FloatOrd),
            entity,
        )
    }
}

impl<B: Bodies> Solve<'_, B> {
    pub(super) fn take_turns(&mut self, phase: Phase, act: impl Fn(&mut Self, usize)) {
        self.enrol_woken();
        (self.phase, self.cursor) = (phase, Place::FIRST);
        self.solver.queue.clear();
        for (index, member) in self.solver.members.iter_mut().enumerate() {
            member.turn = Turn::Waiting;
            self.solver.queue.push(Reverse((member.place, index)));
        }
        while let Some(Reverse((place, first))) = self.solver.queue.pop() {
            self.cursor = place;
            self.solver.visits.push((first, Visit::Floor));
            while let Some((member, visit)) = self.solver.visits.pop() {
                match visit {
                    Visit::Floor => self.wait_for_floor(member),
                    Visit::Ahead => self.wait_for_those_ahead(member),
                    Visit::Move => {
                        act(self, member);
                        self.solver.members[member].turn = Turn::Done;
                    }
                }
            }
            self.enrol_woken();
        }
        self.cursor = Place::LAST;
    }

    fn wait_for_floor(&mut self, member: usize) {
        if self.solver.members[member].turn == Turn::Waiting {
            self.solver.members[member].turn = Turn::Started;
            self.solver.visits.push((member, Visit::Ahead));
            if let Some(floor) = self.floor_of(member) {
                self.solver.visits.push((floor, Visit::Floor));
            }
        }
    }

    fn wait_for_those_ahead(&mut self, member: usize) {
        self.solver.visits.push((member, Visit::Move));
        let (area, mut motion) = (self.area(member), self.carry(member));
        if self.phase == Phase::Stride {
            motion += self.solver.members[member].motion;
        }
        if motion == Vec2::ZERO {
            return;
        }
        // Twice as far, for one that comes the other way.
        let mut region = swept(area, motion * vec2(2.0, 1.0));
        if self.phase == Phase::Stride && motion.x != 0.0 {
            // A plain body in between passes a push on.
            let way = region;
            self.search_plain_bodies(way, |other| {
                region = region.union(swept(other.bounds(), motion));
            });
        }
        let mut ahead = SmallVec::<[(Place, usize); 8]>::new();
        for (entity, place) in self.solid_bodies_in(region, |other| is_ahead(area, motion, other)) {
            let Some(other) = self.member(entity) else { continue };
            let floor = self.floor_of(other).map(|floor| self.solver.members[floor].turn);
            // What is stacked above is lifted instead. Its floor may have to wait for this member.
            let is_stacked = floor.is_some() && is_ahead(area, Vec2::Y, place);
            if floor != Some(Turn::Started) && !is_stacked {
                ahead.push((self.solver.members[other].place, other));
            }
        }
        ahead.sort_unstable();
        self.solver.visits.extend(ahead.iter().rev().map(|&(_, other)| (other, Visit::Floor)));
    }

    pub(super) fn floor_of(&mut self, member: usize) -> Option<usize> {
        let floor = self.with(member, |body, _, _| body.grounded.entity())?;
        self.member(floor)
    }

    /// A member's box, where it is now.
    pub(super) fn area(&mut self, member: usize) -> Rect {
        self.with(member, |body, _, _| {
            let half_size = 0.5 * body.body.legal_size();
            Rect { min: *body.position - half_size, max: *body.position + half_size }
        })
    }

    /// The solid bodies that touch a region and pass a test, with their boxes, in no set order.
    pub(super) fn solid_bodies_in(
        &self,
        region: Rect,
        counts: impl Fn(Rect) -> bool,
    ) -> SmallVec<[(Entity, Rect); 8]> {
        let mut found = SmallVec::new();
        let _ =
            self.solids.visit_moving(self.frame.rect_to_world(region), None, |placed: &Placed| {
                let bounds = self.frame.rect_to_body(placed.bounds());
                if placed.is_body() && counts(bounds) {
                    found.push((placed.entity, bounds));
                }
                ControlFlow::Continue(())
            });
        found
    }
}

pub(super) fn swept(area: Rect, motion: Vec2) -> Rect {
    Rect { min: area.min + motion.min(Vec2::ZERO), max: area.max + motion.max(Vec2::ZERO) }
}

/// More than the rounding errors of a box's sides.
pub(super) fn slack(area: Rect) -> Vec2 {
    rounding_slack(area.min.abs().max(area.max.abs()))
}

/// Whether `other` is wholly beyond a side of `area` that leads.
pub(super) fn is_ahead(area: Rect, motion: Vec2, other: Rect) -> bool {
    let forwards = motion.cmpgt(Vec2::ZERO) & other.min.cmpge(area.max - slack(area));
    let backwards = motion.cmplt(Vec2::ZERO) & other.max.cmple(area.min + slack(area));
    (forwards | backwards).any()
}
