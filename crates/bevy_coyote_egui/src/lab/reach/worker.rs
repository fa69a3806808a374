//! Runs a search so that no frame waits long for it: on a thread, or in a browser, a little on each
//! frame.

use bevy_coyote_reach::{Course, SearchOptions};

use super::{Answer, Job};
pub(super) use platform::Worker;

#[cfg(not(target_family = "wasm"))]
mod platform {
    use std::{
        sync::{
            Arc,
            atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
        },
        task::Poll,
        thread::JoinHandle,
    };

    use super::*;

    /// A stale search notices that it is cancelled within this many ticks.
    const SLICE: u64 = 10_000;

    pub struct Worker {
        thread: Option<JoinHandle<Option<Answer>>>,
        signals: Arc<Signals>,
    }

    #[derive(Default)]
    struct Signals {
        is_cancelled: AtomicBool,
        percent: AtomicU32,
    }

    impl Drop for Worker {
        fn drop(&mut self) {
            self.cancel();
        }
    }

    impl Worker {
        pub fn start(course: Course, options: SearchOptions) -> std::io::Result<Self> {
            let signals = Arc::<Signals>::default();
            let shared = signals.clone();
            let thread =
                std::thread::Builder::new().name("reach check".into()).spawn(move || {
                    let mut job = Job::new(course, options);
                    while !job.search.advance(SLICE) {
                        shared.percent.store(job.percent(), Relaxed);
                        if shared.is_cancelled.load(Relaxed) {
                            return None;
                        }
                    }
                    Some(job.finish())
                })?;
            Ok(Self { thread: Some(thread), signals })
        }

        pub fn percent(&self) -> u32 {
            self.signals.percent.load(Relaxed)
        }

        pub fn cancel(&mut self) {
            self.signals.is_cancelled.store(true, Relaxed);
        }

        /// One that was cancelled has no answer, and one that panicked is an error.
        pub fn poll(&mut self) -> Poll<std::thread::Result<Option<Answer>>> {
            let thread = self.thread.take_if(|thread| thread.is_finished());
            thread.map_or(Poll::Pending, |thread| Poll::Ready(thread.join()))
        }
    }
}

#[cfg(target_family = "wasm")]
mod platform {
    use std::task::Poll;

    use super::*;

    const TICKS_A_FRAME: u64 = 4_000;

    pub struct Worker(Option<Job>);

    impl Worker {
        pub fn start(course: Course, options: SearchOptions) -> std::io::Result<Self> {
            Ok(Self(Some(Job::new(course, options))))
        }

        pub fn percent(&self) -> u32 {
            self.0.as_ref().map_or(0, Job::percent)
        }

        pub fn cancel(&mut self) {
            self.0 = None;
        }

        pub fn poll(&mut self) -> Poll<std::thread::Result<Option<Answer>>> {
            match self.0.as_mut().is_none_or(|job| job.search.advance(TICKS_A_FRAME)) {
                true => Poll::Ready(Ok(self.0.take().map(Job::finish))),
                false => Poll::Pending,
            }
        }
    }
}
