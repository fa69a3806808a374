//! The title, the pause menu, the list of levels and the results: what each choice does.

mod input;
mod pages;

use bevy::prelude::*;
use bevy_coyote::Grounded;

use crate::{
    cues::{Cue, Effect},
    journal::Journal,
    player::{Hurt, Player},
    run::{Finished, Levels, Play, Run},
    save::{FULL_VOLUME, Save},
};
pub use {
    input::Press,
    pages::{Item, Menu, Page},
};

/// So that a last press of jump does not choose from the results.
const SECONDS_TO_CHEER: f32 = 1.0;

/// How the level that was just finished went.
#[derive(Resource)]
pub struct Outcome {
    pub is_best: bool,
    cheer: Timer,
}

#[derive(Event)]
pub struct ToggleFullScreen;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(input::plugin)
        .add_systems(PreUpdate, pause)
        .add_systems(Update, show_results.run_if(resource_exists::<Outcome>))
        .add_observer(answer)
        .add_observer(choose)
        .add_observer(finish)
        .add_observer(|_: On<Play>, mut commands: Commands| {
            commands.remove_resource::<Menu>();
            commands.remove_resource::<Outcome>();
        });
}

/// Behind the title, the player first comes to stand, so that the panel has arcs to show.
fn pause(menu: Option<Res<Menu>>, mut run: ResMut<Run>, floors: Query<&Grounded, With<Player>>) {
    let is_landing = floors.iter().any(|floor| !floor.is_grounded());
    run.is_paused = menu.is_some_and(|menu| !(menu.page == Page::Title && is_landing));
}

fn finish(
    _: On<Finished>,
    mut commands: Commands,
    run: Res<Run>,
    levels: Res<Levels>,
    mut save: ResMut<Save>,
) {
    let level = &levels[run.level];
    let counts = (level.is_timed || level.is_saved)
        && !run.is_replay
        && !run.is_practice
        && !run.time.is_zero();
    let seconds = SECONDS_TO_CHEER * if levels.ends_story(run.level) { 1.75 } else { 1.0 };
    commands.insert_resource(Outcome {
        is_best: counts && save.offer(&level.name, run.time),
        cheer: Timer::from_seconds(seconds, TimerMode::Once),
    });
}

fn show_results(
    mut commands: Commands,
    time: Res<Time<Real>>,
    mut outcome: ResMut<Outcome>,
    menu: Option<Res<Menu>>,
) {
    if outcome.cheer.tick(time.delta()).just_finished() && menu.is_none() {
        commands.insert_resource(Menu::at(Page::Results));
    }
}

fn answer(
    press: On<Press>,
    mut commands: Commands,
    menu: Option<ResMut<Menu>>,
    (levels, run): (Res<Levels>, Res<Run>),
    mut save: ResMut<Save>,
) {
    let Some(mut menu) = menu else {
        if *press == Press::Pause {
            commands.insert_resource(Menu::at(if run.is_over {
                Page::Results
            } else {
                Page::Pause
            }));
        }
        return;
    };
    let items = menu.items(&levels, &run);
    let Some(&item) = items.get(menu.cursor) else { return };
    let (volume, music) = (save.volume, save.music);
    match (*press, item) {
        (Press::Down(rows), _) => {
            menu.cursor = (menu.cursor as isize + rows).rem_euclid(items.len() as isize) as usize;
        }
        (Press::Right(steps), Item::Volume) => save.set_volume(volume.saturating_add_signed(steps)),
        (Press::Right(steps), Item::Music) => save.set_music(music.saturating_add_signed(steps)),
        (Press::Choose, Item::Volume) => save.set_volume((volume + 1) % (FULL_VOLUME + 1)),
        (Press::Choose, Item::Music) => save.set_music((music + 1) % (FULL_VOLUME + 1)),
        // A newcomer may just start to run.
        (Press::Choose, item) | (Press::Right(_), item @ Item::Play) => commands.trigger(item),
        (Press::Pause | Press::Back, _) if menu.page != Page::Results => {
            commands.trigger(Item::Back)
        }
        _ => return,
    }
    commands.write_message(Effect(Cue::Menu, Vec2::ZERO));
}

fn choose(
    item: On<Item>,
    mut commands: Commands,
    mut menu: If<ResMut<Menu>>,
    (levels, mut run): (Res<Levels>, ResMut<Run>),
    mut journal: ResMut<Journal>,
) {
    let level = run.level;
    match *item {
        Item::Back if menu.is_inside() => menu.go_back(),
        Item::Play | Item::Resume | Item::Back => commands.remove_resource::<Menu>(),
        Item::Retry => {
            (run.is_paused, run.was_interrupted) = (false, true);
            commands.remove_resource::<Menu>();
            commands.trigger(Hurt);
        }
        Item::Restart if levels[level].is_saved && journal.has_game() && !run.is_replay => {
            menu.open(Page::NewGame, 0)
        }
        Item::Restart => commands.trigger(Play::level(level)),
        Item::NewGame => {
            journal.forget();
            commands.trigger(Play::level(level));
        }
        Item::Next(level) | Item::Level(level) => commands.trigger(Play::level(level)),
        Item::Watch => commands.trigger(Play { level, replay: levels[level].replay.clone() }),
        Item::Levels => menu.open(Page::Levels, level),
        Item::Controls => menu.open(Page::Controls, 0),
        Item::Options => menu.open(Page::Options, 0),
        Item::FullScreen => commands.trigger(ToggleFullScreen),
        Item::Quit => _ = commands.write_message(AppExit::Success),
        Item::Volume | Item::Music => {}
    }
}
