//! Gives the surveys their share of each tick.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_coyote::{Position, Solids};

use super::{Budget, cache::Cache};
use crate::{Navigation, Navigator, area, survey::Surveyor};

/// The work starts along the ways of this many characters.
const MOST_TRIPS: usize = 4;

/// The graphs that have work to do take turns.
pub(super) fn survey(
    (budget, solids): (Res<Budget>, Res<Solids>),
    characters: Query<(&Position, &Navigator)>,
    mut navigation: ResMut<Navigation>,
    mut cache: ResMut<Cache>,
) {
    let (Navigation { graphs, tick, .. }, Cache { scene, graphs: caches, .. }) =
        (&mut *navigation, &mut *cache);
    let mut busy: Vec<_> =
        graphs.iter_mut().filter(|nav| nav.users > 0 && !nav.survey.is_complete).collect();
    let Some(turn) = (*tick as usize).checked_rem(busy.len()) else { return };
    let nav = busy.swap_remove(turn);

    let own = characters.iter().filter(|(_, navigator)| navigator.memory.graph == Some(nav.id));
    let mut trips: Vec<_> = own
        .map(|(at, navigator)| [at.0, navigator.memory.order.map_or(at.0, |order| order.place)])
        .collect();
    trips.retain(|trip| trip.iter().all(|end| end.is_finite()));
    trips.sort_unstable_by_key(|trip| trip.map(area::order));
    let trips: Vec<_> =
        trips.iter().copied().step_by(trips.len().div_ceil(MOST_TRIPS).max(1)).collect();

    let timelines = caches.entry(nav.id).or_default().surveyed(nav, scene, &solids);
    let (graph, survey) = (Arc::make_mut(&mut nav.graph), Arc::make_mut(&mut nav.survey));
    Surveyor { graph, survey, timelines, trips: &trips, overhead: 0 }.work(budget.0.into());
}

pub(super) fn hear_reports(mut navigation: ResMut<Navigation>, mut cache: ResMut<Cache>) {
    let tick = navigation.tick;
    for nav in &mut navigation.graphs {
        while nav.survey.has_pardon(tick) {
            Arc::make_mut(&mut nav.survey).pardon();
        }
        if let Some(cache) = cache.graphs.get_mut(&nav.id).filter(|cache| !cache.reports.is_empty())
        {
            let reports = std::mem::take(&mut cache.reports);
            Arc::make_mut(&mut nav.survey).hear(Arc::make_mut(&mut nav.graph), reports, tick);
        }
    }
}
