//! The assets are in the executable. A file of the same name in the asset folder comes first, and
//! is watched.

use std::{
    borrow::Cow,
    io,
    path::{Component, Path, PathBuf},
    time::Duration,
};

use bevy::{
    asset::{
        AssetMetaCheck, UnapprovedPathMode,
        io::{
            AssetReader, AssetReaderError, AssetSource, AssetSourceBuilder, AssetSourceId,
            PathStream, VecReader,
        },
    },
    prelude::*,
};
use include_dir::{Dir, include_dir};

pub static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets");

#[derive(Resource, Clone)]
pub struct AssetFolder(pub PathBuf);

impl AssetFolder {
    /// The checkout's, which `.cargo/config.toml` names, or else one among the user's data.
    pub fn find(data: &Path) -> Self {
        let root = std::env::var_os("BEVY_ASSET_ROOT").map_or(data.to_owned(), PathBuf::from);
        let folder = root.join("assets");
        Self(std::path::absolute(&folder).unwrap_or(folder))
    }

    /// Whether `file` is the one that is at `path` in this folder.
    pub fn has_at(&self, path: &str, file: &Path) -> bool {
        let both = file.canonicalize().ok().zip(self.0.join(path).canonicalize().ok());
        both.is_some_and(|(file, own)| file == own)
    }

    /// Makes this the default asset source, and returns the plugin to add after it.
    pub fn serve(self, app: &mut App) -> AssetPlugin {
        let file_path = self.0.to_string_lossy().into_owned();
        // Only a folder that exists can be watched. If it cannot be made, the game does without.
        let is_watched = std::fs::create_dir_all(&self.0).is_ok();
        let watcher =
            AssetSource::get_default_watcher(file_path.clone(), Duration::from_millis(200));
        app.insert_resource(self.clone()).register_asset_source(
            AssetSourceId::Default,
            AssetSourceBuilder::new(move || Box::new(self.clone())).with_watcher(watcher),
        );
        AssetPlugin {
            file_path,
            watch_for_changes_override: Some(is_watched),
            meta_check: AssetMetaCheck::Never,
            // The tuning of a level that is named on the command line may be anywhere.
            unapproved_path_mode: UnapprovedPathMode::Allow,
            ..default()
        }
    }

    pub fn bytes(&self, path: &Path) -> io::Result<Cow<'static, [u8]>> {
        let path = without_detours(path);
        let on_disk = self.0.join(&path);
        match EMBEDDED.get_file(path) {
            Some(file) if !on_disk.exists() => Ok(file.contents().into()),
            _ => std::fs::read(on_disk).map(Cow::Owned),
        }
    }
}

/// A tileset's picture is asked for as `levels/../sprites/tiles.png`.
fn without_detours(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut plain, part| {
        if part != Component::ParentDir || !plain.pop() {
            plain.push(part);
        }
        plain
    })
}

impl AssetReader for AssetFolder {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<VecReader, AssetReaderError> {
        match self.bytes(path) {
            Ok(bytes) => Ok(VecReader::new(bytes.into_owned())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(not_found(path)),
            Err(error) => Err(error.into()),
        }
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<VecReader, AssetReaderError> {
        Err(not_found(path))
    }

    async fn read_directory<'a>(
        &'a self,
        path: &'a Path,
    ) -> Result<Box<PathStream>, AssetReaderError> {
        Err(not_found(path))
    }

    async fn is_directory<'a>(&'a self, path: &'a Path) -> Result<bool, AssetReaderError> {
        Ok(EMBEDDED.get_dir(path).is_some())
    }
}

fn not_found(path: &Path) -> AssetReaderError {
    AssetReaderError::NotFound(path.to_owned())
}
