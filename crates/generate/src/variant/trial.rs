//! A design with givens, and the questions that the solver and the rater answer about it.

use std::sync::Arc;

use kagiru_model::{Cell, Control, Layout, Stopped};

use super::design::Design;
use crate::{Order, carve::Clued, judge::Judge, oracle::Oracle};

pub(super) struct Trial<'a> {
    pub design: Design<'a>,
    pub puzzle: Clued,
    /// The orbits of givens that no pattern asks for.
    pub props: Vec<&'a [Cell]>,
    pub judge: Judge<'a>,
    oracle: Oracle,
}

impl<'a> Trial<'a> {
    /// The givens are the order's pattern and the `props`.
    pub fn new(design: Design<'a>, order: &'a Order, props: Vec<&'a [Cell]>) -> Self {
        let (layout, mut puzzle) = (design.layout(), Clued::full(design.answers.grid.clone()));
        let is_drawn = |cell: &Cell| order.pattern.as_ref().is_some_and(|own| own[cell.index()]);
        puzzle.hide(&Vec::from_iter(layout.board().cells().filter(|cell| !is_drawn(cell))));
        props.iter().for_each(|orbit| puzzle.reveal(orbit));
        let (judge, oracle) = (Judge::new(order, layout.clone()), Oracle::new(layout));
        Self { design, puzzle, props, judge, oracle }
    }

    pub fn layout(&self) -> &Arc<Layout> {
        self.oracle.layout()
    }

    /// Whether the puzzle has one solution, and stays under the order's ceiling.
    pub fn is_fair(&mut self, control: Control<'_>) -> Result<bool, Stopped> {
        let givens = std::slice::from_ref(&self.puzzle.givens);
        Ok(self.oracle.counts(givens, 2, control)? == [1]
            && !self.judge.is_too_hard(&self.puzzle, control)?)
    }

    /// Takes away every prop that a fair puzzle can do without, the first ones first.
    pub fn shed(&mut self, control: Control<'_>) -> Result<(), Stopped> {
        let props = std::mem::take(&mut self.props);
        self.shed_among(&props, false, control)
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
