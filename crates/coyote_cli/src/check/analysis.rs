//! All that is asked of a level or a world, beyond its verdict.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_coyote::{Zone, parse::suggest, progress::item_name};
use bevy_coyote_levels::LevelObject;
use bevy_coyote_reach::{
    Checker, JumpWindow, Needs, Obstacle, Playthrough, ReachMap, SoftLock, Thing, Verdict,
};

use super::{Args, job::Job};
use crate::failure::{Failure, Result, tell};

/// `None` where the budget ran out.
pub type Known<T> = Option<T>;

pub struct Analysis<'a> {
    pub things: Vec<Item<'a>>,
    /// The route's, tightest first.
    pub jumps: Vec<JumpWindow>,
    /// If they were asked for.
    pub locks: Option<Known<Vec<SoftLock>>>,
    pub obstacles: Known<Vec<Obstacle>>,
    /// The moves that were asked about.
    pub asked_moves: Vec<&'static str>,
    /// For each thing.
    pub needs: Known<Vec<Needs>>,
    pub breaks: Vec<Break>,
    /// If so, what is not known is beyond the limit on states, and more ticks would not help.
    pub has_ticks_left: bool,
    /// Whether soft locks are not known because the graph lacks the route that the level's own search found.
    pub has_graph_missed: bool,
}

/// A thing, with its object.
pub struct Item<'a> {
    pub thing: Thing,
    pub object: Option<&'a LevelObject>,
    pub is_reached: bool,
}

/// A thing that is reached without something that it is meant to need.
pub struct Break {
    pub thing: usize,
    pub without: String,
    pub playthrough: Known<Playthrough>,
}

impl Item<'_> {
    pub fn kind(&self) -> &'static str {
        self.thing.zone.map_or("door", |(zone, _)| zone.name())
    }

    pub fn name(&self) -> Option<&str> {
        self.object?.title()
    }

    pub fn is_prize(&self) -> bool {
        self.thing.is(Zone::Pickup) || self.thing.is(Zone::Goal)
    }
}

impl<'a> Analysis<'a> {
    pub fn of(args: &Args, job: &Job<'a>) -> Result<(ReachMap, Self)> {
        let checker = &mut job.checker(&job.setup.tuning, job.options.clone());
        let mut things = items(job, checker);
        let meant = meant_to_need(job, &things)?;
        let mut reached = if job.scene.is_game() {
            ReachMap::of_game(checker)
        } else {
            job.search(&job.setup.tuning)
        };
        let obstacles = reached.review(checker);
        let by_zone: HashMap<usize, bool> =
            reached.zones.iter().map(|mark| (mark.index, mark.is_reached)).collect();
        for (index, item) in things.iter_mut().enumerate() {
            let known = item.thing.zone.and_then(|(_, zone)| by_zone.get(&zone).copied());
            item.is_reached = known.unwrap_or_else(|| checker.can_reach(index));
        }
        let mut jumps =
            reached.route.as_ref().map(|route| checker.jumps(route)).unwrap_or_default();
        jumps.sort_by_key(|jump| jump.window);

        let locks = (args.soft_locks || args.report.is_some()).then(|| match reached.verdict {
            // If the graph has no route where the level's own search has, it cannot judge.
            Verdict::Completable => {
                checker.soft_locks().filter(|_| checker.verdict() == Verdict::Completable)
            }
            Verdict::OutOfBudget => None,
            _ => Some(Vec::new()),
        });
        let breaks = meant
            .into_iter()
            .filter(|(thing, _)| things[*thing].is_reached || !reached.is_complete);
        let breaks =
            breaks.filter_map(|(thing, without)| match checker.route_without(thing, &without) {
                Err(Verdict::NoRoute) => None,
                found => Some(Break { thing, without, playthrough: found.ok() }),
            });
        let mut breaks: Vec<Break> = breaks.collect();
        breaks.sort_by_key(|one| one.playthrough.is_none());
        let asked_moves = if args.needs { checker.moves().to_vec() } else { checker.unlocks() };
        let needs =
            if asked_moves.is_empty() { Some(Vec::new()) } else { checker.needs(&asked_moves) };
        let has_ticks_left =
            checker.ticks_simulated().max(reached.ticks_simulated) < job.options.budget;
        let has_graph_missed = matches!(locks, Some(None))
            && reached.verdict == Verdict::Completable
            && checker.verdict() == Verdict::NoRoute;
        let analysis = Self {
            things,
            jumps,
            locks,
            obstacles,
            asked_moves,
            needs,
            breaks,
            has_ticks_left,
            has_graph_missed,
        };
        Ok((reached, analysis))
    }

    pub fn found_locks(&self) -> &[SoftLock] {
        self.locks.as_ref().and_then(Option::as_deref).unwrap_or_default()
    }

    /// Each replay but the route's, with the end of its file's name.
    pub fn replays(&self) -> impl Iterator<Item = (String, &Playthrough)> {
        let locks = self.found_locks().iter().map(|lock| lock.playthrough.as_ref()).zip(1..);
        let breaks = self.breaks.iter().map(|one| one.playthrough.as_ref()).zip(1..);
        let locks = locks.filter_map(|(played, number)| Some((format!("lock-{number}"), played?)));
        locks
            .chain(breaks.filter_map(|(played, number)| Some((format!("break-{number}"), played?))))
    }
}

fn items<'a>(job: &Job<'a>, checker: &Checker) -> Vec<Item<'a>> {
    let objects = || job.scene.objects().map(|(_, object)| object);
    let by_zone: Vec<_> = objects().filter(|object| object.zone.is_some()).collect();
    let by_id: HashMap<_, _> =
        objects().filter_map(|object| Some((object.interactable.id.as_ref()?, object))).collect();
    let item = |thing: &Thing| {
        let of_zone = thing.zone.and_then(|(_, index)| by_zone.get(index));
        let object = of_zone.or(thing.id.as_ref().and_then(|id| by_id.get(id))).copied();
        Item { thing: thing.clone(), object, is_reached: false }
    };
    checker.things().iter().map(item).collect()
}

/// Each thing with each move or item that it is meant to need.
fn meant_to_need(job: &Job, things: &[Item]) -> Result<Vec<(usize, String)>> {
    let gifts = things.iter().flat_map(|item| &item.thing.gives).flat_map(|gives| gives.names());
    let moves = job.setup.tuning.moves().abilities().map(|name| -> &str { name });
    let known: Vec<&str> = gifts.map(String::as_str).chain(moves).collect();
    let mut meant = Vec::new();
    for (level, object) in
        job.scene.levels().flat_map(|level| level.objects.iter().map(move |one| (level, one)))
    {
        let fault = |cause: String| {
            format!(
                "{}: object {} in \"{}\": {cause}",
                job.scene.project.title_of(level),
                object.id,
                object.layer
            )
        };
        let names =
            object.meant_to_need().map_err(|error| Failure::BadInput(fault(error.to_string())))?;
        let is_its = |item: &Item| item.object.is_some_and(|own| std::ptr::eq(own, object));
        for name in names.into_iter().map(item_name) {
            if !known.contains(&name.as_str()) {
                let hint = suggest(&name, known.iter().copied());
                let cause = format!(
                    "`meant_to_need` has \"{name}\", which is no move, and which nothing here gives{hint}"
                );
                return Err(Failure::BadInput(fault(cause)));
            }
            match things.iter().rposition(is_its) {
                Some(thing) if !meant.contains(&(thing, name.clone())) => meant.push((thing, name)),
                Some(_) => {}
                None => tell(
                    "warning",
                    fault(
                        "`meant_to_need` is not checked, as it is no pickup, door or goal here"
                            .to_owned(),
                    ),
                ),
            }
        }
    }
    Ok(meant)
}
