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
    /// Whether a search ran out of budget, and was taken as a failure.
    pub is_unsure: bool,
}

/// For a place that is reached, the limit of the jump. For one that is not, that of each key that
/// was changed since `before`, and of the jump and the run.
pub(super) async fn run(
    question: Question,
    (target, is_reached): (Target, bool),
    before: Option<Tuning>,
    post: Post<Limit>,
) {
    let tuning = question.rules.tuning().clone();
    let jump = match tuning.jump.power {
        JumpPower::Height(_) => &TuningKey::JUMP_HEIGHT,
        _ => &TuningKey::JUMP_SPEED,
    };
    let before = before.filter(|_| !is_reached);
    let mut keys = before.as_ref().map(|old| changes::differing(old, &tuning)).unwrap_or_default();
    keys.truncate(MOST_CHANGED_KEYS);
    let usual = [jump, &TuningKey::RUN_SPEED];
    for key in &usual[..if is_reached { 1 } else { 2 }] {
        if !keys.contains(key) {
            keys.push(key);
        }
    }
    for key in keys {
        let Some(now) = key.get(&tuning) else { continue };
        let old = before.as_ref().and_then(|old| key.get(old)).filter(|&old| old != now);
        let factors = if is_reached { LESS } else { MORE };
        let farther =
            factors.map(|factor| now * factor).into_iter().filter(|_| usual.contains(&key));
        let farther = farther.filter(|&value| old.is_none_or(|old| old < now || value > old));
        let mut trial = Trial { question: &question, target, key, post: &post, is_unsure: false };
        trial.narrow(now, is_reached, old.into_iter().chain(farther).collect()).await;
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
            self.post.send(Limit { key: self.key, between, is_unsure: self.is_unsure });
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
