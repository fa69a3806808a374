//! Object layers and entity layers.

use bevy::{
    math::{DAffine2, DVec2},
    platform::collections::HashMap,
};

use super::{Builder, Context, UPRIGHT, settings};
use crate::{
    FindingUnit, LevelObject, LevelSolid, Role,
    draft::{Content, Draft, Label, Object},
    error::{Result, quoted},
    figure::Figure,
    roles::{Clue, Firmness, Owner, Reading, decide},
};

/// Each object's figure by its id, for a shuttle to follow.
pub(super) type Paths<'a> = HashMap<&'a str, &'a Figure>;

pub(super) fn paths(draft: &Draft) -> Paths<'_> {
    all_objects(draft).map(|object| (object.id.as_str(), &object.figure)).collect()
}

fn all_objects(draft: &Draft) -> impl Iterator<Item = &Object> {
    draft.layers.iter().flat_map(|layer| match &layer.content {
        Content::Objects(objects) => &objects[..],
        _ => &[],
    })
}

impl Builder<'_, '_> {
    pub(super) fn add_objects(&mut self, context: &Context, objects: &[Object]) -> Result<()> {
        let rules = self.rules;
        let read = |object: &Object| {
            let tile = object.tile.as_ref().map(|tile| rules.read(&tile.label, Owner::Tile));
            [rules.read(&object.label, Owner::Object), tile.unwrap_or_default()]
        };
        let pictures = objects.iter().filter(|object| object.tile.is_some());
        let has_marked = pictures.flat_map(read).any(|reading| reading.says(Role::Solid));
        for object in objects {
            self.add_object(context, object, &read(object), has_marked)
                .map_err(|error| error.at(format_args!("object {}", object.id)))?;
        }
        Ok(())
    }

    fn add_object(
        &mut self,
        context: &Context,
        object: &Object,
        readings: &[Reading; 2],
        has_marked: bool,
    ) -> Result<()> {
        let tile_label = object.tile.as_ref().map(|tile| &*tile.label);
        let mut label = object.label.clone();
        if let Some(tile) = tile_label {
            label.properties = label.properties.over(&tile.properties);
            label.class = if label.class.is_empty() { tile.class.clone() } else { label.class };
        }
        let clue = self.role_of(context, object, &label, readings);
        let is_art_here = has_marked && object.tile.is_some();
        let clue = if object.figure.is_point() {
            clue
        } else {
            self.settle(clue, &[&label], context, is_art_here)
        };
        let clue = check_fit(clue, object);
        let is_in_solid_layer = context.readings[0].says(Role::Solid)
            && context.readings[0].clues[0].firmness > Firmness::Loose;
        if is_in_solid_layer && clue.is_from_own_name && !clue.role.is_some_and(Role::is_solid) {
            let (name, layer) = (quoted(&label.name), quoted(context.layer.name()));
            self.report.warn(format!(
                "{name} is in the layer {layer}, but its name keeps it from being \
                 solid; a class would settle that"
            ));
        }
        let subject = if label.class.is_empty() { &label.name } else { &label.class };
        self.report.note(FindingUnit::Object, subject, &clue, 1);

        let origin = self.draft.to_level(object.origin + context.layer.offset);
        let figures = match &object.tile {
            Some(tile) if clue.role.is_some_and(|role| role != Role::Spawn) => self
                .figures_of(tile, true)
                .0
                .into_iter()
                .map(|(_, figure)| figure.moved(UPRIGHT))
                .collect(),
            _ => vec![object.figure.moved(UPRIGHT)],
        };
        let all = Figure::polygon(figures.iter().flat_map(|figure| figure.points.iter().copied()));
        let (min, max) = all.bounds();
        let outline = object.figure.moved(DAffine2::from_translation(origin) * UPRIGHT);
        let is_just_a_box = outline.is_closed && outline.is_box();
        let placed = LevelObject {
            id: object.id.clone(),
            name: label.name.clone(),
            class: label.class.clone(),
            layer: context.layer.name().to_owned(),
            role: clue.role,
            points: outline
                .points
                .iter()
                .filter(|_| !is_just_a_box)
                .map(|point| point.as_vec2())
                .collect(),
            properties: label.properties.clone(),
            ..LevelObject::default()
        };
        self.place_object(placed, (origin + min, origin + max), &context.properties)?;

        match clue.role {
            Some(role) if role.is_solid() => {
                self.add_solids(context, &label, role, &figures, origin)
            }
            Some(role) if ["move_x", "move_y"].iter().any(|name| is_set(&label, name)) => {
                let (id, layer) = (&object.id, quoted(context.layer.name()));
                self.report.warn(format!(
                    "object {id} in {layer} is a {}, and only solids move",
                    role.name()
                ));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn role_of(
        &self,
        context: &Context,
        object: &Object,
        label: &Label,
        [own, tile]: &[Reading; 2],
    ) -> Clue {
        let clue = decide(Some(own), &[tile], &context.readings);
        let is_from_layer = own.clues.is_empty() && tile.clues.is_empty();
        let is_anonymous = label.name.is_empty() && label.class.is_empty() && object.tile.is_none();
        match clue.role {
            _ if clue.firmness == Firmness::Mapped => clue,
            // A layer of spawn points holds coins and enemies too.
            Some(Role::Spawn) if is_from_layer && (!is_anonymous || self.has_named_spawn()) => {
                Clue::unmatched()
            }
            // A layer of water holds fish and boats too.
            Some(Role::Water)
                if !is_anonymous
                    && !own.clues.iter().chain(&tile.clues).any(|clue| clue.is_plain_water) =>
            {
                Clue { role: None, ..clue }
            }
            Some(_) if is_from_layer && object.is_text => Clue::none("it is text"),
            _ => clue,
        }
    }

    pub(super) fn has_named_spawn(&self) -> bool {
        *self.has_named_spawn.get_or_init(|| {
            let tiles =
                all_objects(self.draft).filter_map(|object| Some(&*object.tile.as_ref()?.label));
            let mut labels = all_objects(self.draft).map(|object| &object.label).chain(tiles);
            labels.any(|label| {
                let reading = self.rules.read(label, Owner::Object);
                reading.says(Role::Spawn) && reading.clues[0].firmness > Firmness::Hint
            })
        })
    }

    fn add_solids(
        &mut self,
        context: &Context,
        label: &Label,
        role: Role,
        figures: &[Figure],
        origin: DVec2,
    ) -> Result<()> {
        let index = self.objects.len() - 1;
        let surface = settings::surface(label, context)?;
        let shuttle =
            settings::shuttle(&label.properties, self.objects[index].bounds.center(), &self.paths)?;
        self.budget.spend_items(shuttle.as_ref().map_or(0, |shuttle| shuttle.stops().len()))?;
        for figure in figures {
            for (solid, offset) in self.shape(figure, role)? {
                super::check_place(origin + offset)?;
                self.solids.push(LevelSolid {
                    solid: solid.with_surface(surface),
                    position: (origin + offset).as_vec2(),
                    shuttle: shuttle.clone(),
                    object: Some(index),
                });
            }
        }
        Ok(())
    }
}

fn check_fit(clue: Clue, object: &Object) -> Clue {
    match clue.role {
        Some(role) if role.is_solid() && object.figure.is_point() => {
            Clue::none(format!("it has no size, so it cannot be {}", role.name()))
        }
        Some(Role::Hazard | Role::Ladder) if !object.figure.is_box() => {
            Clue { reason: format!("{}; its bounding box is used", clue.reason), ..clue }
        }
        _ => clue,
    }
}

fn is_set(label: &Label, name: &str) -> bool {
    label.properties.get(name).is_some_and(|value| value.as_number() != Some(0.0))
}
