//! The table of each built-in move. What the moves do is in `character/moves`.

pub(crate) mod corner_correction;
pub(crate) mod crouch;
pub(crate) mod dash;
pub(crate) mod fast_fall;
pub(crate) mod glide;
pub(crate) mod ground_pound;
pub(crate) mod ladder;
pub(crate) mod ledge_grab;
pub(crate) mod sprint;
pub(crate) mod swim;
pub(crate) mod wall_climb;
pub(crate) mod wall_jump;
pub(crate) mod wall_slide;

use crate::tuning::{
    key::TuningKey,
    moves::{
        corner_correction::CornerCorrectionTuning, crouch::CrouchTuning, dash::DashTuning,
        fast_fall::FastFallTuning, glide::GlideTuning, ground_pound::GroundPoundTuning,
        ladder::LadderTuning, ledge_grab::LedgeGrabTuning, sprint::SprintTuning, swim::SwimTuning,
        wall_climb::WallClimbTuning, wall_jump::WallJumpTuning, wall_slide::WallSlideTuning,
    },
};

/// Their keys, in the order of a written file.
pub(crate) fn built_in_move_keys() -> Vec<TuningKey> {
    macro_rules! keys {
        ($($field:ident: $table:ty),*) => {
            [$(<$table>::TABLE.tuning_keys(
                |tuning| Some(&mut tuning.$field.enabled),
                |tuning| Some(&mut tuning.$field),
            )),*]
        };
    }
    let tables = keys! {
        wall_slide: WallSlideTuning,
        wall_jump: WallJumpTuning,
        dash: DashTuning,
        crouch: CrouchTuning,
        fast_fall: FastFallTuning,
        ladder: LadderTuning,
        ledge_grab: LedgeGrabTuning,
        corner_correction: CornerCorrectionTuning,
        sprint: SprintTuning,
        glide: GlideTuning,
        wall_climb: WallClimbTuning,
        ground_pound: GroundPoundTuning,
        swim: SwimTuning
    };
    tables.concat()
}
