//! Runs a long search in slices of counted work, and splits it into parts for the caller's threads.
//!
//! Only the first solution can depend on the order of work. So until it is found, the parts take
//! turns in a fixed order and are split at fixed times, with one thread as with many. The first
//! solution is that of the earliest turn. From then on a thread stays with its part, and splits it
//! only for a thread that is free.
//!
//! No thread waits: one that finds no part ends, and one that sees a part waiting starts another.

use std::{
    collections::VecDeque,
    sync::{Mutex, PoisonError},
};

use kagiru_model::{Control, Progress, Stopped};

use crate::Found;

/// The most parts before the first solution. Each has its own copy of the search.
const MAX_PARTS: usize = 32;

/// A smaller count is not worth a report of progress.
const LEAST_REPORTED: u64 = 1024;

/// A search, or a share of one.
pub(crate) trait Part: Send + Sized {
    /// Searches on for a few milliseconds of counted work, or until it has `limit` more solutions,
    /// which it may pass. Returns whether anything is left.
    fn run_slice(
        &mut self,
        found: &mut Found,
        limit: u64,
        control: Control<'_>,
    ) -> Result<bool, Stopped>;

    /// Gives away some of what is left, if that is worthwhile.
    fn split(&mut self) -> Option<Self>;
}

pub(crate) struct Schedule<P> {
    waiting: VecDeque<P>,
    /// The turns that have ended before an earlier one, each with its part unless that is finished.
    early: Vec<(usize, Option<P>)>,
    /// The turns that have started, and those that have ended with all before them.
    started: usize,
    ended: usize,
    /// The parts that there were when those had ended.
    parts: usize,
    found: Found,
    /// The turn that has found `found.first`.
    first_turn: usize,
}

impl<P: Part> Schedule<P> {
    /// Goes on from what the search has `found` so far.
    pub fn new(waiting: VecDeque<P>, found: Found) -> Self {
        let parts = waiting.len();
        Self { waiting, early: Vec::new(), started: 0, ended: 0, parts, found, first_turn: 0 }
    }

    /// Counts on to `limit` solutions.
    pub fn tally(mut self, limit: u64, control: Control<'_>) -> Found {
        // Most searches end in their first slice, and need no lock.
        self.run_turn(limit, control);
        if self.is_open(limit) {
            let shared = Mutex::new(self);
            control.threads().run(&|add_thread| Self::work(&shared, limit, add_thread, control));
            self = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        }
        let Found { count, first, stopped } = self.found;
        Found { count: count.min(limit), first, stopped: stopped && count < limit }
    }

    /// Searches on this thread to the first solution. Returns the parts that are left, with the one
    /// that stands at that solution in front.
    pub fn find_first(&mut self, control: Control<'_>) -> Result<VecDeque<P>, Stopped> {
        self.found.stopped = false;
        while self.is_open(1) {
            self.run_turn(1, control);
        }
        if self.found.stopped { Err(Stopped) } else { Ok(std::mem::take(&mut self.waiting)) }
    }

    fn is_open(&self, limit: u64) -> bool {
        !self.waiting.is_empty() && !self.found.stopped && self.found.count < limit
    }

    fn work(shared: &Mutex<Self>, limit: u64, add_thread: &dyn Fn() -> bool, control: Control<'_>) {
        // The caller passes a thread's panic on, so the others need only end.
        let Ok(mut schedule) = shared.lock() else { return };
        while let Some(mut turn) = schedule.start_turn(limit) {
            if !schedule.waiting.is_empty() {
                add_thread();
            } else if schedule.found.count > 0 && add_thread() {
                schedule.waiting.extend(turn.part.split());
            }
            drop(schedule);
            let is_left = turn.run(control);
            let Ok(again) = shared.lock() else { return };
            schedule = again;
            schedule.end_turn(turn, is_left);
            if schedule.found.count >= LEAST_REPORTED {
                control.report(Progress { done: schedule.found.count, total: None });
            }
        }
    }

    fn run_turn(&mut self, limit: u64, control: Control<'_>) {
        if let Some(mut turn) = self.start_turn(limit) {
            let is_left = turn.run(control);
            self.end_turn(turn, is_left);
        }
    }

    fn start_turn(&mut self, limit: u64) -> Option<Turn<P>> {
        let part = self.is_open(limit).then(|| self.waiting.pop_front())??;
        self.started += 1;
        let limit = limit - self.found.count;
        Some(Turn { number: self.started, part, limit, found: Found::default() })
    }

    fn end_turn(&mut self, Turn { number, part, found, .. }: Turn<P>, is_left: bool) {
        self.found.count += found.count;
        self.found.stopped |= found.stopped;
        if found.first.is_some() && (self.found.first.is_none() || number < self.first_turn) {
            (self.found.first, self.first_turn) = (found.first, number);
        }
        let part = is_left.then_some(part);
        // All turns before one with a solution have started, so the order no longer matters.
        if self.found.count > 0 {
            self.waiting.extend(self.early.drain(..).filter_map(|(_, part)| part));
            part.into_iter().for_each(|part| self.waiting.push_front(part));
            return;
        }
        self.early.push((number, part));
        while let Some(next) = self.early.iter().position(|&(turn, _)| turn == self.ended + 1) {
            self.ended += 1;
            match self.early.swap_remove(next).1 {
                Some(part) => self.requeue(part),
                None => self.parts -= 1,
            }
        }
    }

    /// The parts grow with the root of the work, so that each has ever more time to learn.
    fn requeue(&mut self, mut part: P) {
        let is_due = self.parts <= self.ended.isqrt().min(MAX_PARTS - 1);
        let other = is_due.then(|| part.split()).flatten();
        self.parts += usize::from(other.is_some());
        self.waiting.push_back(part);
        self.waiting.extend(other);
    }
}

/// One slice of one part.
struct Turn<P> {
    /// From 1.
    number: usize,
    part: P,
    limit: u64,
    found: Found,
}

impl<P: Part> Turn<P> {
    /// Returns whether anything is left of the part.
    fn run(&mut self, control: Control<'_>) -> bool {
        let outcome = self.part.run_slice(&mut self.found, self.limit, control);
        self.found.stopped = outcome.is_err();
        outcome.unwrap_or(true)
    }
}
