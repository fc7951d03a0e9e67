//! Taking clues away in a random order, while the solution stays unique.

use std::sync::Arc;

use kagiru_model::{Cell, Control, Grid, Layout, PatternSymmetry, Random, Stopped, Value};
use kagiru_simd::Denial;

use crate::{
    oracle::{FEWEST_FOR_LANES, Oracle, classic},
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
    thin(Carver::new(layout.clone()), Clued::full(solution.clone()), None, random, control)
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
    let mut carver = Carver::new(layout.clone());
    carver.oracle.budget = u64::MAX;
    thin(carver, Clued { givens, solution }, symmetry, random, control)
}

fn thin(
    carver: Carver,
    puzzle: Clued,
    symmetry: Option<PatternSymmetry>,
    random: &mut Random,
    control: Control<'_>,
) -> Result<Grid, Stopped> {
    let orbits = Orbits::new(carver.oracle.layout().board(), symmetry);
    let mut carving = carver.start(puzzle, &orbits, 0, random);
    carver.finish(&mut carving, control, &mut |_| Ok(true))?;
    Ok(carving.puzzle.givens)
}

/// Givens and their only solution.
#[derive(Clone)]
pub(crate) struct Clued {
    pub givens: Grid,
    pub solution: Grid,
}

impl Clued {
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
pub(crate) struct Carving<'o> {
    pub puzzle: Clued,
    sets: Sets,
    /// The orbits still to try, the current one last.
    pending: Vec<&'o [Cell]>,
    /// The cells of the current orbit that have gone.
    gone: usize,
    /// The clues that may still go.
    spare: usize,
}

impl Carving<'_> {
    /// Takes the next clue away.
    #[inline]
    fn lift(&mut self, has_sets: bool) -> Option<(Cell, Value)> {
        while self.pending.last()?.len() > self.spare {
            self.pending.pop();
        }
        let cell = self.pending.last()?[self.gone];
        self.gone += 1;
        self.puzzle.givens.set(cell, None);
        if has_sets {
            self.sets.flip(cell);
        }
        Some((cell, self.puzzle.solution.get(cell)?))
    }

    #[inline]
    fn is_orbit_gone(&self) -> bool {
        self.pending.last().is_some_and(|orbit| orbit.len() == self.gone)
    }

    /// Takes the verdict on the clue that was lifted last.
    #[inline]
    fn settle(&mut self, is_needed: bool, has_sets: bool) {
        if is_needed {
            let cells = &self.pending.pop().unwrap_or_default()[..self.gone];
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

pub(crate) struct Carver {
    pub oracle: Oracle,
    shortcuts: Option<Shortcuts>,
}

impl Carver {
    pub fn new(layout: Arc<Layout>) -> Self {
        Self { shortcuts: Shortcuts::new(&layout), oracle: Oracle::new(layout) }
    }

    /// Draws the order in which the clues are tried. At least `fewest` will stay.
    pub fn start<'o>(
        &self,
        puzzle: Clued,
        orbits: &'o Orbits,
        fewest: usize,
        random: &mut Random,
    ) -> Carving<'o> {
        let mut pending = Vec::with_capacity(puzzle.givens.cell_count());
        pending.extend(orbits.iter().filter(|orbit| puzzle.givens.get(orbit[0]).is_some()));
        random.shuffle(&mut pending);
        let sets = self.shortcuts.as_ref().map(|_| Sets::new(&puzzle.solution, &puzzle.givens));
        let spare = puzzle.clue_count().saturating_sub(fewest);
        Carving { puzzle, sets: sets.unwrap_or_default(), pending, gone: 0, spare }
    }

    /// Carves one puzzle. An orbit also stays unless `is_fair` accepts the puzzle without it.
    pub fn finish(
        &self,
        carving: &mut Carving<'_>,
        control: Control<'_>,
        is_fair: &mut dyn FnMut(&Clued) -> Result<bool, Stopped>,
    ) -> Result<(), Stopped> {
        let has_sets = self.shortcuts.is_some();
        control.poll()?;
        while let Some((cell, value)) = carving.lift(has_sets) {
            let is_needed = match &self.shortcuts {
                Some(shortcuts) => shortcuts.is_needed(&carving.sets, cell, value.index()),
                None => control.poll().map(|()| None)?,
            };
            let ask = || self.oracle.allows_other(&carving.puzzle.givens, cell, value, control);
            let is_needed = is_needed.map_or_else(ask, Ok)?
                || carving.is_orbit_gone() && !is_fair(&carving.puzzle)?;
            carving.settle(is_needed, has_sets);
        }
        Ok(())
    }

    /// Carves many puzzles. On the classic board they go in step, with one question each at a time.
    pub fn finish_all(
        &mut self,
        carvings: &mut [Carving<'_>],
        control: Control<'_>,
    ) -> Result<(), Stopped> {
        let mut active: Vec<_> = carvings.iter_mut().collect();
        let mut denials = Vec::new();
        while let Some(shortcuts) = &self.shortcuts
            && self.oracle.layout().is_classic()
            && active.len() >= FEWEST_FOR_LANES
        {
            denials.clear();
            active.retain_mut(|carving| {
                next_question(carving, shortcuts).map(|denial| denials.push(denial)).is_some()
            });
            for (carving, is_needed) in
                active.iter_mut().zip(self.oracle.allow_others(&denials, control)?)
            {
                carving.settle(is_needed, true);
            }
        }
        active.into_iter().try_for_each(|carving| self.finish(carving, control, &mut |_| Ok(true)))
    }
}

#[inline]
fn next_question(carving: &mut Carving<'_>, shortcuts: &Shortcuts) -> Option<Denial> {
    loop {
        let (cell, value) = carving.lift(true)?;
        let Some(is_needed) = shortcuts.is_needed(&carving.sets, cell, value.index()) else {
            let (cell, digit) = (cell.index() as u8, value.index() as u8 + 1);
            return Some(Denial { givens: classic(&carving.puzzle.givens), cell, digit });
        };
        carving.settle(is_needed, true);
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
            let (mut fast, mut plain) = (Carver::new(layout.clone()), Carver::new(layout.clone()));
            plain.shortcuts = None;
            let [fast, plain] = [&mut fast, &mut plain].map(|carver| {
                let start = |index| {
                    let random = &mut Random::for_item(1, index);
                    let full = Clued::full(grid(&layout, random, Control::NONE).unwrap());
                    carver.start(full, &orbits, index as usize % 30, random)
                };
                let mut carvings: Vec<_> = (0..400).map(start).collect();
                carver.finish_all(&mut carvings, Control::NONE).unwrap();
                Vec::from_iter(carvings.into_iter().map(|carving| carving.puzzle.givens))
            });
            assert!(fast == plain);
        }
    }
}
