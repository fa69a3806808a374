//! The player, and how it comes back.

use bevy::prelude::*;
use bevy_coyote::prelude::*;

use crate::{playground, shapes::Paint, stage::Stage};

/// The layer of the player's body, for sensors to detect.
pub const PLAYER: Layers = Layers(1 << 2);

#[derive(Component)]
pub struct Player {
    pub respawn_at: Vec2,
}

/// Sends the player back to the last checkpoint.
#[derive(Event)]
pub struct Respawn;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (ask_for_respawn.run_if(resource_exists::<Stage>), touch_zones, log_landings),
    )
    .add_observer(respawn);
}

pub fn player(start: Vec2, size: Vec2) -> impl Bundle {
    (
        Name::new("Player"),
        Player { respawn_at: start },
        Character,
        PlayerControls::default(),
        Body::new(size.x, size.y).on_layers(PLAYER).blocked_by(!playground::FENCES),
        Contacts::default(),
        Transform::from_translation(start.extend(2.0)),
        Paint(Color::srgb_u8(255, 170, 50)),
    )
}

fn touch_zones(
    mut commands: Commands,
    mut entries: MessageReader<Entered>,
    zones: Query<(&Zone, &GlobalTransform)>,
    mut players: Query<&mut Player>,
) {
    for entry in entries.read() {
        match (zones.get(entry.sensor), players.get_mut(entry.body)) {
            (Ok((Zone::Hazard, _)), Ok(_)) => commands.trigger(Respawn),
            (Ok((Zone::Checkpoint, place)), Ok(mut player)) => {
                player.respawn_at = place.translation().xy()
            }
            (Ok((Zone::Pickup, _)), Ok(_)) => commands.entity(entry.sensor).try_despawn(),
            _ => {}
        }
    }
}

fn ask_for_respawn(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    typing: Res<bevy_coyote::KeyboardCaptured>,
    pads: Query<&Gamepad>,
    stage: Res<Stage>,
    mut crushes: MessageReader<Crushed>,
    player: Single<(Entity, &Position), With<Player>>,
) {
    let (player, position) = *player;
    let is_asked = keys.just_pressed(KeyCode::KeyR) && !typing.0
        || pads.iter().any(|pad| pad.just_pressed(GamepadButton::Select));
    let is_crushed = crushes.read().filter(|crush| crush.entity == player).count() > 0;
    if is_asked || is_crushed || position.y < -2.0 * stage.unit {
        commands.trigger(Respawn);
    }
}

fn respawn(_: On<Respawn>, mut commands: Commands, player: Single<(Entity, &Player)>) {
    let (entity, player) = *player;
    commands.entity(entity).queue(Teleport::to(player.respawn_at));
}

/// scripts/smoke-test reads these lines.
fn log_landings(mut landings: MessageReader<Landed>, players: Query<&Position, With<Player>>) {
    for position in players.iter_many(landings.read().map(|landing| landing.entity)) {
        debug!("landed at x = {:.0}", position.x);
    }
}
