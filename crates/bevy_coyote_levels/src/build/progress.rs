//! What each object gives and needs, and the name that it is saved under.

use bevy::platform::collections::HashSet;
use bevy_coyote::{
    Abilities,
    moves::MoveSet,
    progress::{Door, Gives, Interactable, SaveId, item_name},
};

use super::Builder;
use crate::{LevelObject, Role, draft::Draft, error::quoted, interaction::names};

impl Builder<'_> {
    /// For an object or a tile that has its role and its box.
    pub(super) fn interactable(&mut self, object: &LevelObject, owner: &str) -> Interactable {
        let mut made = Interactable::default();
        let Some(role) = object.role else { return made };
        let mut read =
            |key: &str| self.or_warn(names(&object.properties, key), owner).unwrap_or_default();
        let (needs, gives) = (read("needs"), read("gives"));
        for (item, meant) in
            gives.iter().filter_map(|item| Some((item, misspelt_move(item, self.moves)?)))
        {
            let item = quoted(item);
            self.report.warn(format!(
                "{owner} gives {item}, which unlocks no move; did you mean `{meant}`?"
            ));
        }
        let is_door = !needs.is_empty() && !object.id.is_empty() && role != Role::Spawn;
        if is_door {
            let mut door = Door::needing(&needs);
            door.spends = object.properties.flag("spends").unwrap_or(false);
            made.door = Some(door);
        }
        if !gives.is_empty() && (is_door || role == Role::Pickup) {
            made.gives = Some(Gives::new(&gives));
        } else if role == Role::Pickup {
            made.gives = Some(Gives::new([plain_item(object, self.moves)]));
        }
        for (key, names, is_used) in
            [("needs", needs, is_door), ("gives", gives, made.gives.is_some())]
        {
            if !names.is_empty() && !is_used {
                self.report.warn_of_fault(format!(
                    "{owner} is a {}, so its `{key}` is not used",
                    role.name()
                ));
            }
        }
        if is_door || matches!(role, Role::Pickup | Role::Checkpoint) {
            made.id = Some(save_id(self.draft, object, &mut self.save_ids));
        }
        made
    }

    pub(super) fn warn_of_tile_door(&mut self, title: &str) {
        self.report.warn_of_fault(format!(
            "a tile of {} has `needs`, but only an object can be a door",
            quoted(title)
        ));
    }
}

/// A pickup with no `gives` is counted by its class. That must not unlock a move.
fn plain_item(object: &LevelObject, moves: &MoveSet) -> String {
    let names = [&object.class, &object.name].map(|name| item_name(name));
    let is_free =
        |name: &String| !name.is_empty() && moves.abilities().all(|ability| ability != name);
    names.into_iter().find(is_free).unwrap_or_else(|| Role::Pickup.name().to_owned())
}

/// An editor's id lasts when its object is moved. A tile has only its place.
fn save_id(draft: &Draft, object: &LevelObject, taken: &mut HashSet<String>) -> SaveId {
    let file = draft.file.to_string_lossy().replace('\\', "/");
    let place = || {
        let (centre, room) = (object.bounds.center().as_dvec2(), draft.key());
        let (x, y) = (draft.top_left.x + centre.x, draft.top_left.y + draft.size.y - centre.y);
        format!("{file}#{room}/{}@{x},{y}", object.layer)
    };
    let has_id = draft.has_lasting_ids && !["", "0"].contains(&object.id.as_str());
    let by_id = has_id.then(|| format!("{file}#{}{}", draft.copy_mark(), object.id));
    let id = by_id.filter(|id| !taken.contains(id)).unwrap_or_else(place);
    taken.insert(id.clone());
    SaveId::new(id)
}

/// The moves that any of these objects unlocks.
pub(super) fn unlocks(objects: &[LevelObject], moves: &MoveSet) -> Abilities {
    let gifts = objects.iter().filter_map(|object| object.interactable.gives.as_ref());
    gifts.fold(Abilities::NONE, |all, gives| all | gives.abilities(moves))
}

/// The move that an item's name is one letter away from. Short names are too often alike by chance.
fn misspelt_move(item: &str, moves: &MoveSet) -> Option<&'static str> {
    let item = item_name(item);
    let is_near = |name: &&str| name.len() > 4 && strsim::damerau_levenshtein(&item, name) == 1;
    moves.abilities().find(is_near).filter(|_| moves.ability(&item).is_err())
}
