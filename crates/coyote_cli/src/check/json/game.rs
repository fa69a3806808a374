//! The part of the JSON that is about rooms, things, locks and obstacles.

use bevy_coyote_reach::{
    JumpWindow, LockCause, Obstacle, Playthrough, Route, RouteEvent, SoftLock,
};
use serde_json::{Value, json};

use super::surface;
use crate::{
    check::{Outcome, analysis::Analysis},
    json::{number, pair},
};

pub(super) fn findings(outcome: &Outcome) -> [(&'static str, Value); 9] {
    let Analysis { things, jumps, locks, obstacles, asked_moves, breaks, .. } = &outcome.analysis;
    let rooms = outcome.rooms().into_iter().map(|(room, is_reached)| {
        let error = room.level.as_ref().err().map(ToString::to_string);
        json!({ "name": room.name, "min": pair(room.bounds.min), "max": pair(room.bounds.max), "is_reached": is_reached, "error": error })
    });
    let jumps = jumps.iter().map(|&JumpWindow { tick, from, to, window, .. }| {
        json!({ "tick": tick, "from": pair(from), "to": pair(to), "window": window })
    });
    let breaks = breaks.iter().filter(|one| one.playthrough.is_some()).map(|one| {
        json!({ "thing": one.thing, "without": one.without, "route": played(outcome, one.playthrough.as_ref()) })
    });
    let locks = locks.as_ref().and_then(Option::as_ref);
    let is_unknown = [
        ("soft_locks", matches!(outcome.analysis.locks, Some(None))),
        ("obstacles", obstacles.is_none()),
        ("needs", outcome.analysis.needs.is_none()),
        ("sequence_breaks", outcome.analysis.breaks.iter().any(|one| one.playthrough.is_none())),
    ];
    [
        ("rooms", rooms.collect()),
        ("things", (0..things.len()).map(|index| thing(outcome, index)).collect()),
        ("asked_moves", json!(asked_moves)),
        ("jumps", jumps.collect()),
        (
            "soft_locks",
            json!(locks.map(|locks| locks.iter().map(|one| lock(outcome, one)).collect::<Value>())),
        ),
        ("sequence_breaks", breaks.collect()),
        ("obstacles", obstacles.iter().flatten().map(|one| obstacle(outcome, one)).collect()),
        (
            "out_of_budget",
            is_unknown.into_iter().filter(|(_, is)| *is).map(|(key, _)| key).collect(),
        ),
        ("is_world", outcome.job.scene.world.is_some().into()),
    ]
}

pub(super) fn route(outcome: &Outcome, route: &Route, events: &[(u32, RouteEvent)]) -> Value {
    let events = events.iter().map(|&(tick, event)| {
        let (kind, thing) = match event {
            RouteEvent::Collected(thing) => ("collected", Some(thing)),
            RouteEvent::Opened(thing) => ("opened", Some(thing)),
            RouteEvent::Checkpoint(thing) => ("checkpoint", Some(thing)),
            RouteEvent::TookWay(thing) => ("way", Some(thing)),
            RouteEvent::Goal(thing) => ("goal", Some(thing)),
            _ => ("died", None),
        };
        json!({ "tick": tick, "kind": kind, "thing": thing })
    });
    json!({ "ticks": route.replay.ticks(), "replay": outcome.job.replay_text(route), "events": events.collect::<Value>() })
}

fn played(outcome: &Outcome, played: Option<&Playthrough>) -> Option<Value> {
    played.map(|played| route(outcome, &played.route, &played.events))
}

fn thing(outcome: &Outcome, index: usize) -> Value {
    let (item, needs) = (&outcome.analysis.things[index], outcome.analysis.needs.as_ref());
    let (centre, door) = (item.thing.bounds.center(), item.thing.door.as_ref());
    json!({
        "kind": item.kind(),
        "name": item.name(),
        "id": item.object.map(|object| &object.id),
        "room": outcome.job.scene.room_at(centre).map(|room| &room.name),
        "x": number(centre.x),
        "y": number(centre.y),
        "gives": item.thing.gives.as_ref().map(|gives| gives.names()),
        "door": door.map(|door| json!({ "needs": door.needs(), "spends": door.spends })),
        "is_reached": item.is_reached,
        "needs": needs.and_then(|needs| needs.get(index)),
    })
}

fn lock(outcome: &Outcome, lock: &SoftLock) -> Value {
    let (cause, things) = match &lock.cause {
        LockCause::TooEarly(things) => ("too_early", things.clone()),
        LockCause::Used(thing) => ("used", vec![*thing]),
        LockCause::Checkpoint(thing) => ("checkpoint", vec![*thing]),
        _ => ("trap", Vec::new()),
    };
    json!({
        "cause": cause,
        "things": things,
        "text": outcome.lock_words(lock),
        "point_of_no_return": pair(lock.point_of_no_return),
        "position": pair(lock.position),
        "room": outcome.job.scene.room_at(lock.position).map(|room| &room.name),
        "surfaces": lock.surfaces.iter().map(surface).collect::<Value>(),
        "route": played(outcome, lock.playthrough.as_ref()),
    })
}

fn obstacle(outcome: &Outcome, obstacle: &Obstacle) -> Value {
    let mut value = match obstacle {
        Obstacle::Terrain(terrain) => json!({
            "kind": if terrain.is_ledge { "ledge" } else { "gap" },
            "from": pair(terrain.from),
            "to": pair(terrain.to),
            "size": pair(terrain.size),
            "fixes": terrain.fixes.iter().map(|fix| {
                json!({ "key": fix.key.name(), "now": number(fix.now), "needed": fix.needed.map(number) })
            }).collect::<Value>(),
        }),
        Obstacle::Door(thing) => json!({ "kind": "door", "thing": thing }),
        Obstacle::WalledOff(thing) => json!({ "kind": "walled_off", "thing": thing }),
        _ => json!({}),
    };
    value["text"] = outcome.obstacle_words(obstacle).into();
    value
}
