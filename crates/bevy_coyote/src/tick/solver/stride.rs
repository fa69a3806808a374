//! A solid body's own move.

use bevy::prelude::*;

use crate::{
    body::view::BodyCopy,
    tick::{
        bodies::Bodies,
        floor_resolve::{sweep::sweep, walk},
        solver::{
            Solve,
            order::{Turn, is_ahead, slack, swept},
            shift::{Force, in_the_way},
        },
    },
};

/// A move that still pins a body after it has been shortened this often is not made.
const MAX_CUTS: usize = 3;
/// How many of the bodies that wait for this one are tried for a meeting head on.
const WAITING_TRIED: usize = 8;

impl<B: Bodies> Solve<'_, B> {
    pub(super) fn stride(&mut self, member: usize) {
        if self.is_behind(member) {
            self.follow_floor(member, Force::Own);
        }
        let (area, wanted) = (self.area(member), self.solver.members[member].motion);
        let mut motion = wanted;
        if motion.x != 0.0 {
            motion.x = self.share_of_gap(area, motion);
        }
        if motion.x != 0.0 || motion.y > 0.0 {
            let climb = self.with(member, |body, rules, _| {
                walk::step_height(body, rules) + motion.x.abs() * rules.max_gradient
            });
            let region = swept(swept(area, motion), vec2(0.0, climb));
            motion = self.spare_plain_bodies(member, region, motion);
            if !self.solid_bodies_in(region, |other| is_ahead(area, Vec2::Y, other)).is_empty() {
                let end = self.try_sweep(member, motion);
                let above =
                    self.with(member, |body, rules, solids| in_the_way(body, end, rules, solids));
                self.make_way(&above, Force::Own);
            }
        }
        self.sweep(member, motion);
        if motion != wanted {
            // What held it back may be a plain body, whose leaving would not wake it.
            self.solver.rests.remove(&self.solver.members[member].entity);
            self.with(member, |body, _, _| {
                let kept = motion.cmpeq(wanted);
                *body.velocity = Vec2::select(kept, *body.velocity, Vec2::ZERO);
                body.state.momentum = Vec2::select(kept, body.state.momentum, Vec2::ZERO);
                body.state.last_speed = body.velocity.x;
            });
        }
    }

    /// Two bodies that meet head on each cover a part of the gap, by their speeds. Otherwise the
    /// one that goes first would take all of it.
    fn share_of_gap(&mut self, area: Rect, motion: Vec2) -> f32 {
        let (side, mut distance) = (motion.x.signum(), motion.x.abs());
        let waiting = self.solver.visits.iter().rev().take(WAITING_TRIED).map(|(other, _)| *other);
        for other in waiting.collect::<smallvec::SmallVec<[_; WAITING_TRIED]>>() {
            let closing = -side * self.solver.members[other].motion.x;
            if self.solver.members[other].turn != Turn::Started || closing <= 0.0 {
                continue;
            }
            let place = self.area(other);
            let gap = if side > 0.0 { place.min.x - area.max.x } else { area.min.x - place.max.x };
            let is_level =
                place.max.y.min(area.max.y) - place.min.y.max(area.min.y) > slack(area).y;
            if is_level && gap > slack(area).x {
                distance = distance.min(gap * motion.x.abs() / (motion.x.abs() + closing));
            }
        }
        distance * side
    }

    /// Shortens a move that would leave a plain body no room. Only a fall goes on, and crushes.
    fn spare_plain_bodies(&mut self, member: usize, region: Rect, mut motion: Vec2) -> Vec2 {
        let mut is_any_near = false;
        self.search_plain_bodies(region, |_| is_any_near = true);
        if !is_any_near {
            return motion;
        }
        let (start, is_grounded) =
            self.with(member, |body, _, _| (*body.position, body.grounded.is_grounded()));
        for cut in 0..=MAX_CUTS {
            let end = self.try_sweep(member, motion);
            let Some(crush) = self.pinned_by(member, end) else { break };
            let axis = if is_grounded && motion.y <= 0.0 { 0 } else { crush.axis() };
            if axis == 1 && motion.y <= 0.0 {
                break;
            }
            let made = (end - start).abs();
            let share = 1.0 - crush.shortfall.abs().element_sum() / made[crush.axis()];
            let share = if cut < MAX_CUTS { share.max(0.0) } else { 0.0 };
            motion[axis] = (made[axis] * share).copysign(motion[axis]);
        }
        motion
    }

    /// Where a member's own move would end, if the solid bodies above it gave way.
    fn try_sweep(&mut self, member: usize, motion: Vec2) -> Vec2 {
        let area = self.area(member);
        self.with(member, |body, rules, solids| {
            let mut copy = BodyCopy::of(body).blind_to_bodies_from(area.max.y - slack(area).y);
            let mut view = copy.view();
            sweep(&mut view, motion, rules, solids);
            *view.position
        })
    }
}
