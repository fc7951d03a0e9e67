//! Eppstein's solver: sweep the grid with each rule in turn, and start again after any success.

use kagiru_model::Stopped;

use super::Solver;
use crate::{Candidate, Technique, TechniqueSet};

pub(super) fn solve<const W: usize>(solver: &mut Solver<'_, W>) -> Result<(), Stopped> {
    let mut rules: Vec<_> = solver.techniques.iter().collect();
    rules.sort_by_key(|rule| rule.level().unwrap_or(1));
    'restart: while !solver.position.open.is_empty() {
        for &rule in &rules {
            if sweep(solver, rule)? {
                continue 'restart;
            }
        }
        break;
    }
    Ok(())
}

/// Makes the steps that one look at the grid shows, and says whether there were any.
fn sweep<const W: usize>(solver: &mut Solver<'_, W>, rule: Technique) -> Result<bool, Stopped> {
    let only = TechniqueSet::of(&[rule]);
    // A chain may not outlast the step before it, so these rules take one step at a time.
    let steps = match rule.level() {
        Some(3..) => solver.finder.simplest(&solver.position, only)?.into_iter().collect(),
        _ => solver.finder.all(&solver.position, only)?,
    };
    let found_any = !steps.is_empty();
    for mut step in steps {
        let is_open = |c: &Candidate| solver.position.candidates(c.cell).contains(c.value);
        step.placements.retain(is_open);
        step.eliminations.retain(is_open);
        if !step.placements.is_empty() || !step.eliminations.is_empty() {
            solver.make(step)?;
        }
    }
    Ok(found_any)
}
