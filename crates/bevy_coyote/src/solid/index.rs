use std::{ops::ControlFlow, time::Duration};

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use rstar::{AABB, RTree, RTreeObject};

use super::{Shape, ShapeError, Shuttle, Solid, Surface, check_point, piece::Slant};

/// Every [`Solid`] and where it stands, in a spatial index.
///
/// In an `App` this is a resource that the plugin keeps up to date: read it, or clone it to give
/// [`step`](crate::step) a world of its own. Without an `App`, build one with [`Solids::add`].
#[derive(Resource, Clone, Debug, Default)]
pub struct Solids {
    slots: Vec<Option<Placed>>,
    free_slots: Vec<u32>,
    slot_of: EntityHashMap<u32>,
    still: RTree<Leaf>,
    /// Apart from the still ones, so that their comings and goings leave that tree alone.
    moving: RTree<Leaf>,
    added: u32,
}

/// A solid in its place.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub entity: Entity,
    pub solid: Solid,
    /// Where it stood when this tick began.
    pub previous: Vec2,
    pub position: Vec2,
    pub mobility: Mobility,
}

#[derive(Clone, Debug)]
pub(crate) enum Mobility {
    Still,
    MovedByGame,
    Shuttle(Shuttle),
    /// A solid that is also a body.
    Body {
        pushable: bool,
    },
}

/// One convex part of a placed solid: the whole of it, or one tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part<'a> {
    pub placed: &'a Placed,
    pub cell: Option<UVec2>,
    /// In world space.
    pub bounds: Rect,
    pub slants: &'a [Slant],
    pub one_way: bool,
    pub surface: &'a Surface,
}

#[derive(Clone, Debug, PartialEq)]
struct Leaf {
    envelope: AABB<[f32; 2]>,
    slot: u32,
}

impl RTreeObject for Leaf {
    type Envelope = AABB<[f32; 2]>;

    fn envelope(&self) -> Self::Envelope {
        self.envelope
    }
}

impl Placed {
    /// How far it has moved in this tick.
    pub fn motion(&self) -> Vec2 {
        self.position - self.previous
    }

    pub fn is_still(&self) -> bool {
        matches!(self.mobility, Mobility::Still)
    }

    pub fn is_body(&self) -> bool {
        matches!(self.mobility, Mobility::Body { .. })
    }

    /// Covers the whole of this tick's motion, and the rounding errors of its coordinates.
    fn leaf(&self, slot: u32) -> Leaf {
        let bounds = self.solid.bounds();
        let min = bounds.min + self.previous.min(self.position);
        let max = bounds.max + self.previous.max(self.position);
        let slack = rounding_slack(min.abs().max(max.abs()));
        Leaf { envelope: AABB::from_corners((min - slack).into(), (max + slack).into()), slot }
    }

    /// Visits the parts that are in `region` at any time in this tick, as they stand at `origin`.
    #[inline]
    pub fn visit_parts<'a>(
        &'a self,
        region: Rect,
        origin: Vec2,
        mut visit: impl FnMut(Part<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let solid = &self.solid;
        let part = |bounds: Rect, slants: &'a [Slant]| Part {
            placed: self,
            cell: None,
            bounds: Rect { min: origin + bounds.min, max: origin + bounds.max },
            slants,
            one_way: solid.one_way,
            surface: &solid.surface,
        };
        match &solid.shape {
            Shape::Convex(piece) => visit(part(piece.bounds, &piece.slants)),
            Shape::Grid(grid) => {
                let slack = rounding_slack(origin.abs() + grid.cell_size());
                let local = Rect {
                    min: region.min - self.previous.max(self.position) - slack,
                    max: region.max - self.previous.min(self.position) + slack,
                };
                grid.visit(local, |cell, bounds, kind| {
                    visit(Part {
                        cell: Some(cell),
                        one_way: solid.one_way || kind.tile.one_way,
                        surface: kind.tile.surface.as_ref().unwrap_or(&solid.surface),
                        ..part(bounds, &kind.piece.slants)
                    })
                })
            }
        }
    }
}

/// More than any contact tolerance at coordinates of this size.
pub(crate) fn rounding_slack(magnitude: Vec2) -> Vec2 {
    magnitude * (64.0 * f32::EPSILON)
}

impl Solids {
    /// Adds a solid that stands still. The id that comes back belongs to no `World`.
    pub fn add(&mut self, solid: Solid, position: Vec2) -> Result<Entity, ShapeError> {
        self.add_with(solid, position, Mobility::Still)
    }

    /// Adds a solid that [`Solids::advance`] moves along a path.
    pub fn add_shuttle(
        &mut self,
        solid: Solid,
        position: Vec2,
        shuttle: Shuttle,
    ) -> Result<Entity, ShapeError> {
        self.add_with(solid, position, Mobility::Shuttle(shuttle))
    }

    /// Takes a solid out, if it is in.
    pub fn remove(&mut self, entity: Entity) {
        if let Some(slot) = self.slot_of.remove(&entity) {
            self.take(slot);
            self.free_slots.push(slot);
        }
    }

    /// Starts a tick: shuttles move, and every other solid stands still. Call it before the
    /// tick's [`step`](crate::step)s.
    pub fn advance(&mut self, tick: Duration) {
        let slots: Vec<u32> = self.moving.iter().map(|leaf| leaf.slot).collect();
        for slot in slots {
            self.change(slot, |placed| {
                placed.previous = placed.position;
                if let Mobility::Shuttle(shuttle) = &mut placed.mobility {
                    placed.position = shuttle.advance(placed.position, tick.as_secs_f32());
                }
            });
        }
    }

    /// Every solid, with its entity and its position, in no set order.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &Solid, Vec2)> {
        let slots = self.slots.iter().flatten();
        slots.map(|placed| (placed.entity, &placed.solid, placed.position))
    }

    fn add_with(
        &mut self,
        solid: Solid,
        position: Vec2,
        mobility: Mobility,
    ) -> Result<Entity, ShapeError> {
        // Counting down from the top keeps clear of the ids in a clone of an `App`'s index.
        self.added += 1;
        let entity = Entity::from_raw_u32(u32::MAX - 1 - self.added).unwrap_or(Entity::PLACEHOLDER);
        self.insert(Placed { entity, solid, previous: position, position, mobility })?;
        Ok(entity)
    }

    /// Adds or replaces a solid. A bad one leaves its entity with none.
    pub(crate) fn insert(&mut self, placed: Placed) -> Result<(), ShapeError> {
        self.remove(placed.entity);
        placed.solid.check()?;
        check_point(placed.previous)?;
        check_point(placed.position)?;
        if let Mobility::Shuttle(shuttle) = &placed.mobility {
            shuttle.check()?;
        }
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slot_of.insert(placed.entity, slot);
        self.put(slot, placed);
        Ok(())
    }

    /// Sets this tick's motion of a solid, and says whether that is news.
    pub(crate) fn set_motion(&mut self, entity: Entity, previous: Vec2, position: Vec2) -> bool {
        let is_news = |placed: &Placed| (placed.previous, placed.position) != (previous, position);
        let is_legal = check_point(previous).and(check_point(position)).is_ok();
        let is_news = is_legal && self.get(entity).is_some_and(is_news);
        if is_news {
            self.change(self.slot_of[&entity], |placed| {
                (placed.previous, placed.position) = (previous, position);
            });
        }
        is_news
    }

    pub(crate) fn has_moving(&self) -> bool {
        self.moving.size() > 0
    }

    pub(crate) fn get(&self, entity: Entity) -> Option<&Placed> {
        self.slots[*self.slot_of.get(&entity)? as usize].as_ref()
    }

    /// Visits the solids that may be in `region` at any time in this tick.
    #[inline]
    pub(crate) fn visit<'a>(
        &'a self,
        region: Rect,
        mut visit: impl FnMut(&'a Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.visit_tree(&self.still, region, &mut visit)?;
        self.visit_moving(region, visit)
    }

    /// As [`Self::visit`], for those that are able to move.
    #[inline]
    pub(crate) fn visit_moving<'a>(
        &'a self,
        region: Rect,
        visit: impl FnMut(&'a Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.visit_tree(&self.moving, region, visit)
    }

    #[inline]
    fn visit_tree<'a>(
        &'a self,
        tree: &'a RTree<Leaf>,
        region: Rect,
        mut visit: impl FnMut(&'a Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if tree.size() == 0 {
            return ControlFlow::Continue(());
        }
        let envelope = AABB::from_corners(region.min.into(), region.max.into());
        tree.locate_in_envelope_intersecting_int(envelope, |leaf| {
            let placed = self.slots[leaf.slot as usize].as_ref();
            placed.map_or(ControlFlow::Continue(()), &mut visit)
        })
    }

    fn change(&mut self, slot: u32, change: impl FnOnce(&mut Placed)) {
        if let Some(mut placed) = self.take(slot) {
            change(&mut placed);
            self.put(slot, placed);
        }
    }

    fn take(&mut self, slot: u32) -> Option<Placed> {
        let placed = self.slots[slot as usize].take()?;
        self.tree_for(&placed).remove(&placed.leaf(slot));
        Some(placed)
    }

    fn put(&mut self, slot: u32, placed: Placed) {
        self.tree_for(&placed).insert(placed.leaf(slot));
        self.slots[slot as usize] = Some(placed);
    }

    fn tree_for(&mut self, placed: &Placed) -> &mut RTree<Leaf> {
        if placed.is_still() { &mut self.still } else { &mut self.moving }
    }
}
