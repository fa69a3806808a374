//! The same inputs give the same bits.

use crate::{level::random_level, map::*};

/// Where each chaser is after each frame, in a level that changes.
fn play(is_reversed: bool, ticks_a_frame: u32) -> Vec<Vec<[u32; 2]>> {
    let course = random_level(3, uvec2(30, 16), 2, &default());
    let mut game = Game::new(default());
    let mut solids: Vec<_> = course.solids.iter().collect();
    let mut numbers: Vec<usize> = (0..8).collect();
    if is_reversed {
        solids.reverse();
        numbers.reverse();
    }
    for placed in solids {
        let solid = game.spawn(placed.position, placed.solid.clone());
        placed.shuttle.inspect(|&shuttle| game.insert(solid, shuttle.clone()));
    }
    game.add_course(&default(), &course.zones);
    let leader = game.character(course.actor.position.0, Destination::wander(600.0));
    let spawn = |number: usize| {
        let destination = [
            Destination::entity(leader),
            Destination::away_from(leader, 200.0),
            Destination::wander(300.0),
        ][number % 3];
        let at = course.actor.position.0 + Vec2::X * (number as f32 - 4.0) * 5.0;
        (
            number,
            game.character(
                at,
                (destination, Modifiers::NONE.with_run_speed(1.0 - 0.2 * (number % 2) as f32)),
            ),
        )
    };
    let mut chasers: Vec<_> = numbers.into_iter().map(spawn).collect();
    chasers.sort();
    game.insert_resource(TimeUpdateStrategy::FixedTimesteps(ticks_a_frame));
    let mut frames = Vec::new();
    for tick in (0..720).step_by(ticks_a_frame as usize) {
        match tick {
            240 => _ = game.spawn(cell(8.0, 2.0), Solid::rectangle(64.0, 64.0)),
            480 => {
                game.world_mut().resource_mut::<DefaultTuning>().jump.power =
                    JumpPower::Height(80.0)
            }
            _ => {}
        }
        game.update();
        let bits = |(_, one): &(usize, Entity)| game.at(*one).to_array().map(f32::to_bits);
        frames.extend(
            (tick + ticks_a_frame).is_multiple_of(12).then(|| chasers.iter().map(bits).collect()),
        );
    }
    frames
}

#[test]
fn spawn_order_and_frame_rate_change_nothing() {
    let first = play(false, 1);
    assert!(first[10].iter().zip(&first[59]).all(|(early, late)| early != late));
    assert!(first == play(true, 1));
    assert!(first == play(false, 4));
}

#[test]
fn it_writes_nothing_but_the_intent() {
    let text =
        "#                B #\n#           ########\n# A   ^     ########\n####################";
    let (mut map, mut copy) =
        (Map::new("dash.enabled = true", text), Map::new("dash.enabled = true", text));
    let walker = map.walker;
    map.send(Destination::point(map.place('B')));
    copy.world_mut().entity_mut(walker).remove::<Navigator>();
    #[derive(Resource, Default)]
    struct Pressed(Intent);
    let note = |intent: Single<&Intent>, mut pressed: ResMut<Pressed>| pressed.0 = intent.clone();
    map.init_resource::<Pressed>()
        .add_systems(FixedUpdate, note.in_set(PlatformerSystems::MoveSolids));
    for _ in 0..200 {
        map.update();
        copy.insert(walker, map.world().resource::<Pressed>().0.clone());
        copy.update();
        assert_eq!(map.here(), copy.here());
    }
    assert_eq!(map.state(), NavStatus::Arrived);
}
