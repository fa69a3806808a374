//! The properties that say more than a role: surfaces, springs and shuttles.

use bevy::{math::DVec2, prelude::*};
use bevy_coyote::{Shuttle, Surface, Zone};

use super::{Context, objects::Paths};
use crate::{
    Properties, Property, Role,
    draft::Label,
    error::{LevelError, Result, quoted},
    roles::Words,
};

const LARGEST: f64 = 1e6;
/// A spring's throw in tiles, unless it has a `height`.
const SPRING_TILES: f64 = 6.0;

/// The first of `sources` to have the property decides.
fn number(sources: &[&Properties], name: &str, least: f64) -> Result<Option<f64>> {
    let Some(value) = sources.iter().find_map(|source| source.get(name)) else { return Ok(None) };
    let number = value.as_number().filter(|number| (least..=LARGEST).contains(number));
    number.map(Some).ok_or_else(|| {
        let found = quoted(&value.to_string());
        LevelError::new(format!("`{name}` must be a number from {least} to {LARGEST}, not {found}"))
    })
}

pub(super) fn surface(label: &Label, context: &Context) -> Result<Surface> {
    let sources = [&label.properties, &context.properties];
    let find = |name: &str| sources.iter().find_map(|source| source.get(name));
    let named = find("surface").and_then(Property::as_text).unwrap_or_default();
    let names = [named, &label.class, &label.name, context.layer.name()]
        .into_iter()
        .chain(label.tags.iter().map(String::as_str));
    let names: Vec<_> = names.filter(|name| !name.is_empty()).map(Words::of).collect();
    let is = |word: &str| {
        find(word)
            .and_then(Property::as_bool)
            .unwrap_or_else(|| names.iter().any(|name| name.has(word)))
    };

    let mut surface = if is("ice") {
        Surface::ICE
    } else if is("mud") {
        Surface::MUD
    } else {
        Surface::DEFAULT
    };
    let values = [
        ("grip", 0.0, &mut surface.grip),
        ("run_speed", 0.0, &mut surface.run_speed),
        ("conveyor", -LARGEST, &mut surface.conveyor),
        ("bounce", 0.0, &mut surface.bounce),
    ];
    for (name, least, value) in values {
        // A game may well have a switch of its own by one of these names.
        if !matches!(find(name), Some(Property::Bool(_))) {
            *value = number(&sources, name, least)?.map_or(*value, |number| number as f32);
        }
    }
    Ok(surface)
}

pub(super) fn zone(
    role: Option<Role>,
    sources: [&Properties; 2],
    tile: DVec2,
) -> Result<Option<Zone>> {
    Ok(Some(match role {
        Some(Role::Hazard) => Zone::Hazard,
        Some(Role::Goal) => Zone::Goal,
        Some(Role::Checkpoint) => Zone::Checkpoint,
        Some(Role::Pickup) => Zone::Pickup,
        Some(Role::Water) => Zone::Water,
        Some(Role::Spring) => {
            let height =
                number(&sources, "spring_height", 0.0)?.or(number(&sources, "height", 0.0)?);
            Zone::spring(height.unwrap_or(SPRING_TILES * tile.y) as f32)
        }
        _ => return Ok(None),
    }))
}

/// `centre` is the solid's, which a path of points starts from.
pub(super) fn shuttle(
    properties: &Properties,
    centre: Vec2,
    paths: &Paths,
) -> Result<Option<Shuttle>> {
    let offset = |name: &str| {
        Ok::<_, LevelError>(number(&[properties], name, -LARGEST)?.unwrap_or(0.0) as f32)
    };
    let offset = vec2(offset("move_x")?, offset("move_y")?);
    let from_centre = |point: &Property| match point {
        Property::Point(point) => Ok(*point - centre),
        _ => Err(LevelError::new("`move_path` must be a polyline, a polygon or points")),
    };
    let (stops, is_looped) = match properties.get("move_path") {
        None => (vec![offset], false),
        Some(Property::Object(id)) if id == "0" => (vec![offset], false),
        Some(Property::Object(id)) => {
            let missing = || {
                LevelError::new(format!("`move_path` is object {id}, which is not in the level"))
            };
            let path = paths.get(id.as_str()).ok_or_else(missing)?;
            let from_first =
                |point: &DVec2| ((*point - path.points[0]) * DVec2::new(1.0, -1.0)).as_vec2();
            (path.points.iter().skip(1).map(from_first).collect(), path.is_closed)
        }
        Some(Property::List(points)) if points.is_empty() => (vec![offset], false),
        Some(Property::List(points)) => {
            (points.iter().map(from_centre).collect::<Result<_>>()?, false)
        }
        Some(point) => (vec![from_centre(point)?], false),
    };
    if stops.iter().all(|&stop| stop == Vec2::ZERO) {
        return Ok(None);
    }
    stops.iter().try_for_each(|stop| super::check_place(stop.as_dvec2()))?;
    let speed = number(&[properties], "move_speed", 0.0)?
        .ok_or_else(|| LevelError::new("it has a way to move, but no `move_speed`"))?;
    let shuttle = Shuttle::along(stops, speed as f32);
    Ok(Some(if is_looped { shuttle.looped() } else { shuttle }))
}
