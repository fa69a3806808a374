//! What a sensor means: danger, a goal, a spring.

use std::ops::ControlFlow;

use bevy::prelude::*;
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use crate::{
    body::{launch::Launch, state::BodyState},
    geometry::{
        error::{ShapeError, check_point, check_size},
        layers::Layers,
        swept_box::{Crossing, SweptBox, cross},
    },
    position::Stride,
    solid::placed::rounding_slack,
    symbol::{Symbol, SymbolSet},
};

/// Says what a [`Sensor`](crate::Sensor) is for, so that previews and the reach check know.
///
/// A spring acts by itself, and moves can feel any zone. For the rest, the game reads
/// [`Entered`](crate::Entered).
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
    /// Can be swum in. Its top is the surface.
    Water,
    /// Means something to a game's own move. Make one with [`Zone::custom`].
    #[non_exhaustive]
    Custom {
        /// See [`Zone::name`].
        name: Symbol,
    },
}

impl Zone {
    /// A spring that throws a body this high.
    pub const fn spring(height: f32) -> Self {
        Self::Spring { height }
    }

    /// A kind of zone that a game's own move can [feel](crate::moves::Mover::is_in).
    pub const fn custom(name: &'static str) -> Self {
        Self::Custom { name: Symbol(name) }
    }

    /// One word in lower case, or the name that a custom zone was given.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hazard => "hazard",
            Self::Goal => "goal",
            Self::Checkpoint => "checkpoint",
            Self::Pickup => "pickup",
            Self::Spring { .. } => "spring",
            Self::Water => "water",
            Self::Custom { name } => name.0,
        }
    }

    /// Of the springs that a body enters in one tick, the strongest counts.
    pub(crate) fn throw(self, state: &mut BodyState) {
        if let Self::Spring { height } = self
            && state.launch.is_none_or(|launch| launch.is_lower_than(height))
        {
            state.launch(Launch::height(height).refilling());
        }
    }
}

/// The zones that a character ended a tick in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub(crate) struct FeltZones {
    /// The bottom and the top of the water that is in line with the body's centre.
    pub water: Option<(f32, f32)>,
    /// A bit for each kind that is not custom.
    kinds: u8,
    custom: SymbolSet,
}

impl FeltZones {
    pub fn add(&mut self, zone: Zone, Crossing { sensor, body, .. }: &Crossing) {
        self.kinds |= Self::bit(zone);
        let (min, max) = (sensor.to - 0.5 * sensor.size, sensor.to + 0.5 * sensor.size);
        // Two boxes that meet must leave no gap, whatever the rounding.
        let slack = rounding_slack(min.abs().max(max.abs())).x;
        match zone {
            Zone::Water if (min.x - slack..=max.x + slack).contains(&body.to.x) => {
                let (bottom, top) = self.water.unwrap_or((min.y, max.y));
                self.water = Some((bottom.min(min.y), top.max(max.y)));
            }
            Zone::Custom { name } => self.custom.set(name.0, true),
            _ => {}
        }
    }

    pub fn has(&self, zone: Zone) -> bool {
        match zone {
            Zone::Custom { name } => self.custom.contains(name.0),
            _ => self.kinds & Self::bit(zone) != 0,
        }
    }

    fn bit(zone: Zone) -> u8 {
        match zone {
            Zone::Hazard => 1,
            Zone::Goal => 2,
            Zone::Checkpoint => 4,
            Zone::Pickup => 8,
            Zone::Spring { .. } => 16,
            Zone::Water => 32,
            Zone::Custom { .. } => 0,
        }
    }
}

/// [`Zone`]s that stand still, for an [`Actor`](crate::Actor) outside any `World`.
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
    pub fn any_in(&self, region: Rect) -> bool {
        let region = AABB::from_corners(region.min.into(), region.max.into());
        self.index.size() > 0
            && self
                .index
                .locate_in_envelope_intersecting_int(region, |_| ControlFlow::Break(()))
                .is_break()
    }

    /// Visits each zone that a body met on its way, with its index.
    #[inline]
    pub(crate) fn cross(
        &self,
        size: Vec2,
        stride: Stride,
        mut visit: impl FnMut(usize, Zone, &Crossing),
    ) {
        if self.zones.is_empty() {
            return;
        }
        let body = swept(size, stride.from, stride.to);
        let reach = 0.5 * body.size + rounding_slack(body.to.abs() + body.size);
        let (min, max) = (body.from.min(body.to) - reach, body.from.max(body.to) + reach);
        let region = AABB::from_corners(min.into(), max.into());
        let _ = self.index.locate_in_envelope_intersecting_int(region, |leaf| {
            let (zone, area) = &self.zones[leaf.data];
            if let Some(crossing) = cross(area, &body) {
                visit(leaf.data, *zone, &crossing);
            }
            ControlFlow::<()>::Continue(())
        });
    }
}

fn swept(size: Vec2, from: Vec2, to: Vec2) -> SweptBox {
    SweptBox { entity: Entity::PLACEHOLDER, layers: Layers::ALL, size, from, to }
}
