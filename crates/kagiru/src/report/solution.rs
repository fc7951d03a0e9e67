//! What a search has shown.

use kagiru_model::{Grid, Puzzle};
use kagiru_search::{Estimate, Found, Sampled};
use serde::Serialize;

use super::line_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    None,
    Unique,
    Multiple,
    /// There is a solution, and nobody asked about a second.
    Solved,
    Timeout,
}

impl Verdict {
    /// For a search that found `count` solutions and would have stopped at `limit`.
    #[inline]
    pub fn new(count: u64, limit: u64, is_stopped: bool) -> Self {
        match (count, limit) {
            _ if is_stopped => Self::Timeout,
            (0, _) => Self::None,
            (1, 1) => Self::Solved,
            (1, _) => Self::Unique,
            _ => Self::Multiple,
        }
    }

    #[inline]
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Solved => "solved",
            Self::Timeout => "timeout",
        }
    }

    #[inline]
    pub fn has_solution(self) -> bool {
        !matches!(self, Self::None | Self::Timeout)
    }
}

#[derive(Serialize)]
pub struct Solved<Line, More> {
    pub status: &'static str,
    pub solution: Option<Line>,
    #[serde(flatten)]
    pub more: More,
}

impl<More> Solved<String, More> {
    pub fn new(puzzle: &Puzzle, found: &Found, limit: u64, more: More) -> Self {
        let verdict = Verdict::new(found.count, limit, found.stopped);
        let first = found.first.as_ref().filter(|_| verdict.has_solution());
        Self { status: verdict.name(), solution: first.map(|grid| line_of(puzzle, grid)), more }
    }
}

/// The reply of a method that has got as far as `grid`.
#[derive(Serialize)]
pub struct Stuck {
    status: &'static str,
    solution: (),
    pub grid: String,
}

impl Stuck {
    pub fn new(puzzle: &Puzzle, grid: &Grid) -> Self {
        Self { status: "stuck", solution: (), grid: line_of(puzzle, grid) }
    }
}

#[derive(Serialize)]
pub struct Counted {
    status: &'static str,
    count: String,
    exact: bool,
    #[serde(flatten)]
    interval: Option<Interval>,
}

#[derive(Serialize)]
struct Interval {
    low: String,
    high: String,
    probes: String,
}

impl Counted {
    pub fn new(count: u128, is_exact: bool, is_stopped: bool) -> Self {
        let exact = is_exact && !is_stopped;
        let status = match count {
            _ if is_stopped => "timeout",
            _ if !exact => "limit",
            0 => "none",
            1 => "unique",
            _ => "multiple",
        };
        Self { status, count: count.to_string(), exact, interval: None }
    }

    pub fn estimated(estimate: &Estimate) -> Self {
        match estimate {
            Estimate::Exact(count) => Self::new((*count).into(), true, false),
            Estimate::AtLeast(count) => Self::new((*count).into(), false, false),
            Estimate::Sampled(Sampled { mean, low, high, probes }) => {
                let (low, high, probes) = (low.digits(), high.digits(), probes.to_string());
                let interval = Some(Interval { low, high, probes });
                Self { status: "estimate", count: mean.digits(), exact: false, interval }
            }
        }
    }
}
