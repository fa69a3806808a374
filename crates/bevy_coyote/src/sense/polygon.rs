//! Sensors that are not upright boxes.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    geometry::{
        error::{ShapeError, check_size},
        hull::Hull,
        piece::Piece,
    },
    sense::sensor::Sensor,
    solid::turning::Turning,
};

/// Makes a [`Sensor`] a convex polygon, in place of its box.
///
/// A sensor that [notices solids](Sensor::with_solids) finds those with the box around it.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// let spike = SensorPolygon::new([vec2(-8.0, 0.0), vec2(8.0, 0.0), vec2(0.0, 16.0)])?;
/// let hazard = (spike, Zone::Hazard);
/// # Ok::<(), bevy_coyote::ShapeError>(())
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Sensor::body())]
pub struct SensorPolygon {
    points: Arc<[Vec2]>,
    unturned: Hull,
}

impl SensorPolygon {
    /// Up to 32 points, relative to the sensor's position, in either winding.
    pub fn new(points: impl IntoIterator<Item = Vec2>) -> Result<Self, ShapeError> {
        let piece = Piece::polygon(&points.into_iter().collect::<Vec<_>>())?;
        check_size(piece.bounds.size())?;
        let points = piece.corners();
        Ok(Self { unturned: Hull::new(&points, [Vec2::X; 2]), points: points.into() })
    }

    /// Its points, anticlockwise.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }
}

/// The shape of a sensor in this tick, unless that is just its box.
pub(crate) fn hull_of(
    size: Vec2,
    polygon: Option<&SensorPolygon>,
    turning: Option<&Turning>,
) -> Option<Hull> {
    match (polygon, turning) {
        (None, None) => None,
        (Some(polygon), None) => Some(polygon.unturned.clone()),
        (Some(polygon), Some(turning)) => Some(Hull::new(&polygon.points, turning.rotations())),
        (None, Some(turning)) => {
            Some(Hull::new(&Piece::centred(size).corners(), turning.rotations()))
        }
    }
}
