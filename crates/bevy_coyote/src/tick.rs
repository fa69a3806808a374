//! The tick. Each stage has a file, with a plain function and the thin system that calls it.

pub(crate) mod clamp;
pub(crate) mod floor_resolve;
pub(crate) mod friction;
pub(crate) mod gravity;
pub(crate) mod integrate;
pub(crate) mod jump;
pub(crate) mod prepare;
mod run;

use crate::{Actor, Rules, Solids, TickEvents};

/// Advances one body by one tick, with no `World`. It calls the same functions as the systems, and
/// gives the same bits.
///
/// ```
/// use {bevy::prelude::*, bevy_coyote::*, std::time::Duration};
///
/// let mut solids = Solids::default();
/// solids.add(Solid::rectangle(800.0, 32.0), vec2(0.0, -16.0))?;
/// let rules = Rules::new(&Tuning::default(), Duration::from_secs_f64(1.0 / 64.0));
///
/// let mut hero = Actor::character(Body::new(24.0, 32.0), vec2(0.0, 16.0));
/// hero.intent.set_jump(true);
/// let mut highest = 0.0_f32;
/// for _ in 0..64 {
///     step(&mut hero, &rules, &solids);
///     highest = highest.max(hero.position.y - 16.0);
/// }
/// assert!((highest - 104.0).abs() < 0.01);
/// # Ok::<(), ShapeError>(())
/// ```
pub fn step(actor: &mut Actor, rules: &Rules, solids: &Solids) -> TickEvents {
    prepare::prepare(&mut actor.view(), rules, solids);

    let Actor {
        position, velocity, acceleration, grounded, intent, state, stride, character, ..
    } = actor;
    if let Some(character) = character {
        jump::jump(character, intent, velocity, grounded, state, rules);
    }
    let intent = character.as_ref().map(|_| &*intent);
    friction::friction(velocity, **acceleration, grounded, state, intent, rules);
    gravity::gravity(velocity, **acceleration, character.as_ref(), rules);
    clamp::clamp(velocity, rules);
    integrate::integrate(position, **velocity, stride, rules);
    floor_resolve::floor_resolve(&mut actor.view(), rules, solids);

    actor.intent.forget_taps();
    std::mem::take(&mut actor.state.events)
}
