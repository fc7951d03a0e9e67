//! The step that takes the top nodes of a stack through a sweep.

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

/// A node from which a sweep takes more candidates than this gets another before it branches.
const MAX_REMOVED: u32 = 10;

/// Some of the open nodes, with all that a thread needs to search them.
pub(super) struct Worker {
    pub stack: Stack,
    pub branching: Branching,
    /// The solutions, the part of all fillings and the steps that it has done, for the search to take.
    pub found: Vec<Grid>,
    pub progress: f64,
    pub steps: u64,
    sweep: Arc<Sweep>,
    board: Box<Board>,
    /// For each word of a node, that of each lane.
    words: Vec<[Lanes; 64]>,
    slots: Slots,
}

impl Worker {
    pub fn new(stack: Stack, sweep: Arc<Sweep>, branching: Branching) -> Self {
        let board = vec![[Lanes::NONE; VALUES]; 256].try_into();
        Self {
            branching,
            found: Vec::new(),
            progress: 0.0,
            steps: 0,
            sweep,
            board: board.unwrap_or_else(|_| unreachable!("it has the length of a board")),
            words: vec![[Lanes::NONE; 64]; stack.length],
            slots: Slots::new(),
            stack,
        }
    }

    /// Makes up to so many steps.
    pub fn run(&mut self, steps: u64, backend: Backend) {
        while self.steps < steps && self.stack.len() > 0 {
            self.steps += 1;
            backend.accelerated(
                #[inline(always)]
                || self.step(),
            );
        }
    }

    #[inline(always)]
    fn step(&mut self) {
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
                    self.found.push(self.stack.pop_grid());
                }
            },
        );
        self.progress += closed;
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
}
