//! A bobcat that hunts the player in its own room, and goes home otherwise. A stomp dazes it.

use bevy::prelude::*;
use bevy_coyote::{prelude::*, progress::InRoom};
use bevy_coyote_levels::LevelObject;
use bevy_coyote_nav::{Destination, NavigationPlugin};

use crate::{
    cues::{Look, Sheet},
    enemy::{Enemy, Stomped},
    player::{PLAYER, Player, Respawned},
    run::React,
    stage::Corners,
};

const SIZE: Vec2 = vec2(12.0, 10.0);
/// As a share of the run speed.
const PACE: f32 = 0.65;
const SECONDS_DAZED: f32 = 3.0;
const AWAKE: (Enemy, Look) =
    (Enemy { can_be_stomped: true }, Sheet::THINGS.look(&[34, 35]).standing(SIZE.y));

#[derive(Component)]
struct Chaser {
    home: Vec2,
}

#[derive(Component)]
struct Dazed(Timer);

pub(super) fn plugin(app: &mut App) {
    // One small room needs little, and a phone has little to spare.
    app.add_plugins(NavigationPlugin::default().with_budget(600))
        .add_observer(make)
        .add_observer(go_home)
        .add_systems(FixedUpdate, (wake, hunt).chain().in_set(React));
}

fn make(
    added: On<Add, LevelObject>,
    mut commands: Commands,
    objects: Query<&LevelObject>,
    corners: Corners,
) {
    if let Ok(object) = objects.get(added.entity)
        && object.class == "bobcat"
    {
        let home = corners.of(added.entity) + object.standing_position(SIZE);
        let body = (
            Character,
            Body::new(SIZE.x, SIZE.y),
            Position(home),
            Sensor::body().detecting(PLAYER),
        );
        let limits = (Abilities::NONE, Modifiers::NONE.with_run_speed(PACE));
        let chaser = (Name::new("Bobcat"), Chaser { home }, Destination::point(home), AWAKE);
        commands.entity(added.entity).insert((body, limits, chaser)).observe(daze);
    }
}

fn hunt(
    player: Single<(Entity, &InRoom), With<Player>>,
    mut chasers: Query<(&Chaser, &ChildOf, &mut Destination)>,
) {
    let (player, room) = *player;
    for (chaser, own_room, mut destination) in &mut chasers {
        destination.set_if_neq(match **room == Some(own_room.parent()) {
            true => Destination::entity(player),
            false => Destination::point(chaser.home),
        });
    }
}

fn daze(stomped: On<Stomped>, mut commands: Commands) {
    let dazed = Dazed(Timer::from_seconds(SECONDS_DAZED, TimerMode::Once));
    let flat = Sheet::THINGS.look(&[36]).standing(SIZE.y);
    commands.entity(stomped.0).remove::<Enemy>().insert((dazed, Frozen, flat));
}

fn wake(mut commands: Commands, time: Res<Time>, mut chasers: Query<(Entity, &mut Dazed)>) {
    for (entity, mut dazed) in &mut chasers {
        if dazed.0.tick(time.delta()).is_finished() {
            commands.entity(entity).remove::<(Dazed, Frozen)>().insert(AWAKE);
        }
    }
}

/// Or it could wait at the checkpoint.
fn go_home(_: On<Respawned>, mut commands: Commands, chasers: Query<(Entity, &Chaser)>) {
    for (entity, chaser) in &chasers {
        commands.entity(entity).queue(Teleport::to(chaser.home));
    }
}
