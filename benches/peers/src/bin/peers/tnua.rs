//! Tnua's walk and jump on Avian. Layers keep the characters apart, and one-ways are ghost platforms.

use avian2d::prelude::*;
use bevy::prelude::*;
use bevy_tnua::{
    TnuaGhostOverwrites, TnuaGhostPlatform, TnuaGhostSensor, TnuaSensorOf,
    builtins::{TnuaBuiltinJumpConfig, TnuaBuiltinWalkConfig},
    prelude::*,
};
use bevy_tnua_avian2d::prelude::*;
use peers::scene::*;

use crate::avian;

const CHARACTER: LayerMask = LayerMask(4);
/// The collider floats this far above the feet.
const CLEARANCE: f32 = 0.25;

#[derive(TnuaScheme)]
#[scheme(basis = TnuaBuiltinWalk)]
enum Moves {
    Jump(TnuaBuiltinJump),
}

pub fn set_up(app: &mut App, pieces: &[Piece], characters: usize) {
    let one_ways = avian::add_level(app, pieces);
    app.add_plugins((
        TnuaControllerPlugin::<Moves>::new(FixedUpdate),
        TnuaAvian2dPlugin::new(FixedUpdate),
    ))
    .add_systems(FixedUpdate, (play, stand_on_one_ways).in_set(TnuaUserControlsSystems));

    let world = app.world_mut();
    let config = world.add_asset(MovesConfig {
        basis: TnuaBuiltinWalkConfig {
            speed: RUN_SPEED,
            float_height: 0.5 * SIZE.y,
            cling_distance: CLEARANCE,
            acceleration: f32::INFINITY,
            air_acceleration: f32::INFINITY,
            ..default()
        },
        jump: TnuaBuiltinJumpConfig {
            height: JUMP_SPEED * JUMP_SPEED / (2.0 * GRAVITY),
            takeoff_extra_gravity: 0.0,
            ..default()
        },
    });
    let collider = Collider::rectangle(SIZE.x, SIZE.y - 2.0 * CLEARANCE);
    for start in starts(characters) {
        let mut character = world.spawn((
            (start, RigidBody::Dynamic, collider.clone(), LockedAxes::ROTATION_LOCKED),
            (
                CollisionLayers::new(CHARACTER, avian::SOLID),
                Friction::ZERO.with_combine_rule(CoefficientCombine::Min),
            ),
            (TnuaController::<Moves>::default(), TnuaConfig::<Moves>(config.clone())),
        ));
        if !one_ways.is_empty() {
            character.insert(TnuaGhostOverwrites::<Moves>::default());
        }
    }
    for one_way in one_ways {
        world.entity_mut(one_way).insert(TnuaGhostPlatform);
    }
}

fn play(tick: Res<Tick>, mut characters: Query<(&Number, &mut TnuaController<Moves>)>) {
    for (number, mut controller) in &mut characters {
        let (direction, is_held) = number.input(&tick);
        controller.initiate_action_feeding();
        controller.basis = TnuaBuiltinWalk { desired_motion: direction * Vec3::X, ..default() };
        if is_held {
            controller.action(Moves::Jump(default()));
        }
    }
}

fn stand_on_one_ways(
    sensors: Query<(&TnuaGhostSensor, &TnuaSensorOf)>,
    mut characters: Query<&mut TnuaGhostOverwrites<Moves>>,
) {
    for (ghosts, owner) in &sensors {
        if let Ok(mut overwrites) = characters.get_mut(owner.0) {
            overwrites
                .ground
                .set(ghosts.iter().find(|ghost| ghost.proximity >= 0.5 * SIZE.y - CLEARANCE));
        }
    }
}
