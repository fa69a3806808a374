//! The geometry of being pushed: what has run into a body, and where the body can go.

use bevy::prelude::*;

use crate::{
    collision::{
        nearby::Nearby,
        slide::{Hit, Hits},
    },
    geometry::face::Face,
    solid::placed::Part,
    tick::floor_resolve::walk,
    tuning::rules::Rules,
};

/// How far a pressed body may slip aside, in moves of the solid and as a share of its own size.
const SLIP_IN_MOVES: f32 = 2.0;
const SLIP_IN_SIZES: f32 = 0.25;

/// A push that a body had no room for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crush {
    pub by: Entity,
    /// How much further the body would have had to go. It is along one axis.
    pub shortfall: Vec2,
}

impl Crush {
    pub fn axis(&self) -> usize {
        usize::from(self.shortfall.x == 0.0)
    }
}

/// How far a body of this size may slip aside, among solids that move up to `farthest`.
pub(super) fn slip(size: Vec2, farthest: f32) -> Vec2 {
    (SLIP_IN_SIZES * size).min(Vec2::splat(SLIP_IN_MOVES * farthest))
}

/// The parts around a body that began the tick at `start`.
pub(super) struct Press<'a> {
    pub nearby: Nearby<'a>,
    pub start: Vec2,
    pub floor: Option<Entity>,
    pub is_free: bool,
    pub rules: &'a Rules,
}

impl Press<'_> {
    pub fn can_push(&self, part: &Part) -> bool {
        self.is_free || !part.placed.is_body()
    }

    /// The face of a part that has moved into or through the body, on its way to `position`.
    fn overrun(&self, part: &Part, position: Vec2) -> Option<(f32, Face)> {
        // A rider goes round a corner of its floor, so a straight line would cut through that.
        let rides_clear = || {
            (part.turn().is_some() && self.floor == Some(part.placed.entity))
                && !self.nearby.overlaps(part, position, 1.0)
        };
        if !part.placed.has_moved() || !self.can_push(part) || rides_clear() {
            return None;
        }
        let from = self.nearby.start_by(part, self.start);
        self.nearby.cast(part, from, position - from)
    }

    /// The first face to overrun the body, with the place that it pushes the body to.
    pub fn first_overrun(&self, position: Vec2, counts: impl Fn(&Part) -> bool) -> Option<Hit> {
        let parts = self.nearby.parts.iter().enumerate().filter(|(_, part)| counts(part));
        let overruns =
            parts.filter_map(|(index, part)| Some((index, self.overrun(part, position)?)));
        let (part, (_, face)) = overruns.min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0))?;
        Some(Hit { part, face, position: face.place(position, self.nearby.side(&face)) })
    }

    /// Slides the body from `position` towards `target`. Parts that have yet to push it do not block.
    pub fn shove(
        &self,
        position: Vec2,
        target: Vec2,
        step_height: f32,
        gives_way: impl Fn(&Part) -> bool,
    ) -> Vec2 {
        let is_passed = |part: &Part| {
            gives_way(part) || self.overrun(part, position).is_some() || self.is_landing(part)
        };
        if self.nearby.parts.iter().all(is_passed) {
            return target;
        }
        let mut blockers = self.nearby.clone();
        blockers.forget(|_, part| is_passed(part));
        let (motion, mut hits) = (target - position, Hits::default());
        let mut end = blockers.slide(position, motion, &mut hits);
        if motion.x != 0.0 {
            let step = walk::Step { height: step_height, pace: motion.x };
            walk::step_up(&mut end, target.x, step, &mut hits, &blockers, self.rules);
        }
        // An axis that was not blocked lands on the target exactly.
        Vec2::select(end.cmpeq(position + motion), target, end)
    }

    /// Whether a part is a solid body that falls from above. It must not hold the body down, or a
    /// lift would rise through the body.
    fn is_landing(&self, part: &Part) -> bool {
        let motion = part.motion();
        (self.is_free && part.placed.is_body() && motion.y < 0.0)
            && self.nearby.face(part, 3).gap(self.start + motion) >= -self.nearby.skin().y
    }

    pub fn crush(&self, position: Vec2) -> Option<Crush> {
        let is_deep = |face: &Face| face.gap(position) < -2.0 * self.nearby.tolerance_of(face);
        let is_hard = |part: &Part| {
            !part.one_way && self.overrun(part, position).is_some_and(|(_, face)| is_deep(&face))
        };
        let hit = self.first_overrun(position, is_hard)?;
        let by = self.nearby.parts[hit.part].placed.entity;
        Some(Crush { by, shortfall: hit.position - position })
    }

    /// A free place close by, that the pushes one by one did not find.
    #[cold]
    pub fn find_room(&self, position: Vec2, limit: Vec2) -> Option<Vec2> {
        let Self { nearby, start, .. } = self;
        let centre = nearby.for_a_point();
        let is_passed = |part: &Part, place: Vec2| {
            let seen = if part.one_way { nearby } else { &centre };
            let crosses = |from: Vec2, to: Vec2| seen.cast(part, from, to - from).is_some();
            let from = nearby.start_by(part, *start);
            if crosses(from, position) && from != *start {
                crosses(from, place)
            } else {
                // It may step aside first, and so go round the end of a one-way.
                let aside = Vec2::select(part.facing.vector().cmpeq(Vec2::ZERO), place, position);
                crosses(position, place) && (!part.one_way || crosses(aside, place))
            }
        };
        let is_allowed = |place: Vec2| !nearby.parts.iter().any(|part| is_passed(part, place));
        let is_free =
            nearby.parts.iter().all(|part| part.one_way || !nearby.overlaps(part, position, 1.0));
        if is_free && is_allowed(position) {
            return Some(position);
        }
        nearby.nearest_free(position, limit, *start, is_allowed)
    }
}
