mod resting;

use std::{ops::ControlFlow, time::Duration};

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use crate::{
    geometry::{
        error::{ShapeError, check_point},
        shortlist::Shortlist,
        tree::{FatAabb, Trees, contains, overlap},
    },
    position::Stride,
    solid::{
        Solid,
        placed::{Mobility, Placed},
        shuttle::Shuttle,
        turning::Turning,
    },
};

/// Every [`Solid`] and where it stands, in a spatial index.
///
/// In an `App` this is a resource that the plugin keeps up to date: read it, or clone it to give
/// [`step`](crate::step) a world of its own. Without an `App`, build one with [`Solids::add`].
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::*, std::time::Duration};
/// let mut solids = Solids::default();
/// let path = Shuttle::new(vec2(0.0, 200.0), 80.0);
/// let lift = solids.add_shuttle(Solid::rectangle(96.0, 16.0), Vec2::ZERO, path)?;
/// solids.advance(Duration::from_millis(500));
/// assert_eq!(solids.position(lift), Some(vec2(0.0, 40.0)));
/// # Ok::<(), ShapeError>(())
/// ```
#[derive(Resource, Clone, Debug, Default)]
pub struct Solids {
    slots: Vec<Option<Slot>>,
    free_slots: Vec<u32>,
    slot_of: EntityHashMap<u32>,
    pub(crate) trees: Trees,
    revision: u64,
    pub(crate) added: u32,
    /// How many of them are bodies.
    bodies: usize,
    /// How many are at rest, and those that were until a solid near them changed.
    resting: usize,
    woken: Vec<Entity>,
}

/// One of the [`Solids`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PlacedSolid<'a> {
    /// Its entity, or the id that [`Solids::add`] gave it.
    pub entity: Entity,
    /// Its shape and surface. If it turns, this is the shape that it has now.
    pub solid: &'a Solid,
    /// Its shape and surface at an angle of zero.
    pub unturned: &'a Solid,
    /// Where it stands.
    pub position: Vec2,
    /// Its path, if it is a shuttle.
    pub shuttle: Option<&'a Shuttle>,
    /// Its angle and speed, if it turns.
    pub turning: Option<&'a Turning>,
}

impl Placed {
    pub(crate) fn shown(&self) -> PlacedSolid<'_> {
        let shuttle = match &self.mobility {
            Mobility::Shuttle(shuttle) => Some(shuttle),
            _ => None,
        };
        let (entity, solid, position) = (self.entity, &self.solid, self.position);
        let unturned = self.turn.as_ref().map_or(solid, |turn| &turn.unturned);
        PlacedSolid { entity, solid, unturned, position, shuttle, turning: self.turning() }
    }
}

#[derive(Clone, Debug)]
struct Slot {
    placed: Placed,
    envelope: Rect,
    fat_aabb: FatAabb,
    is_resting: bool,
}

impl Solids {
    /// Adds a solid that stands still. The id that comes back belongs to no `World`.
    pub fn add(&mut self, solid: Solid, position: Vec2) -> Result<Entity, ShapeError> {
        self.add_moving(solid, position, None, None)
    }

    /// Adds a solid that [`Solids::advance`] moves along a path.
    pub fn add_shuttle(
        &mut self,
        solid: Solid,
        position: Vec2,
        shuttle: Shuttle,
    ) -> Result<Entity, ShapeError> {
        self.add_moving(solid, position, Some(shuttle), None)
    }

    /// Adds a solid that [`Solids::advance`] moves along a path, turns, or both. With neither, it
    /// stands still.
    pub fn add_moving(
        &mut self,
        solid: Solid,
        position: Vec2,
        shuttle: Option<Shuttle>,
        turning: Option<Turning>,
    ) -> Result<Entity, ShapeError> {
        // Counting down from the top keeps clear of the ids in a clone of an `App`'s index.
        self.added += 1;
        let entity = Entity::from_raw_u32(u32::MAX - 1 - self.added).unwrap_or(Entity::PLACEHOLDER);
        let in_place = if turning.is_some() { Mobility::MovedByGame } else { Mobility::Still };
        let mobility = shuttle.map_or(in_place, Mobility::Shuttle);
        let mut placed = Placed::new(entity, solid, [position; 2], mobility);
        turning.map_or(Ok(()), |turning| placed.set_turning(turning))?;
        self.insert(placed)?;
        Ok(entity)
    }

    /// Takes a solid out, if it is in.
    pub fn remove(&mut self, entity: Entity) {
        self.wake(entity);
        if let Some(slot) = self.slot_of.remove(&entity)
            && let Some(Slot { placed, envelope, fat_aabb, .. }) = self.slots[slot as usize].take()
        {
            self.trees.remove(slot, fat_aabb);
            self.wake_around(envelope);
            self.bodies -= usize::from(placed.is_body());
            self.free_slots.push(slot);
            self.revision += u64::from(placed.is_still());
        }
    }

    /// Starts a tick: shuttles move, solids that turn do so, and the rest stand still. Call it
    /// before the tick's [`step`](crate::step)s.
    pub fn advance(&mut self, timestep: Duration) {
        let slots: Vec<u32> = self.trees.moving_slots().collect();
        for slot in slots {
            let is_idle = |placed: &Placed| {
                placed.is_body() && [placed.motion(), placed.expected_motion()] == [Vec2::ZERO; 2]
            };
            if self.in_slot(slot).is_some_and(is_idle) {
                continue;
            }
            self.change(slot, |placed| {
                placed.previous = placed.position;
                match &mut placed.mobility {
                    Mobility::Shuttle(shuttle) => {
                        [placed.previous, placed.position] =
                            shuttle.stride(placed.position, timestep);
                    }
                    Mobility::Body { last_motion, .. } => *last_motion = Vec2::ZERO,
                    _ => {}
                }
                if let Some(mut turning) = placed.turning().copied() {
                    turning.advance(timestep);
                    // It was legal when it came in, and a tick keeps it so.
                    let _ = placed.set_turning(turning);
                }
            });
        }
    }

    /// Says that a character stands on a solid, which [may start it](Shuttle::starting_when_stood_on).
    /// Call it before [`Self::advance`]. A [`Simulation`](crate::Simulation) does both.
    pub fn stand_on(&mut self, floor: Entity) {
        let Some((ridden, at)) = self.awaiting_rider(floor) else { return };
        for placed in self.slots.iter_mut().flatten().map(|slot| &mut slot.placed) {
            if let Mobility::Shuttle(shuttle) = &mut placed.mobility
                && shuttle.starts_with(placed.position, &ridden, at)
            {
                shuttle.start();
            }
        }
    }

    /// A copy of a solid's shuttle and its position, if it waits to be stood on.
    #[inline]
    pub(crate) fn awaiting_rider(&self, entity: Entity) -> Option<(Shuttle, Vec2)> {
        match self.get(entity)? {
            Placed { mobility: Mobility::Shuttle(shuttle), position, .. }
                if shuttle.awaits_rider() =>
            {
                Some((shuttle.clone(), *position))
            }
            _ => None,
        }
    }

    /// Has a solid that turns make the last tick of this turning, and says whether that was legal.
    pub(crate) fn set_turning(&mut self, entity: Entity, turning: &Turning) -> bool {
        let mut is_set = false;
        if self.get(entity).is_some_and(|placed| placed.turn.is_some()) {
            self.change(self.slot_of[&entity], |placed| {
                is_set = placed.set_turning(*turning).is_ok()
            });
        }
        is_set
    }

    /// Every solid, in no set order.
    pub fn iter(&self) -> impl Iterator<Item = PlacedSolid<'_>> {
        self.slots.iter().flatten().map(|slot| slot.placed.shown())
    }

    /// How many solids there are.
    pub fn len(&self) -> usize {
        self.slot_of.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.slot_of.is_empty()
    }

    /// A number that changes whenever a solid that stands still comes, goes or changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// A copy of the solids in a region that are able to move.
    pub(crate) fn moving_in(&self, region: Rect) -> Vec<Placed> {
        let mut found = Vec::new();
        let _ = self.visit_moving(region, None, |placed| {
            found.push(placed.clone());
            ControlFlow::Continue(())
        });
        found
    }

    /// Makes these the only solids that are able to move.
    pub(crate) fn set_moving(&mut self, moving: &[Placed]) {
        let old = self.trees.moving_slots().filter_map(|slot| Some(self.in_slot(slot)?.entity));
        old.collect::<Vec<_>>().into_iter().for_each(|entity| self.remove(entity));
        for placed in moving {
            // It came out of an index, so it is legal.
            let _ = self.insert(placed.clone());
        }
    }

    /// Where a solid stands.
    pub fn position(&self, entity: Entity) -> Option<Vec2> {
        Some(self.get(entity)?.position)
    }

    /// A solid and its place.
    pub fn find(&self, entity: Entity) -> Option<PlacedSolid<'_>> {
        self.get(entity).map(Placed::shown)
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
            if was_still {
                self.trees.note_change(placed.envelope());
            }
            self.change(slot, |known| *known = placed);
            return Ok(());
        }
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slot_of.insert(placed.entity, slot);
        let (envelope, fat_aabb) = (placed.envelope(), placed.fat_aabb());
        self.wake_around(envelope);
        self.trees.add(slot, fat_aabb);
        self.bodies += usize::from(placed.is_body());
        self.slots[slot as usize] = Some(Slot { placed, envelope, fat_aabb, is_resting: false });
        Ok(())
    }

    /// Has a solid go from `previous` to `position` in this tick, and says whether that is news.
    pub(crate) fn set_motion(&mut self, entity: Entity, previous: Vec2, position: Vec2) -> bool {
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

    /// As [`Self::insert`], for a solid that is in already, and whose shape is as it was. It says
    /// whether that was so, and the move legal.
    pub(crate) fn update(
        &mut self,
        entity: Entity,
        path: [Vec2; 2],
        mobility: &Mobility,
        turning: Option<&Turning>,
    ) -> bool {
        let Some(&slot) = self.slot_of.get(&entity) else { return false };
        if self.in_slot(slot).and_then(Placed::turning) != turning
            && !turning.is_some_and(|turning| self.set_turning(entity, turning))
        {
            return false;
        }
        let is_as_it_was = |placed: &Placed| {
            [placed.previous, placed.position] == path && placed.mobility.is_same_body(mobility)
        };
        if self.in_slot(slot).is_some_and(is_as_it_was) {
            return true;
        }
        if path.into_iter().try_for_each(check_point).and(mobility.check()).is_err() {
            return false;
        }
        self.revision += u64::from(self.in_slot(slot).is_some_and(Placed::is_still));
        self.change(slot, |placed| {
            [placed.previous, placed.position] = path;
            placed.mobility = mobility.clone();
        });
        true
    }

    /// Makes a crate's box this size.
    pub(crate) fn fit_crate(&mut self, entity: Entity, size: Vec2) {
        let is_stale =
            |placed: &Placed| placed.is_pushable() && placed.solid.bounds().size() != size;
        if self.get(entity).is_some_and(is_stale) {
            self.change(self.slot_of[&entity], |placed| placed.solid.fit_to(size));
        }
    }

    /// Has a solid body block the body that let go of it.
    pub(crate) fn forget_carrier(&mut self, entity: Entity) {
        if let Some(&slot) = self.slot_of.get(&entity) {
            self.change(slot, |placed| {
                if let Mobility::Body { last_carrier, .. } = &mut placed.mobility {
                    *last_carrier = None;
                }
            });
        }
    }

    #[inline]
    pub(crate) fn has_moving(&self) -> bool {
        self.trees.has_moving()
    }

    pub(crate) fn has_moving_besides_bodies(&self) -> bool {
        self.trees.moving_count() > self.bodies
    }

    pub(crate) fn has_bodies(&self) -> bool {
        self.bodies > 0
    }

    pub(crate) fn get(&self, entity: Entity) -> Option<&Placed> {
        self.in_slot(*self.slot_of.get(&entity)?)
    }

    /// Gets a shortlist ready for a body's move. It leaves out the still grids that have no tile
    /// near, as most of a level's layers have not.
    #[inline]
    pub(crate) fn cover(&self, shortlist: &mut Shortlist, size: Vec2, stride: &Stride) {
        shortlist.cover((stride.from, size, stride.travel()), &self.trees, |slot, region| {
            let has_part = |placed: &Placed| {
                placed.visit_parts(region, default(), |_| ControlFlow::Break(())).is_break()
            };
            self.in_slot(slot).is_some_and(|placed| !placed.is_still() || has_part(placed))
        });
    }

    /// Visits the solids that may be in `region` at any time in this tick. A shortlist that covers
    /// the region saves a search, and changes nothing else.
    #[inline(always)]
    pub(crate) fn visit<'a>(
        &'a self,
        region: Rect,
        shortlist: Option<&Shortlist>,
        mut visit: impl FnMut(&'a Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.trees.visit(region, shortlist, |slot| self.visit_slot(slot, region, &mut visit))
    }

    /// As [`Self::visit`], for those that are able to move.
    #[inline]
    pub(crate) fn visit_moving<'a>(
        &'a self,
        region: Rect,
        shortlist: Option<&Shortlist>,
        mut visit: impl FnMut(&'a Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut if_moving = |placed: &'a Placed| {
            if placed.is_still() { ControlFlow::Continue(()) } else { visit(placed) }
        };
        let mut visit_slot = |slot| self.visit_slot(slot, region, &mut if_moving);
        match shortlist.and_then(|shortlist| shortlist.slots_for(region, &self.trees)) {
            Some(slots) => slots.iter().try_for_each(|&slot| visit_slot(slot)),
            None => self.trees.search_moving(region, &mut visit_slot),
        }
    }

    #[inline]
    fn visit_slot<'a>(
        &'a self,
        slot: u32,
        region: Rect,
        visit: &mut impl FnMut(&'a Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match &self.slots[slot as usize] {
            Some(slot) if overlap(slot.envelope, region) => visit(&slot.placed),
            _ => ControlFlow::Continue(()),
        }
    }

    #[inline]
    fn in_slot(&self, slot: u32) -> Option<&Placed> {
        Some(&self.slots[slot as usize].as_ref()?.placed)
    }

    /// Touches a tree only if the solid has left its fat box.
    fn change(&mut self, slot: u32, change: impl FnOnce(&mut Placed)) {
        let Some(Slot { placed, envelope, fat_aabb, .. }) = &mut self.slots[slot as usize] else {
            return;
        };
        self.bodies -= usize::from(placed.is_body());
        change(placed);
        self.bodies += usize::from(placed.is_body());
        let (old, new) = (std::mem::replace(envelope, placed.envelope()), *envelope);
        let fits = match placed.is_still() {
            true => fat_aabb.is_still && fat_aabb.room == *envelope,
            false => !fat_aabb.is_still && contains(fat_aabb.room, *envelope),
        };
        if !fits {
            self.trees.remove(slot, std::mem::replace(fat_aabb, placed.fat_aabb()));
            self.trees.add(slot, *fat_aabb);
        }
        if overlap(old, new) {
            self.wake_around(old.union(new));
        } else {
            self.wake_around(old);
            self.wake_around(new);
        }
    }
}
