//! The search for a variant that meets its order, over many designs.

use std::sync::Arc;

use kagiru_model::{Control, Grid, Layout, Stopped};
use kagiru_rating::Score;

use super::{Lean, Variant, design::Design, is_steep, steering::Steering, trial::Trial};
use crate::{GenerateError, Order, Recipe, Span, fill::Filler, quest::Quest, workshop::Workshop};

pub(crate) struct Setter<'a> {
    pub recipe: &'a Recipe,
    /// The board and rules, with a jigsaw's regions.
    pub base: &'a Arc<Layout>,
    /// The grid that those regions were made with.
    pub own_grid: Option<Grid>,
    pub filler: &'a mut Filler,
}

impl<'a> Setter<'a> {
    /// Searches until the quest is done, and returns the layout of its puzzle.
    pub fn pursue(
        &mut self,
        quest: &mut Quest,
        patience: u64,
        control: Control<'_>,
    ) -> Result<Arc<Layout>, GenerateError> {
        let (order, mut round) = (&self.recipe.order, 0);
        while quest.tries <= patience {
            quest.count_try(control)?;
            let grid = match &self.own_grid {
                Some(grid) => grid.clone(),
                None => self.filler.grid(self.base, None, &mut quest.random, control)?,
            };
            let (lean, random) = (self.lean(), &mut quest.random);
            let Some(design) = Design::new(self.base, order, grid, lean, random, control)? else {
                continue;
            };
            round += 1;
            let Some(trial) = self.refine(design, round, quest, control)? else { continue };
            if round < self.quick_rounds() + self.rounds_without_givens()
                && trial.puzzle.clue_count() > self.goal()
            {
                continue;
            }
            let layout = trial.layout().clone();
            let mut workshop = Workshop::new(self.recipe, layout.clone(), None);
            let target = workshop.target(&mut quest.random);
            workshop.consider(quest, trial.puzzle, target, control)?;
            if quest.is_done() {
                return Ok(layout);
            }
            // The next design has another layout, so no puzzle of this one is worth keeping.
            quest.forget();
        }
        Err(GenerateError::GaveUp(quest.tries))
    }

    /// Carves the givens of a design, and then steers it towards the order.
    fn refine(
        &self,
        design: Design<'a>,
        round: usize,
        quest: &mut Quest,
        control: Control<'_>,
    ) -> Result<Option<Trial<'a>>, Stopped> {
        let Recipe { order, orbits, .. } = self.recipe;
        let mut props = Vec::from_iter(orbits.iter());
        props.retain(|orbit| order.pattern.as_ref().is_none_or(|own| !own[orbit[0].index()]));
        quest.random.shuffle(&mut props);
        let is_quick = round < self.quick_rounds();
        let mut trial = Trial::new(design, order, if is_quick { Vec::new() } else { props });
        if is_quick && !trial.is_fair(control)? {
            return Ok(None);
        }
        trial.shed(control)?;
        let patience = if self.is_killer() || order.clues.most.is_some() { 60 } else { 12 };
        let mut steering = Steering { order, trial, quest, control };
        let lean = if steering.trial.judge.has_ceiling() || self.is_large() || !self.is_killer() {
            Lean::Easier
        } else {
            self.lean()
        };
        steering.free_givens(self.goal(), lean, patience)?;
        if steering.trial.puzzle.clue_count() <= order.clues.most.unwrap_or(usize::MAX) {
            match is_steep(order) {
                true => steering.climb()?,
                false => steering.harden(patience)?,
            }
        }
        if is_open(order) {
            steering.trial.drop_lines(order, control)?;
        }
        Ok(Some(steering.trial))
    }

    fn is_killer(&self) -> bool {
        self.recipe.order.variants.contains(&Variant::Killer)
    }

    fn is_large(&self) -> bool {
        self.base.values().count() > 9
    }

    /// The most givens that a puzzle should be left with.
    fn goal(&self) -> usize {
        let Order { clues, variants, .. } = &self.recipe.order;
        match variants.iter().any(|variant| variant.shuns_givens()) {
            true => clues.least.unwrap_or(0),
            false => clues.most.unwrap_or(usize::MAX),
        }
    }

    /// The designs that are only asked whether they are fair with no givens, which is cheap.
    fn quick_rounds(&self) -> usize {
        if self.goal() == 0 && self.base.board().cell_count() <= 81 { 16 } else { 0 }
    }

    /// The further designs that are tried before givens are put up with.
    fn rounds_without_givens(&self) -> usize {
        if self.is_killer() && !self.is_large() { 8 } else { 1 }
    }

    fn lean(&self) -> Lean {
        let scores = self.recipe.order.scores;
        if scores.most.is_some_and(|most| most <= Score::from_tenths(28)) {
            Lean::Easier
        } else if is_steep(&self.recipe.order) {
            Lean::Harder
        } else {
            Lean::Neither
        }
    }
}

/// Whether an order leaves both the givens and the difficulty open.
fn is_open(order: &Order) -> bool {
    order.clues == Span::default() && order.scores == Span::default() && order.needs.is_none()
}
