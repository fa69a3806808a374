//! Characters push crates.

use bevy::prelude::*;

use crate::{
    body::{Body, Grounded, Velocity, pushable::Crate, state::BodyState},
    character::{Character, state::CharacterState},
    collision::nearby::Nearby,
    position::Position,
    solid::{index::Solids, placed::Mobility},
    tick::IsFree,
    tuning::rule_book::{OwnRules, RuleBook},
};

/// Gives each crate the speed of the characters that are walking into it.
pub(crate) fn push_crates(
    book: RuleBook,
    solids: Res<Solids>,
    characters: Query<
        (Entity, &Body, &Position, &Grounded, &BodyState, &CharacterState, Option<&OwnRules>),
        (With<Character>, IsFree),
    >,
    crates: Query<(), With<Crate>>,
    mut velocities: Query<&mut Velocity, IsFree>,
    mut pushes: Local<Vec<(Entity, f32)>>,
) {
    if crates.is_empty() {
        return;
    }
    // The list is kept only for its memory.
    pushes.clear();
    for (entity, body, position, grounded, state, character, own) in &characters {
        let (rules, side) = (book.of(own), character.input.x.signum());
        if !grounded.is_grounded() || !state.has_wall(character.input.x) {
            continue;
        }
        let fastest = rules.tuning.run.speed * rules.tuning.run.push * grounded.surface().run_speed;
        let speed = velocities.get(entity).map_or(0.0, |velocity| velocity.x * side).min(fastest);
        let filter = body.filter(Some(entity));
        let mut nearby = Nearby::new(&solids, body.legal_size(), filter, rules.floor_normal_y);
        nearby.rewound = true;
        nearby.gather(position.0, Vec2::ZERO);
        for part in nearby.walls(position.0, side) {
            if speed > 0.0 && matches!(part.placed.mobility, Mobility::Body { pushable: true }) {
                pushes.push((part.placed.entity, speed * side));
            }
        }
    }

    // The hardest push from each side counts, so that the order of the pushers does not.
    pushes.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    for pushes in pushes.chunk_by(|a, b| a.0 == b.0) {
        let ((entity, leftmost), (_, rightmost)) = (pushes[0], pushes[pushes.len() - 1]);
        if let Ok(mut velocity) = velocities.get_mut(entity) {
            let push = leftmost.min(0.0) + rightmost.max(0.0);
            // A crate that was kicked the same way is not held back.
            if velocity.x * push <= push * push {
                velocity.x = push;
            }
        }
    }
}
