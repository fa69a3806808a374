//! The places where a character can stay, and the ways between them.

pub(crate) mod components;
pub(crate) mod paths;

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_coyote::CardinalDir;

use crate::{
    area::point,
    scene::terrain::Digest,
    trial::{leap::Leap, profile::Profile, state::Input},
};

/// Spots are found and filed in squares with sides of this many units.
const CHUNK: f32 = 8.0;

/// An edge costs this many seconds more for each time that it has failed in play.
pub(crate) const PENALTY: f32 = 2.0;

pub(crate) type SpotId = u32;

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub profile: Arc<Profile>,
    /// Each is shared, so that a snapshot costs little while the graph is changing.
    spots: Vec<Option<Arc<Spot>>>,
    free: Vec<SpotId>,
    chunks: HashMap<IVec2, Vec<SpotId>>,
    /// No two graphs that differ have the same one, even across a rollback. It is only for caches.
    stamp: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Spot {
    pub place: Place,
    pub edges: Vec<Edge>,
    /// Where each edge that ends here starts, and its cost.
    pub arrivals: Vec<(SpotId, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    /// The centre of a character that is there.
    pub position: Vec2,
    pub falls: CardinalDir,
    pub footing: Footing,
    pub ride: Option<Ride>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Footing {
    Floor,
    OneWay,
    /// On a ladder, or in water.
    Suspended,
}

/// A spot on a mover is only there at one moment of the mover's period.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ride {
    pub mover: Digest,
    pub stage: u32,
    /// The mover's position at that moment.
    pub anchor: Vec2,
}

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub to: SpotId,
    pub action: Action,
    pub seconds: f32,
    /// If it ends on another mover, the phase of that mover at which to set off.
    pub cue: Option<f32>,
    /// What a path pays for it: its seconds, a likely wait, and more if it has failed in play.
    pub cost: f32,
    pub failures: u8,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// Steering, with support all the way.
    Walk,
    /// The same, until the mover is at its next stage.
    Ride,
    Leap(Leap),
    /// Inputs that a search found, with the ticks that each is held for. They start from rest.
    Script(Arc<[(Input, u32)]>),
}

impl Edge {
    pub fn penalty(&self) -> f32 {
        PENALTY * f32::from(self.failures)
    }
}

impl Action {
    pub fn is_flight(&self) -> bool {
        matches!(self, Self::Leap(_) | Self::Script(_))
    }
}

impl Place {
    pub fn mover(&self) -> Option<Digest> {
        self.ride.map(|ride| ride.mover)
    }

    /// Whether both are on still ground, or on one mover at one moment.
    pub fn is_with(&self, other: &Self) -> bool {
        let moment = |place: &Self| place.ride.map(|ride| (ride.mover, ride.stage));
        self.falls == other.falls && moment(self) == moment(other)
    }

    /// In the frame of a character that is here.
    pub fn offset_to(&self, other: &Self) -> Vec2 {
        self.falls.to_body(other.position - self.position)
    }

    /// The same, without the motion of a mover that both are on.
    pub fn walk_to(&self, other: &Self) -> Vec2 {
        let motion = self.ride.zip(other.ride).map(|(from, to)| to.anchor - from.anchor);
        self.offset_to(other) - self.falls.to_body(motion.unwrap_or_default())
    }
}

impl std::ops::Index<SpotId> for Graph {
    type Output = Spot;

    fn index(&self, id: SpotId) -> &Spot {
        self.get(id).expect("a spot's edges are removed with it")
    }
}

impl Graph {
    pub fn new(profile: Arc<Profile>) -> Self {
        let mut graph =
            Self { profile, spots: Vec::new(), free: Vec::new(), chunks: default(), stamp: 0 };
        graph.touch();
        graph
    }

    pub fn touch(&mut self) {
        static STAMPS: AtomicU64 = AtomicU64::new(1);
        self.stamp = STAMPS.fetch_add(1, Ordering::Relaxed);
    }

    /// The unit must stay as it is.
    pub fn set_profile(&mut self, profile: Arc<Profile>) {
        self.touch();
        self.profile = profile;
    }

    pub fn body_at(&self, place: &Place) -> Rect {
        Rect::from_center_size(place.position, place.falls.turn_size(self.profile.build.body.size))
    }

    pub fn stamp(&self) -> u64 {
        self.stamp
    }

    /// More than any id.
    pub fn capacity(&self) -> usize {
        self.spots.len()
    }

    pub fn len(&self) -> usize {
        self.spots.len() - self.free.len()
    }

    pub fn get(&self, id: SpotId) -> Option<&Spot> {
        self.spots.get(id as usize)?.as_deref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (SpotId, &Spot)> {
        (0..).zip(&self.spots).filter_map(|(id, spot)| Some((id, spot.as_deref()?)))
    }

    pub fn edge(&self, from: SpotId, to: SpotId) -> Option<&Edge> {
        self.get(from)?.edges.iter().find(|edge| edge.to == to)
    }

    /// Whether a path has no flight and no ride.
    pub fn is_walk(&self, path: &[SpotId]) -> bool {
        let mut edges = path.windows(2).map(|pair| self.edge(pair[0], pair[1]));
        edges.all(|edge| edge.is_some_and(|edge| matches!(edge.action, Action::Walk)))
    }

    pub fn chunk_of(&self, position: Vec2) -> IVec2 {
        (position / (CHUNK * self.profile.gait.unit)).floor().as_ivec2()
    }

    pub fn area_of(&self, chunk: IVec2) -> Rect {
        let side = CHUNK * self.profile.gait.unit;
        Rect { min: chunk.as_vec2() * side, max: (chunk.as_vec2() + 1.0) * side }
    }

    pub fn chunks_in(&self, area: Rect) -> impl Iterator<Item = IVec2> + use<> {
        let [first, last] = [area.min, area.max].map(|corner| self.chunk_of(corner));
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
    }

    pub fn in_chunk(&self, chunk: IVec2) -> &[SpotId] {
        self.chunks.get(&chunk).map_or(&[], Vec::as_slice)
    }

    pub fn spots_in(&self, area: Rect) -> impl Iterator<Item = (SpotId, &Place)> {
        let filed = self.chunks_in(area).flat_map(|chunk| self.in_chunk(chunk));
        filed
            .map(|&id| (id, &self[id].place))
            .filter(move |(_, place)| area.contains(place.position))
    }

    /// The spot that a character at a place would walk to, if one is near.
    pub fn nearest(&self, place: &Place) -> Option<SpotId> {
        let unit = self.profile.gait.unit;
        let reach = if place.ride.is_some() { 3.0 } else { 1.25 } * unit;
        let near = self.spots_in(point(place.position).inflate(reach));
        let misses = near.filter(|(_, spot)| spot.is_with(place)).filter_map(|(id, spot)| {
            let offset = place.walk_to(spot).abs();
            let [is_held, holds] = [place, spot].map(|one| one.footing == Footing::Suspended);
            let slack = if is_held || holds || place.ride.is_some() { 0.8 } else { 0.3 } * unit;
            let miss = offset.x + 2.0 * offset.y + f32::from(is_held != holds) * unit;
            (offset.x <= 1.25 * unit && offset.y <= slack + 1.5 * offset.x).then_some((miss, id))
        });
        misses.min_by_key(|&(miss, id)| (miss.to_bits(), id)).map(|(_, id)| id)
    }

    pub fn add(&mut self, place: Place) -> SpotId {
        self.touch();
        let id = self.free.pop().unwrap_or_else(|| {
            self.spots.push(None);
            self.spots.len() as SpotId - 1
        });
        self.spots[id as usize] =
            Some(Arc::new(Spot { place, edges: Vec::new(), arrivals: Vec::new() }));
        let chunk = self.chunk_of(place.position);
        self.chunks.entry(chunk).or_default().push(id);
        id
    }

    pub fn remove(&mut self, id: SpotId) {
        self.touch();
        let Spot { place, edges, arrivals } = self[id].clone();
        edges.iter().for_each(|edge| self.disconnect(id, edge.to));
        arrivals.iter().for_each(|&(from, _)| self.disconnect(from, id));
        let chunk = self.chunk_of(place.position);
        self.chunks.entry(chunk).or_default().retain(|&filed| filed != id);
        self.spots[id as usize] = None;
        self.free.push(id);
    }

    /// Replaces any edge between the same two spots.
    pub fn connect(&mut self, from: SpotId, edge: Edge) {
        self.disconnect(from, edge.to);
        self.edit(edge.to, |spot| spot.arrivals.push((from, edge.cost)));
        self.edit(from, |spot| spot.edges.push(edge));
    }

    pub fn disconnect(&mut self, from: SpotId, to: SpotId) {
        self.touch();
        self.edit(from, |spot| spot.edges.retain(|edge| edge.to != to));
        self.edit(to, |spot| spot.arrivals.retain(|arrival| arrival.0 != from));
    }

    fn edit(&mut self, id: SpotId, edit: impl FnOnce(&mut Spot)) {
        self.spots[id as usize].as_mut().map(Arc::make_mut).map(edit);
    }
}
