//! Named buttons.

use bevy::prelude::*;

use crate::{
    character::{intent::Intent, stopwatch::Stopwatch},
    symbol::Symbol,
    tuning::move_set::MoveSet,
};

/// A replay's words for the directions, and its marks before a button's name. No name may clash
/// with them.
pub(crate) const DIRECTIONS: [&str; 4] = ["left", "right", "up", "down"];
pub(crate) const TAP: &str = "tap_";
pub(crate) const HOLD: &str = "hold_";

/// A button in an [`Intent`](crate::Intent). Its name is its word in a replay.
///
/// Tell the plugin about a game's own button, with
/// [`PlatformerPlugin::with_button`](crate::PlatformerPlugin::with_button) or in
/// [`Move::BUTTONS`](crate::moves::Move::BUTTONS).
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// const ATTACK: ActionButton = ActionButton::new("attack");
///
/// let plugin = PlatformerPlugin::default().with_button(ATTACK);
/// let controls = PlayerControls::default().with_button(ATTACK, &[KeyCode::KeyF], &[]);
///
/// fn attack(players: Query<&Intent>) {
///     for _ in players.iter().filter(|intent| intent.pressed(ATTACK)) {
///         info!("attack");
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub struct ActionButton {
    name: Symbol,
    /// Its place in [`Self::BUILT_IN`], which saves comparing names in each tick.
    pub(crate) built_in: Option<u8>,
}

impl ActionButton {
    /// Starts a jump when pressed. Releasing it early makes the jump lower.
    pub const JUMP: Self = Self { name: Symbol("jump"), built_in: Some(0) };
    /// Starts a dash when pressed, if that move is on.
    pub const DASH: Self = Self { name: Symbol("dash"), built_in: Some(1) };
    /// Makes the character run faster while held, if that move is on.
    pub const SPRINT: Self = Self { name: Symbol("sprint"), built_in: Some(2) };
    /// Holds on to a wall.
    pub const GRAB: Self = Self { name: Symbol("grab"), built_in: Some(3) };
    pub(crate) const BUILT_IN: [Self; 4] = [Self::JUMP, Self::DASH, Self::SPRINT, Self::GRAB];

    /// The button that has this name: lower-case letters, digits and underscores.
    pub const fn new(name: &'static str) -> Self {
        match name.as_bytes() {
            b"jump" => Self::JUMP,
            b"dash" => Self::DASH,
            b"sprint" => Self::SPRINT,
            b"grab" => Self::GRAB,
            _ => Self { name: Symbol(name), built_in: None },
        }
    }

    /// The word that stands for it in a replay, such as `jump`.
    pub const fn name(self) -> &'static str {
        self.name.0
    }
}

/// When each button was last pressed, unless that press has been used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Presses([Stopwatch; ActionButton::BUILT_IN.len() + MoveSet::MAX_BUTTONS]);

impl Presses {
    #[inline]
    pub fn note(&mut self, intent: &Intent, moves: &MoveSet) {
        let note = |(since, button): (&mut Stopwatch, ActionButton)| {
            if intent.pressed(button) { *since = Stopwatch::NOW } else { since.tick() }
        };
        let (built_in, others) = self.0.split_at_mut(ActionButton::BUILT_IN.len());
        built_in.iter_mut().zip(ActionButton::BUILT_IN).for_each(note);
        if !moves.buttons.is_empty() {
            others.iter_mut().zip(moves.game_buttons()).for_each(note);
        }
    }

    /// `None` for a button that the set lacks.
    #[inline]
    pub fn of(&mut self, button: ActionButton, moves: &MoveSet) -> Option<&mut Stopwatch> {
        let search = || moves.buttons().position(|known| known == button);
        self.0.get_mut(button.built_in.map(usize::from).or_else(search)?)
    }
}
