//! The player: how it enters a level, is hurt, and comes back.

use std::time::Duration;

use bevy::prelude::*;
use bevy_coyote::{
    KeyboardCaptured,
    prelude::*,
    progress::{self, InRoom, Inventory, Respawn},
};
use bevy_coyote_egui::MovedByPanel;
use bevy_coyote_levels::{Explorer, Level, SpawnedWorld};

use crate::{
    cues::{Cue, Effect},
    run::{Play, React, Run, is_moving},
    stage::{Stage, Staged},
};

/// The layer of the player's body, for sensors to detect.
pub const PLAYER: Layers = Layers(1 << 1);
const SECONDS_TO_RESPAWN: f32 = 0.35;

#[derive(Component)]
pub struct Player {
    pub respawn_at: Vec2,
    /// The gravity that it comes back under.
    pub respawn_falls: CardinalDir,
}

/// Sends the player back to the last checkpoint.
#[derive(Event)]
pub struct Hurt;

#[derive(Component)]
pub struct Dying(Timer);

#[derive(Event)]
pub struct Respawned;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, respawn.in_set(PlatformerSystems::Input))
        .add_systems(FixedUpdate, run_clock.in_set(PlatformerSystems::Prepare))
        .add_systems(FixedUpdate, count_falls.in_set(React))
        .add_systems(Update, retry.run_if(is_moving))
        .add_observer(leave)
        .add_observer(enter)
        .add_observer(hurt)
        .add_observer(revive);
}

fn leave(_: On<Play>, mut commands: Commands, players: Query<Entity, With<Player>>) {
    players.iter().for_each(|player| commands.entity(player).despawn());
}

/// A level that is reloaded keeps its player, who stays put. Its old checkpoints may be gone.
fn enter(
    staged: On<Staged>,
    mut commands: Commands,
    stage: Res<Stage>,
    worlds: Query<&SpawnedWorld>,
    players: Query<Entity, With<Player>>,
) {
    let (level, size) = (&stage.start, stage.start.character_size);
    let corner = worlds.iter().find_map(|world| Some(world.start_room()?.bounds.min));
    let start = level.spawn_position(size).unwrap_or_else(|| any_floor(level, size))
        + corner.unwrap_or_default();
    let mut player = match players.single().ok().filter(|_| staged.is_reload) {
        Some(player) => commands.entity(player),
        None => commands.spawn((
            (Name::new("Player"), Character, PlayerControls::default()),
            Body::new(size.x, size.y).on_layers(PLAYER).falling(level.falls),
            (level.abilities, Contacts::default(), InRoom::default()),
            Transform::from_translation(start.extend(2.0)),
        )),
    };
    player.insert(Player { respawn_at: start, respawn_falls: level.falls });
    if stage.is_world {
        player.insert_if_new(Explorer::default().keeping_place());
    }
    // In a world, the kit follows a checkpoint through a reload.
    if stage.has_kit_rules() && !(stage.is_world && staged.is_reload) {
        player.insert_if_new(Inventory::default()).insert(Respawn::at(start, level.falls));
    }
}

/// For a level with no spawn: the leftmost floor that has room above it.
fn any_floor(level: &Level, size: Vec2) -> Vec2 {
    const MOST_TRIED: usize = 200;
    let pieces = level.solids.iter().flat_map(|solid| {
        let bounds = solid.solid.joined_pieces().into_iter().map(|piece| piece.bounds());
        bounds.map(|bounds| Rect::from_center_size(solid.position + bounds.center(), bounds.size()))
    });
    let mut pieces: Vec<Rect> = pieces.collect();
    pieces.sort_by(|a, b| a.center().x.total_cmp(&b.center().x));
    let has_room = |place: &Vec2| {
        let body = Rect::from_center_size(*place, 0.99 * size);
        body.max.y < level.size.y && pieces.iter().all(|piece| piece.intersect(body).is_empty())
    };
    let places = pieces.iter().map(|piece| piece.center().with_y(piece.max.y + 0.5 * size.y));
    places.take(MOST_TRIED).find(has_room).unwrap_or(0.5 * level.size)
}

fn run_clock(time: Res<Time>, mut run: ResMut<Run>, intent: Single<&Intent, With<Player>>) {
    let has_begun = run.time > Duration::ZERO || **intent != Intent::default();
    if has_begun && !run.is_over {
        run.time += time.delta();
    }
}

fn count_falls(
    mut commands: Commands,
    mut returns: MessageReader<progress::Respawned>,
    mut run: ResMut<Run>,
) {
    for back in returns.read() {
        run.falls += 1;
        commands.write_message(Effect(Cue::Hurt, back.lost_at));
        commands.trigger(Respawned);
    }
}

fn hurt(
    _: On<Hurt>,
    mut commands: Commands,
    mut run: ResMut<Run>,
    player: Single<(Entity, &Position, &mut Body), (With<Player>, Without<Dying>)>,
) {
    let (player, position, mut body) = player.into_inner();
    if !run.is_over {
        run.falls += 1;
        body.layers = Layers::NONE;
        let timer = Timer::from_seconds(SECONDS_TO_RESPAWN, TimerMode::Once);
        commands.entity(player).insert((Dying(timer), Frozen));
        commands.write_message(Effect(Cue::Hurt, position.0));
    }
}

/// Before the tick, so that nothing goes by where the player fell.
fn respawn(
    mut commands: Commands,
    time: Res<Time>,
    dying: Single<(Entity, &Player, Option<&Respawn>, &mut Dying, &mut Body)>,
) {
    let (entity, player, kits, mut dying, mut body) = dying.into_inner();
    if dying.0.tick(time.delta()).is_finished() {
        // Only the kit knows the checkpoint of a saved game.
        let (place, falls) = (kits.and_then(|kits| Some((kits.position?, kits.falls))))
            .unwrap_or((player.respawn_at, player.respawn_falls));
        (body.layers, body.falls) = (PLAYER, falls);
        commands.entity(entity).remove::<(Dying, Frozen)>().queue(Teleport::to(place));
        commands.trigger(Respawned);
    }
}

/// The panel may set the player back to before a fall.
fn revive(
    moved: On<MovedByPanel>,
    mut commands: Commands,
    mut run: ResMut<Run>,
    mut dying: Query<&mut Body, With<Dying>>,
) {
    (run.was_interrupted, run.is_practice) = (true, true);
    if let Ok(mut body) = dying.get_mut(moved.entity) {
        body.layers = PLAYER;
        commands.entity(moved.entity).remove::<(Dying, Frozen)>();
    }
}

fn retry(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    typing: Res<KeyboardCaptured>,
    pads: Query<&Gamepad>,
    mut run: ResMut<Run>,
) {
    if keys.just_pressed(KeyCode::KeyR) && !typing.0
        || pads.iter().any(|pad| pad.just_pressed(GamepadButton::Select))
    {
        run.was_interrupted = true;
        commands.trigger(Hurt);
    }
}
