//! One round: all lanes advance in the sliced view until enough of them wait.

use super::{
    node::CHOICE_BITS,
    state::State,
    sweep::{Sliced, count_to_two},
    tables::Tables,
};
use crate::{transpose::transpose, vector::Vector};

/// What the rest of a round costs, in sweeps.
const SERVICE_COST: usize = 3;

/// The lanes that wait, by what they wait for.
pub(super) struct Waiting<V> {
    pub failed: V,
    pub solved: V,
    pub stalled: V,
}

pub(super) struct Round<V> {
    /// Between rounds it is in the view by lane.
    pub state: State<V>,
    /// The lanes that hold a node.
    pub active: V,
    /// The lanes that have stacked the second branch of their guess, and now take the first.
    pub guessing: V,
    open: Vec<V>,
    /// For each cell, the lanes that have chosen it.
    chosen: Vec<V>,
}

impl<V: Vector> Round<V> {
    #[inline(always)]
    pub fn new(cells: usize, blocks: usize) -> Self {
        let none = V::splat(0);
        let plane = vec![none; cells];
        let state = State::new(blocks);
        Self { state, active: none, guessing: none, open: plane.clone(), chosen: plane }
    }

    /// Leaves each stalled lane with its choice of a cell.
    pub fn run<const N: usize>(&mut self, tables: &Tables) -> Waiting<V> {
        self.transpose();
        stage!(self.take_first_branches::<N>());
        let waiting = stage!(self.propagate::<N>(tables));
        stage!(if waiting.stalled.count() > 0 {
            self.choose::<N>(tables);
        });
        self.transpose();
        waiting
    }

    fn transpose(&mut self) {
        stage!(transpose(&mut self.state.rows));
    }

    #[inline(always)]
    fn sliced<const N: usize>(&mut self) -> Sliced<'_, V, N> {
        let cells = &mut self.state.rows.as_chunks_mut().0[..self.open.len()];
        Sliced { cells, open: &mut self.open }
    }

    /// Keeps only the lowest candidate of each guess, and counts every cell afresh.
    #[inline(always)]
    fn take_first_branches<const N: usize>(&mut self) {
        let cells = self.state.rows.as_chunks_mut::<N>().0;
        for (cell, open) in self.open.iter_mut().enumerate() {
            let candidates = &mut cells[cell];
            let guessing = self.chosen[cell].and(self.guessing);
            *open = count_to_two(candidates)[1].without(guessing);
            let mut lower = V::splat(0);
            for candidate in candidates {
                (*candidate, lower) =
                    (candidate.without(guessing.and(lower)), lower.or(*candidate));
            }
        }
    }

    /// Sweeps for as long as one more sweep would raise the round's useful work for its cost.
    #[inline(always)]
    fn propagate<const N: usize>(&mut self, tables: &Tables) -> Waiting<V> {
        let mut failed = V::splat(0);
        let mut working = self.active.count();
        let mut useful = 0;
        let mut sweeps = 0;
        loop {
            // Locks cost about a sweep. They find most once the guesses' first singles are placed.
            if sweeps == 1 {
                stage!(self.sliced::<N>().apply_locks(tables));
            }
            let flags = stage!(self.sliced::<N>().sweep(tables));
            sweeps += 1;
            useful += working;
            failed = failed.or(flags.contradiction).and(self.active);
            let alive = self.active.without(failed);
            let mut open = V::splat(0);
            for &cell in &self.open {
                open = open.or(cell);
            }
            working = alive.and(flags.change).and(open).count();
            if working * (sweeps + SERVICE_COST) <= useful {
                let full = alive.without(open);
                if full.count() > 0 {
                    failed = failed.or(full.and(stage!(self.sliced::<N>().check(tables))));
                }
                let stalled = alive.and(open).without(flags.change);
                return Waiting { failed, solved: full.without(failed), stalled };
            }
        }
    }

    /// Takes the first cell of the order that has two candidates, failing that three, failing that
    /// any number.
    #[inline(always)]
    fn choose<const N: usize>(&mut self, tables: &Tables) {
        let none = V::splat(0);
        let cells = self.state.rows.as_chunks::<N>().0;
        // The counts of the open cells are not needed again, so they make room for the triples.
        let mut any_pair = none;
        let mut any_few = none;
        for (cell, few) in self.open.iter_mut().enumerate() {
            let pair = &mut self.chosen[cell];
            let mut at_least = [none; 4];
            for candidate in cells[cell] {
                for count in [3, 2, 1] {
                    at_least[count] = at_least[count].or(at_least[count - 1].and(candidate));
                }
                at_least[0] = at_least[0].or(candidate);
            }
            // Two planes tell pairs, triples, larger cells and fixed ones apart.
            *few = at_least[1].without(at_least[3]);
            *pair = at_least[1].without(at_least[2]).or(at_least[3]);
            any_pair = any_pair.or(pair.and(*few));
            any_few = any_few.or(*few);
        }
        let mut seen = none;
        let mut choice = [none; CHOICE_BITS];
        for &cell in &tables.guess_order {
            let few = self.open[usize::from(cell)];
            let chosen = &mut self.chosen[usize::from(cell)];
            let best = few.and(*chosen).or(few.without(any_pair)).or(chosen.without(any_few));
            *chosen = best.without(seen);
            seen = seen.or(best);
            for bit in kagiru_model::ones(cell) {
                choice[bit] = choice[bit].or(*chosen);
            }
        }
        *self.state.rows.last_chunk_mut().expect("a node ends in its choice") = choice;
    }
}
