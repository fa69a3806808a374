//! What a sensor means: danger, a goal, a spring.

use std::ops::ControlFlow;

use bevy::prelude::*;
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use crate::{
    Actor, BodyState, Launch, Layers, ShapeError,
    sensor::{
        SensorScratch,
        sweep::{SweptBox, cross},
    },
    solid::{check_point, check_size, placed::rounding_slack},
};

/// Says what a [`Sensor`](crate::Sensor) is for, so that previews and the reach check know.
///
/// A spring acts by itself. For the others, the game reads [`Entered`](crate::Entered).
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// let spikes = (Sensor::rectangle(64.0, 8.0), Zone::Hazard);
/// let spring = (Sensor::rectangle(32.0, 8.0), Zone::spring(200.0));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[non_exhaustive]
pub enum Zone {
    /// Must not be touched.
    Hazard,
    /// Ends the level.
    Goal,
    /// Saves progress.
    Checkpoint,
    /// Can be collected.
    Pickup,
    /// Throws a body that enters it, and gives back its air jumps and dashes.
    /// Make one with [`Zone::spring`].
    #[non_exhaustive]
    Spring {
        /// How high it throws.
        height: f32,
    },
}

impl Zone {
    /// A spring that throws a body this high.
    pub const fn spring(height: f32) -> Self {
        Self::Spring { height }
    }

    /// One word in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hazard => "hazard",
            Self::Goal => "goal",
            Self::Checkpoint => "checkpoint",
            Self::Pickup => "pickup",
            Self::Spring { .. } => "spring",
        }
    }

    /// Of the springs that a body enters in one tick, the strongest counts.
    fn throw(self, state: &mut BodyState) {
        if let Self::Spring { height } = self
            && state.launch.is_none_or(|launch| launch.is_lower_than(height))
        {
            state.launch(Launch::height(height).refilling());
        }
    }
}

/// [`Zone`]s that stand still, for an [`Actor`] outside any `World`.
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
    zones: Vec<(Zone, SweptBox)>,
    index: RTree<GeomWithData<Rectangle<[f32; 2]>, usize>>,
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

impl Zones {
    /// Adds a box of this full size, and returns its index.
    pub fn add(&mut self, zone: Zone, centre: Vec2, size: Vec2) -> Result<usize, ShapeError> {
        check_size(size).and(check_point(centre))?;
        let (index, Rect { min, max }) = (self.zones.len(), Rect::from_center_size(centre, size));
        self.zones.push((zone, swept(size, centre, centre)));
        self.index
            .insert(GeomWithData::new(Rectangle::from_corners(min.into(), max.into()), index));
        Ok(index)
    }

    /// Every zone and its box, by index.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Zone, Rect)> + '_ {
        self.zones.iter().map(|(zone, area)| {
            (*zone, Rect { min: area.to - 0.5 * area.size, max: area.to + 0.5 * area.size })
        })
    }

    /// Whether any zone touches a region.
    #[doc(hidden)]
    pub fn any_in(&self, region: Rect) -> bool {
        let region = AABB::from_corners(region.min.into(), region.max.into());
        self.index.size() > 0
            && self
                .index
                .locate_in_envelope_intersecting_int(region, |_| ControlFlow::Break(()))
                .is_break()
    }

    /// Call this after each [`step`](crate::step). Springs act, and `touch` gets each zone that the
    /// actor was in during that step.
    pub fn sense(&self, actor: &mut Actor, mut touch: impl FnMut(ZoneTouch)) {
        if self.zones.is_empty() {
            return;
        }
        let body = swept(actor.body.legal_size(), actor.stride.from, actor.stride.to);
        let reach = 0.5 * body.size + rounding_slack(body.to.abs() + body.size);
        let (min, max) = (body.from.min(body.to) - reach, body.from.max(body.to) + reach);
        let region = AABB::from_corners(min.into(), max.into());
        let _ = self.index.locate_in_envelope_intersecting_int(region, |leaf| {
            let (zone, area) = &self.zones[leaf.data];
            if let Some(crossing) = cross(area, &body).filter(|crossing| crossing.normal.is_some())
            {
                if crossing.starts_outside {
                    zone.throw(&mut actor.state);
                }
                touch(ZoneTouch { index: leaf.data, zone: *zone });
            }
            ControlFlow::<()>::Continue(())
        });
    }
}

fn swept(size: Vec2, from: Vec2, to: Vec2) -> SweptBox {
    SweptBox { entity: Entity::PLACEHOLDER, layers: Layers::ALL, size, from, to }
}

pub(crate) fn throw_bodies(
    scratch: Res<SensorScratch>,
    zones: Query<&Zone>,
    mut bodies: Query<&mut BodyState>,
) {
    for crossing in scratch.crossings.iter().filter(|c| c.starts_outside && c.normal.is_some()) {
        if let Ok(zone) = zones.get(crossing.sensor.entity)
            && let Ok(mut state) = bodies.get_mut(crossing.body.entity)
        {
            zone.throw(&mut state);
        }
    }
}
