//! Aligned exclusion. Two or three cells cannot take values that would empty a cell that they all
//! see, so a candidate that no other choice of values uses is false.

use super::prelude::*;

/// `SIZE` is the number of cells, and the most candidates that an excluding cell can have.
pub(in crate::se) fn find<const SIZE: usize>(scan: &mut Scan<'_>) -> Flow {
    let (geometry, candidates) = (scan.geometry, &scan.board.candidates);
    let cells: Vec<_> = (0..geometry.cell_count).filter(|&cell| candidates[cell] != 0).collect();
    let excluders: Vec<_> = cells.iter().copied().filter(|&c| fits(candidates[c], SIZE)).collect();
    // For each cell, the excluders that it sees.
    let words = excluders.len().div_ceil(64);
    let mut sight = vec![0; geometry.cell_count * words];
    for (index, &excluder) in excluders.iter().enumerate() {
        for peer in geometry.peers(excluder) {
            sight[peer * words + index / 64] |= 1 << (index % 64);
        }
    }
    let seen = |cell: usize| &sight[cell * words..][..words];
    let listed = |sets: &mut dyn Iterator<Item = u64>, list: &mut Vec<usize>| {
        for (word, set) in sets.enumerate() {
            list.extend(members(set).map(|bit| excluders[word * 64 + bit]));
        }
    };
    let shared =
        |cells: &[usize], word| cells.iter().fold(!0, |all, &c| all & sight[c * words + word]);
    let have_two = |cells: &[usize]| {
        let up_to_two = |set| usize::from(set != 0) + usize::from(rest(set) != 0);
        (0..words).map(|word| up_to_two(shared(cells, word))).sum::<usize>() >= 2
    };
    let (mut thirds, mut common) = (Vec::new(), Vec::new());
    let mut examine = |scan: &mut Scan<'_>, cells: &[usize]| {
        common.clear();
        listed(&mut (0..words).map(|word| shared(cells, word)), &mut common);
        exclude(scan, cells, &common)
    };
    for (index, &second) in cells.iter().enumerate() {
        for &first in cells[..index].iter().filter(|&&first| have_two(&[first, second])) {
            if SIZE == 2 {
                examine(scan, &[first, second])?;
                continue;
            }
            // The third cell is an excluder that one of the others sees.
            thirds.clear();
            listed(&mut seen(first).iter().copied(), &mut thirds);
            listed(&mut seen(second).iter().zip(seen(first)).map(|(b, a)| b & !a), &mut thirds);
            for &third in thirds.iter().filter(|&&third| third != first && third != second) {
                // Whether an earlier pair has had the same three cells.
                let is_third = |cell, beside| {
                    fits(candidates[cell], SIZE)
                        && (geometry.sees(cell, third) || geometry.sees(cell, beside))
                };
                let is_old = third < second && is_third(second, first)
                    || third < first && is_third(first, second);
                if have_two(&[first, second, third]) && !is_old {
                    examine(scan, &[first, second, third])?;
                }
            }
        }
        scan.poll_if_large()?;
    }
    Ok(())
}

fn exclude(scan: &mut Scan<'_>, cells: &[usize], excluders: &[usize]) -> Flow {
    let (geometry, candidates) = (scan.geometry, &scan.board.candidates);
    let held = cells.iter().fold(0, |all, &cell| all | candidates[cell]);
    // Only an excluder whose candidates the cells can all take matters.
    let (mut sets, mut count) = ([0; kagiru_model::MAX_SIDE], 0);
    for &cell in excluders {
        sets[count] = candidates[cell];
        count += usize::from(candidates[cell] & !held == 0 && count + 1 < sets.len());
    }
    if count == 0 {
        return Ok(());
    }
    // What the last cell cannot take beside the values `taken`.
    let barred = |taken: u64| {
        let left = sets[..count].iter().map(|set| set & !taken);
        left.fold(0, |all, left| {
            all | if left == 0 {
                !0
            } else if rest(left) == 0 {
                left
            } else {
                0
            }
        })
    };
    let beside = |a: usize, b: usize| if geometry.sees(cells[a], cells[b]) { !0 } else { 0 };
    let mut used = [0; 3];
    for x in members(candidates[cells[0]]).map(|value| 1 << value) {
        let seconds = candidates[cells[1]] & !(x & beside(0, 1)) & !barred(x);
        if cells.len() == 2 {
            used[0] |= if seconds == 0 { 0 } else { x };
            used[1] |= seconds;
            continue;
        }
        for y in members(seconds).map(|value| 1 << value) {
            let thirds =
                candidates[cells[2]] & !(x & beside(0, 2) | y & beside(1, 2) | barred(x | y));
            if thirds != 0 {
                used = [used[0] | x, used[1] | y, used[2] | thirds];
            }
        }
    }
    cells.iter().zip(used).for_each(|(&cell, used)| scan.strike(cell, !used));
    let (technique, score) = match cells.len() {
        2 => (Technique::AlignedPairExclusion, 62),
        _ => (Technique::AlignedTripleExclusion, 75),
    };
    scan.offer(technique, score, || Why::Exclusion {
        cells: cells.to_vec(),
        excluders: excluders.to_vec(),
    })
}
