//! Enemies that find their own way, with the player's physics. They share the player's tuning, so
//! the sliders change where they can go: with a low jump they take the ladder and the lift.

mod outlines;

use bevy::{color::palettes::tailwind::*, prelude::*};
use bevy_coyote::prelude::*;
use bevy_coyote_nav::{Destination, NavStatus, NavigationPlugin, Navigator};

const TILE: f32 = 32.0;
const CORNER: Vec2 = vec2(-448.0, -240.0);
const LEVEL: &str = "\
#                          #
#                          #
#                          #
#H#####    -------         #
#H                         #
#H                  ###    #
#H      ###                #
#H                         #
#H             ----        #
#H####                     #
#H                         #
#H        ####             #
#H                  ---    #
#H                         #
######  #######   ##########
############################";

fn main() {
    let mut tuning = Tuning::default();
    tuning.ladder.enabled = true;
    outlines::app("Run, and drag Jump height. Overlays has the graph")
        .add_plugins(NavigationPlugin::default())
        .insert_resource(DefaultTuning(tuning))
        .add_systems(Startup, setup)
        .add_systems(Update, draw_paths)
        .run();
}

/// The middle of a cell.
fn at(column: f32, row: f32) -> Vec2 {
    CORNER + (vec2(column, row) + 0.5) * TILE
}

fn setup(mut commands: Commands) -> Result {
    let grid = TileGrid::from_text(LEVEL, Vec2::splat(TILE), |symbol| match symbol {
        '#' => Some(Tile::SOLID),
        '-' => Some(Tile::ONE_WAY),
        'H' => Some(Tile::LADDER),
        _ => None,
    })?;
    let place = |point: Vec2| Transform::from_translation(point.extend(0.0));
    commands.spawn((Solid::grid(grid), place(CORNER)));
    let lift = Shuttle::new(vec2(0.0, 9.0 * TILE), 110.0).pausing(0.6);
    commands.spawn((Solid::rectangle(80.0, 8.0).one_way(), lift, place(at(25.0, 1.6))));
    commands.spawn((Sensor::rectangle(2.0 * TILE, 16.0), Zone::Hazard, place(at(6.5, 0.75))));
    commands.spawn((Sensor::rectangle(TILE, 8.0), Zone::spring(7.0 * TILE), place(at(16.0, 0.6))));

    let body = Body::new(24.0, 32.0);
    let player =
        commands.spawn((Character, PlayerControls::default(), body, Position(at(13.0, 13.0)))).id();
    for (name, destination, size, start) in [
        ("Chaser", Destination::entity(player).within(30.0), 24.0, at(23.0, 2.0)),
        ("Rabbit", Destination::away_from(player, 6.0 * TILE), 16.0, at(9.0, 10.0)),
        ("Sheep", Destination::wander(8.0 * TILE), 16.0, at(3.0, 2.0)),
    ] {
        let slower = Modifiers::NONE.with_run_speed(0.8);
        commands.spawn((
            Name::new(name),
            Character,
            Body::new(size, size),
            slower,
            destination,
            Position(start),
        ));
    }
    Ok(())
}

fn draw_paths(mut gizmos: Gizmos, navigators: Query<(&Navigator, &Transform)>) {
    for (navigator, transform) in &navigators {
        let color = if navigator.status() == NavStatus::Unreachable { RED_500 } else { LIME_400 };
        gizmos.circle_2d(transform.translation.xy(), 5.0, color);
        gizmos.linestrip_2d(navigator.path().iter().copied(), color.with_alpha(0.4));
    }
}
