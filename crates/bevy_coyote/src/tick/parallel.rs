//! Running a rule on several threads. Bodies never read each other in these rules, so the result is
//! the same as on one.

use bevy::{
    ecs::{
        batching::BatchingStrategy,
        query::{ArchetypeFilter, ArchetypeQueryData, IterQueryData},
    },
    prelude::*,
    tasks::ComputeTaskPool,
};

/// Fewer entities than this are not worth handing to another thread: for a rule of a few sums, and
/// for one that looks at solids or moves.
const SMALLEST_BATCH: usize = 1024;
const SMALLEST_COSTLY_BATCH: usize = 256;

/// Runs a rule for each entity, on several threads if there are many.
#[inline]
pub(crate) fn for_each<'s, D: IterQueryData + ArchetypeQueryData, F: ArchetypeFilter>(
    query: &mut Query<'_, 's, D, F>,
    rule: impl for<'w> Fn(D::Item<'w, 's>) + Send + Sync + Clone,
) {
    in_batches(SMALLEST_BATCH, query, rule);
}

/// The same, for a rule that is worth sharing out sooner.
#[inline]
pub(crate) fn for_each_costly<'s, D: IterQueryData + ArchetypeQueryData, F: ArchetypeFilter>(
    query: &mut Query<'_, 's, D, F>,
    rule: impl for<'w> Fn(D::Item<'w, 's>) + Send + Sync + Clone,
) {
    in_batches(SMALLEST_COSTLY_BATCH, query, rule);
}

#[inline]
fn in_batches<'s, D: IterQueryData + ArchetypeQueryData, F: ArchetypeFilter>(
    smallest: usize,
    query: &mut Query<'_, 's, D, F>,
    rule: impl for<'w> Fn(D::Item<'w, 's>) + Send + Sync + Clone,
) {
    if query.iter_mut().len() >= 2 * smallest && ComputeTaskPool::try_get().is_some() {
        let batches = BatchingStrategy::new().min_batch_size(smallest).batches_per_thread(4);
        query.par_iter_mut().batching_strategy(batches).for_each(rule);
    } else {
        query.iter_mut().for_each(rule);
    }
}
