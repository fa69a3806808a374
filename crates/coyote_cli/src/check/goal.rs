//! What `--goal` names.

use bevy::prelude::*;
use bevy_coyote::{PlacedZone, Zone, progress::Interactable};
use bevy_coyote_levels::LevelObject;

use crate::project::Scene;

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

    /// Each goal's zone. One that is a door comes with that, as it counts only once it is open.
    pub fn areas(&self, scene: Scene) -> Vec<(PlacedZone, Option<Interactable>)> {
        let tile = scene.level.tile_size;
        let goal = |centre: Vec2, size: Vec2| PlacedZone::new(Zone::Goal, centre, size);
        let of_object = |(corner, object): (Vec2, &LevelObject)| {
            let size = Some(object.bounds.size()).filter(|&size| size != Vec2::ZERO);
            let mut own = object
                .to_zone()
                .unwrap_or_else(|| goal(object.bounds.center(), size.unwrap_or(tile)));
            (own.zone, own.position) = (Zone::Goal, own.position + corner);
            (own, Some(object.interactable.clone()).filter(|own| own.door.is_some()))
        };
        match self {
            Self::Point(point) => vec![(goal(*point, tile), None)],
            Self::Area(area) => vec![(goal(area.center(), area.size()), None)],
            Self::Named(name) => {
                let named = scene.objects().filter(|(_, object)| {
                    [&object.class, &object.name].iter().any(|own| own.to_lowercase() == *name)
                });
                named.map(of_object).collect()
            }
        }
    }
}
