mod findings;
mod reply;

use kagiru_model::{self as model, Control};
use kagiru_search::{Found, Solutions, diagnose::DEFAULT_LIMIT};

pub use self::findings::Findings;
use super::{Context, Limits, input::Played, shared::caveat::Caveats};
use crate::{Error, Puzzle, Stopped};

request! {
    /// Say whether each puzzle has one solution, and which cells to look at if it has not
    pub struct Request {
        played: Played,
        /// Count at most this many solutions
        #[field(value = "N", least = 1)]
        limit: u64 = DEFAULT_LIMIT,
    }
}

/// It displays as one line: the verdict and its reasons.
pub struct Reply {
    pub(crate) puzzle: model::Puzzle,
    pub(crate) findings: Findings,
    pub caveats: Caveats,
}

serialize_as!(Reply => reply::Diagnosis<'_>, reply::Diagnosis::new);

impl Reply {
    /// Goes on from what a search for two solutions has `found` within `limits`.
    pub(crate) fn new(
        puzzle: model::Puzzle,
        found: &Found,
        limit: u64,
        limits: &Limits,
        control: Control<'_>,
    ) -> Result<Self, Error> {
        if found.stopped {
            return Err(Stopped.into());
        }
        let findings = Findings::within(&puzzle, found, limit, limits, control);
        Ok(Self { caveats: Caveats::new(&puzzle, found), puzzle, findings })
    }

    /// Whether there is one solution, and no other came with the puzzle.
    pub fn is_sound(&self) -> bool {
        self.findings.is_sound()
    }
}

impl std::fmt::Display for Reply {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.findings.line(&self.puzzle))
    }
}

pub fn run(request: &Request, puzzle: &Puzzle, context: Context<'_>) -> Result<Reply, Error> {
    let puzzle = request.played.add_to(puzzle)?;
    context.search(|control| {
        let found = Solutions::new(&puzzle).tally(2, control);
        Reply::new(puzzle, &found, request.limit, context.limits, control)
    })
}
