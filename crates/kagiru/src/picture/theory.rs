//! The pictures of the graph and of the linear programme.

use kagiru_model::{Control, Puzzle};
use kagiru_render::figures::{self, Share};
use kagiru_theory::{
    Obstacle,
    graph::Graph,
    lp::{Membership, Point, Programme, Relaxation, approximate},
};

use super::{PictureError, PictureOptions, subjects::Described};
use crate::colourer::Colourer;

/// Those of a 9x9x9 cube. The edges of a larger graph are a blot.
const MOST_VERTICES: usize = 729;

fn failure(obstacle: Obstacle) -> PictureError {
    match obstacle {
        Obstacle::Stopped(_) => PictureError::Stopped,
        Obstacle::Refused(cause) => PictureError::Refused(cause),
    }
}

pub(super) fn graph(puzzle: &Puzzle, options: &PictureOptions, control: Control<'_>) -> Described {
    let vertices = puzzle.board().cell_count();
    if vertices > MOST_VERTICES {
        let cause =
            format!("the graph has {vertices} vertices, and a picture holds {MOST_VERTICES}");
        return Err(PictureError::Refused(cause));
    }
    let graph = Graph::of_puzzle(puzzle).map_err(failure)?;
    let method = match options.colourer {
        Colourer::Exact => "The best colouring",
        Colourer::Dsatur => "DSATUR",
        Colourer::WelshPowell => "Welsh and Powell’s method",
    };
    let colouring = options.colourer.colour(&graph, control).ok_or(PictureError::NoSolution)?;
    if options.colourer == Colourer::Exact && !colouring.is_optimal() {
        return Err(PictureError::Stopped);
    }
    let words = format!(
        "{vertices} vertices and {} edges, with those of {} drawn heavier. {method} takes {} \
         colours. Givens have a heavy rim.",
        graph.edge_count(),
        graph.names()[0],
        colouring.colour_count(),
    );
    Ok((figures::graph(puzzle, &colouring.colours), Some(words)))
}

pub(super) fn fractions(
    puzzle: &Puzzle,
    options: &PictureOptions,
    control: Control<'_>,
) -> Described {
    let programme = Programme::new(puzzle).map_err(failure)?;
    let (point, what) = match &options.point {
        Some(text) => {
            let refuse = |cause: &dyn std::fmt::Display| {
                PictureError::Refused(format!("cannot draw the point: {cause}"))
            };
            let point = Point::parse(puzzle, text).map_err(|error| refuse(&error))?;
            match programme.locate(&point, control).map_err(failure)? {
                Membership::Outside(cause) => return Err(refuse(&cause)),
                Membership::Vertex => (point, "A vertex"),
                Membership::Mixture => (point, "A point"),
            }
        }
        None => match programme.relax(options.seed, control).map_err(failure)? {
            Relaxation::Infeasible => return Err(PictureError::NoSolution),
            Relaxation::Fixed(point) => (point, "The only point"),
            Relaxation::Open(point) => (point, "A vertex"),
        },
    };
    let share = |(value, weight): &(_, _)| Share {
        value: *value,
        weight: approximate(weight) as f32,
        exact: ToString::to_string(weight),
    };
    let shares: Vec<Vec<_>> = point.0.iter().map(|cell| cell.iter().map(share).collect()).collect();
    let words = match shares.iter().filter(|cell| cell.len() > 1).count() {
        0 => format!("{what} of the linear relaxation. Every cell is whole."),
        split => format!(
            "{what} of the linear relaxation, in which {split} cells are split. A bar is as long as its value’s weight."
        ),
    };
    Ok((figures::fractions(puzzle, &shares, options.look()), Some(words)))
}
