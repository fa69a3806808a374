//! Moving in water.

use bevy::prelude::*;

use crate::{
    body::events::JumpKind,
    character::{
        MovementState,
        button::ActionButton,
        definition::Move,
        hints::{Effort, MoveRange, SearchHints, Trial},
        mover::Mover,
    },
    tuning::{move_key::MoveKey, moves::swim::SwimTuning},
};

/// As shares of the body's height, the depths at which it starts to swim, rests at the surface, and
/// can no longer jump out.
const WADING: f32 = 0.5;
const FLOATING: f32 = 0.65;
const HEAD_OUT: f32 = 0.95;

impl Move for SwimTuning {
    const NAME: &str = Self::TABLE.name;
    const HELP: &str = Self::TABLE.help;
    const KEYS: &[MoveKey<Self>] = Self::TABLE.keys;
    const FEELS_WALLS: bool = false;
    type Memory = ();

    #[inline]
    fn update(&self, mover: &mut Mover, _: &mut ()) {
        let Some(depth) = swimming_depth(mover) else { return };
        let height = mover.size().y;
        let is_at_surface = depth < HEAD_OUT * height;
        if is_at_surface && mover.is_jumping() {
            return;
        }
        let way = if mover.holds_up() || mover.holds_down() {
            Some(mover.input().y)
        } else {
            mover.is_held(ActionButton::JUMP).then_some(1.0)
        };
        let wanted = way.map_or(-self.sink, |way| way * self.speed);
        let mut rise = wanted + (mover.velocity().y - wanted) * libm::expf(-self.drag * mover.dt());
        let is_dropping =
            mover.holds_down() && mover.grounded().floor().is_some_and(|floor| floor.is_one_way);
        if is_at_surface {
            mover.offer_jump(JumpKind::Water);
        } else if !is_dropping && mover.take_press(ActionButton::JUMP) && !mover.holds_down() {
            rise = rise.max(self.speed);
        }
        // Only something faster than swimming, such as a spring, throws it out of the water.
        if rise <= self.speed.max(-self.sink) {
            rise = rise.min((depth - FLOATING * height).max(0.0) / mover.dt());
        }
        mover.set_velocity(mover.velocity().with_y(rise));
        mover.set_carried_velocity(Vec2::ZERO);
        mover.scale_gravity(0.0);
        mover.set_fall_cap(f32::INFINITY);
        mover.scale_run_speed(self.across);
        mover.refill();
        if !mover.is_grounded() {
            mover.show(MovementState::Swim);
        }
    }

    fn search_hints(&self, mover: &Mover, _: &(), hints: &mut SearchHints) {
        let Some(depth) = swimming_depth(mover) else { return };
        let is_at_surface = depth < HEAD_OUT * mover.size().y;
        if !(is_at_surface && mover.is_jumping()) {
            hints.try_input(Trial::Up, Effort::Coarse);
            hints.try_input(Trial::Down, Effort::Coarse);
            hints.keep_apart(is_at_surface);
            hints.reach = f32::INFINITY;
            hints.is_resting = true;
            hints.offers_jump |= is_at_surface;
        }
    }

    fn search_range(&self, _: &Mover, range: &mut MoveRange) {
        range.climbs = true;
    }
}

#[inline]
fn swimming_depth(mover: &Mover) -> Option<f32> {
    mover.water_depth().filter(|depth| *depth >= WADING * mover.size().y && !mover.is_controlled())
}
