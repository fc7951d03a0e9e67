//! A puzzle as text.

use kagiru_format::{Format, ReadOptions, WriteError, Writer, parse, write_line};
use kagiru_model::{Boxes, Grid, Puzzle, Shape};

/// A grid as one line in the puzzle's symbols.
pub fn line_of(puzzle: &Puzzle, grid: &Grid) -> String {
    let mut line = Vec::new();
    write_line(grid, puzzle.symbols(), &mut line);
    String::from_utf8(line).expect("symbols are text")
}

/// A whole file that holds one puzzle.
pub fn written(puzzle: &Puzzle, format: Format) -> Result<String, WriteError> {
    let (mut writer, mut text) = (Writer::new(format), Vec::new());
    writer.write(puzzle, &mut text)?;
    writer.finish(&mut text);
    Ok(String::from_utf8(text).expect("every format is text"))
}

/// One line that holds all the clues: the givens, or the marks of a pencil-mark puzzle.
pub fn clues_of(puzzle: &Puzzle) -> String {
    let formats = [Format::Sukaku, Format::Json].into_iter().filter(|_| puzzle.marks_are_givens());
    let marks = formats.filter_map(|format| written(puzzle, format).ok()).next();
    marks.map_or_else(|| line_of(puzzle, puzzle.givens()), |text| text.trim_end().to_owned())
}

/// The whole puzzle in the JSON format.
pub fn record_of(puzzle: &Puzzle) -> Option<serde_json::Value> {
    serde_json::from_str(&written(puzzle, Format::Json).ok()?).ok()
}

/// The same, where its line does not tell its rules.
pub fn record_unless_plain(puzzle: &Puzzle) -> Option<serde_json::Value> {
    let is_usual = |shape: Shape| Shape::squarest(shape.side()) == Ok(shape);
    if puzzle.layout().plain_shape().is_some_and(is_usual) { None } else { record_of(puzzle) }
}

/// Whether its line would lack regions or rules when it is read back with these options.
pub fn outgrows_line(puzzle: &Puzzle, options: &ReadOptions) -> bool {
    let setup = puzzle.layout().setup();
    let has_own_boxes = match setup.boxes {
        Boxes::None => !options.latin,
        Boxes::Regular(_) => false,
        Boxes::Irregular(_) => options.regions.is_none(),
    };
    let is_stated = |rule| options.rules.contains(rule);
    // A line's length can tell a board that has gaps, and so its rule. Only the reader knows when.
    let is_detected = || {
        let (board, options) = (puzzle.board(), ReadOptions { format: None, ..options.clone() });
        board.cell_count() < board.height() * board.width()
            && parse(&line_of(puzzle, puzzle.givens()), &options)
                .is_ok_and(|read| read.layout() == puzzle.layout())
    };
    has_own_boxes || !setup.rules.iter().all(is_stated) && !is_detected()
}
