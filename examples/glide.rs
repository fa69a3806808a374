//! A move of your own, on the public API alone: hold jump while falling to glide.
//!
//! It reads `Intent` and `MovementState`, and lays `Modifiers` over the tuning.

mod outlines;

use bevy::prelude::*;
use bevy_coyote::prelude::*;

const GLIDING: Modifiers = Modifiers::NONE.with_max_fall_speed(0.08).with_run_speed(1.2);

#[derive(Component)]
#[require(Modifiers)]
struct Glider;

fn main() {
    outlines::app("Hold Space while falling to glide")
        .add_systems(Startup, setup)
        .add_systems(
            FixedUpdate,
            glide.after(PlatformerSystems::Input).before(PlatformerSystems::Prepare),
        )
        .add_systems(Update, draw_wings)
        .run();
}

fn setup(mut commands: Commands) {
    let player = (Character, PlayerControls::default(), Body::new(24.0, 32.0));
    commands.spawn((player, Glider, Position(vec2(-380.0, 250.0))));
    commands.spawn((Solid::rectangle(4000.0, 32.0), Transform::from_xyz(0.0, -200.0, 0.0)));
    let ledges = [(-380.0, 200.0), (380.0, 120.0), (-280.0, 105.0), (-380.0, 5.0), (-280.0, -95.0)];
    for (x, y) in ledges {
        commands.spawn((Solid::rectangle(120.0, 12.0).one_way(), Transform::from_xyz(x, y, 0.0)));
    }
}

fn glide(mut gliders: Query<(&Intent, &MovementState, &mut Modifiers), With<Glider>>) {
    for (intent, state, mut modifiers) in &mut gliders {
        let is_gliding = intent.jump_held() && *state == MovementState::Fall;
        modifiers.set_if_neq(if is_gliding { GLIDING } else { Modifiers::NONE });
    }
}

fn draw_wings(mut gizmos: Gizmos, gliders: Query<(&Transform, &Modifiers)>) {
    for (transform, _) in gliders.iter().filter(|(_, modifiers)| **modifiers == GLIDING) {
        let wing = [vec2(-30.0, 20.0), vec2(0.0, 32.0), vec2(30.0, 20.0)];
        gizmos.linestrip_2d(wing.map(|point| transform.translation.xy() + point), Color::WHITE);
    }
}
