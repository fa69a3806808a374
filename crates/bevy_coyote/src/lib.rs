//! A platformer controller for Bevy.
//!
//! Add [`PlatformerPlugin`], and spawn a [`Character`] and a [`Solid`]:
//!
//! ```
//! use {bevy::prelude::*, bevy_coyote::prelude::*};
//!
//! fn spawn(mut commands: Commands) {
//!     commands.spawn((
//!         Character,
//!         PlayerControls::default(),
//!         Body::new(24.0, 32.0),
//!         Transform::from_xyz(0.0, 100.0, 0.0),
//!     ));
//!     commands.spawn((Solid::rectangle(800.0, 32.0), Transform::default()));
//! }
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, PlatformerPlugin::default()))
//!     .add_systems(Startup, spawn);
//! ```
//!
//! # The model
//!
//! y is up, and a unit is whatever your game says: pixels and metres both work.
//!
//! A [`Body`] is an upright box with a [`Position`], a [`Velocity`], an [`Acceleration`] and a
//! [`Grounded`]. Six [`PlatformerSystems`] advance them in `FixedUpdate`, and `Transform`
//! shows the result smoothly. A [`Character`] is a body that obeys an [`Intent`], which
//! [`PlayerControls`], an AI or a replay fills in. A [`Tuning`] says how it all feels.
//!
//! The tuning can turn on wall moves, a dash, crouching, ladders and ledge grabs. The game has its
//! say through [`Launch`], [`Modifiers`], [`Abilities`] and [`Frozen`], and animates from
//! [`MovementState`] and [`Facing`].
//!
//! Bodies collide with [`Solid`]s: boxes, convex polygons and [`TileGrid`]s, which may be
//! [`Moving`]. A game learns what happened from [`Contacts`], [`Sensor`]s, [`SpatialQuery`] and
//! messages such as [`Jumped`] and [`Landed`].
//!
//! The same inputs on the same ticks give the same bits, and [`step`] gives them with no `World`.
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `asset` | [`Tuning`] as an asset, with `TuningFile` and `DefaultTuningFile` to follow one |
//! | `hot_reload` | `asset`, and Bevy's file watcher, so that saving the file applies it |
//!
//! # What stays the same
//!
//! All that these pages show keeps working in later releases. Items that they hide serve the sibling
//! crates, and may change. So may private fields that `Reflect` shows, and the wording of messages.

mod abilities;
mod actor;
mod body;
mod carry;
mod character;
mod collision;
mod contacts;
mod controls;
mod intent;
mod launch;
mod layers;
mod messages;
mod modifiers;
mod moves;
mod parallel;
#[doc(hidden)]
pub mod parse;
mod pause;
mod plugin;
mod problem;
mod pushable;
mod query;
mod replay;
mod sensor;
mod solid;
mod state;
mod teleport;
mod tick;
mod transform;
pub mod tuning;
mod view;
mod zone;

pub use {
    abilities::{Abilities, Ability},
    actor::{Actor, ActorQuery, ActorQueryItem},
    body::{Acceleration, Body, Floor, Grounded, Position, Velocity},
    carry::{CarriedBy, Carrying},
    character::{Character, CharacterState, Facing, MovementState},
    contacts::{Contact, Contacts},
    controls::{Binding, GamepadChoice, KeyboardCaptured, PlayerControls},
    intent::Intent,
    launch::Launch,
    layers::Layers,
    messages::{Crushed, Dashed, JumpKind, Jumped, Landed, TickEvents},
    modifiers::{Frozen, ModifierSource, ModifierStack, Modifiers},
    parse::{ParseError, ParseNameError},
    plugin::{PlatformerPlugin, PlatformerSystems},
    problem::{Problem, ProblemKind},
    pushable::Crate,
    query::{CastHit, Overlap, SpatialFilter, SpatialQuery},
    replay::Replay,
    sensor::{Entered, Exited, Sensed, Sensor},
    solid::{
        Moving, PlacedSolid, ShapeError, Shuttle, Solid, SolidPiece, Solids, Surface, Tile,
        TileGrid,
    },
    state::{BodyState, Stride},
    teleport::Teleport,
    tick::step,
    tuning::{Rules, Tuning},
    zone::{Zone, ZoneTouch, Zones},
};

#[doc(hidden)]
pub use solid::MovingSolids;

/// What most games use.
pub mod prelude {
    #[cfg(feature = "asset")]
    pub use crate::tuning::{DefaultTuningFile, TuningFile};
    pub use crate::{
        Abilities, Ability, Acceleration, Body, CarriedBy, Character, Contacts, Crate, Crushed,
        Dashed, Entered, Exited, Facing, Frozen, GamepadChoice, Grounded, Intent, JumpKind, Jumped,
        Landed, Launch, Layers, ModifierStack, Modifiers, MovementState, Moving, PlatformerPlugin,
        PlatformerSystems, PlayerControls, Position, Sensed, Sensor, Shuttle, Solid, SpatialFilter,
        SpatialQuery, Surface, Teleport, Tile, TileGrid, Velocity, Zone,
        tuning::{DefaultTuning, JumpPower, Preset, Tuning},
    };
}
