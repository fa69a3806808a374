//! What a sensor means: danger, a goal, a spring.

use bevy::prelude::*;

use crate::{
    body::{launch::Launch, state::BodyState},
    geometry::{cardinal::CardinalDir, hull::Hull, swept_box::Crossing},
    solid::placed::rounding_slack,
    symbol::{Symbol, SymbolSet},
};

/// Says what a [`Sensor`](crate::Sensor) is for, so that previews and the reach check know.
///
/// Springs and gravity act by themselves, and moves can feel any zone. For the rest, the game
/// reads [`Entered`](crate::Entered), or asks for [the kit's own rules](crate::progress).
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// let spikes = (Sensor::rectangle(64.0, 8.0), Zone::Hazard);
/// let spring = (Sensor::rectangle(32.0, 8.0), Zone::spring(200.0));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component)]
#[non_exhaustive]
pub enum Zone {
    /// Must not be touched.
    #[doc(alias = "spikes", alias = "KillZone")]
    Hazard,
    /// Ends the level.
    Goal,
    /// Saves progress.
    Checkpoint,
    /// Can be collected.
    #[doc(alias = "collectible", alias = "coin")]
    Pickup,
    /// Throws a body that enters it, and gives back its air jumps and dashes.
    /// Make one with [`Zone::spring`].
    #[non_exhaustive]
    #[doc(alias = "JumpPad", alias = "trampoline")]
    Spring {
        /// How high it throws.
        height: f32,
    },
    /// Can be swum in. Its top, as each body sees it, is the surface.
    Water,
    /// Means something to a game's own move. Make one with [`Zone::custom`].
    #[non_exhaustive]
    Custom {
        /// See [`Zone::name`].
        name: Symbol,
    },
    /// A body that enters it, or is put in it, [falls](crate::Body::falls) this way from the next
    /// tick on. Make one with [`Zone::gravity`].
    #[non_exhaustive]
    Gravity {
        /// The way to fall.
        direction: CardinalDir,
    },
    /// Teleports a body that has an [`Inventory`](crate::progress::Inventory), as that enters it.
    /// Make one with [`Zone::way`].
    #[non_exhaustive]
    Way {
        /// The body arrives at rest, standing in this area. It is measured from the zone's centre.
        to: Rect,
    },
}

impl Zone {
    /// A spring that throws a body this high.
    pub const fn spring(height: f32) -> Self {
        Self::Spring { height }
    }

    /// Makes a body fall this way.
    pub const fn gravity(direction: CardinalDir) -> Self {
        Self::Gravity { direction }
    }

    /// Leads to an area, which is measured from the zone's centre.
    #[doc(alias = "portal", alias = "warp")]
    pub const fn way(to: Rect) -> Self {
        Self::Way { to }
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
            Self::Gravity { .. } => "gravity",
            Self::Way { .. } => "way",
            Self::Custom { name } => name.0,
        }
    }

    /// Of the springs that a body enters in one tick, the strongest counts. Of the gravities, the
    /// last does.
    pub(crate) fn act_on(self, state: &mut BodyState, crossing: &Crossing) {
        let (is_in, enters) = (crossing.normal.is_some(), crossing.starts_outside);
        match self {
            Self::Spring { height }
                if is_in
                    && enters
                    && state.launch.is_none_or(|launch| launch.is_lower_than(height)) =>
            {
                state.launch(Launch::height(height).refilling());
            }
            Self::Gravity { direction } if is_in && (enters || state.newly_placed > 0) => {
                state.waiting_turn = Some(direction).filter(|&new| Some(new) != state.falls);
            }
            _ => {}
        }
    }
}

/// The zones that a character ended a tick in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct FeltZones {
    /// The bottom and the top of the water that is in line with the body's centre.
    pub water: Option<(f32, f32)>,
    /// A bit for each kind that is not custom.
    kinds: u8,
    custom: SymbolSet,
}

impl FeltZones {
    pub fn add(
        &mut self,
        zone: Zone,
        Crossing { sensor, body, .. }: &Crossing,
        hull: Option<&Hull>,
        frame: CardinalDir,
    ) {
        self.kinds |= Self::bit(zone);
        let (centre, half_size) = (frame.to_body(sensor.to), 0.5 * frame.turn_size(sensor.size));
        let (min, max, x) = (centre - half_size, centre + half_size, frame.to_body(body.to).x);
        // Two boxes that meet must leave no gap, whatever the rounding.
        let slack = rounding_slack(min.abs().max(max.abs())).x;
        match zone {
            Zone::Water if (min.x - slack..=max.x + slack).contains(&x) => {
                let span = hull.and_then(|hull| hull.span_at(x - centre.x, frame));
                let (low, high) =
                    span.map_or((min.y, max.y), |(low, high)| (centre.y + low, centre.y + high));
                let (bottom, top) = self.water.unwrap_or((low, high));
                self.water = Some((bottom.min(low), top.max(high)));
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
            Zone::Gravity { .. } => 64,
            Zone::Way { .. } => 128,
            Zone::Custom { .. } => 0,
        }
    }
}
