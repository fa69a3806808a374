//! Plain bodies that are caught between solids. They move later, so copies of them are tried here.

use bevy::prelude::*;
use smallvec::SmallVec;

use crate::{
    body::view::{BodyCopy, BodyView},
    geometry::swept_box::SweptBox,
    solid::index::Solids,
    tick::{
        bodies::{Bodies, Kind},
        floor_resolve::{press::Crush, ride::follow_solids, take_back_move},
        solver::{
            Solve,
            order::{Place, swept},
            shift::{Force, in_the_way},
        },
    },
    tuning::rules::Rules,
};

/// A push passes through up to this many plain bodies, with solid bodies between them.
const MAX_ROUNDS: usize = 8;

impl<B: Bodies> Solve<'_, B> {
    /// Visits the plain bodies that may be in a region in this tick, in no set order.
    pub(super) fn search_plain_bodies(&mut self, region: Rect, visit: impl FnMut(&SweptBox)) {
        let (list, frame) = (&mut self.solver.plain_bodies, self.frame);
        if !std::mem::replace(&mut self.has_listed_plain_bodies, true) {
            list.clear();
            self.bodies.for_each(Kind::Plain, |entity, body, rules| {
                // Twice the size, as something else may push it first.
                let (size, from) = (2.0 * body.body.legal_size(), body.stride.from);
                let to = from + body.grounded.velocity() * rules.dt;
                let turn = body.frame().seen_by(frame);
                let (size, from, to) =
                    (turn.turn_size(size), turn.to_world(from), turn.to_world(to));
                list.add(SweptBox { entity, layers: body.body.layers, size, from, to });
            });
        }
        list.search(region, visit);
    }

    /// The deepest crush of a plain body that a member would cause, by going on to `end`.
    pub(super) fn pinned_by(&mut self, member: usize, end: Vec2) -> Option<Crush> {
        let placed = self.solids.get(self.solver.members[member].entity)?;
        let (entity, from, now) = (placed.entity, placed.previous, placed.position);
        let mut near = SmallVec::<[Entity; 8]>::new();
        let (bounds, way) =
            (self.frame.rect_to_body(placed.bounds()), end - self.frame.to_body(now));
        if way != Vec2::ZERO {
            self.search_plain_bodies(swept(bounds, way), |one| near.push(one.entity));
        }
        if near.is_empty() {
            return None;
        }
        self.solids.set_motion(entity, from, self.frame.to_world(end));
        let crushes: SmallVec<[_; 2]> =
            near.iter().filter_map(|&other| Some((other, self.crush_of(other)?))).collect();
        self.solids.set_motion(entity, from, now);
        let caused = crushes.into_iter().filter(|&(other, _)| self.crush_of(other).is_none());
        let depth = |crush: &Crush| (crush.shortfall.abs().element_sum(), crush.axis());
        caused.map(|(_, crush)| crush).reduce(|a, b| if depth(&b) > depth(&a) { b } else { a })
    }

    fn crush_of(&mut self, entity: Entity) -> Option<Crush> {
        let (solids, frame) = (&*self.solids, self.frame);
        self.bodies.with(entity, |body, rules| {
            let (_, crush) = try_pushes(body, rules, solids)?;
            Some(Crush {
                shortfall: body.frame().seen_by(frame).to_world(crush.shortfall),
                ..crush
            })
        })?
    }

    /// A moving solid that presses a plain body against a solid body pushes them both.
    pub(super) fn pass_on_pushes(&mut self) {
        for _ in 0..MAX_ROUNDS {
            let (solids, mut pressed) = (&*self.solids, Vec::new());
            self.bodies.for_each(Kind::Plain, |entity, body, rules| {
                if may_be_pressed(body, rules, solids) && try_pushes(body, rules, solids).is_some()
                {
                    pressed.push(Place::of(entity, body.stride.from, body.body.legal_size()));
                }
            });
            pressed.sort_unstable();
            let mut has_moved_any = false;
            for entity in pressed.iter().map(Place::entity) {
                let (solids, frame) = (&*self.solids, self.frame);
                let blockers = self.bodies.with(entity, |body, rules| {
                    let (mut copy, crush) = try_pushes(body, rules, solids)?;
                    let view = copy.view();
                    let mut found =
                        in_the_way(&view, *view.position + crush.shortfall, rules, solids);
                    found
                        .iter_mut()
                        .for_each(|(_, by)| *by = view.frame().seen_by(frame).to_world(*by));
                    Some(found)
                });
                let blockers = blockers.flatten().unwrap_or_default();
                let places = |solids: &Solids| -> SmallVec<[_; 4]> {
                    blockers.iter().map(|&(blocker, _)| solids.position(blocker)).collect()
                };
                let before = places(self.solids);
                self.make_way(&blockers, Force::Push);
                has_moved_any |= places(self.solids) != before;
            }
            if !has_moved_any {
                break;
            }
        }
    }
}

/// A quick test for a solid that moves at a body, and a solid body within the reach of that push.
fn may_be_pressed(body: &BodyView, rules: &Rules, solids: &Solids) -> bool {
    let nearby = body.nearby(rules, solids);
    let (mut reach, mut has_body) = (0.0_f32, false);
    nearby.visit_moving(body.stride.from, Vec2::ZERO, |placed| reach = reach.max(placed.travel()));
    if reach > 0.0 {
        let reach = Vec2::splat(reach * (2.0 + rules.max_gradient));
        nearby.visit_moving(body.stride.from, reach, |placed| has_body |= placed.is_body());
    }
    has_body
}

/// If the solids as they are now would crush a body: a copy of it at that moment, and the crush.
fn try_pushes(body: &BodyView, rules: &Rules, solids: &Solids) -> Option<(BodyCopy, Crush)> {
    let mut copy = BodyCopy::of(body);
    let mut view = copy.view();
    let mut motion = take_back_move(&mut view, rules, solids);
    let crush = follow_solids(&mut view, &mut motion, rules, solids)?;
    Some((copy, crush))
}
