//! Setting the game back to a recorded moment.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_coyote::prelude::*;

use crate::{Lab, MovedByPanel};

type Moves = (Or<(With<Shuttle>, With<Turning>)>, Without<Body>);
type MoverData = (Entity, &'static Position, Option<&'static Shuttle>, Option<&'static Turning>);

/// A solid or a zone that the kit moves, at the end of a tick.
#[derive(Clone)]
pub(crate) struct Mover {
    entity: Entity,
    position: Vec2,
    shuttle: Option<Shuttle>,
    turning: Option<Turning>,
}

#[derive(SystemParam)]
pub(crate) struct Movers<'w, 's>(Query<'w, 's, MoverData, Moves>);

impl Movers<'_, '_> {
    pub fn within(&self, region: Rect) -> Vec<Mover> {
        self.0
            .iter()
            .filter(|(_, position, ..)| region.contains(position.0))
            .map(Mover::of)
            .collect()
    }
}

impl Mover {
    fn of(
        (entity, position, shuttle, turning): (
            Entity,
            &Position,
            Option<&Shuttle>,
            Option<&Turning>,
        ),
    ) -> Self {
        Self { entity, position: position.0, shuttle: shuttle.cloned(), turning: turning.copied() }
    }

    /// One that is too far away to be recorded must stay in step with those that are not.
    fn run_back(&mut self, ticks: u32, timestep: Duration) {
        if let Some(shuttle) = self.shuttle.as_mut().filter(|own| !own.starts_when_stood_on()) {
            let (origin, then) =
                (shuttle.origin(self.position), shuttle.ticks().saturating_sub(ticks));
            *shuttle = shuttle.at_start();
            self.position = shuttle.advance_by(origin, timestep, then.into());
        }
        if let Some(turning) = &mut self.turning {
            let then = turning.ticks().saturating_sub(ticks);
            *turning = turning.at_start();
            turning.advance_by(timestep, then.into());
        }
    }

    fn put_back(self, mut entity: EntityWorldMut) {
        entity.reborrow_scope(|entity| Teleport::to(self.position).apply(entity));
        self.shuttle.into_iter().for_each(|shuttle| _ = entity.insert(shuttle));
        self.turning.into_iter().for_each(|turning| _ = entity.insert(turning));
    }
}

/// Makes the rewound moment the present, for the body, its neighbours and all that the kit moves.
pub(crate) fn play_from_cursor(world: &mut World) {
    let Lab { body, recording, playback, retake, .. } = world.resource_mut::<Lab>().into_inner();
    let Some((body, cursor)) = body.zip(playback.cursor(recording)) else { return };
    // The frame before the cursor has the movers as they were when this one began.
    let future = recording.frames.split_off(cursor.max(1));
    let Some((frame, last)) = future.front().zip(recording.frames.back()) else { return };
    let recorded = last.movers.clone();
    (playback.ticks_back, *retake) = (0, None);
    recording.count += 1;

    let mut all = world.query_filtered::<MoverData, Moves>();
    for mut mover in all.iter(world).map(Mover::of).collect::<Vec<_>>() {
        match recorded.iter().find(|own| own.entity == mover.entity) {
            Some(own) => mover = own.clone(),
            None => mover.run_back(future.len() as u32, frame.rules.timestep()),
        }
        let entity = world.entity_mut(mover.entity);
        mover.put_back(entity);
    }
    let neighbours = frame.neighbours.iter().filter_map(|actor| Some((actor.entity()?, actor)));
    for (entity, actor) in neighbours.chain([(body, &frame.before)]) {
        if let Ok(mut entity) = world.get_entity_mut(entity) {
            actor.write_to(&mut entity);
        }
    }
    // A hand needs time to get from the mouse to the keys.
    match world.get::<PlayerControls>(body) {
        Some(_) => world.resource_mut::<Lab>().playback.waits_for_press = true,
        None => world.resource_mut::<Time<Virtual>>().unpause(),
    }
    world.trigger(MovedByPanel { entity: body });
}

/// Puts a body at a place, at rest.
pub(crate) fn place(commands: &mut Commands, lab: &mut Lab, position: Vec2) {
    if let Some(Ok(mut body)) = lab.body.map(|body| commands.get_entity(body)) {
        body.queue_silenced(Teleport::to(position)).trigger(|entity| MovedByPanel { entity });
        (lab.playback.ticks_back, lab.arcs) = default();
    }
}
