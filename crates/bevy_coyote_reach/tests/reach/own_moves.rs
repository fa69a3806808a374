//! A game's moves that tell the search nothing are still found.

use bevy_coyote::moves::{Move, *};

use crate::scene::*;

const POWER: ActionButton = ActionButton::new("power");

macro_rules! silent_move {
    ($type:ident, |$mover:ident, $memory:ident| $body:block) => {
        #[derive(Clone, Debug, Default, PartialEq)]
        struct $type;

        impl Move for $type {
            const NAME: &str = "power";
            const BUTTONS: &[ActionButton] = &[POWER];
            type Memory = u32;

            fn update(&self, $mover: &mut Mover, $memory: &mut u32) $body
        }
    };
}

#[track_caller]
fn assert_opens<M: Move>(mut sketch: Sketch) {
    assert!(!sketch.is_completable());
    sketch.tuning = sketch.tuning.with_move::<M>().unwrap();
    assert!(sketch.is_completable());
}

#[test]
fn one_that_is_charged_by_standing_still() {
    silent_move!(Leap, |mover, ticks| {
        let is_charging = mover.is_held(POWER) && mover.is_grounded() && mover.velocity().x == 0.0;
        if !is_charging && *ticks >= 60 {
            mover.fly_at(vec2(0.0, 1200.0));
        }
        *ticks = if is_charging { *ticks + 1 } else { 0 };
    });
    assert_opens::<Leap>(Sketch::new("").goal_on(0.0, 280.0));
}

#[test]
fn one_that_shrinks_the_body_through_a_gap() {
    silent_move!(Shrink, |mover, _ticks| {
        if mover.is_held(POWER) {
            mover.resize(Vec2::splat(0.2));
        }
    });
    assert_opens::<Shrink>(Sketch::new("").block([20.0, 8.0, 200.0, 900.0]).goal_on(0.0, 0.0));
}

#[test]
fn one_that_hovers_on_up_and_jump_with_no_button() {
    silent_move!(Hover, |mover, ticks| {
        *ticks = if mover.is_grounded() { 0 } else { *ticks };
        if mover.holds_up()
            && mover.is_held(ActionButton::JUMP)
            && mover.velocity().y <= 0.0
            && *ticks < 100
        {
            *ticks += 1;
            mover.set_velocity(mover.velocity().with_y(0.0));
            mover.scale_gravity(0.0);
        }
    });
    assert_opens::<Hover>(Sketch::new("").goal_on(560.0, 0.0));
}
