//! The built-in keyboard and gamepad source of [`Intent`].

use bevy::prelude::*;

use crate::{
    body::{Body, state::BodyState},
    character::{button::ActionButton, intent::Intent},
    ecs::compat::OnRemove,
    tick::parallel,
};

/// Fills this character's [`Intent`] from the keyboard and gamepads.
///
/// The default takes the arrows, WASD, Space to jump, X or Shift to dash, Z to sprint, C to grab,
/// and any gamepad. For two local players:
///
/// ```
/// # use {bevy::prelude::*, bevy_coyote::prelude::*};
/// let one = PlayerControls::wasd().with_gamepad(GamepadChoice::Nth(0));
/// let mut two = PlayerControls::arrows().with_gamepad(GamepadChoice::Nth(1));
/// two.jump.keys.push(KeyCode::Numpad0);
/// ```
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Default)]
#[require(Intent)]
#[non_exhaustive]
#[doc(alias = "InputMap", alias = "keyboard", alias = "gamepad")]
pub struct PlayerControls {
    /// Runs left. By default, the left arrow or A.
    pub left: Binding,
    /// Runs right. By default, the right arrow or D.
    pub right: Binding,
    /// Climbs, and aims a dash up. By default, the up arrow or W.
    pub up: Binding,
    /// Points down. With jump, it drops through a one-way platform.
    pub down: Binding,
    /// Starts a jump, which is higher if this stays held. By default, Space.
    pub jump: Binding,
    /// Dashes, where the tuning allows it.
    pub dash: Binding,
    /// Sprints, where the tuning allows it.
    pub sprint: Binding,
    /// Holds on to a wall, where the tuning allows it.
    pub grab: Binding,
    /// The game's own buttons.
    pub others: Vec<(ActionButton, Binding)>,
    /// Which gamepad to read.
    pub gamepad: GamepadChoice,
    /// The horizontal and vertical axes of the stick that moves, if one does.
    pub stick: Option<[GamepadAxis; 2]>,
    /// A stick axis counts as zero up to this tilt, and grows from zero beyond it.
    pub dead_zone: f32,
    /// Whether the directions are those of the character's own [frame](crate::CardinalDir), for a game
    /// whose camera turns with gravity. By default they are the screen's: right is the world's right.
    #[reflect(default)]
    pub is_body_relative: bool,
}

/// The keys and gamepad buttons for one action. Any one of them triggers it.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[doc(alias = "KeyBinding")]
pub struct Binding {
    /// Keys, by their place on the keyboard.
    pub keys: Vec<KeyCode>,
    /// Buttons on the gamepad that [`PlayerControls::gamepad`] chooses.
    pub buttons: Vec<GamepadButton>,
}

/// Which gamepad a [`PlayerControls`] reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum GamepadChoice {
    /// Every connected gamepad.
    #[default]
    Any,
    /// The gamepad that first connected in this place, counted from 0. Unplugging one does not
    /// renumber the others.
    Nth(usize),
    /// The gamepad on this entity.
    Entity(Entity),
    /// No gamepad.
    None,
}

/// While true, [`PlayerControls`] ignore the keyboard. Set it while the player types.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Resource, Default)]
pub struct KeyboardCaptured(pub bool);

impl Binding {
    /// A binding to these keys and buttons.
    pub fn new(keys: &[KeyCode], buttons: &[GamepadButton]) -> Self {
        Self { keys: keys.to_vec(), buttons: buttons.to_vec() }
    }
}

impl Default for PlayerControls {
    fn default() -> Self {
        use KeyCode::*;
        Self::from_keys([
            &[ArrowLeft, KeyA],
            &[ArrowRight, KeyD],
            &[ArrowUp, KeyW],
            &[ArrowDown, KeyS],
            &[Space],
            &[KeyX, ShiftLeft, ShiftRight],
            &[KeyZ],
            &[KeyC],
        ])
        .with_gamepad(GamepadChoice::Any)
    }
}

impl PlayerControls {
    /// WASD, with Space to jump, the left Shift to dash, Q to sprint and E to grab. It has no
    /// gamepad.
    pub fn wasd() -> Self {
        use KeyCode::*;
        Self::from_keys([
            &[KeyA],
            &[KeyD],
            &[KeyW],
            &[KeyS],
            &[Space],
            &[ShiftLeft],
            &[KeyQ],
            &[KeyE],
        ])
    }

    /// The arrows, with Enter to jump, the right Shift to dash, `/` to sprint and `.` to grab. It
    /// has no gamepad.
    pub fn arrows() -> Self {
        use KeyCode::*;
        Self::from_keys([
            &[ArrowLeft],
            &[ArrowRight],
            &[ArrowUp],
            &[ArrowDown],
            &[Enter],
            &[ShiftRight],
            &[Slash],
            &[Period],
        ])
    }

    /// Reads this gamepad.
    #[must_use]
    pub fn with_gamepad(self, gamepad: GamepadChoice) -> Self {
        Self { gamepad, ..self }
    }

    /// Reads directions in the character's own frame, for a camera that turns with gravity.
    #[must_use]
    pub fn body_relative(self) -> Self {
        Self { is_body_relative: true, ..self }
    }

    /// Binds a button to these keys and gamepad buttons, in place of any that it had.
    #[must_use]
    pub fn with_button(
        mut self,
        button: ActionButton,
        keys: &[KeyCode],
        gamepad_buttons: &[GamepadButton],
    ) -> Self {
        let binding = Binding::new(keys, gamepad_buttons);
        self.others.retain(|(other, _)| *other != button);
        match button.built_in {
            Some(place) => {
                *[&mut self.jump, &mut self.dash, &mut self.sprint, &mut self.grab]
                    [usize::from(place)] = binding
            }
            None => self.others.push((button, binding)),
        }
        self
    }

    fn buttons(&self) -> impl Iterator<Item = (ActionButton, &Binding)> {
        let built_in = ActionButton::BUILT_IN.into_iter().zip([
            &self.jump,
            &self.dash,
            &self.sprint,
            &self.grab,
        ]);
        built_in.chain(self.others.iter().map(|(button, binding)| (*button, binding)))
    }

    fn from_keys([left, right, up, down, jump, dash, sprint, grab]: [&[KeyCode]; 8]) -> Self {
        Self {
            left: Binding::new(left, &[GamepadButton::DPadLeft]),
            right: Binding::new(right, &[GamepadButton::DPadRight]),
            up: Binding::new(up, &[GamepadButton::DPadUp]),
            down: Binding::new(down, &[GamepadButton::DPadDown]),
            jump: Binding::new(jump, &[GamepadButton::South]),
            dash: Binding::new(dash, &[GamepadButton::West]),
            sprint: Binding::new(sprint, &[GamepadButton::LeftTrigger2]),
            grab: Binding::new(grab, &[GamepadButton::RightTrigger2]),
            others: Vec::new(),
            gamepad: GamepadChoice::None,
            stick: Some([GamepadAxis::LeftStickX, GamepadAxis::LeftStickY]),
            dead_zone: 0.2,
            is_body_relative: false,
        }
    }

    fn tilt(&self, pad: &Gamepad) -> Vec2 {
        // A stick pushed hard into a diagonal should still count as nearly full.
        const FULL_TILT: f32 = 0.9;
        let dead_zone = self.dead_zone.clamp(0.0, FULL_TILT - 0.01);
        let Some(stick) = self.stick else { return Vec2::ZERO };
        Vec2::from(stick.map(|axis| {
            let raw = pad.get(axis).unwrap_or(0.0);
            raw.signum() * ((raw.abs() - dead_zone) / (FULL_TILT - dead_zone)).clamp(0.0, 1.0)
        }))
    }
}

/// Gamepads in the order that they first connected.
#[derive(Resource, Default)]
pub(crate) struct GamepadOrder(Vec<Entity>);

pub(crate) fn read_controls(
    keyboard: Option<Res<ButtonInput<KeyCode>>>,
    captured: Res<KeyboardCaptured>,
    gamepads: Query<(Entity, &Gamepad)>,
    mut order: ResMut<GamepadOrder>,
    mut players: Query<(&PlayerControls, &mut Intent, Option<(&Body, &BodyState)>)>,
) {
    for (entity, _) in &gamepads {
        if !order.0.contains(&entity) {
            order.0.push(entity);
        }
    }
    let keyboard = keyboard.as_deref().filter(|_| !captured.0);

    for (controls, mut intent, body) in &mut players {
        let pads = || {
            gamepads.iter().filter_map(|(entity, pad)| {
                let is_ours = match controls.gamepad {
                    GamepadChoice::Any => true,
                    GamepadChoice::Nth(place) => order.0.get(place) == Some(&entity),
                    GamepadChoice::Entity(chosen) => chosen == entity,
                    GamepadChoice::None => false,
                };
                is_ours.then_some(pad)
            })
        };
        let held = |binding: &Binding| {
            keyboard.is_some_and(|keys| keys.any_pressed(binding.keys.iter().copied()))
                || pads().any(|pad| pad.any_pressed(binding.buttons.iter().copied()))
        };
        let pressed = |binding: &Binding| {
            keyboard.is_some_and(|keys| keys.any_just_pressed(binding.keys.iter().copied()))
                || pads().any(|pad| pad.any_just_pressed(binding.buttons.iter().copied()))
        };
        let direction = |is_on: &dyn Fn(&Binding) -> bool| {
            let axis = |less, more| f32::from(is_on(more)) - f32::from(is_on(less));
            vec2(axis(&controls.left, &controls.right), axis(&controls.down, &controls.up))
        };
        let stick: Vec2 = pads().map(|pad| controls.tilt(pad)).sum();
        let body = body.filter(|_| !controls.is_body_relative);
        let frame = body.map_or(default(), |(body, state)| state.frame(body));

        // Presses go in first, so that one which also ended within this frame leaves a tap.
        intent.set_movement(
            frame.to_body(direction(&|binding| held(binding) || pressed(binding)) + stick),
        );
        intent.set_movement(frame.to_body(direction(&held) + stick));
        for (button, binding) in controls.buttons() {
            if pressed(binding) {
                intent.set_button(button, false);
                intent.set_button(button, true);
            }
            // A key that was already down, as when typing ends, is not a press.
            let is_still_held = intent.held(button) && held(binding);
            intent.set_button(button, is_still_held);
        }
    }
}

/// The keys were read before the body turned, and mean the same on the screen after it.
pub(crate) fn keep_screen_directions(
    mut players: Query<(&PlayerControls, &mut Intent, &Body, &BodyState)>,
) {
    for (controls, mut intent, body, state) in &mut players {
        if let Some(old) = state.events.turned_from.filter(|_| !controls.is_body_relative) {
            intent.turn(old, body.falls);
        }
    }
}

/// Lets go of everything, so that a character does not run on once its controls are removed.
pub(crate) fn release_controls(removed: OnRemove<PlayerControls>, mut intents: Query<&mut Intent>) {
    if let Ok(mut intent) = intents.get_mut(removed.entity) {
        *intent = Intent::default();
    }
}

pub(crate) fn forget_taps(mut intents: Query<&mut Intent>) {
    parallel::for_each(&mut intents, |mut intent| {
        if intent.has_taps() {
            intent.forget_taps();
        }
    });
}
