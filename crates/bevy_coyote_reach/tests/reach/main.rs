//! The search, against brute force, random play and small puzzles.

mod level;
mod limits;
mod own_moves;
mod puzzles;
mod random_play;
mod scene;
mod turns;
mod verdicts;
