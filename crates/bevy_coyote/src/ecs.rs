//! The kit in a Bevy `World`.

mod compat;
pub(crate) mod controls;
pub(crate) mod messages;
pub(crate) mod pause;
pub(crate) mod platforms;
pub(crate) mod plugin;
pub(crate) mod problem;
pub(crate) mod progress;
pub(crate) mod query;
mod reflect;
pub(crate) mod rooms;
pub(crate) mod sensors;
pub(crate) mod solids;
pub(crate) mod teleport;
pub(crate) mod transform;
#[cfg(feature = "asset")]
pub(crate) mod tuning_asset;
pub(crate) mod tunings;
mod watch;
pub(crate) mod zone_query;
