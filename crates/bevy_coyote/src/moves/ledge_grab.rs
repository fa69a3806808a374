use bevy::prelude::*;

use super::Mover;
use crate::{
    Ability,
    character::Action,
    collision::Side,
    tuning::{
        Unit,
        key::{Field, HUGE, TuningKey},
    },
};

/// The `[ledge_grab]` table of a [`Tuning`](crate::Tuning).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct LedgeGrabTuning {
    /// Whether the move is on.
    pub enabled: bool,
    /// How far above its head a character can catch a ledge. `None` is a quarter of its height.
    pub reach: Option<f32>,
    /// How long it takes to get from hanging to standing on top.
    pub climb_time: f32,
}

impl LedgeGrabTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self = Self { enabled: false, reach: None, climb_time: 0.25 };
}

pub(crate) const KEYS: &[TuningKey] = &[
    TuningKey::switch(
        "ledge_grab.enabled",
        "Ledge grab",
        "Falling past a ledge while steering into it hangs on. Up climbs, jump \
         jumps, and down or away lets go.",
        |tuning| &mut tuning.ledge_grab.enabled,
    ),
    TuningKey {
        name: "ledge_grab.reach",
        label: "Grab reach",
        help: "How far above its head a character can catch a ledge. Auto \
             is a quarter of its height.",
        unit: Unit::Distance,
        legal: 0.0..=HUGE,
        usual: 0.0..=1.0,
        field: Field::NumberOrAuto(|tuning| &mut tuning.ledge_grab.reach),
    },
    TuningKey {
        name: "ledge_grab.climb_time",
        label: "Climb-up time",
        help: "How long it takes to get from hanging to standing on top.",
        unit: Unit::Time,
        legal: 0.0..=60.0,
        usual: 0.0..=1.0,
        field: Field::Number(|tuning| &mut tuning.ledge_grab.climb_time),
    },
];

/// As shares of the body's size: how far the hands go onto a ledge, and how far the feet clear it.
const HANDS: Vec2 = vec2(0.1, 0.02);

#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub(crate) struct Grip {
    corner: Vec2,
    /// The side that the ledge is on: -1 or 1.
    side: f32,
    /// Ticks into the climb. Zero is hanging.
    climbed: u32,
}

impl Grip {
    pub fn is_hanging(&self) -> bool {
        self.climbed == 0
    }

    /// Where the body's centre belongs, or `None` once the climb is over. A climb goes up and
    /// then across, so that it never cuts the corner.
    fn place(&self, mover: &Mover) -> Option<Vec2> {
        let size = mover.body.body.legal_size();
        let ticks = mover.rules.ticks_in(mover.rules.tuning.ledge_grab.climb_time).max(2);
        let ticks_up = ticks - ticks.div_ceil(3);
        let up = self.climbed.min(ticks_up) as f32 / ticks_up as f32 * (1.0 + HANDS.y);
        let across = self.climbed.saturating_sub(ticks_up) as f32 / (ticks - ticks_up) as f32;
        (self.climbed <= ticks)
            .then(|| self.corner + vec2(self.side * (across - 0.5), up - 0.5) * size)
    }
}

#[inline]
pub(super) fn update(mover: &mut Mover) {
    let is_on = mover.can(mover.rules.tuning.ledge_grab.enabled, Ability::LedgeGrab);
    match mover.character.action {
        Action::None if is_on => {
            if let Some((grip, motion)) = grab(mover) {
                hold(mover, grip, motion);
            }
        }
        Action::Ledge(grip) => match keep_hold(mover, grip).filter(|_| is_on) {
            Some((grip, motion)) => hold(mover, grip, motion),
            None => mover.let_go(Vec2::ZERO),
        },
        _ => {}
    }
}

/// A grip on the ledge that the head is about to fall past, and how far that ledge moves.
fn grab(mover: &Mover) -> Option<(Grip, Vec2)> {
    let side = mover.pressed_wall().filter(|_| !mover.holds_down() && mover.has_free_hands())?;
    let rise = Some(mover.body.velocity.y - mover.wall_velocity(side).y).filter(|&y| y <= 0.0)?;
    let size = mover.body.body.legal_size();
    let reach = mover.rules.tuning.ledge_grab.reach.unwrap_or(0.25 * size.y);
    let fall = -rise * mover.rules.dt + HANDS.y * size.y;
    let hands = *mover.body.position + vec2(0.5 * side * size.x, 0.5 * size.y + reach);
    let (corner, motion) = feel_for_ledge(mover, hands, side, reach + fall)?;
    Some((Grip { corner, side, climbed: 0 }, motion))
}

fn keep_hold(mover: &Mover, mut grip: Grip) -> Option<(Grip, Vec2)> {
    let size = mover.body.body.legal_size();
    let is_in_place = (grip.place(mover)? - *mover.body.position).abs().cmple(0.25 * size).all();
    let is_leaving = mover.holds_down() || mover.character.input.x * grip.side < -0.5;
    if !is_in_place || mover.body.grounded.is_grounded() || grip.is_hanging() && is_leaving {
        return None;
    }
    let (corner, motion) = feel_again(mover, grip)?;
    grip.corner = corner;

    let on_top = corner + vec2(grip.side * (HANDS.x - 0.5), 0.5 + HANDS.y) * size;
    if !grip.is_hanging() || mover.holds_up() && mover.has_room(on_top, size) {
        grip.climbed += 1;
    }
    Some((grip, motion))
}

/// Moves a frozen character's grip with its ledge, and returns that ledge's velocity.
pub(super) fn cling(mover: &mut Mover, grip: Grip) -> Option<Vec2> {
    let (corner, motion) = feel_again(mover, grip)?;
    mover.character.action = Action::Ledge(Grip { corner: corner + motion, ..grip });
    Some(motion / mover.rules.dt)
}

fn feel_again(mover: &Mover, grip: Grip) -> Option<(Vec2, Vec2)> {
    let slack = HANDS.y * mover.body.body.legal_size().y;
    feel_for_ledge(mover, grip.corner + Vec2::Y * slack, grip.side, 2.0 * slack)
}

/// Lowers a hand down the inside of a wall's face, to the corner of a floor.
fn feel_for_ledge(mover: &Mover, from: Vec2, side: f32, depth: f32) -> Option<(Vec2, Vec2)> {
    let width = HANDS.x * mover.body.body.legal_size().x;
    let hand = from + vec2(0.5 * side * width, 0.0);
    // It overhangs a little, or rounding would decide whether it meets a peak or the slope behind.
    let mut nearby = mover.look_with(vec2(1.02 * width, 0.0));
    nearby.gather(hand, vec2(0.0, depth));
    nearby.forget(|_, part| part.one_way);
    let (_, hit) = nearby.first_hit(hand, vec2(0.0, -depth), |_| true)?;
    let part = &nearby.parts[hit.part];
    let corner = vec2(from.x, hit.position.y.min(part.bounds.max.y));
    let is_ledge = nearby.side(&hit.face) == Side::Floor && !nearby.is_embedded(hand);
    is_ledge.then(|| (corner, part.placed.motion()))
}

/// Steers by a velocity relative to the ledge, so that the sweep keeps the body out of solids.
fn hold(mover: &mut Mover, mut grip: Grip, motion: Vec2) {
    grip.corner += motion;
    let Some(place) = grip.place(mover) else { return mover.let_go(Vec2::ZERO) };
    mover.fly_at((place - motion - *mover.body.position) / mover.rules.dt);
    mover.body.state.momentum = motion / mover.rules.dt;
    mover.facing.turn_to(grip.side);
    mover.character.switch_to(Action::Ledge(grip));
    mover.character.refill();
}
