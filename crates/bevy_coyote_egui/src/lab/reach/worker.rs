//! Runs a job so that no frame waits long for it: on a thread, or in a browser, a step on each frame.

use std::{
    pin::Pin,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    task::{Context, Waker},
};

use platform::Runner;
pub(super) use platform::TICKS_A_STEP;

type Job = Pin<Box<dyn Future<Output = ()> + Send>>;

/// The job stops at its next pause once this is dropped.
pub(super) struct Worker<T> {
    post: Post<T>,
    runner: Runner,
}

/// How a job tells what it has found so far.
pub(super) struct Post<T> {
    news: Arc<Mutex<Vec<T>>>,
    is_cancelled: Arc<AtomicBool>,
}

impl<T> Clone for Post<T> {
    fn clone(&self) -> Self {
        Self { news: self.news.clone(), is_cancelled: self.is_cancelled.clone() }
    }
}

impl<T> Post<T> {
    pub fn send(&self, news: T) {
        if let Ok(mut all) = self.news.lock() {
            all.push(news);
        }
    }

    /// For a step that is too long to wait for.
    pub fn cancellation(&self) -> impl Fn() -> bool + Send + use<T> {
        let is_cancelled = self.is_cancelled.clone();
        move || is_cancelled.load(Relaxed)
    }
}

/// Ends a step.
pub(super) async fn pause() {
    bevy::tasks::futures_lite::future::yield_now().await;
}

/// Returns whether the job is over.
fn step(job: &mut Job) -> bool {
    job.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready()
}

impl<T> Worker<T> {
    pub fn start<F: Future<Output = ()> + Send + 'static>(job: impl FnOnce(Post<T>) -> F) -> Self {
        let post = Post { news: Arc::default(), is_cancelled: Arc::default() };
        let job = job(post.clone());
        Self { runner: Runner::start(Box::pin(job), post.is_cancelled.clone()), post }
    }

    /// What has been sent since the last call, or that the job has failed. One that is cancelled has
    /// no news.
    pub fn poll(&mut self) -> Result<Vec<T>, String> {
        self.runner.poll()?;
        let news = self.post.news.lock().map(|mut news| std::mem::take(&mut *news));
        Ok(news.ok().filter(|_| !self.is_cancelled()).unwrap_or_default())
    }

    /// As of the last poll.
    pub fn is_busy(&self) -> bool {
        self.runner.is_busy()
    }

    pub fn is_cancelled(&self) -> bool {
        self.post.is_cancelled.load(Relaxed)
    }

    pub fn cancel(&self) {
        self.post.is_cancelled.store(true, Relaxed);
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

#[cfg(not(target_family = "wasm"))]
mod platform {
    use std::thread::{Builder, JoinHandle};

    use super::*;

    /// A stale search notices that it is cancelled within this many ticks.
    pub const TICKS_A_STEP: u64 = 10_000;

    pub struct Runner(Option<std::io::Result<JoinHandle<()>>>);

    impl Runner {
        pub fn start(mut job: Job, is_cancelled: Arc<AtomicBool>) -> Self {
            let run = move || while !is_cancelled.load(Relaxed) && !step(&mut job) {};
            Self(Some(Builder::new().name("reach check".into()).spawn(run)))
        }

        pub fn poll(&mut self) -> Result<(), String> {
            match self.0.take_if(|thread| thread.as_ref().map_or(true, JoinHandle::is_finished)) {
                Some(Ok(thread)) => {
                    thread.join().map_err(|_| "The search failed; see the log.".into())
                }
                Some(Err(error)) => Err(format!("The search cannot start: {error}")),
                None => Ok(()),
            }
        }

        pub fn is_busy(&self) -> bool {
            self.0.is_some()
        }
    }
}

#[cfg(target_family = "wasm")]
mod platform {
    use bevy::platform::cell::SyncCell;

    use super::*;

    pub const TICKS_A_STEP: u64 = 4_000;

    pub struct Runner(Option<SyncCell<Job>>, Arc<AtomicBool>);

    impl Runner {
        pub fn start(job: Job, is_cancelled: Arc<AtomicBool>) -> Self {
            Self(Some(SyncCell::new(job)), is_cancelled)
        }

        pub fn poll(&mut self) -> Result<(), String> {
            self.0.take_if(|job| self.1.load(Relaxed) || step(job.get()));
            Ok(())
        }

        pub fn is_busy(&self) -> bool {
            self.0.is_some()
        }
    }
}
