//! Blocks to hit from below, or with a ground pound: a bonus block gives a coin, and a brick breaks.

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_levels::LevelObject;

use crate::{
    cues::{Cue, Effect, Sheet},
    player::Player,
    run::{React, Run},
};

#[derive(Component)]
enum Block {
    Bonus,
    Brick,
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make).add_systems(FixedUpdate, hit.in_set(React));
}

fn make(added: On<Add, LevelObject>, mut commands: Commands, objects: Query<&LevelObject>) {
    let block = match objects.get(added.entity).map(|object| object.class.as_str()) {
        Ok("bonus") => (Block::Bonus, Sheet::THINGS.look(&[8])),
        Ok("brick") => (Block::Brick, Sheet::THINGS.look(&[10])),
        _ => return,
    };
    commands.entity(added.entity).insert(block);
}

fn hit(
    mut commands: Commands,
    player: Single<(&Contacts, &Grounded, &MovementState), With<Player>>,
    blocks: Query<(&Block, &GlobalTransform)>,
    mut run: ResMut<Run>,
) {
    let (contacts, grounded, state) = *player;
    let pounded = grounded.entity().filter(|_| *state == MovementState::GroundPound);
    let Some(block) = contacts.overhead().map(|hit| hit.entity).or(pounded) else { return };
    match blocks.get(block) {
        Ok((Block::Bonus, place)) => {
            run.coins += 1;
            let used = Sheet::THINGS.look(&[9]).hopping();
            commands.entity(block).remove::<Block>().insert(used);
            commands.write_message(Effect(Cue::Bump, place.translation().xy()));
        }
        Ok((Block::Brick, place)) => {
            commands.entity(block).despawn();
            commands.write_message(Effect(Cue::Break, place.translation().xy()));
        }
        Err(_) => {}
    }
}
