//! Many puzzles dug in step on the table kernel, with one question each at a time.

use kagiru_model::{Control, Stopped};
use kagiru_search::TableKernel;
use kagiru_simd::Nodes;

use super::{Acceptance, Digger, Digging};

/// With fewer questions, the general engine is done before the lanes are.
const FEWEST: usize = 16;

impl Digger {
    /// Whether [`Self::finish_in_step`] is any faster than one puzzle after another.
    pub fn can_go_in_step(&self) -> bool {
        self.oracle.budget == u64::MAX && TableKernel::takes(self.oracle.layout())
    }

    /// Asks about all the clues at once, and leaves those untried that are needed already. They
    /// would be needed among fewer clues too.
    pub fn keep_needed(
        &self,
        digging: &mut Digging<'_>,
        control: Control<'_>,
    ) -> Result<(), Stopped> {
        if !self.can_go_in_step() {
            return Ok(());
        }
        let givens = &digging.puzzle.givens;
        let clues = Vec::from_iter(givens.filled());
        let mut codes = givens.codes().repeat(clues.len());
        for (index, (cell, _)) in clues.iter().enumerate() {
            codes[index * givens.cell_count() + cell.index()] = 0;
        }
        let mut kernel = TableKernel::new(self.oracle.layout());
        let counts = kernel.count(Nodes::Exclusions(&codes, &clues), 1, control)?;
        for ((cell, _), _) in clues.iter().zip(counts).filter(|(_, count)| count.solutions > 0) {
            digging.pending.retain(|&orbit| !digging.orbits.get(orbit.into()).contains(cell));
        }
        Ok(())
    }

    /// Does to each what [`Self::finish`] does.
    pub fn finish_in_step(
        &self,
        diggings: &mut [Digging<'_>],
        control: Control<'_>,
        is_acceptable: Acceptance<'_>,
    ) -> Result<(), Stopped> {
        let mut active = Vec::from_iter(diggings);
        let mut codes = Vec::new();
        let mut questions = Vec::new();
        while self.can_go_in_step() && active.len() >= FEWEST {
            codes.clear();
            questions.clear();
            for digging in std::mem::take(&mut active) {
                if let Some(question) = self.next_question(digging, control, is_acceptable)? {
                    codes.extend_from_slice(digging.puzzle.givens.codes());
                    questions.push(question);
                    active.push(digging);
                }
            }
            let nodes = Nodes::Exclusions(&codes, &questions);
            let counts = TableKernel::new(self.oracle.layout()).count(nodes, 1, control)?.to_vec();
            for ((digging, count), &(cell, value)) in active.iter_mut().zip(counts).zip(&questions)
            {
                let is_needed = match count.decided() {
                    Some(solutions) => solutions > 0,
                    None => {
                        self.oracle.allows_other(&digging.puzzle.givens, cell, value, control)?
                    }
                };
                self.settle(digging, is_needed, is_acceptable)?;
            }
        }
        active.into_iter().try_for_each(|digging| self.finish(digging, control, is_acceptable))
    }
}
