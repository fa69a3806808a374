//! The edits to one tuning.

mod file;
mod members;

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_coyote::Tuning;

use crate::changes;
pub(super) use file::{Home, Loader};

const MOST_UNDOS: usize = 500;

pub(crate) struct Worksheet {
    pub tuning: Tuning,
    /// As the game or the file last set it, or as it was last saved.
    pub baseline: Tuning,
    pub is_forgiving: bool,
    pub is_on_b: bool,
    /// Where Save writes. The user can type in it.
    pub path: String,
    /// What the file has come to hold while there were unsaved changes.
    pub conflict: Option<Tuning>,
    pub status: Option<Result<String, String>>,
    /// What was saved in an earlier run, if the game has not loaded it.
    pub unloaded: Option<Tuning>,
    /// Whether its bodies have tunings of their own, even with no value changed.
    pub(super) is_apart: bool,
    home: Home,
    /// The bodies that have had every edit, each with the tuning that it came with, if any.
    met: EntityHashMap<Option<Box<Tuning>>>,
    /// What the game gives to a new body.
    original: Tuning,
    /// What the first Save has replaced.
    replaced: Option<Tuning>,
    /// The baseline and both sides, as the notebook last heard of them.
    noted: Option<(Tuning, Tuning, Option<Tuning>)>,
    history: History,
    /// The side of the A/B switch that is not in use.
    other: Option<(Tuning, History)>,
    /// What the game was last known to have.
    live: Tuning,
    /// What a file is known to hold.
    on_disk: Option<(String, Tuning)>,
    last_loaded: Option<Tuning>,
}

#[derive(Clone)]
struct History {
    past: Vec<Tuning>,
    /// The tuning after the last whole edit. A drag is one edit.
    present: Tuning,
    future: Vec<Tuning>,
}

impl Worksheet {
    pub fn new(live: &Tuning) -> Self {
        Self {
            tuning: live.clone(),
            baseline: live.clone(),
            is_forgiving: true,
            is_on_b: false,
            path: String::new(),
            conflict: None,
            status: None,
            unloaded: None,
            is_apart: false,
            home: default(),
            met: default(),
            original: live.clone(),
            replaced: None,
            noted: None,
            history: History { past: Vec::new(), present: live.clone(), future: Vec::new() },
            other: None,
            live: live.clone(),
            on_disk: None,
            last_loaded: None,
        }
    }

    pub fn other_side(&self) -> Option<&Tuning> {
        self.other.as_ref().map(|(tuning, _)| tuning)
    }

    pub fn discard(&mut self) {
        self.tuning = self.baseline.clone();
        self.end_edit();
    }

    pub fn is_unsaved(&self) -> bool {
        self.tuning != self.baseline
    }

    /// The tuning that the game should have. Turning forgiveness off is no edit, and is never
    /// saved.
    pub fn in_play(&self) -> Tuning {
        self.as_played(&self.tuning)
    }

    /// Any tuning, under this worksheet's Forgive switch.
    pub fn as_played(&self, tuning: &Tuning) -> Tuning {
        let mut tuning = tuning.clone();
        if !self.is_forgiving {
            (tuning.jump.coyote_time, tuning.jump.buffer_time, tuning.wall_jump.grace_time) =
                (0.0, 0.0, 0.0);
            (tuning.corner_correction.enabled, tuning.ground.step_height) = (false, Some(0.0));
        }
        tuning
    }

    pub(super) fn news_for(&mut self, live: &Tuning) -> Option<Tuning> {
        self.live = self.in_play();
        (!is_same(&self.live, live)).then(|| self.live.clone())
    }

    /// Takes in what the game, or the file that it follows, has done since the last look.
    pub(super) fn notice(&mut self, live: &Tuning, loaded: Option<&Tuning>) {
        if let Some(loaded) = loaded.filter(|&loaded| self.last_loaded.as_ref() != Some(loaded)) {
            let is_first = self.last_loaded.replace(loaded.clone()).is_none();
            if is_first && self.on_disk.is_none() && !self.is_unsaved() {
                // The game may have changed the tuning since its file was loaded.
                self.on_disk = Some((self.path.clone(), loaded.clone()));
                return self.adopt(live.clone());
            }
            self.notice_file(loaded);
        }
        match loaded {
            _ if is_same(live, &self.live) => {}
            Some(loaded) if loaded == live && self.is_unsaved() => {}
            Some(loaded) if loaded == live => self.adopt(loaded.clone()),
            _ => self.take_games_edit(live),
        }
    }

    fn notice_file(&mut self, stored: &Tuning) {
        if self.on_disk.as_ref().is_some_and(|(_, known)| known == stored) {
            self.conflict = None;
        } else {
            self.conflict = Some(stored.clone());
            let is_safe = |side: &Tuning| *side == self.baseline || side == stored;
            let is_safe =
                is_safe(&self.tuning) && self.other.as_ref().is_none_or(|other| is_safe(&other.0));
            if is_safe {
                self.other = self.other.take().map(|(_, history)| (stored.clone(), history));
                self.take_theirs();
            }
        }
    }

    fn take_games_edit(&mut self, live: &Tuning) {
        // The game saw the tuning without forgiveness, and did not mean to make that stick.
        let mut edited = live.clone();
        let switched_off = live.keys().filter(|key| {
            key.get(&self.live) != key.get(&self.tuning) && key.get(&self.live) == key.get(live)
        });
        for key in switched_off {
            changes::copy(key, &self.tuning, &mut edited);
        }
        changes::apply(&changes::between(&self.tuning, &edited), &mut self.original);
        if self.is_unsaved() { self.tuning = edited } else { self.adopt(edited) }
    }

    fn adopt(&mut self, tuning: Tuning) {
        (self.history.present, self.baseline) = (tuning.clone(), tuning.clone());
        self.tuning = tuning;
    }

    /// Settles a conflict for the file. Undo brings the user's changes back.
    pub fn take_theirs(&mut self) {
        if let Some(stored) = self.conflict.clone() {
            self.end_edit();
            self.keep_mine();
            self.tuning = stored;
            self.end_edit();
        }
    }

    pub fn keep_mine(&mut self) {
        if let Some(stored) = self.conflict.take() {
            self.note_on_disk(stored);
        }
    }

    fn note_on_disk(&mut self, stored: Tuning) {
        self.conflict = None;
        (self.baseline, self.on_disk) = (stored.clone(), Some((self.path.clone(), stored)));
    }

    /// Call this when no drag is under way.
    pub fn end_edit(&mut self) {
        let History { past, present, future } = &mut self.history;
        if !is_same(present, &self.tuning) {
            past.push(std::mem::replace(present, self.tuning.clone()));
            past.drain(..past.len().saturating_sub(MOST_UNDOS));
            future.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.history.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_edit();
        let History { past, present, future } = &mut self.history;
        future.extend(past.pop().map(|earlier| std::mem::replace(present, earlier)));
        self.tuning = present.clone();
    }

    pub fn redo(&mut self) {
        self.end_edit();
        let History { past, present, future } = &mut self.history;
        past.extend(future.pop().map(|later| std::mem::replace(present, later)));
        self.tuning = present.clone();
    }

    /// B starts as a copy of A.
    pub fn switch_sides(&mut self) {
        self.end_edit();
        let own = (self.tuning.clone(), self.history.clone());
        (self.tuning, self.history) = self.other.replace(own.clone()).unwrap_or(own);
        self.is_on_b = !self.is_on_b;
    }
}

/// A NaN that the game has set must not look like a change on every frame.
fn is_same(a: &Tuning, b: &Tuning) -> bool {
    a == b || a.to_toml() == b.to_toml()
}
