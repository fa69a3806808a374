//! Object layers and entity layers.

use bevy::{
    math::{DAffine2, DVec2, Rect},
    platform::collections::HashMap,
};
use bevy_coyote::{Abilities, CardinalDir, SensorPolygon, Solid};

use super::{
    Builder, UPRIGHT,
    motion::{self, Motion},
    settings,
};
use crate::{
    Doubt, FindingUnit, LevelObject, LevelSolid, Role,
    draft::{Draft, Label, Object, Stamp},
    error::{LevelError, Result, quoted},
    figure::{Figure, to_rect},
    roles::{Clue, Context, Firmness, Owner, Ruling, Thing},
};

/// Each object's figure by its id, for a shuttle to follow.
pub(super) type Paths<'a> = HashMap<&'a str, &'a Figure>;

pub(super) fn paths(draft: &Draft) -> Paths<'_> {
    draft.objects().map(|(_, object)| (object.id.as_str(), &object.figure)).collect()
}

/// The shapes of an object that have one role. They are relative to its origin, with y up.
struct Part {
    ruling: Ruling,
    figures: Vec<Figure>,
}

impl Builder<'_> {
    pub(super) fn add_objects(&mut self, context: &Context, objects: &[Object]) -> Result<()> {
        if motion::is_asked_for(&context.properties) {
            let layer = quoted(context.layer.name());
            self.report.warn(format!("the layer {layer} cannot move or turn; its objects can"));
        }
        for object in objects {
            let owner = format!("object {} in {}", object.id, quoted(context.layer.name()));
            let mut label = object.label.clone();
            if let Some(tile) = object.tile.as_ref().map(|tile| &*tile.label) {
                label.properties = label.properties.over(&tile.properties);
                label.class = if label.class.is_empty() { tile.class.clone() } else { label.class };
            }
            for (index, mut part) in self.parts_of(context, object).into_iter().enumerate() {
                let before = (self.objects.len(), self.solids.len());
                let added = match &object.fault {
                    Some(fault) => Err(LevelError::new(fault)),
                    None => self.add_part(context, object, &label, &part, &owner),
                };
                match (added, self.objects.last_mut()) {
                    // A game must find the object once, so its other parts have no names.
                    (Ok(()), Some(placed)) if index > 0 => {
                        (placed.id, placed.name, placed.class) = Default::default();
                    }
                    (Ok(()), _) => {}
                    (Err(error), _) if self.budget.is_spent() => {
                        return Err(error.at(format_args!("object {}", object.id)));
                    }
                    (Err(error), _) => {
                        self.objects.truncate(before.0);
                        self.solids.truncate(before.1);
                        self.report.warn_of_fault(format!("{owner} is left out: {}", error.cause));
                        part.ruling.clue = Clue::none(error.cause);
                    }
                }
                let subject = if label.class.is_empty() { &label.name } else { &label.class };
                self.report.note(FindingUnit::Object, subject, &part.ruling.clue, 1);
                let ruling = self.report.take_fault(&part.ruling);
                let category = self.report.classify(FindingUnit::Object, subject, &ruling, 1);
                let placed = self.objects.get(before.0);
                category.objects.extend(placed.map(|placed| placed.bounds));
                let gives = placed.and_then(|placed| placed.interactable.gives.as_ref());
                category.is_left_out |= ruling.is_left_out
                    || gives.is_some_and(|gives| gives.abilities(self.moves) != Abilities::NONE);
            }
        }
        Ok(())
    }

    /// A tile's shapes may differ in their roles, as they do in a tile layer.
    fn parts_of(&mut self, context: &Context, object: &Object) -> Vec<Part> {
        let thing = Thing { object: Some(object), stamp: object.tile.as_ref(), ..Thing::default() };
        let mut whole = self.judge.rule_on(thing, context);
        whole.clue = check_fit(whole.clue, object);
        let mut parts = Vec::<Part>::new();
        let has_shapes = |tile: &&Stamp| whole.clue.role.is_some() || !tile.shapes.is_empty();
        let tile = object.tile.as_ref().filter(has_shapes);
        if let Some(tile) = tile.filter(|_| whole.clue.role != Some(Role::Spawn)) {
            for (shape, figure) in self.figures_of(tile, true).0 {
                let is_named = |shape: &&Label| self.judge.says_anything(shape);
                let ruling = match shape.filter(is_named) {
                    Some(_) => self.judge.rule_on(Thing { shape, ..thing }, context),
                    None => whole.clone(),
                };
                let figure = figure.moved(UPRIGHT);
                match parts.iter_mut().find(|part| part.ruling.clue.role == ruling.clue.role) {
                    Some(part) => part.figures.push(figure),
                    None => parts.push(Part { ruling, figures: vec![figure] }),
                }
            }
        }
        parts.retain(|part| part.ruling.clue.role.is_some());
        if parts.is_empty() {
            parts.push(Part { ruling: whole, figures: vec![object.figure.moved(UPRIGHT)] });
        }
        parts
    }

    fn add_part(
        &mut self,
        context: &Context,
        object: &Object,
        label: &Label,
        Part { ruling, figures }: &Part,
        owner: &str,
    ) -> Result<()> {
        let origin = self.draft.to_level(object.origin + context.layer.offset);
        let all = Figure::polygon(figures.iter().flat_map(|figure| figure.points.iter().copied()));
        let (min, max) = all.bounds();
        let outline = object.figure.moved(DAffine2::from_translation(origin) * UPRIGHT);
        let is_just_a_box = outline.is_closed && outline.is_box();
        let points = outline.points.iter().filter(|_| !is_just_a_box).map(|point| point.as_vec2());
        let placed = LevelObject {
            id: object.id.clone(),
            name: label.name.clone(),
            class: label.class.clone(),
            layer: context.layer.name().to_owned(),
            role: ruling.clue.role,
            own_roles: ruling.own_roles.to_vec(),
            points: points.collect(),
            properties: label.properties.clone(),
            ..LevelObject::default()
        };
        self.place_object(placed, (origin + min, origin + max), &context.properties, owner)?;

        let Some(role) = ruling.clue.role else { return Ok(()) };
        self.warn_of_unused(label, role, owner);
        let motion = self.motion_of(label, role, owner)?;
        let position = origin + 0.5 * (min + max) + motion.pivot;
        super::check_place(position)?;
        let polygon = polygon_of(figures, origin - position, motion.pivot != DVec2::ZERO);
        if let Some(placed) = self.objects.last_mut() {
            placed.pivot = motion.turning.map(|_| position.as_vec2());
            placed.polygon = polygon.filter(|_| placed.zone.is_some());
            (placed.shuttle, placed.turning) = (motion.shuttle, motion.turning);
        }
        let is_door = self.objects.last().is_some_and(|placed| placed.interactable.door.is_some());
        if !role.is_solid() && !is_door {
            return Ok(());
        }
        // A point has no shape to block with, but as a zone it has been given a box.
        let size = self.draft.tile_size;
        let as_box = [Figure::rectangle(size).moved(DAffine2::from_translation(-0.5 * size))];
        let figures = if min == max { &as_box[..] } else { figures };
        let role = if role.is_solid() { role } else { Role::Solid };
        let side = match role {
            Role::OneWay => self.side_of(context, object, owner),
            _ => CardinalDir::Up,
        };
        self.add_solids(context, label, (role, side), figures, [origin, position], owner)
    }

    fn warn_of_unused(&mut self, label: &Label, role: Role, owner: &str) {
        let has_gravity = settings::gravity(&label.properties).is_some();
        let side = settings::one_way_side(&label.properties).ok().flatten();
        let unused = match role {
            Role::Solid if side.is_some_and(|side| side != CardinalDir::Up) => "one_way_side",
            _ if has_gravity && role != Role::Spawn && role.gravity().is_none() => "gravity",
            _ => return,
        };
        self.report.warn(format!("{owner} is a {}, so its `{unused}` is not used", role.name()));
    }

    /// For the object that was placed last.
    fn motion_of(&mut self, label: &Label, role: Role, owner: &str) -> Result<Motion> {
        let (properties, centre) =
            (&label.properties, self.objects[self.objects.len() - 1].bounds.center());
        let path = motion::path(properties, centre, &self.paths);
        let path = self.or_warn(path, owner).flatten();
        self.budget.spend_items(path.as_ref().map_or(0, |shuttle| shuttle.stops().len()))?;
        let shuttle =
            path.map(|path| self.or_warn(motion::timing(&path, properties), owner).unwrap_or(path));
        let (turning, pivot) = self.or_warn(motion::turning(properties), owner).flatten().unzip();
        let motion = Motion { shuttle, turning, pivot: pivot.unwrap_or_default() };

        let needs_rider = motion.shuttle.as_ref().is_some_and(|path| path.starts_when_stood_on());
        let (fault, motion) = match role {
            Role::Spawn | Role::Way if motion.shuttle.is_some() || turning.is_some() => {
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

    /// The figures are relative to `origin`, and the object turns about `position`.
    fn add_solids(
        &mut self,
        context: &Context,
        label: &Label,
        (role, side): (Role, CardinalDir),
        figures: &[Figure],
        [origin, position]: [DVec2; 2],
        owner: &str,
    ) -> Result<()> {
        let index = self.objects.len() - 1;
        let (surface, fault) = settings::surface(label, context);
        self.or_warn(fault, owner);
        let (shuttle, turning) = (self.objects[index].shuttle.clone(), self.objects[index].turning);
        // Pieces turn about one point, and start together only if they are at one position.
        let is_one =
            turning.is_some() || shuttle.as_ref().is_some_and(|path| path.starts_when_stood_on());
        for figure in figures {
            let solids = match (figure.radius(), figure.bounds()) {
                (Some(radius), (min, max)) if turning.is_some() && role == Role::Solid => {
                    vec![(Solid::circle(radius as f32), 0.5 * (min + max))]
                }
                _ => self.shape(figure, role, side, owner)?,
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

/// The shape of a zone, moved by `shift`, unless a box around its position will do.
fn polygon_of(figures: &[Figure], shift: DVec2, is_off_centre: bool) -> Option<SensorPolygon> {
    let moved = |figure: &Figure| figure.moved(DAffine2::from_translation(shift));
    let drawn = if let [figure] = figures { moved(figure).sensor() } else { None };
    drawn.or_else(|| {
        let points = figures.iter().flat_map(|figure| figure.points.iter().map(|at| at + shift));
        let Rect { min, max } = to_rect(Figure::polygon(points).bounds());
        let corners = [min, min.with_x(max.x), max, min.with_y(max.y)];
        is_off_centre.then(|| SensorPolygon::new(corners).ok())?
    })
}

fn check_fit(clue: Clue, object: &Object) -> Clue {
    let figure = &object.figure;
    match clue.role {
        Some(role) if role.is_solid() && figure.is_point() => {
            let unfit = Clue::none(format!("it has no size, so it cannot be {}", role.name()));
            // A stray click leaves a point in a collision layer, but a named one is meant.
            let is_meant = !clue.is_from(Owner::Layer) && clue.firmness < Firmness::Mapped;
            Clue { doubt: is_meant.then_some((Doubt::Fault, 60)), ..unfit }
        }
        Some(role @ (Role::Hazard | Role::Ladder))
            if !figure.is_box() && (role == Role::Ladder || figure.sensor().is_none()) =>
        {
            Clue { reason: format!("{}; its bounding box is used", clue.reason), ..clue }
        }
        _ => clue,
    }
}
