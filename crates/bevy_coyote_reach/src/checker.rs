//! Questions about a whole game.

mod guide;
mod join;
mod locks;
mod needs;
mod obstacle;
mod plan;
mod player;
mod states;
mod windows;

use bevy::prelude::*;
use bevy_coyote::{Abilities, Zone};

use crate::{
    Foothold, Game, Route, SearchOptions, Thing, Verdict,
    atlas::{Atlas, Site},
    graph::{Care, Graph, Region, survey::Outcome},
    loadouts::Loadouts,
};
use join::Joiner;
use plan::{Finish, Plan};
use states::{Choices, States, site_touched};
pub use {
    locks::{LockCause, SoftLock},
    needs::Needs,
    obstacle::{Fix, Obstacle, Terrain},
    windows::Jump,
};

/// A route is planned among up to this many loadouts, so that it takes only what it needs.
const ROUTE_LOADOUTS: usize = 256;
/// After this many edges that could not be followed, a route counts as out of budget.
const MOST_BROKEN_EDGES: usize = 12;

/// Checks a [`Game`]: whether it can be finished, where a player can get stuck, and what each thing
/// needs.
///
/// Each question searches as much as it needs, and keeps what it finds for the next. They share one
/// budget, and use every core. The same game, options and questions give the same answers.
///
/// ```
/// use {bevy::prelude::*, bevy_coyote::*, bevy_coyote_reach::*};
///
/// let mut world = Simulation::new(Rules::new(&Tuning::default(), Time::<Fixed>::default().timestep()));
/// for (centre, size) in [([0.0, -200.0], [400.0, 400.0]), ([300.0, -400.0], [200.0, 32.0]), ([420.0, 0.0], [40.0, 800.0])] {
///     world.solids.add(Solid::rectangle(size[0], size[1]), centre.into())?;
/// }
/// world.zones.add(Zone::Goal, vec2(-150.0, 16.0), vec2(32.0, 32.0))?;
///
/// let hero = Actor::character(Body::new(24.0, 32.0), vec2(0.0, 16.0));
/// let mut checker = Checker::new(Game::new(world, hero), default());
/// assert_eq!(checker.verdict(), Verdict::Completable);
/// // The pit on the right is too deep to jump out of.
/// assert_eq!(checker.soft_locks().unwrap().len(), 1);
/// # Ok::<(), ShapeError>(())
/// ```
pub struct Checker {
    graph: Graph,
    has_floors: bool,
    own: Run,
    finding: Option<Finding>,
}

/// The loadouts and the routes of a game in which some moves stay locked.
struct Run {
    loadouts: Loadouts,
    joiner: Option<Joiner>,
    /// What its route is to.
    targets: Vec<Site>,
}

/// What the game as it is comes to.
struct Finding {
    playthrough: Option<Playthrough>,
    is_reached: Vec<bool>,
    is_complete: bool,
}

/// A route through a game, as it was played.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Playthrough {
    /// Its replay and its path. The path leaps where the character dies or takes a way.
    pub route: Route,
    /// What happened, in order, each with the number of its tick, which is its index in the path.
    pub events: Vec<(u32, Event)>,
}

/// Something in a [`Playthrough`]. An index is into [`Checker::things`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// It took a pickup.
    Collected(usize),
    /// It opened a door.
    Opened(usize),
    /// It touched a new checkpoint.
    Checkpoint(usize),
    /// It went through a way.
    TookWay(usize),
    /// It died, and came back at its checkpoint.
    Died,
    /// It touched a goal.
    Goal(usize),
}

impl std::fmt::Debug for Checker {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Checker").field("graph", &self.graph).finish_non_exhaustive()
    }
}

impl Checker {
    /// Gets ready, by finding the game's footholds and things.
    pub fn new(game: Game, options: SearchOptions) -> Self {
        let graph = Graph::new(Atlas::of(game), &options);
        Self { own: Run::new(&graph, Abilities::NONE), graph, has_floors: false, finding: None }
    }

    /// Calls this now and then, with how many rooms have been searched, and how many there are.
    pub fn watch(&mut self, watcher: impl FnMut(usize, usize) + Send + 'static) {
        self.graph.watcher = Box::new(watcher);
    }

    /// Its doors, pickups, goals, checkpoints, ways, springs and gravity zones.
    pub fn things(&self) -> &[Thing] {
        self.graph.atlas.things()
    }

    /// All that has been searched so far.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// How much of the budget is spent.
    pub fn ticks_simulated(&self) -> u64 {
        self.graph.ticks
    }

    /// Whether a goal can be reached.
    pub fn verdict(&mut self) -> Verdict {
        let has_goal = self.has_goal();
        match self.finding() {
            Finding { playthrough: Some(_), .. } => Verdict::Completable,
            Finding { is_complete: false, .. } => Verdict::OutOfBudget,
            _ if has_goal => Verdict::NoRoute,
            _ => Verdict::NoGoal,
        }
    }

    /// The route from the start to a goal. It has a death in it only if none was found without.
    pub fn playthrough(&mut self) -> Option<&Playthrough> {
        self.finding().playthrough.as_ref()
    }

    /// Whether the search ran to its end, so that what it did not reach has had every try.
    pub fn is_complete(&mut self) -> bool {
        self.finding().is_complete
    }

    /// Every foothold, and whether it can be reached with any loadout.
    pub fn footholds(&mut self) -> Vec<Foothold> {
        let is_reached = self.finding().is_reached.clone();
        let all = self.graph.atlas.footholds.all.iter().zip(is_reached);
        all.map(|(foothold, is_reached)| Foothold { is_reached, ..*foothold }).collect()
    }

    /// Whether one of the [things](Self::things) can be touched, or opened if it is a door.
    pub fn can_reach(&mut self, thing: usize) -> bool {
        let site = self.graph.atlas.footholds.all.len() + thing;
        self.finding().is_reached.get(site) == Some(&true)
    }

    fn has_goal(&self) -> bool {
        self.things().iter().any(|thing| thing.is(Zone::Goal))
    }

    fn search_floors(&mut self) {
        if !std::mem::replace(&mut self.has_floors, true) {
            self.graph.search_floors();
        }
    }

    fn finding(&mut self) -> &Finding {
        let finding = self.finding.take().unwrap_or_else(|| self.find());
        self.finding.insert(finding)
    }

    fn find(&mut self) -> Finding {
        self.search_floors();
        let (has_goal, graph, run) = (self.has_goal(), &mut self.graph, &mut self.own);
        let goals = graph.atlas.goals();
        let (playthrough, mut is_complete) = match has_goal {
            true => run.route_to(graph, &goals).map_or((None, false), |route| (route, true)),
            false => (None, true),
        };

        let (is_reached, _) = run.reach(graph, Care::Usual);
        let is_missed = |site: Site| {
            !is_reached[site as usize] && !graph.atlas.neighbours[site as usize].is_empty()
        };
        let things = (graph.atlas.site_of(0)..).zip(graph.atlas.things());
        let missed = things.filter(|&(site, _)| is_missed(site));
        let care = missed
            .map(|(_, thing)| if thing.changes_routes { Care::Close } else { Care::Patient })
            .max();
        let (mut is_reached, is_mapped) = run.reach(graph, care.unwrap_or(Care::Usual));
        is_complete &= is_mapped;
        // A goal counts only once a route to it has been played.
        goals.iter().for_each(|&goal| is_reached[goal as usize] &= playthrough.is_some());
        Finding { playthrough, is_reached, is_complete }
    }
}

impl Run {
    fn new(graph: &Graph, locked: Abilities) -> Self {
        Self { loadouts: Loadouts::new(&graph.atlas, locked), joiner: None, targets: Vec::new() }
    }

    /// Searches the regions of all loadouts, until that finds nothing more or `is_enough`.
    fn explore(
        &mut self,
        graph: &mut Graph,
        choices: Choices,
        care: Care,
        is_enough: impl Fn(&Graph, &mut Loadouts, &States) -> bool,
    ) -> States {
        let (mut next_care, mut searched) = (Care::Usual, std::collections::BTreeMap::new());
        loop {
            let (states, edges) =
                (States::of(graph, &mut self.loadouts, choices), graph.edges.len());
            if graph.is_spent || is_enough(graph, &mut self.loadouts, &states) {
                return states;
            }
            // The harder searches leave out a place that can be come back to with more.
            let mut fuller = Vec::<(u32, Region)>::new();
            // A failure with more stands for those with less, so those go first.
            let by_moves =
                |loadout: u32| std::cmp::Reverse((self.loadouts.get(loadout).used.len(), loadout));
            for (std::cmp::Reverse((_, loadout)), starts) in
                states.spots_by(|_, state| Some(by_moves(state.loadout)))
            {
                let setting = self.loadouts.get(loadout).setting.clone();
                if next_care == Care::Usual && searched.get(&loadout) == Some(&starts.len()) {
                    continue;
                }
                let mut region = graph.region(&starts, &mut self.loadouts, loadout);
                let has_more = |other: u32| {
                    self.loadouts
                        .get(loadout)
                        .used
                        .iter()
                        .all(|&thing| self.loadouts.get(other).has_used(thing))
                };
                let is_hopeless = next_care > Care::Patient
                    && !graph.has_prospects(&region, self.loadouts.get(loadout), &self.targets);
                if is_hopeless
                    || fuller
                        .iter()
                        .any(|(other, theirs)| has_more(*other) && theirs.has_all(&starts))
                {
                    continue;
                }
                while graph.grow(&region, &setting, next_care) && next_care == Care::Usual {
                    region = graph.region(&starts, &mut self.loadouts, loadout);
                }
                searched.insert(loadout, region.spots.len());
                fuller.extend((next_care > Care::Usual).then_some((loadout, region)));
            }
            next_care = match graph.edges.len() > edges {
                true => Care::Usual,
                false if next_care == care => return states,
                false => care,
            };
        }
    }

    /// For each site, whether it can be reached. And whether the search ran to its end.
    fn reach(&mut self, graph: &mut Graph, care: Care) -> (Vec<bool>, bool) {
        let states = self.explore(graph, Choices::Greedy, care, |_, _, _| false);
        let mut is_reached = vec![false; graph.atlas.areas.len()];
        for (loadout, spots) in states.spots_by(|_, state| Some(state.loadout)) {
            let used =
                self.loadouts.get(loadout).used.iter().map(|&thing| graph.atlas.site_of(thing));
            let floors = spots.iter().flat_map(|&spot| &graph.spots[spot as usize].sites).copied();
            used.chain(floors).for_each(|site| is_reached[site as usize] = true);
            for &edge in spots.iter().flat_map(|&spot| &graph.leaving[spot as usize]) {
                site_touched(graph, &mut self.loadouts, loadout, edge)
                    .inspect(|&site| is_reached[site as usize] = true);
            }
        }
        (is_reached, states.is_complete && !graph.is_spent)
    }

    /// A route to any of some things. The outer `None` is for a search that was cut short.
    fn route_to(&mut self, graph: &mut Graph, sites: &[Site]) -> Option<Option<Playthrough>> {
        self.targets = sites.to_vec();
        let finish = |graph: &Graph, loadouts: &mut Loadouts, states: &States| {
            states.in_order().find_map(|state| {
                let edges =
                    states.spots_in(state).iter().flat_map(|&spot| &graph.leaving[spot as usize]);
                let loadout = states.all[state].loadout;
                let touching = edges.copied().filter(|&edge| {
                    matches!(graph.edge(edge).end, Outcome::Site(site) if sites.contains(&site))
                        && site_touched(graph, loadouts, loadout, edge).is_some()
                });
                let edge = touching
                    .min_by_key(|&edge| (graph.edge(edge).is_hard, graph.edge(edge).ticks()))?;
                Some(Finish { state, edge, minds_checkpoint: false })
            })
        };
        let is_found = |graph: &Graph, loadouts: &mut Loadouts, states: &States| {
            finish(graph, loadouts, states).is_some()
        };
        let is_alive = |graph: &Graph, loadouts: &mut Loadouts, states: &States| {
            finish(graph, loadouts, states).is_some_and(|end| {
                states.way_to(end.state).iter().all(|step| !graph.edge(step.edge).is_death())
            })
        };
        for _ in 0..MOST_BROKEN_EDGES {
            self.explore(graph, Choices::Greedy, Care::Usual, is_alive);
            let greedy = self.explore(graph, Choices::Greedy, Care::Everywhere, is_found);
            // This also finds a route that needs a door to stay shut, as a step or a bridge.
            let every = self.explore(
                graph,
                Choices::Every(ROUTE_LOADOUTS),
                Care::Usual,
                |graph, loadouts, states| !states.is_complete || is_found(graph, loadouts, states),
            );
            let mut finishes = [&every, &greedy].into_iter();
            let Some((states, end)) = finishes
                .find_map(|states| Some((states, finish(graph, &mut self.loadouts, states)?)))
            else {
                return (greedy.is_complete && !graph.is_spent).then_some(None);
            };
            match self.play(graph, states, end) {
                Ok(playthrough) => return Some(Some(playthrough)),
                Err(_) if graph.is_spent => return None,
                Err(edge) => graph.edges[edge as usize].is_broken = true,
            }
        }
        None
    }

    /// The error is an edge that could not be followed.
    fn play(
        &mut self,
        graph: &mut Graph,
        states: &States,
        finish: Finish,
    ) -> Result<Playthrough, u32> {
        let plan = Plan::find(graph, &mut self.loadouts, states, finish).ok_or(finish.edge)?;
        let joiner = self.joiner.get_or_insert_with(|| Joiner::new(graph, &self.loadouts));
        joiner.join(graph, &mut self.loadouts, &plan)
    }
}
