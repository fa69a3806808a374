//! Reads the level, and gives each character the graph that suits it.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_coyote::{CharacterState, prelude::*};

use super::cache::Cache;
use crate::{NavGraph, Navigation, Navigator, area, scene::Level, trial::profile::Build};

pub(super) fn read_level(
    level: Level,
    mut cache: ResMut<Cache>,
    mut navigation: ResMut<Navigation>,
) {
    let cache = &mut *cache;
    cache.scene.read(&level);
    cache.changes = navigation.follow(&cache.scene);
    cache.run += 1;
    navigation.tick = navigation.tick.wrapping_add(1);
}

type Traits<'a> = (
    (&'a Body, &'a CharacterState, &'a Position, &'a Acceleration),
    (Option<&'a Abilities>, Option<&'a Modifiers>, Option<&'a ModifierStack>),
    Option<&'a Tuning>,
);

fn build_of(traits: Traits, default_tuning: &Tuning) -> Build {
    let ((body, state, _, wind), (abilities, modifiers, stack), tuning) = traits;
    let mut body = CharacterState::at_full_size(Some(state), *body).falling(CardinalDir::Down);
    // This makes a size legal.
    body.size = body.world_size();
    let own = modifiers.copied().unwrap_or_default();
    let modifiers = stack.map_or(own, |stack| own * stack.combined());
    let abilities = abilities.copied().unwrap_or_default();
    Build::new(body, abilities, modifiers, wind.0, tuning.unwrap_or(default_tuning))
}

pub(super) fn assign_graphs(
    (time, default_tuning): (Res<Time>, Res<DefaultTuning>),
    mut characters: Query<(Entity, Traits, &mut Navigator), With<Character>>,
    mut navigation: ResMut<Navigation>,
    mut cache: ResMut<Cache>,
) {
    let navigation = &mut *navigation;
    let has_tuning = |nav: &NavGraph, tuning: &Tuning| {
        nav.graph.profile.has_timestep(time.delta()) && nav.graph.profile.has_tuning(tuning)
    };
    let is_default: Vec<bool> =
        navigation.graphs.iter().map(|nav| has_tuning(nav, &default_tuning)).collect();
    navigation.graphs.iter_mut().for_each(|nav| nav.users = 0);
    let (tick, mut changed) = (navigation.tick, Vec::new());
    let join = |nav: &mut NavGraph, falls: CardinalDir| {
        (nav.users, nav.last_used) = (nav.users + 1, tick);
        if !nav.survey.gravities().contains(&falls) {
            Arc::make_mut(&mut nav.survey).add_gravity(&nav.graph, falls);
        }
    };
    for (entity, traits @ ((body, _, position, _), _, tuning), navigator) in &characters {
        let index =
            navigator.memory.graph.and_then(|id| navigation.index_of(id)).filter(|&index| {
                let nav = &navigation.graphs[index];
                nav.graph.profile.has_build(&build_of(traits, &default_tuning))
                    && tuning.map_or(is_default[index], |own| has_tuning(nav, own))
            });
        match index {
            Some(index) => join(&mut navigation.graphs[index], body.falls),
            None => changed.push((
                navigator.memory.graph,
                area::order(position.0),
                area::order(body.size),
                entity,
            )),
        }
    }
    changed.sort_unstable();
    for (old, .., entity) in changed {
        let Ok((_, traits @ ((body, ..), _, tuning), mut navigator)) = characters.get_mut(entity)
        else {
            continue;
        };
        let (build, tuning) =
            (build_of(traits, &default_tuning), tuning.unwrap_or(&default_tuning));
        let known = navigation
            .graphs
            .iter()
            .find(|nav| nav.graph.profile.has_build(&build) && has_tuning(nav, tuning));
        let id = match known {
            Some(nav) => nav.id,
            None => navigation.add(build, tuning, time.delta(), old, &cache.scene),
        };
        navigation
            .index_of(id)
            .into_iter()
            .for_each(|index| join(&mut navigation.graphs[index], body.falls));
        let memory = &mut navigator.memory;
        (memory.graph, memory.blocked, memory.is_doubtful) = (Some(id), None, true);
    }
    navigation.drop_unused();
    cache.graphs.retain(|id, _| navigation.index_of(*id).is_some());
}
