//! One piece of search, which any thread can do, and what comes of it.

use bevy::platform::collections::HashMap;
use bevy_coyote::moves::Effort;

use super::spot::{Spot, SpotKey};
use crate::{
    atlas::{Atlas, Site},
    labels::Label,
    state::Input,
    worker::Setting,
};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Job {
    pub setting: Setting,
    /// They share one lattice, so what is found from one may not be listed for the others.
    pub spots: Vec<u32>,
    pub task: Task,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Task {
    /// Holds left, and right, as far as the next spot.
    Walk,
    /// Goes straight for a thing or a row of footholds. That is quick, but can miss a way round.
    Aim { row: Vec<Site>, is_patient: bool },
    /// Tries every input, and then looks closer at each of these things and rows.
    Flood { wanted: Vec<Vec<Site>>, is_thorough: bool },
}

impl Task {
    pub const PLAIN_FLOOD: Self = Self::Flood { wanted: Vec::new(), is_thorough: false };
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Outcome<S> {
    Spot(S),
    /// It touches this site in passing, and what follows is not known.
    Site(Site),
    Death,
}

pub(crate) struct Stretch {
    pub from: u32,
    pub end: Outcome<SpotKey>,
    pub label: Label,
    pub inputs: Vec<(Input, u32)>,
    pub effort: Effort,
    pub is_walk: bool,
}

#[derive(Default)]
pub(crate) struct Survey {
    pub stretches: Vec<Stretch>,
    pub spots: HashMap<SpotKey, Spot>,
    /// Footholds that a body in a spot can stand on, wherever in that spot it first came.
    pub footings: Vec<(SpotKey, Site)>,
    /// The sites that it got to.
    pub reached: Vec<Site>,
    /// Those that it gave up on.
    pub missed: Vec<Site>,
    pub ticks: u64,
    pub was_cut_short: bool,
}

/// What a job may read.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub atlas: &'a Atlas,
    pub spots: &'a [Spot],
    pub budget: u64,
}
