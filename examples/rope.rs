//! A rope is point bodies joined by springs. It swings, hangs, and rests on the floor.

mod outlines;

use bevy::prelude::*;
use bevy_coyote::prelude::*;

const KNOTS: u8 = 12;
const LINK: f32 = 22.0;
/// Times the tick length squared, this must stay under 1, or the rope blows up.
const STIFFNESS: f32 = 3000.0;

#[derive(Resource)]
struct Rope {
    anchor: Vec2,
    knots: Vec<Entity>,
}

fn main() {
    let mut tuning = Tuning::default();
    tuning.body.gravity = 900.0;
    tuning.friction.plain_air = 0.6;
    outlines::app("The arrows move the top of the rope")
        .insert_resource(DefaultTuning(tuning))
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, (move_anchor, pull).chain().in_set(PlatformerSystems::Input))
        .add_systems(Update, draw)
        .run();
}

fn setup(mut commands: Commands) {
    commands.spawn((Solid::rectangle(2000.0, 32.0), Transform::from_xyz(0.0, -16.0, 0.0)));
    let anchor = vec2(0.0, 250.0);
    let knot =
        |index: u8| (Body::new(0.0, 0.0), Position(anchor + Vec2::X * LINK * f32::from(index)));
    let knots = (1..=KNOTS).map(|index| commands.spawn(knot(index)).id()).collect();
    commands.insert_resource(Rope { anchor, knots });
}

fn move_anchor(time: Res<Time>, keys: Res<ButtonInput<KeyCode>>, mut rope: ResMut<Rope>) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let direction = vec2(
        axis(KeyCode::ArrowLeft, KeyCode::ArrowRight),
        axis(KeyCode::ArrowDown, KeyCode::ArrowUp),
    );
    rope.anchor += direction * 250.0 * time.delta_secs();
}

fn pull(rope: Res<Rope>, mut knots: Query<(&Position, &mut Acceleration)>) -> Result {
    let places = knots.iter_many(&rope.knots).map(|(position, _)| position.0);
    let places: Vec<Vec2> = [rope.anchor].into_iter().chain(places).collect();
    for (index, &knot) in (1..).zip(&rope.knots) {
        // A rope pulls when it is stretched, and never pushes.
        let stretch =
            |to: &Vec2| (to - places[index]) - (to - places[index]).clamp_length_max(LINK);
        let neighbours = places.get(index - 1).into_iter().chain(places.get(index + 1));
        knots.get_mut(knot)?.1.0 = STIFFNESS * neighbours.map(stretch).sum::<Vec2>();
    }
    Ok(())
}

fn draw(mut gizmos: Gizmos, rope: Res<Rope>, knots: Query<&Transform>) {
    let places = knots.iter_many(&rope.knots).map(|transform| transform.translation.xy());
    gizmos.linestrip_2d([rope.anchor].into_iter().chain(places), Color::WHITE);
}
