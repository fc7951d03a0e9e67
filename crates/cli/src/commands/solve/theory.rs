//! `solve` by colouring and by the linear programme.

use kagiru_model::Puzzle;
use kagiru_search::{Found, Solutions};
use kagiru_theory::{
    Obstacle,
    graph::{self, Colouring, Graph},
    lp,
};
use serde::Serialize;

use super::{pencil::write_stuck, verdict::Verdict};
use crate::reply::Reply;

#[derive(Serialize)]
struct Branched {
    branches: u64,
}

/// A greedy method finds one grid at best, so the usual search tells whether it is the only one.
pub fn greedy(
    puzzle: &Puzzle,
    method: fn(&Graph) -> Option<Colouring>,
    enough: u64,
    reply: &mut Reply<'_, '_>,
) {
    let colouring = match Graph::of_puzzle(puzzle) {
        Ok(graph) => method(&graph),
        Err(obstacle) => return reply.refuse(obstacle),
    };
    let found = match colouring.map(|colouring| graph::grid_of(puzzle, &colouring.colours)) {
        None => Found { count: 0, first: None, stopped: false },
        Some(grid) if !grid.is_full() => return write_stuck(puzzle, &grid, reply),
        first if enough == 1 => Found { count: 1, first, stopped: false },
        first => {
            let tally =
                |control: kagiru_model::Control<'_>| Solutions::new(puzzle).tally(enough, control);
            Found { first, ..reply.context.limits.run(tally) }
        }
    };
    write(puzzle, &found, enough, (), reply);
}

pub fn colouring(puzzle: &Puzzle, enough: u64, reply: &mut Reply<'_, '_>) {
    match reply.context.limits.run(|control| graph::solve(puzzle, enough, control)) {
        Ok(found) => write(puzzle, &found, enough, (), reply),
        Err(Obstacle::Stopped(_)) => Verdict::Timeout.write(puzzle, None, (), reply),
        Err(Obstacle::Refused(cause)) => reply.refuse(cause),
    }
}

pub fn programme(puzzle: &Puzzle, enough: u64, reply: &mut Reply<'_, '_>) {
    match reply.context.limits.run(|control| lp::solve(puzzle, enough > 1, control)) {
        Ok((found, branches)) => write(puzzle, &found, enough, Branched { branches }, reply),
        Err(refusal) => reply.refuse(refusal),
    }
}

fn write(
    puzzle: &Puzzle,
    found: &Found,
    enough: u64,
    more: impl Serialize,
    reply: &mut Reply<'_, '_>,
) {
    Verdict::new(found.count, enough, found.stopped).write(
        puzzle,
        found.first.as_ref(),
        more,
        reply,
    );
}
