//! What `--goal` names.

use bevy::prelude::*;
use bevy_coyote_levels::Level;

#[derive(Clone)]
pub enum Goal {
    Point(Vec2),
    Area(Rect),
    Named(String),
}

impl Goal {
    pub fn parse(text: &str) -> Result<Self, String> {
        if !text.trim().starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) {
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

    pub fn areas(&self, level: &Level) -> Vec<Rect> {
        let sized = |area: Rect| {
            if area.size() == Vec2::ZERO {
                Rect::from_center_size(area.min, level.tile_size)
            } else {
                area
            }
        };
        match self {
            Self::Point(point) => vec![Rect::from_center_size(*point, level.tile_size)],
            Self::Area(area) => vec![*area],
            Self::Named(name) => {
                let named = level.objects.iter().filter(|object| {
                    [&object.class, &object.name].iter().any(|own| own.to_lowercase() == *name)
                });
                named.map(|object| sized(object.bounds)).collect()
            }
        }
    }
}
