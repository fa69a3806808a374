//! The value of a key at which a place comes into reach.

use bevy_coyote::{Rules, Tuning, prelude::*, tuning::TuningKey};
use bevy_coyote_reach::Bisection;

use super::{
    search::{Question, Target},
    worker::{Post, pause},
};
use crate::changes;

/// Small steps come first, as a far higher jump may fail in another way.
const MORE: [f32; 4] = [1.1, 1.4, 2.0, 4.0];
const LESS: [f32; 4] = [0.9, 0.7, 0.4, 0.01];
const MOST_CHANGED_KEYS: usize = 3;

/// What is known of one key so far.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub key: &'static TuningKey,
    /// `None` if no value that was tried makes a difference.
    pub between: Option<Bisection>,
    /// The last of those.
    pub farthest: f32,
    /// Whether a search ran out of budget, and was taken as a failure.
    pub is_unsure: bool,
}

/// For a place that is reached, the limit of the jump. For one that is not, that of each key that
/// was changed since an `earlier` tuning, and of the jump and the run.
pub(super) async fn run(
    question: Question,
    (target, is_reached): (Target, bool),
    earlier: Vec<Tuning>,
    post: Post<Limit>,
) {
    let tuning = question.rules.tuning().clone();
    let jump = match tuning.jump.power {
        JumpPower::Height(_) => &TuningKey::JUMP_HEIGHT,
        _ => &TuningKey::JUMP_SPEED,
    };
    let earlier = if is_reached { Vec::new() } else { earlier };
    let mut keys: Vec<_> =
        earlier.iter().flat_map(|old| changes::differing(old, &tuning)).collect();
    keys.truncate(MOST_CHANGED_KEYS);
    let usual = [jump, &TuningKey::RUN_SPEED];
    keys.extend(&usual[..if is_reached { 1 } else { 2 }]);
    for (index, &key) in keys.iter().enumerate() {
        let Some(now) = key.get(&tuning).filter(|_| !keys[..index].contains(&key)) else {
            continue;
        };
        let mut values: Vec<f32> = earlier.iter().filter_map(|old| key.get(old)).collect();
        let highest = values.iter().copied().filter(|old| old.is_finite()).fold(now, f32::max);
        if usual.contains(&key) {
            let farther = if is_reached { LESS } else { MORE }.map(|factor| now * factor);
            values.extend(farther.into_iter().filter(|&value| is_reached || value > highest));
        }
        values.retain(|&value| value != now);
        values.dedup();
        let mut trial = Trial { question: &question, target, key, post: &post, is_unsure: false };
        trial.narrow(now, is_reached, values).await;
    }
}

struct Trial<'a> {
    question: &'a Question,
    target: Target,
    key: &'static TuningKey,
    post: &'a Post<Limit>,
    is_unsure: bool,
}

impl Trial<'_> {
    /// Goes through `values` until the result changes, and then closes in on where it does.
    async fn narrow(&mut self, mut last: f32, passes_now: bool, values: Vec<f32>) {
        let mut between = None;
        for value in values {
            if self.passes(value).await != passes_now {
                let (failing, passing) = if passes_now { (value, last) } else { (last, value) };
                between = Some(Bisection::new(self.key, failing, passing));
                break;
            }
            last = value;
        }
        loop {
            self.post.send(Limit {
                key: self.key,
                between,
                farthest: last,
                is_unsure: self.is_unsure,
            });
            let Some((value, between)) =
                between.as_mut().and_then(|own| Some((own.to_try()?, own)))
            else {
                return;
            };
            between.record(self.passes(value).await);
        }
    }

    async fn passes(&mut self, value: f32) -> bool {
        let mut tuning = self.question.rules.tuning().clone();
        self.key.set_nearest(&mut tuning, value);
        let rules = Rules::new(&tuning, self.question.rules.timestep());
        pause().await;
        let question = Question { rules, ..self.question.clone() };
        let Some(map) = question.map(Some(self.target), self.post).await else { return true };
        let passes = self.target.is_reached(&map) == Some(true);
        self.is_unsure |= !passes && !map.is_complete;
        passes
    }
}
