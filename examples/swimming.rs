//! Water is a `Zone` that a character can swim in. A plain body floats by a `ModifierStack`.

mod outlines;

use bevy::prelude::*;
use bevy_coyote::prelude::*;

const POOL: Rect = Rect { min: vec2(-200.0, -200.0), max: vec2(300.0, 40.0) };
/// Negative gravity is buoyancy.
const FLOATING: Modifiers = Modifiers::NONE.with_gravity(-0.4).with_drag(5.0);

fn main() {
    let mut tuning = Tuning::default();
    tuning.swim.enabled = true;
    outlines::app("Up and down swim. Space jumps out at the surface")
        .insert_resource(DefaultTuning(tuning))
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, float.after(PlatformerSystems::Tick))
        .run();
}

fn setup(mut commands: Commands) {
    let player = (Character, PlayerControls::default(), Body::new(24.0, 32.0));
    commands.spawn((player, Position(vec2(-320.0, 100.0))));
    commands.spawn((Body::new(28.0, 28.0), ModifierStack::default(), Position(vec2(120.0, 300.0))));
    for (width, height, x, y) in
        [(600.0, 290.0, -500.0, -87.0), (600.0, 290.0, 600.0, -87.0), (500.0, 32.0, 50.0, -216.0)]
    {
        commands.spawn((Solid::rectangle(width, height), Transform::from_xyz(x, y, 0.0)));
    }
    commands.spawn((
        Sensor::rectangle(POOL.width(), POOL.height()),
        Zone::Water,
        Sprite::from_color(Color::srgba(0.2, 0.5, 0.9, 0.4), POOL.size()),
        Transform::from_translation(POOL.center().extend(0.0)),
    ));
}

fn float(
    mut entered: MessageReader<Entered>,
    mut exited: MessageReader<Exited>,
    mut stacks: Query<&mut ModifierStack>,
) {
    for &Entered { sensor, body, .. } in entered.read() {
        if let Ok(mut stack) = stacks.get_mut(body) {
            stack.set(sensor, FLOATING);
        }
    }
    for &Exited { sensor, body, .. } in exited.read() {
        if let Ok(mut stack) = stacks.get_mut(body) {
            stack.remove(sensor);
        }
    }
}
