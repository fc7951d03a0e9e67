//! The sums that follow from the clues, and are worth propagating beside them.

use kagiru_model::{
    Cell, Constraint, Relation, UnitKind, ValueSet, implied_sums, implied_sums_of_runs,
};

use super::Builder;
use crate::propagator::{cliques, large_cliques};

/// The most cells of an implied sum. Above the second number, or the third if its cells all differ, it
/// is added only for a cell that is in no shorter one, or if its total is far from the mean.
const LONGEST_SUM: usize = 8;
const SHORT_SUM: usize = 4;
const SHORT_CAGE: usize = 6;

/// The same in a light plan.
const LONGEST_LIGHT_SUM: usize = 2;

/// The most cells of a sum that is joined to others.
const LONGEST_CLUE: usize = 16;

impl<'a> Builder<'a> {
    /// A long sum is only as tight as its groups of cells that differ are large. So its terms are put
    /// in the order of a good cover, which its propagator then finds.
    pub(super) fn add_clue(&mut self, clue: &Constraint) {
        let is_long =
            clue.cells.len() > LONGEST_CLUE && !matches!(clue.relation, Relation::Cage(_));
        let Some((terms, total)) = clue.equation().filter(|_| is_long) else {
            return self.add(&clue.cells, &clue.relation, false);
        };
        let terms = Vec::from_iter(terms);
        let are_alike = |a: usize, b: usize| {
            terms[a].1 == terms[b].1 && self.differences.has(terms[a].0.index(), terms[b].0.index())
        };
        let order = large_cliques(terms.len(), &are_alike).concat();
        let (cells, coefficients): (Vec<Cell>, _) = order.into_iter().map(|at| terms[at]).unzip();
        self.add(&cells, &Relation::Linear { coefficients, total }, false);
    }

    /// The cells and totals of the sums that may repeat values.
    fn plain_sums(&self) -> impl Iterator<Item = (&'a [Cell], usize)> {
        let clues = self.layout.constraints().iter().filter(|clue| (self.is_on)(Some(clue.source)));
        clues.filter_map(|clue| match clue.relation {
            Relation::Sum(total) => Some((&clue.cells[..], total)),
            _ => None,
        })
    }

    /// Sums that may repeat values, such as little killers, are bounded more tightly together where
    /// they run through the same houses and are both above or both below their mean.
    pub(super) fn add_joint_sums(&mut self) {
        const MAX_TRIED: usize = 16;
        let groups = |cells: &[Cell]| {
            cliques(cells.len(), &|a, b| self.differences.has(cells[a].index(), cells[b].index()))
                .len()
        };
        let sums = self.plain_sums().filter(|(cells, _)| (3..=LONGEST_CLUE).contains(&cells.len()));
        let is_high = |&(cells, total): &(&[Cell], usize)| {
            2 * total > cells.len() * (self.range.first() + self.range.last())
        };
        let sums = Vec::from_iter(sums.take(MAX_TRIED));
        let mut joint = Vec::new();
        for first in &sums {
            let mut cells = first.0.to_vec();
            let mut total = first.1;
            while cells.len() < 2 * LONGEST_CLUE {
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

    /// The rule of 45 with a diagonal as one more clue: where it and other sums cover the boxes that
    /// it crosses, what sticks out of those boxes has a known sum.
    pub(super) fn add_crossing_sums(&mut self) {
        let layout = self.layout;
        let of_house = self.range.numbers().sum::<usize>();
        let houses = layout.houses().iter().filter(|house| (self.is_on)(house.source));
        let boxes = Vec::from_iter(houses.clone().filter(|house| house.kind == UnitKind::Box));
        for diagonal in houses.filter(|house| house.kind == UnitKind::Diagonal) {
            let mut crossed = boxes.clone();
            crossed.retain(|house| house.cells.iter().any(|cell| diagonal.cells.contains(cell)));
            let inside = Vec::from_iter(crossed.iter().flat_map(|house| house.cells.to_vec()));
            let mut implied = diagonal.cells.to_vec();
            let mut total = of_house;
            let mut sums = Vec::from_iter(self.plain_sums());
            sums.sort_by_key(|(cells, _)| std::cmp::Reverse(cells.len()));
            for (cells, sum) in sums {
                if cells.iter().any(|cell| inside.contains(cell))
                    && !cells.iter().any(|cell| implied.contains(cell))
                {
                    implied.extend(cells);
                    total += sum;
                }
            }
            let (within, outies): (Vec<Cell>, Vec<Cell>) =
                implied.iter().partition(|cell| inside.contains(cell));
            if within.len() == inside.len()
                && (1..=LONGEST_CLUE).contains(&outies.len())
                && let Some(total) = total.checked_sub(of_house * crossed.len())
            {
                self.add(&outies, &Relation::Sum(total), true);
            }
        }
    }

    /// The rule of 45, the shortest sums first.
    pub(super) fn add_implied_sums(&mut self) {
        let layout = self.layout;
        let mut is_summed = vec![false; self.domains.len()];
        let mut sums = match self.is_light {
            true => implied_sums_of_runs(layout, LONGEST_LIGHT_SUM),
            false => implied_sums(layout, LONGEST_SUM),
        };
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
                    && cells.iter().all(|&b| a == b || self.differences.has(a.index(), b.index()))
            });
            let ends = (self.range.first() + self.range.last()) as i64;
            let off_mean = (2 * sum.total - ends * coefficients.iter().sum::<i64>()).unsigned_abs();
            let is_tight = 3 * off_mean as usize >= cells.len() * self.range.count();
            if cells.len() > if is_cage { SHORT_CAGE } else { SHORT_SUM }
                && !is_tight
                && cells.iter().all(|cell| is_summed[cell.index()])
            {
                continue;
            }
            cells.iter().for_each(|c| is_summed[c.index()] = true);
            self.add(&cells, &Relation::Linear { coefficients, total: sum.total }, true);
        }
    }
}
