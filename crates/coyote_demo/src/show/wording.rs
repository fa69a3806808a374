//! The words of the menus and the cards.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_coyote_levels::LevelFile;

use crate::{
    journal::Journal,
    menu::{Item, Outcome, Page},
    run::{Levels, Run},
    save::Save,
    stage::Stage,
};

/// The words on the left of a line, and those on its right.
pub type Row = (String, String);

const CONTROLS: [(&str, &str); 10] = [
    ("Run", "{move}"),
    ("Jump", "{jump}"),
    ("Climb, crouch", "{up} {down}"),
    ("Drop through", "{down} + {jump}"),
    ("Dash", "{dash}"),
    ("Carry, throw", "{grab}"),
    ("Sprint", "{sprint}"),
    ("Last flag", "{retry}"),
    ("Sliders", "{panel}"),
    ("Full screen", "{full_screen}"),
];

#[derive(SystemParam)]
pub struct Facts<'w> {
    pub levels: Res<'w, Levels>,
    pub run: Res<'w, Run>,
    pub save: Res<'w, Save>,
    journal: Res<'w, Journal>,
    files: Res<'w, Assets<LevelFile>>,
    outcome: Option<Res<'w, Outcome>>,
    stage: Option<Res<'w, Stage>>,
}

pub fn clock(time: Duration) -> String {
    let (seconds, hundredths) = (time.as_secs(), time.subsec_millis() / 10);
    format!("{}:{:02}.{hundredths:02}", seconds / 60, seconds % 60)
}

pub fn coin_count(taken: u32, stage: &Stage) -> String {
    format!("{taken}/{}", stage.coins)
}

impl Facts<'_> {
    pub fn title(&self, level: usize) -> String {
        let entry = &self.levels[level];
        let root = entry.root.as_level();
        let level =
            root.and_then(|root| self.files.get(&root.file)?.level(root.level.as_deref()).ok());
        entry
            .title
            .or(level.and_then(|own| own.properties.text("title")))
            .unwrap_or(&entry.name)
            .to_owned()
    }

    fn best(&self, level: usize) -> Option<Duration> {
        self.save.best_times.get(&self.levels[level].name).copied()
    }

    pub fn heading(&self, page: Page) -> String {
        let heading = match page {
            Page::Title => "Coyote Time",
            Page::Pause => "Paused",
            Page::Levels => "Levels",
            Page::Controls => "Controls",
            Page::Options => "Options",
            Page::NewGame => "Lose your saved game?",
            Page::Results if self.levels.ends_story(self.run.level) => "Home at last!",
            Page::Results => return format!("{}: done!", self.title(self.run.level)),
        };
        heading.to_owned()
    }

    /// What a page says above its items.
    pub fn rows(&self, page: Page) -> Vec<Row> {
        match page {
            Page::Controls => CONTROLS.map(|(what, how)| (what.to_owned(), how.to_owned())).into(),
            Page::Levels => self.total().into_iter().collect(),
            Page::Results => self.results(),
            _ => Vec::new(),
        }
    }

    fn total(&self) -> Option<Row> {
        let course = (0..self.levels.len()).filter(|&level| self.levels[level].is_timed);
        let total: Duration = course.map(|level| self.best(level)).sum::<Option<_>>()?;
        (!total.is_zero()).then(|| ("All best times".to_owned(), clock(total)))
    }

    fn results(&self) -> Vec<Row> {
        let run = &self.run;
        let is_best = self.outcome.as_ref().is_some_and(|outcome| outcome.is_best);
        let time = if is_best { "Time: a new best!" } else { "Time" };
        let mut rows = vec![(time.to_owned(), clock(run.time))];
        if let Some(best) = self.best(run.level).filter(|_| !is_best) {
            rows.push(("Best".to_owned(), clock(best)));
        }
        let coins =
            self.stage.iter().map(|stage| format!("Coins {}", coin_count(run.coins, stage)));
        rows.extend(coins.map(|coins| (coins, format!("Falls {}", run.falls))));
        rows
    }

    pub fn label(&self, item: Item) -> Row {
        let label = match item {
            Item::Level(level) if self.levels[level].is_saved => {
                let state = if self.journal.has_game() { "saved" } else { "a world" };
                return (self.title(level), self.best(level).map_or(state.to_owned(), clock));
            }
            Item::Level(level) => {
                return (self.title(level), self.best(level).map(clock).unwrap_or_default());
            }
            Item::Play => "Play",
            Item::Resume => "Resume",
            Item::Retry => "Back to the flag",
            Item::Restart => "Restart",
            Item::NewGame => "Start a new game",
            Item::Next(_) => "Next level",
            Item::Watch => "Watch a run",
            Item::Levels => "Levels",
            Item::Controls => "Controls",
            Item::Options => "Options",
            Item::Volume => "Sounds",
            Item::Music => "Music",
            Item::FullScreen => "Full screen",
            Item::Back => "Back",
            Item::Quit => "Quit",
        };
        (label.to_owned(), String::new())
    }
}
