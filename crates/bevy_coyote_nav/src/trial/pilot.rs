//! Steering a copy of a character, and keeping what it pressed.

use bevy::prelude::*;
use bevy_coyote::moves::{Effort, Trial};

use super::{
    gait::Gait,
    state::{Input, State},
    timeline::Timeline,
};
use crate::graph::{Footing, Graph, Place, Ride, SpotId};

/// No stop takes more seconds than this, even on ice.
const LONGEST_STOP: f32 = 3.0;

/// One tick of an attempt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    pub input: Input,
    /// At the end of the tick.
    pub position: Vec2,
}

/// A state, and how it was reached.
#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub state: State,
    pub steps: Vec<Step>,
}

impl From<State> for Attempt {
    fn from(state: State) -> Self {
        Self { state, steps: Vec::new() }
    }
}

pub(crate) struct Pilot<'a> {
    pub timeline: &'a mut Timeline,
    pub graph: &'a Graph,
    pub gait: &'a Gait,
    /// Around every centre that a copy has had.
    pub area: Rect,
    /// Whether it uses its lunge on a long walk.
    pub hurries: bool,
    /// Where a leap steers for, if that is beyond the place that it must get to.
    pub beyond: Option<Place>,
}

impl<'a> Pilot<'a> {
    pub fn new(timeline: &'a mut Timeline, graph: &'a Graph) -> Self {
        Self {
            timeline,
            graph,
            gait: &graph.profile.gait,
            area: Rect::EMPTY,
            hurries: false,
            beyond: None,
        }
    }

    pub fn ticks_in(&self, seconds: f32) -> u32 {
        self.graph.profile.ticks_in(seconds)
    }

    /// Runs a tick. `None` if the character is lost in it.
    pub fn press(&mut self, attempt: &mut Attempt, input: Input) -> Option<()> {
        let is_alive = self.timeline.step(&mut attempt.state, input);
        let position = attempt.state.position();
        attempt.steps.push(Step { input, position });
        self.area = self.area.union_point(position);
        is_alive.then_some(())
    }

    /// A character at rest in a place, at a tick.
    pub fn stand(&mut self, place: &Place, tick: u32) -> Option<Attempt> {
        let state = self.graph.profile.build.state_at(place.position, place.falls);
        let mut state = State { tick, ridden: place.mover(), ..state };
        state.actor.position.0 = self.where_is(place, &state, 0);
        let grasp = Input::new(0.0, f32::from(place.footing == Footing::Suspended), 0);
        for _ in 0..4 {
            self.timeline.step(&mut state, grasp).then_some(())?;
            if state.is_supported() {
                return Some(state.into());
            }
        }
        None
    }

    /// Where a supported character is, in the graph's terms.
    pub fn place_of(&mut self, state: &State) -> Place {
        let floor = state.actor.grounded.floor();
        let ride = floor.and_then(|floor| self.timeline.track_of_solid(floor.entity));
        Place {
            position: state.position(),
            falls: state.actor.body.falls,
            footing: match floor {
                None => Footing::Suspended,
                Some(floor) if floor.is_one_way => Footing::OneWay,
                Some(_) => Footing::Floor,
            },
            ride: ride.map(|track| self.ride_on(track, state)),
        }
    }

    fn ride_on(&mut self, track: usize, state: &State) -> Ride {
        let mover = &self.timeline.tracks[track].mover;
        let stage = mover.stage_at(self.timeline.phase_of(track, state), self.gait.unit);
        Ride { mover: mover.id, stage, anchor: self.timeline.position_of(track, state, 0) }
    }

    /// The first tick at which a track is at a stage.
    pub fn tick_of(&self, track: usize, stage: u32) -> u32 {
        let mover = &self.timeline.tracks[track].mover;
        self.ticks_in(mover.wait_for(stage as f32 / mover.stages(self.gait.unit) as f32, 0.0))
    }

    /// Whether a flight that ended at a spot came near enough to a place to walk the rest.
    pub fn has_landed_by(&mut self, state: &State, landing: SpotId, target: &Place) -> bool {
        let (landed, miss) =
            (&self.graph[landing].place, self.offset(state, target).abs() / self.gait.unit);
        let slack = if landed.footing == Footing::Suspended { 2.0 } else { 0.3 };
        landed.mover() == target.mover() && miss.x <= 1.6 && miss.y <= slack + miss.x.min(0.6)
    }

    pub fn locate(&mut self, state: &State) -> Option<SpotId> {
        state.is_supported().then(|| self.graph.nearest(&self.place_of(state)))?
    }

    /// The spot at which a flight is over. Hanging from a ledge is no such end.
    pub fn landing(&mut self, state: &State) -> Option<SpotId> {
        let spot = self.locate(state)?;
        (state.is_grounded() || self.graph[spot].place.footing == Footing::Suspended)
            .then_some(spot)
    }

    /// Where a place is, this many ticks after a state.
    pub fn where_is(&mut self, place: &Place, state: &State, later: u32) -> Vec2 {
        let track = place.ride.and_then(|ride| Some((ride, self.timeline.track_of(ride.mover)?)));
        track.map_or(place.position, |(ride, track)| {
            place.position + (self.timeline.position_of(track, state, later) - ride.anchor)
        })
    }

    /// How far a place moves in the tick after a state.
    fn motion_of(&mut self, place: &Place, state: &State) -> Vec2 {
        self.where_is(place, state, 1) - self.where_is(place, state, 0)
    }

    /// In the character's frame.
    pub fn offset(&mut self, state: &State, place: &Place) -> Vec2 {
        state.offset_to(self.where_is(place, state, 0))
    }

    /// The push that stops a character `distance` further on, beside something that has this speed.
    pub fn push(&self, state: &State, distance: f32, speed: f32) -> f32 {
        let (gait, dt) = (self.gait, self.graph.profile.dt);
        let (braking, carried, scale, velocity) = match state.actor.grounded.floor() {
            Some(floor) => {
                let carried = state.actor.body.falls.to_body(floor.velocity).x;
                let braking = gait.braking[0] * floor.surface.grip.clamp(0.01, 1.0);
                (braking, carried, floor.surface.run_speed, state.velocity().x)
            }
            None => {
                let kept = self.graph.profile.rules.tuning().ground.keep_velocity;
                let carried = if state.is_suspended() { 0.0 } else { kept * state.floor_speed };
                (gait.braking[1], carried, 1.0, state.velocity().x - carried)
            }
        };
        // The highest speed from which ticks of braking add up to the distance.
        let (gap, lag) = (distance.abs(), 0.5 * braking * dt);
        let closing = ((2.0 * braking * gap + lag * lag).sqrt() - lag).min(gap / dt);
        let wanted = closing.copysign(distance) + speed - carried;
        // A wind adds this much to the speed that is asked for.
        let wind = state.actor.body.falls.to_body(state.actor.acceleration.0).x;
        let asked = wanted - wind / self.graph.profile.rules.tuning().friction.overspeed.max(1.0);
        let is_too_fast = wanted * velocity >= 0.0 && velocity.abs() - wanted.abs() > 4.0 * lag;
        match () {
            () if is_too_fast => -1e-3 * velocity.signum(),
            () if asked.abs() >= gait.top_speed * scale => asked.signum(),
            () if asked.abs() < 1e-3 * gait.top_speed => 0.0,
            () => asked / (gait.full_push * scale),
        }
    }

    /// The input that takes a supported character to a place.
    pub fn steer(&mut self, state: &State, place: &Place) -> Input {
        let (unit, offset) = (self.gait.unit, self.offset(state, place));
        let motion = self.motion_of(place, state);
        let speed = state.actor.body.falls.to_body(motion).x / self.graph.profile.dt;
        let climbs = match place.footing {
            Footing::Suspended if state.is_suspended() => offset.y.abs() > 0.1 * unit,
            Footing::Suspended => offset.y.abs() > 0.1 * unit && offset.x.abs() < 0.5 * unit,
            _ => {
                state.is_suspended()
                    && (offset.x.abs() < 0.5 * unit || !(-0.1 * unit..0.0).contains(&offset.y))
            }
        };
        let y = if climbs { offset.y.signum() } else { 0.0 };
        let x = self.push(state, offset.x, speed);
        let is_far = |&(_, length): &(u32, f32)| offset.x * x > length && y == 0.0;
        let lunge = self.gait.lunge.filter(|lunge| self.hurries && is_far(lunge));
        let lunge = lunge.and_then(|_| self.burst(state, 0));
        Input::new(x, y, self.gait.run_buttons | lunge.unwrap_or(0))
    }

    /// The button of a burst that can start now, with up (1), down (-1) or neither held.
    pub fn burst(&self, state: &State, lift: i8) -> Option<u32> {
        let bit = self.timeline.hints(state).trials(Effort::Coarse).find_map(|trial| match trial {
            Trial::Burst(button, y) if y == lift => Some(self.graph.profile.bit_of(button)),
            _ => None,
        });
        bit.filter(|bit| state.input.buttons & bit == 0)
    }

    /// Whether a character is within a share of a unit of a place.
    pub fn is_near(&mut self, state: &State, place: &Place, share: f32) -> bool {
        let offset = self.offset(state, place).abs() / self.gait.unit;
        let is_level = match place.footing {
            Footing::Suspended => offset.y <= share.max(0.2),
            _ => state.is_grounded() && offset.y <= 0.6 + 1.5 * offset.x,
        };
        offset.x <= share && is_level && state.is_supported()
    }

    /// Steers for up to this many ticks, and says whether it got near. `None` if it is lost, or
    /// falls.
    pub fn walk(
        &mut self,
        attempt: &mut Attempt,
        to: &Place,
        share: f32,
        ticks: u32,
    ) -> Option<bool> {
        let mut blocked = 0;
        for _ in 0..ticks {
            if self.is_near(&attempt.state, to, share) {
                return Some(true);
            }
            let (input, before) = (self.steer(&attempt.state, to), self.offset(&attempt.state, to));
            self.press(attempt, input)?;
            let is_nearer = self.offset(&attempt.state, to).length() < before.length();
            let is_turning = attempt.state.velocity().x * before.x < 0.0;
            blocked = if is_nearer || is_turning { 0 } else { blocked + 1 };
            if attempt.state.air_ticks > 1 || blocked > 3 {
                return None;
            }
        }
        attempt.state.is_supported().then(|| self.is_near(&attempt.state, to, share))
    }

    /// Whether a character has stopped, beside a place.
    pub fn is_still(&mut self, state: &State, place: &Place) -> bool {
        let motion = self.motion_of(place, state);
        let own = state.actor.velocity.0 + state.actor.grounded.velocity();
        let slip = state.actor.body.falls.to_body(own - motion / self.graph.profile.dt).x;
        // A floor that turns never quite stops.
        slip.abs() <= if place.ride.is_some() { 0.2 } else { 0.02 } * self.gait.top_speed
    }

    /// Whether something that moves ever comes to where a character is.
    pub fn is_exposed(&self, state: &State) -> bool {
        self.timeline.period_in(state.bounds().inflate(0.1 * self.gait.unit)).is_some()
    }

    /// Has a copy stop at or before a place. In the path of something, it stays for these seconds.
    /// `None` if it is lost, or falls.
    pub fn stop(&mut self, state: &State, place: &Place, seconds: f32) -> Option<State> {
        let mut attempt = Attempt::from(state.clone());
        for tick in 0..self.ticks_in(LONGEST_STOP + seconds) {
            let state = &attempt.state;
            let has_lasted = tick >= self.ticks_in(seconds) || !self.is_exposed(state);
            if has_lasted && state.is_supported() && self.is_still(state, place) {
                return Some(attempt.state);
            }
            let input = self.steer(state, place);
            self.press(&mut attempt, input).filter(|()| attempt.state.air_ticks <= 2)?;
        }
        None
    }
}
