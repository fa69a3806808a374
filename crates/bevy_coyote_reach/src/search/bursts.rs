//! Which bursts can wait until the coarse pass has missed something.
//!
//! Most of a search's ticks would go to dashes through air that it has been in already. Such a dash
//! is needless if an attempt came there with its charge unspent, as that one can go further.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_coyote::{CardinalDir, Simulation};

use crate::{
    open_air::OpenAir,
    probe::{
        Prober,
        lattice::{Node, Turn},
    },
    scale::Scale,
    state::{Input, State, cell_of, has_burst},
};

/// A burst that lasts more seconds than this is always made.
const LONGEST: f32 = 1.0;

pub(super) struct Bursts {
    air: Option<OpenAir>,
    /// The most air jumps and bursts that an attempt has had in each cell.
    charges: HashMap<(IVec2, CardinalDir), (u32, u32)>,
    /// How far each input takes a body through empty air, in its own frame.
    flights: HashMap<Input, Option<Vec2>>,
    pub set_aside: Vec<Node>,
}

impl Bursts {
    pub fn new(air: Option<OpenAir>) -> Self {
        Self { air, charges: default(), flights: default(), set_aside: Vec::new() }
    }

    pub fn note(&mut self, state: &State, scale: &Scale) {
        if state.hints.charges > 0 && !state.hints.is_waiting {
            let cell = (cell_of(state.actor.position.0 / scale.unit), state.falls());
            let most = self.charges.entry(cell).or_default();
            *most = scale.charges(state).max(*most);
        }
    }

    /// Takes back the bursts that are near any of these areas.
    pub fn release_near(&mut self, areas: &[Rect], scale: &Scale) -> Vec<Node> {
        let longest =
            self.flights.values().flatten().map(|flight| flight.length()).fold(0.0, f32::max);
        let areas: Vec<_> =
            areas.iter().map(|area| area.inflate(longest + 2.0 * scale.unit)).collect();
        let is_near =
            |node: &mut Node| areas.iter().any(|area| area.contains(node.state.actor.position.0));
        self.set_aside.extract_if(.., is_near).collect()
    }

    pub fn can_wait(&mut self, Node { state, key, only, .. }: &Node, prober: &Prober) -> bool {
        let is_free = !state.is_supported() && key.shuttles() == 0;
        let only = only.filter(|(input, _)| input.is_burst && is_free);
        let (Some((input, Turn::Later)), Some(air)) = (only, &self.air) else { return false };
        let flight = self.flights.entry(input).or_insert_with(|| flight_of(state, input, prober));
        let Some(flight) = flight.map(|flight| state.falls().to_world(flight)) else {
            return false;
        };

        let (scale, size) = (&prober.scale, 0.8 * state.actor.body.world_size());
        let (own, steps) = (scale.charges(state), (flight.length() / scale.unit).ceil());
        let (step, mut at) = (flight / steps, state.actor.position.0);
        (0..steps as u32).all(|_| {
            // It slides along what is in its way.
            let places = [step, step.with_y(0.0), step.with_x(0.0)].map(|step| at + step);
            let has_room = |place: &Vec2| !air.is_blocked(Rect::from_center_size(*place, size));
            at = places.into_iter().find(has_room).unwrap_or(at);
            let most = self.charges.get(&(cell_of(at / scale.unit), state.falls()));
            most.is_some_and(|most| most.0 >= own.0 && most.1 >= own.1)
        })
    }
}

/// `None` for a burst that needs solids, or that does not keep the body busy until it has ended.
fn flight_of(from: &State, input: Input, Prober { timeline, .. }: &Prober) -> Option<Vec2> {
    let (empty, mut actor) = (Simulation::new(timeline.world.rules.clone()), from.actor.clone());
    input.apply(&mut actor.intent, &timeline.buttons);
    let has_begun = has_burst(&empty.step(&mut actor).events) && empty.search_hints(&actor).is_busy;
    let has_ended = (0..empty.rules.ticks_in(LONGEST)).any(|_| {
        empty.step(&mut actor);
        !empty.search_hints(&actor).is_busy
    });
    let flight = from.falls().to_body(actor.position.0 - from.actor.position.0);
    (has_begun && has_ended && actor.body == from.actor.body && flight != Vec2::ZERO)
        .then_some(flight)
}
