//! Spawns the rooms that an explorer could reach, and despawns those that are far from all.

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_coyote::{
    Acceleration, Body, BodyState, Position, Stride, Tuning, Velocity, progress::ViewedArea,
    tuning::DefaultTuning,
};

use super::{
    explorer::Explorer,
    relocate::follow_root,
    world_root::{SpawnedWorld, WorldRoot, corner_of},
};

/// A room goes at this many times the range, so that walking to and fro at its limit costs nothing.
const KEPT_WITHIN: f32 = 1.5;

#[derive(QueryData)]
pub(super) struct Traveller {
    body: &'static Body,
    position: &'static Position,
    motion: (&'static Velocity, &'static Acceleration, &'static Stride, &'static BodyState),
    tuning: Option<&'static Tuning>,
}

impl TravellerItem<'_, '_> {
    /// A box that it cannot leave in this tick at the speed that it has, with a margin.
    pub fn reach(&self, margin: f32, seconds: f32, fallback: &Tuning) -> Rect {
        let (velocity, acceleration, stride, state) = self.motion;
        let gravity = self.tuning.unwrap_or(fallback).body.gravity.abs();
        let speed = velocity.length()
            + state.launch_speed(gravity)
            + (acceleration.length() + gravity) * seconds;
        let travel = 2.0 * (speed * seconds + stride.motion().length());
        let half = self.body.size.abs().max_element()
            + margin
            + if travel.is_finite() { travel } else { 0.0 };
        Rect { min: self.position.0 - half, max: self.position.0 + half }
    }
}

pub(super) fn from_corner(area: Rect, corner: Vec2) -> Rect {
    Rect { min: area.min - corner, max: area.max - corner }
}

/// Kept only for their memory.
#[derive(Default)]
pub(super) struct Scratch {
    areas: Vec<Rect>,
    wanted: Vec<usize>,
}

pub(super) fn stream_rooms(
    mut commands: Commands,
    mut worlds: Query<(Entity, &WorldRoot, &mut SpawnedWorld)>,
    (explorers, views): (Query<(&Explorer, Traveller)>, Query<&ViewedArea>),
    (parents, children, transforms): (Query<&ChildOf>, Query<&Children>, Query<&Transform>),
    bodies: Query<&Position, With<Body>>,
    tuning: Option<Res<DefaultTuning>>,
    mut scratch: Local<Scratch>,
) {
    let (Scratch { areas, wanted }, Some(tuning)) = (&mut *scratch, tuning) else { return };
    for (root, settings, mut world) in &mut worlds {
        let Some(start) = world.start_room() else { continue };
        let (tile, start) = (world.tile(), start.bounds);
        let lineage = [root].into_iter().chain(parents.iter_ancestors(root));
        let corner = corner_of(lineage.filter_map(|entity| transforms.get(entity).ok()));
        let (seconds, file) = (world.timestep.as_secs_f32(), world.live.file.clone());
        let world = world.bypass_change_detection();
        world.move_to(corner, &mut commands);

        let mut find = |factor: f32, wanted: &mut Vec<usize>| {
            let range = |explorer: &Explorer| factor * tile * explorer.legal_range();
            areas.clear();
            areas.extend(explorers.iter().map(|(explorer, body)| {
                from_corner(body.reach(range(explorer), seconds, &tuning.0), corner)
            }));
            areas.extend(explorers.is_empty().then(|| start.inflate(range(&default()))));
            areas.extend(views.iter().filter_map(|view| Some(from_corner(view.0?, corner))));
            wanted.clear();
            for &area in &*areas {
                for index in file.indices_near(area) {
                    // The far end of a way is there before it is needed, with its art.
                    let ways = file.rooms()[index]
                        .ways()
                        .filter(|[way, _]| !way.intersect(area).is_empty());
                    wanted.extend(ways.flat_map(|[_, end]| file.indices_near(end)).chain([index]));
                }
            }
            wanted.extend(
                settings.has_all_rooms.then(|| 0..file.rooms().len()).into_iter().flatten(),
            );
            wanted.sort_unstable();
        };

        find(1.0, wanted);
        // The game may have despawned one.
        world.live.spawned.retain(|_, room| transforms.contains(*room));
        for &index in &*wanted {
            if !world.live.spawned.contains_key(&index) {
                world.spawn_room(index, root, &mut commands);
            }
        }
        if world.live.spawned.keys().all(|index| wanted.binary_search(index).is_ok()) {
            continue;
        }
        find(KEPT_WITHIN, wanted);
        world.live.spawned.retain(|index, &mut room| {
            // A crate or an enemy may have followed an explorer out of its room.
            let is_near = |at: &Position| areas.iter().any(|area| area.contains(at.0 - corner));
            let has_body_near =
                || children.iter_descendants(room).any(|part| bodies.get(part).is_ok_and(is_near));
            let stays = wanted.binary_search(index).is_ok() || has_body_near();
            if !stays {
                commands.entity(room).try_despawn();
            }
            stays
        });
    }
}

/// The platforms of the rooms that may be spawned next catch up a little at a time. Far rooms cost
/// nothing until then.
pub(super) fn count_tick(
    mut worlds: Query<&mut SpawnedWorld>,
    explorers: Query<(&Explorer, &Position)>,
    time: Res<Time>,
) {
    const READY_WITHIN: f32 = 2.5;
    const TICKS_AT_ONCE: u64 = 8192;
    for mut world in &mut worlds {
        let tile = world.tile();
        let SpawnedWorld { ticks, timestep, live } = world.bypass_change_detection();
        (*ticks, *timestep) = (*ticks + 1, time.delta());
        let near = explorers.iter().flat_map(|(explorer, position)| {
            let range = Vec2::splat(READY_WITHIN * tile * explorer.legal_range());
            let centre = position.0 - live.corner;
            live.file.indices_near(Rect { min: centre - range, max: centre + range })
        });
        let next = near.map(|index| (live.movers[index].ticks() + TICKS_AT_ONCE, index)).min();
        if let Some((until, index)) = next.filter(|(until, _)| until <= ticks) {
            live.movers[index].catch_up(until, *timestep);
        }
    }
}

impl SpawnedWorld {
    /// What an explorer's range is counted in.
    fn tile(&self) -> f32 {
        let level = self.start_room().and_then(|room| room.level.as_ref().ok());
        level.map_or(0.0, |level| level.tile_size.max_element())
    }

    fn move_to(&mut self, corner: Vec2, commands: &mut Commands) {
        let offset = corner - std::mem::replace(&mut self.live.corner, corner);
        if offset != Vec2::ZERO {
            self.live.movers.iter_mut().for_each(|movers| movers.shift(offset));
            commands.queue(move |world: &mut World| follow_root(world, offset));
        }
    }
}
