//! Questions about a whole game.

mod guide;
mod join;
mod locks;
mod needs;
mod obstacle;
mod plan;
mod player;
mod run;
mod states;
mod windows;

use bevy::prelude::*;
use bevy_coyote::{Abilities, Zone};

use crate::{
    Foothold, Game, Route, SearchOptions, Thing, Verdict,
    atlas::{Atlas, Site},
    graph::{Care, Graph},
};
use run::Run;
pub use {
    locks::{LockCause, SoftLock},
    needs::Needs,
    obstacle::{Fix, Obstacle, Terrain},
    windows::JumpWindow,
};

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
#[doc(alias = "solver", alias = "LevelValidation")]
pub struct Checker {
    graph: Graph,
    own: Run,
    finding: Option<Finding>,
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
    pub events: Vec<(u32, RouteEvent)>,
    /// For each point of the path.
    is_supported: Vec<bool>,
}

/// Something in a [`Playthrough`]. An index is into [`Checker::things`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RouteEvent {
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

impl Playthrough {
    /// Its path, cut where the character dies or takes a way.
    pub fn path_segments(&self) -> Vec<Vec<Vec2>> {
        path_segments(&self.route.path, &self.events)
    }
}

pub(crate) fn path_segments(path: &[Vec2], events: &[(u32, RouteEvent)]) -> Vec<Vec<Vec2>> {
    let leaps = events
        .iter()
        .filter(|(_, event)| matches!(event, RouteEvent::Died | RouteEvent::TookWay(_)));
    let ends: Vec<usize> =
        [0].into_iter().chain(leaps.map(|(tick, _)| *tick as usize)).chain([path.len()]).collect();
    ends.windows(2).map(|ends| path[ends[0]..ends[1]].to_vec()).collect()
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
        Self { own: Run::new(&graph, Abilities::NONE), graph, finding: None }
    }

    /// Calls this regularly during a search, with how many rooms have been searched, and how many there
    /// are.
    pub fn on_progress(&mut self, watcher: impl FnMut(usize, usize) + Send + 'static) {
        self.graph.watcher = Box::new(watcher);
    }

    /// Calls this regularly during a search. Once it returns true, the budget counts as spent.
    pub fn stop_when(&mut self, is_stopped: impl Fn() -> bool + Send + 'static) {
        self.graph.is_stopped = Box::new(is_stopped);
    }

    /// Its doors, pickups, goals, checkpoints, ways, springs and gravity zones.
    pub fn things(&self) -> &[Thing] {
        self.graph.atlas.things()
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

    /// A route to one of the [footholds](Self::footholds), if that is reached and one can be played.
    pub fn route_to_foothold(&mut self, index: usize) -> Option<Playthrough> {
        (index < self.graph.atlas.footholds.all.len()).then(|| self.route_to_site(index))?
    }

    /// A route to one of the [things](Self::things), if that is reached and one can be played.
    pub fn route_to_thing(&mut self, thing: usize) -> Option<Playthrough> {
        self.route_to_site(self.graph.atlas.footholds.all.len().checked_add(thing)?)
    }

    fn route_to_site(&mut self, site: usize) -> Option<Playthrough> {
        self.finding().is_reached.get(site).filter(|&&is_reached| is_reached)?;
        Run::new(&self.graph, Abilities::NONE).route_to(&mut self.graph, &[site as Site])?
    }

    fn has_goal(&self) -> bool {
        self.things().iter().any(|thing| thing.is(Zone::Goal))
    }

    fn search_floors(&mut self) {
        self.graph.search_floors(|_, _| true);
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

        if graph.stops_at_goal && playthrough.is_some() {
            let is_reached = vec![false; graph.atlas.areas.len()];
            return Finding { playthrough, is_reached, is_complete: false };
        }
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
