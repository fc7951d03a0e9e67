//! Runs the all-different propagator of each unit on the trail, and turns its explanations into
//! literals.

use std::collections::VecDeque;

use kagiru_model::{Cell, MAX_SIDE, Unit, ValueSet};

use super::{
    literal::Literal,
    matrix::Cover,
    trail::{Conflict, Reason, Trail},
};
use crate::propagator::{AllDifferent, Propagator};

#[derive(Clone)]
struct Matching {
    cells: Vec<Cell>,
    propagator: AllDifferent,
}

#[derive(Clone)]
pub(super) struct Matchings {
    matchings: Vec<Matching>,
    all_values: ValueSet,
    /// The matchings on each cell. Empty while there is no matching.
    by_cell: Vec<Vec<u32>>,
    queue: VecDeque<u32>,
    is_queued: Vec<bool>,
    /// The first position on the trail that is not propagated yet.
    head: usize,
    domains: Vec<ValueSet>,
}

impl Matchings {
    /// All the matchings start out queued.
    pub fn new(units: &[Unit], all_values: ValueSet, cover: &Cover) -> Self {
        let matching =
            |unit: &Unit| Matching { cells: unit.cells.clone(), propagator: AllDifferent::new() };
        let matchings: Vec<Matching> = units.iter().map(matching).collect();
        let mut by_cell =
            vec![Vec::new(); if matchings.is_empty() { 0 } else { cover.domains.len() }];
        for (index, matching) in matchings.iter().enumerate() {
            matching.cells.iter().for_each(|cell| by_cell[cell.index()].push(index as u32));
        }
        let queue = (0..matchings.len() as u32).collect();
        let is_queued = vec![true; matchings.len()];
        Self { matchings, all_values, by_cell, queue, is_queued, head: 0, domains: Vec::new() }
    }

    pub fn rewind(&mut self, trail: &Trail) {
        self.head = self.head.min(trail.literals.len());
        for index in self.queue.drain(..) {
            self.is_queued[index as usize] = false;
        }
    }

    /// Runs matchings until one removes something, which the cheaper propagation should see first.
    /// Returns whether one did.
    #[inline]
    pub fn propagate(&mut self, cover: &Cover, trail: &mut Trail) -> Result<bool, Conflict> {
        if self.matchings.is_empty() {
            return Ok(false);
        }
        for literal in &trail.literals[self.head..] {
            for &index in &self.by_cell[cover.candidates[literal.variable()].0.index()] {
                if !std::mem::replace(&mut self.is_queued[index as usize], true) {
                    self.queue.push_back(index);
                }
            }
        }
        self.head = trail.literals.len();
        while let Some(index) = self.queue.pop_front() {
            self.is_queued[index as usize] = false;
            self.run(index, cover, trail)?;
            if trail.literals.len() > self.head {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn run(&mut self, index: u32, cover: &Cover, trail: &mut Trail) -> Result<(), Conflict> {
        let matching = &mut self.matchings[index as usize];
        let reason = Reason::Matching(index);
        self.domains.clear();
        self.domains.extend(matching.cells.iter().map(|&cell| trail.domain(cover, cell)));
        if matching.propagator.propagate(&mut self.domains).is_err()
            || self.domains.contains(&ValueSet::EMPTY)
        {
            return Err(Conflict { reason, literal: None });
        }
        for (&cell, &kept) in matching.cells.iter().zip(&self.domains) {
            for value in trail.domain(cover, cell) - kept {
                trail.imply(cover, Literal::removed(cover.variable(cell, value)), reason)?;
            }
        }
        Ok(())
    }

    /// Adds the literals before `position` on the trail from which a matching deduced `removal`, or
    /// else a contradiction.
    pub fn explain(
        &mut self,
        index: u32,
        removal: Option<Literal>,
        position: u32,
        cover: &Cover,
        trail: &Trail,
        antecedents: &mut Vec<Literal>,
    ) {
        let matching = &mut self.matchings[index as usize];
        let held = |literal: Literal| {
            trail.holds(literal) && trail.info[literal.variable()].position < position
        };
        let target = removal.map(|literal| cover.candidates[literal.variable()]);
        self.domains.clear();
        self.domains.extend(matching.cells.iter().map(|&cell| match target {
            Some((target_cell, value)) if target_cell == cell => ValueSet::only(value),
            _ => {
                let is_gone = |&value: &_| held(Literal::removed(cover.variable(cell, value)));
                cover.domains[cell.index()]
                    - cover.open_values(cell).into_iter().filter(is_gone).collect()
            }
        }));
        matching
            .propagator
            .explain(&mut self.domains, &[self.all_values; MAX_SIDE][..matching.cells.len()]);

        for (&cell, &widened) in matching.cells.iter().zip(&self.domains) {
            let needed = cover.open_values(cell) - widened;
            if needed.is_empty() || target.is_some_and(|(target_cell, _)| target_cell == cell) {
                continue;
            }
            let placed = trail
                .domain(cover, cell)
                .single()
                .map(|v| Literal::placed(cover.variable(cell, v)));
            match placed.filter(|&placed| needed.len() > 1 && held(placed)) {
                Some(placed) => antecedents.push(placed),
                None => antecedents
                    .extend(needed.into_iter().map(|v| Literal::removed(cover.variable(cell, v)))),
            }
        }
    }
}
