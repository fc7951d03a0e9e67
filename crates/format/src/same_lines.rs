//! The fast path for other boards: lines that differ from the one before them only in their digits.

use kagiru_model::Puzzle;

use crate::fields::find_fields;

/// The cells that are taken at once. The last chunk overlaps the one before, so no loop has a
/// remainder, and the compiler turns each into vector code.
const CHUNK: usize = 16;

/// What the lines have in common.
pub(crate) struct LineForm<'a> {
    cells: usize,
    values: u8,
    blank: u8,
    /// What follows the cells: nothing, or a space and fields.
    pub fields: &'a [u8],
}

impl<'a> LineForm<'a> {
    /// The form of the `line` that `puzzle` was read from, if it is just digits and any fields.
    pub fn of(line: &'a str, puzzle: &Puzzle) -> Option<Self> {
        let board = puzzle.board();
        let range = puzzle.layout().values();
        let (cells, fields) = line.as_bytes().split_at_checked(board.cell_count())?;
        let is_bare = fields.is_empty() && !board.has_gaps() && board.layers() == 1;
        let has_fields = fields.first() == Some(&b' ')
            && find_fields(line.as_bytes()) == Some(cells.len() + 1)
            && !fields.contains(&b'#');
        let blank = if is_bare && cells.contains(&b'0') { b'0' } else { b'.' };
        let form = Self { cells: cells.len(), values: range.count() as u8, blank, fields };
        let mut codes = Vec::new();
        let is_plain = (is_bare || has_fields)
            && range.first() == 1
            && puzzle.symbols().are_codes()
            && form.decode(cells, &mut codes)
            && codes == puzzle.givens().codes()
            && puzzle.is_just_givens();
        is_plain.then_some(form)
    }

    /// Appends the codes of up to `max` lines from the start of `bytes`. Returns their number, and
    /// the bytes that they take.
    pub fn decode_lines(&self, bytes: &[u8], into: &mut Vec<u8>, max: usize) -> (usize, usize) {
        let mut rest = bytes;
        let mut count = 0;
        while count < max
            && let Some((line, after)) = rest.split_at_checked(self.cells + self.fields.len())
            && let [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] = after
            && (self.fields.is_empty() || line.ends_with(self.fields))
            && self.decode(&line[..self.cells], into)
        {
            rest = after;
            count += 1;
        }
        (count, bytes.len() - rest.len())
    }

    /// Appends the codes, or nothing unless there are both digits and blanks and nothing else. A
    /// full grid could be a solution, and an empty one a border.
    #[inline]
    fn decode(&self, cells: &[u8], into: &mut Vec<u8>) -> bool {
        let is_puzzle = has_digits_and_blanks(cells, self.values, self.blank);
        if is_puzzle {
            append_mapped(cells, |byte| byte.saturating_sub(b'0'), into);
        }
        is_puzzle
    }
}

/// Whether the cells hold both, and nothing else.
#[inline(always)]
fn has_digits_and_blanks(cells: &[u8], values: u8, blank: u8) -> bool {
    const DIGIT: u8 = 1;
    const BLANK: u8 = 2;
    const OTHER: u8 = 4;
    let Some(last) = cells.len().checked_sub(CHUNK) else { return false };
    let mut kinds = [0; CHUNK];
    for index in 0..cells.len().div_ceil(CHUNK) {
        let mut chunk = [0; CHUNK];
        chunk.copy_from_slice(&cells[last.min(index * CHUNK)..][..CHUNK]);
        for lane in 0..CHUNK {
            let digit = if chunk[lane].wrapping_sub(b'1') < values { DIGIT } else { OTHER };
            kinds[lane] |= if chunk[lane] == blank { BLANK } else { digit };
        }
    }
    kinds.iter().fold(0, |all, kind| all | kind) == DIGIT | BLANK
}

/// Appends the codes of a full grid as digits.
#[inline]
pub fn write_digits(codes: &[u8], text: &mut Vec<u8>) {
    append_mapped(codes, |code| code.wrapping_add(b'0'), text);
}

#[inline(always)]
fn append_mapped(bytes: &[u8], map: impl Fn(u8) -> u8 + Copy, into: &mut Vec<u8>) {
    let Some(last) = bytes.last_chunk::<CHUNK>() else {
        return into.extend(bytes.iter().copied().map(map));
    };
    let end = into.len() + bytes.len();
    for chunk in bytes.as_chunks::<CHUNK>().0 {
        into.extend_from_slice(&chunk.map(map));
    }
    into.truncate(end - CHUNK);
    into.extend_from_slice(&last.map(map));
}
