//! A wheel, a swing, a see-saw that the game tilts, a lift that waits, and a turning hazard.

mod outlines;

use bevy::prelude::*;
use bevy_coyote::prelude::*;

const START: Vec2 = vec2(-400.0, -150.0);

#[derive(Component)]
struct SeeSaw;

fn main() {
    outlines::app(
        "Arrows run, and Space jumps. The see-saw tips, and the lift starts when stood on",
    )
    .add_systems(Startup, setup)
    .add_systems(FixedUpdate, tip.in_set(PlatformerSystems::MoveSolids))
    .add_systems(FixedUpdate, respawn.after(PlatformerSystems::Tick))
    .run();
}

fn setup(mut commands: Commands) {
    let at = |x: f32, y: f32| Transform::from_xyz(x, y, 0.0);
    commands.spawn((Character, PlayerControls::default(), Body::new(24.0, 32.0), Position(START)));
    commands.spawn((Solid::rectangle(4000.0, 32.0), at(0.0, -216.0)));

    commands.spawn((Solid::rectangle(220.0, 12.0), Turning::default(), SeeSaw, at(-200.0, -130.0)));
    commands.spawn((Solid::circle(70.0), Turning::new(-0.6), at(90.0, -175.0)));
    let lift = Shuttle::new(vec2(0.0, 300.0), 130.0).eased().pausing(1.0).starting_when_stood_on();
    commands.spawn((Solid::rectangle(90.0, 12.0).one_way(), lift, at(370.0, -150.0)));

    // A shape that is moved away from its position swings about that position.
    let seat = Solid::rectangle(110.0, 10.0).one_way().moved_by(vec2(0.0, -250.0));
    commands.spawn((seat, Turning::swinging(0.5, 0.7), at(80.0, 370.0)));
    commands.spawn((Solid::rectangle(220.0, 16.0), at(-300.0, 130.0)));
    commands.spawn((
        Sensor::rectangle(130.0, 8.0),
        Zone::Hazard,
        Turning::new(1.2),
        at(-300.0, 230.0),
    ));
}

/// The see-saw tips towards its riders, and comes back to level without them.
fn tip(
    see_saw: Single<(Entity, &Position, &mut Turning), With<SeeSaw>>,
    bodies: Query<(&Position, &Grounded)>,
) {
    let (entity, pivot, mut turning) = see_saw.into_inner();
    let riders = bodies.iter().filter(|(_, grounded)| grounded.entity() == Some(entity));
    let lever: f32 = riders.map(|(position, _)| position.x - pivot.x).sum();
    turning.speed = 2.0 * (-lever / 250.0 - turning.angle);
}

fn respawn(
    mut commands: Commands,
    mut entries: MessageReader<Entered>,
    mut lift: Single<&mut Shuttle>,
) {
    for entry in entries.read() {
        commands.entity(entry.body).queue(Teleport::to(START));
        lift.reset();
    }
}
