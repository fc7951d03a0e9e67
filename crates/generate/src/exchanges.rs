//! The unique puzzles that come of exchanging one clue of a classic puzzle for another.
//!
//! Each is a *base*, the puzzle without that clue, with one candidate that just one of the base's
//! solutions has. A solution tells of all its candidates at once, so few need a search of their own.

use std::collections::HashMap;

use kagiru_model::{ClassicGrid, Grid, Layout, Random, ValueSet, ones};
use kagiru_simd::{Backend, Candidates, Outcome, Search};

use crate::{moves::free_values, oracle::classic};

/// To bound memory. A search comes back to a base soon, if at all.
const MAX_BASES: usize = 4096;

/// The solutions to list first. That is all that most bases have.
const LISTED: usize = 64;

/// A sparse grid can hide a contradiction from the kernel, and is then left to the oracle.
const MAX_GUESSES: u32 = 2048;

/// What is known of the candidates of a base.
#[derive(Clone)]
struct Verdicts {
    /// Those that may be in just one solution. They are, if `are_proved`.
    unique: Candidates,
    are_proved: bool,
}

/// Remembers the bases that it has met.
#[derive(Default)]
pub(crate) struct Exchanges {
    bases: HashMap<ClassicGrid, Verdicts>,
}

/// Givens that have one solution, or that may have if they are not `is_proved`.
pub(crate) struct Neighbour {
    pub givens: Grid,
    pub is_proved: bool,
}

impl Exchanges {
    /// Makes the same draws as `rounds` calls of [`moves::exchanges`](crate::moves::exchanges) and
    /// a shuffle, and gives those of the first `most` that may be unique.
    pub fn draw(
        &mut self,
        layout: &Layout,
        givens: &Grid,
        rounds: usize,
        most: usize,
        random: &mut Random,
    ) -> impl Iterator<Item = Neighbour> + use<> {
        let clues: Vec<_> = givens.filled().collect();
        let mut bases = Vec::new();
        let free_in = |grid: &Grid, cell| match grid.get(cell) {
            Some(_) => ValueSet::EMPTY,
            None => free_values(layout, grid, cell),
        };
        let free_before: Vec<_> =
            layout.board().cells().map(|cell| free_in(givens, cell)).collect();
        let mut moves = Vec::with_capacity(most);
        for round in 0..rounds {
            let (dropped, own) = clues[random.below(clues.len())];
            let mut base = givens.clone();
            base.set(dropped, None);
            // Only the dropped clue and its peers have more values free than before.
            let mut free = free_before.clone();
            for &cell in layout.peers(dropped) {
                free[cell.index()] = free_in(&base, cell);
            }
            free[dropped.index()] = free_in(&base, dropped) - ValueSet::only(own);
            for (cell, values) in layout.board().cells().zip(free) {
                moves.extend(values.into_iter().map(|value| (round as u8, cell, value)));
            }
            bases.push(base);
        }
        random.shuffle(&mut moves);
        moves.truncate(most);
        let verdicts: Vec<_> = bases.iter().map(|base| self.verdicts(classic(base))).collect();
        moves.into_iter().filter_map(move |(round, cell, value)| {
            let Verdicts { unique, are_proved } = &verdicts[usize::from(round)];
            (unique[cell.index()] >> value.index() & 1 == 1).then(|| {
                let mut givens = bases[usize::from(round)].clone();
                givens.set(cell, Some(value));
                Neighbour { givens, is_proved: *are_proved }
            })
        })
    }

    fn verdicts(&mut self, base: ClassicGrid) -> Verdicts {
        if self.bases.len() == MAX_BASES {
            self.bases.clear();
        }
        let judge = || {
            let mut solutions =
                Solutions { all: Vec::with_capacity(LISTED), once: [0; 81], twice: [0; 81] };
            let are_proved = solutions.find(&base).is_some();
            let Solutions { once, twice, .. } = solutions;
            let met = if are_proved { once } else { [u16::MAX; 81] };
            Verdicts { unique: std::array::from_fn(|cell| met[cell] & !twice[cell]), are_proved }
        };
        self.bases.entry(base).or_insert_with(judge).clone()
    }
}

/// Some solutions of a base, and the candidates that are in one of them and in two.
struct Solutions {
    all: Vec<Candidates>,
    once: Candidates,
    twice: Candidates,
}

impl Solutions {
    /// Finds two solutions for each candidate, or all that it has, unless a search grows too long.
    fn find(&mut self, base: &ClassicGrid) -> Option<()> {
        let backend = Backend::current();
        let mut search = Search::new(backend, base);
        if search.advance(0) == Outcome::Found {
            self.add(search.solved_candidates());
        }
        let Some(mut open) = search.next_branch() else { return Some(()) };
        while self.all.len() < LISTED {
            if !has_next(&mut search)? {
                return Some(());
            }
            self.add(search.solved_candidates());
        }
        for cell in 0..open.len() {
            for digit in ones(u64::from(open[cell])).map(|index| 1 << index) {
                if self.twice[cell] & digit != 0 {
                    continue;
                }
                let mut trial = open;
                trial[cell] = digit;
                let mut search = Search::from_candidates(backend, &trial);
                while self.twice[cell] & digit == 0 {
                    if !has_next(&mut search)? {
                        // Its solutions are all known, so later searches can leave them out.
                        open[cell] &= !digit;
                        break;
                    }
                    let solution = search.solved_candidates();
                    if self.once[cell] & digit == 0 || !self.all.contains(&solution) {
                        self.add(solution);
                    }
                }
            }
        }
        Some(())
    }

    fn add(&mut self, solution: Candidates) {
        for ((once, twice), digit) in self.once.iter_mut().zip(&mut self.twice).zip(solution) {
            *twice |= *once & digit;
            *once |= digit;
        }
        self.all.push(solution);
    }
}

fn has_next(search: &mut Search) -> Option<bool> {
    match search.advance(MAX_GUESSES) {
        Outcome::Found => Some(true),
        Outcome::Exhausted => Some(false),
        Outcome::Paused => None,
    }
}

#[cfg(test)]
mod tests {
    use kagiru_model::Control;

    use super::*;
    use crate::{dig::SolvedPuzzle, moves, oracle::Oracle, orbits::Orbits};

    #[test]
    fn the_neighbours_are_those_that_have_one_solution() {
        let layout = Layout::classic();
        let orbits = Orbits::new(layout.board(), None);
        let mut oracle = Oracle::new(layout.clone());
        let mut exchanges = Exchanges::default();
        for seed in 0..30 {
            let random = &mut Random::new(seed);
            let solution = crate::grid(&layout, random, Control::NONE).unwrap();
            let givens = crate::givens(&layout, &solution, random, Control::NONE).unwrap();
            let mut puzzle = SolvedPuzzle { givens, solution };
            if seed % 3 == 0 {
                puzzle.reveal(&Vec::from_iter(layout.board().cells().step_by(9)));
            }
            let random = &mut Random::new(seed);
            let round = |_| moves::exchanges(&layout, &puzzle, &orbits, false, random);
            let mut all: Vec<_> = (0..3).flat_map(round).collect();
            random.shuffle(&mut all);
            all.truncate(600);
            let mut counts = oracle.counts(&all, 2, Control::NONE).unwrap().into_iter();
            all.retain(|_| counts.next() == Some(1));
            let found = exchanges.draw(&layout, &puzzle.givens, 3, 600, &mut Random::new(seed));
            let proved = found.filter(|found| found.is_proved).map(|found| found.givens);
            assert_eq!(Vec::from_iter(proved), all);
        }
    }
}
