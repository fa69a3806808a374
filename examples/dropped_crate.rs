//! A drone lets go of a crate, in metres. The crate keeps the drone's velocity, and its two axes
//! are independent, so it stays right under the drone until it lands.

mod outlines;

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use bevy_coyote::prelude::*;

const PIXELS_A_METRE: f32 = 24.0;

fn main() {
    outlines::app("")
        .insert_resource(DefaultTuning(Preset::Earth.tuning()))
        .add_systems(Startup, setup)
        .add_systems(
            Update,
            (drop_or_reload.run_if(input_just_pressed(KeyCode::Space)), draw_drone),
        )
        .run();
}

fn setup(mut commands: Commands, mut camera: Single<&mut Transform, With<Camera>>) {
    camera.translation /= PIXELS_A_METRE;
    camera.scale /= PIXELS_A_METRE;
    let caption = Transform::from_xyz(0.0, 17.0, 0.0).with_scale(camera.scale);
    commands.spawn((Text2d::new("Space drops the crate, and then picks it up"), caption));

    commands.spawn((Solid::rectangle(80.0, 1.0), Transform::from_xyz(0.0, -8.0, 0.0)));
    let drone = commands
        .spawn((Shuttle::new(vec2(32.0, 0.0), 6.0), Transform::from_xyz(-16.0, 12.0, 0.0)))
        .id();
    commands.spawn((Body::new(1.0, 1.0), CarriedBy::new(drone, Vec2::NEG_Y)));
}

fn drop_or_reload(
    mut commands: Commands,
    drone: Single<Entity, With<Shuttle>>,
    load: Single<(Entity, Has<CarriedBy>), With<Body>>,
) {
    match *load {
        (load, true) => commands.entity(load).remove::<CarriedBy>(),
        (load, false) => commands.entity(load).insert(CarriedBy::new(*drone, Vec2::NEG_Y)),
    };
}

fn draw_drone(mut gizmos: Gizmos, drone: Single<&Transform, With<Shuttle>>) {
    gizmos.rect_2d(drone.translation.xy(), vec2(2.0, 0.4), Color::WHITE);
}
