//! `coyote inspect --json`

use bevy::prelude::*;
use bevy_coyote_levels::{Finding, Level, LevelObject, Properties, Property, Role};
use serde_json::{Value, json};

use crate::{
    json::{number, pair},
    project::Project,
    setup::Setup,
    unsure,
};

pub fn describe(file: &Project, level: &Level, setup: &Setup) -> Value {
    let objects_with = |role: Role| level.objects_with(role).map(object).collect::<Vec<_>>();
    let findings = |are_matched: bool| {
        let wanted = level.findings.iter().filter(|finding| finding.role.is_some() == are_matched);
        wanted.map(finding).collect::<Vec<_>>()
    };
    json!({
        "file": file.path.to_string_lossy(),
        "level": level.full_name(),
        "levels": file.levels.iter().map(|level| level.full_name()).collect::<Vec<_>>(),
        "size": pair(level.size),
        "tile_size": pair(level.tile_size),
        "solid_area": level.solid_area(),
        "spawns": objects_with(Role::Spawn),
        "goals": objects_with(Role::Goal),
        "objects": level.objects.iter().map(object).collect::<Vec<_>>(),
        "properties": properties(&level.properties),
        "character": {
            "size": pair(setup.body.size),
            "gravity": setup.body.falls.name(),
            "start": setup.start.map(pair),
            "tuning": setup.tuning_source,
        },
        "matched": findings(true),
        "ignored": findings(false),
        "unsure": level.unsure().iter().map(unsure::row).collect::<Vec<_>>(),
        "unused_names": level.unused_names,
        "warnings": level.warnings,
    })
}

fn object(object: &LevelObject) -> Value {
    let (centre, size) = (object.bounds.center(), object.bounds.size());
    json!({
        "id": object.id,
        "name": object.name,
        "class": object.class,
        "layer": object.layer,
        "role": object.role.map(Role::name),
        "own_roles": object.own_roles,
        "x": number(centre.x),
        "y": number(centre.y),
        "width": number(size.x),
        "height": number(size.y),
        "properties": properties(&object.properties),
    })
}

fn finding(finding: &Finding) -> Value {
    let Finding { layer, role, unit, subject, reason, count, .. } = finding;
    let role = role.map(Role::name);
    json!({
        "layer": layer, "role": role, "unit": unit.name(),
        "subject": subject, "reason": reason, "count": count,
    })
}

fn properties(properties: &Properties) -> Value {
    properties.iter().map(|(name, value)| (name, property(value))).collect()
}

fn property(value: &Property) -> Value {
    match value {
        Property::Bool(value) => json!(value),
        Property::Number(number) => json!(number),
        Property::Point(point) => pair(*point),
        Property::Object(id) => json!({ "object": id }),
        Property::List(items) => items.iter().map(property).collect(),
        Property::Table(members) => properties(members),
        text => json!(text.to_string()),
    }
}
