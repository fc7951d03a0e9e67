//! The fast path: lines of 81 digits and blanks.
//!
//! The loops have a fixed length and no branch, so that the compiler turns them into vector code
//! on any target.

use kagiru_model::ClassicGrid;

use crate::MAX_RECORD_BYTES;

const LANES: usize = 16;

/// Decodes 81 cells. The result is meaningless unless this returns true.
#[inline(always)]
fn decode(text: &[u8; 81], grid: &mut ClassicGrid) -> bool {
    #[inline(always)]
    fn cell(byte: u8) -> (u8, u8) {
        let mask = |condition: bool| 0u8.wrapping_sub(condition.into());
        let digit = byte.wrapping_sub(b'0');
        let is_digit = mask(digit <= 9);
        (digit & is_digit, is_digit | mask(byte == b'.') | mask(byte == b'_'))
    }

    let mut valid = [u8::MAX; LANES];
    for (bytes, codes) in text.as_chunks::<LANES>().0.iter().zip(grid.as_chunks_mut::<LANES>().0) {
        for lane in 0..LANES {
            let (code, is_valid) = cell(bytes[lane]);
            codes[lane] = code;
            valid[lane] &= is_valid;
        }
    }
    let (code, is_valid) = cell(text[80]);
    grid[80] = code;
    valid == [u8::MAX; LANES] && is_valid != 0
}

/// Decodes the line at the start of `bytes` if it is a classic puzzle and ends within them.
/// Returns its length with its ending.
#[inline(always)]
fn decode_line(bytes: &[u8], grid: &mut ClassicGrid) -> Option<usize> {
    let (cells, rest) = bytes.split_first_chunk()?;
    if !decode(cells, grid) {
        return None;
    }
    match rest {
        [b'\n', ..] => Some(82),
        [b'\r', b'\n', ..] => Some(83),
        _ => trailing_fields(rest, grid).map(|length| 81 + length),
    }
}

/// Decodes a line without its ending, if [`decode_line`] would.
pub(crate) fn decode_text(text: &str) -> Option<ClassicGrid> {
    let (cells, rest) = text.as_bytes().split_first_chunk()?;
    let mut grid = [0; 81];
    (decode(cells, &mut grid) && (rest.is_empty() || can_ignore(rest, &grid))).then_some(grid)
}

/// A full grid before other fields may be the solution of one of them, so it takes the slow path.
fn can_ignore(rest: &[u8], grid: &ClassicGrid) -> bool {
    matches!(rest, [b' ' | b'\t' | b',' | b';' | b':' | b'#' | b'|', ..]) && grid.contains(&0)
}

#[inline(never)]
fn trailing_fields(rest: &[u8], grid: &ClassicGrid) -> Option<usize> {
    if !can_ignore(rest, grid) {
        return None;
    }
    let end = memchr::memchr2(b'\n', b'\r', rest).filter(|end| 81 + end <= MAX_RECORD_BYTES)?;
    match rest[end..] {
        [b'\n', ..] => Some(end + 1),
        [b'\r', b'\n', ..] => Some(end + 2),
        _ => None,
    }
}

/// Appends up to `max` classic lines from the start of `bytes`, and returns the bytes they took.
pub(crate) fn decode_lines(bytes: &[u8], into: &mut Vec<ClassicGrid>, max: usize) -> usize {
    let mut rest = bytes;
    let mut grid = [0; 81];
    for _ in 0..max {
        let Some(length) = decode_line(rest, &mut grid) else { break };
        into.push(grid);
        rest = &rest[length..];
    }
    bytes.len() - rest.len()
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
            let (mut text, mut grid) = ([b'5'; 81], [0; 81]);
            text[cell] = byte;
            let expected = match byte {
                b'.' | b'_' => Some(0),
                _ => char::from(byte).to_digit(10),
            };
            assert_eq!(decode(&text, &mut grid).then(|| u32::from(grid[cell])), expected);
        }
    }
}
