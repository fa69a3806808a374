//! Any game's solids as a Tiled map, so that a replay needs no level file of the game's.

use bevy::prelude::*;
use bevy_coyote::{PlacedSolid, SolidPiece, Solids, Zones, prelude::*};
use serde_json::{Value, json};

pub(super) struct Scene {
    /// Each at its solid's position, or at the start of its shuttle's path.
    pieces: Vec<(SolidPiece, Vec2, Option<Shuttle>)>,
    /// The ticks that the shuttles had run before this one.
    pub elapsed: u32,
}

impl Scene {
    /// What blocks `body` in a region. All that moves by other means than a shuttle stands still.
    pub fn of(solids: &Solids, region: Rect, body: &Body, except: Option<Entity>) -> Self {
        let mut scene = Self { pieces: Vec::new(), elapsed: 0 };
        for PlacedSolid { entity, solid, position, shuttle, .. } in solids.iter() {
            if Some(entity) == except || !solid.layers().intersects(body.blocked_by) {
                continue;
            }

            let origin = shuttle.map_or(position, |shuttle| shuttle.origin(position));
            scene.elapsed =
                scene.elapsed.max(shuttle.map_or(0, |shuttle| shuttle.ticks().saturating_sub(1)));
            let fresh = shuttle.map(|shuttle| {
                let fresh = Shuttle::along(shuttle.stops()[1..].iter().copied(), shuttle.speed);
                if shuttle.is_looped() { fresh.looped() } else { fresh }
            });
            let pieces = solid
                .joined_pieces_in(Rect { min: region.min - position, max: region.max - position });
            scene.pieces.extend(pieces.into_iter().map(|piece| (piece, origin, fresh.clone())));
        }
        scene
    }

    /// What reading the map gives.
    pub fn solids(&self) -> Solids {
        let mut solids = Solids::default();
        for (piece, position, shuttle) in &self.pieces {
            let (corners, bounds) = (|| piece.corners.iter().copied(), piece.bounds());
            let (parts, position) = if piece.is_ladder {
                (vec![Solid::ladder(bounds.width(), bounds.height())], *position + bounds.center())
            } else {
                let parts = Solid::polygon(corners())
                    .map(|solid| vec![solid])
                    .or_else(|_| Solid::polyline(corners()));
                (parts.unwrap_or_default(), *position)
            };
            for part in parts {
                let part = if piece.is_one_way { part.one_way() } else { part }
                    .with_surface(piece.surface);
                // It came out of an index, so it is legal.
                let _ = match shuttle {
                    Some(shuttle) => solids.add_shuttle(part, position, shuttle.clone()),
                    None => solids.add(part, position),
                };
            }
        }
        solids
    }

    /// The map is one tile large, so that the game's origin is the level's.
    pub fn to_tiled(&self, zones: &Zones, tile_size: f32, tuning_file: &str) -> String {
        let mut map = Objects { top: tile_size.into(), list: Vec::new() };
        for (piece, position, shuttle) in &self.pieces {
            let mut properties = Vec::new();
            if piece.surface != Surface::DEFAULT {
                let Surface { grip, run_speed, conveyor, bounce, .. } = piece.surface;
                let values = [
                    ("grip", grip),
                    ("run_speed", run_speed),
                    ("conveyor", conveyor),
                    ("bounce", bounce),
                ];
                properties.extend(values.map(|(name, value)| property(name, "float", value)));
            }
            if let Some(shuttle) = shuttle {
                let path = map.add("", *position, shuttle.stops(), shuttle.is_looped(), Vec::new());
                properties.extend([
                    property("move_path", "object", path),
                    property("move_speed", "float", shuttle.speed),
                ]);
            }
            let class = match piece {
                SolidPiece { is_ladder: true, .. } => "ladder",
                SolidPiece { is_one_way: true, .. } => "one_way",
                _ => "solid",
            };
            map.add(class, *position, &piece.corners, piece.corners.len() > 2, properties);
        }
        for (zone, Rect { min, max }) in zones.iter() {
            let height = if let Zone::Spring { height, .. } = zone {
                Some(property("height", "float", height))
            } else {
                None
            };
            let corners = [min, min.with_x(max.x), max, min.with_y(max.y)];
            map.add(zone.name(), Vec2::ZERO, &corners, true, height.into_iter().collect());
        }
        let map = json!({
            "type": "map", "version": "1.10", "orientation": "orthogonal", "tilesets": [],
            "width": 1, "height": 1, "tilewidth": tile_size, "tileheight": tile_size,
            "properties": [property("tuning", "file", tuning_file)],
            "layers": [{
                "type": "objectgroup", "id": 1, "name": "Recording", "visible": true, "opacity": 1,
                "objects": map.list,
            }],
        });
        map.to_string() + "\n"
    }
}

struct Objects {
    top: f64,
    list: Vec<Value>,
}

impl Objects {
    /// Returns the object's id.
    fn add(
        &mut self,
        class: &str,
        origin: Vec2,
        points: &[Vec2],
        is_closed: bool,
        properties: Vec<Value>,
    ) -> usize {
        let points: Vec<_> =
            points.iter().map(|point| json!({ "x": point.x, "y": -point.y })).collect();
        let (id, shape) = (self.list.len() + 1, if is_closed { "polygon" } else { "polyline" });
        self.list.push(json!({
            "id": id, "type": class, "visible": true,
            "x": origin.x, "y": self.top - f64::from(origin.y),
            shape: points, "properties": properties,
        }));
        id
    }
}

fn property(name: &str, kind: &str, value: impl Into<Value>) -> Value {
    json!({ "name": name, "type": kind, "value": value.into() })
}
