//! Tunings that follow a file.

use bevy::{
    asset::{AssetLoader, AsyncReadExt, LoadContext, io::Reader},
    prelude::*,
};

use crate::tuning::{DefaultTuning, Tuning, move_set::MoveSet};

/// Makes this body's [`Tuning`] follow a file. Until it loads, the body keeps the tuning it has.
///
/// With the `hot_reload` feature, saving the file applies it. A bad file is logged as an error,
/// and the last good tuning stays.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component)]
#[doc(alias = "hot_reload")]
pub struct TuningFile(pub Handle<Tuning>);

/// Makes [`DefaultTuning`] follow a file, as [`TuningFile`] does for one body.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// fn follow_file(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.insert_resource(DefaultTuningFile(assets.load("player.tuning.toml")));
/// }
/// ```
#[derive(Resource, Clone, Debug, Reflect)]
#[reflect(Resource)]
pub struct DefaultTuningFile(pub Handle<Tuning>);

/// Does nothing without Bevy's `AssetPlugin`, or the second time.
pub(crate) fn register(app: &mut App, moves: &MoveSet) {
    let world = app.world();
    if world.contains_resource::<AssetServer>() && !world.contains_resource::<Assets<Tuning>>() {
        app.init_asset::<Tuning>()
            .register_type::<(TuningFile, DefaultTuningFile)>()
            .register_asset_loader(TuningLoader(moves.clone()))
            .add_systems(PreUpdate, follow_files);
    }
}

#[derive(TypePath)]
struct TuningLoader(MoveSet);

impl AssetLoader for TuningLoader {
    type Asset = Tuning;
    type Settings = ();
    type Error = Box<dyn std::error::Error + Send + Sync>;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _settings: &(),
        _context: &mut LoadContext<'_>,
    ) -> Result<Tuning, Self::Error> {
        let mut bytes = Vec::new();
        // Enough to tell a file that is over the limit, with or without a byte order mark.
        let enough = Tuning::MAX_FILE_BYTES as u64 + 4;
        reader.take(enough).read_to_end(&mut bytes).await?;
        Ok(Tuning::from_toml_with(bytes, &self.0)?)
    }

    fn extensions(&self) -> &[&str] {
        &["tuning.toml"]
    }
}

fn follow_files(
    mut commands: Commands,
    mut events: MessageReader<AssetEvent<Tuning>>,
    tunings: Res<Assets<Tuning>>,
    default_file: Option<Res<DefaultTuningFile>>,
    mut default_tuning: ResMut<DefaultTuning>,
    bodies: Query<(Entity, Ref<TuningFile>)>,
) {
    let loaded: Vec<_> = events
        .read()
        .filter_map(|event| match event {
            AssetEvent::Added { id } | AssetEvent::Modified { id } => Some(*id),
            _ => None,
        })
        .collect();
    let news = |handle: &Handle<Tuning>, is_new_handle: bool| {
        let is_news = is_new_handle || loaded.contains(&handle.id());
        tunings.get(handle).filter(|_| is_news).cloned()
    };

    if let Some(tuning) = default_file.and_then(|file| news(&file.0, file.is_changed())) {
        default_tuning.0 = tuning;
    }
    for (entity, file) in &bodies {
        if let Some(tuning) = news(&file.0, file.is_changed()) {
            commands.entity(entity).try_insert(tuning);
        }
    }
}
