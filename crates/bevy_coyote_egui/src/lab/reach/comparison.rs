//! What the last change lost and gained.

use std::sync::Arc;

use bevy_coyote::{Rules, Tuning};
use bevy_coyote_reach::ReachMap;

use super::{
    findings::{Finding, Names},
    search::Question,
    survey::Answer,
    worker::Worker,
};

/// Enough for Undo, A/B and the saved tuning to need no second search.
const MOST_MAPS: usize = 6;

#[derive(Default)]
pub(crate) struct Comparison {
    pub is_with_saved: bool,
    /// `None` while there is nothing to compare, or its map is being made. Inside that, `None` if a
    /// search ran out of budget.
    pub result: Option<Option<Difference>>,
    /// The tuning that is compared with.
    before: Option<Tuning>,
    saved: Option<Tuning>,
    /// The tuning after the last whole edit, and the one before that.
    settled: Option<Tuning>,
    previous: Option<Tuning>,
    maps: Vec<(Tuning, Arc<ReachMap>)>,
    worker: Option<Worker<ReachMap>>,
}

pub(crate) struct Difference {
    pub lost: Vec<Finding>,
    pub gained: Vec<Finding>,
}

impl Comparison {
    pub fn is_busy(&self) -> bool {
        self.before.is_some() && self.result.is_none()
    }

    /// The tunings that a place may have been reached with.
    pub(super) fn earlier(&self) -> Vec<Tuning> {
        self.before
            .iter()
            .chain(self.saved.iter().filter(|&saved| Some(saved) != self.before.as_ref()))
            .cloned()
            .collect()
    }

    /// For a level that has changed.
    pub(super) fn forget_maps(&mut self) {
        self.maps.clear();
        self.stop();
    }

    pub(super) fn stop(&mut self) {
        (self.result, self.worker) = (None, None);
    }

    /// A drag is one change. Until there is one, the last change is from the saved tuning.
    pub fn notice(&mut self, tuning: &Tuning, saved: &Tuning, is_dragging: bool) {
        self.saved = Some(saved.clone());
        let settled = self.settled.get_or_insert_with(|| saved.clone());
        if !is_dragging && settled != tuning {
            self.previous = Some(std::mem::replace(settled, tuning.clone()));
        }
        let before = match () {
            () if self.is_with_saved => Some(saved),
            () if settled != tuning => Some(&*settled),
            () => self.previous.as_ref(),
        };
        let before = before.filter(|&before| before != tuning);
        if self.before.as_ref() != before {
            self.before = before.cloned();
            self.stop();
        }
    }

    pub(super) fn remember(&mut self, tuning: &Tuning, map: Arc<ReachMap>) {
        self.maps.retain(|(own, _)| own != tuning);
        self.maps.push((tuning.clone(), map));
        self.maps.drain(..self.maps.len().saturating_sub(MOST_MAPS));
    }

    /// For an answer that is not stale.
    pub(super) fn advance(&mut self, answer: &Answer) -> Result<(), String> {
        let Some(before) = self.before.clone().filter(|_| self.result.is_none()) else {
            return Ok(());
        };
        if let Some(map) =
            self.worker.as_mut().map(Worker::poll).transpose()?.and_then(|mut news| news.pop())
        {
            self.remember(&before, Arc::new(map));
        }
        if let Some((_, old)) = self.maps.iter().find(|(own, _)| *own == before).cloned() {
            let (new, names) = (&answer.map, Names::new(&answer.level));
            let both = old.beyond(new).zip(new.beyond(&old));
            self.result = Some(both.map(|(lost, gained)| Difference {
                lost: names.places(&lost, new),
                gained: names.places(&gained, new),
            }));
            self.remember(&before, old);
        } else if self.worker.is_none() {
            let rules = Rules::new(&before, answer.rules.timestep());
            let question = Question { rules, ..answer.question.clone() };
            self.worker = Some(Worker::start(|post| async move {
                question.map(None, &post).await.into_iter().for_each(|map| post.send(map));
            }));
        }
        Ok(())
    }
}
