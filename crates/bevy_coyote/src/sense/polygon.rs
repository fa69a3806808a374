//! Sensors that are not upright boxes.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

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
#[derive(Component, Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Vec2>", into = "Vec<Vec2>")]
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

impl TryFrom<Vec<Vec2>> for SensorPolygon {
    type Error = ShapeError;

    fn try_from(points: Vec<Vec2>) -> Result<Self, ShapeError> {
        Self::new(points)
    }
}

impl From<SensorPolygon> for Vec<Vec2> {
    fn from(polygon: SensorPolygon) -> Self {
        polygon.points.to_vec()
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
