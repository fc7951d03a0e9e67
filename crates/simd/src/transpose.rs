//! The transposition between a bit for each lane and bytes for each lane.

use crate::vector::Vector;

/// The lanes of one block of a vector, and the bits of one block of a lane.
pub(crate) const SQUARE: usize = 128;

/// Transposes each square of 128 by 128 bits in place.
///
/// Each of the seven bits of a row's number changes places with one of a column's: three by shifts,
/// and four by shuffles. A pass that has some of each kind keeps more of the CPU's units busy.
#[inline(always)]
pub(crate) fn transpose<V: Vector>(rows: &mut [V]) {
    for square in rows.as_chunks_mut::<SQUARE>().0 {
        for first in 0..16 {
            mixed_pass::<V, 1>(square, 2 * first, 32, 0x55);
        }
        for quarter in square.as_chunks_mut::<32>().0 {
            unrolled!(first in [0 1 4 5] mixed_pass::<V, 2>(quarter, first, 8, 0x33));
        }
        for rows in square.as_chunks_mut::<8>().0 {
            exchange_bits::<V, 4>(rows, 4, 0x0f);
        }
    }
}

/// One step of shifts and two of shuffles, on four pairs of rows that are `stride` apart.
#[inline(always)]
fn mixed_pass<V: Vector, const DISTANCE: i32>(
    rows: &mut [V],
    first: usize,
    stride: usize,
    mask: u8,
) {
    let index =
        unrolled!(k in [0 1 2 3 4 5 6 7] first + k / 2 * stride + k % 2 * DISTANCE as usize);
    let mut eight = unrolled!(k in [0 1 2 3 4 5 6 7] rows[index[k]]);
    exchange_bits::<V, DISTANCE>(&mut eight, 1, mask);
    interleave(&mut eight, 4);
    interleave(&mut eight, 2);
    unrolled!(k in [0 1 2 3 4 5 6 7] rows[index[k]] = eight[k]);
}

/// In each pair of rows that are `step` apart, exchanges the bits of the second that are in `mask`
/// with those of the first that are not.
#[inline(always)]
fn exchange_bits<V: Vector, const DISTANCE: i32>(rows: &mut [V], step: usize, mask: u8) {
    for pair in 0..rows.len() / 2 {
        let upper = pair / step * 2 * step + pair % step;
        let (a, b) = (rows[upper], rows[upper + step]);
        [rows[upper], rows[upper + step]] = if V::HAS_THREE_INPUTS {
            let (up, down) = (b.shift_left::<DISTANCE>(), a.shift_right::<DISTANCE>());
            [V::splat(mask).select(a, up), V::splat(mask).select(down, b)]
        } else {
            let differing = a.shift_right::<DISTANCE>().xor(b).and(V::splat(mask));
            [a.xor(differing.shift_left::<DISTANCE>()), b.xor(differing)]
        };
    }
}

/// Interleaves the bytes of each pair of rows that are `step` apart. That bit of the row's number
/// becomes the lowest of the byte's, whose highest takes its place.
#[inline(always)]
fn interleave<V: Vector>(rows: &mut [V], step: usize) {
    for pair in 0..rows.len() / 2 {
        let upper = pair / step * 2 * step + pair % step;
        [rows[upper], rows[upper + step]] = rows[upper].interleave(rows[upper + step]);
    }
}
