//! Checks of a tick by separate geometry.

use crate::{harness::*, outlines::*};

const SLACK: f64 = 0.02;

pub fn depth_in(outline: &Contour, solids: &Solids, centre: Vec2, size: Vec2) -> f64 {
    let origin = solids.position(outline.solid).unwrap().as_dvec2();
    outline.overlap(centre.as_dvec2() - origin, 0.5 * size.as_dvec2())
}

/// One tick, as geometry sees it.
pub struct Witness<'a> {
    pub before: &'a Simulation,
    pub now: &'a Simulation,
    pub outlines: Vec<Contour>,
    pub scale: f32,
}

impl Witness<'_> {
    fn slack(&self) -> f64 {
        SLACK * f64::from(self.scale)
    }

    fn motion(&self, solid: Entity) -> Vec2 {
        let places = self.now.solids.position(solid).zip(self.before.solids.position(solid));
        let mut actors = self.now.actors.iter().zip(&self.before.actors);
        let actor = actors.find(|(actor, _)| actor.entity() == Some(solid));
        let places = actor.map(|(now, before)| (*now.position, *before.position)).or(places);
        places.map_or(Vec2::ZERO, |(now, before)| now - before)
    }

    /// How far a solid's turn has moved the point that is here, as to its pivot.
    fn spin(&self, solid: Entity, point: Vec2) -> Vec2 {
        let angle = |world: &Simulation| Some(world.solids.find(solid)?.turning?.angle);
        let Some((now, before)) = angle(self.now).zip(angle(self.before)) else {
            return Vec2::ZERO;
        };
        let arm = point - self.before.solids.position(solid).unwrap();
        Vec2::from_angle(now - before).rotate(arm) - arm
    }

    /// Where a point would be, had it gone along with a solid.
    fn carried(&self, solid: Entity, point: Vec2) -> Vec2 {
        point + self.motion(solid) + self.spin(solid, point)
    }

    fn is_actor(&self, solid: Entity) -> bool {
        self.now.actors.iter().any(|actor| actor.entity() == Some(solid))
    }

    fn depth(&self, outline: &Contour, centre: Vec2, size: Vec2) -> f64 {
        depth_in(outline, &self.now.solids, centre, size)
    }

    fn is_between(&self, outline: &Contour, from: Vec2, to: Vec2, size: Vec2) -> bool {
        let origin = self.now.solids.position(outline.solid).unwrap();
        let [from, to] = [from, to].map(|at| at.as_dvec2() - origin.as_dvec2());
        outline.is_crossed(from, to, 0.5 * size.as_dvec2(), self.slack())
    }

    /// `passes` says whether the actor may be in a solid.
    pub fn check(
        &self,
        index: usize,
        events: TickEvents,
        passes: impl Fn(Entity) -> bool,
    ) -> Result<(), String> {
        let (actor, old) = (&self.now.actors[index], &self.before.actors[index]);
        let (at, size) = (*actor.position, actor.body.size);
        let carrier = actor.carried_by().map(|link| link.carrier);
        let carrier = self.now.actors.iter().find(|other| other.entity() == carrier);
        let counts =
            |outline: &&Contour| Some(outline.solid) != actor.entity() && !passes(outline.solid);
        let others: Vec<_> = self.outlines.iter().filter(counts).collect();
        if actor.state.is_stuck() {
            return Err("stuck".into());
        }
        let is_crushed = actor.state.is_crushed() || old.state.is_crushed();
        let has_walked = old.carried_by().is_none() && (at - *old.position).abs().cmplt(size).all();
        for outline in others.iter().filter(|outline| !outline.is_one_way && !is_crushed) {
            let from = self.carried(outline.solid, *old.position);
            if self.depth(outline, at, size) > self.slack() {
                return Err(format!("inside {}", outline.solid));
            } else if has_walked
                && !self.is_actor(outline.solid)
                && self.is_between(outline, from, at, Vec2::ZERO)
            {
                return Err(format!("through {}", outline.solid));
            } else if let Some(carrier) = carrier.filter(|carrier| !carrier.state.is_crushed())
                && self.depth(outline, *carrier.position, carrier.body.size) < self.slack()
                && self.is_between(outline, *carrier.position, at, Vec2::ZERO)
            {
                return Err(format!("carried past {}", outline.solid));
            }
        }
        let all: Vec<_> =
            self.outlines.iter().filter(|outline| Some(outline.solid) != actor.entity()).collect();
        events.crushed_by.map_or(Ok(()), |by| self.check_crush(actor, old, by, &all))
    }

    /// What pressed has moved into the body, and no place within that move of it is free.
    fn check_crush(
        &self,
        actor: &Actor,
        old: &Actor,
        by: Entity,
        others: &[&Contour],
    ) -> Result<(), String> {
        let (at, size, motion) =
            (*actor.position, actor.body.size, self.motion(by) + self.spin(by, *old.position));
        let from = *old.position + motion;
        if others.iter().any(|outline| {
            outline.solid == by
                && self.is_between(outline, from, at, size)
                && self.depth(outline, at, size) < 0.0
        }) {
            // It has gone right through the body in one tick.
            return Ok(());
        }
        let presses = |outline: &&Contour| {
            outline.solid == by && self.depth(outline, at, size) > -self.slack()
        };
        if size != Vec2::ZERO && (motion == Vec2::ZERO || !others.iter().any(presses)) {
            return Err(format!("crushed by {by}, which does not press"));
        }
        let blocks = |outline: &&Contour, place: Vec2| {
            let from = self.carried(outline.solid, *old.position);
            let side = outline.one_way_side.unwrap_or(CardinalDir::Up).vector();
            let is_a_floor =
                place.dot(side) < from.dot(side) && self.depth(outline, from, size) < self.slack();
            (!outline.is_one_way || is_a_floor)
                && (self.depth(outline, place, size) > -self.slack()
                    || self.is_between(outline, at, place, size * f32::from(outline.is_one_way)))
        };
        let reach = Vec2::splat(motion.length()).min(0.25 * size);
        let mut places = (0..81_u8)
            .map(|cell| at + reach * (vec2((cell % 9).into(), (cell / 9).into()) / 4.0 - 1.0));
        match places.find(|&place| !others.iter().any(|outline| blocks(outline, place))) {
            Some(place) => {
                Err(format!("crushed by {by}, with room at {}", (place - at) / self.scale))
            }
            None => Ok(()),
        }
    }

    pub fn describe(&self, index: usize) -> String {
        let (actor, old) = (&self.now.actors[index], &self.before.actors[index]);
        let (at, size, scale) = (*actor.position, actor.body.size, self.scale);
        let mut text = format!(
            "{:?}, solid: {}, size {}, moved {}, {:?}",
            actor.entity(),
            actor.is_solid(),
            size / scale,
            (at - *old.position) / scale,
            actor.carried_by()
        );
        text += &format!(
            "\nbefore: {:?}, {:?}\nnow: {:?}, {:?}",
            old.velocity,
            old.grounded.entity(),
            actor.velocity,
            actor.grounded.entity()
        );
        for outline in self.outlines.iter().filter(|outline| Some(outline.solid) != actor.entity())
        {
            let depth = self.depth(outline, at, size) as f32 / scale;
            let origin = self.now.solids.position(outline.solid).unwrap() - at;
            let corners: Vec<_> = outline
                .corners
                .iter()
                .map(|corner| ((corner.as_vec2() + origin) / scale).to_array())
                .collect();
            if depth > -0.5 {
                let (solid, motion) = (outline.solid, self.motion(outline.solid) / scale);
                text += &format!(
                    "\n{depth:.4} into {solid} (one-way: {}), moved {motion:.3}, at {corners:.3?}",
                    outline.is_one_way
                );
            }
        }
        text
    }
}
