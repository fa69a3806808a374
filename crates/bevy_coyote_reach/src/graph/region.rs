//! The part of the graph that one loadout can use.

use bevy::prelude::*;

use super::{
    Graph,
    job::{Outcome, Task},
};
use crate::{
    atlas::Site,
    loadouts::{Loadout, Loadouts},
    state::gap,
};

/// The spots that can be reached from some others, with no change of loadout.
pub(crate) struct Region {
    pub spots: Vec<u32>,
    has: Vec<bool>,
    /// By site.
    pub is_reached: Vec<bool>,
    /// For each site that is reached with no change of loadout, the spot that it is reached from.
    pub sources: Vec<(Site, u32)>,
    pub can_die: bool,
}

impl Graph {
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
                let Some(is_kept) = loadouts.keeps(self, loadout, edge) else { continue };
                match edge.end {
                    Outcome::Spot(to) if is_kept => waiting.push(to),
                    Outcome::Spot(to) => beyond.extend(&self.spots[to as usize].sites),
                    Outcome::Site(site) if is_kept => region.reach(site, spot),
                    Outcome::Site(site) => beyond.push(site),
                    Outcome::Death => region.can_die = true,
                }
            }
        }
        beyond.into_iter().for_each(|site| region.is_reached[site as usize] = true);
        region
    }

    /// Whether air and ways join a region to one of `also`, or to a thing that would change its
    /// loadout, that it has not reached. If not, no search from it can help.
    pub(crate) fn has_prospects(&self, region: &Region, loadout: &Loadout, also: &[Site]) -> bool {
        let (atlas, mut is_seen) = (&self.atlas, vec![false; region.is_reached.len()]);
        let mut waiting: Vec<Site> = region.sources.iter().map(|(site, _)| *site).collect();
        while let Some(site) = waiting.pop() {
            if std::mem::replace(&mut is_seen[site as usize], true) {
                continue;
            }
            if let Some(index) = atlas.thing_at(site).filter(|&thing| !loadout.has_used(thing)) {
                let thing = atlas.thing(index);
                let is_useful =
                    thing.changes_routes && loadout.can_use(atlas, index) || also.contains(&site);
                if is_useful && !region.is_reached[site as usize] {
                    return true;
                } else if thing.door.is_some() {
                    continue;
                }
                waiting.extend(atlas.end_of_way(thing));
            }
            waiting.extend(&atlas.neighbours[site as usize]);
        }
        region.sources.is_empty()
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
}

impl Region {
    pub fn has_all(&self, spots: &[u32]) -> bool {
        spots.iter().all(|&spot| self.has.get(spot as usize) == Some(&true))
    }

    fn reach(&mut self, site: Site, from: u32) {
        if !std::mem::replace(&mut self.is_reached[site as usize], true) {
            self.sources.push((site, from));
        }
    }
}
