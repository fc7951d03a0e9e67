//! The choice of a cell to guess in, for all lanes at once. Numbers are held as bit planes.

use super::{
    packed::CHOICE,
    state::{CORNERS, State, cell, row},
};
use crate::{
    logic::{add_pairs, add_three, add_two, any_of_nine, any_of_three},
    vector::Vector,
};

/// Room for the choice. Cells and row triads are in row order.
pub(super) struct Chooser<V> {
    /// The cells with two candidates, and then those that are best in their triads.
    best: [V; 81],
    /// The cells with two or three candidates.
    few: [V; 81],
    /// The triads that are best by the criteria so far.
    triads: [V; 27],
    /// The degree of each triad's best cell, high bit first.
    degrees: [[V; 27]; 5],
}

/// The lanes that have a cell of each kind.
pub(super) struct Sizes<V> {
    pair: V,
    few: V,
    pub more_than_two: V,
    /// It counted as open, and no longer is.
    pub newly_closed: V,
}

impl<V: Vector> Chooser<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let cells = [V::splat(0); 81];
        let triads = [V::splat(0); 27];
        Self { best: cells, few: cells, triads, degrees: [triads; 5] }
    }

    /// Leaves each lane's choice in its [`CHOICE`] byte. It follows [`Self::count_candidates`].
    #[inline(always)]
    pub fn choose(&mut self, state: &mut State<V>, open: &[V; 81], sizes: &Sizes<V>) {
        self.choose_in_triads(open, sizes);
        for wanted in &self.degrees {
            let mut found = V::splat(0);
            for (best, wanted) in
                self.triads.as_chunks::<9>().0.iter().zip(wanted.as_chunks::<9>().0)
            {
                found = found.or(any_of_nine(nine!(|k| best[k].reload().and(wanted[k].reload()))));
            }
            for (best, wanted) in self.triads.iter_mut().zip(wanted) {
                best.keep(found.not().or(wanted.reload()));
            }
        }

        let mut seen = V::splat(0);
        let mut rows = [seen; 9];
        let mut columns = [seen; 9];
        for (row, is_chosen) in rows.iter_mut().enumerate() {
            let triads = three!(|stack| self.triads[3 * row + stack]);
            *is_chosen = any_of_three(triads).without(seen);
            seen = seen.or(*is_chosen);
            let triads = three!(|stack| triads[stack].and(*is_chosen));
            nine!(|k| columns[k] = columns[k].or(self.best[9 * row + k].and(triads[k / 3])));
        }
        let choice = &mut state.rows()[8 * CHOICE..][..8];
        choice.copy_from_slice(&cell_number(rows, first(columns)));
    }

    #[inline(always)]
    pub fn count_candidates(&mut self, state: &mut State<V>, open: &[V; 81]) -> Sizes<V> {
        let rows = state.rows();
        let none = V::splat(0);
        let mut sizes = Sizes { pair: none, few: none, more_than_two: none, newly_closed: none };
        for cell in 0..81 {
            let x = nine!(|digit| rows[row(cell, digit)]);
            let a = add_three(x[0], x[1], x[2]);
            let b = add_three(a[0], x[3], x[4]);
            let c = add_three(b[0], x[5], x[6]);
            let [odd, d] = add_three(c[0], x[7], x[8]);
            let [two, four] = add_three(a[1], b[1], c[1]);
            let several = two.or(d).or(four);
            let few = two.xor(d).without(four);
            let pair = few.without(odd);
            self.few[cell] = few;
            self.best[cell] = pair;
            sizes.pair = sizes.pair.or(pair);
            sizes.few = sizes.few.or(few);
            sizes.more_than_two = sizes.more_than_two.or(several.without(pair));
            sizes.newly_closed = sizes.newly_closed.or(open[cell].without(several));
        }
        sizes
    }

    /// Up to a constant, a cell's degree is a sum of two parts. That of its row counts the open
    /// cells beside its box, and twice those of the box's other rows. That of its column counts the
    /// open cells above and below, and twice the closed ones of its own column triad.
    #[inline(always)]
    fn choose_in_triads(&mut self, open: &[V; 81], sizes: &Sizes<V>) {
        let mut in_rows = [[[V::splat(0); 2]; 3]; 9];
        let mut in_columns = in_rows;
        for box_index in 0..9 {
            let x = nine!(|k| open[cell(CORNERS[box_index], k)]);
            in_rows[box_index] = three!(|i| add_three(x[3 * i], x[3 * i + 1], x[3 * i + 2]));
            in_columns[box_index] = three!(|j| add_three(x[j], x[j + 3], x[j + 6]));
        }
        for band in 0..3 {
            for stack in 0..3 {
                let [here, up, down] = three!(|step| &in_columns[(band + step) % 3 * 3 + stack]);
                let by_column = three!(|j| {
                    let [ones, twos, fours] = add_pairs(up[j], down[j]);
                    let closed = unrolled!(bit in [0 1] here[j][bit].not());
                    let [twos, fours, eights] = add_pairs([twos, fours], closed);
                    [ones, twos, fours, eights]
                });
                let [here, left, right] = three!(|step| &in_rows[3 * band + (stack + step) % 3]);
                for i in 0..3 {
                    let triad = 9 * band + 3 * i + stack;
                    let mut best = three!(|j| {
                        let cell = 3 * triad + j;
                        let fallback = self.few[cell].without(sizes.pair);
                        self.best[cell].or(fallback).or(open[cell].without(sizes.few))
                    });
                    self.triads[triad] = any_of_three(best);
                    let [eights, fours, twos, ones] = unrolled!(bit in [3 2 1 0] {
                        prefer(&mut best, three!(|j| by_column[j][bit]))
                    });
                    three!(|j| self.best[3 * triad + j] = best[j]);

                    let beside = add_pairs(left[i], right[i]);
                    let others = add_pairs(here[(i + 1) % 3], here[(i + 2) % 3]);
                    let [ones, carry] = add_two(ones, beside[0]);
                    let [twos, a] = add_three(twos, beside[1], carry);
                    let [twos, b] = add_two(twos, others[0]);
                    let [fours, a] = add_three(fours, beside[2], a);
                    let [fours, b] = add_three(fours, others[1], b);
                    let [eights, a] = add_three(eights, others[2], a);
                    let [eights, b] = add_two(eights, b);
                    let degree = [a.or(b), eights, fours, twos, ones];
                    for (plane, bit) in self.degrees.iter_mut().zip(degree) {
                        plane[triad] = bit;
                    }
                }
            }
        }
    }
}

/// Drops those that fail a criterion, in the lanes where one of the best meets it. Returns these.
#[inline(always)]
fn prefer<V: Vector>(best: &mut [V; 3], wanted: [V; 3]) -> V {
    let found = any_of_three(three!(|k| best[k].and(wanted[k])));
    *best = three!(|k| best[k].without(found.without(wanted[k])));
    found
}

/// Keeps only the first that is set.
#[inline(always)]
fn first<V: Vector>(mut flags: [V; 9]) -> [V; 9] {
    let mut seen = V::splat(0);
    for flag in &mut flags {
        (*flag, seen) = (flag.without(seen), seen.or(*flag));
    }
    flags
}

/// The number of the cell in the one row and the one column that are set, low bit first.
#[inline(always)]
fn cell_number<V: Vector>(rows: [V; 9], columns: [V; 9]) -> [V; 8] {
    let column = binary(columns);
    let mut number = unrolled!(bit in [0 1 2 3 4 5 6 7] {
        any_of_nine(nine!(|row| if (9 * row) >> bit & 1 == 1 { rows[row] } else { V::splat(0) }))
    });
    let mut carry = V::splat(0);
    for (bit, sum) in number.iter_mut().enumerate() {
        [*sum, carry] = add_three(*sum, column.get(bit).copied().unwrap_or(V::splat(0)), carry);
    }
    number
}

/// The place of the one flag that is set, low bit first.
#[inline(always)]
fn binary<V: Vector>(f: [V; 9]) -> [V; 4] {
    [
        f[1].or(f[3]).or(f[5]).or(f[7]),
        f[2].or(f[3]).or(f[6]).or(f[7]),
        f[4].or(f[5]).or(f[6]).or(f[7]),
        f[8],
    ]
}
