//! The rounds of a batch, and the service of each lane between them.

use kagiru_model::Stopped;

use super::{Job, Runner, Start, choose::Chooser, packed::Packed, state::State, sweep::Triads};
use crate::{Search, single::node::Node, vector::Vector};

/// What the rest of a round costs, in half sweeps.
const SERVICE_COST: usize = 6;

/// With fewer puzzles than this left, the single kernel is faster.
const FEWEST_LANES: usize = 64;

/// A lane is slow by the clock, so a search this long moves to where it can be timed and pruned.
const MOST_GUESSES: u32 = 2048;

#[derive(Clone, Copy, Default)]
struct Lane {
    puzzle: usize,
    depth: u32,
    guesses: u32,
}

/// The lanes that wait, by what they wait for.
struct Waiting<V> {
    dead: V,
    solved: V,
    stalled: V,
}

pub(super) struct Lanes<V> {
    state: State<V>,
    triads: Triads<V>,
    chooser: Chooser<V>,
    /// The lanes that hold a puzzle.
    active: V,
    lanes: Vec<Lane>,
    /// The branches to go back to: those of all lanes at depth 0, then at depth 1, and so on.
    stacks: Vec<Packed>,
    next_puzzle: usize,
}

/// Runs a block for each lane in a mask.
macro_rules! for_lanes {
    ($mask:expr, |$lane:ident| $body:block) => {
        let mask: V = $mask;
        for index in 0..V::LANES / 64 {
            let mut word = mask.word(index);
            while word != 0 {
                let $lane = 64 * index + word.trailing_zeros() as usize;
                word &= word - 1;
                $body
            }
        }
    };
}

/// Keeps a stage of a round in a function of its own, with the back end's instructions on.
macro_rules! stage {
    ($work:expr) => {
        V::accelerated(
            #[inline(always)]
            || $work,
        )
    };
}

impl<V: Vector> Runner for Lanes<V> {
    fn run(&mut self, mut job: Job<'_>) -> Result<(), Stopped> {
        stage!(self.fill(&job));
        while self.next_puzzle < job.puzzles.len() || self.active.count() >= FEWEST_LANES {
            job.control.poll()?;
            self.transpose();
            stage!(self.triads.refresh(&mut self.state));
            let waiting = stage!(self.propagate());
            if waiting.stalled.count() > 0 {
                stage!(self.chooser.choose(&mut self.state));
            }
            self.transpose();
            stage!(self.serve(&waiting, &mut job))?;
        }
        for_lanes!(self.active, |lane| { self.hand_over(lane, &mut job)? });
        Ok(())
    }
}

impl<V: Vector> Lanes<V> {
    pub fn new() -> Box<Self> {
        stage!(Box::new(Self {
            state: State::new(),
            triads: Triads::new(),
            chooser: Chooser::new(),
            active: V::splat(0),
            lanes: vec![Lane::default(); V::LANES],
            stacks: Vec::new(),
            next_puzzle: 0,
        }))
    }

    fn transpose(&mut self) {
        stage!(self.state.transpose());
    }

    #[inline(always)]
    fn fill(&mut self, job: &Job<'_>) {
        (self.active, self.next_puzzle) = (V::splat(255), 0);
        for lane in 0..V::LANES {
            self.take_next_puzzle(lane, job);
        }
    }

    /// Sweeps for as long as one more sweep would raise the round's useful work for its cost.
    #[inline(always)]
    fn propagate(&mut self) -> Waiting<V> {
        let (mut dead, mut working) = (V::splat(0), self.active.count());
        let (mut useful, mut cost) = (0, SERVICE_COST);
        loop {
            let findings = self.triads.sweep(&mut self.state);
            (useful, cost) = (useful + 2 * working, cost + 2);
            dead = dead.or(findings.contradiction).and(self.active);
            let alive = self.active.without(dead);
            let open = alive.and(findings.open_cell);
            working = open.and(findings.change).count();
            if working * cost <= useful {
                let (solved, stalled) = (alive.without(open), open.without(findings.change));
                return Waiting { dead, solved, stalled };
            }
        }
    }

    #[inline(always)]
    fn serve(&mut self, waiting: &Waiting<V>, job: &mut Job<'_>) -> Result<(), Stopped> {
        for_lanes!(waiting.stalled, |lane| {
            if self.lanes[lane].guesses < MOST_GUESSES {
                self.guess(lane);
            } else {
                self.hand_over(lane, job)?;
                self.take_next_puzzle(lane, job);
            }
        });
        for_lanes!(waiting.solved, |lane| {
            let tally = &mut job.tallies[self.lanes[lane].puzzle];
            if tally.count == 0 {
                self.state.lane(lane).write_grid::<V>(&mut tally.first);
            }
            tally.count += 1;
            if tally.count == job.limit {
                self.lanes[lane].depth = 0;
            }
        });
        // Sorting the lanes first leaves no branch that the CPU would have to guess.
        let ended = waiting.dead.or(waiting.solved);
        let mut finished = V::splat(0);
        for_lanes!(ended, |lane| {
            let is_finished = u8::from(self.lanes[lane].depth == 0);
            finished.blocks_mut().as_flattened_mut()[lane / 8] |= is_finished << (lane % 8);
        });
        for_lanes!(ended.without(finished), |lane| {
            self.lanes[lane].depth -= 1;
            let depth = self.lanes[lane].depth as usize;
            self.state.set_lane(lane, &self.stacks[depth * V::LANES + lane]);
        });
        for_lanes!(finished, |lane| { self.take_next_puzzle(lane, job) });
        Ok(())
    }

    #[inline(always)]
    fn guess(&mut self, lane: usize) {
        let Lane { depth, guesses, .. } = &mut self.lanes[lane];
        let slot = *depth as usize * V::LANES + lane;
        if slot >= self.stacks.len() {
            self.stacks.resize(self.stacks.len() + V::LANES, Packed::default());
        }
        (*depth, *guesses) = (*depth + 1, *guesses + 1);
        self.state.guess(lane, &mut self.stacks[slot]);
    }

    #[inline(always)]
    fn take_next_puzzle(&mut self, lane: usize, job: &Job<'_>) {
        let puzzle = self.next_puzzle;
        match job.puzzles {
            Start::Givens(grids) if puzzle < grids.len() => {
                self.state.set_lane(lane, &Packed::from_grid::<V>(&grids[puzzle]));
            }
            Start::Candidates(grids) if puzzle < grids.len() => {
                self.state.set_lane(lane, &Packed::from_candidates(&grids[puzzle]));
            }
            Start::Denials(denials) if puzzle < denials.len() => {
                let denial = &denials[puzzle];
                self.state.set_lane(lane, &Packed::from_grid::<V>(&denial.givens));
                self.state.strike_out(lane, denial.cell.into(), usize::from(denial.digit) - 1);
            }
            _ => return self.active.flip_lane(lane),
        }
        self.lanes[lane] = Lane { puzzle, depth: 0, guesses: 0 };
        self.next_puzzle += 1;
    }

    #[cold]
    fn hand_over(&self, lane: usize, job: &mut Job<'_>) -> Result<(), Stopped> {
        let Lane { puzzle, depth, .. } = self.lanes[lane];
        let stacked = (0..depth as usize).map(|depth| self.stacks[depth * V::LANES + lane]);
        let branches = stacked.chain([self.state.lane(lane)]);
        let nodes = branches.map(|packed| Node::from_candidates(&packed.candidates()));
        (job.finish)(puzzle, Search::resume(job.backend, nodes), &mut job.tallies[puzzle])
    }
}
