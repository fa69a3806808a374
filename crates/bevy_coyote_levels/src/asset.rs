//! Level files as Bevy assets.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use bevy::{
    asset::{
        AssetLoader, AssetPath, AsyncReadExt, LoadContext, UnapprovedPathMode,
        io::{AssetReaderError, ErasedAssetReader, Reader},
    },
    prelude::*,
    tasks::futures_lite::StreamExt,
};
use bevy_coyote::moves::MoveSet;
use serde::{Deserialize, Serialize};

use crate::{
    LevelError, LevelFile, Mapping, WorldFile,
    files::{ENOUGH_BYTES, Files},
    load::{load, read_mapping},
    world::load::load_world,
};

/// How a [`LevelFile`] or a [`WorldFile`] asset is read.
///
/// ```no_run
/// # use {bevy::prelude::*, bevy_coyote_levels::*};
/// fn load(assets: &AssetServer) -> Handle<LevelFile> {
///     let map = |settings: &mut LevelSettings| settings.mapping = Some("names.toml".into());
///     assets.load_builder().with_settings(map).load("cave.tmx")
/// }
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LevelSettings {
    /// The path of a mapping file among the level's assets, in place of any that the level names.
    pub mapping: Option<PathBuf>,
}

/// It claims no extension, as the crates that draw these files do. Bevy finds it by the asset's
/// type.
#[derive(Clone, TypePath)]
pub(crate) struct LevelLoader {
    pub server: AssetServer,
    pub mapping: Option<PathBuf>,
    pub moves: Arc<OnceLock<MoveSet>>,
    pub outside_paths: UnapprovedPathMode,
}

impl AssetLoader for LevelLoader {
    type Asset = LevelFile;
    type Settings = LevelSettings;
    type Error = LevelError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<LevelFile, LevelError> {
        let Opened { path, bytes, mapping, moves, mut files } =
            self.open(reader, settings, context).await?;
        load(&path, bytes, mapping.as_ref(), &moves, &mut files).await
    }
}

#[derive(TypePath)]
pub(crate) struct WorldLoader(pub LevelLoader);

impl AssetLoader for WorldLoader {
    type Asset = WorldFile;
    type Settings = LevelSettings;
    type Error = LevelError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<WorldFile, LevelError> {
        let Opened { path, bytes, mapping, moves, files } =
            self.0.open(reader, settings, context).await?;
        load_world(&path, bytes, mapping.as_ref(), &moves, files).await
    }
}

struct Opened<'a, 'b> {
    path: PathBuf,
    bytes: Vec<u8>,
    mapping: Option<Mapping>,
    moves: MoveSet,
    files: AssetFiles<'a, 'b>,
}

impl LevelLoader {
    async fn open<'a, 'b>(
        &'a self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &'a mut LoadContext<'b>,
    ) -> Result<Opened<'a, 'b>, LevelError> {
        let path = context.path().path().to_owned();
        let bytes =
            read_all(reader).await.map_err(|error| LevelError::new(error).in_file(&path))?;
        let may_go_outside = match self.outside_paths {
            UnapprovedPathMode::Allow => true,
            // Such a level loads only if the game has overridden the rule for it.
            UnapprovedPathMode::Deny => context.path().is_unapproved(),
            UnapprovedPathMode::Forbid => false,
        };
        let mut files =
            AssetFiles { server: &self.server, context, may_go_outside, references: Vec::new() };
        let mapping = match settings.mapping.as_ref().or(self.mapping.as_ref()) {
            Some(file) => Some(read_mapping(file, &files.fetch(file, "mapping", &path).await?)?),
            None => None,
        };
        let moves = self.moves.get().cloned().unwrap_or_default();
        Ok(Opened { path, bytes, mapping, moves, files })
    }
}

struct AssetFiles<'a, 'b> {
    server: &'a AssetServer,
    context: &'a mut LoadContext<'b>,
    may_go_outside: bool,
    references: Vec<PathBuf>,
}

impl AssetFiles<'_, '_> {
    /// Bevy checks the paths that it is asked to load, but not those that a loader reads.
    fn reader_for(&self, path: &Path) -> io::Result<&dyn ErasedAssetReader> {
        if !self.may_go_outside && AssetPath::from_path(path).is_unapproved() {
            return Err(io::Error::other(
                "it is outside the assets folder, which Bevy does not allow. Move it inside, or \
                 change `AssetPlugin::unapproved_path_mode`",
            ));
        }
        let source = self.server.get_source(self.context.path().source());
        Ok(source.map_err(io::Error::other)?.reader())
    }
}

impl Files for AssetFiles<'_, '_> {
    async fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let mut reader = self.reader_for(path)?.read(path).await.map_err(|error| match error {
            AssetReaderError::NotFound(_) => io::ErrorKind::NotFound.into(),
            error => io::Error::other(error),
        })?;
        read_all(&mut *reader).await
    }

    async fn list(&mut self, folder: &Path) -> Vec<PathBuf> {
        let Ok(reader) = self.reader_for(folder) else { return Vec::new() };
        match reader.read_directory(folder).await {
            Ok(entries) => entries.collect().await,
            Err(_) => Vec::new(),
        }
    }

    fn references(&mut self) -> &mut Vec<PathBuf> {
        &mut self.references
    }

    /// Bevy notes a dependency only by reading it, and reads with no limit, so this comes second.
    async fn depend_on(&mut self, path: &Path) {
        if self.server.watching_for_changes() {
            let source = self.context.path().source().clone_owned();
            let _ =
                self.context.read_asset_bytes(AssetPath::from_path(path).with_source(source)).await;
        }
    }
}

async fn read_all(reader: &mut dyn Reader) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(ENOUGH_BYTES).read_to_end(&mut bytes).await?;
    if bytes.len() as u64 == ENOUGH_BYTES { Err(crate::files::too_large()) } else { Ok(bytes) }
}
