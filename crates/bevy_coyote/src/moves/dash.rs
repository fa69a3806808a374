use bevy::prelude::*;

use super::Mover;
use crate::{
    Ability,
    character::{Action, Stopwatch},
    tuning::{
        Unit,
        key::{Field, HUGE, TuningKey},
    },
};

/// The `[dash]` table of a [`Tuning`](crate::Tuning).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct DashTuning {
    /// Whether the move is on.
    pub enabled: bool,
    /// The speed throughout a dash.
    pub speed: f32,
    /// How long a dash lasts.
    pub time: f32,
    /// The share of its velocity that is left when a dash ends.
    pub exit: f32,
    /// How many dashes there are between landings.
    pub charges: u32,
    /// The wait between the end of one dash and the next.
    pub cooldown: f32,
    /// Aims the dash with the direction that is held. Otherwise it is flat.
    pub eight_way: bool,
}

impl DashTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self = Self {
        enabled: false,
        speed: 760.0,
        time: 0.15,
        exit: 0.4,
        charges: 1,
        cooldown: 0.2,
        eight_way: true,
    };
}

pub(crate) const KEYS: &[TuningKey] = &[
    TuningKey::switch(
        "dash.enabled",
        "Dash",
        "A burst of speed in a straight line, with no gravity.",
        |tuning| &mut tuning.dash.enabled,
    ),
    TuningKey {
        name: "dash.speed",
        label: "Dash speed",
        help: "The speed throughout a dash.",
        unit: Unit::Speed,
        legal: 0.0..=HUGE,
        usual: 0.0..=50.0,
        field: Field::Number(|tuning| &mut tuning.dash.speed),
    },
    TuningKey {
        name: "dash.time",
        label: "Dash time",
        help: "How long a dash lasts.",
        unit: Unit::Time,
        legal: 0.0..=60.0,
        usual: 0.0..=0.5,
        field: Field::Number(|tuning| &mut tuning.dash.time),
    },
    TuningKey {
        name: "dash.exit",
        label: "Dash exit",
        help: "The share of its velocity that is left when a dash ends.",
        unit: Unit::Factor,
        legal: 0.0..=1.0,
        usual: 0.0..=1.0,
        field: Field::Number(|tuning| &mut tuning.dash.exit),
    },
    TuningKey {
        name: "dash.charges",
        label: "Dash charges",
        help: "How many dashes there are between landings.",
        unit: Unit::Count,
        legal: 0.0..=1e6,
        usual: 0.0..=5.0,
        field: Field::Count(|tuning| &mut tuning.dash.charges),
    },
    TuningKey {
        name: "dash.cooldown",
        label: "Dash cooldown",
        help: "The wait between the end of one dash and the next.",
        unit: Unit::Time,
        legal: 0.0..=60.0,
        usual: 0.0..=2.0,
        field: Field::Number(|tuning| &mut tuning.dash.cooldown),
    },
    TuningKey::switch(
        "dash.eight_way",
        "Dash eight ways",
        "Aims the dash with the direction that is held. Otherwise it is flat.",
        |tuning| &mut tuning.dash.eight_way,
    ),
];

#[inline]
pub(super) fn update(mover: &mut Mover) {
    let (rules, tuning) = (mover.rules, &mover.rules.tuning.dash);
    if let Action::Dash { direction, ticks } = mover.character.action {
        let has_bounced = mover.own_velocity().dot(direction) < 0.0;
        if ticks < rules.ticks_in(tuning.time) && !has_bounced {
            mover.character.action = Action::Dash { direction, ticks: ticks + 1 };
            return drive(mover, direction);
        }
        mover.character.action = Action::None;
        let kept = mover.body.state.momentum.with_y(0.0);
        *mover.body.velocity = (*mover.body.velocity - kept) * tuning.exit + kept;
    }

    let character = &*mover.character;
    if mover.can(tuning.enabled, Ability::Dash)
        && character.since_dash_press.is_within(rules.buffer_ticks)
        && !character.since_dash.is_within(rules.ticks_in(tuning.cooldown))
        && character.dashes_used < tuning.charges
        && !character.is_locked()
    {
        start(mover);
    }
}

fn start(mover: &mut Mover) {
    let direction = aim(mover);
    let since_floor = mover.character.since_floor;
    mover.character.switch_to(Action::Dash { direction, ticks: 1 });
    if direction.y > 0.0 {
        mover.leave_floor();
    } else {
        // A jump out of a dash along the ground keeps the dash's speed.
        mover.character.since_floor = since_floor;
    }
    mover.character.since_dash_press = Stopwatch::NEVER;
    mover.character.dashes_used += 1;
    mover.facing.turn_to(direction.x);
    mover.body.state.events.dashed = Some(direction);
    drive(mover, direction);
}

fn drive(mover: &mut Mover, direction: Vec2) {
    // Like all steering, it is relative to the sideways speed that was kept from the last floor.
    mover.body.state.momentum.y = 0.0;
    *mover.body.velocity = direction * mover.rules.tuning.dash.speed + mover.body.state.momentum;
    mover.character.since_dash = Stopwatch::NOW;
}

/// The nearest of the allowed directions to the one that is held.
fn aim(mover: &Mover) -> Vec2 {
    const TAN_22_5_DEGREES: f32 = 0.414_213_57;
    let mut held = mover.character.input;
    if !mover.rules.tuning.dash.eight_way {
        held.y = 0.0;
    }
    let counts = held.abs().cmpgt(held.yx().abs() * TAN_22_5_DEGREES);
    let direction = Vec2::select(counts, held.signum(), Vec2::ZERO);
    direction.normalize_or(vec2(mover.facing.sign(), 0.0))
}
