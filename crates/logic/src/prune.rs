//! Leaving out the eliminations that no later placement needs.

use std::collections::HashSet;

use kagiru_model::{Layout, ValueSet};

use crate::{Candidate, Path, Pattern, Premise, Step};

impl Path {
    /// Keeps the placements, and the eliminations that they rest on directly or through other
    /// steps. The shorter path holds step by step. In Crook's method, everything from the first
    /// choice stays, as a dead end rests on a whole search path.
    pub fn keep_essential(&mut self, layout: &Layout) {
        let is_choice = |step: &Step| matches!(step.pattern, Pattern::Choice { .. });
        let first_choice = self.steps.iter().position(is_choice).unwrap_or(self.steps.len());
        let mut needed = HashSet::new();
        for (index, step) in self.steps.iter_mut().enumerate().rev() {
            if index < first_choice {
                step.eliminations.retain(|candidate| needed.contains(candidate));
                // The placement rules these out for every later step, whatever came before it.
                for &Candidate { cell, value } in &step.placements {
                    Candidate::each(layout.peers(cell).iter().copied(), value)
                        .chain(candidates(layout, Premise::Cell(cell)))
                        .for_each(|rival| _ = needed.remove(&rival));
                }
            }
            if is_kept(step) {
                needed
                    .extend(step.premises(layout).into_iter().flat_map(|p| candidates(layout, p)));
            }
        }
        self.steps.retain(is_kept);
    }
}

fn is_kept(step: &Step) -> bool {
    !step.placements.is_empty() || !step.eliminations.is_empty() || step.pattern == Pattern::Markup
}

/// Every candidate that a premise could ever have.
fn candidates(layout: &Layout, premise: Premise) -> Vec<Candidate> {
    let (cells, values) = match &premise {
        Premise::Cell(cell) => (std::slice::from_ref(cell), layout.values().all()),
        Premise::House(house, value) => (&layout.units()[*house].cells[..], ValueSet::only(*value)),
    };
    values.into_iter().flat_map(|value| Candidate::each(cells.iter().copied(), value)).collect()
}
