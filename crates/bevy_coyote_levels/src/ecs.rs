//! Levels and worlds as entities.

mod blueprint;
pub(crate) mod explorer;
mod hold;
pub(crate) mod level_root;
mod movers;
pub(crate) mod parts;
pub(crate) mod plugin;
mod relocate;
mod stream;
pub(crate) mod world_root;
