//! The rule of 45: a house has a known sum, so what the clues leave of some houses has one too.

use std::collections::BTreeSet;

use crate::{Cell, Constraint, Layout, Relation, UnitKind};

/// The most rows or columns that are taken together.
const MAX_RUN: usize = 9;

/// Sets of boxes grow by one box at a time, while there are at most this many of one size.
const MAX_CLUSTERS: usize = 40;
const MAX_CLUSTER_SIZE: usize = 4;

/// An equation that holds in every solution: the sum of some houses, less that of some clues.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImpliedSum {
    /// Cells in order, each with a coefficient that is not 0. An innie has 1 and an outie -1.
    /// Others occur only with clues such as arrows.
    pub terms: Vec<(Cell, i64)>,
    /// What the products add up to. It is negative if there are only outies.
    pub total: i64,
    /// The places in [`Layout::houses`] of the houses, which share no cell.
    pub houses: Vec<usize>,
    /// The places in [`Layout::constraints`] of the clues, each with how often its equation is
    /// subtracted: 1, or -1 for an arrow that stands the other way round.
    pub clues: Vec<(usize, i64)>,
}

impl Constraint {
    /// Its cells with their coefficients, and their total, if it is a linear equation.
    pub fn equation(&self) -> Option<(impl Iterator<Item = (Cell, i64)> + Clone, i64)> {
        let (coefficients, total) = match &self.relation {
            Relation::Sum(total) | Relation::Cage(total) => (&[][..], *total as i64),
            Relation::Linear { coefficients, total } => (&coefficients[..], *total),
            _ => return None,
        };
        let coefficients = coefficients.iter().copied().chain(std::iter::repeat(1));
        Some((self.cells.iter().copied().zip(coefficients), total))
    }
}

/// The sums of at most `max_cells` cells that follow from single houses, runs of rows or columns,
/// and boxes that clues join. Each comes once, from the fewest houses, and those come first.
pub fn implied_sums(layout: &Layout, max_cells: usize) -> Vec<ImpliedSum> {
    derive_all(layout, max_cells, true)
}

/// The same without the sets of boxes, which take the longest to find.
pub fn implied_sums_of_runs(layout: &Layout, max_cells: usize) -> Vec<ImpliedSum> {
    derive_all(layout, max_cells, false)
}

fn derive_all(layout: &Layout, max_cells: usize, joins_boxes: bool) -> Vec<ImpliedSum> {
    let mut deriver = Deriver::new(layout, max_cells);
    if deriver.clues.is_empty() {
        return Vec::new();
    }
    let houses = layout.houses();
    for first in 0..houses.len() {
        let is_line = !matches!(houses[first].kind, UnitKind::Box | UnitKind::Region);
        let run = (first..houses.len()).take(if is_line { MAX_RUN } else { 1 });
        for house in run.take_while(|&house| houses[house].kind == houses[first].kind) {
            if !deriver.add_house(house) {
                break;
            }
            deriver.derive();
        }
        deriver.clear();
    }
    for cluster in if joins_boxes { deriver.clusters() } else { Vec::new() } {
        if cluster.iter().all(|&house| deriver.add_house(house)) {
            deriver.derive();
        }
        deriver.clear();
    }
    let mut sums = deriver.sums;
    sums.sort_by(|a, b| {
        (&a.terms, a.total, a.houses.len()).cmp(&(&b.terms, b.total, b.houses.len()))
    });
    sums.dedup_by(|a, b| (&a.terms, a.total) == (&b.terms, b.total));
    sums.sort_by_key(|sum| (sum.houses.len(), sum.terms.len()));
    sums
}

/// An equation whose coefficients are all 1 or -1.
struct Clue {
    place: usize,
    terms: Vec<(Cell, i64)>,
    total: i64,
}

struct Deriver<'a> {
    layout: &'a Layout,
    max_cells: usize,
    clues: Vec<Clue>,
    clues_by_cell: Vec<Vec<usize>>,
    /// Whether no cell is in two clues.
    are_apart: bool,
    /// The houses of the present region.
    houses: Vec<usize>,
    /// The clues that reach into it, and how many cells each clue has there.
    touching: Vec<usize>,
    cells_inside: Vec<usize>,
    /// The coefficient of each cell, and how many are not 0.
    weights: Vec<i64>,
    cell_count: usize,
    subtracted: Vec<(usize, i64)>,
    sums: Vec<ImpliedSum>,
}

impl<'a> Deriver<'a> {
    fn new(layout: &'a Layout, max_cells: usize) -> Self {
        let clue = |(place, constraint): (usize, &Constraint)| {
            let (terms, total) = constraint.equation()?;
            let is_plain = terms.clone().all(|(_, coefficient)| coefficient.abs() == 1);
            is_plain.then(|| Clue { place, terms: terms.collect(), total })
        };
        let clues = Vec::from_iter(layout.constraints().iter().enumerate().filter_map(clue));
        let mut clues_by_cell = vec![Vec::new(); layout.board().cell_count()];
        for (index, clue) in clues.iter().enumerate() {
            clue.terms.iter().for_each(|(cell, _)| clues_by_cell[cell.index()].push(index));
        }
        Self {
            layout,
            max_cells,
            are_apart: clues_by_cell.iter().all(|clues| clues.len() < 2),
            houses: Vec::new(),
            touching: Vec::new(),
            cells_inside: vec![0; clues.len()],
            weights: vec![0; clues_by_cell.len()],
            cell_count: 0,
            subtracted: Vec::new(),
            sums: Vec::new(),
            clues,
            clues_by_cell,
        }
    }

    /// Widens the region, unless the house overlaps it.
    fn add_house(&mut self, house: usize) -> bool {
        let cells = &self.layout.houses()[house].cells;
        if cells.iter().any(|cell| self.weights[cell.index()] != 0) {
            return false;
        }
        for cell in cells {
            self.weights[cell.index()] = 1;
            for &clue in &self.clues_by_cell[cell.index()] {
                self.touching.extend((self.cells_inside[clue] == 0).then_some(clue));
                self.cells_inside[clue] += 1;
            }
        }
        self.cell_count += cells.len();
        self.houses.push(house);
        true
    }

    fn clear(&mut self) {
        for house in self.houses.drain(..) {
            self.layout.houses()[house].cells.iter().for_each(|c| self.weights[c.index()] = 0);
        }
        self.touching.drain(..).for_each(|clue| self.cells_inside[clue] = 0);
        self.cell_count = 0;
    }

    /// Subtracts the clues inside the region, which leaves its innies; then those that lie mostly
    /// inside, which leaves the fewest cells; and then the rest, which may leave only outies.
    fn derive(&mut self) {
        let saving = |&clue: &usize| {
            (2 * self.cells_inside[clue]).saturating_sub(self.clues[clue].terms.len())
        };
        if self.are_apart
            && self.cell_count > self.max_cells + self.touching.iter().map(saving).sum::<usize>()
        {
            return;
        }
        for stage in 0..3 {
            let before = self.subtracted.len();
            for index in 0..self.touching.len() {
                let clue = self.touching[index];
                let inside = self.cells_inside[clue];
                let size = self.clues[clue].terms.len();
                if stage == usize::from(inside < size) + usize::from(2 * inside <= size) {
                    self.subtract_if_useful(clue, stage == 2);
                }
            }
            let is_useful = stage < 2 || self.weights.iter().all(|&weight| weight <= 0);
            if self.subtracted.len() > before && is_useful {
                self.record();
            }
        }
        while let Some((clue, times)) = self.subtracted.pop() {
            self.subtract(clue, -times);
        }
    }

    /// Subtracts a clue if that leaves fewer cells, or if `is_forced` and it cancels all that it
    /// has inside.
    fn subtract_if_useful(&mut self, clue: usize, is_forced: bool) {
        let terms = &self.clues[clue].terms;
        let count = |times: i64| {
            terms.iter().filter(|&&(cell, sign)| self.weights[cell.index()] == times * sign).count()
        };
        let added = count(0);
        let cancelled = count(1);
        let times = match () {
            () if cancelled > added || (is_forced && cancelled == self.cells_inside[clue]) => 1,
            () if count(-1) > added => -1,
            () => return,
        };
        self.subtract(clue, times);
        self.subtracted.push((clue, times));
    }

    fn subtract(&mut self, clue: usize, times: i64) {
        for &(cell, sign) in &self.clues[clue].terms {
            let weight = &mut self.weights[cell.index()];
            self.cell_count += usize::from(*weight == 0);
            *weight -= times * sign;
            self.cell_count -= usize::from(*weight == 0);
        }
    }

    /// An equation with no cells is kept only if it is false.
    fn record(&mut self) {
        if self.cell_count > self.max_cells {
            return;
        }
        let of_house = self.layout.values().numbers().sum::<usize>();
        let of_clues = self.subtracted.iter().map(|&(clue, times)| times * self.clues[clue].total);
        let total = (of_house * self.houses.len()) as i64 - of_clues.sum::<i64>();
        if self.cell_count > 0 || total != 0 {
            let mut terms = Vec::with_capacity(self.cell_count);
            let weights = self.layout.board().cells().zip(self.weights.iter().copied());
            terms.extend(weights.filter(|&(_, weight)| weight != 0));
            self.sums.push(ImpliedSum {
                terms,
                total,
                houses: self.houses.clone(),
                clues: self
                    .subtracted
                    .iter()
                    .map(|&(c, times)| (self.clues[c].place, times))
                    .collect(),
            });
        }
    }

    /// The sets of two or more boxes or regions that clues join.
    fn clusters(&self) -> Vec<Vec<usize>> {
        let houses = self.layout.houses();
        let is_box =
            |&house: &usize| matches!(houses[house].kind, UnitKind::Box | UnitKind::Region);
        let mut joined = vec![Vec::new(); houses.len()];
        for clue in &self.clues {
            let of_cells = clue.terms.iter().flat_map(|&(cell, _)| self.layout.houses_of(cell));
            let mut boxes = Vec::from_iter(of_cells.map(|&house| house as usize).filter(is_box));
            boxes.dedup();
            for pair in boxes.windows(2) {
                joined[pair[0]].push(pair[1]);
                joined[pair[1]].push(pair[0]);
            }
        }
        for others in &mut joined {
            others.sort_unstable();
            others.dedup();
        }
        let mut layer = Vec::from_iter((0..houses.len()).filter(is_box).map(|house| vec![house]));
        let mut all = Vec::new();
        for _ in 1..MAX_CLUSTER_SIZE {
            let mut larger = BTreeSet::new();
            for cluster in &layer {
                for &other in cluster.iter().flat_map(|&house| &joined[house]) {
                    if let Err(at) = cluster.binary_search(&other) {
                        larger.insert([&cluster[..at], &[other], &cluster[at..]].concat());
                    }
                }
            }
            layer = Vec::from_iter(larger);
            all.extend_from_slice(&layer);
            if layer.len() > MAX_CLUSTERS {
                break;
            }
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Random, Shape, clue};

    fn cage(cells: &[usize], total: usize) -> crate::Rule {
        clue::Cage { cells: cells.iter().copied().map(Cell::new).collect(), total: Some(total) }
            .into()
    }

    #[test]
    fn a_row_has_an_innie_and_an_outie() {
        let cages = vec![cage(&[0, 1, 2, 3], 12), cage(&[4, 5, 6, 7], 26), cage(&[8, 17], 10)];
        let sums = implied_sums(&Layout::sudoku(Shape::CLASSIC, cages).unwrap(), 1);
        let sum = |cell, sign, total, clues: usize| ImpliedSum {
            terms: vec![(Cell::new(cell), sign)],
            total,
            houses: vec![0],
            clues: (0..clues).map(|clue| (clue, 1)).collect(),
        };
        assert_eq!(sums, [sum(8, 1, 7, 2), sum(17, -1, -3, 3)]);
    }

    #[test]
    fn each_sum_holds_in_the_grid_that_its_clues_were_read_from() {
        let number = |cell: Cell| (cell.index() / 9 * 3 + cell.index() / 27 + cell.index()) % 9 + 1;
        let mut random = Random::new(1);
        let mut checked = 0;
        for _ in 0..100 {
            let mut draw = || {
                let start = random.below(63);
                let step = [1, 9][random.below(2)];
                let cells = Vec::from_iter((0..3).map(|at| Cell::new(start + at * step)));
                let [a, b, c] = [0, 1, 2].map(|at| number(cells[at]));
                match () {
                    () if a == b + c => Some(
                        clue::Arrow { circle: cells[..1].to_vec(), cells: cells[1..].to_vec() }
                            .into(),
                    ),
                    () if a == b || b == c || a == c => None,
                    () => Some(clue::Cage { cells, total: Some(a + b + c) }.into()),
                }
            };
            let rules = (0..40).filter_map(|_| draw()).collect();
            for sum in implied_sums(&Layout::sudoku(Shape::CLASSIC, rules).unwrap(), 12) {
                let products = sum.terms.iter().map(|&(cell, times)| times * number(cell) as i64);
                assert_eq!(products.sum::<i64>(), sum.total, "{sum:?}");
                checked += 1;
            }
        }
        assert!(checked > 1000, "{checked}");
    }
}
