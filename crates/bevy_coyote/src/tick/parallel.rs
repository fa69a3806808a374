use bevy::{
    ecs::{
        batching::BatchingStrategy,
        query::{ArchetypeFilter, ArchetypeQueryData, IterQueryData},
    },
    prelude::*,
    tasks::ComputeTaskPool,
};

/// Fewer entities than this are not worth handing to another thread.
const SMALLEST_BATCH: usize = 256;

/// Runs a rule for each entity, on several threads if there are many. Bodies never read each other
/// in these rules, so the result is the same either way.
#[inline]
pub(crate) fn for_each<'s, D: IterQueryData + ArchetypeQueryData, F: ArchetypeFilter>(
    query: &mut Query<'_, 's, D, F>,
    rule: impl for<'w> Fn(D::Item<'w, 's>) + Send + Sync + Clone,
) {
    if query.iter_mut().len() >= 2 * SMALLEST_BATCH && ComputeTaskPool::try_get().is_some() {
        let batches = BatchingStrategy::new().min_batch_size(SMALLEST_BATCH).batches_per_thread(4);
        query.par_iter_mut().batching_strategy(batches).for_each(rule);
    } else {
        query.iter_mut().for_each(rule);
    }
}
