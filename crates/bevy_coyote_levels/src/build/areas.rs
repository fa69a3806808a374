//! Tiles that are hazards, goals and the like, as objects.

use bevy::{math::DVec2, platform::collections::HashMap, prelude::default};

use bevy_coyote::SensorPolygon;

use super::Builder;
use crate::{
    LevelObject, Role,
    cells::TileKind,
    draft::Tiles,
    error::{Result, quoted},
    roles::Context,
};

/// An object takes this many times the memory of a point or a property.
pub(super) const ITEMS_AN_AREA: usize = 8;

/// A box with a role other than solid.
#[derive(Clone)]
pub(super) struct Area {
    pub role: Role,
    pub stamp: usize,
    pub min: DVec2,
    pub max: DVec2,
    /// Its shape from its centre, unless that is its box.
    pub polygon: Option<SensorPolygon>,
}

impl Area {
    /// Each pickup, spring, spawn and polygon stays by itself.
    pub fn joins(&self) -> bool {
        let is_region =
            matches!(self.role, Role::Hazard | Role::Goal | Role::Checkpoint | Role::Water);
        (is_region || self.role.gravity().is_some()) && self.polygon.is_none()
    }
}

impl Builder<'_> {
    /// A run of hazards is paid for once. What does not join was paid for with its plan.
    pub(super) fn push_area(&mut self, areas: &mut Vec<Area>, area: Area) -> Result<()> {
        match areas.last_mut() {
            _ if !area.joins() => areas.push(area),
            Some(last)
                if last.joins()
                    && (last.role, last.min.y, last.max)
                        == (area.role, area.min.y, area.max.with_x(area.min.x)) =>
            {
                last.max = area.max;
            }
            _ => {
                self.budget.spend_items(ITEMS_AN_AREA)?;
                areas.push(area);
            }
        }
        Ok(())
    }

    pub(super) fn add_areas(
        &mut self,
        context: &Context,
        tiles: &Tiles,
        kinds: &[TileKind],
        areas: Vec<Area>,
    ) -> Result<()> {
        for Area { role, stamp, min, max, polygon } in join(join(areas, 0), 1) {
            let (label, layer) = (&tiles.stamps[stamp].label, context.layer.name().to_owned());
            let class = if label.class.is_empty() { &label.name } else { &label.class };
            let (class, properties) = (class.clone(), label.properties.clone());
            self.budget.spend_items((class.len() + layer.len()) / 64)?;
            let (role, own_roles) = (Some(role), kinds[stamp].own_roles.to_vec());
            let object =
                LevelObject { class, layer, role, own_roles, polygon, properties, ..default() };
            let owner = format!("a tile of {}", quoted(&tiles.stamps[stamp].title));
            self.place_object(object, (min, max), &context.properties, &owner)?;
        }
        Ok(())
    }
}

/// Joins boxes that meet along an axis, so that a lake of lava is one sensor.
fn join(mut areas: Vec<Area>, axis: usize) -> Vec<Area> {
    areas.sort_by(|a, b| a.min[axis].total_cmp(&b.min[axis]));
    let mut joined: Vec<Area> = Vec::new();
    let mut open = HashMap::<_, usize>::new();
    for area in areas {
        let band = (area.role, area.min[1 - axis].to_bits(), area.max[1 - axis].to_bits());
        match open.get(&band).map(|&index| &mut joined[index]) {
            Some(last) if area.joins() && last.joins() && last.max[axis] >= area.min[axis] => {
                last.max = last.max.max(area.max)
            }
            _ => {
                open.insert(band, joined.len());
                joined.push(area);
            }
        }
    }
    joined
}
