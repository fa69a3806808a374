//! Which way to go through a graph.

use bevy::{platform::collections::HashMap, prelude::*};

use crate::{
    graph::{
        Edge, Graph, Place, SpotId,
        paths::{Field, Spread},
    },
    scene::{mover::Mover, terrain::Digest},
    survey::Survey,
};

/// The fields that are kept have this many spots in all, at most.
const MOST_CACHED: usize = 2_000_000;
/// A leap at a mover can still work when it is this many seconds late.
const GRACE: f32 = 0.12;
/// A character keeps to its path unless that takes this many times as long as another, and these
/// seconds more.
const LOYALTY: (f32, f32) = (1.1, 0.3);

/// Answers that depend only on a graph. They are the same with or without it.
#[derive(Default)]
pub(crate) struct RouteCache {
    stamp: u64,
    fields: HashMap<Goal, Field>,
    /// The spots that are no traps, by the group that asks and whether it may be left.
    havens: HashMap<(u32, bool), Vec<SpotId>>,
    /// The same, and by the cell of the target.
    nearest: HashMap<(u32, bool, IVec2), SpotId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    Spot(SpotId),
    /// Anywhere on it, at any time.
    Mover(Digest),
}

pub(crate) struct Router<'a> {
    graph: &'a Graph,
    cache: &'a mut RouteCache,
    /// As they are now, in the order of their ids.
    movers: &'a [(Mover, Entity)],
}

impl Goal {
    /// `None` if no spot is near the place.
    pub fn at(graph: &Graph, place: &Place) -> Option<Self> {
        let is_near = |&spot: &SpotId| {
            place.walk_to(&graph[spot].place).x.abs() <= 0.9 * graph.profile.gait.unit
        };
        place
            .mover()
            .map(Self::Mover)
            .or_else(|| graph.nearest(place).filter(is_near).map(Self::Spot))
    }
}

impl<'a> Router<'a> {
    pub fn new(graph: &'a Graph, cache: &'a mut RouteCache, movers: &'a [(Mover, Entity)]) -> Self {
        let size = cache.fields.len() * graph.capacity() + cache.nearest.len();
        if cache.stamp != graph.stamp() || size > MOST_CACHED {
            *cache = RouteCache { stamp: graph.stamp(), ..default() };
        }
        Self { graph, cache, movers }
    }

    fn field(&mut self, goal: Goal) -> &mut Field {
        self.cache.field(self.graph, goal)
    }

    pub fn cost(&mut self, from: SpotId, goal: Goal) -> f32 {
        let graph = self.graph;
        self.field(goal).cost(graph, from)
    }

    /// The quickest way and its seconds, or the rest of `old` if that is nearly as good.
    pub fn path(&mut self, from: SpotId, goal: Goal, old: &[SpotId]) -> Option<(Vec<SpotId>, f32)> {
        let graph = self.graph;
        let mut path = self.field(goal).path(graph, from);
        let has_cue =
            |pair: &[SpotId]| graph.edge(pair[0], pair[1]).is_some_and(|edge| edge.cue.is_some());
        if !self.movers.is_empty() && path.windows(2).any(has_cue) {
            path = self.timed_path(from, goal, 0.0)?.0;
        }
        let seconds = self.times(&path).last()?;
        let old = &old[old.iter().position(|&spot| spot == from).unwrap_or(old.len())..];
        let kept =
            (old.len() > 4 && old.get(1) != path.get(1)).then(|| self.mended(old, goal)).flatten();
        Some(
            kept.filter(|(_, time)| *time <= LOYALTY.0 * seconds + LOYALTY.1)
                .unwrap_or((path, seconds)),
        )
    }

    /// With the real wait for each mover, at the time when the character would get to it. It sets
    /// off `start` seconds from now, and the time that comes back includes those.
    pub fn timed_path(
        &mut self,
        from: SpotId,
        goal: Goal,
        start: f32,
    ) -> Option<(Vec<SpotId>, f32)> {
        let (graph, movers, mut spread) = (self.graph, self.movers, Spread::new(from));
        let field = self.cache.field(graph, goal);
        loop {
            let price = |edge: &Edge, now: f32| {
                (price(graph, movers, edge, start + now), field.cost(graph, edge.to))
            };
            let (spot, seconds) = spread.next(graph, price)?;
            if field.cost(graph, spot) == 0.0 {
                return Some((spread.path_to(spot), start + seconds));
            }
        }
    }

    /// At least the first half of an old path, and then the quickest way on.
    fn mended(&mut self, old: &[SpotId], goal: Goal) -> Option<(Vec<SpotId>, f32)> {
        let (graph, times) = (self.graph, self.times(old).collect::<Vec<_>>());
        let field = self.field(goal);
        let totals =
            (old.len() / 2..times.len()).map(|at| (times[at] + field.cost(graph, old[at]), at));
        let (_, at) = totals.min_by_key(|&(total, at)| (total.to_bits(), at))?;
        let rest = field.path(graph, old[at]);
        let turns_back = rest.is_empty() || rest.iter().any(|spot| old[..at].contains(spot));
        let path = [&old[..at], &rest].concat();
        let seconds = self.times(&path).last()?;
        (!turns_back).then_some((path, seconds))
    }

    pub(super) fn wait_for(&self, edge: &Edge, now: f32) -> Option<f32> {
        wait_for(self.graph, self.movers, edge, now)
    }

    /// The seconds to each spot of a path, for as long as its edges exist.
    pub fn times(&self, path: &[SpotId]) -> impl Iterator<Item = f32> {
        let edges = path.windows(2).map_while(|pair| self.graph.edge(pair[0], pair[1]));
        let later = edges.scan(0.0, |now, edge| {
            *now += price(self.graph, self.movers, edge, *now);
            Some(*now)
        });
        path.first().map(|_| 0.0).into_iter().chain(later)
    }

    /// The spot nearest to a target that is no trap. That is one which a character can come back
    /// from, or if it `may_leave`, one in a larger group of spots than its own.
    pub fn nearest(
        &mut self,
        from: SpotId,
        target: Vec2,
        may_leave: bool,
        survey: &Survey,
    ) -> SpotId {
        let (graph, groups, unit) = (self.graph, survey.components(), self.graph.profile.gait.unit);
        let (Some(group), cell) = (groups.label(from), (2.0 * target / unit).round().as_ivec2())
        else {
            return from;
        };
        let RouteCache { havens, nearest, .. } = &mut *self.cache;
        let havens = havens.entry((group, may_leave)).or_insert_with(|| {
            let is_ahead = may_leave.then(|| graph.reached_from(from));
            let is_safe = |&spot: &SpotId| match &is_ahead {
                Some(is_ahead) => is_ahead[spot as usize] && !groups.is_trap(spot, from),
                None => groups.are_joined(spot, from),
            };
            graph.iter().map(|(spot, _)| spot).filter(is_safe).collect()
        });
        *nearest.entry((group, may_leave, cell)).or_insert_with(|| {
            let away =
                |spot: SpotId| graph[spot].place.position.distance(0.5 * unit * cell.as_vec2());
            let rank = |&spot: &SpotId| (!survey.is_calm(spot), away(spot).to_bits(), spot);
            havens.iter().copied().min_by_key(rank).unwrap_or(from)
        })
    }
}

impl RouteCache {
    fn field(&mut self, graph: &Graph, goal: Goal) -> &mut Field {
        self.fields.entry(goal).or_insert_with(|| match goal {
            Goal::Spot(spot) => Field::new(graph, [spot].into_iter()),
            Goal::Mover(id) => {
                let aboard = graph.iter().filter(|(_, spot)| spot.place.mover() == Some(id));
                Field::new(graph, aboard.map(|(id, _)| id))
            }
        })
    }
}

/// The seconds until an edge's cue, for a character that is at its start `now` seconds from now.
fn wait_for(graph: &Graph, movers: &[(Mover, Entity)], edge: &Edge, now: f32) -> Option<f32> {
    let (cue, id) = (edge.cue?, graph[edge.to].place.mover()?);
    let index = movers.binary_search_by_key(&id, |(mover, _)| mover.id).ok()?;
    Some((movers[index].0.wait_for(cue, now - GRACE) - GRACE).max(0.0))
}

fn price(graph: &Graph, movers: &[(Mover, Entity)], edge: &Edge, now: f32) -> f32 {
    wait_for(graph, movers, edge, now)
        .map_or(edge.cost, |wait| edge.seconds + wait + edge.penalty())
}
