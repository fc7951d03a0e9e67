//! A relation on a few cells, as the list of its tuples. A candidate stays exactly when some tuple
//! of candidates holds it, so nothing more can be removed by this relation alone.

use std::{collections::HashMap, sync::Arc};

use kagiru_model::{Constraint, Layout, Relation, Value, ValueSet};

use super::{Contradiction, Propagator};

/// 64 tuples: for each place and value, the bits of those that have the value there.
type Page = Vec<[u64; 64]>;

pub(super) struct Table {
    pages: Arc<[Page]>,
    supported: Vec<ValueSet>,
}

/// The tables made so far, by relation and by which pairs of cells must differ.
#[derive(Default)]
pub(super) struct Tables(HashMap<(Relation, Vec<bool>), Arc<[Page]>>);

impl Tables {
    /// The table of a constraint. It leaves out tuples that repeat a value in cells that differ.
    pub fn of(&mut self, constraint: &Constraint, layout: &Layout) -> Table {
        let cells = &constraint.cells;
        let are_peers = |&a| cells.iter().map(move |b| layout.peers(a).binary_search(b).is_ok());
        let key = (constraint.relation.clone(), cells.iter().flat_map(are_peers).collect());
        let pages = self.0.entry(key).or_insert_with_key(|(relation, differ)| {
            let mut tuples: Vec<Vec<Value>> = vec![Vec::new()];
            for differ in differ.chunks(cells.len()) {
                let extend = |tuple: &Vec<Value>| -> Vec<_> {
                    let used = tuple.iter().zip(differ).filter(|(_, differs)| **differs);
                    let free = layout.values().all() - used.map(|(&value, _)| value).collect();
                    free.into_iter().map(|value| [&tuple[..], &[value]].concat()).collect()
                };
                tuples = tuples.iter().flat_map(extend).collect();
            }
            let number = |&value: &Value| layout.values().number(value);
            tuples.retain(|tuple| {
                relation.holds(&tuple.iter().map(number).collect::<Vec<_>>(), layout.values())
            });
            tuples.chunks(64).map(page).collect()
        });
        Table { pages: pages.clone(), supported: vec![ValueSet::EMPTY; cells.len()] }
    }
}

fn page(tuples: &[Vec<Value>]) -> Page {
    let mut page = vec![[0; 64]; tuples[0].len()];
    for (bit, tuple) in tuples.iter().enumerate() {
        for (holders, value) in page.iter_mut().zip(tuple) {
            holders[value.index()] |= 1 << bit;
        }
    }
    page
}

/// The tuples of a page that lie within the candidates.
fn live_tuples(page: &Page, domains: &[ValueSet]) -> u64 {
    page.iter().zip(domains).fold(u64::MAX, |live, (holders, domain)| {
        live & domain.into_iter().fold(0, |any, value| any | holders[value.index()])
    })
}

impl Table {
    fn find_supported(&mut self, domains: &[ValueSet]) {
        self.supported.fill(ValueSet::EMPTY);
        for page in self.pages.iter() {
            let live = live_tuples(page, domains);
            for ((supported, holders), &domain) in self.supported.iter_mut().zip(page).zip(domains)
            {
                *supported |=
                    domain.into_iter().filter(|v| holders[v.index()] & live != 0).collect();
            }
        }
    }
}

impl Propagator for Table {
    fn propagate(&mut self, domains: &mut [ValueSet]) -> Result<(), Contradiction> {
        self.find_supported(domains);
        domains.copy_from_slice(&self.supported);
        if domains[0].is_empty() { Err(Contradiction) } else { Ok(()) }
    }

    fn explain(&mut self, domains: &mut [ValueSet], all: ValueSet) {
        for place in 0..domains.len() {
            domains[place] = all;
            self.find_supported(domains);
            domains[place] = all - self.supported[place];
        }
    }
}

#[cfg(test)]
mod tests {
    use kagiru_model::{Rule, Shape};

    use super::*;
    use crate::propagator::testing::assert_exact;

    #[test]
    fn magic_lines_are_propagated_exactly() {
        for rule in [Rule::ModularMagic, Rule::SemiMagic] {
            let layout = Layout::sudoku(Shape::CLASSIC, vec![rule.clone()]).unwrap();
            let mut table = Tables::default().of(&layout.constraints()[0], &layout);
            assert_exact(&mut table, 3, layout.values().all(), &|tuple| {
                let [a, b, c] = [0, 1, 2].map(|place| tuple[place].index());
                let fits =
                    if rule == Rule::SemiMagic { a + b + c == 12 } else { (a + b + c) % 9 == 0 };
                fits && a != b && a != c && b != c
            });
        }
    }

    #[test]
    fn a_table_of_several_pages_allows_repeats_in_cells_that_are_no_peers() {
        let layout = Layout::classic();
        let cells = [0, 12, 24, 28].map(kagiru_model::Cell::new).to_vec();
        let constraint = Constraint { rule: "sum", source: 0, cells, relation: Relation::Sum(14) };
        let mut table = Tables::default().of(&constraint, &layout);
        assert_exact(&mut table, 4, layout.values().all(), &|tuple| {
            tuple.iter().map(|value| value.index() + 1).sum::<usize>() == 14
        });
    }
}
