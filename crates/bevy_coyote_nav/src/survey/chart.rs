//! Finds the spots in a chunk, by putting a character down on each floor, ladder and pool.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_coyote::{CardinalDir, PlacedSolid, SolidPiece};

use super::{MOST_SPOTS, Notes, Surveyor};
use crate::{
    area::{order, point, touches},
    graph::{Footing, Place, SpotId},
    trial::{
        pilot::Pilot,
        state::{Input, State},
        timeline::may_float,
    },
};

/// Where in a column a body is tried, in units from its middle.
const SHIFTS: [f32; 5] = [0.0, -0.25, 0.25, -0.49, 0.49];

/// The search of one chunk, for one gravity and one moment.
struct Chart<'a, 'b> {
    pilot: &'a mut Pilot<'b>,
    chunk: Rect,
    falls: CardinalDir,
    /// The track that the spots must be on, and the tick at which they are there.
    ride: Option<(usize, u32)>,
    found: &'a mut Vec<Place>,
}

impl Surveyor<'_> {
    /// Says whether all of an area is charted. If it is not, this charts one chunk of it.
    pub(super) fn chart(&mut self, area: Rect) -> bool {
        let charted = &mut self.survey.charted;
        let Some(chunk) = self.graph.chunks_in(area).find(|chunk| !charted.contains(chunk)) else {
            return true;
        };
        charted.insert(chunk);
        self.overhead += 10 + self.timelines[0].world.solids.len() as u64 / 16;
        let mut found = self.find_spots(self.graph.area_of(chunk));
        let tolerance = 0.02 * self.graph.profile.gait.unit;
        for id in self.graph.in_chunk(chunk).to_vec() {
            let old = self.graph[id].place;
            let is_same = |new: &Place| {
                new.is_with(&old)
                    && new.footing == old.footing
                    && old.walk_to(new).abs_diff_eq(Vec2::ZERO, tolerance)
            };
            match found.iter().position(is_same) {
                Some(index) => _ = found.remove(index),
                None => self.remove(id),
            }
        }
        for place in found {
            self.add(place);
        }
        false
    }

    fn add(&mut self, place: Place) {
        if self.graph.len() >= MOST_SPOTS {
            return self.survey.is_cut_short = true;
        }
        let id = self.graph.add(place);
        self.survey.notes.resize_with(self.graph.capacity(), default);
        self.survey.notes[id as usize] = Notes { area: point(place.position), ..default() };
    }

    fn remove(&mut self, id: SpotId) {
        self.graph.remove(id);
        Arc::make_mut(&mut self.survey.components).forget(id);
        self.survey.queue.retain(|(spot, _)| *spot != id);
        self.survey.aims.retain(|&(from, to)| from != id && to != id);
        self.survey.notes[id as usize] = default();
    }

    fn find_spots(&mut self, chunk: Rect) -> Vec<Place> {
        let ([still, moving], mut found) = (&mut *self.timelines, Vec::new());
        let around = chunk.inflate(self.graph.profile.build.body.size.max_element());
        let mut pilots = [Pilot::new(still, self.graph), Pilot::new(moving, self.graph)];
        for &falls in &self.survey.gravities {
            let [still, moving] = &mut pilots;
            Chart { pilot: still, chunk, falls, ride: None, found: &mut found }
                .still_things(around);
            for track in 0..moving.timeline.tracks.len() {
                let mover = &moving.timeline.tracks[track].mover;
                let is_here = mover.is_solid && touches(mover.sweep, around);
                for stage in 0..mover.stages(moving.gait.unit) * u32::from(is_here) {
                    let ride = Some((track, moving.tick_of(track, stage)));
                    Chart { pilot: moving, chunk, falls, ride, found: &mut found }.mover(around);
                }
            }
        }
        found
    }
}

impl Chart<'_, '_> {
    fn still_things(&mut self, around: Rect) {
        let world = &self.pilot.timeline.world;
        let mut pieces: Vec<_> =
            world.solids.iter().flat_map(|one| self.pieces_of(one, around)).collect();
        pieces.sort_by_cached_key(|piece| {
            piece.corners.iter().copied().map(order).collect::<Vec<_>>()
        });
        let pools =
            world.zones.iter().filter(|(zone, area)| may_float(*zone) && touches(*area, around));
        let pools: Vec<Rect> = pools.map(|(_, area)| area).collect();
        pieces.iter().for_each(|piece| self.floors(piece, Vec2::ZERO));
        // A climber is drawn to the middle of any ladder that is not much wider than itself.
        let (unit, width) = (self.pilot.gait.unit, self.pilot.graph.profile.build.body.size.x);
        let ladders = pieces.iter().filter(|piece| piece.is_ladder);
        ladders.for_each(|ladder| self.holds(ladder.bounds(), unit.max(2.5 * width)));
        pools.into_iter().for_each(|area| self.holds(area, unit));
    }

    fn mover(&mut self, around: Rect) {
        let Some((track, tick)) = self.ride else { return };
        let timeline = &mut *self.pilot.timeline;
        timeline.place(track, [tick; 2], timeline.tracks[track].mover.sweep);
        let timeline = &*self.pilot.timeline;
        let Some(placed) = timeline.world.solids.find(timeline.tracks[track].entity) else {
            return;
        };
        let origin = placed.position;
        self.pieces_of(placed, around).iter().for_each(|piece| self.floors(piece, origin));
    }

    /// Those that block the body, in the world's coordinates.
    fn pieces_of(&self, placed: PlacedSolid, region: Rect) -> Vec<SolidPiece> {
        if !placed.solid.layers().intersects(self.pilot.graph.profile.build.body.blocked_by) {
            return Vec::new();
        }
        let mut pieces = placed.solid.joined_pieces_in(region.translate(-placed.position));
        let corners = pieces.iter_mut().flat_map(|piece| &mut piece.corners);
        corners.for_each(|corner| *corner += placed.position);
        pieces
    }

    /// Tries one spot in each column that the piece's top crosses. Columns start at `origin`.
    fn floors(&mut self, piece: &SolidPiece, origin: Vec2) {
        let (unit, falls) = (self.pilot.gait.unit, self.falls);
        let half = 0.5 * self.pilot.graph.profile.build.body.size;
        let (origin, chunk) = (falls.to_body(origin).x, falls.rect_to_body(self.chunk));
        // Anticlockwise, the edges that face up run leftwards.
        let edges = piece.edges().map(|(right, left)| [left, right].map(|end| falls.to_body(end)));
        for [left, right] in
            edges.filter(|[left, right]| 3.0 * (right.x - left.x) > (right.y - left.y).abs())
        {
            let height = |x: f32| {
                left.y
                    + (right.y - left.y) * (x.clamp(left.x, right.x) - left.x) / (right.x - left.x)
            };
            let span = [left.x.max(chunk.min.x - unit), right.x.min(chunk.max.x + unit)];
            let [first, end] = span.map(|x| (x - origin) / unit);
            for column in (first + 0.01).floor() as i64..(end - 0.01).ceil() as i64 {
                let middle = origin + (column as f32 + 0.5) * unit;
                let inset = (0.5 * half.x).min(0.5 * (right.x - left.x));
                let middle = middle.max(left.x + inset).min(right.x - inset);
                let at = |x: f32| vec2(x, height(x - half.x).max(height(x + half.x)) + half.y);
                if self.owns(at(middle)) && !self.has_spot_by(at(middle), 0.4) {
                    let places = SHIFTS.map(|shift| middle + shift * unit).into_iter();
                    let mut places =
                        places.filter(|x| (left.x - half.x..right.x + half.x).contains(x));
                    places.any(|x| self.try_at(at(x), false));
                }
            }
        }
    }

    /// Fills a ladder or a pool with spots, from its top down, in columns of about this width.
    fn holds(&mut self, area: Rect, column: f32) {
        let (unit, falls) = (self.pilot.gait.unit, self.falls);
        let (area, chunk) = (falls.rect_to_body(area), falls.rect_to_body(self.chunk));
        let top = area.max.y - 0.25 * self.pilot.graph.profile.build.body.size.y;
        let spacing = vec2(area.width() / (area.width() / column).round().max(1.0), -unit);
        let corner = vec2(area.min.x + 0.5 * spacing.x, top);
        let cells = area.intersect(chunk);
        let [first, last] = [vec2(cells.min.x, cells.max.y), vec2(cells.max.x, cells.min.y)]
            .map(|end| ((end - corner) / spacing).floor().as_i64vec2());
        for cell in (first.y..=last.y)
            .flat_map(|y| (first.x..=last.x).map(move |x| vec2(x as f32, y as f32)))
        {
            let at = corner + cell * spacing;
            if area.contains(at) && self.owns(at) && !self.has_spot_by(at, 0.4) {
                self.try_at(at, true);
            }
        }
    }

    fn owns(&self, at: Vec2) -> bool {
        let graph = self.pilot.graph;
        graph.chunk_of(self.falls.to_world(at)) == graph.chunk_of(self.chunk.center())
    }

    fn has_spot_by(&self, at: Vec2, share: f32) -> bool {
        let (at, reach) = (self.falls.to_world(at), share * self.pilot.gait.unit);
        let moment = self
            .ride
            .map(|(track, tick)| (self.pilot.timeline.tracks[track].mover.id, track, tick));
        let is_now = |place: &Place| match (place.ride, moment) {
            (Some(ride), Some((id, track, tick))) => {
                ride.mover == id && self.pilot.tick_of(track, ride.stage) == tick
            }
            (own, other) => own.is_none() && other.is_none(),
        };
        let mut same = self.found.iter().filter(|place| place.falls == self.falls);
        same.any(|place| place.position.abs_diff_eq(at, reach) && is_now(place))
    }

    /// Adds a spot, if a character that is put at a place in its own frame stays there unharmed.
    fn try_at(&mut self, at: Vec2, is_hold: bool) -> bool {
        let (graph, position) = (self.pilot.graph, self.falls.to_world(at));
        let ridden = self.ride.map(|(track, _)| self.pilot.timeline.tracks[track].mover.id);
        let tick = self.ride.map_or(0, |(_, tick)| tick);
        let mut state =
            State { tick, ridden, ..graph.profile.build.state_at(position, self.falls) };
        let is_alive = self.pilot.timeline.step(&mut state, Input::new(0.0, is_hold.into(), 0));
        let is_there = state.is_supported() && state.is_suspended() == is_hold;
        if !(is_alive
            && is_there
            && state.position().abs_diff_eq(position, 0.5 * self.pilot.gait.unit))
        {
            return false;
        }
        let mut place = self.pilot.place_of(&state);
        if let Some((ride, (track, _))) = place.ride.as_mut().zip(self.ride) {
            let before =
                self.pilot.timeline.position_of(track, &State { tick, ..state.clone() }, 0);
            (place.position, ride.anchor) = (place.position + before - ride.anchor, before);
        } else if place.footing == Footing::Suspended || state.floor_speed != 0.0 {
            // A conveyor or a ladder has moved it a little, and by more with other rules.
            place.position = position;
        }
        let is_new = !self.has_spot_by(self.falls.to_body(place.position), 0.2);
        let is_ours = place.mover() == ridden && self.owns(self.falls.to_body(place.position));
        self.found.extend((is_new && is_ours).then_some(place));
        is_ours
    }
}
