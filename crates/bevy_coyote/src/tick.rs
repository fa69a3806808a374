//! The tick. Each stage has a file, with a plain function and the thin system that calls it.

pub(crate) mod actor;
pub(crate) mod bodies;
pub(crate) mod body_query;
pub(crate) mod carry;
pub(crate) mod clamp;
pub(crate) mod floor_resolve;
pub(crate) mod friction;
pub(crate) mod gravity;
pub(crate) mod integrate;
pub(crate) mod jump;
pub(crate) mod parallel;
pub(crate) mod prepare;
pub(crate) mod push;
mod role;
mod run;
pub(crate) mod sense;
pub(crate) mod simulation;
pub(crate) mod soft_push;
pub(crate) mod solver;

use bevy::{ecs::query::QueryData, prelude::*};

use crate::{
    body::{
        Body,
        carry::CarriedBy,
        events::TickEvents,
        modifier_stack::ModifierStack,
        modifiers::{Frozen, Modifiers},
    },
    character::{Character, state::CharacterState},
    solid::index::Solids,
    tick::actor::Actor,
    tuning::{
        rule_book::{OwnRules, RuleBook},
        rules::Rules,
    },
};

/// The bodies that move by themselves.
pub(crate) type IsFree = (With<Body>, Without<CarriedBy>, Without<Frozen>);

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

    let modifiers = actor.modifiers;
    let (mut body, controls) = actor.views();
    jump::jump(&mut body, controls, &modifiers, rules, solids);

    if !actor.is_frozen {
        let Actor { position, velocity, acceleration, grounded, state, stride, character, .. } =
            actor;
        let character = character.as_ref();
        friction::friction(velocity, **acceleration, grounded, state, character, &modifiers, rules);
        gravity::gravity(velocity, **acceleration, character, &modifiers, rules);
        clamp::clamp(velocity, character, &modifiers, rules);
        integrate::integrate(position, **velocity, stride, rules);
    }
    floor_resolve::floor_resolve(&mut actor.view(), rules, solids);

    actor.intent.forget_taps();
    std::mem::take(&mut actor.state.events)
}

/// What the `Friction`, `Gravity` and `Clamp` systems read, to pick a body's numbers.
#[derive(QueryData)]
pub(crate) struct Setting {
    own_rules: Option<&'static OwnRules>,
    modifiers: (Option<&'static Modifiers>, Option<&'static ModifierStack>),
    character: Option<(&'static Character, &'static CharacterState)>,
}

impl SettingItem<'_, '_> {
    #[inline]
    fn resolve<'a>(
        &'a self,
        book: &'a RuleBook,
    ) -> (Option<&'a CharacterState>, Modifiers, &'a Rules) {
        let character = self.character.map(|(_, state)| state);
        (character, Modifiers::of(self.modifiers.0, self.modifiers.1), book.of(self.own_rules))
    }
}
