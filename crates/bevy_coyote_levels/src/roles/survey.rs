//! What is true of a whole level, and bears on the roles in it. Each is worked out when first asked.

use std::cell::OnceCell;

use bevy::{math::Rect, platform::collections::HashSet};

use super::{Firmness, Owner, Role, RoleRules, Words, keys::numbered};
use crate::{
    cells::Cells,
    cover::Cover,
    draft::{Content, Draft, Layer, Object, TileSource},
    figure::to_rect,
    property::letters,
};

/// No more spawns than this are compared with each goal.
const MOST_SPAWNS: usize = 64;

pub(super) struct Survey<'a> {
    pub draft: &'a Draft,
    rules: &'a RoleRules<'a>,
    named: OnceCell<Named>,
    collision: OnceCell<Cover>,
    shared_names: OnceCell<HashSet<String>>,
    namesakes: OnceCell<HashSet<&'a str>>,
}

/// The objects whose own names give them these roles.
#[derive(Default)]
pub(super) struct Named {
    pub spawns: Vec<Rect>,
    pub has_goal: bool,
}

impl<'a> Survey<'a> {
    pub fn new(draft: &'a Draft, rules: &'a RoleRules<'a>) -> Self {
        let (named, collision, shared_names, namesakes) = Default::default();
        Self { draft, rules, named, collision, shared_names, namesakes }
    }

    pub fn named(&self) -> &Named {
        self.named.get_or_init(|| {
            let mut named = Named::default();
            for (layer, object) in self.draft.objects().filter(|(_, object)| !object.is_text) {
                if self.is_named(object, Role::Spawn) && named.spawns.len() < MOST_SPAWNS {
                    named.spawns.push(to_rect(self.draft.bounds_of(layer, object)));
                }
                named.has_goal = named.has_goal || self.is_named(object, Role::Goal);
            }
            named
        })
    }

    fn is_named(&self, object: &Object, role: Role) -> bool {
        let tile = object.tile.as_ref().map(|tile| &*tile.label);
        [&object.label].into_iter().chain(tile).any(|label| {
            let reading = self.rules.read(label, Owner::Object);
            reading.says(role) && reading.clues[0].firmness > Firmness::Hint
        })
    }

    pub fn int_grids(&self) -> usize {
        let is_int_grid = |layer: &&Layer| matches!(&layer.content, Content::Tiles(tiles) if tiles.source == TileSource::IntGrid);
        self.draft.layers.iter().filter(is_int_grid).count()
    }

    pub fn has_namesake(&self, layer: &Layer) -> bool {
        let namesakes = self.namesakes.get_or_init(|| {
            let mut seen = HashSet::new();
            let names = self.draft.layers.iter().map(Layer::name);
            names.filter(|name| !seen.insert(*name)).collect()
        });
        namesakes.contains(layer.name())
    }

    /// Whether a layer, a tile or a property has this name, or an object that has a role by another.
    pub fn is_shared(&self, name: &str) -> bool {
        let shared = self.shared_names.get_or_init(|| {
            let layers = || self.draft.layers.iter().flat_map(|layer| &layer.labels).map(|l| &**l);
            let stamps = self.draft.layers.iter().flat_map(|layer| match &layer.content {
                Content::Tiles(tiles) => &tiles.stamps[..],
                _ => &[],
            });
            let wider = || layers().chain(stamps.clone().map(|stamp| &*stamp.label));
            let labels = wider().chain(self.draft.objects().map(|(_, object)| &object.label));
            let properties = labels.flat_map(|label| label.properties.iter().map(|(name, _)| name));
            let names = wider().flat_map(super::reading::names).map(|(_, name)| name);
            let others = self.draft.objects().flat_map(|(_, object)| self.idle_names(object));
            let spellings: HashSet<&str> = names.chain(properties).chain(others).collect();
            let stems: Vec<_> = spellings.iter().filter_map(|name| numbered(name)).collect();
            let all = spellings.into_iter().chain(stems.iter().map(String::as_str));
            all.map(|name| letters(name).collect()).collect()
        });
        shared.contains(&letters(name).collect::<String>())
    }

    /// The names of an object that has a role, but for the one that gives it that.
    fn idle_names(&self, object: &'a Object) -> impl Iterator<Item = &'a str> + use<'a> {
        let mut names = super::reading::names(&object.label).map(|(_, name)| name).peekable();
        let reading = names.peek().map(|_| self.rules.read(&object.label, Owner::Object));
        let clue = reading.and_then(|reading| reading.clues.into_iter().next());
        let source = clue.filter(|clue| clue.role.is_some()).and_then(|clue| clue.source);
        names.filter(move |name| source.as_ref().is_some_and(|source| source.name != *name))
    }

    /// Where there is collision that cannot be a picture: shapes, IntGrids and layers of marks.
    pub fn collision(&self) -> &Cover {
        self.collision.get_or_init(|| {
            let boxes = self.draft.layers.iter().flat_map(|layer| self.collision_in(layer));
            Cover::new(self.draft.size, self.draft.tile_size, boxes)
        })
    }

    fn collision_in(&self, layer: &Layer) -> Vec<Rect> {
        let reading = self.rules.read(&layer.labels[0], Owner::Layer);
        let is_solid = reading.says(Role::Solid);
        let is_platform = Words::of(layer.name()).is_platform();
        match &layer.content {
            Content::Objects(objects) => {
                let is_solid = is_solid || is_platform && self.rules.may_guess;
                let solids = objects.iter().filter(|object| {
                    object.tile.is_none() && (is_solid || self.is_named(object, Role::Solid))
                });
                solids.map(|object| to_rect(self.draft.bounds_of(layer, object))).collect()
            }
            Content::Tiles(tiles)
                if is_solid
                    && (tiles.source == TileSource::IntGrid
                        || reading.clues[0].firmness > Firmness::Loose && !is_platform) =>
            {
                Cells::of(self.draft, layer, tiles).runs(|_| true).collect()
            }
            _ => Vec::new(),
        }
    }
}
