//! Keeps the platforms of a room in time while it is not spawned.

use std::time::Duration;

use bevy::prelude::*;
use bevy_coyote::{Position, Shuttle, Turning};

use super::parts::insert_if_any;
use crate::Level;

/// An index among a level's objects, or among its solids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    Object(usize),
    Solid(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Mover {
    position: Vec2,
    shuttle: Option<Shuttle>,
    turning: Option<Turning>,
}

/// All that moves in a room, in order, as it would be if the room had been there from the start.
#[derive(Clone, Debug, Default)]
pub(super) struct Movers {
    ticks: u64,
    parts: Vec<(Part, Mover)>,
}

impl Mover {
    pub fn of(level: &Level, part: Part) -> Self {
        match part {
            Part::Object(index) => {
                let object = &level.objects[index];
                Self {
                    position: object.position(),
                    shuttle: object.shuttle.clone(),
                    turning: object.turning,
                }
            }
            Part::Solid(index) => {
                let solid = &level.solids[index];
                Self {
                    position: solid.position,
                    shuttle: solid.shuttle.clone(),
                    turning: solid.turning,
                }
            }
        }
    }

    pub fn start(&self, entity: &mut EntityWorldMut) {
        insert_if_any(entity, &self.shuttle);
        insert_if_any(entity, &self.turning);
    }

    pub fn resume(&self, entity: &mut EntityWorldMut) {
        self.start(entity);
        insert_if_any(entity, &self.shuttle.as_ref().map(|_| Position(self.position)));
    }
}

impl Movers {
    /// The corners are the room's in its world, and that world's own.
    pub fn of(level: &Level, corners: [Vec2; 2]) -> Self {
        let all = (0..level.objects.len())
            .map(Part::Object)
            .chain((0..level.solids.len()).map(Part::Solid));
        let placed = all.map(|part| (part, Mover::of(level, part))).map(|(part, mover)| {
            (part, Mover { position: mover.position + corners[0] + corners[1], ..mover })
        });
        let parts = placed.filter(|(_, mover)| mover.shuttle.is_some() || mover.turning.is_some());
        Self { ticks: 0, parts: parts.collect() }
    }

    pub fn get(&self, part: Part) -> Option<&Mover> {
        let index = self.parts.binary_search_by_key(&part, |(part, _)| *part).ok()?;
        Some(&self.parts[index].1)
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    pub fn catch_up(&mut self, ticks: u64, timestep: Duration) {
        let behind = ticks.saturating_sub(std::mem::replace(&mut self.ticks, ticks));
        for (_, Mover { position, shuttle, turning }) in &mut self.parts {
            if let Some(shuttle) = shuttle {
                *position = shuttle.advance_by(*position, timestep, behind);
            }
            turning.iter_mut().for_each(|turning| turning.advance_by(timestep, behind));
        }
    }

    /// A shuttle takes its path along when it is moved.
    pub fn shift(&mut self, offset: Vec2) {
        self.parts.iter_mut().for_each(|(_, mover)| mover.position += offset);
    }
}
