//! One search on all lanes, which counts its solutions in no particular order.
//!
//! The lanes share one stack: a guess leaves its second branch there, for whichever lane is free.
//!
//! At a fixed point where every open cell has two candidates, each open digit has two places in
//! each house. Taking the other candidate in every cell then turns a solution into a solution. So
//! both branches of a guess hold equally many, and only the first is searched, at double weight.

use super::{
    packed::{DOUBLINGS, Packed},
    round::{Round, Waiting},
};
use crate::{Backend, Candidates, Search, backend::Kernel, single::tile::Tile, vector::Vector};

/// The part of a search that is still to be counted.
#[derive(Clone, Default)]
pub struct Branches(Vec<Packed>);

impl Branches {
    /// Those that a search has not reached.
    pub fn of(search: &Search) -> Self {
        Self(search.branches().map(|candidates| Packed::from_candidates(&candidates)).collect())
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Gives away every second one, so that both parts have large and small ones.
    pub fn split(&mut self) -> Self {
        let mut is_taken = false;
        let taken = self.0.extract_if(.., |_| {
            is_taken = !is_taken;
            !is_taken
        });
        Self(taken.collect())
    }

    /// The one that will be searched next.
    pub fn last(&self) -> Option<Candidates> {
        self.0.last().map(Packed::candidates)
    }

    /// Drops that one.
    pub fn skip(&mut self) {
        self.0.pop();
    }
}

trait Counter: Send {
    fn count(&mut self, stack: &mut Vec<Packed>, rounds: u32) -> u64;
}

/// The working memory for a count.
pub struct LaneCounter(Box<dyn Counter>);

impl LaneCounter {
    /// Makes room for a back end's lanes.
    pub fn new(backend: Backend) -> Self {
        struct Allocate;
        impl Kernel for Allocate {
            type Output = Box<dyn Counter>;

            fn run<V: Vector, T: Tile>(self) -> Box<dyn Counter> {
                stage!(Box::new(Round::<V>::new()))
            }
        }
        Self(backend.dispatch(Allocate))
    }

    /// Searches for at most so many rounds, which take some microseconds each. It returns the
    /// number of solutions found, and leaves in `branches` what is left.
    pub fn count(&mut self, branches: &mut Branches, rounds: u32) -> u64 {
        self.0.count(&mut branches.0, rounds)
    }
}

impl<V: Vector> Counter for Round<V> {
    fn count(&mut self, stack: &mut Vec<Packed>, rounds: u32) -> u64 {
        let mut found = 0;
        for _ in 0..rounds {
            if !stage!(self.fill(stack)) {
                break;
            }
            let waiting = self.run();
            found += stage!(self.serve(&waiting, stack));
        }
        for_lanes!(self.active, |lane| { stack.push(self.state.lane(lane)) });
        self.active = V::splat(0);
        found
    }
}

impl<V: Vector> Round<V> {
    /// Returns whether any lane has work.
    #[inline(always)]
    fn fill(&mut self, stack: &mut Vec<Packed>) -> bool {
        let mut active = V::splat(255);
        for_lanes!(active.without(self.active), |lane| {
            match stack.pop() {
                Some(branch) => self.state.set_lane(lane, &branch),
                None => active.flip_lane(lane),
            }
        });
        self.active = active;
        active.count() > 0
    }

    #[inline(always)]
    fn serve(&mut self, waiting: &Waiting<V>, stack: &mut Vec<Packed>) -> u64 {
        let mut found = 0;
        for_lanes!(waiting.solved, |lane| { found += 1 << *self.state.byte(lane, DOUBLINGS) });
        for_lanes!(waiting.all_bivalue, |lane| {
            self.state.branch(lane, &mut Packed::default());
            *self.state.byte(lane, DOUBLINGS) += 1;
        });
        for_lanes!(waiting.stalled.without(waiting.all_bivalue), |lane| {
            stack.push(Packed::default());
            self.state.branch(lane, stack.last_mut().expect("it has just been pushed"));
        });
        self.active = self.active.without(waiting.failed.or(waiting.solved));
        found
    }
}
