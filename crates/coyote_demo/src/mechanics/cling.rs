//! The game's own move: hanging from roots, and going along under them. Roots are any ceiling whose
//! `grip` is above 1. The panel, replays and the reach check know the move from this file alone.

use bevy::prelude::*;
// Bevy's prelude has a `Move` too, so this one is imported by name.
use bevy_coyote::{
    moves::{Move, *},
    prelude::*,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Cling {
    speed: f32,
    reach: f32,
}

impl Default for Cling {
    fn default() -> Self {
        Self { speed: 100.0, reach: 4.0 }
    }
}

impl Move for Cling {
    const NAME: &str = "cling";
    const HELP: &str = "A jump at hanging roots holds on to them. Down or jump lets go.";
    const TILE_SIZE: f32 = 16.0;
    const KEYS: &[MoveKey<Self>] = &[
        MoveKey::number("speed", "Cling speed", Unit::Speed, |cling: &mut Self| &mut cling.speed)
            .help("How fast it goes along under roots."),
        MoveKey::number("reach", "Cling reach", Unit::Distance, |cling: &mut Self| {
            &mut cling.reach
        })
        .help("How far above its head it can catch them.")
        .usual(0.0..=1.0),
    ];
    /// Whether it has let go of the roots that are still in reach.
    type Memory = bool;

    fn update(&self, mover: &mut Mover, has_let_go: &mut bool) {
        let Some(gap) = self.gap_to_roots(mover) else { return *has_let_go = false };
        let is_clinging = mover.has_control();
        *has_let_go |= mover.holds_down() || is_clinging && mover.take_press(ActionButton::JUMP);
        if *has_let_go || mover.is_controlled() && !is_clinging {
            return;
        }
        mover.hold_on();
        mover.fly_at(vec2(mover.input().x * self.speed, gap / mover.dt()));
        mover.face(mover.input().x);
        mover.refill();
        mover.show(MovementState::Custom);
    }

    fn search_hints(&self, mover: &Mover, _: &bool, hints: &mut SearchHints) {
        if mover.has_control() {
            hints.try_input(Trial::Down, Effort::Coarse);
            (hints.is_anchor, hints.is_resting) = (true, true);
        }
    }

    fn search_range(&self, _: &Mover, range: &mut MoveRange) {
        (range.top_speed, range.climbs) = (self.speed, true);
    }
}

impl Cling {
    fn gap_to_roots(&self, mover: &Mover) -> Option<f32> {
        if mover.is_grounded() {
            return None;
        }
        let head = 0.5 * mover.size().y;
        let hit = mover.cast_ray(mover.position(), Dir2::Y, head + self.reach)?;
        (mover.surface_of(&hit).grip > 1.0).then_some((hit.distance - head).max(0.0))
    }
}
