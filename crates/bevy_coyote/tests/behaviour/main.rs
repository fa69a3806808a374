//! The plugin's behaviour, through a real `App`. One binary, because each links Bevy again.

mod bad_input;
mod crates;
mod determinism;
mod flat_ground;
mod harness;
mod input;
mod jumping;
mod lessons;
mod moving_solids;
mod never_glitches;
mod one_ways;
mod random_world;
mod running;
mod senses;
mod slopes;
mod surfaces;
mod transforms;
mod tuning_files;
