//! Sharing work among threads, with the same result on any number of them.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

const MOST_THREADS: usize = 8;

/// How many workers are of use for so many jobs.
pub(crate) fn count_for(jobs: usize) -> usize {
    rayon::current_num_threads().min(MOST_THREADS).min(jobs).max(1)
}

/// Has each job done by whichever worker is free, and returns the results in the jobs' order.
pub(crate) fn share_out<W: Send, J: Sync, R: Send>(
    workers: &mut [W],
    jobs: &[J],
    work: impl Fn(&J, &mut W) -> R + Sync,
) -> Vec<R> {
    let (next, count) = (AtomicUsize::new(0), count_for(jobs.len()).min(workers.len()));
    let take_turns = |worker: &mut W| -> Vec<(usize, R)> {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        turns.map_while(|turn| Some((turn, work(jobs.get(turn)?, worker)))).collect()
    };
    let mut done: Vec<_> = workers[..count].par_iter_mut().flat_map_iter(take_turns).collect();
    done.sort_by_key(|(turn, _)| *turn);
    done.into_iter().map(|(_, result)| result).collect()
}
