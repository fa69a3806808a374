//! Vultures, which fly to and fro. One that is stomped comes back, as it may be the way across.

use bevy::prelude::*;
use bevy_coyote::{Stride, prelude::*};
use bevy_coyote_levels::LevelObject;

use crate::{
    cues::{Cue, Effect, Sheet},
    enemy::{Enemy, Stomped},
    player::PLAYER,
    run::React,
};

const SECONDS_AWAY: f32 = 2.0;
const SENSOR: Sensor = Sensor::rectangle(12.0, 8.0).detecting(PLAYER);

#[derive(Component)]
#[require(Facing)]
struct Vulture;

#[derive(Component)]
struct Away(Timer);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make).add_systems(FixedUpdate, (turn, come_back).in_set(React));
}

fn make(added: On<Add, LevelObject>, mut commands: Commands, objects: Query<&LevelObject>) {
    if let Ok(object) = objects.get(added.entity)
        && object.class == "vulture"
    {
        let number = |name| object.properties.number(name).unwrap_or(0.0);
        let flight = Shuttle::new(vec2(number("fly_x"), number("fly_y")), number("fly_speed"));
        let look = Sheet::THINGS.look(&[14, 15]).at_rate(5.0);
        let vulture = (Vulture, Enemy { can_be_stomped: true }, flight, SENSOR, look);
        commands.entity(added.entity).insert(vulture).observe(scare_off);
    }
}

fn turn(mut vultures: Query<(&Stride, &mut Facing), With<Vulture>>) {
    for (stride, mut facing) in &mut vultures {
        *facing = if stride.motion().x > 0.0 { Facing::Right } else { Facing::Left };
    }
}

fn scare_off(stomped: On<Stomped>, mut commands: Commands) {
    let away = Away(Timer::from_seconds(SECONDS_AWAY, TimerMode::Once));
    commands.entity(stomped.0).remove::<Sensor>().insert((away, Visibility::Hidden));
}

fn come_back(
    mut commands: Commands,
    time: Res<Time>,
    mut vultures: Query<(Entity, &mut Away, &Position)>,
) {
    for (entity, mut away, position) in &mut vultures {
        if away.0.tick(time.delta()).is_finished() {
            commands.entity(entity).remove::<Away>().insert((SENSOR, Visibility::Inherited));
            commands.write_message(Effect(Cue::Puff, position.0));
        }
    }
}
