//! Climbing ladders.

use bevy::prelude::*;

use crate::{
    body::events::JumpKind,
    character::{
        MovementState,
        definition::Move,
        hints::{Effort, MoveRange, SearchHints, Trial},
        mover::{Mover, ladders::LadderReach},
    },
    tuning::{move_key::MoveKey, moves::ladder::LadderTuning},
};

impl Move for LadderTuning {
    const NAME: &str = Self::TABLE.name;
    const HELP: &str = Self::TABLE.help;
    const KEYS: &[MoveKey<Self>] = Self::TABLE.keys;
    const FEELS_WALLS: bool = false;
    /// Whether it has jumped off the ladder that it is still in front of, with up held since.
    type Memory = bool;

    #[inline]
    fn update(&self, mover: &mut Mover, has_left: &mut bool) {
        let may_grab = (mover.holds_up() || mover.holds_down()) && mover.has_free_hands();
        let ladder = if mover.has_control() || may_grab { mover.ladder() } else { None };
        *has_left &= ladder.is_some() && !mover.has_control() && !mover.is_grounded();
        if let Some(ladder) = ladder.filter(|ladder| self.holds_on(mover, ladder, *has_left)) {
            self.climb(mover, &ladder);
        }
    }

    fn jumped(&self, _: &mut Mover, has_left: &mut bool) {
        *has_left = true;
    }

    fn while_frozen(&self, mover: &Mover, _: &mut bool) -> Option<Vec2> {
        mover.ladder().map(|ladder| ladder.velocity)
    }

    fn search_hints(&self, mover: &Mover, _: &bool, hints: &mut SearchHints) {
        if mover.ladder().is_some() {
            hints.try_input(Trial::Up, Effort::Coarse);
            hints.try_input(Trial::Down, Effort::Coarse);
            hints.keep_apart(true);
        }
    }

    fn search_range(&self, _: &Mover, range: &mut MoveRange) {
        range.climbs = true;
    }
}

impl LadderTuning {
    fn holds_on(&self, mover: &Mover, ladder: &LadderReach, has_left: bool) -> bool {
        let floor = mover.grounded().floor();
        if mover.holds_up() {
            // A jump off a ladder must not grab it again at once, nor be pulled back to its middle.
            let rise = mover.velocity().y + mover.grounded().velocity().y - ladder.velocity.y;
            let steers_away =
                |side: f32| mover.holds_towards(side) && side * ladder.to_middle <= 0.0;
            let is_leaving = has_left && (steers_away(-1.0) || steers_away(1.0));
            ladder.above > 0.0 && (mover.has_control() || rise <= self.speed && !is_leaving)
        } else if mover.holds_down() {
            floor.map_or(mover.has_control(), |floor| {
                ladder.below > 0.0 && (floor.is_one_way || has_hole(mover, ladder))
            })
        } else {
            floor.is_none() && ladder.above > 0.0
        }
    }

    fn climb(&self, mover: &mut Mover, ladder: &LadderReach) {
        let is_on_lip =
            mover.holds_down() && mover.grounded().floor().is_some_and(|floor| !floor.is_one_way);
        let mut velocity = mover.input() * self.speed;
        if !(mover.holds_up() || mover.holds_down()) {
            velocity.y = 0.0;
        } else if is_narrow(mover, ladder) || is_on_lip {
            // Lining up is what gets a body through a hole that is one tile wide.
            velocity.x = (to_line(mover, ladder) / mover.dt()).clamp(-self.speed, self.speed);
        }
        if ladder.has_top {
            velocity.y = velocity.y.min(ladder.above / mover.dt());
        }
        if is_on_lip {
            // It stays on its floor until it is clear of it, or it would land there on every tick.
            mover.set_velocity(velocity.with_y(0.0));
        } else {
            mover.fly_at(velocity + ladder.velocity);
            mover.set_carried_velocity(ladder.velocity);
            mover.drop_through(velocity.y < 0.0 && ladder.below > 0.0);
        }
        mover.hold_on();
        mover.refill();
        mover.offer_jump(JumpKind::Ladder);
        mover.show(MovementState::Climb);
    }
}

fn is_narrow(mover: &Mover, ladder: &LadderReach) -> bool {
    ladder.width <= 3.0 * mover.size().x
}

/// The sideways move that lines the body up with a ladder.
fn to_line(mover: &Mover, ladder: &LadderReach) -> f32 {
    let leeway =
        if is_narrow(mover, ladder) { 0.0 } else { 0.5 * ladder.width - 0.75 * mover.size().x };
    ladder.to_middle - ladder.to_middle.clamp(-leeway, leeway)
}

/// Whether a body on a solid floor could go down, once it is in line with the ladder.
fn has_hole(mover: &Mover, ladder: &LadderReach) -> bool {
    let size = mover.size();
    let in_line = mover.position() + vec2(to_line(mover, ladder), 0.0);
    mover.has_room(in_line, size) && mover.has_room(in_line - vec2(0.0, 0.25 * size.y), size)
}
