//! Pointing and claiming: a value's places in a house all lie in another unit, which therefore
//! has it nowhere else.

use super::prelude::*;
use crate::se::geometry::Crossing;

pub(in crate::se) fn plain(scan: &mut Scan<'_>) -> Flow {
    each_lock(scan, usize::MAX, |scan, base, Crossing { cover, in_cover, .. }, value| {
        scan.strike_in(cover, !in_cover, 1 << value);
        let is_box = base < scan.geometry.box_count;
        let (kind, score) = if is_box { (Kind::Pointing, 26) } else { (Kind::Claiming, 28) };
        scan.offer(kind, score, || Why::Locked { base, cover, value, then: None })
    })
}

/// The lock leaves one place in a house of the base's kind. Only that cell is filled.
pub(in crate::se) fn direct(scan: &mut Scan<'_>) -> Flow {
    let (geometry, board) = (scan.geometry, scan.board);
    // The single may arise in a house that has changed while the base has not.
    scan.since = 0;
    // With three boxes to a line, pointing finds each single that claiming does.
    let bases = if geometry.is_classic { geometry.box_count } else { usize::MAX };
    each_lock(scan, bases, |scan, base, Crossing { cover, .. }, value| {
        for &Crossing { cover: house, in_cover: shared, .. } in &geometry.crossings_of[cover] {
            let places = board.places(house, value);
            let is_left = is_single(places & !shared) && places & shared != 0;
            if is_left && house != base && geometry.is_parallel(house, base) {
                let is_box = base < geometry.box_count;
                let (kind, score) =
                    if is_box { (Kind::DirectPointing, 17) } else { (Kind::DirectClaiming, 19) };
                let single = at(geometry.cell(house, lowest(places & !shared)), value);
                let why = Why::Locked { base, cover, value, then: Some(house) };
                scan.submit(kind, score, why, Some(single))?;
            }
        }
        Ok(())
    })
}

/// Passes each of the first `bases`, crossing and value whose cover has a candidate to lose.
#[inline]
fn each_lock(
    scan: &mut Scan<'_>,
    bases: usize,
    mut visit: impl FnMut(&mut Scan<'_>, usize, Crossing, usize) -> Flow,
) -> Flow {
    let (geometry, board) = (scan.geometry, scan.board);
    for crossed in geometry.crossed.iter().take_while(|crossed| crossed.base < bases) {
        let (base, state) = (crossed.base, &board.units[crossed.base]);
        if !scan.has_changed(base) {
            continue;
        }
        let values = members(state.missing & !state.lone_values()).fold(0, |confined, value| {
            let places = board.places(base, value);
            confined | u64::from(places & !crossed.spans[lowest(places)] == 0) << value
        });
        if values == 0 {
            continue;
        }
        for &crossing in &crossed.crossings {
            for value in members(values) {
                let is_within = board.places(base, value) & !crossing.in_base == 0;
                if is_within & (board.places(crossing.cover, value) & !crossing.in_cover != 0) {
                    visit(scan, base, crossing, value)?;
                }
            }
        }
    }
    Ok(())
}
