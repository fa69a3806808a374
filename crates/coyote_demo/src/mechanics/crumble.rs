//! Slabs that give way soon after they are stood on, and come back.

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_coyote_levels::LevelObject;

use crate::{
    cues::{Cue, Effect, Look, Sheet},
    player::Player,
    run::React,
};

const SECONDS_TO_BREAK: f32 = 0.5;
const SECONDS_GONE: f32 = 2.0;

#[derive(Component)]
enum Slab {
    Whole,
    Cracked(Timer),
    Gone(Timer, Solid),
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(make).add_systems(FixedUpdate, crumble.in_set(React));
}

fn look(object: &LevelObject, frames: &'static [usize]) -> Look {
    Sheet::THINGS.look(frames).hanging(object.bounds.height())
}

fn make(added: On<Add, LevelObject>, mut commands: Commands, objects: Query<&LevelObject>) {
    if let Ok(object) = objects.get(added.entity)
        && object.class == "crumble"
    {
        commands.entity(added.entity).insert((Slab::Whole, look(object, &[16])));
    }
}

fn crumble(
    mut commands: Commands,
    time: Res<Time>,
    player: Single<(&Grounded, &Position, &Body), With<Player>>,
    mut slabs: Query<(Entity, &mut Slab, Option<&Solid>, &LevelObject)>,
) {
    let (grounded, position, body) = *player;
    let player = Rect::from_center_size(position.0, body.size);
    let after = |seconds| Timer::from_seconds(seconds, TimerMode::Once);
    for (entity, mut slab, solid, object) in &mut slabs {
        if let Slab::Cracked(timer) | Slab::Gone(timer, _) = &mut *slab
            && !timer.tick(time.delta()).is_finished()
        {
            continue;
        }
        match (&*slab, solid) {
            (Slab::Whole, _) if grounded.entity() == Some(entity) => {
                *slab = Slab::Cracked(after(SECONDS_TO_BREAK));
                commands.entity(entity).insert(look(object, &[17]).hopping());
            }
            (Slab::Cracked(_), Some(solid)) => {
                *slab = Slab::Gone(after(SECONDS_GONE), solid.clone());
                commands.entity(entity).remove::<Solid>().insert(Visibility::Hidden);
                commands.write_message(Effect(Cue::Break, object.bounds.center()));
            }
            (Slab::Gone(_, solid), _) if object.bounds.intersect(player).is_empty() => {
                let whole = (Slab::Whole, solid.clone(), look(object, &[16]));
                commands.entity(entity).insert((whole, Visibility::Inherited));
                commands.write_message(Effect(Cue::Puff, object.bounds.center()));
            }
            _ => {}
        }
    }
}
