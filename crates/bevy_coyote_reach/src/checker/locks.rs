//! States that can be reached, but from which no goal can.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    Checker, Playthrough, RouteEvent,
    plan::Finish,
    states::{Choices, States, Step, home_of},
};
use crate::{Foothold, Verdict, graph::Care};

/// A suspect with no more spots than this is searched from all of them.
const SMALL: usize = 400;
/// Ways in that start within this many units of each other are not told apart.
const ONE_PLACE: f32 = 16.0;
/// This many ways into a lock are tried, for one that can be played.
const MOST_WAYS_IN: usize = 4;

/// A place or a choice after which no way to a goal was found, not even by dying. That is no proof
/// that there is none.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(alias = "DeadEnd", alias = "unwinnable")]
pub struct SoftLock {
    /// What the player did.
    pub cause: LockCause,
    /// The character's centre where it last stood before that.
    pub point_of_no_return: Vec2,
    /// Its centre afterwards.
    pub position: Vec2,
    /// The footholds that it can still reach, [joined](Foothold::join).
    pub surfaces: Vec<Foothold>,
    /// A route from the start into it. `None` if none could be played.
    pub playthrough: Option<Playthrough>,
}

/// Why a player is in a [`SoftLock`]. An index is into [`Checker::things`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LockCause {
    /// It went where there is no way out, whatever it has.
    Trap,
    /// It went where there is no way back, before it had taken or opened these.
    TooEarly(Vec<usize>),
    /// It opened this door, or took this pickup.
    Used(usize),
    /// It touched this checkpoint, so that dying no longer leads out.
    Checkpoint(usize),
}

/// The ways into one lock have this in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Used(u32),
    Place(usize),
}

impl Checker {
    /// Each soft lock, those nearest to the start first. It is empty unless the game is completable,
    /// and `None` if the budget ran out.
    #[doc(alias = "softlock")]
    pub fn soft_locks(&mut self) -> Option<Vec<SoftLock>> {
        match self.verdict() {
            Verdict::Completable => {}
            Verdict::OutOfBudget => return None,
            _ => return Some(Vec::new()),
        }
        let (states, wins) = self.settle_suspects()?;
        let mut groups = self.ways_in(&states, &wins);
        groups.sort_by_cached_key(|steps| states.way_to(steps[0].from).len());
        let locks = groups.iter().map(|steps| self.describe(&states, &wins, steps)).collect();
        (!self.graph.is_spent).then_some(locks)
    }

    /// Searches from the states that seem lost, harder and harder, until nothing more is found.
    fn settle_suspects(&mut self) -> Option<(States, Vec<bool>)> {
        let (graph, run) = (&mut self.graph, &mut self.own);
        let mut states =
            run.explore(graph, Choices::UpToGoal, Care::Usual, |_, _, states| !states.is_complete);
        let goals = graph.atlas.goals();
        let (mut care, mut is_explored) = (Care::Usual, true);
        while states.is_complete && !graph.is_spent {
            let (wins, edges) = (states.winners(), graph.edges.len());
            let suspects = states.spots_by(|number, state| {
                let moves = run.loadouts.get(state.loadout).setting.moves.count_ones();
                (!wins[number]).then_some((
                    std::cmp::Reverse(moves),
                    state.loadout,
                    state.checkpoint,
                ))
            });
            for ((_, loadout, checkpoint), starts) in suspects {
                let has_news = graph.edges.len() > edges;
                let region = graph.region(&starts, &mut run.loadouts, loadout);
                // It may have a way out by now, and then its region is the whole world.
                let is_current = !has_news || region.spots.len() == starts.len();
                let could_die = !region.can_die && !region.has_all(&[home_of(graph, checkpoint)]);
                if is_current
                    && (could_die
                        || graph.has_prospects(&region, run.loadouts.get(loadout), &goals))
                {
                    let care = if care == Care::Thorough && starts.len() <= SMALL {
                        Care::Everywhere
                    } else {
                        care
                    };
                    graph.grow(&region, &run.loadouts.get(loadout).setting, care);
                }
            }
            if graph.edges.len() > edges {
                (care, is_explored) = (Care::Usual, false);
                states = States::of(graph, &mut run.loadouts, Choices::UpToGoal);
            } else if !std::mem::replace(&mut is_explored, true) {
                states = run.explore(graph, Choices::UpToGoal, Care::Usual, |_, _, states| {
                    !states.is_complete
                });
            } else if std::mem::replace(&mut care, Care::Thorough) == Care::Thorough {
                return (!graph.is_spent).then_some((states, wins));
            }
        }
        None
    }

    /// The steps from a state that can win to one that cannot, for each lock. Those that start near
    /// each other, and lead to floors that join, are one lock.
    fn ways_in(&self, states: &States, wins: &[bool]) -> Vec<Vec<Step>> {
        let steps =
            states.in_order().filter(|&state| wins[state]).flat_map(|state| &states.steps[state]);
        let steps: Vec<Step> = steps.filter(|step| !wins[step.to]).copied().collect();
        let blamed: Vec<_> =
            steps.iter().map(|step| self.thing_to_blame(states, wins, step)).collect();
        let start =
            |number: usize| self.graph.spots[self.graph.edge(steps[number].edge).from()].position;
        let mut leaders: Vec<usize> = (0..steps.len()).collect();
        let mut claims = HashMap::<u32, Vec<usize>>::new();
        for number in (0..steps.len()).filter(|&number| blamed[number].is_none()) {
            for state in places_after(states, steps[number].to) {
                let lowest_spot = states.spots_in(state).iter().copied().min().unwrap_or_default();
                let others = claims.entry(lowest_spot).or_default();
                match others.iter().find(|&&other| {
                    start(other).distance(start(number)) < ONE_PLACE * self.graph.atlas.unit
                }) {
                    Some(&other) => {
                        let [a, b] = [number, other].map(|one| leader(&leaders, one));
                        leaders[a.max(b)] = a.min(b);
                    }
                    None => others.push(number),
                }
            }
        }
        let mut groups = BTreeMap::<Group, Vec<Step>>::new();
        for (number, step) in steps.iter().enumerate() {
            groups
                .entry(blamed[number].map_or(Group::Place(leader(&leaders, number)), Group::Used))
                .or_default()
                .push(*step);
        }
        groups.into_values().collect()
    }

    /// What a step uses, if that is what loses the game. A leap into a pit is as bad whatever it
    /// touches on the way.
    fn thing_to_blame(&self, states: &States, wins: &[bool], step: &Step) -> Option<u32> {
        let [before, after] = [step.from, step.to].map(|state| states.all[state].loadout);
        let used = self.own.loadouts.get(after).used.iter().copied();
        let new = used.filter(|&thing| !self.own.loadouts.get(before).has_used(thing));
        let edge = self.graph.edge(step.edge);
        let Some(thing) = new.max_by_key(|&thing| self.graph.atlas.thing(thing).door.is_some())
        else {
            let underfoot = self.graph.spots[edge.from()].door_underfoot(&self.graph.atlas);
            return underfoot.filter(|&door| self.own.loadouts.get(before).has_used(door));
        };
        let is_safe = |loadout: u32, spot: u32| {
            (0..wins.len()).any(|state| {
                wins[state] && states.all[state].loadout == loadout && states.has_spot(state, spot)
            })
        };
        let is_to_blame = match self.graph.atlas.thing(thing).door {
            Some(_) => !is_safe(after, edge.from),
            None => states.spots_in(step.to).iter().take(SMALL).any(|&spot| is_safe(before, spot)),
        };
        is_to_blame.then_some(thing)
    }

    fn describe(&mut self, states: &States, wins: &[bool], steps: &[Step]) -> SoftLock {
        let mut played = steps.iter().take(MOST_WAYS_IN).filter_map(|step| {
            let dies = |state: usize| {
                states.steps[state].iter().any(|step| self.graph.edge(step.edge).to().is_none())
            };
            let minds_checkpoint = self.graph.has_checkpoints()
                && states_after(states, step.to, |_| true).into_iter().any(dies);
            let finish = Finish { state: step.from, edge: step.edge, minds_checkpoint };
            Some((*step, self.own.play(&mut self.graph, states, finish).ok()?))
        });
        let (step, playthrough) =
            played.next().map_or((steps[0], None), |(step, route)| (step, Some(route)));
        let (trace, cause) = (self.graph.trace(step.edge), self.cause(states, wins, &step));
        let last_floor = trace[..trace.len() - 1].iter().rfind(|state| state.is_supported());
        let as_played = playthrough.as_ref().and_then(|played| floor_before(played, &cause));
        let spots = places_after(states, step.to).flat_map(|state| states.spots_in(state));
        let sites: BTreeSet<_> =
            spots.flat_map(|&spot| &self.graph.spots[spot as usize].sites).collect();
        let floor = |site: &u32| Foothold {
            is_reached: true,
            ..self.graph.atlas.footholds.all[*site as usize]
        };
        let floors: Vec<_> = sites.into_iter().map(floor).collect();
        let end = self.graph.edge(step.edge).to().unwrap_or(states.spots_in(step.to)[0] as usize);
        SoftLock {
            cause,
            point_of_no_return: as_played
                .unwrap_or(last_floor.unwrap_or(&trace[0]).actor.position.0),
            position: self.graph.spots[end].position,
            surfaces: Foothold::join(&floors, |_| true),
            playthrough,
        }
    }

    fn cause(&self, states: &States, wins: &[bool], step: &Step) -> LockCause {
        if let Some(thing) = self.thing_to_blame(states, wins, step) {
            return LockCause::Used(thing as usize);
        }
        let (spot, own) =
            (states.spots_in(step.to)[0], self.own.loadouts.get(states.all[step.to].loadout));
        let luckier = (0..wins.len()).filter(|&state| wins[state] && states.has_spot(state, spot));
        let lacks = luckier.map(|state| {
            let theirs = self.own.loadouts.get(states.all[state].loadout).used.iter();
            theirs
                .filter(|&&thing| !own.has_used(thing))
                .map(|&thing| thing as usize)
                .collect::<Vec<_>>()
        });
        let checkpoint = self.graph.labels.get(self.graph.edge(step.edge).label).checkpoint;
        let can_die =
            places_after(states, step.to).flat_map(|state| states.spots_in(state)).any(|&spot| {
                self.graph.leaving[spot as usize]
                    .iter()
                    .any(|&edge| self.graph.edge(edge).is_death())
            });
        match (lacks.min_by_key(Vec::len).filter(|lacks| !lacks.is_empty()), checkpoint) {
            (Some(lacks), _) => LockCause::TooEarly(lacks),
            (None, Some((checkpoint, _))) if can_die => LockCause::Checkpoint(checkpoint as usize),
            _ => LockCause::Trap,
        }
    }
}

/// Where a route last stood before it touched the thing that is to blame.
fn floor_before(played: &Playthrough, cause: &LockCause) -> Option<Vec2> {
    let (LockCause::Used(thing) | LockCause::Checkpoint(thing)) = *cause else { return None };
    let touches =
        [RouteEvent::Opened, RouteEvent::Collected, RouteEvent::Checkpoint].map(|kind| kind(thing));
    let (tick, _) = played.events.iter().rfind(|(_, event)| touches.contains(event))?;
    let before = played.is_supported[..*tick as usize].iter().rposition(|&is| is)?;
    Some(played.route.path[before])
}

fn leader(leaders: &[usize], mut member: usize) -> usize {
    while leaders[member] != member {
        member = leaders[member];
    }
    member
}

/// The states that one leads to with no change of loadout, and itself.
fn places_after(states: &States, first: usize) -> impl Iterator<Item = usize> {
    states_after(states, first, |state| states.all[state].loadout == states.all[first].loadout)
        .into_iter()
}

fn states_after(
    states: &States,
    first: usize,
    is_wanted: impl Fn(usize) -> bool,
) -> BTreeSet<usize> {
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![first]);
    while let Some(state) = waiting.pop() {
        if is_wanted(state) && seen.insert(state) {
            waiting.extend(states.steps[state].iter().map(|step| step.to));
        }
    }
    seen
}
