//! The states that are worth going on from: those unlike any before, or better.

use std::{cmp::Reverse, collections::BinaryHeap, hash::BuildHasher, sync::Arc};

use bevy::{
    platform::{
        collections::HashMap,
        hash::{FixedHasher, PassHash},
    },
    prelude::*,
};

use crate::{
    labels::Kind,
    scale::Scale,
    state::{Input, State, cell_of, gap},
    timeline::Timeline,
    trail::Mark,
};

/// The bits of a key that outlast a move in the air: the gravity, and the charges beyond the first.
const LASTING_FLAGS: u16 = 0b11 << 10 | 0b111;

/// How alike two states must be to count as one.
#[derive(Clone, Copy)]
pub(crate) struct Resolution {
    cell: f32,
    speeds: Vec2,
    /// Speeds of more steps than this are all alike.
    fastest: f32,
    /// A shuttle whose timing always counts.
    pub track: Option<usize>,
}

impl Resolution {
    pub fn coarse(scale: &Scale) -> Self {
        Self {
            cell: scale.unit,
            speeds: vec2(scale.top_speed, f32::MAX),
            fastest: 1.0,
            track: None,
        }
    }

    pub fn fine(scale: &Scale, parts: f32) -> Self {
        Self {
            cell: scale.unit / parts,
            speeds: vec2(scale.top_speed / 0.6, scale.jump_speed) / parts,
            fastest: 100.0,
            track: None,
        }
    }
}

/// What a state has in common with the others in its cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    cell: IVec2,
    speeds: [i8; 2],
    flags: u16,
    buttons: u16,
    /// What the moves keep apart.
    kind: u32,
    pub phases: [u16; 2],
    label: Kind,
}

impl Key {
    /// Sets apart the last moment at which a jump can still be made.
    pub fn on_the_brink(self) -> Self {
        Self { flags: self.flags | 1 << 15, ..self }
    }

    /// Undoes that.
    fn plain(self) -> Self {
        Self { flags: self.flags & !(1 << 15), ..self }
    }

    /// For a move in the air that forgets how the body was moving: only its place counts.
    fn for_move(self, input: Input) -> Self {
        let flags = 1 << 14 | self.flags & LASTING_FLAGS;
        Self { speeds: [input.x, input.y], flags, buttons: input.all_buttons(), kind: 0, ..self }
    }

    pub fn shuttles(self) -> usize {
        self.phases.iter().filter(|&&phase| phase > 0).count()
    }
}

/// The greatest height and reach so far, for each of: no charge, an air jump, a burst, and both.
type Bests = [Vec2; 4];

/// A state to go on from.
pub(crate) struct Node {
    pub state: Arc<State>,
    pub key: Key,
}

/// How good a place a move in the air is made from.
#[derive(Clone, Copy)]
pub(crate) struct Claim {
    /// The state that it is made from, and its input.
    pub origin: (Mark, Input),
    key: Key,
    class: usize,
    score: Vec2,
}

pub(crate) struct Lattice {
    pub resolution: Resolution,
    /// By the hash of a key.
    bests: HashMap<u64, Bests, PassHash>,
    queue: BinaryHeap<Reverse<(u32, u32, u32)>>,
    slots: Vec<Option<Node>>,
    free_slots: Vec<u32>,
    pushed: u32,
}

impl Lattice {
    pub fn new(resolution: Resolution) -> Self {
        Self {
            resolution,
            bests: default(),
            queue: default(),
            slots: Vec::new(),
            free_slots: Vec::new(),
            pushed: 0,
        }
    }

    pub fn key(&self, state: &State, timeline: &mut Timeline, scale: &Scale) -> Key {
        let actor = &state.actor;
        let is_grounded = actor.grounded.is_grounded();
        // Where a jump starts matters more than where it is on its way.
        let finer = if is_grounded { vec2(2.0, 1.0) } else { Vec2::ONE };
        let fastest = Vec2::splat(self.resolution.fastest);
        let speeds = (state.velocity() / self.resolution.speeds).clamp(-fastest, fastest) * finer;
        let (air_jumps, bursts) = scale.charges(state);
        let flags = [
            actor.state.waiting_turn().is_some(),
            is_grounded,
            state.is_holding_on(),
            state.velocity().y > 0.0,
            state.input.jump,
            state.since_floor <= scale.coyote_ticks,
            state.hints.offers_jump,
            air_jumps > 1,
            air_jumps > 2,
            bursts > 1,
        ];
        Key {
            cell: cell_of(state.position() * finer / self.resolution.cell),
            speeds: speeds.to_array().map(|speed| (speed + 0.5_f32.copysign(speed)) as i8),
            flags: flags
                .into_iter()
                .fold(state.falls() as u16, |flags, flag| flags << 1 | u16::from(flag)),
            buttons: state.input.holds(),
            kind: state.hints.kind,
            phases: self.phases(state, timeline, scale),
            label: timeline.kind_of(state),
        }
    }

    /// A supported body may wait beside a shuttle's path. In the air, the shuttle itself must be
    /// close. Timing from further off is left to a look at that shuttle.
    fn phases(&self, state: &State, timeline: &mut Timeline, scale: &Scale) -> [u16; 2] {
        if timeline.tracks.is_empty() {
            return [0; 2];
        }
        let mut nearest = [(f32::MAX, 0); 2];
        let (body, is_supported) = (state.bounds(), state.is_supported());
        let (near, tracks) = timeline.tracks_near_mut(body.inflate(scale.unit));
        let own = self.resolution.track.filter(|track| !near.contains(track));
        for &index in near.iter().chain(&own) {
            let track = &mut tracks[index];
            let to_path = gap(body, track.sweep).max_element() / scale.unit;
            if to_path >= 1.0 && self.resolution.track != Some(index) {
                continue;
            }
            track.extend_to(track.clock_in(state));
            let distance = match () {
                () if self.resolution.track == Some(index) => -1.0,
                () if is_supported => to_path,
                () => {
                    gap(body, track.bounds(track.clock_in(state))).max_element()
                        / (0.5 * scale.unit)
                }
            };
            if distance < nearest[1].0.min(1.0)
                && let Some(phase) = track.phase(state, self.resolution.cell.max(0.25 * scale.unit))
            {
                nearest[1] = (distance, 1 + (index as u32 * 97 + phase) as u16 % u16::MAX);
                nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
            }
        }
        let [a, b] = nearest.map(|(_, phase)| phase);
        [a.max(b), a.min(b)]
    }

    /// Whether no state like this one, with as many charges, has been as high and as far along.
    pub fn is_new(&self, key: Key, state: &State, scale: &Scale) -> bool {
        self.is_best(key, class(state, scale), score(key, state, scale), 1.0 / 6.0)
    }

    /// Whether a burst or an air jump is worth making here, as none has been from so good a place.
    pub fn is_new_move(&self, claim: Claim) -> bool {
        self.is_best(claim.key, claim.class, claim.score, 0.4)
    }

    /// The same, and if so it counts as made.
    pub fn claim_move(&mut self, claim: Claim) -> bool {
        let is_new = self.is_new_move(claim);
        if is_new {
            self.record(claim.key, claim.class, claim.score);
        }
        is_new
    }

    /// `margin` is a share of a cell.
    fn is_best(&self, key: Key, class: usize, score: Vec2, margin: f32) -> bool {
        let score = score - margin * self.resolution.cell;
        self.bests.get(&FixedHasher.hash_one(key)).is_none_or(|bests| {
            !(0..4).any(|other| other & class == class && bests[other].cmpge(score).all())
        })
    }

    fn record(&mut self, key: Key, class: usize, score: Vec2) {
        let bests = self.bests.entry(FixedHasher.hash_one(key)).or_insert([Vec2::MIN; 4]);
        bests[class] = bests[class].max(score);
    }

    pub fn push(&mut self, key: Key, state: Arc<State>, priority: u32, scale: &Scale) {
        self.record(key, class(&state, scale), score(key, &state, scale));
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize] = Some(Node { state, key: key.plain() });
        self.pushed += 1;
        self.queue.push(Reverse((priority, self.pushed, slot)));
    }

    pub fn first_priority(&self) -> Option<u32> {
        self.queue.peek().map(|Reverse((priority, ..))| *priority)
    }

    pub fn pop(&mut self) -> Option<Node> {
        let Reverse((.., slot)) = self.queue.pop()?;
        self.free_slots.push(slot);
        self.slots[slot as usize].take()
    }

    pub fn waiting(&self) -> usize {
        self.slots.len()
    }

    pub fn bytes(&self) -> usize {
        self.bests.len() * size_of::<(u64, Bests)>()
    }
}

impl Node {
    pub fn claim(&self, input: Input, scale: &Scale) -> Claim {
        let score = self.state.position() * vec2(input.x.into(), 1.0);
        Claim {
            origin: (self.state.mark, input),
            key: self.key.for_move(input),
            class: class(&self.state, scale),
            score,
        }
    }
}

/// An index into [`Bests`].
fn class(state: &State, scale: &Scale) -> usize {
    let (air_jumps, bursts) = scale.charges(state);
    usize::from(air_jumps > 0) | usize::from(bursts > 0 && !state.hints.is_waiting) << 1
}

fn score(key: Key, state: &State, scale: &Scale) -> Vec2 {
    let (position, velocity) = (state.position(), state.velocity());
    let to_come = velocity.y * velocity.y.abs() / (2.0 * scale.gravity);
    let height = position.y + if velocity.y > 0.0 { to_come } else { 0.1 * to_come };
    vec2(f32::from(key.speeds[0].signum()) * (position.x + 0.2 * velocity.x), height)
}
