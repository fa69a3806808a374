//! Decides where the graph needs more search.
//!
//! Every floor is first searched for running and jumping, each by itself. After that, a character
//! with more moves or open doors is searched only near the border of what it can already reach.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};
use bevy_coyote::Zone;

use super::{
    Graph, Record, Region,
    components::Components,
    job::{Job, Task},
    spot::{Spot, SpotKey, at_rest},
};
use crate::{atlas::Site, footholds::MOST_IN_A_ROW, worker::Setting};

/// A floor of another gravity is tried if that gravity is within this many sites of it.
const GRAVITY_STEPS: usize = 2;

/// How hard to search a region.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Care {
    /// Straight for each site on its border.
    Usual,
    /// The same, for longer.
    Patient,
    /// With every input, near its border.
    Close,
    /// The same, with the finest look at what is missed.
    Thorough,
    /// And from every spot, as a ferry or a glide may set off far from where it leads.
    Everywhere,
}

impl Graph {
    /// Floods each floor that has a wanted spot, unless that has been done. Says whether any was.
    pub(crate) fn search_floors(&mut self, is_wanted: impl Fn(&Self, u32) -> bool) -> bool {
        let floods = self.floods.take().unwrap_or_else(|| self.list_floors());
        let (now, later): (Vec<_>, _) =
            floods.into_iter().partition(|job| job.spots.iter().any(|&spot| is_wanted(self, spot)));
        let has_work = !now.is_empty();
        self.floods = Some(later);
        self.run(now);
        has_work
    }

    /// Walks every floor, and returns a flood for each.
    fn list_floors(&mut self) -> Vec<Job> {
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
        let job = |spots: Vec<u32>| Job { setting: default(), spots, task: Task::PLAIN_FLOOD };
        jobs.into_values().map(job).collect()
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
        let touched = worker.prober.timeline.touched.clone();
        let key = SpotKey::of(atlas, &mut worker.prober, &state, &touched, 0)?;
        let spot = Spot::at(key, atlas, &mut worker.prober, &state);
        (spot.moment.is_none() && spot.sites.contains(&(foothold as Site))).then_some(spot)
    }

    pub(super) fn walk(&mut self, spots: Vec<u32>, open: &[u32]) {
        let moves = |spot: u32| self.spots[spot as usize].moves();
        let groups =
            spots.chunk_by(|&a, &b| moves(a) == moves(b)).flat_map(|spots| spots.chunks(16));
        let job = |spots: &[u32]| Job {
            setting: Setting { moves: moves(spots[0]), open: open.to_vec() },
            spots: spots.to_vec(),
            task: Task::Walk,
        };
        self.run(groups.map(job).collect());
    }

    /// Searches once more around a region, and says whether there was anything left to search.
    pub(crate) fn grow(&mut self, region: &Region, setting: &Setting, care: Care) -> bool {
        if self.floods.as_ref().is_some_and(|floods| !floods.is_empty()) {
            let spots: HashSet<u32> = region.spots.iter().copied().collect();
            if self.search_floors(|_, spot| spots.contains(&spot)) {
                return !self.is_spent;
            }
        }
        self.workers[0].adopt(&self.atlas, setting);
        let range = self.workers[0].prober.scale.range;
        let mut verdicts = HashMap::<u32, bool>::new();
        let mut is_covered = |spot: u32, covers: &dyn Fn(&Record) -> bool| {
            self.records_in(spot).any(|(number, record)| {
                *verdicts.entry(number).or_insert_with(|| record.has_nothing_new(region, setting))
                    && covers(record)
            })
        };
        let mut jobs = Vec::new();
        let mut floods = BTreeMap::<[i32; 2], (BTreeSet<u32>, BTreeSet<Vec<Site>>)>::new();
        let mut flood = |spot: u32, row: Option<&Vec<Site>>| {
            let (spots, rows) = floods
                .entry(self.chunk_of(self.spots[spot as usize].position).to_array())
                .or_default();
            spots.insert(spot);
            rows.extend(row.cloned());
        };
        for (row, source) in self.border(region, setting, care) {
            if care < Care::Thorough && !self.may_fall_onto(&row, region) {
                continue;
            }
            let source = Rect::from_center_size(self.spots[source as usize].position, Vec2::ZERO);
            let near =
                [self.atlas.area_of(&row), source].map(|area| self.spots_near(area, range, region));
            let near: BTreeSet<u32> = near.into_iter().flatten().collect();
            let has_tried = |record: &Record| {
                record.care() >= care && row.iter().all(|site| record.missed.contains(site))
            };
            if care > Care::Patient {
                near.into_iter()
                    .filter(|&spot| !is_covered(spot, &has_tried))
                    .for_each(|spot| flood(spot, Some(&row)));
            } else if let spots @ [_, ..] =
                &near.into_iter().filter(|&spot| !is_covered(spot, &has_tried)).collect::<Vec<_>>()
                    [..]
            {
                jobs.push(Job {
                    setting: setting.clone(),
                    spots: spots.to_vec(),
                    task: Task::Aim { row, is_patient: care == Care::Patient },
                });
            }
        }
        let is_flood = |record: &Record| record.care() > Care::Patient;
        let everywhere = region
            .spots
            .iter()
            .filter(|&&spot| care == Care::Everywhere && !is_covered(spot, &is_flood));
        everywhere.for_each(|&spot| flood(spot, None));
        jobs.extend(floods.into_values().map(|(spots, rows)| Job {
            setting: setting.clone(),
            spots: spots.into_iter().collect(),
            task: Task::Flood {
                wanted: rows.into_iter().collect(),
                is_thorough: care >= Care::Thorough,
            },
        }));
        jobs.extend(self.jobs_in_passing(region, setting));
        jobs.retain(|job| self.records_in(job.spots[0]).all(|(_, record)| record.job != *job));
        let has_work = !jobs.is_empty();
        self.run(jobs);
        has_work && !self.is_spent
    }

    /// Whether a zone or a reached floor with the gravity that a row needs is close to it through the air.
    /// One room that turns gravity makes a foothold of every ceiling in a world, and each would get a long search.
    fn may_fall_onto(&self, row: &[Site], region: &Region) -> bool {
        let atlas = &self.atlas;
        let Some(floor) = atlas.footholds.all.get(row[0] as usize) else { return true };
        if floor.falls == atlas.course.actor.body.falls
            || self.workers[0].prober.scale.turns_anywhere
        {
            return true;
        }
        let has_gravity = |site: Site| match atlas.thing_at(site) {
            Some(thing) => {
                matches!(atlas.thing(thing).zone, Some((Zone::Gravity { direction, .. }, _)) if direction == floor.falls)
            }
            None => {
                region.is_reached[site as usize]
                    && atlas.footholds.all[site as usize].falls == floor.falls
            }
        };
        let around = |sites: &BTreeSet<Site>| {
            Some(sites.iter().flat_map(|&site| &atlas.neighbours[site as usize]).copied().collect())
        };
        let rings = std::iter::successors(Some(row.iter().copied().collect()), around);
        rings.take(1 + GRAVITY_STEPS).flatten().any(has_gravity)
    }

    /// Running and jumping from the spots that are not on a floor, which the first search left out.
    fn jobs_in_passing(&self, region: &Region, setting: &Setting) -> impl Iterator<Item = Job> {
        let setting = Setting { moves: 0, open: setting.open.clone() };
        let is_done = |spot: u32| {
            self.records_in(spot).any(|(_, record)| {
                record.care() > Care::Patient && record.has_nothing_new(region, &setting)
            })
        };
        let mut groups = BTreeMap::<_, Vec<u32>>::new();
        for &spot in region.spots.iter().filter(|&&spot| {
            self.spots[spot as usize].moment.is_some()
                && self.spots[spot as usize].moves() == 0
                && !is_done(spot)
        }) {
            groups
                .entry(self.chunk_of(self.spots[spot as usize].position).to_array())
                .or_default()
                .push(spot);
        }
        groups.into_values().map(move |spots| Job {
            setting: setting.clone(),
            spots,
            task: Task::PLAIN_FLOOD,
        })
    }

    /// Each thing or row of footholds that is not reached and is next to a site that is, with the spot
    /// that reaches that.
    fn border(&self, region: &Region, setting: &Setting, care: Care) -> Vec<(Vec<Site>, u32)> {
        let is_shut_door = |site: Site| {
            let thing = self.atlas.thing_at(site);
            thing.is_some_and(|thing| {
                self.atlas.thing(thing).door.is_some() && !setting.is_open(thing)
            })
        };
        let beyond = |(site, spot): (Site, u32)| {
            let others =
                self.atlas.neighbours[site as usize].iter().filter(move |_| !is_shut_door(site));
            others
                .filter(|&&other| !region.is_reached[other as usize])
                .map(move |&other| (other, spot))
        };
        let mut border: BTreeMap<Site, u32> =
            region.sources.iter().copied().flat_map(beyond).collect();
        // A site that cannot be reached may hide one that can. A floor of another gravity often does.
        let may_hide = |&(site, spot): &(Site, u32)| {
            let floor = self.atlas.footholds.all.get(site as usize);
            care > Care::Patient
                || floor.is_some_and(|floor| floor.falls != self.spots[spot as usize].falls)
        };
        border =
            border.clone().into_iter().filter(may_hide).flat_map(beyond).chain(border).collect();
        let sites: Vec<Site> = border.keys().copied().collect();
        let rows = sites
            .chunk_by(|&a, &b| self.atlas.are_in_a_row(a, b))
            .flat_map(|row| row.chunks(MOST_IN_A_ROW));
        rows.map(|row| (row.to_vec(), border[&row[0]])).collect()
    }

    pub(super) fn records_in(&self, spot: u32) -> impl Iterator<Item = (u32, &Record)> {
        self.records_of[spot as usize]
            .iter()
            .map(|&number| (number, &self.records[number as usize]))
    }
}

impl Record {
    pub(super) fn holds_for(&self, setting: &Setting) -> bool {
        self.things.iter().all(|&door| self.job.setting.is_open(door) == setting.is_open(door))
    }

    /// Whether it had all of these moves, and still found only what the region has.
    fn has_nothing_new(&self, region: &Region, setting: &Setting) -> bool {
        self.job.task != Task::Walk
            && self.job.setting.moves & setting.moves == setting.moves
            // With more moves, a try that is short of time may miss what it finds with fewer.
            && (self.job.setting.moves == setting.moves || self.care() > Care::Patient)
            && self.holds_for(setting)
            && (region.can_die || !self.has_death)
            && self.reached.iter().all(|&site| region.is_reached[site as usize])
    }

    fn care(&self) -> Care {
        match self.job.task {
            Task::Flood { is_thorough: true, .. } => Care::Everywhere,
            Task::Flood { .. } => Care::Close,
            Task::Aim { is_patient: true, .. } => Care::Patient,
            _ => Care::Usual,
        }
    }
}
