//! The same presses do the same in worlds that differ only in ways that a player cannot see.

use std::time::Duration;

use fastrand::Rng;

use crate::{harness::*, random_world::*, terrain::*};

const TICKS: usize = 250;

#[derive(Clone)]
struct Cave {
    seed: u64,
    terrains: Vec<Terrain>,
    ladder: Vec2,
    tuning: Tuning,
    hz: f64,
    body: Body,
    start: Vec2,
}

#[derive(Debug)]
struct Moment {
    position: Vec2,
    happenings: (bool, Option<JumpKind>, Option<Vec2>, bool, Vec2),
}

impl Cave {
    fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let width = *rng.choice(&[8.0, 16.0]).unwrap();
        let ground = Terrain { is_one_way: rng.u8(..4) == 0, ..Terrain::random(rng, width) };
        let roof = Terrain { hangs: true, base: vec2(0.0, 190.0), ..Terrain::random(rng, width) };
        let mut floor = Terrain { base: vec2(-31.75, -16.0), ..Terrain::new(32.0, 400.0) };
        floor.extend(-384.0, 0.0, 384.0);
        floor.extend(384.0, 0.0, 32.0);
        Self {
            seed,
            terrains: vec![ground, roof, floor],
            ladder: vec2(between(rng, 100.0, 300.0), 0.0),
            tuning: random_tuning(rng, 1.0),
            hz: *rng.choice(&[30.0, 60.0, 64.0, 144.0]).unwrap(),
            body: Body::new(between(rng, 6.0, 20.0), between(rng, 10.0, 26.0)),
            start: vec2(between(rng, 100.0, 300.0), 95.0),
        }
    }

    /// Random play that starts on a ledge, as seen from a cave that moves at `velocity`.
    fn play(&self, form: Form, velocity: Vec2) -> Vec<Moment> {
        let rules = Rules::new(&self.tuning, Duration::from_secs_f64(1.0 / self.hz));
        let ledge =
            (Solid::rectangle(4.0, 1.0), self.start - vec2(0.0, 0.5 * self.body.size.y + 0.5));
        let terrains = self.terrains.iter().flat_map(|terrain| terrain.build(form));
        let (mut solids, mut last) = (Solids::default(), None);
        for (solid, at) in terrains.chain([ladder(form, self.ladder, 16.0, 7), ledge]) {
            let added = match velocity {
                Vec2::ZERO => solids.add(solid, at),
                _ => {
                    solids.add_shuttle(solid, at, Shuttle::new(64.0 * velocity, velocity.length()))
                }
            };
            last = added.ok();
        }

        let mut actor = Actor::character(self.body, self.start);
        let moment = |tick| {
            solids.advance(rules.timestep());
            let input = Play { kick: None, ..Play::random(self.seed, 0, tick, 1.0) };
            input.apply(Some(&mut actor.intent), &mut actor.velocity);
            let events = step(&mut actor, &rules, &solids);
            let is_trapped = actor.state.is_stuck() || actor.state.is_crushed();
            let is_grounded = actor.grounded.is_grounded();
            Moment {
                position: *actor.position - solids.position(last.unwrap()).unwrap(),
                happenings: (
                    is_grounded,
                    events.jumped,
                    events.dashed,
                    is_trapped,
                    actor.body.size,
                ),
            }
        };
        (0..TICKS).map(moment).collect()
    }

    /// Rounding can decide in which tick a body meets an edge, and the paths part from there. So a
    /// difference counts if it is still there when the start and the speeds are a little different.
    /// Returns the number of ticks that were alike.
    fn compare(&self, mut plays: [(Form, Vec2); 2]) -> Result<usize, String> {
        let mut cave = self.clone();
        let (mut differences, mut when) = (Vec::new(), None);
        while differences.len() < 8 {
            let [first, second] = plays.map(|(form, velocity)| cave.play(form, velocity));
            let differs = |&tick: &usize| {
                let (a, b) = (&first[tick], &second[tick]);
                !a.position.abs_diff_eq(b.position, 0.1) || a.happenings != b.happenings
            };
            let tick = (0..TICKS).find(differs);
            let Some(tick) = tick.filter(|&tick| tick.abs_diff(*when.get_or_insert(tick)) <= 1)
            else {
                return Ok(when.unwrap_or(TICKS));
            };
            let before = &first[tick.saturating_sub(1)];
            differences.push(format!(
                "{plays:?}, tick {tick}, one-way: {}, from {}\nbefore: {before:?}\n{:?}\n{:?}",
                cave.terrains[0].is_one_way, cave.start, first[tick], second[tick]
            ));
            cave.start += vec2(0.07, 0.03);
            cave.ladder.y += 0.03;
            cave.tuning.run.speed *= 1.002;
            cave.tuning.body.gravity *= 1.003;
            plays[1].1 *= 1.01;
        }
        Err(differences.remove(0))
    }
}

#[test]
fn a_shape_behaves_alike_as_a_grid_as_separate_solids_and_as_one_outline() {
    check_seeds(|seed| {
        let cave = Cave::new(seed);
        let compare = |form| cave.compare([(Form::Grid, Vec2::ZERO), (form, Vec2::ZERO)]);
        Ok(compare(Form::Separate)? + compare(Form::Outline)?)
    });
}

#[test]
fn a_world_that_moves_steadily_sideways_is_like_a_still_one() {
    check_seeds(|seed| {
        let rng = &mut Rng::with_seed(!seed);
        let (form, speed) = (*rng.choice(&FORMS).unwrap(), between(rng, -250.0, 250.0));
        Cave::new(seed).compare([(form, Vec2::ZERO), (form, vec2(speed, 0.0))])
    });
}

/// The tuning says so where nothing in it depends on whether a body rises or falls in the world.
#[test]
fn a_world_that_steadily_rises_or_sinks_is_like_a_still_one_where_the_tuning_says_so() {
    check_seeds(|seed| {
        let (rng, mut cave) = (&mut Rng::with_seed(!seed), Cave::new(seed));
        let Tuning {
            body,
            jump,
            ground,
            dash,
            fast_fall,
            corner_correction,
            glide,
            ground_pound,
            ..
        } = &mut cave.tuning;
        (body.max_fall_speed, ground.keep_sinking) = (f32::INFINITY, 1.0);
        (jump.fall_gravity, jump.apex_gravity, jump.release_gravity) = (1.0, 1.0, 1.0);
        (jump.cut, jump.hold_time, jump.air_jumps) = (1.0, 0.0, 0);
        (dash.enabled, fast_fall.enabled, corner_correction.enabled) = (false, false, false);
        (glide.enabled, ground_pound.enabled) = (false, false);
        let velocity = vec2(between(rng, -150.0, 150.0), between(rng, -150.0, 150.0));
        let form = *rng.choice(&FORMS).unwrap();
        cave.compare([(form, Vec2::ZERO), (form, velocity)])
    });
}
