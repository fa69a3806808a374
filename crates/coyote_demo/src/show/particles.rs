//! Dust, sparkles and chips.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_coyote::prelude::*;

use crate::{
    cues::{Cue, Effect, Look, Sheet},
    player::{Dying, Player},
    run::{Play, is_moving},
};

const DUST: Look = Sheet::THINGS.look(&[24, 25, 26, 27]).at_rate(13.0).once();
const SPARKLE: Look = Sheet::THINGS.look(&[28, 29, 30, 31]).at_rate(11.0).once();
const CHIP: Look = Sheet::THINGS.look(&[11]).at_rate(1.5);
const DROP: Look = Sheet::THINGS.look(&[43]).at_rate(2.5);
const COIN: Look = Sheet::THINGS.look(&[0, 1, 2, 3, 0, 1, 2, 3, 29, 30, 31]).at_rate(22.0).once();

/// It lasts as long as its frames do.
#[derive(Component)]
struct Particle {
    velocity: Vec2,
    gravity: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (burst, trail.run_if(is_moving), fly)).add_observer(clear);
}

fn burst(mut commands: Commands, mut effects: MessageReader<Effect>) {
    for &Effect(cue, at) in effects.read() {
        // How many, how fast, and what is added to each one's velocity.
        let (look, count, speed, push, gravity) = match cue {
            Cue::Jump | Cue::Land => (DUST, 2, 30.0, vec2(0.0, 10.0), 0.0),
            Cue::Stomp | Cue::Puff | Cue::Dash => (DUST, 5, 40.0, Vec2::ZERO, 0.0),
            Cue::Hurt => (DUST, 10, 90.0, Vec2::ZERO, 0.0),
            Cue::Coin => (SPARKLE, 1, 0.0, vec2(0.0, 20.0), 0.0),
            Cue::Checkpoint => (SPARKLE, 5, 45.0, vec2(0.0, 30.0), 0.0),
            Cue::Power | Cue::Goal => (SPARKLE.at_rate(6.0), 12, 70.0, vec2(0.0, 40.0), 120.0),
            Cue::Splash => (DROP, 7, 45.0, vec2(0.0, 90.0), 500.0),
            Cue::Break | Cue::Door => (CHIP, 5, 55.0, vec2(0.0, 90.0), 600.0),
            Cue::Bump => (COIN, 1, 0.0, vec2(0.0, 220.0), 700.0),
            Cue::Spring | Cue::Menu => continue,
        };
        for index in 0..count {
            let around = Vec2::from_angle(TAU * index as f32 / count as f32);
            let velocity = push + around * speed * (0.7 + 0.6 * fastrand::f32());
            commands.spawn(particle(look, at, velocity, gravity));
        }
    }
}

fn particle(look: Look, at: Vec2, velocity: Vec2, gravity: f32) -> impl Bundle {
    (Particle { velocity, gravity }, look, Transform::from_translation(at.extend(1.5)))
}

fn trail(
    mut commands: Commands,
    time: Res<Time>,
    player: Single<(&Transform, &Body, &MovementState, &Facing), (With<Player>, Without<Dying>)>,
    mut waited: Local<f32>,
) {
    let (place, body, state, facing) = *player;
    let (interval, offset) = match state {
        MovementState::Run => (0.22, vec2(-0.5, -0.4)),
        MovementState::Skid | MovementState::Sprint => (0.04, vec2(0.0, -0.4)),
        MovementState::WallSlide => (0.09, vec2(0.5, 0.3)),
        MovementState::Dash => (0.02, Vec2::ZERO),
        _ => return,
    };
    *waited += time.delta_secs();
    if *waited > interval {
        *waited = 0.0;
        let offset = body.falls.to_world(offset * body.size * vec2(facing.sign(), 1.0));
        let at = place.translation.xy() + offset;
        commands.spawn(particle(DUST, at, vec2(0.0, 12.0), 0.0));
    }
}

fn fly(
    mut commands: Commands,
    time: Res<Time>,
    mut particles: Query<(Entity, &mut Particle, &Look, &mut Transform)>,
) {
    for (entity, mut particle, look, mut place) in &mut particles {
        particle.velocity.y -= particle.gravity * time.delta_secs();
        place.translation += (particle.velocity * time.delta_secs()).extend(0.0);
        if look.age * look.rate >= look.frames.len() as f32 {
            commands.entity(entity).try_despawn();
        }
    }
}

fn clear(_: On<Play>, mut commands: Commands, particles: Query<Entity, With<Particle>>) {
    particles.iter().for_each(|particle| commands.entity(particle).try_despawn());
}
