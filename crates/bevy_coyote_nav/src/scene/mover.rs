//! A solid or a zone that repeats a motion: a shuttle, or something that turns.

use bevy::prelude::*;
use bevy_coyote::{Shuttle, Turning};

use super::terrain::Digest;

/// One that takes more seconds than this to repeat is not planned for.
const LONGEST_PERIOD: f32 = 600.0;

pub(crate) const MOST_STAGES: u32 = 48;

#[derive(Clone, Debug)]
pub(crate) struct Mover {
    /// From its shape and its path, so that it is the same for every player.
    pub id: Digest,
    pub is_solid: bool,
    pub position: Vec2,
    pub shuttle: Option<Shuttle>,
    pub turning: Option<Turning>,
    /// From its position. If it turns, this covers every angle.
    pub shape: Rect,
    /// All that it ever covers.
    pub sweep: Rect,
    /// In seconds.
    pub period: f32,
    /// The share of that which has passed.
    pub phase: f32,
    /// The top speed of any point of it.
    pub speed: f32,
}

impl Mover {
    /// `None` if it does not repeat a motion. `look` and `shape` are for an angle of zero.
    pub fn new(
        (look, shape): (Digest, Rect),
        position: Vec2,
        shuttle: Option<&Shuttle>,
        turning: Option<&Turning>,
    ) -> Option<Self> {
        let shuttle = shuttle.filter(|path| {
            let is_parked = path.is_waiting() && !path.starts_when_stood_on();
            path.speed > 0.0 && path.round_trip() > 0.0 && !is_parked
        });
        let spin = turning.filter(|turning| turning.speed != 0.0);
        let cycle = shuttle.map(|path| (path.period() as f32, path.phase()));
        let (period, phase) = cycle.or(spin.map(|spin| (spin.period(), spin.phase())))?;

        let radius = shape.min.abs().max(shape.max.abs()).length();
        let round = Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(radius));
        let shape = turning.map_or(shape, |_| round);
        let origin = shuttle.map_or(position, |path| path.origin(position));
        let stops = shuttle.map_or(&[Vec2::ZERO][..], Shuttle::stops);
        let sweep = stops.iter().map(|stop| shape.translate(origin + stop));
        // The origin of a shuttle's child is only as exact as its position.
        let cell = (origin / radius.max(f32::MIN_POSITIVE) * 16.0 + 0.37).floor();
        let speeds =
            vec2(shuttle.map_or(0.0, |path| path.speed), spin.map_or(0.0, |spin| spin.speed));
        let habits = shuttle.map(|path| [path.is_eased(), path.starts_when_stood_on()]);
        let id = habits.into_iter().flatten().map(u64::from).fold(look, Digest::with);
        (period <= LONGEST_PERIOD).then(|| Self {
            id: id.with_points([cell, speeds, Vec2::splat(period)].iter().chain(stops).copied()),
            is_solid: false,
            position,
            shuttle: shuttle.cloned(),
            turning: turning.copied(),
            shape,
            sweep: sweep.fold(Rect::EMPTY, |all, one| all.union(one)),
            period,
            phase,
            speed: 1.5 * speeds.x + speeds.y.abs() * radius,
        })
    }

    pub fn needs_rider(&self) -> bool {
        self.shuttle.as_ref().is_some_and(Shuttle::starts_when_stood_on)
    }

    /// The same, but one that needs a rider is at its start, and has just been given one.
    pub fn as_surveyed(&self) -> Self {
        let Some(path) = self.shuttle.as_ref().filter(|_| self.needs_rider()) else {
            return self.clone();
        };
        let mut started = path.at_start();
        started.start();
        let position = path.origin(self.position);
        Self { position, shuttle: Some(started), phase: 0.0, ..self.clone() }
    }

    /// The graph has spots on it at this many evenly spaced moments of its period.
    pub fn stages(&self, unit: f32) -> u32 {
        // An even number has one at each end of a path.
        2 * ((self.period * self.speed / (4.0 * unit)).round() as u32).clamp(2, MOST_STAGES / 2)
    }

    /// The one of those that is nearest to a phase.
    pub fn stage_at(&self, phase: f32, unit: f32) -> u32 {
        let stages = self.stages(unit);
        (phase * stages as f32).round() as u32 % stages
    }

    /// The seconds from `after` seconds from now until it is next at a phase.
    pub fn wait_for(&self, phase: f32, after: f32) -> f32 {
        ((phase - self.phase) * self.period - after).rem_euclid(self.period)
    }
}
