//! The pages of the manual that are about this crate. This module has no code.
//!
//! # Other pages
//!
//! Each other library of the kit has its own guide. The recipes, the measurements, the demo's page
//! and the upgrade steps are in the `docs` folder of the repository.

#[doc = include_str!("../guide/links.md")]
#[doc = include_str!("../guide/glossary.md")]
pub mod glossary {}

#[doc = include_str!("../guide/links.md")]
#[doc = include_str!("../guide/versions.md")]
pub mod versions {}

#[doc = include_str!("../guide/links.md")]
#[doc = include_str!("../guide/tick.md")]
pub mod tick {}

#[doc = include_str!("../guide/links.md")]
#[doc = include_str!("../guide/tuning.md")]
pub mod tuning {}

#[doc = include_str!("../guide/links.md")]
#[doc = include_str!("../guide/world.md")]
pub mod world {}

#[doc = include_str!("../guide/links.md")]
#[doc = include_str!("../guide/moves.md")]
pub mod moves {}

#[doc = include_str!("../guide/links.md")]
#[doc = include_str!("../guide/own-moves.md")]
pub mod own_moves {}

#[doc = include_str!("../guide/links.md")]
#[doc = include_str!("../guide/sensing.md")]
pub mod sensing {}

#[doc = include_str!("../guide/links.md")]
#[doc = include_str!("../guide/bodies.md")]
pub mod bodies {}

#[doc = include_str!("../guide/links.md")]
#[doc = include_str!("../guide/gravity.md")]
pub mod gravity {}

#[doc = include_str!("../guide/links.md")]
#[doc = include_str!("../guide/rollback.md")]
pub mod rollback {}

#[doc = include_str!("../guide/links.md")]
#[doc = include_str!("../guide/limits.md")]
pub mod limits {}

#[doc = include_str!("../guide/links.md")]
#[doc = include_str!("../guide/troubleshooting.md")]
pub mod troubleshooting {}
