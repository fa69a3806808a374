//! Keeps each tuning's [`Rules`] up to date in a `World`.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::tuning::{
    DefaultTuning, Tuning,
    rules::{Rules, illegal_values},
};

/// The rules for [`DefaultTuning`].
#[derive(Resource)]
pub(crate) struct DefaultRules(Rules);

impl Default for DefaultRules {
    fn default() -> Self {
        Self(Rules::new(&Tuning::default(), Duration::ZERO))
    }
}

/// The rules for a body's own [`Tuning`].
#[derive(Component, Default)]
pub(crate) struct OwnRules(Option<Rules>);

/// Picks the rules that apply to a body.
#[derive(SystemParam)]
pub(crate) struct RuleBook<'w> {
    default: Res<'w, DefaultRules>,
}

impl RuleBook<'_> {
    pub fn of<'a>(&'a self, own: Option<&'a OwnRules>) -> &'a Rules {
        own.and_then(|own| own.0.as_ref()).unwrap_or(&self.default.0)
    }
}

pub(crate) fn derive_rules(
    time: Res<Time>,
    default_tuning: Res<DefaultTuning>,
    mut default_rules: ResMut<DefaultRules>,
    mut bodies: Query<(Option<Ref<Tuning>>, &mut OwnRules)>,
) {
    let derive = |tuning: &Tuning, is_changed: bool| {
        for (_, error) in illegal_values(tuning).filter(|_| is_changed) {
            warn!("{error}; using a legal value instead");
        }
        Rules::new(tuning, time.delta())
    };
    let is_new_rate = default_rules.0.dt != time.delta_secs();
    if is_new_rate || default_tuning.is_changed() {
        default_rules.0 = derive(&default_tuning, default_tuning.is_changed());
    }
    for (tuning, mut rules) in &mut bodies {
        match tuning {
            Some(tuning) if is_new_rate || tuning.is_changed() => {
                rules.0 = Some(derive(&tuning, tuning.is_changed()));
            }
            Some(_) => {}
            None => rules.0 = None,
        }
    }
}
