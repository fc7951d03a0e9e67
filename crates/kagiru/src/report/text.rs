//! A puzzle as text.

use kagiru_format::{Format, WriteError, Writer, write_line};
use kagiru_model::{Grid, Puzzle, Shape};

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
