//! A character's input, tick by tick.

mod text;

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    body::Body,
    character::{Facing, abilities::Abilities, intent::Intent},
    geometry::cardinal::CardinalDir,
    solid::index::Solids,
    tick::actor::Actor,
    tuning::move_set::MoveSet,
};

/// What a character was asked to do on each tick, and how it started. It prints as its file.
///
/// ```
/// # use bevy_coyote::Replay;
/// let replay = Replay::from_text("30 right\n12 right jump\n20")?;
/// assert_eq!(replay.ticks(), 62);
/// assert!(replay.intents().nth(30).unwrap().jump_pressed());
/// # Ok::<(), bevy_coyote::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias = "recording", alias = "demo")]
pub struct Replay {
    /// The length of the ticks that it was made for.
    pub timestep: Option<Duration>,
    /// Where the character's centre starts.
    pub start: Option<Vec2>,
    /// The character's size.
    pub size: Option<Vec2>,
    /// The character's velocity at the start.
    pub velocity: Vec2,
    /// The way that the character faces at the start.
    pub facing: Facing,
    /// The way that the character falls at the start. Its size and its intents are in its own frame.
    pub falls: Option<CardinalDir>,
    /// The moves that the character has unlocked.
    pub abilities: Abilities,
    /// For how many ticks the shuttles have run at the start.
    pub elapsed_ticks: u32,
    runs: Vec<Run>,
}

/// Ticks with the same intent.
#[derive(Clone, Debug, PartialEq)]
struct Run {
    ticks: u32,
    intent: Intent,
}

impl Replay {
    /// A replay with no ticks yet, which starts where this actor is.
    pub fn starting_from(actor: &Actor, timestep: Duration) -> Self {
        Self {
            timestep: Some(timestep),
            start: Some(actor.position.0),
            size: Some(actor.body.size),
            velocity: actor.velocity.0,
            facing: actor.facing,
            falls: Some(actor.body.falls).filter(|&falls| falls != CardinalDir::Down),
            abilities: actor.abilities,
            ..default()
        }
    }

    /// Makes its file name each of these moves that is locked. Without this, a file names a game's
    /// move only if that was locked [by name](Abilities::without_move).
    #[must_use]
    pub fn for_moves(mut self, moves: &MoveSet) -> Self {
        let locked = moves.abilities().filter(|name| !self.abilities.has_move(name));
        self.abilities = locked.fold(Abilities::ALL, Abilities::without_move);
        self
    }

    /// Adds a tick.
    pub fn push(&mut self, intent: &Intent) {
        self.push_run(1, intent.as_read());
    }

    /// How many ticks it has.
    pub fn ticks(&self) -> usize {
        self.runs.iter().map(|run| run.ticks as usize).sum()
    }

    /// The intent of each tick. Assign it to the character's, before the tick.
    pub fn intents(&self) -> impl Iterator<Item = Intent> + '_ {
        self.runs.iter().flat_map(|run| std::iter::repeat_n(run.intent.clone(), run.ticks as usize))
    }

    /// Advances a new level's shuttles to where they were at the replay's start, in ticks of this
    /// length.
    pub fn wind_on(&self, solids: &mut Solids, timestep: Duration) {
        (0..self.elapsed_ticks).for_each(|_| solids.advance(timestep));
    }

    /// The character at the start. The arguments stand in for what the replay does not say.
    pub fn actor(&self, body: Body, start: Vec2) -> Actor {
        let (size, falls) = (self.size.unwrap_or(body.size), self.falls.unwrap_or(body.falls));
        let body = Body { size, falls, ..body };
        let mut actor = Actor::character(body, self.start.unwrap_or(start));
        (actor.velocity.0, actor.facing) = (self.velocity, self.facing);
        actor.abilities = self.abilities;
        actor
    }

    fn push_run(&mut self, ticks: u32, intent: Intent) {
        match self.runs.last_mut() {
            _ if ticks == 0 => {}
            Some(last) if last.intent == intent && last.ticks <= u32::MAX - ticks => {
                last.ticks += ticks;
            }
            _ => self.runs.push(Run { ticks, intent }),
        }
    }
}
