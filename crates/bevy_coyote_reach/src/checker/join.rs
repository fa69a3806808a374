//! Turns a plan into one replay, a hop at a time. Each hop is played in the real game before the
//! next is searched for.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_coyote::{Intent, Replay, Simulation};

use super::{
    Playthrough, RouteEvent,
    guide::{Arrival, Guide, Touches},
    plan::{Link, Plan},
    player::{Player, Saved},
};
use crate::{
    Route,
    graph::{Graph, job::Outcome},
    labels::Label,
    loadouts::Loadouts,
};

/// A hop is a walk of up to this many edges, and then one flight.
const LONGEST_WALK: usize = 32;
/// A hop may end where the next cannot start, as on a pillar at full speed. Then up to this many
/// are searched as one.
const MOST_MERGED: usize = 3;

struct Hop {
    before: Option<usize>,
    intents: Vec<Intent>,
    /// With whether it is supported there.
    path: Vec<(Vec2, bool)>,
    events: Vec<(u32, RouteEvent)>,
    end: Saved,
}

/// Keeps its hops, as the routes of one game share their first ones.
pub(super) struct Joiner {
    world: Simulation,
    hops: Vec<Hop>,
    after: HashMap<(usize, Vec<Link>, bool), Option<usize>>,
}

impl Joiner {
    pub fn new(graph: &mut Graph, loadouts: &Loadouts) -> Self {
        let (world, player) = (
            graph.atlas.game.simulation.clone(),
            Player::start(&graph.atlas, &mut graph.workers[0], loadouts),
        );
        let (path, end) = (vec![(player.actor.position.0, true)], Saved(player, world.snapshot()));
        let start = Hop { before: None, intents: Vec::new(), path, events: Vec::new(), end };
        Self { world, hops: vec![start], after: default() }
    }

    /// The error is an edge that could not be followed.
    pub fn join(
        &mut self,
        graph: &mut Graph,
        loadouts: &mut Loadouts,
        plan: &Plan,
    ) -> Result<Playthrough, u32> {
        // For each hop so far: the link that follows it, and its number.
        let mut done = vec![(0, 0)];
        while let Some(&(first, _)) = done.last().filter(|(next, _)| *next < plan.links.len()) {
            let ends_hop = |link: &Link| {
                let edge = graph.edge(link.edge);
                !edge.is_walk
                    || edge.to().is_none()
                    || link.loadouts[0] != link.loadouts[1]
                    || plan.minds_checkpoints && graph.checkpoint_of(edge).is_some()
            };
            let rest = &plan.links[first..];
            let end = first
                + 1
                + rest
                    .iter()
                    .take(LONGEST_WALK)
                    .position(ends_hop)
                    .unwrap_or(rest.len().min(LONGEST_WALK) - 1);
            let mut tries = (done.len().saturating_sub(MOST_MERGED)..done.len()).rev();
            let joined = tries.find_map(|place| {
                let (first, before) = done[place];
                let key = (before, plan.links[first..end].to_vec(), plan.minds_checkpoints);
                if !self.after.contains_key(&key) {
                    let hop = self.hop(graph, loadouts, before, &key.1, key.2);
                    self.after.insert(key.clone(), hop.as_ref().map(|_| self.hops.len()));
                    self.hops.extend(hop);
                }
                Some((place, self.after[&key]?))
            });
            let (place, hop) = joined.ok_or(plan.links[end - 1].edge)?;
            done.truncate(place + 1);
            done.push((end, hop));
        }
        Ok(self.playthrough(graph, done.last().map_or(0, |(_, hop)| *hop)))
    }

    fn hop(
        &mut self,
        graph: &mut Graph,
        loadouts: &mut Loadouts,
        before: usize,
        links: &[Link],
        minds_checkpoints: bool,
    ) -> Option<Hop> {
        let (last, passed) = links.split_last()?;
        // One search cannot go on through a death.
        if passed.iter().any(|link| graph.edge(link.edge).to().is_none()) {
            return None;
        }
        let began = graph.workers[0].prober.timeline.steps;
        let states: Vec<_> = links.iter().flat_map(|link| graph.trace(link.edge)).collect();
        let path: Vec<Vec2> = states.iter().map(|state| state.actor.position.0).collect();
        let touched: Vec<_> =
            states.iter().map(|state| graph.workers[0].prober.label(state.label).things).collect();
        let budget = graph.budget_left();
        let Graph { atlas, spots, edges, labels, workers, .. } = graph;
        let arrival = match edges[last.edge as usize].end {
            Outcome::Spot(spot) => {
                let spot = &spots[spot as usize];
                spot.carrier()
                    .map_or(Arrival::Standing(spot.position, spot.falls), Arrival::Touching)
            }
            Outcome::Site(site) => Arrival::Touching(atlas.thing_at(site)?),
            Outcome::Death => Arrival::Dying,
        };
        let planned = || links.iter().map(|link| labels.get(edges[link.edge as usize].label));
        let has_goal = planned().any(|label| label.has_goal);
        let mut checkpoint = planned().filter_map(|label| label.checkpoint).next_back();
        let checkpoints: Vec<_> = planned().filter_map(|label| label.checkpoint).collect();

        let Saved(mut player, snapshot) = self.hops[before].end.clone();
        let worker = &mut workers[0];
        self.world.restore(&snapshot);
        let (mut intents, mut positions, mut events) = (Vec::new(), Vec::new(), Vec::new());
        // A new move or an open door changes the rules, so the rest is then searched for again.
        let has_arrived = 'searches: loop {
            worker.adopt(atlas, &loadouts.get(player.loadout).setting);
            let mut judge = |label: &Label| {
                let after = loadouts.touch(atlas, player.loadout, label);
                let is_planned = loadouts
                    .get(after)
                    .used
                    .iter()
                    .all(|&thing| loadouts.get(last.loadouts[1]).has_used(thing));
                let is_stray = minds_checkpoints
                    && label.checkpoint.is_some_and(|own| {
                        !checkpoints.contains(&own) && !player.comes_back_to(atlas, own)
                    });
                let [now, goal] = [after, last.loadouts[1]].map(|loadout| loadouts.get(loadout));
                let is_lacked = |&thing: &u32| goal.has_used(thing) && !now.has_used(thing);
                let first_lack = touched.iter().position(|things| things.iter().any(is_lacked));
                let too_few = Touches::TooFew(first_lack.unwrap_or(path.len() - 1));
                match () {
                    () if !is_planned || is_stray || label.has_goal && !has_goal => Touches::Wrong,
                    () if after != last.loadouts[1] => too_few,
                    () if minds_checkpoints
                        && checkpoint.is_some()
                        && label.checkpoint != checkpoint =>
                    {
                        too_few
                    }
                    () => Touches::Right,
                }
            };
            let mut guide = Guide { atlas, path: &path, arrival, judge: &mut judge };
            let Some(found) = guide.find(&mut worker.prober, &player.state, budget) else {
                break false;
            };
            let setting = worker.setting.clone();
            for (tick, &input) in (1..).zip(&found) {
                let played = player.tick(input, (atlas, &mut self.world, worker, loadouts));
                let has_died = played.events.contains(&RouteEvent::Died);
                intents.push(played.intent);
                positions.push((player.actor.position.0, player.state.is_supported()));
                events.extend(played.events.into_iter().map(|event| (self.world.ticks(), event)));
                checkpoint.take_if(|own| player.comes_back_to(atlas, *own));
                if has_died || player.actor.position != player.state.actor.position {
                    break 'searches has_died && matches!(arrival, Arrival::Dying);
                }
                if tick == found.len() {
                    break 'searches !matches!(arrival, Arrival::Dying);
                }
                if worker.setting != setting {
                    break;
                }
            }
        };
        let ticks = worker.prober.timeline.steps - began;
        graph.spend(ticks);
        let is_right = has_arrived
            && player.loadout == last.loadouts[1]
            && self.world.ticks() <= Replay::MAX_TICKS;
        let end = Saved(player, self.world.snapshot());
        is_right.then_some(Hop { before: Some(before), intents, path: positions, events, end })
    }

    fn playthrough(&self, graph: &Graph, last: usize) -> Playthrough {
        let mut hops: Vec<&Hop> =
            std::iter::successors(Some(&self.hops[last]), |hop| Some(&self.hops[hop.before?]))
                .collect();
        hops.reverse();
        let (rules, start) = (&graph.atlas.course.rules, &self.hops[0].end.0.actor);
        let mut replay =
            Replay::starting_from(start, rules.timestep()).for_moves(rules.tuning().moves());
        hops.iter().flat_map(|hop| &hop.intents).for_each(|intent| replay.push(intent));
        let (path, is_supported) = hops.iter().flat_map(|hop| &hop.path).copied().unzip();
        Playthrough {
            route: Route { replay, path },
            is_supported,
            events: hops.iter().flat_map(|hop| &hop.events).copied().collect(),
        }
    }
}
