//! Trying inputs on a copy of a character, through the real rules. The survey and the agents both
//! do so, with the same code.

pub(crate) mod flood;
pub(crate) mod gait;
pub(crate) mod leap;
pub(crate) mod pilot;
pub(crate) mod profile;
pub(crate) mod state;
pub(crate) mod timeline;
