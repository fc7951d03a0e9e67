//! What a batch does between its rounds, with a search and a stack for each lane.

use kagiru_model::{Progress, Stopped};

use super::{
    Count, Job, Runner,
    node::take_second_branch,
    round::{Round, Waiting},
};
use crate::vector::{Block, Vector};

/// A search that finds a solution in so many guesses is at least as fast as any other engine.
const GUESSES_A_SOLUTION: u64 = 256;

#[derive(Clone, Default)]
struct Lane {
    /// The place of its search in the batch.
    search: usize,
    /// The branches to go back to are the nodes in `stack[bottom..top]`.
    stack: Vec<Block>,
    bottom: usize,
    top: usize,
}

pub(super) struct Lanes<V> {
    round: Round<V>,
    lanes: Vec<Lane>,
    next_search: usize,
}

impl<V: Vector> Runner for Lanes<V> {
    fn run(&mut self, mut job: Job<'_>) -> Result<(), Stopped> {
        self.next_search = 0;
        // A run that was stopped has left its branches behind.
        self.lanes.iter_mut().for_each(|lane| lane.top = lane.bottom);
        stage!(self.round.active = V::splat(0));
        stage!(self.round.guessing = V::splat(0));
        for round in 1_u64.. {
            if !stage!(self.fill(&job)) {
                break;
            }
            job.control.poll()?;
            let waiting = at_width!(job.tables.width, |N| self.round.run::<N>(job.tables));
            stage!(self.serve(&waiting, &mut job));
            if let ([count], 0) = (&*job.counts, round % 128) {
                job.control.report(Progress { done: count.solutions, total: None });
            }
        }
        Ok(())
    }
}

impl<V: Vector> Lanes<V> {
    pub fn new(cells: usize, blocks: usize) -> Box<Self> {
        let lanes = vec![Lane::default(); V::LANES];
        stage!(Box::new(Self { round: Round::new(cells, blocks), lanes, next_search: 0 }))
    }

    /// Gives each free lane the next search, or else the oldest branch of another lane. Returns
    /// whether any lane has work.
    #[inline(always)]
    fn fill(&mut self, job: &Job<'_>) -> bool {
        let Self { round: Round { state, active, .. }, lanes, next_search } = self;
        let busy = *active;
        let blocks = job.root.len();
        let mut giver = 0;
        let mut taken = V::splat(0);
        for_lanes!(V::splat(255).without(busy), |lane| {
            let search = if *next_search < job.counts.len() {
                state.start_lane(lane, job.root, &job.nodes[*next_search * blocks..]);
                *next_search += 1;
                *next_search - 1
            } else {
                let can_give = |lane: &Lane| lane.bottom < lane.top;
                giver += lanes[giver..].iter().take_while(|lane| !can_give(lane)).count();
                let Some(Lane { search, stack, bottom, .. }) = lanes.get_mut(giver) else { break };
                state.set_lane(lane, &stack[*bottom..][..blocks]);
                *bottom += blocks;
                *search
            };
            let own = &mut lanes[lane];
            (own.search, own.bottom, own.top) = (search, 0, 0);
            taken.flip_lane(lane);
        });
        *active = busy.or(taken);
        active.count() > 0
    }

    #[inline(always)]
    fn serve(&mut self, waiting: &Waiting<V>, job: &mut Job<'_>) {
        let Self { round: Round { state, active, guessing, .. }, lanes, .. } = self;
        let blocks = job.root.len();
        let is_over = |count: &Count| count.solutions == job.limit || count.guesses_left == 0;
        for_lanes!(waiting.solved, |lane| {
            let search = lanes[lane].search;
            let count = &mut job.counts[search];
            if !is_over(count) {
                if count.solutions == 0 {
                    state.copy_lane(lane, &mut job.nodes[search * blocks..]);
                }
                count.solutions += 1;
                count.guesses_left = count.guesses_left.saturating_add(GUESSES_A_SOLUTION);
            }
        });
        let mut ended = waiting.failed.or(waiting.solved);
        for_lanes!(waiting.stalled, |lane| {
            let Lane { search, stack, top, .. } = &mut lanes[lane];
            let count = &mut job.counts[*search];
            if is_over(count) {
                ended.flip_lane(lane);
                continue;
            }
            count.guesses_left -= 1;
            *top += blocks;
            if stack.len() < *top {
                stack.resize(*top, Block::default());
            }
            let node = &mut stack[*top - blocks..*top];
            state.copy_lane(lane, node);
            take_second_branch(node, job.tables.width);
        });
        *guessing = waiting.stalled.without(ended);
        let mut freed = V::splat(0);
        for_lanes!(ended, |lane| {
            let Lane { search, stack, bottom, top } = &mut lanes[lane];
            if bottom == top || is_over(&job.counts[*search]) {
                *top = *bottom;
                freed.flip_lane(lane);
            } else {
                *top -= blocks;
                state.set_lane(lane, &stack[*top..][..blocks]);
            }
        });
        *active = active.without(freed);
    }
}
