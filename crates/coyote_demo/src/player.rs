//! The player, and how it comes back.

use bevy::prelude::*;
use bevy_coyote::prelude::*;

use crate::{playground, shapes::Paint};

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
    app.add_systems(Startup, spawn)
        .add_systems(Update, (ask_for_respawn, log_landings))
        .add_observer(respawn);
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    commands.insert_resource(DefaultTuningFile(assets.load("player.tuning.toml")));
    commands.spawn((
        Name::new("Player"),
        Player { respawn_at: playground::START },
        Character,
        PlayerControls::default(),
        Body::new(24.0, 32.0).on_layers(PLAYER).blocked_by(!playground::FENCES),
        Contacts::default(),
        Transform::from_translation(playground::START.extend(2.0)),
        Paint(Color::srgb_u8(255, 170, 50)),
    ));
}

fn ask_for_respawn(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    typing: Res<bevy_coyote::KeyboardCaptured>,
    pads: Query<&Gamepad>,
    mut crushes: MessageReader<Crushed>,
    player: Single<(Entity, &Position), With<Player>>,
) {
    let (player, position) = *player;
    let is_asked = keys.just_pressed(KeyCode::KeyR) && !typing.0
        || pads.iter().any(|pad| pad.just_pressed(GamepadButton::Select));
    let is_crushed = crushes.read().filter(|crush| crush.entity == player).count() > 0;
    if is_asked || is_crushed || position.y < -2.0 * playground::TILE {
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
