//! What a search found, once it has been played back.

mod verify;

use bevy::prelude::*;
use bevy_coyote::{Actor, Outcome, Replay, Simulation, Zone};

use crate::{
    Course, Foothold,
    footholds::Footholds,
    hints::Buttons,
    search::Found,
    state::Input,
    trail::{Mark, Trail, inputs_of},
};

/// Whether a course can be completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "beatable", alias = "solvable")]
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

impl Verdict {
    /// Its word in the JSON that `coyote check` prints.
    pub fn name(self) -> &'static str {
        match self {
            Self::Completable => "completable",
            Self::NoRoute => "no_route",
            Self::OutOfBudget => "out_of_budget",
            Self::NoGoal => "no_goal",
        }
    }
}

/// One of a course's zones, and whether the character can get to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ZoneReach {
    /// What it means.
    pub zone: Zone,
    /// The box around it, at the start.
    pub bounds: Rect,
    /// Whether a route to it was played back. No hazard has one.
    pub is_reached: bool,
}

impl ZoneReach {
    /// Whether the search looked for it. It does not for a hazard, water or a custom zone.
    pub(crate) fn is_destination(&self) -> bool {
        is_destination(self.zone)
    }
}

pub(crate) fn is_destination(zone: Zone) -> bool {
    !matches!(zone, Zone::Hazard | Zone::Water | Zone::Custom { .. })
}

/// A way to get somewhere.
#[derive(Clone, Debug, PartialEq)]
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

    /// Every zone, in the order of [`Course::zones`].
    pub fn zones(&self) -> impl Iterator<Item = ZoneReach> + '_ {
        self.course.zones.iter().zip(&self.found.zones).map(|((zone, bounds), mark)| ZoneReach {
            zone,
            bounds,
            is_reached: mark.is_some(),
        })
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
    pub fn route_to_zone(&self, index: usize) -> Option<Route> {
        self.found.zones.get(index)?.map(|mark| self.route_to(mark))
    }

    /// How near it came, if there is a goal and none was reached.
    pub fn closest_miss(&self) -> Option<Miss> {
        let (distance, mark) = self.found.closest.filter(|_| self.goal_mark().is_none())?;
        Some(Miss { distance, route: self.route_to(mark) })
    }

    fn goal_mark(&self) -> Option<Mark> {
        self.found.goal_mark()
    }

    fn route_to(&self, mark: Mark) -> Route {
        self.course.play_back(&inputs_of(self.trail.back_from(self.trail.leg(mark)))).0
    }
}

impl Course {
    /// Plays inputs from the start, and says whether they end at a goal, with no loss on the way.
    pub(crate) fn play_back(&self, inputs: &[Input]) -> (Route, bool) {
        let (Self { actor, rules, .. }, buttons) = (self, Buttons::of(&self.rules));
        let mut replay =
            Replay::starting_from(actor, rules.timestep()).for_moves(rules.tuning().moves());
        let (mut path, mut actor, mut world) =
            (vec![actor.position.0], actor.clone(), self.simulation());
        let (mut is_lost, mut is_at_goal) = (false, false);
        for input in inputs {
            input.apply(&mut actor.intent, &buttons);
            replay.push(&actor.intent);
            let outcome = play(&mut actor, &mut world);
            is_lost |= outcome.is_none();
            let mut touched = outcome.iter().flat_map(Outcome::touched);
            is_at_goal = touched.any(|touch| touch.zone == Zone::Goal);
            path.push(actor.position.0);
        }
        (Route { replay, path }, is_at_goal && !is_lost)
    }
}

/// Runs a tick as a game does. `None` if the character is lost in it.
fn play(actor: &mut Actor, world: &mut Simulation) -> Option<Outcome> {
    world.notice_rider(actor);
    world.tick();
    Some(world.step(actor)).filter(|outcome| !outcome.is_lost())
}
