//! A verdict and its map, from either search.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_coyote::Zone;

use crate::{
    Checker, Foothold, Miss, Obstacle, Reach, Route, RouteEvent, Verdict, checker::path_segments,
};

/// A verdict and all that is reached, in one form for a [`Reach`] and for a [`Checker`]. The command
/// and the panel show this.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReachMap {
    /// Whether a goal can be reached.
    pub verdict: Verdict,
    /// Whether the search ran to its end.
    pub is_complete: bool,
    /// How many ticks it simulated.
    pub ticks_simulated: u64,
    /// A route to a goal, if one was found.
    pub route: Option<Route>,
    /// What happens on that route. A course has none.
    pub events: Vec<(u32, RouteEvent)>,
    /// How near a search of a course came, if it found no route.
    pub closest_miss: Option<Miss>,
    /// Every foothold, reached or not.
    pub footholds: Vec<Foothold>,
    /// The zones that were looked for.
    pub zones: Vec<ZoneMark>,
    /// The doors that are no zone. A course has none.
    pub doors: Vec<DoorMark>,
}

/// A zone on a [`ReachMap`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ZoneMark {
    /// Its index among all the zones.
    pub index: usize,
    /// What it is for.
    pub zone: Zone,
    /// The box around it, at the start.
    pub bounds: Rect,
    /// Whether it can be touched.
    pub is_reached: bool,
}

/// A door on a [`ReachMap`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DoorMark {
    /// Its index in [`Checker::things`].
    pub thing: usize,
    /// The box around it.
    pub bounds: Rect,
    /// Whether it can be opened.
    pub is_reached: bool,
}

/// Some of what is on a [`ReachMap`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Places {
    /// Footholds, [joined](Foothold::join).
    pub surfaces: Vec<Foothold>,
    /// Goals, pickups and the like.
    pub zones: Vec<ZoneMark>,
    /// Doors that are no zone.
    pub doors: Vec<DoorMark>,
}

impl ReachMap {
    /// What a search of one course found.
    pub fn of_course(reach: &Reach) -> Self {
        let zones = reach.zones().enumerate().filter(|(_, found)| found.is_destination());
        let zones = zones.map(|(index, found)| ZoneMark {
            index,
            zone: found.zone,
            bounds: found.bounds,
            is_reached: found.is_reached,
        });
        Self {
            verdict: reach.verdict(),
            is_complete: reach.is_complete(),
            ticks_simulated: reach.ticks_simulated(),
            route: reach.route(),
            events: Vec::new(),
            closest_miss: reach.closest_miss(),
            footholds: reach.footholds().to_vec(),
            zones: zones.collect(),
            doors: Vec::new(),
        }
    }

    /// What a checker finds in its game. This runs the search, unless that has been done.
    pub fn of_game(checker: &mut Checker) -> Self {
        let (route, events) =
            checker.playthrough().cloned().map(|played| (played.route, played.events)).unzip();
        let (mut zones, mut doors) = (Vec::new(), Vec::new());
        for (thing, own) in checker.things().to_vec().into_iter().enumerate() {
            let (bounds, is_reached) = (own.bounds, checker.can_reach(thing));
            match own.zone {
                Some((zone, index)) => zones.push(ZoneMark { index, zone, bounds, is_reached }),
                None => doors.push(DoorMark { thing, bounds, is_reached }),
            }
        }
        Self {
            verdict: checker.verdict(),
            is_complete: checker.is_complete(),
            ticks_simulated: checker.ticks_simulated(),
            route,
            events: events.unwrap_or_default(),
            closest_miss: None,
            footholds: checker.footholds(),
            zones,
            doors,
        }
    }

    /// If this has no route, asks a checker of the same level for its [obstacles](Checker::obstacles).
    /// The checker may find a route that a course's own search missed, and then its map replaces this.
    pub fn review(&mut self, checker: &mut Checker) -> Option<Vec<Obstacle>> {
        if self.verdict != Verdict::NoRoute {
            return Some(Vec::new());
        }
        let obstacles = checker.obstacles()?;
        if obstacles.is_empty() && checker.verdict() == Verdict::Completable {
            *self = Self::of_game(checker);
        }
        Some(obstacles)
    }

    /// The footholds that are wanted, [joined](Foothold::join).
    pub fn surfaces(&self, is_wanted: impl Fn(&Foothold) -> bool) -> Vec<Foothold> {
        Foothold::join(&self.footholds, is_wanted)
    }

    /// The route, or else the closest miss.
    pub fn best_route(&self) -> Option<&Route> {
        self.route.as_ref().or(self.closest_miss.as_ref().map(|miss| &miss.route))
    }

    /// The path of the [best route](Self::best_route), cut where the character dies or takes a way.
    pub fn path_segments(&self) -> Vec<Vec<Vec2>> {
        self.best_route().map(|route| path_segments(&route.path, &self.events)).unwrap_or_default()
    }

    /// What this reaches, and a map of the same level under another tuning does not. `None` if either
    /// search was cut short, as that cannot tell what is out of reach.
    pub fn beyond(&self, other: &Self) -> Option<Places> {
        let place = |foothold: &Foothold| {
            [foothold.from, foothold.to].map(|end| end.to_array().map(f32::to_bits))
        };
        let floors: BTreeSet<_> =
            other.footholds.iter().filter(|one| one.is_reached).map(place).collect();
        let zones: BTreeSet<_> =
            other.zones.iter().filter(|one| one.is_reached).map(|one| one.index).collect();
        let own_zones =
            self.zones.iter().filter(|own| own.is_reached && !zones.contains(&own.index));
        let own_doors = self.doors.iter().zip(&other.doors);
        let own_doors = own_doors.filter(|(own, theirs)| own.is_reached && !theirs.is_reached);
        (self.is_complete && other.is_complete).then(|| Places {
            surfaces: self.surfaces(|own| own.is_reached && !floors.contains(&place(own))),
            zones: own_zones.copied().collect(),
            doors: own_doors.map(|(own, _)| *own).collect(),
        })
    }
}
