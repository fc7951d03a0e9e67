use kagiru_format::write_classic_line;
use kagiru_model::{ClassicGrid, Grid, Puzzle};
use serde::Serialize;

use crate::{
    output::Style,
    reply::{Reply, line_of},
    status::Status,
};

/// What a search has shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    None,
    Unique,
    Multiple,
    /// There is a solution, and nobody asked about a second.
    Solved,
    Timeout,
}

#[derive(Serialize)]
struct Solved<'a, T> {
    status: &'static str,
    solution: Option<&'a str>,
    #[serde(flatten)]
    more: T,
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

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Solved => "solved",
            Self::Timeout => "timeout",
        }
    }

    /// What a person at a terminal is told.
    pub fn sentence(self) -> &'static str {
        match self {
            Self::None => "none: the puzzle has no solution",
            Self::Unique => "unique: this is the only solution",
            Self::Multiple => "multiple: this is one of several solutions",
            Self::Solved => "solved: there may be other solutions",
            Self::Timeout => "timeout: the time ran out",
        }
    }

    fn has_solution(self) -> bool {
        !matches!(self, Self::None | Self::Timeout)
    }

    fn status(self) -> Status {
        if matches!(self, Self::Unique | Self::Solved) {
            Status::Answered
        } else {
            Status::Unanswered
        }
    }

    /// `more` has further fields for the JSON.
    pub fn write(
        self,
        puzzle: &Puzzle,
        first: Option<&Grid>,
        more: impl Serialize,
        reply: &mut Reply<'_, '_>,
    ) {
        let first = first.filter(|_| self.has_solution());
        if matches!(reply.style(), Style::Line | Style::Json) {
            return self.write_line(
                first.map(|grid| line_of(puzzle, grid)).as_deref().map(str::as_bytes),
                more,
                reply,
            );
        }
        reply.raise(self.status());
        if let Some(grid) = first {
            reply.grid(puzzle, grid);
        }
        if reply.style() == Style::Drawn || self.status() != Status::Answered {
            reply.word(self.sentence());
        }
    }

    #[inline]
    pub fn write_classic(self, first: &ClassicGrid, reply: &mut Reply<'_, '_>) {
        let line = write_classic_line(first);
        self.write_line(self.has_solution().then_some(&line), (), reply);
    }

    #[inline(always)]
    fn write_line(self, solution: Option<&[u8]>, more: impl Serialize, reply: &mut Reply<'_, '_>) {
        reply.raise(self.status());
        match solution {
            _ if reply.style() == Style::Json => {
                let solution = solution.and_then(|line| str::from_utf8(line).ok());
                return reply.json(&Solved { status: self.name(), solution, more });
            }
            Some(line) => reply.text().extend_from_slice(line),
            None => reply.text().extend_from_slice(self.name().as_bytes()),
        }
        if self == Self::Multiple {
            reply.text().extend_from_slice(b" multiple");
        }
        reply.text().push(b'\n');
    }
}
