//! Levels, from files on a disk. One binary, because each links Bevy again.

mod bad_input;
mod encodings;
mod in_a_game;
mod ldtk_projects;
mod mappings;
mod motion;
mod mutations;
mod real_levels;
mod roles;
mod support;
mod tiled_maps;
