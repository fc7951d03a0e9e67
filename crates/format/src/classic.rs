//! The fast path: lines and rows of tables that hold 81 digits and blanks.
//!
//! The loops have a fixed length and no branch, so that the compiler turns them into vector code
//! on any target.

use kagiru_model::{ClassicGrid, Puzzle};

use crate::{
    Header, MAX_RECORD_BYTES, ReadError, ReadOptions,
    column::{is_prose, is_rule_name},
    fields::find_fields,
    record::Claim,
};

/// So many plain lines are checked together.
const BLOCK_LINES: usize = 16;

/// Decodes 81 cells that are 1 to 9 or `blank`, which is `.` or `0`. The result is meaningless
/// unless this returns true.
#[inline(always)]
fn decode_with(blank: u8, text: &[u8; 81], grid: &mut ClassicGrid) -> bool {
    const LANES: usize = 16;
    let rank = |byte: u8| match blank {
        b'0' => byte.wrapping_sub(b'0'),
        _ => {
            if byte == blank {
                0
            } else {
                byte.wrapping_sub(b'1')
            }
        }
    };
    let most = 8 + u8::from(blank == b'0');
    // The copy tells the compiler that the text does not overlap the grid.
    let text = *text;
    let mut highest = [0; LANES];
    for (bytes, codes) in text.as_chunks::<LANES>().0.iter().zip(grid.as_chunks_mut::<LANES>().0) {
        for lane in 0..LANES {
            codes[lane] = bytes[lane].saturating_sub(b'0');
            highest[lane] = rank(bytes[lane]).max(highest[lane]);
        }
    }
    grid[80] = text[80].saturating_sub(b'0');
    (highest.map(|rank| rank.saturating_sub(most)) == [0; LANES]) & (rank(text[80]) <= most)
}

/// As [`decode_with`], with any mix of `.`, `0` and `_` for the blanks. Zeros beside another mark
/// may be symbols if there is no 9, which is for the slow path to tell.
#[inline(never)]
fn decode(text: &[u8; 81], grid: &mut ClassicGrid) -> bool {
    if decode_with(b'.', text, grid) || decode_with(b'0', text, grid) {
        return true;
    }
    let dotted = text.map(|byte| if byte == b'_' || byte == b'0' { b'.' } else { byte });
    decode_with(b'.', &dotted, grid) && (text.contains(&b'9') || !text.contains(&b'0'))
}

/// Appends a block of lines if each is just such cells and an LF, and returns the bytes after them.
#[inline(never)]
fn decode_block<'a>(blank: u8, bytes: &'a [u8], into: &mut Vec<ClassicGrid>) -> Option<&'a [u8]> {
    let (block, rest) = bytes.split_first_chunk::<{ 82 * BLOCK_LINES }>()?;
    let lines = block.as_chunks::<82>().0;
    let is_other = |byte: u8| (byte != blank) & (byte.wrapping_sub(b'1') >= 9);
    let others =
        |bytes: &[u8]| bytes.iter().fold(0, |count, &byte| count + u8::from(is_other(byte)));
    // The parts are short enough for a count in one byte.
    let is_plain = lines.iter().all(|line| line[81] == b'\n')
        && block.chunks(240).map(|part| usize::from(others(part))).sum::<usize>() == BLOCK_LINES;
    is_plain.then(|| {
        into.extend(lines.iter().map(|[cells @ .., _]| {
            let mut grid = [0; 81];
            decode_with(blank, cells, &mut grid);
            grid
        }));
        rest
    })
}

/// Whether a field is a solution of the givens. Any other is for the slow path to report.
#[inline]
fn is_solution(field: &[u8], givens: &ClassicGrid) -> bool {
    let Ok(text) = <&[u8; 81]>::try_from(field) else { return false };
    let keeps = |(&byte, &given): (&u8, &u8)| (given == 0) | (byte == given + b'0');
    let keeps_givens = text.iter().zip(givens).fold(true, |all, pair| all & keeps(pair));
    // Each cell sets the bit of its digit in the field of its column, of its box and of its row.
    static BITS: [[u128; 16]; 9] = {
        let mut bits = [[0; 16]; 9];
        let mut index = 0;
        while index < 81 {
            let column = index / 9;
            let digit = index % 9;
            bits[column][digit + 1] =
                (1 << (9 * column) | 1 << (81 + column / 3 * 9) | 1 << 108) << digit;
            index += 1;
        }
        bits
    };
    let mut columns = 0;
    let mut all = u128::MAX;
    for band in text.as_chunks::<27>().0 {
        let mut boxes = 0;
        for row in band.as_chunks::<9>().0 {
            let bits = row
                .iter()
                .zip(&BITS)
                .fold(0, |sum, (byte, bits)| sum | bits[usize::from(byte & 15)]);
            boxes |= bits;
            all &= bits | ((1 << 108) - 1);
        }
        columns |= boxes;
        all &= boxes | ((1 << 81) - 1);
    }
    let are_digits = text.iter().fold(0, |top, byte| top | (byte ^ b'0')) < 16;
    keeps_givens & are_digits & (columns & all == (1 << 117) - 1)
}

/// Whether a field says nothing about the puzzle beside it, or is its solution.
#[inline]
fn is_harmless(field: &[u8], givens: &ClassicGrid) -> bool {
    let is_plain = || field.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    let text = || str::from_utf8(field).ok().filter(|text| !text.contains(char::is_control));
    match field.len() {
        ..81 => is_plain() || text().is_some(),
        _ => is_solution(field, givens) || text().is_some_and(is_prose),
    }
}

/// The line at the start of `bytes` and its length with its ending, if it ends within them.
#[inline]
fn first_line(bytes: &[u8]) -> Option<(&[u8], usize)> {
    let end = memchr::memchr2(b'\n', b'\r', bytes).filter(|&end| end <= MAX_RECORD_BYTES)?;
    // A CR at the end of the buffer leaves it open whether an LF follows.
    match bytes[end..] {
        [b'\r'] => None,
        [b'\r', b'\n', ..] => Some((&bytes[..end], end + 2)),
        _ => Some((&bytes[..end], end + 1)),
    }
}

/// Reads a text that is just 81 cells, if the options make them a classic puzzle.
#[inline]
pub(crate) fn parse(text: &str, options: &ReadOptions) -> Claim {
    let line = Some(text.trim_ascii_end())
        .filter(|line| line.len() == 81 && options.allow_classic_lines());
    Some(Puzzle::classic(&decode_text(line?)?).map_err(ReadError::from))
}

/// Decodes a line without its ending, if it has no field that a record would keep.
pub(crate) fn decode_text(text: &str) -> Option<ClassicGrid> {
    let mut grid = [0; 81];
    (text.len() < 2 * 81 && decode_words(text.as_bytes(), &mut grid)).then_some(grid)
}

/// Decodes 81 cells that stand first in a typed line, or after a short number or checksum.
#[inline(never)]
fn decode_words(line: &[u8], grid: &mut ClassicGrid) -> bool {
    let is_separator = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'|');
    let mut decode_from = |start: usize| {
        let (cells, rest) = line.get(start..)?.split_first_chunk()?;
        let ends = rest.first().is_none_or(|next| is_separator(next) || *next == b'#');
        (ends && decode(cells, grid)).then_some(rest)
    };
    let id = || line.iter().take(17).position(|byte| !byte.is_ascii_hexdigit());
    let after_id = || id().filter(|&length| length > 0 && is_separator(&line[length]));
    let Some(rest) = decode_from(0).or_else(|| decode_from(after_id()? + 1)) else { return false };
    line.len() == 81
        || grid.contains(&0)
            && find_fields(line).is_none()
            && (is_harmless(&rest[rest.len().min(1)..], grid) && rest.len() < 83
                || rest.split(is_separator).all(|word| is_harmless(word, grid)))
}

/// Appends up to `max` classic lines from the start of `bytes`. Returns the bytes that they took,
/// and whether any had other fields.
pub(crate) fn decode_lines(bytes: &[u8], into: &mut Vec<ClassicGrid>, max: usize) -> (usize, bool) {
    let mut rest = bytes;
    let mut grid = [0; 81];
    let mut blank = b'.';
    let mut has_fields = false;
    let mut count = 0;
    while count < max {
        if count % BLOCK_LINES == 0
            && max - count >= BLOCK_LINES
            && let Some(after) = decode_block(blank, rest, into)
        {
            rest = after;
            count += BLOCK_LINES;
            continue;
        }
        let Some((cells, after)) = rest.split_first_chunk() else { break };
        // Each call is compiled for its own mark.
        let is_decoded = match blank {
            b'0' => decode_with(b'0', cells, &mut grid),
            _ => decode_with(b'.', cells, &mut grid),
        };
        rest = match (is_decoded, after) {
            (true, [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]) => rest,
            _ => {
                // The next line most likely marks its blanks as this one does.
                blank = if cells.contains(&b'.') { b'.' } else { b'0' };
                let line = first_line(rest).filter(|(line, _)| decode_words(line, &mut grid));
                let Some((line, length)) = line else { break };
                has_fields |= line.len() > 81;
                &rest[length..]
            }
        };
        into.push(grid);
        count += 1;
    }
    (bytes.len() - rest.len(), has_fields)
}

/// The columns of a table whose rows may be classic puzzles.
pub(crate) struct Columns {
    delimiter: u8,
    count: usize,
    puzzle: usize,
    /// Those that may state rules.
    rules: Vec<usize>,
    /// For rows with quotes.
    parser: csv_core::Reader,
}

impl Columns {
    pub fn new(header: &Header, count: usize, puzzle: usize) -> Self {
        let delimiter = header.delimiter;
        let rules = (0..header.names.len()).filter(|&at| is_rule_name(&header.names[at])).collect();
        let parser = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
        Self { delimiter, count, puzzle, rules, parser }
    }

    /// As [`decode_lines`], for rows. Returns the bytes that they took.
    pub fn decode_rows(&mut self, bytes: &[u8], into: &mut Vec<ClassicGrid>, max: usize) -> usize {
        let mut rest = bytes;
        let mut grid = [0; 81];
        let mut ends = vec![0; self.count];
        let mut unquoted = Vec::new();
        for _ in 0..max {
            let Some((line, length)) = first_line(rest) else { break };
            // Without quotes the fields lie in the line, each with a delimiter before it.
            let (text, gap, count) = if memchr::memchr2(b'"', b'=', line).is_some() {
                if find_fields(line).is_some() {
                    break;
                }
                unquoted.resize(length, 0);
                self.parser.reset();
                let (result, _, _, count) =
                    self.parser.read_record(&rest[..length], &mut unquoted, &mut ends);
                (
                    &unquoted[..],
                    0,
                    count * usize::from(result == csv_core::ReadRecordResult::Record),
                )
            } else {
                let mut places = memchr::memchr_iter(self.delimiter, line).chain([line.len()]);
                let count =
                    ends.iter_mut().zip(&mut places).map(|(end, place)| *end = place).count();
                (line, 1, count + usize::from(places.next().is_some()))
            };
            let field = |index: usize| {
                &text[index.checked_sub(1).map_or(0, |before| ends[before] + gap)..ends[index]]
            };
            let is_classic = count == self.count
                && !line.is_empty()
                && self.puzzle < count
                && !matches!(line[0], b'#' | b'/' | b'%' | b'`' | b' ' | 0xef)
                && field(self.puzzle).try_into().is_ok_and(|cells| decode(cells, &mut grid))
                && grid.contains(&0)
                && (0..count).all(|index| index == self.puzzle || is_harmless(field(index), &grid))
                && self
                    .rules
                    .iter()
                    .all(|&index| index >= count || matches!(field(index), b"" | b"classic"));
            if !is_classic {
                break;
            }
            into.push(grid);
            rest = &rest[length..];
        }
        bytes.len() - rest.len()
    }
}

/// The cells of a 9x9 grid as digits, with `.` for a blank.
#[inline]
pub fn write_classic_line(grid: &ClassicGrid) -> [u8; 81] {
    let mut line = [0; 81];
    for (byte, &code) in line.iter_mut().zip(grid) {
        *byte = if code == 0 { b'.' } else { code.wrapping_add(b'0') };
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_in_every_cell_decodes_as_the_plain_rule_says() {
        for (cell, byte) in (0..81).flat_map(|cell| (0..=u8::MAX).map(move |byte| (cell, byte))) {
            let mut text = [b'9'; 81];
            let mut grid = [0; 81];
            text[cell] = byte;
            let expected = match byte {
                b'.' | b'_' => Some(0),
                _ => char::from(byte).to_digit(10),
            };
            assert_eq!(decode(&text, &mut grid).then(|| u32::from(grid[cell])), expected);
        }
    }

    #[test]
    fn a_block_of_lines_decodes_as_each_does_alone() {
        for (blank, stray) in [b'.', b'0'].into_iter().flat_map(|b| b"./0:_-\n7".map(|s| (b, s))) {
            let byte = |at: usize| if at % 82 == 81 { b'\n' } else { b"12345678"[at % 8] };
            let mut plain = Vec::from_iter((0..82 * (BLOCK_LINES + 2)).map(byte));
            plain.iter_mut().step_by(82).for_each(|first| *first = blank);
            for place in (0..plain.len()).step_by(5) {
                let mut text = plain.clone();
                text[place] = stray;
                let [mut together, mut singly] = [Vec::new(), Vec::new()];
                let mut length = 0;
                while let (more @ 1.., _) = decode_lines(&text[length..], &mut singly, 1) {
                    length += more;
                }
                assert_eq!(decode_lines(&text, &mut together, usize::MAX).0, length);
                assert_eq!(together, singly);
            }
        }
    }
}
