//! Gravity in four directions: a move that flips it, and zones that turn it.
//!
//! The flip is a move, and not a system, so the panel's reach check and its rewind know it.

#[expect(dead_code, reason = "this example brings its own `PlatformerPlugin`")]
mod outlines;

use bevy::prelude::*;
use bevy_coyote::{
    moves::{Move, *},
    prelude::*,
};

const FLIP: ActionButton = ActionButton::new("flip");

#[derive(Clone, Debug, Default, PartialEq)]
struct Flip;

impl Move for Flip {
    const NAME: &str = "flip";
    const KEYS: &[MoveKey<Self>] = &[];
    const BUTTONS: &[ActionButton] = &[FLIP];
    type Memory = ();

    fn update(&self, mover: &mut Mover, _: &mut ()) {
        if mover.is_grounded() && mover.take_press(FLIP) {
            mover.fall_towards(mover.falls().opposite());
            mover.announce();
        }
    }

    fn search_hints(&self, mover: &Mover, _: &(), hints: &mut SearchHints) {
        if mover.is_grounded() {
            hints.try_input(Trial::Burst(FLIP, 0), Effort::Coarse);
        }
    }

    fn search_range(&self, _: &Mover, range: &mut MoveRange) {
        CardinalDir::ALL.into_iter().for_each(|direction| range.add_gravity(direction));
    }
}

fn main() {
    let caption = "F flips gravity, and each arrow turns it. The arrow keys go by the screen";
    outlines::with_platformer(caption, PlatformerPlugin::default().with_move::<Flip>())
        .add_systems(Startup, setup)
        .add_systems(Update, draw_arrows)
        .run();
}

fn setup(mut commands: Commands) {
    let at = |x: f32, y: f32| Transform::from_xyz(x, y, 0.0);
    let controls =
        PlayerControls::default().with_button(FLIP, &[KeyCode::KeyF], &[GamepadButton::North]);
    commands.spawn((Character, controls, Body::new(24.0, 32.0), at(-350.0, -150.0)));
    for (width, height, x, y) in [
        (880., 20., 0., -200.),
        (880., 20., 0., 360.),
        (20., 580., -430., 80.),
        (20., 580., 430., 80.),
        (20., 300., -100., -40.),
    ] {
        commands.spawn((Solid::rectangle(width, height), at(x, y)));
    }

    // A floor for a character that falls up, and a gate that can be passed to the right only.
    commands.spawn((
        Solid::rectangle(140.0, 10.0).one_way_facing(CardinalDir::Down),
        at(-270.0, 260.0),
    ));
    commands.spawn((
        Solid::rectangle(10.0, 240.0).one_way_facing(CardinalDir::Right),
        at(-100.0, 230.0),
    ));
    commands.spawn((Crate, Body::new(30.0, 30.0).falling(CardinalDir::Up), at(20.0, 300.0)));

    let zones = [
        (CardinalDir::Right, 250.0, 320.0),
        (CardinalDir::Down, 390.0, -60.0),
        (CardinalDir::Left, 150.0, -60.0),
        (CardinalDir::Up, -390.0, 80.0),
    ];
    for (direction, x, y) in zones {
        commands.spawn((Sensor::rectangle(48.0, 48.0), Zone::gravity(direction), at(x, y)));
    }
}

fn draw_arrows(
    mut gizmos: Gizmos,
    zones: Query<(&Zone, &Transform)>,
    bodies: Query<(&Body, &Transform)>,
) {
    let mut arrow = |transform: &Transform, direction: CardinalDir, length: f32| {
        let (centre, half) = (transform.translation.xy(), 0.5 * length * direction.vector());
        gizmos.arrow_2d(centre - half, centre + half, Color::WHITE).with_tip_length(0.4 * length);
    };
    for (zone, transform) in &zones {
        if let Zone::Gravity { direction, .. } = *zone {
            arrow(transform, direction, 30.0);
        }
    }
    bodies.iter().for_each(|(body, transform)| arrow(transform, body.falls, 14.0));
}
