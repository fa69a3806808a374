//! A level's outcome in words.

use bevy::prelude::*;
use bevy_coyote::Zone;
use bevy_coyote_levels::LevelCategory;
use bevy_coyote_reach::{Foothold, Places, Verdict};

use super::{
    Outcome,
    caveats::{self, Met},
    lowest::Lowest,
    rows::Row,
    words::{plural, point},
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

pub(super) fn headline(outcome: &Outcome) -> String {
    let Outcome { job, reached, analysis, met, .. } = outcome;
    let ticks = job.options.tolerance;
    let slack = if ticks == 0 {
        String::new()
    } else {
        format!(", with jumps up to {ticks} tick{} early or late", plural(ticks as usize))
    };
    let detail = match (reached.verdict, &reached.route) {
        (_, Some(route)) => format!(" in {}", outcome.seconds(route.replay.ticks())),
        (Verdict::NoRoute, _) => " among the moves searched".to_owned(),
        (Verdict::OutOfBudget, _) if analysis.has_ticks_left => {
            format!(" after {} ticks, with too many states to keep", reached.ticks_simulated)
        }
        (Verdict::OutOfBudget, _) => {
            format!(" after {} ticks (raise --budget)", reached.ticks_simulated)
        }
        _ => " to search for (give one with --goal)".to_owned(),
    };
    let is_doubtful = |met: &&Met| met.category.role.is_none() && met.category.doubt.is_some();
    let mut through: Vec<_> =
        met.iter().filter(is_doubtful).map(|met| &met.category.name).collect();
    let mut seen = std::collections::BTreeSet::new();
    through.retain(|name| seen.insert(*name));
    let doubt = match (&through[..], job.scene.unsure().len()) {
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
    let counts = [
        (analysis.found_locks().len(), "soft lock"),
        (analysis.breaks.iter().filter(|one| one.playthrough.is_some()).count(), "sequence break"),
        (job.scene.faults().len(), "unreadable room"),
    ];
    let counts = counts.into_iter().filter(|(count, _)| *count > 0);
    let flaws: String =
        counts.map(|(count, name)| format!("; {count} {name}{}", plural(count))).collect();
    format!("{}{detail}{slack}{doubt}{flaws}", verdict_words(reached.verdict))
}

fn caveat_rows(outcome: &Outcome) -> Vec<Row> {
    let Outcome { job, reached, met, .. } = outcome;
    let (things, unsure) = (caveats::not_modelled(job), job.scene.unsure());
    let mut rows: Vec<Row> =
        job.scene.faults().into_iter().map(|fault| Row::new("not read", fault)).collect();
    if !things.is_empty() {
        rows.push(Row::new("not modelled", things.join(", ")));
    } else if unsure.is_empty() && reached.verdict != Verdict::Completable {
        rows.push(Row::new("not modelled", "nothing that the file names"));
    }
    for (heading, has_role) in [("goes through", false), ("touches", true)] {
        rows.extend(met.iter().filter(|met| met.category.role.is_some() == has_role).map(|met| {
            Row::new(heading, format!("\"{}\" at {}", met.category.name, outcome.place(met.at)))
                .at(outcome.body_at(met.at))
        }));
    }
    let first_area = |category: &LevelCategory, corner: Vec2| {
        category.areas().first().map(|area| Rect { min: area.min + corner, max: area.max + corner })
    };
    rows.extend(unsure.iter().map(|&(corner, level, category)| {
        let room =
            job.scene.world.map(|_| format!(", in \"{}\"", level.full_name())).unwrap_or_default();
        Row {
            area: first_area(category, corner),
            ..Row::new("unsure", format!("{category}{room}"))
        }
    }));
    rows.extend((!unsure.is_empty()).then(|| Row::new("", unsure::ADVICE)));
    let elsewhere = caveats::levels_with_goals(job);
    if let Some(first) = elsewhere.first().filter(|_| reached.verdict == Verdict::NoGoal) {
        rows.push(Row::new(
            "note",
            format!("\"{first}\" has a goal; `--world` checks all the levels as one"),
        ));
    }
    rows
}

pub(super) fn rows(outcome: &Outcome) -> Vec<Row> {
    let Outcome { job, reached, change, lowest, .. } = outcome;
    let mut rows =
        vec![Row::new("character", job.setup.describe()), Row::new("reached", counts(outcome))];
    rows.extend([outcome.obstacle_rows(), outcome.lock_rows()].into_iter().flatten());
    rows.extend(outcome.break_rows().chain(outcome.missed_rows()));
    if !reached.is_complete && reached.verdict != Verdict::OutOfBudget {
        rows.push(Row::new("note", "the budget ran out before the map was complete"));
    }
    if reached.is_complete && reached.footholds.iter().all(|foothold| !foothold.is_reached) {
        let start = point(job.start);
        rows.push(Row::new(
            "note",
            format!(
                "from {start}, the character never stands anywhere; check the spawn and the size"
            ),
        ));
    }
    if let Some(miss) = &reached.closest_miss {
        let (tiles, end) =
            (outcome.tiles(miss.distance), miss.route.path.last().copied().unwrap_or(job.start));
        let text = format!("{:.1} ({tiles}) from the goal, at {}", miss.distance, point(end));
        rows.push(Row::new("closest miss", text).at(outcome.body_at(end)));
    }
    rows.extend(outcome.order_rows());
    rows.extend(
        outcome.need_rows().into_iter().chain(outcome.jump_rows()).chain(caveat_rows(outcome)),
    );
    if let Some(change) = change {
        rows.push(Row::new("old tuning", verdict_words(change.old_verdict)));
        let none =
            if change.is_known { "nothing" } else { "not known, as a search ran out of budget" };
        for (heading, places) in [("lost", &change.lost), ("gained", &change.gained)] {
            let places = place_rows(outcome, heading, places);
            rows.extend(if places.is_empty() { vec![Row::new(heading, none)] } else { places });
        }
    }
    rows.extend(lowest.as_ref().map(|lowest| Row::new("lowest", lowest_in_words(lowest))));
    rows
}

pub(super) fn describe(outcome: &Outcome) -> Vec<String> {
    let mut lines = vec![format!("{}: {}", outcome.job.scene.title(), headline(outcome))];
    for rows in rows(outcome).chunk_by(|a, b| a.heading == b.heading && a.heading != "note") {
        let mut texts: Vec<String> = rows.iter().map(|row| row.text.clone()).collect();
        if texts.len() > MOST_LISTED {
            let more = texts.split_off(MOST_LISTED - 1).len();
            texts.push(format!("and {more} more, which --json lists"));
        }
        let headings = [rows[0].heading].into_iter().chain(std::iter::repeat(""));
        lines.extend(headings.zip(texts).map(|(heading, text)| format!("  {heading:<13} {text}")));
    }
    lines
}

fn counts(outcome: &Outcome) -> String {
    let Outcome { reached, analysis, .. } = outcome;
    let count = |is_wanted: fn(&Foothold) -> bool| reached.surfaces(is_wanted).len();
    let (stood_on, walled_off) =
        (count(|f| f.is_reached), count(|f| !f.is_reached && f.is_walled_off));
    let share = |name: &str, all: Vec<bool>| {
        let reached = all.iter().filter(|&&is_reached| is_reached).count();
        (!all.is_empty()).then(|| format!("{reached} of {} {name}{}", all.len(), plural(all.len())))
    };
    let rooms =
        share("room", outcome.rooms().into_iter().map(|(_, is_reached)| is_reached).collect());
    let surfaces = format!(
        "{stood_on} of {} surfaces",
        stood_on + count(|f| !f.is_reached && !f.is_walled_off)
    );
    let zones = [Zone::Goal, Zone::Checkpoint, Zone::Pickup].map(|wanted| {
        share(
            wanted.name(),
            reached
                .zones
                .iter()
                .filter(|mark| mark.zone == wanted)
                .map(|mark| mark.is_reached)
                .collect(),
        )
    });
    let doors = analysis.things.iter().filter(|item| item.thing.door.is_some());
    let doors = share("door", doors.map(|item| item.is_reached).collect());
    let parts: Vec<_> =
        [rooms, Some(surfaces)].into_iter().chain(zones).chain([doors]).flatten().collect();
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

fn place_rows(outcome: &Outcome, heading: &'static str, places: &Places) -> Vec<Row> {
    let surfaces = places.surfaces.iter().map(|&Foothold { from, to, .. }| {
        Row::new(heading, format!("the surface from {} to {}", point(from), outcome.place(to)))
            .at(Rect::from_corners(from, to))
    });
    let mut zones = places.zones.clone();
    zones.sort_by_key(|mark| mark.zone != Zone::Goal);
    let zones = zones.into_iter().map(|mark| {
        Row::new(
            heading,
            format!("the {} at {}", mark.zone.name(), outcome.place(mark.bounds.center())),
        )
        .at(mark.bounds)
    });
    zones.chain(surfaces).collect()
}
