//! Shows that the rest of a classic path cannot raise the rating, without following it.
//!
//! Say that singles, locked candidates and chains up to some score solve a position in any order.
//! At each later position, take the first of those steps whose result is missing. If a candidate of
//! its chain had gone or been placed, singles would have given that result, so the chain is whole.
//! The rater therefore always has a step up to that score, and the rungs before chains score less.

use kagiru_simd::{Backend, Candidates, Propagated};

use super::{Chains, linear::Links, pool::most_nodes};
use crate::se::{board::Board, geometry::Geometry, scores::AIC, triage::options};

#[derive(Default)]
pub(super) struct Lookahead {
    board: Board,
    /// The last score that was tried, and where its steps ran out.
    pub stuck: Option<(u8, Candidates)>,
}

impl Chains {
    /// Whether steps that score at most `most` are known to finish the position.
    pub fn will_finish(&mut self, geometry: &Geometry, board: &Board, most: u8) -> bool {
        let Some(spare) = most.checked_sub(AIC) else { return false };
        let Self { graph, prefilter, lookahead, built_at, .. } = self;
        let mut left = options(board);
        if let Some((score, stuck)) = lookahead.stuck {
            left = std::array::from_fn(|cell| left[cell] & stuck[cell]);
            if (score, stuck) == (most, left) {
                return false;
            }
        }
        *built_at = None;
        loop {
            let start = match Propagated::from_candidates(Backend::current(), &left) {
                Propagated::Solved => return true,
                Propagated::Stuck(start) => start,
                Propagated::Broken => return false,
            };
            left = start;
            lookahead.board.load_left(geometry, &left);
            graph.build(geometry, &lookahead.board);
            let Some(whole) = graph.whole() else { return false };
            prefilter.start(whole, Links::Any);
            let mut refute = |id| {
                let refuted = graph.candidate(id);
                left[refuted.cell.index()] &= !(1 << refuted.value.index());
            };
            _ = (4..=most_nodes(spare)).step_by(2).all(|_| prefilter.spread(&mut refute));
            if left == start {
                lookahead.stuck = Some((most, left));
                return false;
            }
        }
    }
}
