//! `coyote check --json`

mod game;

use bevy_coyote::CardinalDir;
use bevy_coyote_reach::{Foothold, Places, Verdict, ZoneMark};
use serde_json::{Value, json};

use super::{Outcome, caveats};
use crate::{
    json::{number, pair},
    unsure,
};

pub(super) fn describe(outcomes: &[Outcome], worst: Option<Verdict>) -> Value {
    json!({ "verdict": worst.map(Verdict::name), "levels": outcomes.iter().map(level).collect::<Vec<_>>() })
}

fn level(outcome: &Outcome) -> Value {
    let Outcome { job, reached, met, change, lowest, .. } = outcome;
    let surfaces = |is_wanted: fn(&Foothold) -> bool| {
        reached.surfaces(is_wanted).iter().map(surface).collect::<Value>()
    };
    let zones = |are_reached: bool| {
        reached
            .zones
            .iter()
            .filter(|mark| mark.is_reached == are_reached)
            .map(zone)
            .collect::<Value>()
    };
    let unsure = job.scene.unsure().into_iter().map(|(_, level, category)| {
        let mut row = unsure::row(category);
        job.scene.world.inspect(|_| row["room"] = level.full_name().into());
        row
    });
    let mut level = json!({
        "file": job.scene.project.path.to_string_lossy(),
        "level": job.scene.name(),
        "verdict": reached.verdict.name(),
        "is_map_complete": reached.is_complete,
        "tolerance": job.options.tolerance,
        "ticks_simulated": reached.ticks_simulated,
        "route": reached.route.as_ref().map(|route| game::route(outcome, route, &reached.events)),
        "closest_miss": reached.closest_miss.as_ref().map(|miss| json!({
            "distance": number(miss.distance),
            "position": miss.route.path.last().copied().map(pair),
            "replay": job.replay_text(&miss.route),
        })),
        "not_modelled": caveats::not_modelled(job),
        "unsure": unsure.collect::<Value>(),
        "route_meets": met.iter().map(|met| {
            let mut row = unsure::row(met.category);
            row["position"] = pair(met.at);
            row
        }).collect::<Value>(),
        "reached": { "surfaces": surfaces(|foothold| foothold.is_reached), "zones": zones(true) },
        "unreached": { "surfaces": surfaces(|foothold| !foothold.is_reached), "zones": zones(false) },
        "against": change.as_ref().map(|change| json!({
            "verdict": change.old_verdict.name(),
            "is_known": change.is_known,
            "lost": places(&change.lost),
            "gained": places(&change.gained),
        })),
        "lowest": lowest.as_ref().map(|lowest| json!({
            "key": lowest.key.name(),
            "value": lowest.value.map(number),
        })),
    });
    for (key, value) in game::findings(outcome) {
        level[key] = value;
    }
    level
}

fn places(places: &Places) -> Value {
    json!({
        "surfaces": places.surfaces.iter().map(surface).collect::<Value>(),
        "zones": places.zones.iter().map(zone).collect::<Value>(),
    })
}

fn surface(foothold: &Foothold) -> Value {
    let mut surface = json!({ "from": pair(foothold.from), "to": pair(foothold.to) });
    if foothold.falls != CardinalDir::Down {
        surface["gravity"] = foothold.falls.name().into();
    }
    surface
}

fn zone(ZoneMark { zone, bounds: area, .. }: &ZoneMark) -> Value {
    json!({ "kind": zone.name(), "x": number(area.center().x), "y": number(area.center().y) })
}
