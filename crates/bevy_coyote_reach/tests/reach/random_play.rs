//! Random play rarely stands where the search did not. `COYOTE_SEEDS=0..200` tries more levels.

use std::collections::BTreeSet;

use crate::{level::*, scene::*};

/// The footholds that random play stands on. It keeps starting again from rare places, to get far.
fn stood_on(course: &Course, footholds: &[Foothold], seed: u64, ticks: usize) -> BTreeSet<usize> {
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut stood, mut starts) = (BTreeSet::new(), vec![Play::new(course)]);
    for _ in 0..ticks / 200 {
        let mut play = starts[random.usize(..starts.len())].clone();
        let (mut movement, mut jump, mut dash) = (Vec2::ZERO, false, false);
        for _ in 0..200 {
            if random.u8(..14) == 0 {
                movement =
                    vec2(random.i8(-1..=1).into(), [-1.0, 1.0, 0.0, 0.0, 0.0][random.usize(..5)]);
            }
            jump ^= random.u8(..if jump { 22 } else { 8 }) == 0;
            dash = !dash && random.u8(..40) == 0;
            // Only a tuning with these moves draws for them, so that each seed is otherwise the
            // same.
            if course.rules.tuning().sprint.enabled && random.u8(..20) == 0 {
                let button = [ActionButton::SPRINT, ActionButton::GRAB][random.usize(..2)];
                play.actor.intent.set_button(button, random.bool());
            }
            play.hold(movement, jump, dash);
            if play.is_lost {
                break;
            }
            let Some(floor) = play.actor.grounded.entity() else { continue };
            let shift =
                course.solids.position(floor).unwrap() - play.solids.position(floor).unwrap();
            let feet = play.actor.position.0 + shift - vec2(0.0, 0.5 * play.actor.body.size.y);
            let is_under = |foothold: &Foothold| {
                let (left, right) =
                    (foothold.from.x.max(feet.x - 12.0), foothold.to.x.min(feet.x + 12.0));
                let height = |x: f32| {
                    foothold
                        .from
                        .lerp(
                            foothold.to,
                            (x - foothold.from.x) / (foothold.to.x - foothold.from.x),
                        )
                        .y
                };
                foothold.solid == floor
                    && left < right
                    && (height(left).max(height(right)) - feet.y).abs() < 0.1
            };
            for index in (0..footholds.len()).filter(|&index| is_under(&footholds[index])) {
                if stood.insert(index) {
                    starts.push(play.clone());
                }
            }
        }
    }
    stood
}

/// The search of a course, and the checker of a game, may each miss one foothold in this many.
const RARELY: usize = 2000;

/// A seed, and where in its level.
type Place = (u64, [f32; 2]);

/// How many footholds were stood on, and those of them that each of the two missed.
fn compare(tuning: &Tuning, shuttles: u32) -> (usize, [Vec<Place>; 2]) {
    let (mut stood_in_all, mut missed) = (0, [Vec::new(), Vec::new()]);
    for seed in seeds(0..6) {
        let course = random_level(seed, uvec2(30, 18), shuttles, tuning);
        let reach = Search::new(course.clone(), default()).finish();
        let Course { solids, zones, actor, rules, .. } = course.clone();
        let in_game =
            Checker::new(Game::new(Simulation::of(rules, solids, zones), actor), default())
                .footholds();
        let stood = stood_on(&course, reach.footholds(), seed, 150_000);
        stood_in_all += stood.len();
        for (missed, footholds) in missed.iter_mut().zip([reach.footholds(), &in_game]) {
            let unreached =
                stood.iter().map(|&index| footholds[index]).filter(|foothold| !foothold.is_reached);
            missed.extend(unreached.map(|foothold| (seed, foothold.from.to_array())));
        }
    }
    (stood_in_all, missed)
}

#[test]
fn little_is_missed_with_any_moves_and_among_shuttles() {
    let mut weak = all_moves();
    (weak.jump.power, weak.dash.time, weak.wall_jump.up) = (JumpPower::Height(28.0), 0.04, 350.0);
    let others = "jump.height = 40\nsprint.enabled = true\nglide.enabled = true\n\
        ground_pound.enabled = true\nwall_climb = { enabled = true, stamina = 0.5 }";
    let others = Tuning::from_toml(others).unwrap();
    let cases = [(default(), 0), (default(), 2), (weak, 2), (others, 0)];
    let results = std::thread::scope(|scope| {
        let threads =
            cases.map(|(tuning, shuttles)| scope.spawn(move || compare(&tuning, shuttles)));
        threads.map(|thread| thread.join().unwrap())
    });
    let (mut stood_in_all, mut missed_in_games) = (0, 0);
    for (stood, [by_search, by_checker]) in results {
        println!(
            "stood on {stood}; the search missed {by_search:?}, and the checker {by_checker:?}"
        );
        assert!(stood > 0 && by_search.len() * RARELY <= stood);
        stood_in_all += stood;
        missed_in_games += by_checker.len();
    }
    assert!(missed_in_games * RARELY <= stood_in_all);
}
