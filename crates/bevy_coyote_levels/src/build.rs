//! From a draft to a level: each thing gets its role, and then its shape.

mod areas;
mod motion;
mod objects;
mod progress;
mod ranking;
mod settings;
mod tiles;

use bevy::{
    math::{DAffine2, DVec2},
    platform::collections::HashSet,
    prelude::*,
};
use bevy_coyote::{Abilities, CardinalDir, ParseErrorKind, Solid, moves::MoveSet};

use crate::{
    Ignored, Level, LevelObject, LevelSolid, Properties, Property, Role,
    cells::TileLayer,
    draft::{Content, Draft, Label, Layer, Stamp},
    error::{LevelError, Result, quoted},
    figure::{Figure, to_rect},
    limits::Budget,
    parse_size,
    report::Report,
    roles::{Clue, Judge, RoleRules, Words},
};

/// Well inside what a `Solid` accepts, so that no sum of two is outside it.
const FARTHEST: f64 = 1e8;
/// From the editors' way up to ours.
const UPRIGHT: DAffine2 = DAffine2::from_cols(DVec2::X, DVec2::NEG_Y, DVec2::ZERO);

struct Builder<'a> {
    draft: &'a Draft,
    judge: Judge<'a>,
    moves: &'a MoveSet,
    budget: &'a mut Budget,
    save_ids: HashSet<String>,
    solids: Vec<LevelSolid>,
    objects: Vec<LevelObject>,
    tile_layers: Vec<TileLayer>,
    report: Report,
    paths: objects::Paths<'a>,
}

/// With whether anything in the level is solid by its name.
pub(crate) fn build<'a>(
    draft: &'a Draft,
    rules: &'a RoleRules<'a>,
    moves: &'a MoveSet,
    budget: &'a mut Budget,
) -> Result<(Level, bool)> {
    check_place(draft.size.max(draft.tile_size))?;
    let (solids, objects, tile_layers, report, save_ids) = default();
    let (judge, paths) = (Judge::new(draft, rules), objects::paths(draft));
    let mut builder = Builder {
        draft,
        judge,
        moves,
        budget,
        save_ids,
        solids,
        objects,
        tile_layers,
        report,
        paths,
    };
    for layer in &draft.layers {
        builder
            .add_layer(layer)
            .map_err(|e| e.at(format_args!("layer {}", quoted(layer.name()))))?;
    }
    let Builder { solids, objects, tile_layers, report, judge, .. } = builder;
    let first_grid = solids.iter().find_map(|solid| solid.solid.as_grid());
    let tile_size = first_grid.map_or(draft.tile_size.as_vec2(), |grid| grid.cell_size());
    let spawn = objects.iter().find(|object| object.role == Some(Role::Spawn));
    let falls = spawn.and_then(|spawn| settings::gravity(&spawn.properties));
    let falls = falls.or(settings::gravity(&draft.properties)).unwrap_or_default();
    let unlocks = progress::unlocks(&objects, moves);
    let mut level = Level {
        name: draft.name.clone(),
        world: draft.world.clone(),
        world_position: draft.world_position,
        size: draft.size.as_vec2(),
        tile_size,
        properties: draft.properties.clone(),
        tuning_file: None,
        mapping_file: None,
        character_size: character_size(&draft.properties)?.unwrap_or(tile_size * vec2(0.75, 1.0)),
        abilities: abilities(&draft.properties, moves)? & !unlocks,
        unlocks,
        falls,
        solids,
        objects,
        findings: report.findings,
        categories: report.categories,
        tile_layers: tile_layers.into(),
        warnings: [draft.warnings.clone(), report.warnings].concat(),
        unused_names: [rules.unused_names(), draft.unused_names.clone()].concat(),
    };
    level.link_ways();
    add_level_warnings(&mut level);
    ranking::rank(&mut level, draft);
    Ok((level, judge.has_named_solids()))
}

pub(crate) fn is_toml(name: &str) -> bool {
    name.trim().to_lowercase().ends_with(".toml")
}

fn character_size(properties: &Properties) -> Result<Option<Vec2>> {
    let text = properties.get("character_size").map(ToString::to_string).unwrap_or_default();
    let cause =
        || format!("`character_size` must be written like \"24x32\", not {}", quoted(&text));
    (!text.trim().is_empty())
        .then(|| parse_size(&text).ok_or_else(|| LevelError::new(cause())))
        .transpose()
}

fn abilities(properties: &Properties, moves: &MoveSet) -> Result<Abilities> {
    let names = match properties.get("without") {
        Some(Property::List(names)) => names.iter().map(|name| format!("{name},")).collect(),
        names => names.map(ToString::to_string).unwrap_or_default(),
    };
    let locked = Abilities::parse_with(&names, moves).map_err(|error| LevelError {
        kind: ParseErrorKind::UnknownMove,
        ..LevelError::new(format!("in `without`, {error}"))
    });
    Ok(!locked?)
}

fn add_level_warnings(level: &mut Level) {
    for name in ["tuning", "mapping"] {
        let value = level.properties.get(name).map(ToString::to_string).unwrap_or_default();
        if !value.trim().is_empty() && !is_toml(&value) {
            level.warnings.push(format!(
                "`{name}` is {}, which is no .toml file, so it is not used",
                quoted(&value)
            ));
        }
    }
    if !level.has_solids() {
        level.warnings.push(
            "the level has no solids. Name a layer \"collision\", give objects the class \
             \"solid\", give tiles the property `solid`, or list your own names in a mapping file"
                .to_owned(),
        );
    }
}

pub(crate) fn check_place(point: DVec2) -> Result<()> {
    let cause = || {
        format!(
            "a place or a size must be within {FARTHEST} of 0, not {:e}",
            point.abs().max_element()
        )
    };
    if point.abs().cmple(DVec2::splat(FARTHEST)).all() {
        Ok(())
    } else {
        Err(LevelError::new(cause()))
    }
}

impl<'a> Builder<'a> {
    fn add_layer(&mut self, layer: &'a Layer) -> Result<()> {
        let context = self.judge.context(layer);
        match &layer.content {
            Content::Tiles(tiles) => return self.add_tiles(&context, tiles),
            Content::Objects(objects) => self.add_objects(&context, objects)?,
            Content::Other(kind) => {
                self.report.note(*kind, "", &Clue::ignored(Ignored::Art, "it is art"), 1);
            }
        }
        self.report.end_layer(layer.name(), None);
        Ok(())
    }

    /// The figures of a tile that collide: its slope, its shapes, or else its whole picture.
    fn figures_of<'s>(
        &mut self,
        stamp: &'s Stamp,
        has_shapes: bool,
    ) -> (Vec<(Option<&'s Label>, Figure)>, Option<Clue>) {
        let (label, mapping) = (&*stamp.label, self.judge.rules.mapping);
        let code = label.properties.get("slope").filter(|code| code.as_bool() != Some(false));
        let code = code.map(ToString::to_string).filter(|code| !code.is_empty());
        let codes =
            || code.iter().chain([&label.name, &label.class, &label.alias]).chain(&label.tags);
        if let Some((code, slope)) = codes().find_map(|code| Some((code, mapping.slope(code)?))) {
            let clue =
                Clue::new(Role::Solid, format!("the slope {} is in the mapping", quoted(code)));
            return (vec![(None, slope.moved(stamp.place))], Some(clue));
        }
        if has_shapes && mapping.has_tile_shapes && !stamp.shapes.is_empty() {
            let shapes = stamp.shapes.iter();
            return (
                shapes.map(|(label, shape)| (Some(label), shape.moved(stamp.place))).collect(),
                None,
            );
        }
        let unknown =
            code.or_else(|| Words::of(&label.name).has("slope").then(|| label.name.clone()));
        let clue = unknown.map(|code| {
            self.report.warn(
                "slope codes differ from game to game; list this one's under \
                 `[slopes]` in a mapping file"
                    .to_owned(),
            );
            Clue::ignored(
                Ignored::UnknownSlope,
                format!("the slope {} is not in a mapping", quoted(&code)),
            )
        });
        (vec![(None, Figure::rectangle(DVec2::ONE).moved(stamp.place))], clue)
    }

    /// A figure as solids, each with its offset from the figure's origin. Here, y is up.
    fn shape(
        &mut self,
        figure: &Figure,
        role: Role,
        side: CardinalDir,
        owner: &str,
    ) -> Result<Vec<(Solid, DVec2)>> {
        let (min, max) = figure.bounds();
        check_place(min.abs().max(max.abs()))?;
        self.budget.spend_items(1 + figure.points.len() / 4 + figure.points.len().pow(2) / 256)?;
        let (Vec2 { x, y }, centre) = ((max - min).as_vec2(), 0.5 * (min + max));
        let solids = match role {
            Role::Ladder => vec![(Solid::ladder(x, y), centre)],
            _ if figure.is_rectangle && figure.is_box() => vec![(Solid::rectangle(x, y), centre)],
            _ => {
                let solids = figure.solids().or_else(|error| {
                    let edges = figure.edges()?;
                    self.report.warn_of_fault(format!("{owner}: {error}, so only its edges block"));
                    Ok::<_, LevelError>(edges)
                });
                solids?.into_iter().map(|solid| (solid, DVec2::ZERO)).collect()
            }
        };
        let with_role =
            |solid: Solid| if role == Role::OneWay { solid.one_way_facing(side) } else { solid };
        Ok(solids.into_iter().map(|(solid, offset)| (with_role(solid), offset)).collect())
    }

    /// Leaves out a setting that cannot be used, with a warning. A game may have its own use for
    /// the property.
    fn or_warn<T>(&mut self, setting: Result<T>, owner: impl std::fmt::Display) -> Option<T> {
        setting
            .inspect_err(|error| {
                self.report.warn_of_fault(format!("{owner}: {}, so that is not used", error.cause))
            })
            .ok()
    }

    /// Gives an object that has a role its box, and its zone if that role has one.
    fn place_object(
        &mut self,
        mut object: LevelObject,
        bounds: (DVec2, DVec2),
        layer: &Properties,
        owner: &str,
    ) -> Result<()> {
        check_place(bounds.0.abs().max(bounds.1.abs()))?;
        object.bounds = to_rect(bounds);
        let height = settings::spring_height(object.role, [&object.properties, layer]);
        let height = self.or_warn(height, owner).flatten();
        object.zone = settings::zone(object.role, height, self.draft.tile_size);
        // A point on the floor could never be touched.
        if object.zone.is_some() && bounds.0 == bounds.1 {
            object.bounds =
                Rect::from_center_size(object.bounds.min, self.draft.tile_size.as_vec2());
        }
        object.interactable = self.interactable(&object, owner);
        self.objects.push(object);
        Ok(())
    }
}
