use bevy::prelude::*;

use super::{Mover, TILT};
use crate::{
    Ability,
    character::Action,
    solid::placed::{Ladder, Part},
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
    /// The sideways move that lines the body up with it.
    to_line: f32,
    velocity: Vec2,
}

#[inline]
pub(super) fn update(mover: &mut Mover) {
    let is_on = mover.can(mover.rules.tuning.ladder.enabled, Ability::Ladder);
    let is_climbing = mover.character.action == Action::Ladder;
    let may_grab = is_on && (mover.holds_up() || mover.holds_down()) && mover.has_free_hands();
    let ladder = if is_on && (is_climbing || may_grab) { find(mover) } else { None };
    mover.character.has_left_ladder &=
        ladder.is_some() && !is_climbing && !mover.body.grounded.is_grounded();
    match &ladder {
        Some(ladder) if holds_on(mover, ladder, is_climbing) => climb(mover, ladder),
        _ if !is_climbing => {}
        _ if mover.body.grounded.is_grounded() => mover.character.action = Action::None,
        _ => mover.let_go(mover.own_velocity().with_y(0.0)),
    }
}

pub(super) fn velocity(mover: &Mover) -> Option<Vec2> {
    find(mover).map(|ladder| ladder.velocity)
}

fn holds_on(mover: &Mover, ladder: &Reach, is_climbing: bool) -> bool {
    let floor = mover.body.grounded.floor();
    if mover.holds_up() {
        // A jump off a ladder must not grab it again at once, nor be pulled back to its middle.
        let rise = mover.body.velocity.y + mover.body.grounded.velocity().y - ladder.velocity.y;
        let steering = mover.character.input.x;
        let is_leaving = mover.character.has_left_ladder
            && steering.abs() > TILT
            && steering * ladder.to_middle <= 0.0;
        let may_grab = rise <= mover.rules.tuning.ladder.speed && !is_leaving;
        ladder.above > 0.0 && (is_climbing || may_grab)
    } else if mover.holds_down() {
        floor.map_or(is_climbing, |floor| {
            ladder.below > 0.0 && (floor.is_one_way || has_hole(mover, ladder))
        })
    } else {
        floor.is_none() && ladder.above > 0.0
    }
}

/// Whether a body on a solid floor could go down, once it is in line with the ladder.
fn has_hole(mover: &Mover, ladder: &Reach) -> bool {
    let size = mover.body.body.legal_size();
    let in_line = *mover.body.position + vec2(ladder.to_line, 0.0);
    let lower = in_line - vec2(0.0, 0.25 * size.y);
    mover.has_room(in_line, size) && mover.has_room(lower, size)
}

fn climb(mover: &mut Mover, ladder: &Reach) {
    let (speed, dt) = (mover.rules.tuning.ladder.speed, mover.rules.dt);
    let is_on_lip =
        mover.holds_down() && mover.body.grounded.floor().is_some_and(|floor| !floor.is_one_way);
    let mut velocity = mover.character.input * speed;
    if !(mover.holds_up() || mover.holds_down()) {
        velocity.y = 0.0;
    } else if ladder.is_narrow || is_on_lip {
        // Lining up is what gets a body through a hole that is one tile wide.
        velocity.x = (ladder.to_line / dt).clamp(-speed, speed);
    }
    if ladder.has_top {
        velocity.y = velocity.y.min(ladder.above / dt);
    }
    if is_on_lip {
        // It stays on its floor until it is clear of it, or it would land there on every tick.
        *mover.body.velocity = velocity.with_y(0.0);
    } else {
        mover.fly_at(velocity + ladder.velocity);
        mover.body.state.momentum = ladder.velocity;
        mover.body.state.is_dropping = velocity.y < 0.0 && ladder.below > 0.0;
    }
    mover.character.switch_to(Action::Ladder);
    mover.character.refill();
}

fn find(mover: &Mover) -> Option<Reach> {
    let (centre, size) = (*mover.body.position, mover.body.body.legal_size());
    let mut nearby = mover.look_with(size);
    nearby.sees_ladders = true;
    nearby.gather(centre, Vec2::ZERO);
    let (feet, tolerance) = (centre.y - 0.5 * size.y, nearby.tolerance);
    let to_middle = |part: &Part| part.bounds.center().x - centre.x;
    nearby.parts.retain(|part| {
        let Rect { min, max } = part.bounds;
        let is_level = max.y >= feet - tolerance.y && min.y < feet + size.y;
        // A running body's centre could pass a thin rope between two ticks.
        let reach = 0.5 * part.bounds.width().max(size.x) + tolerance.x;
        part.ladder != Ladder::No && to_middle(part).abs() <= reach && is_level
    });

    let rank = |part: &Part| {
        (part.bounds.max.y, -to_middle(part).abs(), to_middle(part) * mover.facing.sign())
    };
    let highest = nearby.parts.iter().reduce(|a, b| if rank(b) > rank(a) { b } else { a })?;
    let bottom = nearby.parts.iter().map(|part| part.bounds.min.y).fold(feet, f32::min);
    let beyond_rounding = |distance: f32| if distance > 2.0 * tolerance.y { distance } else { 0.0 };
    let (to_middle, width) = (to_middle(highest), highest.bounds.width());
    let is_narrow = width <= 3.0 * size.x;
    let leeway = if is_narrow { 0.0 } else { 0.5 * width - 0.75 * size.x };
    Some(Reach {
        to_middle,
        below: beyond_rounding(feet - bottom),
        above: beyond_rounding(highest.bounds.max.y - feet),
        has_top: highest.ladder == Ladder::Top,
        is_narrow,
        to_line: to_middle - to_middle.clamp(-leeway, leeway),
        velocity: highest.placed.motion() / mover.rules.dt,
    })
}
