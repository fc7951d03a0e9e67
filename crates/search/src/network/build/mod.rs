//! Turns a layout's demands into variables and propagators, and adds what they imply.

mod sums;

use kagiru_model::{Cell, Layout, Relation, UnitKind, ValueRange, ValueSet};

use super::{
    rule::{Rule, Tier},
    store::Variable,
};
use crate::propagator::{AllDifferent, Combination, Overlap, Propagator, Scope, Sets};

/// A cage is tied to a house that has all its cells but so many.
const MOST_OUTSIDE: usize = 1;

/// What propagates, before any search.
pub(super) struct Network {
    pub domains: Vec<ValueSet>,
    pub peers: Vec<Vec<u16>>,
    /// The cells of each house, one house after another.
    pub houses: Vec<u16>,
    pub rules: Vec<Rule>,
}

/// Which pairs of cells differ, a row of bits for each cell.
struct Differences {
    words: usize,
    bits: Vec<u64>,
}

impl Differences {
    fn add(&mut self, cells: &[Cell]) {
        for a in cells {
            let row = &mut self.bits[a.index() * self.words..];
            cells.iter().for_each(|b| row[b.index() / 64] |= u64::from(a != b) << (b.index() % 64));
        }
    }

    fn has(&self, a: Cell, b: Cell) -> bool {
        self.bits[a.index() * self.words + b.index() / 64] >> (b.index() % 64) & 1 == 1
    }

    fn lists(&self) -> Vec<Vec<u16>> {
        let list = |row: &[u64]| {
            let mut list = Vec::with_capacity(32);
            for (word, &bits) in row.iter().enumerate() {
                list.extend(
                    ValueSet::from_bits(bits)
                        .into_iter()
                        .map(|bit| (64 * word + bit.index()) as u16),
                );
            }
            list
        };
        self.bits.chunks(self.words).map(list).collect()
    }
}

struct Builder<'a> {
    layout: &'a Layout,
    range: ValueRange,
    is_on: &'a dyn Fn(Option<usize>) -> bool,
    differences: Differences,
    domains: Vec<ValueSet>,
    rules: Vec<Rule>,
    /// The cells of each choice of a set.
    chosen: Vec<Vec<Cell>>,
}

impl Network {
    /// Leaves out the rules of the setup whose places are listed in `off`.
    pub fn new(layout: &Layout, domains: Vec<ValueSet>, off: &[usize]) -> Self {
        let is_on =
            |source: Option<usize>| source.is_none_or(|source| off.binary_search(&source).is_err());
        let words = domains.len().div_ceil(64);
        let mut differences = Differences { words, bits: vec![0; words * domains.len()] };
        let units = layout.units().iter().filter(|unit| is_on(unit.source));
        units.for_each(|unit| differences.add(&unit.cells));
        let pairs = layout.differences().iter().filter(|pair| is_on(Some(pair.source)));
        pairs.for_each(|pair| differences.add(&pair.cells));
        let peers = differences.lists();

        let (range, constraints) =
            (layout.values(), layout.constraints().iter().filter(|c| is_on(Some(c.source))));
        for constraint in constraints.clone() {
            if let Relation::Pair(pairs) | Relation::AllPairs(pairs) = &constraint.relation
                && range.all().into_iter().all(|value| !pairs.allows(value, value))
            {
                differences.add(&constraint.cells);
            }
        }
        let mut builder = Builder {
            layout,
            range,
            is_on: &is_on,
            differences,
            domains,
            rules: Vec::new(),
            chosen: Vec::new(),
        };
        constraints
            .for_each(|constraint| builder.add(&constraint.cells, &constraint.relation, false));
        builder.add_matchings();
        builder.add_intersections();
        builder.add_implied_sums();
        builder.add_joint_sums();

        let Builder { domains, mut rules, .. } = builder;
        rules.sort_by_key(|rule| rule.tier);
        let houses = layout.houses().iter().filter(|house| is_on(house.source));
        let houses =
            houses.flat_map(|house| &house.cells).map(|cell| cell.index() as u16).collect();
        Self { domains, peers, houses, rules }
    }
}

fn variables(cells: &[Cell]) -> impl Iterator<Item = Variable> + Clone {
    cells.iter().map(|cell| cell.index())
}

impl Builder<'_> {
    fn push(
        &mut self,
        scope: impl Iterator<Item = Variable>,
        propagator: Box<dyn Propagator>,
        tier: Tier,
    ) {
        self.rules.push(Rule::new(
            scope.map(|variable| variable as u32).collect(),
            propagator,
            tier,
        ));
    }

    fn add(&mut self, cells: &[Cell], relation: &Relation, is_implied: bool) {
        let differ = |a: usize, b: usize| self.differences.has(cells[a], cells[b]);
        let scope = Scope { size: cells.len(), range: self.range, differ: &differ };
        if let Some(sets) = scope.sets(relation).filter(|sets| !sets.is_empty() && cells.len() > 1)
        {
            return self.add_choice(cells, sets);
        }
        let tier = match relation {
            _ if is_implied => Tier::Implied,
            Relation::Pair(_) | Relation::Among(_) => Tier::Pair,
            Relation::Any(_) | Relation::Automaton(_) | Relation::Sandwich(_) => Tier::Long,
            _ => Tier::Short,
        };
        let propagator = scope.propagator(relation);
        self.push(variables(cells), propagator, tier);
    }

    /// Adds a variable for the set that some cells hold, and ties it to them and to the houses.
    fn add_choice(&mut self, cells: &[Cell], sets: Sets) {
        let choice = self.domains.len();
        self.domains.push(ValueSet::first(sets.len()));
        let combination = Box::new(Combination::new(sets.clone(), cells.len()));
        self.push(variables(cells).chain([choice]), combination, Tier::Short);
        self.add_overlaps(cells, (choice, &sets), usize::MAX, MOST_OUTSIDE);
        self.chosen.push(cells.to_vec());
    }

    /// Ties a choice to each house before `end` that has several of its cells, and all but a few.
    fn add_overlaps(
        &mut self,
        cells: &[Cell],
        (choice, sets): (Variable, &Sets),
        end: usize,
        most_outside: usize,
    ) {
        let mut houses = Vec::from_iter(cells.iter().flat_map(|&cell| self.layout.houses_of(cell)));
        houses.retain(|&&house| (house as usize) < end);
        houses.sort_unstable();
        for shared in houses.chunk_by(|a, b| a == b) {
            let house = &self.layout.houses()[*shared[0] as usize];
            if shared.len() < 2
                || cells.len() - shared.len() > most_outside
                || !(self.is_on)(house.source)
            {
                continue;
            }
            let outside = variables(cells).filter(|&cell| !house.cells.contains(&Cell::new(cell)));
            let rest = variables(&house.cells).filter(|&cell| !cells.contains(&Cell::new(cell)));
            let overlap = Overlap::new(sets.clone(), cells.len() - shared.len(), self.range.all());
            self.push(
                [choice].into_iter().chain(outside).chain(rest),
                Box::new(overlap),
                Tier::Overlap,
            );
        }
    }

    /// Locked candidates between houses. A house is a cage that has only one set to choose.
    fn add_intersections(&mut self) {
        let (choice, sets) = (self.domains.len(), Sets::from([self.range.all()]));
        self.domains.push(ValueSet::first(1));
        for (index, house) in self.layout.houses().iter().enumerate() {
            if (self.is_on)(house.source) {
                self.add_overlaps(&house.cells, (choice, &sets), index, usize::MAX);
            }
        }
    }

    /// A choice of a set does as well as a matching, and so do the pairs along a line.
    fn add_matchings(&mut self) {
        for unit in self.layout.units().iter().filter(|unit| (self.is_on)(unit.source)) {
            if unit.cells.len() > 2
                && unit.kind != UnitKind::Line
                && !self.chosen.contains(&unit.cells)
            {
                // With no hidden singles, a group has nothing else to tell that it is short of values.
                let tier = if unit.cells.len() < self.range.count() {
                    Tier::Implied
                } else {
                    Tier::Matching
                };
                self.push(variables(&unit.cells), Box::new(AllDifferent::new()), tier);
            }
        }
    }
}
