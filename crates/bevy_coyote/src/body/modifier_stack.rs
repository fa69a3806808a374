use std::borrow::Cow;

use bevy::{ecs::entity::MapEntities, prelude::*};

use crate::body::modifiers::Modifiers;

/// [`Modifiers`] from several sources, which all apply at once. Each source is set and removed by
/// itself, so leaving water does not cancel a power-up.
///
/// A `Modifiers` component on the same body applies too.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// # let lake = Entity::PLACEHOLDER;
/// let mut stack = ModifierStack::default();
/// stack.set("boots", Modifiers::NONE.with_run_speed(1.5));
/// stack.set(lake, Modifiers::NONE.with_run_speed(0.5));
/// assert_eq!(stack.combined().run_speed, 0.75);
/// stack.remove(lake);
/// assert_eq!(stack.combined().run_speed, 1.5);
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[component(map_entities)]
#[reflect(Component, Default)]
#[doc(alias = "buff", alias = "status effect")]
pub struct ModifierStack(Vec<(ModifierSource, Modifiers)>);

/// What put some [`Modifiers`] on a [`ModifierStack`]. Names and entities convert into it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum ModifierSource {
    /// A name of the game's choice.
    Name(Cow<'static, str>),
    /// An entity, such as a zone. Despawning it removes nothing.
    Entity(Entity),
}

impl ModifierStack {
    /// Adds a source's modifiers, in place of any that it already has here.
    pub fn set(&mut self, source: impl Into<ModifierSource>, modifiers: Modifiers) {
        let source = source.into();
        match self.0.iter_mut().find(|(known, _)| *known == source) {
            Some((_, old)) => *old = modifiers,
            None => self.0.push((source, modifiers)),
        }
    }

    /// Takes away a source's modifiers, and returns them if it had any.
    pub fn remove(&mut self, source: impl Into<ModifierSource>) -> Option<Modifiers> {
        let source = source.into();
        let index = self.0.iter().position(|(known, _)| *known == source)?;
        Some(self.0.remove(index).1)
    }

    /// Each source with its modifiers, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (&ModifierSource, Modifiers)> {
        self.0.iter().map(|(source, modifiers)| (source, *modifiers))
    }

    /// The modifiers of every source, combined into one.
    pub fn combined(&self) -> Modifiers {
        self.iter().fold(Modifiers::NONE, |all, (_, modifiers)| all * modifiers)
    }
}

impl MapEntities for ModifierStack {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        for (source, _) in &mut self.0 {
            if let ModifierSource::Entity(entity) = source {
                *entity = mapper.get_mapped(*entity);
            }
        }
    }
}

impl From<&'static str> for ModifierSource {
    fn from(name: &'static str) -> Self {
        Self::Name(name.into())
    }
}

impl From<String> for ModifierSource {
    fn from(name: String) -> Self {
        Self::Name(name.into())
    }
}

impl From<Entity> for ModifierSource {
    fn from(entity: Entity) -> Self {
        Self::Entity(entity)
    }
}
