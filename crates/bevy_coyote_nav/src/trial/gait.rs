//! How a character runs, stops and jumps, as measured on an empty floor. These figures choose what
//! to try, and never say what happens.

use bevy::prelude::*;
use bevy_coyote::{
    Actor, Rules, Simulation,
    moves::{ActiveMove, Effort, Trial},
    prelude::*,
};

use super::{
    profile::{Build, bit_of},
    state::{Input, JUMP},
};

/// No measurement runs for more seconds than this.
const LONGEST: f32 = 2.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Gait {
    /// About a tile: the distance between spots.
    pub unit: f32,
    pub top_speed: f32,
    /// The speed that a full push asks for. Friction may keep the top speed below it.
    pub full_push: f32,
    /// Those that make it run faster.
    pub run_buttons: u32,
    /// A burst that is faster than running, such as a dash: its button, and how far it goes.
    pub lunge: Option<(u32, f32)>,
    /// Its speed over a long floor, with those.
    pub cruise_speed: f32,
    /// The distance that it takes to get near its top speed.
    pub run_up: f32,
    /// A rate of slowing down that it can count on: on the ground, and in the air.
    pub braking: [f32; 2],
    pub jump_height: f32,
    /// The most upward speed that is left when jump is let go.
    pub cut_speed: f32,
    /// The pull on the way down.
    pub gravity: f32,
    /// The seconds to the top of a jump.
    pub rise_time: f32,
    /// Whether it steers so badly in the air that a jump needs speed from the ground.
    pub needs_run_up: bool,
    pub coyote_ticks: u32,
    coyote_distance: f32,
    pub air_jumps: u32,
    /// Whether it has these in the air, or at a wall.
    pub has_wall_jump: bool,
    pub has_burst: bool,
    pub has_hold: bool,
    /// How much further and higher than a plain jump its moves may take it.
    pub extra: Vec2,
    /// The names of its moves, and the ways that they can make it fall.
    pub moves: Vec<&'static str>,
    pub gravities: Vec<CardinalDir>,
}

struct Track<'a> {
    world: Simulation,
    buttons: &'a [ActionButton],
    dt: f32,
}

impl Track<'_> {
    /// Holds an input until the test fails, and returns for how many seconds that was.
    fn hold(
        &self,
        actor: &mut Actor,
        input: Input,
        mut goes_on: impl FnMut(&Actor) -> bool,
    ) -> f32 {
        let mut step = || {
            input.write(&mut actor.intent, self.buttons);
            self.world.step(actor);
            goes_on(actor)
        };
        (1 + (0..self.world.rules.ticks_in(LONGEST)).take_while(|_| step()).count()) as f32
            * self.dt
    }

    fn at_top_speed(&self, start: &Actor, buttons: u32) -> Actor {
        let (mut actor, mut best) = (start.clone(), 0.0);
        self.hold(&mut actor, Input::new(1.0, 0.0, buttons), |now| {
            now.velocity.x > 1.001 * std::mem::replace(&mut best, now.velocity.x)
        });
        actor
    }

    /// Easing off is enough where that works well, and otherwise it leans back for part of the time.
    fn braking(&self, running: &Actor) -> f32 {
        let speed = running.velocity.x;
        let [coasting, leaning] = [0.0, -1e-3].map(|x| {
            let mut actor = running.clone();
            self.hold(&mut actor, Input::new(x, 0.0, 0), |now| now.velocity.x > 0.01 * speed);
            let distance = actor.position.x - running.position.x + 0.5 * speed * self.dt;
            speed * speed / (2.0 * distance)
        });
        (0.85 * coasting.max(0.7 * leaning)).max(0.1 * speed)
    }

    fn trials(&self, actor: &Actor) -> Vec<Trial> {
        self.world.search_hints(actor).trials(Effort::Coarse).collect()
    }
}

impl Gait {
    pub fn measure(build: &Build, rules: &Rules, buttons: &[ActionButton]) -> Self {
        let (tuning, size) = (rules.tuning(), build.body.size);
        let scale = size.max_element().max(1e-3 * tuning.tile_size).max(1e-6);
        let dt = rules.timestep().as_secs_f32();
        let mut track = Track { world: Simulation::new(rules.clone()), buttons, dt };
        let floor = Solid::rectangle(4e3 * scale, scale).on_layers(Layers::ALL);
        // A body so large that this fails has no floor in any level either.
        let _ = track.world.solids.add(floor, vec2(0.0, -0.5 * (scale + size.y)));
        let mut start = build.state_at(Vec2::ZERO, CardinalDir::Down).actor;
        start.acceleration.x = 0.0;
        track.hold(&mut start, default(), |_| false);

        let mut gait = Self { coyote_ticks: rules.ticks_in(tuning.jump.coyote_time), ..default() };
        gait.measure_running(&track, &start, 1e-3 * scale);
        gait.coyote_distance = gait.coyote_ticks as f32 * dt * gait.top_speed;
        gait.measure_lunge(&track, &start);
        let in_air = gait.measure_jumping(&track, &start);
        gait.measure_moves(&mut track, in_air, scale);
        let stride = gait.jump_height.min(12.0 * scale).max(0.3 * gait.top_speed);
        gait.unit = scale.min(stride / 3.0).max(stride / 8.0).max(0.25 * scale);
        gait
    }

    fn measure_running(&mut self, track: &Track, start: &Actor, least: f32) {
        let mut running = track.at_top_speed(start, 0);
        let plain = running.velocity.x.max(least);
        for trial in track.trials(start) {
            let Trial::Hold(button) = trial else { continue };
            let buttons = self.run_buttons | bit_of(track.buttons, button) & !JUMP;
            let faster = track.at_top_speed(start, buttons);
            if faster.velocity.x > running.velocity.x {
                (running, self.run_buttons) = (faster, buttons);
            }
        }
        self.top_speed = running.velocity.x.max(least);
        let asked = track.world.rules.tuning().run.speed * start.modifiers.run_speed;
        self.full_push = self.top_speed * (asked / plain).max(1.0);
        let (mut runner, push) = (start.clone(), Input::new(1.0, 0.0, self.run_buttons));
        track.hold(&mut runner, push, |now| now.velocity.x < 0.95 * self.top_speed);
        self.run_up = runner.position.x;

        let mut floating = running.clone();
        (floating.position.y, floating.modifiers.gravity) = (1e4 * least, 0.0);
        self.braking = [&running, &floating].map(|actor| track.braking(actor).max(least));
    }

    fn measure_lunge(&mut self, track: &Track, start: &Actor) {
        self.cruise_speed = self.top_speed;
        let offered = |actor: &Actor| {
            track.trials(actor).into_iter().find_map(|trial| match trial {
                Trial::Burst(button, 0) => Some(bit_of(track.buttons, button) & !JUMP),
                _ => None,
            })
        };
        let Some(bit) = offered(start) else { return };
        let (mut actor, run) = (track.at_top_speed(start, self.run_buttons), self.run_buttons);
        let from = actor.position.x;
        let mut seconds = track.hold(&mut actor, Input::new(1.0, 0.0, run | bit), |now| {
            now.velocity.x > 1.2 * self.top_speed
        });
        let length = actor.position.x - from;
        seconds += track.hold(&mut actor, Input::new(1.0, 0.0, run), |now| offered(now).is_none());
        let speed = (actor.position.x - from) / seconds;
        if speed > 1.05 * self.top_speed && actor.grounded.is_grounded() {
            (self.lunge, self.cruise_speed) = (Some((bit, length)), speed);
        }
    }

    /// Returns a character at the top of a jump.
    fn measure_jumping(&mut self, track: &Track, start: &Actor) -> Actor {
        let mut jumper = track.at_top_speed(start, self.run_buttons);
        let held = Input::new(1.0, 0.0, JUMP | self.run_buttons);
        self.rise_time = track.hold(&mut jumper, held, |now| now.velocity.y > 0.0);
        self.jump_height = jumper.position.y.max(0.0);
        let mut standing = start.clone();
        track.hold(&mut standing, held, |now| now.velocity.y > 0.0);
        self.needs_run_up = standing.position.x < 0.5 * self.top_speed * self.rise_time;
        let rules = &track.world.rules;
        self.cut_speed = rules.jump_speed() * rules.tuning().jump.cut * start.modifiers.jump_speed;
        let mut faller = jumper.clone();
        faller.position.y += self.jump_height.max(self.top_speed * 0.1);
        let drop = faller.position.y;
        let seconds = track.hold(&mut faller, default(), |now| !now.grounded.is_grounded());
        self.gravity = (2.0 * (drop - faller.position.y) / (seconds * seconds)).max(1e-3 * drop);
        jumper
    }

    fn measure_moves(&mut self, track: &mut Track, mut in_air: Actor, scale: f32) {
        let can_air_jump = in_air.abilities.has(Ability::AirJump);
        self.air_jumps = track.world.rules.tuning().jump.air_jumps * u32::from(can_air_jump);
        let to_wall = vec2(0.5 * (in_air.body.size.x + scale), 0.0);
        let wall = Solid::rectangle(scale, 100.0 * scale).on_layers(Layers::ALL);
        let mut trials = track.trials(&in_air);
        let _ = track.world.solids.add(wall, in_air.position.0 + to_wall);
        for _ in 0..2 {
            track.hold(&mut in_air, Input::new(1.0, 0.0, 0), |_| false);
        }
        trials.extend(track.trials(&in_air));
        self.has_wall_jump = track.world.search_hints(&in_air).offers_jump;
        self.has_hold = trials.iter().any(|trial| matches!(trial, Trial::Hold(_)));
        self.has_burst = trials.iter().any(|trial| matches!(trial, Trial::Burst(_, 0..)));

        let jumps = self.air_jumps.min(3) as f32;
        let flight = vec2(self.top_speed * self.flight_time(0.0), self.jump_height);
        self.extra = jumps * flight + f32::from(self.has_wall_jump) * flight * vec2(0.5, 1.0);
        for ActiveMove { name, range, .. } in track.world.moves_of(&in_air) {
            self.moves.push(name);
            self.extra += vec2(range.flight, range.height).max(Vec2::ZERO);
            self.gravities.extend(range.gravities());
        }
    }

    pub fn kinds_of_tricks(&self) -> usize {
        [self.air_jumps > 0, self.has_wall_jump, self.has_burst, self.has_hold]
            .map(usize::from)
            .iter()
            .sum()
    }

    /// The seconds until a body that rises at this speed has come down by `drop`.
    pub fn fall_time(&self, rise: f32, drop: f32) -> f32 {
        (rise + (rise * rise + 2.0 * self.gravity * drop).max(0.0).sqrt()) / self.gravity
    }

    /// About how far a running jump goes, to a floor that is this much higher.
    pub fn span(&self, height: f32) -> f32 {
        self.top_speed * self.flight_time(height) + self.coyote_distance + self.unit
    }

    /// About the least seconds that a flight to an offset takes.
    pub fn travel_time(&self, offset: Vec2) -> f32 {
        let vertical = match offset.y > 0.0 {
            true => self.rise_time * (0.4 + 0.8 * offset.y / self.jump_height.max(self.unit)),
            false => self.fall_time(0.0, -offset.y) + 0.5 * self.unit / self.top_speed,
        };
        let across = (offset.x.abs() + self.run_up.min(self.unit)) / self.top_speed;
        vertical.max(across) * self.top_speed / self.cruise_speed
    }

    /// The seconds that a full jump takes to land this much higher.
    pub fn flight_time(&self, height: f32) -> f32 {
        self.rise_time + self.fall_time(0.0, self.jump_height - height)
    }
}
