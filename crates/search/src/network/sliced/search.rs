//! The search in rounds. In each, some workers search their own nodes, on the caller's threads if it
//! has any. Between rounds they pool their activities and even out their nodes, and all may restart.
//! The number of workers follows from the work so far, so the course is the same on any threads.

use std::sync::{Arc, Mutex, PoisonError};

use kagiru_model::{Control, Grid};
use kagiru_simd::Backend;

use super::{
    VALUES, branching::Branching, lanes::LANES, stack::Stack, sweep::Sweep, worker::Worker,
};
use crate::{
    Effort, Interruption,
    cdcl::Outcome,
    network::{dfs::Dfs, plan::Plan, portfolio::Backtracking},
};

/// The work of a step beside that of its sweep.
const STEP_WORK: u64 = 15_000;

/// Each time that the steps double from the first number, the search restarts if it has lately
/// covered less than this part of what is left.
const FIRST_RESTART_CHECK: u64 = 64;
const LITTLE_PROGRESS: f64 = 0.1;

/// The steps of a worker in a round, which far outlast the start of a thread.
const STEPS_PER_ROUND: u64 = 12;

/// Beyond two, the workers grow with the root of the steps.
const STEPS_FOR_TWO_WORKERS: u64 = 1024;
const MAX_WORKERS: usize = 16;

pub(in crate::network) struct Sliced {
    sweep: Arc<Sweep>,
    /// What all the workers had learnt when the round began.
    branching: Branching,
    root: Stack,
    workers: Vec<Worker>,
    /// The solutions that the last round found, without those that the caller has had.
    found: Vec<Grid>,
    solution: Grid,
    /// The first solution, which a restart would find again. The second ends the restarts.
    first: Option<Grid>,
    /// The parts that have been searched since the caller last asked, and since the last check for
    /// a restart.
    progress: f64,
    progress_since_check: f64,
    pub(super) steps: u64,
    pub(super) next_restart_check: u64,
    pub(super) backend: Backend,
}

impl Sliced {
    /// Takes over from a depth-first search, and starts again if that has made little progress. There
    /// is none for more than nine values, or for a clue that has no diagram.
    pub fn new(plan: &Plan, dfs: &Dfs) -> Option<Box<Self>> {
        (plan.range.count() <= VALUES).then_some(())?;
        let sweep = Arc::new(Sweep::new(plan, dfs.root())?);
        let branching = Branching::new(plan, dfs.root(), dfs.activities());
        let mut root = Stack::new(plan.cell_count);
        root.push_domains(dfs.root(), 1.0);
        let mut stack = root.clone();
        if 1.0 - dfs.left() > LITTLE_PROGRESS {
            stack = Stack::new(plan.cell_count);
            for (domains, share) in dfs.open_positions() {
                stack.push_domains(&domains, share);
            }
        }
        Some(Box::new(Self {
            progress_since_check: 1.0 - stack.share(),
            workers: vec![Worker::new(stack, sweep.clone(), branching.clone())],
            sweep,
            branching,
            root,
            found: Vec::new(),
            solution: Grid::blank(0),
            first: None,
            progress: 0.0,
            steps: 0,
            next_restart_check: FIRST_RESTART_CHECK,
            backend: Backend::current(),
        }))
    }

    fn left(&self) -> f64 {
        self.workers.iter().map(|worker| worker.stack.share()).sum()
    }

    /// Gives each worker that has few nodes half of the most that another has.
    fn share_nodes(&mut self) {
        let wanted = match self.steps {
            ..STEPS_PER_ROUND => 1,
            steps => ((steps / STEPS_FOR_TWO_WORKERS).isqrt() as usize * 2).clamp(2, MAX_WORKERS),
        };
        while self.workers.len() < wanted {
            let stack = Stack::new(self.root.cell_count);
            self.workers.push(Worker::new(stack, self.sweep.clone(), self.branching.clone()));
        }
        for idle in 0..self.workers.len() {
            if self.workers[idle].stack.len() < LANES / 4
                && let Some(busy) = self.workers.iter_mut().max_by_key(|worker| worker.stack.len())
                && busy.stack.len() >= LANES / 2
            {
                let given = busy.stack.split();
                self.workers[idle].stack.append(given);
            }
        }
    }

    /// Returns the number of steps.
    fn run_round(&mut self, control: Control<'_>) -> u64 {
        self.share_nodes();
        let backend = self.backend;
        let mut busy =
            Vec::from_iter(self.workers.iter_mut().filter(|worker| worker.stack.len() > 0));
        if let [only] = &mut busy[..] {
            only.run(1, backend);
        } else {
            let waiting = Mutex::new(busy);
            let take = || {
                let mut waiting = waiting.lock().unwrap_or_else(PoisonError::into_inner);
                Some((waiting.pop()?, waiting.len()))
            };
            control.threads().run(&|add_thread| {
                while let Some((worker, others)) = take() {
                    if others > 0 {
                        add_thread();
                    }
                    worker.run(STEPS_PER_ROUND, backend);
                }
            });
        }
        self.branching
            .pool(&mut Vec::from_iter(self.workers.iter_mut().map(|worker| &mut worker.branching)));
        let mut steps = 0;
        for worker in &mut self.workers {
            steps += std::mem::take(&mut worker.steps);
            self.progress += worker.progress;
            self.progress_since_check += std::mem::take(&mut worker.progress);
            for grid in worker.found.drain(..) {
                match &self.first {
                    Some(first) if *first == grid => continue,
                    Some(_) => self.next_restart_check = u64::MAX,
                    None => self.first = Some(grid.clone()),
                }
                self.found.push(grid);
            }
        }
        self.steps += steps;
        steps
    }

    /// Restarts if the search is thrashing, as its first decisions were the least informed.
    fn consider_restart(&mut self) {
        self.next_restart_check = 2 * self.steps;
        if std::mem::take(&mut self.progress_since_check) / self.left() < LITTLE_PROGRESS {
            for worker in &mut self.workers {
                worker.stack = Stack::new(self.root.cell_count);
            }
            self.workers[0].stack = self.root.clone();
        }
    }
}

impl Backtracking for Sliced {
    fn advance(
        &mut self,
        work_left: &mut u64,
        effort: &mut Effort<'_>,
    ) -> Result<Outcome, Interruption> {
        loop {
            if let Some(solution) = self.found.pop() {
                self.solution = solution;
                return Ok(Outcome::Solved);
            } else if self.workers.iter().all(|worker| worker.stack.len() == 0) {
                return Ok(Outcome::Exhausted);
            } else if *work_left == 0 {
                return Ok(Outcome::Paused);
            }
            effort.control.poll()?;
            if self.steps >= self.next_restart_check {
                self.consider_restart();
            }
            let steps = self.run_round(effort.control);
            *work_left = work_left.saturating_sub(steps * (self.sweep.work + STEP_WORK));
        }
    }

    fn solution(&self) -> Grid {
        self.solution.clone()
    }

    fn take_progress(&mut self) -> f64 {
        std::mem::take(&mut self.progress) / self.left()
    }

    fn has_passed(&self, solution: &Grid) -> bool {
        let is_open = || self.workers.iter().any(|worker| worker.stack.holds(solution));
        !self.found.contains(solution) && (self.first.as_ref() == Some(solution) || !is_open())
    }

    /// It has its own workers, which can go on sharing what they learn.
    fn split(&mut self, _: &Plan) -> Option<Box<dyn Backtracking>> {
        None
    }
}
