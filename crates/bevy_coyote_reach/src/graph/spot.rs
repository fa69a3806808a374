//! The places to stand, which are the graph's nodes.

use bevy::prelude::*;
use bevy_coyote::CardinalDir;

use crate::{
    atlas::{Atlas, Moves, Site},
    probe::{
        Prober,
        lattice::{Lattice, Resolution},
    },
    state::{State, gap},
    track::Mover,
    worker::Worker,
};

/// A place where a character can stand and wait, about as wide as itself.
///
/// A few are only moments: the start, a place on a ladder or a shuttle, or a flight that has no end.
#[derive(Clone)]
pub(crate) struct Spot {
    /// The centre of a character that is there.
    pub position: Vec2,
    /// The way that it falls.
    pub falls: CardinalDir,
    pub(crate) key: SpotKey,
    /// The footholds that it is on.
    pub(crate) sites: Vec<Site>,
    /// The very state, where a character cannot stay at rest.
    pub(crate) moment: Option<Box<State>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SpotKey {
    cell: IVec2,
    falls: CardinalDir,
    /// A hash of the things that a body there touches, as the two sides of their edges differ.
    touching: u64,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Floor,
    /// On a ladder or a shuttle, in water, or in the path of something, with the shuttles' phases.
    /// A stretch ends there only if it has touched something, which may change what follows.
    /// The moves are those that it may need to be there.
    Passing([u16; 2], Moves),
    /// In the air, where this spring, way or gravity zone may keep it for ever. With its moves.
    Adrift(u32, Moves),
    /// Where a character starts, or comes back to.
    Entry,
}

impl SpotKey {
    /// The spot that a state is in, if any. `zones` are those that it touches.
    pub fn of(
        atlas: &Atlas,
        prober: &mut Prober,
        state: &State,
        zones: &[usize],
        moves: Moves,
    ) -> Option<Self> {
        let body = &state.actor.state;
        if !state.is_supported() || body.is_about_to_launch() || body.waiting_turn().is_some() {
            return None;
        }
        let kind = match () {
            () if is_on_quiet_floor(atlas, prober, state) => Kind::Floor,
            () if state.label == 0 => return None,
            () => {
                let coarse = Lattice::new(Resolution::coarse(&prober.scale));
                let moves = if stands_plainly(atlas, state) { 0 } else { moves };
                Kind::Passing(prober.key(state, &coarse).phases, moves)
            }
        };
        let signed = zones.iter().filter(|&&zone| atlas.signs[zone].is_some());
        Some(Self {
            // Half a cell up, so that no common height of a floor is on a border.
            cell: (state.position() / atlas.cell + vec2(0.0, 0.37)).floor().as_ivec2(),
            falls: state.falls(),
            touching: signed.fold(0, |hash, &zone| {
                hash ^ (zone as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            }),
            kind,
        })
    }

    pub fn adrift(carrier: u32, state: &State, moves: Moves) -> Self {
        let kind = Kind::Adrift(carrier, moves);
        Self { cell: IVec2::ZERO, falls: state.falls(), touching: 0, kind }
    }

    pub fn touches_alike(self, other: Self) -> bool {
        self.touching == other.touching
    }
}

fn stands_plainly(atlas: &Atlas, state: &State) -> bool {
    state.actor.body.size == atlas.course.actor.body.size && !state.is_holding_on()
}

fn is_on_quiet_floor(atlas: &Atlas, prober: &Prober, state: &State) -> bool {
    let (timeline, body) = (&prober.timeline, state.bounds().inflate(-0.01 * atlas.cell));
    // A door may open under it, and leave it only a coyote jump.
    let is_still = |floor: Entity| {
        timeline.track_of(Mover::Solid(floor)).is_none()
            && timeline.world.solid_interactable(floor).is_none()
    };
    let crosses = |&track: &usize| !timeline.tracks[track].sweep.intersect(body).is_empty();
    state.actor.grounded.entity().is_some_and(is_still)
        && stands_plainly(atlas, state)
        && !timeline.tracks_near(body).iter().any(crosses)
}

pub(crate) fn footholds_under(atlas: &Atlas, prober: &mut Prober, state: &State) -> Vec<Site> {
    let mut sites = Vec::new();
    let position_of = |shuttle: Entity| prober.timeline.position_of(shuttle, state);
    atlas.footholds.under(&state.actor, position_of, |index| sites.push(index as Site));
    sites.sort_unstable();
    sites.dedup();
    sites
}

impl Spot {
    pub(crate) fn at(key: SpotKey, atlas: &Atlas, prober: &mut Prober, state: &State) -> Self {
        Self {
            position: state.actor.position.0,
            falls: state.falls(),
            key,
            sites: footholds_under(atlas, prober, state),
            moment: (key.kind != Kind::Floor).then(|| Box::new(state.clone())),
        }
    }

    pub(crate) fn entry(state: State) -> Self {
        let (position, falls) = (state.actor.position.0, state.falls());
        let cell = IVec2::from_array(position.to_array().map(|number| number.to_bits() as i32));
        let key = SpotKey { cell, falls, touching: 0, kind: Kind::Entry };
        Self { position, falls, key, sites: Vec::new(), moment: Some(Box::new(state)) }
    }

    /// The moves that a search from it must have.
    pub(crate) fn moves(&self) -> Moves {
        if let Kind::Passing(_, moves) | Kind::Adrift(_, moves) = self.key.kind { moves } else { 0 }
    }

    pub(crate) fn door_underfoot(&self, atlas: &Atlas) -> Option<u32> {
        let floor = self.moment.as_ref()?.actor.grounded.entity()?;
        atlas.catalogue.doors.iter().find(|(solid, _)| *solid == floor).map(|(_, door)| *door)
    }

    /// What keeps it in the air, if it is no place to stand.
    pub(crate) fn carrier(&self) -> Option<u32> {
        if let Kind::Adrift(thing, _) = self.key.kind { Some(thing) } else { None }
    }

    /// A character there. One that can wait is at rest at tick 0, as it can wait for any other.
    pub(crate) fn state(&self, atlas: &Atlas, worker: &Worker) -> State {
        let state = self.moment.as_deref().cloned().unwrap_or_else(|| {
            let state = at_rest(atlas, worker, self.position, self.falls);
            // On a roof it has come from a room, and it dies if it falls below that.
            let distance = |room: &Rect| gap(*room, state.bounds()).length().to_bits();
            let room = atlas.rooms.iter().copied().min_by_key(distance);
            State { room, ..state }
        });
        worker.equip(atlas, state)
    }
}

pub(crate) fn at_rest(atlas: &Atlas, worker: &Worker, position: Vec2, falls: CardinalDir) -> State {
    let (timeline, mut actor) = (&worker.prober.timeline, atlas.course.actor.clone());
    actor.teleport(position);
    actor.body.falls = falls;
    actor.intent.clear();
    timeline.first_state(&actor)
}
