use std::{io::Read, sync::Arc};

use kagiru_format::{Format, ReadError, ReadOptions, Reader, WriteError, Writer, write_line};
use kagiru_model::{Grid, Layout, Puzzle, Random, Value};

/// Arto Inkala's puzzle of 2012, and its solution.
pub const PUZZLE: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
pub const SOLUTION: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
/// A puzzle with 17 clues and no 9, from McGuire, Tugemann and Civario.
pub const SPARSE: &str =
    "...8.1..........435............7.8........1...2..3....6......75..34........2..6..";

/// The example of Wikipedia's article.
pub const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// Gives one byte at each read.
pub struct Trickle<'a>(pub &'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(1);
        self.0.read(&mut buffer[..length])
    }
}

pub fn records(source: impl Read, options: &ReadOptions) -> Vec<Result<Puzzle, ReadError>> {
    let mut reader = Reader::new(source, options.clone());
    let records = std::iter::from_fn(|| reader.next_record().unwrap());
    records.map(|record| record.map(|record| record.puzzle)).collect()
}

pub fn line(puzzle: &Puzzle) -> String {
    let mut out = Vec::new();
    write_line(puzzle.givens(), puzzle.symbols(), &mut out);
    String::from_utf8(out).unwrap()
}

/// Each record as its line of givens, or as `LINE: cause`. Also checks that chunks do not matter.
pub fn read_with(input: impl AsRef<[u8]>, options: &ReadOptions) -> Vec<String> {
    let whole = records(input.as_ref(), options);
    assert_eq!(whole, records(Trickle(input.as_ref()), options));
    let describe = |record: &Result<Puzzle, ReadError>| match record {
        Ok(puzzle) => line(puzzle),
        Err(error) => format!("{}: {error}", error.line.unwrap_or(0)),
    };
    whole.iter().map(describe).collect()
}

pub fn read(input: impl AsRef<[u8]>) -> Vec<String> {
    read_with(input, &ReadOptions::default())
}

/// The one puzzle of an input.
#[track_caller]
pub fn one(input: impl AsRef<[u8]>) -> Puzzle {
    assert_eq!(read(&input).len(), 1, "{:?}", read(&input));
    records(input.as_ref(), &ReadOptions::default()).remove(0).unwrap()
}

pub fn write(format: Format, puzzles: &[Puzzle]) -> Result<String, WriteError> {
    let (mut writer, mut out) = (Writer::new(format), Vec::new());
    puzzles.iter().try_for_each(|puzzle| writer.write(puzzle, &mut out))?;
    writer.finish(&mut out);
    Ok(String::from_utf8(out).unwrap())
}

/// The entries of a puzzle as `r1c2=5`, and its marks as `r1c2:56`.
pub fn progress(puzzle: &Puzzle) -> Vec<String> {
    let (board, symbol) = (puzzle.board(), |value| puzzle.symbols().symbol(value));
    let describe = |cell| {
        let entry = || Some(format!("={}", symbol(puzzle.entries()?.get(cell)?)));
        let marks = || {
            Some(
                puzzle
                    .marks()?
                    .get(cell)?
                    .into_iter()
                    .fold(":".to_owned(), |list, value| list + symbol(value)),
            )
        };
        Some(board.name(cell).to_string() + &entry().or_else(marks)?)
    };
    board.cells().filter_map(describe).collect()
}

/// Asserts that the input is one record, refused with these words.
#[track_caller]
pub fn assert_refused(input: impl AsRef<[u8]>, words: &str) {
    let found = read(input);
    assert!(found.len() == 1 && found[0].contains(": ") && found[0].contains(words), "{found:#?}");
}

/// The rows of a line of characters, with `blank` for each dot.
pub fn cells(line: &str, blank: &str) -> Vec<Vec<String>> {
    let cell = |c: char| if c == '.' { blank.to_owned() } else { c.to_string() };
    let cells: Vec<String> = line.chars().map(cell).collect();
    cells.chunks(cells.len().isqrt()).map(<[_]>::to_vec).collect()
}

/// A line for each row: `before`, the cells parted by `between`, and `after`.
pub fn table(line: &str, blank: &str, [before, between, after]: [&str; 3]) -> String {
    cells(line, blank).iter().map(|row| format!("{before}{}{after}\n", row.join(between))).collect()
}

/// Keeps about `percent` of the cells of a shuffled grid that is valid for the layout's boxes.
pub fn random_puzzle(layout: &Arc<Layout>, percent: usize, random: &mut Random) -> Puzzle {
    let side = layout.board().width();
    let shape = layout.setup().boxes.shape();
    let (height, width) = shape.map_or((1, side), |shape| (shape.rows(), shape.columns()));
    let values = random.permutation(side);
    let cell = |index: usize| {
        let (row, column) = (index / side % side, index % side);
        let value = values[(row % height * width + row / height + column) % side];
        (random.below(100) < percent).then(|| Value::new(value))
    };
    let givens: Grid = (0..layout.board().cell_count()).map(cell).collect();
    Puzzle::new(layout.clone(), givens).unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    flate2::read::GzEncoder::new(bytes, flate2::Compression::fast())
        .read_to_end(&mut packed)
        .unwrap();
    packed
}
