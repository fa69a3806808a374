//! Water, and the places that turn gravity.

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_levels::LevelObject;

use super::{palette, sprites::Sheets};
use crate::cues::{Cue, Effect, Sheet};

const ARROW_EVERY: f32 = 24.0;
const ARROW_SPEED: f32 = 30.0;

/// It drifts along its own y, and starts again at the end of its zone.
#[derive(Component)]
struct Arrow {
    length: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(draw).add_systems(Update, (drift, splash));
}

fn draw(
    added: On<Add, LevelObject>,
    mut commands: Commands,
    objects: Query<&LevelObject>,
    sheets: Res<Sheets>,
) {
    let Ok(object) = objects.get(added.entity) else { return };
    let (mut zone, size) = (commands.entity(added.entity), object.bounds.size());
    match object.zone {
        Some(Zone::Water) => {
            // It is behind the rock, so its box may overlap that.
            let water = Sprite::from_color(palette::WATER.with_alpha(0.4), size);
            zone.with_child((water, Transform::from_xyz(0.0, 0.0, -30.0)));
            if object.properties.text("surface") != Some("none") {
                let line = Sprite::from_color(palette::ICE, size.with_y(1.0));
                zone.with_child((line, Transform::from_xyz(0.0, 0.5 * size.y, -29.0)));
            }
        }
        Some(Zone::Gravity { direction, .. }) => {
            let color = if direction == CardinalDir::Down { palette::SAND } else { palette::ICE };
            let (length, turn) = (direction.turn_size(size).y, direction.rotation());
            let behind = Transform::from_xyz(0.0, 0.0, -1.5).with_rotation(turn);
            let glow = Sprite::from_color(color.with_alpha(0.08), direction.turn_size(size));
            zone.with_children(|zone| {
                zone.spawn((glow, behind)).with_children(|glow| {
                    let count = (length / ARROW_EVERY).ceil().min(100.0);
                    for index in 0..count as usize {
                        let sprite = Sprite { color, ..sheets.sprite(Sheet::THINGS, 42) };
                        let place = Transform::from_xyz(0.0, index as f32 * length / count, 0.1);
                        glow.spawn((Arrow { length }, sprite, place));
                    }
                });
            });
        }
        _ => {}
    }
}

fn drift(time: Res<Time>, mut arrows: Query<(&Arrow, &mut Transform)>) {
    for (&Arrow { length }, mut place) in &mut arrows {
        let along = place.translation.y + 0.5 * length - ARROW_SPEED * time.delta_secs();
        place.translation.y = along.rem_euclid(length) - 0.5 * length;
    }
}

fn splash(
    bodies: Query<(&MovementState, &Position), (Changed<MovementState>, With<PlayerControls>)>,
    mut effects: MessageWriter<Effect>,
    mut was_swimming: Local<bool>,
) {
    for (&state, position) in &bodies {
        // A dash, or a walk on the bottom, is still in the water.
        let is_swimming = match state {
            MovementState::Swim => true,
            MovementState::Rise | MovementState::Fall => false,
            _ => *was_swimming,
        };
        if std::mem::replace(&mut *was_swimming, is_swimming) != is_swimming {
            effects.write(Effect(Cue::Splash, position.0));
        }
    }
}
