//! Puzzles reached from their neighbours.

use kagiru_model::{Control, Grid, Progress, Random, Stopped};

use super::PuzzleSearch;
use crate::{
    CheckedOrder, Method, dig::SolvedPuzzle, exchanges::Neighbour, moves, state::SearchState,
};

/// The clues of a classic puzzle that one step drops in turn, and the neighbours that it can afford.
const CLASSIC_ROUNDS: usize = 3;
const CLASSIC_SAMPLE: usize = 1024;

impl PuzzleSearch<'_> {
    /// Tries some neighbours of the best open puzzle.
    pub(super) fn step(
        &mut self,
        state: &mut SearchState,
        control: Control<'_>,
    ) -> Result<(), Stopped> {
        /// Judging all the neighbours of one puzzle would explore less.
        const MAX_EVALUATED: usize = 8;
        const VISITS: usize = 8;
        control.poll()?;
        state.tries += 1;
        let Some(puzzle) = &state.visit(VISITS) else { return Ok(()) };
        let CheckedOrder { order, orbits, .. } = self.checked;
        let mut fresh = Vec::new();
        for Neighbour { givens, is_proved } in
            self.neighbours(puzzle, &mut state.random, control)?
        {
            if (is_proved || self.digger.oracle.is_unique(&givens, control)?)
                && state.is_new(&givens)
            {
                fresh.push(givens);
            }
            if fresh.len() == MAX_EVALUATED {
                break;
            }
        }
        for givens in fresh {
            let solution = self.digger.oracle.least_solution(&givens, 1, control)?;
            let puzzle = SolvedPuzzle { givens, solution };
            let least = order.clues.least.unwrap_or(0);
            let mut digging = self.digger.start(puzzle, orbits, least, &mut state.random);
            // On a large board, the ceiling is what keeps a puzzle from growing far too hard.
            let evaluator = &mut self.evaluator;
            let is_large = self.layout.board().cell_count() > 81;
            let is_acceptable = &mut |puzzle: &SolvedPuzzle| {
                Ok(!(is_large && evaluator.is_too_hard(puzzle, control)?))
            };
            self.digger.finish(&mut digging, control, is_acceptable)?;
            self.submit(state, digging.puzzle, least, control)?;
        }
        Ok(())
    }

    /// Some neighbours that may be unique, in a random order.
    fn neighbours(
        &mut self,
        puzzle: &SolvedPuzzle,
        random: &mut Random,
        control: Control<'_>,
    ) -> Result<Vec<Neighbour>, Stopped> {
        let CheckedOrder { order, orbits, word, .. } = self.checked;
        let layout = &self.layout;
        let keeps_grid = order.method == Method::Muneta;
        let is_free = order.pattern.is_none() && order.symmetry.is_none() && word.is_none();
        if layout.is_classic() && is_free && !keeps_grid {
            let givens = &puzzle.givens;
            return Ok(self
                .exchanges
                .draw(layout, givens, CLASSIC_ROUNDS, CLASSIC_SAMPLE, random)
                .collect());
        }
        let mut neighbours = match order.pattern {
            Some(_) if keeps_grid => Vec::new(),
            Some(_) => moves::revaluations(layout, &puzzle.givens, &puzzle.solution, random),
            None => (0..if layout.is_classic() { CLASSIC_ROUNDS } else { 1 })
                .flat_map(|_| moves::exchanges(layout, puzzle, orbits, keeps_grid, random))
                .collect(),
        };
        self.sample(&mut neighbours, random, control)?;
        let counts = self.digger.oracle.counts(&neighbours, 2, control)?;
        let unique = neighbours.into_iter().zip(counts).filter(|&(_, count)| count == 1);
        Ok(unique.map(|(givens, _)| Neighbour { givens, is_proved: true }).collect())
    }

    /// Keeps as many neighbours as can be afforded, in a random order, of those that allow the word.
    fn sample(
        &mut self,
        neighbours: &mut Vec<Grid>,
        random: &mut Random,
        control: Control<'_>,
    ) -> Result<(), Stopped> {
        random.shuffle(neighbours);
        neighbours.truncate(if self.layout.is_classic() { CLASSIC_SAMPLE } else { 96 });
        let Some(word) = &self.checked.word else { return Ok(()) };
        let agrees =
            |givens: &Grid| word.filled().all(|(c, v)| givens.get(c).is_none_or(|g| g == v));
        neighbours.retain(agrees);
        let worded = |givens: &Grid| givens.iter().zip(word.iter()).map(|(g, w)| g.or(w)).collect();
        let worded: Vec<Grid> = neighbours.iter().map(worded).collect();
        let mut counts = self.digger.oracle.counts(&worded, 1, control)?.into_iter();
        neighbours.retain(|_| counts.next() == Some(1));
        Ok(())
    }

    /// Changes the values in a pattern, each time to those with the fewest solutions, until there is
    /// one. Here `puzzle` may have more solutions than the one that it holds.
    pub(super) fn make_unique(
        &mut self,
        state: &mut SearchState,
        mut puzzle: SolvedPuzzle,
        control: Control<'_>,
    ) -> Result<(), Stopped> {
        const STEPS: usize = 200;
        const LIMITS: [u64; 6] = [2, 8, 64, 512, 4096, 32_768];
        let keeps_grid = self.checked.order.method == Method::Muneta;
        let mut seen = Vec::new();
        let mut options = vec![puzzle.givens.clone()];
        for _ in 0..if keeps_grid { 1 } else { STEPS } {
            state.tries += 1;
            control.report(Progress { done: state.tries, total: None });
            let mut fewest = None;
            // Counting is slow, so the limit rises only until one stays below it.
            for limit in LIMITS.into_iter().take(if seen.is_empty() { 1 } else { LIMITS.len() }) {
                let counts = self.digger.oracle.counts(&options, limit, control)?;
                let below = counts.iter().copied().zip(0..).filter(|(n, _)| (1..limit).contains(n));
                fewest = below
                    .min()
                    .map(|(count, index): (u64, usize)| (count, options.swap_remove(index)));
                if fewest.is_some() {
                    break;
                }
                let mut counts = counts.into_iter();
                options.retain(|_| counts.next() != Some(0));
            }
            match fewest {
                Some((count, givens)) => {
                    let solution = self.digger.oracle.least_solution(&givens, count, control)?;
                    puzzle = SolvedPuzzle { givens, solution };
                    if count == 1 {
                        return self.submit(state, puzzle, 0, control);
                    }
                }
                None if seen.is_empty() => {}
                None => break,
            }
            options = moves::revaluations(
                &self.layout,
                &puzzle.givens,
                &puzzle.solution,
                &mut state.random,
            );
            seen.push(puzzle.givens.clone());
            options.retain(|givens| !seen.contains(givens));
            self.sample(&mut options, &mut state.random, control)?;
        }
        Ok(())
    }
}
