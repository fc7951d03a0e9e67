//! `solve` by one of the papers' pencil methods.

use kagiru::internal::{Lesson, Obstacle};
use kagiru_model::{Grid, Puzzle};
use serde::Serialize;

use super::verdict::Verdict;
use crate::{
    output::Style,
    reply::{Reply, line_of},
    status::Status,
};

#[derive(Serialize)]
struct Stuck {
    status: &'static str,
    solution: (),
    grid: String,
}

pub fn solve(puzzle: &Puzzle, lesson: &Lesson, proves: bool, reply: &mut Reply<'_, '_>) {
    let (verdict, grid) =
        match reply.context.limits.run(|control| lesson.reach(puzzle, proves, control)) {
            Ok(grid) if !grid.is_full() => return write_stuck(puzzle, &grid, reply),
            Ok(solution) => {
                (if proves { Verdict::Unique } else { Verdict::Solved }, Some(solution))
            }
            Err(Obstacle::NotUnique(found)) => (Verdict::new(found.count, 2, false), found.first),
            Err(Obstacle::Stopped | Obstacle::CutShort(_)) => (Verdict::Timeout, None),
            Err(Obstacle::BadChoice(cause)) => return reply.refuse(cause),
            Err(Obstacle::Mistakes(_)) => unreachable!("clues alone have no mistakes"),
        };
    verdict.write(puzzle, grid.as_ref(), (), reply);
}

/// The answer of a method that has got as far as `grid`.
pub fn write_stuck(puzzle: &Puzzle, grid: &Grid, reply: &mut Reply<'_, '_>) {
    reply.raise(Status::Unanswered);
    let line = line_of(puzzle, grid);
    match reply.style() {
        Style::Json => reply.json(&Stuck { status: "stuck", solution: (), grid: line }),
        Style::Line => reply.line(format_args!("{line} stuck")),
        Style::Drawn | Style::Formatted => {
            reply.grid(puzzle, grid);
            reply.word("stuck: the method gets no further");
        }
    }
}
