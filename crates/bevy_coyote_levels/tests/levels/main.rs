//! Levels, from files on a disk. One binary, because each links Bevy again.

mod bad_input;
mod cells;
mod drafts;
mod editor_rules;
mod encodings;
mod guesses;
mod in_a_game;
mod keys_and_doors;
mod ldtk_projects;
mod mappings;
mod motion;
mod mutations;
mod real_levels;
mod roles;
mod rooms;
mod saves;
mod streaming;
mod support;
mod tiled_maps;
mod unsure;
mod worlds;
