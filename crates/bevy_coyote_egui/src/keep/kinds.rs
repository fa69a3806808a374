//! Bodies by kind, so that one edit tunes every beetle.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use bevy::{
    ecs::entity::{EntityHashMap, EntityHashSet},
    prelude::*,
};
use bevy_coyote::prelude::*;

/// In the asset folder. A kind's file must not be taken for one that the game has for another use.
pub(super) const FOLDER: &str = "kinds";

pub(crate) type Kind = Arc<str>;

#[derive(Resource, Default)]
pub(crate) struct Kinds {
    of_body: EntityHashMap<Kind>,
    members: BTreeMap<Kind, BTreeSet<Entity>>,
    /// The bodies that came in this frame.
    fresh: EntityHashSet,
    /// Those that the default tuning is edited through.
    main: BTreeSet<Kind>,
    /// Bodies whose whole name gives one of these [files](file_of) are a kind of their own.
    pub(super) files: BTreeSet<String>,
}

/// A body's name is the user's text, and must not become a path.
pub(super) fn file_of(name: &str) -> String {
    format!("{FOLDER}/{}.tuning.toml", plain(name).chars().take(50).collect::<String>())
}

pub(super) fn plain(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "_")
}

impl Kinds {
    pub fn of(&self, body: Entity) -> Option<&Kind> {
        self.of_body.get(&body)
    }

    pub fn members(&self, kind: &str) -> impl Iterator<Item = Entity> + use<'_> {
        self.members.get(kind).into_iter().flatten().copied()
    }

    /// In the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&Kind, &BTreeSet<Entity>)> {
        self.members.iter()
    }

    pub(super) fn is_settled(&self, body: Entity) -> bool {
        self.of_body.contains_key(&body) && !self.fresh.contains(&body)
    }

    pub fn is_main(&self, kind: &str) -> bool {
        self.main.contains(kind)
    }

    /// Says that the panel opens on this body. What it opened on before was only a stand-in.
    pub fn set_main(&mut self, body: Entity, is_player: bool) {
        if let Some(kind) = self.of(body).filter(|kind| !self.is_main(kind)).cloned() {
            self.main.retain(|_| is_player);
            self.main.insert(kind);
        }
    }

    pub fn has_main(&self) -> bool {
        !self.main.is_empty()
    }

    pub fn forget_main(&mut self) {
        self.main.clear();
    }

    /// Makes a kind of the bodies that have just this name.
    pub fn set_apart(&mut self, name: &str, bodies: impl IntoIterator<Item = Entity>) {
        self.files.insert(file_of(name));
        bodies.into_iter().for_each(|body| self.insert(body, name));
    }

    fn insert(&mut self, body: Entity, kind: &str) {
        self.remove(body);
        let known = self.members.get_key_value(kind).map(|(known, _)| known.clone());
        let kind = known.unwrap_or_else(|| kind.into());
        self.members.entry(kind.clone()).or_default().insert(body);
        self.of_body.insert(body, kind);
    }

    fn remove(&mut self, body: Entity) {
        if let Some(kind) = self.of_body.remove(&body)
            && let Some(members) = self.members.get_mut(&kind)
            && members.remove(&body)
            && members.is_empty()
        {
            self.members.remove(&kind);
        }
    }
}

pub(crate) fn sort_bodies(
    mut kinds: ResMut<Kinds>,
    mut gone: RemovedComponents<Body>,
    new: Query<
        (Entity, &Body, Option<&Name>, Has<PlayerControls>, Has<Crate>, Has<Character>),
        Or<(Added<Body>, Changed<Name>, Added<PlayerControls>)>,
    >,
) {
    gone.read().for_each(|body| kinds.remove(body));
    kinds.fresh =
        new.iter().map(|(body, ..)| body).filter(|&body| kinds.of(body).is_none()).collect();
    for (entity, body, name, is_player, is_crate, is_character) in &new {
        let name = name.map(|name| name.trim()).filter(|name| !name.is_empty());
        let kind = match name {
            Some(name) if is_player || kinds.files.contains(&file_of(name)) => name.to_owned(),
            Some(name) => without_number(name).to_owned(),
            None if is_player => "Player".to_owned(),
            None if is_crate => "Crate".to_owned(),
            None => {
                let role = if is_character { "Character" } else { "Body" };
                format!("{role} {} × {}", body.size.x, body.size.y)
            }
        };
        kinds.insert(entity, &kind);
    }
}

/// "Beetle 2", "beetle_17" and "Beetle (3)" lose their ends.
fn without_number(name: &str) -> &str {
    let closed = name.strip_suffix(')').unwrap_or(name);
    let bare = closed.trim_end_matches(|c: char| c.is_ascii_digit());
    let stem = bare.trim_end_matches([' ', '_', '-', '#', '.', '(']);
    if bare == closed || stem.is_empty() { name } else { stem }
}
