//! Whether an obstacle can be taken does not depend on a fraction of a unit at the start, on the
//! side that it is taken from, or on how it was built.

use std::{cell::Cell, time::Duration};

use fastrand::Rng;

use crate::{harness::*, random_world::*, terrain::*};

/// A character that holds one direction, in front of an obstacle to its right.
struct Course {
    terrains: Vec<Terrain>,
    /// Its left edge, width and number of rows.
    ladder: Option<(f32, f32, usize)>,
    /// Where the feet start, and which way the starts differ.
    start: (Vec2, Vec2),
    velocity: Vec2,
    held: Vec2,
    /// Nothing in it is too steep or too high, so it must be taken.
    is_easy: bool,
    is_taken: Box<dyn Fn(&Actor, Vec2) -> bool>,
}

struct Runner {
    rules: Rules,
    size: Vec2,
}

impl Runner {
    fn new(rng: &mut Rng) -> Self {
        let mut tuning = random_tuning(rng, 1.0);
        tuning.ground.step_height = Some(4.0);
        let hz = *rng.choice(&[30.0, 60.0, 64.0, 144.0]).unwrap();
        let rules = Rules::new(&tuning, Duration::from_secs_f64(1.0 / hz));
        Self { rules, size: vec2(between(rng, 9.0, 15.0), between(rng, 20.0, 30.0)) }
    }

    /// Whether it takes the obstacle within three seconds, and the ticks that it played.
    fn takes(&self, course: &Course, form: Form, sign: f32, fraction: f32) -> (bool, usize) {
        let (flip, mut solids) = (vec2(sign, 1.0), Solids::default());
        let build = |terrain: &Terrain| {
            if sign < 0.0 { terrain.mirrored().build(form) } else { terrain.build(form) }
        };
        let ladder = course.ladder.map(|(left, width, rows)| {
            ladder(form, vec2(if sign < 0.0 { -left - width } else { left }, 0.0), width, rows)
        });
        for (solid, at) in course.terrains.iter().flat_map(build).chain(ladder) {
            solids.add(solid, at).unwrap();
        }

        let half_height = vec2(0.0, 0.5 * self.size.y);
        let start = course.start.0 + course.start.1 * fraction + half_height;
        let mut actor = Actor::character(Body::new(self.size.x, self.size.y), start * flip);
        actor.velocity.0 = course.velocity * flip;
        actor.intent.set_movement(course.held * flip);
        let ticks = self.rules.ticks_in(3.0) as usize;
        let taken_at = (1..=ticks).find(|_| {
            step(&mut actor, &self.rules, &solids);
            (course.is_taken)(&actor, *actor.position * flip - vec2(0.0, 0.5 * actor.body.size.y))
        });
        (taken_at.is_some(), taken_at.unwrap_or(ticks))
    }
}

/// Returns the share of the courses that were taken.
fn check_courses(course: impl Fn(&mut Rng, &Runner) -> Course) -> f32 {
    let taken = Cell::new(0.0);
    check_seeds(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let runner = Runner::new(rng);
        let course = course(rng, &runner);
        let mut tries = Vec::new();
        for index in 0..12 {
            let (form, sign, fraction) = (FORMS[index % 3], [1.0, -1.0][index % 2], rng.f32());
            tries.push((runner.takes(&course, form, sign, fraction), form, sign, fraction));
        }
        let is_taken = tries[0].0.0 || course.is_easy;
        taken.set(taken.get() + f32::from(is_taken));
        match tries.iter().all(|other| other.0.0 == is_taken) {
            true => Ok(tries.iter().map(|one| one.0.1).sum()),
            false => Err(format!("{tries:?}\n{:?}", course.terrains)),
        }
    });
    taken.get() / seeds().count() as f32
}

/// A run at full speed along `ground`, which ends on a level stretch.
fn run_along(mut terrains: Vec<Terrain>, runner: &Runner) -> Course {
    let last = terrains.last_mut().unwrap();
    let goal = vec2(last.base.x + last.length() + runner.size.x, last.base.y + last.end_height());
    last.extend(0.0, 0.0, 48.0);
    Course {
        start: (vec2(8.0, terrains[0].columns[0][0]), vec2(8.0, 0.0)),
        terrains,
        ladder: None,
        velocity: vec2(runner.rules.tuning().run.speed, 0.0),
        held: Vec2::X,
        is_easy: true,
        is_taken: Box::new(move |actor, feet| {
            actor.grounded.is_grounded() && feet.x > goal.x && (feet.y - goal.y).abs() < 0.01
        }),
    }
}

/// Far enough from `limit` that rounding cannot decide which side it is on.
fn clear_of(limit: f32, value: f32) -> f32 {
    if (value - limit).abs() < 0.01 * limit { 0.98 * limit } else { value }
}

#[test]
fn ramps_and_steps() {
    let taken = check_courses(|rng, runner| {
        let steepest = runner.rules.tuning().ground.max_slope.to_radians().tan();
        let slope = |rng: &mut Rng, most: f32| {
            clear_of(steepest, between(rng, 0.0, most)) * f32::from(rng.bool())
        };
        let width = *rng.choice(&[4.0, 8.0, 16.0]).unwrap();
        let mut ground = Terrain::new(width, 32.0);
        ground.extend(0.0, 0.0, 32.0);
        ground.extend(0.0, slope(rng, steepest.min(1.0)), 16.0);
        let lip = clear_of(4.0, between(rng, 0.0, 5.0)) * f32::from(rng.u8(..3) > 0);
        let (gradient, length) = (slope(rng, 1.5 * steepest), between(rng, 1.0, 24.0));
        let is_easy = lip < 4.0 && gradient < steepest;
        if rng.bool() {
            ground.extend(lip, gradient, length);
            return Course { is_easy, ..run_along(vec![ground], runner) };
        }
        let base = vec2(ground.length() - width, 0.0);
        let mut one_way =
            Terrain { base, is_one_way: true, ..Terrain::new(width, ground.end_height()) };
        one_way.extend(lip, gradient, length);
        one_way.columns.remove(0);
        one_way.base.x += width;
        ground.extend(0.0, 0.0, 96.0);
        Course { is_easy, ..run_along(vec![ground, one_way], runner) }
    });
    assert!((0.4..0.95).contains(&taken), "{taken}");
}

#[test]
fn ladders_and_ropes_that_are_run_at() {
    let taken = check_courses(|rng, runner| {
        let mut ground = Terrain::new(16.0, 16.0);
        ground.extend(0.0, 0.0, 96.0);
        Course {
            ladder: Some((50.0, *rng.choice(&[0.5, 2.0, 8.0, 16.0]).unwrap(), 5)),
            held: Vec2::ONE,
            is_taken: Box::new(|actor, feet| actor.grounded.is_grounded() && feet.y > 79.9),
            ..run_along(vec![ground], runner)
        }
    });
    assert_eq!(taken, 1.0);
}

#[test]
fn ladders_that_go_down_a_hole() {
    let taken = check_courses(|rng, runner| {
        let width = *rng.choice(&[16.0, 64.0]).unwrap();
        let mut ground = Terrain::new(16.0, 80.0);
        ground.extend(-64.0, 0.0, width);
        ground.extend(64.0, 0.0, 16.0);
        Course {
            ladder: Some((16.0, width, 5)),
            start: (vec2(16.1, 80.0), vec2(width - 0.2, 0.0)),
            velocity: Vec2::ZERO,
            held: Vec2::NEG_Y,
            is_taken: Box::new(|actor, feet| actor.grounded.is_grounded() && feet.y < 16.1),
            ..run_along(vec![ground], runner)
        }
    });
    assert_eq!(taken, 1.0);
}

#[test]
fn ledges_that_are_fallen_past() {
    let taken = check_courses(|rng, runner| {
        let steepest = runner.rules.tuning().ground.max_slope.to_radians().tan();
        let mut ground = Terrain::new(8.0, 16.0);
        ground.extend(0.0, 0.0, 24.0);
        let gradient =
            clear_of(steepest, between(rng, 0.0, 1.5 * steepest)) * f32::from(rng.bool());
        ground.extend(between(rng, 80.0, 96.0), if rng.bool() { gradient } else { -gradient }, 8.0);
        let ledge = ground.columns.last().unwrap()[0];
        Course {
            start: (vec2(32.0 - 0.5 * runner.size.x, ledge - 1.0), Vec2::NEG_Y),
            velocity: vec2(0.0, between(rng, -400.0, 0.0)),
            is_easy: gradient == 0.0,
            held: Vec2::ONE,
            ..run_along(vec![ground], runner)
        }
    });
    assert!((0.6..0.99).contains(&taken), "{taken}");
}
