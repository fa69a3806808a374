//! Blocks to hit from below: a bonus block gives a coin, and a brick breaks.

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_levels::LevelObject;

use crate::{
    cues::{Cue, Effect, Sheet},
    game::{React, Run},
    player::Player,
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
    contacts: Single<&Contacts, With<Player>>,
    blocks: Query<(&Block, &Transform)>,
    mut run: ResMut<Run>,
) {
    let Some(hit) = contacts.overhead() else { return };
    match blocks.get(hit.entity) {
        Ok((Block::Bonus, place)) => {
            run.coins += 1;
            let used = Sheet::THINGS.look(&[9]).hopping();
            commands.entity(hit.entity).remove::<Block>().insert(used);
            commands.write_message(Effect(Cue::Bump, place.translation.xy()));
        }
        Ok((Block::Brick, place)) => {
            commands.entity(hit.entity).despawn();
            commands.write_message(Effect(Cue::Break, place.translation.xy()));
        }
        Err(_) => {}
    }
}
