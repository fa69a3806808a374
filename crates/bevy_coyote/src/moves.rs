//! The moves beyond running and jumping. Each has a file, with its tuning, its keys and its rule.

pub(crate) mod corner_correction;
pub(crate) mod crouch;
pub(crate) mod dash;
pub(crate) mod fast_fall;
pub(crate) mod ladder;
pub(crate) mod ledge_grab;
pub(crate) mod wall_jump;
pub(crate) mod wall_slide;

use bevy::prelude::*;

use crate::{
    Abilities, Ability, CharacterState, Facing, Intent, Modifiers, Rules, Solids,
    character::Action, collision::Nearby, view::BodyView,
};

/// A stick counts as held in a direction beyond this tilt.
const TILT: f32 = 0.5;

/// For this long after a launch, a held direction grabs nothing, or it would undo the launch.
const SECONDS_WITHOUT_GRIP: f32 = 0.2;

/// A character in the `Jump` stage, with all that its moves may need.
pub(crate) struct Mover<'a, 'b> {
    pub body: &'a mut BodyView<'b>,
    pub character: &'a mut CharacterState,
    pub facing: &'a mut Facing,
    pub intent: &'a Intent,
    pub abilities: Abilities,
    pub modifiers: &'a Modifiers,
    pub rules: &'a Rules,
    pub solids: &'a Solids,
}

impl<'a> Mover<'a, '_> {
    /// Starts, continues and ends every move but the jumps. Earlier ones have the first say.
    #[inline]
    pub fn update_moves(&mut self) {
        ladder::update(self);
        ledge_grab::update(self);
        crouch::update(self);
        dash::update(self);
        wall_jump::update(self);
        wall_slide::update(self);
        fast_fall::update(self);
    }

    /// Keeps a frozen character on the ladder or ledge that it holds, as that moves.
    pub fn cling(&mut self) {
        let velocity = match self.character.action {
            Action::Ladder => ladder::velocity(self),
            Action::Ledge(grip) => ledge_grab::cling(self, grip),
            _ => None,
        };
        self.body.state.is_towed = velocity.is_some();
        self.body.state.momentum = velocity.unwrap_or(self.body.state.momentum);
    }

    pub fn has_free_hands(&self) -> bool {
        !self.character.is_acting()
            && !self.character.since_launch.is_within(self.rules.ticks_in(SECONDS_WITHOUT_GRIP))
    }

    #[inline]
    pub fn can(&self, is_enabled: bool, ability: Ability) -> bool {
        is_enabled && self.abilities.has(ability)
    }

    pub fn holds_up(&self) -> bool {
        self.character.input.y > TILT
    }

    pub fn holds_down(&self) -> bool {
        self.character.input.y < -TILT
    }

    /// The side, -1 or 1, of a wall that the character steers into in the air.
    pub fn pressed_wall(&self) -> Option<f32> {
        let side = self.character.input.x;
        let is_pressed = !self.body.grounded.is_grounded() && self.body.state.has_wall(side);
        is_pressed.then(|| side.signum())
    }

    /// The velocity of the wall on this side. Of several, it is the one that moves least.
    pub fn wall_velocity(&self, side: f32) -> Vec2 {
        if !self.solids.has_moving() {
            return Vec2::ZERO;
        }
        let mut nearby = self.look_with(self.body.body.legal_size());
        nearby.gather(*self.body.position, Vec2::ZERO);
        let motions = nearby.walls(*self.body.position, side).map(|part| part.placed.motion());
        let least = motions.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        least.unwrap_or_default() / self.rules.dt
    }

    pub fn leave_floor(&mut self) {
        self.body.state.leave_floor(self.body.grounded, self.body.velocity, self.rules);
    }

    /// Takes over the velocity, which is then in world space and owes nothing to a floor.
    pub fn fly_at(&mut self, velocity: Vec2) {
        self.leave_floor();
        (*self.body.velocity, self.body.state.momentum) = (velocity, Vec2::ZERO);
    }

    /// Lets go of a ladder or a ledge at `velocity` relative to it. As from a floor, the body keeps
    /// its share of that thing's own velocity.
    pub fn let_go(&mut self, velocity: Vec2) {
        self.character.action = Action::None;
        self.body.state.momentum *= self.rules.tuning.ground.keep_velocity;
        *self.body.velocity = velocity + self.body.state.momentum;
    }

    /// The velocity, without what was kept from the last floor, ladder or ledge.
    pub fn own_velocity(&self) -> Vec2 {
        *self.body.velocity - self.body.state.momentum
    }

    /// For looking around with a box. The body has not yet followed this tick's moving solids, so
    /// they are seen where they stood.
    pub fn look_with(&self, size: Vec2) -> Nearby<'a> {
        let filter = self.body.body.filter(self.body.entity);
        let mut nearby = Nearby::new(self.solids, size, filter, self.rules.floor_normal_y);
        nearby.rewound = true;
        nearby
    }

    pub fn has_room(&self, centre: Vec2, size: Vec2) -> bool {
        let mut nearby = self.look_with(size);
        nearby.gather(centre, Vec2::ZERO);
        nearby.parts.iter().all(|part| part.one_way || !nearby.overlaps(part, centre, 2.0))
    }
}
