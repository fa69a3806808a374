//! Which solids a sensor met in a tick.

use bevy::prelude::*;

use crate::{
    collision::nearby::{DEEP, Filter, Nearby},
    geometry::{
        hull::enter_faces,
        swept_box::{Crossing, Met, SweptBox},
    },
    solid::{index::Solids, placed::Part},
};

/// Adds a crossing for each solid, and for each cell of a grid.
pub(crate) fn cross_solids(sensor: &SweptBox, solids: &Solids, found: &mut Vec<Crossing>) {
    if !sensor.bounds().size().is_finite() {
        return;
    }
    // No face is a floor to a sensor.
    let mut nearby = Nearby::new(solids, sensor.size, Filter::new(sensor.layers, None), 1.0);
    nearby.sees_ladders = true;
    nearby.gather(sensor.from.midpoint(sensor.to), 0.5 * (sensor.to - sensor.from).abs());
    for part in &nearby.parts {
        let start = nearby.start_by(part, sensor.from);
        let entry = enter_part(&nearby, part, start, sensor.to - start);
        let ends_inside = nearby.overlaps(part, sensor.to, DEEP);
        if entry.is_some() || ends_inside {
            let to = part.bounds.center();
            let (entity, layers) = (part.placed.entity, part.placed.solid.layers);
            let (size, from) = (part.bounds.size(), to - part.placed.motion());
            found.push(Crossing {
                sensor: *sensor,
                body: SweptBox { entity, layers, size, from, to },
                met: Met::Solid(part.cell),
                normal: entry.map(|(_, normal)| 0.0 - normal),
                starts_outside: !nearby.overlaps(part, start, 2.0 * DEEP),
                ends_inside,
                share_of_tick: entry.map_or(0.0, |(share, _)| share),
            });
        }
    }
}

/// The share of `motion` at which the box gets inside a part, and the normal of the face there.
/// Unlike a cast, this may start inside, and meets a one-way from any side.
fn enter_part(nearby: &Nearby, part: &Part, start: Vec2, motion: Vec2) -> Option<(f32, Vec2)> {
    let faces = nearby.faces(part);
    let gaps =
        faces.map(|face| (face.normal, face.gap(start) + 2.0 * DEEP * nearby.tolerance_of(&face)));
    enter_faces(gaps, motion)
}
