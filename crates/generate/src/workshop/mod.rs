//! The search for a puzzle that meets its order, on one layout.
//!
//! Fresh puzzles are drawn first, which is enough for all but rare orders. Then a best-first search
//! goes from them through unique neighbours. Drawing and searching take turns, each time for twice as long.

mod fresh;
mod local;

use std::sync::Arc;

use kagiru_model::{Control, Grid, Layout, Progress, Random, Stopped};

use crate::{
    GenerateError, Recipe,
    carve::{Carver, Clued},
    fill::Filler,
    judge::{Gap, Judge},
    quest::Quest,
};

pub(crate) struct Workshop<'r> {
    recipe: &'r Recipe,
    layout: Arc<Layout>,
    /// The grid that a jigsaw's regions were made with. Another may be very hard to find.
    own_grid: Option<Grid>,
    pub filler: Filler,
    carver: Carver,
    judge: Judge<'r>,
}

impl<'r> Workshop<'r> {
    pub fn new(recipe: &'r Recipe, layout: Arc<Layout>, own_grid: Option<Grid>) -> Self {
        let (carver, judge) =
            (Carver::new(layout.clone()), Judge::new(&recipe.order, layout.clone()));
        Self { recipe, layout, own_grid, filler: Filler::default(), carver, judge }
    }

    /// Whether fresh puzzles are worth making many at a time.
    pub fn has_lanes(&self) -> bool {
        let order = &self.recipe.order;
        self.layout.is_classic() && order.pattern.is_none() && !order.is_full_grid
    }

    /// The first tries of all the quests, in step.
    pub fn begin(
        &mut self,
        quests: &mut [Quest],
        control: Control<'_>,
    ) -> Result<(), GenerateError> {
        const TRIES: usize = 96;
        let (mut open, mut tries) = (Vec::from_iter(quests), 0);
        while tries < TRIES && !open.is_empty() {
            // A puzzle that is carved and not needed is wasted, so few are made ahead.
            let each = 1 + tries / 16;
            self.draw_in_lanes(&mut open, each, control)?;
            open.retain(|quest| !quest.is_done());
            tries += each;
        }
        Ok(())
    }

    /// Searches until the quest is done, or has had more than `patience` tries.
    pub fn pursue(
        &mut self,
        quest: &mut Quest,
        patience: u64,
        control: Control<'_>,
    ) -> Result<(), GenerateError> {
        let mut length: usize = if self.layout.board().cell_count() <= 81 { 64 } else { 2 };
        while !quest.is_done() {
            for _ in 0..if self.has_lanes() { 1 } else { length.div_ceil(4) } {
                if !quest.is_done() && quest.tries <= patience {
                    self.draw_one(quest, control)?;
                }
            }
            for _ in 0..if self.has_lanes() { length / 64 } else { 0 } {
                if !quest.is_done() && quest.tries <= patience {
                    self.draw_in_lanes(&mut [quest], 256, control)?;
                }
            }
            let (mut steps_left, mut best) = (length, quest.gap());
            while !quest.is_done() && steps_left > 0 && quest.tries <= patience {
                self.step(quest, control)?;
                steps_left = if quest.gap() < best { length } else { steps_left - 1 };
                best = best.min(quest.gap());
                control.report(Progress { done: quest.tries, total: None });
            }
            if !quest.is_done() && quest.tries > patience {
                return Err(GenerateError::GaveUp(quest.tries));
            }
            // A search that has gained nothing for this long is in a poor region.
            if length >= 1024 {
                quest.forget();
            }
            length = (2 * length).min(1 << 16);
        }
        Ok(())
    }

    /// Gives a puzzle the clues that it lacks, and adds it to the quest.
    pub fn consider(
        &mut self,
        quest: &mut Quest,
        mut puzzle: Clued,
        target: usize,
        control: Control<'_>,
    ) -> Result<(), Stopped> {
        if quest.is_done() {
            return Ok(());
        }
        if puzzle.clue_count() < target && !self.judge.is_too_easy(&puzzle, control)? {
            for orbit in self.recipe.orbits.shuffled_blanks(&puzzle.givens, &mut quest.random) {
                if puzzle.clue_count() + orbit.len() <= target {
                    puzzle.reveal(orbit);
                    if self.judge.is_too_easy(&puzzle, control)? {
                        puzzle.hide(orbit);
                    }
                }
            }
        }
        let mut gap = self.judge.gap(&puzzle, control)?;
        if gap.too_hard > 0
            && gap == (Gap { too_hard: gap.too_hard, ..Gap::default() })
            && self.judge.is_worth_easing()
            && self.ease(&mut puzzle, &mut quest.random, control)?
        {
            gap = Gap::default();
        }
        quest.add(puzzle, gap);
        Ok(())
    }

    /// Looks for one more orbit of clues that brings a puzzle down into its range. That succeeds
    /// more often than a fresh puzzle does, and needs no solver.
    fn ease(
        &mut self,
        puzzle: &mut Clued,
        random: &mut Random,
        control: Control<'_>,
    ) -> Result<bool, Stopped> {
        for orbit in self.recipe.orbits.shuffled_blanks(&puzzle.givens, random) {
            puzzle.reveal(orbit);
            if self.judge.gap(puzzle, control)? == Gap::default() {
                return Ok(true);
            }
            puzzle.hide(orbit);
        }
        Ok(false)
    }
}
