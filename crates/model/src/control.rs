/// How far some long work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The units of work that are done.
    pub done: u64,
    /// The units in all, if that is known.
    pub total: Option<u64>,
}

/// The caller asked the work to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped before the work was done")]
pub struct Stopped;

/// Work that several threads can do at once. Its argument tries to start it on one more, and returns
/// whether one was free.
pub type Work<'a> = &'a (dyn Fn(&dyn Fn() -> bool) + Sync);

/// The threads that a caller lends to long work.
pub trait Threads: Sync {
    /// Runs `work` on this thread, and returns once it has ended on all.
    fn run(&self, work: Work<'_>);
}

struct OneThread;

impl Threads for OneThread {
    fn run(&self, work: Work<'_>) {
        work(&|| false);
    }
}

/// Cancellation, progress reports and threads for long work. The caller owns any clock, flag or
/// thread behind it, so the crates that take one need none of their own.
#[derive(Clone, Copy, Default)]
pub struct Control<'a> {
    should_stop: Option<&'a (dyn Fn() -> bool + Sync)>,
    on_progress: Option<&'a (dyn Fn(Progress) + Sync)>,
    threads: Option<&'a dyn Threads>,
}

impl<'a> Control<'a> {
    /// Never stops, and ignores progress.
    pub const NONE: Self = Self { should_stop: None, on_progress: None, threads: None };

    /// Stops once `should_stop` says so. It is asked at least every few milliseconds.
    pub fn stop_when(should_stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { should_stop: Some(should_stop), ..Self::NONE }
    }

    /// Also passes progress to `on_progress`.
    pub fn reporting(self, on_progress: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { on_progress: Some(on_progress), ..self }
    }

    /// Also lets a long search use `threads`.
    pub fn with_threads(self, threads: &'a dyn Threads) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Those threads, or else the caller's alone.
    pub fn threads(self) -> &'a dyn Threads {
        self.threads.unwrap_or(&OneThread)
    }

    /// Fails if the work should stop.
    pub fn poll(self) -> Result<(), Stopped> {
        if self.should_stop.is_some_and(|should_stop| should_stop()) {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    /// Tells the caller how far the work has come.
    pub fn report(self, progress: Progress) {
        if let Some(on_progress) = self.on_progress {
            on_progress(progress);
        }
    }
}
