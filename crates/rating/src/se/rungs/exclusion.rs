//! Aligned exclusion. Two or three cells cannot take values that would empty a cell that they all
//! see, so a candidate that no other choice of values uses is false.

use super::prelude::*;

/// More than can matter on a 9x9 board. Further ones are ignored.
const MAX_EXCLUDERS: usize = 16;

/// `SIZE` is the number of cells, and the most candidates that an excluding cell can have.
pub(in crate::se) fn find<const SIZE: usize>(scan: &mut Scan<'_>) -> Flow {
    let geometry = scan.geometry;
    let candidates = &scan.board.candidates;
    let cells: Vec<_> = (0..geometry.cell_count).filter(|&cell| candidates[cell] != 0).collect();
    let excluders: Vec<_> = cells.iter().copied().filter(|&c| fits(candidates[c], SIZE)).collect();
    // Compiled apart for one word, which is all that a 9x9 board needs.
    match excluders.len().div_ceil(64) {
        0 | 1 => search::<SIZE>(scan, &cells, &excluders, 1),
        words => search::<SIZE>(scan, &cells, &excluders, words),
    }
}

#[inline(always)]
fn search<const SIZE: usize>(
    scan: &mut Scan<'_>,
    cells: &[usize],
    excluders: &[usize],
    words: usize,
) -> Flow {
    let geometry = scan.geometry;
    let candidates = &scan.board.candidates;
    // For each cell, the excluders that it sees.
    let mut seen_excluders = vec![0; geometry.cell_count * words];
    for (index, &excluder) in excluders.iter().enumerate() {
        for peer in geometry.peers(excluder) {
            seen_excluders[peer * words + index / 64] |= 1 << (index % 64);
        }
    }
    // For each cell, the number of excluders before it.
    let mut ranks = vec![0; if SIZE == 3 { geometry.cell_count } else { 0 }];
    for (cell, rank) in ranks.iter_mut().enumerate() {
        *rank = excluders.partition_point(|&excluder| excluder < cell);
    }
    // Where neither the cells nor their excluders have changed, there is still nothing to find.
    let is_new: Vec<_> = cells.iter().map(|&cell| scan.may_have_changed(cell)).collect();
    let mut new = vec![0; words];
    for (index, &excluder) in excluders.iter().enumerate() {
        new[index / 64] |= u64::from(scan.may_have_changed(excluder)) << (index % 64);
    }
    let new = &new[..words];
    let seen = |cell: usize| &seen_excluders[cell * words..][..words];
    let listed = |word: usize, set: u64| ones(set).map(move |bit| excluders[word * 64 + bit]);
    let up_to_two = |set: u64| usize::from(set != 0) + usize::from(rest(set) != 0);
    let mut firsts = vec![0; cells.len()];
    let mut thirds = vec![0; words];
    for (index, &second) in cells.iter().enumerate() {
        let has_news = |other: usize| {
            let shared = |word: usize| seen(cells[other])[word] & seen(second)[word];
            is_new[index] | is_new[other] | (0..words).any(|word| shared(word) & new[word] != 0)
        };
        let mut found = 0;
        for (other, &first) in cells[..index].iter().enumerate() {
            let shared = (0..words).map(|word| up_to_two(seen(first)[word] & seen(second)[word]));
            firsts[found] = other;
            found += usize::from((shared.sum::<usize>() >= 2) & ((SIZE == 3) | has_news(other)));
        }
        for &other in &firsts[..found] {
            let first = cells[other];
            let shared = |word: usize| seen(first)[word] & seen(second)[word];
            if SIZE == 2 {
                exclude(scan, &[first, second], (0..words).map(|word| listed(word, shared(word))))?;
                continue;
            }
            // The third cell is an excluder that one of the others sees, and that sees two of theirs.
            let are_peers = geometry.sees(first, second);
            for (word, thirds) in thirds[..words].iter_mut().enumerate() {
                let [mut once, mut twice] = [0; 2];
                for excluder in (0..words).flat_map(|word| listed(word, shared(word))) {
                    twice |= once & seen(excluder)[word];
                    once |= seen(excluder)[word];
                }
                // Those with which `cell` is the third of an earlier pair.
                let met = |cell: usize| {
                    let rank = ranks[cell].saturating_sub(word * 64).min(64) as u32;
                    let earlier = !u64::MAX.unbounded_shl(rank);
                    let linked = if are_peers { u64::MAX } else { seen(cell)[word] };
                    if fits(candidates[cell], SIZE) { earlier & linked } else { 0 }
                };
                *thirds = twice & !met(first) & !met(second) & if has_news(other) { u64::MAX } else { new[word] };
            }
            for sees_first in [true, false] {
                for word in 0..words {
                    let own = seen(first)[word];
                    let near = if sees_first { own } else { seen(second)[word] & !own };
                    for third in listed(word, thirds[word] & near).filter(|&cell| cell != first && cell != second) {
                        let common = (0..words).map(|word| listed(word, shared(word) & seen(third)[word]));
                        exclude(scan, &[first, second, third], common)?;
                    }
                }
            }
        }
        scan.poll_if_large()?;
    }
    Ok(())
}

/// `common` lists the excluders that all the cells see, word by word.
#[inline(always)]
fn exclude(
    scan: &mut Scan<'_>,
    cells: &[usize],
    common: impl Iterator<Item: Iterator<Item = usize>>,
) -> Flow {
    let candidates = &scan.board.candidates;
    let held = cells.iter().fold(0, |all, &cell| all | candidates[cell]);
    // Only an excluder whose candidates the cells can all take matters. What a single one rules
    // out, a subset or a wing does too.
    let mut excluders = [0; MAX_EXCLUDERS];
    let mut count = 0;
    for word in common {
        for cell in word {
            excluders[count] = cell as u16;
            count += usize::from((candidates[cell] & !held == 0) & (count + 1 < MAX_EXCLUDERS));
        }
    }
    if count < 2 { Ok(()) } else { try_values(scan, cells, &excluders[..count]) }
}

fn try_values(scan: &mut Scan<'_>, cells: &[usize], excluders: &[u16]) -> Flow {
    let geometry = scan.geometry;
    let candidates = &scan.board.candidates;
    // What the last cell cannot take beside the values `taken`.
    let barred = |taken: u64| {
        let left = excluders.iter().map(|&cell| candidates[usize::from(cell)] & !taken);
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
    for x in ones(candidates[cells[0]]).map(|value| 1 << value) {
        let seconds = candidates[cells[1]] & !(x & beside(0, 1)) & !barred(x);
        if cells.len() == 2 {
            used[0] |= if seconds == 0 { 0 } else { x };
            used[1] |= seconds;
            continue;
        }
        for y in ones(seconds).map(|value| 1 << value) {
            let thirds =
                candidates[cells[2]] & !(x & beside(0, 2) | y & beside(1, 2) | barred(x | y));
            if thirds != 0 {
                used = [used[0] | x, used[1] | y, used[2] | thirds];
            }
        }
    }
    cells.iter().zip(used).for_each(|(&cell, used)| scan.eliminate(cell, !used));
    let (technique, score) = match cells.len() {
        2 => (Technique::AlignedPairExclusion, ALIGNED_PAIR),
        _ => (Technique::AlignedTripleExclusion, ALIGNED_TRIPLE),
    };
    scan.offer(technique, score, || Reason::Exclusion {
        cells: cells.to_vec(),
        excluders: excluders.iter().map(|&cell| cell.into()).collect(),
    })
}
