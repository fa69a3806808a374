//! The smallest move of your own: hold jump while falling to glide.
//!
//! The built-in `[glide]` does much the same. For a move with a button and memory, see `grapple`.

#[expect(dead_code, reason = "this example brings its own `PlatformerPlugin`")]
mod outlines;

use bevy::prelude::*;
use bevy_coyote::{
    moves::{Move, *},
    prelude::*,
};

#[derive(Clone, Debug, PartialEq)]
struct Wings {
    fall: f32,
}

impl Default for Wings {
    fn default() -> Self {
        Self { fall: 70.0 }
    }
}

impl Move for Wings {
    const NAME: &str = "wings";
    const KEYS: &[MoveKey<Self>] =
        &[MoveKey::number("fall", "Fall speed", Unit::Speed, |wings| &mut wings.fall)];
    type Memory = ();

    fn update(&self, mover: &mut Mover, _: &mut ()) {
        if mover.is_held(ActionButton::JUMP) && mover.velocity().y < 0.0 {
            mover.limit_fall(self.fall);
            mover.scale_run_speed(1.2);
            mover.show_in_place_of(MovementState::Fall, MovementState::Custom);
        }
    }
}

fn main() {
    let platformer = PlatformerPlugin::default().with_move::<Wings>();
    outlines::with_platformer("Hold Space while falling to glide", platformer)
        .add_systems(Startup, setup)
        .add_systems(Update, draw_wings)
        .run();
}

fn setup(mut commands: Commands) {
    let player = (Character, PlayerControls::default(), Body::new(24.0, 32.0));
    commands.spawn((player, Position(vec2(-380.0, 250.0))));
    commands.spawn((Solid::rectangle(4000.0, 32.0), Transform::from_xyz(0.0, -200.0, 0.0)));
    let ledges = [(-380.0, 200.0), (380.0, 120.0), (-280.0, 105.0), (-380.0, 5.0), (-280.0, -95.0)];
    for (x, y) in ledges {
        commands.spawn((Solid::rectangle(120.0, 12.0).one_way(), Transform::from_xyz(x, y, 0.0)));
    }
}

fn draw_wings(mut gizmos: Gizmos, gliders: Query<(&Transform, &MovementState)>) {
    for (transform, _) in gliders.iter().filter(|(_, state)| **state == MovementState::Custom) {
        let wing = [vec2(-30.0, 20.0), vec2(0.0, 32.0), vec2(30.0, 20.0)];
        gizmos.linestrip_2d(wing.map(|point| transform.translation.xy() + point), Color::WHITE);
    }
}
