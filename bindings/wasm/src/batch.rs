//! Many puzzles. A batch has room for one chunk, which JavaScript fills and reads in turns, so
//! the module's memory stays small however many puzzles there are.

use kagiru::{
    bulk::{ArrayBoard, Arrays, Bulk},
    ops::{Limits, input::Reading, rate, request::Fields},
};
use wasm_bindgen::prelude::*;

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
    arrays: Arrays,
    /// The board of `solve` and `count`, unless it is the classic one.
    board: Option<ArrayBoard>,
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

    /// Takes options as the command line spells them, and gives the board's numbers of cells and of
    /// values.
    pub fn set_board(
        &mut self,
        shape: Option<String>,
        rules: Option<String>,
        regions: Option<String>,
    ) -> Result<Vec<usize>, String> {
        let mut reading = Reading::default();
        let options = [("shape", shape), ("rules", rules), ("regions", regions)];
        let board = options
            .iter()
            .try_for_each(|(name, text)| text.iter().try_for_each(|text| reading.set(name, text)))
            .and_then(|()| ArrayBoard::new(&reading.options()?));
        let board = self.board.insert(board.map_err(|error| error.to_string())?);
        Ok(vec![board.cells(), board.values()])
    }

    /// Takes the next puzzles, unless one of their cells is no digit.
    pub fn load(&mut self, cells: Vec<u8>) -> bool {
        let highest = cells.iter().fold(0, |highest, &cell| cell.max(highest));
        let are_digits = usize::from(highest) <= self.board.as_ref().map_or(9, ArrayBoard::values);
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
        if let Some(board) = &self.board {
            let (rows, statuses) =
                self.table.of_width(self.cells.len() / board.cells(), board.cells());
            return board.solve(&self.cells, first, &self.limits, rows, statuses);
        }
        let grids = self.cells.as_chunks().0;
        let (rows, statuses) = self.table.cleared(grids.len());
        self.arrays.solve(grids, first, &self.limits, rows, statuses);
    }

    /// A row is a count, with its lowest byte first.
    pub fn count(&mut self, limit: u64) {
        if let Some(board) = &self.board {
            let (rows, statuses) = self.table.cleared(self.cells.len() / board.cells());
            return board.count(&self.cells, limit, &self.limits, u64::to_le_bytes, rows, statuses);
        }
        let grids = self.cells.as_chunks().0;
        let (rows, statuses) = self.table.cleared(grids.len());
        self.arrays.count(grids, limit, &self.limits, u64::to_le_bytes, rows, statuses);
    }

    /// A row is the hardest step, the pearl and the diamond in tenths, and the stars. It fails with
    /// the cause if `max` is no rating.
    pub fn rate(&mut self, max: Option<String>, invariant: bool) -> Result<(), String> {
        let mut request = rate::Request { invariant, ..rate::Request::default() };
        if let Some(max) = max {
            request.set("max", &max).map_err(|error| error.to_string())?;
        }
        let grids = self.cells.as_chunks().0;
        let (rows, statuses) = self.table.cleared(grids.len());
        self.arrays.rate(grids, &request, &self.limits, rows, statuses);
        Ok(())
    }

    /// A row is a player's minutes, as a float with its lowest byte first.
    pub fn minutes(&mut self) {
        let grids = self.cells.as_chunks().0;
        let (rows, statuses) = self.table.cleared(grids.len());
        self.arrays.minutes(grids, &self.limits, f64::to_le_bytes, rows, statuses);
    }

    /// A row is a canonical form.
    pub fn canon(&mut self) {
        let grids = self.cells.as_chunks().0;
        let (rows, statuses) = self.table.cleared(grids.len());
        self.arrays.canon(grids, &self.limits, rows, statuses);
    }
}

#[derive(Default)]
struct Table {
    statuses: Vec<u8>,
    rows: Vec<u8>,
}

impl Table {
    /// Rows of zeros for `size` puzzles, and room for their statuses.
    fn cleared<const N: usize>(&mut self, size: usize) -> (&mut [[u8; N]], &mut [u8]) {
        let (rows, statuses) = self.of_width(size, N);
        (rows.as_chunks_mut().0, statuses)
    }

    fn of_width(&mut self, size: usize, width: usize) -> (&mut [u8], &mut [u8]) {
        self.rows.clear();
        self.rows.resize(size * width, 0);
        self.statuses.resize(size, 0);
        (&mut self.rows, &mut self.statuses)
    }
}
