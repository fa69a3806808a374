//! Runs a search so that no frame waits long for it: on a thread, or in a browser, a little on each
//! frame.

use bevy_coyote_reach::{Course, Route, SearchOptions};

use super::{Answer, Job, Progress};
pub(super) use platform::Worker;

#[cfg(not(target_family = "wasm"))]
mod platform {
    use std::{
        sync::{
            Arc, Mutex,
            atomic::{AtomicBool, Ordering::Relaxed},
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
        news: Mutex<(Progress, Option<Route>)>,
    }

    impl Drop for Worker {
        fn drop(&mut self) {
            self.cancel();
        }
    }

    impl Worker {
        pub fn start(
            course: Course,
            options: SearchOptions,
            earlier: Option<Route>,
        ) -> std::io::Result<Self> {
            let signals = Arc::<Signals>::default();
            let shared = signals.clone();
            let thread =
                std::thread::Builder::new().name("reach check".into()).spawn(move || {
                    let mut job = Job::new(course, options, earlier);
                    while !job.search.advance(SLICE) {
                        if let Ok(mut news) = shared.news.lock() {
                            *news = (job.progress(), job.take_route().or(news.1.take()));
                        }
                        if shared.is_cancelled.load(Relaxed) {
                            return None;
                        }
                    }
                    Some(job.finish())
                })?;
            Ok(Self { thread: Some(thread), signals })
        }

        pub fn progress(&self) -> Progress {
            self.signals.news.lock().map(|news| news.0).unwrap_or_default()
        }

        pub fn take_route(&mut self) -> Option<Route> {
            self.signals.news.lock().ok()?.1.take()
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
        pub fn start(
            course: Course,
            options: SearchOptions,
            earlier: Option<Route>,
        ) -> std::io::Result<Self> {
            Ok(Self(Some(Job::new(course, options, earlier))))
        }

        pub fn progress(&self) -> Progress {
            self.0.as_ref().map(Job::progress).unwrap_or_default()
        }

        pub fn take_route(&mut self) -> Option<Route> {
            self.0.as_mut()?.take_route()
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
