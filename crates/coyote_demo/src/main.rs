//! A short desert platformer, and a player for your own level files.
//!
//! The game runs with no window: [`game`] puts it together, and [`mechanics`] has a file for each
//! thing in it. [`show`] adds the pictures and sounds. No files import each other in a circle.

mod assets;
mod campaign;
mod cli;
mod cues;
mod enemy;
mod game;
mod journal;
mod mechanics;
mod menu;
mod own_level;
mod playback;
mod player;
mod recording;
mod run;
mod save;
mod show;
mod stage;
mod storage;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_coyote_egui::TuningPanelPlugin;
use clap::Parser;

use crate::{assets::AssetFolder, cli::Cli, journal::Journal, save::Save};

fn main() -> AppExit {
    let data = dirs::data_dir().unwrap_or_default().join("bevy_coyote");
    let folder = AssetFolder::find(&data);
    // A page has no arguments, and is smaller with no code for them.
    let cli = if cfg!(target_family = "wasm") { Cli::default() } else { Cli::parse() };
    let start = match cli.resolve(&folder) {
        Ok(start) => start,
        Err(error) => {
            eprintln!("error: {error}");
            return AppExit::from_code(2);
        }
    };

    let window = Window { title: "bevy_coyote".into(), fit_canvas_to_parent: true, ..default() };
    let mut app = App::new();
    let assets = folder.serve(&mut app);
    app.add_plugins(
        DefaultPlugins
            .set(assets)
            .set(ImagePlugin::default_nearest())
            .set(WindowPlugin { primary_window: Some(window), ..default() }),
    )
    .insert_resource(Save::open(data.join("save.toml")))
    .insert_resource(Journal::at(data.join("hollow.save.json")));
    let panel = TuningPanelPlugin::default();
    match start.own_level {
        Some(own) => app.add_plugins((game::own_level(own), show::plugin, show::plain, panel)),
        None => {
            app.add_plugins((game::campaign, show::plugin, show::art, panel.loading_saved_kinds()))
        }
    };
    if let Some(path) = start.record {
        app.add_plugins(recording::plugin(path, start.play.level));
    }
    app.add_systems(Startup, move |mut commands: Commands| {
        commands.trigger(start.play.clone());
        if start.has_title {
            commands.insert_resource(menu::Menu::at(menu::Page::Title));
        }
    });
    app.run()
}
