//! Puzzles solved as colourings.

use kagiru_model::{Control, Grid, Puzzle, Value};
use kagiru_search::Found;

use super::{Graph, search::Search};
use crate::Obstacle;

/// Finds up to `limit` solutions by DSATUR with backtracking.
pub fn solve(puzzle: &Puzzle, limit: u64, control: Control<'_>) -> Result<Found, Obstacle> {
    let graph = Graph::of_puzzle(puzzle)?;
    let mut found = Found { count: 0, first: None, stopped: false };
    if graph.has_clash() {
        return Ok(found);
    }
    // Solutions that only exchange two values count as two.
    let values = puzzle.layout().values();
    let mut search = Search::new(&graph, graph.blanks().collect(), values.count(), u64::MAX);
    let mut steps = Vec::new();
    while found.count < limit && search.advance(&mut steps, control)? {
        found.count += 1;
        found.first.get_or_insert_with(|| {
            let mut colours: Vec<_> = (0..graph.vertex_count()).map(|v| graph.clue(v)).collect();
            search.write(&mut colours);
            colours.into_iter().map(|colour| colour.map(Value::new)).collect()
        });
    }
    Ok(found)
}

/// A colouring of a puzzle's graph as a grid, with a blank for each colour that is no value.
pub fn grid_of(puzzle: &Puzzle, colours: &[usize]) -> Grid {
    let values = puzzle.layout().values().count();
    colours.iter().map(|&colour| (colour < values).then(|| Value::new(colour))).collect()
}
