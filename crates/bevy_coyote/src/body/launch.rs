use bevy::prelude::*;

use crate::{
    body::{state::BodyState, view::BodyView},
    tuning::rules::Rules,
};

/// A command that throws a body: a spring, a stomp, a knockback. It acts at the next `Jump` stage.
///
/// Unlike writing `Velocity`, it clears all that would fight it: the jump cut, coyote time, a
/// buffered press, following the ground, and the control of any move.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// # fn example(mut commands: Commands, player: Entity) {
/// commands.entity(player).queue(Launch::height(200.0).refilling());
/// commands.entity(player).queue(Launch::velocity(vec2(-400.0, 300.0)).locking_for(0.3));
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "Knockback", alias = "Impulse", alias = "ExternalImpulse")]
#[doc(alias = "AddForce")]
pub struct Launch {
    across: Option<f32>,
    up: f32,
    is_height: bool,
    pub(crate) lock_time: f32,
    pub(crate) refills: bool,
}

impl Launch {
    /// Leaves at this velocity, along the world's axes.
    pub const fn velocity(velocity: Vec2) -> Self {
        Self { is_height: false, ..Self::height(velocity.y).across(velocity.x) }
    }

    /// Rises this far under the tuning's gravity, and keeps its sideways speed.
    pub const fn height(height: f32) -> Self {
        Self { across: None, up: height, is_height: true, lock_time: 0.0, refills: false }
    }

    /// Leaves with this sideways speed. After [`Self::height`], that is to the body's own right.
    #[must_use]
    pub const fn across(self, speed: f32) -> Self {
        Self { across: Some(speed), ..self }
    }

    /// Ignores the character's input for this many seconds, in which it does not brake either.
    #[must_use]
    pub const fn locking_for(self, seconds: f32) -> Self {
        Self { lock_time: seconds, ..self }
    }

    /// Gives back the character's air jumps, and what its moves have used up.
    #[must_use]
    pub const fn refilling(self) -> Self {
        Self { refills: true, ..self }
    }

    pub(super) fn speed(self, gravity: f32) -> f32 {
        let up = if self.is_height { (2.0 * gravity * self.up).abs().sqrt() } else { self.up };
        vec2(self.across.unwrap_or_default(), up).length()
    }

    pub(crate) fn is_lower_than(self, height: f32) -> bool {
        self.is_height && self.up < height
    }

    pub(crate) fn throw(self, body: &mut BodyView, rules: &Rules) {
        body.state.leave_floor(body.grounded, body.velocity, rules);
        let given = body.frame().to_body(vec2(self.across.unwrap_or_default(), self.up));
        let (across, up) = match self.is_height {
            true => (self.across, rules.speed_to_rise(self.up)),
            false => (Some(given.x), given.y),
        };
        (body.velocity.y, body.state.momentum.y) = (up, 0.0);
        if let Some(across) = across {
            (body.velocity.x, body.state.momentum.x) = (across, 0.0);
        }
    }
}

impl EntityCommand for Launch {
    type Out = ();

    fn apply(self, mut entity: EntityWorldMut) {
        if let Some(mut state) = entity.get_mut::<BodyState>() {
            state.launch(self);
        }
    }
}
