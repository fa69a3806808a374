//! One search of a level, chosen as `coyote check` chooses it.

use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy_coyote::{LevelStart, Rules, Zone};
use bevy_coyote_reach::{
    Checker, Course, Foothold, Game, Playthrough, Reach, ReachMap, Route, Search, SearchOptions,
    Verdict,
};

use super::{
    source::Source,
    worker::{Post, TICKS_A_STEP, pause},
};

/// All that a search depends on.
#[derive(Clone)]
pub(super) struct Question {
    pub source: Source,
    pub rules: Rules,
    pub tolerance: u32,
    /// Whether a [`Checker`] may be used. It cannot pause, so in a browser the page waits for it.
    pub is_thorough: bool,
}

/// Something on a map. It is the same under each tuning.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Target {
    /// Any goal.
    Goal,
    /// The ends of a foothold.
    Floor([Vec2; 2]),
    Zone(usize),
    Door(usize),
}

/// What is kept of a search, to ask it for routes.
#[derive(Clone)]
pub(super) enum Guide {
    Course(Arc<Reach>),
    Game(Arc<Mutex<Checker>>),
}

/// A route, for a ghost to run.
#[derive(Clone, Default)]
pub(crate) struct Trip {
    /// The body's centre in each tick, cut where it dies or takes a way.
    pub strokes: Vec<Vec<Vec2>>,
}

impl Question {
    pub fn level(&self) -> LevelStart {
        self.source.blueprint.build(self.rules.clone(), self.source.body)
    }

    pub fn is_game(&self, level: &LevelStart) -> bool {
        level.has_progress && self.is_thorough
    }

    fn options(&self, level: &LevelStart) -> SearchOptions {
        let mut options = SearchOptions::for_rooms(level.simulation.rooms.len());
        options.tolerance = self.tolerance;
        options
    }

    pub fn search(&self, level: &LevelStart) -> Search {
        let (solids, zones) = (level.simulation.solids.clone(), level.simulation.zones.clone());
        Search::new(
            Course::new(solids, zones, level.actor.clone(), self.rules.clone()),
            self.options(level),
        )
    }

    pub fn checker<T: 'static>(&self, level: &LevelStart, post: &Post<T>) -> Checker {
        let game = Game::new(level.simulation.clone(), level.actor.clone());
        let mut checker = Checker::new(game, self.options(level));
        checker.stop_when(post.cancellation());
        checker
    }

    /// The whole map. With a target, it may stop as soon as it gets there, and then gives none.
    pub async fn map<T: 'static>(&self, until: Option<Target>, post: &Post<T>) -> Option<ReachMap> {
        let level = self.level();
        if self.is_game(&level) {
            return Some(ReachMap::of_game(&mut self.checker(&level, post)));
        }
        let mut search = self.search(&level);
        while !search.advance(TICKS_A_STEP) {
            if until.is_some_and(|target| target.is_found_by(&search)) {
                return None;
            }
            pause().await;
        }
        Some(ReachMap::of_course(&search.finish()))
    }
}

impl Target {
    pub fn floor(foothold: &Foothold) -> Self {
        Self::Floor([foothold.from, foothold.to])
    }

    /// `None` if it is not on the map.
    pub fn is_reached(self, map: &ReachMap) -> Option<bool> {
        match self {
            Self::Goal => Some(map.verdict == Verdict::Completable),
            Self::Floor(_) => Some(map.footholds[self.among(&map.footholds)?].is_reached),
            Self::Zone(index) => {
                Some(map.zones.iter().find(|mark| mark.index == index)?.is_reached)
            }
            Self::Door(thing) => {
                Some(map.doors.iter().find(|mark| mark.thing == thing)?.is_reached)
            }
        }
    }

    /// `None` if it is not on the map.
    pub fn area(self, map: &ReachMap) -> Option<Rect> {
        match self {
            Self::Goal => Some(map.zones.iter().find(|mark| mark.zone == Zone::Goal)?.bounds),
            Self::Floor([from, to]) => {
                self.among(&map.footholds).map(|_| Rect::from_corners(from, to))
            }
            Self::Zone(index) => Some(map.zones.iter().find(|mark| mark.index == index)?.bounds),
            Self::Door(thing) => Some(map.doors.iter().find(|mark| mark.thing == thing)?.bounds),
        }
    }

    fn among(self, footholds: &[Foothold]) -> Option<usize> {
        footholds.iter().position(|foothold| Self::floor(foothold) == self)
    }

    fn is_found_by(self, search: &Search) -> bool {
        match self {
            Self::Goal => search.verdict_so_far() == Some(Verdict::Completable),
            Self::Floor(_) => {
                search.footholds_so_far().any(|foothold| Self::floor(&foothold) == self)
            }
            Self::Zone(index) => search.zones_so_far().any(|zone| zone == index),
            Self::Door(_) => false,
        }
    }
}

impl Guide {
    pub fn trip_to(&self, target: Target, map: &ReachMap) -> Option<Trip> {
        let floor = target.among(&map.footholds);
        match (self, target) {
            (_, Target::Goal) => map.route.as_ref().map(|_| Trip { strokes: map.path_segments() }),
            (Self::Course(reach), Target::Zone(index)) => {
                reach.route_to_zone(index).map(Trip::from)
            }
            (Self::Course(reach), _) => reach.route_to_foothold(floor?).map(Trip::from),
            (Self::Game(checker), _) => {
                let mut checker = checker.lock().ok()?;
                let mut zones =
                    checker.things().iter().map(|thing| thing.zone.map(|(_, index)| index));
                let played = match target {
                    Target::Zone(index) => {
                        let thing = zones.position(|own| own == Some(index))?;
                        checker.route_to_thing(thing)
                    }
                    Target::Door(thing) => checker.route_to_thing(thing),
                    _ => checker.route_to_foothold(floor?),
                };
                played.as_ref().map(Trip::from)
            }
        }
    }
}

impl From<Route> for Trip {
    fn from(route: Route) -> Self {
        Self { strokes: vec![route.path] }
    }
}

impl From<&Playthrough> for Trip {
    fn from(played: &Playthrough) -> Self {
        Self { strokes: played.path_segments() }
    }
}

impl Trip {
    pub fn ticks(&self) -> usize {
        self.strokes.iter().map(Vec::len).sum::<usize>().saturating_sub(1)
    }

    /// Where the body is after some ticks, and its last step. It rests at the end, and starts again.
    pub fn at(&self, tick: usize, rest: usize) -> Option<(Vec2, Vec2)> {
        let tick = (tick % (self.ticks() + 1 + rest)).min(self.ticks());
        let mut earlier =
            self.strokes.iter().flatten().take(tick + 1).collect::<Vec<_>>().into_iter().rev();
        let now = *earlier.next()?;
        Some((now, earlier.map(|then| now - then).find(|step| step.x != 0.0).unwrap_or(Vec2::X)))
    }
}
