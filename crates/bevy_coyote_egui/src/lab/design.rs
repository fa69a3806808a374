//! A jump by its results. Each is measured in a `Simulation`, on level ground.

use std::time::Duration;

use bevy::prelude::*;
use bevy_coyote::{Actor, Rules, Simulation, moves::ActiveMove, prelude::*, tuning::TuningKey};

use super::arcs::{End, Flight, Jump, fly};

const LONGEST_RUN_UP: f32 = 10.0;
const LONGEST_RISE: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct JumpShape {
    pub height: f32,
    pub time_to_apex: f32,
    /// Of a held jump at top speed.
    pub distance: f32,
}

impl JumpShape {
    /// `None` if a jump never comes down.
    pub fn of(tuning: &Tuning, tick: Duration) -> Option<Self> {
        let rules = Rules::new(tuning, tick);
        let height = match tuning.jump.power {
            JumpPower::Height(height) => height,
            _ => rules.jump_height(),
        };
        Some(Self { height, time_to_apex: time_to_apex(&rules)?, distance: distance(&rules)? })
    }

    /// Sets the jump's height, and then solves gravity and the run speed for the rest.
    pub fn apply(&self, tuning: &mut Tuning, tick: Duration) {
        set_rise(tuning, tick, self.height, self.time_to_apex);
        set_distance(tuning, tick, self.distance);
    }
}

/// Leaves the run speed alone.
pub(crate) fn set_rise(tuning: &mut Tuning, tick: Duration, height: f32, time: f32) {
    TuningKey::JUMP_HEIGHT.set_nearest(tuning, height.max(1e-3 * tuning.tile_size));
    let time_of = |tuning: &Tuning| time_to_apex(&Rules::new(tuning, tick));
    if time_of(tuning).is_some_and(|now| (now - time).abs() < 1e-5) {
        return;
    }
    let time = time.clamp(tick.as_secs_f32(), 0.4 * LONGEST_RISE);
    let textbook = 2.0 * height.max(1e-3 * tuning.tile_size) / (time * time);
    let (mut too_weak, mut enough) = (textbook / 128.0, textbook * 128.0);
    for _ in 0..22 {
        let middle = too_weak.sqrt() * enough.sqrt();
        TuningKey::BODY_GRAVITY.set_nearest(tuning, middle);
        if time_of(tuning).is_none_or(|now| now > time) {
            too_weak = middle
        } else {
            enough = middle
        }
    }
    TuningKey::BODY_GRAVITY.set_nearest(tuning, enough);
}

pub(crate) fn set_distance(tuning: &mut Tuning, tick: Duration, wanted: f32) {
    let wanted = wanted.max(1e-3 * tuning.tile_size);
    if tuning.run.speed <= 0.0 {
        tuning.run.speed = tuning.tile_size;
    }
    // Where friction sets the top speed, the rates of running have to grow along with the cap.
    let all = [
        TuningKey::RUN_SPEED,
        TuningKey::RUN_ACCELERATION,
        TuningKey::RUN_TURNING,
        TuningKey::RUN_BRAKING,
    ];
    for keys in [&all[..1], &all] {
        let mut tried = tuning.clone();
        for _ in 0..6 {
            let Some(now) = distance(&Rules::new(&tried, tick)).filter(|&now| now > 0.0) else {
                break;
            };
            if (now / wanted - 1.0).abs() < 1e-4 {
                return *tuning = tried;
            }
            for key in keys {
                let value = key.get(&tried).unwrap_or_default();
                key.set_nearest(&mut tried, value * wanted / now);
            }
        }
    }
}

/// The sideways speed that this character reaches by running the way that it faces, on a floor like its
/// own.
pub(crate) fn top_speed(actor: &Actor, with: Option<&ActiveMove>, rules: &Rules) -> f32 {
    let surface = actor.grounded.floor().map_or(Surface::DEFAULT, |floor| floor.surface);
    let (mut runner, world) = on_level_ground(rules, surface);
    (runner.modifiers, runner.acceleration.0) =
        (actor.modifiers, actor.body.falls.to_body(actor.acceleration.0));
    runner.abilities = actor.abilities;
    runner.intent.set_movement(vec2(actor.facing.sign(), 0.0));
    for _ in 0..rules.ticks_in(LONGEST_RUN_UP) {
        let speed = runner.velocity.x;
        with.inspect(|active| active.preview(None, &mut runner.intent));
        world.step(&mut runner);
        if runner.velocity.x == speed {
            break;
        }
    }
    runner.velocity.x
}

pub(super) fn on_level_ground(rules: &Rules, surface: Surface) -> (Actor, Simulation) {
    let (mut world, tile) =
        (Simulation::new(rules.clone()), rules.tuning().tile_size.abs().min(1e4));
    // It can only fail for a tile size that is not a number, and then nothing lands.
    let _ = world
        .solids
        .add(Solid::rectangle(1e4 * tile, tile).with_surface(surface), vec2(0.0, -tile));
    let mut actor = Actor::character(Body::new(tile, tile), Vec2::ZERO);
    // It is the jump that is measured, and a move such as a glide would lengthen it.
    actor.abilities = Abilities::NONE;
    actor.settle(rules, &world.solids);
    (actor, world)
}

/// It is between ticks, where the rise passes through zero, so that any time can be solved for.
fn time_to_apex(rules: &Rules) -> Option<f32> {
    let (mut actor, world) = on_level_ground(rules, Surface::DEFAULT);
    actor.intent.set_jump(true);
    let mut rise = rules.jump_speed();
    for ticks in 0..rules.ticks_in(LONGEST_RISE) {
        world.step(&mut actor);
        if actor.velocity.y <= 0.0 {
            let share = rise / (rise - actor.velocity.y).max(f32::MIN_POSITIVE);
            return Some((ticks as f32 + share) * rules.timestep().as_secs_f32());
        }
        rise = actor.velocity.y;
    }
    None
}

fn distance(rules: &Rules) -> Option<f32> {
    level_flight(rules).map(|flight| flight.last().x.abs())
}

/// The running jump with nothing in its way, from the origin, if it lands.
pub(crate) fn level_flight(rules: &Rules) -> Option<Flight> {
    let (actor, mut world) = on_level_ground(rules, Surface::DEFAULT);
    Some(fly(actor, Jump::Running, None, &mut world)).filter(|flight| flight.end == End::Landed)
}
