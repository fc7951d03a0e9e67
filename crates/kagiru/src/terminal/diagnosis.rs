//! A diagnosis for a person at a terminal. Brackets mark cells, so colour only adds to them.

use std::fmt::Write;

use kagiru_format::{Decoration, draw_numbered, draw_texts};
use kagiru_model::Cell;
use kagiru_search::diagnose::Finding;
use kagiru_words::say;

use super::WIDTH;
use crate::ops::check::Reply;

/// The caveats, the grid with the cells to look at, the verdict and its reasons.
pub fn diagnosis(Reply { puzzle, findings, .. }: &Reply) -> String {
    let mut text = String::new();
    for caveat in findings.caveats(puzzle) {
        _ = writeln!(text, "{}", textwrap::fill(&caveat.to_string(), WIDTH));
    }
    let diagnosis = &findings.diagnosis;
    let (headline, mut legend, mut colour) = match &diagnosis.finding {
        Finding::None(_) => (say!("verdict-none"), say!("legend-core"), 31),
        Finding::Unique(_) => (say!("verdict-unique"), say!("legend-redundant"), 36),
        Finding::Multiple(_) => (say!("verdict-multiple"), say!("legend-differing"), 33),
    };
    if diagnosis.mistakes.is_some() {
        (legend, colour) = (say!("legend-mistake"), 31);
    }
    let marked = diagnosis.cells(puzzle);
    let is_refuted = matches!(diagnosis.finding, Finding::None(_));
    let suspect = diagnosis.fixes.first().map(|fix| fix.cell).filter(|_| is_refuted);

    let mut grid = puzzle.givens().clone();
    for (cell, value) in puzzle.entries().into_iter().flat_map(|entries| entries.filled()) {
        grid.set(cell, Some(value));
    }
    let decorate = |cell: Cell| {
        let (style, markers) = match marked.binary_search(&cell) {
            _ if suspect == Some(cell) => (Some(format!("1;7;{colour}")), Some(('>', '<'))),
            Ok(_) => (Some(format!("1;{colour}")), Some(('[', ']'))),
            Err(_) => (puzzle.givens().get(cell).map(|_| "1".to_owned()), None),
        };
        Decoration {
            ansi: style.map(|style| (format!("\x1b[{style}m"), "\x1b[0m".to_owned())),
            markers,
        }
    };
    let drawing = match &diagnosis.finding {
        Finding::Multiple(ambiguity)
            if diagnosis.mistakes.is_none() && ambiguity.shows_candidates(puzzle) =>
        {
            legend = say!("legend-true-candidates");
            let separator = if puzzle.symbols().are_characters() { "" } else { "," };
            let candidates = |cell: Cell| {
                let values = ambiguity.candidates[cell.index()].into_iter();
                Vec::from_iter(values.map(|value| puzzle.symbols().symbol(value))).join(separator)
            };
            draw_texts(puzzle, &candidates, &decorate)
        }
        _ => draw_numbered(puzzle, &grid, &decorate),
    };
    text += &drawing;
    if !marked.is_empty() {
        let likeliest =
            suspect.map_or_else(String::new, |_| format!("    > < {}", say!("legend-typo")));
        _ = writeln!(text, "[ ] {legend}{likeliest}");
    }
    _ = writeln!(text, "{}: {headline}", diagnosis.verdict());
    for reason in findings.reasons(puzzle) {
        let options =
            textwrap::Options::new(WIDTH).initial_indent("  - ").subsequent_indent("    ");
        _ = writeln!(text, "{}", textwrap::fill(&reason.to_string(), options));
    }
    text
}
