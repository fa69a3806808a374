//! Classic lessons in game physics, against traces that were worked out apart from this crate.

use crate::harness::*;

/// A lesson's preset at its trace's rate, with a character at the origin.
fn lesson(preset: Preset, hz: f64, on_floor: bool) -> (Game, Entity) {
    let mut game = Game::at_rate(hz);
    *game.tuning() = preset.tuning();
    if on_floor {
        game.floor();
    }
    let character = game.character(0.0, 0.0);
    (game, character)
}

/// Plays a trace. `input` is called with the number of each tick, before it runs.
fn follow(
    trace: &str,
    game: &mut Game,
    body: Entity,
    tolerance: f32,
    input: impl Fn(&mut Game, usize),
) {
    let mut rows = trace.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let header = rows.next().unwrap();
    let rows: Vec<_> = rows.collect();
    let start = game.position(body);
    for (tick, row) in (1..).zip(&rows) {
        input(game, tick);
        game.tick(1);
        let (moved, velocity) = (game.position(body) - start, game.velocity(body));
        for (&column, expected) in header.iter().zip(row) {
            let actual = match column {
                "tick" => tick as f32,
                "x" => moved.x,
                "y" => moved.y,
                "vx" => velocity.x,
                "vy" => velocity.y,
                other => panic!("unknown column {other}"),
            };
            let expected: f32 = expected.parse().unwrap();
            let allowed = tolerance.max(1e-4 * expected.abs());
            assert!(
                (actual - expected).abs() <= allowed,
                "tick {tick}: {column} is {actual}, not {expected}"
            );
        }
    }
}

fn jump(trace: &str, preset: Preset, hz: f64, ticks_held: usize) {
    let (mut game, character) = lesson(preset, hz, true);
    follow(trace, &mut game, character, 0.01, |game, tick| {
        game.hold_jump(character, tick <= ticks_held)
    });
    assert!(game.is_grounded(character));
}

fn fall(trace: &str, preset: Preset) {
    let (mut game, character) = lesson(preset, 60.0, false);
    follow(trace, &mut game, character, 0.01, |_, _| {});
}

#[test]
fn runner_jumps_and_falls() {
    jump(include_str!("../traces/runner-jump.csv"), Preset::Runner, 60.0, usize::MAX);
    fall(include_str!("../traces/runner-fall.csv"), Preset::Runner);
}

#[test]
fn runner_runs_right_by_itself() {
    let (mut game, character) = lesson(Preset::Runner, 60.0, true);
    game.steer(character, -1.0, 0.0);
    game.play(1.0);
    assert_near(game.position(character).x, 340.0, 0.01);
}

#[test]
fn textbook_jumps() {
    jump(include_str!("../traces/textbook-jump.csv"), Preset::Textbook, 10.0, usize::MAX);
}

#[test]
fn slippery_jumps() {
    jump(include_str!("../traces/slippery-jump.csv"), Preset::Slippery, 30.0, usize::MAX);
}

#[test]
fn slippery_builds_speed_and_stops_clean() {
    let (mut game, character) = lesson(Preset::Slippery, 30.0, true);
    follow(include_str!("../traces/slippery-run.csv"), &mut game, character, 0.01, |game, tick| {
        game.steer(character, f32::from(tick <= 10), 0.0);
    });
    assert_eq!(game.velocity(character), Vec2::ZERO);
}

#[test]
fn arcade_jumps_hops_and_falls() {
    jump(include_str!("../traces/arcade-jump.csv"), Preset::Arcade, 60.0, usize::MAX);
    jump(include_str!("../traces/arcade-hop.csv"), Preset::Arcade, 60.0, 3);
    fall(include_str!("../traces/arcade-fall.csv"), Preset::Arcade);
}

#[test]
fn a_crate_keeps_the_velocity_of_the_drone_that_drops_it() {
    let mut game = Game::at_rate(50.0);
    *game.tuning() = Preset::Earth.tuning();
    let drone = game.spawn((Shuttle::new(vec2(100.0, 0.0), 6.0), Transform::default()));
    let load = game.spawn((Body::new(1.0, 1.0), CarriedBy::new(drone, vec2(0.0, -1.0))));
    game.tick(5);
    game.world().entity_mut(load).remove::<CarriedBy>();
    follow(include_str!("../traces/crate-drop.csv"), &mut game, load, 0.0001, |_, _| {});
}

/// The least and the most energy, as shares of the first, over 100,000 ticks under a force.
fn energy_range(velocity: Vec2, force: fn(Vec2) -> Vec2, potential: fn(Vec2) -> f32) -> (f32, f32) {
    let mut game = Game::at_rate(100.0);
    game.tuning().body.gravity = 0.0;
    game.tuning().body.max_fall_speed = f32::INFINITY;
    let start = vec2(100.0, 0.0);
    let mass = game.spawn((Body::new(0.0, 0.0), Position(start), Velocity(velocity)));
    let pull = move |mut mass: Single<(&Position, &mut Acceleration)>| mass.1.0 = force(mass.0.0);
    game.app.add_systems(
        FixedUpdate,
        pull.after(PlatformerSystems::Friction).before(PlatformerSystems::Gravity),
    );

    let energy = |position, velocity: Vec2| 0.5 * velocity.length_squared() + potential(position);
    let first = energy(start, velocity);
    let shares =
        game.trace(1000.0, |game| energy(game.position(mass), game.velocity(mass)) / first);
    assert_eq!(shares.len(), 100_000);
    shares.iter().fold((1.0, 1.0), |(least, most), &share| (share.min(least), share.max(most)))
}

/// One period a second, which is 100 ticks.
const OMEGA: f32 = std::f32::consts::TAU;

#[test]
fn a_spring_keeps_its_energy() {
    const STIFFNESS: f32 = OMEGA * OMEGA;
    let (least, most) =
        energy_range(Vec2::ZERO, |at| -STIFFNESS * at, |at| 0.5 * STIFFNESS * at.length_squared());
    assert!(least > 0.95 && most < 1.05, "{least} to {most}");
}

#[test]
fn an_orbit_keeps_its_energy() {
    const PULL: f32 = OMEGA * OMEGA * 1e6;
    let velocity = vec2(0.0, 100.0 * OMEGA);
    let (least, most) =
        energy_range(velocity, |at| -PULL * at / at.length().powi(3), |at| -PULL / at.length());
    assert!(least > 0.95 && most < 1.05, "{least} to {most}");
}

#[test]
fn a_rope_swings_hangs_and_rests_on_the_floor() {
    const LINK: f32 = 10.0;
    const STIFFNESS: f32 = 2500.0;
    let start = vec2(0.0, 250.0);
    let mut game = Game::at_rate(64.0);
    game.tuning().friction.plain_air = 0.8;
    game.floor();
    let anchor = game.spawn(Position(start));
    let knots: Vec<_> = (1..=12)
        .map(|knot| {
            game.spawn((Body::new(0.0, 0.0), Position(start + Vec2::X * LINK * knot as f32)))
        })
        .collect();
    let rope = knots.clone();
    let pull = move |positions: Query<&Position>, mut pulls: Query<&mut Acceleration>| {
        let at = |knot: &Entity| positions.get(*knot).unwrap().0;
        for (index, knot) in rope.iter().enumerate() {
            let before = index.checked_sub(1).map_or(at(&anchor), |index| at(&rope[index]));
            let neighbours = [Some(before), rope.get(index + 1).map(at)].into_iter().flatten();
            let stretch = |to: Vec2| (to - at(knot)) - (to - at(knot)).clamp_length_max(LINK);
            pulls.get_mut(*knot).unwrap().0 = STIFFNESS * neighbours.map(stretch).sum::<Vec2>();
        }
    };
    game.app.add_systems(FixedUpdate, pull.before(PlatformerSystems::Tick));

    let end = knots[11];
    assert!(game.trace(2.0, |game| game.position(end).x).iter().any(|&x| x < -50.0), "it swings");
    game.play(30.0);
    // Each link stretches by the weight below it.
    let stretch = (1..=12).sum::<u8>() as f32 * 1100.0 / STIFFNESS;
    assert!(
        game.position(end).abs_diff_eq(start - Vec2::Y * (12.0 * LINK + stretch), 0.1),
        "it hangs"
    );

    game.edit::<Position>(anchor).y = 100.0;
    game.play(30.0);
    assert!(game.is_grounded(end) && !game.is_grounded(knots[0]), "it rests on the floor");
    assert_near(game.position(end).y, 0.0, 0.01);
    assert!(knots.iter().all(|&knot| game.velocity(knot).length() < 1.0));
}
