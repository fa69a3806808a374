//! Navigation, in a real `App`.

mod arriving;
mod determinism;
mod disturbances;
mod following;
mod game;
mod journeys;
#[path = "../../../bevy_coyote_reach/tests/reach/level.rs"]
mod level;
mod map;
mod mending;
mod moves;
mod random_levels;
mod safety;
