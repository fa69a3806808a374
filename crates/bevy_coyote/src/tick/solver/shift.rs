//! Moving a solid body from outside: with its floor, or out of the way of another.

use bevy::prelude::*;
use smallvec::SmallVec;

use crate::{
    body::view::{BodyCopy, BodyView},
    solid::index::Solids,
    tick::{
        bodies::Bodies,
        floor_resolve::{
            displace::{Mode, displace},
            ride,
        },
        solver::{Phase, Solve},
    },
    tuning::rules::Rules,
};

/// How hard a body presses on the solid bodies in its way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Force {
    /// It lifts crates, and what stands on a solid body.
    Own,
    /// It lifts any of them.
    Carry,
    /// A moving solid is behind it, so they give way in any direction.
    Push,
}

/// A step in a chain of shifts, which needs no recursion however long a row is.
#[derive(Clone, Copy, Debug)]
pub(super) enum Shift {
    /// A member that was at `from` has to move by this much, along one axis.
    MakeWay { member: usize, from: Vec2, by: Vec2, force: Force },
    /// Those in its way have moved, as far as they could.
    Move { member: usize, target: Vec2, mode: Mode },
}

/// Solid bodies, and how far each has to move.
pub(super) type InTheWay = SmallVec<[(Entity, Vec2); 4]>;

impl<B: Bodies> Solve<'_, B> {
    /// How far a member has to go to be where its floor would have it.
    pub(super) fn carry(&mut self, member: usize) -> Vec2 {
        self.carry_target(member) - self.with(member, |body, _, _| *body.position)
    }

    /// Whether a member or its floor has been moved since it last followed that floor.
    pub(super) fn is_behind(&mut self, member: usize) -> bool {
        self.solver.members[member].is_shifted || self.carry(member) != Vec2::ZERO
    }

    fn carry_target(&mut self, member: usize) -> Vec2 {
        let anchor = self.solver.members[member].anchor;
        let is_first = self.phase == Phase::Ride;
        self.with(member, |body, rules, solids| {
            let floor = body.grounded.entity().and_then(|floor| solids.get(floor));
            match body.state.ride.zip(floor) {
                Some((ride, floor)) if ride.follow(floor, body.frame()) == ride => anchor,
                Some((ride, floor)) => ride::ride_target(body, ride, floor, rules, solids),
                None if is_first && body.state.is_towed => ride::tow_target(body, rules),
                None => *body.position,
            }
        })
    }

    pub(super) fn follow_floor(&mut self, member: usize, force: Force) {
        let mut target = self.carry_target(member);
        if force == Force::Own {
            let position = self.with(member, |body, _, _| *body.position);
            if let Some(shortfall) = self.pinned_by(member, target).map(|crush| crush.shortfall) {
                target.x -= shortfall
                    .x
                    .abs()
                    .min((target - position).x.abs())
                    .copysign(target.x - position.x);
            }
        }
        self.chains += 1;
        self.solver.members[member].crush = None;
        self.start_shift(member, target, Mode::Carried, force);
        self.finish_shifts();

        let end = self.with(member, |body, _, solids| {
            let floor = body.grounded.entity().and_then(|floor| solids.get(floor));
            let frame = body.frame();
            if let Some((ride, floor)) = body.state.ride.as_mut().zip(floor) {
                *ride = ride.follow(floor, frame);
                // On a floor that turns, the sweep that comes next finds the new place.
                if ride.rotation.is_none() {
                    let is_exact = ride.place().cmpeq(*body.position);
                    ride.offset =
                        Vec2::select(is_exact, ride.offset, *body.position - ride.solid_at);
                }
            }
            *body.position
        });
        let member = &mut self.solver.members[member];
        (member.anchor, member.is_shifted) = (end, false);
    }

    /// Moves solid bodies out of the way of something else.
    pub(super) fn make_way(&mut self, in_the_way: &InTheWay, force: Force) {
        self.chains += 1;
        self.ask_to_make_way(in_the_way, force);
        self.finish_shifts();
    }

    fn ask_to_make_way(&mut self, in_the_way: &InTheWay, force: Force) {
        for &(entity, by) in in_the_way.iter().rev() {
            let is_crate = self.solids.get(entity).is_some_and(|placed| placed.is_pushable());
            let Some(member) = self.member(entity) else { continue };
            let yields = match force {
                Force::Own => by.y > 0.0 && (is_crate || self.floor_of(member).is_some()),
                Force::Carry => by.y > 0.0,
                Force::Push => true,
            };
            if yields {
                let from = self.with(member, |body, _, _| *body.position);
                self.solver.shifts.push(Shift::MakeWay { member, from, by, force });
            }
        }
    }

    /// Tries a move as if no other solid body were there, and asks those that are to make way.
    fn start_shift(&mut self, member: usize, target: Vec2, mode: Mode, force: Force) {
        let attempt = self.with(member, |body, rules, solids| {
            let mut copy = BodyCopy::of(body).blind_to_bodies_from(f32::NEG_INFINITY);
            let trial = displace(&mut copy.view(), target, mode, rules, solids);
            let is_still = [target, trial.position] == [*body.position; 2] && trial.crush.is_none();
            (!is_still).then(|| (in_the_way(body, trial.position, rules, solids), trial.pushed))
        });
        if let Some((in_the_way, pushed)) = attempt {
            self.solver.members[member].is_shifting = true;
            self.solver.shifts.push(Shift::Move { member, target, mode });
            self.ask_to_make_way(
                &in_the_way,
                if pushed == Vec2::ZERO { force } else { Force::Push },
            );
        }
    }

    fn finish_shifts(&mut self) {
        while let Some(shift) = self.solver.shifts.pop() {
            match shift {
                Shift::MakeWay { member, from, by, force } => {
                    let position = self.with(member, |body, _, _| *body.position);
                    let target = Vec2::select(by.cmpeq(Vec2::ZERO), position, from + by);
                    let known = &self.solver.members[member];
                    // Without this, a wall of crates that is blocked would be tried along each path.
                    let is_blocked = known.blocked_in[way(by)] == self.chains;
                    if (target - position).dot(by) > 0.0 && !known.is_shifting && !is_blocked {
                        self.start_shift(member, target, Mode::Shoved, force);
                    }
                }
                Shift::Move { member, target, mode } => self.shift(member, target, mode),
            }
        }
    }

    fn shift(&mut self, member: usize, target: Vec2, mode: Mode) {
        let (from, to, pushed, crush) = self.with(member, |body, rules, solids| {
            let (from, result) = (*body.position, displace(body, target, mode, rules, solids));
            (*body.position, body.stride.to) = (result.position, result.position);
            (from, result.position, result.pushed, result.crush)
        });
        let known = &mut self.solver.members[member];
        (known.is_shifting, known.crush) = (false, crush);
        known.is_shifted |= to != from;
        ride::take_push(&mut known.motion, if mode == Mode::Shoved { to - from } else { pushed });
        if mode == Mode::Shoved && (target - to).dot(target - from) > 0.0 {
            known.blocked_in[way(target - from)] = self.chains;
        }
        self.publish(member);
    }
}

/// A number for each of left, right, down and up.
fn way(motion: Vec2) -> usize {
    2 * usize::from(motion.x == 0.0) + usize::from(motion.element_sum() > 0.0)
}

/// The solid bodies that a body would meet on a straight way to `end`, and how far each is in it.
pub(super) fn in_the_way(body: &BodyView, end: Vec2, rules: &Rules, solids: &Solids) -> InTheWay {
    let (start, mut nearby) = (*body.position, body.nearby(rules, solids));
    nearby.gather(start.midpoint(end), 0.5 * (end - start).abs());
    let bodies = nearby.parts.iter().filter(|part| part.placed.is_body());
    let met = bodies.filter_map(|part| {
        let (_, face) = nearby.cast(part, start, end - start)?;
        Some((part.placed.entity, end - face.place(end, nearby.side(&face))))
    });
    met.collect()
}
