//! Any game's solids and zones as a Tiled map, so that a replay needs no level file of the game's.

use bevy::{math::DVec2, prelude::*};
use bevy_coyote::{
    Actor, PlacedSolid, PlacedZone, Simulation, SolidPiece, Solids, Zones, prelude::*,
};
use serde_json::{Value, json};

use crate::lab::subject::with_zones;

#[derive(Default)]
pub(super) struct Scene {
    /// With whether each is a circle.
    pieces: Vec<(SolidPiece, bool, Start)>,
    zones: Vec<(PlacedZone, Start)>,
    /// The ticks that the shuttles had run before this one.
    pub elapsed: u32,
}

/// A solid or a zone before its first tick.
#[derive(Clone)]
struct Start {
    position: Vec2,
    shuttle: Option<Shuttle>,
    turning: Option<Turning>,
}

impl Scene {
    /// What `body` meets in a region. All that the game moves by itself stands still.
    pub fn of(world: &Simulation, region: Rect, body: &Body, except: Option<Entity>) -> Self {
        let mut scene = Self::default();
        for PlacedSolid { entity, unturned, position, shuttle, turning, .. } in world.solids.iter()
        {
            if Some(entity) == except || !unturned.layers().intersects(body.blocked_by) {
                continue;
            }
            let start = scene.start_of(position, shuttle, turning);
            let pieces = unturned
                .joined_pieces_in(Rect { min: region.min - position, max: region.max - position });
            scene.pieces.extend(
                pieces.into_iter().map(|piece| (piece, unturned.is_circle(), start.clone())),
            );
        }
        // A level file has no name for a custom zone, and the end of a way may be out of the region.
        for placed in world
            .zones
            .placed()
            .filter(|placed| !matches!(placed.zone, Zone::Custom { .. } | Zone::Way { .. }))
        {
            let start =
                scene.start_of(placed.position, placed.shuttle.as_ref(), placed.turning.as_ref());
            let mut still = PlacedZone::new(placed.zone, start.position, placed.size);
            still.polygon = placed.polygon.clone();
            scene.zones.push((still, start));
        }
        scene
    }

    fn start_of(
        &mut self,
        position: Vec2,
        shuttle: Option<&Shuttle>,
        turning: Option<&Turning>,
    ) -> Start {
        let ticks = shuttle.map(Shuttle::ticks).max(turning.map(Turning::ticks));
        self.elapsed = self.elapsed.max(ticks.unwrap_or(0).saturating_sub(1));
        let at_start = |turning: &Turning| match turning.speed {
            0.0 => Turning::default().from_angle(turning.world_angle()),
            _ => turning.at_start(),
        };
        Start {
            position: shuttle.map_or(position, |shuttle| shuttle.origin(position)),
            shuttle: shuttle.map(Shuttle::at_start),
            turning: turning
                .map(at_start)
                .filter(|turning| [turning.speed, turning.angle] != [0.0; 2]),
        }
    }

    /// What reading the map gives.
    pub fn solids(&self) -> Solids {
        let mut solids = Solids::default();
        for (piece, is_circle, Start { position, shuttle, turning }) in &self.pieces {
            let (corners, bounds) = (|| piece.corners.iter().copied(), piece.bounds());
            let (parts, position) = if piece.is_ladder {
                (vec![Solid::ladder(bounds.width(), bounds.height())], *position + bounds.center())
            } else if *is_circle && turning.is_some() && !piece.is_one_way {
                (vec![Solid::circle(bounds.max.x)], *position)
            } else {
                let parts = Solid::polygon(corners())
                    .map(|solid| vec![solid])
                    .or_else(|_| Solid::polyline(corners()));
                (parts.unwrap_or_default(), *position)
            };
            for part in parts {
                let part = piece.one_way_side.into_iter().fold(part, Solid::one_way_facing);
                // It came out of an index, so it is legal.
                let _ = solids.add_moving(
                    part.with_surface(piece.surface),
                    position,
                    shuttle.clone(),
                    *turning,
                );
            }
        }
        solids
    }

    /// The same, for its zones.
    pub fn zones(&self) -> Zones {
        let zones = self.zones.iter().cloned().map(|(mut placed, start)| {
            (placed.shuttle, placed.turning) = (start.shuttle, start.turning);
            placed
        });
        with_zones(default(), zones)
    }

    /// The map is one tile large, so that the game's origin is the level's.
    pub fn to_tiled(&self, tile_size: f32, tuning_file: &str, actor: &Actor) -> String {
        let mut map = Objects { top: tile_size.into(), list: Vec::new() };
        for (piece, _, start) in &self.pieces {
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
            let side = piece.one_way_side.filter(|&side| side != CardinalDir::Up);
            properties.extend(side.map(|side| property("one_way_side", "string", side.name())));
            let class = match piece {
                SolidPiece { is_ladder: true, .. } => "ladder",
                SolidPiece { is_one_way: true, .. } => "one_way",
                _ => "solid",
            };
            map.add_moving(class, &piece.corners, start, properties);
        }
        for (placed, start) in &self.zones {
            let (class, setting) = match placed.zone {
                Zone::Spring { height, .. } => {
                    ("spring", Some(property("height", "float", height)))
                }
                Zone::Gravity { direction, .. } => {
                    ("", Some(property("gravity", "string", direction.name())))
                }
                zone => (zone.name(), None),
            };
            map.add_moving(class, &placed.corners(), start, setting.into_iter().collect());
        }
        let Vec2 { x: width, y: height } = actor.body.size;
        let feet = actor.position.0 - 0.5 * actor.body.world_size().with_x(0.0);
        map.list.push(json!({
            "id": map.list.len() + 1, "type": "spawn", "visible": true, "point": true,
            "x": feet.x, "y": map.top - f64::from(feet.y),
        }));
        let size = property("character_size", "string", format!("{width}x{height}"));
        let map = json!({
            "type": "map", "version": "1.10", "orientation": "orthogonal", "tilesets": [],
            "width": 1, "height": 1, "tilewidth": tile_size, "tileheight": tile_size,
            "properties": [property("tuning", "file", tuning_file), size],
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
    fn add_moving(
        &mut self,
        class: &str,
        corners: &[Vec2],
        start: &Start,
        mut properties: Vec<Value>,
    ) {
        if let Some(shuttle) = &start.shuttle {
            let path =
                self.add("", start.position, shuttle.stops(), shuttle.is_looped(), Vec::new());
            let when = if shuttle.starts_when_stood_on() { "stood_on" } else { "at_once" };
            properties.extend([
                property("move_path", "object", path),
                property("move_speed", "float", shuttle.speed),
                property("move_pause", "float", shuttle.pause_time()),
                property("move_ease", "bool", shuttle.is_eased()),
                property("move_start", "string", when),
            ]);
        }
        if let Some(turning) = start.turning {
            let Rect { min, max } =
                corners.iter().fold(Rect::EMPTY, |all, &corner| all.union_point(corner));
            let DVec2 { x, y } = -0.5 * (min.as_dvec2() + max.as_dvec2());
            let angles = [
                ("turn_speed", turning.speed),
                ("turn_swing", turning.swing().unwrap_or(0.0)),
                ("turn_angle", turning.angle),
            ];
            let values = angles.map(|(name, radians)| (name, f64::from(radians).to_degrees()));
            let values = values.into_iter().chain([("pivot_x", x), ("pivot_y", y)]);
            properties.extend(values.map(|(name, value)| property(name, "float", value)));
        }
        self.add(class, start.position, corners, corners.len() > 2, properties);
    }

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
