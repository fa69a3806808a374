//! Where rooms are, and which are near a place.

use bevy::prelude::*;
use bevy_coyote::{Shuttle, Turning};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use super::WorldRoom;
use crate::error::quoted;

const MOST_OVERLAPS: usize = 10;

/// Each room, by all the space that its things can be in.
#[derive(Debug, Default)]
pub(super) struct RoomIndex(RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>);

impl RoomIndex {
    pub fn of(rooms: &[WorldRoom]) -> Self {
        Self::of_boxes(rooms.iter().map(reach))
    }

    fn of_boxes(boxes: impl Iterator<Item = Rect>) -> Self {
        let entry = |(index, area)| GeomWithData::new(Rectangle::from_aabb(envelope(area)), index);
        Self(RTree::bulk_load(boxes.enumerate().map(entry).collect()))
    }

    pub fn near(&self, area: Rect) -> impl Iterator<Item = usize> {
        let is_real = area.min.is_finite() && area.max.is_finite();
        let found = is_real.then(|| self.0.locate_in_envelope_intersecting(envelope(area)));
        found.into_iter().flatten().map(|entry| entry.data)
    }
}

fn envelope(Rect { min, max }: Rect) -> AABB<[f64; 2]> {
    AABB::from_corners(min.as_dvec2().into(), max.as_dvec2().into())
}

/// A platform may travel far from its room, and a tile may hang over the edge.
fn reach(room: &WorldRoom) -> Rect {
    let Ok(level) = &room.level else { return room.bounds };
    let swept =
        |shape: Rect, position: Vec2, shuttle: Option<&Shuttle>, turning: Option<Turning>| {
            let radius = Vec2::splat(shape.min.abs().max(shape.max.abs()).length());
            let shape = turning.map_or(shape, |_| Rect { min: -radius, max: radius });
            let stops = shuttle.map_or(&[Vec2::ZERO][..], Shuttle::stops).iter();
            let path = stops.fold(Rect::EMPTY, |path, stop| {
                path.union_point(room.bounds.min + position + stop)
            });
            Rect { min: path.min + shape.min, max: path.max + shape.max }
        };
    let solids = level
        .solids
        .iter()
        .map(|one| swept(one.solid.bounds(), one.position, one.shuttle.as_ref(), one.turning));
    let zones = level.objects.iter().filter(|object| object.zone.is_some()).map(|one| {
        let shape =
            Rect { min: one.bounds.min - one.position(), max: one.bounds.max - one.position() };
        swept(shape, one.position(), one.shuttle.as_ref(), one.turning)
    });
    solids.chain(zones).fold(room.bounds, |all, one| all.union(one))
}

/// LDtk's depths and worlds lie on top of each other. Here each gets a place of its own, far
/// enough from the last that neither is seen from the other.
pub(super) fn set_apart<K: PartialEq>(rooms: &mut [WorldRoom], keys: impl Iterator<Item = K>) {
    let mut sheets = Vec::<(K, Vec<usize>)>::new();
    for (index, key) in keys.enumerate() {
        match sheets.iter_mut().find(|(known, _)| *known == key) {
            Some((_, members)) => members.push(index),
            None => sheets.push((key, vec![index])),
        }
    }
    let gap = 2.0 * rooms.iter().map(|room| room.bounds.width()).fold(0.0, f32::max);
    let mut edge = None;
    for (_, members) in sheets {
        let all = members.iter().fold(Rect::EMPTY, |all, &index| all.union(rooms[index].bounds));
        let shift = edge.map_or(0.0, |edge: f32| (edge + gap - all.min.x).round());
        for index in members {
            rooms[index].bounds.min.x += shift;
            rooms[index].bounds.max.x += shift;
        }
        edge = Some(all.max.x + shift);
    }
}

/// Warns of rooms that overlap, and blocks the place of each room that could not be read.
pub(super) fn check_overlaps(rooms: &mut [WorldRoom], warnings: &mut Vec<String>) {
    let (index, mut overlaps) = (RoomIndex::of_boxes(rooms.iter().map(|room| room.bounds)), 0);
    for own in 0..rooms.len() {
        let bounds = rooms[own].bounds;
        let covers = |&other: &usize| {
            rooms[other].level.is_ok() && !rooms[other].bounds.intersect(bounds).is_empty()
        };
        let first = index.near(bounds).filter(covers).min();
        match first {
            _ if rooms[own].level.is_err() => {
                rooms[own].is_blocked = first.is_none() && !bounds.is_empty()
            }
            Some(other) if other != own && overlaps < MOST_OVERLAPS => {
                let [one, other] = [other, own].map(|index| quoted(&rooms[index].name));
                warnings.push(format!(
                    "the rooms {one} and {other} overlap, and the solids of both block"
                ));
                overlaps += 1;
            }
            _ => {}
        }
    }
}
