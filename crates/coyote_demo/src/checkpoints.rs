//! Posts that the player comes back to.

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use bevy_coyote::{KeyboardCaptured, prelude::*};

use crate::{
    player::{PLAYER, Player, Respawn},
    playground::START,
};

const UNLIT: Color = Color::srgb(0.35, 0.37, 0.48);
const LIT: Color = Color::srgb(0.5, 0.9, 0.55);

#[derive(Component)]
struct Checkpoint;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (reach, skip_ahead.run_if(input_just_pressed(KeyCode::KeyN))));
}

pub fn checkpoint() -> impl Bundle {
    // Far taller than it looks, so that it cannot be jumped over.
    let sensor = Sensor::rectangle(4.0, 1000.0).detecting(PLAYER);
    (Checkpoint, sensor, Sprite::from_color(UNLIT, vec2(4.0, 64.0)))
}

fn reach(
    mut entries: MessageReader<Entered>,
    mut checkpoints: Query<(Entity, &Transform, &mut Sprite), With<Checkpoint>>,
    mut player: Single<&mut Player>,
) {
    for entry in entries.read() {
        let Ok((_, place, _)) = checkpoints.get(entry.sensor) else { continue };
        player.respawn_at = place.translation.xy();
        for (checkpoint, _, mut sprite) in &mut checkpoints {
            sprite.color = if checkpoint == entry.sensor { LIT } else { UNLIT };
        }
    }
}

/// Goes to the next checkpoint, and from the last one to the start.
fn skip_ahead(
    mut commands: Commands,
    typing: Res<KeyboardCaptured>,
    checkpoints: Query<&Transform, With<Checkpoint>>,
    player: Single<(&mut Player, &Position)>,
) {
    let (mut player, position) = player.into_inner();
    let ahead =
        checkpoints.iter().map(|place| place.translation.xy()).filter(|place| place.x > position.x);
    if !typing.0 {
        player.respawn_at = ahead.min_by(|a, b| a.x.total_cmp(&b.x)).unwrap_or(START);
        commands.trigger(Respawn);
    }
}
