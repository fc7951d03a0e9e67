//! Digging holes: taking clues away in a random order, while the solution stays unique.

mod in_step;
mod lanes;

use std::sync::Arc;

use kagiru_model::{Cell, Control, Grid, Layout, PatternSymmetry, Random, Stopped, Value};

use crate::{
    oracle::Oracle,
    orbits::Orbits,
    shortcuts::{Sets, Shortcuts},
};

/// Givens whose only solution is `solution`. Up to 16x16 they are minimal. On a larger board a clue
/// stays unless a short search shows that it can go.
pub fn givens(
    layout: &Arc<Layout>,
    solution: &Grid,
    random: &mut Random,
    control: Control<'_>,
) -> Result<Grid, Stopped> {
    dig_one(
        Digger::new(layout.clone()),
        SolvedPuzzle::full(solution.clone()),
        None,
        random,
        control,
    )
}

/// Takes every clue that can go from `givens`, whose only solution is `solution`. With a symmetry,
/// which the givens must have, clues go only with their partners.
pub fn minimize(
    layout: &Arc<Layout>,
    givens: Grid,
    solution: Grid,
    symmetry: Option<PatternSymmetry>,
    random: &mut Random,
    control: Control<'_>,
) -> Result<Grid, Stopped> {
    let mut digger = Digger::new(layout.clone());
    digger.oracle.budget = u64::MAX;
    dig_one(digger, SolvedPuzzle { givens, solution }, symmetry, random, control)
}

fn dig_one(
    digger: Digger,
    puzzle: SolvedPuzzle,
    symmetry: Option<PatternSymmetry>,
    random: &mut Random,
    control: Control<'_>,
) -> Result<Grid, Stopped> {
    let orbits = Orbits::new(digger.oracle.layout().board(), symmetry);
    let is_full = puzzle.givens.is_full();
    let mut digging = digger.start(puzzle, &orbits, 0, random);
    if !is_full {
        digger.keep_needed(&mut digging, control)?;
    }
    digger.finish(&mut digging, control, &mut |_| Ok(true))?;
    Ok(digging.puzzle.givens)
}

/// Givens and their only solution.
#[derive(Clone)]
pub(crate) struct SolvedPuzzle {
    pub givens: Grid,
    pub solution: Grid,
}

impl SolvedPuzzle {
    pub fn full(solution: Grid) -> Self {
        Self { givens: solution.clone(), solution }
    }

    pub fn clue_count(&self) -> usize {
        self.givens.codes().iter().filter(|&&code| code != 0).count()
    }

    pub fn reveal(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|&cell| self.givens.set(cell, self.solution.get(cell)));
    }

    pub fn hide(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|&cell| self.givens.set(cell, None));
    }
}

/// One puzzle on its way to fewer clues. An orbit's cells go one at a time, and all come back if
/// one is needed.
pub(crate) struct Digging<'o> {
    pub puzzle: SolvedPuzzle,
    sets: Sets,
    orbits: &'o Orbits,
    /// The numbers of the orbits still to try, the current one last.
    pending: Vec<u16>,
    /// The cells of the current orbit that have gone.
    gone: usize,
    /// The clues that may still go.
    spare: usize,
}

impl<'o> Digging<'o> {
    #[inline(always)]
    fn orbit(&self) -> Option<&'o [Cell]> {
        self.pending.last().map(|&index| self.orbits.get(index.into()))
    }

    /// Takes the next clue away.
    #[inline(always)]
    fn remove_next_clue(&mut self, has_sets: bool) -> Option<(Cell, Value)> {
        while self.orbit()?.len() > self.spare {
            self.pending.pop();
        }
        let cell = self.orbit()?[self.gone];
        self.gone += 1;
        self.puzzle.givens.set(cell, None);
        if has_sets {
            self.sets.flip(cell);
        }
        Some((cell, self.puzzle.solution.get(cell)?))
    }

    #[inline]
    fn is_orbit_gone(&self) -> bool {
        self.orbit().is_some_and(|orbit| orbit.len() == self.gone)
    }

    /// Records whether the clue that was removed last is needed.
    #[inline(always)]
    fn record_verdict(&mut self, is_needed: bool, has_sets: bool) {
        if is_needed {
            let cells = &self.orbit().unwrap_or_default()[..self.gone];
            self.pending.pop();
            self.puzzle.reveal(cells);
            cells.iter().filter(|_| has_sets).for_each(|&cell| self.sets.flip(cell));
        } else if self.is_orbit_gone() {
            self.pending.pop();
            self.spare -= self.gone;
        } else {
            return;
        }
        self.gone = 0;
    }
}

/// Says whether a puzzle may do without the orbit that has just gone.
type Acceptance<'a> = &'a mut dyn FnMut(&SolvedPuzzle) -> Result<bool, Stopped>;

pub(crate) struct Digger {
    pub oracle: Oracle,
    shortcuts: Option<Shortcuts>,
}

impl Digger {
    pub fn new(layout: Arc<Layout>) -> Self {
        Self { shortcuts: Shortcuts::new(&layout), oracle: Oracle::new(layout) }
    }

    /// Draws the order in which the clues are tried. At least `fewest` will stay.
    pub fn start<'o>(
        &self,
        puzzle: SolvedPuzzle,
        orbits: &'o Orbits,
        fewest: usize,
        random: &mut Random,
    ) -> Digging<'o> {
        let mut pending = Vec::with_capacity(puzzle.givens.cell_count());
        let given =
            orbits.iter().enumerate().filter(|(_, orbit)| puzzle.givens.get(orbit[0]).is_some());
        pending.extend(given.map(|(index, _)| index as u16));
        random.shuffle(&mut pending);
        let sets = self.shortcuts.as_ref().map(|_| Sets::new(&puzzle.solution, &puzzle.givens));
        let spare = puzzle.clue_count().saturating_sub(fewest);
        Digging { puzzle, sets: sets.unwrap_or_default(), orbits, pending, gone: 0, spare }
    }

    /// Digs one puzzle. An orbit also stays unless `is_acceptable` accepts the puzzle without it.
    pub fn finish(
        &self,
        digging: &mut Digging<'_>,
        control: Control<'_>,
        is_acceptable: Acceptance<'_>,
    ) -> Result<(), Stopped> {
        control.poll()?;
        while let Some((cell, value)) = self.next_question(digging, control, is_acceptable)? {
            let is_needed =
                self.oracle.allows_other(&digging.puzzle.givens, cell, value, control)?;
            self.settle(digging, is_needed, is_acceptable)?;
        }
        Ok(())
    }

    /// Takes clues away up to the first that the shortcuts cannot judge.
    fn next_question(
        &self,
        digging: &mut Digging<'_>,
        control: Control<'_>,
        is_acceptable: Acceptance<'_>,
    ) -> Result<Option<(Cell, Value)>, Stopped> {
        while let Some((cell, value)) = digging.remove_next_clue(self.shortcuts.is_some()) {
            let is_needed = match &self.shortcuts {
                Some(shortcuts) => shortcuts.is_needed(&digging.sets, cell, value.index()),
                None => control.poll().map(|()| None)?,
            };
            let Some(is_needed) = is_needed else { return Ok(Some((cell, value))) };
            self.settle(digging, is_needed, is_acceptable)?;
        }
        Ok(None)
    }

    /// Puts the clue that was removed last back, if it is needed or the puzzle is not acceptable.
    fn settle(
        &self,
        digging: &mut Digging<'_>,
        is_needed: bool,
        is_acceptable: Acceptance<'_>,
    ) -> Result<(), Stopped> {
        let stays = is_needed || digging.is_orbit_gone() && !is_acceptable(&digging.puzzle)?;
        digging.record_verdict(stays, self.shortcuts.is_some());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use kagiru_model::{Rule, Shape};

    use super::*;
    use crate::grid;

    #[test]
    fn shortcuts_and_lanes_change_no_puzzle() {
        let diagonal = Layout::sudoku(Shape::new(2, 3).unwrap(), vec![Rule::Diagonal]).unwrap();
        for (layout, symmetry) in [
            (Layout::classic(), None),
            (Layout::classic(), Some(PatternSymmetry::Rotate90)),
            (diagonal, Some(PatternSymmetry::Mirror)),
        ] {
            let orbits = Orbits::new(layout.board(), symmetry);
            let mut fast = Digger::new(layout.clone());
            let mut plain = Digger::new(layout.clone());
            plain.shortcuts = None;
            let [fast, plain] =
                [(&mut fast, true), (&mut plain, false)].map(|(digger, is_fast)| {
                    let start = |index| {
                        let random = &mut Random::for_item(1, index);
                        let full =
                            SolvedPuzzle::full(grid(&layout, random, Control::NONE).unwrap());
                        digger.start(full, &orbits, index as usize % 30, random)
                    };
                    let mut diggings: Vec<_> = (0..400).map(start).collect();
                    for digging in diggings.iter_mut().step_by(2) {
                        // Half of them start from few clues, of which some are needed.
                        let rest = digging.pending.drain(..digging.pending.len() / 4).collect();
                        digger.finish(digging, Control::NONE, &mut |_| Ok(true)).unwrap();
                        digging.pending = rest;
                        if is_fast {
                            digger.keep_needed(digging, Control::NONE).unwrap();
                        }
                    }
                    match is_fast && digger.can_go_in_step() {
                        true => {
                            digger.finish_in_step(&mut diggings, Control::NONE, &mut |_| Ok(true))
                        }
                        false => digger.finish_all(&mut diggings, Control::NONE),
                    }
                    .unwrap();
                    Vec::from_iter(diggings.into_iter().map(|digging| digging.puzzle.givens))
                });
            assert!(fast == plain);
        }
    }
}
