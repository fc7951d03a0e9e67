//! What a layout demands, without names, order or repetition. A transformation keeps the rules
//! if it keeps this.

use std::{collections::BTreeSet, hash::Hash};

use kagiru_model::{Cell, Constraint, Layout, Relation, UnitKind, Value};
use siphasher::sip128::{Hasher128, SipHasher13};

use crate::{Transform, transform::invert};

/// The most ways to fill a constraint's cells that are tried. Past it, no value is relabelled.
const MOST_FILLINGS: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Structure {
    /// The sets of cells that differ, apart from lines and from those that lie within another.
    pub units: BTreeSet<Vec<usize>>,
    pub constraints: BTreeSet<(Demand, Vec<usize>)>,
    /// The values that meet each demand, or nothing if some demand has too many to list.
    pub fillings: Option<BTreeSet<(Demand, Vec<usize>)>>,
}

/// What a constraint asks, wherever it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Demand {
    relation: (u8, u128),
    /// Which of its cells are marked out, if their order matters.
    role: Option<i64>,
    cells: u32,
    are_distinct: bool,
}

impl Demand {
    fn of(constraint: &Constraint, layout: &Layout) -> Self {
        let relation = match &constraint.relation {
            Relation::Sum(total) => (0, *total as u128),
            Relation::SumMultipleOf(modulus) => (1, *modulus as u128),
            Relation::Linear { total, .. } => (2, *total as u128),
            other => (3, fingerprint(other)),
        };
        let cells = &constraint.cells;
        let sees_all = |a: &Cell| cells.iter().all(|b| a == b || layout.peers(*a).contains(b));
        Self {
            relation,
            role: None,
            cells: cells.len() as u32,
            are_distinct: cells.iter().all(sees_all),
        }
    }

    /// Each sorted list of values that meets it.
    fn fillings(self, relation: &Relation, layout: &Layout) -> Option<Vec<Vec<usize>>> {
        let (values, mut lists) = (layout.values(), vec![Vec::new()]);
        for _ in 0..self.cells {
            let longer = |list: &Vec<usize>| {
                let lowest = list.last().map_or(0, |last| last + usize::from(self.are_distinct));
                Vec::from_iter((lowest..values.count()).map(|next| [&list[..], &[next]].concat()))
            };
            lists = lists.iter().flat_map(longer).take(MOST_FILLINGS + 1).collect();
            if lists.len() > MOST_FILLINGS {
                return None;
            }
        }
        let number = |&index: &usize| values.number(Value::new(index));
        lists.retain(|list| relation.holds(&Vec::from_iter(list.iter().map(number)), values));
        Some(lists)
    }
}

impl Structure {
    pub fn of(layout: &Layout) -> Self {
        let (mut constraints, mut demands) = (BTreeSet::new(), BTreeSet::new());
        let mut fillings = Some(BTreeSet::new());
        for constraint in layout.constraints() {
            let demand = Demand::of(constraint, layout);
            if let Some(roles) = roles(constraint) {
                // The cells of one role stand twice in its list.
                for &role in &roles {
                    let marked =
                        constraint.cells.iter().zip(&roles).filter(|(_, own)| **own == role);
                    let cells = constraint.cells.iter().chain(marked.map(|(cell, _)| cell));
                    let cells = sorted(cells.map(|cell| cell.index()));
                    constraints.insert((Demand { role: Some(role), ..demand }, cells));
                }
                fillings = None;
                continue;
            }
            constraints.insert((demand, indices(&constraint.cells)));
            if demands.insert(demand) {
                let lists = demand.fillings(&constraint.relation, layout);
                fillings = fillings.zip(lists).map(|(mut all, lists)| {
                    all.extend(lists.into_iter().map(|list| (demand, list)));
                    all
                });
            }
        }
        Self { units: essential_units(layout), constraints, fillings }
    }

    /// Whether `transform` turns this into `image`.
    pub fn becomes(&self, image: &Self, transform: &Transform) -> bool {
        let (targets, labels) = (invert(&transform.sources()), &transform.labels);
        let moved = |list: &[usize], map: &[usize]| sorted(list.iter().map(|&item| map[item]));
        let all_moved = |lists: &BTreeSet<(Demand, Vec<usize>)>, map: &[usize]| {
            lists.iter().map(|(demand, list)| (*demand, moved(list, map))).collect()
        };
        let carried = Self {
            units: self.units.iter().map(|unit| moved(unit, &targets)).collect(),
            constraints: all_moved(&self.constraints, &targets),
            fillings: self.fillings.as_ref().map(|fillings| all_moved(fillings, labels)),
        };
        carried == *image && (self.fillings.is_some() || labels.is_sorted())
    }
}

/// What each cell is to a relation that depends on their order.
fn roles(constraint: &Constraint) -> Option<Vec<i64>> {
    match &constraint.relation {
        Relation::Sum(_)
        | Relation::SumMultipleOf(_)
        | Relation::Cage(_)
        | Relation::Among(_)
        | Relation::Count(_)
        | Relation::SelfCount
        | Relation::Run => None,
        Relation::Pair(pairs) | Relation::AllPairs(pairs) if pairs.firsts == pairs.seconds => None,
        Relation::Linear { coefficients, .. } => Some(coefficients.clone()),
        _ => Some((0..constraint.cells.len() as i64).collect()),
    }
}

fn fingerprint(data: impl Hash) -> u128 {
    let mut hasher = SipHasher13::new();
    data.hash(&mut hasher);
    hasher.finish128().as_u128()
}

fn essential_units(layout: &Layout) -> BTreeSet<Vec<usize>> {
    let is_line = |kind| matches!(kind, UnitKind::Row | UnitKind::Column | UnitKind::Pillar);
    let units = layout.units().iter().map(|unit| (is_line(unit.kind), indices(&unit.cells)));
    let pairs = layout.differences().iter().map(|pair| (false, indices(&pair.cells)));
    let mut all: Vec<_> = units.chain(pairs).filter(|(_, cells)| cells.len() > 1).collect();
    all.sort_by_key(|(is_line, cells)| std::cmp::Reverse((cells.len(), *is_line)));

    let mut kept_by_cell = vec![Vec::<&[usize]>::new(); layout.board().cell_count()];
    let mut essential = BTreeSet::new();
    for (is_line, cells) in &all {
        let holds_all = |unit: &&[usize]| cells.iter().all(|cell| unit.binary_search(cell).is_ok());
        if !kept_by_cell[cells[0]].iter().any(holds_all) {
            cells.iter().for_each(|&cell| kept_by_cell[cell].push(cells));
            if !is_line {
                essential.insert(cells.clone());
            }
        }
    }
    essential
}

fn indices(cells: &[Cell]) -> Vec<usize> {
    sorted(cells.iter().map(|cell| cell.index()))
}

fn sorted(items: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut items: Vec<usize> = items.collect();
    items.sort_unstable();
    items
}
