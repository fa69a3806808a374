//! No route is reported until it has been played back.

use std::collections::BTreeMap;

use bevy_coyote::{Actor, Outcome, Snapshot};

use super::{Reach, play};
use crate::{
    Course,
    footholds::Footholds,
    hints::Buttons,
    search::Found,
    trail::{Mark, Trail},
};

impl Reach {
    /// Plays every route from the start, each shared stretch once, and keeps those that get there.
    pub(crate) fn verify(
        course: Course,
        footholds: Footholds,
        claimed: Found,
        trail: Trail,
        is_complete: bool,
        ticks: u64,
    ) -> Self {
        let mut children = BTreeMap::<Mark, u32>::new();
        for &end in claimed.footholds.iter().chain(&claimed.zones).flatten() {
            let mut mark = end;
            let mut is_new = !children.contains_key(&mark);
            children.entry(mark).or_default();
            while let Some(leg) = trail.leg(mark).filter(|_| is_new) {
                (mark, is_new) = (leg.parent, !children.contains_key(&leg.parent));
                *children.entry(mark).or_default() += 1;
            }
        }
        let mut found = Found {
            footholds: vec![None; claimed.footholds.len()],
            zones: vec![None; claimed.zones.len()],
            ..claimed.clone()
        };
        let buttons = Buttons::of(&course.rules);
        let mut reach = Self { course, footholds, found: found.clone(), trail, is_complete, ticks };

        let mut world = reach.course.simulation();
        let mut saved = BTreeMap::<Mark, (Actor, Snapshot, u32)>::new();
        for (&mark, &count) in &children {
            let mut actor = reach.course.actor.clone();
            if let Some(leg) = reach.trail.leg(mark) {
                let Some((parent, moving, left)) = saved.get_mut(&leg.parent) else { continue };
                (actor, *left) = (parent.clone(), *left - 1);
                world.restore(moving);
                if *left == 0 {
                    saved.remove(&leg.parent);
                }
                let last_tick = (0..leg.ticks).try_fold(Outcome::default(), |_, _| {
                    leg.input.apply(&mut actor.intent, &buttons);
                    play(&mut actor, &mut world)
                });
                let Some(outcome) = last_tick else { continue };
                let touched = outcome.touched().iter().map(|touch| touch.index);
                for number in touched.filter(|&number| claimed.zones[number] == Some(mark)) {
                    found.zones[number] = Some(mark);
                }
                reach.footholds.under(
                    &actor,
                    |shuttle| world.solids.position(shuttle),
                    |index| {
                        found.footholds[index] = found.footholds[index]
                            .or(claimed.footholds[index].filter(|&end| end == mark));
                    },
                );
            }
            if count > 0 {
                saved.insert(mark, (actor, world.snapshot(), count));
            }
        }
        debug_assert!(
            found.footholds == claimed.footholds && found.zones == claimed.zones,
            "a route did not play back"
        );
        for (foothold, mark) in reach.footholds.all.iter_mut().zip(&found.footholds) {
            foothold.is_reached = mark.is_some();
        }
        Self { found, ..reach }
    }
}
