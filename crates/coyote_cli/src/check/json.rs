//! `coyote check --json`

use bevy::prelude::*;
use bevy_coyote::{CardinalDir, Zone};
use bevy_coyote_reach::{Foothold, Verdict};
use serde_json::{Value, json};

use super::{Outcome, caveats, change::Places};
use crate::{
    json::{number, pair},
    unsure,
};

pub(super) fn describe(outcomes: &[Outcome], worst: Option<Verdict>) -> Value {
    json!({ "verdict": worst.map(Verdict::name), "levels": outcomes.iter().map(level).collect::<Vec<_>>() })
}

fn level(Outcome { job, reach, met, change, lowest }: &Outcome) -> Value {
    let surfaces = |is_wanted: fn(&Foothold) -> bool| {
        Foothold::join(reach.footholds(), is_wanted).iter().map(surface).collect::<Value>()
    };
    let zones = |are_reached: bool| {
        let wanted =
            reach.zones().filter(|found| found.is_destination() && found.is_reached == are_reached);
        wanted.map(|found| zone(&(found.zone, found.bounds))).collect::<Value>()
    };
    json!({
        "file": job.file.path().to_string_lossy(),
        "level": job.level.full_name(),
        "verdict": reach.verdict().name(),
        "is_map_complete": reach.is_complete(),
        "tolerance": job.options.tolerance,
        "ticks_simulated": reach.ticks_simulated(),
        "route": reach.route().map(|route| json!({
            "ticks": route.replay.ticks(),
            "replay": job.replay_text(&route),
        })),
        "closest_miss": reach.closest_miss().map(|miss| json!({
            "distance": number(miss.distance),
            "position": miss.route.path.last().copied().map(pair),
            "replay": job.replay_text(&miss.route),
        })),
        "not_modelled": caveats::not_modelled(job),
        "unsure": job.level.unsure().iter().map(unsure::row).collect::<Value>(),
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
    })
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

fn zone((zone, area): &(Zone, Rect)) -> Value {
    json!({ "kind": zone.name(), "x": number(area.center().x), "y": number(area.center().y) })
}
