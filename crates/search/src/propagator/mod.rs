//! The contract between the engine and the rules that are more than differences.
//!
//! A new [`Relation`] needs one file here and one line in [`for_layout`].

mod all_different;
mod plain;
mod table;

use kagiru_model::{Cell, Layout, Relation, Unit, ValueSet};

pub(crate) use all_different::AllDifferent;
use table::Tables;

/// The candidates leave no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Contradiction;

/// Reasons about the candidates of a few cells. It sees a copy of them, in the order of its
/// scope, and knows nothing of the search. It should not allocate.
pub(crate) trait Propagator: Send {
    /// Removes candidates that are in no solution of its rule. It may miss some, but it must
    /// fail when each cell has one candidate and those break the rule. It is not called again for
    /// its own removals.
    fn propagate(&mut self, domains: &mut [ValueSet]) -> Result<(), Contradiction>;

    /// Given candidates that hold no solution of its rule, adds as many values as it can while
    /// that stays so. The values still missing are the reason, so each one added makes a learnt
    /// clause shorter. To explain a removal, the engine passes that cell with that value alone.
    fn explain(&mut self, _domains: &mut [ValueSet], _all: ValueSet) {}
}

/// A propagator and its cells.
pub(crate) struct Scoped {
    pub cells: Vec<Cell>,
    pub propagator: Box<dyn Propagator>,
}

impl Scoped {
    /// The matching of a unit's cells to values.
    pub fn matching(unit: &Unit) -> Self {
        Self { cells: unit.cells.clone(), propagator: Box::new(AllDifferent::new()) }
    }
}

/// A propagator for each constraint of a layout, and for each group: with no hidden singles, a
/// group has nothing else to tell that it is short of values.
pub(crate) fn for_layout(layout: &Layout) -> Vec<Scoped> {
    let mut tables = Tables::default();
    let scoped = layout.constraints().iter().map(|constraint| {
        let fillings = layout.values().count().saturating_pow(constraint.cells.len() as u32);
        let propagator: Box<dyn Propagator> = match &constraint.relation {
            Relation::Sum(_)
            | Relation::SumMultipleOf(_)
            | Relation::Cage(_)
            | Relation::Pair(_)
                if fillings < 100_000 =>
            {
                Box::new(tables.of(constraint, layout))
            }
            relation => {
                Box::new(plain::Plain { relation: relation.clone(), range: layout.values() })
            }
        };
        Scoped { cells: constraint.cells.clone(), propagator }
    });
    scoped.chain(layout.groups().iter().map(Scoped::matching)).collect()
}

#[cfg(test)]
pub(crate) mod testing {
    use kagiru_model::{Random, Value};

    use super::*;

    /// The candidates that are in some tuple of `domains` that `holds`.
    fn supported(domains: &[ValueSet], holds: &dyn Fn(&[Value]) -> bool) -> Vec<ValueSet> {
        let mut tuples = vec![Vec::new()];
        for &domain in domains {
            let extend = |tuple: &Vec<Value>| -> Vec<_> {
                domain.into_iter().map(|value| [&tuple[..], &[value]].concat()).collect()
            };
            tuples = tuples.iter().flat_map(extend).collect();
        }
        tuples.retain(|tuple| holds(tuple));
        (0..domains.len()).map(|place| tuples.iter().map(|tuple| tuple[place]).collect()).collect()
    }

    /// Checks against brute force that a propagator removes all that it could, and that its
    /// explanations hold and are wider than what it was given at least sometimes.
    pub fn assert_exact(
        propagator: &mut dyn Propagator,
        cells: usize,
        all: ValueSet,
        holds: &dyn Fn(&[Value]) -> bool,
    ) {
        let (mut random, mut widened) = (Random::new(1), 0);
        for _ in 0..500 {
            let mut draw =
                || all & ValueSet::from_bits(random.bits() | 1 << random.below(all.len()));
            let sparse = |_| Some(draw() & draw()).filter(|set| !set.is_empty()).unwrap_or(all);
            let domains: Vec<ValueSet> = (0..cells).map(sparse).collect();
            let (expected, mut narrowed) = (supported(&domains, holds), domains.clone());
            match propagator.propagate(&mut narrowed) {
                Ok(()) => assert_eq!(narrowed, expected),
                Err(Contradiction) => assert!(expected[0].is_empty(), "{domains:?}"),
            }
            for place in 0..cells {
                let Some(removed) = (domains[place] - expected[place]).lowest() else { continue };
                let mut reason = domains.clone();
                reason[place] = ValueSet::only(removed);
                let before = reason.clone();
                propagator.explain(&mut reason, all);
                assert!(supported(&reason, holds)[0].is_empty(), "{reason:?}");
                widened += usize::from(reason != before);
            }
        }
        assert!(widened > 0);
    }
}
