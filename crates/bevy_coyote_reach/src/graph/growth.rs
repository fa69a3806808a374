//! Decides where the graph needs more search.
//!
//! Every floor is first searched for running and jumping, each by itself. After that, a character
//! with more moves or open doors is searched only near the border of what it can already reach.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    Graph, Record,
    components::Components,
    spot::{Spot, SpotKey, at_rest},
    survey::{Job, Outcome, Task},
};
use crate::{atlas::Site, loadouts::Loadouts, state::gap, worker::Setting};

/// How hard to search a region.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Care {
    pub is_thorough: bool,
    /// From every spot, as a ferry or a glide may set off far from where it leads.
    pub is_everywhere: bool,
}

impl Care {
    pub const USUAL: Self = Self { is_thorough: false, is_everywhere: false };
}

/// The spots that can be reached from some others, with no change of loadout.
pub(crate) struct Region {
    pub spots: Vec<u32>,
    has: Vec<bool>,
    /// By site.
    pub is_reached: Vec<bool>,
    /// For each site that is reached with no change of loadout, the spot that it is reached from.
    sources: Vec<(Site, u32)>,
    can_die: bool,
}

impl Graph {
    pub(crate) fn search_floors(&mut self) {
        self.workers[0].adopt(&self.atlas, &default());
        for index in 0..self.atlas.footholds.all.len() {
            self.spot_on(index).map(|spot| self.add_spot(spot));
        }
        let mut walked = 0;
        while walked < self.spots.len() && !self.is_spent {
            let new = std::mem::replace(&mut walked, self.spots.len()) as u32..walked as u32;
            self.walk(new.collect(), &[]);
        }

        let mut floors = Components::new(self.spots.len());
        let mut jobs = BTreeMap::<_, Vec<u32>>::new();
        for (index, spot) in (0..).zip(&self.spots).filter(|(_, spot)| spot.moment.is_none()) {
            let floor = floors.find(index, |from, next| {
                let edges = self.leaving[from as usize].iter().map(|&edge| self.edge(edge));
                let is_alike =
                    |to: &usize| self.spots[*to].key.touches_alike(self.spots[from as usize].key);
                next.extend(
                    edges.filter_map(|edge| edge.to().filter(is_alike)).map(|to| to as u32),
                );
            });
            jobs.entry((self.chunk_of(spot.position).to_array(), floor)).or_default().push(index);
        }
        let task = Task::Flood { wanted: Vec::new(), is_thorough: false };
        let job = |spots: Vec<u32>| Job { setting: default(), spots, task: task.clone() };
        self.run(jobs.into_values().map(job).collect(), &[]);
    }

    fn spot_on(&mut self, foothold: usize) -> Option<Spot> {
        let (atlas, worker) = (&self.atlas, &mut self.workers[0]);
        let floor = Some(atlas.footholds.all[foothold]).filter(|floor| !floor.is_walled_off)?;
        let (along, half) =
            (floor.falls.to_body(floor.to - floor.from), 0.5 * atlas.course.actor.body.size);
        // On a slope only the uphill corner touches.
        let side = if along.y == 0.0 { 0.0 } else { -along.y.signum() };
        let position = floor.from.midpoint(floor.to) + floor.falls.to_world(half * vec2(side, 1.0));
        let mut state = worker.equip(atlas, at_rest(atlas, worker, position, floor.falls));
        worker.prober.timeline.step(&mut state, default())?;
        let key = SpotKey::of(atlas, &worker.prober, &state, &worker.prober.timeline.touched)?;
        let spot = Spot::at(key, atlas, &worker.prober, &state);
        (spot.moment.is_none() && spot.sites.contains(&(foothold as Site))).then_some(spot)
    }

    fn walk(&mut self, spots: Vec<u32>, open: &[u32]) {
        let setting = Setting { moves: 0, open: open.to_vec() };
        let job = |spots: &[u32]| Job {
            setting: setting.clone(),
            spots: spots.to_vec(),
            task: Task::Walk,
        };
        self.run(spots.chunks(16).map(job).collect(), &[]);
    }

    /// Follows the edges that a loadout can use, and walks from each spot that has not been walked
    /// from with its doors.
    pub(crate) fn region(
        &mut self,
        starts: &[u32],
        loadouts: &mut Loadouts,
        loadout: u32,
    ) -> Region {
        let setting = loadouts.get(loadout).setting.clone();
        loop {
            let region = self.follow(starts, loadouts, loadout);
            let is_walked = |spot: u32| {
                self.records_in(spot)
                    .any(|(_, record)| record.job.task == Task::Walk && record.holds_for(&setting))
            };
            let new: Vec<u32> =
                region.spots.iter().copied().filter(|&spot| !is_walked(spot)).collect();
            self.spend(region.spots.len() as u64 / 2);
            if new.is_empty() || self.is_spent {
                return region;
            }
            self.walk(new, &setting.open);
        }
    }

    fn follow(&self, starts: &[u32], loadouts: &mut Loadouts, loadout: u32) -> Region {
        let mut region = Region {
            spots: Vec::new(),
            has: vec![false; self.spots.len()],
            is_reached: vec![false; self.atlas.areas.len()],
            sources: Vec::new(),
            can_die: false,
        };
        let (mut waiting, mut beyond) = (starts.to_vec(), Vec::new());
        while let Some(spot) = waiting.pop() {
            if std::mem::replace(&mut region.has[spot as usize], true) {
                continue;
            }
            region.spots.push(spot);
            self.spots[spot as usize].sites.iter().for_each(|&site| region.reach(site, spot));
            for edge in self.leaving[spot as usize].iter().map(|&edge| self.edge(edge)) {
                let Some(after) = loadouts.after(self, loadout, edge) else { continue };
                match edge.end {
                    Outcome::Spot(to) if after == loadout => waiting.push(to),
                    Outcome::Spot(to) => beyond.extend(&self.spots[to as usize].sites),
                    Outcome::Site(site) if after == loadout => region.reach(site, spot),
                    Outcome::Site(site) => beyond.push(site),
                    Outcome::Death => region.can_die = true,
                }
            }
        }
        beyond.into_iter().for_each(|site| region.is_reached[site as usize] = true);
        region
    }

    /// Searches once more around a region, and says whether there was anything left to search.
    pub(crate) fn grow(&mut self, region: &Region, setting: &Setting, care: Care) -> bool {
        self.workers[0].adopt(&self.atlas, setting);
        let range = self.workers[0].prober.scale.range * if care.is_thorough { 1.5 } else { 1.0 };
        let mut jobs = BTreeMap::<[i32; 2], (BTreeSet<u32>, BTreeSet<Site>)>::new();
        let mut verdicts = HashMap::<u32, bool>::new();
        let mut consider = |spot: u32, site: Option<Site>| {
            let is_covered = self.records_in(spot).any(|(number, record)| {
                *verdicts.entry(number).or_insert_with(|| record.has_nothing_new(region, setting))
                    && site.is_none_or(|site| record.gave_up_on(site, care))
            });
            if !is_covered {
                let chunk = self.chunk_of(self.spots[spot as usize].position);
                let (spots, sites) = jobs.entry(chunk.to_array()).or_default();
                spots.insert(spot);
                sites.extend(site);
            }
        };
        for (site, source) in self.border(region, setting) {
            let source = Rect::from_center_size(self.spots[source as usize].position, Vec2::ZERO);
            for area in [self.atlas.area(site), source] {
                self.spots_near(area, range, region).for_each(|spot| consider(spot, Some(site)));
            }
        }
        for &spot in &region.spots {
            if care.is_everywhere || self.spots[spot as usize].moment.is_some() {
                consider(spot, None);
            }
        }
        let jobs = jobs.into_values().map(|(spots, sites)| Job {
            setting: setting.clone(),
            spots: spots.into_iter().collect(),
            task: Task::Flood {
                wanted: sites.into_iter().collect(),
                is_thorough: care.is_thorough,
            },
        });
        let is_new =
            |job: &Job| self.records_in(job.spots[0]).all(|(_, record)| record.job != *job);
        let jobs: Vec<Job> = jobs.filter(is_new).collect();
        let has_work = !jobs.is_empty();
        self.run(jobs, &region.is_reached);
        has_work && !self.is_spent
    }

    /// Each site that is not reached and is next to one that is, with the spot that reaches that.
    fn border(&self, region: &Region, setting: &Setting) -> BTreeMap<Site, u32> {
        let is_shut_door = |site: Site| {
            let thing = self.atlas.thing_at(site);
            thing.is_some_and(|thing| {
                self.atlas.thing(thing).door.is_some() && !setting.is_open(thing)
            })
        };
        let sources = region.sources.iter().filter(|(site, _)| !is_shut_door(*site));
        let pairs = sources.flat_map(|&(site, spot)| {
            self.atlas.neighbours[site as usize].iter().map(move |&other| (other, spot))
        });
        pairs.filter(|&(site, _)| !region.is_reached[site as usize]).collect()
    }

    pub(crate) fn spots_near(
        &self,
        area: Rect,
        range: f32,
        region: &Region,
    ) -> impl Iterator<Item = u32> {
        let [first, last] =
            [area.min - range, area.max + range].map(|corner| self.chunk_of(corner));
        let chunks =
            (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)));
        chunks.filter_map(|chunk| self.by_chunk.get(&chunk)).flatten().copied().filter(
            move |&spot| {
                let at = self.spots[spot as usize].position;
                region.has.get(spot as usize) == Some(&true)
                    && gap(Rect { min: at, max: at }, area).length() < range
            },
        )
    }

    fn records_in(&self, spot: u32) -> impl Iterator<Item = (u32, &Record)> {
        self.records_of[spot as usize]
            .iter()
            .map(|&number| (number, &self.records[number as usize]))
    }
}

impl Region {
    fn reach(&mut self, site: Site, from: u32) {
        if !std::mem::replace(&mut self.is_reached[site as usize], true) {
            self.sources.push((site, from));
        }
    }
}

impl Record {
    fn holds_for(&self, setting: &Setting) -> bool {
        self.things.iter().all(|&door| self.job.setting.is_open(door) == setting.is_open(door))
    }

    /// Whether it had all of these moves, and still found only what the region has.
    fn has_nothing_new(&self, region: &Region, setting: &Setting) -> bool {
        self.job.task != Task::Walk
            && self.job.setting.moves & setting.moves == setting.moves
            && self.holds_for(setting)
            && (region.can_die || !self.has_death)
            && self.reached.iter().all(|&site| region.is_reached[site as usize])
    }

    fn gave_up_on(&self, site: Site, care: Care) -> bool {
        matches!(self.job.task, Task::Flood { is_thorough, .. } if is_thorough >= care.is_thorough)
            && self.missed.contains(&site)
    }
}
