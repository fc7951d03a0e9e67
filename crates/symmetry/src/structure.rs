//! What a layout demands, without names, order or repetition. A transformation keeps the rules
//! if it keeps this.

use std::{collections::BTreeSet, hash::Hasher};

use kagiru_model::{Cell, Constraint, Layout, Relation, UnitKind, Value};
use siphasher::sip128::{Hasher128, SipHasher13};

use crate::{Transform, transform::invert};

/// The most ways to fill a constraint's cells that are tried. Past it, no value is relabelled.
const MOST_FILLINGS: usize = 1 << 12;

/// What a cell is to a constraint. Cells of one role can change places.
pub(crate) type Role = i64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Structure {
    /// The sets of cells that differ, apart from lines and from those that lie within another.
    pub units: BTreeSet<Vec<usize>>,
    pub constraints: BTreeSet<(Demand, Vec<(Role, usize)>)>,
    /// The values that meet each demand, or nothing if some demand has too many to list or
    /// depends on their order.
    pub fillings: Option<BTreeSet<(Demand, Vec<usize>)>>,
}

/// What a constraint asks, wherever it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Demand {
    /// A fingerprint of the relation, without what the roles say.
    relation: [u64; 2],
    cells: u32,
    are_distinct: bool,
}

impl Demand {
    fn of(constraint: &Constraint, layout: &Layout) -> Self {
        // Unlike `Hash`, text is the same on every machine.
        let text = match &constraint.relation {
            Relation::Linear { total, .. } => format!("linear {total}"),
            Relation::Pair(pairs) | Relation::AllPairs(pairs) => format!("{:?}", pairs.seconds),
            other => format!("{other:?}"),
        };
        let mut hasher = SipHasher13::new();
        hasher.write(text.as_bytes());
        let cells = &constraint.cells;
        let sees_all = |a: &Cell| cells.iter().all(|b| a == b || layout.peers(*a).contains(b));
        Self {
            relation: hasher.finish128().as_u64().into(),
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
            let (demand, roles) = (Demand::of(constraint, layout), roles(constraint));
            let cells = constraint.cells.iter().map(|cell| cell.index());
            constraints.insert((demand, sorted(roles.iter().copied().zip(cells.clone()))));
            if matches!(constraint.relation, Relation::Sandwich(_)) {
                constraints.insert((demand, sorted(roles.iter().copied().zip(cells.rev()))));
            }
            if roles.iter().any(|&role| role != 0) {
                fillings = None;
            } else if demands.insert(demand) {
                fillings = fillings.and_then(|mut all| {
                    let lists = demand.fillings(&constraint.relation, layout)?;
                    all.extend(lists.into_iter().map(|list| (demand, list)));
                    Some(all)
                });
            }
        }
        Self { units: essential_units(layout), constraints, fillings }
    }

    /// Whether `transform` turns this into `image`.
    pub fn becomes(&self, image: &Self, transform: &Transform) -> bool {
        let (targets, labels) = (invert(&transform.sources()), &transform.labels);
        let moved = |list: &[usize], map: &[usize]| sorted(list.iter().map(|&item| map[item]));
        let constraints = self.constraints.iter().map(|(demand, cells)| {
            (*demand, sorted(cells.iter().map(|&(role, cell)| (role, targets[cell]))))
        });
        let carried = Self {
            units: self.units.iter().map(|unit| moved(unit, &targets)).collect(),
            constraints: constraints.collect(),
            fillings: self.fillings.as_ref().map(|fillings| {
                fillings.iter().map(|(demand, list)| (*demand, moved(list, labels))).collect()
            }),
        };
        carried == *image && (self.fillings.is_some() || labels.is_sorted())
    }
}

/// All are 0 if the order of the cells does not matter. For a relation that is not known here,
/// each cell has a role of its own, which is always safe.
fn roles(constraint: &Constraint) -> Vec<Role> {
    use Relation::*;
    let last = constraint.cells.len() as Role - 1;
    let each = |role: &dyn Fn(Role) -> Role| (0..=last).map(role).collect();
    match &constraint.relation {
        Sum(_) | SumMultipleOf(_) | Cage(_) | Among(_) | Count(_) | SelfCount | Run => each(&|_| 0),
        Pair(pairs) | AllPairs(pairs) if pairs.firsts == pairs.seconds => each(&|_| 0),
        Linear { coefficients, .. } => coefficients.clone(),
        DistinctCount => each(&|place| place.min(1)),
        Between | Lockout(_) => each(&|place| place.min(last - place).min(1)),
        _ => each(&|place| place),
    }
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

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items
}
