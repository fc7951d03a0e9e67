//! The bivalue universal grave (BUG). If each blank cell had two candidates and each candidate two
//! places in every house, giving each cell its other candidate would turn a solution into a second
//! one. So one of the extra candidates that prevent this is true.

use super::prelude::*;

/// The largest naked set that the extra candidates can be part of.
const LARGEST_SET: usize = 6;

pub(in crate::se) fn find(scan: &mut Scan<'_>) -> Flow {
    let Some(extras) = may_lead_anywhere(scan).then(|| extras(scan)).flatten() else {
        return Ok(());
    };
    let geometry = scan.geometry;
    let board = scan.board;
    let cells: Vec<_> = extras.iter().map(|&(cell, _)| cell).collect();
    let values = extras.iter().fold(0, |all, &(_, values)| all | values);
    let offer = |scan: &mut Scan<'_>, score, resolution| {
        let technique = if count(values) == 1 && resolution == Resolution::Cell {
            Technique::BugPlusOne
        } else {
            Technique::BugPlusMore
        };
        scan.offer(technique, score, || Reason::Bug { extras: extras.clone(), resolution })
    };
    if let [cell] = cells[..] {
        scan.eliminate(cell, !values);
        return offer(scan, BUG, Resolution::Cell);
    }
    if is_single(values) {
        scan.eliminate_seen(&cells, lowest(values));
        offer(scan, BUG + 1, Resolution::Value)?;
    }
    if let [one, other] = cells[..] {
        let shared = board.candidates[one] & board.candidates[other] & !values;
        if is_single(shared)
            && let Some((house, _)) = geometry.houses_around(&cells).next()
        {
            extras.iter().for_each(|&(cell, own)| scan.eliminate(cell, !(own | shared)));
            offer(scan, BUG + 1, Resolution::Confined { house, value: lowest(shared) })?;
        }
    }
    for (unit, held) in geometry.houses_around(&cells).filter(|_| !is_single(values)) {
        let sets = |place| board.candidates[geometry.cell(unit, place)];
        let among = board.units[unit].blanks & !held;
        for size in count(values)..=LARGEST_SET {
            LockedSetSearch { size, sets }.extend(
                among,
                size - 1,
                0,
                values,
                &mut |places, values| {
                    scan.eliminate_in(unit, !(places | held), values);
                    offer(
                        scan,
                        BUG + size as u8,
                        Resolution::Naked(Subset { unit, places, values }),
                    )
                },
            )?;
        }
    }
    Ok(())
}

/// The cells with extra candidates must fit in one house, or else share a value.
fn may_lead_anywhere(scan: &Scan<'_>) -> bool {
    let mut crowded = 0;
    let mut common = u64::MAX;
    for &own in &scan.board.candidates {
        let is_crowded = !fits(own, 2);
        crowded += usize::from(is_crowded);
        common &= if is_crowded { own } else { u64::MAX };
    }
    crowded <= scan.geometry.values || common != 0
}

/// The cells with extra candidates, and those, if the rest is a BUG.
fn extras(scan: &Scan<'_>) -> Option<Vec<(usize, u64)>> {
    let geometry = scan.geometry;
    let board = scan.board;
    let houses = || board.units[..geometry.house_count].iter().enumerate();
    let mut extras = Vec::<(usize, u64)>::new();
    for (house, state) in houses() {
        for value in ones(state.missing).filter(|&v| !is_pair(board.places(house, v))) {
            let cells = ones(board.places(house, value)).map(|p| geometry.cell(house, p));
            let mut crowded = cells.filter(|&cell| !fits(board.candidates[cell], 2));
            // With several such cells, another house has to tell which has the extra one.
            if let (cell, None) = (crowded.next()?, crowded.next()) {
                match extras.iter_mut().find(|(known, _)| *known == cell) {
                    Some((_, values)) => *values |= 1 << value,
                    None => extras.push((cell, 1 << value)),
                }
            }
        }
    }
    let extra = |cell| extras.iter().find(|&&(known, _)| known == cell).map_or(0, |&(_, set)| set);
    let is_bivalue = |cell: usize| {
        board.codes[cell] != 0
            || is_pair(board.candidates[cell] & !extra(cell)) && !geometry.is_constrained[cell]
    };
    let is_paired = |house, value| {
        let cells = ones(board.places(house, value)).map(|place| geometry.cell(house, place));
        cells.filter(|&cell| extra(cell) >> value & 1 == 0).count() == 2
    };
    let is_bug = (0..geometry.cell_count).all(is_bivalue)
        && houses().all(|(house, state)| ones(state.missing).all(|v| is_paired(house, v)))
        && board.units[geometry.house_count..].iter().all(|group| group.blanks == 0);
    (is_bug && !extras.is_empty()).then_some(extras)
}
