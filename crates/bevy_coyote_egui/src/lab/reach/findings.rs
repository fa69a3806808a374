//! What was found, by name.

use bevy::prelude::*;
use bevy_coyote::{LevelStart, Zone};
use bevy_coyote_reach::{
    DoorMark, Foothold, LockCause, Obstacle, Places, ReachMap, SoftLock, Terrain, Thing, ZoneMark,
};

use super::search::{Target, Trip};

/// A row of the list, and a place on the map.
#[derive(Clone)]
pub(crate) struct Finding {
    pub text: String,
    pub area: Rect,
    /// What to find a route or a mend for.
    pub target: Option<Target>,
    pub floors: Vec<Foothold>,
    /// The way into a soft lock.
    pub trip: Option<Trip>,
}

impl Finding {
    fn new(text: String, area: Rect, target: impl Into<Option<Target>>) -> Self {
        Self { text, area, target: target.into(), floors: Vec::new(), trip: None }
    }
}

pub(crate) struct Names<'a> {
    level: &'a LevelStart,
    tile: f32,
}

impl<'a> Names<'a> {
    pub fn new(level: &'a LevelStart) -> Self {
        Self { level, tile: level.simulation.rules.tuning().tile_size }
    }

    /// As `coyote check` writes a place.
    fn place(&self, at: Vec2) -> String {
        let mut rooms = self.level.room_names.iter();
        let room = rooms.find(|(room, _)| room.contains(at)).map(|(_, name)| format!(" in {name}"));
        let steps = if self.tile < 4.0 { 100.0 } else { 1.0 };
        let [x, y] = at.to_array().map(|value| (value * steps).round() / steps + 0.0);
        format!("{x},{y}{}", room.unwrap_or_default())
    }

    fn tiles(&self, length: f32) -> String {
        format!("{:.1}", length.abs() / self.tile)
    }

    fn named(&self, bounds: Rect, kind: &str) -> String {
        let gap = |own: &Rect| own.min.distance(bounds.min) + own.max.distance(bounds.max);
        let near = self.level.names.iter().filter(|(own, _)| own.contains(bounds.center()));
        let name = near.min_by(|a, b| gap(&a.0).total_cmp(&gap(&b.0))).map(|(_, name)| name);
        format!("{} at {}", name.map_or(kind, String::as_str), self.place(bounds.center()))
    }

    fn thing(&self, thing: &Thing) -> String {
        self.named(thing.bounds, thing.zone.map_or("door", |(zone, _)| zone.name()))
    }

    pub fn zone(&self, mark: &ZoneMark) -> Finding {
        Finding::new(
            self.named(mark.bounds, mark.zone.name()),
            mark.bounds,
            Target::Zone(mark.index),
        )
    }

    pub fn door(&self, mark: &DoorMark) -> Finding {
        Finding::new(self.named(mark.bounds, "door"), mark.bounds, Target::Door(mark.thing))
    }

    pub fn foothold(&self, foothold: &Foothold) -> Finding {
        let area = Rect::from_corners(foothold.from, foothold.to);
        Finding::new(
            format!("floor at {}", self.place(area.center())),
            area,
            Target::floor(foothold),
        )
    }

    /// Goals come first, then doors, and the rarer of the other things before the common ones.
    fn things(&self, zones: &[ZoneMark], doors: &[DoorMark]) -> Vec<Finding> {
        let (goals, others): (Vec<&ZoneMark>, Vec<_>) =
            zones.iter().partition(|mark| mark.zone == Zone::Goal);
        let mut others: Vec<Finding> = others.into_iter().map(|mark| self.zone(mark)).collect();
        let name = |finding: &Finding| finding.text.split(" at ").next().map(str::to_owned);
        let mut counts = std::collections::BTreeMap::<_, usize>::new();
        others.iter().for_each(|finding| *counts.entry(name(finding)).or_default() += 1);
        others.sort_by_cached_key(|finding| (counts[&name(finding)], name(finding)));
        let goals = goals.into_iter().map(|mark| self.zone(mark));
        goals.chain(doors.iter().map(|mark| self.door(mark))).chain(others).collect()
    }

    /// The things that are not reached.
    pub fn missed(&self, map: &ReachMap) -> Vec<Finding> {
        let zones: Vec<_> = map.zones.iter().filter(|mark| !mark.is_reached).copied().collect();
        let doors: Vec<_> = map.doors.iter().filter(|mark| !mark.is_reached).copied().collect();
        self.things(&zones, &doors)
    }

    /// The things, and then the floors, nearest to the start first.
    pub fn places(&self, places: &Places, map: &ReachMap) -> Vec<Finding> {
        let (start, mut surfaces) = (self.level.actor.position.0, places.surfaces.clone());
        surfaces.sort_by_key(|surface| surface.from.distance(start).to_bits());
        let floors = surfaces.into_iter().map(|surface| {
            let area = Rect::from_corners(surface.from, surface.to);
            let length = self.tiles(surface.from.distance(surface.to));
            let text = format!("{length} tiles of floor at {}", self.place(area.center()));
            let target = nearest(&map.footholds, area.center()).map(|(_, own)| Target::floor(own));
            Finding { floors: vec![surface], ..Finding::new(text, area, target) }
        });
        self.things(&places.zones, &places.doors).into_iter().chain(floors).collect()
    }

    pub fn obstacle(&self, obstacle: &Obstacle, things: &[Thing]) -> Option<Finding> {
        let (text, area) = match *obstacle {
            Obstacle::Terrain(Terrain { from, to, size, is_ledge, .. }) => {
                let shape = match is_ledge {
                    true => format!("a ledge {} tiles up", self.tiles(size.y)),
                    false => format!("a gap {} tiles across", self.tiles(size.x)),
                };
                (format!("{shape}, at {}", self.place(to)), Rect::from_corners(from, to))
            }
            Obstacle::Door(index) => {
                let needs = things[index].door.as_ref()?.needs().join(" and ");
                (
                    format!("{}, which needs {needs}", self.thing(&things[index])),
                    things[index].bounds,
                )
            }
            Obstacle::WalledOff(index) => {
                (format!("no opening to {}", self.thing(&things[index])), things[index].bounds)
            }
            _ => return None,
        };
        Some(Finding::new(text, area, Target::Goal))
    }

    pub fn lock(&self, lock: &SoftLock, things: &[Thing]) -> Finding {
        let (place, name) =
            (self.place(lock.position), |&index: &usize| self.thing(&things[index]));
        let text = match &lock.cause {
            LockCause::TooEarly(unused) => {
                let unused: Vec<_> = unused.iter().map(name).collect();
                format!("no way back from {place}, before {}", unused.join(", and "))
            }
            LockCause::Used(index) => format!("no way on after using {}", name(index)),
            LockCause::Checkpoint(index) => format!("no way out after touching {}", name(index)),
            _ => format!("no way out from {place}"),
        };
        // A door that is opened loses the whole world, which would hide the other locks.
        let floors = lock.surfaces.iter().filter(|_| !matches!(lock.cause, LockCause::Used(_)));
        let area = Rect::from_center_size(lock.position, self.level.actor.body.world_size());
        Finding {
            floors: floors.copied().collect(),
            trip: lock.playthrough.as_ref().map(Trip::from),
            ..Finding::new(text, area, None)
        }
    }
}

/// The foothold nearest to a point, and how far away it is.
pub(crate) fn nearest(footholds: &[Foothold], point: Vec2) -> Option<(f32, &Foothold)> {
    let distance =
        |one: &Foothold| Segment2d::new(one.from, one.to).closest_point(point).distance(point);
    footholds.iter().map(|one| (distance(one), one)).min_by(|a, b| a.0.total_cmp(&b.0))
}
