//! Random play in random worlds.

use bevy::math::DVec2;

use crate::{harness::*, outlines::*, random_world::*};

const TICKS_IN_A_WORLD: usize = 500;
/// In a world of 16-unit tiles. Coordinates go up to 4,300, where an f32 steps by 0.0005.
const DEEPEST_OVERLAP: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Snapshot {
    position: Vec2,
    velocity: Vec2,
    grounded: Grounded,
    is_trapped: bool,
    falls: CardinalDir,
    pose: Option<(MovementState, Body)>,
}

fn snapshot(game: &Game, body: Entity) -> Snapshot {
    let state = game.get::<BodyState>(body);
    Snapshot {
        position: game.get::<Position>(body).0,
        velocity: game.get::<Velocity>(body).0,
        grounded: *game.get(body),
        pose: game.app.world().get::<MovementState>(body).map(|state| (*state, *game.get(body))),
        falls: game.get::<Body>(body).falls,
        is_trapped: state.is_stuck() || state.is_crushed(),
    }
}

fn place_of(game: &Game, solid: Entity) -> Vec2 {
    let position = game.app.world().get::<Position>(solid);
    position.map_or_else(|| game.get::<Transform>(solid).translation.xy(), |position| position.0)
}

/// What is needed to understand a failure.
fn surroundings(game: &Game, body: Entity) -> String {
    let (now, size) = (snapshot(game, body), game.get::<Body>(body).world_size());
    let mut text = format!("now: {now:?}\nsize: {size}");
    for outline in outlines(game).iter().filter(|outline| outline.solid != body) {
        let centre = now.position.as_dvec2() - place_of(game, outline.solid).as_dvec2();
        let depth = outline.overlap(centre, 0.5 * size.as_dvec2());
        if depth > -0.1 * f64::from(game.view.scale) {
            let corners: Vec<_> =
                outline.corners.iter().map(|corner| (corner - centre).to_array()).collect();
            text += &format!(
                "\n{depth:.6} into {} (one-way: {}) at {corners:.5?}",
                outline.solid, outline.is_one_way
            );
        }
    }
    text
}

fn check_tick(
    game: &Game,
    outlines: &[Contour],
    body: Entity,
    before: Snapshot,
    input: Play,
) -> Result<(), String> {
    let (now, scale) = (snapshot(game, body), game.view.scale);
    let fail =
        |what: String| Err(format!("{what}\nbefore: {before:?}\n{}", surroundings(game, body)));
    let half_size = 0.5 * game.get::<Body>(body).world_size().as_dvec2();
    let slack = f64::from(DEEPEST_OVERLAP * scale);

    if !(now.position.is_finite() && now.velocity.is_finite()) {
        return fail("not finite".into());
    }
    if (game.position(body).abs() + game.view.falls.turn_size(half_size.as_vec2()) / scale)
        .max_element()
        > HALF_WORLD
    {
        return fail("through the outer wall".into());
    }
    let is_moving = |solid: Entity| game.app.world().get::<Position>(solid).is_some();
    // With nothing met on the way but a level floor, the path was a straight line.
    let contacts = game.get::<Contacts>(body);
    let up = now.falls.opposite().vector();
    let is_level = now.position.dot(up) == before.position.dot(up)
        && contacts.iter().all(|contact| contact.normal == up && !is_moving(contact.entity));
    let is_flying = contacts.is_empty() && !before.grounded.is_grounded();
    let is_straight = (is_level || is_flying) && !before.is_trapped && !now.is_trapped;
    // Corner correction bends a character's, by at most half of its body.
    let bend = if now.pose.is_some() { half_size.max_element() } else { 0.0 };
    let is_straight = is_straight
        && before.falls == now.falls
        && before.pose.map(|pose| pose.1) == now.pose.map(|pose| pose.1);
    let mut is_near_a_mover = false;
    for outlines in
        outlines.chunk_by(|a, b| a.solid == b.solid).filter(|outlines| outlines[0].solid != body)
    {
        let solid = outlines[0].solid;
        let (centre, is_mover) =
            (now.position.as_dvec2() - place_of(game, solid).as_dvec2(), is_moving(solid));
        for outline in outlines {
            let depth = outline.overlap(centre, half_size);
            if depth > slack && !outline.is_one_way && !now.is_trapped {
                return fail(format!("inside {solid}"));
            }
            let from = centre + (before.position - now.position).as_dvec2();
            let is_passed = is_straight
                && !is_mover
                && outline.is_crossed(from, centre, half_size, slack + bend);
            let side = outline.one_way_side.unwrap_or_default().vector().as_dvec2();
            let top = outline.span(side).1 + half_size.dot(side.abs());
            let is_over = |at: DVec2| {
                let at_top = at + side * (top - 0.1 * f64::from(scale) - at.dot(side));
                outline.overlap(at_top, half_size) > 2.0 * slack
            };
            let may_drop = now.pose.is_some() && side == up.as_dvec2();
            if is_passed
                && (!outline.is_one_way
                    || !may_drop && from.dot(side) >= top && is_over(from) && is_over(centre))
            {
                return fail(format!("through {solid}"));
            }
            is_near_a_mover |= is_mover && depth > -16.0 * f64::from(scale);
        }
    }

    let is_reported = |game: &Game| {
        game.messages::<Crushed>().iter().any(|crush| crush.entity == body)
            || game
                .messages::<Problem>()
                .iter()
                .any(|problem| problem.entity == body && problem.kind == ProblemKind::Stuck)
    };
    if now.is_trapped && !before.is_trapped && !is_reported(game) {
        return fail("trapped with no report".into());
    }

    let is_left_alone = input.kick.is_none()
        && input.movement == Vec2::ZERO
        && !before.is_trapped
        && !is_near_a_mover
        && !game.get::<Contacts>(body).iter().any(|contact| is_moving(contact.entity))
        && now.grounded.is_grounded()
        && !input.jump
        && (before.pose, before.falls) == (now.pose, now.falls);
    let was_at_rest = before.velocity == Vec2::ZERO
        && before.pose.is_none_or(|pose| pose.0 != MovementState::Dash)
        && before
            .grounded
            .floor()
            .is_some_and(|floor| floor.velocity == Vec2::ZERO && !is_moving(floor.entity));
    let may_be_pushed = game.app.world().get::<Crate>(body).is_some();
    if was_at_rest
        && is_left_alone
        && !may_be_pushed
        && f64::from(now.position.distance(before.position)) > slack
    {
        return fail("moved from rest".into());
    }
    Ok(())
}

fn play_and_check(scene_for: impl Fn(u64) -> RandomWorld) {
    let mut failures = Vec::new();
    let (mut body_ticks, mut trapped_ticks) = (0, 0);
    for seed in seeds() {
        let scene = scene_for(seed).in_any_frame();
        let (mut game, entities) = scene.spawn_in_order();
        game.tick(1);
        let bodies = scene.bodies();
        let result = (1..TICKS_IN_A_WORLD).try_for_each(|tick| {
            let before: Vec<_> =
                bodies.iter().map(|&thing| snapshot(&game, entities[thing])).collect();
            for &thing in &bodies {
                scene.input(thing, tick).apply_to(game.world(), entities[thing]);
            }
            game.tick(1);
            let outlines = outlines(&game);
            bodies.iter().zip(before).try_for_each(|(&thing, before)| {
                body_ticks += 1;
                trapped_ticks += usize::from(before.is_trapped);
                check_tick(&game, &outlines, entities[thing], before, scene.input(thing, tick))
                    .map_err(|what| {
                        format!("seed {seed}, tick {tick}, thing {thing}, {:?}: {what}", scene.view)
                    })
            })
        });
        failures.extend(result.err());
    }
    println!("{body_ticks} body ticks, {trapped_ticks} of them stuck or crushed");
    assert!(
        failures.is_empty(),
        "{} worlds failed:\n{}",
        failures.len(),
        failures[..failures.len().min(5)].join("\n\n")
    );
    assert!(trapped_ticks < body_ticks / 5, "too few free bodies to prove anything");
}

#[test]
fn no_body_ends_inside_or_beyond_a_still_solid() {
    play_and_check(|seed| RandomWorld::new(seed, Parts::Still));
}

#[test]
fn no_body_ends_inside_or_beyond_a_shuttle_or_crate_without_a_report() {
    play_and_check(|seed| RandomWorld::new(seed, Parts::WithCrates));
}

#[test]
fn no_body_ends_inside_or_beyond_a_solid_that_turns_without_a_report() {
    play_and_check(|seed| RandomWorld::new(seed, Parts::WithCrates).with_turns());
}

#[test]
fn no_change_of_gravity_leaves_a_body_inside_or_beyond_a_solid() {
    play_and_check(|seed| RandomWorld::new(seed, Parts::WithCrates).with_turns().with_gravities());
}

#[test]
fn bodies_left_alone_come_to_a_dead_stop() {
    let mut restless = Vec::new();
    for seed in seeds() {
        let mut scene = RandomWorld::new(seed, Parts::WithCrates).in_any_frame();
        scene.things.retain(|(thing, _)| match thing {
            Thing::Solid(solid, shuttle) => shuttle.is_none() && solid.surface().conveyor == 0.0,
            _ => true,
        });
        let (mut game, entities) = scene.spawn_in_order();
        let bodies: Vec<_> = scene.bodies().into_iter().map(|thing| entities[thing]).collect();
        let restless_body = |game: &mut Game| {
            let states = game.trace(0.5, |game| -> Vec<_> {
                bodies.iter().map(|&body| snapshot(game, body)).collect()
            });
            let is_still = |index: usize| {
                let first = states[0][index];
                (first.grounded.is_grounded() || first.is_trapped)
                    && states.iter().all(|state| state[index] == first)
            };
            (0..bodies.len()).find(|&index| !is_still(index))
        };
        let _ = (0..60).find(|_| restless_body(&mut game).is_none());
        if let Some(index) = restless_body(&mut game) {
            let ticks =
                game.trace(2.0 / scene.view.hz as f32, |game| surroundings(game, bodies[index]));
            restless.push(format!("seed {seed}, {:?}:\n{}", scene.tuning.ground, ticks.join("\n")));
        }
    }
    assert!(
        restless.is_empty(),
        "{} worlds:\n{}",
        restless.len(),
        restless[..restless.len().min(5)].join("\n")
    );
}
