//! Tile layers and IntGrid layers.

use bevy::math::{DAffine2, DVec2, I64Vec2, dvec2};
use bevy_coyote::{CardinalDir, Solid, Surface, Tile, TileGrid};

use super::{
    Builder, Context, UPRIGHT,
    areas::{Area, ITEMS_AN_AREA, joins},
    check_place, settings,
};
use crate::{
    FindingUnit, LevelSolid, Role,
    draft::{Content, Label, Stamp, Tiles, span},
    error::{Result, quoted},
    figure::Figure,
    roles::{Clue, Firmness, Owner, decide},
};

/// A grid looks through its kinds of tile for each cell that is set.
const MOST_TILE_KINDS: usize = 256;

/// What a stamp puts in each of its cells, relative to the cell's bottom left corner.
#[derive(Default)]
struct Plan {
    tile: Option<Tile>,
    solids: Vec<(Solid, DVec2)>,
    areas: Vec<(Role, (DVec2, DVec2))>,
}

impl Builder<'_, '_> {
    pub(super) fn add_tiles(&mut self, context: &Context, tiles: &Tiles) -> Result<()> {
        let Some((first, end)) = span(tiles.chunks.iter()) else { return Ok(()) };
        let plans = self.plan_all(context, tiles)?;
        let (size, cell_size) = (end - first, tiles.cell_size);
        let bottom_left = I64Vec2::new(first.x, end.y).as_dvec2() * cell_size;
        let origin = self.draft.to_level(bottom_left + context.layer.offset);
        check_place(origin.abs() + size.as_dvec2() * cell_size)?;

        let mut grid = None;
        if plans.iter().any(|plan| plan.tile.is_some()) {
            // Chunks that are far apart make a large grid out of few cells.
            self.budget.spend_cells((size.x as u64).saturating_mul(size.y as u64) / 64)?;
            grid = Some(TileGrid::new(
                size.min(I64Vec2::splat(u32::MAX.into())).as_uvec2(),
                cell_size.as_vec2(),
            )?);
        }
        let mut areas = Vec::new();
        for chunk in tiles.chunks.iter().filter(|chunk| !chunk.cells.is_empty()) {
            for (y, row) in (chunk.corner.y..).zip(chunk.cells.chunks(chunk.size.x as usize)) {
                for (x, &number) in (chunk.corner.x..).zip(row).filter(|(_, number)| **number != 0)
                {
                    let (stamp, cell) =
                        (number as usize - 1, I64Vec2::new(x - first.x, end.y - 1 - y));
                    let plan = &plans[stamp];
                    if let (Some(grid), Some(tile)) = (&mut grid, plan.tile) {
                        grid.set(cell.as_uvec2(), tile)?;
                    }
                    let place = |offset: DVec2| origin + cell.as_dvec2() * cell_size + offset;
                    self.solids.extend(
                        plan.solids
                            .iter()
                            .map(|(solid, offset)| fixed(solid.clone(), place(*offset))),
                    );
                    for &(role, (min, max)) in &plan.areas {
                        self.push_area(
                            &mut areas,
                            Area { role, stamp, min: place(min), max: place(max) },
                        )?;
                    }
                }
            }
        }
        self.solids.extend(grid.map(|grid| fixed(Solid::grid(grid), origin)));
        self.add_areas(context, tiles, areas)
    }

    fn plan_all(&mut self, context: &Context, tiles: &Tiles) -> Result<Vec<Plan>> {
        let mut counts = vec![0; tiles.stamps.len() + 1];
        tiles
            .chunks
            .iter()
            .flat_map(|chunk| &chunk.cells)
            .for_each(|&number| counts[number as usize] += 1);
        let is_marked = |stamp: &Stamp| {
            let is_whole = |figure: &Figure| figure.as_tile(DVec2::ONE) == Some(Tile::SOLID);
            self.rules.read(&stamp.label, Owner::Tile).says(Role::Solid)
                || self.rules.mapping.has_tile_shapes
                    && stamp.shapes.iter().any(|(_, shape)| is_whole(shape))
        };
        let has_marked = !tiles.is_int_grid && tiles.stamps.iter().any(is_marked);

        let mut kinds = Vec::new();
        let plans = tiles.stamps.iter().zip(&counts[1..]).map(|(stamp, &count)| {
            self.plan(context, tiles, stamp, count, has_marked, &mut kinds)
                .map_err(|error| error.at(format_args!("a tile of {}", quoted(&stamp.title))))
        });
        plans.collect()
    }

    fn plan(
        &mut self,
        context: &Context,
        tiles: &Tiles,
        stamp: &Stamp,
        count: usize,
        has_marked: bool,
        kinds: &mut Vec<Tile>,
    ) -> Result<Plan> {
        self.budget.spend_items(stamp.label.properties.weight() + stamp.shapes.len())?;
        let mut reading = self.rules.read(&stamp.label, Owner::Tile);
        let has_shapes = !self.is_painted_with_a_marker(context, tiles);
        let (figures, slope) = self.figures_of(stamp, has_shapes);
        if let Some(slope) = slope.filter(|slope| {
            reading.clues.is_empty() || slope.role.is_some() && reading.says(Role::Solid)
        }) {
            reading.clues.insert(0, slope);
        }
        let to_cell = DAffine2::from_translation(dvec2(0.0, tiles.cell_size.y)) * UPRIGHT;
        let (mut plan, mut noted) = (Plan::default(), Vec::new());
        for (label, figure) in figures {
            let own = label.map(|label| self.rules.read(label, Owner::Tile)).unwrap_or_default();
            let clue = decide(None, &[&own, &reading], &context.readings);
            let clue = self.guess(clue, tiles, label.is_some());
            let is_art = clue.role == Some(Role::Spawn)
                && clue.firmness < Firmness::Exact
                && self.has_named_spawn();
            let clue = if is_art { Clue::none("an object is named as the spawn") } else { clue };
            let labels: Vec<_> = label.into_iter().chain([&*stamp.label]).collect();
            let mut clue = self.settle(clue, &labels, context, has_marked && label.is_none());
            let is_cut = label.is_some()
                && figure.moved(stamp.place.inverse()).as_tile(DVec2::ONE) != Some(Tile::SOLID);
            if is_cut && clue.role.is_some() {
                clue.reason += ", in the tile's own shape";
            }
            if count > 0 && !noted.contains(&clue.role) {
                self.report.note(FindingUnit::Tile, &stamp.title, &clue, count);
                noted.push(clue.role);
            }
            let figure = figure.moved(to_cell);
            match clue.role {
                Some(role) if role.is_solid() => {
                    let surface = settings::surface(&stamp.label, context)?;
                    let side = if role == Role::OneWay {
                        self.side_of_tile(context, stamp, label)
                    } else {
                        CardinalDir::Up
                    };
                    let tile = tile_for(&figure, (role, side), surface, tiles.cell_size);
                    if let Some(tile) =
                        tile.filter(|tile| plan.tile.is_none() && admit(kinds, *tile))
                    {
                        plan.tile = Some(tile);
                    } else {
                        let solids = self.shape(&figure, role, side)?.into_iter();
                        plan.solids.extend(
                            solids.map(|(solid, offset)| (solid.with_surface(surface), offset)),
                        );
                    }
                }
                Some(role) => plan.areas.push((role, figure.bounds())),
                None => {}
            }
        }
        let apart = plan.areas.iter().filter(|(role, _)| !joins(*role)).count();
        self.budget.spend_items(count.saturating_mul(plan.solids.len() + ITEMS_AN_AREA * apart))?;
        Ok(plan)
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
            && self.rules.read(&stamp.label, Owner::Tile).clues.is_empty())
        {
            return false;
        }
        let with_below = tiles.chunks.iter().flat_map(|chunk| {
            let below = chunk.cells.iter().skip(chunk.size.x as usize).chain(std::iter::repeat(&0));
            chunk.cells.iter().zip(below).filter(|(cell, _)| **cell != 0)
        });
        let (filled, stacked) =
            with_below.fold((0, 0), |(filled, stacked), (_, below)| (filled + 1, stacked + below));
        let is_marker = 4 * stacked > filled;
        if is_marker {
            let layer = quoted(context.layer.name());
            self.report.warn(format!(
                "the one tile of {layer} is stacked like a wall, so whole cells are \
                 solid, and not its low shape"
            ));
        }
        is_marker
    }

    fn guess(&self, clue: Clue, tiles: &Tiles, is_shape: bool) -> Clue {
        let is_int_grid =
            |content: &Content| matches!(content, Content::Tiles(tiles) if tiles.is_int_grid);
        let int_grids =
            || self.draft.layers.iter().filter(|layer| is_int_grid(&layer.content)).count();
        match () {
            () if !(self.rules.may_guess
                && self.rules.mapping.has_built_in_names
                && clue.is_unmatched()) =>
            {
                clue
            }
            () if is_shape => {
                Clue::new(Role::Solid, "a guess from the tile's shape, as nothing else is solid")
            }
            () if tiles.is_int_grid && int_grids() == 1 => Clue::new(
                Role::Solid,
                "a guess, as this is the only IntGrid and nothing else is solid",
            ),
            () => clue,
        }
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
