//! Asking whether a character can get somewhere.

use std::sync::{Mutex, PoisonError};

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};

use super::{
    cache::Cache,
    sight::{Map, Sight},
};
use crate::{
    Navigation, Navigator,
    agent::{
        goal::Sighting,
        route::{Goal, RouteCache, Router},
    },
};

/// Answers "can this character get there, and how long would it take?"
///
/// The character needs a [`Navigator`], but no destination. One that is in the air counts from the
/// floor under it. This reads `Position`, `Transform` and `Navigator`, so the same system cannot write those.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote_nav::*};
/// # #[derive(Component)] struct Player;
/// fn notice(
///     mut commands: Commands,
///     routes: NavRoutes,
///     player: Single<Entity, With<Player>>,
///     guards: Query<Entity, (With<Navigator>, Without<Destination>)>,
/// ) {
///     for guard in &guards {
///         if routes.to_entity(guard, *player).seconds().is_some_and(|seconds| seconds < 3.0) {
///             commands.entity(guard).insert(Destination::entity(*player));
///         }
///     }
/// }
/// ```
#[derive(SystemParam)]
#[doc(alias = "find_path", alias = "CalculatePath")]
pub struct NavRoutes<'w, 's> {
    navigation: Res<'w, Navigation>,
    cache: Res<'w, Cache>,
    sight: Sight<'w, 's>,
    navigators: Query<'w, 's, &'static Navigator>,
    answers: Local<'s, Mutex<HashMap<u32, RouteCache>>>,
}

/// What [`NavRoutes`] knows of a way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum NavRoute {
    /// There is one.
    #[non_exhaustive]
    Found {
        /// About how long it takes from now, with the waits for lifts.
        seconds: f32,
        /// The character's centre at each place on it.
        path: Vec<Vec2>,
    },
    /// None was found, and the graph is complete.
    Unreachable,
    /// None has been found so far, or the character or its target is not in the graph's world.
    Unknown,
}

impl NavRoute {
    /// How long it takes, if there is one.
    pub fn seconds(&self) -> Option<f32> {
        if let Self::Found { seconds, .. } = self { Some(*seconds) } else { None }
    }
}

impl NavRoutes<'_, '_> {
    /// The way that [`Destination::point`](crate::Destination::point) would take.
    pub fn to_point(&self, character: Entity, point: Vec2) -> NavRoute {
        self.find(character, |map| point.is_finite().then(|| self.sight.point(point, None, map)))
            .unwrap_or(NavRoute::Unknown)
    }

    /// The way that [`Destination::entity`](crate::Destination::entity) would take.
    pub fn to_entity(&self, character: Entity, target: Entity) -> NavRoute {
        self.find(character, |map| self.sight.entity(target, map)).unwrap_or(NavRoute::Unknown)
    }

    fn find(
        &self,
        character: Entity,
        target: impl FnOnce(Map) -> Option<Sighting>,
    ) -> Option<NavRoute> {
        let nav = self.navigation.graph_of(self.navigators.get(character).ok()?)?;
        let seeker = self.sight.zones.position_of(character)?;
        let (map, graph) = (Map { nav, scene: &self.cache.scene, seeker }, &*nav.graph);
        let here = graph.nearest(&self.sight.entity(character, map)?.place?)?;
        let end = target(map)?.place;

        let mut answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        answers.retain(|id, _| self.navigation.index_of(*id).is_some());
        let mut router = Router::new(graph, answers.entry(nav.id).or_default(), &map.scene.movers);
        let goal = end.and_then(|end| Goal::at(graph, &end));
        match goal.and_then(|goal| router.path(here, goal, &[])) {
            // After a change, a way may have to be played again before it is known to work.
            Some((path, _)) if path.iter().any(|&spot| nav.survey.is_stale(spot)) => None,
            Some((path, seconds)) => {
                let spots = path[..path.len() - 1].iter().map(|&spot| graph[spot].place);
                Some(NavRoute::Found {
                    seconds,
                    path: spots.chain(end).map(|place| place.position).collect(),
                })
            }
            None => nav.survey.knows_all_from(here).then_some(NavRoute::Unreachable),
        }
    }
}
