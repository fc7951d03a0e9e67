//! Excel's workbooks, cell by cell, so that a far cell costs no memory.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, Xlsx};

use super::archive::{damaged, number_text};
use crate::{
    ReadError,
    sheets::{Extent, MAX_DOCUMENT_BYTES, Tables, too_large},
};

pub(super) fn read(bytes: &[u8], largest_part: usize) -> Result<Tables, ReadError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets =
        workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();
    // Any number of sheets may name the same part, which is then expanded for each.
    if names.len().saturating_mul(largest_part) / 16 > MAX_DOCUMENT_BYTES {
        return Err(too_large());
    }
    let mut tables = Tables::default();
    for name in names {
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let text = match cell.get_value() {
                DataRef::Empty => String::new(),
                DataRef::Float(number) => number_text(*number),
                DataRef::DateTime(_) | DataRef::DateTimeIso(_) => "date".to_owned(),
                other => calamine::Data::from(other.clone()).to_string(),
            };
            let (row, column) = cell.get_position();
            tables.set(row as usize, column as usize, &text)?;
        }
        tables.finish(format!("sheet `{name}`"), Extent::Endless)?;
    }
    Ok(tables)
}
