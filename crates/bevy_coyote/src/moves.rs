//! A game's own moves and buttons. Start at [`Move`].

pub use crate::{
    character::{
        button::ActionButton,
        definition::Move,
        hints::{ActiveMove, Effort, MoveRange, SearchHints, Trial},
        memory::{MemoryFields, MoveMemory},
        mover::{
            Mover,
            feel::{Ledge, Wall},
            ladders::LadderReach,
        },
        moves::{
            dash::DashMemory, ground_pound::GroundPoundMemory, ledge_grab::LedgeHold,
            wall_climb::WallClimbMemory,
        },
        registry::MoveError,
        stopwatch::Stopwatch,
    },
    tuning::{move_key::MoveKey, move_set::MoveSet, unit::Unit},
};
