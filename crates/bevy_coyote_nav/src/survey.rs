//! Builds a graph a little at a time, outwards from the characters, and mends it.
//!
//! Each spot that can be reached goes through three jobs. `link` walks to its neighbours and plays
//! its old flights again. `aim` leaps at the spots around it. Once no spot is left for those,
//! `explore` searches the air for what they missed.

mod aim;
mod chart;
mod explore;
mod link;

use std::{collections::VecDeque, sync::Arc};

use bevy::{platform::collections::HashSet, prelude::*};
use bevy_coyote::CardinalDir;

use crate::{
    area::{point, touches},
    graph::{Graph, PENALTY, SpotId, components::Components},
    scene::mover::Mover,
    trial::{pilot::Pilot, timeline::Timeline},
};
use explore::Exploration;

/// A graph that has this many spots gets no more.
pub(crate) const MOST_SPOTS: usize = 100_000;
/// An edge that has failed this often in play is removed: with no mover near it, and with one.
const MOST_FAILURES: [u8; 2] = [3, 12];

/// Its spot is surveyed again this many seconds after its last failure.
const PARDON: f32 = 20.0;
/// Only this many jobs are ranked to pick one.
const SHORTLIST: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    /// As they were when the first of them was added. The survey's ticks count from then.
    pub movers: Arc<[Mover]>,
    /// The ways that a character may fall.
    gravities: Vec<CardinalDir>,
    /// Around all that is in the level.
    bounds: Rect,
    charted: HashSet<IVec2>,
    /// By spot.
    notes: Vec<Notes>,
    queue: Vec<(SpotId, Job)>,
    /// Where characters are that have no spot.
    strays: Vec<Vec2>,
    /// The leaps that the spot in hand has yet to try, by their source and target.
    aims: Vec<(SpotId, SpotId)>,
    /// The spring beside that spot.
    spring: Option<aim::Spring>,
    exploration: Exploration,
    /// They may be a little out of date until it is complete, and these steps old.
    components: Arc<Components>,
    components_age: u64,
    /// The spots with an edge that has failed in play, each with the tick at which to try it again.
    pardons: VecDeque<(u32, SpotId)>,
    /// How many jobs may be taken before the best of a long queue are brought to its end again.
    fresh_jobs: usize,
    /// The ticks that it has worked for.
    age: u32,
    /// The steps by which it has gone over its budget.
    debt: u64,
    pub is_complete: bool,
    /// Whether a limit has kept it from looking everywhere.
    pub is_cut_short: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Link,
    Aim,
}

#[derive(Clone, Debug, Default)]
struct Notes {
    is_reached: bool,
    /// For each job that is due, the survey's age when it became so.
    due: [Option<u32>; 2],
    /// Whether a character is about to use one of its edges.
    is_urgent: bool,
    /// How many searches of the air have started from it.
    searches: u8,
    /// Whether a character can stand there for ever, and nothing touches it.
    is_calm: bool,
    /// All that its jobs have looked at.
    area: Rect,
}

/// What the characters tell the survey in one tick.
#[derive(Default)]
pub(crate) struct Reports {
    /// The spots that they are at, and those that they are about to leap from.
    pub visits: Vec<SpotId>,
    pub strays: Vec<Vec2>,
    /// The edges that did not work, each with whether a mover is near it.
    pub failures: Vec<(SpotId, SpotId, bool)>,
}

pub(crate) struct Surveyor<'a> {
    pub graph: &'a mut Graph,
    pub survey: &'a mut Survey,
    /// The level without its movers, and with them.
    pub timelines: &'a mut [Timeline; 2],
    /// Where some characters are, and where they want to be.
    pub trips: &'a [[Vec2; 2]],
    /// What has been spent on other things than steps, in steps.
    pub overhead: u64,
}

impl Survey {
    pub fn is_reached(&self, spot: SpotId) -> bool {
        self.notes[spot as usize].is_reached
    }

    pub fn is_calm(&self, spot: SpotId) -> bool {
        self.notes[spot as usize].is_calm
    }

    /// Whether a spot's edges may be from before a change.
    pub fn is_stale(&self, spot: SpotId) -> bool {
        self.notes[spot as usize].due[Job::Link as usize].is_some()
    }

    pub fn is_charted(&self, graph: &Graph, area: Rect) -> bool {
        graph.chunks_in(area).all(|chunk| self.charted.contains(&chunk))
    }

    pub fn components(&self) -> &Components {
        &self.components
    }

    pub fn has_pardon(&self, tick: u32) -> bool {
        self.pardons.front().is_some_and(|&(due, _)| due <= tick)
    }

    /// What made an edge fail may have passed, so it is looked for again.
    pub fn pardon(&mut self) {
        let spot = self.pardons.pop_front().map(|(_, spot)| spot);
        if let Some(spot) = spot.filter(|&spot| self.is_reached(spot)) {
            self.schedule(spot);
            self.exploration.is_outdated = true;
        }
    }

    pub fn gravities(&self) -> &[CardinalDir] {
        &self.gravities
    }

    /// Takes in what the level now has, and has all that the changes touch looked at again.
    pub fn mend(&mut self, graph: &Graph, changes: &[Rect], movers: &[Mover], bounds: Rect) {
        if !self.movers.iter().map(|mover| mover.id).eq(movers.iter().map(|mover| mover.id)) {
            self.movers = movers.iter().map(Mover::as_surveyed).collect();
        }
        self.bounds = bounds;
        let margin = graph.profile.build.body.size.max_element() + graph.profile.gait.unit;
        let changes: Vec<Rect> = changes.iter().map(|change| change.inflate(margin)).collect();
        let all = changes.iter().fold(Rect::EMPTY, |all, change| all.union(*change));
        let is_changed =
            |area: Rect| touches(all, area) && changes.iter().any(|one| touches(*one, area));
        self.charted.retain(|&chunk| !is_changed(graph.area_of(chunk)));
        self.redo(graph, is_changed);
    }

    /// Has every edge played again, as the rules have changed. If `moves_spots`, so have the places
    /// where a character can stay.
    pub fn retune(&mut self, graph: &Graph, moves_spots: bool) {
        self.charted.retain(|_| !moves_spots);
        self.redo(graph, |_| true);
    }

    pub fn add_gravity(&mut self, graph: &Graph, falls: CardinalDir) {
        if let Err(place) = self.gravities.binary_search(&falls) {
            self.gravities.insert(place, falls);
            self.retune(graph, true);
        }
    }

    fn redo(&mut self, graph: &Graph, is_changed: impl Fn(Rect) -> bool) {
        for (id, _) in graph.iter() {
            if self.is_reached(id) && is_changed(self.notes[id as usize].area) {
                self.schedule(id);
                self.exploration.is_outdated = true;
            }
        }
    }

    fn schedule(&mut self, spot: SpotId) {
        let notes = &mut self.notes[spot as usize];
        (notes.is_reached, notes.searches, self.is_complete) = (true, 0, false);
        for job in [Job::Link, Job::Aim] {
            if notes.due[job as usize].is_none() {
                notes.due[job as usize] = Some(self.age);
                self.queue.push((spot, job));
            }
        }
    }

    fn reach(&mut self, spot: SpotId) {
        if !self.is_reached(spot) {
            self.schedule(spot);
        }
    }

    /// The order of the reports must not matter, as it is that of the entities.
    pub fn hear(&mut self, graph: &mut Graph, mut reports: Reports, tick: u32) {
        reports.visits.sort_unstable();
        for spot in reports.visits {
            self.reach(spot);
            self.notes[spot as usize].is_urgent = self.is_stale(spot);
        }
        self.is_complete &= reports.strays.is_empty();
        self.strays.append(&mut reports.strays);
        self.strays.sort_unstable_by_key(|&at| graph.chunk_of(at).to_array());
        self.strays.iter_mut().for_each(|at| *at = graph.area_of(graph.chunk_of(*at)).center());
        self.strays.dedup();

        reports.failures.sort_unstable();
        reports.failures.dedup();
        for (from, to, is_timed) in reports.failures {
            let Some(mut edge) = graph.edge(from, to).cloned() else { continue };
            self.pardons.retain(|(_, spot)| *spot != from);
            self.pardons.push_back((tick.saturating_add(graph.profile.ticks_in(PARDON)), from));
            (edge.failures, edge.cost) = (edge.failures + 1, edge.cost + PENALTY);
            match edge.failures < MOST_FAILURES[usize::from(is_timed)] {
                true => graph.connect(from, edge),
                false => {
                    graph.disconnect(from, to);
                    self.components = Arc::new(Components::of(graph));
                }
            }
        }
    }
}

impl Reports {
    pub fn is_empty(&self) -> bool {
        self.visits.is_empty() && self.strays.is_empty() && self.failures.is_empty()
    }
}

impl Surveyor<'_> {
    /// Works for about this many steps.
    pub fn work(&mut self, budget: u64) {
        self.timelines.iter_mut().for_each(|timeline| timeline.steps = 0);
        self.survey.age += 1;
        self.survey.fresh_jobs = self.survey.fresh_jobs.saturating_sub(4);
        while self.spent() < budget && !self.survey.is_complete {
            self.do_a_task();
        }
        self.survey.components_age += budget;
        if self.survey.components_age > 4 * self.graph.len() as u64 {
            self.find_components();
        }
        // What characters have worked out depends on the survey too.
        self.graph.touch();
        self.survey.debt = self.spent().saturating_sub(budget);
    }

    fn find_components(&mut self) {
        self.overhead += self.graph.len() as u64 / 4;
        (self.survey.components, self.survey.components_age) =
            (Arc::new(Components::of(self.graph)), 0);
    }

    fn spent(&self) -> u64 {
        self.survey.debt + self.overhead + self.timelines[0].steps + self.timelines[1].steps
    }

    fn do_a_task(&mut self) {
        self.overhead += 1;
        if let Some(&stray) = self.survey.strays.last() {
            let side = self.graph.area_of(IVec2::ZERO).width();
            if self.chart(point(stray).inflate(side)) {
                self.survey.strays.pop();
            }
        } else if let Some((from, to)) = self.survey.aims.pop() {
            self.aim(from, to);
        } else if let Some(index) = self.next_job() {
            self.do_job(index);
        } else {
            self.survey.is_complete = self.explore();
        }
    }

    /// Those on the way of some character come first, and then those that have waited longest.
    fn next_job(&mut self) -> Option<usize> {
        let mut queue = std::mem::take(&mut self.survey.queue);
        let (survey, unit) = (&*self.survey, self.graph.profile.gait.unit);
        let rank = |&(spot, job): &(SpotId, Job)| {
            let (notes, at) = (&survey.notes[spot as usize], self.graph[spot].place.position);
            let detours =
                self.trips.iter().map(|[from, to]| from.distance(at) + 1.5 * to.distance(at));
            let waited = survey.age - notes.due[job as usize].unwrap_or(0);
            let lead = match job {
                Job::Link if notes.is_urgent => 1e6,
                Job::Link => 40.0,
                Job::Aim => 0.0,
            };
            detours.reduce(f32::min).unwrap_or(0.0) / unit - lead - 0.1 * waited as f32
        };
        let first = queue.len().saturating_sub(SHORTLIST);
        let must_sort = first > 0 && survey.fresh_jobs == 0;
        if must_sort {
            let mut ranked: Vec<_> = queue.iter().map(|job| (rank(job), *job)).collect();
            ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            queue = ranked.into_iter().map(|(_, job)| job).collect();
        }
        let ranks = queue.iter().map(rank).enumerate().skip(first);
        let best = ranks.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index);
        self.overhead +=
            if must_sort { queue.len() / 6 } else { (queue.len() - first) / 32 } as u64;
        let fresh_jobs = if must_sort { SHORTLIST } else { survey.fresh_jobs.saturating_sub(1) };
        (self.survey.queue, self.survey.fresh_jobs) = (queue, fresh_jobs);
        best
    }

    fn do_job(&mut self, index: usize) {
        let (spot, job) = self.survey.queue[index];
        let area = match job {
            Job::Link => self.link_area(spot),
            Job::Aim => self.aim_area(spot),
        };
        if !self.chart(area) {
            return;
        }
        self.survey.queue.swap_remove(index);
        let notes = &mut self.survey.notes[spot as usize];
        (notes.due[job as usize], notes.is_urgent) = (None, false);
        notes.area = notes.area.union(area);
        match job {
            Job::Link => self.link(spot),
            Job::Aim => self.list_aims(spot),
        }
    }

    /// Runs some trials for a spot, among the movers or without them.
    fn with_pilot<T>(
        &mut self,
        spot: SpotId,
        has_movers: bool,
        trials: impl FnOnce(&mut Pilot) -> T,
    ) -> T {
        let mut pilot = Pilot::new(&mut self.timelines[usize::from(has_movers)], self.graph);
        let result = trials(&mut pilot);
        let area = &mut self.survey.notes[spot as usize].area;
        *area = area.union(pilot.area);
        result
    }
}
