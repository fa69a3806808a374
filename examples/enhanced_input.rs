//! Any input library can stand in for `PlayerControls`: copy its state into `Intent` each frame.

mod outlines;

use bevy::prelude::*;
use bevy_coyote::prelude::*;
use bevy_enhanced_input::prelude::*;

#[derive(Component)]
struct Player;

#[derive(InputAction)]
#[action_output(Vec2)]
struct Steer;

#[derive(InputAction)]
#[action_output(bool)]
struct Jump;

fn main() {
    outlines::app("WASD and Space, or a gamepad, through bevy_enhanced_input")
        .add_plugins(EnhancedInputPlugin)
        .add_input_context::<Player>()
        .add_systems(Startup, setup)
        .add_systems(PreUpdate, fill_intent.after(EnhancedInputSystems::Apply))
        .run();
}

fn setup(mut commands: Commands) {
    commands.spawn((
        Character,
        Body::new(24.0, 32.0),
        Player,
        actions!(Player[
            (
                Action::<Steer>::new(),
                DeadZone::new(DeadZoneKind::Axial),
                Bindings::spawn((Cardinal::wasd_keys(), Axial::left_stick())),
            ),
            (Action::<Jump>::new(), bindings![KeyCode::Space, GamepadButton::South]),
        ]),
    ));
    commands.spawn((Solid::rectangle(4000.0, 32.0), Transform::from_xyz(0.0, -100.0, 0.0)));
}

/// `Intent` keeps a tap until a tick has seen it, so the frame rate does not matter.
fn fill_intent(
    steer: Single<&Action<Steer>>,
    jump: Single<&Action<Jump>>,
    mut intent: Single<&mut Intent>,
) {
    intent.set_movement(***steer);
    intent.set_jump(***jump);
}
