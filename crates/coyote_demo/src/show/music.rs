//! One tune, which is slower and lower in dark places.

use bevy::{audio::Volume, prelude::*};
use bevy_coyote_levels::SpawnedLevel;

use crate::{
    save::{Save, gain},
    stage::Current,
};

/// The file is as loud as it can be, as it has few bits.
const LOUDEST: f32 = 0.4;
/// Five semitones down.
const IN_THE_DARK: f32 = 0.75;

#[derive(Component)]
struct Music;

pub(super) fn plugin(app: &mut App) {
    let tune = AudioPlayer::new(app.world().load_asset("sounds/music.wav"));
    app.world_mut().spawn((Music, tune, PlaybackSettings::LOOP.with_volume(Volume::SILENT)));
    app.add_systems(Update, adjust);
}

fn adjust(
    save: Res<Save>,
    mut sink: Single<&mut AudioSink, With<Music>>,
    room: Single<&SpawnedLevel, With<Current>>,
) {
    let is_dark = matches!(room.properties.text("scenery"), Some("night" | "cave" | "deep"));
    sink.set_volume(Volume::Linear(LOUDEST * gain(save.music)));
    sink.set_speed(if is_dark { IN_THE_DARK } else { 1.0 });
}
