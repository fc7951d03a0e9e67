//! The sums that follow from the clues, and are worth propagating beside them.

use kagiru_model::{Cell, Relation, ValueSet, implied_sums};

use super::Builder;
use crate::propagator::cliques;

/// The most cells of an implied sum. Above the second number, or the third if its cells all differ, it
/// is added only for a cell that is in few shorter ones.
const LONGEST_SUM: usize = 8;
const SHORT_SUM: usize = 5;
const SHORT_CAGE: usize = 6;
const FEW_SUMS: usize = 2;

impl Builder<'_> {
    /// Sums that may repeat values, such as little killers, are bounded more tightly together where
    /// they run through the same houses and are both above or both below their mean.
    pub(super) fn add_joint_sums(&mut self) {
        /// The sums that are tried, and their cells.
        const MOST: usize = 16;
        let groups = |cells: &[Cell]| {
            cliques(cells.len(), &|a, b| self.differences.has(cells[a], cells[b])).len()
        };
        let sums =
            self.layout.constraints().iter().filter_map(|constraint| match constraint.relation {
                Relation::Sum(total)
                    if (3..=MOST).contains(&constraint.cells.len())
                        && (self.is_on)(Some(constraint.source)) =>
                {
                    Some((&constraint.cells[..], total))
                }
                _ => None,
            });
        let is_high = |&(cells, total): &(&[Cell], usize)| {
            2 * total > cells.len() * (self.range.first() + self.range.last())
        };
        let (sums, mut joint) = (Vec::from_iter(sums.take(MOST)), Vec::new());
        for first in &sums {
            let (mut cells, mut total) = (first.0.to_vec(), first.1);
            while cells.len() < 2 * MOST {
                let others = sums.iter().filter(|other| {
                    is_high(other) == is_high(first)
                        && !other.0.iter().any(|cell| cells.contains(cell))
                });
                let before = groups(&cells);
                let saving = |other: &[Cell]| {
                    (before + groups(other)).saturating_sub(groups(&[&cells[..], other].concat()))
                };
                let Some((1.., other)) =
                    others.map(|other| (saving(other.0), other)).max_by_key(|pair| pair.0)
                else {
                    break;
                };
                cells.extend(other.0);
                cells.sort_unstable();
                total += other.1;
                joint.push((cells.clone(), total));
            }
        }
        joint.sort_unstable();
        joint.dedup();
        joint.iter().for_each(|(cells, total)| self.add(cells, &Relation::Sum(*total), true));
    }

    /// The rule of 45, the shortest sums first.
    pub(super) fn add_implied_sums(&mut self) {
        let (layout, mut uses) = (self.layout, vec![0; self.domains.len()]);
        let mut sums = implied_sums(layout, LONGEST_SUM);
        sums.sort_by_key(|sum| sum.terms.len());
        for sum in sums {
            let houses = sum.houses.iter().map(|&house| layout.houses()[house].source);
            let clues = sum.clues.iter().map(|&(clue, _)| Some(layout.constraints()[clue].source));
            if !houses.chain(clues).all(self.is_on) {
                continue;
            }
            let (cells, coefficients): (Vec<Cell>, Vec<i64>) = sum.terms.into_iter().unzip();
            if cells.is_empty() {
                self.domains[0] = ValueSet::EMPTY;
                return;
            }
            let is_cage = cells.iter().zip(&coefficients).all(|(&a, &times)| {
                times == coefficients[0]
                    && cells.iter().all(|&b| a == b || self.differences.has(a, b))
            });
            if cells.len() > if is_cage { SHORT_CAGE } else { SHORT_SUM }
                && cells.iter().all(|cell| uses[cell.index()] >= FEW_SUMS)
            {
                continue;
            }
            cells.iter().for_each(|c| uses[c.index()] += 1);
            self.add(&cells, &Relation::Linear { coefficients, total: sum.total }, true);
        }
    }
}
