//! One node as a string of bits: `N` for each cell, and in its last two bytes the cell to guess in.

use kagiru_model::{ValueSet, ones};

use super::{Nodes, tables::Tables};
use crate::{transpose::SQUARE, vector::Block};

/// The bits that name the cell to guess in.
pub(super) const CHOICE_BITS: usize = 16;

/// So many cells fill whole bytes at any width, and at most a block.
const CELLS_AT_ONCE: usize = 8;

/// So many fit a `u64`.
const HALF: usize = CELLS_AT_ONCE / 2;

/// The node with no givens.
pub(super) fn root(tables: &Tables) -> Vec<Block> {
    let Tables { width, ref allowed, .. } = *tables;
    let mut root = vec![Block::default(); (allowed.len() * width + CHOICE_BITS).div_ceil(SQUARE)];
    for (cell, &values) in allowed.iter().enumerate() {
        ones(values).for_each(|value| set(&mut root, cell * width + value));
    }
    root
}

/// Writes the candidates that each of `nodes` removes from the root, in so many `blocks` each.
/// `packed` is clear, and has a block to spare.
pub(super) fn pack<const N: usize>(
    nodes: Nodes<'_>,
    cells: usize,
    blocks: usize,
    packed: &mut [Block],
) {
    let removed_by_code = &const {
        let mut table = [u16::MAX >> (16 - N); 256];
        table[0] = 0;
        let mut code = 1;
        while code <= N {
            table[code] ^= 1 << (code - 1);
            code += 1;
        }
        table
    };
    for index in 0..packed.len().saturating_sub(1) / blocks {
        let node = &mut packed[index * blocks..];
        let own = index * cells..(index + 1) * cells;
        match nodes {
            Nodes::Givens(codes) | Nodes::Exclusions(codes, _) => {
                pack_cells::<_, N>(&codes[own], |code| removed_by_code[usize::from(code)], node);
            }
            Nodes::Candidates(sets) => {
                pack_cells::<_, N>(
                    &sets[own],
                    |set| (ValueSet::first(N) - set).bits() as u16,
                    node,
                );
            }
        }
        if let Nodes::Exclusions(_, exclusions) = nodes {
            let (cell, value) = exclusions[index];
            set(node, cell.index() * N + value.index());
        }
    }
}

#[inline(always)]
fn pack_cells<T: Copy, const N: usize>(
    cells: &[T],
    bits_of: impl Fn(T) -> u16,
    node: &mut [Block],
) {
    let (chunks, rest) = cells.as_chunks::<CELLS_AT_ONCE>();
    let bytes = node.as_flattened_mut();
    for (index, cells) in chunks.iter().enumerate() {
        let mut halves = [0_u64; 2];
        for place in 0..CELLS_AT_ONCE {
            halves[place / HALF] |= u64::from(bits_of(cells[place])) << (place % HALF * N);
        }
        let bits = u128::from(halves[0]) | u128::from(halves[1]) << (HALF * N);
        bytes[index * N..][..size_of::<Block>()].copy_from_slice(&bits.to_le_bytes());
    }
    let bits = rest.iter().rfold(0, |bits, &cell| bits << N | u128::from(bits_of(cell)));
    bytes[chunks.len() * N..][..size_of::<Block>()].copy_from_slice(&bits.to_le_bytes());
}

/// Appends the codes of a solved node, which has a block to spare after it.
pub(super) fn unpack<const N: usize>(node: &[Block], cells: usize, codes: &mut Vec<u8>) {
    let end = codes.len() + cells;
    for index in 0..cells.div_ceil(CELLS_AT_ONCE) {
        let bytes = node.as_flattened()[index * N..].first_chunk();
        let bits = u128::from_le_bytes(*bytes.expect("there is a block to spare"));
        let word = if N <= 8 { narrow_codes::<N>(bits as u64) } else { wide_codes::<N>(bits) };
        codes.extend_from_slice(&word.to_le_bytes());
    }
    codes.truncate(end);
}

/// A byte for each cell with its code, which is one more than the bits below its candidate.
#[inline(always)]
fn narrow_codes<const N: usize>(bits: u64) -> u64 {
    let each_byte = |byte: u8| u64::from_le_bytes([byte; 8]);
    let mut cells = bits;
    for (count, starts) in [(4, 1), (2, 0x1_0000_0001), (1, 0x1_0001_0001_0001)] {
        let low = starts * ((1 << (count * N)) - 1);
        cells = cells & low | (cells >> (count * N) & low) << (count * 8);
    }
    // A borrow reaches only the bytes past the last cell.
    let below = cells.wrapping_sub(each_byte(1));
    let pairs = below - (below >> 1 & each_byte(0x55));
    let nibbles = (pairs & each_byte(0x33)) + (pairs >> 2 & each_byte(0x33));
    ((nibbles + (nibbles >> 4)) & each_byte(0x0f)) + each_byte(1)
}

/// The same for cells that are wider than a byte.
#[inline(always)]
fn wide_codes<const N: usize>(bits: u128) -> u64 {
    let halves = [bits as u64, (bits >> (HALF * N)) as u64];
    let code = |place: usize| (halves[place / HALF] >> (place % HALF * N)).trailing_zeros() + 1;
    (0..CELLS_AT_ONCE).fold(0, |word, place| word | u64::from(code(place)) << (8 * place))
}

/// Turns a copy of a lane that is about to guess into its second branch, which lacks the lowest
/// candidate of the chosen cell.
#[inline(always)]
pub(super) fn take_second_branch(node: &mut [Block], width: usize) {
    let bytes = node.as_flattened_mut();
    let choice = u16::from_le_bytes(*bytes.last_chunk().expect("a node ends in its choice"));
    let first = usize::from(choice) * width;
    let window = bytes[first / 8..].first_chunk::<3>().expect("the choice follows the cells");
    let bits = u32::from_le_bytes([window[0], window[1], window[2], 0]) >> (first % 8);
    let lowest = first + bits.trailing_zeros() as usize;
    bytes[lowest / 8] &= !(1 << (lowest % 8));
}

fn set(node: &mut [Block], bit: usize) {
    node.as_flattened_mut()[bit / 8] |= 1 << (bit % 8);
}
