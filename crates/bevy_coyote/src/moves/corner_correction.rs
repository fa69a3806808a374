use bevy::prelude::*;

use crate::{
    Rules,
    collision::{Hit, Hits, Nearby},
    tuning::{
        Unit,
        key::{Field, HUGE, TuningKey},
    },
    view::BodyView,
};

/// The `[corner_correction]` table of a [`Tuning`](crate::Tuning).
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct CornerCorrectionTuning {
    /// Whether the move is on.
    pub enabled: bool,
    /// The largest nudge, up to half of the body. `None` is a quarter of its width.
    pub distance: Option<f32>,
}

impl CornerCorrectionTuning {
    /// Ready to turn on, for 32-unit tiles.
    pub(crate) const OFF: Self = Self { enabled: false, distance: None };
}

pub(crate) const KEYS: &[TuningKey] = &[
    TuningKey::switch(
        "corner_correction.enabled",
        "Corner correction",
        "A jump or a dash that only clips an edge is nudged past it.",
        |tuning| &mut tuning.corner_correction.enabled,
    ),
    TuningKey {
        name: "corner_correction.distance",
        label: "Nudge distance",
        help: "The largest nudge, up to half of the body. Auto is a quarter of its width.",
        unit: Unit::Distance,
        legal: 0.0..=HUGE,
        usual: 0.0..=1.0,
        field: Field::NumberOrAuto(|tuning| &mut tuning.corner_correction.distance),
    },
];

/// The largest nudge that this body gets in this tick.
#[inline]
pub(crate) fn distance(body: &BodyView, rules: &Rules) -> f32 {
    let tuning = &rules.tuning.corner_correction;
    let applies =
        tuning.enabled && body.is_character && (body.velocity.y > 0.0 || body.state.is_dashing);
    if applies { tuning.distance.unwrap_or(0.25 * body.body.legal_size().x) } else { 0.0 }
}

/// If a ceiling, or in a dash a wall, stopped the move to `goal` by an edge only, goes round it.
pub(crate) fn correct(
    body: &mut BodyView,
    start: Vec2,
    goal: Vec2,
    distance: f32,
    hits: &mut Hits,
    nearby: &Nearby,
) {
    let motion = goal - start;
    let tries = [(1, motion.y > 0.0), (0, body.state.is_dashing && motion.x != 0.0)];
    for (axis, _) in tries.into_iter().filter(|(_, applies)| *applies) {
        if let Some((end, new_hits)) = go_round(axis, motion, goal, distance, hits, nearby) {
            (*body.position, *hits) = (end, new_hits);
        }
    }
}

/// `axis` is the one that was blocked. The nudge is along the other.
fn go_round(
    axis: usize,
    motion: Vec2,
    goal: Vec2,
    distance: f32,
    hits: &Hits,
    nearby: &Nearby,
) -> Option<(Vec2, Hits)> {
    let is_blocker = |hit: &&Hit| hit.face.normal[axis] * motion[axis] < 0.0;
    let blockers = || hits.faces.iter().filter(is_blocker);
    let from = blockers().next().filter(|hit| !hit.face.is_slanted())?.position;

    let across = 1 - axis;
    let half_size = 0.5 * nearby.size[across];
    let past = |way: Vec2| {
        blockers()
            .map(|hit| nearby.distance_out(&nearby.parts[hit.part], from, way))
            .fold(0.0, f32::max)
    };
    let (past_max, past_min) = (past(Vec2::AXES[across]), past(-Vec2::AXES[across]));
    // With the same way to go on both sides, it goes with its motion.
    let goes_up = past_max < past_min || past_max == past_min && motion[across] >= 0.0;
    let nudge = if goes_up { past_max } else { -past_min };
    // A square hit is meant, and so is steering further onto the block.
    let limit = distance.min(half_size) + nearby.tolerance[across];
    if nudge.abs() > limit || nudge * motion[across] < 0.0 {
        return None;
    }

    let nudge = Vec2::AXES[across] * nudge;
    if nearby.first_hit(from, nudge, |_| true).is_some() {
        return None;
    }
    let mut rest = goal - from;
    rest[across] = (rest[across].abs() - nudge[across].abs()).max(0.0).copysign(rest[across]);
    let mut new_hits = Hits::default();
    let end = nearby.slide(from + nudge, rest, &mut new_hits);
    let is_clear = !new_hits.wedged && !new_hits.faces.iter().any(|hit| is_blocker(&hit));
    is_clear.then_some((end, new_hits))
}
