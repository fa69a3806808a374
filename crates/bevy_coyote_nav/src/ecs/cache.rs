//! All that is kept only to save time. Results are the same without it, so it is not rolled back.

use std::sync::Arc;

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_coyote::Solids;

use crate::{
    NavGraph,
    agent::route::RouteCache,
    scene::{Scene, mover::Mover},
    survey::Reports,
    trial::timeline::Timeline,
};

#[derive(Resource, Default)]
pub(super) struct Cache {
    pub scene: Scene,
    /// Where the level has changed in this tick.
    pub changes: Vec<Rect>,
    /// Counts the runs of the systems. Unlike a tick, it never goes back.
    pub run: u64,
    /// By the id of a graph.
    pub graphs: HashMap<u32, GraphCache>,
}

#[derive(Default)]
pub(super) struct GraphCache {
    /// With the run and the level that it is from.
    live: Option<(Timeline, u64, Version)>,
    surveyed: Option<([Timeline; 2], Arc<[Mover]>, Version)>,
    pub routes: RouteCache,
    pub reports: Reports,
}

/// The terrain's sum, the revision of the solids, and a sum of the movers' entities, which a
/// rollback may have replaced.
type Version = (u64, Option<u64>, u64);

fn version(scene: &Scene) -> Version {
    let entities = scene.movers.iter().map(|(_, entity)| entity.to_bits());
    (scene.sum, scene.revision, entities.fold(0, u64::wrapping_add))
}

impl GraphCache {
    /// The level as it is in this run, with the rest of the cache.
    pub fn live(
        &mut self,
        nav: &NavGraph,
        scene: &Scene,
        solids: &Solids,
        run: u64,
    ) -> (&mut Timeline, &mut RouteCache, &mut Reports) {
        let profile = &nav.graph.profile;
        self.live.take_if(|(timeline, made_in, known)| {
            let is_outdated =
                *known != version(scene) || *made_in != run && timeline.has_loose_zones(scene);
            is_outdated || !Arc::ptr_eq(&timeline.profile, profile)
        });
        let (timeline, made_in, _) = self
            .live
            .get_or_insert_with(|| (Timeline::live(profile, scene, solids), run, version(scene)));
        if std::mem::replace(made_in, run) != run {
            timeline.catch_up(scene, solids);
        }
        (timeline, &mut self.routes, &mut self.reports)
    }

    /// The level without its movers, and with them.
    pub fn surveyed(
        &mut self,
        nav: &NavGraph,
        scene: &Scene,
        solids: &Solids,
    ) -> &mut [Timeline; 2] {
        let (profile, movers) = (&nav.graph.profile, &nav.survey.movers);
        self.surveyed.take_if(|(timelines, known_movers, known)| {
            *known != version(scene)
                || !Arc::ptr_eq(known_movers, movers)
                || !Arc::ptr_eq(&timelines[0].profile, profile)
        });
        let build = || {
            [&[], &movers[..]].map(|movers| Timeline::for_survey(profile, scene, solids, movers))
        };
        &mut self.surveyed.get_or_insert_with(|| (build(), movers.clone(), version(scene))).0
    }
}
