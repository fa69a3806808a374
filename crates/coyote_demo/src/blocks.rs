//! Bricks that break when they are hit from below.

use bevy::prelude::*;
use bevy_coyote::prelude::*;

use crate::shapes::Paint;

#[derive(Component)]
struct Breakable;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, smash.after(PlatformerSystems::Tick));
}

pub fn breakable(bricks: TileGrid) -> impl Bundle {
    (Breakable, Solid::grid(bricks), Paint(Color::srgb(0.8, 0.38, 0.25)))
}

fn smash(heads: Query<&Contacts>, mut walls: Query<&mut Solid, With<Breakable>>) -> Result {
    for contacts in &heads {
        // Under two bricks, the first contact is the one that covers more of the head.
        if let Some(hit) = contacts.iter().find(|contact| contact.normal == Vec2::NEG_Y)
            && let Ok(mut wall) = walls.get_mut(hit.entity)
            && let (Some(grid), Some(cell)) = (wall.as_grid_mut(), hit.cell)
        {
            grid.set(cell, None)?;
        }
    }
    Ok(())
}
