//! What one tuning reaches and another does not.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_coyote_reach::{Foothold, Verdict};

use super::reached::{Reached, ZoneMark};

pub struct Change {
    pub old_verdict: Verdict,
    /// An unfinished search cannot tell what is out of reach, and then both lists are empty.
    pub is_known: bool,
    pub lost: Places,
    pub gained: Places,
}

#[derive(Default)]
pub struct Places {
    pub surfaces: Vec<Foothold>,
    pub zones: Vec<ZoneMark>,
}

impl Change {
    pub fn between(old: &Reached, new: &Reached) -> Self {
        let is_known = old.is_complete && new.is_complete;
        let (lost, gained) =
            if is_known { (only_in(old, new), only_in(new, old)) } else { default() };
        Self { old_verdict: old.verdict, is_known, lost, gained }
    }
}

fn only_in(one: &Reached, other: &Reached) -> Places {
    let place = |foothold: &Foothold| {
        [foothold.from, foothold.to].map(|end| end.to_array().map(f32::to_bits))
    };
    let shared: BTreeSet<_> =
        other.footholds.iter().filter(|foothold| foothold.is_reached).map(place).collect();
    let zones = one
        .zones
        .iter()
        .zip(&other.zones)
        .filter(|(own, theirs)| own.is_reached && !theirs.is_reached);
    Places {
        surfaces: one
            .surfaces(|foothold| foothold.is_reached && !shared.contains(&place(foothold))),
        zones: zones.map(|(own, _)| *own).collect(),
    }
}
