//! Supposes one candidate, and follows the singles from it a round at a time.
//!
//! The *depth* of a contradiction counts half rounds, so it does not depend on the order of cells:
//!
//! | Depth | The contradiction | Such as |
//! |---|---|---|
//! | 0 | The candidate leaves a cell or a house with nothing | Locked candidates |
//! | 1 | Two of the singles that it leaves clash | A pair, an X-wing |
//! | 2 | Those singles leave a cell or a house with nothing | An XY-wing |
//! | 3 | Two of the next singles clash, and so on | A chain |

use kagiru_model::{Control, Layout, Stopped};

use super::{
    clues::{Clues, IN_TRIAL},
    position::{Position, Single},
};

/// The candidates whose contradictions are the shallowest, each as its cell and value.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Refuted {
    /// If there are none, the greatest depth that is sought.
    pub depth: u8,
    pub candidates: Vec<(usize, usize)>,
}

impl Refuted {
    pub fn reset(&mut self, deepest: u8) {
        self.depth = deepest;
        self.candidates.clear();
    }

    /// Adds one that is no deeper than those so far.
    pub fn add(&mut self, depth: u8, candidate: (usize, usize)) {
        if depth < self.depth {
            self.reset(depth);
        }
        self.candidates.push(candidate);
    }
}

#[derive(Default)]
pub(super) struct Trial {
    /// Where the last one ended.
    pub position: Position,
    round: Vec<Single>,
}

impl Trial {
    /// The depth of a candidate's contradiction, if it has one up to `deepest`. The position has no
    /// singles.
    pub fn refute(
        &mut self,
        layout: &Layout,
        from: &Position,
        (cell, value): (usize, usize),
        mut clues: Option<&mut Clues>,
        deepest: u8,
        control: Control<'_>,
    ) -> Result<Option<u8>, Stopped> {
        control.poll()?;
        let position = &mut self.position;
        position.copy(from);
        position.place(layout, cell, value);
        for depth in (0..=deepest).step_by(2) {
            let deductions = match clues.as_mut().filter(|_| !position.is_broken) {
                Some(clues) => clues.deduce(layout, position, IN_TRIAL, control)?,
                None => 0,
            };
            if position.is_broken {
                return Ok(Some(depth));
            }
            if depth == deepest || position.singles.is_empty() && deductions == 0 {
                break;
            }
            self.round.clear();
            self.round.append(&mut position.singles);
            for &Single { cell, value, .. } in &self.round {
                if position.has(cell, value) {
                    position.place(layout, cell, value);
                } else if usize::from(position.codes[cell]) != value + 1 {
                    return Ok(Some(depth + 1));
                }
            }
        }
        Ok(None)
    }
}
