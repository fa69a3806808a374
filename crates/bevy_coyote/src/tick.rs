//! The tick. Each stage has a file, with a plain function and the thin system that calls it.

pub(crate) mod actor;
pub(crate) mod blueprint;
pub(crate) mod bodies;
pub(crate) mod body_query;
pub(crate) mod carry;
pub(crate) mod clamp;
pub(crate) mod floor_resolve;
pub(crate) mod friction;
pub(crate) mod gravity;
pub(crate) mod gravity_turn;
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
    geometry::cardinal::CardinalDir,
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
/// gives exactly the same result.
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
#[doc(alias = "move_and_slide")]
pub fn step(actor: &mut Actor, rules: &Rules, solids: &Solids) -> TickEvents {
    actor.with_view(|body| prepare::prepare(body, rules, solids));

    let modifiers = actor.modifiers;
    actor.with_views(|body, controls| jump::jump(body, controls, &modifiers, rules, solids));

    if !actor.is_frozen {
        let Actor { position, velocity, acceleration, grounded, state, stride, character, .. } =
            actor;
        let (character, falls) = (character.as_ref(), actor.body.falls);
        let setting = Setting { character, modifiers, rules, falls };
        friction::friction(velocity, **acceleration, grounded, state, &setting);
        gravity::gravity(velocity, **acceleration, &setting);
        clamp::clamp(velocity, &setting);
        integrate::integrate(position, **velocity, stride, rules);
    }
    solids.cover(&mut actor.solids_near, actor.body.world_size(), &actor.stride);
    actor.with_view(|body| floor_resolve::floor_resolve(body, rules, solids));

    actor.intent.forget_taps();
    std::mem::take(&mut actor.state.events)
}

/// What the `Friction`, `Gravity` and `Clamp` stages read of a body.
pub(crate) struct Setting<'a> {
    pub character: Option<&'a CharacterState>,
    pub modifiers: Modifiers,
    pub rules: &'a Rules,
    pub falls: CardinalDir,
}

#[derive(QueryData)]
pub(crate) struct SettingQuery {
    body: &'static Body,
    own_rules: Option<&'static OwnRules>,
    modifiers: (Option<&'static Modifiers>, Option<&'static ModifierStack>),
    character: Option<(&'static Character, &'static CharacterState)>,
}

impl SettingQueryItem<'_, '_> {
    #[inline]
    fn resolve<'a>(&'a self, book: &'a RuleBook) -> Setting<'a> {
        Setting {
            character: self.character.map(|(_, state)| state),
            modifiers: Modifiers::of(self.modifiers.0, self.modifiers.1),
            rules: book.of(self.own_rules),
            falls: self.body.falls,
        }
    }
}
