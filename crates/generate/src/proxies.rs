//! Proxies for the difficulty of a classic puzzle that are far cheaper than its rating.

use kagiru_model::Grid;
use kagiru_simd::{Backend, Candidates, Propagated, probe};

use crate::oracle::classic;

/// The share of wrong candidates that failed-literal probing refutes, from 0 to 1000.
///
/// A probe assumes a wrong candidate, and follows singles and locked candidates. Each round takes
/// away the candidates that are refuted. The result is the share that has gone, averaged over the
/// rounds, so it still varies among puzzles that the last round would solve.
pub(crate) fn refuted_share(givens: &Grid, solution: &Grid) -> usize {
    const ROUNDS: usize = 4;
    /// Keeps a puzzle with few candidates from looking hard.
    const SMOOTHING: usize = 10;
    let bit = |code: u8| if code == 0 { 0x1ff } else { 1 << (code - 1) };
    let backend = Backend::current();
    let truth = classic(solution).map(bit);
    let mut marks = classic(givens).map(bit);
    let mut at_first = None;
    let mut standing = 0;
    let wrong =
        |marks: &Candidates| marks.iter().map(|m| m.count_ones() as usize - 1).sum::<usize>();
    for round in 0..ROUNDS {
        let Propagated::Stuck(start) = Propagated::from_candidates(backend, &marks) else { break };
        at_first.get_or_insert(wrong(&start));
        marks = probe(backend, &start, &truth);
        if marks == start {
            standing += (ROUNDS - round) * wrong(&marks);
            break;
        }
        standing += wrong(&marks);
    }
    1000 - 1000 * standing / (ROUNDS * (at_first.unwrap_or(0) + SMOOTHING))
}

/// Whether singles and locked candidates finish a puzzle.
pub(crate) fn is_solved_by_propagation(givens: &Grid) -> bool {
    Propagated::from_givens(Backend::current(), &classic(givens)) == Propagated::Solved
}
