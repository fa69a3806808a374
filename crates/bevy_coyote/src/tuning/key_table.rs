//! The tuning keys that belong to no one move. The file format, the sliders and the checks all
//! follow from these and from each move's own list.

use crate::tuning::{
    Tuning,
    field::{Field, PowerField},
    key::{HUGE, NO_LIMIT, TuningKey},
    unit::Unit,
};

pub(super) const KEYS: &[TuningKey] = &[
    TuningKey::BODY_GRAVITY,
    TuningKey::BODY_MAX_FALL_SPEED,
    TuningKey::BODY_SOFT_PUSH,
    TuningKey::JUMP_HEIGHT,
    TuningKey::JUMP_SPEED,
    TuningKey::JUMP_CUT,
    TuningKey::JUMP_HOLD_TIME,
    TuningKey::JUMP_RUN_BONUS,
    TuningKey::JUMP_RELEASE_GRAVITY,
    TuningKey::JUMP_FALL_GRAVITY,
    TuningKey::JUMP_APEX_GRAVITY,
    TuningKey::JUMP_APEX_ZONE,
    TuningKey::JUMP_COYOTE_TIME,
    TuningKey::JUMP_BUFFER_TIME,
    TuningKey::JUMP_AIR_JUMPS,
    TuningKey::RUN_SPEED,
    TuningKey::RUN_ACCELERATION,
    TuningKey::RUN_BRAKING,
    TuningKey::RUN_TURNING,
    TuningKey::RUN_AIR_CONTROL,
    TuningKey::RUN_AUTO_RUN,
    TuningKey::RUN_PUSH,
    TuningKey::RUN_PUSH_COUNT,
    TuningKey::RUN_SLOPE,
    TuningKey::FRICTION_GROUND,
    TuningKey::FRICTION_AIR,
    TuningKey::FRICTION_OVERSPEED,
    TuningKey::FRICTION_PLAIN_GROUND,
    TuningKey::FRICTION_PLAIN_AIR,
    TuningKey::FRICTION_STOP_SPEED,
    TuningKey::GROUND_MAX_SLOPE,
    TuningKey::GROUND_STEP_HEIGHT,
    TuningKey::GROUND_KEEP_VELOCITY,
    TuningKey::GROUND_KEEP_SINKING,
];

impl TuningKey {
    /// `body.gravity`: Downward acceleration. A jump given by height keeps its height and gets quicker.
    pub const BODY_GRAVITY: Self = Self {
        name: "body.gravity",
        label: "Gravity",
        help: "Downward acceleration. A jump given by height keeps its height and gets quicker.",
        unit: Unit::Acceleration,
        legal: -HUGE..=HUGE,
        usual: 0.0..=200.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.body.gravity),
    };

    /// `body.max_fall_speed`: Terminal velocity. It limits falling only.
    pub const BODY_MAX_FALL_SPEED: Self = Self {
        name: "body.max_fall_speed",
        label: "Max fall speed",
        help: "Terminal velocity. It limits falling only.",
        unit: Unit::Speed,
        legal: 0.0..=NO_LIMIT,
        usual: 1.0..=80.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.body.max_fall_speed),
    };

    /// `body.soft_push`: How quickly overlapping bodies with `SoftPush` move apart. 0 means that the
    /// body is not moved by them.
    pub const BODY_SOFT_PUSH: Self = Self {
        name: "body.soft_push",
        label: "Soft push",
        help: "How quickly overlapping bodies with SoftPush ease apart. At 0, they do not move.",
        unit: Unit::Rate,
        legal: 0.0..=HUGE,
        usual: 0.0..=40.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.body.soft_push),
    };

    /// `jump.height`: How high a held jump rises, whatever the gravity and the tick rate.
    pub const JUMP_HEIGHT: Self = Self {
        name: "jump.height",
        label: "Jump height",
        help: "How high a held jump rises, whatever the gravity and the tick rate.",
        unit: Unit::Distance,
        legal: 0.0..=HUGE,
        usual: 0.0..=10.0,
        turns_move_on: false,
        field: &PowerField::Height,
    };

    /// `jump.speed`: The speed at which a jump launches. Its height then depends on gravity.
    pub const JUMP_SPEED: Self = Self {
        name: "jump.speed",
        label: "Jump speed",
        help: "The speed at which a jump launches. Its height then depends on gravity.",
        unit: Unit::Speed,
        legal: 0.0..=HUGE,
        usual: 0.0..=50.0,
        turns_move_on: false,
        field: &PowerField::Speed,
    };

    /// `jump.cut`: Releasing jump limits the rise to this share of the launch speed. 1 turns short hops
    /// off.
    pub const JUMP_CUT: Self = Self {
        name: "jump.cut",
        label: "Short hop",
        help: "Letting go limits the rise to this share of the launch \
             speed. 1 turns short hops off.",
        unit: Unit::Factor,
        legal: 0.0..=1.0,
        usual: 0.0..=1.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.jump.cut),
    };

    /// `jump.hold_time`: How long a held jump keeps its launch speed before gravity acts.
    pub const JUMP_HOLD_TIME: Self = Self {
        name: "jump.hold_time",
        label: "Hold time",
        help: "How long a held jump keeps its launch speed before gravity acts.",
        unit: Unit::Time,
        legal: 0.0..=60.0,
        usual: 0.0..=0.5,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.jump.hold_time),
    };

    /// `jump.run_bonus`: The extra height of a jump at top speed, as a share of a standing one's.
    pub const JUMP_RUN_BONUS: Self = Self {
        name: "jump.run_bonus",
        label: "Running bonus",
        help: "The extra height of a jump at top speed, as a share of a standing one's.",
        unit: Unit::Factor,
        legal: 0.0..=100.0,
        usual: 0.0..=1.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.jump.run_bonus),
    };

    /// `jump.release_gravity`: Multiplies gravity while a jump rises with its button up: a softer short
    /// hop.
    pub const JUMP_RELEASE_GRAVITY: Self = Self {
        name: "jump.release_gravity",
        label: "Release gravity",
        help: "Multiplies gravity while a jump rises with its button up: a softer short hop.",
        unit: Unit::Factor,
        legal: 0.01..=100.0,
        usual: 1.0..=6.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.jump.release_gravity),
    };

    /// `jump.fall_gravity`: Multiplies a character's gravity while it falls. Above 1, jumps feel
    /// weightier.
    pub const JUMP_FALL_GRAVITY: Self = Self {
        name: "jump.fall_gravity",
        label: "Fall gravity",
        help: "Multiplies a character's gravity while it falls. Above 1, jumps feel weightier.",
        unit: Unit::Factor,
        legal: 0.01..=100.0,
        usual: 0.5..=4.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.jump.fall_gravity),
    };

    /// `jump.apex_gravity`: Multiplies gravity near the top of a held jump. Below 1, the jump hangs
    /// there.
    pub const JUMP_APEX_GRAVITY: Self = Self {
        name: "jump.apex_gravity",
        label: "Apex gravity",
        help: "Multiplies gravity near the top of a held jump. Below 1, the jump hangs there.",
        unit: Unit::Factor,
        legal: 0.01..=100.0,
        usual: 0.1..=1.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.jump.apex_gravity),
    };

    /// `jump.apex_zone`: Apex gravity applies while the vertical speed is under this share of the
    /// launch speed.
    pub const JUMP_APEX_ZONE: Self = Self {
        name: "jump.apex_zone",
        label: "Apex zone",
        help: "Apex gravity applies while the vertical speed is under this \
             share of the launch speed.",
        unit: Unit::Factor,
        legal: 0.0..=1.0,
        usual: 0.0..=0.5,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.jump.apex_zone),
    };

    /// `jump.coyote_time`: How long a jump still works after leaving a floor.
    pub const JUMP_COYOTE_TIME: Self = Self {
        name: "jump.coyote_time",
        label: "Coyote time",
        help: "How long a jump still works after leaving a floor.",
        unit: Unit::Time,
        legal: 0.0..=60.0,
        usual: 0.0..=0.4,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.jump.coyote_time),
    };

    /// `jump.buffer_time`: How long a press is remembered before a landing.
    pub const JUMP_BUFFER_TIME: Self = Self {
        name: "jump.buffer_time",
        label: "Jump buffer",
        help: "How long a press is remembered before a landing.",
        unit: Unit::Time,
        legal: 0.0..=60.0,
        usual: 0.0..=0.4,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.jump.buffer_time),
    };

    /// `jump.air_jumps`: How many more jumps there are before the next landing. 1 is a double jump.
    pub const JUMP_AIR_JUMPS: Self = Self {
        name: "jump.air_jumps",
        label: "Air jumps",
        help: "How many more jumps there are before the next landing. 1 is a double jump.",
        unit: Unit::Count,
        legal: 0.0..=1e6,
        usual: 0.0..=5.0,
        turns_move_on: false,
        field: &Field::Count(|tuning: &mut Tuning| &mut tuning.jump.air_jumps),
    };

    /// `run.speed`: The top speed that input can reach. A knockback may go faster.
    pub const RUN_SPEED: Self = Self {
        name: "run.speed",
        label: "Run speed",
        help: "The top speed that input can reach. A knockback may go faster.",
        unit: Unit::Speed,
        legal: 0.0..=HUGE,
        usual: 0.0..=25.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.run.speed),
    };

    /// `run.acceleration`: How quickly input builds speed.
    pub const RUN_ACCELERATION: Self = Self {
        name: "run.acceleration",
        label: "Acceleration",
        help: "How quickly input builds speed.",
        unit: Unit::Acceleration,
        legal: 0.0..=NO_LIMIT,
        usual: 0.0..=300.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.run.acceleration),
    };

    /// `run.braking`: How quickly a character slows when no direction is held.
    pub const RUN_BRAKING: Self = Self {
        name: "run.braking",
        label: "Braking",
        help: "How quickly a character slows once input lets up.",
        unit: Unit::Acceleration,
        legal: 0.0..=NO_LIMIT,
        usual: 0.0..=300.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.run.braking),
    };

    /// `run.turning`: How quickly a character slows while input opposes its motion.
    pub const RUN_TURNING: Self = Self {
        name: "run.turning",
        label: "Turning",
        help: "How quickly a character slows while input opposes its motion.",
        unit: Unit::Acceleration,
        legal: 0.0..=NO_LIMIT,
        usual: 0.0..=300.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.run.turning),
    };

    /// `run.air_control`: Multiplies acceleration, braking and turning in the air. 0 allows no
    /// steering there.
    pub const RUN_AIR_CONTROL: Self = Self {
        name: "run.air_control",
        label: "Air control",
        help: "Multiplies acceleration, braking and turning in the air. At 0, a jump cannot be steered.",
        unit: Unit::Factor,
        legal: 0.0..=100.0,
        usual: 0.0..=1.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.run.air_control),
    };

    /// `run.auto_run`: Replaces sideways input unless it is 0: 1 runs right, -1 left.
    pub const RUN_AUTO_RUN: Self = Self {
        name: "run.auto_run",
        label: "Auto-run",
        help: "Replaces sideways input unless it is 0: 1 runs right, -1 left.",
        unit: Unit::Factor,
        legal: -1.0..=1.0,
        usual: -1.0..=1.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.run.auto_run),
    };

    /// `run.push`: The speed of pushing a crate, as a share of the run speed. 0 cannot push.
    pub const RUN_PUSH: Self = Self {
        name: "run.push",
        label: "Crate push",
        help: "The speed of pushing a crate, as a share of the run speed. 0 cannot push.",
        unit: Unit::Factor,
        legal: 0.0..=1.0,
        usual: 0.0..=1.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.run.push),
    };

    /// `run.push_count`: How many crates in a row a character can push. What is stacked on them does
    /// not count.
    pub const RUN_PUSH_COUNT: Self = Self {
        name: "run.push_count",
        label: "Crates pushed",
        help: "How many crates in a row a character can push. What is stacked on them does not count.",
        unit: Unit::Count,
        legal: 1.0..=1000.0,
        usual: 1.0..=8.0,
        turns_move_on: false,
        field: &Field::Count(|tuning: &mut Tuning| &mut tuning.run.push_count),
    };

    /// `run.slope`: The share of gravity along a slope that is added to the rates of running. Uphill, a
    /// tenth of each rate is always left.
    pub const RUN_SLOPE: Self = Self {
        name: "run.slope",
        label: "Slope pull",
        help: "The share of gravity along a slope that is added to the rates of running. Uphill, \
               a tenth of each rate is always left.",
        unit: Unit::Factor,
        legal: 0.0..=100.0,
        usual: 0.0..=2.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.run.slope),
    };

    /// `friction.ground`: How quickly a character's speed decays on a floor, under input too.
    pub const FRICTION_GROUND: Self = Self {
        name: "friction.ground",
        label: "Ground friction",
        help: "How quickly a character's speed decays on a floor, under input too.",
        unit: Unit::Rate,
        legal: 0.0..=HUGE,
        usual: 0.0..=20.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.friction.ground),
    };

    /// `friction.air`: How quickly a character's sideways speed decays in the air, under input too.
    pub const FRICTION_AIR: Self = Self {
        name: "friction.air",
        label: "Air friction",
        help: "How quickly a character's sideways speed decays in the air, under input too.",
        unit: Unit::Rate,
        legal: 0.0..=HUGE,
        usual: 0.0..=20.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.friction.air),
    };

    /// `friction.overspeed`: How quickly a character that is above its run speed slows to it.
    pub const FRICTION_OVERSPEED: Self = Self {
        name: "friction.overspeed",
        label: "Overspeed decay",
        help: "How quickly a character that is above its run speed slows to it.",
        unit: Unit::Rate,
        legal: 0.01..=HUGE,
        usual: 0.1..=20.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.friction.overspeed),
    };

    /// `friction.plain_ground`: How quickly a body that is not a character slows on a floor.
    pub const FRICTION_PLAIN_GROUND: Self = Self {
        name: "friction.plain_ground",
        label: "Object friction",
        help: "How quickly a body that is not a character slows on a floor.",
        unit: Unit::Rate,
        legal: 0.0..=HUGE,
        usual: 0.0..=20.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.friction.plain_ground),
    };

    /// `friction.plain_air`: How quickly a body that is not a character slows in the air, on both axes.
    pub const FRICTION_PLAIN_AIR: Self = Self {
        name: "friction.plain_air",
        label: "Object drag",
        help: "How quickly a body that is not a character slows in the air, on both axes.",
        unit: Unit::Rate,
        legal: 0.0..=HUGE,
        usual: 0.0..=20.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.friction.plain_air),
    };

    /// `friction.stop_speed`: A body that nothing pushes sideways stops completely below this speed.
    pub const FRICTION_STOP_SPEED: Self = Self {
        name: "friction.stop_speed",
        label: "Stop speed",
        help: "A body that nothing pushes sideways stops dead below this speed.",
        unit: Unit::Speed,
        legal: 0.0..=HUGE,
        usual: 0.0..=1.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.friction.stop_speed),
    };

    /// `ground.max_slope`: The steepest slope that is a floor. Bodies slide down steeper ones.
    pub const GROUND_MAX_SLOPE: Self = Self {
        name: "ground.max_slope",
        label: "Max slope",
        help: "The steepest slope that is a floor. Bodies slide down steeper ones.",
        unit: Unit::Angle,
        legal: 0.0..=85.0,
        usual: 0.0..=85.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.ground.max_slope),
    };

    /// `ground.step_height`: The tallest lip that a character walks over. Auto is a sixth of its
    /// height.
    pub const GROUND_STEP_HEIGHT: Self = Self {
        name: "ground.step_height",
        label: "Step height",
        help: "The tallest lip that a character walks over. Auto is a sixth of its height.",
        unit: Unit::Distance,
        legal: 0.0..=HUGE,
        usual: 0.0..=1.0,
        turns_move_on: false,
        field: &Field::NumberOrAuto(|tuning: &mut Tuning| &mut tuning.ground.step_height),
    };

    /// `ground.keep_velocity`: The share of a platform's or conveyor's velocity that a body keeps on
    /// leaving it.
    pub const GROUND_KEEP_VELOCITY: Self = Self {
        name: "ground.keep_velocity",
        label: "Keep floor speed",
        help: "The share of a platform's or conveyor's velocity that a body keeps on leaving it.",
        unit: Unit::Factor,
        legal: 0.0..=1.0,
        usual: 0.0..=1.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.ground.keep_velocity),
    };

    /// `ground.keep_sinking`: The share of a sinking floor's speed that is taken off a jump from it. 1
    /// is physical.
    pub const GROUND_KEEP_SINKING: Self = Self {
        name: "ground.keep_sinking",
        label: "Keep sinking",
        help: "The share of a sinking floor's speed that is taken off a jump from it. 1 is \
               physical.",
        unit: Unit::Factor,
        legal: 0.0..=1.0,
        usual: 0.0..=1.0,
        turns_move_on: false,
        field: &Field::Number(|tuning: &mut Tuning| &mut tuning.ground.keep_sinking),
    };
}
