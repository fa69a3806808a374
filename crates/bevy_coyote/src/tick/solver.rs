//! Resolves the bodies that are also solids, such as crates. They go before all other bodies, to
//! which they are then moving solids that have already moved.
//!
//! No move here ever ends inside another solid body: what is in the way moves first, or blocks.
//! So a body's result depends only on the bodies that it touches, directly or through others.
//!
//! The bodies that fall one way are resolved together, in their frame. Those that fall another way
//! have a pass of their own, and are only obstacles in this one.

mod order;
mod pin;
mod rest;
pub(crate) mod settle;
mod shift;
mod stride;

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use crate::{
    body::view::BodyView,
    geometry::{box_list::BoxList, cardinal::CardinalDir},
    solid::index::Solids,
    tick::{
        bodies::{Bodies, Kind, WorldBodies},
        floor_resolve::{
            displace::review_crush, press::Crush, ride, sweep::sweep, take_back_move, trap,
        },
        solver::{
            order::{Place, Turn, Visit},
            rest::Rest,
            shift::{Force, Shift},
        },
    },
    tuning::rules::Rules,
};

/// Holds only caches, and lists that are kept for their memory. Results are the same without it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Solver {
    members: Vec<Member>,
    member_of: EntityHashMap<usize>,
    queue: BinaryHeap<Reverse<(Place, usize)>>,
    visits: Vec<(usize, Visit)>,
    shifts: Vec<Shift>,
    plain_bodies: BoxList,
    rests: EntityHashMap<Rest>,
    is_any_towed: bool,
}

/// A solid body that is awake in this tick.
#[derive(Clone, Debug)]
struct Member {
    entity: Entity,
    place: Place,
    turn: Turn,
    /// The move that it has yet to make by itself.
    motion: Vec2,
    /// Where it was when it last followed its floor.
    anchor: Vec2,
    /// Whether something has moved it since then.
    is_shifted: bool,
    is_shifting: bool,
    /// The last chain of shifts in which it was blocked, for each of the four ways.
    blocked_in: [u32; 4],
    crush: Option<Crush>,
}

/// Each member has one turn in each of these.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Phase {
    /// Moving solids carry and push it.
    Ride,
    /// It makes its own move, and lifts what stands on it.
    Stride,
    /// It follows a floor that moved after its turn.
    CatchUp,
}

/// One tick's work.
struct Solve<'a, B> {
    solver: &'a mut Solver,
    bodies: &'a mut B,
    solids: &'a mut Solids,
    frame: CardinalDir,
    phase: Phase,
    /// Each body before this place has had its turn in this phase.
    cursor: Place,
    chains: u32,
    crushed: Vec<usize>,
    has_listed_plain_bodies: bool,
}

impl Solver {
    pub fn resolve(&mut self, bodies: &mut impl Bodies, solids: &mut Solids) {
        let mut counts = [0; 4];
        for frame in CardinalDir::ALL {
            // The first pass finds out which others are needed.
            if frame == CardinalDir::Down || counts[frame as usize] > 0 {
                counts = self.begin(frame, bodies, solids);
            }
            if counts[frame as usize] > 0 {
                self.solve(frame, bodies, solids);
            }
        }
        if self.rests.len() > counts.iter().sum() {
            self.rests.retain(|&entity, _| solids.is_resting(entity));
        }
    }

    fn solve(&mut self, frame: CardinalDir, bodies: &mut impl Bodies, solids: &mut Solids) {
        let mut solve = Solve {
            solver: self,
            bodies,
            solids,
            frame,
            phase: Phase::Ride,
            cursor: Place::FIRST,
            chains: 0,
            crushed: Vec::new(),
            has_listed_plain_bodies: false,
        };
        if solve.solids.has_moving_besides_bodies() || solve.solver.is_any_towed {
            solve.take_turns(Phase::Ride, |solve, member| solve.follow_floor(member, Force::Carry));
            solve.pass_on_pushes();
            solve.report_crushes();
        }
        solve.take_turns(Phase::Stride, Solve::stride);
        solve.take_turns(Phase::CatchUp, Solve::catch_up);
        solve.review_crushes();
        solve.put_to_rest();
    }

    /// Takes back the move of each body in a frame, and returns how many bodies each frame has.
    fn begin(
        &mut self,
        frame: CardinalDir,
        bodies: &mut impl Bodies,
        solids: &mut Solids,
    ) -> [usize; 4] {
        self.members.clear();
        self.is_any_towed = false;
        self.member_of.clear();
        solids.forget_woken();
        let mut counts = [0; 4];
        bodies.for_each(Kind::Solid, |entity, body, rules| {
            counts[body.frame() as usize] += 1;
            if body.frame() == frame && !self.stays_at_rest(entity, body, rules, solids) {
                let motion = take_back_move(body, rules, solids);
                self.add(entity, body, motion);
            }
        });
        for member in &self.members {
            let place = frame.to_world(member.anchor);
            solids.set_motion(member.entity, place, place);
        }
        for Member { entity, motion, .. } in &mut self.members {
            bodies.with(*entity, |body, rules| {
                // A move may have resized it since it was indexed.
                solids.fit_crate(*entity, body.world_size());
                ride::check_floor(body, motion, rules, solids);
                self.is_any_towed |= body.state.is_towed;
            });
        }
        counts
    }

    fn add(&mut self, entity: Entity, body: &BodyView, motion: Vec2) -> usize {
        self.member_of.insert(entity, self.members.len());
        self.members.push(Member {
            entity,
            place: Place::of(entity, body.stride.from, body.body.legal_size()),
            turn: Turn::Waiting,
            motion,
            anchor: body.stride.from,
            is_shifted: false,
            is_shifting: false,
            blocked_in: [0; 4],
            crush: None,
        });
        self.members.len() - 1
    }
}

impl<B: Bodies> Solve<'_, B> {
    /// Runs a rule on a member's body.
    fn with<T: Default>(
        &mut self,
        member: usize,
        rule: impl FnOnce(&mut BodyView, &Rules, &Solids) -> T,
    ) -> T {
        let (entity, solids) = (self.solver.members[member].entity, &*self.solids);
        self.bodies.with(entity, |body, rules| rule(body, rules, solids)).unwrap_or_default()
    }

    /// Shows the other bodies where a member now is.
    fn publish(&mut self, member: usize) {
        let (from, to) = self.with(member, |body, _, _| (body.stride.from, *body.position));
        let [from, to] = [from, to].map(|place| self.frame.to_world(place));
        self.solids.set_motion(self.solver.members[member].entity, from, to);
    }

    /// What blocked a member may have been moved away since, so each is tried once more.
    fn report_crushes(&mut self) {
        let members = self.solver.members.iter().enumerate();
        let mut crushed: Vec<_> = members
            .filter(|(_, one)| one.crush.is_some())
            .map(|(at, one)| (one.place, at))
            .collect();
        crushed.sort_unstable();
        for (_, member) in crushed {
            self.follow_floor(member, Force::Carry);
            if let Some(crush) = self.solver.members[member].crush {
                self.with(member, |body, _, _| trap::crush(body.state, crush));
                self.crushed.push(member);
            }
        }
    }

    fn review_crushes(&mut self) {
        for member in std::mem::take(&mut self.crushed) {
            self.with(member, review_crush);
            self.publish(member);
        }
    }

    fn catch_up(&mut self, member: usize) {
        if self.is_behind(member) {
            self.follow_floor(member, Force::Own);
            self.sweep(member, Vec2::ZERO);
        }
    }

    fn sweep(&mut self, member: usize, motion: Vec2) {
        let end = self.with(member, |body, rules, solids| {
            sweep(body, motion, rules, solids);
            *body.position
        });
        let member_data = &mut self.solver.members[member];
        (member_data.anchor, member_data.is_shifted) = (end, false);
        member_data.motion = Vec2::ZERO;
        self.publish(member);
    }
}

pub(crate) fn system(
    mut bodies: WorldBodies,
    mut solids: ResMut<Solids>,
    mut solver: Local<Solver>,
) {
    solver.resolve(&mut bodies, &mut solids);
}
