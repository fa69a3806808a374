//! The pause menu, the list of levels and the results: what they offer, and what each choice does.

mod input;

use bevy::prelude::*;

use crate::{
    cues::{Cue, Effect},
    game::{Finished, Levels, Play, Run},
    save::{FULL_VOLUME, Save},
};

/// So that a last press of jump does not choose from the results.
const SECONDS_TO_CHEER: f32 = 1.0;

/// It is there while a menu is open.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Menu {
    pub page: Page,
    pub cursor: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    Pause,
    Levels,
    Results,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Resume,
    Restart,
    Next(usize),
    Watch,
    Levels,
    Level(usize),
    Volume,
    Back,
    Quit,
}

/// What a key, a gamepad or the mouse asks of the menu.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum Press {
    /// Opens it, or goes back.
    Pause,
    Back,
    Choose,
    Down(isize),
    Right(i8),
}

/// How the level that was just finished went.
#[derive(Resource)]
pub struct Outcome {
    pub is_best: bool,
    cheer: Timer,
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(input::plugin)
        .add_systems(Update, show_results.run_if(resource_exists::<Outcome>))
        .add_observer(answer)
        .add_observer(finish)
        .add_observer(|_: On<Play>, mut commands: Commands| {
            commands.remove_resource::<Menu>();
            commands.remove_resource::<Outcome>();
        });
}

impl Menu {
    fn at(page: Page) -> Self {
        Self { page, cursor: 0 }
    }

    pub fn items(&self, levels: &Levels, run: &Run) -> Vec<Item> {
        use Item::*;
        let watch = levels[run.level].replay.is_some().then_some(Watch);
        let next = levels.after(run.level).map(Next);
        let items = match self.page {
            Page::Pause => [Some(Resume), Some(Restart), Some(Levels), watch, Some(Volume)],
            Page::Results if next.is_none() => [Some(Levels), Some(Restart), None, None, None],
            Page::Results => [next, Some(Restart), Some(Levels), None, None],
            Page::Levels => return (0..levels.len()).map(Level).chain([Back]).collect(),
        };
        // A page cannot close itself.
        let quit = cfg!(not(target_family = "wasm")).then_some(Quit);
        items.into_iter().chain([quit]).flatten().collect()
    }
}

fn finish(
    _: On<Finished>,
    mut commands: Commands,
    run: Res<Run>,
    levels: Res<Levels>,
    mut save: ResMut<Save>,
) {
    let level = &levels[run.level];
    let counts = level.is_timed && !run.is_replay && !run.is_practice && !run.time.is_zero();
    commands.insert_resource(Outcome {
        is_best: counts && save.offer(&level.name, run.time),
        cheer: Timer::from_seconds(SECONDS_TO_CHEER, TimerMode::Once),
    });
}

fn show_results(mut commands: Commands, time: Res<Time<Real>>, mut outcome: ResMut<Outcome>) {
    if outcome.cheer.tick(time.delta()).just_finished() {
        commands.insert_resource(Menu::at(Page::Results));
    }
}

fn answer(
    press: On<Press>,
    mut commands: Commands,
    menu: Option<ResMut<Menu>>,
    levels: Res<Levels>,
    run: Res<Run>,
    mut save: ResMut<Save>,
) {
    let home = Menu::at(if run.is_over { Page::Results } else { Page::Pause });
    let Some(mut menu) = menu else {
        if *press == Press::Pause {
            commands.insert_resource(home);
        }
        return;
    };
    let items = menu.items(&levels, &run);
    let chosen = match (*press, items[menu.cursor]) {
        (Press::Down(rows), _) => {
            menu.cursor = (menu.cursor as isize + rows).rem_euclid(items.len() as isize) as usize;
            None
        }
        (Press::Right(steps), Item::Volume) => {
            let volume = save.volume.saturating_add_signed(steps);
            save.set_volume(volume);
            None
        }
        (Press::Choose, item) => Some(item),
        (Press::Pause | Press::Back, _) if menu.page == Page::Pause => Some(Item::Resume),
        (Press::Pause | Press::Back, _) if menu.page == Page::Levels => Some(Item::Back),
        _ => return,
    };
    commands.write_message(Effect(Cue::Menu, Vec2::ZERO));
    match chosen {
        Some(Item::Resume) => commands.remove_resource::<Menu>(),
        Some(Item::Restart) => commands.trigger(Play::level(run.level)),
        Some(Item::Next(level) | Item::Level(level)) => commands.trigger(Play::level(level)),
        Some(Item::Watch) => {
            commands.trigger(Play { level: run.level, replay: levels[run.level].replay.clone() });
        }
        Some(Item::Levels) => *menu = Menu { page: Page::Levels, cursor: run.level },
        Some(Item::Volume) => {
            let louder = (save.volume + 1) % (FULL_VOLUME + 1);
            save.set_volume(louder);
        }
        Some(Item::Back) => *menu = home,
        Some(Item::Quit) => _ = commands.write_message(AppExit::Success),
        None => {}
    }
}
