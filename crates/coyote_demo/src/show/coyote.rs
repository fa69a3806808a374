//! The player's frames, and its squash and stretch.

use bevy::{prelude::*, sprite::Anchor};
use bevy_coyote::prelude::*;

use super::sprites::Sheets;
use crate::{
    cues::Sheet,
    player::{Dying, Player},
    run::{Run, is_moving},
};

/// The sprite is a child that stands at the body's feet, so that it squashes towards the floor.
#[derive(Component, Default)]
struct Coyote {
    /// In frames. A run's goes by distance, so that the feet keep up with the sliders.
    step: f32,
    /// Above zero it is tall and thin, and below it is flat and wide.
    stretch: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(dress).add_systems(Update, (squash, pose).chain().run_if(is_moving));
}

fn dress(added: On<Add, Player>, mut commands: Commands, sheets: Res<Sheets>) {
    let sprite = (Coyote::default(), sheets.sprite(Sheet::COYOTE, 0), Anchor::BOTTOM_CENTER);
    commands.entity(added.entity).insert(Visibility::Inherited).with_child(sprite);
}

fn squash(
    time: Res<Time>,
    mut jumps: MessageReader<Jumped>,
    mut landings: MessageReader<Landed>,
    mut dashes: MessageReader<Dashed>,
    coyote: Single<(&mut Coyote, &ChildOf)>,
) {
    let (mut coyote, &ChildOf(player)) = coyote.into_inner();
    coyote.stretch.smooth_nudge(&0.0, 12.0, time.delta_secs());
    for landing in landings.read().filter(|landing| landing.entity == player) {
        coyote.stretch = -(landing.speed / 1200.0).min(0.35);
    }
    for _ in jumps.read().filter(|jump| jump.entity == player) {
        coyote.stretch = 0.3;
    }
    for dash in dashes.read().filter(|dash| dash.entity == player) {
        coyote.stretch = 0.25 * (dash.direction.y.abs() - dash.direction.x.abs());
    }
    if coyote.stretch.abs() < 0.02 {
        coyote.stretch = 0.0;
    }
}

fn pose(
    time: Res<Time>,
    run: Res<Run>,
    player: Single<(&MovementState, &Facing, &Velocity, &Body, Has<Dying>), With<Player>>,
    coyote: Single<(&mut Coyote, &mut Sprite, &mut Transform)>,
) {
    let (state, facing, velocity, body, is_dying) = *player;
    let (mut coyote, mut sprite, mut place) = coyote.into_inner();
    let velocity = body.falls.to_body(velocity.0);
    let pace = velocity.length() / 9.0;
    let (frames, rate): (&[usize], f32) = match state {
        _ if is_dying => (&[22], 0.0),
        MovementState::Idle if run.is_over => (&[23, 0], 3.0),
        MovementState::Run | MovementState::Sprint => (&[4, 5, 6, 7, 8, 9], pace.max(6.0)),
        MovementState::Skid => (&[10], 0.0),
        MovementState::Rise | MovementState::Fall if velocity.y.abs() < 70.0 => (&[12], 0.0),
        MovementState::Rise => (&[11], 0.0),
        MovementState::Fall => (&[13], 0.0),
        MovementState::Glide => (&[12], 0.0),
        MovementState::GroundPound => (&[17], 0.0),
        MovementState::Swim => (&[17, 18], pace.max(3.0)),
        MovementState::WallSlide => (&[14], 0.0),
        MovementState::Dash => (&[15, 16], 16.0),
        MovementState::Crouch => (&[17, 18], pace),
        MovementState::Climb | MovementState::Custom => (&[19, 20], pace),
        MovementState::Hang => (&[21], 0.0),
        _ => (&[0, 1, 2, 3], 5.0),
    };
    // Twelve is a whole number of every cycle.
    coyote.step = (coyote.step + rate * time.delta_secs()) % 12.0;
    if let Some(atlas) = &mut sprite.texture_atlas {
        atlas.index = frames[coyote.step as usize % frames.len()];
    }
    sprite.flip_x = *facing == Facing::Left;
    place.rotation = body.falls.rotation();
    place.translation = (0.5 * body.size.y * body.falls.vector()).extend(0.0);
    place.scale = vec3(1.0 - coyote.stretch, 1.0 + coyote.stretch, 1.0);
}
