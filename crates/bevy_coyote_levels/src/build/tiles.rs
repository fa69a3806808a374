//! Tile layers and IntGrid layers.

use std::sync::Arc;

use bevy::math::{DAffine2, DVec2, I64Vec2, dvec2};
use bevy_coyote::{CardinalDir, Solid, Surface, Tile, TileGrid};

use super::{
    Builder, UPRIGHT,
    areas::{Area, ITEMS_AN_AREA},
    check_place, settings,
};
use crate::{
    Doubt, FindingUnit, LevelSolid, Role,
    cells::{Cells, TileKind, TileLayer},
    draft::{Label, Stamp, Tiles, span},
    error::{Result, quoted},
    figure::Figure,
    interaction::has_names,
    roles::{Context, Firmness, Owner, Thing},
};

/// A grid looks through its kinds of tile for each cell that is set.
const MOST_TILE_KINDS: usize = 256;

/// What a stamp puts in each of its cells, relative to the cell's bottom left corner.
#[derive(Default)]
struct Plan {
    tile: Option<Tile>,
    solids: Vec<(Solid, DVec2)>,
    areas: Vec<Area>,
}

/// What the plans of one layer share.
struct Planner<'a> {
    context: &'a Context<'a>,
    tiles: &'a Tiles,
    has_shapes: bool,
    in_grid: Vec<Tile>,
    kinds: Vec<TileKind>,
}

impl Builder<'_> {
    pub(super) fn add_tiles(&mut self, context: &Context, tiles: &Tiles) -> Result<()> {
        let has_shapes = !self.is_painted_with_a_marker(context, tiles);
        let mut planner = Planner { context, tiles, has_shapes, in_grid: vec![], kinds: vec![] };
        let plans = tiles.stamps.iter().zip(tiles.counts()).map(|(stamp, count)| {
            self.plan(&mut planner, stamp, count)
                .map_err(|error| error.at(format_args!("a tile of {}", quoted(&stamp.title))))
        });
        let plans = plans.collect::<Result<Vec<_>>>()?;
        let cells = Arc::new(Cells::of(self.draft, context.layer, tiles));
        let areas = self.place_cells(context, tiles, &cells, &plans)?;
        self.add_areas(context, tiles, &planner.kinds, areas)?;

        let (name, first) = (context.layer.name().to_owned(), self.report.categories.len());
        self.report.end_layer(&name, Some(&cells));
        let categories = first..self.report.categories.len();
        self.tile_layers.push(TileLayer { name, cells, kinds: planner.kinds, categories });
        Ok(())
    }

    /// Adds the solids, and returns the areas.
    fn place_cells(
        &mut self,
        context: &Context,
        tiles: &Tiles,
        cells: &Cells,
        plans: &[Plan],
    ) -> Result<Vec<Area>> {
        let Some((first, end)) = span(tiles.chunks.iter()) else { return Ok(Vec::new()) };
        let (size, cell_size) = (end - first, tiles.cell_size);
        let bottom_left = I64Vec2::new(first.x, end.y).as_dvec2() * cell_size;
        let origin = self.draft.to_level(bottom_left + context.layer.offset);
        check_place(origin.abs() + size.as_dvec2() * cell_size)?;

        let (mut grids, mut areas) = (Vec::<TileGrid>::new(), Vec::new());
        for (cell, stamp) in cells.all() {
            let (plan, cell) = (&plans[stamp], I64Vec2::new(cell.x - first.x, end.y - 1 - cell.y));
            if let Some(tile) = plan.tile {
                // A tile that is stacked on another kind goes in a grid of its own.
                let has_room =
                    |grid: &TileGrid| grid.get(cell.as_uvec2()).is_none_or(|t| t == tile);
                let index = grids.iter().position(has_room).unwrap_or(grids.len());
                if index == grids.len() {
                    // Chunks that are far apart make a large grid out of few cells.
                    let count = (size.x as u64).saturating_mul(size.y as u64);
                    self.budget.spend_cells(if index == 0 { count / 64 } else { count })?;
                    let size = size.min(I64Vec2::splat(u32::MAX.into())).as_uvec2();
                    grids.push(TileGrid::new(size, cell_size.as_vec2())?);
                }
                grids[index].set(cell.as_uvec2(), tile)?;
            }
            let place = |offset: DVec2| origin + cell.as_dvec2() * cell_size + offset;
            let solids = plan.solids.iter();
            self.solids.extend(solids.map(|(solid, offset)| fixed(solid.clone(), place(*offset))));
            for area in &plan.areas {
                let (min, max) = (place(area.min), place(area.max));
                self.push_area(&mut areas, Area { min, max, ..area.clone() })?;
            }
        }
        self.solids.extend(grids.into_iter().map(|grid| fixed(Solid::grid(grid), origin)));
        Ok(areas)
    }

    fn plan(&mut self, planner: &mut Planner, stamp: &Stamp, count: usize) -> Result<Plan> {
        self.budget.spend_items(stamp.label.properties.weight() + stamp.shapes.len())?;
        let (figures, slope) = self.figures_of(stamp, planner.has_shapes);
        let (index, mut plan, mut noted) = (planner.kinds.len(), Plan::default(), Vec::new());
        let (label, number) = (stamp.label.clone(), stamp.number.clone());
        let mut kind = TileKind { label, number, role: None, own_roles: Arc::default() };
        for (shape, figure) in figures {
            let thing = Thing { stamp: Some(stamp), shape, slope: slope.as_ref(), object: None };
            let mut ruling = self.judge.rule_on(thing, planner.context);
            let clue = &mut ruling.clue;
            let is_cut = shape.is_some()
                && figure.moved(stamp.place.inverse()).as_tile(DVec2::ONE) != Some(Tile::SOLID);
            if is_cut && clue.role.is_some() {
                clue.reason += ", in the tile's own shape";
            }
            if !planner.has_shapes && clue.firmness < Firmness::Mapped {
                clue.reason += ", as whole cells, and not in the tile's low shape";
                clue.doubt = Some((Doubt::Guess, 40));
            }
            if let Some(role) = clue.role {
                self.plan_figure(planner, &mut plan, (stamp, shape), role, &figure)?;
            }
            let with_fault = self.report.take_fault(&ruling);
            if count > 0 && !noted.contains(&ruling.clue.role) {
                self.report.note(FindingUnit::Tile, &stamp.title, &ruling.clue, count);
                let category =
                    self.report.classify(FindingUnit::Tile, &stamp.title, &with_fault, count);
                category.stamps.push(index);
                noted.push(ruling.clue.role);
            }
            kind.role = kind.role.or(ruling.clue.role);
            if kind.own_roles.is_empty() {
                kind.own_roles = ruling.own_roles;
            }
        }
        planner.kinds.push(kind);
        let apart = plan.areas.iter().filter(|area| !area.joins()).count();
        self.budget.spend_items(count.saturating_mul(plan.solids.len() + ITEMS_AN_AREA * apart))?;
        Ok(plan)
    }

    fn plan_figure(
        &mut self,
        planner: &mut Planner,
        plan: &mut Plan,
        (stamp, shape): (&Stamp, Option<&Label>),
        role: Role,
        figure: &Figure,
    ) -> Result<()> {
        let (context, cell) = (planner.context, planner.tiles.cell_size);
        let figure = figure.moved(DAffine2::from_translation(dvec2(0.0, cell.y)) * UPRIGHT);
        if !role.is_solid() {
            let (min, max) = figure.bounds();
            let polygon = figure.moved(DAffine2::from_translation(-0.5 * (min + max))).sensor();
            let polygon = polygon.filter(|_| role != Role::Spawn);
            plan.areas.push(Area { role, stamp: planner.kinds.len(), min, max, polygon });
            return Ok(());
        }
        let owner = format!("a tile of {}", quoted(&stamp.title));
        if has_names(stamp.label.properties.get("needs")) {
            self.warn_of_tile_door(&stamp.title);
        }
        let (surface, fault) = settings::surface(&stamp.label, context);
        self.or_warn(fault, &owner);
        let side = match role {
            Role::OneWay => self.side_of_tile(context, stamp, shape),
            _ => CardinalDir::Up,
        };
        let tile = tile_for(&figure, (role, side), surface, cell);
        match tile.filter(|tile| plan.tile.is_none() && admit(&mut planner.in_grid, *tile)) {
            Some(tile) => plan.tile = Some(tile),
            None => {
                let solids = self.shape(&figure, role, side, &owner)?.into_iter();
                plan.solids.extend(solids.map(|(solid, at)| (solid.with_surface(surface), at)));
            }
        }
        Ok(())
    }

    /// A tile's own `one_way_side` is flipped and turned with it. Its layer's is not.
    pub(super) fn side_of_tile(
        &mut self,
        context: &Context,
        stamp: &Stamp,
        shape: Option<&Label>,
    ) -> CardinalDir {
        let properties = shape.map_or(stamp.label.properties.clone(), |shape| {
            shape.properties.over(&stamp.label.properties)
        });
        let owner = format_args!("a tile of {}", quoted(&stamp.title));
        let Some(side) = self.or_warn(settings::one_way_side(&properties), owner).flatten() else {
            return self.side_of_layer(context);
        };
        let placed = (UPRIGHT * stamp.place * UPRIGHT).transform_vector2(side.vector().as_dvec2());
        let likeness = |side: &CardinalDir| side.vector().as_dvec2().dot(placed);
        CardinalDir::ALL
            .into_iter()
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
            .unwrap_or(side)
    }

    pub(super) fn side_of_layer(&mut self, context: &Context) -> CardinalDir {
        let owner = format_args!("layer {}", quoted(context.layer.name()));
        self.or_warn(settings::one_way_side(&context.properties), owner)
            .flatten()
            .unwrap_or(CardinalDir::Up)
    }

    /// Whether a collision layer is one low tile, stacked on itself. By its shape, each wall would
    /// be slats with gaps between, so the tile must only be a mark.
    fn is_painted_with_a_marker(&mut self, context: &Context, tiles: &Tiles) -> bool {
        let [stamp] = &tiles.stamps[..] else { return false };
        let [(_, shape)] = &stamp.shapes[..] else { return false };
        let (min, max) = shape.moved(stamp.place).bounds();
        let is_low = shape.is_box() && max.y - min.y < 0.5 * tiles.cell_size.y;
        if !(is_low
            && context.readings[0].says(Role::Solid)
            && self.judge.rules.read(&stamp.label, Owner::Tile).clues.is_empty())
        {
            return false;
        }
        let is_marker = 4 * tiles.stacked() > tiles.counts()[0];
        if is_marker {
            let layer = quoted(context.layer.name());
            self.report.warn(format!(
                "the one tile of {layer} is stacked like a wall, so whole cells are \
                 solid, and not its low shape"
            ));
        }
        is_marker
    }
}

fn fixed(solid: Solid, position: DVec2) -> LevelSolid {
    LevelSolid { solid, position: position.as_vec2(), shuttle: None, turning: None, object: None }
}

fn tile_for(
    figure: &Figure,
    (role, side): (Role, CardinalDir),
    surface: Surface,
    cell: DVec2,
) -> Option<Tile> {
    let tile = match role {
        Role::Ladder => {
            let (min, max) = figure.bounds();
            (min.cmpge(DVec2::ZERO) & max.cmple(cell)).all().then_some(Tile::LADDER)?
        }
        Role::OneWay => figure.as_tile(cell)?.one_way_facing(side),
        _ => figure.as_tile(cell)?,
    };
    Some(if surface == Surface::DEFAULT { tile } else { tile.with_surface(surface) })
}

fn admit(kinds: &mut Vec<Tile>, tile: Tile) -> bool {
    if !kinds.contains(&tile) && kinds.len() < MOST_TILE_KINDS {
        kinds.push(tile);
    }
    kinds.contains(&tile)
}
