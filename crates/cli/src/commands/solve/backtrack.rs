//! `solve --method backtrack`.

use kagiru_model::Puzzle;
use kagiru_search::backtrack::{MOST_NODES_KEPT, search};
use serde::Serialize;

use super::verdict::Verdict;
use crate::{output::Style, reply::Reply};

#[derive(Serialize)]
struct Work {
    nodes: u64,
    dead_ends: u64,
}

pub fn solve(puzzle: &Puzzle, limit: u64, wants_tree: bool, reply: &mut Reply<'_, '_>) {
    let trace = reply.context.within_limits(|control| search(puzzle, limit, control));
    let (found, work) = (&trace.found, Work { nodes: trace.nodes, dead_ends: trace.dead_ends });
    let summary = format!("nodes: {}, dead ends: {}", work.nodes, work.dead_ends);
    Verdict::new(found.count, limit, found.stopped).write(
        puzzle,
        found.first.as_ref(),
        work,
        reply,
    );
    match reply.style() {
        Style::Json => {}
        Style::Drawn => reply.line(summary),
        Style::Line | Style::Formatted => reply.note(summary),
    }
    if wants_tree {
        reply.turn.piece.side_text.extend(trace.to_dot(puzzle).as_bytes());
        if trace.nodes > MOST_NODES_KEPT as u64 {
            reply.note(format_args!("the tree holds the first {MOST_NODES_KEPT} nodes only"));
        }
    }
}
