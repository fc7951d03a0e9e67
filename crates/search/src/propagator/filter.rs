//! One relation's propagator on its own, for reasoning outside a search.

use std::sync::{Mutex, PoisonError};

use kagiru_model::{Cell, Layout, Relation, ValueSet};

use super::{Propagator, Scope};

/// Narrows the candidates of some cells by one relation.
pub struct Filter {
    /// It is never locked, and only lets whatever holds a filter be `Sync`.
    propagator: Mutex<Box<dyn Propagator>>,
}

impl Filter {
    /// The filter of a relation on these cells of `layout`.
    pub fn new(layout: &Layout, cells: &[Cell], relation: &Relation) -> Self {
        let differ = |a: usize, b: usize| layout.peers(cells[a]).binary_search(&cells[b]).is_ok();
        let scope = Scope { size: cells.len(), range: layout.values(), differ: &differ };
        Self { propagator: Mutex::new(scope.propagator(relation)) }
    }

    /// Removes options that no filling uses, though perhaps not all of them. It returns `false` if
    /// it finds that there is no filling, as it always does once each cell has one option.
    pub fn narrow(&mut self, options: &mut [ValueSet]) -> bool {
        let size = |options: &[ValueSet]| options.iter().map(|set| set.len()).sum::<usize>();
        let propagator = self.propagator.get_mut().unwrap_or_else(PoisonError::into_inner);
        while !options.contains(&ValueSet::EMPTY) {
            let before = size(options);
            if propagator.propagate(options).is_err() {
                return false;
            }
            if size(options) == before {
                return true;
            }
        }
        false
    }
}
