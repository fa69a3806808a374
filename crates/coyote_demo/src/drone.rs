//! A drone that carries a parcel, and lets go of it in flight.

use bevy::prelude::*;
use bevy_coyote::prelude::*;

use crate::shapes::Paint;

const SECONDS_A_TURN: f32 = 1.5;

#[derive(Component)]
struct Drone {
    timer: Timer,
    parcel: Option<Entity>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, deliver.before(PlatformerSystems::Tick));
}

pub fn drone(flight: Vec2) -> impl Bundle {
    (
        Drone { timer: Timer::from_seconds(SECONDS_A_TURN, TimerMode::Repeating), parcel: None },
        Shuttle::new(flight, 90.0),
        Sprite::from_color(Color::WHITE, vec2(36.0, 8.0)),
    )
}

fn deliver(
    mut commands: Commands,
    time: Res<Time>,
    mut drones: Query<(Entity, &mut Drone, &Position)>,
    carried: Query<(), With<CarriedBy>>,
) {
    for (entity, mut drone, position) in &mut drones {
        if !drone.timer.tick(time.delta()).just_finished() {
            continue;
        }
        if let Some(parcel) = drone.parcel.filter(|&parcel| carried.contains(parcel)) {
            commands.entity(parcel).remove::<CarriedBy>();
            continue;
        }
        let offset = vec2(0.0, -16.0);
        let parcel = (
            Body::new(18.0, 18.0),
            Position(position.0 + offset),
            Paint(Color::srgb(0.85, 0.75, 0.5)),
        );
        let new = commands.spawn((parcel, CarriedBy::new(entity, offset))).id();
        if let Some(old) = drone.parcel.replace(new) {
            commands.entity(old).despawn();
        }
    }
}
