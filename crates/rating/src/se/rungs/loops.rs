//! Unique rectangles and loops: cells that share two candidates, with two of the cells in each
//! unit that they touch. If they held only those values, these could be exchanged. So one of the
//! other candidates is true.

use super::prelude::*;
use crate::se::{
    bitboard::{alone_in_house, cells_by_value},
    board::Board,
};

/// The most cells to visit from one start. No 9x9 position comes near it.
const BUDGET: u32 = 20_000;

/// By their type.
const RECTANGLES: [Technique; 4] = [
    Technique::UniqueRectangle1,
    Technique::UniqueRectangle2,
    Technique::UniqueRectangle3,
    Technique::UniqueRectangle4,
];

pub(in crate::se) fn find(scan: &mut Scan<'_>) -> Flow {
    let geometry = scan.geometry;
    let board = scan.board;
    let mut walk = Walk {
        values: 0,
        common_extras: 0,
        core: None,
        cells: Vec::new(),
        next: Vec::new(),
        visits: vec![0; geometry.unit_count()],
        unbalanced: 0,
        budget: 0,
        longest: usize::MAX,
        found: Vec::new(),
        scan,
    };
    let short = places_of(&board.candidates, |own| is_small(own, 3));
    let planes = geometry.is_classic.then(|| cells_by_value(board));
    for start in places_of(&board.candidates, is_pair) {
        let values = board.candidates[start];
        walk.core = planes
            .as_ref()
            .map(|planes| core(planes[lowest(values)] & planes[lowest(rest(values))]));
        if !walk.can_hold(start, values) {
            continue;
        }
        // A loop needs a second such cell, or else three with the same extra value.
        if let Some(Company { has_any_twin: false, common_extras: 0, .. }) =
            walk.core.map(|core| Company::of(board, start, ones(core)))
        {
            continue;
        }
        let Company { has_later_twin, common_extras, .. } =
            Company::of(board, start, short.iter().copied());
        if has_later_twin || common_extras != 0 {
            walk.values = values;
            walk.common_extras = common_extras;
            walk.budget = BUDGET;
            walk.enter(start, usize::MAX, 0, has_later_twin, 0);
            if walk.budget < BUDGET / 2 {
                walk.scan.control.poll()?;
            }
        }
    }
    let found = walk.found;
    scan.offer_sorted(found)
}

/// What some cells have of the two values of a loop's first cell.
struct Company {
    /// Whether another has just those, and one after it.
    has_any_twin: bool,
    has_later_twin: bool,
    /// The values that are the only other candidate of three or more.
    common_extras: u64,
}

impl Company {
    #[inline]
    fn of(board: &Board, start: usize, cells: impl Iterator<Item = usize>) -> Self {
        let values = board.candidates[start];
        let [mut has_any_twin, mut has_later_twin] = [false; 2];
        let [mut once, mut twice, mut thrice] = [0; 3];
        for cell in cells {
            let own = board.candidates[cell];
            let extra =
                if (own & values == values) & is_single(own ^ values) { own ^ values } else { 0 };
            has_any_twin |= (own == values) & (cell != start);
            has_later_twin |= (own == values) & (cell > start);
            [once, twice, thrice] = [once | extra, twice | once & extra, thrice | twice & extra];
        }
        Self { has_any_twin, has_later_twin, common_extras: thrice }
    }
}

/// The most of `cells` that leave none alone in a house of the classic board.
fn core(mut cells: u128) -> u128 {
    loop {
        match alone_in_house(cells) {
            0 => return cells,
            alone => cells &= !alone,
        }
    }
}

struct Walk<'a, 'b> {
    scan: &'a mut Scan<'b>,
    values: u64,
    /// The values that are the only other candidate of three cells or more.
    common_extras: u64,
    /// On the classic board, the only cells that a loop can pass.
    core: Option<u128>,
    cells: Vec<usize>,
    /// The cells that have been tried after each of those.
    next: Vec<usize>,
    /// For each unit, a bit for a cell at an even place of the loop and one for an odd place.
    visits: Vec<u8>,
    /// The units with only one of the two.
    unbalanced: usize,
    budget: u32,
    /// The most cells of a loop that can score as little as one that has been found.
    longest: usize,
    /// With the score and the type, which order them.
    found: Vec<((u8, u8), Finding)>,
}

impl Walk<'_, '_> {
    fn places(&self, unit: usize, values: u64) -> u64 {
        let board = self.scan.board;
        board.places(unit, lowest(values)) & board.places(unit, lowest(rest(values)))
    }

    /// Whether each unit of `cell` has a second cell with both values, and no other rule binds it.
    fn can_hold(&self, cell: usize, values: u64) -> bool {
        if let Some(core) = self.core {
            return core >> cell & 1 == 1;
        }
        let geometry = self.scan.geometry;
        let has_partner = |unit| rest(self.places(unit, values)) != 0;
        geometry.unit_slots[cell].iter().all(|slot| has_partner(slot.unit()))
            && !geometry.is_constrained[cell]
    }

    /// Goes on through `cell`. Two `roofs`, cells with other candidates, are always allowed, and
    /// more while the `extras` are one value. As on the scale, those of cells passed over count.
    /// Loops with two roofs or fewer are sought only if `is_wide`, from their first plain cell.
    fn enter(&mut self, cell: usize, from: usize, roofs: u8, is_wide: bool, mut extras: u64) {
        let geometry = self.scan.geometry;
        let board = self.scan.board;
        let unit_slots = &geometry.unit_slots[cell];
        let parity = 1 << (self.cells.len() % 2);
        if self.budget == 0 || unit_slots.iter().any(|slot| self.visits[slot.unit()] & parity != 0)
        {
            return;
        }
        self.budget -= 1;
        self.cells.push(cell);
        self.flip(cell, parity);
        let start = self.cells[0];
        if self.unbalanced == 0 && self.cells.len() >= 4 && geometry.sees(cell, start) {
            self.examine();
        }
        let known = self.next.len();
        let goes_on = self.cells.len() < self.longest;
        for unit in
            unit_slots.iter().map(|slot| slot.unit()).filter(|&unit| goes_on && unit != from)
        {
            let is_open = self.visits[unit] != 3;
            if !is_open && (rest(extras) != 0 || self.common_extras == 0) {
                continue;
            }
            for next in ones(self.places(unit, self.values)).map(|p| geometry.cell(unit, p)) {
                let own = board.candidates[next] & !self.values;
                extras |= own;
                let is_wide = is_wide && (own != 0 || next > start);
                let is_allowed = rest(extras) == 0
                    && extras & !self.common_extras == 0
                    && self.common_extras != 0
                    || (is_wide && roofs < 2 || own == 0 && (is_wide || roofs > 2))
                        && !self.next[known..].contains(&next);
                if is_open && is_allowed && next != cell && self.can_hold(next, self.values) {
                    self.next.push(next);
                    self.enter(next, unit, roofs + u8::from(own != 0), is_wide, extras);
                }
            }
        }
        self.next.truncate(known);
        self.flip(cell, parity);
        self.cells.pop();
    }

    fn flip(&mut self, cell: usize, parity: u8) {
        for slot in &self.scan.geometry.unit_slots[cell] {
            let visits = &mut self.visits[slot.unit()];
            *visits ^= parity;
            let is_balanced = *visits == 0 || *visits == 3;
            self.unbalanced = if is_balanced { self.unbalanced - 1 } else { self.unbalanced + 1 };
        }
    }

    fn examine(&mut self) {
        let candidates = &self.scan.board.candidates;
        let values = self.values;
        let roof: Vec<_> =
            self.cells.iter().copied().filter(|&c| candidates[c] != values).collect();
        let extras = roof.iter().fold(0, |all, &cell| all | candidates[cell]) & !values;
        if let [cell] = roof[..] {
            self.scan.eliminate(cell, values);
            return self.keep(1, 0, Resolution::Cell);
        }
        if is_single(extras) {
            self.scan.eliminate_seen(&roof, lowest(extras));
            self.keep(2, 0, Resolution::Value);
        }
        if let [one, other] = roof[..] {
            if !is_single(extras) {
                self.with_subsets([one, other], extras);
            }
            self.with_confined_value([one, other]);
        }
    }

    fn with_subsets(&mut self, roof: [usize; 2], extras: u64) {
        let geometry = self.scan.geometry;
        let board = self.scan.board;
        let pair = self.values;
        for size in count(extras)..=4 {
            for (unit, both) in geometry.houses_around(&roof) {
                let state = board.units[unit];
                if 2 * size <= count(state.blanks) {
                    let sets = |place| board.candidates[geometry.cell(unit, place)];
                    let among = small(state.blanks & !both, size, sets);
                    _ = LockedSetSearch { size, sets }.extend(
                        among,
                        size - 1,
                        0,
                        extras,
                        &mut |places, values| {
                            self.scan.eliminate_in(unit, !(places | both), values);
                            self.keep(
                                3,
                                size - 1,
                                Resolution::Naked(Subset { unit, places, values }),
                            );
                            Ok(())
                        },
                    );
                }
                if 2 * size < count(state.blanks) {
                    // The two cells count as one place.
                    let sets = |value| board.places(unit, value) & !rest(both);
                    let held = ones(pair).fold(0, |all, value| all | sets(value));
                    let among = state.missing & !pair & !extras;
                    _ = LockedSetSearch { size, sets }.extend(
                        among,
                        size - 2,
                        pair,
                        held,
                        &mut |values, all| {
                            let places = all & !both;
                            self.scan.eliminate_in(unit, places, !values);
                            self.keep(
                                3,
                                size - 2,
                                Resolution::Hidden(Subset { unit, places, values }),
                            );
                            Ok(())
                        },
                    );
                }
            }
        }
    }

    fn with_confined_value(&mut self, roof: [usize; 2]) {
        let geometry = self.scan.geometry;
        let board = self.scan.board;
        for value in ones(self.values) {
            let is_confined = |&(house, both): &(_, _)| board.places(house, value) == both;
            if let Some((house, _)) = geometry.houses_around(&roof).find(is_confined) {
                roof.iter()
                    .for_each(|&cell| self.scan.eliminate(cell, self.values & !(1 << value)));
                return self.keep(4, 0, Resolution::Confined { house, value });
            }
        }
    }

    fn keep(&mut self, variety: u8, surcharge: usize, resolution: Resolution) {
        let (technique, score) = match self.cells.len() {
            4 => (RECTANGLES[usize::from(variety) - 1], UNIQUE_RECTANGLE),
            6 => (Technique::UniqueLoop, UNIQUE_RECTANGLE + 1),
            8 => (Technique::UniqueLoop, UNIQUE_RECTANGLE + 2),
            _ => (Technique::UniqueLoop, LONG_UNIQUE_LOOP),
        };
        let score = score + surcharge as u8;
        let reason = || Reason::Loop { cells: self.cells.clone(), values: self.values, resolution };
        let Some(finding) = self.scan.defer(technique, score, reason) else { return };
        self.found.push(((score, variety), finding));
        // Elsewhere the budget may run out, and where it does must not change.
        if self.scan.geometry.is_classic && score < LONG_UNIQUE_LOOP {
            self.longest = self.longest.min(4 + 2 * usize::from(score - UNIQUE_RECTANGLE));
        }
    }
}
