//! At the end of a story, the pups come out of the den.

use bevy::prelude::*;
use bevy_coyote::prelude::*;

use crate::{
    cues::{Look, Sheet},
    run::{Finished, Levels, Run},
};

const PUP: Look = Sheet::THINGS.look(&[39, 40]).at_rate(6.0);
const HEART: Look = Sheet::THINGS.look(&[41]);

/// A child of the den, which goes from its door to this far from it.
#[derive(Component)]
struct Joy {
    across: f32,
    floor: f32,
    is_pup: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(come_out).add_systems(Update, dance);
}

fn come_out(
    _: On<Finished>,
    mut commands: Commands,
    (levels, run): (Res<Levels>, Res<Run>),
    zones: Query<(Entity, &Zone, &Sensor)>,
) {
    let dens =
        zones.iter().filter(|(_, zone, _)| **zone == Zone::Goal && levels.ends_story(run.level));
    for (den, _, sensor) in dens {
        let floor = 8.0 - 0.5 * sensor.size.unwrap_or_default().y;
        for across in [-62.0, -44.0, 26.0] {
            let facing = if across < 0.0 { Facing::Right } else { Facing::Left };
            commands.spawn((Joy { across, floor, is_pup: true }, PUP, facing, ChildOf(den)));
            commands.spawn((Joy { across, floor, is_pup: false }, HEART, ChildOf(den)));
        }
    }
}

fn dance(mut joys: Query<(&Joy, &Look, &mut Transform, &mut Sprite)>) {
    for (joy, look, mut place, mut sprite) in &mut joys {
        let beat = look.age + 0.013 * joy.across;
        let height = match joy.is_pup {
            true => 10.0 * (5.0 * beat).sin().abs(),
            false => {
                let rise = (0.6 * beat).rem_euclid(1.0);
                sprite.color.set_alpha((2.0 - 2.0 * rise).min(look.age));
                14.0 + 26.0 * rise
            }
        };
        place.translation = vec3(joy.across * look.age.min(1.0), joy.floor + height, 1.0).round();
    }
}
