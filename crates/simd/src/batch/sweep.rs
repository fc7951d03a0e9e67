//! Propagation in the sliced view: passes over the boxes, for all lanes at once.

use super::state::{BoxRows, CORNERS, State, cell};
use crate::{
    logic::{
        any_of_nine, any_of_three, column_triads, free_lines, row_triads, two_of_nine, two_of_three,
    },
    vector::Vector,
};

/// Each three in this order share neither band nor stack, so a change spreads furthest in one
/// sweep, and a box seldom waits for the one before it.
const BOX_ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// The boxes of each band and each stack, in that order.
const BANDS: [[usize; 3]; 3] = [[0, 1, 2], [4, 5, 3], [8, 6, 7]];
const STACKS: [[usize; 3]; 3] = [[0, 6, 3], [4, 1, 7], [8, 5, 2]];

/// Where one digit can stand in one box.
#[derive(Clone, Copy)]
struct Places<V> {
    rows: [V; 3],
    columns: [V; 3],
}

impl<V: Vector> Places<V> {
    #[inline(always)]
    fn of(cells: [V; 9]) -> Self {
        Self { rows: row_triads(cells), columns: column_triads(cells) }
    }

    #[inline(always)]
    fn are_several(self) -> V {
        two_of_three(self.rows).or(two_of_three(self.columns))
    }
}

/// The triads of each box and digit.
#[repr(align(64))]
pub(super) struct Triads<V>([[Places<V>; 9]; 9]);

/// The lanes in which a sweep saw each thing.
#[derive(Clone, Copy)]
pub(super) struct SweepFlags<V> {
    pub contradiction: V,
    /// Without this and a contradiction a lane is solved: the last box visited in each band and
    /// stack was checked against the final state of the other two.
    pub open_cell: V,
    /// A visit has left a new hidden single, or a contradiction.
    pub new_single: V,
}

/// Runs a block for each digit. The ninth has its own copy, as its rows lie apart.
macro_rules! for_digits {
    (|$digit:ident| $body:block) => {
        #[allow(clippy::needless_range_loop, reason = "the ninth digit shares the body")]
        for $digit in 0..8 $body
        let $digit = 8;
        $body
    };
}

impl<V: Vector> Triads<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([[Places::of([V::splat(0); 9]); 9]; 9])
    }

    /// Catches up with lanes that have taken another node. The boxes that a sweep visits first are
    /// left out, since nothing reads their triads before then.
    #[inline(always)]
    pub fn refresh(&mut self, state: &mut State<V>) {
        for &box_index in &BOX_ORDER[3..] {
            let mut rows = state.box_rows(box_index);
            let mut closed = [V::splat(0); 9];
            for i in 0..3 {
                three!(|j| {
                    closed[3 * i + j] = two_of_nine(nine!(|digit| *rows.at(i, j, digit))).not();
                });
            }
            for_digits!(|digit| {
                self.0[box_index][digit] = apply_naked_single(&mut rows, digit, &closed).1;
            });
        }
    }

    /// A sweep that reports nothing, which saves an eighth of its time.
    #[inline(always)]
    pub fn advance(&mut self, state: &mut State<V>) {
        for box_index in BOX_ORDER {
            self.visit(box_index, state);
        }
    }

    /// Leaves in `open` the cells that it has not treated as singles.
    #[inline(always)]
    pub fn sweep(&mut self, state: &mut State<V>, open: &mut [V; 81]) -> SweepFlags<V> {
        let none = V::splat(0);
        let mut all = SweepFlags { contradiction: none, open_cell: none, new_single: none };
        for box_index in BOX_ORDER {
            let (flags, closed) = self.visit(box_index, state);
            all.contradiction = all.contradiction.or(flags.contradiction);
            all.open_cell = all.open_cell.or(flags.open_cell);
            all.new_single = all.new_single.or(flags.new_single);
            let open = &mut open[CORNERS[box_index]..];
            nine!(|k| open[cell(0, 8 - k)] = closed[8 - k].not());
        }
        all
    }

    /// The lanes in which a sweep has left a triad that the boxes beside it rule out. The boxes
    /// that it visited last have none.
    #[inline(always)]
    pub fn unsupported(&self) -> V {
        let mut any = V::splat(0);
        for (band, stack) in BANDS.into_iter().zip(STACKS) {
            for digit in 0..9 {
                any = any.or(unsupported(three!(|i| self.0[band[i]][digit].rows)));
                any = any.or(unsupported(three!(|i| self.0[stack[i]][digit].columns)));
            }
        }
        any
    }

    /// Also returns the cells that it found closed.
    #[inline(always)]
    fn visit(&mut self, box_index: usize, state: &mut State<V>) -> (SweepFlags<V>, [V; 9]) {
        let mut rows = state.box_rows(box_index);
        let none = V::splat(0);
        let beside = unrolled!(step in [1 2] &self.0[box_index / 3 * 3 + (box_index + step) % 3]);
        let above = unrolled!(step in [3 6] &self.0[(box_index + step) % 9]);

        // The digits with at most one place.
        let mut single = [none; 9];
        for_digits!(|digit| {
            let free_rows = free_lines(beside[0][digit].rows, beside[1][digit].rows);
            let free_columns = free_lines(above[0][digit].columns, above[1][digit].columns);
            let x = nine!(|k| {
                rows.at(k / 3, k % 3, digit).and(free_rows[k / 3]).and(free_columns[k % 3])
            });
            nine!(|k| *rows.at(k / 3, k % 3, digit) = x[k]);
            single[digit] = two_of_nine(x).not();
        });

        // A hidden single takes its cell.
        let mut closed = [none; 9];
        let mut filled = none.not();
        for i in 0..3 {
            three!(|j| {
                let taken =
                    any_of_nine(nine!(|digit| rows.at(i, j, digit).reload().and(single[digit])));
                let mut once = none;
                let mut twice = none;
                nine!(|digit| {
                    let x = rows.at(i, j, digit).keep(taken.not().or(single[digit]));
                    twice = twice.or(once.and(x));
                    once = once.or(x);
                });
                closed[3 * i + j] = twice.not();
                filled = filled.and(once);
            });
        }

        let mut contradiction = filled.not();
        let mut new_single = none;
        for_digits!(|digit| {
            let (placed, places) = apply_naked_single(&mut rows, digit, &closed);
            self.0[box_index][digit] = places;
            // A placed digit with several places has two cells to itself. A single that is not
            // placed has no cell, or shares it with another.
            let odd = placed.xor(places.are_several()).not();
            contradiction = contradiction.or(odd.and(placed.or(single[digit])));
            new_single = new_single.or(odd);
        });
        let open_cell = any_of_nine(nine!(|k| closed[k].not()));
        (SweepFlags { contradiction, open_cell, new_single }, closed)
    }
}

/// The triads of `a` and `b` that the other two boxes of their band or stack rule out.
#[inline(always)]
fn unsupported<V: Vector>([a, b, c]: [[V; 3]; 3]) -> V {
    let free_a = free_lines(b, c);
    let free_b = free_lines(a, c);
    any_of_three(three!(|i| a[i].without(free_a[i]).or(b[i].without(free_b[i]))))
}

/// Where a closed cell holds the digit, it leaves the open ones. Returns those lanes, and the
/// digit's new places.
#[inline(always)]
fn apply_naked_single<V: Vector>(
    rows: &mut BoxRows<'_, V>,
    digit: usize,
    closed: &[V; 9],
) -> (V, Places<V>) {
    let placed = any_of_nine(nine!(|k| rows.at(k / 3, k % 3, digit).reload().and(closed[k])));
    let x = nine!(|k| rows.at(k / 3, k % 3, digit).keep(placed.not().or(closed[k])));
    (placed, Places::of(x))
}
