//! The zones of a `Simulation`, in a spatial index.

use std::{ops::ControlFlow, time::Duration};

use bevy::prelude::*;
use smallvec::SmallVec;

use crate::{
    geometry::{
        error::ShapeError,
        hull::{Hull, narrow},
        layers::Layers,
        shortlist::Shortlist,
        swept_box::{Crossing, SweptBox, cross},
        tree::{FatAabb, Trees, contains, overlap},
    },
    position::Stride,
    sense::{
        placed_zone::{PlacedZone, bounds_of},
        zone::Zone,
    },
    solid::{placed::rounding_slack, shuttle::Shuttle},
};

/// [`Zone`]s for an [`Actor`](crate::Actor) outside any `World`.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::*};
/// # let rules = Rules::new(&Tuning::default(), Time::<Fixed>::default().timestep());
/// let mut zones = Zones::default();
/// zones.add(Zone::Hazard, Vec2::ZERO, vec2(64.0, 8.0))?;
///
/// let (mut hero, mut is_hurt) = (Actor::character(Body::new(24.0, 32.0), Vec2::ZERO), false);
/// step(&mut hero, &rules, &Solids::default());
/// zones.sense(&mut hero, |touch| is_hurt |= touch.zone == Zone::Hazard);
/// assert!(is_hurt);
/// # Ok::<(), ShapeError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Zones {
    zones: Vec<Entry>,
    pub(crate) index: Trees,
    /// The indices of those that move.
    moving: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Entry {
    placed: PlacedZone,
    area: SweptBox,
    hull: Option<Hull>,
    /// Its place in the index, which covers all of its path.
    room: FatAabb,
}

/// An actor was in one of the [`Zones`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ZoneTouch {
    /// What [`Zones::add`] returned for it.
    pub index: usize,
    /// What it is for.
    pub zone: Zone,
}

impl Entry {
    fn new(placed: PlacedZone, room: FatAabb) -> Self {
        let hull = placed.hull();
        Self { area: placed.swept(hull.as_ref()), hull, placed, room }
    }
}

impl Zones {
    /// Adds a box of this full size that stands still, and returns its index.
    pub fn add(&mut self, zone: Zone, centre: Vec2, size: Vec2) -> Result<usize, ShapeError> {
        self.add_placed(PlacedZone::new(zone, centre, size))
    }

    /// Adds a zone that may be a polygon, and may move. Returns its index.
    pub fn add_placed(&mut self, placed: PlacedZone) -> Result<usize, ShapeError> {
        placed.check()?;
        let (index, room) = (self.zones.len(), room_for(&placed));
        self.moving.extend(placed.is_moving().then_some(index));
        self.zones.push(Entry::new(placed, room));
        self.index.add(index as u32, room);
        Ok(index)
    }

    /// Changes the zone with this index, if there is one. A change that is not legal is not made.
    pub fn edit(&mut self, index: usize, edit: impl FnOnce(&mut PlacedZone)) {
        let Some(entry) = self.zones.get_mut(index) else { return };
        let (mut placed, room) = (entry.placed.clone(), entry.room);
        edit(&mut placed);
        if placed.check().is_err() {
            return;
        }
        if let (true, Err(place)) = (placed.is_moving(), self.moving.binary_search(&index)) {
            self.moving.insert(place, index);
        }
        *entry = Entry::new(placed, room);
        if !contains(room.room, entry.area.bounds()) {
            entry.room = room_for(&entry.placed);
            self.index.remove(index as u32, room);
            self.index.add(index as u32, entry.room);
        }
    }

    /// Starts a tick, as [`Solids::advance`](crate::Solids::advance) does.
    pub fn advance(&mut self, timestep: Duration) {
        for place in 0..self.moving.len() {
            self.edit(self.moving[place], |placed| placed.advance(timestep));
        }
    }

    /// Every zone and the box that is around it now, by index.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Zone, Rect)> + '_ {
        self.zones.iter().map(|entry| (entry.placed.zone, bounds_of(&entry.area)))
    }

    /// Every zone with its shape and its path, by index.
    pub fn placed(&self) -> impl ExactSizeIterator<Item = &PlacedZone> {
        self.zones.iter().map(|entry| &entry.placed)
    }

    /// Whether any zone touches a region.
    pub fn any_in(&self, region: Rect) -> bool {
        let touches = |Entry { area, hull, .. }: &Entry| match hull {
            Some(hull) => {
                hull.enter(region.size(), region.center() - area.to, Vec2::ZERO).is_some()
            }
            None => overlap(bounds_of(area), Rect::from_corners(region.min, region.max)),
        };
        let search = |index: u32| match touches(&self.zones[index as usize]) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        self.index.visit(region, None, search).is_break()
    }

    /// A copy of each that moves, with its index.
    pub(crate) fn moving(&self) -> Vec<(usize, PlacedZone)> {
        self.moving.iter().map(|&index| (index, self.zones[index].placed.clone())).collect()
    }

    /// Starts those that go with a shuttle which has been stood on.
    pub(crate) fn start_with(&mut self, ridden: &Shuttle, at: Vec2) {
        for &index in &self.moving {
            let PlacedZone { shuttle, position, .. } = &mut self.zones[index].placed;
            let shuttle = shuttle.iter_mut().filter(|one| one.starts_with(*position, ridden, at));
            shuttle.for_each(Shuttle::start);
        }
    }

    /// Visits each zone that a body met on its way, earliest first.
    #[inline]
    pub(crate) fn cross(
        &self,
        size: Vec2,
        Stride { from, to, .. }: Stride,
        shortlist: Option<&Shortlist>,
        mut visit: impl FnMut(ZoneTouch, &Crossing, Option<&Hull>),
    ) {
        if self.zones.is_empty() {
            return;
        }
        let body = SweptBox { entity: Entity::PLACEHOLDER, layers: Layers::ALL, size, from, to };
        let reach = 0.5 * size + rounding_slack(to.abs() + size);
        let mut met = SmallVec::<[(usize, Crossing); 2]>::new();
        let region = Rect { min: from.min(to) - reach, max: from.max(to) + reach };
        let _ = self.index.visit(region, shortlist, |index| {
            let Entry { area, hull, room, .. } = &self.zones[index as usize];
            let boxes = overlap(room.room, region).then(|| cross(area, &body)).flatten();
            let crossing = boxes.and_then(|boxes| narrow(boxes, [hull.as_ref(), None]));
            met.extend(crossing.map(|crossing| (index as usize, crossing)));
            ControlFlow::Continue(())
        });
        met.sort_unstable_by(|a, b| a.1.order(&b.1).then(a.0.cmp(&b.0)));
        for &(index, ref crossing) in &met {
            let Entry { placed, hull, .. } = &self.zones[index];
            visit(ZoneTouch { index, zone: placed.zone }, crossing, hull.as_ref());
        }
    }
}

fn room_for(placed: &PlacedZone) -> FatAabb {
    let Rect { min, max } = placed.range();
    let slack = rounding_slack(min.abs().max(max.abs()));
    FatAabb { is_still: true, room: Rect { min: min - slack, max: max + slack } }
}
