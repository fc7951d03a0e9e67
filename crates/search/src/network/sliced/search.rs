//! The step that takes the top nodes through a sweep, and the restarts.

use std::sync::Arc;

use kagiru_model::Grid;
use kagiru_simd::Backend;

use super::{
    Board, Lanes, VALUES,
    branching::{Branching, Decision},
    diagram::Slots,
    lanes::{LANES, transpose},
    one_and_two,
    stack::{CELLS_PER_WORD, Origin, Stack},
    sweep::Sweep,
};
use crate::{
    Effort, Interruption,
    cdcl::Outcome,
    network::{
        dfs::Dfs,
        plan::Plan,
        portfolio::{Backtracking, SETTLED_PROGRESS},
    },
};

/// The work of a step beside that of its sweep, and the work that counts as a conflict of an
/// [`Effort`].
const STEP_WORK: u64 = 15_000;
const WORK_PER_EFFORT: u64 = 2000;

/// A node from which a sweep takes more candidates than this gets another before it branches.
const MAX_REMOVED: u32 = 10;

/// Each time that the steps double from the first number, the search restarts if it has lately
/// covered less than this part of what is left.
const FIRST_RESTART_CHECK: u64 = 64;
const LITTLE_PROGRESS: f64 = 0.1;

/// So many steps after a restart are given up for a split at the root.
const STEPS_WORTH_A_SPLIT: u64 = 16;

pub(in crate::network) struct Sliced {
    sweep: Arc<Sweep>,
    branching: Branching,
    /// The nodes that a restart goes back to.
    roots: Stack,
    stack: Stack,
    /// The solutions that the last step found, without those that the caller has had.
    found: Vec<Grid>,
    solution: Grid,
    /// The first solution, which a restart would find again. The second ends the restarts.
    first: Option<Grid>,
    /// The parts that have been searched since the caller last asked, and since the last check for
    /// a restart.
    progress: f64,
    progress_since_check: f64,
    steps: u64,
    last_restart: Option<u64>,
    pub(super) next_restart_check: u64,
    board: Box<Board>,
    /// For each word of a node, that of each lane.
    words: Vec<[Lanes; 64]>,
    slots: Slots,
    pub(super) backend: Backend,
}

impl Sliced {
    /// Takes over from a depth-first search, and starts again if that has made little progress. There
    /// is none for more than nine values, or for a clue that has no diagram.
    pub fn new(plan: &Plan, dfs: &Dfs) -> Option<Box<Self>> {
        (plan.range.count() <= VALUES).then_some(())?;
        let sweep = Arc::new(Sweep::new(plan, dfs.root())?);
        let mut roots = Stack::new(plan.cell_count);
        roots.push_domains(dfs.root(), 1.0);
        let mut search =
            Self::at(roots, sweep, Branching::new(plan, dfs.root(), dfs.activities()))?;
        if 1.0 - dfs.left() > LITTLE_PROGRESS {
            search.progress_since_check = 1.0 - dfs.left();
            search.stack = Stack::new(plan.cell_count);
            for (domains, share) in dfs.open_positions() {
                search.stack.push_domains(&domains, share);
            }
        }
        Some(search)
    }

    fn at(roots: Stack, sweep: Arc<Sweep>, branching: Branching) -> Option<Box<Self>> {
        Some(Box::new(Self {
            sweep,
            branching,
            stack: roots.clone(),
            found: Vec::new(),
            solution: Grid::blank(0),
            first: None,
            progress: 0.0,
            progress_since_check: 0.0,
            steps: 0,
            last_restart: None,
            next_restart_check: FIRST_RESTART_CHECK,
            board: vec![[Lanes::NONE; VALUES]; 256].try_into().ok()?,
            words: vec![[Lanes::NONE; 64]; roots.length],
            slots: Slots::new(),
            backend: Backend::current(),
            roots,
        }))
    }

    #[inline(never)]
    fn step(&mut self) {
        self.steps += 1;
        self.backend.accelerated(
            #[inline(always)]
            || self.step_inline(),
        );
    }

    #[inline(always)]
    fn step_inline(&mut self) {
        let mut origins = [Origin::default(); LANES];
        let mut sizes = [0; LANES];
        let count = self.stack.pop_many(
            LANES,
            #[inline(always)]
            |lane, node, origin| {
                let lane = lane % LANES;
                origins[lane] = origin;
                for (words, &word) in self.words.iter_mut().zip(node) {
                    words[lane % 64].0[lane / 64] = word;
                    sizes[lane] += word.count_ones();
                }
            },
        );
        let used = Lanes::first(count);
        let mut decisions = [Decision::default(); LANES];
        let [alive, filled] = self.propagate(used, &mut decisions);

        let mut closed = 0.0;
        (used & !alive).for_each(|lane| {
            closed += f64::from(origins[lane].share);
            self.branching.bump_decision(origins[lane].decision);
        });
        alive.for_each(
            #[inline(always)]
            |lane| {
                let lane = lane % LANES;
                let words = self.words.iter().map(|words| words[lane % 64].0[lane / 64]);
                let mut removed = sizes[lane];
                for word in self.stack.push(words, origins[lane]) {
                    removed -= word.count_ones();
                }
                if !filled.has(lane) && removed <= MAX_REMOVED {
                    self.stack.branch(decisions[lane]);
                } else if removed == 0 {
                    closed += f64::from(origins[lane].share);
                    self.record_solution();
                }
            },
        );
        self.progress += closed;
        self.progress_since_check += closed;
    }

    /// Takes `words` through a sweep. Returns the lanes that have not failed, and those of them that
    /// are filled and so have no decision.
    #[inline(always)]
    fn propagate(&mut self, used: Lanes, decisions: &mut [Decision; LANES]) -> [Lanes; 2] {
        let Self { board, words, branching, .. } = self;
        let cell_count = self.stack.cell_count;
        for (words, cells) in words.iter_mut().zip(board[..cell_count].chunks_mut(CELLS_PER_WORD)) {
            transpose(words);
            cells.as_flattened_mut().iter_mut().zip(&*words).for_each(|(to, &from)| *to = from);
        }
        branching.start_sweep(board);
        let mut alive = self.sweep.run(board, &mut self.slots.window(), used, branching);
        for candidates in &board[..cell_count] {
            alive &= one_and_two(candidates)[0];
        }
        let filled = branching.choose(board, alive, decisions);
        for (words, cells) in words.iter_mut().zip(board[..cell_count].chunks(CELLS_PER_WORD)) {
            words.fill(Lanes::NONE);
            cells.as_flattened().iter().zip(&mut *words).for_each(|(&from, to)| *to = from);
            transpose(words);
        }
        [alive, filled]
    }

    /// Takes the top node as a solution.
    #[inline(never)]
    fn record_solution(&mut self) {
        let grid = self.stack.pop_grid();
        match &self.first {
            Some(first) if *first == grid => return,
            Some(_) => self.next_restart_check = u64::MAX,
            None => self.first = Some(grid.clone()),
        }
        self.found.push(grid);
    }

    /// Restarts if the search is thrashing, as its first decisions were the least informed.
    fn consider_restart(&mut self) {
        self.next_restart_check = 2 * self.steps;
        if std::mem::take(&mut self.progress_since_check) / self.stack.share() < LITTLE_PROGRESS {
            self.stack = self.roots.clone();
            self.last_restart = Some(self.steps);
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
            } else if self.stack.len() == 0 {
                return Ok(Outcome::Exhausted);
            } else if *work_left == 0 {
                return Ok(Outcome::Paused);
            }
            effort.step()?;
            if self.steps >= self.next_restart_check {
                self.consider_restart();
            }
            let work = self.sweep.work + STEP_WORK;
            *work_left = work_left.saturating_sub(work);
            effort.count_conflicts(work / WORK_PER_EFFORT);
            self.step();
        }
    }

    fn solution(&self) -> Grid {
        self.solution.clone()
    }

    fn take_progress(&mut self) -> f64 {
        std::mem::take(&mut self.progress) / self.stack.share()
    }

    fn has_passed(&self, solution: &Grid) -> bool {
        !self.found.contains(solution)
            && (self.first.as_ref() == Some(solution) || !self.stack.holds(solution))
    }

    /// A search that has settled shares its nodes, and restarts no more. One that has just restarted
    /// shares the children of its root, which the parts can restart from.
    fn split(&mut self, _: &Plan) -> Option<Box<dyn Backtracking>> {
        let is_fresh = |at| self.steps - at < STEPS_WORTH_A_SPLIT;
        if self.next_restart_check == u64::MAX
            || self.progress_since_check / self.stack.share() >= SETTLED_PROGRESS
        {
            (self.stack.len() >= LANES / 4).then_some(())?;
            self.next_restart_check = u64::MAX;
        } else if self.last_restart.take().is_some_and(is_fresh) {
            self.stack = self.roots.clone();
            while self.stack.len() == 1 {
                self.step();
            }
        } else {
            return None;
        }
        let mut other = Self::at(self.stack.split(), self.sweep.clone(), self.branching.clone())?;
        self.roots = self.stack.clone();
        self.progress_since_check = 0.0;
        other.first.clone_from(&self.first);
        other.steps = self.steps;
        other.next_restart_check = self.next_restart_check;
        Some(other)
    }
}
