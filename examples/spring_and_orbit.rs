//! A force is an `Acceleration` that is written on each tick. The tick accelerates before it moves,
//! and that is why neither the spring nor the orbit gains energy.

mod outlines;

use bevy::prelude::*;
use bevy_coyote::prelude::*;

const ANCHOR: Vec2 = vec2(-250.0, 100.0);
const STIFFNESS: f32 = 12.0;
const SUN: Vec2 = vec2(180.0, 100.0);
const PULL: f32 = 8e6;

#[derive(Component)]
struct OnSpring;

#[derive(Component)]
struct InOrbit;

fn main() {
    let mut weightless = Tuning::default();
    weightless.body.gravity = 0.0;
    weightless.body.max_fall_speed = f32::INFINITY;
    outlines::app("A spring and an orbit. Object drag, under Friction, runs them down")
        .insert_resource(DefaultTuning(weightless))
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, (pull_spring, pull_planet).in_set(PlatformerSystems::Input))
        .add_systems(Update, draw)
        .run();
}

fn setup(mut commands: Commands) {
    commands.spawn((OnSpring, Body::new(30.0, 30.0), Position(ANCHOR + vec2(0.0, 180.0))));
    let radius = 160.0;
    let circular = Velocity(Vec2::Y * (PULL / radius).sqrt());
    commands.spawn((InOrbit, Body::new(14.0, 14.0), Position(SUN + Vec2::X * radius), circular));
}

fn pull_spring(mass: Single<(&Position, &mut Acceleration), With<OnSpring>>) {
    let (position, mut acceleration) = mass.into_inner();
    acceleration.0 = STIFFNESS * (ANCHOR - position.0);
}

fn pull_planet(planet: Single<(&Position, &mut Acceleration), With<InOrbit>>) {
    let (position, mut acceleration) = planet.into_inner();
    let inward = SUN - position.0;
    acceleration.0 = PULL * inward / inward.length().max(20.0).powi(3);
}

fn draw(mut gizmos: Gizmos, mass: Single<&Transform, With<OnSpring>>) {
    gizmos.line_2d(ANCHOR, mass.translation.xy(), Color::WHITE);
    gizmos.circle_2d(SUN, 20.0, Color::WHITE);
}
