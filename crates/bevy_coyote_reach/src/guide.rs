//! The pages of the manual that are about this crate. This module has no code.

#[doc = include_str!("../guide/links.md")]
#[doc = include_str!("../guide/reach.md")]
pub mod reach {}

#[doc = include_str!("../guide/links.md")]
#[doc = include_str!("../guide/whole-game.md")]
pub mod whole_game {}
