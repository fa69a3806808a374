//! The trait that every move is written on.

use std::{fmt::Debug, panic::RefUnwindSafe};

use bevy::prelude::*;

use crate::{
    character::{
        button::ActionButton,
        hints::{Effort, MoveRange, SearchHints, Trial},
        intent::Intent,
        memory::{MoveMemory, magnitudes},
        mover::Mover,
    },
    tuning::move_key::MoveKey,
};

/// Something that a character can do. The type holds the move's tuning, and its `Default` gives the
/// first values.
///
/// The game, the previews and the reach search all run these functions, and may run a tick more
/// than once. So they must depend on their arguments alone.
///
/// Bevy's prelude has a `Move` too, so import this one by name.
///
/// ```
/// use {bevy::prelude::*, bevy_coyote::{moves::{Move, *}, prelude::*}};
///
/// #[derive(Clone, Debug, PartialEq)]
/// struct Hover {
///     time: f32,
/// }
///
/// impl Default for Hover {
///     fn default() -> Self {
///         Self { time: 0.8 }
///     }
/// }
///
/// const HOVER: ActionButton = ActionButton::new("hover");
///
/// impl Move for Hover {
///     const NAME: &str = "hover";
///     const KEYS: &[MoveKey<Self>] =
///         &[MoveKey::number("time", "Hover time", Unit::Time, |hover| &mut hover.time)];
///     const BUTTONS: &[ActionButton] = &[HOVER];
///     /// The ticks that it has hovered for since it last landed.
///     type Memory = u32;
///
///     fn update(&self, mover: &mut Mover, ticks: &mut u32) {
///         let is_free = !mover.is_grounded() && !mover.is_controlled();
///         if is_free && mover.is_held(HOVER) && *ticks < mover.ticks_in(self.time) {
///             *ticks += 1;
///             mover.set_velocity(mover.velocity().with_y(0.0));
///             mover.scale_gravity(0.0);
///             mover.show(MovementState::Custom);
///         }
///     }
///
///     fn refill(ticks: &mut u32) {
///         *ticks = 0;
///     }
/// }
///
/// App::new().add_plugins((MinimalPlugins, PlatformerPlugin::default().with_move::<Hover>()));
/// ```
#[doc(alias = "TnuaAction", alias = "CustomMove")]
pub trait Move:
    Clone + Debug + Default + PartialEq + RefUnwindSafe + Send + Sync + 'static
{
    /// The name of its table, its ability and its group of sliders: lower-case letters, digits and
    /// underscores.
    const NAME: &'static str;
    /// A sentence or two for the tooltip of its switch.
    const HELP: &'static str = "";
    /// Its values. The kit adds the key `enabled`.
    const KEYS: &'static [MoveKey<Self>] = &[];
    /// The buttons that it reads, apart from jump.
    const BUTTONS: &'static [ActionButton] = &[];
    /// The tile size that its default values suit. They are scaled to each tuning's.
    const TILE_SIZE: f32 = 32.0;
    /// Whether it asks for walls. `false` saves a little time in each tick.
    const FEELS_WALLS: bool = true;

    /// What it remembers for each character. Use `()` for nothing.
    type Memory: MoveMemory;

    /// Runs in the `Jump` stage of each tick, while the move is on and unlocked. A game's moves run
    /// after the built-in ones, in the order that they were added.
    fn update(&self, mover: &mut Mover, memory: &mut Self::Memory);

    /// Runs in place of [`update`](Self::update) once the move is off or locked, for as long as it
    /// has control or its memory is not the default. By default, the move stops at once.
    fn wind_down(&self, _mover: &mut Mover, memory: &mut Self::Memory) {
        *memory = default();
    }

    /// Gives back what the move uses up. It runs on a floor, a ladder and a ledge, in water, and at
    /// each [`CharacterState::refill`](crate::CharacterState::refill).
    fn refill(_memory: &mut Self::Memory) {}

    /// Runs when the jump that this move [offered](Mover::offer_jump) starts. The character has let
    /// go of everything, and gets its upward speed next.
    fn jumped(&self, _mover: &mut Mover, _memory: &mut Self::Memory) {}

    /// Runs in place of [`update`](Self::update) while a [`Frozen`](crate::Frozen) character is in
    /// this move's control. Return the velocity of what it holds on to, and it is carried with
    /// that.
    fn while_frozen(&self, _mover: &Mover, _memory: &mut Self::Memory) -> Option<Vec2> {
        None
    }

    /// Tells the reach search which inputs matter in the next tick. By default it tries all of them
    /// everywhere, which is slow.
    fn search_hints(&self, mover: &Mover, memory: &Self::Memory, hints: &mut SearchHints) {
        let directions = [Trial::Up, Trial::Down, Trial::UpWithJump, Trial::DownWithJump];
        let buttons = Self::BUTTONS.iter().chain([&ActionButton::JUMP]);
        for trial in buttons.copied().map(Trial::Hold).chain(directions) {
            hints.try_input(trial, Effort::Coarse);
        }
        magnitudes(*memory).for_each(|magnitude| hints.keep_apart(magnitude));
        hints.reach = f32::INFINITY;
        hints.is_waiting |= mover.has_control() || *memory != default();
    }

    /// Tells the reach search how far the move can take a character. By default the search assumes
    /// nothing, not even that walls stop it.
    fn search_range(&self, _mover: &Mover, range: &mut MoveRange) {
        range.is_unknown = true;
    }

    /// Plays the move for its arc in the panel. It runs before each tick of a running jump, with
    /// the seconds since the top of that jump. By default, its buttons are held from the top on.
    fn preview(&self, since_apex: Option<f32>, intent: &mut Intent) {
        for &button in Self::BUTTONS {
            intent.set_button(button, since_apex.is_some());
        }
    }
}
