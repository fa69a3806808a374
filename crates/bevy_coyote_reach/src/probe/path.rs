//! How far along a known path an attempt is.

use bevy::prelude::*;

use super::Prober;
use crate::state::State;

/// How much more the way that is left counts than the way that was come.
const GREED: f32 = 3.0;
/// A state within this many units of a point of the path has got that far.
const ON_PATH: f32 = 0.6;

impl Prober {
    /// Moves a state's tag on to the last point that it is at, up to the point `last`. Returns what
    /// the rest of the path adds to its priority. The path has a point for each tick.
    pub fn advance_along(&self, path: &[Vec2], last: usize, state: &mut State) -> u32 {
        let (at, near) = (state.actor.position.0, ON_PATH * self.scale.unit);
        let is_near = |point: &Vec2| point.distance_squared(at) < near * near;
        state.tag += path[state.tag as usize..=last].iter().rposition(is_near).unwrap_or(0) as u32;
        let pace = self.scale.top_speed * self.timeline.world.rules.timestep().as_secs_f32();
        let left =
            (path.len() - state.tag as usize) as f32 + path[state.tag as usize].distance(at) / pace;
        (GREED * left) as u32
    }
}
