//! What the hidden panel's recording adds to a frame: `cargo bench --profile dev --bench hidden`

use std::time::Instant;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_coyote::prelude::*;
use bevy_coyote_egui::TuningPanelPlugin;

fn game(has_panel: bool) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, PlatformerPlugin::default()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    if has_panel {
        app.add_plugins(TuningPanelPlugin::default().hidden());
    }
    let world = app.world_mut();
    world.spawn((Character, PlayerControls::default(), Body::new(24.0, 32.0)));
    for index in 0..1000_u16 {
        let place = Transform::from_xyz(f32::from(index) * 40.0, -32.0, 0.0);
        let mut solid = world.spawn((Solid::rectangle(32.0, 32.0), place));
        if (1..=20).contains(&index) {
            solid.insert(Shuttle::new(vec2(0.0, 100.0), 50.0));
        }
    }
    app
}

fn main() {
    let (mut games, mut times) = ([false, true].map(game), [Vec::new(), Vec::new()]);
    // They take turns, so that both meet the same noise.
    for _ in 0..4000 {
        for (game, times) in games.iter_mut().zip(&mut times) {
            let start = Instant::now();
            game.update();
            times.push(start.elapsed());
        }
    }
    for (name, mut times) in ["no panel", "hidden panel"].into_iter().zip(times) {
        times.sort();
        println!("{name:<13} {:?} a frame", times[times.len() / 2]);
    }
}
