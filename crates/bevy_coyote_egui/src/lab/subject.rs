//! Which body is being tuned, and the world as it sees it.

use std::hash::BuildHasher;

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    platform::hash::FixedHasher,
    prelude::*,
};
use bevy_coyote::{
    Caveat, Caveats, PlacedZone, Stride, Zones,
    prelude::*,
    progress::{Door, Used},
};

use crate::{
    Lab, TuningPanel,
    keep::kinds::{Kind, Kinds},
};

/// How far from a body its predictions look, in tiles.
const HORIZON: f32 = 64.0;

pub(crate) fn surroundings(position: Vec2, tuning: &Tuning) -> Rect {
    Rect::from_center_size(position, Vec2::splat(2.0 * HORIZON * tuning.tile_size.abs()))
}

#[derive(Default)]
pub(crate) struct Choice {
    pick: Option<Entity>,
    /// It outlives the body, so that the sliders do not pass to the player when a beetle dies.
    picked_kind: Option<Kind>,
    /// Of the likeliest body so far: 2 for a player, 1 for another character, else 0.
    rank: u8,
}

/// Looks through no more than it has to, as it runs while the panel is hidden too.
pub(crate) fn choose_body(
    panel: Res<TuningPanel>,
    (mut lab, mut kinds): (ResMut<Lab>, ResMut<Kinds>),
    players: Query<Entity, (With<Body>, With<PlayerControls>)>,
    characters: Query<Entity, (With<Body>, With<Character>)>,
    bodies: Query<Entity, With<Body>>,
    mut last: Local<Choice>,
) {
    let is_new_pick = std::mem::replace(&mut last.pick, panel.body) != panel.body;
    let own_kind = panel.body.and_then(|body| kinds.of(body).cloned());
    last.picked_kind = own_kind.or(last.picked_kind.take().filter(|_| !is_new_pick));
    let kept = lab.body.filter(|_| !is_new_pick);
    let is_here = |body: &Entity| bodies.contains(*body);
    let pick = last.picked_kind.as_ref().and_then(|kind| {
        let own = panel.body.filter(is_here).or(kept.filter(is_here));
        own.or_else(|| kinds.members(kind).next()).or(kept)
    });

    let kept = kept.filter(|_| pick.is_none());
    let (rank, candidate) = match likeliest(&players, kept) {
        Some(player) => (2, Some(player)),
        None => likeliest(&characters, kept)
            .map_or_else(|| (0, likeliest(&bodies, kept)), |body| (1, Some(body))),
    };
    // A player that is despawned is waited for, and keeps its recording when it is spawned again.
    let is_away = rank < last.rank && (kept.is_some() || pick.is_some());
    if rank != last.rank && !is_away {
        last.rank = rank;
        kinds.forget_main();
    }
    let stand_in =
        candidate.filter(|_| rank < 2 && !is_away && (pick.is_none() || !kinds.has_main()));
    players.iter().chain(stand_in).for_each(|body| kinds.set_main(body, rank == 2));

    let body = pick.or(if is_away { kept } else { candidate });
    if body != lab.body && (is_new_pick || lab.body.as_ref().is_some_and(is_here)) {
        let has_paused = lab.playback.has_paused;
        *lab = Lab::default();
        lab.playback.has_paused = has_paused;
    }
    lab.body = body;
}

fn likeliest<F: bevy::ecs::query::QueryFilter>(
    among: &Query<Entity, F>,
    kept: Option<Entity>,
) -> Option<Entity> {
    kept.filter(|&body| among.contains(body))
        .or_else(|| among.iter().min_by_key(|body| body.index()))
}

#[derive(SystemParam)]
pub(crate) struct GameZones<'w, 's> {
    zones: Query<'w, 's, ZoneQuery>,
    moving: Query<'w, 's, ZoneQuery, (With<Moving>, Without<Body>)>,
    caveats: Query<'w, 's, (&'static Caveats, &'static GlobalTransform)>,
}

#[derive(QueryData)]
pub(crate) struct ZoneQuery {
    entity: Entity,
    zone: &'static Zone,
    sensor: &'static Sensor,
    polygon: Option<&'static SensorPolygon>,
    drawn_at: &'static GlobalTransform,
    stride: Option<(&'static Moving, &'static Position, &'static Stride)>,
    shuttle: Option<&'static Shuttle>,
    turning: Option<&'static Turning>,
    is_body: Has<Body>,
    is_used: Has<Used>,
    is_door: Has<Door>,
}

impl ZoneQueryItem<'_, '_> {
    fn is_moving(&self) -> bool {
        self.stride.is_some() && !self.is_body
    }

    fn placed(&self) -> Option<PlacedZone> {
        // An open door goes on being a goal or a way.
        let is_there = !self.is_used || self.is_door && *self.zone != Zone::Pickup;
        let size = self.sensor.size.or(self.polygon.map(|_| Vec2::ZERO)).filter(|_| is_there)?;
        let mut placed = PlacedZone::new(*self.zone, self.drawn_at.translation().xy(), size);
        placed.polygon = self.polygon.cloned();
        if let Some((_, position, stride)) = self.stride.filter(|_| self.is_moving()) {
            (placed.position, placed.motion) = (position.0, stride.motion());
            (placed.shuttle, placed.turning) = (self.shuttle.cloned(), self.turning.copied());
        }
        Some(placed)
    }

    /// If it can be in a region, and would notice this body.
    fn around(&self, region: Rect, body: &Body) -> Option<PlacedZone> {
        let placed = self.placed().filter(|_| self.sensor.detects.intersects(body.layers))?;
        let Rect { min, max } = placed.range();
        (min.cmple(region.max) & max.cmpge(region.min)).all().then_some(placed)
    }
}

impl GameZones<'_, '_> {
    /// In the world.
    pub fn caveats(&self) -> Vec<Caveat> {
        let placed = self.caveats.iter().flat_map(|(caveats, at)| {
            caveats.0.iter().map(|caveat| {
                let moved = |area: &Rect| area.translate(at.translation().xy());
                Caveat::new(&caveat.text, caveat.areas.iter().map(moved).collect())
            })
        });
        placed.collect()
    }

    /// Changes when a zone does, but not as it follows its path or its body.
    pub fn fingerprint(&self) -> u64 {
        let placed = self.zones.iter().filter(|one| !one.is_body).filter_map(|one| one.placed());
        let hashes = placed.map(|PlacedZone { zone, position, size, polygon, shuttle, .. }| {
            let setting = match zone {
                Zone::Spring { height, .. } => Vec2::splat(height),
                Zone::Gravity { direction, .. } => direction.vector(),
                _ => Vec2::ZERO,
            };
            let start = shuttle.map_or(position, |shuttle| shuttle.origin(position));
            let points = polygon.iter().flat_map(SensorPolygon::points).copied();
            let numbers = [setting, size, start].into_iter().chain(points);
            numbers.fold(FixedHasher.hash_one(zone.name()), |hash, pair| {
                FixedHasher.hash_one((hash, pair.to_array().map(f32::to_bits)))
            })
        });
        hashes.fold(0, u64::wrapping_add)
    }

    /// All that would notice this body, each with its entity.
    pub fn all(&self, body: &Body) -> Vec<(Entity, PlacedZone)> {
        let everywhere = Rect { min: Vec2::MIN, max: Vec2::MAX };
        self.zones
            .iter()
            .filter_map(|one| Some((one.entity, one.around(everywhere, body)?)))
            .collect()
    }

    /// Those in a region that would notice this body, as they stand now.
    pub fn around(&self, region: Rect, body: &Body) -> Zones {
        with_zones(default(), self.zones.iter().filter_map(|one| one.around(region, body)))
    }

    /// Those of them that stand still.
    pub fn still_around(&self, region: Rect, body: &Body) -> Zones {
        let still = self.zones.iter().filter(|one| !one.is_moving());
        with_zones(default(), still.filter_map(|one| one.around(region, body)))
    }

    /// The rest of them.
    pub fn moving_around(&self, region: Rect, body: &Body) -> Vec<PlacedZone> {
        self.moving.iter().filter_map(|one| one.around(region, body)).collect()
    }
}

pub(crate) fn with_zones(mut zones: Zones, more: impl IntoIterator<Item = PlacedZone>) -> Zones {
    for placed in more {
        // The plugin reports a sensor with a bad box, and leaves it out too.
        let _ = zones.add_placed(placed);
    }
    zones
}
