//! A level's outcome in words.

use bevy::prelude::*;
use bevy_coyote::Zone;
use bevy_coyote_reach::{Foothold, Reach, Verdict};

use super::{
    Outcome,
    caveats::{self, Met},
    change::Places,
    lowest::Lowest,
};
use crate::unsure;

const MOST_LISTED: usize = 12;

pub(super) fn verdict_words(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Completable => "completable",
        Verdict::NoRoute => "no route found",
        Verdict::OutOfBudget => "out of budget",
        _ => "no goal",
    }
}

/// How many surfaces are reached, out of reach, and walled off.
pub(super) fn surface_counts(reach: &Reach) -> [usize; 3] {
    let count =
        |is_wanted: fn(&Foothold) -> bool| Foothold::join(reach.footholds(), is_wanted).len();
    [
        count(|f| f.is_reached),
        count(|f| !f.is_reached && !f.is_walled_off),
        count(|f| !f.is_reached && f.is_walled_off),
    ]
}

pub(super) fn headline(Outcome { job, reach, met, .. }: &Outcome) -> String {
    let ticks = job.options.tolerance;
    let slack = if ticks == 0 {
        String::new()
    } else {
        format!(", with jumps up to {ticks} tick{} early or late", plural(ticks as usize))
    };
    let detail = match (reach.verdict(), reach.route()) {
        (_, Some(route)) => {
            format!(" in {:.1} s", route.replay.ticks() as f64 * job.setup.tick.as_secs_f64())
        }
        (Verdict::NoRoute, _) => " among the moves searched".to_owned(),
        (Verdict::OutOfBudget, _) => {
            format!(" after {} ticks (raise --budget)", reach.ticks_simulated())
        }
        _ => " to search for (give one with --goal)".to_owned(),
    };
    let is_doubtful = |met: &&Met| met.category.role.is_none() && met.category.doubt.is_some();
    let through: Vec<_> = met.iter().filter(is_doubtful).map(|met| &met.category.name).collect();
    let doubt = match (&through[..], job.level.unsure().len()) {
        ([], 0) => String::new(),
        ([], count) => format!(", with {count} unsure thing{}", plural(count)),
        ([only], _) => format!(", but through \"{only}\", which was left out"),
        ([first, second], _) => {
            format!(", but through \"{first}\" and \"{second}\", which were left out")
        }
        ([first, rest @ ..], _) => {
            format!(", but through \"{first}\" and {} more that were left out", rest.len())
        }
    };
    format!("{}{detail}{slack}{doubt}", verdict_words(reach.verdict()))
}

fn caveat_rows(Outcome { job, reach, met, .. }: &Outcome) -> Vec<(&'static str, String)> {
    let (things, unsure) = (caveats::not_modelled(job), job.level.unsure());
    let mut rows = Vec::new();
    if !things.is_empty() {
        rows.push(("not modelled", things.join(", ")));
    } else if unsure.is_empty() && reach.verdict() != Verdict::Completable {
        rows.push(("not modelled", "nothing that the file names".to_owned()));
    }
    for (heading, has_role) in [("goes through", false), ("touches", true)] {
        let wanted = met.iter().filter(|met| met.category.role.is_some() == has_role);
        let lines = wanted.map(|met| format!("\"{}\" at {}", met.category.name, place(met.at)));
        rows.extend(listed(heading, lines.collect()));
    }
    rows.extend(listed("unsure", unsure.iter().map(ToString::to_string).collect()));
    rows.extend((!unsure.is_empty()).then(|| ("", unsure::ADVICE.to_owned())));
    let elsewhere = caveats::levels_with_goals(job);
    if let Some(first) = elsewhere.first().filter(|_| reach.verdict() == Verdict::NoGoal) {
        rows.push((
            "note",
            format!("\"{first}\" has a goal, but no route is searched from one level to another"),
        ));
    }
    rows
}

pub(super) fn describe(outcome: &Outcome) -> Vec<String> {
    let Outcome { job, reach, change, lowest, .. } = outcome;
    let mut rows = vec![("character", job.setup.describe()), ("reached", reached(reach))];
    let missed = reach
        .zones()
        .filter(|found| !found.is_reached && matches!(found.zone, Zone::Pickup | Zone::Checkpoint));
    rows.extend(listed(
        "not reached",
        missed.map(|found| zone_at(found.zone, found.bounds)).collect(),
    ));
    if !reach.is_complete() && reach.verdict() != Verdict::OutOfBudget {
        rows.push(("note", "the budget ran out before the map was complete".to_owned()));
    }
    if reach.is_complete() && reach.footholds().iter().all(|foothold| !foothold.is_reached) {
        rows.push((
            "note",
            format!(
                "from {}, the character never stands anywhere; check the spawn and the size",
                place(job.start)
            ),
        ));
    }
    if let Some(miss) = reach.closest_miss() {
        let (tiles, end) = (
            miss.distance / job.level.tile_size.y,
            miss.route.path.last().copied().unwrap_or(job.start),
        );
        rows.push((
            "closest miss",
            format!("{:.1} ({tiles:.1} tiles) from the goal, at {}", miss.distance, place(end)),
        ));
    }
    rows.extend(caveat_rows(outcome));
    if let Some(change) = change {
        rows.push(("old tuning", verdict_words(change.old_verdict).to_owned()));
        let none =
            if change.is_known { "nothing" } else { "not known, as a search ran out of budget" };
        for (heading, places) in [("lost", &change.lost), ("gained", &change.gained)] {
            let places = places_in_words(places);
            rows.extend(listed(
                heading,
                if places.is_empty() { vec![none.to_owned()] } else { places },
            ));
        }
    }
    rows.extend(lowest.as_ref().map(|lowest| ("lowest", lowest_in_words(lowest))));
    let rows = rows.into_iter().map(|(heading, text)| format!("  {heading:<13} {text}"));
    [format!("{}: {}", job.title(), headline(outcome))].into_iter().chain(rows).collect()
}

fn reached(reach: &Reach) -> String {
    let [reached, missed, walled_off] = surface_counts(reach);
    let mut parts = vec![format!("{reached} of {} surfaces", reached + missed)];
    for wanted in [Zone::Goal, Zone::Checkpoint, Zone::Pickup] {
        let all: Vec<bool> = reach
            .zones()
            .filter(|found| found.zone == wanted)
            .map(|found| found.is_reached)
            .collect();
        let reached = all.iter().filter(|&&is_reached| is_reached).count();
        parts.extend(
            (!all.is_empty()).then(|| {
                format!("{reached} of {} {}{}", all.len(), wanted.name(), plural(all.len()))
            }),
        );
    }
    let rest = if walled_off == 0 {
        String::new()
    } else {
        format!("; {walled_off} more surface{} walled off", plural(walled_off))
    };
    parts.join(", ") + &rest
}

fn lowest_in_words(Lowest { key, value, tried: [least, most], is_sure }: &Lowest) -> String {
    let doubt = if *is_sure { "" } else { " (a search ran out of budget, so less may do)" };
    match value {
        Some(value) => format!("{} = {value}{doubt}", key.name()),
        None => format!(
            "no route found with any {} that was tried, from {least} to {most}{doubt}",
            key.name()
        ),
    }
}

fn places_in_words(places: &Places) -> Vec<String> {
    let surfaces = places.surfaces.iter().map(|surface| {
        format!("the surface from {} to {}", place(surface.from), place(surface.to))
    });
    let mut zones = places.zones.clone();
    zones.sort_by_key(|(zone, _)| *zone != Zone::Goal);
    zones.into_iter().map(|(zone, area)| zone_at(zone, area)).chain(surfaces).collect()
}

fn listed(heading: &str, mut lines: Vec<String>) -> impl Iterator<Item = (&str, String)> {
    if lines.len() > MOST_LISTED {
        let more = lines.split_off(MOST_LISTED - 1).len();
        lines.push(format!("and {more} more, which --json lists"));
    }
    [heading].into_iter().chain(std::iter::repeat("")).zip(lines)
}

fn zone_at(zone: Zone, area: Rect) -> String {
    format!("the {} at {}", zone.name(), place(area.center()))
}

fn place(point: Vec2) -> String {
    let Vec2 { x, y } = (point * 10.0).round() / 10.0 + 0.0;
    format!("{x},{y}")
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}
