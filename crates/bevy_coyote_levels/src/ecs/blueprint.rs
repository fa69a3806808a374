//! What a spawned level or world tells tools of itself.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_coyote::{Actor, Body, Caveat, LevelBlueprint, LevelStart};

use crate::{Level, Role, WorldFile};

pub(super) fn of_level(level: Arc<Level>) -> Option<LevelBlueprint> {
    level.objects_with(Role::Spawn).next()?;
    Some(LevelBlueprint::new(move |rules, body| {
        let mut start =
            LevelStart::new(level.to_simulation(rules), at_spawn(&level, Vec2::ZERO, body));
        start.has_progress = level.has_interactions();
        describe(&mut start, &level, Vec2::ZERO);
        start
    }))
}

/// `first` is the index of the room that it starts in.
pub(super) fn of_world(world: WorldFile, first: usize) -> Option<LevelBlueprint> {
    let room = world.rooms().get(first)?;
    let (level, corner) = (room.level.clone().ok()?, room.bounds.min);
    level.objects_with(Role::Spawn).next()?;
    Some(LevelBlueprint::new(move |rules, body| {
        let mut start = LevelStart::new(world.to_simulation(rules), at_spawn(&level, corner, body));
        (start.actor.abilities, start.has_progress) = (world.abilities(), true);
        for room in world.rooms() {
            start.room_names.push((room.bounds, room.name.clone()));
            match &room.level {
                Ok(level) => describe(&mut start, level, room.bounds.min),
                Err(_) => start.caveats.push(Caveat::new(
                    format!("the room \"{}\", which cannot be read, and is solid", room.name),
                    vec![room.bounds],
                )),
            }
        }
        start
    }))
}

fn at_spawn(level: &Level, corner: Vec2, body: Body) -> Actor {
    let body = body.falling(level.falls);
    let mut actor =
        Actor::character(body, level.spawn_position_for(&body).unwrap_or_default() + corner);
    actor.abilities = level.abilities;
    actor
}

fn describe(start: &mut LevelStart, level: &Level, corner: Vec2) {
    let things = level.objects.iter();
    let things = things.filter(|one| one.zone.is_some() || one.interactable.door.is_some());
    start.names.extend(
        things.filter_map(|object| {
            Some((object.bounds.translate(corner), object.title()?.to_owned()))
        }),
    );
    // Doors, ways and unlocks have roles, and are played as they are.
    for category in level.caveats().filter(|one| one.role.is_none() || one.doubt.is_some()) {
        let mut caveat = category.to_caveat();
        caveat.areas.iter_mut().for_each(|area| *area = area.translate(corner));
        start.caveats.push(caveat);
    }
}
