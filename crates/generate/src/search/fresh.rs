//! Puzzles dug from new grids.

use kagiru_model::{Control, Grid, Random};

use super::PuzzleSearch;
use crate::{GenerateError, Method, dig::SolvedPuzzle, muneta, state::SearchState};

/// Filling a grid is a third of the work, so one serves several tries.
const TRIES_PER_GRID: u32 = 16;

impl PuzzleSearch<'_> {
    fn grid(&mut self, random: &mut Random, control: Control<'_>) -> Result<Grid, GenerateError> {
        match (&self.own_grid, self.layout.plain_shape()) {
            (Some(grid), _) => Ok(grid.clone()),
            (_, Some(shape)) if self.checked.order.method == Method::Muneta => {
                muneta::grid(shape, random, control)
            }
            _ => self.filler.grid(&self.layout, self.checked.word.as_ref(), random, control),
        }
    }

    /// The number of clues to aim for.
    pub fn target(&self, random: &mut Random) -> usize {
        let clues = self.checked.order.clues;
        let cells = self.layout.board().cell_count();
        match (clues.least, clues.most) {
            (Some(least), Some(most)) => least + random.below(most.min(cells) - least + 1),
            (least, _) => least.unwrap_or(0),
        }
    }

    /// Where digging stops. Few puzzles with clues to spare are hard, so a hard one is dug to the
    /// end and gets clues back afterwards.
    fn fewest(&self, target: usize) -> usize {
        if self.evaluator.has_floor() { 0 } else { target }
    }

    pub(super) fn generate_batch(
        &mut self,
        states: &mut [&mut SearchState],
        each: usize,
        control: Control<'_>,
    ) -> Result<(), GenerateError> {
        let mut diggings = Vec::with_capacity(each * states.len());
        let mut targets = Vec::new();
        for SearchState { random, grid, .. } in states.iter_mut() {
            for _ in 0..each {
                let (full, uses) = match grid.take() {
                    Some(kept) => kept,
                    None => (self.grid(random, control)?, 0),
                };
                *grid = (uses + 1 < TRIES_PER_GRID).then(|| (full.clone(), uses + 1));
                let full = SolvedPuzzle::full(full);
                let target = self.target(random);
                diggings.push(self.digger.start(
                    full,
                    &self.checked.orbits,
                    self.fewest(target),
                    random,
                ));
                targets.push(target);
            }
        }
        self.digger.finish_all(&mut diggings, control)?;
        for (index, (digging, target)) in diggings.into_iter().zip(targets).enumerate() {
            self.submit(states[index / each], digging.puzzle, target, control)?;
        }
        Ok(())
    }

    /// Does for each what [`Self::generate_one`] does, where every question is answered.
    pub(super) fn generate_in_step(
        &mut self,
        states: &mut [&mut SearchState],
        control: Control<'_>,
    ) -> Result<(), GenerateError> {
        let mut diggings = Vec::with_capacity(states.len());
        let mut targets = Vec::new();
        for SearchState { random, .. } in states.iter_mut() {
            control.poll()?;
            let full = SolvedPuzzle::full(self.grid(random, control)?);
            let target = self.target(random);
            diggings.push(self.digger.start(
                full,
                &self.checked.orbits,
                self.fewest(target),
                random,
            ));
            targets.push(target);
        }
        let evaluator = &mut self.evaluator;
        let is_acceptable =
            &mut |puzzle: &SolvedPuzzle| Ok(!evaluator.is_too_hard(puzzle, control)?);
        self.digger.finish_in_step(&mut diggings, control, is_acceptable)?;
        for ((state, digging), target) in states.iter_mut().zip(diggings).zip(targets) {
            self.submit(state, digging.puzzle, target, control)?;
        }
        Ok(())
    }

    /// A fresh puzzle, which never passes the order's ceiling on its way.
    pub(super) fn generate_one(
        &mut self,
        state: &mut SearchState,
        control: Control<'_>,
    ) -> Result<(), GenerateError> {
        control.poll()?;
        let mut puzzle = SolvedPuzzle::full(self.grid(&mut state.random, control)?);
        if self.checked.order.is_full_grid {
            state.add(puzzle, Default::default());
            return Ok(());
        }
        if let Some(pattern) = &self.checked.order.pattern {
            let blanks = self.layout.board().cells().filter(|cell| !pattern[cell.index()]);
            puzzle.hide(&Vec::from_iter(blanks));
            return Ok(self.make_unique(state, puzzle, control)?);
        }
        let target = self.target(&mut state.random);
        let budget = self.digger.oracle.budget;
        let mut fewest = self.fewest(target);
        let most = self.checked.order.clues.most;
        // On a large board, the clues that a short search has left get longer ones.
        for pass in 0..4 {
            self.digger.oracle.budget = budget.saturating_mul(1 << (3 * pass));
            let mut digging =
                self.digger.start(puzzle, &self.checked.orbits, fewest, &mut state.random);
            let evaluator = &mut self.evaluator;
            let is_acceptable =
                &mut |puzzle: &SolvedPuzzle| Ok(!evaluator.is_too_hard(puzzle, control)?);
            let outcome = self.digger.finish(&mut digging, control, is_acceptable);
            puzzle = digging.puzzle;
            self.digger.oracle.budget = budget;
            outcome?;
            let is_over = |most: &usize| puzzle.clue_count() > *most;
            match most.filter(is_over) {
                Some(most) if budget < u64::MAX && !self.evaluator.has_ceiling() => fewest = most,
                _ => break,
            }
        }
        Ok(self.submit(state, puzzle, target, control)?)
    }
}
