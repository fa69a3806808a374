//! How a mechanic says what is to be seen and heard. With no window, nothing listens.

use bevy::prelude::*;

/// A sound, and a burst of particles at a place.
#[derive(Message, Clone, Copy)]
pub struct Effect(pub Cue, pub Vec2);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Jump,
    Land,
    Dash,
    Coin,
    Bump,
    Break,
    Stomp,
    Spring,
    Hurt,
    Checkpoint,
    Power,
    Goal,
    Puff,
    Splash,
    Door,
    Menu,
}

/// A line across the screen. `{jump}` and the like become the names of buttons.
#[derive(Message)]
pub struct Announcement(pub String);

/// A picture in `assets/sprites`, which `coyote_art` makes.
#[derive(Clone, Copy, PartialEq)]
pub struct Sheet {
    pub name: &'static str,
    pub frame_size: UVec2,
}

impl Sheet {
    pub const THINGS: Self = Self::new("things", 16, 16);
    pub const COYOTE: Self = Self::new("coyote", 24, 24);
    pub const LIFT: Self = Self::new("lift", 48, 8);
    pub const BOAT: Self = Self::new("boat", 64, 12);
    pub const FLAG: Self = Self::new("flag", 16, 32);
    pub const DEN: Self = Self::new("den", 32, 32);
    pub const GATE: Self = Self::new("gate", 16, 48);
    pub const WHEEL: Self = Self::new("wheel", 64, 64);
    pub const ALL: [Self; 8] = [
        Self::THINGS,
        Self::COYOTE,
        Self::LIFT,
        Self::BOAT,
        Self::FLAG,
        Self::DEN,
        Self::GATE,
        Self::WHEEL,
    ];

    const fn new(name: &'static str, width: u32, height: u32) -> Self {
        Self { name, frame_size: UVec2::new(width, height) }
    }

    pub const fn look(self, frames: &'static [usize]) -> Look {
        Look { sheet: self, frames, rate: 8.0, repeats: true, rise: 0.0, hops: false, age: 0.0 }
    }
}

/// An entity's sprite and its animation. Insert another to change it.
#[derive(Component, Clone, Copy)]
#[require(Transform, Visibility)]
pub struct Look {
    pub sheet: Sheet,
    pub frames: &'static [usize],
    /// Frames a second.
    pub rate: f32,
    pub repeats: bool,
    /// How far the sprite's centre is above the entity.
    pub rise: f32,
    pub hops: bool,
    pub age: f32,
}

impl Look {
    pub const fn at_rate(self, rate: f32) -> Self {
        Self { rate, ..self }
    }

    /// Stays on its last frame.
    pub const fn once(self) -> Self {
        Self { repeats: false, ..self }
    }

    /// Starts with a little hop, as a block does when it is hit.
    pub const fn hopping(self) -> Self {
        Self { hops: true, ..self }
    }

    /// Lines its bottom up with that of a box this high.
    pub const fn standing(self, height: f32) -> Self {
        Self { rise: 0.5 * (self.sheet.frame_size.y as f32 - height), ..self }
    }

    /// Lines its top up with that of a box this high.
    pub const fn hanging(self, height: f32) -> Self {
        Self { rise: -self.standing(height).rise, ..self }
    }
}
