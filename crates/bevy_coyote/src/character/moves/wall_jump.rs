//! Jump kicks off a wall.

use crate::{
    body::events::JumpKind,
    character::{
        definition::Move,
        hints::{MoveRange, SearchHints},
        mover::Mover,
    },
    tuning::{move_key::MoveKey, moves::wall_jump::WallJumpTuning},
};

impl Move for WallJumpTuning {
    const NAME: &str = Self::TABLE.name;
    const HELP: &str = Self::TABLE.help;
    const KEYS: &[MoveKey<Self>] = Self::TABLE.keys;
    type Memory = ();

    #[inline]
    fn update(&self, mover: &mut Mover, _: &mut ()) {
        if mover.was_at_wall(self.grace_time) {
            mover.offer_jump_at(JumpKind::Wall, self.up);
        }
    }

    fn jumped(&self, mover: &mut Mover, _: &mut ()) {
        let wall = mover.last_wall();
        let carried = wall.velocity * mover.rules().tuning().ground.keep_velocity;
        mover.set_velocity(mover.velocity().with_x(carried.x - wall.side * self.across));
        mover.set_carried_velocity(carried);
        mover.face(-wall.side);
        mover.lock_steering(self.lock_time);
    }

    fn search_hints(&self, mover: &Mover, _: &(), hints: &mut SearchHints) {
        hints.offers_jump |= mover.was_at_wall(self.grace_time);
        hints.is_anchor |= mover.was_at_wall(0.0);
    }

    fn search_range(&self, _: &Mover, range: &mut MoveRange) {
        range.climbs = true;
    }
}
