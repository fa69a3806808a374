//! The properties that say more than a role: surfaces, springs and directions.

use bevy::{math::DVec2, utils::default};
use bevy_coyote::{CardinalDir, Surface, Zone};

use crate::{
    Properties, Property, Role,
    draft::Label,
    error::{LevelError, Result, quoted},
    roles::{Context, Words},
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

/// With the first value that could not be used.
pub(super) fn surface(label: &Label, context: &Context) -> (Surface, Result<()>) {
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
    let mut fault = Ok(());
    for (name, least, value) in values {
        // A game may well have a switch of its own by one of these names.
        if !matches!(find(name), Some(Property::Bool(_))) {
            match number(&sources, name, least) {
                Ok(number) => *value = number.map_or(*value, |number| number as f32),
                Err(error) => fault = fault.and(Err(error)),
            }
        }
    }
    (surface, fault)
}

pub(super) fn spring_height(role: Option<Role>, sources: [&Properties; 2]) -> Result<Option<f64>> {
    if role != Some(Role::Spring) {
        return Ok(None);
    }
    Ok(number(&sources, "spring_height", 0.0)?.or(number(&sources, "height", 0.0)?))
}

pub(super) fn zone(role: Option<Role>, spring_height: Option<f64>, tile: DVec2) -> Option<Zone> {
    Some(match role? {
        Role::Hazard => Zone::Hazard,
        Role::Goal => Zone::Goal,
        Role::Checkpoint => Zone::Checkpoint,
        Role::Pickup => Zone::Pickup,
        Role::Water => Zone::Water,
        // Its end is found once the level is whole.
        Role::Way => Zone::way(default()),
        Role::Spring => Zone::spring(spring_height.unwrap_or(SPRING_TILES * tile.y) as f32),
        role => Zone::gravity(role.gravity()?),
    })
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
