use std::{ops::ControlFlow, time::Duration};

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use rstar::{AABB, RTree, RTreeObject};

use super::{
    ShapeError, Shuttle, Solid, check_point,
    placed::{Mobility, Placed},
    shortlist::Shortlist,
};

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
    /// Counts changes to `still`, for a [`Shortlist`] to tell that it is out of date.
    pub(super) still_version: u64,
    revision: u64,
    added: u32,
}

/// Solids that are able to move, as they stood in one tick.
#[derive(Clone, Debug, Default)]
pub struct MovingSolids(Vec<Placed>);

impl MovingSolids {
    /// Each one, with its entity and its position.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &Solid, Vec2)> {
        self.0.iter().map(|placed| (placed.entity, &placed.solid, placed.position))
    }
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
    fn leaf(&self, slot: u32) -> Leaf {
        let Rect { min, max } = self.envelope();
        Leaf { envelope: AABB::from_corners(min.into(), max.into()), slot }
    }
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
        if let Some(slot) = self.slot_of.remove(&entity)
            && let Some(placed) = self.slots[slot as usize].take()
        {
            self.tree_for(placed.is_still()).remove(&placed.leaf(slot));
            self.free_slots.push(slot);
            self.revision += u64::from(placed.is_still());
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
                    placed.position = shuttle.advance(placed.position, tick);
                }
            });
        }
    }

    /// Every solid, with its entity and its position, in no set order.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &Solid, Vec2)> {
        let slots = self.slots.iter().flatten();
        slots.map(|placed| (placed.entity, &placed.solid, placed.position))
    }

    /// How many solids there are.
    pub fn count(&self) -> usize {
        self.slot_of.len()
    }

    /// A number that changes whenever a solid that stands still comes, goes or changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// A copy of the solids in a region that are able to move.
    pub fn moving_in(&self, region: Rect) -> MovingSolids {
        let mut found = Vec::new();
        let _ = self.visit_moving(region, |placed| {
            found.push(placed.clone());
            ControlFlow::Continue(())
        });
        MovingSolids(found)
    }

    /// Makes these the only solids that are able to move.
    pub fn set_moving(&mut self, moving: &MovingSolids) {
        let old = self.moving.iter().filter_map(|leaf| Some(self.in_slot(leaf.slot)?.entity));
        old.collect::<Vec<_>>().into_iter().for_each(|entity| self.remove(entity));
        for placed in &moving.0 {
            // It came out of an index, so it is legal.
            let _ = self.insert(placed.clone());
        }
    }

    /// Where a solid stands.
    pub fn position(&self, entity: Entity) -> Option<Vec2> {
        Some(self.get(entity)?.position)
    }

    /// The path that a solid follows, if it is a shuttle.
    pub fn shuttle(&self, entity: Entity) -> Option<&Shuttle> {
        match &self.get(entity)?.mobility {
            Mobility::Shuttle(shuttle) => Some(shuttle),
            _ => None,
        }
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
        if let Err(error) = placed.check() {
            self.remove(placed.entity);
            return Err(error);
        }
        let was_still = self.get(placed.entity).is_some_and(Placed::is_still);
        self.revision += u64::from(was_still || placed.is_still());
        if let Some(&slot) = self.slot_of.get(&placed.entity) {
            self.change(slot, |known| *known = placed);
            return Ok(());
        }
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slot_of.insert(placed.entity, slot);
        self.tree_for(placed.is_still()).insert(placed.leaf(slot));
        self.slots[slot as usize] = Some(placed);
        Ok(())
    }

    /// Has a solid go from `previous` to `position` in this tick, and says whether that is news.
    pub fn set_motion(&mut self, entity: Entity, previous: Vec2, position: Vec2) -> bool {
        let is_news = |placed: &Placed| (placed.previous, placed.position) != (previous, position);
        let is_legal = check_point(previous).and(check_point(position)).is_ok();
        let is_news = is_legal && self.get(entity).is_some_and(is_news);
        if is_news {
            self.revision += u64::from(self.get(entity).is_some_and(Placed::is_still));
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
        self.in_slot(*self.slot_of.get(&entity)?)
    }

    /// Visits the solids that may be in `region` at any time in this tick. A shortlist that covers
    /// the region saves a search, and changes nothing else.
    #[inline]
    pub(crate) fn visit<'a>(
        &'a self,
        region: Rect,
        shortlist: Option<&Shortlist>,
        mut visit: impl FnMut(&'a Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut visit_slot =
            |_, slot| self.in_slot(slot).map_or(ControlFlow::Continue(()), &mut visit);
        if let Some(entries) = shortlist.and_then(|shortlist| shortlist.entries_for(region, self)) {
            for &(envelope, slot) in entries {
                if (envelope.min.cmple(region.max) & envelope.max.cmpge(region.min)).all() {
                    visit_slot(envelope, slot)?;
                }
            }
        } else {
            self.visit_still_slots(region, visit_slot)?;
        }
        self.visit_moving(region, visit)
    }

    /// As [`Self::visit`], for those that are able to move.
    #[inline]
    pub(crate) fn visit_moving<'a>(
        &'a self,
        region: Rect,
        mut visit: impl FnMut(&'a Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        search(&self.moving, region, |_, slot| {
            self.in_slot(slot).map_or(ControlFlow::Continue(()), &mut visit)
        })
    }

    pub(super) fn visit_still_slots(
        &self,
        region: Rect,
        visit: impl FnMut(Rect, u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        search(&self.still, region, visit)
    }

    #[inline]
    fn in_slot(&self, slot: u32) -> Option<&Placed> {
        self.slots[slot as usize].as_ref()
    }

    /// Touches a tree only if the solid's place in it changes.
    fn change(&mut self, slot: u32, change: impl FnOnce(&mut Placed)) {
        let Some(placed) = &mut self.slots[slot as usize] else { return };
        let old = (placed.is_still(), placed.leaf(slot));
        change(placed);
        let new = (placed.is_still(), placed.leaf(slot));
        if new != old {
            self.tree_for(old.0).remove(&old.1);
            self.tree_for(new.0).insert(new.1);
        }
    }

    fn tree_for(&mut self, is_still: bool) -> &mut RTree<Leaf> {
        self.still_version += u64::from(is_still);
        if is_still { &mut self.still } else { &mut self.moving }
    }
}

#[inline]
fn search(
    tree: &RTree<Leaf>,
    region: Rect,
    mut visit: impl FnMut(Rect, u32) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if tree.size() == 0 {
        return ControlFlow::Continue(());
    }
    let envelope = AABB::from_corners(region.min.into(), region.max.into());
    tree.locate_in_envelope_intersecting_int(envelope, |leaf| {
        visit(
            Rect { min: leaf.envelope.lower().into(), max: leaf.envelope.upper().into() },
            leaf.slot,
        )
    })
}
