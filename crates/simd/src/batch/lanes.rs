//! What a batch does between its rounds, with a puzzle and a stack for each lane.

use kagiru_model::Stopped;

use super::{
    Context, Runner,
    job::{Asking, Counting, Job},
    packed::Packed,
    round::{Round, Waiting},
};
use crate::{Search, single::node::Node, vector::Vector};

/// The lanes of the widest back end.
pub(super) const MAX_LANES: usize = 256;

/// With fewer puzzles than this left, the single kernel is faster.
const MIN_LANES: usize = 64;

/// One lane advances slowly, so a search that lasts through a whole period of this many rounds
/// moves to the single kernel, where it can be pruned.
const PERIOD: u32 = 3000;

pub(super) struct Lanes<V> {
    round: Round<V>,
    /// The lanes that have had the same puzzle since the period began.
    lasting: V,
    /// The lanes whose last guess was made when all open cells had two candidates. Its branches then
    /// hold equally many solutions, as [`super::count`] explains.
    mirrored: V,
    depths: [u8; MAX_LANES],
    /// The branches to go back to: those of all lanes at depth 0, then at depth 1, and so on.
    stacks: Vec<Packed>,
}

impl<V: Vector> Runner for Lanes<V> {
    fn count(&mut self, job: &mut Counting<'_>, context: Context<'_>) -> Result<(), Stopped> {
        self.run(job, context)
    }

    fn answer(&mut self, job: &mut Asking<'_>, context: Context<'_>) -> Result<(), Stopped> {
        self.run(job, context)
    }
}

impl<V: Vector> Lanes<V> {
    pub fn new() -> Box<Self> {
        const { assert!(V::LANES <= MAX_LANES) };
        stage!(Box::new(Self {
            round: Round::new(),
            lasting: V::splat(0),
            mirrored: V::splat(0),
            depths: [0; MAX_LANES],
            stacks: Vec::new(),
        }))
    }

    fn run(&mut self, job: &mut impl Job, mut context: Context<'_>) -> Result<(), Stopped> {
        stage!(self.round.active = V::splat(255));
        let mut free = self.round.active;
        for round in (0..PERIOD).cycle() {
            if round == 0 {
                stage!(self.end_period(&mut free, job, &mut context))?;
            }
            stage!(self.load(free, job));
            if self.round.active.count() < MIN_LANES {
                break;
            }
            context.control.poll()?;
            let waiting = self.round.run();
            stage!(free = self.serve(&waiting, job));
        }
        self.hand_over(self.round.active, job, &mut context)
    }

    #[inline(always)]
    fn end_period(
        &mut self,
        free: &mut V,
        job: &mut impl Job,
        context: &mut Context<'_>,
    ) -> Result<(), Stopped> {
        let slow = self.lasting.without(*free);
        self.lasting = self.round.active;
        *free = free.or(slow);
        self.hand_over(slow, job, context)
    }

    #[inline(always)]
    fn load(&mut self, free: V, job: &mut impl Job) {
        self.lasting = self.lasting.without(free);
        self.mirrored = self.mirrored.without(free);
        for_lanes!(free, |lane| {
            if !job.load(lane, &mut self.round.state) {
                self.round.active.flip_lane(lane);
            }
            self.depths[lane] = 0;
        });
    }

    /// Returns the lanes whose search has ended.
    #[inline(always)]
    fn serve(&mut self, waiting: &Waiting<V>, job: &mut impl Job) -> V {
        let Self { round: Round { state, .. }, depths, stacks, mirrored, .. } = self;
        let deepest = depths.iter().fold(0, |deepest, &depth| depth.max(deepest));
        let needed = (usize::from(deepest) + 1) * V::LANES;
        if stacks.len() < needed {
            stacks.resize(needed, Packed::default());
        }
        let stacks = &mut stacks[..];
        for_lanes!(waiting.stalled, |lane| {
            let depth = depths[lane];
            state.branch(lane, &mut stacks[usize::from(depth) * V::LANES + lane]);
            depths[lane] = depth + 1;
        });
        for_lanes!(waiting.solved, |lane| {
            let has_twin = mirrored.word(lane / 64) >> (lane % 64) & 1 == 1;
            let is_enough = job.add_solution::<V>(lane, &state.lane(lane), has_twin);
            depths[lane] &= u8::from(is_enough).wrapping_sub(1);
        });
        // Sorting the lanes first leaves no branch that the CPU would have to guess.
        let ended = waiting.failed.or(waiting.solved);
        let finished = ended.and(lanes_at_root(depths));
        for_lanes!(ended.without(finished), |lane| {
            let depth = depths[lane] - 1;
            state.set_lane(lane, &stacks[usize::from(depth) * V::LANES + lane]);
            depths[lane] = depth;
        });
        for_lanes!(finished.and(waiting.failed), |lane| { job.exhaust(lane) });
        *mirrored = mirrored.without(ended).or(waiting.all_bivalue);
        finished
    }

    #[cold]
    fn hand_over(
        &self,
        lanes: V,
        job: &mut impl Job,
        context: &mut Context<'_>,
    ) -> Result<(), Stopped> {
        for_lanes!(lanes, |lane| {
            let depth = usize::from(self.depths[lane]);
            let stacked = (0..depth).map(|depth| self.stacks[depth * V::LANES + lane]);
            let branches = stacked.chain([self.round.state.lane(lane)]);
            let nodes = branches.map(|packed| Node::from_candidates(&packed.candidates()));
            job.finish(lane, Search::resume(context.backend, nodes), context.finish)?;
        });
        Ok(())
    }
}

#[inline(always)]
fn lanes_at_root<V: Vector>(depths: &[u8; MAX_LANES]) -> V {
    let mut lanes = V::splat(0);
    let masks = lanes.blocks_mut().as_flattened_mut().as_chunks_mut().0;
    for (mask, depths) in masks.iter_mut().zip(depths.as_chunks::<16>().0) {
        let mut flags = *depths;
        for flag in &mut flags {
            *flag = if *flag == 0 { 255 } else { 0 };
        }
        *mask = V::gather_flags(flags).to_le_bytes();
    }
    lanes
}
