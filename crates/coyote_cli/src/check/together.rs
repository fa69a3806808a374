//! Running searches at the same time. One alone leaves the other cores idle between its waves.

use std::{
    panic::resume_unwind,
    sync::Mutex,
    thread::{available_parallelism, scope},
};

use crate::failure::Result;

/// Each search has its own limit on memory.
const MOST_AT_ONCE: usize = 4;

pub fn join<A, B: Send>(one: impl FnOnce() -> A, other: impl FnOnce() -> B + Send) -> (A, B) {
    scope(|scope| {
        let other = scope.spawn(other);
        (one(), other.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}

/// The results in order, or the first error in that order. No item is begun after an error.
pub fn map<T: Send, R: Send>(
    items: Vec<T>,
    work: impl Fn(T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let count = available_parallelism().map_or(1, usize::from).min(MOST_AT_ONCE).min(items.len());
    let waiting = Mutex::new(items.into_iter().enumerate());
    let next = || waiting.lock().ok()?.next();
    let take_turns = || -> Vec<_> {
        let done = std::iter::from_fn(next).map(|(turn, item)| (turn, work(item)));
        let give_up = || while next().is_some() {};
        done.inspect(|(_, result)| result.is_err().then(give_up).unwrap_or_default()).collect()
    };
    let mut done: Vec<_> = scope(|scope| {
        let threads: Vec<_> = (0..count).map(|_| scope.spawn(take_turns)).collect();
        let ends = threads.into_iter().map(|thread| thread.join());
        ends.flat_map(|end| end.unwrap_or_else(|panic| resume_unwind(panic))).collect()
    });
    done.sort_by_key(|(turn, _)| *turn);
    done.into_iter().map(|(_, result)| result).collect()
}
