//! The place that was clicked: how it is reached, or what would reach it.

use super::{
    comparison::Comparison,
    findings::Finding,
    limit::{self, Limit},
    search::Trip,
    survey::Answer,
    worker::Worker,
};

pub(crate) struct Selection {
    pub finding: Finding,
    /// `None` for a soft lock, and until there is an answer.
    pub is_reached: Option<bool>,
    pub limits: Vec<Limit>,
    /// They are looked for without being asked, for a place that is out of reach.
    pub wants_limits: bool,
    route_worker: Option<Worker<Option<Trip>>>,
    limit_worker: Option<Worker<Limit>>,
}

impl Selection {
    pub fn new(finding: Finding) -> Self {
        let (is_reached, limits, wants_limits, route_worker, limit_worker) = Default::default();
        Self { finding, is_reached, limits, wants_limits, route_worker, limit_worker }
    }

    pub fn is_finding_route(&self) -> bool {
        self.route_worker.as_ref().is_some_and(Worker::is_busy)
    }

    pub fn is_finding_limits(&self) -> bool {
        self.limit_worker.as_ref().is_some_and(Worker::is_busy)
    }

    /// The same place for a new answer. A soft lock belongs to the old one.
    pub(super) fn renewed(self) -> Option<Self> {
        self.finding.target.map(|_| Self::new(Finding { trip: None, ..self.finding }))
    }

    /// For an answer that is not stale. Returns whether a route has just come.
    pub(super) fn advance(
        &mut self,
        answer: &Answer,
        comparison: &Comparison,
    ) -> Result<bool, String> {
        let Some(target) = self.finding.target else { return Ok(false) };
        self.is_reached = self.is_reached.or_else(|| target.is_reached(&answer.map));
        let Some(is_reached) = self.is_reached else { return Ok(false) };

        self.wants_limits |= !is_reached;
        if self.wants_limits {
            let worker = self.limit_worker.get_or_insert_with(|| {
                let (question, earlier) = (answer.question.clone(), comparison.earlier());
                Worker::start(|post| limit::run(question, (target, is_reached), earlier, post))
            });
            for limit in worker.poll()? {
                self.limits.retain(|known| known.key != limit.key);
                self.limits.push(limit);
            }
        }
        if !is_reached {
            return Ok(false);
        }
        let worker = self.route_worker.get_or_insert_with(|| {
            let (guide, map) = (answer.guide.clone(), answer.map.clone());
            Worker::start(|post| async move { post.send(guide.trip_to(target, &map)) })
        });
        Ok(worker.poll()?.pop().map(|trip| self.finding.trip = trip).is_some())
    }
}
