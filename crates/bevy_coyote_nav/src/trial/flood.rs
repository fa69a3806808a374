//! A search through the air with every input that the moves offer. It finds what no leap does: long
//! climbs, springs, turns of gravity, and a game's own moves.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_coyote::moves::{Effort, SearchHints, Trial};

use super::{
    gait::Gait,
    pilot::Pilot,
    state::{Input, JUMP, State},
};
use crate::{graph::SpotId, scene::terrain::Digest};

/// An input is held until the state is in another cell, or for this many seconds.
const LONGEST_HOLD: f32 = 0.25;
/// No flight lasts for more seconds than this.
const LONGEST_FLIGHT: f32 = 20.0;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub state: State,
    /// Which of the starts it came from.
    pub source: SpotId,
    pub origin: Vec2,
    /// Since that start.
    pub ticks: u32,
    /// Whether it has been anywhere that is not a spot.
    has_left: bool,
    /// Whether something has thrown it, which a flight from nearer by is no match for.
    was_thrown: bool,
    /// Whether it is in the finer of two searches.
    is_fine: bool,
    /// Its last leg.
    trail: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Flood {
    /// By their ticks. They are shared, so that a snapshot is cheap.
    open: BTreeMap<u32, VecDeque<Arc<Node>>>,
    /// For each cell, the best height that a state in it could rise to, and that state's source.
    seen: HashMap<u64, (f32, SpotId)>,
    /// The leg before each, its input, and its ticks.
    legs: Vec<(Option<u32>, Input, u32)>,
}

impl Flood {
    pub fn start_from(&mut self, state: State, source: SpotId, is_fine: bool) {
        let (origin, has_left) = (state.position(), !state.is_supported());
        let node = Node {
            state,
            source,
            origin,
            ticks: 0,
            has_left,
            was_thrown: false,
            is_fine,
            trail: None,
        };
        self.open.entry(0).or_default().push_back(Arc::new(node));
    }

    /// How many states it has kept.
    pub fn len(&self) -> usize {
        self.legs.len()
    }

    /// A new search, which knows the cells that this one has been in.
    pub fn again(self) -> Self {
        Self { seen: self.seen, ..default() }
    }

    /// The earliest state that has yet to be expanded.
    pub fn peek(&self) -> Option<&Node> {
        self.open.values().next()?.front().map(Arc::as_ref)
    }

    pub fn pop(&mut self) -> Option<Arc<Node>> {
        let mut earliest = self.open.first_entry()?;
        let node = earliest.get_mut().pop_front();
        if earliest.get().is_empty() {
            earliest.remove();
        }
        node
    }

    /// Tries each input, and returns the attempts that came to a spot. Any that leaves `bounds` ends,
    /// and so does any that adds nothing to one from a source that `counts`.
    pub fn expand(
        &mut self,
        from: &Node,
        pilot: &mut Pilot,
        bounds: Rect,
        counts: impl Fn(SpotId) -> bool,
    ) -> Vec<(Node, SpotId)> {
        let hints = pilot.timeline.hints(&from.state);
        let (mut landings, cell) = (Vec::new(), cell_of(from, pilot));
        for input in inputs(from, &hints, pilot) {
            let mut node = from.clone();
            let Some(landing) = advance(&mut node, input, cell, pilot) else { continue };
            let position = node.state.position();
            pilot.area = pilot.area.union_point(position);
            // Beyond a run-up, the next spot is the one to start from.
            let run_up = pilot.gait.run_up + 3.0 * pilot.gait.unit;
            let is_going = bounds.contains(position)
                && (node.has_left || position.distance(node.origin) < run_up)
                && node.ticks < pilot.ticks_in(LONGEST_FLIGHT);
            if landing.is_none() && !(is_going && self.is_new(&node, pilot, &counts)) {
                continue;
            }
            node.trail = Some(self.legs.len() as u32);
            self.legs.push((from.trail, input, node.ticks - from.ticks));
            match landing {
                Some(spot) => landings.push((node, spot)),
                None => self.open.entry(node.ticks).or_default().push_back(Arc::new(node)),
            }
        }
        landings
    }

    pub fn script(&self, node: &Node) -> Arc<[(Input, u32)]> {
        let back = std::iter::successors(node.trail, |&leg| self.legs[leg as usize].0);
        let legs: Vec<_> = back.map(|leg| self.legs[leg as usize]).collect();
        legs.into_iter().rev().map(|(_, input, ticks)| (input, ticks)).collect()
    }

    fn is_new(&mut self, node: &Node, pilot: &Pilot, counts: impl Fn(SpotId) -> bool) -> bool {
        let (state, gait) = (&node.state, pilot.gait);
        let hints = pilot.timeline.hints(state);
        let jumps = state.actor.character_state().map_or(0, |own| own.air_jumps_used());
        let flags = [hints.offers_jump, hints.is_busy, node.was_thrown, node.has_left];
        let words = [hints.kind(), hints.charges, jumps, state.input.buttons & !gait.run_buttons];
        let words = words.into_iter().map(u64::from).chain(flags.map(u64::from));
        let key = words.fold(cell_of(node, pilot), Digest::with);

        let rise = state.velocity().y.max(0.0);
        let height = state.actor.body.falls.to_body(state.position()).y;
        let peak = height + rise * rise / (2.0 * gait.gravity);
        let best = self.seen.entry(key.0).or_insert((f32::MIN, node.source));
        let is_better = peak > best.0 + 0.5 * cell_size(node, gait) || !counts(best.1);
        *best = if is_better { (peak, node.source) } else { *best };
        is_better
    }
}

/// Holds an input, and returns the spot that it came to, if any. `None` if the character is lost.
fn advance(
    node: &mut Node,
    input: Input,
    cell: Digest,
    pilot: &mut Pilot,
) -> Option<Option<SpotId>> {
    for _ in 0..pilot.ticks_in(LONGEST_HOLD) {
        pilot.timeline.step(&mut node.state, input).then_some(())?;
        node.ticks += 1;
        node.was_thrown |= node.state.actor.state.is_about_to_launch();
        let is_whole = node.state.actor.body.size == pilot.graph.profile.build.body.size;
        let spot = pilot.landing(&node.state).filter(|_| is_whole);
        if spot.is_some() && node.has_left {
            return Some(spot);
        }
        node.has_left |= spot.is_none();
        if cell_of(node, pilot) != cell {
            break;
        }
    }
    Some(None)
}

/// More moves make more states in each cell, and leave fewer places that need a close look.
fn cell_size(node: &Node, gait: &Gait) -> f32 {
    let share =
        [0.75, 1.0, 1.5, 2.0, 2.0][gait.kinds_of_tricks()] * if node.is_fine { 0.6 } else { 1.0 };
    gait.unit * share * if node.was_thrown { 0.7 } else { 1.0 }
}

fn cell_of(node: &Node, pilot: &Pilot) -> Digest {
    let (state, gait) = (&node.state, pilot.gait);
    let falls = state.actor.body.falls;
    let place = (falls.to_body(state.position()) / cell_size(node, gait) + 0.37).floor();
    let velocity = state.velocity();
    let sideways = (velocity.x / gait.top_speed * 0.9).round().clamp(-1.0, 1.0) + 0.0;
    // A climb from far below must not give way to a hop from the floor that it leads to.
    let climbed = -state.offset_to(node.origin).y;
    let flags = [
        velocity.y > 0.0,
        state.is_supported(),
        state.air_ticks <= gait.coyote_ticks / 2,
        node.is_fine,
        climbed > 1.2 * gait.jump_height + gait.extra.y,
    ];
    let digest = flags.into_iter().map(u64::from).fold(Digest(falls as u64), Digest::with);
    digest.with_points([place, vec2(sideways, state.actor.body.size.y)])
}

fn inputs(Node { state, is_fine, .. }: &Node, hints: &SearchHints, pilot: &Pilot) -> Vec<Input> {
    let (profile, gait) = (&pilot.graph.profile, pilot.gait);
    if hints.is_busy {
        return vec![state.input];
    }
    let held = state.input.buttons;
    let can_jump = match held & JUMP {
        0 => {
            let has_grace = state.air_ticks <= gait.coyote_ticks && state.velocity().y <= 0.0;
            state.is_supported() || has_grace || hints.offers_jump || profile.has_air_jump(state)
        }
        _ => state.velocity().y > 0.0,
    };
    let is_on_one_way = state.actor.grounded.floor().is_some_and(|floor| floor.is_one_way);
    let mut presses = vec![(0.0, 0)];
    presses.extend(can_jump.then_some((0.0, JUMP)));
    presses.extend((can_jump && is_on_one_way).then_some((-1.0, JUMP)));
    let (mut holds, mut bursts) = (0, Vec::new());
    for trial in hints.trials(Effort::Coarse) {
        match trial {
            Trial::Up => presses.push((1.0, 0)),
            Trial::Down => presses.push((-1.0, 0)),
            Trial::UpWithJump => presses.push((1.0, JUMP)),
            Trial::DownWithJump => presses.push((-1.0, JUMP)),
            Trial::Hold(button) => holds |= profile.bit_of(button) & !gait.run_buttons,
            Trial::Burst(button, y) if held & profile.bit_of(button) == 0 => {
                bursts.push((f32::from(y), profile.bit_of(button)));
            }
            _ => {}
        }
    }
    // One held button changes at a time.
    let changes = (0..u32::BITS).map(|place| 1 << place).filter(|bit| holds & bit != 0);
    let kept = [0].into_iter().chain(changes).map(|change| held & holds ^ change);
    let with_holds = kept.flat_map(|kept| presses.iter().map(move |&(y, bits)| (y, bits | kept)));
    // Turning back slows a flight just as letting go does, which is enough for a first search.
    let lets_go = *is_fine || state.input.movement.x == 0.0 || state.is_supported();
    let mut inputs = Vec::new();
    for (y, buttons) in with_holds.chain(bursts) {
        for x in [1.0, -1.0].into_iter().chain((lets_go || y != 0.0).then_some(0.0)) {
            let input = Input::new(x, y, buttons | gait.run_buttons);
            inputs.extend((!inputs.contains(&input)).then_some(input));
        }
    }
    inputs
}
