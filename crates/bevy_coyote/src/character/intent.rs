use bevy::prelude::*;

use crate::{character::button::ActionButton, geometry::cardinal::CardinalDir, symbol::SymbolSet};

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
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[doc(alias = "CharacterInput", alias = "ActionState")]
pub struct Intent {
    held: Vec2,
    /// On each axis, a push that no tick has read yet.
    tapped: Vec2,
    built_in: [ButtonState; ActionButton::BUILT_IN.len()],
    /// The game's own buttons.
    others_held: SymbolSet,
    others_tapped: SymbolSet,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ButtonState {
    pub is_held: bool,
    /// Pressed, and no tick has read that yet.
    pub is_tapped: bool,
}

impl Intent {
    /// Sets the direction that is held: x runs, and y beyond ±0.5 is up or down. Both are in the
    /// character's own [frame](crate::CardinalDir). Each axis is limited to -1..=1, and NaN counts as 0.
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

    /// Sets whether jump is held. A change from `false` to `true` is a press.
    #[inline]
    pub fn set_jump(&mut self, held: bool) {
        self.set_button(ActionButton::JUMP, held);
    }

    /// Sets whether dash is held. A change from `false` to `true` is a press.
    #[inline]
    pub fn set_dash(&mut self, held: bool) {
        self.set_button(ActionButton::DASH, held);
    }

    /// Sets whether the given button is held. A change from `false` to `true` is a press.
    #[inline]
    pub fn set_button(&mut self, button: ActionButton, held: bool) {
        let old = self.state_of(button);
        let is_tapped = old.is_tapped || held && !old.is_held;
        self.set_state(button, ButtonState { is_held: held, is_tapped });
    }

    /// Lets go of everything, and forgets the taps that no tick has read. To overrule a player, as
    /// in a cutscene, call this before the setters.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Keeps its directions the same in the world, for a character that fell one way and now falls
    /// another.
    pub fn turn(&mut self, old: CardinalDir, new: CardinalDir) {
        let convert = |direction: Vec2| new.to_body(old.to_world(direction));
        (self.held, self.tapped) = (convert(self.held), convert(self.tapped));
    }

    /// The direction that the next tick will see.
    pub fn movement(&self) -> Vec2 {
        Vec2::select(self.held.cmpeq(Vec2::ZERO), self.tapped, self.held)
    }

    /// Whether jump is held.
    pub fn jump_held(&self) -> bool {
        self.held(ActionButton::JUMP)
    }

    /// Whether jump was pressed since the last tick.
    pub fn jump_pressed(&self) -> bool {
        self.pressed(ActionButton::JUMP)
    }

    /// Whether dash is held.
    pub fn dash_held(&self) -> bool {
        self.held(ActionButton::DASH)
    }

    /// Whether dash was pressed since the last tick.
    pub fn dash_pressed(&self) -> bool {
        self.pressed(ActionButton::DASH)
    }

    /// Whether a button is held.
    #[inline]
    pub fn held(&self, button: ActionButton) -> bool {
        self.state_of(button).is_held
    }

    /// Whether a button was pressed since the last tick. Read it in your fixed schedule, between
    /// [`PlatformerSystems::Input`](crate::PlatformerSystems::Input) and `Messages`, to see each
    /// press once.
    #[inline]
    #[doc(alias = "just_pressed")]
    pub fn pressed(&self, button: ActionButton) -> bool {
        self.state_of(button).is_tapped
    }

    /// The buttons that are held or were pressed: the built-in ones, and then the others by name.
    pub fn buttons(&self) -> impl Iterator<Item = ActionButton> + use<> {
        let others: SymbolSet = self.others_held.iter().chain(self.others_tapped.iter()).collect();
        let built_in = ActionButton::BUILT_IN.into_iter().zip(self.built_in);
        let used = built_in.filter(|(_, state)| *state != ButtonState::default());
        used.map(|(button, _)| button).chain(others.iter().map(ActionButton::new))
    }

    #[inline]
    pub(crate) fn state_of(&self, button: ActionButton) -> ButtonState {
        match button.built_in {
            Some(place) => self.built_in[usize::from(place)],
            None => ButtonState {
                is_held: self.others_held.contains(button.name()),
                is_tapped: self.others_tapped.contains(button.name()),
            },
        }
    }

    #[inline]
    pub(crate) fn set_state(&mut self, button: ActionButton, state: ButtonState) {
        match button.built_in {
            Some(place) => self.built_in[usize::from(place)] = state,
            None => {
                self.others_held.set(button.name(), state.is_held);
                self.others_tapped.set(button.name(), state.is_tapped);
            }
        }
    }

    pub(crate) fn moving(movement: Vec2) -> Self {
        Self { held: movement, ..default() }
    }

    /// An intent that the next tick cannot tell from this one, in the form that a replay keeps.
    pub(crate) fn as_read(&self) -> Self {
        Self { held: self.movement(), tapped: Vec2::ZERO, ..self.clone() }
    }

    #[inline]
    pub(crate) fn has_taps(&self) -> bool {
        self.tapped != Vec2::ZERO
            || self.built_in.iter().any(|button| button.is_tapped)
            || !self.others_tapped.is_empty()
    }

    #[inline]
    pub(crate) fn forget_taps(&mut self) {
        (self.tapped, self.others_tapped) = (Vec2::ZERO, SymbolSet::EMPTY);
        self.built_in.iter_mut().for_each(|button| button.is_tapped = false);
    }
}
