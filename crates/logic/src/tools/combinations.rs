//! The ways to fill the cells of one constraint.

use kagiru_model::{Constraint, Layout, Value, ValueSet};

/// The most fillings to list. A constraint with more says nothing until its cells narrow down.
const MOST: usize = 20_000;

/// For each cell of `constraint`, those of its `options` that some valid filling uses.
pub fn supported(layout: &Layout, constraint: &Constraint, options: &[ValueSet]) -> Vec<ValueSet> {
    if options.iter().fold(1, |ways: usize, set| ways.saturating_mul(set.len())) > MOST {
        return options.to_vec();
    }
    let used = vec![ValueSet::EMPTY; options.len()];
    let mut filling =
        Filling { layout, constraint, options, used, values: vec![], numbers: vec![] };
    filling.extend();
    filling.used
}

struct Filling<'a> {
    layout: &'a Layout,
    constraint: &'a Constraint,
    options: &'a [ValueSet],
    used: Vec<ValueSet>,
    values: Vec<Value>,
    numbers: Vec<usize>,
}

impl Filling<'_> {
    fn extend(&mut self) {
        let (place, cells) = (self.values.len(), &self.constraint.cells);
        if place == cells.len() {
            if self.constraint.relation.holds(&self.numbers, self.layout.values()) {
                self.used.iter_mut().zip(&self.values).for_each(|(set, &value)| set.insert(value));
            }
            return;
        }
        let peers = self.layout.peers(cells[place]);
        let earlier = cells.iter().zip(&self.values);
        let taken = earlier.filter(|(cell, _)| peers.binary_search(cell).is_ok());
        for value in self.options[place] - taken.map(|(_, &value)| value).collect() {
            self.values.push(value);
            self.numbers.push(self.layout.values().number(value));
            self.extend();
            self.values.pop();
            self.numbers.pop();
        }
    }
}
