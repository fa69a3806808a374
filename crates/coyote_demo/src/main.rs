//! The bevy_coyote playground, and a player for level files.

mod blocks;
mod camera;
mod checkpoints;
mod drone;
mod enemies;
mod hints;
mod opened_level;
mod playback;
mod player;
mod playground;
mod shapes;
mod stage;

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_egui::TuningPanelPlugin;
use clap::Parser;

/// Plays the bevy_coyote playground, or a level of your own, with the tuning panel beside it.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(flatten)]
    source: opened_level::Source,
    /// Plays these presses, such as a route from `coyote check`
    #[arg(long, value_name = "FILE")]
    replay: Option<std::path::PathBuf>,
}

fn main() -> AppExit {
    let Cli { source, replay } = Cli::parse();
    let file =
        source.path.as_ref().map(|path| source.open(path).map_err(|error| error.to_string()));
    let opened = file
        .transpose()
        .and_then(|file| Ok((file, replay.as_deref().map(playback::open).transpose()?)));
    let (file, replay) = match opened {
        Ok(opened) => opened,
        Err(error) => {
            eprintln!("error: {error}");
            return AppExit::from_code(2);
        }
    };

    let window = Window { title: "bevy_coyote".into(), ..default() };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((PlatformerPlugin::default(), TuningPanelPlugin::default()))
        .add_plugins((player::plugin, camera::plugin, shapes::plugin, hints::plugin));
    match file {
        Some(file) => app.add_plugins(opened_level::plugin(source, file)),
        None => app.add_plugins((
            playground::plugin,
            blocks::plugin,
            checkpoints::plugin,
            drone::plugin,
            enemies::plugin,
        )),
    };
    if let Some(replay) = replay {
        app.add_plugins(playback::plugin(replay));
    }
    app.run()
}
