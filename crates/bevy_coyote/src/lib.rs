//! A platformer controller for Bevy. The [guide] has a page for each subject, and a
//! [glossary](guide::glossary).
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
//! y is up, and a unit is whatever your game says: pixels and metres both work. Gravity pulls down,
//! unless a body [falls](Body::falls) another way.
//!
//! A [`Body`] is an upright box with a [`Position`], a [`Velocity`], an [`Acceleration`] and a
//! [`Grounded`]. Six [`PlatformerSystems`] advance them in `FixedUpdate`, and `Transform`
//! shows the result smoothly. A [`Character`] is a body that obeys an [`Intent`], which
//! [`PlayerControls`], an AI or a replay fills in. A [`Tuning`] says how it all feels.
//!
//! The tuning can turn on built-in moves, such as a dash, wall jumps and swimming, and a game can
//! add [its own](moves). The game also acts through [`Launch`], [`Modifiers`], [`Abilities`] and
//! [`Frozen`], and animates from [`MovementState`] and [`Facing`].
//!
//! Bodies collide with [`Solid`]s: boxes, circles, convex polygons and [`TileGrid`]s, which may be
//! [`Moving`] or [`Turning`]. A game learns what happened from [`Contacts`], [`Sensor`]s, [`SpatialQuery`] and
//! messages such as [`Jumped`] and [`Landed`]. Pickups, doors, checkpoints and rooms are in [`progress`].
//!
//! The same inputs on the same ticks give the same bits, and a [`Simulation`] gives them with no
//! `World`.
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `asset` | [`Tuning`] as an asset, with `TuningFile` and `DefaultTuningFile` to follow one |
//! | `hot_reload` | `asset`, and Bevy's file watcher, so that saving the file applies it |
//! | `serialize` | `Serialize` and `Deserialize` on components. Scenes need only `Reflect`, which they always have |
//! | `visibility` | hiding what is [`Used`](progress::Used). The other crates of the kit turn it on |
//!
//! # What stays the same
//!
//! All that these pages show keeps working in later releases. The private fields that `Reflect`
//! shows may change, and so may the wording of messages.

mod body;
mod character;
mod collision;
pub mod disk;
mod ecs;
mod geometry;
#[cfg(all(doc, not(doctest)))]
pub mod guide;
pub mod moves;
pub mod parse;
mod position;
pub mod progress;
mod replay;
mod sense;
mod solid;
mod symbol;
mod tick;
pub mod tuning;

pub use {
    body::{
        Acceleration, Body, Floor, Grounded, Velocity,
        carry::{CarriedBy, Carrying},
        contacts::{Contact, Contacts},
        events::{JumpKind, TickEvents},
        launch::Launch,
        modifier_stack::{ModifierSource, ModifierStack},
        modifiers::{Frozen, Modifiers},
        pushable::Crate,
        soft_push::SoftPush,
        state::BodyState,
    },
    character::{
        Character, Facing, MovementState,
        abilities::{Abilities, Ability},
        button::ActionButton,
        intent::Intent,
        state::CharacterState,
    },
    ecs::{
        controls::{Binding, GamepadChoice, KeyboardCaptured, PlayerControls},
        messages::{Crushed, Dashed, Dropped, Jumped, Landed, MoveUsed},
        plugin::{PlatformerPlugin, PlatformerSystems},
        problem::{Problem, ProblemKind},
        query::{Overlap, SpatialFilter, SpatialQuery},
        teleport::Teleport,
        zone_query::{FoundZone, ZoneQuery},
    },
    geometry::{cardinal::CardinalDir, error::ShapeError, layers::Layers},
    parse::{ParseError, ParseErrorKind, ParseNameError},
    position::{Position, Stride},
    replay::Replay,
    sense::{
        cast::CastHit,
        caveat::{Caveat, Caveats},
        placed_zone::PlacedZone,
        polygon::SensorPolygon,
        sensor::{Entered, Exited, Sensed, Sensor},
        zone::Zone,
        zones::{ZoneTouch, Zones},
    },
    solid::{
        Solid,
        drawing::SolidPiece,
        grid::TileGrid,
        index::{PlacedSolid, Solids},
        moving::Moving,
        shuttle::Shuttle,
        surface::Surface,
        tile::Tile,
        turning::Turning,
    },
    tick::{
        actor::{Actor, ActorQuery, ActorQueryItem},
        blueprint::{LevelBlueprint, LevelStart},
        simulation::{Outcome, Simulation, Snapshot},
        step,
    },
    tuning::{Rules, Tuning},
};

/// What most games use.
pub mod prelude {
    #[cfg(feature = "asset")]
    pub use crate::tuning::{DefaultTuningFile, TuningFile};
    pub use crate::{
        Abilities, Ability, Acceleration, ActionButton, Body, CardinalDir, CarriedBy, Character,
        Contacts, Crate, Crushed, Dashed, Dropped, Entered, Exited, Facing, Frozen, GamepadChoice,
        Grounded, Intent, JumpKind, Jumped, Landed, Launch, Layers, ModifierStack, Modifiers,
        MoveUsed, MovementState, Moving, PlatformerPlugin, PlatformerSystems, PlayerControls,
        Position, Sensed, Sensor, SensorPolygon, Shuttle, SoftPush, Solid, SpatialFilter,
        SpatialQuery, Surface, Teleport, Tile, TileGrid, Turning, Velocity, Zone,
        tuning::{DefaultTuning, JumpPower, Preset, Tuning},
    };
}
