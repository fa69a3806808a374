//! What joins rooms: ways, and the keys of doors.

use std::{collections::BTreeSet, sync::Arc};

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_coyote::{Zone, moves::MoveSet, parse::suggest};

use super::WorldRoom;
use crate::{
    Level, LevelObject, Property, Role,
    error::quoted,
    interaction::{is_alike, leads_nowhere},
};

const MOST_WARNINGS: usize = 50;

pub(super) fn rooms_named(rooms: &[WorldRoom], name: &str) -> Vec<usize> {
    let is_named = |room: &WorldRoom| {
        let file = room.file.file_name().unwrap_or_default().to_string_lossy();
        let short = room.name.rsplit('/').next().unwrap_or_default();
        [&room.id, &room.name, short, &file].iter().any(|known| is_alike(known, name))
    };
    // `map_1_-1` and `map_1_1` are alike, so the very name comes first.
    let is_exact = |room: &WorldRoom| {
        room.id == name
            || room.name == name
            || room.file.file_name().is_some_and(|file| file == name)
    };
    let has_exact = rooms.iter().any(is_exact);
    let fits = |room: &WorldRoom| if has_exact { is_exact(room) } else { is_named(room) };
    (0..rooms.len()).filter(|&index| fits(&rooms[index])).collect()
}

/// Joins the ways whose ends are in other rooms.
pub(super) fn link_ways(rooms: &mut [WorldRoom], warnings: &mut Vec<String>) {
    let by_id: HashMap<&str, Rect> = levels(rooms)
        .flat_map(|(_, room, level)| {
            level.objects.iter().map(|one| (one.id.as_str(), in_world(one, room)))
        })
        .collect();
    let mut found = Vec::new();
    for (own, room, level) in levels(rooms) {
        for (index, way) in level.objects.iter().enumerate().filter(|(_, way)| way.zone.is_none()) {
            let end = match way.destination().filter(|wanted| level.targets(wanted, way).is_empty())
            {
                // Tiled's ids are numbers, and each map has its own.
                Some(Property::Object(id)) => (by_id.get(id.as_str()).copied())
                    .filter(|_| id.parse::<u64>().is_err())
                    .ok_or_else(|| "there is no such object".to_owned()),
                Some(name) => end_named(rooms, &name.to_string(), way),
                None => continue,
            };
            match end {
                Ok(end) => found.push((
                    own,
                    index,
                    Rect { min: end.min - room.bounds.min, max: end.max - room.bounds.min },
                )),
                Err(cause) => warn(warnings, room, &leads_nowhere(way, &cause)),
            }
        }
    }
    drop(by_id);
    for (own, index, end) in found {
        if let Ok(level) = &mut rooms[own].level {
            Arc::make_mut(level).objects[index].lead_to(Some(end));
        }
    }
}

/// `name` is an object's, a room's, or both with a slash between them.
fn end_named(rooms: &[WorldRoom], name: &str, way: &LevelObject) -> Result<Rect, String> {
    let objects = |among: &[usize], name: &str| -> Vec<Rect> {
        let wanted = Property::Text(name.to_owned());
        let among = levels(rooms).filter(|(index, ..)| among.binary_search(index).is_ok());
        among
            .flat_map(|(_, room, level)| {
                level.targets(&wanted, way).into_iter().map(|one| in_world(one, room))
            })
            .collect()
    };
    let named = rooms_named(rooms, name);
    let ends = match (&named[..], name.rsplit_once('/')) {
        (&[index], _) => {
            let level = rooms[index].level.as_ref().map_err(|_| "that room cannot be read")?;
            let spawn = level.objects_with(Role::Spawn).next().ok_or("that room has no spawn")?;
            vec![in_world(spawn, &rooms[index])]
        }
        ([], Some((room, object))) => objects(&rooms_named(rooms, room), object),
        ([], None) => objects(&Vec::from_iter(0..rooms.len()), name),
        (several, _) => return Err(format!("{} rooms have that name", several.len())),
    };
    match ends[..] {
        [end] => Ok(end),
        [] => Err("no room or object has that name".to_owned()),
        _ => Err(format!("{} objects have that name; write \"room/name\"", ends.len())),
    }
}

/// A name that nothing gives is most often spelt wrong.
pub(super) fn check_doors(rooms: &[WorldRoom], moves: &MoveSet, warnings: &mut Vec<String>) {
    let things = || {
        levels(rooms).flat_map(|(_, room, level)| level.objects.iter().map(move |one| (room, one)))
    };
    let gifts = things().flat_map(|(_, object)| &object.interactable.gives);
    let abilities = moves.abilities().map(|name| -> &str { name });
    let known: BTreeSet<&str> =
        gifts.flat_map(|gives| gives.names()).map(String::as_str).chain(abilities).collect();
    for (room, object) in things() {
        let needs = object.interactable.door.iter().flat_map(|door| door.needs());
        for name in needs.filter(|name| !known.contains(name.as_str())) {
            if warnings.len() < MOST_WARNINGS {
                let hint = suggest(name, known.iter().copied());
                warn(
                    warnings,
                    room,
                    &format!(
                        "a door needs {}, which nothing in the world gives{hint}",
                        quoted(name)
                    ),
                );
            }
        }
    }
}

impl WorldRoom {
    /// Where each of its ways is in the world, and where that ends.
    pub(crate) fn ways(&self) -> impl Iterator<Item = [Rect; 2]> {
        self.level.iter().flat_map(|level| &level.objects).filter_map(|object| {
            let Some(Zone::Way { to, .. }) = object.zone else { return None };
            let own = in_world(object, self);
            Some([own, Rect { min: own.center() + to.min, max: own.center() + to.max }])
        })
    }
}

fn warn(warnings: &mut Vec<String>, room: &WorldRoom, warning: &str) {
    let warning = format!("room {}: {warning}", quoted(&room.name));
    if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
        warnings.push(warning);
    }
}

fn levels(rooms: &[WorldRoom]) -> impl Iterator<Item = (usize, &WorldRoom, &Level)> {
    rooms
        .iter()
        .enumerate()
        .filter_map(|(index, room)| Some((index, room, &**room.level.as_ref().ok()?)))
}

fn in_world(object: &LevelObject, room: &WorldRoom) -> Rect {
    Rect { min: object.bounds.min + room.bounds.min, max: object.bounds.max + room.bounds.min }
}
