//! The properties that say more than a role: surfaces, springs and directions.

use bevy::math::DVec2;
use bevy_coyote::{CardinalDir, Surface, Zone};

use super::Context;
use crate::{
    Properties, Property, Role,
    draft::Label,
    error::{LevelError, Result, quoted},
    roles::Words,
};

pub(super) const LARGEST: f64 = 1e6;
/// A spring's throw in tiles, unless it has a `height`.
const SPRING_TILES: f64 = 6.0;

/// The first of `sources` to have the property decides.
pub(super) fn number(sources: &[&Properties], name: &str, least: f64) -> Result<Option<f64>> {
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
        _ => return Ok(role.and_then(Role::gravity).map(Zone::gravity)),
    }))
}

/// The way that a one-way's blocking side faces, if a property says.
pub(super) fn one_way_side(properties: &Properties) -> Result<Option<CardinalDir>> {
    let Some(value) = properties.get("one_way_side") else { return Ok(None) };
    let fault = |error| LevelError::new(format!("in `one_way_side`, {error}"));
    Some(value.to_string())
        .filter(|text| !text.trim().is_empty())
        .map(|text| text.parse().map_err(fault))
        .transpose()
}

/// The way to fall that a `gravity` property names. A game may well have a number by that name.
pub(super) fn gravity(properties: &Properties) -> Option<CardinalDir> {
    properties.text("gravity")?.parse().ok()
}
