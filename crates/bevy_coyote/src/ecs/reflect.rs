//! Lets scenes and inspectors see each component, in an app that registers no type by itself.

use bevy::prelude::*;

use crate::{
    body::{
        Acceleration, Body, Grounded, Velocity,
        carry::{CarriedBy, Carrying},
        contacts::Contacts,
        modifier_stack::ModifierStack,
        modifiers::{Frozen, Modifiers},
        pushable::Crate,
        soft_push::SoftPush,
        state::BodyState,
    },
    character::{
        Character, Facing, MovementState, abilities::Abilities, intent::Intent,
        state::CharacterState,
    },
    ecs::{controls::PlayerControls, rooms::InRoom},
    position::{
        Position, Stride,
        sync::{RotationSync, TransformSync},
    },
    progress::{
        door::Door,
        inventory::{Gives, Inventory},
        respawn::Respawn,
        room::{Room, ViewedArea},
        used::{Progress, SaveId, Used},
    },
    sense::{
        caveat::Caveats,
        polygon::SensorPolygon,
        sensor::{Sensed, Sensor},
        zone::Zone,
    },
    solid::{Solid, moving::Moving, shuttle::Shuttle, turning::Turning},
    tuning::{DefaultTuning, Tuning},
};

pub(super) fn register(app: &mut App) {
    // A tuple registers each of its members.
    app.register_type::<(Body, Position, Velocity, Acceleration, Grounded, BodyState, Stride)>()
        .register_type::<(Contacts, Modifiers, ModifierStack, Frozen, Tuning, DefaultTuning)>()
        .register_type::<(Crate, SoftPush, CarriedBy, Carrying)>()
        .register_type::<(Character, CharacterState, Intent, Facing, MovementState, Abilities)>()
        .register_type::<(PlayerControls, TransformSync, RotationSync)>()
        .register_type::<(Solid, Moving, Shuttle, Turning)>()
        .register_type::<(Sensor, Sensed, SensorPolygon, Zone, Caveats)>()
        .register_type::<(Inventory, Gives, Door, Used, SaveId, Progress, Respawn)>()
        .register_type::<(Room, InRoom, ViewedArea)>();
}
