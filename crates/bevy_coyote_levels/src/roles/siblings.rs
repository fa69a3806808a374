//! What the things in one layer say about each other.

use std::collections::BTreeMap;

use bevy::math::DVec2;
use bevy_coyote::Tile;

use super::{
    Context, Firmness, Judge, NameKind, Owner, Reading, Role, Words, vocabulary::DECLARING,
};
use crate::{
    cells::Cells,
    draft::{Content, Stamp, TileSource, Tiles},
};

/// A layer that is painted with no more different tiles than this may use them as marks.
const MOST_MARKERS: usize = 8;

#[derive(Default)]
pub(super) struct Siblings {
    /// The role that the layer's name gives, or solid, if some of its pictures are marked with it
    /// and so the others are not.
    pub marked: Option<Role>,
    /// Whether its name is just a role's word.
    pub is_declared: bool,
    /// Whether it is painted with a few plain tiles, which may each mean something.
    pub are_markers: bool,
    /// The number of its commonest tile or value, if it has several.
    pub commonest: Option<String>,
    /// Whether some of its tiles are marked with its role, though the others keep that role too.
    pub is_partly_marked: bool,
    /// Whether it is called "platforms", and half of its tiles stand on another.
    pub is_thick: bool,
    /// Whether some of its tiles give their kind by a value.
    pub has_codes: bool,
    /// If it could be a picture of other collision: how much of it lies over that, and how much of
    /// that it hides.
    pub shares_with_collision: [f32; 2],
}

impl Siblings {
    pub fn of(context: &Context, judge: &Judge) -> Self {
        let clue = context.readings.iter().find_map(|reading| reading.clues.first());
        let role = clue.and_then(|clue| clue.role).unwrap_or(Role::Solid);
        let name = clue.and_then(|clue| clue.source.as_ref());
        let is_declared = name.is_some_and(|name| {
            name.kind == NameKind::Property || Words::of(&name.name).is_only(DECLARING)
        });
        let is_firm = clue.is_some_and(|clue| clue.firmness > Firmness::Loose);
        // Beside a firm name, a tile's class such as "Ground" only says what it looks like.
        let is_mark = |reading: &Reading| {
            reading.says(role) && {
                let clue = &reading.clues[0];
                clue.is_from_a(NameKind::Property)
                    || clue.firmness == Firmness::Exact
                    || !is_firm && clue.firmness > Firmness::Hint
            }
        };
        let mut siblings = Self { is_declared, ..Self::default() };
        match &context.layer.content {
            Content::Objects(objects) if !is_firm => {
                let pictures =
                    objects.iter().filter_map(|o| Some([&o.label, &o.tile.as_ref()?.label]));
                let mut readings = pictures.flatten().map(|l| judge.rules.read(l, Owner::Tile));
                siblings.marked = readings.any(|reading| is_mark(&reading)).then_some(role);
            }
            Content::Tiles(tiles) => {
                let counts = tiles.counts();
                siblings.count_kinds(tiles, &counts, context, judge);
                if tiles.source != TileSource::IntGrid {
                    siblings.find_marks(tiles, &counts, judge, |stamp, reading| {
                        let is_whole = !is_firm && role == Role::Solid && is_whole(stamp, judge);
                        (is_mark(reading) || is_whole).then_some(role)
                    });
                    let is_loose = clue.is_some_and(|clue| clue.firmness == Firmness::Loose);
                    let is_platform = context.names().any(|name| Words::of(name).is_platform());
                    siblings.is_thick = is_platform && 2 * tiles.stacked() >= counts.iter().sum();
                    if is_loose || is_platform || tiles.source == TileSource::Rules {
                        siblings.shares_with_collision = shares(tiles, &counts, context, judge);
                    }
                }
            }
            _ => {}
        }
        siblings
    }

    fn count_kinds(&mut self, tiles: &Tiles, counts: &[usize], context: &Context, judge: &Judge) {
        let mut kinds = BTreeMap::<&str, usize>::new();
        for (stamp, count) in tiles.stamps.iter().zip(counts) {
            *kinds.entry(&stamp.number).or_default() += count;
        }
        let is_plain = |stamp: &Stamp| stamp.shapes.is_empty();
        let is_collision = self.is_declared && context.readings.iter().any(|r| r.says(Role::Solid));
        let is_unnamed =
            judge.rules.may_guess && context.readings.iter().all(|r| r.clues.is_empty());
        self.are_markers = (2..=MOST_MARKERS).contains(&kinds.len())
            && tiles.source == TileSource::Painted
            && tiles.stamps.iter().all(is_plain)
            && (is_collision || is_unnamed || context.layer.is_hidden);
        let commonest = kinds.iter().max_by_key(|(_, count)| **count).filter(|_| kinds.len() > 1);
        self.commonest = commonest.map(|(number, _)| (*number).to_owned());
    }

    fn find_marks(
        &mut self,
        tiles: &Tiles,
        counts: &[usize],
        judge: &Judge,
        mark_of: impl Fn(&Stamp, &Reading) -> Option<Role>,
    ) {
        let (mut marked, mut unmarked) = (0, 0);
        for (stamp, count) in tiles.stamps.iter().zip(counts) {
            let reading = judge.rules.read(&stamp.label, Owner::Tile);
            self.has_codes |= reading.code.is_some();
            match mark_of(stamp, &reading) {
                Some(role) => (self.marked, marked) = (Some(role), marked + count),
                None if reading.clues.is_empty() && reading.code.is_none() => unmarked += count,
                None => {}
            }
        }
        // A layer that is called just "collision" gives way only to marks on most of its tiles.
        self.is_partly_marked =
            self.marked.take_if(|_| self.is_declared && marked <= unmarked).is_some();
    }
}

fn shares(tiles: &Tiles, counts: &[usize], context: &Context, judge: &Judge) -> [f32; 2] {
    let (cells, collision) =
        (Cells::of(judge.survey.draft, context.layer, tiles), judge.survey.collision());
    let counts_here = |stamp: &Stamp| {
        tiles.source != TileSource::Rules
            || judge.rules.read(&stamp.label, Owner::Tile).says(Role::Solid)
    };
    let sum = |counts: &[usize]| {
        let counted = tiles.stamps.iter().zip(counts).filter(|(stamp, _)| counts_here(stamp));
        counted.map(|(_, count)| count).sum::<usize>() as f32
    };
    let covered = sum(&collision.count_by_stamp(&cells, counts.len()));
    let cell = tiles.cell_size.element_product() as f32;
    [sum(counts), collision.area / cell].map(|all| covered / all.max(1.0))
}

fn is_whole(stamp: &Stamp, judge: &Judge) -> bool {
    judge.rules.mapping.has_tile_shapes
        && stamp.shapes.iter().any(|(_, shape)| shape.as_tile(DVec2::ONE) == Some(Tile::SOLID))
}
