use bevy::prelude::*;

/// What a [`Character`](crate::Character) is asked to do. A keyboard, an AI, a replay and the
/// network all fill it in the same way.
///
/// Say what is held, as often as you like. It stays held until you say otherwise, and a tap that
/// starts and ends between two ticks still counts for one tick.
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// fn hop_to_the_right(mut frogs: Query<(&mut Intent, &Grounded)>) {
///     for (mut intent, grounded) in &mut frogs {
///         intent.set_movement(Vec2::X);
///         intent.set_jump(grounded.is_grounded());
///     }
/// }
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
pub struct Intent {
    held: Vec2,
    /// On each axis, a push that no tick has read yet.
    tapped: Vec2,
    pub(crate) jump: Button,
    pub(crate) dash: Button,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub(crate) struct Button {
    pub is_held: bool,
    /// Pressed, and no tick has read that yet.
    pub is_tapped: bool,
}

impl Button {
    #[inline]
    fn set(&mut self, is_held: bool) {
        self.is_tapped |= is_held && !self.is_held;
        self.is_held = is_held;
    }
}

impl Intent {
    /// Sets the direction that is held: x runs, and y beyond ±0.5 is up or down. Each axis is
    /// limited to -1..=1, and NaN counts as 0.
    #[inline]
    pub fn set_movement(&mut self, movement: Vec2) {
        let movement = Vec2::select(movement.is_nan_mask(), Vec2::ZERO, movement);
        let movement = movement.clamp(Vec2::NEG_ONE, Vec2::ONE);
        for axis in 0..2 {
            let new = movement[axis];
            let is_new_push = new != 0.0 && new * self.held[axis] <= 0.0;
            let is_harder = new * self.tapped[axis] > self.tapped[axis] * self.tapped[axis];
            if is_new_push || is_harder {
                self.tapped[axis] = new;
            }
        }
        self.held = movement;
    }

    /// Sets whether jump is held. Going from up to down is a press.
    #[inline]
    pub fn set_jump(&mut self, held: bool) {
        self.jump.set(held);
    }

    /// Sets whether dash is held. Going from up to down is a press.
    #[inline]
    pub fn set_dash(&mut self, held: bool) {
        self.dash.set(held);
    }

    /// Lets go of everything, and forgets the taps that no tick has read. To overrule a player, as
    /// in a cutscene, call this before the setters.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// The direction that the next tick will see.
    pub fn movement(&self) -> Vec2 {
        Vec2::select(self.held.cmpeq(Vec2::ZERO), self.tapped, self.held)
    }

    /// Whether jump is held.
    pub fn jump_held(&self) -> bool {
        self.jump.is_held
    }

    /// Whether jump was pressed since the last tick.
    pub fn jump_pressed(&self) -> bool {
        self.jump.is_tapped
    }

    /// Whether dash is held.
    pub fn dash_held(&self) -> bool {
        self.dash.is_held
    }

    /// Whether dash was pressed since the last tick.
    pub fn dash_pressed(&self) -> bool {
        self.dash.is_tapped
    }

    pub(crate) fn of(movement: Vec2, jump: Button, dash: Button) -> Self {
        Self { held: movement, tapped: Vec2::ZERO, jump, dash }
    }

    /// An intent that the next tick cannot tell from this one, in the form that a replay keeps.
    pub(crate) fn as_read(&self) -> Self {
        Self::of(self.movement(), self.jump, self.dash)
    }

    pub(crate) fn forget_taps(&mut self) {
        (self.tapped, self.jump.is_tapped, self.dash.is_tapped) = (Vec2::ZERO, false, false);
    }
}

pub(crate) fn forget_taps(mut intents: Query<&mut Intent>) {
    for mut intent in &mut intents {
        if intent.jump.is_tapped || intent.dash.is_tapped || intent.tapped != Vec2::ZERO {
            intent.forget_taps();
        }
    }
}
