use bevy::prelude::*;

use super::Mover;
use crate::{
    Ability,
    character::Action,
    solid::placed::Ladder,
    tuning::{
        Unit,
        key::{Field, HUGE, TuningKey},
    },
};

/// The `[ladder]` table of a [`Tuning`](crate::Tuning). A ladder is a
/// [`Solid::ladder`](crate::Solid::ladder) or a [`Tile::LADDER`](crate::Tile::LADDER).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct LadderTuning {
    /// Whether the move is on.
    pub enabled: bool,
    /// The speed on a ladder.
    pub speed: f32,
}

impl LadderTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self = Self { enabled: false, speed: 150.0 };
}

pub(crate) const KEYS: &[TuningKey] = &[
    TuningKey::switch(
        "ladder.enabled",
        "Ladders",
        "Up grabs a ladder, and down grabs one from its top. Jump leaves it.",
        |tuning| &mut tuning.ladder.enabled,
    ),
    TuningKey {
        name: "ladder.speed",
        label: "Climb speed",
        help: "The speed on a ladder.",
        unit: Unit::Speed,
        legal: 0.0..=HUGE,
        usual: 0.0..=15.0,
        field: Field::Number(|tuning| &mut tuning.ladder.speed),
    },
];

/// The ladder at a body's middle, measured from the body's centre and feet.
struct Reach {
    to_middle: f32,
    /// Zero where the ladder ends at the feet.
    below: f32,
    above: f32,
    /// Whether `above` is the way to its very top.
    has_top: bool,
    is_narrow: bool,
    velocity: Vec2,
}

#[inline]
pub(super) fn update(mover: &mut Mover) {
    let is_on = mover.can(mover.rules.tuning.ladder.enabled, Ability::Ladder);
    let is_climbing = mover.character.action == Action::Ladder;
    let may_grab = is_on && (mover.holds_up() || mover.holds_down()) && mover.has_free_hands();
    if !(is_climbing || may_grab) {
        return;
    }
    let ladder = find(mover).filter(|_| is_on);
    match &ladder {
        Some(ladder) if holds_on(mover, ladder, is_climbing) => climb(mover, ladder),
        _ if is_climbing => {
            mover.character.action = Action::None;
            if !mover.body.grounded.is_grounded() {
                mover.body.velocity.y = ladder.map_or(0.0, |ladder| ladder.velocity.y);
            }
        }
        _ => {}
    }
}

pub(super) fn velocity(mover: &Mover) -> Option<Vec2> {
    find(mover).map(|ladder| ladder.velocity)
}

fn holds_on(mover: &Mover, ladder: &Reach, is_climbing: bool) -> bool {
    let floor = mover.body.grounded.floor();
    if mover.holds_up() {
        // A jump off a ladder must not grab it again at once.
        ladder.above > 0.0
            && (is_climbing || mover.body.velocity.y <= mover.rules.tuning.ladder.speed)
    } else if mover.holds_down() {
        floor.map_or(is_climbing, |floor| floor.is_one_way && ladder.below > 0.0)
    } else {
        floor.is_none() && ladder.above > 0.0
    }
}

fn climb(mover: &mut Mover, ladder: &Reach) {
    let (speed, dt) = (mover.rules.tuning.ladder.speed, mover.rules.dt);
    let mut velocity = mover.character.input * speed;
    if !(mover.holds_up() || mover.holds_down()) {
        velocity.y = 0.0;
    } else if ladder.is_narrow {
        // Lining up is what gets a body through a hole that is one tile wide.
        velocity.x = (ladder.to_middle / dt).clamp(-speed, speed);
    }
    if ladder.has_top {
        velocity.y = velocity.y.min(ladder.above / dt);
    }
    mover.fly_at(velocity + ladder.velocity);
    mover.body.state.is_dropping = velocity.y < 0.0 && ladder.below > 0.0;
    mover.character.switch_to(Action::Ladder);
    mover.character.refill();
}

fn find(mover: &Mover) -> Option<Reach> {
    let (centre, size) = (*mover.body.position, mover.body.body.legal_size());
    let mut nearby = mover.look_with(size);
    nearby.sees_ladders = true;
    nearby.gather(centre, Vec2::ZERO);
    let (feet, tolerance) = (centre.y - 0.5 * size.y, nearby.tolerance.y);
    nearby.parts.retain(|part| {
        let Rect { min, max } = part.bounds;
        let is_level = max.y >= feet - tolerance && min.y < feet + size.y;
        part.ladder != Ladder::No && (min.x..=max.x).contains(&centre.x) && is_level
    });

    let highest = nearby.parts.iter().max_by(|a, b| a.bounds.max.y.total_cmp(&b.bounds.max.y))?;
    let bottom = nearby.parts.iter().map(|part| part.bounds.min.y).fold(feet, f32::min);
    let beyond_rounding = |distance: f32| if distance > 2.0 * tolerance { distance } else { 0.0 };
    Some(Reach {
        to_middle: highest.bounds.center().x - centre.x,
        below: beyond_rounding(feet - bottom),
        above: beyond_rounding(highest.bounds.max.y - feet),
        has_top: highest.ladder == Ladder::Top,
        is_narrow: highest.bounds.width() <= 3.0 * size.x,
        velocity: highest.placed.motion() / mover.rules.dt,
    })
}
