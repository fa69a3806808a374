//! The scenes, the stopwatch, and bevy_coyote's entry. One unit is one tile.

pub mod coyote;
pub mod scene;
pub mod trial;
