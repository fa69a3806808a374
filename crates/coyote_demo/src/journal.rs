//! The saved game of the world. The kit says what is in it, and this says when it is kept.

use std::{error::Error, path::PathBuf, time::Duration};

use bevy::prelude::*;
use bevy_coyote::{
    prelude::*,
    progress::{Collected, Inventory, Opened, RoomEntered},
};
use bevy_coyote_levels::SavedGame;

use crate::{
    player::{Dying, Player},
    run::{Levels, Run},
    stage::Staged,
    storage,
};

#[derive(Resource)]
pub struct Journal {
    path: PathBuf,
    /// The game to go on with. It lasts until the program ends, even if it cannot be written.
    game: Option<SavedGame>,
    /// Whether the file could not be read, and so must be kept.
    is_unread: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(resume).add_systems(PostUpdate, (read_score, write.run_if(is_due)).chain());
}

impl Journal {
    pub fn at(path: PathBuf) -> Self {
        let read = || -> Result<_, Box<dyn Error>> {
            let bytes = storage::read(&path, SavedGame::MAX_FILE_BYTES as u64 + 4)?;
            Ok(bytes.map(SavedGame::from_json).transpose()?)
        };
        let game = read().inspect_err(|error| warn!("{}: {error}", path.display()));
        Self { is_unread: game.is_err(), game: game.ok().flatten(), path }
    }

    pub fn has_game(&self) -> bool {
        self.game.is_some()
    }

    /// The file stays until the new game is first saved.
    pub fn forget(&mut self) {
        self.game = None;
    }

    fn keep(&mut self, game: SavedGame) -> std::io::Result<()> {
        let text = self.game.insert(game).to_json();
        if self.is_unread {
            let copy = storage::set_aside(&self.path)?;
            warn!("{} could not be read, and is kept as {}", self.path.display(), copy.display());
            self.is_unread = false;
        }
        storage::write(&self.path, &text)
    }
}

/// News waits until the player is on firm ground or in water, as a game goes on from rest where it was saved.
fn is_due(
    (mut taken, mut opened): (MessageReader<Collected>, MessageReader<Opened>),
    (mut rooms, mut zones): (MessageReader<RoomEntered>, MessageReader<Entered>),
    (levels, run): (Res<Levels>, Res<Run>),
    kinds: Query<&Zone>,
    players: Query<(&Grounded, &MovementState), (With<Player>, Without<Dying>)>,
    still: Query<(), (Without<Moving>, Without<Body>)>,
    (mut was_paused, mut has_news): (Local<bool>, Local<bool>),
) -> bool {
    let flags = zones.read().filter(|entry| kinds.get(entry.sensor) == Ok(&Zone::Checkpoint));
    *has_news |=
        taken.read().count() + opened.read().count() + rooms.read().count() + flags.count() > 0;
    *has_news |= !std::mem::replace(&mut *was_paused, run.is_paused) && run.is_paused;
    *has_news &= levels[run.level].is_saved && !run.is_replay && !run.is_over;
    let is_safe = players.iter().any(|(floor, &state)| {
        state == MovementState::Swim || floor.entity().is_some_and(|floor| still.contains(floor))
    });
    is_safe && std::mem::take(&mut *has_news)
}

fn resume(
    staged: On<Staged>,
    mut commands: Commands,
    (levels, mut run, journal): (Res<Levels>, ResMut<Run>, Res<Journal>),
) {
    let resumes = levels[run.level].is_saved && !(run.is_replay || staged.is_reload);
    if let Some(game) = journal.game.clone().filter(|_| resumes) {
        run.was_interrupted = true;
        commands.queue(game);
    }
}

/// The score rides in the saved game as items.
fn read_score(mut run: ResMut<Run>, items: Single<&Inventory, (With<Player>, Changed<Inventory>)>) {
    run.time = run.time.max(Duration::from_secs(items.count("second").into()));
    run.falls = run.falls.max(items.count("fall"));
    run.coins = run.coins.max(items.count("coin"));
}

fn write(world: &mut World) {
    let Run { time, falls, .. } = *world.resource();
    for mut items in world.query_filtered::<&mut Inventory, With<Player>>().iter_mut(world) {
        for (item, count) in [("second", time.as_secs() as u32), ("fall", falls)] {
            let more = count.saturating_sub(items.count(item));
            items.add(item, more);
        }
    }
    let game = SavedGame::of(world);
    let mut journal = world.resource_mut::<Journal>();
    if let Err(error) = journal.keep(game) {
        warn_once!("{} is not saved: {error}", journal.path.display());
    }
}
