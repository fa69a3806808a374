//! A verdict and its map, from either search.

use bevy::prelude::*;
use bevy_coyote::Zone;
use bevy_coyote_reach::{Checker, Event, Foothold, Miss, Reach, Route, Verdict};

pub struct Reached {
    pub verdict: Verdict,
    pub is_complete: bool,
    pub ticks: u64,
    pub route: Option<Route>,
    /// Those of the route, in a game.
    pub events: Vec<(u32, Event)>,
    pub closest_miss: Option<Miss>,
    pub footholds: Vec<Foothold>,
    /// Those that were looked for.
    pub zones: Vec<ZoneMark>,
}

#[derive(Clone, Copy)]
pub struct ZoneMark {
    /// Among the scene's zones.
    pub index: usize,
    pub zone: Zone,
    pub bounds: Rect,
    pub is_reached: bool,
}

impl Reached {
    pub fn in_course(reach: &Reach) -> Self {
        let zones = reach.zones().enumerate().filter(|(_, found)| found.is_destination());
        Self {
            verdict: reach.verdict(),
            is_complete: reach.is_complete(),
            ticks: reach.ticks_simulated(),
            route: reach.route(),
            events: Vec::new(),
            closest_miss: reach.closest_miss(),
            footholds: reach.footholds().to_vec(),
            zones: zones
                .map(|(index, found)| ZoneMark {
                    index,
                    zone: found.zone,
                    bounds: found.bounds,
                    is_reached: found.is_reached,
                })
                .collect(),
        }
    }

    pub fn in_game(checker: &mut Checker) -> Self {
        let (route, events) =
            checker.playthrough().cloned().map(|played| (played.route, played.events)).unzip();
        let zones =
            checker.things().to_vec().into_iter().enumerate().filter_map(|(number, thing)| {
                let (zone, index) = thing.zone?;
                Some(ZoneMark {
                    index,
                    zone,
                    bounds: thing.bounds,
                    is_reached: checker.can_reach(number),
                })
            });
        Self {
            zones: zones.collect(),
            verdict: checker.verdict(),
            is_complete: checker.is_complete(),
            ticks: checker.ticks_simulated(),
            route,
            events: events.unwrap_or_default(),
            closest_miss: None,
            footholds: checker.footholds(),
        }
    }

    pub fn surfaces(&self, is_wanted: impl Fn(&Foothold) -> bool) -> Vec<Foothold> {
        Foothold::join(&self.footholds, is_wanted)
    }
}

/// A path, cut where the character dies or takes a way.
pub fn strokes(path: &[Vec2], events: &[(u32, Event)]) -> Vec<Vec<Vec2>> {
    let leaps = events.iter().filter(|(_, event)| matches!(event, Event::Died | Event::TookWay(_)));
    let ends: Vec<usize> =
        [0].into_iter().chain(leaps.map(|(tick, _)| *tick as usize)).chain([path.len()]).collect();
    ends.windows(2).map(|ends| path[ends[0]..ends[1]].to_vec()).collect()
}
