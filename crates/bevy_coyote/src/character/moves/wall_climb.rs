//! Holding on to a wall, and climbing it, for as long as stamina lasts.

use bevy::prelude::*;

use crate::{
    body::events::JumpKind,
    character::{
        MovementState,
        button::ActionButton,
        definition::Move,
        hints::{Effort, MoveRange, SearchHints, Trial},
        memory::{MemoryFields, MoveMemory},
        mover::{Mover, feel::Wall},
    },
    sense::cast::CastHit,
    tuning::{move_key::MoveKey, moves::wall_climb::WallClimbTuning},
};

/// How far it goes onto the top of a wall, as a share of its width.
const PULL_UP: f32 = 0.75;
/// Its speed into the wall, in widths a second.
const PRESSURE: f32 = 0.1;

/// What the wall climb remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct WallClimbMemory {
    /// The seconds of stamina that it has used since the last refill.
    pub stamina_used: f32,
    side: f32,
    /// How far it has yet to go onto the top of the wall.
    pull_left: f32,
}

impl MoveMemory for WallClimbMemory {
    fn fields(&mut self, fields: &mut MemoryFields) {
        fields.add(&mut self.stamina_used).add(&mut self.side).add(&mut self.pull_left);
    }
}

impl Move for WallClimbTuning {
    const NAME: &str = Self::TABLE.name;
    const HELP: &str = Self::TABLE.help;
    const KEYS: &[MoveKey<Self>] = Self::TABLE.keys;
    const BUTTONS: &[ActionButton] = &[ActionButton::GRAB];
    type Memory = WallClimbMemory;

    fn update(&self, mover: &mut Mover, climb: &mut WallClimbMemory) {
        let wall = if mover.has_control() { mover.wall_on(climb.side) } else { self.grab(mover) };
        let is_able = mover.is_held(ActionButton::GRAB) && climb.stamina_used < self.stamina;
        let has_passed_wall = mover.has_control() && wall.is_none() && mover.velocity().y > 0.0;
        if has_passed_wall && climb.pull_left == 0.0 && self.is_at_top(mover, climb.side) {
            climb.pull_left = PULL_UP * mover.size().x;
        }
        if climb.pull_left > 0.0 && mover.has_control() && !mover.is_grounded() {
            return self.pull_up(mover, climb);
        }
        climb.pull_left = 0.0;
        let Some(wall) = wall.filter(|_| is_able) else { return };
        let way = match () {
            () if mover.holds_down() => mover.input().y,
            () if mover.holds_up() && self.can_rise(mover, wall.side) => mover.input().y,
            () => 0.0,
        };
        if way > 0.0 || !mover.is_grounded() {
            climb.side = wall.side;
            climb.stamina_used += mover.dt();
            // Pressing against the wall keeps it in touch, whatever the rounding.
            mover.tow(vec2(wall.side * PRESSURE * mover.size().x, way * self.speed), wall.velocity);
            mover.face(wall.side);
            mover.offer_jump(JumpKind::Wall);
            mover.show(MovementState::Climb);
        }
    }

    fn refill(climb: &mut WallClimbMemory) {
        climb.stamina_used = 0.0;
    }

    /// A jump costs what climbing as high would, so that jumping is quicker but goes no higher.
    fn jumped(&self, mover: &mut Mover, climb: &mut WallClimbMemory) {
        if mover.holds_towards(-climb.side) {
            let speed = mover.rules().tuning().run.speed * mover.modifiers().run_speed;
            mover.set_velocity(mover.velocity() - vec2(climb.side * speed, 0.0));
            mover.face(-climb.side);
        }
        let cost = mover.rules().jump_height() / self.speed;
        climb.stamina_used = self.stamina.min(climb.stamina_used + cost).min(f32::MAX);
    }

    fn while_frozen(&self, mover: &Mover, climb: &mut WallClimbMemory) -> Option<Vec2> {
        mover.wall_on(climb.side).map(|wall| wall.velocity)
    }

    fn search_hints(&self, mover: &Mover, climb: &WallClimbMemory, hints: &mut SearchHints) {
        let left = (self.stamina - climb.stamina_used).max(0.0);
        let is_at_wall = mover.wall_on(-1.0).or(mover.wall_on(1.0)).is_some();
        if left > 0.0 && (is_at_wall || mover.has_control()) {
            hints.try_input(Trial::Hold(ActionButton::GRAB), Effort::Coarse);
            hints.try_input(Trial::Up, Effort::Coarse);
            hints.try_input(Trial::Down, Effort::Close);
            hints.reach += left * self.speed;
            hints.keep_apart(true);
        }
        hints.keep_apart((4.0 * climb.stamina_used / self.stamina) as u32);
        hints.keep_apart(climb.pull_left > 0.0);
    }

    fn search_range(&self, _: &Mover, range: &mut MoveRange) {
        range.climbs = true;
    }
}

impl WallClimbTuning {
    fn grab(&self, mover: &Mover) -> Option<Wall> {
        if !mover.is_held(ActionButton::GRAB) || mover.holds_down() || !mover.has_free_hands() {
            return None;
        }
        // A jump up the wall must not be caught at once.
        let rise =
            |wall: &Wall| mover.velocity().y + mover.grounded().velocity().y - wall.velocity.y;
        mover.wall_on(mover.facing()).filter(|wall| rise(wall) <= self.speed)
    }

    /// Whether a tick of climbing would leave it on the wall, or at a ledge.
    fn can_rise(&self, mover: &Mover, side: f32) -> bool {
        let (size, higher) = (mover.size(), mover.position() + Vec2::Y * self.speed * mover.dt());
        let towards = if side < 0.0 { Dir2::NEG_X } else { Dir2::X };
        let is_upright = |hit: CastHit| hit.normal.y.abs() < 0.2;
        let has_hold = || {
            mover.cast_box(higher, size, towards, 0.05 * size.x).is_some_and(is_upright)
                || self.is_at_top(mover, side)
        };
        self.speed > 0.0 && (!mover.is_grounded() || mover.has_room(higher, size)) && has_hold()
    }

    /// Whether there is a ledge within a tick's climb of its feet.
    fn is_at_top(&self, mover: &Mover, side: f32) -> bool {
        let (size, climb) = (mover.size(), self.speed * mover.dt());
        let near = climb + 0.2 * size.x;
        let feet = mover.position() + 0.5 * vec2(side * size.x, -size.y);
        mover.ledge(feet + Vec2::Y * near, side, 2.0 * near).is_some()
    }

    fn pull_up(&self, mover: &mut Mover, climb: &mut WallClimbMemory) {
        let step = climb.pull_left.min(self.speed.max(mover.size().x) * mover.dt());
        climb.pull_left -= step;
        mover.tow(vec2(climb.side * step / mover.dt(), 0.0), mover.carried_velocity());
        mover.offer_jump(JumpKind::Wall);
        mover.show(MovementState::Climb);
    }
}
