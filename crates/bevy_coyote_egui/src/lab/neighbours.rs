//! The bodies that the tuned one can push, carry or ease aside. Predictions move them too.

use std::{sync::Arc, time::Duration};

use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    prelude::*,
};
use bevy_coyote::{Actor, ActorQuery, Rules, prelude::*};

use super::subject::surroundings;

/// Only the nearest are copied. The others stand still in a prediction.
const MOST: usize = 32;

type Meets = Or<(With<Solid>, With<SoftPush>, With<CarriedBy>)>;

#[derive(SystemParam)]
pub(crate) struct Neighbours<'w, 's> {
    places: Query<'w, 's, (Entity, &'static Position), (With<Body>, Meets)>,
    actors: Query<'w, 's, ActorQuery>,
}

/// The rules of those neighbours that do not share the tuning that is being edited.
#[derive(Default)]
pub(crate) struct OtherRules(EntityHashMap<Arc<Rules>>);

impl Neighbours<'_, '_> {
    pub fn of(&self, subject: &Actor, tuning: &Tuning) -> Vec<Actor> {
        let region = surroundings(subject.position.0, tuning);
        let around = self.places.iter().filter(|(entity, position)| {
            region.contains(position.0) && Some(*entity) != subject.entity()
        });
        let mut near: Vec<_> =
            around.map(|(entity, at)| (at.distance_squared(subject.position.0), entity)).collect();
        if near.len() > MOST {
            near.select_nth_unstable_by(MOST, |a, b| a.0.total_cmp(&b.0));
        }
        let nearest =
            near.iter().take(MOST).filter_map(|&(_, entity)| self.actors.get(entity).ok());
        nearest.map(|body| body.to_actor()).collect()
    }
}

impl OtherRules {
    /// `tuning_of` gives `None` for a body that shares the edited tuning.
    pub fn update<'a>(
        &mut self,
        neighbours: &[Actor],
        tick: Duration,
        tuning_of: impl Fn(Entity) -> Option<&'a Tuning>,
    ) {
        let rules_of = |actor: &Actor| {
            let (entity, tuning) = actor.entity().zip(actor.entity().and_then(&tuning_of))?;
            Some((entity, reuse(self.0.get(&entity), tuning, tick)))
        };
        self.0 = neighbours.iter().filter_map(rules_of).collect();
    }

    pub fn give_to(&self, neighbours: Vec<Actor>) -> Vec<Actor> {
        let with_rules = |actor: Actor| match actor.entity().and_then(|entity| self.0.get(&entity))
        {
            Some(rules) => actor.with_rules(rules.clone()),
            None => actor,
        };
        neighbours.into_iter().map(with_rules).collect()
    }
}

/// Rules for a tuning, which are worked out only if `known` is out of date.
pub(crate) fn reuse(known: Option<&Arc<Rules>>, tuning: &Tuning, tick: Duration) -> Arc<Rules> {
    let known = known.filter(|rules| rules.tuning() == tuning && rules.timestep() == tick);
    known.cloned().unwrap_or_else(|| Arc::new(Rules::new(tuning, tick)))
}
