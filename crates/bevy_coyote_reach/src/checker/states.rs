//! The small graph above the spots. A state is an area, a loadout and a checkpoint. In an area, every
//! spot leads to every other with no change to those two.

use std::collections::{BTreeMap, BinaryHeap};

use bevy::platform::collections::{HashMap, HashSet};

use crate::{
    atlas::Site,
    graph::{Edge, Graph, components::Components, job::Outcome},
    loadouts::Loadouts,
};

/// With more spots than this in all loadouts together, the rest are left unexplored.
const MOST_SPOTS: usize = 12_000_000;
const MOST_STATES: usize = 500_000;
const MOST_LOADOUTS: usize = 20_000;

/// Which of a player's choices to follow.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Choices {
    /// A player who takes whatever costs nothing, at once. That finds all that can be reached,
    /// without trying each order.
    Greedy,
    /// The same player, who never dies.
    Unhurt,
    /// Every choice, with up to this many loadouts.
    Every(usize),
    /// Every choice up to a goal, where the game ends.
    UpToGoal,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GameState {
    pub loadout: u32,
    pub area: u32,
    /// The spot that a death leads to, or one that is as good.
    pub checkpoint: u32,
}

/// An edge that leads from one state to another.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub from: usize,
    pub to: usize,
    pub edge: u32,
}

struct Areas {
    areas: Components,
    /// The same, with checkpoints passed freely. Those in one of these are as good as each other.
    wide: Components,
    first_checkpoints: HashMap<u32, u32>,
    /// The edges that leave each area, or touch a goal.
    exits: HashMap<u32, Vec<u32>>,
}

#[derive(Default)]
pub(super) struct States {
    pub all: Vec<GameState>,
    /// Those that leave each state.
    pub steps: Vec<Vec<Step>>,
    /// The first way that was found to each state.
    pub parents: Vec<Option<Step>>,
    /// An edge that touches a goal, for each state that has one.
    pub wins: Vec<Option<u32>>,
    pub is_complete: bool,
    /// The states, from the plainest way there to the least plain.
    order: Vec<usize>,
    numbers: HashMap<GameState, usize>,
    areas: HashMap<u32, Areas>,
}

/// Follows the edges that the graph has now.
struct Solver<'a> {
    graph: &'a Graph,
    loadouts: &'a mut Loadouts,
    states: States,
}

impl States {
    pub fn of(graph: &mut Graph, loadouts: &mut Loadouts, choices: Choices) -> Self {
        let mut solver = Solver { graph, loadouts, states: Self::default() };
        solver.solve(choices);
        let states = solver.states;
        graph.spend((states.areas.len() * graph.spots.len() / 4 + states.all.len()) as u64);
        states
    }

    pub fn in_order(&self) -> impl Iterator<Item = usize> {
        self.order.iter().copied()
    }

    pub fn spots_in(&self, state: usize) -> &[u32] {
        let GameState { loadout, area, .. } = self.all[state];
        &self.areas[&loadout].areas.members[area as usize]
    }

    pub fn has_spot(&self, state: usize, spot: u32) -> bool {
        let GameState { loadout, area, .. } = self.all[state];
        self.areas[&loadout].areas.get(spot) == Some(area)
    }

    /// The spots of some states, in groups.
    pub fn spots_by<K: Ord>(
        &self,
        key: impl Fn(usize, GameState) -> Option<K>,
    ) -> BTreeMap<K, Vec<u32>> {
        let mut groups = BTreeMap::<K, BTreeMap<u32, usize>>::new();
        for (number, &state) in self.all.iter().enumerate() {
            key(number, state).map(|key| groups.entry(key).or_default().insert(state.area, number));
        }
        let spots = |areas: BTreeMap<u32, usize>| {
            areas.into_values().flat_map(|state| self.spots_in(state)).copied().collect()
        };
        groups.into_iter().map(|(key, areas)| (key, spots(areas))).collect()
    }

    /// The steps from the start to a state.
    pub fn way_to(&self, state: usize) -> Vec<Step> {
        let mut steps: Vec<Step> =
            std::iter::successors(self.parents[state], |step| self.parents[step.from]).collect();
        steps.reverse();
        steps
    }

    /// The checkpoint that stands for one, in a loadout.
    pub fn checkpoint_for(&self, graph: &Graph, loadout: u32, checkpoint: u32) -> u32 {
        let known = self.areas.get(&loadout).and_then(|areas| {
            areas.first_checkpoints.get(&areas.wide.get(home_of(graph, checkpoint))?).copied()
        });
        known.unwrap_or(checkpoint)
    }

    /// Whether a goal can be reached, from each state.
    pub fn winners(&self) -> Vec<bool> {
        let mut before = vec![Vec::new(); self.all.len()];
        self.steps.iter().flatten().for_each(|step| before[step.to].push(step.from));
        let mut waiting: Vec<usize> =
            (0..self.all.len()).filter(|&state| self.wins[state].is_some()).collect();
        let mut wins = vec![false; self.all.len()];
        while let Some(state) = waiting.pop() {
            if !std::mem::replace(&mut wins[state], true) {
                waiting.extend(&before[state]);
            }
        }
        wins
    }
}

/// Where a character that comes back at a checkpoint ends up, if it does nothing.
pub(super) fn home_of(graph: &Graph, checkpoint: u32) -> u32 {
    let edges = graph.leaving[checkpoint as usize].iter().map(|&edge| graph.edge(edge));
    let mut idle = edges.filter(|edge| edge.is_walk && edge.inputs[0].0.x == 0);
    idle.find_map(Edge::to).map_or(checkpoint, |spot| spot as u32)
}

/// The site that an edge ends by touching, if that counts for a loadout. A door counts once open.
pub(super) fn site_touched(
    graph: &Graph,
    loadouts: &mut Loadouts,
    loadout: u32,
    edge: u32,
) -> Option<Site> {
    let (atlas, edge) = (&graph.atlas, graph.edge(edge));
    let Outcome::Site(site) = edge.end else { return None };
    loadouts.keeps(graph, loadout, edge)?;
    let door = atlas.thing_at(site).and_then(|thing| atlas.door_of(thing));
    let counts = door.is_none_or(|door| {
        loadouts.get(loadout).has_used(door)
            || loadouts
                .after(graph, loadout, edge)
                .is_some_and(|after| loadouts.get(after).has_used(door))
    });
    counts.then_some(site)
}

impl Solver<'_> {
    /// Goes on from the state with the fewest deaths and then the fewest things used, so that the
    /// first way to each is a plain one.
    fn solve(&mut self, choices: Choices) {
        let first = self.state_at(Graph::START, Loadouts::FIRST, Graph::START);
        let mut waiting =
            BinaryHeap::from([std::cmp::Reverse((0_u32, (0, 0), first, None::<(usize, u32)>))]);
        let (mut is_done, mut pushed) = (HashSet::new(), 0_usize);
        while let Some(std::cmp::Reverse((deaths, _, from, parent))) = waiting.pop() {
            if !is_done.insert(from) {
                continue;
            }
            self.states.order.push(from);
            self.states.parents[from] =
                parent.map(|(before, edge)| Step { from: before, to: from, edge });
            let Some(steps) = self.steps_from(from, choices) else { return };
            for step in steps {
                let deaths = deaths + u32::from(self.graph.edge(step.edge).is_death());
                let used = self.loadouts.get(self.states.all[step.to].loadout).used.len();
                pushed += 1;
                waiting.push(std::cmp::Reverse((
                    deaths,
                    (used, pushed),
                    step.to,
                    Some((from, step.edge)),
                )));
                self.states.steps[from].push(step);
            }
        }
        self.states.is_complete = true;
    }

    /// `None` if there are too many states.
    fn steps_from(&mut self, from: usize, choices: Choices) -> Option<Vec<Step>> {
        let (graph, state) = (self.graph, self.states.all[from]);
        let (wins, mut exits): (Vec<u32>, Vec<u32>) = self
            .exits(state)
            .into_iter()
            .partition(|&edge| matches!(graph.edge(edge).end, Outcome::Site(_)));
        self.states.wins[from] = wins.first().copied();
        exits.retain(|&edge| choices != Choices::Unhurt || !graph.edge(edge).is_death());
        if matches!(choices, Choices::Greedy | Choices::Unhurt)
            && let Some(&free) = exits.iter().find(|&&edge| self.is_free(edge, state.loadout))
        {
            exits = vec![free];
        }
        let most = if let Choices::Every(most) = choices { most } else { MOST_LOADOUTS };
        let (mut steps, mut ends) = (Vec::new(), HashSet::from([from]));
        for index in exits {
            let edge = graph.edge(index);
            let Some(after) = self.loadouts.after(graph, state.loadout, edge) else { continue };
            if choices == Choices::UpToGoal && self.ends_game(edge, after) {
                continue;
            }
            let checkpoint = graph.checkpoint_of(edge).unwrap_or(state.checkpoint);
            let to = self.state_at(edge.to().map_or(checkpoint, |to| to as u32), after, checkpoint);
            steps.extend(ends.insert(to).then_some(Step { from, to, edge: index }));
            let States { areas, all, .. } = &self.states;
            if areas.len() > most.min(MOST_SPOTS / graph.spots.len()) || all.len() > MOST_STATES {
                return None;
            }
        }
        Some(steps)
    }

    /// A label does not say which goal it touched, and one behind a shut door ends nothing.
    fn ends_game(&self, edge: &Edge, after: u32) -> bool {
        let (label, loadout) = (self.graph.labels.get(edge.label), self.loadouts.get(after));
        label.has_goal && label.things.iter().all(|&thing| loadout.has_used(thing))
    }

    /// Whether an edge gains something and spends nothing, and the character can then go back.
    fn is_free(&mut self, edge: u32, before: u32) -> bool {
        let (graph, edge) = (self.graph, self.graph.edge(edge));
        let after = self.loadouts.after(graph, before, edge).unwrap_or(before);
        let mut new = self
            .loadouts
            .get(after)
            .used
            .iter()
            .filter(|&&thing| !self.loadouts.get(before).has_used(thing));
        let spends = new
            .any(|&thing| graph.atlas.thing(thing).door.as_ref().is_some_and(|door| door.spends));
        after != before
            && !spends
            && graph.checkpoint_of(edge).is_none()
            && edge.to().is_some_and(|to| {
                self.area_of(to as u32, after, false) == self.area_of(edge.from, after, false)
            })
    }

    fn state_at(&mut self, spot: u32, loadout: u32, checkpoint: u32) -> usize {
        let area = self.area_of(spot, loadout, false);
        let checkpoint = if self.graph.has_checkpoints() {
            let home = self.area_of(home_of(self.graph, checkpoint), loadout, true);
            *self.areas(loadout).first_checkpoints.entry(home).or_insert(checkpoint)
        } else {
            checkpoint
        };
        let (state, states) = (GameState { loadout, area, checkpoint }, &mut self.states);
        *states.numbers.entry(state).or_insert_with(|| {
            states.all.push(state);
            states.steps.push(Vec::new());
            states.parents.push(None);
            states.wins.push(None);
            states.all.len() - 1
        })
    }

    fn areas(&mut self, loadout: u32) -> &mut Areas {
        let count = self.graph.spots.len();
        self.states.areas.entry(loadout).or_insert_with(|| Areas {
            areas: Components::new(count),
            wide: Components::new(if self.graph.has_checkpoints() { count } else { 0 }),
            first_checkpoints: HashMap::new(),
            exits: HashMap::new(),
        })
    }

    fn area_of(&mut self, spot: u32, loadout: u32, is_wide: bool) -> u32 {
        self.areas(loadout);
        let Self { graph, loadouts, states } = self;
        let Some(Areas { areas, wide, .. }) = states.areas.get_mut(&loadout) else { return 0 };
        (if is_wide { wide } else { areas }).find(spot, |from, next| {
            for edge in graph.leaving[from as usize].iter().map(|&edge| graph.edge(edge)) {
                let label = graph.labels.get(edge.label);
                if let Outcome::Spot(to) = edge.end
                    && !label.has_goal
                    && (is_wide || label.checkpoint.is_none())
                    && loadouts.keeps(graph, loadout, edge) == Some(true)
                {
                    next.push(to);
                }
            }
        })
    }

    /// One for each kind of thing that can come of it.
    fn exits(&mut self, GameState { loadout, area, .. }: GameState) -> Vec<u32> {
        let Self { graph, loadouts, states } = self;
        let Some(Areas { areas, exits, .. }) = states.areas.get_mut(&loadout) else {
            return Vec::new();
        };
        let list = || {
            let mut kinds = HashSet::new();
            let edges =
                areas.members[area as usize].iter().flat_map(|&spot| &graph.leaving[spot as usize]);
            let mut edges: Vec<u32> = edges
                .copied()
                .filter(|&index| {
                    let edge = graph.edge(index);
                    match edge.end {
                        _ if loadouts.keeps(graph, loadout, edge).is_none() => false,
                        Outcome::Spot(to) => edge.label != 0 || areas.get(to) != Some(area),
                        Outcome::Site(site) => {
                            graph.atlas.is_goal(site)
                                && site_touched(graph, loadouts, loadout, index).is_some()
                        }
                        Outcome::Death => true,
                    }
                })
                .collect();
            edges.sort_by_key(|&index| {
                (graph.edge(index).is_hard, graph.edge(index).ticks(), index)
            });
            edges.retain(|&index| kinds.insert((graph.edge(index).end, graph.edge(index).label)));
            edges
        };
        exits.entry(area).or_insert_with(list).clone()
    }
}
