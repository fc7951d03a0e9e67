//! A rating and its path, for a person at a terminal.

use kagiru::{
    Puzzle,
    ops::rate::{self, Figure},
};

use crate::reply::Reply;

pub const NOT_COMPARABLE: &str =
    "not comparable with published Sudoku Explainer ratings, which are for the plain 9x9 Sudoku";

const MOST_STARS: usize = 6;

pub fn write(puzzle: &Puzzle, rated: &rate::Reply, reply: &mut Reply<'_, '_>) {
    let figures = &rated.figures;
    let figure = rated.headline.unwrap_or_else(Figure::unrated);
    let (Some(clues), Some(steps), Some(bottlenecks)) =
        (figures.clues, figures.steps, figures.bottlenecks)
    else {
        return reply.line(figure);
    };
    reply.grid(puzzle, &puzzle.givens());
    if let (Some(stars), Some(diamond), Some(pearl)) =
        (figures.stars, figures.diamond, figures.pearl)
    {
        reply.line(format_args!("{figure}  {:☆<MOST_STARS$}", "★".repeat(stars.into())));
        reply.line(format_args!(
            "The first step rates {diamond:.1}, and the first placement {pearl:.1}."
        ));
    } else {
        let cause = if rated.status == rate::Status::Timeout { "the time limit" } else { "--max" };
        reply.line(format_args!("{figure}: this is the path as far as {cause} allowed."));
    }
    if figures.comparable == Some(false) {
        reply.line(format_args!("This is {NOT_COMPARABLE}."));
    }
    reply.line(format_args!(
        "Clues: {clues}. Steps: {steps}, and {bottlenecks} with no other way forward."
    ));
    for used in figures.techniques.iter().flatten() {
        reply.line(format_args!("{:>6}  {}", used.count, used.technique));
    }
    if let Some(timing) = &rated.timing {
        reply.text().extend(kagiru::terminal::timeline(puzzle, timing).as_bytes());
    }
    reply.line("");
}
