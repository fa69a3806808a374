//! Crates to push, stack, carry and throw, and followers that keep their distance from each other.

mod outlines;

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use bevy_coyote::{Carrying, prelude::*};

const OVERHEAD: Vec2 = vec2(0.0, 34.0);

#[derive(Component)]
struct Follower;

fn main() {
    let mut tuning = Tuning::default();
    tuning.run.push_count = 2;
    outlines::app("Walk into a crate to push it. E picks one up, and then throws it")
        .insert_resource(DefaultTuning(tuning))
        .add_systems(Startup, setup)
        .add_systems(Update, pick_up_or_throw.run_if(input_just_pressed(KeyCode::KeyE)))
        .add_systems(FixedUpdate, follow.in_set(PlatformerSystems::Input))
        .run();
}

fn setup(mut commands: Commands) -> Result {
    let hero = (Character, PlayerControls::default(), Body::new(24.0, 32.0));
    commands.spawn((hero, Position(vec2(-340.0, -168.0))));
    for (x, y) in [(-280.0, -168.0), (-276.0, -136.0), (-220.0, -168.0), (380.0, -88.0)] {
        commands.spawn((Crate, Body::new(32.0, 32.0), Position(vec2(x, y))));
    }
    for _ in 0..6 {
        let follower = (Follower, Character, Body::new(20.0, 20.0), SoftPush::default());
        commands.spawn((follower, Position(vec2(0.0, 70.0))));
    }

    let blocks = [
        (900., 32., 0., -200.),
        (20., 400., -440., 0.),
        (20., 400., 440., 0.),
        (860., 16., 0., 50.),
    ];
    for (width, height, x, y) in blocks {
        commands.spawn((Solid::rectangle(width, height), Transform::from_xyz(x, y, 0.0)));
    }
    let hill = [vec2(-100.0, 0.0), vec2(430.0, 0.0), vec2(430.0, 80.0), vec2(140.0, 80.0)];
    commands.spawn((Solid::polygon(hill)?, Transform::from_xyz(0.0, -184.0, 0.0)));
    Ok(())
}

fn pick_up_or_throw(
    mut commands: Commands,
    space: SpatialQuery,
    hero: Single<(Entity, &Position, &Facing, Option<&Carrying>), With<PlayerControls>>,
    crates: Query<(), With<Crate>>,
) {
    let (hero, position, facing, carrying) = *hero;
    if let Some(&load) = carrying.and_then(|loads| loads.first()) {
        let throw = Launch::velocity(vec2(400.0 * facing.sign(), 300.0));
        commands.entity(load).remove::<CarriedBy>().queue(throw);
        return;
    }
    let ahead = if facing.sign() < 0.0 { Dir2::NEG_X } else { Dir2::X };
    let hold = CarriedBy::new(hero, OVERHEAD);
    if let Some(hit) = space.cast_ray(position.0, ahead, 32.0, default())
        && crates.contains(hit.entity)
        && space.has_room_to_carry(hit.entity, &hold)
    {
        commands.entity(hit.entity).insert(hold);
    }
}

fn follow(
    hero: Single<&Position, With<PlayerControls>>,
    mut followers: Query<(&Position, &mut Intent), With<Follower>>,
) {
    for (position, mut intent) in &mut followers {
        intent.set_movement(vec2((hero.x - position.x) / 64.0, 0.0));
    }
}
