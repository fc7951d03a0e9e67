//! Aligned exclusion. Two or three cells cannot take values that would empty a cell that they all
//! see, so a candidate that no other choice of values uses is false.

use super::prelude::*;
use crate::se::set::Set;

/// More than can matter on a 9x9 board. Further ones are ignored.
const MAX_EXCLUDERS: usize = 15;

/// The values that one table of [`Blanks::holders`] is for.
const CHUNK: usize = 5;

/// `SIZE` is the number of cells, and the most candidates that an excluding cell can have.
pub(in crate::se) fn find<const SIZE: usize>(scan: &mut Scan<'_>) -> Flow {
    let cells = places_of(&scan.board.candidates, |own| own != 0);
    match cells.len() {
        ..=64 => Blanks::<1>::new(scan, cells, SIZE).search(scan),
        65..=640 => Blanks::<10>::new(scan, cells, SIZE).search(scan),
        _ => Blanks::<64>::new(scan, cells, SIZE).search(scan),
    }
}

/// The blank cells, and sets of them by their places in that list.
struct Blanks<const W: usize> {
    size: usize,
    cells: Vec<usize>,
    candidates: Vec<u64>,
    /// For each, those that it sees.
    peers: Vec<Set<W>>,
    excluders: Set<W>,
    /// Where neither the cells nor their excluders have changed, there is still nothing to find.
    changed: Set<W>,
    /// For each chunk of the values and each choice from it, the cells that have one of those.
    holders: Vec<[Set<W>; 1 << CHUNK]>,
}

impl<const W: usize> Blanks<W> {
    fn new(scan: &Scan<'_>, cells: Vec<usize>, size: usize) -> Self {
        let geometry = scan.geometry;
        let candidates: Vec<_> = cells.iter().map(|&cell| scan.board.candidates[cell]).collect();
        let [mut excluders, mut changed] = [Set::EMPTY; 2];
        let mut units = vec![Set::EMPTY; geometry.unit_count()];
        let mut holders = vec![[Set::EMPTY; 1 << CHUNK]; geometry.values.div_ceil(CHUNK)];
        for (blank, (&cell, &own)) in cells.iter().zip(&candidates).enumerate() {
            excluders.insert_if(fits(own, size), blank);
            changed.insert_if(scan.may_have_changed(cell), blank);
            geometry.unit_slots[cell]
                .iter()
                .for_each(|slot| units[slot.unit()].insert_if(true, blank));
            for (chunk, table) in holders.iter_mut().enumerate() {
                (0..CHUNK).for_each(|bit| {
                    table[1 << bit].insert_if(own >> (chunk * CHUNK) >> bit & 1 == 1, blank)
                });
            }
        }
        for table in &mut holders {
            for choice in 1..table.len() {
                let others = rest(choice as u64) as usize;
                table[choice] = table[others] | table[choice ^ others];
            }
        }
        let peers_of = |(blank, &cell): (usize, &usize)| {
            let slots = geometry.unit_slots[cell].iter();
            let mut peers = slots.fold(Set::EMPTY, |all, slot| all | units[slot.unit()]);
            let distant = geometry.distant_peers[cell].iter();
            distant
                .filter_map(|&peer| cells.binary_search(&peer.into()).ok())
                .for_each(|peer| peers.insert_if(true, peer));
            peers.remove(blank);
            peers
        };
        let peers = cells.iter().enumerate().map(peers_of).collect();
        Self { size, cells, candidates, peers, excluders, changed, holders }
    }

    /// The cells that see one of `cells` or more, and two or more.
    #[inline]
    fn seeing(&self, cells: Set<W>) -> [Set<W>; 2] {
        let [mut once, mut twice] = [Set::EMPTY; 2];
        cells.each(|cell| {
            twice |= once & self.peers[cell];
            once |= self.peers[cell];
        });
        [once, twice]
    }

    fn search(&self, scan: &mut Scan<'_>) -> Flow {
        for (second, &peers) in self.peers.iter().enumerate() {
            let mut firsts = self.seeing(peers & self.excluders)[1] & Set::below(second);
            if self.size == 2 && !self.changed.has(second) {
                firsts =
                    firsts & (self.changed | self.seeing(peers & self.excluders & self.changed)[0]);
            }
            firsts.try_each(|first| {
                let shared = self.peers[first] & peers & self.excluders;
                match self.size {
                    2 => self.exclude(scan, [first, second], shared),
                    _ => self.each_third(scan, [first, second], shared),
                }
            })?;
            scan.poll_if_large()?;
        }
        Ok(())
    }

    /// The third cell is an excluder that one of the others sees.
    #[inline]
    fn each_third(&self, scan: &mut Scan<'_>, [first, second]: [usize; 2], shared: Set<W>) -> Flow {
        // The cells with which `cell` has been the third of an earlier pair, and itself.
        let met = |cell: usize| {
            let linked = if self.peers[first].has(second) { Set::FULL } else { self.peers[cell] };
            let earlier = Set::below(if self.excluders.has(cell) { cell } else { 0 });
            earlier & linked | Set::only(cell)
        };
        let is_new = self.changed.has(first)
            | self.changed.has(second)
            | !(shared & self.changed).is_empty();
        let new = if is_new { Set::FULL } else { self.changed };
        let thirds = (self.seeing(shared)[1] & self.excluders & new) - met(first) - met(second);
        for near in [self.peers[first], self.peers[second] - self.peers[first]] {
            (thirds & near).try_each(|third| {
                self.exclude(scan, [first, second, third], shared & self.peers[third])
            })?;
        }
        Ok(())
    }

    /// All the cells see the excluders in `common`.
    #[inline]
    fn exclude<const SIZE: usize>(
        &self,
        scan: &mut Scan<'_>,
        blanks: [usize; SIZE],
        mut common: Set<W>,
    ) -> Flow {
        // Only an excluder whose candidates the cells can all take matters. What a single one rules
        // out, a subset or a wing does too.
        let mut others = !blanks.iter().fold(0, |all, &blank| all | self.candidates[blank]);
        for table in &self.holders {
            common = common - table[others as usize % table.len()];
            others >>= CHUNK;
        }
        if !common.has_two() {
            return Ok(());
        }
        let mut excluders = [0; MAX_EXCLUDERS + 1];
        let mut count = 0;
        common.each(|blank| {
            excluders[count] = self.cells[blank] as u16;
            count += usize::from(count < MAX_EXCLUDERS);
        });
        try_values(scan, &blanks.map(|blank| self.cells[blank]), &excluders[..count])
    }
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
