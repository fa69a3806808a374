//! Spends a tick's budget, on the most pressing jobs first.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Job, Survey};
use crate::{
    area::point,
    graph::{Graph, SpotId, components::Components},
    trial::{pilot::Pilot, timeline::Timeline},
};

/// Only this many jobs are ranked to pick one.
const SHORTLIST: usize = 256;

pub(crate) struct Surveyor<'a> {
    pub graph: &'a mut Graph,
    pub survey: &'a mut Survey,
    /// The level without its movers, and with them.
    pub timelines: &'a mut [Timeline; 2],
    /// Where some characters are, and where they want to be.
    pub trips: &'a [[Vec2; 2]],
    /// What has been spent on other things than steps, in steps.
    pub overhead: u64,
}

impl Surveyor<'_> {
    /// Works for about this many steps.
    pub fn work(&mut self, budget: u64) {
        self.timelines.iter_mut().for_each(|timeline| timeline.steps = 0);
        self.survey.age += 1;
        self.survey.fresh_jobs = self.survey.fresh_jobs.saturating_sub(4);
        while self.spent() < budget && !self.survey.is_complete {
            self.do_a_task();
        }
        self.survey.components_age += budget;
        if self.survey.components_age > 4 * self.graph.len() as u64 {
            self.find_components();
        }
        // What characters have worked out depends on the survey too.
        self.graph.touch();
        self.survey.debt = self.spent().saturating_sub(budget);
    }

    pub(super) fn find_components(&mut self) {
        self.overhead += self.graph.len() as u64 / 4;
        (self.survey.components, self.survey.components_age) =
            (Arc::new(Components::of(self.graph)), 0);
    }

    fn spent(&self) -> u64 {
        self.survey.debt + self.overhead + self.timelines[0].steps + self.timelines[1].steps
    }

    fn do_a_task(&mut self) {
        self.overhead += 1;
        if let Some(&stray) = self.survey.strays.last() {
            let side = self.graph.area_of(IVec2::ZERO).width();
            if self.chart(point(stray).inflate(side)) {
                self.survey.strays.pop();
            }
        } else if let Some((from, to)) = self.survey.aims.pop() {
            self.aim(from, to);
        } else if let Some(index) = self.next_job() {
            self.do_job(index);
        } else {
            self.survey.is_complete = self.explore();
        }
    }

    /// Those on the way of some character come first, and then those that have waited longest.
    fn next_job(&mut self) -> Option<usize> {
        let mut queue = std::mem::take(&mut self.survey.queue);
        let (survey, unit) = (&*self.survey, self.graph.profile.gait.unit);
        let rank = |&(spot, job): &(SpotId, Job)| {
            let (notes, at) = (&survey.notes[spot as usize], self.graph[spot].place.position);
            let detours =
                self.trips.iter().map(|[from, to]| from.distance(at) + 1.5 * to.distance(at));
            let waited = survey.age - notes.due[job as usize].unwrap_or(0);
            let lead = match job {
                Job::Link if notes.is_urgent => 1e6,
                Job::Link => 40.0,
                Job::Aim => 0.0,
            };
            detours.reduce(f32::min).unwrap_or(0.0) / unit - lead - 0.1 * waited as f32
        };
        let first = queue.len().saturating_sub(SHORTLIST);
        let must_sort = first > 0 && survey.fresh_jobs == 0;
        if must_sort {
            let mut ranked: Vec<_> = queue.iter().map(|job| (rank(job), *job)).collect();
            ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            queue = ranked.into_iter().map(|(_, job)| job).collect();
        }
        let ranks = queue.iter().map(rank).enumerate().skip(first);
        let best = ranks.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index);
        self.overhead +=
            if must_sort { queue.len() / 6 } else { (queue.len() - first) / 32 } as u64;
        let fresh_jobs = if must_sort { SHORTLIST } else { survey.fresh_jobs.saturating_sub(1) };
        (self.survey.queue, self.survey.fresh_jobs) = (queue, fresh_jobs);
        best
    }

    fn do_job(&mut self, index: usize) {
        let (spot, job) = self.survey.queue[index];
        let area = match job {
            Job::Link => self.link_area(spot),
            Job::Aim => self.aim_area(spot),
        };
        if !self.chart(area) {
            return;
        }
        self.survey.queue.swap_remove(index);
        let notes = &mut self.survey.notes[spot as usize];
        (notes.due[job as usize], notes.is_urgent) = (None, false);
        notes.area = notes.area.union(area);
        match job {
            Job::Link => self.link(spot),
            Job::Aim => self.list_aims(spot),
        }
    }

    /// Runs some trials for a spot, among the movers or without them.
    pub(super) fn with_pilot<T>(
        &mut self,
        spot: SpotId,
        has_movers: bool,
        trials: impl FnOnce(&mut Pilot) -> T,
    ) -> T {
        let mut pilot = Pilot::new(&mut self.timelines[usize::from(has_movers)], self.graph);
        let result = trials(&mut pilot);
        let area = &mut self.survey.notes[spot as usize].area;
        *area = area.union(pilot.area);
        result
    }
}
