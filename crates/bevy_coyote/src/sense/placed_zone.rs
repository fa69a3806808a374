//! A zone outside any `World`.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    geometry::{
        error::{ShapeError, check_point, check_size},
        hull::Hull,
        layers::Layers,
        piece::Piece,
        swept_box::SweptBox,
    },
    sense::{
        polygon::{SensorPolygon, hull_of},
        zone::Zone,
    },
    solid::{shuttle::Shuttle, turning::Turning},
};

/// One of the [`Zones`](crate::Zones): what an entity with a [`Zone`] and a sensor would be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedZone {
    /// What it is for.
    pub zone: Zone,
    /// Where it stands.
    pub position: Vec2,
    /// The full size of its box, which is centred there.
    pub size: Vec2,
    /// Its shape, in place of that box.
    pub polygon: Option<SensorPolygon>,
    /// Its path.
    pub shuttle: Option<Shuttle>,
    /// Its angle and speed.
    pub turning: Option<Turning>,
    /// How far it has moved in this tick.
    pub motion: Vec2,
}

impl PlacedZone {
    /// A box that stands still.
    pub fn new(zone: Zone, centre: Vec2, size: Vec2) -> Self {
        let (polygon, shuttle, turning, motion) = default();
        Self { zone, position: centre, size, polygon, shuttle, turning, motion }
    }

    /// Whether it has a path, turns, or has just moved.
    pub fn is_moving(&self) -> bool {
        self.shuttle.is_some() || self.turning.is_some() || self.motion != Vec2::ZERO
    }

    /// Its corners as it stands now, anticlockwise and relative to its position.
    pub fn corners(&self) -> Vec<Vec2> {
        self.hull()
            .map_or_else(|| Piece::centred(self.size).corners(), |hull| hull.corners().collect())
    }

    /// The box around it, as it stands now.
    pub fn bounds(&self) -> Rect {
        bounds_of(&self.swept(self.hull().as_ref()))
    }

    /// The box around every place that it can be in.
    pub fn range(&self) -> Rect {
        let mut here = self.bounds();
        if self.turning.is_some() {
            let radius = self.corners().into_iter().map(Vec2::length).fold(0.0, f32::max);
            here = Rect::from_center_half_size(self.position, Vec2::splat(1.0001 * radius));
        }
        let ways = self.shuttle.iter().flat_map(|shuttle| {
            shuttle.stops().iter().map(|stop| shuttle.origin(self.position) + stop - self.position)
        });
        let moved = |by: Vec2| Rect { min: here.min + by, max: here.max + by };
        ways.chain([-self.motion]).map(moved).fold(here, |all, one| all.union(one))
    }

    pub(super) fn advance(&mut self, timestep: Duration) {
        self.motion = Vec2::ZERO;
        if let Some(shuttle) = &mut self.shuttle {
            let [from, to] = shuttle.stride(self.position, timestep);
            (self.position, self.motion) = (to, to - from);
        }
        self.turning.iter_mut().for_each(|turning| turning.advance(timestep));
    }

    pub(super) fn hull(&self) -> Option<Hull> {
        hull_of(self.size, self.polygon.as_ref(), self.turning.as_ref())
    }

    pub(super) fn swept(&self, hull: Option<&Hull>) -> SweptBox {
        let (to, size) = hull
            .map_or((self.position, self.size), |hull| (self.position + hull.centre, hull.size));
        SweptBox {
            entity: Entity::PLACEHOLDER,
            layers: Layers::ALL,
            size,
            from: to - self.motion,
            to,
        }
    }

    pub(super) fn check(&self) -> Result<(), ShapeError> {
        check_size(self.size).and(check_point(self.position)).and(check_point(self.motion))?;
        self.shuttle.iter().try_for_each(Shuttle::check)?;
        self.turning.iter().try_for_each(Turning::check)
    }
}

pub(super) fn bounds_of(area: &SweptBox) -> Rect {
    Rect { min: area.to - 0.5 * area.size, max: area.to + 0.5 * area.size }
}
