//! The built-in moves. Each is written on [`Move`] and [`Mover`], as a game's own is.

mod corner_correction;
mod crouch;
pub(crate) mod dash;
mod fast_fall;
mod glide;
pub(crate) mod ground_pound;
mod ladder;
pub(crate) mod ledge_grab;
mod sprint;
mod swim;
pub(crate) mod wall_climb;
mod wall_jump;
mod wall_slide;

use std::any::{Any, TypeId};

use bevy::prelude::*;

use crate::{
    character::{
        abilities::Ability,
        definition::Move,
        dispatch::{Call, call_move},
        mover::Mover,
    },
    tuning::{
        Tuning,
        moves::{
            corner_correction::CornerCorrectionTuning, crouch::CrouchTuning, dash::DashTuning,
            fast_fall::FastFallTuning, glide::GlideTuning, ground_pound::GroundPoundTuning,
            ladder::LadderTuning, ledge_grab::LedgeGrabTuning, sprint::SprintTuning,
            swim::SwimTuning, wall_climb::WallClimbTuning, wall_jump::WallJumpTuning,
            wall_slide::WallSlideTuning,
        },
    },
};

/// Takes each move's field in the tuning, its type and its ability, in the order that they run.
macro_rules! built_in_moves {
    ($($field:ident: $move:ty $(, $ability:ident)?;)*) => {
        /// Typed fields are quicker than the words that a game's moves share, and leave them all.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
        #[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
        pub(crate) struct BuiltInMemory {
            $(pub $field: <$move as Move>::Memory,)*
        }

        impl BuiltInMemory {
            #[inline]
            pub fn refill(&mut self) {
                $(<$move>::refill(&mut self.$field);)*
            }

            pub fn of<M: Move>(&self) -> Option<M::Memory> {
                let all = [$((TypeId::of::<$move>(), &self.$field as &dyn Any)),*];
                let (_, memory) = all.into_iter().find(|(id, _)| *id == TypeId::of::<M>())?;
                memory.downcast_ref().copied()
            }
        }

        $(impl Default for $move {
            fn default() -> Self {
                Self::OFF
            }
        })*

        #[inline(always)]
        pub(super) fn call_built_ins(mover: &mut Mover, call: &mut Call) {
            let may_wind_down = mover.character.has_built_in_memory || mover.is_controlled();
            let mut has_memory = false;
            $(
                let values = &mover.rules.tuning.$field;
                if values.enabled || may_wind_down {
                    let is_on = values.enabled $(&& mover.abilities.has(Ability::$ability))?;
                    let mut memory = mover.character.built_in.$field;
                    call_move(values, is_on, &mut memory, mover, call);
                    if !matches!(call, Call::Hints(_)) {
                        mover.character.built_in.$field = memory;
                        has_memory |= memory != default::<<$move as Move>::Memory>();
                    }
                }
            )*
            mover.character.has_built_in_memory = has_memory;
        }

        #[inline]
        pub(super) fn built_ins_feel_walls(tuning: &Tuning) -> bool {
            $(<$move>::FEELS_WALLS && tuning.$field.enabled)||*
        }
    };
}

// An earlier move has the first chance to take control. A later one has the last word on effects.
built_in_moves! {
    sprint: SprintTuning, Sprint;
    ladder: LadderTuning, Ladder;
    ledge_grab: LedgeGrabTuning, LedgeGrab;
    crouch: CrouchTuning, Crouch;
    dash: DashTuning, Dash;
    wall_jump: WallJumpTuning, WallJump;
    glide: GlideTuning, Glide;
    wall_slide: WallSlideTuning, WallSlide;
    fast_fall: FastFallTuning, FastFall;
    wall_climb: WallClimbTuning, WallClimb;
    ground_pound: GroundPoundTuning, GroundPound;
    swim: SwimTuning, Swim;
    corner_correction: CornerCorrectionTuning;
}
