//! The verdict flips where brute force says that it should.

use crate::scene::*;

/// Each is a tuning, and the button that it has for the air.
const TUNINGS: [(&str, Option<Second>); 7] = [
    ("", None),
    ("preset = 'arcade'\ntile_size = 32", None),
    ("preset = 'slippery'", None),
    ("preset = 'classic'\ntile_size = 32", None),
    ("preset = 'runner'", None),
    ("jump.air_jumps = 1", Some(Second::Jump)),
    ("dash.enabled = true\ndash.eight_way = false\ndash.cooldown = 9", Some(Second::Dash)),
];

#[derive(Clone, Copy, PartialEq)]
enum Second {
    Jump,
    Dash,
}

/// Runs right with a stutter that shifts its stride, and tries every tick to jump on, every length
/// of hold, and every tick for a second press.
fn brute_force(sketch: &Sketch, second: Option<Second>, holds: &[u32]) -> bool {
    let course = sketch.course();
    let fly = |from: &Actor, hold: u32, again: u32| {
        let (mut actor, mut is_lost) = (from.clone(), false);
        for tick in 0..250 {
            actor
                .intent
                .set_jump(tick < hold && (second != Some(Second::Jump) || tick + 1 != again));
            actor.intent.set_dash(second == Some(Second::Dash) && tick == again);
            step(&mut actor, &course.rules, &course.solids);
            course.zones.sense(&mut actor, |touch| is_lost |= touch.zone == Zone::Hazard);
            if is_lost || actor.position.y < -200.0 || actor.grounded.is_grounded() {
                break;
            }
        }
        let ledge = sketch.zones.iter().find(|(zone, _)| *zone == Zone::Goal).unwrap().1.min
            - vec2(460.0, 0.0);
        !is_lost
            && actor.grounded.is_grounded()
            && (actor.position.0 + vec2(12.0, -15.0)).cmpge(ledge).all()
    };
    (0..if second.is_some() { 2 } else { 8 }).any(|stutter| {
        let mut play = Play::new(&course);
        (0..400).any(|tick| {
            play.hold(
                vec2(if tick < 2 * stutter { (tick % 2) as f32 } else { 1.0 }, 0.0),
                false,
                false,
            );
            let is_in_range = !play.is_lost
                && play.actor.position.y > -20.0
                && (-130.0..70.0).contains(&play.actor.position.x);
            let agains = if second.is_some() { 2..70 } else { 0..1 };
            is_in_range
                && (play.actor.velocity.x != 0.0 || tick % 8 == 0)
                && agains
                    .into_iter()
                    .any(|again| holds.iter().any(|&hold| fly(&play.actor, hold, again)))
        })
    })
}

fn assert_flips_at_the_limit(
    holds: &[u32],
    tunings: &[(&str, Option<Second>)],
    scene: impl Fn(Sketch, f32) -> Sketch,
) {
    for &(tuning, second) in tunings {
        let of_size = |size: f32| scene(Sketch::new(tuning), size);
        let (mut can, mut cannot) = (8.0, 720.0);
        assert!(
            brute_force(&of_size(can), second, holds)
                && !brute_force(&of_size(cannot), second, holds),
            "{tuning}"
        );
        while cannot - can > 0.8 {
            let middle = 0.5 * (can + cannot);
            if brute_force(&of_size(middle), second, holds) {
                can = middle
            } else {
                cannot = middle
            }
        }
        let slack = (0.03 * can).max(of_size(can).tuning.run.speed / 64.0);
        println!("{tuning:?}: the limit is {can}");
        assert!(of_size(can - slack).is_completable(), "{tuning:?} misses {can} - {slack}");
        assert!(!of_size(can + slack).is_completable(), "{tuning:?} passes {can} + {slack}");
    }
}

#[test]
fn gaps() {
    assert_flips_at_the_limit(&[999], &TUNINGS, |sketch, width| sketch.goal_on(width, 0.0));
}

#[test]
fn walls() {
    let can_turn_back: Vec<_> =
        TUNINGS.into_iter().filter(|(_, second)| *second != Some(Second::Dash)).collect();
    assert_flips_at_the_limit(&[999], &can_turn_back, |sketch, height| {
        sketch.block([0.0, -32.0, 500.0, height]).goal_on(0.0, height)
    });
}

#[test]
fn spike_beds() {
    assert_flips_at_the_limit(&[999], &TUNINGS, |sketch, width| {
        sketch
            .block([0.0, -32.0, width, 0.0])
            .zone(Zone::Hazard, [0.0, 0.0, width, 12.0])
            .goal_on(width, 0.0)
    });
}

#[test]
fn spike_beds_under_a_spiked_ceiling_that_calls_for_a_partial_jump() {
    let holds: Vec<u32> = (1..20).collect();
    assert_flips_at_the_limit(&holds, &TUNINGS[..2], |sketch, width| {
        let sketch = sketch.zone(Zone::Hazard, [-200.0, 100.0, 1300.0, 120.0]);
        sketch
            .block([0.0, -32.0, width, 0.0])
            .zone(Zone::Hazard, [0.0, 0.0, width, 12.0])
            .goal_on(width, 0.0)
    });
}
