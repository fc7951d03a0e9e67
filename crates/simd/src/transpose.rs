//! The transposition between a bit for each lane and bytes for each lane.

use crate::vector::Vector;

/// The lanes of one block of a vector, and the bits of one block of a lane.
pub(crate) const SQUARE: usize = 128;

/// Transposes each square of 128 by 128 bits in place.
#[inline(always)]
pub(crate) fn transpose<V: Vector>(rows: &mut [V]) {
    for square in rows.as_chunks_mut::<SQUARE>().0 {
        for rows in square.as_chunks_mut::<8>().0 {
            *rows = transpose_bits(*rows);
        }
        for first in 0..8 {
            let rows =
                unrolled!(k in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] square[first + 8 * k]);
            let rows = riffle(riffle(riffle(riffle(rows))));
            for (k, row) in rows.into_iter().enumerate() {
                square[first + 8 * k] = row;
            }
        }
    }
}

/// Transposes the 8x8 bits that each byte position has in these rows.
#[inline(always)]
fn transpose_bits<V: Vector>(mut rows: [V; 8]) -> [V; 8] {
    exchange_bits::<V, 1>(&mut rows, 0x55);
    exchange_bits::<V, 2>(&mut rows, 0x33);
    exchange_bits::<V, 4>(&mut rows, 0x0f);
    rows
}

#[inline(always)]
fn exchange_bits<V: Vector, const DISTANCE: i32>(rows: &mut [V; 8], mask: u8) {
    let distance = DISTANCE as usize;
    for pair in 0..4 {
        let upper = pair / distance * 2 * distance + pair % distance;
        let (a, b) = (rows[upper], rows[upper + distance]);
        [rows[upper], rows[upper + distance]] = if V::HAS_THREE_INPUTS {
            let (up, down) = (b.shift_left::<DISTANCE>(), a.shift_right::<DISTANCE>());
            [V::splat(mask).select(a, up), V::splat(mask).select(down, b)]
        } else {
            let differing = a.shift_right::<DISTANCE>().xor(b).and(V::splat(mask));
            [a.xor(differing.shift_left::<DISTANCE>()), b.xor(differing)]
        };
    }
}

/// A perfect shuffle of 16x16 bytes. It rotates the 8 bits of a byte's address by one place, so
/// four of them exchange row and column.
#[inline(always)]
fn riffle<V: Vector>(rows: [V; 16]) -> [V; 16] {
    let pairs = unrolled!(k in [0 1 2 3 4 5 6 7] rows[k].interleave(rows[k + 8]));
    unrolled!(k in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] pairs[k / 2][k % 2])
}
