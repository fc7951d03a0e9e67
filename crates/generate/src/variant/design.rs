//! A full grid with the cages, lines and marks that are read off it.

use std::sync::Arc;

use kagiru_model::{Board, Cell, Grid, Layout, Random, Rule, Setup, Value, ValueRange};

use super::{
    Lean, Variant,
    cages::Cages,
    lines::{self, Motif},
    marks,
};
use crate::Order;

/// A full grid, as the numbers that clues speak of.
#[derive(Clone)]
pub(super) struct Answers {
    pub board: Board,
    pub values: ValueRange,
    pub grid: Grid,
}

impl Answers {
    pub fn at(&self, cell: Cell) -> usize {
        self.values.first() + usize::from(self.grid.codes()[cell.index()]) - 1
    }

    pub fn sum(&self, cells: &[Cell]) -> usize {
        cells.iter().map(|&cell| self.at(cell)).sum()
    }

    fn relabelled(&self, random: &mut Random) -> Self {
        let images = random.permutation(self.values.count());
        let image = |value: Value| Value::new(images[value.index()]);
        Self { grid: self.grid.iter().map(|value| value.map(image)).collect(), ..*self }
    }
}

#[derive(Clone)]
pub(super) struct Design<'a> {
    /// The board and the rules that the order fixes.
    base: &'a Layout,
    order: &'a Order,
    pub answers: Answers,
    cages: Option<Cages>,
    pub motifs: Vec<Motif>,
}

impl<'a> Design<'a> {
    /// A design on `grid` or on one of its relabellings. There is none if some kind of line does
    /// not fit anywhere.
    pub fn new(
        base: &'a Layout,
        order: &'a Order,
        grid: Grid,
        lean: Lean,
        random: &mut Random,
    ) -> Option<Self> {
        const RELABELLINGS: usize = 12;
        let answers = Answers { board: base.board(), values: base.values(), grid };
        let kinds: Vec<_> = order.variants.iter().copied().filter(|v| v.is_line()).collect();
        let has_choice = base.constraints().is_empty() && !kinds.is_empty();
        let drawn = (0..if has_choice { RELABELLINGS } else { 1 }).map(|round| {
            let answers = if round == 0 { answers.clone() } else { answers.relabelled(random) };
            let motifs = lines::lay_out(&answers, &kinds, order.symmetry, lean, random);
            Self { base, order, answers, cages: None, motifs }
        });
        let mut best = drawn.filter(Self::has_all_lines).max_by_key(Self::merit)?;
        if order.variants.contains(&Variant::Killer) {
            best.cages = Some(Cages::new(&best.answers, order.symmetry, lean, random));
        }
        Some(best)
    }

    pub fn has_all_lines(&self) -> bool {
        let is_drawn = |&kind: &Variant| self.motifs.iter().any(|motif| motif.kind == kind);
        self.order.variants.iter().filter(|variant| variant.is_line()).all(is_drawn)
    }

    fn merit(&self) -> usize {
        self.motifs.iter().map(|motif| motif.merit).sum()
    }

    /// Changes the cages around a cell. Returns whether there are any to change.
    pub fn vary(&mut self, near: Cell, lean: Lean, random: &mut Random) -> bool {
        self.cages.as_mut().map(|cages| cages.retile(&self.answers, near, lean, random)).is_some()
    }

    pub fn layout(&self) -> Arc<Layout> {
        let (setup, variants) = (self.base.setup(), &self.order.variants);
        let mut rules = setup.rules.clone();
        rules.extend(variants.iter().filter_map(|variant| variant.negative_rule()));
        rules.extend(self.cages.iter().flat_map(|cages| cages.rules(&self.answers)));
        rules.extend(self.motifs.iter().flat_map(Motif::rules));
        rules.extend(marks::on_edges(&self.answers, setup, variants));
        if variants.contains(&Variant::Sandwich) {
            rules.extend(marks::sandwiches(&self.answers));
        }
        Layout::new(Setup { rules, ..setup.clone() }).expect("the recipe has checked the board")
    }
}

impl Variant {
    /// The rule that comes with its marks.
    pub(crate) fn negative_rule(self) -> Option<Rule> {
        match self {
            Self::Kropki => Some(Rule::NegativeKropki),
            Self::Xv => Some(Rule::NegativeXv),
            _ => None,
        }
    }
}
