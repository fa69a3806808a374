//! Places to stand, and the inputs that lead from one to another.

pub(crate) mod components;
mod growth;
pub(crate) mod job;
mod region;
pub(crate) mod spot;
mod survey;

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};
use bevy_coyote::{CardinalDir, moves::Effort};

use crate::{
    SearchOptions,
    atlas::{Atlas, Moves, Site},
    labels::LabelSet,
    search::MOST_BYTES,
    state::{Input, State},
    threads,
    worker::{Setting, Worker},
};
use job::{Context, Job, Outcome, Stretch, Survey, Task};
use spot::{Spot, SpotKey, at_rest};
pub(crate) use {growth::Care, region::Region};

/// The budget is checked after this many jobs, so that the result is the same on any machine.
const BATCH: usize = 32;
/// Spots are searched together in squares of this many units.
const CHUNK: f32 = 32.0;

/// The places where a character can stand, and the inputs that were seen to lead between them.
///
/// Every floor is searched for running and jumping. Other moves are searched only where they may
/// lead somewhere new, so an edge that only saves time may be absent.
pub(crate) struct Graph {
    pub(crate) atlas: Atlas,
    pub(crate) spots: Vec<Spot>,
    pub(crate) edges: Vec<Edge>,
    /// The edges that leave each spot.
    pub(crate) leaving: Vec<Vec<u32>>,
    pub(crate) labels: LabelSet,
    pub(crate) workers: Vec<Worker>,
    by_key: HashMap<SpotKey, u32>,
    by_chunk: HashMap<IVec2, Vec<u32>>,
    known_edges: HashSet<(u32, Outcome<u32>, u32, Moves)>,
    /// The spot that each checkpoint sends a character back to.
    entries: HashMap<(u32, CardinalDir), u32>,
    /// The floors that have yet to be searched, once they are known.
    floods: Option<Vec<Job>>,
    records: Vec<Record>,
    /// The records that each spot is in.
    records_of: Vec<Vec<u32>>,
    rooms_searched: HashSet<usize>,
    pub(crate) watcher: Box<dyn FnMut(usize, usize) + Send>,
    pub(crate) is_stopped: Box<dyn Fn() -> bool + Send>,
    pub(crate) ticks: u64,
    budget: u64,
    pub(crate) stops_at_goal: bool,
    /// Whether some work was left undone.
    pub(crate) is_spent: bool,
}

/// A stretch of play that starts at rest in a [`Spot`].
#[derive(Clone)]
pub(crate) struct Edge {
    pub(crate) from: u32,
    pub(crate) end: Outcome<u32>,
    pub(crate) label: u32,
    /// It is taken to hold for any character that has these.
    pub(crate) moves: Moves,
    pub(crate) inputs: Box<[(Input, u32)]>,
    pub(crate) is_walk: bool,
    /// Whether it took a closer look to find.
    pub(crate) is_hard: bool,
    /// Whether a route failed to follow it.
    pub(crate) is_broken: bool,
}

/// A job that was done.
struct Record {
    job: Job,
    /// The things that it touched. It holds while the doors among them are as they were.
    things: Vec<u32>,
    reached: Vec<Site>,
    missed: Vec<Site>,
    has_death: bool,
}

impl Edge {
    /// The index of the spot that it starts in.
    pub(crate) fn from(&self) -> usize {
        self.from as usize
    }

    pub(crate) fn is_death(&self) -> bool {
        self.end == Outcome::Death
    }

    /// The spot that it ends in, unless it ends in the air or in a death.
    pub(crate) fn to(&self) -> Option<usize> {
        if let Outcome::Spot(spot) = self.end { Some(spot as usize) } else { None }
    }

    /// How many ticks it takes.
    pub(crate) fn ticks(&self) -> u32 {
        self.inputs.iter().map(|(_, ticks)| ticks).sum()
    }
}

impl std::fmt::Debug for Graph {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (spots, edges) = (self.spots.len(), self.edges.len());
        f.debug_struct("Graph")
            .field("spots", &spots)
            .field("edges", &edges)
            .finish_non_exhaustive()
    }
}

impl Graph {
    /// The spot that the character starts in.
    pub(crate) const START: u32 = 0;

    pub(crate) fn new(atlas: Atlas, options: &SearchOptions) -> Self {
        let worker = Worker::new(&atlas, options.tolerance.min(SearchOptions::MAX_TOLERANCE));
        let start = Spot::entry(worker.prober.timeline.first_state(&atlas.course.actor));
        let mut graph = Self {
            atlas,
            spots: Vec::new(),
            edges: Vec::new(),
            leaving: Vec::new(),
            labels: default(),
            workers: vec![worker],
            by_key: default(),
            by_chunk: default(),
            known_edges: default(),
            entries: default(),
            floods: None,
            records: Vec::new(),
            records_of: Vec::new(),
            rooms_searched: default(),
            watcher: Box::new(|_, _| {}),
            is_stopped: Box::new(|| false),
            ticks: 0,
            budget: options.budget,
            stops_at_goal: options.stops_at_goal,
            is_spent: false,
        };
        graph.add_spot(start);
        graph
    }

    pub(crate) fn edge(&self, index: u32) -> &Edge {
        &self.edges[index as usize]
    }

    /// The spot that a character comes back to after an edge, if that touches a checkpoint.
    pub(crate) fn checkpoint_of(&self, edge: &Edge) -> Option<u32> {
        self.labels.get(edge.label).checkpoint.map(|checkpoint| self.entries[&checkpoint])
    }

    /// The spots on the floors that have yet to be searched.
    pub(crate) fn unsearched(&self) -> impl Iterator<Item = &Spot> {
        let spots = self.floods.iter().flatten().flat_map(|job| &job.spots);
        spots.map(|&spot| &self.spots[spot as usize])
    }

    pub(crate) fn has_checkpoints(&self) -> bool {
        !self.entries.is_empty()
    }

    pub(crate) fn budget_left(&self) -> u64 {
        if self.is_spent { 0 } else { self.budget.saturating_sub(self.ticks) }
    }

    pub(crate) fn spend(&mut self, ticks: u64) {
        // With its inputs and its places in the lists.
        let bytes =
            self.edges.len() * 4 * size_of::<Edge>() + self.spots.len() * 4 * size_of::<Spot>();
        self.ticks = self.ticks.saturating_add(ticks);
        self.is_spent |= self.ticks > self.budget || bytes > 2 * MOST_BYTES || (self.is_stopped)();
    }

    /// Plays an edge again, and returns the state at its start and after each tick.
    pub(crate) fn trace(&mut self, edge: u32) -> Vec<State> {
        let (edge, worker) = (&self.edges[edge as usize], &mut self.workers[0]);
        let open = self.labels.get(edge.label).open.clone();
        worker.adopt(&self.atlas, &Setting { moves: edge.moves, open });
        let mut state = self.spots[edge.from()].state(&self.atlas, worker);
        let mut states = vec![state.clone()];
        for input in edge.inputs.iter().flat_map(|&(input, ticks)| (0..ticks).map(move |_| input)) {
            worker.prober.timeline.step(&mut state, input);
            states.push(state.clone());
        }
        states
    }

    fn chunk_of(&self, point: Vec2) -> IVec2 {
        (point / (CHUNK * self.atlas.unit)).floor().as_ivec2()
    }

    fn add_spot(&mut self, spot: Spot) -> u32 {
        let index = self.spots.len() as u32;
        let known = *self.by_key.entry(spot.key).or_insert(index);
        if known == index {
            self.by_chunk.entry(self.chunk_of(spot.position)).or_default().push(index);
            self.spots.push(spot);
            self.leaving.push(Vec::new());
            self.records_of.push(Vec::new());
        }
        known
    }

    /// Runs jobs on every core, and takes in what they find in their order.
    fn run(&mut self, jobs: Vec<Job>) {
        while self.workers.len() < threads::count_for(jobs.len()) {
            self.workers.push(Worker::new(&self.atlas, self.workers[0].prober.tolerance));
        }
        for batch in jobs.chunks(BATCH) {
            if self.budget_left() == 0 {
                self.is_spent = true;
                return;
            }
            let (atlas, spots, budget) = (&self.atlas, &self.spots, self.budget_left());
            let context = Context { atlas, spots, budget };
            let surveys = threads::share_out(&mut self.workers, batch, |job, worker| {
                job.run(context, worker)
            });
            for (job, survey) in batch.iter().zip(surveys) {
                self.take_in(job.clone(), survey);
            }
            (self.watcher)(self.rooms_searched.len(), self.atlas.rooms.len());
        }
    }

    fn take_in(&mut self, job: Job, mut survey: Survey) {
        let (mut things, mut has_death) = (Vec::new(), false);
        for Stretch { from, end, label, inputs, effort, is_walk } in survey.stretches {
            let end = match end {
                Outcome::Spot(key) => {
                    survey.spots.remove(&key).map(|spot| self.add_spot(spot));
                    Outcome::Spot(self.by_key[&key])
                }
                Outcome::Site(site) => Outcome::Site(site),
                Outcome::Death => Outcome::Death,
            };
            has_death |= end == Outcome::Death;
            things.extend(&label.things);
            label.checkpoint.into_iter().for_each(|checkpoint| self.add_entry(checkpoint));
            let (label, moves) = (self.labels.number(label), job.setting.moves);
            if !self.known_edges.contains(&(from, end, label, 0))
                && self.known_edges.insert((from, end, label, moves))
            {
                let (inputs, is_hard) = (inputs.into(), effort > Effort::Coarse);
                self.leaving[from as usize].push(self.edges.len() as u32);
                self.edges.push(Edge {
                    from,
                    end,
                    label,
                    moves,
                    inputs,
                    is_walk,
                    is_hard,
                    is_broken: false,
                });
            }
        }
        self.is_spent |= survey.was_cut_short;
        for (key, site) in survey.footings {
            let sites = self.by_key.get(&key).map(|&spot| &mut self.spots[spot as usize].sites);
            sites
                .filter(|sites| !sites.contains(&site))
                .into_iter()
                .for_each(|sites| sites.push(site));
        }
        self.spend(survey.ticks);
        things.sort_unstable();
        things.dedup();
        for &spot in &job.spots {
            self.records_of[spot as usize].push(self.records.len() as u32);
        }
        if job.task != Task::Walk {
            let first = self.spots[job.spots[0] as usize].position;
            self.rooms_searched
                .extend(self.atlas.rooms.iter().position(|room| room.contains(first)));
        }
        let Survey { reached, missed, .. } = survey;
        self.records.push(Record { job, things, reached, missed, has_death });
    }

    fn add_entry(&mut self, (checkpoint, falls): (u32, CardinalDir)) {
        if !self.entries.contains_key(&(checkpoint, falls)) {
            let body = self.atlas.course.actor.body.falling(falls);
            let position = body.standing_in(self.atlas.thing(checkpoint).bounds);
            let spot =
                self.add_spot(Spot::entry(at_rest(&self.atlas, &self.workers[0], position, falls)));
            self.entries.insert((checkpoint, falls), spot);
        }
    }
}
