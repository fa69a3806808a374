//! Bodies that a stage reaches one by one, because they act on each other.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    body::{carry::CarriedBy, view::BodyView},
    solid::Solid,
    tick::body_query::{BodyQuery, BodyQueryItem},
    tuning::{rule_book::RuleBook, rules::Rules},
};

/// The bodies of a `World` or a `Simulation`, apart from those that are carried.
pub(crate) trait Bodies {
    /// Runs a rule on one body, if it is among them.
    fn with<T>(
        &mut self,
        entity: Entity,
        rule: impl FnOnce(&mut BodyView, &Rules) -> T,
    ) -> Option<T>;

    /// Runs a rule on each body of a kind, in no set order.
    fn for_each(&mut self, kind: Kind, rule: impl FnMut(Entity, &mut BodyView, &Rules));
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// A body that is also a solid, such as a crate.
    Solid,
    /// Any other.
    Plain,
}

#[derive(SystemParam)]
pub(crate) struct WorldBodies<'w, 's> {
    book: RuleBook<'w>,
    solid: Query<'w, 's, BodyQuery, (With<Solid>, Without<CarriedBy>)>,
    plain: Query<'w, 's, BodyQuery, (Without<Solid>, Without<CarriedBy>)>,
}

impl Bodies for WorldBodies<'_, '_> {
    #[inline]
    fn with<T>(
        &mut self,
        entity: Entity,
        rule: impl FnOnce(&mut BodyView, &Rules) -> T,
    ) -> Option<T> {
        let mut body = self.solid.get_mut(entity).or_else(|_| self.plain.get_mut(entity)).ok()?;
        let rules = self.book.of(body.own_rules);
        Some(body.with_view(|body| rule(body, rules)))
    }

    #[inline]
    fn for_each(&mut self, kind: Kind, mut rule: impl FnMut(Entity, &mut BodyView, &Rules)) {
        let visit = |mut body: BodyQueryItem| {
            let (entity, rules) = (body.entity, self.book.of(body.own_rules));
            body.with_view(|body| rule(entity, body, rules));
        };
        match kind {
            Kind::Solid => self.solid.iter_mut().for_each(visit),
            Kind::Plain => self.plain.iter_mut().for_each(visit),
        }
    }
}
