//! Which level is being played, how it is going, and when it ticks.

use std::time::Duration;

use bevy::prelude::*;
use bevy_coyote::{Replay, prelude::*, progress::Progress};
use bevy_coyote_levels::{LevelRoot, WorldRoot};

use crate::{
    cues::{Announcement, Effect},
    stage::{Root, Stage, Staged},
};

/// Where a mechanic answers what happened in a tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct React;

/// What there is to play.
#[derive(Resource, Deref)]
pub struct Levels(pub Vec<Entry>);

pub struct Entry {
    pub name: String,
    /// In place of the `title` in its file.
    pub title: Option<&'static str>,
    pub root: Root,
    /// Whether it is one of the game's own course, which keeps best times.
    pub is_timed: bool,
    /// Whether the player's progress in it is kept.
    pub is_saved: bool,
    /// A run to watch.
    pub replay: Option<Replay>,
}

/// Starts a level afresh.
#[derive(Event, Clone)]
pub struct Play {
    pub level: usize,
    pub replay: Option<Replay>,
}

/// This go at a level.
#[derive(Resource, Default)]
pub struct Run {
    pub level: usize,
    /// It starts with the first press.
    pub time: Duration,
    pub coins: u32,
    pub falls: u32,
    pub is_paused: bool,
    pub is_over: bool,
    pub is_replay: bool,
    /// Whether the level was reloaded, or the panel moved the player. Such a run sets no best time.
    pub is_practice: bool,
    /// Whether something happened that a replay cannot hold: a retry, a skip, or one of those.
    pub was_interrupted: bool,
}

/// The player reached the goal.
#[derive(Event)]
pub struct Finished;

pub(super) fn plugin(app: &mut App) {
    let tick_and_react = (PlatformerSystems::Tick, React).chain().run_if(is_moving);
    app.init_resource::<Run>()
        .add_message::<Effect>()
        .add_message::<Announcement>()
        .configure_sets(FixedUpdate, tick_and_react)
        .add_observer(play)
        .add_observer(note_reload);
}

impl Levels {
    pub fn world(&self) -> Option<usize> {
        self.iter().position(|entry| entry.root.as_level().is_none())
    }

    /// Whether it is the last of the course, or the game's own world.
    pub fn ends_story(&self, level: usize) -> bool {
        self[level].is_timed && self.after(level).is_none() || self[level].is_saved
    }

    /// The course ends with its last timed level. Other lists end with their last single level.
    pub fn after(&self, level: usize) -> Option<usize> {
        let next = self.get(level + 1)?;
        (next.is_timed == self[level].is_timed && next.root.as_level().is_some())
            .then_some(level + 1)
    }
}

impl Play {
    pub fn level(level: usize) -> Self {
        Self { level, replay: None }
    }
}

/// The world goes on behind the results, but not behind the pause menu.
pub fn is_moving(run: Res<Run>) -> bool {
    !run.is_paused || run.is_over
}

fn play(
    play: On<Play>,
    mut commands: Commands,
    levels: Res<Levels>,
    mut clock: ResMut<Time<Virtual>>,
    old: Query<Entity, Or<(With<LevelRoot>, With<WorldRoot>)>>,
) {
    // The panel may have paused it.
    clock.unpause();
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    commands.insert_resource(Progress::default());
    levels[play.level].root.spawn(&mut commands);
    commands.insert_resource(Run {
        level: play.level,
        is_replay: play.replay.is_some(),
        ..default()
    });
}

fn note_reload(staged: On<Staged>, mut run: ResMut<Run>, stage: Res<Stage>) {
    if staged.is_reload {
        (run.was_interrupted, run.is_practice) = (true, true);
        // Coins come back, unless the kit keeps track of them.
        run.coins = if stage.has_kit_rules() { run.coins } else { 0 };
    }
}
