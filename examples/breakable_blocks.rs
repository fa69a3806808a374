//! A contact names the grid cell and the speed of impact, which is all that breaking one takes.

mod outlines;

use bevy::prelude::*;
use bevy_coyote::prelude::*;

const BRICKS: &str = "\
######################
......................
......................
...###########..###...";

/// A landing at this speed or more breaks a brick from above.
const HARD_LANDING: f32 = 870.0;

#[derive(Component)]
struct Breakable;

fn main() {
    outlines::app("Hit a brick from below, or land on one from a height")
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, smash.after(PlatformerSystems::Tick))
        .run();
}

fn setup(mut commands: Commands) -> Result {
    let player = (Character, PlayerControls::default(), Body::new(24.0, 32.0));
    commands.spawn((player, Contacts::default(), Position(vec2(0.0, -150.0))));
    commands.spawn((Solid::rectangle(4000.0, 32.0), Transform::from_xyz(0.0, -200.0, 0.0)));
    let bricks = TileGrid::from_text(BRICKS, Vec2::splat(32.0), |symbol| {
        (symbol == '#').then_some(Tile::SOLID)
    })?;
    commands.spawn((Breakable, Solid::grid(bricks), Transform::from_xyz(-352.0, -120.0, 0.0)));
    Ok(())
}

fn smash(contacts: Single<&Contacts>, mut walls: Query<&mut Solid, With<Breakable>>) -> Result {
    // The most overlap comes first, so this picks the brick that the player meant.
    let mut hits =
        contacts.iter().filter(|hit| hit.normal == Vec2::NEG_Y || hit.speed >= HARD_LANDING);
    if let Some(hit) = hits.next()
        && let Ok(mut wall) = walls.get_mut(hit.entity)
        && let (Some(grid), Some(cell)) = (wall.as_grid_mut(), hit.cell)
    {
        grid.set(cell, None)?;
    }
    Ok(())
}
