//! The lowest value of a key at which a level can be completed.

use bevy_coyote::{
    Rules,
    tuning::{TuningKey, Unit},
};
use bevy_coyote_reach::{Bisection, ReachMap, Verdict};

use super::job::Job;

/// How often the value is doubled, and then halved, in search of one that works.
const MOST_DOUBLINGS: i32 = 6;

pub struct Lowest {
    pub key: &'static TuningKey,
    /// `None` if no value that was tried has a route.
    pub value: Option<f32>,
    /// The least and the greatest of those.
    pub tried: [f32; 2],
    /// Whether every search ran to its end.
    pub is_sure: bool,
}

impl Lowest {
    /// It assumes that a larger value never makes a level harder.
    pub fn find(job: &Job, key: &'static TuningKey, as_tuned: &ReachMap) -> Self {
        let (mut is_sure, mut last_route) = (true, as_tuned.route.clone());
        let mut works = |value: f32| {
            let mut tuning = job.setup.tuning.clone();
            key.set_nearest(&mut tuning, value);
            let ReachMap { verdict, route, .. } = job.search_for_goal(&tuning, last_route.as_ref());
            last_route = route.or(last_route.take());
            is_sure &= verdict != Verdict::OutOfBudget;
            verdict == Verdict::Completable
        };
        let (least, most) = (key.legal_range().start().max(0.0), *key.legal_range().end());
        let own = key.get(&job.setup.tuning).filter(|value| value.is_finite());
        let mut enough =
            own.filter(|&value| value > least).unwrap_or_else(|| first_guess(job, key));
        let mut is_found =
            as_tuned.verdict == Verdict::Completable && own == Some(enough) || works(enough);
        // Where more does not help, less may, as with gravity.
        let (first, powers) =
            (enough, (1..=MOST_DOUBLINGS).chain((1..=MOST_DOUBLINGS).map(|power| -power)));
        let mut tried = [first, first];
        for value in powers.map(|power| (first * 2_f32.powi(power)).clamp(least, most)) {
            if !is_found && !(tried[0]..=tried[1]).contains(&value) {
                (enough, is_found, tried) =
                    (value, works(value), [tried[0].min(value), tried[1].max(value)]);
            }
        }
        if !is_found {
            return Self { key, value: None, tried, is_sure };
        }

        let mut values = Bisection::new(key, least.next_down(), enough);
        while let Some(value) = values.to_try() {
            values.record(works(value));
        }
        Self { key, value: Some(values.passing()), tried, is_sure }
    }
}

/// For a key that the tuning has no useful number for.
fn first_guess(job: &Job, key: &TuningKey) -> f32 {
    let rules = Rules::new(&job.setup.tuning, job.setup.tick);
    let derived = match () {
        () if *key == TuningKey::JUMP_HEIGHT => rules.jump_height(),
        () if *key == TuningKey::JUMP_SPEED => rules.jump_speed(),
        () if key.unit() == Unit::Count => 1.0,
        () => 0.0,
    };
    if derived > 0.0 && derived.is_finite() {
        derived
    } else {
        *key.usual_range(job.setup.tuning.tile_size).end()
    }
}
