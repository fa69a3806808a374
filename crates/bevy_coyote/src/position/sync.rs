//! What the plugin knows of a `Transform`, to tell its own writes from those of the game.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};

use crate::position::{Position, Stride, space::parent_space_in};

/// How an entity's `Transform` stands with its `Position`. A scene holds it too, or the drawn place
/// in that scene would be taken for a teleport.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[component(on_add = seed_position)]
pub(crate) struct TransformSync {
    /// The x and y that the plugin last saw or wrote. Any other value is the game's doing.
    pub local: Vec2,
    /// The position last taken from the `Transform`, which leads for as long as `Position` still
    /// holds it: until a body's first tick, or while the game moves a solid by its `Transform`.
    pub taken: Option<Vec2>,
    #[reflect(ignore, clone)]
    pub writes: Writes,
    is_seeded: bool,
}

impl TransformSync {
    /// Ends the `Transform`'s lead if something else has set the position.
    pub fn yield_to(&mut self, position: Vec2) {
        self.taken = self.taken.filter(|&taken| same(taken, position));
    }

    pub fn is_led_by_transform(&self) -> bool {
        self.taken.is_some()
    }
}

/// So that `Position` reads right from the moment of the spawn.
fn seed_position(mut world: DeferredWorld, context: HookContext) {
    let entity = context.entity;
    let is_new = world.get::<TransformSync>(entity).is_some_and(|shown| !shown.is_seeded);
    let Some(transform) = world.get::<Transform>(entity).copied().filter(|_| is_new) else {
        return;
    };
    let seed = parent_space_in(&world, entity).transform_point3(transform.translation).xy();
    let mut taken = None;
    if let Some(mut position) = world.get_mut::<Position>(entity).filter(|p| p.0 == Vec2::ZERO) {
        position.0 = seed;
        taken = Some(seed);
    }
    let start =
        world.get::<Position>(entity).map(|position| position.0).filter(|start| start.is_finite());
    if let Some(mut stride) = world.get_mut::<Stride>(entity).filter(|stride| !stride.is_known) {
        (stride.from, stride.to) = (start.unwrap_or_default(), start.unwrap_or_default());
    }
    if let Some(mut shown) = world.get_mut::<TransformSync>(entity) {
        (shown.local, shown.taken, shown.is_seeded) = (transform.translation.xy(), taken, true);
    }
}

pub(crate) fn same(a: Vec2, b: Vec2) -> bool {
    a.to_array().map(f32::to_bits) == b.to_array().map(f32::to_bits)
}

/// This many writes are a habit, if each comes within `LONGEST_GAP` seconds of the last.
const HABIT: u8 = 5;
const LONGEST_GAP: f32 = 0.2;

/// The game's latest run of writes to one body's `Transform`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Writes {
    count: u8,
    last_at: f32,
}

impl Writes {
    /// Counts a write, and says whether it is the one to report.
    pub fn add(&mut self, now: f32) -> bool {
        if self.count == HABIT {
            return false;
        }
        let count = if now - self.last_at <= LONGEST_GAP { self.count + 1 } else { 1 };
        *self = Self { count, last_at: now };
        count == HABIT
    }
}

/// How an entity's `Transform` stands with its [`Turning`](crate::Turning).
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Default)]
pub(crate) struct RotationSync {
    /// The rotation that the plugin last saw or wrote. Any other value is the game's doing.
    pub local: Quat,
    /// The angle last taken from the `Transform`, which leads for as long as the angle stays so.
    pub taken: Option<f32>,
    /// The rotation as of the last tick, which places the entity's children.
    pub at_tick: Option<Quat>,
}
