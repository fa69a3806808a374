//! From a file's bytes to its levels: read, draft, and then build.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::tasks::block_on;
use bevy_coyote::{moves::MoveSet, parse::decode};

use crate::{
    Level, LevelFile, Mapping, build,
    draft::Draft,
    error::{LevelError, Result},
    files::{Disk, Files, describe, resolve},
    ldtk,
    limits::{Budget, FILE_BYTES},
    roles::RoleRules,
    tiled,
};

impl LevelFile {
    /// Reads a Tiled map or an LDtk project, with all that it refers to.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, None, &MoveSet::default())
    }

    /// Reads a Tiled map or an LDtk project, with this mapping in place of any that a level names.
    pub fn open_with_mapping(path: impl AsRef<Path>, mapping: &Mapping) -> Result<Self> {
        Self::open_with(path, Some(mapping), &MoveSet::default())
    }

    /// Reads a Tiled map or an LDtk project whose levels may lock a game's own moves. A mapping, if
    /// given, replaces any that a level names.
    pub fn open_with(
        path: impl AsRef<Path>,
        mapping: Option<&Mapping>,
        moves: &MoveSet,
    ) -> Result<Self> {
        let path = path.as_ref();
        block_on(load(path, read_from_disk(path)?, mapping, moves, &mut Disk::default()))
    }
}

impl Mapping {
    /// Reads a mapping file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        read_mapping(path.as_ref(), &read_from_disk(path.as_ref())?)
    }
}

pub(crate) fn read_from_disk(path: &Path) -> Result<Vec<u8>> {
    block_on(Disk::default().read(path))
        .map_err(|error| LevelError::new(describe(&error)).in_file(path))
}

pub(crate) fn read_mapping(path: &Path, bytes: &[u8]) -> Result<Mapping> {
    Mapping::from_toml(bytes).map_err(|error| LevelError::from(error).in_file(path))
}

pub(crate) fn text_of<'a>(path: &Path, bytes: &'a [u8]) -> Result<&'a str> {
    decode(bytes, FILE_BYTES, "a level's file")
        .map_err(|error| LevelError::from(error).in_file(path))
}

pub(crate) async fn load(
    path: &Path,
    bytes: Vec<u8>,
    mapping: Option<&Mapping>,
    moves: &MoveSet,
    files: &mut impl Files,
) -> Result<LevelFile> {
    let mut budget = Budget::default();
    let mut drafts =
        read_drafts(path, bytes, files, &mut budget).await.map_err(|e| e.in_file(path))?;
    let levels = build_levels(&mut drafts, mapping, moves, files, &mut budget).await;
    let levels = levels.into_iter().map(|level| level.map(Arc::new)).collect::<Result<_>>()?;
    Ok(LevelFile { path: path.to_owned(), references: files.references().clone(), levels })
}

/// The drafts are of one file. Each gives a level, or an error of its own.
pub(crate) async fn build_levels(
    drafts: &mut [Draft],
    given: Option<&Mapping>,
    moves: &MoveSet,
    files: &mut impl Files,
    budget: &mut Budget,
) -> Vec<Result<Level>> {
    let mut named = BTreeMap::new();
    for draft in drafts.iter().filter(|_| given.is_none()) {
        if let Some(file) = named_file(draft, "mapping").filter(|file| !named.contains_key(file)) {
            let bytes = files.fetch(&file, "mapping", &draft.file).await;
            named.insert(file.clone(), bytes.and_then(|bytes| read_mapping(&file, &bytes)));
        }
    }
    let empty = Mapping::default();
    let mapping_for =
        |draft: &Draft| match named_file(draft, "mapping").and_then(|file| named.get(&file)) {
            Some(own) => own.as_ref().map_err(LevelError::clone),
            None => Ok(given.unwrap_or(&empty)),
        };
    for draft in drafts.iter_mut() {
        let added = mapping_for(draft).and_then(|mapping| mapping.add_properties(draft, budget));
        draft.fault = draft.fault.take().or(added.err().map(|error| error.in_file(&draft.file)));
    }
    let mut build_all = |may_guess: bool| -> Vec<Result<(Level, bool)>> {
        let levels = drafts.iter().map(|draft| {
            draft.fault.clone().map_or(Ok(()), Err)?;
            let rules = RoleRules::new(mapping_for(draft)?, may_guess);
            let level = build::build(draft, &rules, moves, budget);
            level.map_err(|error| ldtk::in_level(error, draft).in_file(&draft.file))
        });
        levels.collect()
    };
    let mut built = build_all(false);
    if built.iter().any(Result::is_ok)
        && built.iter().flatten().all(|(_, has_named_solids)| !has_named_solids)
    {
        built = build_all(true);
    }

    let mut levels: Vec<_> = built.into_iter().map(|built| built.map(|(level, _)| level)).collect();
    for (level, draft) in levels.iter_mut().zip(&*drafts) {
        let Ok(level) = level else { continue };
        if let Some(file) = named_file(draft, "mapping").filter(|_| given.is_none()) {
            level.mapping_file = Some(files.find(&file).await.map_or(file, |(found, _)| found));
        }
        if let Some(file) = named_file(draft, "tuning") {
            level.tuning_file = Some(files.find(&file).await.map_or(file, |(found, _)| found));
        }
    }
    levels
}

/// The format is told by the content, as Tiled's JSON goes by many extensions.
pub(crate) async fn read_drafts(
    path: &Path,
    bytes: Vec<u8>,
    files: &mut impl Files,
    budget: &mut Budget,
) -> Result<Vec<Draft>> {
    let text = text_of(path, &bytes)?;
    let is_named_ldtk = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ldtk"));
    let has = |key: &str| text.contains(&format!("\"{key}\""));
    let has_ldtk_keys = || (has("jsonVersion") || has("layerInstances")) && !has("tilewidth");
    match text.trim_start().chars().next() {
        None => Err(LevelError::new("the file is empty")),
        Some('{') if has("neighbourLevels") && has("customFields") && !has("tilewidth") => {
            Err(LevelError::new("this is LDtk's simplified export; give the .ldtk file itself"))
        }
        Some('{') if is_named_ldtk || has_ldtk_keys() => {
            ldtk::read(path, text, files, budget).await
        }
        Some('{' | '<') => {
            let map = tiled::parse_map(text)?;
            drop(bytes);
            Ok(vec![tiled::read(path, map, files, budget).await?])
        }
        Some(_) => Err(LevelError::new(
            "this is neither a Tiled map (.tmx, .tmj or .json) nor an LDtk project (.ldtk)",
        )),
    }
}

fn named_file(draft: &Draft, property: &str) -> Option<PathBuf> {
    let name = draft.properties.get(property)?.as_text().filter(|name| build::is_toml(name))?;
    Some(resolve(&draft.file, name))
}
