//! Rough sizes of a character's moves. They only decide where to search, and never what happens.

use bevy::prelude::*;
use bevy_coyote::{Ability, Actor, Rules};

use crate::state::{State, gap};

pub(crate) struct Scale {
    /// About a tile: the size of the coarse pass's cells.
    pub unit: f32,
    /// The body's size when it is crouched.
    pub least_size: Vec2,
    pub top_speed: f32,
    pub jump_speed: f32,
    /// The gravity that would give a held jump its height.
    pub gravity: f32,
    /// About how far one flight can go.
    pub range: f32,
    pub coyote_ticks: u32,
    pub cooldown_ticks: u32,
    /// `None` without wall jumps.
    pub wall_grace_ticks: Option<u32>,
    pub air_jumps: u32,
    pub dashes: u32,
    pub has_ladders: bool,
    pub has_crouch: bool,
    pub has_fast_fall: bool,
    pub jump_height: f32,
    fall_gravity: f32,
    max_fall_speed: f32,
    dash_distance: f32,
    /// What step-up, corner correction and a ledge grab add to a jump.
    help: f32,
}

impl Scale {
    pub fn of(actor: &Actor, rules: &Rules) -> Self {
        let (tuning, modifiers, size) = (rules.tuning(), actor.modifiers, actor.body.size);
        let can = |is_on: bool, ability: Ability| is_on && actor.abilities.has(ability);
        let least = 1e-3 * size.max_element().max(tuning.tile_size);
        let top_speed = (tuning.run.speed * modifiers.run_speed).max(least);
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

        let dashes = if can(tuning.dash.enabled, Ability::Dash) { tuning.dash.charges } else { 0 };
        let air_jumps = if can(true, Ability::AirJump) { tuning.jump.air_jumps } else { 0 };
        let dash_distance =
            tuning.dash.speed * (tuning.dash.time + (1.0 / tuning.friction.overspeed).min(0.5));
        let stride =
            if tuning.body.gravity > 0.0 { height.max(0.3 * top_speed) } else { top_speed };
        let unit = size
            .max_element()
            .min(stride / 3.0)
            .max(stride / 8.0)
            .max(0.25 * size.max_element())
            .max(least);
        let flight = (2.0 * top_speed * jump_speed / gravity).max(height).min(12.0 * unit);
        let has_crouch = can(tuning.crouch.enabled, Ability::Crouch);
        let has_grab = can(tuning.ledge_grab.enabled, Ability::LedgeGrab);
        let grab = size.y + tuning.ledge_grab.reach.unwrap_or(0.25 * size.y);
        Self {
            unit,
            least_size: size * vec2(1.0, if has_crouch { tuning.crouch.height } else { 1.0 }),
            top_speed,
            jump_speed,
            gravity,
            range: flight * (1 + air_jumps.min(2)) as f32
                + dash_distance * dashes.min(2) as f32
                + 2.0 * unit,
            coyote_ticks: rules.ticks_in(tuning.jump.coyote_time),
            cooldown_ticks: rules.ticks_in(tuning.dash.cooldown),
            wall_grace_ticks: can(tuning.wall_jump.enabled, Ability::WallJump)
                .then(|| rules.ticks_in(tuning.wall_jump.grace_time)),
            air_jumps,
            dashes,
            has_ladders: can(tuning.ladder.enabled, Ability::Ladder),
            has_crouch,
            has_fast_fall: can(tuning.fast_fall.enabled, Ability::FastFall),
            jump_height: (height * (1.0 + tuning.jump.run_bonus)).max(0.0),
            fall_gravity: gravity * tuning.jump.fall_gravity.min(1.0),
            max_fall_speed: (tuning.body.max_fall_speed * modifiers.max_fall_speed).max(least),
            dash_distance,
            help: 0.4 * unit
                + tuning.corner_correction.distance.unwrap_or(0.0)
                + if has_grab { grab } else { 0.0 },
        }
    }

    /// The air jumps and the dashes that it has, or will have once it leaves its support.
    pub fn charges(&self, state: &State) -> (u32, u32) {
        match state.actor.character_state().filter(|_| !state.is_supported()) {
            Some(used) => (
                self.air_jumps.saturating_sub(used.air_jumps_used()),
                self.dashes.saturating_sub(used.dashes_used()),
            ),
            None => (self.air_jumps, self.dashes),
        }
    }

    pub fn can_kick(&self, state: &State) -> bool {
        self.wall_grace_ticks.is_some_and(|grace| state.since_wall <= grace)
    }

    /// Whether it can jump with no air jump.
    pub fn can_take_off(&self, state: &State) -> bool {
        state.since_floor <= self.coyote_ticks || state.is_holding_on() || self.can_kick(state)
    }

    /// Whether one flight with nothing in its way might get the body's centre to `height`, within
    /// the width of `target`. It errs towards yes.
    pub fn may_reach(&self, state: &State, target: Rect, height: f32) -> bool {
        self.spare_reach(state, target, height) >= 0.0
    }

    /// How much further off the target could be, by that reckoning.
    pub fn spare_reach(&self, state: &State, target: Rect, height: f32) -> f32 {
        let velocity = state.actor.velocity.0 + state.actor.grounded.velocity();
        let (air_jumps, dashes) = self.charges(state);
        let (air_jumps, dashes, take_off) =
            (air_jumps as f32, dashes as f32, f32::from(self.can_take_off(state)));
        let rise = velocity.y.max(0.0);
        let kick = f32::from(self.can_kick(state)) * self.jump_height;
        let lift = rise * rise / (2.0 * self.gravity)
            + (take_off + air_jumps) * self.jump_height
            + kick
            + dashes * self.dash_distance;
        let run_up = if state.is_supported() { 3.0 * self.unit } else { 0.0 };
        let drop = state.actor.position.y + lift + self.help - height;
        if drop < 0.0 {
            return f32::MIN;
        }
        let falling = (-velocity.y).max(0.0);
        let fall_time = ((falling * falling + 2.0 * self.fall_gravity * drop).sqrt() - falling)
            / self.fall_gravity;
        let rise_time = (rise + (take_off + 2.0 * air_jumps) * self.jump_speed) / self.gravity;
        let time = 1.1 * (rise_time + fall_time.max(drop / self.max_fall_speed));
        let speed = velocity.x.abs().max(self.top_speed + state.actor.grounded.velocity().x.abs());
        let reach = speed * time + dashes * self.dash_distance + run_up + 0.25 * self.unit;
        reach - gap(state.bounds(), target).x
    }
}
