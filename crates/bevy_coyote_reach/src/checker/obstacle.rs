//! What stops the way to a goal, and the least change of tuning that would pass it.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::prelude::*;
use bevy_coyote::{Rules, Zone, progress::Gives, tuning::TuningKey};

use super::{Checker, states::Choices};
use crate::{
    Bisection,
    atlas::Site,
    graph::{
        Care, Edge, Region,
        job::{Context, Job, Outcome, Task},
    },
    state::gap,
    threads,
    worker::{Setting, Worker},
};

/// A key is raised by each of these factors in turn, until one passes.
const FACTORS: [f32; 4] = [1.2, 1.5, 2.0, 4.0];
/// A shut door costs as much as a hop of this difficulty. One is about the most that a jump can do.
const DOOR: f32 = 1.2;
const EASY: f32 = 0.9;

/// Something that stops the way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Obstacle {
    /// A gap or a ledge.
    Terrain(Terrain),
    /// One of [`Checker::things`], which is never opened.
    Door(usize),
    /// Solids and hazards leave no opening at all to this one of [`Checker::things`].
    WalledOff(usize),
}

/// The step from a floor that is reached to a place that is not.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Terrain {
    /// The nearest point of the floor.
    pub from: Vec2,
    /// The nearest point of the place.
    pub to: Vec2,
    /// From the one to the other, as the character sees it: across, and up.
    pub size: Vec2,
    /// Whether it is the height that makes it hard, more than the width.
    pub is_ledge: bool,
    /// For the jump's height, and then the run's speed.
    pub fixes: Vec<Fix>,
}

/// The least value of a key that passes an obstacle, with all else as it is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fix {
    /// The tuning value to raise, such as `jump.height`.
    pub key: &'static TuningKey,
    /// Its value now.
    pub now: f32,
    /// To three digits. `None` if four times as much does not pass.
    pub needed: Option<f32>,
}

impl Checker {
    /// What stops the likeliest way to a goal. If that is a door, what stops the way to its key
    /// follows. It is empty if a goal is within reach, and `None` if the budget ran out.
    pub fn obstacles(&mut self) -> Option<Vec<Obstacle>> {
        // Beyond the reach, a guess will do for a jump, but not for where a spring leads.
        self.graph.search_floors(|graph, spot| {
            let at = Rect::from_center_size(graph.spots[spot as usize].position, Vec2::ZERO);
            graph
                .atlas
                .carriers
                .iter()
                .any(|&carrier| gap(carrier, at).length() < 2.0 * graph.atlas.unit)
        });
        let (graph, run) = (&mut self.graph, &mut self.own);
        let (is_reached, is_complete) = run.reach(graph, Care::Usual);
        is_complete.then_some(())?;
        let states = run.explore(graph, Choices::Greedy, Care::Usual, |_, _, _| true);
        let fullest = states
            .spots_by(|_, state| Some((run.loadouts.get(state.loadout).used.len(), state.loadout)));
        let regions = fullest.into_iter().rev().map(|((_, loadout), starts)| {
            (
                graph.region(&starts, &mut run.loadouts, loadout),
                run.loadouts.get(loadout).setting.clone(),
            )
        });
        let regions: Vec<_> = regions.collect();

        let sites = || 0..is_reached.len() as Site;
        let mut targets: Vec<Site> = self.graph.atlas.goals();
        let mut found = Vec::new();
        while !targets.is_empty() && targets.iter().all(|&site| !is_reached[site as usize]) {
            let obstacle = self.first_obstacle(&targets, &is_reached, &regions);
            let atlas = &self.graph.atlas;
            let door = if let Obstacle::Door(door) = obstacle {
                atlas.things()[door].door.as_ref()
            } else {
                None
            };
            let is_key = |gives: &Gives| {
                door.is_some_and(|door| {
                    gives.names().iter().any(|name| door.needs().contains(name))
                })
            };
            let gives_key = |site: Site| {
                atlas
                    .thing_at(site)
                    .is_some_and(|thing| atlas.thing(thing).gives.iter().any(is_key))
            };
            targets =
                sites().filter(|&site| gives_key(site) && !is_reached[site as usize]).collect();
            // A key may lie behind its own door.
            if found.contains(&obstacle) {
                break;
            }
            found.push(obstacle);
        }
        (!self.graph.is_spent).then_some(found)
    }

    fn first_obstacle(
        &mut self,
        targets: &[Site],
        is_reached: &[bool],
        regions: &[(Region, Setting)],
    ) -> Obstacle {
        self.graph.workers[0].adopt(&self.graph.atlas, &regions[0].1);
        let atlas = &self.graph.atlas;
        let Some(way) = self.likeliest_way(targets, is_reached) else {
            return Obstacle::WalledOff(atlas.thing_at(targets[0]).unwrap_or(0) as usize);
        };
        let door_at = |site: Site| atlas.door_of(atlas.thing_at(site)?);
        let is_stop = |site: Site| door_at(site).is_some() || atlas.thing_at(site).is_none();
        let to = way[1..].iter().copied().find(|&site| is_stop(site)).unwrap_or(way[way.len() - 1]);
        let is_touched = |door: &u32| {
            regions.iter().any(|(region, _)| region.is_reached[atlas.site_of(*door) as usize])
        };
        if let Some(door) = door_at(to).filter(is_touched) {
            return Obstacle::Door(door as usize);
        }
        let floors =
            (0..atlas.footholds.all.len() as Site).filter(|&site| is_reached[site as usize]);
        let distance = |site: &Site| gap(atlas.area(*site), atlas.area(way[0])).length().to_bits();
        let from = Some(way[0])
            .filter(|&site| atlas.thing_at(site).is_none())
            .or(floors.min_by_key(distance))
            .unwrap_or(way[0]);
        let mut terrain = self.terrain(from, to);
        // A thin door may stand within the floor that the way starts from.
        let span = atlas.area(from).union_point(terrain.to).inflate(0.1 * atlas.unit);
        let is_in_the_way = |&door: &u32| {
            let site = atlas.site_of(door);
            atlas.thing(door).door.is_some()
                && !is_reached[site as usize]
                && !atlas.area(site).intersect(span).is_empty()
        };
        let door = (0..atlas.things().len() as u32).filter(is_in_the_way).find(is_touched);
        if let Some(door) = door.filter(|_| self.shares(terrain.size).max_element() < 0.5) {
            return Obstacle::Door(door as usize);
        }
        let (region, setting) = regions
            .iter()
            .find(|(region, _)| region.is_reached[from as usize])
            .unwrap_or(&regions[0]);
        terrain.fixes = self.fixes([from, to], region, setting, is_reached);
        // The step may pass over a floor, if it counts on a move that the character has yet to find.
        let is_passable = |fixes: &[Fix]| fixes.iter().any(|fix| fix.needed.is_some());
        if !is_passable(&terrain.fixes)
            && let Some(nearer) = self.floor_between(from, to, is_reached)
        {
            let fixes = self.fixes([from, nearer], region, setting, is_reached);
            if is_passable(&fixes) {
                terrain = Terrain { fixes, ..self.terrain(from, nearer) };
            }
        }
        Obstacle::Terrain(terrain)
    }

    /// The nearest floor that is not reached, and that makes two shorter steps of one.
    fn floor_between(&self, from: Site, to: Site, is_reached: &[bool]) -> Option<Site> {
        let atlas = &self.graph.atlas;
        let distance = |a: Site, b: Site| gap(atlas.area(a), atlas.area(b)).length();
        let is_between =
            |&site: &Site| distance(from, site).max(distance(site, to)) < distance(from, to);
        let floors =
            (0..atlas.footholds.all.len() as Site).filter(|&site| !is_reached[site as usize]);
        floors.filter(is_between).min_by_key(|&site| distance(from, site).to_bits())
    }

    fn terrain(&self, from: Site, to: Site) -> Terrain {
        let atlas = &self.graph.atlas;
        let (near, far) = (atlas.area(from), atlas.area(to));
        let start = far.center().clamp(near.min, near.max);
        let end = start.clamp(far.min, far.max);
        let floor = atlas.footholds.all.get(from as usize);
        let way =
            floor.map_or(atlas.course.actor.body.falls, |floor| floor.falls).to_body(end - start);
        let size = way.with_x(way.x.abs());
        let shares = self.shares(size);
        Terrain { from: start, to: end, size, is_ledge: shares.y > shares.x, fixes: Vec::new() }
    }

    /// A step, as a share of how far and how high one flight can go.
    fn shares(&self, size: Vec2) -> Vec2 {
        let scale = &self.graph.workers[0].prober.scale;
        let height = scale.jump_height * (1 + scale.air_jumps) as f32 + scale.moves.height;
        size / vec2(scale.range - scale.unit, height).max(Vec2::splat(0.1 * scale.unit))
    }

    /// The sites from one that is reached to a target, by known edges and by the easiest hops.
    fn likeliest_way(&self, targets: &[Site], is_reached: &[bool]) -> Option<Vec<Site>> {
        let (graph, atlas) = (&self.graph, &self.graph.atlas);
        let mut known = vec![Vec::new(); is_reached.len()];
        let is_free = |edge: &&Edge| graph.labels.get(edge.label).things.is_empty();
        for edge in graph.edges.iter().filter(|edge| !edge.is_broken).filter(is_free) {
            let to = match edge.end {
                Outcome::Spot(spot) => graph.spots[spot as usize].sites.first().copied(),
                Outcome::Site(site) => Some(site),
                Outcome::Death => None,
            };
            graph.spots[edge.from()].sites.iter().for_each(|&from| known[from as usize].extend(to));
        }
        for (site, thing) in (atlas.site_of(0)..).zip(atlas.things()) {
            known[site as usize].extend(atlas.end_of_way(thing));
        }
        // A hop goes through a coin or a checkpoint, and is measured from the floor before that.
        let is_in_passing = |site: Site| {
            let thing = atlas.thing_at(site).map(|thing| atlas.thing(thing));
            thing.is_some_and(|thing| {
                thing.door.is_none()
                    && [Zone::Pickup, Zone::Checkpoint].into_iter().any(|zone| thing.is(zone))
            })
        };
        let is_start = |site: Site| is_reached[site as usize] && !is_in_passing(site);
        let mut is_guessed = vec![false; is_reached.len()];
        let unsearched = graph.unsearched().flat_map(|spot| &spot.sites);
        unsearched.for_each(|&site| is_guessed[site as usize] = !is_reached[site as usize]);
        let mut before = vec![None; is_reached.len()];
        let starts = (0..is_reached.len() as Site).filter(|&site| is_start(site));
        let mut waiting: BinaryHeap<_> = starts.map(|site| Reverse((0, site, site, 0))).collect();
        while let Some(Reverse((cost, site, from, cost_at_from))) = waiting.pop() {
            if before[site as usize].is_some() {
                continue;
            }
            before[site as usize] = Some(from);
            if targets.contains(&site) {
                let back = |&site: &Site| before[site as usize].filter(|&from| from != site);
                let mut way: Vec<Site> = std::iter::successors(Some(site), back).collect();
                way.reverse();
                return Some(way);
            }
            let (from, cost) =
                if is_in_passing(site) { (from, cost_at_from) } else { (site, cost) };
            let hop = |&to: &Site| (to, self.cost(from, to, is_guessed[from as usize]));
            let hops = atlas.neighbours[site as usize].iter().map(hop);
            let steps = hops.chain(known[site as usize].iter().map(|&to| (to, 1)));
            let steps = steps.filter(|&(to, _)| !is_start(to));
            waiting.extend(steps.map(|(to, more)| Reverse((cost + more, to, from, cost))));
        }
        None
    }

    /// It rises steeply beyond what one flight can do. From a floor that was not searched, an easy
    /// hop is taken to be made.
    fn cost(&self, from: Site, to: Site, is_guessed: bool) -> u64 {
        let atlas = &self.graph.atlas;
        let is_door = atlas.thing_at(to).is_some_and(|thing| atlas.thing(thing).door.is_some());
        let shares = self.shares(self.terrain(from, to).size);
        let difficulty = shares.max_element().max(if is_door { DOOR } else { 0.0 });
        if is_guessed && difficulty <= EASY {
            return 1;
        }
        // Of two steps up to one ledge, the one from right below it is the obstacle.
        (20.0 + 100.0 * (difficulty + shares.x) + 5000.0 * (difficulty - EASY).max(0.0)) as u64
    }

    fn fixes(
        &mut self,
        sites: [Site; 2],
        region: &Region,
        setting: &Setting,
        is_reached: &[bool],
    ) -> Vec<Fix> {
        let (graph, atlas) = (&self.graph, &self.graph.atlas);
        let (rules, range) = (&atlas.course.rules, graph.workers[0].prober.scale.range);
        let mut spots: Vec<u32> = sites
            .iter()
            .flat_map(|&site| graph.spots_near(atlas.area(site), range, region))
            .collect();
        spots.sort_unstable();
        spots.dedup();
        let job = Job {
            setting: setting.clone(),
            spots,
            task: Task::Aim { row: atlas.row_of(sites[1], is_reached), is_patient: true },
        };
        let context = Context { atlas, spots: &graph.spots, budget: graph.budget_left() };
        let worker = || Worker::new(atlas, graph.workers[0].prober.tolerance);
        let keys = [
            (&TuningKey::JUMP_HEIGHT, rules.jump_height()),
            (&TuningKey::RUN_SPEED, rules.tuning().run.speed),
        ];
        let fixes = threads::share_out(&mut [worker(), worker()], &keys, |&(key, now), worker| {
            let mut ticks = 0;
            let passes = |value: f32| {
                let mut tuning = rules.tuning().clone();
                key.set_nearest(&mut tuning, value);
                worker.retune(Rules::new(&tuning, rules.timestep()));
                let survey = job.run(
                    Context { budget: context.budget.saturating_sub(ticks), ..context },
                    worker,
                );
                ticks += survey.ticks;
                survey.missed.is_empty()
            };
            let needed = least_above(key, now, passes);
            (Fix { key, now: key.get(rules.tuning()).unwrap_or(now), needed }, ticks)
        });
        self.graph.spend(fixes.iter().map(|(_, ticks)| ticks).sum());
        fixes.into_iter().map(|(fix, _)| fix).collect()
    }
}

/// It assumes that a larger value never makes a jump harder.
fn least_above(key: &TuningKey, now: f32, mut passes: impl FnMut(f32) -> bool) -> Option<f32> {
    let factors = FACTORS.into_iter().filter(|_| now > 0.0 && now.is_finite());
    let mut too_low = now;
    let to_three_digits = |factor: f32| format!("{:.2e}", now * factor).parse().ok();
    let enough = factors.filter_map(to_three_digits).find(|&value| {
        let is_enough = passes(value);
        too_low = if is_enough { too_low } else { value };
        is_enough
    })?;
    let mut values = Bisection::new(key, too_low, enough);
    while let Some(value) = values.to_try() {
        values.record(passes(value));
    }
    Some(values.passing())
}
