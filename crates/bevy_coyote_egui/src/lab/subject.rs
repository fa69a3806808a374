//! Which body is being tuned, and the world as it sees it.

use std::hash::BuildHasher;

use bevy::{ecs::system::SystemParam, platform::hash::FixedHasher, prelude::*};
use bevy_coyote::{Zones, prelude::*};

use crate::{Lab, TuningPanel};

/// How far from a body its predictions look, in tiles.
const HORIZON: f32 = 64.0;

pub(crate) fn surroundings(position: Vec2, tuning: &Tuning) -> Rect {
    Rect::from_center_size(position, Vec2::splat(2.0 * HORIZON * tuning.tile_size.abs()))
}

/// Looks through no more than it has to, as it runs while the panel is hidden too.
pub(crate) fn choose_body(
    panel: Res<TuningPanel>,
    mut lab: ResMut<Lab>,
    players: Query<Entity, (With<Body>, With<PlayerControls>)>,
    characters: Query<Entity, (With<Body>, With<Character>)>,
    bodies: Query<Entity, With<Body>>,
    mut last: Local<(Option<Entity>, u8)>,
) {
    let (last_pick, best_rank) = &mut *last;
    let pick = panel.body.filter(|&body| bodies.contains(body));
    let kept = lab.body.filter(|_| last_pick.is_none());
    let (rank, candidate) = match likeliest(&players, kept) {
        Some(player) => (2, Some(player)),
        None => likeliest(&characters, kept)
            .map_or_else(|| (0, likeliest(&bodies, kept)), |body| (1, Some(body))),
    };
    // A player that is despawned is waited for, and keeps its recording when it is spawned again.
    let is_away = rank < *best_rank && kept.is_some();
    let body = pick.or(if is_away { kept } else { candidate });
    let is_another = pick != *last_pick || lab.body.is_some_and(|old| bodies.contains(old));
    if body != lab.body && is_another {
        *lab = Lab::default();
    }
    (lab.body, *last_pick, *best_rank) = (body, pick, if is_away { *best_rank } else { rank });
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
    zones: Query<'w, 's, (&'static Zone, &'static Sensor, &'static GlobalTransform, Has<Body>)>,
}

impl GameZones<'_, '_> {
    /// Changes when a zone does, unless it is on a body, and so always moving.
    pub fn fingerprint(&self) -> u64 {
        let still = self.zones.iter().filter(|(.., is_body)| !is_body);
        let hashes = still.map(|(zone, sensor, place, _)| {
            let height = if let Zone::Spring { height, .. } = zone { *height } else { 0.0 };
            let (size, centre) = (sensor.size.unwrap_or_default(), place.translation());
            FixedHasher.hash_one((
                zone.name(),
                [height, size.x, size.y, centre.x, centre.y].map(f32::to_bits),
            ))
        });
        hashes.fold(0, u64::wrapping_add)
    }

    /// Those in a region that would notice this body, as they stand now.
    pub fn around(&self, region: Rect, body: &Body) -> Zones {
        let mut zones = Zones::default();
        for (&zone, sensor, place, _) in &self.zones {
            let centre = place.translation().xy();
            if let Some(size) = sensor.size.filter(|_| sensor.detects.intersects(body.layers))
                && region.inflate(size.max_element()).contains(centre)
            {
                // The plugin reports a sensor with a bad box, and leaves it out too.
                let _ = zones.add(zone, centre, size);
            }
        }
        zones
    }
}
