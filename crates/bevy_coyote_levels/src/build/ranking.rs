//! Puts the unsure categories first, and drops the doubts that the finished level answers.

use std::cmp::Reverse;

use bevy::prelude::*;

use crate::{
    Doubt, Ignored, Level, LevelCategory, Role, cover::Cover, draft::Draft,
    roles::suspicion::PICTURE,
};

/// Doubts up to this weight are listed only while the list is shorter than `FEW`.
const SLIGHT: u8 = 25;
const FEW: usize = 10;
/// The weight of unmatched tiles about which nothing is known.
const PLAIN: u8 = 30;
/// Unmatched tiles are art if this share of them is over solids, or if they hide this share of the
/// solids, or if they fill this share of the level.
const OVER_SOLIDS: f32 = 0.8;
const HIDING_SOLIDS: f32 = 0.6;
const FILLING: f32 = 0.9;
/// A layer that hides the solids is their picture only if they are this much of it.
const LEAST_OVER_SOLIDS: f32 = 0.15;

pub(super) fn rank(level: &mut Level, draft: &Draft) {
    doubt_spawns(level);
    clear_art(level, draft);
    level
        .categories
        .sort_by_key(|c| c.doubt.map_or(Reverse(None), |_| Reverse(Some((c.weight, c.count)))));
    for category in level.categories.iter_mut().skip(FEW).filter(|c| c.weight <= SLIGHT) {
        category.doubt = None;
    }
}

/// Only the first spawn is used, so it matters which things are taken for one.
fn doubt_spawns(level: &mut Level) {
    let is_spawn = |category: &&mut LevelCategory| category.role == Some(Role::Spawn);
    let spawns: Vec<_> = level.categories.iter_mut().filter(is_spawn).collect();
    if spawns.len() > 1 {
        for spawn in spawns.into_iter().filter(|c| c.doubt.is_none() && !c.is_told) {
            (spawn.doubt, spawn.weight) = (Some(Doubt::Guess), 50);
            spawn.reason += ", but other things are spawns too, and the first is used";
        }
    }
}

fn clear_art(level: &mut Level, draft: &Draft) {
    let is_suspect = |category: &LevelCategory| {
        category.cells.is_some()
            && (category.doubt, category.ignored)
                == (Some(Doubt::Unmatched), Some(Ignored::Unmatched))
    };
    let has_solids = level.categories.iter().any(|category| category.role == Some(Role::Solid));
    for category in level.categories.iter_mut().filter(|category| is_suspect(category)) {
        category.weight += if has_solids { 0 } else { PLAIN + 1 };
        category.doubt.take_if(|_| category.weight == 0);
    }
    let is_picture = |category: &LevelCategory| {
        category.cells.is_none() && category.doubt.is_some() && category.weight == PICTURE
    };
    if !level.categories.iter().any(|category| is_suspect(category) || is_picture(category)) {
        return;
    }

    let is_firm = |role: Role| role.is_solid() || role == Role::Hazard;
    let objects = level.objects.iter().filter(|object| object.role.is_some_and(is_firm));
    let tiles = level
        .tile_layers
        .iter()
        .flat_map(|layer| layer.cells.runs(|stamp| layer.kinds[stamp].role.is_some_and(is_firm)));
    let cover = Cover::new(draft.size, draft.tile_size, objects.map(|o| o.bounds).chain(tiles));
    // Scenery stands on something, or hangs from it. A picture in the open may be a platform.
    let inside = Rect::from_corners(Vec2::ZERO, level.size);
    let is_in_the_open = |&area: &Rect| inside.contains(area.center()) && !cover.holds(area);
    for category in level.categories.iter_mut().filter(|category| is_picture(category)) {
        if !category.objects.iter().any(is_in_the_open) {
            category.doubt = None;
        }
    }
    for layer in level.tile_layers.iter() {
        let categories = &mut level.categories[layer.categories.clone()];
        if !categories.iter().any(is_suspect) {
            continue;
        }
        let counts = cover.count_by_stamp(&layer.cells, layer.kinds.len());
        let covered =
            |c: &LevelCategory| c.stamps.iter().map(|&at| counts[at]).sum::<usize>() as f32;
        // Plain tiles are judged together, as one picture.
        let plain = || categories.iter().filter(|c| is_suspect(c) && c.weight <= PLAIN);
        let cell = layer.cells.bounds(Default::default()).size().element_product();
        let area = plain().map(|category| category.count).sum::<usize>() as f32 * cell;
        let hidden = plain().map(covered).sum::<f32>() * cell;
        let is_picture = area >= FILLING * level.size.element_product()
            || hidden >= (HIDING_SOLIDS * cover.area).max(LEAST_OVER_SOLIDS * area).max(cell);
        for category in categories.iter_mut().filter(|category| is_suspect(category)) {
            let is_over_solids = covered(category) >= OVER_SOLIDS * category.count as f32;
            if category.weight <= PLAIN && (is_over_solids || is_picture) {
                category.doubt = None;
            } else if is_over_solids {
                category.weight = SLIGHT;
            }
        }
    }
}
