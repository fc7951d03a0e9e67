//! Local search over designs. The puzzle is fair at every step, so the search can end anywhere.

use kagiru_model::{Cell, Control, Stopped};

use super::{Lean, trial::Trial};
use crate::{Order, quest::Quest};

pub(super) struct Steering<'a, 'q> {
    pub order: &'a Order,
    pub trial: Trial<'a>,
    pub quest: &'q mut Quest,
    pub control: Control<'q>,
}

impl<'a> Steering<'a, '_> {
    /// Changes the design around the givens until at most `goal` are left, or `patience` changes in
    /// a row have freed none.
    pub fn free_givens(&mut self, goal: usize, lean: Lean, patience: usize) -> Result<(), Stopped> {
        let mut idle = 0;
        while self.trial.puzzle.clue_count() > goal && idle < patience {
            idle += 1;
            let (random, mut props) = (&mut self.quest.random, self.trial.props.clone());
            random.shuffle(&mut props);
            let Some(&prop) = props.last() else { break };
            // The trouble that a given mends often lies elsewhere in its row, column or box.
            let peers = self.trial.layout().peers(prop[0]);
            let near = peers.get(random.below(2 * peers.len())).unwrap_or(&prop[0]);
            let Some(mut other) = self.fair_neighbour(*near, lean, props)? else { continue };
            other.puzzle.hide(prop);
            if other.is_fair(self.control)? {
                other.props.pop();
                other.shed(self.control)?;
                idle = 0;
            } else {
                other.puzzle.reveal(prop);
            }
            self.trial = other;
        }
        if idle > 0 { self.trial.shed(self.control) } else { Ok(()) }
    }

    /// Changes the design anywhere until the puzzle is hard enough, or `patience` changes in a row
    /// have not made it harder.
    pub fn harden(&mut self, patience: usize) -> Result<(), Stopped> {
        let control = self.control;
        let shortfall = |trial: &mut Trial<'_>| trial.judge.shortfall(&trial.puzzle, control);
        let (mut best, mut idle) = (shortfall(&mut self.trial)?, 0);
        while best > 0 && idle < patience {
            idle += 1;
            let near = Cell::new(self.quest.random.below(self.trial.layout().board().cell_count()));
            let props = self.trial.props.clone();
            let Some(mut other) = self.fair_neighbour(near, Lean::Harder, props)? else { continue };
            other.shed(control)?;
            let own = shortfall(&mut other)?;
            if own <= best {
                (idle, best, self.trial) = (if own < best { 0 } else { idle }, own, other);
            }
        }
        Ok(())
    }

    /// The same where the rating is too dear and too flat to steer by. It climbs by the candidates
    /// that withstand the clues, and rates a puzzle only when those have moved by a stride. From one
    /// that is too hard it climbs down again, unless a given may be added.
    pub fn climb(&mut self) -> Result<(), Stopped> {
        const PATIENCE: usize = 200;
        let (order, control) = (self.order, self.control);
        let height_of = |trial: &mut Trial<'a>| {
            trial.drop_lines(order, control)?;
            trial.judge.resistance(&trial.puzzle, control)
        };
        let cells = self.trial.layout().board().cell_count();
        let (mut height, mut stride) = (height_of(&mut self.trial)?, cells / 5);
        // With fewer than about half of all candidates left, a puzzle is seldom hard enough.
        let mut rated_at = 5 * cells * self.trial.layout().values().count() / 9;
        let (mut is_over, mut idle) = (false, 0);
        while idle < PATIENCE {
            if height.abs_diff(rated_at) >= stride && (height < rated_at) == is_over {
                let gap = self.trial.judge.gap(&self.trial.puzzle, control)?;
                (rated_at, is_over) = (height, gap.too_hard > 0);
                if gap.too_easy == 0 && (!is_over || self.trial.judge.is_worth_easing()) {
                    break;
                }
                stride = if is_over { 1 } else { stride };
            }
            idle += 1;
            let near = Cell::new(self.quest.random.below(cells));
            let props = self.trial.props.clone();
            let Some(mut other) = self.fair_neighbour(near, Lean::Harder, props)? else { continue };
            other.shed(control)?;
            let own = height_of(&mut other)?;
            if own == height || (own < height) == is_over {
                (idle, height, self.trial) = (if own == height { idle } else { 0 }, own, other);
            }
        }
        Ok(())
    }

    fn fair_neighbour(
        &mut self,
        near: Cell,
        lean: Lean,
        props: Vec<&'a [Cell]>,
    ) -> Result<Option<Trial<'a>>, Stopped> {
        self.quest.count_try(self.control)?;
        let Some(design) = self.trial.design.varied(near, lean, &mut self.quest.random) else {
            return Ok(None);
        };
        let mut other = Trial::new(design, self.order, props);
        Ok(other.is_fair(self.control)?.then_some(other))
    }
}
