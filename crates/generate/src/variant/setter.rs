//! The search for a variant that meets its order, over many designs.

use std::sync::Arc;

use kagiru_model::{Control, Grid, Layout};

use super::{Lean, Variant, design::Design, steering::steer};
use crate::{GenerateError, Recipe, carve::Clued, fill::Filler, quest::Quest, workshop::Workshop};

pub(crate) struct Setter<'a> {
    pub recipe: &'a Recipe,
    /// The board and rules, with a jigsaw's regions.
    pub base: &'a Arc<Layout>,
    /// The grid that those regions were made with.
    pub own_grid: Option<Grid>,
    pub filler: &'a mut Filler,
}

impl Setter<'_> {
    /// Searches until the quest is done, and returns the layout of its puzzle.
    pub fn pursue(
        &mut self,
        quest: &mut Quest,
        patience: u64,
        control: Control<'_>,
    ) -> Result<Arc<Layout>, GenerateError> {
        let order = &self.recipe.order;
        let mut round = 0;
        while quest.tries <= patience {
            quest.count_try(control)?;
            let grid = match &self.own_grid {
                Some(grid) => grid.clone(),
                None => self.filler.grid(self.base, None, &mut quest.random, control)?,
            };
            let design = Design::new(self.base, order, grid, Lean::Neither, &mut quest.random);
            let Some(mut design) = design else { continue };
            let solution = design.answers.grid.clone();
            round += 1;
            if order.variants.contains(&Variant::Killer) && order.clues.contains(0) {
                let givens = Grid::blank(solution.cell_count());
                if let Some(layout) = steer(&mut design, order, &givens, quest, control)? {
                    quest.add(Clued { givens, solution }, Default::default());
                    return Ok(layout);
                }
                if round < 8 {
                    continue;
                }
            }
            let layout = design.layout();
            quest.forget();
            Workshop::new(self.recipe, layout.clone(), Some(solution)).draw_one(quest, control)?;
            if quest.is_done() {
                return Ok(layout);
            }
        }
        Err(GenerateError::GaveUp(quest.tries))
    }
}
