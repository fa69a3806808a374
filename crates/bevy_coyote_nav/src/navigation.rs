//! The graphs of all the characters.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use bevy_coyote::{Tuning, Zone};

use crate::{
    graph::{Action, Graph},
    scene::{Scene, terrain::Terrain},
    survey::Survey,
    trial::profile::{Build, Profile},
};

/// Of the graphs that no character uses, this many are kept, for a modifier that comes and goes.
const MOST_SPARE: usize = 4;

/// Every [`NavGraph`]. The plugin keeps it up to date.
///
/// Roll it back with the rest of a game. A clone shares each graph that has not changed.
#[derive(Resource, Clone, Debug, Default)]
pub struct Navigation {
    /// In the order of their ids.
    pub(crate) graphs: Vec<NavGraph>,
    terrain: Arc<Terrain>,
    next_id: u32,
    pub(crate) tick: u32,
}

/// The places where characters of one size, tuning, [`Abilities`](bevy_coyote::Abilities) and
/// [`Modifiers`](bevy_coyote::Modifiers) can stay, and the ways between them.
#[derive(Clone, Debug)]
#[doc(alias = "NavMesh", alias = "NavigationRegion2D")]
pub struct NavGraph {
    pub(crate) id: u32,
    pub(crate) graph: Arc<Graph>,
    pub(crate) survey: Arc<Survey>,
    pub(crate) users: usize,
    pub(crate) last_used: u32,
}

/// A way from one place of a [`NavGraph`] to another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "OffMeshLink", alias = "NavigationLink2D")]
pub struct NavLink {
    /// The centre of a character at its start.
    pub from: Vec2,
    /// The centre of a character at its end.
    pub to: Vec2,
    /// How it is travelled.
    pub kind: NavLinkKind,
    /// How long it takes, without any wait.
    pub seconds: f32,
}

/// How a [`NavLink`] is travelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NavLinkKind {
    /// By walking, climbing or swimming.
    Walk,
    /// By staying on something that moves.
    Ride,
    /// Through the air.
    Flight,
}

impl Navigation {
    /// The graphs that at least one character uses.
    pub fn graphs(&self) -> impl Iterator<Item = &NavGraph> {
        self.graphs.iter().filter(|graph| graph.users > 0)
    }

    /// A character's graph. It has one from its first tick on.
    pub fn graph_of(&self, navigator: &crate::Navigator) -> Option<&NavGraph> {
        self.index_of(navigator.memory.graph?).map(|index| &self.graphs[index])
    }

    pub(crate) fn index_of(&self, id: u32) -> Option<usize> {
        self.graphs.binary_search_by_key(&id, |graph| graph.id).ok()
    }

    /// Has each graph mended where the level has changed, and returns those places.
    pub(crate) fn follow(&mut self, scene: &Scene) -> Vec<Rect> {
        if scene.sum == self.terrain.sum {
            return Vec::new();
        }
        let terrain = scene.terrain();
        let changes = terrain.differences(&self.terrain);
        self.terrain = Arc::new(terrain);
        self.graphs.iter_mut().for_each(|graph| graph.mend(&changes, scene, &self.terrain));
        changes
    }

    /// Adds a graph. It starts as a copy of the one with the id `old`, if their spots are alike.
    pub(crate) fn add(
        &mut self,
        build: Build,
        tuning: &Tuning,
        timestep: Duration,
        old: Option<u32>,
        scene: &Scene,
    ) -> u32 {
        let mut profile = Profile::new(build, tuning, timestep);
        let old =
            old.and_then(|id| self.index_of(id)).map(|index| &self.graphs[index]).filter(|old| {
                let known = &old.graph.profile;
                known.build.body == build.body
                    && (0.4..2.5).contains(&(known.gait.unit / profile.gait.unit))
            });
        let (graph, survey) = match old {
            Some(NavGraph { graph, survey, .. }) => {
                let known = &graph.profile;
                profile.gait.unit = known.gait.unit;
                let moves_spots =
                    known.gait.moves != profile.gait.moves || known.tuning.ground != tuning.ground;
                let (mut graph, mut survey) = (Graph::clone(graph), Survey::clone(survey));
                graph.set_profile(Arc::new(profile));
                survey.retune(&graph, moves_spots);
                (graph, survey)
            }
            None => (Graph::new(Arc::new(profile)), Survey::default()),
        };
        let (id, last_used) = (self.next_id, self.tick);
        let mut new =
            NavGraph { id, graph: Arc::new(graph), survey: Arc::new(survey), users: 0, last_used };
        new.mend(&[], scene, &self.terrain);
        self.graphs.push(new);
        self.next_id += 1;
        id
    }

    pub(crate) fn drop_unused(&mut self) {
        let mut spare: Vec<_> = self.graphs.iter().filter(|one| one.users == 0).collect();
        // A slider leaves a trail of graphs that were never finished.
        spare.sort_unstable_by_key(|one| (one.survey.is_complete, one.last_used, one.id));
        let dropped: Vec<u32> = spare.iter().rev().skip(MOST_SPARE).map(|one| one.id).collect();
        self.graphs.retain(|one| !dropped.contains(&one.id));
    }
}

impl NavGraph {
    fn mend(&mut self, changes: &[Rect], scene: &Scene, terrain: &Terrain) {
        let (graph, survey) = (&self.graph, Arc::make_mut(&mut self.survey));
        let movers: Vec<_> = scene.movers.iter().map(|(mover, _)| mover.clone()).collect();
        survey.mend(graph, changes, &movers, terrain.bounds());
        let turns = scene.zones.iter().filter_map(|(_, found)| match found.placed.zone {
            Zone::Gravity { direction, .. } => Some(direction),
            _ => None,
        });
        let gravities = turns.chain(graph.profile.gait.gravities.iter().copied());
        gravities.for_each(|falls| survey.add_gravity(graph, falls));
    }

    /// Whether all that its characters can get to has been looked at since the last change.
    pub fn is_complete(&self) -> bool {
        self.survey.is_complete && !self.survey.is_cut_short
    }

    /// How many characters share it.
    pub fn users(&self) -> usize {
        self.users
    }

    /// The centre of a character at each place that it can get to. A place on something that moves
    /// is listed for several moments.
    pub fn places(&self) -> impl Iterator<Item = Vec2> + '_ {
        let reached = self.graph.iter().filter(|(id, _)| self.survey.is_reached(*id));
        reached.map(|(_, spot)| spot.place.position)
    }

    /// Every way between two of them.
    pub fn links(&self) -> impl Iterator<Item = NavLink> + '_ {
        self.graph.iter().flat_map(|(_, spot)| {
            spot.edges.iter().map(|edge| NavLink {
                from: spot.place.position,
                to: self.graph[edge.to].place.position,
                kind: match edge.action {
                    Action::Walk => NavLinkKind::Walk,
                    Action::Ride => NavLinkKind::Ride,
                    Action::Leap(_) | Action::Script(_) => NavLinkKind::Flight,
                },
                seconds: edge.seconds,
            })
        })
    }
}
