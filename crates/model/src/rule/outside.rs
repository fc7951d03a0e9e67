//! Clues outside the board. Their cells are those that they see, the nearest first.

use super::{
    cages::filling,
    indexing::{point, points_at},
    prelude::*,
};
use crate::Move;

record! {
    /// The cells of a diagonal add up to the total, and may repeat.
    LittleKiller { cells: Vec<Cell>, total: usize }
}

impl Definition for LittleKiller {
    fn holds(&self, view: View<'_>) -> Option<bool> {
        Some(view.sum(&self.cells)? == self.total)
    }

    fn lower(&self, demands: &mut Demands<'_>) -> Result<(), Needs> {
        demands.constrain(&self.cells, Relation::Sum(self.total))
    }
}

record! {
    /// The cells between the lowest and the highest value of the line add up to the total.
    Sandwich { cells: Vec<Cell>, total: usize }
}

impl Definition for Sandwich {
    fn holds(&self, view: View<'_>) -> Option<bool> {
        Some(filling(&view.all(&self.cells)?) == self.total)
    }

    fn lower(&self, demands: &mut Demands<'_>) -> Result<(), Needs> {
        demands.constrain(&self.cells, Relation::Sandwich(self.total))
    }
}

record! {
    /// The first cell says how many cells, itself included, add up to the total.
    XSum { cells: Vec<Cell>, total: usize }
}

impl Definition for XSum {
    fn holds(&self, view: View<'_>) -> Option<bool> {
        match self.cells.get(..view.at(self.cells[0])?) {
            Some(cells) => Some(view.sum(cells)? == self.total),
            None => Some(false),
        }
    }

    fn lower(&self, demands: &mut Demands<'_>) -> Result<(), Needs> {
        let lengths = demands.range.numbers().filter(|&length| length <= self.cells.len());
        let possible = lengths.filter(|&length| match length {
            0 | 1 => length == self.total,
            _ => length <= self.total,
        });
        demands.any(possible, |demands, length| {
            demands.restrict(&self.cells[..1], |number| number == length)?;
            match length {
                0 | 1 => Ok(()),
                _ => demands.constrain(&self.cells[..length], Relation::Cage(self.total)),
            }
        })
    }
}

record! {
    /// `count` cells are higher than all before them. A 0 is never seen.
    Skyscraper { cells: Vec<Cell>, count: usize }
}

impl Definition for Skyscraper {
    fn holds(&self, view: View<'_>) -> Option<bool> {
        let heights = view.all(&self.cells)?;
        let is_seen =
            |&at: &usize| heights[at] > 0 && heights[..at].iter().all(|&h| h < heights[at]);
        Some((0..heights.len()).filter(is_seen).count() == self.count)
    }

    /// The state is how many were seen, and the highest of them.
    fn lower(&self, demands: &mut Demands<'_>) -> Result<(), Needs> {
        require(
            (1..=self.cells.len()).contains(&self.count),
            "a count from 1 to its line's length",
        )?;
        let heights = demands.range.last() + 1;
        let states = (self.count + 1) * heights;
        let next = |state: usize, height: usize| match (state / heights, state % heights) {
            (seen, highest) if highest < seen => None,
            (seen, highest) if height > highest => {
                (seen < self.count).then_some((seen + 1) * heights + height)
            }
            // The line has no repeats, so only a 0 can be as high as the highest.
            (_, highest) => (height < highest || height == 0).then_some(state),
        };
        // With no repeats, the highest of the line is at least this.
        let least = demands.range.first() + self.cells.len() - 1;
        let ends = (self.count * heights + least..states).map(|state| state as u32).collect();
        let moves = Move::all(states, demands.range, next);
        demands.automaton(&self.cells, (states, moves), vec![0], ends)
    }
}

record! {
    /// The first cell that is lower than one before it holds the height.
    HiddenSkyscraper { cells: Vec<Cell>, height: usize }
}

impl Definition for HiddenSkyscraper {
    fn holds(&self, view: View<'_>) -> Option<bool> {
        let heights = view.all(&self.cells)?;
        let first_fall = heights.windows(2).find(|pair| pair[1] < pair[0]);
        Some(first_fall.is_some_and(|pair| pair[1] == self.height))
    }

    /// The state is one more than the highest so far, until the hidden one has been found.
    fn lower(&self, demands: &mut Demands<'_>) -> Result<(), Needs> {
        require_numbers(demands.setup, &[self.height])?;
        let found = demands.range.last() + 2;
        let next = |state: usize, height: usize| match height == self.height {
            false if state == found => Some(found),
            false => (height >= state).then_some(height + 1),
            true => (height + 1 < state && state != found).then_some(found),
        };
        let moves = Move::all(found + 1, demands.range, next);
        demands.automaton(&self.cells, (found + 1, moves), vec![0], vec![found as u32])
    }
}

record! {
    /// The first cell says at which place of the line the number stands.
    NumberedRoom { cells: Vec<Cell>, number: usize }
}

impl Definition for NumberedRoom {
    fn holds(&self, view: View<'_>) -> Option<bool> {
        points_at(view, self.cells[0], &self.cells, self.number)
    }

    fn lower(&self, demands: &mut Demands<'_>) -> Result<(), Needs> {
        require_numbers(demands.setup, &[self.number])?;
        point(demands, self.cells[0], &self.cells, self.number)
    }
}
