//! A design with givens, and the questions that the solver and the rater answer about it.

use std::sync::Arc;

use kagiru_model::{Cell, Control, Layout, Stopped};

use super::{design::Design, is_steep};
use crate::{Order, carve::Clued, judge::Judge, oracle::Oracle};

pub(super) struct Trial<'a> {
    pub design: Design<'a>,
    pub puzzle: Clued,
    /// The orbits of givens that no pattern asks for.
    pub props: Vec<&'a [Cell]>,
    pub judge: Judge<'a>,
    oracle: Oracle,
    heeds_ceiling: bool,
}

impl<'a> Trial<'a> {
    /// The givens are the order's pattern and the `props`.
    pub fn new(design: Design<'a>, order: &'a Order, props: Vec<&'a [Cell]>) -> Self {
        let (layout, mut puzzle) = (design.layout(), Clued::full(design.answers.grid.clone()));
        let is_drawn = |cell: &Cell| order.pattern.as_ref().is_some_and(|own| own[cell.index()]);
        puzzle.hide(&Vec::from_iter(layout.board().cells().filter(|cell| !is_drawn(cell))));
        props.iter().for_each(|orbit| puzzle.reveal(orbit));
        let (judge, oracle) = (Judge::new(order, layout.clone()), Oracle::new(layout));
        // So hard a puzzle is slow to rate and seldom too hard, but a large one has no other bound.
        let heeds_ceiling = !is_steep(order) || design.answers.board.cell_count() > 81;
        Self { design, puzzle, props, judge, oracle, heeds_ceiling }
    }

    pub fn layout(&self) -> &Arc<Layout> {
        self.oracle.layout()
    }

    /// Whether the puzzle has one solution, and stays under the order's ceiling.
    ///
    /// The solver's budget only decides which is asked first. A puzzle that logic finishes is quick
    /// to prove, so the ceiling is what bounds the work on a large board.
    pub fn is_fair(&mut self, control: Control<'_>) -> Result<bool, Stopped> {
        let Self { puzzle, judge, oracle, heeds_ceiling, .. } = self;
        let is_unique = oracle.try_unique(&puzzle.givens, control)?;
        if is_unique == Some(false) || *heeds_ceiling && judge.is_too_hard(puzzle, control)? {
            return Ok(false);
        }
        is_unique.map_or_else(|| oracle.is_unique(&puzzle.givens, control), Ok)
    }

    /// Takes away every prop that a fair puzzle can do without, the first ones first.
    pub fn shed(&mut self, control: Control<'_>) -> Result<(), Stopped> {
        let props = std::mem::take(&mut self.props);
        self.shed_among(&props, false, control)
    }

    /// Where lines are the only clues, takes away each that the puzzle does not need, but for the
    /// last of its kind.
    pub fn drop_lines(&mut self, order: &'a Order, control: Control<'_>) -> Result<(), Stopped> {
        if !order.variants.iter().all(|variant| variant.is_line()) {
            return Ok(());
        }
        for index in (0..self.design.lines.motifs.len()).rev() {
            let mut design = self.design.clone();
            design.lines.motifs.remove(index);
            let mut other = Self::new(design, order, self.props.clone());
            if other.design.lines.has_every_kind() && other.is_fair(control)? {
                *self = other;
            }
        }
        Ok(())
    }

    /// Few are needed, so they are tried in halves. If `has_needed`, not all of these can go.
    fn shed_among(
        &mut self,
        props: &[&'a [Cell]],
        has_needed: bool,
        control: Control<'_>,
    ) -> Result<(), Stopped> {
        if !has_needed && !props.is_empty() {
            props.iter().for_each(|orbit| self.puzzle.hide(orbit));
            if self.is_fair(control)? {
                return Ok(());
            }
            props.iter().for_each(|orbit| self.puzzle.reveal(orbit));
        }
        if props.len() <= 1 {
            self.props.extend(props);
            return Ok(());
        }
        let ((first, second), kept) = (props.split_at(props.len() / 2), self.props.len());
        self.shed_among(first, false, control)?;
        self.shed_among(second, self.props.len() == kept, control)
    }
}
