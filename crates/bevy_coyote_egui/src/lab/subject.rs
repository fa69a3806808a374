//! Which body is being tuned, and the world as it sees it.

use bevy::{ecs::system::SystemParam, prelude::*};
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
    mut last_pick: Local<Option<Entity>>,
) {
    let pick = panel.body.filter(|&body| bodies.contains(body));
    let kept = lab.body.filter(|_| last_pick.is_none());
    let body = pick.or_else(|| likeliest(&players, kept)).or_else(|| likeliest(&characters, kept));
    let body = body.or_else(|| likeliest(&bodies, kept));
    // A player that is despawned and spawned again keeps its recording.
    if body != lab.body && (pick != *last_pick || lab.body.is_some_and(|old| bodies.contains(old)))
    {
        *lab = Lab::default();
    }
    (lab.body, *last_pick) = (body, pick);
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
    zones: Query<'w, 's, (&'static Zone, &'static Sensor, &'static GlobalTransform)>,
}

impl GameZones<'_, '_> {
    pub fn count(&self) -> usize {
        self.zones.iter().len()
    }

    /// Those in a region that would notice this body, as they stand now.
    pub fn around(&self, region: Rect, body: &Body) -> Zones {
        let mut zones = Zones::default();
        for (&zone, sensor, place) in &self.zones {
            let centre = place.translation().xy();
            if let Some(size) = sensor.size.filter(|_| sensor.detects.intersects(body.layers))
                && region.inflate(size.max_element()).contains(centre)
            {
                zones.add(zone, size, centre);
            }
        }
        zones
    }
}
