//! A two-player game under bevy_ggrs. tests/rollback.rs plays it too.

use std::hash::{Hash, Hasher};

use bevy::prelude::*;
use bevy_coyote::{BodyState, CharacterState, Stride, prelude::*, progress::*};
use bevy_coyote_levels::{LevelRoot, SpawnedRoom, WorldRoot};
use bevy_ggrs::{checksum_hasher, prelude::*};

/// An input is a set of the bits below.
pub type Config = GgrsConfig<u8>;

pub const LEFT: u8 = 1 << 0;
pub const RIGHT: u8 = 1 << 1;
pub const UP: u8 = 1 << 2;
pub const DOWN: u8 = 1 << 3;
pub const JUMP: u8 = 1 << 4;
pub const DASH: u8 = 1 << 5;

#[derive(Component)]
pub struct Player(pub usize);

pub fn platformer() -> PlatformerPlugin {
    PlatformerPlugin::new(GgrsSchedule).without_interpolation()
}

pub fn plugin(app: &mut App) {
    app.add_plugins(GgrsPlugin::<Config>::default())
        .insert_resource(DefaultTuning(Preset::Precise.tuning().scaled_to(24.0)))
        .add_systems(Startup, (spawn_level, start_session))
        .add_systems(GgrsSchedule, (fill_intents, patrol).chain().in_set(PlatformerSystems::Input));

    // Each body and moving solid has a `Stride`, so this covers those that a level file spawns too.
    // bevy_ggrs also rolls back their `ChildOf`, and for that it must know their parent.
    app.register_required_components::<Stride, Rollback>()
        .register_required_components::<LevelRoot, Rollback>()
        .register_required_components::<WorldRoot, Rollback>()
        .register_required_components::<SpawnedRoom, Rollback>();

    // All the state that bevy_coyote keeps between ticks.
    app.rollback_component_with_clone::<Body>()
        .rollback_component_with_clone::<Position>()
        .rollback_component_with_clone::<Velocity>()
        .rollback_component_with_clone::<Acceleration>()
        .rollback_component_with_clone::<Grounded>()
        .rollback_component_with_clone::<Stride>()
        .rollback_component_with_clone::<BodyState>()
        .rollback_component_with_clone::<Intent>()
        .rollback_component_with_clone::<CharacterState>()
        .rollback_component_with_clone::<Facing>()
        .rollback_component_with_clone::<MovementState>()
        .rollback_component_with_clone::<Shuttle>()
        .rollback_component_with_clone::<Turning>()
        .rollback_component_with_clone::<Contacts>()
        .rollback_component_with_clone::<Sensed>()
        .update_component_with_map_entities::<Grounded>()
        .update_component_with_map_entities::<BodyState>()
        .update_component_with_map_entities::<Contacts>()
        .update_component_with_map_entities::<Sensed>();

    // The rest is for a game that has pickups, doors and checkpoints.
    app.rollback_resource_with_clone::<Progress>()
        .rollback_component_with_clone::<Inventory>()
        .rollback_component_with_clone::<Abilities>()
        .rollback_component_with_clone::<Respawn>()
        .checksum_resource_with_hash::<Progress>()
        .checksum_component_with_hash::<Inventory>();

    app.checksum_component::<Position>(|position| checksum(position.0))
        .checksum_component::<Velocity>(|velocity| checksum(velocity.0));
}

fn checksum(value: Vec2) -> u64 {
    let mut hasher = checksum_hasher();
    value.to_array().map(f32::to_bits).hash(&mut hasher);
    hasher.finish()
}

/// A sync test rolls back and replays on every frame, and compares. For play over a network, start
/// a P2P session here instead.
fn start_session(mut commands: Commands) -> Result {
    let session = SessionBuilder::<Config>::new().with_num_players(2)?.with_check_distance(7);
    commands.insert_resource(Session::SyncTest(session.start_synctest_session()?));
    Ok(())
}

fn spawn_level(mut commands: Commands) {
    let at = |x: f32, y: f32| Transform::from_xyz(x, y, 0.0);
    for (width, height, x, y) in [
        (620., 20., 0., -160.),
        (620., 20., 0., 200.),
        (20., 380., -300., 20.),
        (20., 380., 300., 20.),
    ] {
        commands.spawn((Solid::rectangle(width, height), at(x, y)));
    }
    let deck = Solid::rectangle(120.0, 12.0);
    commands.spawn((
        deck.clone().one_way(),
        Shuttle::new(vec2(0.0, 200.0), 70.0),
        at(-220.0, -156.0),
    ));
    commands.spawn((deck, Shuttle::new(vec2(240.0, 0.0), 90.0), at(-60.0, -70.0)));
    commands.spawn((Solid::rectangle(110.0, 8.0), Turning::swinging(0.3, 0.5), at(205.0, -128.0)));
    commands.spawn((Solid::circle(40.0), Turning::new(0.8), at(-100.0, 190.0)));
    for (direction, x, y) in [(CardinalDir::Up, -120.0, -60.0), (CardinalDir::Down, 0.0, 170.0)] {
        let sweep = Shuttle::new(vec2(200.0, 0.0), 60.0).eased().pausing(0.5);
        commands.spawn((Sensor::rectangle(20.0, 20.0), Zone::gravity(direction), sweep, at(x, y)));
    }
    for (x, y) in [(-30.0, -40.0), (0.0, -135.0), (4.0, -100.0), (120.0, -135.0)] {
        commands.spawn((Crate, Body::new(26.0, 26.0), at(x, y)));
    }
    for (number, x) in [-270.0, -160.0, 60.0, 270.0].into_iter().enumerate() {
        let (key, door) = (Gives::new(["key"]), Door::needing(["key"]).spending());
        let id = |kind: &str| SaveId::new(format!("{kind} {number}"));
        commands.spawn((Sensor::rectangle(12.0, 12.0), key, id("key"), at(x, -110.0)));
        commands.spawn((Solid::rectangle(8.0, 40.0), door, id("door"), at(0.9 * x, -20.0)));
    }
    commands.spawn((Sensor::rectangle(30.0, 8.0), Zone::Hazard, at(275.0, 186.0)));
    commands.spawn((Character, Body::new(18.0, 18.0), Sensor::body(), at(-80.0, -50.0)));
    for (handle, x) in [-200.0, 200.0].into_iter().enumerate() {
        commands.spawn((
            Player(handle),
            Character,
            Body::new(24.0, 33.0),
            (Contacts::default(), Inventory::default(), Respawn::default()),
            at(x, -100.0),
        ));
    }
}

fn fill_intents(inputs: Res<PlayerInputs<Config>>, mut players: Query<(&Player, &mut Intent)>) {
    for (player, mut intent) in &mut players {
        let is_held = |button: u8| inputs[player.0].0 & button != 0;
        let axis = |less, more| f32::from(is_held(more)) - f32::from(is_held(less));
        intent.set_movement(vec2(axis(LEFT, RIGHT), axis(DOWN, UP)));
        intent.set_jump(is_held(JUMP));
        intent.set_dash(is_held(DASH));
    }
}

/// A beetle that turns at ledges, and hops when it is touched.
fn patrol(space: SpatialQuery, mut beetles: Query<(Entity, &Facing, &Sensed, &mut Intent)>) {
    for (beetle, facing, touches, mut intent) in &mut beetles {
        let way = facing.sign();
        let must_turn = space.is_ledge_ahead(beetle, way) || space.is_wall_ahead(beetle, way);
        intent.set_movement(vec2(if must_turn { -0.3 * way } else { 0.3 * way }, 0.0));
        intent.set_jump(!touches.is_empty());
    }
}
