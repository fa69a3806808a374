//! Tile layers and IntGrid layers.

use bevy::{
    math::{DAffine2, DVec2, I64Vec2, dvec2},
    platform::collections::HashMap,
    prelude::*,
};
use bevy_coyote::{Solid, Surface, Tile, TileGrid};

use super::{Builder, Context, UPRIGHT, check_place, settings};
use crate::{
    LevelObject, LevelSolid, Role,
    draft::{Content, Stamp, Tiles, span},
    error::{Result, quoted},
    figure::Figure,
    roles::{Clue, Owner, decide},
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

/// A box with a role other than solid.
struct Area {
    role: Role,
    stamp: usize,
    min: DVec2,
    max: DVec2,
}

impl Builder<'_> {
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
                    self.budget.spend_items(plan.solids.len() + plan.areas.len())?;
                    let place = |offset: DVec2| origin + cell.as_dvec2() * cell_size + offset;
                    self.solids.extend(
                        plan.solids
                            .iter()
                            .map(|(solid, offset)| fixed(solid.clone(), place(*offset))),
                    );
                    areas.extend(plan.areas.iter().map(|&(role, (min, max))| Area {
                        role,
                        stamp,
                        min: place(min),
                        max: place(max),
                    }));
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
        let (figures, slope) = self.figures_of(stamp);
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
            let labels: Vec<_> = label.into_iter().chain([&*stamp.label]).collect();
            let mut clue = self.settle(clue, &labels, context, has_marked && label.is_none());
            let is_cut = label.is_some()
                && figure.moved(stamp.place.inverse()).as_tile(DVec2::ONE) != Some(Tile::SOLID);
            if is_cut && clue.role.is_some() {
                clue.reason += ", in the tile's own shape";
            }
            if count > 0 && !noted.contains(&clue.role) {
                self.report.note("tile", &stamp.title, &clue, count);
                noted.push(clue.role);
            }
            let figure = figure.moved(to_cell);
            match clue.role {
                Some(role) if role.is_solid() => {
                    let surface = settings::surface(
                        &stamp.label,
                        [&stamp.label.properties, &context.properties],
                    )?;
                    let tile = tile_for(&figure, role, surface, tiles.cell_size);
                    if let Some(tile) =
                        tile.filter(|tile| plan.tile.is_none() && admit(kinds, *tile))
                    {
                        plan.tile = Some(tile);
                    } else {
                        let solids = self.shape(&figure, role)?.into_iter();
                        plan.solids.extend(
                            solids.map(|(solid, offset)| (solid.with_surface(surface), offset)),
                        );
                    }
                }
                Some(role) => plan.areas.push((role, figure.bounds())),
                None => {}
            }
        }
        Ok(plan)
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

    fn add_areas(&mut self, context: &Context, tiles: &Tiles, areas: Vec<Area>) -> Result<()> {
        for Area { role, stamp, min, max } in join(join(areas, 0), 1) {
            let (label, layer) = (&tiles.stamps[stamp].label, context.layer.name().to_owned());
            let class = if tiles.is_int_grid { &label.name } else { &label.class };
            let (class, properties) = (class.clone(), label.properties.clone());
            self.budget.spend_items((class.len() + layer.len()) / 64)?;
            let object = LevelObject { class, layer, role: Some(role), properties, ..default() };
            self.place_object(object, (min, max), &context.properties)?;
        }
        Ok(())
    }
}

fn fixed(solid: Solid, position: DVec2) -> LevelSolid {
    LevelSolid { solid, position: position.as_vec2(), shuttle: None, object: None }
}

fn tile_for(figure: &Figure, role: Role, surface: Surface, cell: DVec2) -> Option<Tile> {
    let tile = match role {
        Role::Ladder => Tile::LADDER,
        Role::OneWay => figure.as_tile(cell)?.one_way(),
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

/// Joins boxes that meet along an axis, so that a lake of lava is one sensor. Each pickup, spring
/// and spawn stays by itself.
fn join(mut areas: Vec<Area>, axis: usize) -> Vec<Area> {
    areas.sort_by(|a, b| a.min[axis].total_cmp(&b.min[axis]));
    let mut joined: Vec<Area> = Vec::new();
    let mut open = HashMap::<_, usize>::new();
    for area in areas {
        let band = (area.role, area.min[1 - axis].to_bits(), area.max[1 - axis].to_bits());
        let joins = matches!(area.role, Role::Hazard | Role::Goal | Role::Checkpoint);
        match open.get(&band).map(|&index| &mut joined[index]) {
            Some(last) if joins && last.max[axis] >= area.min[axis] => {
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
