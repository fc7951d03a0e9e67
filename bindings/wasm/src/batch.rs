//! Many 9x9 puzzles. A batch has room for one chunk, which JavaScript fills and reads in turns, so
//! the module's memory stays small however many puzzles there are.

use kagiru::internal::{Assessor, Bulk, Limits, Request, Unrated};
use kagiru_model::{ClassicGrid, Grid, Layout};
use kagiru_rating::{Level, Score, se::Ending};
use kagiru_symmetry::Canoniser;
use wasm_bindgen::prelude::*;

// The values of `batch.Status`. The first three are also the numbers of solutions.
const MULTIPLE: u8 = 2;
const TIMEOUT: u8 = 3;
const SOLVED: u8 = 4;
const LIMIT: u8 = 5;
const RATED: u8 = 6;
const ABOVE: u8 = 7;
const CANONICAL: u8 = 8;

#[wasm_bindgen]
extern "C" {
    /// An array of JavaScript's.
    #[wasm_bindgen(typescript_type = "Uint8Array")]
    pub type Bytes;

    #[wasm_bindgen(method)]
    fn set(this: &Bytes, bytes: &[u8]);
}

/// Each call answers the loaded puzzles, with a status and a row of bytes for each.
#[wasm_bindgen]
#[derive(Default)]
pub struct Batch {
    cells: Vec<u8>,
    table: Table,
    limits: Limits,
    bulk: Bulk,
    assessor: Assessor,
}

#[wasm_bindgen]
impl Batch {
    /// `timeout` is the seconds for each puzzle.
    #[wasm_bindgen(constructor)]
    pub fn new(timeout: Option<f64>) -> Self {
        Self { limits: crate::limits(timeout), ..Self::default() }
    }

    /// The number of puzzles that is best loaded at once.
    pub fn best_size() -> usize {
        Bulk::BEST_SIZE
    }

    /// Takes the next puzzles, unless one of their cells is no digit.
    pub fn load(&mut self, cells: Vec<u8>) -> bool {
        let are_digits = cells.iter().fold(0, |highest, &cell| cell.max(highest)) <= 9;
        self.cells = if are_digits { cells } else { Vec::new() };
        are_digits
    }

    /// Copies the last answers to the start of two arrays.
    pub fn unload(&self, statuses: &Bytes, rows: &Bytes) {
        statuses.set(&self.table.statuses);
        rows.set(&self.table.rows);
    }

    /// A row is a solution.
    pub fn solve(&mut self, first: bool) {
        let grids = self.cells.as_chunks().0;
        self.bulk.run(grids, if first { 1 } else { 2 }, &self.limits, &|_| {});
        self.table.fill(grids.len(), |index, row| match self.bulk.result(index) {
            (_, true) => TIMEOUT,
            (tally, _) if tally.count == 0 => verdict(0),
            (tally, _) => {
                copy_grid(&tally.first, row);
                if first { SOLVED } else { verdict(tally.count) }
            }
        });
    }

    /// A row is a count, with its lowest byte first.
    pub fn count(&mut self, limit: u64) {
        let grids = self.cells.as_chunks().0;
        self.bulk.run(grids, limit, &self.limits, &|_| {});
        self.table.fill(grids.len(), |index, row| {
            let (tally, is_stopped) = self.bulk.result(index);
            *row = tally.count.to_le_bytes();
            match (is_stopped, tally.count >= limit) {
                (true, _) => TIMEOUT,
                (_, true) => LIMIT,
                _ => verdict(tally.count),
            }
        });
    }

    /// A row is the hardest step, the pearl and the diamond in tenths, and the stars. It fails with
    /// the cause if `max` is no rating.
    pub fn rate(&mut self, max: Option<String>, is_invariant: bool) -> Result<(), String> {
        let ceiling = max.map(|text| text.parse::<Score>()).transpose();
        let ceiling = ceiling.map_err(|cause| cause.to_string())?.unwrap_or(Score::MAX);
        let request = Request { ceiling, is_invariant, ..Request::default() };
        let Self { cells, table, limits, bulk, assessor } = self;
        let grids = cells.as_chunks().0;
        bulk.run(grids, 2, limits, &|_| {});
        table.fill(grids.len(), |index, row| {
            let (tally, is_stopped) = bulk.result(index);
            let rate = |()| limits.run(|c| assessor.rate_classic(&grids[index], &request, c));
            match Unrated::unless_unique(tally.count, is_stopped).and_then(rate) {
                Ok(rating) => {
                    let [se, pearl, diamond] = [rating.hardest, rating.pearl, rating.diamond]
                        .map(|score| (score.value() * 10.0).round() as u8);
                    let is_rated = rating.ending == Ending::Solved;
                    let stars = if is_rated { Level::of(rating.hardest).stars() } else { 0 };
                    *row = [se, pearl, diamond, stars];
                    match rating.ending {
                        Ending::Solved => RATED,
                        Ending::AboveCeiling => ABOVE,
                        Ending::Stopped => TIMEOUT,
                    }
                }
                Err(Unrated::Stopped) => TIMEOUT,
                Err(_) => verdict(tally.count),
            }
        });
        Ok(())
    }

    /// A row is a canonical form.
    pub fn canon(&mut self) {
        let grids: &[ClassicGrid] = self.cells.as_chunks().0;
        let mut canoniser = Canoniser::new(&Layout::classic());
        self.table.fill(grids.len(), |index, row: &mut ClassicGrid| {
            let grid = Grid::from_codes(&grids[index]);
            let Ok(form) = self.limits.run(|control| canoniser.form(&grid, control)) else {
                return TIMEOUT;
            };
            row.copy_from_slice(form.codes());
            CANONICAL
        });
    }
}

fn verdict(count: u64) -> u8 {
    count.min(MULTIPLE.into()) as u8
}

/// A plain assignment becomes `memory.copy`, which engines carry out by a slow call.
#[inline(always)]
fn copy_grid(from: &ClassicGrid, to: &mut ClassicGrid) {
    for start in [0, 16, 32, 48, 64, 65] {
        to[start..][..16].copy_from_slice(&from[start..][..16]);
    }
}

#[derive(Default)]
struct Table {
    statuses: Vec<u8>,
    rows: Vec<u8>,
}

impl Table {
    /// `answer` fills a row of zeros, and returns its status.
    fn fill<const N: usize>(
        &mut self,
        size: usize,
        mut answer: impl FnMut(usize, &mut [u8; N]) -> u8,
    ) {
        self.rows.clear();
        self.rows.resize(size * N, 0);
        let rows = self.rows.as_chunks_mut().0.iter_mut();
        self.statuses.clear();
        self.statuses.extend(rows.enumerate().map(|(index, row)| answer(index, row)));
    }
}
