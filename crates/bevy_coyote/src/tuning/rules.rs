use std::time::Duration;

use crate::tuning::{
    JumpPower, Tuning,
    ascent::Ascent,
    key::{TuningKey, ValueError},
};

/// A [`Tuning`] prepared for one tick length: what [`step`](crate::step) runs on.
///
/// Making one solves the jump, so keep it until the tuning or the tick changes.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) tuning: Tuning,
    timestep: Duration,
    pub(crate) dt: f32,
    pub(crate) launch_speed: f32,
    pub(crate) running_launch_speed: f32,
    pub(crate) hold_ticks: u32,
    pub(crate) coyote_ticks: u32,
    pub(crate) buffer_ticks: u32,
    /// A face is a floor if its normal's y is at least this.
    pub(crate) floor_normal_y: f32,
    /// The rise over the run of the steepest floor.
    pub(crate) max_gradient: f32,
    pub(crate) keep: FrictionFactors,
}

/// The share of speed that each kind of friction leaves after a tick.
#[derive(Clone, Debug)]
pub(crate) struct FrictionFactors {
    pub ground: f32,
    pub air: f32,
    pub overspeed: f32,
    pub plain_ground: f32,
    pub plain_air: f32,
    /// Of an overlap, for soft pushing.
    pub soft_push: f32,
}

impl Rules {
    /// Prepares `tuning` for ticks of this length. To match an `App` bit for bit, pass its
    /// `Time<Fixed>::timestep()`.
    ///
    /// A value outside its [legal range](TuningKey::legal_range) counts as the nearest legal one,
    /// and NaN as the default preset's.
    pub fn new(tuning: &Tuning, timestep: Duration) -> Self {
        let tuning = legalised(tuning);
        // A schedule that runs before any time has passed must not divide by zero.
        let dt = timestep.as_secs_f32().max(1e-9);
        let keep = |rate: f32| libm::expf(-rate * dt);
        // The margin keeps a slope of exactly the limit a floor, however its normal rounds.
        let max_slope = (tuning.ground.max_slope + 0.05).to_radians();
        let held_jump = Ascent::held(&tuning, dt);
        let launch_speed = match tuning.jump.power {
            JumpPower::Speed(speed) => speed,
            JumpPower::Height(height) => held_jump.speed_for(height),
        };
        Self {
            timestep,
            dt,
            launch_speed,
            running_launch_speed: held_jump.speed_with_bonus(launch_speed, tuning.jump.run_bonus),
            coyote_ticks: whole_ticks(tuning.jump.coyote_time, dt),
            buffer_ticks: whole_ticks(tuning.jump.buffer_time, dt),
            hold_ticks: whole_ticks(tuning.jump.hold_time, dt),
            floor_normal_y: libm::cosf(max_slope),
            max_gradient: libm::tanf(max_slope),
            keep: FrictionFactors {
                ground: keep(tuning.friction.ground),
                air: keep(tuning.friction.air),
                overspeed: keep(tuning.friction.overspeed),
                plain_ground: keep(tuning.friction.plain_ground),
                plain_air: keep(tuning.friction.plain_air),
                soft_push: keep(tuning.body.soft_push),
            },
            tuning,
        }
    }

    /// The tuning, with every value legal.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The length of a tick.
    pub fn timestep(&self) -> Duration {
        self.timestep
    }

    /// The upward speed at which a jump starts.
    pub fn jump_speed(&self) -> f32 {
        self.launch_speed
    }

    /// How high a held jump rises. Without downward gravity, that is infinite.
    pub fn jump_height(&self) -> f32 {
        let is_pulled_down = self.tuning.body.gravity > 0.0;
        if is_pulled_down {
            Ascent::held(&self.tuning, self.dt).height(self.launch_speed)
        } else {
            f32::INFINITY
        }
    }

    /// The upward speed that rises this far with no button held.
    pub(crate) fn speed_to_rise(&self, height: f32) -> f32 {
        Ascent::thrown(&self.tuning, self.dt).speed_for(height)
    }

    /// Converts seconds to a whole number of ticks, as is done for the times in the tuning.
    pub fn ticks_in(&self, seconds: f32) -> u32 {
        whole_ticks(seconds, self.dt)
    }
}

/// The nearest whole number of ticks, and at least one for any positive time.
#[inline]
pub(super) fn whole_ticks(time: f32, dt: f32) -> u32 {
    // On a plain x86-64, `round` is a call.
    let (exact, whole) = (time / dt, (time / dt) as u32);
    whole.saturating_add((exact - whole as f32 >= 0.5).into()).max(u32::from(time > 0.0))
}

pub(crate) fn illegal_values(
    tuning: &Tuning,
) -> impl Iterator<Item = (&'static TuningKey, ValueError)> {
    let check = |key: &'static TuningKey| Some((key, key.check(key.get(tuning)?).err()?));
    tuning.keys().filter_map(check)
}

fn legalised(tuning: &Tuning) -> Tuning {
    let mut legal = tuning.clone();
    for (key, _) in illegal_values(tuning) {
        let value = key.get(tuning).filter(|value| !value.is_nan());
        let value = value.or_else(|| key.get(&Tuning::default().with_moves(&tuning.moves)));
        key.set_nearest(&mut legal, value.unwrap_or(0.0));
    }
    legal
}
