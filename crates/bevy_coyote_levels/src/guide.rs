//! The pages of the manual that are about this crate. This module has no code.

#[doc = include_str!("../guide/links.md")]
#[doc = include_str!("../guide/roles.md")]
pub mod roles {}

#[doc = include_str!("../guide/links.md")]
#[doc = include_str!("../guide/rooms.md")]
pub mod rooms {}

#[doc = include_str!("../guide/links.md")]
#[doc = include_str!("../guide/saving.md")]
pub mod saving {}
