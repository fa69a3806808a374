//! The numbers that decide how movement feels.

pub(crate) mod ascent;
mod edit;
pub(crate) mod field;
pub(crate) mod file;
pub(crate) mod jump_phase;
pub(crate) mod key;
mod key_table;
pub(crate) mod move_key;
pub(crate) mod move_set;
pub(crate) mod moves;
pub(crate) mod preset;
pub(crate) mod rule_book;
pub(crate) mod rules;
pub(crate) mod unit;

use bevy::prelude::*;

use crate::tuning::move_set::MoveSet;

pub use self::{
    key::{TuningKey, ValueError},
    moves::{
        corner_correction::CornerCorrectionTuning, crouch::CrouchTuning, dash::DashTuning,
        fast_fall::FastFallTuning, glide::GlideTuning, ground_pound::GroundPoundTuning,
        ladder::LadderTuning, ledge_grab::LedgeGrabTuning, sprint::SprintTuning, swim::SwimTuning,
        wall_climb::WallClimbTuning, wall_jump::WallJumpTuning, wall_slide::WallSlideTuning,
    },
    preset::Preset,
    rules::Rules,
    unit::Unit,
};
#[cfg(feature = "asset")]
pub use crate::ecs::tuning_asset::{DefaultTuningFile, TuningFile};

/// How bodies fall, run and jump. As a component, it overrides [`DefaultTuning`] for one body.
///
/// Distances are in the game's units, times in seconds and angles in degrees. The tables and fields
/// are named as in a tuning file, except for [`JumpTuning::power`]. [`TuningKey`] lists the tables'
/// keys.
///
/// ```
/// use bevy_coyote::prelude::*;
///
/// let mut tuning = Preset::Arcade.tuning();
/// tuning.jump.power = JumpPower::Height(96.0);
/// tuning.jump.air_jumps = 1;
/// ```
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "asset", derive(Asset))]
#[reflect(Component, Default)]
#[require(rule_book::OwnRules)]
#[non_exhaustive]
#[doc(alias = "MovementSettings", alias = "config")]
pub struct Tuning {
    /// The tile size that the other values suit. Change it with [`Tuning::scaled_to`].
    pub tile_size: f32,
    /// Gravity, terminal velocity and soft pushing, for every body.
    pub body: BodyTuning,
    /// A character's top speed, and how quickly it starts, stops and turns.
    pub run: RunTuning,
    /// A jump's height and shape, coyote time, the jump buffer and air jumps.
    pub jump: JumpTuning,
    /// How quickly bodies lose speed, on a floor and in the air.
    pub friction: FrictionTuning,
    /// Slopes, steps and moving floors.
    pub ground: GroundTuning,
    /// A slower fall, while the character steers into a wall.
    pub wall_slide: WallSlideTuning,
    /// A jump up and away from a wall, when jump is pressed beside it.
    pub wall_jump: WallJumpTuning,
    /// A burst of speed in a straight line, when dash is pressed.
    pub dash: DashTuning,
    /// A shorter body, while down is held on a floor.
    pub crouch: CrouchTuning,
    /// A faster fall, while down is held.
    pub fast_fall: FastFallTuning,
    /// Climbing, with up or down held at a ladder.
    pub ladder: LadderTuning,
    /// Hanging from ledges.
    pub ledge_grab: LedgeGrabTuning,
    /// Slipping past corners.
    pub corner_correction: CornerCorrectionTuning,
    /// Running faster while a button is held.
    pub sprint: SprintTuning,
    /// A slow fall, while jump is held.
    pub glide: GlideTuning,
    /// Holding on to a wall and climbing it, while grab is held and stamina lasts.
    pub wall_climb: WallClimbTuning,
    /// A fast drop straight down, when jump is pressed in the air with down held.
    pub ground_pound: GroundPoundTuning,
    /// Steering up and down in a water zone.
    pub swim: SwimTuning,
    #[reflect(default)]
    pub(crate) moves: MoveSet,
}

/// The `[body]` table of a [`Tuning`].
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct BodyTuning {
    /// Downward acceleration. Zero and negative values are legal.
    pub gravity: f32,
    /// Terminal velocity. Infinity means no cap.
    #[doc(alias = "TerminalVelocity")]
    pub max_fall_speed: f32,
    /// How quickly bodies with [`SoftPush`](crate::SoftPush) move apart, as a rate of decay.
    pub soft_push: f32,
}

/// The `[run]` table of a [`Tuning`]. An infinite rate acts at once.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct RunTuning {
    /// The top speed that input can reach.
    pub speed: f32,
    /// The rate of gaining speed.
    pub acceleration: f32,
    /// The rate of losing speed when no direction is held.
    #[doc(alias = "deceleration")]
    pub braking: f32,
    /// The rate of losing speed while input opposes the motion.
    pub turning: f32,
    /// Multiplies `acceleration`, `braking` and `turning` in the air.
    pub air_control: f32,
    /// Replaces sideways input unless zero: 1 runs right, -1 left.
    pub auto_run: f32,
    /// The speed of pushing a crate, as a share of the top speed.
    pub push: f32,
    /// How many crates in a row can be pushed.
    pub push_count: u32,
    /// The share of gravity along a slope that is added to `acceleration`, `braking` and `turning`.
    pub slope: f32,
}

/// The `[jump]` table of a [`Tuning`].
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct JumpTuning {
    /// The strength of a held jump. A file gives it as `height` or as `speed`.
    #[doc(alias = "JumpHeight", alias = "JumpForce")]
    pub power: JumpPower,
    /// Releasing jump limits the rise to this share of the launch speed. 1 turns short hops off.
    #[doc(alias = "VariableJump", alias = "ShortHop")]
    pub cut: f32,
    /// How long a held jump keeps its launch speed before gravity acts.
    pub hold_time: f32,
    /// The extra height of a jump at top speed, as a share of a standing one's.
    pub run_bonus: f32,
    /// Multiplies gravity while a jump rises with its button up.
    pub release_gravity: f32,
    /// Multiplies a character's gravity while it falls.
    pub fall_gravity: f32,
    /// Multiplies gravity near the top of a held jump.
    #[doc(alias = "HangTime")]
    pub apex_gravity: f32,
    /// What is near the top: a vertical speed under this share of the launch speed.
    pub apex_zone: f32,
    /// How long a jump still works after leaving a floor.
    #[doc(alias = "GracePeriod")]
    pub coyote_time: f32,
    /// How long a press is remembered before a landing.
    #[doc(alias = "JumpBuffer", alias = "InputBuffer")]
    pub buffer_time: f32,
    /// How many more jumps there are before the next landing.
    #[doc(alias = "DoubleJump", alias = "MultiJump")]
    pub air_jumps: u32,
}

/// The strength of a held jump.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum JumpPower {
    /// Rises this far, whatever the gravity and the tick rate.
    Height(f32),
    /// Launches at just this speed.
    Speed(f32),
}

/// The `[friction]` table of a [`Tuning`]. A rate of `k` keeps e<sup>−k</sup> of a speed each
/// second.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct FrictionTuning {
    /// Slows a character on a floor, under input too.
    pub ground: f32,
    /// Slows a character sideways in the air, under input too.
    pub air: f32,
    /// Slows a character that is above its top speed.
    pub overspeed: f32,
    /// Slows a body that is not a character, on a floor.
    pub plain_ground: f32,
    /// Slows a body that is not a character, in the air, on both axes.
    pub plain_air: f32,
    /// A body with no input stops completely below this speed.
    pub stop_speed: f32,
}

/// The `[ground]` table of a [`Tuning`].
#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct GroundTuning {
    /// The steepest slope that is a floor. Bodies slide down steeper ones.
    #[doc(alias = "floor_max_angle", alias = "slopeLimit")]
    #[doc(alias = "max_slope_climb_angle")]
    pub max_slope: f32,
    /// The tallest lip that a character walks over. `None` is a sixth of its height.
    #[doc(alias = "autostep", alias = "stepOffset", alias = "stairs")]
    pub step_height: Option<f32>,
    /// The share of a floor's velocity that a body keeps on leaving it.
    pub keep_velocity: f32,
    /// The share of a sinking floor's speed that is taken off a jump from it.
    pub keep_sinking: f32,
}

impl Default for Tuning {
    fn default() -> Self {
        Preset::Default.tuning()
    }
}

impl Tuning {
    /// The same movement, with the same timing, in a world with tiles of another size.
    ///
    /// A size that is not a positive number changes nothing.
    #[must_use]
    pub fn scaled_to(&self, tile_size: f32) -> Self {
        let mut scaled = self.clone();
        if scaled.scale(self.keys(), tile_size / self.tile_size) {
            scaled.tile_size = tile_size;
        }
        scaled
    }

    /// Multiplies the lengths among these keys, and says whether the factor was one that can be
    /// used.
    fn scale<'k>(&mut self, keys: impl IntoIterator<Item = &'k TuningKey>, factor: f32) -> bool {
        let is_usable = factor > 0.0 && factor.is_finite();
        for key in keys.into_iter().filter(|key| is_usable && key.unit().has_length()) {
            if let Some(value) = key.get(self) {
                key.set_nearest(self, value * factor);
            }
        }
        is_usable
    }
}

/// The [`Tuning`] of every body that has none of its own.
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Resource, Default)]
pub struct DefaultTuning(pub Tuning);
