//! Tunings that follow a file.

use bevy::{
    asset::{AssetLoader, AsyncReadExt, LoadContext, io::Reader},
    prelude::*,
};

use crate::CameraTuning;

/// Makes this camera's [`CameraTuning`] follow a file, such as the one that the panel saves.
///
/// With Bevy's `file_watcher`, saving the file applies it. A bad file is logged as an error, and
/// the last good tuning stays.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component)]
#[require(CameraTuning)]
pub struct CameraTuningFile(pub Handle<CameraTuning>);

/// Does nothing without Bevy's `AssetPlugin`, or the second time.
pub(crate) fn register(app: &mut App) {
    let world = app.world();
    if world.contains_resource::<AssetServer>()
        && !world.contains_resource::<Assets<CameraTuning>>()
    {
        app.init_asset::<CameraTuning>()
            .register_type::<CameraTuningFile>()
            .register_asset_loader(CameraLoader)
            .add_systems(PreUpdate, follow_files);
    }
}

#[derive(TypePath)]
struct CameraLoader;

impl AssetLoader for CameraLoader {
    type Asset = CameraTuning;
    type Settings = ();
    type Error = Box<dyn std::error::Error + Send + Sync>;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> Result<CameraTuning, Self::Error> {
        let mut bytes = Vec::new();
        // Enough to tell a file that is over the limit, with or without a byte order mark.
        reader.take(CameraTuning::MAX_FILE_BYTES as u64 + 4).read_to_end(&mut bytes).await?;
        Ok(CameraTuning::from_toml(bytes)?)
    }

    fn extensions(&self) -> &[&str] {
        &["camera.toml"]
    }
}

fn follow_files(
    mut events: MessageReader<AssetEvent<CameraTuning>>,
    files: Res<Assets<CameraTuning>>,
    mut cameras: Query<(Ref<CameraTuningFile>, &mut CameraTuning)>,
) {
    let loaded: Vec<_> = events.read().collect();
    for (file, mut tuning) in &mut cameras {
        let is_news = file.is_changed()
            || loaded.iter().any(|one| one.is_added(&file.0) || one.is_modified(&file.0));
        if let Some(new) = files.get(&file.0).filter(|_| is_news) {
            *tuning = *new;
        }
    }
}
