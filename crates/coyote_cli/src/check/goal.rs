//! What `--goal` names.

use bevy::prelude::*;
use bevy_coyote::{PlacedZone, Zone};
use bevy_coyote_levels::{Level, LevelObject};

#[derive(Clone)]
pub enum Goal {
    Point(Vec2),
    Area(Rect),
    Named(String),
}

impl Goal {
    pub fn parse(text: &str) -> Result<Self, String> {
        let is_place = text.split_once(',').is_some_and(|(x, _)| x.trim().parse::<f32>().is_ok());
        if !is_place {
            return Ok(Self::Named(text.trim().to_lowercase()));
        }
        let number =
            |part: &str| part.trim().parse().ok().filter(|number: &f32| number.abs() <= 1e8);
        match text.split(',').map(number).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[x, y]) => Ok(Self::Point(vec2(x, y))),
            Some(&[x, y, width, height]) if width.min(height) >= 0.0 => {
                Ok(Self::Area(Rect::from_center_size(vec2(x, y), vec2(width, height))))
            }
            _ => Err("expected X,Y or X,Y,W,H, or the class or name of an object".to_owned()),
        }
    }

    pub fn areas(&self, level: &Level) -> Vec<PlacedZone> {
        let goal = |centre: Vec2, size: Vec2| PlacedZone::new(Zone::Goal, centre, size);
        let of_object = |object: &LevelObject| {
            let size = Some(object.bounds.size()).filter(|&size| size != Vec2::ZERO);
            match object.to_zone() {
                Some(mut own) => {
                    own.zone = Zone::Goal;
                    own
                }
                None => goal(object.bounds.center(), size.unwrap_or(level.tile_size)),
            }
        };
        match self {
            Self::Point(point) => vec![goal(*point, level.tile_size)],
            Self::Area(area) => vec![goal(area.center(), area.size())],
            Self::Named(name) => {
                let named = level.objects.iter().filter(|object| {
                    [&object.class, &object.name].iter().any(|own| own.to_lowercase() == *name)
                });
                named.map(of_object).collect()
            }
        }
    }
}
