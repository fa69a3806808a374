//! The frame of the game: which level is being played, how it is going, and when it ticks.

use std::time::Duration;

use bevy::prelude::*;
use bevy_coyote::{
    Replay,
    prelude::*,
    progress::{Inventory, Progress},
};
use bevy_coyote_levels::{LevelPlugin, LevelRoot, WorldRoot};

use crate::{
    cues::{Announcement, Effect},
    mechanics,
    menu::Menu,
    playback,
    player::{self, Player},
    stage::{self, Root, Staged},
};

/// Where a mechanic answers what happened in a tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct React;

/// What there is to play.
#[derive(Resource, Deref)]
pub struct Levels(pub Vec<Entry>);

pub struct Entry {
    pub name: String,
    pub root: Root,
    /// Whether it is one of the game's own course, which keeps best times.
    pub is_timed: bool,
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
    app.add_plugins((PlatformerPlugin::default(), LevelPlugin::default()))
        .add_plugins((stage::plugin, player::plugin, playback::plugin, mechanics::zones))
        .init_resource::<Run>()
        .add_message::<Effect>()
        .add_message::<Announcement>()
        .configure_sets(FixedUpdate, tick_and_react)
        .add_systems(FixedUpdate, run_clock.in_set(PlatformerSystems::Prepare))
        .add_observer(play)
        .add_observer(note_reload);
}

impl Levels {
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
pub fn is_moving(menu: Option<Res<Menu>>, run: Res<Run>) -> bool {
    menu.is_none() || run.is_over
}

fn play(
    play: On<Play>,
    mut commands: Commands,
    levels: Res<Levels>,
    mut clock: ResMut<Time<Virtual>>,
    old: Query<Entity, Or<(With<LevelRoot>, With<WorldRoot>, With<Player>)>>,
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

fn note_reload(staged: On<Staged>, mut run: ResMut<Run>, keepers: Query<(), With<Inventory>>) {
    if staged.is_reload {
        (run.was_interrupted, run.is_practice) = (true, true);
        // Coins come back, unless the player has an inventory.
        run.coins = if keepers.is_empty() { 0 } else { run.coins };
    }
}

fn run_clock(time: Res<Time>, mut run: ResMut<Run>, intent: Single<&Intent, With<Player>>) {
    let has_begun = run.time > Duration::ZERO || **intent != Intent::default();
    if has_begun && !run.is_over {
        run.time += time.delta();
    }
}
