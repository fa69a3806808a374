use super::{BodyTuning, FrictionTuning, GroundTuning, JumpPower, JumpTuning, RunTuning, Tuning};

/// A named [`Tuning`] to start from. Each plays at any tick rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// Quick and forgiving, for 32-unit tiles.
    #[default]
    Default,
    /// Runs right by itself, with one fixed jump.
    Runner,
    /// The jump loop in round numbers.
    Textbook,
    /// Builds speed and slides to a clean stop.
    Slippery,
    /// Instant walking, short hops and a fall cap, for 36-unit tiles.
    Arcade,
    /// A person on Earth, in metres.
    Earth,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] =
        &[Self::Default, Self::Runner, Self::Textbook, Self::Slippery, Self::Arcade, Self::Earth];

    /// The name that a tuning file uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::Runner => "runner",
            Self::Textbook => "textbook",
            Self::Slippery => "slippery",
            Self::Arcade => "arcade",
            Self::Earth => "earth",
        }
    }

    /// Finds a preset by name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let matches = |preset: &Self| preset.name().eq_ignore_ascii_case(name.trim());
        Self::ALL.iter().copied().find(matches)
    }

    /// The preset's values.
    pub fn tuning(self) -> Tuning {
        match self {
            Self::Default => forgiving(),
            Self::Runner => runner(),
            Self::Textbook => unassisted(1000.0, 1100.0, 200.0),
            Self::Slippery => slippery(),
            Self::Arcade => arcade(),
            Self::Earth => earth(),
        }
    }
}

fn forgiving() -> Tuning {
    let mut tuning = unassisted(2200.0, 0.0, 280.0);
    tuning.body.max_fall_speed = 900.0;
    tuning.run.acceleration = 2400.0;
    tuning.run.braking = 3000.0;
    tuning.run.turning = 4800.0;
    tuning.run.air_control = 0.7;
    tuning.jump = JumpTuning {
        power: JumpPower::Height(104.0),
        cut: 0.4,
        fall_gravity: 1.4,
        apex_gravity: 0.6,
        coyote_time: 0.1,
        buffer_time: 0.12,
        ..tuning.jump
    };
    tuning.ground.step_height = None;
    tuning
}

fn runner() -> Tuning {
    let mut tuning = unassisted(2400.0, 820.0, 340.0);
    tuning.body.max_fall_speed = 1500.0;
    tuning.run.auto_run = 1.0;
    tuning
}

fn slippery() -> Tuning {
    let keep_85_percent_in_a_30th = -30.0 * libm::logf(0.85);
    let mut tuning = unassisted(2700.0, 990.0, 300.0);
    tuning.run.acceleration = 2700.0;
    tuning.run.turning = 2700.0;
    tuning.run.braking = 0.0;
    tuning.friction.ground = keep_85_percent_in_a_30th;
    tuning.friction.air = keep_85_percent_in_a_30th;
    tuning.friction.plain_ground = keep_85_percent_in_a_30th;
    tuning.friction.stop_speed = 6.0;
    tuning
}

fn arcade() -> Tuning {
    let mut tuning = unassisted(3600.0, 900.0, 240.0);
    tuning.tile_size = 36.0;
    tuning.body.max_fall_speed = 720.0;
    tuning.jump.cut = 240.0 / 900.0;
    tuning
}

fn earth() -> Tuning {
    let mut tuning = unassisted(9.8, 0.0, 5.0);
    tuning.tile_size = 1.0;
    tuning.jump.power = JumpPower::Height(0.6);
    tuning.run.acceleration = 8.0;
    tuning.run.braking = 12.0;
    tuning.run.turning = 14.0;
    tuning.run.air_control = 0.1;
    tuning.friction.stop_speed = 0.05;
    tuning
}

/// Movement with no ramp, no cap and no help of any kind.
fn unassisted(gravity: f32, jump_speed: f32, run_speed: f32) -> Tuning {
    Tuning {
        tile_size: 32.0,
        body: BodyTuning { gravity, max_fall_speed: f32::INFINITY },
        run: RunTuning {
            speed: run_speed,
            acceleration: f32::INFINITY,
            braking: f32::INFINITY,
            turning: f32::INFINITY,
            air_control: 1.0,
            auto_run: 0.0,
            push: 0.5,
        },
        jump: JumpTuning {
            power: JumpPower::Speed(jump_speed),
            cut: 1.0,
            fall_gravity: 1.0,
            apex_gravity: 1.0,
            apex_zone: 0.15,
            coyote_time: 0.0,
            buffer_time: 0.0,
            air_jumps: 0,
        },
        friction: FrictionTuning {
            ground: 0.0,
            air: 0.0,
            overspeed: 3.0,
            plain_ground: 10.0,
            plain_air: 0.0,
            stop_speed: 2.0,
        },
        ground: GroundTuning { max_slope: 50.0, step_height: Some(0.0), keep_velocity: 1.0 },
    }
}
