//! Rules that add houses or groups to a flat board.

use super::{Needs, require_flat};
use crate::{Cell, ModelError, Setup, UnitKind, constraint::Demands, layout::rectangle};

fn square_side(setup: &Setup) -> Result<usize, Needs> {
    require_flat(setup)?;
    let board = setup.board;
    if board.height() == board.width() { Ok(board.width()) } else { Err(Needs("a square board")) }
}

pub(super) fn diagonals(setup: &Setup, demands: &mut Demands) -> Result<(), Needs> {
    let (board, side) = (setup.board, square_side(setup)?);
    let main = (0..side).map(|row| board.cell(row, row)).collect();
    let anti = (0..side).map(|row| board.cell(row, side - 1 - row)).collect();
    demands.add_units(UnitKind::Diagonal, [main, anti]);
    Ok(())
}

pub(super) fn windows(setup: &Setup, demands: &mut Demands) -> Result<(), Needs> {
    let side = square_side(setup)?;
    let shape = setup.boxes.shape().filter(|s| s.is_square() && s.side() == side && side > 1);
    let shape = shape.ok_or(Needs("square boxes, such as 3x3"))?;
    let starts = (1..side - shape.rows()).step_by(shape.rows() + 1);
    for top in starts.clone() {
        let row_of_windows = starts.clone().map(|left| rectangle(setup.board, top, left, shape));
        demands.add_units(UnitKind::Window, row_of_windows);
    }
    Ok(())
}

pub(super) fn disjoint_groups(setup: &Setup, demands: &mut Demands) -> Result<(), Needs> {
    require_flat(setup)?;
    let shape = setup.boxes.shape().ok_or(Needs("rectangular boxes"))?;
    let board = setup.board;
    let mut groups = vec![Vec::new(); shape.side()];
    for cell in board.cells() {
        let (row, column) = (board.row(cell) % shape.rows(), board.column(cell) % shape.columns());
        groups[row * shape.columns() + column].push(cell);
    }
    demands.add_units(UnitKind::DisjointGroup, groups);
    Ok(())
}

pub(super) fn group(
    cells: &[Cell],
    setup: &Setup,
    demands: &mut Demands,
) -> Result<(), ModelError> {
    for (index, &cell) in cells.iter().enumerate() {
        let name = || setup.board.name(cell).to_string();
        if cell.index() >= setup.board.cell_count() {
            return Err(ModelError::NoSuchCell(name()));
        }
        if cells[..index].contains(&cell) {
            return Err(ModelError::RepeatedCell(name()));
        }
    }
    demands.add_units(UnitKind::Group, [cells.to_vec()]);
    Ok(())
}
