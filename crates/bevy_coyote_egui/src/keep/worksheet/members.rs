//! Which bodies have had a worksheet's edits.

use bevy::{ecs::entity::EntityHashSet, prelude::*};
use bevy_coyote::Tuning;

use super::Worksheet;
use crate::changes::{self, Changes};

impl Worksheet {
    pub(in crate::keep) fn live(&self) -> &Tuning {
        &self.live
    }

    /// Whether its bodies have anything but what the game gave them.
    pub(in crate::keep) fn is_in_force(&self) -> bool {
        self.is_apart || self.live != self.original
    }

    pub(in crate::keep) fn has_met(&self, body: Entity) -> bool {
        self.met.contains_key(&body)
    }

    /// Whether it keeps bodies from the default tuning, which they would share otherwise.
    pub fn can_rejoin(&self) -> bool {
        self.is_apart && self.met.values().any(Option::is_none)
    }

    /// The bodies that need another tuning after the `latest` changes. With `None`, one shares the
    /// default again. With `restores`, a value that is set back is each body's own again.
    pub(in crate::keep) fn share_out<'a>(
        &mut self,
        members: &[Entity],
        latest: &Changes,
        restores: bool,
        tuning_of: impl Fn(Entity) -> Option<&'a Tuning>,
    ) -> Vec<(Entity, Option<Tuning>)> {
        let is_in_force = self.is_in_force();
        if self.met.len() > members.len() {
            let members: EntityHashSet = members.iter().copied().collect();
            self.met.retain(|body, _| members.contains(body));
        }
        let is_due = |body: &Entity| match self.has_met(*body) {
            true => !is_in_force || !latest.is_empty(),
            false => is_in_force,
        };
        let due: Vec<Entity> = members.iter().copied().filter(is_due).collect();
        if due.is_empty() {
            return Vec::new();
        }
        let all = changes::between(&self.original, &self.live);
        let is_set_back =
            |key: &String| restores && latest.contains_key(key) && !all.contains_key(key);
        let news = due.into_iter().map(|body| {
            let changes = if self.met.contains_key(&body) { latest } else { &all };
            let Some(first) =
                self.met.entry(body).or_insert_with(|| tuning_of(body).cloned().map(Box::new))
            else {
                return (body, is_in_force.then(|| self.live.clone()));
            };
            // Only what was edited is set, so bodies that the game tunes one by one keep the rest.
            let edited = changes::applied(changes, tuning_of(body).unwrap_or(first));
            let mut own = changes::between(&edited, first);
            own.retain(|key, _| is_set_back(key));
            (body, Some(changes::applied(&own, &edited)))
        });
        let news = news.collect();
        self.met.retain(|_, _| is_in_force);
        news
    }
}
