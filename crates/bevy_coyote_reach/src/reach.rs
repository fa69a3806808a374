//! What a search found, once it has been played back.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_coyote::{Actor, MovingSolids, Replay, Solids, Zone, step};

use crate::{
    Course, Foothold,
    footholds::Footholds,
    search::Found,
    state::Input,
    trail::{Mark, Trail, inputs_of},
    world::is_fatal,
};

const EVERYWHERE: Rect = Rect { min: Vec2::MIN, max: Vec2::MAX };

/// Whether a course can be completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A route to a goal was found, and played back.
    Completable,
    /// None was found among the moves that were searched. That is no proof that there is none.
    NoRoute,
    /// The search stopped before it had tried all that it would have.
    OutOfBudget,
    /// The course has no goal. The rest of the map is complete.
    NoGoal,
}

/// A way to get somewhere.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Route {
    /// The presses.
    pub replay: Replay,
    /// The character's centre at the start, and after each tick.
    pub path: Vec<Vec2>,
}

/// The nearest that the character came to a goal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Miss {
    /// From its box to the goal's.
    pub distance: f32,
    /// How it got there.
    pub route: Route,
}

/// All that a character can get to.
#[derive(Clone, Debug)]
pub struct Reach {
    course: Course,
    footholds: Footholds,
    found: Found,
    trail: Trail,
    is_complete: bool,
    ticks: u64,
}

impl Reach {
    /// Whether a goal can be reached.
    pub fn verdict(&self) -> Verdict {
        match () {
            () if self.goal_mark().is_some() => Verdict::Completable,
            () if !self.is_complete => Verdict::OutOfBudget,
            () if self.found.goals.is_empty() => Verdict::NoGoal,
            () => Verdict::NoRoute,
        }
    }

    /// Whether the search ran to its end, so that what it did not reach has had every try.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// How many ticks the search simulated.
    pub fn ticks_simulated(&self) -> u64 {
        self.ticks
    }

    /// Every foothold, reached or not.
    pub fn footholds(&self) -> &[Foothold] {
        &self.footholds.all
    }

    /// Every zone, by number, with its box and whether it was reached. No hazard is.
    pub fn zones(&self) -> impl Iterator<Item = (Zone, Rect, bool)> + '_ {
        self.course
            .zones
            .iter()
            .zip(&self.found.zones)
            .map(|((zone, area), mark)| (zone, area, mark.is_some()))
    }

    /// The route to the first goal that was reached.
    pub fn route(&self) -> Option<Route> {
        self.goal_mark().map(|mark| self.route_to(mark))
    }

    /// The route to one of [`Self::footholds`].
    pub fn route_to_foothold(&self, index: usize) -> Option<Route> {
        self.found.footholds.get(index)?.map(|mark| self.route_to(mark))
    }

    /// The route to one of [`Self::zones`].
    pub fn route_to_zone(&self, number: usize) -> Option<Route> {
        self.found.zones.get(number)?.map(|mark| self.route_to(mark))
    }

    /// How near it came, if there is a goal and none was reached.
    pub fn closest_miss(&self) -> Option<Miss> {
        let (distance, mark) = self.found.closest.filter(|_| self.goal_mark().is_none())?;
        Some(Miss { distance, route: self.route_to(mark) })
    }

    fn goal_mark(&self) -> Option<Mark> {
        self.found.goals.iter().filter_map(|&(number, _)| self.found.zones[number]).min()
    }

    fn route_to(&self, mark: Mark) -> Route {
        let Course { actor, rules, solids, .. } = &self.course;
        let mut replay = Replay::starting_from(actor, rules.tick());
        let (mut path, mut actor, mut solids) =
            (vec![actor.position.0], actor.clone(), solids.clone());
        for input in inputs_of(self.trail.back_from(self.trail.leg(mark))) {
            input.apply(&mut actor.intent);
            replay.push(&actor.intent);
            self.play(&mut actor, &mut solids, input);
            path.push(actor.position.0);
        }
        Route { replay, path }
    }

    /// Runs a tick as a game does, and returns the zones that it touched, unless it was fatal.
    fn play(&self, actor: &mut Actor, solids: &mut Solids, input: Input) -> Option<Vec<usize>> {
        input.apply(&mut actor.intent);
        solids.advance(self.course.rules.tick());
        let mut is_lost = is_fatal(&step(actor, &self.course.rules, solids));
        let mut touched = Vec::new();
        self.course.zones.sense(actor, |number, zone| {
            is_lost |= zone == Zone::Hazard;
            touched.push(number);
        });
        (!is_lost).then_some(touched)
    }

    /// Plays every route from the start, each shared stretch once, and keeps those that get there.
    pub(crate) fn verify(
        course: Course,
        footholds: Footholds,
        claimed: Found,
        trail: Trail,
        is_complete: bool,
        ticks: u64,
    ) -> Self {
        let mut children = BTreeMap::<Mark, u32>::new();
        for &end in claimed.footholds.iter().chain(&claimed.zones).flatten() {
            let mut mark = end;
            let mut is_new = !children.contains_key(&mark);
            children.entry(mark).or_default();
            while let Some(leg) = trail.leg(mark).filter(|_| is_new) {
                (mark, is_new) = (leg.parent, !children.contains_key(&leg.parent));
                *children.entry(mark).or_default() += 1;
            }
        }
        let mut found = Found {
            footholds: vec![None; claimed.footholds.len()],
            zones: vec![None; claimed.zones.len()],
            ..claimed.clone()
        };
        let mut reach = Self { course, footholds, found: found.clone(), trail, is_complete, ticks };

        let mut solids = reach.course.solids.clone();
        let mut saved = BTreeMap::<Mark, (Actor, MovingSolids, u32)>::new();
        for (&mark, &count) in &children {
            let mut actor = reach.course.actor.clone();
            if let Some(leg) = reach.trail.leg(mark) {
                let Some((parent, moving, left)) = saved.get_mut(&leg.parent) else { continue };
                (actor, *left) = (parent.clone(), *left - 1);
                solids.set_moving(moving);
                if *left == 0 {
                    saved.remove(&leg.parent);
                }
                let last_tick = (0..leg.ticks)
                    .try_fold(Vec::new(), |_, _| reach.play(&mut actor, &mut solids, leg.input));
                let Some(touched) = last_tick else { continue };
                for number in
                    touched.into_iter().filter(|&number| claimed.zones[number] == Some(mark))
                {
                    found.zones[number] = Some(mark);
                }
                reach.footholds.under(
                    &actor,
                    |shuttle| solids.position(shuttle),
                    |index| {
                        found.footholds[index] = found.footholds[index]
                            .or(claimed.footholds[index].filter(|&end| end == mark));
                    },
                );
            }
            if count > 0 {
                saved.insert(mark, (actor, solids.moving_in(EVERYWHERE), count));
            }
        }
        debug_assert!(
            found.footholds == claimed.footholds && found.zones == claimed.zones,
            "a route did not play back"
        );
        for (foothold, mark) in reach.footholds.all.iter_mut().zip(&found.footholds) {
            foothold.is_reached = mark.is_some();
        }
        Self { found, ..reach }
    }
}
