//! Object layers and entity layers.

use bevy::{
    math::{DAffine2, DVec2},
    platform::collections::HashMap,
};
use bevy_coyote::{CardinalDir, SensorPolygon, Solid};

use super::{
    Builder, Context, UPRIGHT,
    motion::{self, Motion},
    settings,
};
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

        let Some(role) = clue.role else { return Ok(()) };
        let owner = format!("object {} in {}", object.id, quoted(context.layer.name()));
        if role != Role::Spawn
            && role.gravity().is_none()
            && settings::gravity(&label.properties).is_some()
        {
            self.report.warn(format!("{owner} is a {}, so its `gravity` is not used", role.name()));
        }
        let centre = origin + 0.5 * (min + max);
        let motion = self.motion_of(&label, role, &owner)?;
        let position = centre + motion.pivot;
        super::check_place(position)?;
        let polygon = polygon_of(object, role, origin - position, motion.pivot != DVec2::ZERO);
        if let Some(placed) = self.objects.last_mut() {
            placed.pivot = motion.turning.map(|_| position.as_vec2());
            (placed.shuttle, placed.turning, placed.polygon) =
                (motion.shuttle, motion.turning, polygon);
        }
        if !role.is_solid() {
            return Ok(());
        }
        let side = if role == Role::OneWay {
            self.side_of(context, object, &owner)
        } else {
            CardinalDir::Up
        };
        self.add_solids(context, &label, (role, side), &figures, [origin, position])
    }

    /// For the object that was placed last.
    fn motion_of(&mut self, label: &Label, role: Role, owner: &str) -> Result<Motion> {
        let (properties, centre) =
            (&label.properties, self.objects[self.objects.len() - 1].bounds.center());
        let path = motion::path(properties, centre, &self.paths);
        let path = if role.is_solid() { path? } else { self.or_warn(path, owner).flatten() };
        self.budget.spend_items(path.as_ref().map_or(0, |shuttle| shuttle.stops().len()))?;
        let shuttle =
            path.map(|path| self.or_warn(motion::timing(&path, properties), owner).unwrap_or(path));
        let (turning, pivot) = self.or_warn(motion::turning(properties), owner).flatten().unzip();
        let motion = Motion { shuttle, turning, pivot: pivot.unwrap_or_default() };

        let needs_rider = motion.shuttle.as_ref().is_some_and(|path| path.starts_when_stood_on());
        let (fault, motion) = match role {
            Role::Spawn if motion.shuttle.is_some() || turning.is_some() => {
                ("move", Motion::default())
            }
            Role::Ladder if turning.is_some() => {
                ("turn", Motion { shuttle: motion.shuttle, ..Motion::default() })
            }
            _ if needs_rider && !role.is_solid() => ("be stood on", motion),
            _ => return Ok(motion),
        };
        self.report.warn(format!("{owner} is a {}, which cannot {fault}", role.name()));
        Ok(motion)
    }

    fn side_of(&mut self, context: &Context, object: &Object, owner: &str) -> CardinalDir {
        let own = self.or_warn(settings::one_way_side(&object.label.properties), owner).flatten();
        own.unwrap_or_else(|| match &object.tile {
            Some(tile) => self.side_of_tile(context, tile, None),
            None => self.side_of_layer(context),
        })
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

    /// The figures are relative to `origin`, and the object turns about `position`.
    fn add_solids(
        &mut self,
        context: &Context,
        label: &Label,
        (role, side): (Role, CardinalDir),
        figures: &[Figure],
        [origin, position]: [DVec2; 2],
    ) -> Result<()> {
        let index = self.objects.len() - 1;
        let surface = settings::surface(label, context)?;
        let (shuttle, turning) = (self.objects[index].shuttle.clone(), self.objects[index].turning);
        // Pieces turn about one point, and start together only if they are at one position.
        let is_one =
            turning.is_some() || shuttle.as_ref().is_some_and(|path| path.starts_when_stood_on());
        for figure in figures {
            let solids = match (figure.radius(), figure.bounds()) {
                (Some(radius), (min, max)) if turning.is_some() && role == Role::Solid => {
                    vec![(Solid::circle(radius as f32), 0.5 * (min + max))]
                }
                _ => self.shape(figure, role, side)?,
            };
            for (solid, offset) in solids {
                super::check_place(origin + offset)?;
                let at = if is_one { position } else { origin + offset };
                let shift = (origin + offset - at).as_vec2();
                self.solids.push(LevelSolid {
                    solid: solid.moved_by(shift).with_surface(surface),
                    position: at.as_vec2(),
                    shuttle: shuttle.clone(),
                    turning,
                    object: Some(index),
                });
            }
        }
        Ok(())
    }
}

/// The shape of a zone, moved by `shift`, unless a box around its position will do. A picture is
/// always its box.
fn polygon_of(
    object: &Object,
    role: Role,
    shift: DVec2,
    is_off_centre: bool,
) -> Option<SensorPolygon> {
    if role.is_solid() || role == Role::Spawn {
        return None;
    }
    let figure = object.figure.moved(DAffine2::from_translation(shift) * UPRIGHT);
    let (min, max) = figure.bounds();
    let polygon =
        |points: &[DVec2]| SensorPolygon::new(points.iter().map(|point| point.as_vec2())).ok();
    let is_drawn = object.tile.is_none() && figure.is_closed && !figure.is_box();
    let drawn = is_drawn.then(|| polygon(&figure.points)).flatten();
    drawn.or_else(|| {
        polygon(&[min, min.with_x(max.x), max, min.with_y(max.y)]).filter(|_| is_off_centre)
    })
}

fn check_fit(clue: Clue, object: &Object) -> Clue {
    match clue.role {
        Some(role) if role.is_solid() && object.figure.is_point() => {
            Clue::none(format!("it has no size, so it cannot be {}", role.name()))
        }
        Some(role @ (Role::Hazard | Role::Ladder))
            if !object.figure.is_box()
                && polygon_of(object, role, DVec2::ZERO, false).is_none() =>
        {
            Clue { reason: format!("{}; its bounding box is used", clue.reason), ..clue }
        }
        _ => clue,
    }
}
