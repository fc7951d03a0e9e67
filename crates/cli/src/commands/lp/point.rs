//! Points as text and as JSON.

use kagiru::report::Weight;
use kagiru_format::{Decoration, draw_texts};
use kagiru_model::Puzzle;
use kagiru_theory::lp::Point;
use serde::Deserialize;

use crate::{
    output::Style,
    reply::{Reply, line_of},
};

/// A drawing, or a line with the whole cells and then the fractional ones.
pub fn write_point(puzzle: &Puzzle, point: &Point, reply: &mut Reply<'_, '_>) {
    /// A longer entry would burst the drawing, and is listed below it.
    const WIDEST: usize = 7;
    let (board, grid, is_drawn) = (puzzle.board(), point.grid(), reply.style() == Style::Drawn);
    let drawn = |cell| {
        Some(point.entry(puzzle, cell)).filter(|e| e.len() <= WIDEST || grid.get(cell).is_some())
    };
    let listed =
        board.cells().filter(|&c| grid.get(c).is_none() && !(is_drawn && drawn(c).is_some()));
    let listed = listed.map(|cell| format!("{}={}", board.name(cell), point.entry(puzzle, cell)));
    if is_drawn {
        let text = |cell| drawn(cell).unwrap_or_else(|| "*".to_owned());
        reply.text().extend(draw_texts(puzzle, &text, &|_| Decoration::default()).as_bytes());
        listed.for_each(|entry| reply.line(entry));
    } else {
        reply
            .line([line_of(puzzle, &grid)].into_iter().chain(listed).collect::<Vec<_>>().join(" "));
    }
}

pub fn read_point(puzzle: &Puzzle, text: &str) -> Result<Point, String> {
    let entries =
        if text.trim_start().starts_with('{') { &entries_of_json(puzzle, text)? } else { text };
    Point::parse(puzzle, entries).map_err(|error| match error.line {
        Some(line) if entries == text => format!("line {line} of the point: {error}"),
        _ => error.to_string(),
    })
}

fn entries_of_json(puzzle: &Puzzle, text: &str) -> Result<String, String> {
    #[derive(Deserialize)]
    struct Listed {
        weights: Vec<Weight>,
    }
    let listed: Listed =
        serde_json::from_str(text).map_err(|error| format!("the point: {error}"))?;
    let mut entries = vec![Vec::new(); puzzle.board().cell_count()];
    for Weight { cell, digit, exact, .. } in listed.weights {
        let cell = puzzle.board().parse_cell(&cell).map_err(|error| error.to_string())?;
        entries[cell.index()].push(format!("{digit}:{exact}"));
    }
    Ok(entries.iter().map(|parts| parts.join("+") + " ").collect())
}
