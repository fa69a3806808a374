//! The search, against brute force, random play and small puzzles.

mod blueprint;
mod games;
mod goal;
mod level;
mod limits;
mod own_moves;
mod puzzles;
mod random_play;
mod scene;
mod sliders;
mod solver;
mod turns;
mod verdicts;
