//! What a face gives an operation besides its request.

use std::{
    hash::{BuildHasher, RandomState},
    num::NonZero,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use kagiru_model::{Control, Progress};
use web_time::{Instant, SystemTime};

use crate::bulk::Helpers;

/// What ends the work on one puzzle early.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// The time that it may take.
    pub timeout: Option<Duration>,
    /// A flag that another thread can raise.
    pub stop: Option<Arc<AtomicBool>>,
}

impl Limits {
    pub fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// Starts the clock, and runs `work` with a handle that obeys the limits.
    #[inline]
    pub fn run<T>(&self, work: impl FnOnce(Control<'_>) -> T) -> T {
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let is_late = || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        work(Control::stop_when(&|| self.is_stopped() || is_late()))
    }
}

/// Hears how far some long work has come.
pub trait Observer: Sync {
    fn observe(&self, progress: Progress);
}

impl<F: Fn(Progress) + Sync> Observer for F {
    fn observe(&self, progress: Progress) {
        self(progress);
    }
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub limits: &'a Limits,
    /// The most threads to use, or else one for each core.
    pub threads: Option<NonZero<usize>>,
    /// Those threads, if other puzzles are answered at the same time and share them.
    pub helpers: Option<&'a Helpers>,
    pub observer: &'a dyn Observer,
    /// Whether other requests are answered at the same time, so that this one must take less memory.
    pub has_server_limits: bool,
}

impl<'a> Context<'a> {
    pub fn new(limits: &'a Limits, threads: Option<NonZero<usize>>) -> Self {
        Self { limits, threads, helpers: None, observer: &|_| {}, has_server_limits: false }
    }

    pub fn thread_count(self) -> usize {
        self.threads.map_or_else(default_threads, NonZero::get)
    }

    /// Starts the clock, and runs `work` with a handle that obeys the limits and tells the observer.
    pub(crate) fn run<T>(self, work: impl FnOnce(Control<'_>) -> T) -> T {
        self.limits.run(|control| work(control.reporting(&|done| self.observer.observe(done))))
    }

    /// The same, and a long search may use the threads that are free.
    pub(crate) fn search<T>(self, work: impl FnOnce(Control<'_>) -> T) -> T {
        let own = Helpers::for_threads(self.thread_count());
        self.run(|control| work(control.with_threads(self.helpers.unwrap_or(&own))))
    }
}

/// The number of threads when none is asked for: one for each core.
pub fn default_threads() -> usize {
    // Asking the system costs more than solving a puzzle does.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
    *CORES
}

/// A fresh seed, short enough to type and for JavaScript's numbers.
pub fn drawn_seed() -> u64 {
    RandomState::new().hash_one(SystemTime::now()) >> 16
}
