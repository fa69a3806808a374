//! Enemies are characters with another source of `Intent`. They turn at ledges and walls, and the
//! normal of a touch tells a stomp from a hit.

mod outlines;

use bevy::prelude::*;
use bevy_coyote::prelude::*;

const PLAYER: Layers = Layers(1 << 1);
const START: Vec2 = vec2(-380.0, -100.0);

/// The way that it is walking: -1 or 1.
#[derive(Component)]
struct Enemy(f32);

fn main() {
    outlines::app("Land on an enemy to stomp it")
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, patrol.in_set(PlatformerSystems::Input))
        .add_systems(FixedUpdate, stomp_or_hurt.after(PlatformerSystems::Tick))
        .run();
}

fn setup(mut commands: Commands) {
    let body = Body::new(24.0, 32.0).on_layers(PLAYER);
    commands.spawn((Character, PlayerControls::default(), body, Position(START)));
    let blocks = [
        (900., 32., 0., -200.),
        (20., 400., -440., 0.),
        (20., 400., 440., 0.),
        (32., 32., -280., -168.),
        (220., 16., -80., -105.),
        (220., 16., 200., -25.),
    ];
    for (width, height, x, y) in blocks {
        commands.spawn((Solid::rectangle(width, height), Transform::from_xyz(x, y, 0.0)));
    }
    for place in [vec2(100.0, -160.0), vec2(-80.0, -70.0), vec2(200.0, 10.0)] {
        let touches = Sensor::body().detecting(PLAYER);
        commands.spawn((Enemy(1.0), Character, Body::new(30.0, 20.0), touches, Position(place)));
    }
}

fn patrol(space: SpatialQuery, mut enemies: Query<(Entity, &mut Enemy, &mut Intent)>) {
    for (entity, mut enemy, mut intent) in &mut enemies {
        if space.is_ledge_ahead(entity, enemy.0) || space.is_wall_ahead(entity, enemy.0) {
            enemy.0 = -enemy.0;
        }
        intent.set_movement(vec2(0.3 * enemy.0, 0.0));
    }
}

fn stomp_or_hurt(mut commands: Commands, mut touches: MessageReader<Entered>) {
    for &Entered { sensor: enemy, body: player, normal, .. } in touches.read() {
        if normal == Vec2::Y {
            commands.entity(enemy).despawn();
            commands.entity(player).queue(Launch::height(64.0));
        } else {
            commands.entity(player).queue(Teleport::to(START));
        }
    }
}
