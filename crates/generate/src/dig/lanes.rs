//! Many classic puzzles dug at once on the batch kernel.

use std::slice;

use kagiru_model::{Cell, Control, Stopped, Value};
use kagiru_simd::{Exclusion, Questions};

use super::{Digger, Digging};
use crate::{oracle::MIN_BATCH, shortcuts::Shortcuts};

impl Digger {
    /// Digs many puzzles. On the classic board each lane of the batch kernel takes one at a time.
    pub fn finish_all(
        &mut self,
        diggings: &mut [Digging<'_>],
        control: Control<'_>,
    ) -> Result<(), Stopped> {
        if let Some(shortcuts) = &self.shortcuts
            && self.oracle.layout().is_classic()
            && diggings.len() >= MIN_BATCH
        {
            let mut lanes = DiggingLanes { shortcuts, waiting: diggings.iter_mut(), lanes: vec![] };
            self.oracle.answer(&mut lanes, control)?;
        }
        diggings.iter_mut().try_for_each(|digging| self.finish(digging, control, &mut |_| Ok(true)))
    }
}

/// The puzzle that each lane digs, and those that wait for a lane.
struct DiggingLanes<'a, 'o> {
    shortcuts: &'a Shortcuts,
    waiting: slice::IterMut<'a, Digging<'o>>,
    lanes: Vec<&'a mut Digging<'o>>,
}

impl Questions for DiggingLanes<'_, '_> {
    fn ask(&mut self, lane: usize) -> Option<Exclusion<'_>> {
        if lane >= self.lanes.len() {
            self.lanes.push(self.waiting.next()?);
        }
        let (cell, value) = loop {
            match next_question(self.lanes[lane], self.shortcuts) {
                Some(question) => break question,
                None => self.lanes[lane] = self.waiting.next()?,
            }
        };
        let givens =
            self.lanes[lane].puzzle.givens.codes().first_chunk().expect("the board is classic");
        Some(Exclusion { givens, cell, value })
    }

    fn answer(&mut self, lane: usize, has_solution: bool) {
        self.lanes[lane].record_verdict(has_solution, true);
    }
}

/// Takes clues away up to the first that the shortcuts cannot judge.
#[inline]
fn next_question(digging: &mut Digging<'_>, shortcuts: &Shortcuts) -> Option<(Cell, Value)> {
    loop {
        let (cell, value) = digging.remove_next_clue(true)?;
        match shortcuts.is_needed(&digging.sets, cell, value.index()) {
            Some(is_needed) => digging.record_verdict(is_needed, true),
            None => return Some((cell, value)),
        }
    }
}
