//! What each page of the menu offers.

use bevy::prelude::*;

use crate::run::{Levels, Run};

/// It is there while a menu is open.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Menu {
    pub page: Page,
    pub cursor: usize,
    /// The page and the cursor that Back goes to.
    outer: Option<(Page, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    Title,
    Pause,
    Levels,
    Controls,
    Options,
    /// Asks before a saved game is lost.
    NewGame,
    Results,
}

impl Page {
    /// Whether it is shown before or after a game, and not in a pause.
    pub fn is_between_games(self) -> bool {
        matches!(self, Self::Title | Self::Results)
    }
}

/// As an event, it was chosen.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Play,
    Resume,
    Retry,
    Restart,
    NewGame,
    Next(usize),
    Watch,
    Levels,
    Level(usize),
    Controls,
    Options,
    Volume,
    Music,
    FullScreen,
    Back,
    Quit,
}

impl Menu {
    pub fn at(page: Page) -> Self {
        Self { page, cursor: 0, outer: None }
    }

    pub(super) fn open(&mut self, page: Page, cursor: usize) {
        *self = Self { page, cursor, outer: Some((self.page, self.cursor)) };
    }

    pub(super) fn is_inside(&self) -> bool {
        self.outer.is_some()
    }

    pub(super) fn go_back(&mut self) {
        (self.page, self.cursor) = self.outer.take().unwrap_or((self.page, self.cursor));
    }

    pub fn items(&self, levels: &Levels, run: &Run) -> Vec<Item> {
        use Item::*;
        let watch = levels[run.level].replay.is_some().then_some(Watch);
        let world = levels.world().filter(|&world| levels[world].is_saved && world != run.level);
        let next = levels.after(run.level).map(Next).or(world.map(Level));
        // A page cannot close itself.
        let quit = cfg!(not(target_family = "wasm")).then_some(Quit);
        let items = match self.page {
            Page::Title => {
                vec![Some(Play), world.map(Level), Some(Levels), Some(Controls), Some(Options)]
            }
            Page::Pause => vec![
                Some(Resume),
                Some(Retry),
                Some(Restart),
                Some(Levels),
                watch,
                Some(Controls),
                Some(Options),
                quit,
            ],
            Page::Results if next.is_none() => vec![Some(Levels), Some(Restart), quit],
            Page::Results => vec![next, Some(Restart), Some(Levels)],
            Page::Levels => return (0..levels.len()).map(Level).chain([Back]).collect(),
            Page::Controls => return vec![Back],
            Page::Options => return vec![Volume, Music, FullScreen, Back],
            Page::NewGame => return vec![Back, NewGame],
        };
        items.into_iter().flatten().collect()
    }
}
