//! From a world's file to its rooms. A fault in one room is that room's alone.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use bevy::{math::DVec2, prelude::*, tasks::block_on};
use bevy_coyote::moves::MoveSet;

use super::{WorldFile, WorldRoom, layout, links};
use crate::{
    Level, Mapping,
    build::check_place,
    draft::Draft,
    error::{LevelError, Result, quoted},
    files::{Disk, Files, Remembering},
    limits::Budget,
    load::{build_levels, read_drafts, read_from_disk, text_of},
    tiled::{self, world::Entry},
};

impl WorldFile {
    /// Reads a Tiled world, an LDtk project or a Tiled map, with all that it refers to. It fails
    /// only if no room can be read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, None, &MoveSet::default())
    }

    /// Reads a world whose rooms may name a game's own moves. A mapping, if given, replaces any that a
    /// room names.
    pub fn open_with(
        path: impl AsRef<Path>,
        mapping: Option<&Mapping>,
        moves: &MoveSet,
    ) -> Result<Self> {
        let path = path.as_ref();
        block_on(load_world(path, read_from_disk(path)?, mapping, moves, Disk::default()))
    }
}

pub(crate) async fn load_world(
    path: &Path,
    bytes: Vec<u8>,
    mapping: Option<&Mapping>,
    moves: &MoveSet,
    files: impl Files,
) -> Result<WorldFile> {
    let (mut files, mut budget) = (Remembering::new(files), Budget::default());
    let (mut rooms, mut warnings) = (Vec::new(), Vec::new());
    let text = text_of(path, &bytes)?;
    if tiled::world::is_world(path, text) {
        let entries = tiled::world::entries(path, text, &mut files, &mut warnings).await;
        let mut copies = BTreeMap::new();
        for entry in entries.map_err(|error| error.in_file(path))? {
            let mut draft = [read_map(path, &entry, &mut files, &mut budget).await];
            draft[0].copy = *copies.entry(entry.file).and_modify(|count| *count += 1).or_default();
            let levels = build_levels(&mut draft, mapping, moves, &mut files, &mut budget).await;
            rooms.extend(draft.iter().zip(levels).map(room_of));
        }
    } else {
        let drafts = read_drafts(path, bytes, &mut files, &mut budget).await;
        let mut drafts = drafts.map_err(|error| error.in_file(path))?;
        let levels = build_levels(&mut drafts, mapping, moves, &mut files, &mut budget).await;
        rooms.extend(drafts.iter().zip(levels).map(room_of));
        layout::set_apart(&mut rooms, drafts.iter().map(|draft| (&draft.world, draft.depth)));
    }
    if rooms.iter().all(|room| room.level.is_err()) {
        return Err(rooms
            .swap_remove(0)
            .level
            .err()
            .unwrap_or_else(|| LevelError::new("it has no rooms")));
    }
    layout::check_overlaps(&mut rooms, &mut warnings);
    links::link_ways(&mut rooms, &mut warnings);
    links::check_doors(&rooms, moves, &mut warnings);
    let mut references = std::mem::take(files.references());
    references.sort();
    references.dedup();
    Ok(WorldFile::new(path.to_owned(), references, rooms, warnings))
}

async fn read_map(
    world: &Path,
    entry: &Entry,
    files: &mut impl Files,
    budget: &mut Budget,
) -> Draft {
    let read = async {
        let bytes = files.fetch(&entry.file, "map", world).await?;
        // In the letter case that it has on the disk.
        let file = files.references().last().unwrap_or(&entry.file).clone();
        let map =
            tiled::parse_map(text_of(&file, &bytes)?).map_err(|error| error.in_file(&file))?;
        tiled::read(&file, map, files, budget).await.map_err(|error| error.in_file(&file))
    };
    let mut draft = read.await.unwrap_or_else(|fault| Draft {
        name: entry.file.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        file: entry.file.clone(),
        size: entry.size,
        fault: Some(fault),
        ..default()
    });
    let top_left = entry.origin + draft.top_left;
    draft.world_position = DVec2::new(top_left.x, -top_left.y - draft.size.y).as_vec2();
    draft
}

fn room_of((draft, level): (&Draft, Result<Level>)) -> WorldRoom {
    let name = if draft.world.is_empty() {
        draft.name.clone()
    } else {
        format!("{}/{}", draft.world, draft.name)
    };
    let placed = check_place(draft.world_position.as_dvec2().abs() + draft.size)
        .map_err(|error| error.at(format_args!("room {}", quoted(&name))).in_file(&draft.file));
    let file = draft.file.to_string_lossy().replace('\\', "/");
    WorldRoom {
        id: if draft.iid.is_empty() {
            format!("{file}#{}{name}", draft.copy_mark())
        } else {
            draft.iid.clone()
        },
        name,
        file: draft.file.clone(),
        bounds: match placed {
            Ok(()) => {
                Rect { min: draft.world_position, max: draft.world_position + draft.size.as_vec2() }
            }
            Err(_) => Rect::default(),
        },
        depth: draft.depth,
        level: level.and_then(|level| placed.map(|()| Arc::new(level))),
        is_blocked: false,
    }
}
