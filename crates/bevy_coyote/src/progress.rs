//! Pickups, doors, ways, checkpoints and rooms.
//!
//! Nothing here acts on a character until it has an [`Inventory`] or a [`Respawn`].
//!
//! ```
//! use {bevy::prelude::*, bevy_coyote::{prelude::*, progress::*}};
//!
//! fn spawn(mut commands: Commands) {
//!     let at = |x: f32| Transform::from_xyz(x, 16.0, 0.0);
//!     let at_first = Abilities::ALL.without(Ability::Dash);
//!     commands.spawn((Character, Body::new(24.0, 32.0), Inventory::default(), at_first, at(0.0)));
//!     commands.spawn((Sensor::rectangle(16.0, 16.0), Gives::new(["key", "dash"]), at(100.0)));
//!     commands.spawn((Solid::rectangle(16.0, 64.0), Door::needing(["key"]).spending(), at(200.0)));
//! }
//! ```

pub(crate) mod door;
pub(crate) mod inventory;
pub(crate) mod meeting;
pub(crate) mod respawn;
pub(crate) mod room;
pub(crate) mod used;

pub use crate::ecs::progress::{Collected, Opened, Respawned};
pub use crate::ecs::rooms::{InRoom, RoomEntered};
pub use crate::tick::simulation::interact::Interactable;
pub use {
    door::Door,
    inventory::{Gives, Inventory, item_name},
    respawn::{Respawn, has_fallen_out},
    room::{Room, Rooms, ViewedArea},
    used::{Progress, SaveId, Used},
};
