//! What a rule beyond the units says by itself. This is the one place for such deductions: the
//! ladder and the dynamic chains both call it.

use kagiru_logic::supported;
use kagiru_model::ValueSet;

use super::prelude::*;

pub(in crate::se) fn find(scan: &mut Scan<'_>) -> Flow {
    let (geometry, board) = (scan.geometry, scan.board);
    for (index, constraint) in geometry.layout.constraints().iter().enumerate() {
        let cells = || constraint.cells.iter().map(|cell| cell.index());
        // A cell that changes marks all its units.
        if !cells()
            .any(|cell| geometry.seats[cell].iter().all(|seat| scan.has_changed(seat.unit())))
        {
            continue;
        }
        scan.control.poll()?;
        let options: Vec<_> = cells().map(|c| ValueSet::from_bits(board.options(c))).collect();
        for (cell, used) in cells().zip(supported(&geometry.layout, constraint, &options)) {
            scan.strike(cell, !used.bits());
        }
        scan.offer(Technique::Combination, 24, || Why::Rule(index))?;
    }
    Ok(())
}
