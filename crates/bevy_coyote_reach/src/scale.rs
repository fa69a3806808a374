//! Rough sizes of a character's moves. They only decide where to search, and never what happens.

use bevy::prelude::*;
use bevy_coyote::{Ability, Actor, CardinalDir, Rules, Simulation, Zone, Zones, moves::MoveRange};

use crate::{
    Course,
    state::{State, gap},
};

#[derive(Clone)]
pub(crate) struct Scale {
    /// About a tile: the size of the coarse pass's cells.
    pub unit: f32,
    pub size: Vec2,
    /// The smallest that a move makes the body.
    pub least_size: Vec2,
    pub top_speed: f32,
    pub jump_speed: f32,
    /// The gravity that would give a held jump its height.
    pub gravity: f32,
    /// About how far one flight can go.
    pub range: f32,
    pub coyote_ticks: u32,
    pub air_jumps: u32,
    /// What all the moves add together.
    pub moves: MoveRange,
    /// Each way that the character may come to fall.
    pub gravities: Vec<CardinalDir>,
    /// Whether a move, and not only a zone, can change that.
    pub turns_anywhere: bool,
    pub jump_height: f32,
    fall_gravity: f32,
    max_fall_speed: f32,
    /// What step-up and the moves add to a jump.
    help: f32,
}

/// A move that says nothing of its range is given this many units.
const UNKNOWN_FLIGHT: f32 = 12.0;

fn range_of_moves(actor: &Actor, rules: &Rules) -> MoveRange {
    let mut all = MoveRange::default();
    for one in Simulation::new(rules.clone()).moves_of(actor).iter().map(|active| active.range) {
        all.run_speed *= one.run_speed.max(1.0);
        all.top_speed = all.top_speed.max(one.top_speed);
        all.slowest_fall = all.slowest_fall.min(one.slowest_fall);
        all.flight += one.flight.max(0.0);
        all.height += one.height.max(0.0);
        all.least_size = all.least_size.min(one.least_size).max(Vec2::ZERO);
        all.climbs |= one.climbs || one.is_unknown;
        one.gravities().for_each(|direction| all.add_gravity(direction));
        all.is_unknown |= one.is_unknown;
    }
    all
}

impl Scale {
    pub fn of(Course { actor, rules, zones, .. }: &Course) -> Self {
        Self::of_actor(actor, rules, zones)
    }

    pub fn of_actor(actor: &Actor, rules: &Rules, zones: &Zones) -> Self {
        let (tuning, modifiers, size) = (rules.tuning(), actor.modifiers, actor.body.size);
        let mut moves = range_of_moves(actor, rules);
        let turns_anywhere = moves.is_unknown || moves.gravities().count() > 0;
        moves.add_gravity(actor.body.falls);
        for (zone, _) in zones.iter() {
            if let Zone::Gravity { direction, .. } = zone {
                moves.add_gravity(direction);
            }
        }
        // A change of gravity can take a flight anywhere.
        moves.climbs |= moves.gravities().count() > 1;
        let least = 1e-3 * size.max_element().max(tuning.tile_size);
        let top_speed = (tuning.run.speed * modifiers.run_speed * moves.run_speed).max(least);
        let jump_speed = (rules.jump_speed() * modifiers.jump_speed).max(least);
        let stretch = modifiers.jump_speed.powi(2) / modifiers.gravity.max(1e-3);
        let height =
            (rules.jump_height() * stretch).min(1e3 * size.max_element().max(tuning.tile_size));
        let pull = (tuning.body.gravity * modifiers.gravity).max(least);
        let gravity = if height > least {
            (jump_speed * jump_speed / (2.0 * height)).min(pull)
        } else {
            pull
        };

        let air_jumps =
            if actor.abilities.has(Ability::AirJump) { tuning.jump.air_jumps } else { 0 };
        let stride =
            if tuning.body.gravity > 0.0 { height.max(0.3 * top_speed) } else { top_speed };
        let unit = size
            .max_element()
            .min(stride / 3.0)
            .max(stride / 8.0)
            .max(0.25 * size.max_element())
            .max(least);
        let flight = (2.0 * top_speed * jump_speed / gravity).max(height).min(12.0 * unit);
        if moves.is_unknown {
            (moves.flight, moves.top_speed) = (moves.flight + UNKNOWN_FLIGHT * unit, f32::INFINITY);
        }
        Self {
            unit,
            size,
            least_size: size * moves.least_size,
            top_speed,
            jump_speed,
            gravity,
            range: flight * (1 + air_jumps.min(2)) as f32
                + moves.flight.min(1e4 * unit)
                + 2.0 * unit,
            coyote_ticks: rules.ticks_in(tuning.jump.coyote_time),
            air_jumps,
            gravities: moves.gravities().collect(),
            turns_anywhere,
            moves,
            jump_height: (height * (1.0 + tuning.jump.run_bonus)).max(0.0),
            fall_gravity: gravity * tuning.jump.fall_gravity.min(1.0),
            max_fall_speed: (tuning.body.max_fall_speed * modifiers.max_fall_speed)
                .min(moves.slowest_fall)
                .max(least),
            help: 0.4 * unit + moves.height,
        }
    }

    /// The air jumps and the bursts that it has, or will have once it leaves its floor.
    pub fn charges(&self, state: &State) -> (u32, u32) {
        let character =
            state.actor.character_state().filter(|_| !state.actor.grounded.is_grounded());
        let used = character.map_or(0, |character| character.air_jumps_used());
        (self.air_jumps.saturating_sub(used), state.hints.charges)
    }

    /// Whether it can jump with no air jump.
    pub fn can_take_off(&self, state: &State) -> bool {
        state.since_floor <= self.coyote_ticks || state.is_holding_on() || state.hints.offers_jump
    }

    /// Whether one flight with nothing in its way might get the body's centre `above` the bottom of
    /// `target`, within its width. It errs towards yes.
    pub fn may_reach(&self, state: &State, target: Rect, above: f32) -> bool {
        self.spare_reach(state, target, above) >= 0.0
    }

    /// How much further off the target could be, by that reckoning.
    pub fn spare_reach(&self, state: &State, target: Rect, above: f32) -> f32 {
        let height = state.falls().rect_to_body(target).min.y + above;
        let velocity = state.velocity() + state.floor_velocity();
        let (air_jumps, take_off) =
            (self.charges(state).0 as f32, f32::from(self.can_take_off(state)));
        let rise = velocity.y.max(0.0);
        let kick = f32::from(state.hints.offers_jump) * self.jump_height;
        let lift = rise * rise / (2.0 * self.gravity)
            + (take_off + air_jumps) * self.jump_height
            + kick
            + state.hints.reach;
        let run_up = if state.is_supported() { 3.0 * self.unit } else { 0.0 };
        let drop = state.position().y + lift + self.help - height;
        if drop < 0.0 {
            return f32::MIN;
        }
        let falling = (-velocity.y).max(0.0);
        let fall_time = ((falling * falling + 2.0 * self.fall_gravity * drop).sqrt() - falling)
            / self.fall_gravity;
        let rise_time = (rise + (take_off + 2.0 * air_jumps) * self.jump_speed) / self.gravity;
        let time = 1.1 * (rise_time + fall_time.max(drop / self.max_fall_speed));
        let speed = velocity.x.abs().max(self.top_speed + state.floor_velocity().x.abs());
        let reach = speed * time + state.hints.reach + run_up + 0.25 * self.unit;
        reach - state.falls().turn_size(gap(state.bounds(), target)).x
    }
}
