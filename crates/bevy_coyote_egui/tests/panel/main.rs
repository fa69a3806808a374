//! The panel, driven as a user would. One binary, because each links Bevy again.

mod arcs;
mod cameras;
mod following;
mod game;
mod harness;
mod in_a_game;
mod keeping;
mod kinds;
mod map;
mod navigation;
mod notebook;
mod presets;
mod reach;
mod retry;
mod rewind;
mod sliders;
mod units;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_coyote::prelude::*;

/// Adds the platformer, a floor and a player whose centre is at the origin.
fn add_game(app: &mut App) -> Entity {
    app.add_plugins(PlatformerPlugin::default())
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let world = app.world_mut();
    world.spawn((Solid::rectangle(8000.0, 32.0), Transform::from_xyz(0.0, -32.0, 0.0)));
    world.spawn((Character, PlayerControls::default(), Body::new(24.0, 32.0))).id()
}

fn tuning(app: &App) -> &Tuning {
    app.world().resource::<DefaultTuning>()
}
