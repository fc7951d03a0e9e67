//! The rungs that follow implications. Unlike the others, they take their simplest step and not
//! their first.

mod cases;
mod graph;
mod linear;
mod pool;
mod run;
mod screen;
mod stall;
mod tally;
mod telling;

use kagiru_logic::Technique;
use kagiru_model::{Control, Stopped};

use self::{
    cases::Runs,
    graph::Graph,
    linear::Paths,
    pool::{Hint, Pool},
    stall::Nest,
};
use super::{
    board::Board,
    finding::{Finding, Flow, Halt, Scan, Why},
    geometry::Geometry,
};

/// What the chains of a rung may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// One cycle or chain.
    Linear,
    /// One value, with links that arise on the way.
    Nishio,
    /// A chain from each candidate of a cell, or from each place in a house.
    Multiple,
    /// Links that arise on the way. From level 1 also patterns, and from level 2 inner chains.
    Dynamic(u8),
}

impl Reach {
    /// The score of its shortest chains, in tenths.
    pub const fn floor(self) -> u8 {
        match self {
            Self::Linear => 65,
            Self::Nishio => 75,
            Self::Multiple => 80,
            Self::Dynamic(level) => 85 + 5 * if level < 4 { level } else { 4 },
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
struct Ground<'a> {
    geometry: &'a Geometry,
    board: &'a Board,
    control: Control<'a>,
}

/// The buffers for the chains of one position. Its [`Nest`] has those for the inner chains.
#[derive(Default)]
pub(super) struct Chains {
    graph: Graph,
    /// The time on the board's clock that `graph` shows, if it is of this puzzle.
    built_at: Option<u32>,
    pool: Pool,
    paths: Paths,
    runs: Runs,
    nest: Nest,
}

impl Chains {
    /// Must be called when the board starts afresh.
    pub fn forget(&mut self) {
        self.built_at = None;
    }

    /// Offers the simplest step that scores at most `most` and that the scan takes.
    pub fn find(&mut self, scan: &mut Scan<'_>, reach: Reach, most: u8) -> Flow {
        let ground = Ground { geometry: scan.geometry, board: scan.board, control: scan.control };
        let (finding, takes) = (&mut *scan.finding, &mut *scan.takes);
        self.pool.want_best(most);
        self.search(ground, reach, &mut |graph, hint, victims| {
            describe(graph, hint, victims, finding);
            takes(finding)
        })?;
        let Some(best) = self.pool.hints.last() else { return Ok(()) };
        describe(&self.graph, best, self.pool.victims(best), finding);
        Err(Halt::Taken)
    }

    /// Fills the pool.
    fn search(
        &mut self,
        ground: Ground<'_>,
        reach: Reach,
        judge: Judge<'_>,
    ) -> Result<(), Stopped> {
        if self.built_at.replace(ground.board.clock) != Some(ground.board.clock) {
            self.graph.build(ground.geometry, ground.board);
        }
        let Self { graph, pool, paths, runs, nest, .. } = self;
        pool.fit(graph);
        match reach {
            Reach::Linear => {
                linear::Search { graph, pool, judge, paths, control: ground.control }.all()
            }
            _ => cases::Search { ground, graph, reach, pool, judge, runs, nest }.all(),
        }
    }
}

/// Says whether a hint, with its victims, may be kept.
type Judge<'a> = &'a mut dyn FnMut(&Graph, &Hint, &[u32]) -> bool;

fn describe(graph: &Graph, hint: &Hint, victims: &[u32], finding: &mut Finding) {
    (finding.technique, finding.score, finding.why) = (hint.technique, hint.key.score, Why::Chains);
    finding.placement = hint.placed.map(|id| graph.candidate(id));
    finding.removals.clear();
    if hint.placed.is_none() {
        finding.removals.extend(victims.iter().map(|&id| graph.candidate(id)));
    }
}
