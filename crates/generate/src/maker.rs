//! Puzzles by their numbers.

use std::sync::Arc;

use kagiru_model::{Control, Draft, Grid, Layout, Puzzle, Random};

use crate::{GenerateError, Recipe, quest::Quest, regions, workshop::Workshop};

/// A puzzle that meets its order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Made {
    /// The puzzle. Where a full grid was ordered, all its cells are given.
    pub puzzle: Puzzle,
    /// Its only solution.
    pub solution: Grid,
}

/// One thread's means of following a recipe.
pub struct Maker<'r> {
    recipe: &'r Recipe,
    seed: u64,
    patience: u64,
    workshop: Workshop<'r>,
}

impl<'r> Maker<'r> {
    /// It gives up on a puzzle after a number of tries that suits the board.
    pub fn new(recipe: &'r Recipe, seed: u64) -> Self {
        let patience = match recipe.layout.board().cell_count() {
            ..=25 => 20_000,
            26..=64 => 200_000,
            65..=81 => 2_000_000,
            _ => 20_000,
        };
        Self {
            recipe,
            seed,
            patience,
            workshop: Workshop::new(recipe, recipe.layout.clone(), None),
        }
    }

    /// Never gives up, for a caller that will stop it. The puzzles are the same.
    pub fn tireless(self) -> Self {
        Self { patience: u64::MAX, ..self }
    }

    /// Appends the puzzles with these numbers to `made`, up to the first that fails. Thousands at a
    /// time are much faster on the classic board.
    pub fn make(
        &mut self,
        indices: impl IntoIterator<Item = u64>,
        control: Control<'_>,
        made: &mut Vec<Made>,
    ) -> Result<(), GenerateError> {
        let quest = |index| Quest::new(Random::for_item(self.seed, index));
        let mut quests: Vec<_> = indices.into_iter().map(quest).collect();
        let mut outcome = Ok(());
        if self.workshop.has_lanes() && !self.recipe.order.is_jigsaw {
            outcome = self.workshop.begin(&mut quests, control);
        }
        for mut quest in quests {
            if !quest.is_done() {
                outcome?;
            }
            let layout = self.pursue(&mut quest, control)?;
            let found = quest.into_puzzle().expect("the quest is done");
            let draft = Draft::with_symbols(layout, self.recipe.symbols.clone(), found.givens);
            let puzzle = draft.finish().expect("a part of a grid fits its layout");
            made.push(Made { puzzle, solution: found.solution });
        }
        Ok(())
    }

    fn pursue(
        &mut self,
        quest: &mut Quest,
        control: Control<'_>,
    ) -> Result<Arc<Layout>, GenerateError> {
        let Recipe { layout, order, word, .. } = self.recipe;
        if !order.is_jigsaw {
            self.workshop.pursue(quest, self.patience, control)?;
            return Ok(layout.clone());
        }
        let filler = &mut self.workshop.filler;
        let (layout, grid) =
            regions::jigsaw(layout, word.as_ref(), filler, &mut quest.random, control)?;
        Workshop::new(self.recipe, layout.clone(), Some(grid)).pursue(
            quest,
            self.patience,
            control,
        )?;
        Ok(layout)
    }
}
