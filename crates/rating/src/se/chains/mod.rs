//! The rungs for chains. Unlike the others, they take their simplest step and not their first.

mod explain;
mod fallback;
mod forcing;
mod graph;
mod linear;
mod lookahead;
mod memo;
mod pool;
mod prefilter;
mod proof_size;
#[cfg(test)]
mod tests;
mod trial;

use kagiru_logic::Technique;
use kagiru_model::{Control, Stopped};

use self::{
    fallback::NestedSearch,
    forcing::Trials,
    graph::Graph,
    linear::Paths,
    lookahead::Lookahead,
    pool::{Hint, Pool},
    prefilter::Prefilter,
};
use super::{
    board::Board,
    finding::{Finding, Flow, Halt, Reason, Scan},
    geometry::Geometry,
    scores,
};

/// What the chains of a rung may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ChainKind {
    /// One cycle or chain.
    Linear,
    /// One value, with links that arise on the way.
    Nishio,
    /// A chain from each candidate of a cell, or from each place in a house.
    Multiple,
    /// Links that arise on the way. From level 1 also patterns, and from level 2 inner chains.
    Dynamic(u8),
}

impl ChainKind {
    /// The score of its shortest chains, in tenths.
    pub const fn floor(self) -> u8 {
        match self {
            Self::Linear => scores::CYCLE,
            Self::Nishio => scores::NISHIO,
            Self::Multiple => scores::MULTIPLE_CHAINS,
            Self::Dynamic(level) => scores::DYNAMIC_CHAINS + 5 * if level < 4 { level } else { 4 },
        }
    }

    const fn level(self) -> u8 {
        if let Self::Dynamic(level) = self { level } else { 0 }
    }

    const fn technique(self) -> Technique {
        match self {
            Self::Linear => Technique::Aic,
            Self::Nishio => Technique::NishioChain,
            Self::Multiple => Technique::ForcingChain,
            Self::Dynamic(0) => Technique::DynamicChain,
            Self::Dynamic(1) => Technique::DynamicChainPlus,
            Self::Dynamic(_) => Technique::NestedChain,
        }
    }
}

/// A position to search.
#[derive(Clone, Copy)]
struct Context<'a> {
    geometry: &'a Geometry,
    board: &'a Board,
    control: Control<'a>,
}

/// The buffers for the chains of one position. Its [`NestedSearch`] has those for the inner chains.
#[derive(Default)]
pub(super) struct Chains {
    graph: Graph,
    /// The time on the board's clock that `graph` shows, if it is of this puzzle.
    built_at: Option<u32>,
    pool: Pool,
    prefilter: Prefilter,
    paths: Paths,
    trials: Trials,
    nested: NestedSearch,
    lookahead: Lookahead,
}

impl Chains {
    /// Must be called when the board starts afresh.
    pub fn forget(&mut self) {
        self.built_at = None;
        self.lookahead.stuck = None;
    }

    /// Offers the simplest step that scores at most `most` and that the scan takes.
    pub fn find(&mut self, scan: &mut Scan<'_>, kind: ChainKind, most: u8) -> Flow {
        let context = Context { geometry: scan.geometry, board: scan.board, control: scan.control };
        let finding = &mut *scan.finding;
        let accept = &mut *scan.accept;
        self.pool.want_best(most);
        self.search(context, kind, scan.since, &mut |graph, hint, eliminations| {
            describe(graph, hint, eliminations, finding);
            accept(finding)
        })?;
        let Some(best) = self.pool.hints.last() else { return Ok(()) };
        describe(&self.graph, best, self.pool.eliminations(best), finding);
        Err(Halt::Accepted)
    }

    /// Fills the pool. There were no such chains at the time `since` on the board's clock.
    fn search(
        &mut self,
        context: Context<'_>,
        kind: ChainKind,
        since: u32,
        filter: Filter<'_>,
    ) -> Result<(), Stopped> {
        if self.built_at.replace(context.board.clock) != Some(context.board.clock) {
            self.graph.build(context.geometry, context.board);
        }
        let Self { graph, pool, prefilter, paths, trials, nested, .. } = self;
        pool.fit(graph);
        match kind {
            ChainKind::Linear => {
                linear::Search { graph, pool, filter, prefilter, paths, control: context.control }
                    .all()
            }
            _ => forcing::Search { context, graph, kind, pool, filter, trials, nested }
                .all(prefilter, since),
        }
    }
}

/// Says whether a hint, with its eliminations, may be kept.
type Filter<'a> = &'a mut dyn FnMut(&Graph, &Hint, &[u32]) -> bool;

fn describe(graph: &Graph, hint: &Hint, eliminations: &[u32], finding: &mut Finding) {
    finding.technique = hint.technique;
    finding.score = hint.key.score;
    finding.reason = Reason::Chains;
    finding.placement = hint.placed.map(|id| graph.candidate(id));
    finding.removals.clear();
    if hint.placed.is_none() {
        finding.removals.extend(eliminations.iter().map(|&id| graph.candidate(id)));
    }
}
