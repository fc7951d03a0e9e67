//! The 9x9 kernels: [`Batch`] for throughput, [`Search`] for latency and [`LaneCounter`] for long
//! counts.
//!
//! This crate is internal to Kagiru and may change in any release. Depend on `kagiru` instead.
//!
//! Both kernels walk the same tree, so they find the same solutions in the same order on every
//! CPU, and a search can move from one to the other at any node. The tree is defined by this:
//!
//! - **Propagation** runs to a fixed point, which does not depend on the order of its rules. A
//!   *triad* is the three cells where a line meets a box. A digit may stay in a triad only if the
//!   other two boxes of the band (or stack) can hold it in the other two lines, one each. That
//!   covers rows, columns, pointing and claiming. Naked and hidden singles in boxes do the rest.
//! - **The guess** is in an open cell with two candidates, failing that three, failing that any. Of
//!   those it takes the cell of the highest degree, and the first in row order on a tie. The degree
//!   counts the open cells of its row and column outside its box, and twice those of its box
//!   outside its row and column. Counting the cells of its own triads too costs a quarter more
//!   guesses on hard puzzles: the triad rule has already linked them.
//! - **The branches** are the cell's lowest candidate, and then everything else.

#![allow(unsafe_code, reason = "vector instructions are chosen at run time")]

/// Writes out an array of three, since a closure might not inherit its caller's CPU features.
macro_rules! three {
    (|$i:ident| $item:expr) => {
        unrolled!($i in [0 1 2] $item)
    };
}

/// Like `three`, for nine.
macro_rules! nine {
    (|$i:ident| $item:expr) => {
        unrolled!($i in [0 1 2 3 4 5 6 7 8] $item)
    };
}

macro_rules! unrolled {
    ($i:ident in [$($index:literal)*] $item:expr) => {
        [$({
            let $i: usize = $index;
            $item
        }),*]
    };
}

/// Runs a block for each lane in a mask.
macro_rules! for_lanes {
    ($mask:expr, |$lane:ident| $body:block) => {
        let mask: V = $mask;
        for index in 0..V::LANES / 64 {
            let mut word = mask.word(index);
            while word != 0 {
                let $lane = 64 * index + word.trailing_zeros() as usize;
                word &= word - 1;
                $body
            }
        }
    };
}

/// Keeps a stage of a round in a function of its own, with the back end's instructions on.
macro_rules! stage {
    ($work:expr) => {
        V::accelerated(
            #[inline(always)]
            || $work,
        )
    };
}

mod backend;
mod batch;
mod logic;
mod single;
mod table;
mod transpose;
mod vector;

pub use backend::{BACKEND_VARIABLE, Backend, BackendError};
pub use batch::{Batch, Branches, Exclusion, LaneCounter, Questions, Start, Tally};
pub use single::{
    Outcome, Search,
    probe::{Propagated, probe},
};
pub use table::{Count, Goal, Nodes, TableBatch};

/// The digits that each cell may hold, in row order. Bit 0 stands for the digit 1.
pub type Candidates = [u16; 81];

const ALL_DIGITS: u16 = 0x1ff;

/// The candidates for each code of a grid: all for a blank, and none for a code above 9.
const CANDIDATES_OF_CODE: [u16; 256] = {
    let mut table = [0; 256];
    table[0] = ALL_DIGITS;
    let mut digit = 1;
    while digit <= 9 {
        table[digit] = 1 << (digit - 1);
        digit += 1;
    }
    table
};
