//! The neighbours of a puzzle, for local search. None is known to have a solution.

use kagiru_model::{Cell, Grid, Layout, Random, Value, ValueSet};

use crate::{dig::SolvedPuzzle, fill::draw, orbits::Orbits};

/// What the clues among a cell's peers leave for it.
pub(crate) fn free_values(layout: &Layout, givens: &Grid, cell: Cell) -> ValueSet {
    // A blank's code of 0 shifts its bit away, which spares a branch for each peer.
    let bit =
        |peer: &Cell| 1u64.unbounded_shl(u32::from(givens.codes()[peer.index()]).wrapping_sub(1));
    layout.values().all()
        - ValueSet::from_bits(layout.peers(cell).iter().map(bit).fold(0, |a, b| a | b))
}

/// Puzzles in which one random orbit of clues has given way to another. If it `keeps_grid`, the
/// new clues come from the solution.
pub(crate) fn exchanges(
    layout: &Layout,
    puzzle: &SolvedPuzzle,
    orbits: &Orbits,
    keeps_grid: bool,
    random: &mut Random,
) -> Vec<Grid> {
    let is_clue = |orbit: &[Cell]| puzzle.givens.get(orbit[0]).is_some();
    let clues: Vec<_> = orbits.iter().filter(|orbit| is_clue(orbit)).collect();
    let Some(&dropped) = clues.get(random.below(clues.len())) else { return Vec::new() };
    let mut base = puzzle.clone();
    base.hide(dropped);
    let mut found = Vec::new();
    for orbit in orbits.iter().filter(|&orbit| orbit == dropped || !is_clue(orbit)) {
        let mut add = |values: &mut dyn FnMut(&Grid, Cell) -> Option<Value>| {
            let mut givens = base.givens.clone();
            let is_whole = orbit.iter().all(|&cell| {
                let value = values(&givens, cell);
                givens.set(cell, value);
                value.is_some()
            });
            found.extend((is_whole && givens != puzzle.givens).then_some(givens));
        };
        match orbit {
            [cell] if !keeps_grid => {
                for value in free_values(layout, &base.givens, *cell) {
                    add(&mut |_, _| Some(value));
                }
            }
            _ => {
                add(&mut |_, cell| puzzle.solution.get(cell));
                for _ in 0..if keeps_grid { 0 } else { 4 * orbit.len() } {
                    add(&mut |givens, cell| draw(free_values(layout, givens, cell), random));
                }
            }
        }
    }
    found
}

/// Puzzles with other values in the same cells: in one cell, in two, or along a chain of peers in
/// which `solution` lets two values change places. The last are all that a dense pattern allows.
pub(crate) fn revaluations(
    layout: &Layout,
    givens: &Grid,
    solution: &Grid,
    random: &mut Random,
) -> Vec<Grid> {
    let clues: Vec<_> = givens.filled().collect();
    let mut found = Vec::new();
    for &(cell, value) in &clues {
        let others = |values: ValueSet| values - ValueSet::only(value);
        for other in others(free_values(layout, givens, cell)) {
            let mut changed = givens.clone();
            changed.set(cell, Some(other));
            found.push(changed.clone());
            let (second, _) = clues[random.below(clues.len())];
            if let Some(value) = draw(free_values(layout, &changed, second), random) {
                changed.set(second, Some(value));
                found.push(changed);
            }
        }
        let partner = draw(others(layout.values().all()), random);
        found.extend(partner.map(|partner| swapped(layout, givens, solution, cell, partner)));
    }
    found.retain(|changed| !is_relabelling(changed, givens));
    found
}

/// The givens after `start` has taken the value `partner`, and a chain of its peers has made way.
pub(crate) fn swapped(
    layout: &Layout,
    givens: &Grid,
    solution: &Grid,
    start: Cell,
    partner: Value,
) -> Grid {
    let pair = [solution.get(start), Some(partner)];
    let mut chain = vec![start];
    let mut done = 0;
    let mut changed = givens.clone();
    while let Some(&cell) = chain.get(done) {
        let other = pair[usize::from(solution.get(cell) == pair[0])];
        changed.set(cell, givens.get(cell).and(other));
        for &peer in layout.peers(cell) {
            if solution.get(peer) == other && !chain.contains(&peer) {
                chain.push(peer);
            }
        }
        done += 1;
    }
    changed
}

/// Such a move would always be as good as where it starts, and so hold the search in place.
fn is_relabelling(one: &Grid, other: &Grid) -> bool {
    let mut images = [[0; 256]; 2];
    let mut agrees = |side: usize, from: u8, to: u8| {
        let known = std::mem::replace(&mut images[side][usize::from(from)], to);
        known == 0 || known == to
    };
    one.codes().iter().zip(other.codes()).all(|(&a, &b)| agrees(0, a, b) && agrees(1, b, a))
}
