//! Eppstein's solver: sweep the grid with each rule in turn, and start again after any success.
//!
//! His score counts the rules that were used, so it matters how much one sweep does: what it
//! leaves is often taken by a simpler rule.

use std::collections::BTreeMap;

use kagiru_model::{Cell, Stopped, ValueSet};

use super::{Singles, Solver};
use crate::{
    Candidate, Node, Pattern, Step, Technique, TechniqueSet, cells::Cells, geometry::Geometry,
};

/// If it `skims`, the singles come in bulk.
pub(super) fn solve<const W: usize>(
    solver: &mut Solver<'_, W>,
    skims: bool,
) -> Result<(), Stopped> {
    let mut rules: Vec<_> = solver.techniques.iter().collect();
    rules.sort_by_key(|rule| rule.level().unwrap_or(1));
    'restart: while !solver.position.open.is_empty() {
        solver.control.poll()?;
        for &rule in &rules {
            let has_made_any = match rule {
                Technique::Locate if skims => solver.fill_singles(rule, Singles::Hidden),
                Technique::Eliminate if skims => solver.fill_singles(rule, Singles::Naked),
                _ => sweep(solver, rule)?,
            };
            if has_made_any {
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
    let mut steps = match rule {
        Technique::Repeat | Technique::Conflict | Technique::TwoSat => {
            solver.finder.simplest(&solver.position, only)?.into_iter().collect()
        }
        _ => solver.finder.all(&solver.position, only)?,
    };
    match rule {
        Technique::Subproblem => keep_first_unit(&mut steps, &solver.position.geometry),
        Technique::Bilocal => skip_crossings(&mut steps),
        _ => {}
    }
    let mut has_made_any = false;
    for mut step in steps {
        let is_open = |c: &Candidate| solver.position.candidates(c.cell).contains(c.value);
        step.placements.retain(is_open);
        step.eliminations.retain(is_open);
        // A chain that has lost a node is a row of singles, which reach the same conclusion.
        let is_whole = nodes(&step)
            .all(|node| Candidate::each(node.cells.clone(), node.value).all(|c| is_open(&c)));
        if is_whole && !(step.placements.is_empty() && step.eliminations.is_empty()) {
            solver.make(step)?;
            has_made_any = true;
        }
    }
    Ok(has_made_any)
}

fn nodes(step: &Step) -> impl Iterator<Item = &Node> {
    let chains = if let Pattern::Chains(chains) = &step.pattern { &chains[..] } else { &[] };
    chains.iter().flat_map(|chain| &chain.nodes)
}

/// One unit is cleared at a time: boxes, rows and then columns, each in the order 1, 4, 7, 2 and
/// so on.
fn keep_first_unit<const W: usize>(steps: &mut Vec<Step>, geometry: &Geometry<W>) {
    let stride = geometry.layout.values().count().isqrt();
    let rank = |step: &Step| {
        let Pattern::NakedSet(set) = &step.pattern else { return None };
        let victims = step.eliminations.iter().map(|victim| victim.cell);
        let cells: Cells<W> = set.cells.iter().copied().chain(victims).collect();
        let rank = |unit: usize| {
            let index = geometry.layout.units()[unit].index;
            (geometry.directions[unit].map(|way| way as u8), index % stride, index, unit)
        };
        geometry.units_around(cells).map(rank).min()
    };
    let first = steps.iter().map(rank).min();
    steps.retain(|step| Some(rank(step)) == first);
}

/// A cell that cycles pass with more than two values is left to the rule `repeat`.
fn skip_crossings(steps: &mut [Step]) {
    let mut values = BTreeMap::<Cell, ValueSet>::new();
    for node in steps.iter().flat_map(nodes) {
        node.cells.iter().for_each(|&cell| values.entry(cell).or_default().insert(node.value));
    }
    let is_plain = |victim: &Candidate| values.get(&victim.cell).is_none_or(|set| set.len() <= 2);
    steps.iter_mut().for_each(|step| step.eliminations.retain(is_plain));
}
