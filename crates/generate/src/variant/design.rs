//! A full grid with the cages, lines and marks that are read off it.

use std::sync::Arc;

use kagiru_model::{Cell, Control, Grid, Layout, Random, Setup, Stopped};

use super::{Lean, Variant, answers::Answers, cages::Cages, lines::Lines, marks};
use crate::Order;

#[derive(Clone)]
pub(super) struct Design<'a> {
    /// The board and the rules that the order fixes.
    base: &'a Layout,
    order: &'a Order,
    pub answers: Answers,
    cages: Option<Cages>,
    pub lines: Lines<'a>,
}

impl<'a> Design<'a> {
    /// A design on `grid`, or on one that suits its lines better. There is none if some kind of
    /// line has found no place.
    pub fn new(
        base: &'a Layout,
        order: &'a Order,
        grid: Grid,
        lean: Lean,
        random: &mut Random,
        control: Control<'_>,
    ) -> Result<Option<Self>, Stopped> {
        const RELABELLINGS: usize = 8;
        let mut answers = Answers { board: base.board(), values: base.values(), grid };
        let (mut lines, mut relabellings) = (Lines::new(order), 0);
        if order.symmetry.is_some() {
            lines.plant(base, &mut answers, lean, random, control)?;
        } else if base.constraints().is_empty() && !lines.has_every_kind() {
            relabellings = RELABELLINGS;
        }
        lines.fill(&answers, lean, random);
        for _ in 0..relabellings {
            let (other, mut rival) = (answers.relabelled(random), Lines::new(order));
            rival.fill(&other, lean, random);
            if rival.has_every_kind() && rival.merit() > lines.merit() {
                (answers, lines) = (other, rival);
            }
        }
        let is_killer = order.variants.contains(&Variant::Killer);
        let cages = is_killer.then(|| Cages::new(&answers, order.symmetry, lean, random));
        Ok(lines.has_every_kind().then_some(Self { base, order, answers, cages, lines }))
    }

    /// A design that differs around a cell, if one turns up.
    pub fn varied(&self, near: Cell, lean: Lean, random: &mut Random) -> Option<Self> {
        let mut other = self.clone();
        if let Some(cages) = &mut other.cages {
            return cages.retile(&self.answers, near, lean, random).then_some(other);
        }
        if !self.lines.motifs.is_empty() && random.below(2) == 0 {
            other.lines.clear_around(self.answers.board, near);
        } else {
            other.answers.exchange(self.base, near, random).then_some(())?;
        }
        other.lines.fill(&other.answers, lean, random);
        other.lines.has_every_kind().then_some(other)
    }

    pub fn layout(&self) -> Arc<Layout> {
        let (setup, variants) = (self.base.setup(), &self.order.variants);
        let mut rules = setup.rules.clone();
        rules.extend(variants.iter().filter_map(|variant| variant.negative_rule()));
        rules.extend(self.cages.iter().flat_map(|cages| cages.rules(&self.answers)));
        rules.extend(self.lines.rules());
        rules.extend(marks::on_edges(&self.answers, setup, variants));
        if variants.contains(&Variant::Sandwich) {
            rules.extend(marks::sandwiches(&self.answers));
        }
        Layout::new(Setup { rules, ..setup.clone() }).expect("the recipe has checked the board")
    }
}
