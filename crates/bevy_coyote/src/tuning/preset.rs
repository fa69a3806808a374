use bevy::prelude::*;

use crate::{
    parse::{ParseNameError, by_name},
    tuning::{
        BodyTuning, FrictionTuning, GroundTuning, JumpPower, JumpTuning, RunTuning, Tuning,
        move_set::MoveSet,
        moves::{
            corner_correction::CornerCorrectionTuning, crouch::CrouchTuning, dash::DashTuning,
            fast_fall::FastFallTuning, glide::GlideTuning, ground_pound::GroundPoundTuning,
            ladder::LadderTuning, ledge_grab::LedgeGrabTuning, sprint::SprintTuning,
            swim::SwimTuning, wall_climb::WallClimbTuning, wall_jump::WallJumpTuning,
            wall_slide::WallSlideTuning,
        },
    },
};

/// A named [`Tuning`] to start from. Each plays at any tick rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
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
    /// A precision platformer with wall moves and a dash, for 8-unit tiles and an 8 × 11 body.
    Precise,
    /// Slow to start and stop, with no coyote time or jump buffer, for 16-unit tiles.
    Classic,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = &[
        Self::Default,
        Self::Runner,
        Self::Textbook,
        Self::Slippery,
        Self::Arcade,
        Self::Earth,
        Self::Precise,
        Self::Classic,
    ];

    /// The name that a tuning file uses, and that `parse` reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::Runner => "runner",
            Self::Textbook => "textbook",
            Self::Slippery => "slippery",
            Self::Arcade => "arcade",
            Self::Earth => "earth",
            Self::Precise => "precise",
            Self::Classic => "classic",
        }
    }

    /// A few words on how it feels, for a menu.
    pub fn description(self) -> &'static str {
        match self {
            Self::Default => "Quick and forgiving",
            Self::Runner => "Runs by itself, with one fixed jump",
            Self::Textbook => "Plain, even arcs, with no help",
            Self::Slippery => "Builds speed, and slides to a stop",
            Self::Arcade => "Instant walking and short hops",
            Self::Earth => "A real person: slow, with a low jump",
            Self::Precise => "Tight control, and a hang at the top",
            Self::Classic => "Heavy running, and no forgiveness",
        }
    }

    /// The preset's values.
    pub fn tuning(self) -> Tuning {
        match self {
            Self::Default => forgiving(),
            Self::Runner => runner(),
            Self::Textbook => unassisted(32.0, 1000.0, 1100.0, 200.0),
            Self::Slippery => slippery(),
            Self::Arcade => arcade(),
            Self::Earth => earth(),
            Self::Precise => precise(),
            Self::Classic => classic(),
        }
    }
}

impl std::str::FromStr for Preset {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, ParseNameError> {
        by_name(name, Self::ALL, Self::name)
    }
}

fn forgiving() -> Tuning {
    let mut tuning = unassisted(32.0, 2200.0, 0.0, 280.0);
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
    tuning.corner_correction.enabled = true;
    tuning
}

fn runner() -> Tuning {
    let mut tuning = unassisted(32.0, 2400.0, 820.0, 340.0);
    tuning.body.max_fall_speed = 1500.0;
    tuning.run.auto_run = 1.0;
    tuning
}

fn slippery() -> Tuning {
    let keep_85_percent_in_a_30th = -30.0 * libm::logf(0.85);
    let mut tuning = unassisted(32.0, 2700.0, 990.0, 300.0);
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
    let mut tuning = unassisted(36.0, 3600.0, 900.0, 240.0);
    tuning.body.max_fall_speed = 720.0;
    tuning.jump.cut = 240.0 / 900.0;
    tuning
}

fn earth() -> Tuning {
    let mut tuning = unassisted(1.0, 9.8, 0.0, 5.0);
    tuning.jump.power = JumpPower::Height(0.6);
    tuning.run.acceleration = 8.0;
    tuning.run.braking = 12.0;
    tuning.run.turning = 14.0;
    tuning.run.air_control = 0.1;
    tuning.friction.stop_speed = 0.05;
    tuning
}

/// After the published numbers of Celeste.
fn precise() -> Tuning {
    let mut tuning = unassisted(8.0, 900.0, 105.0, 90.0);
    tuning.body.max_fall_speed = 160.0;
    [tuning.run.acceleration, tuning.run.braking, tuning.run.turning] = [1000.0; 3];
    tuning.run.air_control = 0.65;
    tuning.jump = JumpTuning {
        hold_time: 0.2,
        apex_gravity: 0.5,
        apex_zone: 40.0 / 105.0,
        coyote_time: 0.1,
        buffer_time: 0.08,
        ..tuning.jump
    };
    tuning.fast_fall = FastFallTuning { enabled: true, speed: 240.0, gravity: 1.0 };
    tuning.wall_slide = WallSlideTuning { enabled: true, speed: 40.0 };
    tuning.wall_jump =
        WallJumpTuning { enabled: true, across: 130.0, up: 105.0, ..tuning.wall_jump };
    tuning.dash = DashTuning { enabled: true, speed: 240.0, time: 0.15, exit: 0.6, ..tuning.dash };
    tuning.crouch = CrouchTuning { enabled: true, height: 6.0 / 11.0, ..tuning.crouch };
    tuning.corner_correction = CornerCorrectionTuning { enabled: true, distance: Some(4.0) };
    tuning
}

/// After Super Mario Bros.
fn classic() -> Tuning {
    let mut tuning = unassisted(16.0, 450.0, 0.0, 150.0);
    tuning.body.max_fall_speed = 270.0;
    (tuning.run.acceleration, tuning.run.braking, tuning.run.turning) = (200.0, 180.0, 400.0);
    tuning.jump = JumpTuning {
        power: JumpPower::Height(64.0),
        run_bonus: 0.25,
        release_gravity: 3.5,
        fall_gravity: 3.5,
        ..tuning.jump
    };
    tuning
}

/// Movement with no ramp, no cap and no help of any kind.
fn unassisted(tile_size: f32, gravity: f32, jump_speed: f32, run_speed: f32) -> Tuning {
    let mut tuning = bare().scaled_to(tile_size);
    (tuning.body.gravity, tuning.run.speed) = (gravity, run_speed);
    tuning.jump.power = JumpPower::Speed(jump_speed);
    tuning
}

fn bare() -> Tuning {
    Tuning {
        tile_size: 32.0,
        body: BodyTuning { gravity: 0.0, max_fall_speed: f32::INFINITY, soft_push: 12.0 },
        run: RunTuning {
            speed: 0.0,
            acceleration: f32::INFINITY,
            braking: f32::INFINITY,
            turning: f32::INFINITY,
            air_control: 1.0,
            auto_run: 0.0,
            push: 0.5,
            push_count: 1,
            slope: 0.0,
        },
        jump: JumpTuning {
            power: JumpPower::Speed(0.0),
            cut: 1.0,
            hold_time: 0.0,
            run_bonus: 0.0,
            release_gravity: 1.0,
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
        ground: GroundTuning {
            max_slope: 50.0,
            step_height: Some(0.0),
            keep_velocity: 1.0,
            keep_sinking: 0.0,
        },
        wall_slide: WallSlideTuning::OFF,
        wall_jump: WallJumpTuning::OFF,
        dash: DashTuning::OFF,
        crouch: CrouchTuning::OFF,
        fast_fall: FastFallTuning::OFF,
        ladder: LadderTuning::OFF,
        ledge_grab: LedgeGrabTuning::OFF,
        corner_correction: CornerCorrectionTuning::OFF,
        sprint: SprintTuning::OFF,
        glide: GlideTuning::OFF,
        wall_climb: WallClimbTuning::OFF,
        ground_pound: GroundPoundTuning::OFF,
        swim: SwimTuning::OFF,
        moves: MoveSet::default(),
    }
}
