//! The plugin's behaviour, through a real `App`. One binary, because each links Bevy again.

mod bad_input;
mod crates;
mod dashing;
mod determinism;
mod flat_ground;
mod games_say;
mod harness;
mod input;
mod jumping;
mod lessons;
mod manual;
mod moving_solids;
mod never_glitches;
mod one_ways;
mod presets;
mod random_world;
mod replay;
mod running;
mod senses;
mod slopes;
mod surfaces;
mod transforms;
mod tuning_files;
mod up_and_down;
mod wall_moves;
