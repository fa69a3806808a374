//! Beetles and scorpions, which patrol and turn at walls and ledges.

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_levels::LevelObject;

use crate::{
    cues::Sheet,
    enemy::{Enemy, Stomped},
    player::PLAYER,
    run::React,
    stage::Corners,
};

const SIZE: Vec2 = vec2(12.0, 10.0);
/// As a share of the run speed.
const PACE: f32 = 0.23;

#[derive(Component)]
struct Walker {
    heading: f32,
}

#[derive(Component)]
struct Squashed(Timer);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make)
        .add_systems(FixedUpdate, (patrol.in_set(PlatformerSystems::Input), tidy.in_set(React)));
}

fn make(
    added: On<Add, LevelObject>,
    mut commands: Commands,
    objects: Query<&LevelObject>,
    corners: Corners,
) {
    let Ok(object) = objects.get(added.entity) else { return };
    let (name, frames, can_be_stomped): (_, &[usize], _) = match object.class.as_str() {
        "beetle" => ("Beetle", &[4, 5], true),
        "scorpion" => ("Scorpion", &[32, 33], false),
        _ => return,
    };
    let walker = (
        Name::new(name),
        Walker { heading: -1.0 },
        Enemy { can_be_stomped },
        Character,
        Abilities::NONE,
        Body::new(SIZE.x, SIZE.y),
        Position(corners.of(added.entity) + object.standing_position(SIZE)),
        Sensor::body().detecting(PLAYER),
        Sheet::THINGS.look(frames).at_rate(6.0).standing(SIZE.y),
    );
    commands.entity(added.entity).insert(walker).observe(squash);
}

fn patrol(space: SpatialQuery, mut walkers: Query<(Entity, &mut Walker, &mut Intent)>) {
    for (entity, mut walker, mut intent) in &mut walkers {
        let heading = walker.heading;
        if space.is_ledge_ahead(entity, heading) || space.is_wall_ahead(entity, heading) {
            walker.heading = -heading;
        }
        intent.set_movement(vec2(PACE * walker.heading, 0.0));
    }
}

fn squash(stomped: On<Stomped>, mut commands: Commands) {
    let timer = Timer::from_seconds(0.5, TimerMode::Once);
    let flat = Sheet::THINGS.look(&[6]).standing(SIZE.y);
    commands.entity(stomped.0).remove::<(Enemy, Walker)>().insert((Squashed(timer), Frozen, flat));
}

fn tidy(mut commands: Commands, time: Res<Time>, mut remains: Query<(Entity, &mut Squashed)>) {
    for (entity, mut squashed) in &mut remains {
        if squashed.0.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        }
    }
}
