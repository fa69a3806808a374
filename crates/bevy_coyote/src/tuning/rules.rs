use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{DefaultTuning, JumpPower, Tuning, TuningKey, ValueError};
use crate::tick::gravity;

/// A [`Tuning`] worked out for one tick length: what [`step`](crate::step) runs on.
///
/// Making one solves the jump, so keep it until the tuning or the tick changes.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) tuning: Tuning,
    pub(crate) dt: f32,
    pub(crate) launch_speed: f32,
    pub(crate) coyote_ticks: u32,
    pub(crate) buffer_ticks: u32,
    /// A face is a floor if its normal's y is at least this.
    pub(crate) floor_normal_y: f32,
    /// The rise over the run of the steepest floor.
    pub(crate) max_gradient: f32,
    pub(crate) keep: Keep,
}

/// The share of speed that each kind of friction leaves after a tick.
#[derive(Clone, Debug)]
pub(crate) struct Keep {
    pub ground: f32,
    pub air: f32,
    pub overspeed: f32,
    pub plain_ground: f32,
    pub plain_air: f32,
}

impl Rules {
    /// Works out `tuning` for ticks of this length. To match an `App` bit for bit, pass its
    /// `Time<Fixed>::timestep()`.
    ///
    /// A value outside its [legal range](TuningKey::legal_range) counts as the nearest legal one,
    /// and NaN as the default preset's.
    pub fn new(tuning: &Tuning, tick: Duration) -> Self {
        let tuning = legalised(tuning);
        // A schedule that runs before any time has passed must not divide by zero.
        let dt = tick.as_secs_f32().max(1e-9);
        let keep = |rate: f32| libm::expf(-rate * dt);
        let ticks = |time: f32| ((time / dt).round() as u32).max(u32::from(time > 0.0));
        // The margin keeps a slope of exactly the limit a floor, however its normal rounds.
        let max_slope = (tuning.ground.max_slope + 0.05).to_radians();
        Self {
            dt,
            launch_speed: match tuning.jump.power {
                JumpPower::Speed(speed) => speed,
                JumpPower::Height(height) => solve_launch_speed(height, &tuning, dt),
            },
            coyote_ticks: ticks(tuning.jump.coyote_time),
            buffer_ticks: ticks(tuning.jump.buffer_time),
            floor_normal_y: libm::cosf(max_slope),
            max_gradient: libm::tanf(max_slope),
            keep: Keep {
                ground: keep(tuning.friction.ground),
                air: keep(tuning.friction.air),
                overspeed: keep(tuning.friction.overspeed),
                plain_ground: keep(tuning.friction.plain_ground),
                plain_air: keep(tuning.friction.plain_air),
            },
            tuning,
        }
    }

    /// The upward speed at which a jump starts.
    pub fn jump_speed(&self) -> f32 {
        self.launch_speed
    }

    /// How high a held jump rises. Without downward gravity, that is infinite.
    pub fn jump_height(&self) -> f32 {
        match self.tuning.body.gravity {
            gravity if gravity > 0.0 => rise(self.launch_speed, gravity, &self.tuning, self.dt),
            _ => f32::INFINITY,
        }
    }
}

fn illegal_values(tuning: &Tuning) -> impl Iterator<Item = (&'static TuningKey, ValueError)> {
    let check = |key: &'static TuningKey| Some((key, key.check(key.get(tuning)?).err()?));
    TuningKey::all().iter().filter_map(check)
}

fn legalised(tuning: &Tuning) -> Tuning {
    let mut legal = tuning.clone();
    for (key, _) in illegal_values(tuning) {
        let value = key.get(tuning).filter(|value| !value.is_nan());
        let value = value.or_else(|| key.get(&Tuning::default()));
        key.set_nearest(&mut legal, value.unwrap_or(0.0));
    }
    legal
}

/// Bisects over the real gravity rule, because √(2gh) falls 16 % short at 30 Hz.
fn solve_launch_speed(height: f32, tuning: &Tuning, dt: f32) -> f32 {
    let gravity = tuning.body.gravity.abs();
    if height == 0.0 || gravity < 1e-9 {
        // Nothing would end the rise, so cover the height in a second.
        return height;
    }
    let strongest = gravity * tuning.jump.apex_gravity.max(1.0);
    let mut too_slow = 0.0;
    let mut enough = 1.01 * ((2.0 * strongest * height).sqrt() + strongest * dt);
    for _ in 0..28 {
        let middle = 0.5 * (too_slow + enough);
        if rise(middle, gravity, tuning, dt) < height {
            too_slow = middle;
        } else {
            enough = middle;
        }
    }
    enough
}

/// How high a held jump at this speed goes.
fn rise(launch_speed: f32, gravity: f32, tuning: &Tuning, dt: f32) -> f32 {
    // A rise of more ticks than this is flown in longer ones, which costs under 0.1 %.
    const MOST_TICKS: u32 = 2048;
    let weakest = gravity * tuning.jump.apex_gravity.min(1.0);
    let dt = dt.max(launch_speed / weakest / MOST_TICKS as f32);
    let (mut speed, mut height) = (launch_speed, 0.0);
    for _ in 0..MOST_TICKS {
        let scale = gravity::character_scale(speed, Some(launch_speed), gravity * dt, &tuning.jump);
        speed -= gravity * scale * dt;
        if speed <= 0.0 {
            break;
        }
        height += speed * dt;
    }
    height
}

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
