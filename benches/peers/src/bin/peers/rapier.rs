//! Rapier's `KinematicCharacterController`, with a `custom_shape` in place of a collider.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use peers::scene::*;

const SOLID: Group = Group::GROUP_1;
const ONE_WAY: Group = Group::GROUP_2;

pub fn set_up(app: &mut App, pieces: &[Piece], characters: usize) {
    let timestep = TimestepMode::Fixed { dt: 1.0 / TICKS_A_SECOND as f32, substeps: 1 };
    app.insert_resource(timestep)
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule())
        .add_systems(FixedUpdate, (drive_shuttles, play).before(PhysicsSet::SyncBackend))
        .add_systems(
            Startup,
            move |commands: Commands, context: Single<Entity, With<DefaultRapierContext>>| {
                spawn_characters(commands, *context, characters);
            },
        );

    let world = app.world_mut();
    let on = |layer| CollisionGroups::new(layer, Group::ALL);
    let block =
        |rect: Rect| (Collider::cuboid(rect.half_size().x, rect.half_size().y), centre(rect));
    for &piece in pieces {
        match piece {
            Piece::Coin(_) => continue,
            Piece::Block(rect) | Piece::Tiles(rect) => world.spawn((block(rect), on(SOLID))),
            Piece::Hill([a, b, c]) => {
                world.spawn((Collider::triangle(a, b, c), Transform::default(), on(SOLID)))
            }
            Piece::OneWay(rect) => world.spawn((block(rect), on(ONE_WAY))),
            Piece::Shuttle(rect, ferry) => {
                let body = (RigidBody::KinematicVelocityBased, Velocity::zero(), ferry);
                world.spawn((body, block(rect), on(SOLID)))
            }
        };
    }
}

fn spawn_characters(mut commands: Commands, context: Entity, characters: usize) {
    let controller = KinematicCharacterController {
        custom_shape: Some((Collider::cuboid(0.5 * SIZE.x, 0.5 * SIZE.y), Vec2::ZERO, 0.0)),
        apply_impulse_to_dynamic_bodies: false,
        ..default()
    };
    // With no collider, nothing links a controller to its world, and it silently stands still.
    let link = RapierContextEntityLink(context);
    let character = move |start| (start, Legs::default(), controller.clone(), link);
    commands.spawn_batch(starts(characters).map(character));
}

fn drive_shuttles(tick: Res<Tick>, mut shuttles: Query<(&Ferry, &mut Velocity)>) {
    for (ferry, mut velocity) in &mut shuttles {
        velocity.linear = ferry.velocity(&tick);
    }
}

fn play(
    (tick, time): (Res<Tick>, Res<Time>),
    mut characters: Query<(
        (&Number, &Transform, &mut Legs),
        &mut KinematicCharacterController,
        Option<&KinematicCharacterControllerOutput>,
    )>,
) {
    for ((number, place, mut legs), mut controller, output) in &mut characters {
        if output
            .is_some_and(|last| last.effective_translation.y < 0.5 * last.desired_translation.y)
        {
            legs.rise = legs.rise.min(0.0);
        }
        let velocity = legs.stride(number.input(&tick), output.is_some_and(|last| last.grounded));
        let layers =
            if legs.is_above_one_ways(place.translation.y) { SOLID | ONE_WAY } else { SOLID };
        controller.filter_groups = Some(CollisionGroups::new(Group::ALL, layers));
        controller.translation = Some(velocity * time.delta_secs());
    }
}
