//! The properties that make an object move or turn.

use bevy::{math::DVec2, prelude::*};
use bevy_coyote::{Shuttle, Turning};

use super::{
    objects::Paths,
    settings::{LARGEST, number},
};
use crate::{
    Properties, Property,
    error::{LevelError, Result, quoted},
    property::letters,
};

/// How an object moves.
#[derive(Default)]
pub(super) struct Motion {
    pub shuttle: Option<Shuttle>,
    pub turning: Option<Turning>,
    /// From its centre to the point that it turns about.
    pub pivot: DVec2,
}

pub(super) fn is_asked_for(properties: &Properties) -> bool {
    let is_set = |name: &&str| properties.number(name).is_some_and(|number| number != 0.0);
    ["move_x", "move_y", "turn_speed"].iter().any(is_set)
}

/// `centre` is the object's, which a path of points starts from.
pub(super) fn path(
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

/// Gives a shuttle its pause, its easing and its start.
pub(super) fn timing(shuttle: &Shuttle, properties: &Properties) -> Result<Shuttle> {
    let fault = |name: &str, wanted: &str, found: &Property| {
        LevelError::new(format!("`{name}` must be {wanted}, not {}", quoted(&found.to_string())))
    };
    let pause = number(&[properties], "move_pause", 0.0)?.unwrap_or(0.0);
    let mut shuttle = shuttle.clone().pausing(pause as f32);
    if let Some(value) = properties.get("move_ease")
        && value.as_bool().ok_or_else(|| fault("move_ease", "true or false", value))?
    {
        shuttle = shuttle.eased();
    }
    let Some(start) = properties.get("move_start") else { return Ok(shuttle) };
    match letters(&start.to_string()).collect::<String>().as_str() {
        "stoodon" => Ok(shuttle.starting_when_stood_on()),
        "atonce" | "" => Ok(shuttle),
        _ => Err(fault("move_start", "\"stood_on\" or \"at_once\"", start)),
    }
}

/// With the way from the object's centre to its pivot.
pub(super) fn turning(properties: &Properties) -> Result<Option<(Turning, DVec2)>> {
    let read =
        |name: &str| Ok::<_, LevelError>(number(&[properties], name, -LARGEST)?.unwrap_or(0.0));
    let radians = |name: &str| read(name).map(|degrees| degrees.to_radians() as f32);
    let (speed, swing, angle) =
        (radians("turn_speed")?, radians("turn_swing")?, radians("turn_angle")?);
    if swing != 0.0 && speed == 0.0 {
        return Err(LevelError::new("it has a `turn_swing`, but no `turn_speed`"));
    }
    if speed == 0.0 && angle == 0.0 {
        return Ok(None);
    }
    let pivot = DVec2::new(read("pivot_x")?, read("pivot_y")?);
    Ok(Some((Turning::swinging(swing, speed).from_angle(angle), pivot)))
}
