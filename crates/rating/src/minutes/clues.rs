//! What the clues of a variant tell the player.

use kagiru_logic::{Candidate, Rulebook};
use kagiru_model::{Control, Layout, Stopped};

use super::position::Position;

/// The hardest deductions, on the SE scale in tenths, that are made as readily as a single.
pub(super) const ROUTINE: u8 = 15;

/// The hardest that are followed from a supposed candidate.
pub(super) const IN_TRIAL: u8 = 33;

pub(super) struct Clues {
    book: Rulebook,
    removals: Vec<Candidate>,
}

impl Clues {
    pub fn new(book: Rulebook) -> Self {
        Self { book, removals: Vec::new() }
    }

    /// Makes at once all the deductions up to the grade `hardest`, and returns how many moves they
    /// count as: one for every two cells that change. The number of deductions would not do, as it
    /// depends on how the clues are written.
    pub fn deduce(
        &mut self,
        layout: &Layout,
        position: &mut Position,
        hardest: u8,
        control: Control<'_>,
    ) -> Result<u32, Stopped> {
        self.removals.clear();
        self.book.show(|cell| position.options(cell));
        self.book.find(hardest, control, &mut |found| {
            self.removals.extend(found.removals());
            false
        })?;
        for removal in &self.removals {
            let cell = removal.cell.index();
            position.is_broken |= position.codes[cell] > 0;
            position.remove(layout, cell, removal.value.index());
        }
        self.removals.sort_unstable();
        let changed = self.removals.chunk_by(|a, b| a.cell == b.cell).count();
        Ok(changed.div_ceil(2) as u32)
    }
}
