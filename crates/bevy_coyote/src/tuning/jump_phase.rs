//! How gravity changes over a jump. The tick and the solver of jump heights share it.

use bevy::prelude::*;

use crate::tuning::JumpTuning;

#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum JumpPhase {
    #[default]
    None,
    /// Not yet past its apex, with the button down since the launch, `ticks` ago.
    Held { launch_speed: f32, ticks: u32 },
    /// Still rising, with the button up.
    Released,
}

/// A character falls harder than it rises, and hangs at the top of a held jump.
#[inline]
pub(crate) fn character_scale(
    rise_speed: f32,
    phase: JumpPhase,
    speed_lost_in_a_tick: f32,
    tuning: &JumpTuning,
) -> f32 {
    let scale = if rise_speed < 0.0 { tuning.fall_gravity } else { 1.0 };
    match phase {
        JumpPhase::None => scale,
        JumpPhase::Released => tuning.release_gravity,
        JumpPhase::Held { launch_speed, .. } => {
            // The tick that enters the apex zone hangs for its share only. A jump's height then
            // grows smoothly with its speed, so that any height can be solved for.
            let above_zone = rise_speed - launch_speed * tuning.apex_zone;
            let hanging = (1.0 - above_zone / speed_lost_in_a_tick).clamp(0.0, 1.0);
            scale * (1.0 + hanging * (tuning.apex_gravity - 1.0))
        }
    }
}
