//! The entities of one level.

use std::sync::Arc;

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    platform::collections::HashSet,
    prelude::*,
};
use bevy_coyote::{
    Caveats, LevelBlueprint, Sensor,
    progress::{Interactable, Room},
};

use super::{
    movers::{Mover, Movers, Part},
    world_root::SpawnedWorld,
};
use crate::{Level, LevelCategory, LevelFile, LevelSolid, error::escaped};

/// The level that is now under a [`LevelRoot`](crate::LevelRoot), or under a room of a world. In a
/// scene that has just been loaded, it is empty until its file has been read.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Default)]
pub struct SpawnedLevel {
    #[reflect(ignore)]
    pub(super) level: Arc<Level>,
    #[reflect(ignore)]
    pub(super) file: Option<AssetId<LevelFile>>,
}

impl std::ops::Deref for SpawnedLevel {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.level
    }
}

/// Marks the children of a [`LevelRoot`](crate::LevelRoot) that go when its level does. Others stay.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[require(Transform)]
#[cfg_attr(feature = "visibility", require(Visibility))]
pub struct LevelPart;

/// What has been logged, so that nothing is said twice.
#[derive(Resource, Default)]
pub(super) struct Log(HashSet<String>);

impl Log {
    /// The rooms of a world share their doubts, so each name is told once in each `scope`.
    pub fn tell_of(&mut self, scope: &str, title: &str, level: &Level) {
        const MOST_UNSURE: usize = 12;
        let is_new = |category: &&LevelCategory| {
            self.0.insert(format!("{scope}\n{}\n{:?}", category.name, category.role))
        };
        let unsure = level.unsure().iter().take(MOST_UNSURE).filter(is_new);
        let mut lines: Vec<_> = unsure.map(|category| format!("unsure of {category}")).collect();
        if !lines.is_empty() {
            lines.push("`coyote mapping` lists all that is unsure, for you to answer".to_owned());
        }
        self.tell(title, &level.warnings);
        self.tell(title, &lines);
    }

    pub fn tell(&mut self, title: &str, lines: &[String]) {
        let news = lines
            .iter()
            .fold(format!("{}:", escaped(title)), |news, line| format!("{news}\n  {line}"));
        if !lines.is_empty() && self.0.insert(news.clone()) {
            warn!("{news}");
        }
    }
}

/// What is among `movers` starts from where it has got to.
pub(super) fn fill(root: &mut EntityWorldMut, spawned: SpawnedLevel, movers: &Movers) {
    let level = spawned.level.clone();
    let caveats = Caveats(level.caveats().map(LevelCategory::to_caveat).collect());
    root.insert((spawned, caveats, Room::new(level.size.x, level.size.y)));
    root.with_children(|children| spawn_parts(children, &level, movers));
}

fn spawn_parts(children: &mut ChildSpawner, level: &Level, movers: &Movers) {
    let at = |position: Vec2| (LevelPart, Transform::from_translation(position.extend(0.0)));
    let set_going = |entity: &mut EntityWorldMut, part: Part| match movers.get(part) {
        Some(mover) => mover.resume(entity),
        None => Mover::of(level, part).start(entity),
    };
    let mut solids_of = vec![Vec::new(); level.objects.len()];
    let mut loose = Vec::new();
    for (index, solid) in level.solids.iter().enumerate() {
        solid.object.and_then(|owner| solids_of.get_mut(owner)).unwrap_or(&mut loose).push(index);
    }
    for ((index, object), mut solids) in level.objects.iter().enumerate().zip(solids_of) {
        let is_centred = |solid: &LevelSolid| {
            solid.turning.is_some() || solid.solid.bounds().center() == Vec2::ZERO
        };
        let is_whole = matches!(solids[..], [solid] if is_centred(&level.solids[solid]));
        let whole = solids.pop_if(|_| is_whole);
        let mut entity = children
            .spawn(at(whole.map_or(object.position(), |solid| level.solids[solid].position)));
        set_going(&mut entity, whole.map_or(Part::Object(index), Part::Solid));
        if let Some(solid) = whole {
            entity.insert(level.solids[solid].solid.clone());
        }
        if let Some(zone) = object.zone {
            let size = object.bounds.size();
            entity.insert((Sensor::rectangle(size.x, size.y), zone));
            insert_if_any(&mut entity, &object.polygon);
        }
        describe(&mut entity, &object.interactable);
        // Last, so that a game's observer of it sees all the rest.
        entity.insert(object.clone());
        loose.extend(solids);
    }
    for index in loose {
        let LevelSolid { solid, position, object, .. } = &level.solids[index];
        let mut entity = children.spawn((at(*position), solid.clone()));
        set_going(&mut entity, Part::Solid(index));
        if let Some(object) = object.and_then(|owner| level.objects.get(owner)) {
            describe(&mut entity, &object.interactable);
        }
    }
}

fn describe(entity: &mut EntityWorldMut, thing: &Interactable) {
    insert_if_any(entity, &thing.door);
    insert_if_any(entity, &thing.gives);
    insert_if_any(entity, &thing.id);
}

pub(super) fn insert_if_any(
    entity: &mut EntityWorldMut,
    component: &Option<impl Component + Clone>,
) {
    if let Some(component) = component {
        entity.insert(component.clone());
    }
}

pub(super) fn clear(root: &mut EntityWorldMut) {
    let children = root.get::<Children>().map_or(Vec::new(), |children| children.to_vec());
    root.world_scope(|world| {
        // From the end, each is quick to take out of its parent's list.
        for child in children.into_iter().rev() {
            if world.get::<LevelPart>(child).is_some() {
                world.despawn(child);
            }
        }
    });
    root.remove::<(SpawnedLevel, SpawnedWorld, LevelBlueprint, Caveats, Room)>();
}

pub(super) fn clear_later(mut world: DeferredWorld, context: HookContext) {
    world
        .commands()
        .entity(context.entity)
        .queue_silenced(|mut root: EntityWorldMut| clear(&mut root));
}
