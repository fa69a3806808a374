//! Water is a `Sensor` that lays `Modifiers` over whatever is in it, and a stroke is a `Launch`.

mod outlines;

use bevy::prelude::*;
use bevy_coyote::prelude::*;

const POOL: Rect = Rect { min: vec2(-200.0, -200.0), max: vec2(300.0, 40.0) };
const SWIMMING: Modifiers = Modifiers::NONE.with_gravity(0.2).with_drag(3.0).with_run_speed(0.6);
/// Negative gravity is buoyancy.
const FLOATING: Modifiers = Modifiers::NONE.with_gravity(-0.4).with_drag(5.0);

fn main() {
    outlines::app("Space swims, and leaps out at the surface")
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, stroke.in_set(PlatformerSystems::Input))
        .add_systems(FixedUpdate, get_wet.after(PlatformerSystems::Tick))
        .run();
}

fn setup(mut commands: Commands) {
    let player = (Character, PlayerControls::default(), Body::new(24.0, 32.0));
    commands.spawn((player, Position(vec2(-320.0, 100.0))));
    commands.spawn((Body::new(28.0, 28.0), Position(vec2(120.0, 300.0))));
    for (width, height, x, y) in
        [(600.0, 290.0, -500.0, -87.0), (600.0, 290.0, 600.0, -87.0), (500.0, 32.0, 50.0, -216.0)]
    {
        commands.spawn((Solid::rectangle(width, height), Transform::from_xyz(x, y, 0.0)));
    }
    commands.spawn((
        Sensor::rectangle(POOL.width(), POOL.height()),
        Sprite::from_color(Color::srgba(0.2, 0.5, 0.9, 0.4), POOL.size()),
        Transform::from_translation(POOL.center().extend(0.0)),
    ));
}

fn get_wet(
    water: Single<&Sensed>,
    mut commands: Commands,
    bodies: Query<(Entity, Has<Character>), With<Body>>,
) {
    for (body, is_character) in &bodies {
        if water.contains(&body) {
            commands.entity(body).insert(if is_character { SWIMMING } else { FLOATING });
        } else {
            commands.entity(body).remove::<Modifiers>();
        }
    }
}

fn stroke(
    water: Single<&Sensed>,
    mut commands: Commands,
    swimmers: Query<(Entity, &Intent, &Position)>,
) {
    for (swimmer, intent, position) in swimmers.iter_many(water.iter()) {
        if intent.jump_pressed() {
            let is_at_surface = position.y > POOL.max.y - 16.0;
            commands.entity(swimmer).queue(Launch::height(if is_at_surface { 70.0 } else { 16.0 }));
        }
    }
}
