//! N base houses hold a value N times. If all its places there lie in N cover units, each of which
//! takes it at most once, then each cover takes it from the base: its other places are false, and
//! so is a base place in two covers.
//!
//! A base place that is left uncovered, or that lies in two bases, is a *fin*. Either a fin is
//! true or the fish holds, so the eliminations that see every fin stand.

use crate::{Fish, geometry::Direction, prelude::*, tools::subsets::has_at_most};

/// Which units a fish is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    /// Parallel lines, covered by lines across them.
    Basic,
    /// The same, with boxes or other units among them.
    Franken,
    /// Any other mixture.
    Mutant,
}

/// A fish on the base that a [`FishSearch`] has reached.
pub(super) struct FoundFish<const W: usize> {
    pub cover: Vec<usize>,
    pub fins: Cells<W>,
    pub victims: Cells<W>,
}

/// The search for the fish of one value and size.
pub(super) struct FishSearch<'a, const W: usize> {
    position: &'a Position<W>,
    pub value: Value,
    class: Class,
    size: usize,
    allows_fins: bool,
    bases: Vec<usize>,
    /// For each unit, whether it may still join the cover.
    may_cover: Vec<bool>,
    /// The direction of the covers, if the fish is basic and on the classic board.
    cover_way: Option<Direction>,
    base: Vec<usize>,
    base_places: Cells<W>,
    cover: Vec<usize>,
    barred: Vec<usize>,
    pub found: Vec<FoundFish<W>>,
}

/// A cover in the making.
#[derive(Clone, Copy)]
struct Partial<const W: usize> {
    uncovered: Cells<W>,
    fins: Cells<W>,
    /// The candidates that could still be eliminated: they are in no template, and see every fin.
    targets: Cells<W>,
    once: Cells<W>,
    twice: Cells<W>,
}

type Visit<'v, const W: usize> = &'v mut dyn FnMut(&mut Search<'_, W>, &FishSearch<'_, W>) -> Flow;

pub(crate) fn plain<const W: usize>(
    search: &mut Search<'_, W>,
    class: Class,
    size: usize,
    technique: Technique,
) -> Flow {
    each_base(search, class, size, false, &mut |search, fish_search| {
        fish_search.report(search, [technique; 2])
    })
}

/// The second technique is for a *sashimi* fish, one whose base would be too thin without its fins.
pub(crate) fn finned<const W: usize>(
    search: &mut Search<'_, W>,
    class: Class,
    size: usize,
    techniques: [Technique; 2],
) -> Flow {
    each_base(search, class, size, true, &mut |search, fish_search| {
        fish_search.report_those(search, techniques, |found_fish| !found_fish.fins.is_empty())
    })
}

/// Squirmbags, whales and leviathans, with or without fins.
pub(crate) fn large<const W: usize>(
    search: &mut Search<'_, W>,
    class: Class,
    technique: Technique,
) -> Flow {
    (5..=7).try_for_each(|size| {
        each_base(search, class, size, true, &mut |search, fish_search| {
            fish_search.report(search, [technique; 2])
        })
    })
}

/// Passes each base that has a fish, with all its fish.
pub(super) fn each_base<const W: usize>(
    search: &mut Search<'_, W>,
    class: Class,
    size: usize,
    allows_fins: bool,
    visit: Visit<'_, W>,
) -> Flow {
    use Direction::*;
    let (position, geometry) = search.parts();
    let ways: &[_] = match (class, geometry.layout.board().layers()) {
        (Class::Mutant, _) => &[[Across, Down]],
        (_, 1) => &[[Across, Down], [Down, Across]],
        _ => &[
            [Across, Down],
            [Down, Across],
            [Across, Through],
            [Through, Across],
            [Down, Through],
            [Through, Down],
        ],
    };
    // Elsewhere a search may use up its work, and where it ends must not change.
    let is_pruned = class == Class::Basic && geometry.layout.is_classic();
    for value in position.values() {
        let places = position.places(value);
        // An X-wing is the first to ask for templates, which cost far more than this look.
        if is_pruned && size == 2 && !allows_fins && !has_rectangle(position, value) {
            continue;
        }
        let targets = search.verdict(value)?.suspects;
        if targets.is_empty() {
            continue;
        }
        let suits = |unit: usize, way| match geometry.directions[unit] {
            _ if !geometry.units[unit].meets(places) => false,
            None => class != Class::Basic,
            Some(direction) => direction == way || class == Class::Mutant,
        };
        for &[base_way, cover_way] in ways {
            let mut fish_search = FishSearch {
                position,
                value,
                class,
                size,
                allows_fins,
                bases: (0..geometry.houses().len())
                    .filter(|&house| suits(house, base_way))
                    .collect(),
                may_cover: (0..geometry.units.len()).map(|unit| suits(unit, cover_way)).collect(),
                cover_way: is_pruned.then_some(cover_way),
                base: Vec::new(),
                base_places: Cells::EMPTY,
                cover: Vec::new(),
                barred: Vec::new(),
                found: Vec::new(),
            };
            let [uncovered, fins, once, twice] = [Cells::EMPTY; 4];
            fish_search.extend_base(
                search,
                0,
                Partial { uncovered, fins, targets, once, twice },
                visit,
            )?;
        }
    }
    Ok(())
}

/// Whether two parallel lines of the classic board have `value` only in the same two lines across.
fn has_rectangle<const W: usize>(position: &Position<W>, value: Value) -> bool {
    let mut ways = [[0u16; 9]; 2];
    for cell in position.places(value) {
        let (row, column) = (cell.index() / 9, cell.index() % 9);
        ways[0][row] |= 1 << column;
        ways[1][column] |= 1 << row;
    }
    let is_short = |&places: &u16| places != 0 && has_at_most(places.into(), 2);
    ways.iter().any(|lines| {
        (1..lines.len()).filter(|&line| is_short(&lines[line])).any(|line| {
            lines[..line].iter().any(|&other| other != 0 && is_short(&(other | lines[line])))
        })
    })
}

impl<const W: usize> FishSearch<'_, W> {
    fn extend_base(
        &mut self,
        search: &mut Search<'_, W>,
        from: usize,
        partial: Partial<W>,
        visit: Visit<'_, W>,
    ) -> Flow {
        let geometry = &*self.position.geometry;
        if self.base.len() == self.size {
            self.base_places = partial.uncovered | partial.fins;
            self.found.clear();
            self.extend_cover(search, partial)?;
            return if self.found.is_empty() { Ok(()) } else { visit(search, self) };
        }
        search.spend(1)?;
        for index in from..self.bases.len() {
            let house = self.bases[index];
            let places = geometry.units[house] & self.position.places(self.value);
            let shared = places & (partial.uncovered | partial.fins);
            let targets = geometry.seeing_all(shared, partial.targets);
            if targets.is_empty() || !(self.allows_fins || shared.is_empty()) {
                continue;
            }
            let uncovered = (partial.uncovered | places) - shared;
            let fins = partial.fins | shared;
            let targets =
                self.cover_way.map_or(targets, |way| self.within_reach(targets, uncovered, way));
            if targets.is_empty() {
                continue;
            }
            let could_cover = std::mem::replace(&mut self.may_cover[house], false);
            self.base.push(house);
            self.extend_base(
                search,
                index + 1,
                Partial { uncovered, fins, targets, ..partial },
                visit,
            )?;
            self.base.pop();
            self.may_cover[house] = could_cover;
        }
        Ok(())
    }

    /// Those of `targets` for which a cover of parallel lines can hold them, and each of the base's
    /// `places` that is no fin for them.
    fn within_reach(&self, targets: Cells<W>, places: Cells<W>, way: Direction) -> Cells<W> {
        let geometry = &*self.position.geometry;
        let line = |cell: Cell| {
            let mut units = geometry.units_of(cell).iter();
            let unit = units.find(|&&unit| geometry.directions[unit] == Some(way));
            unit.map_or(Cells::EMPTY, |&unit| geometry.units[unit])
        };
        let is_within_reach = |&target: &Cell| {
            let left =
                places - if self.allows_fins { geometry.peers(target) } else { line(target) };
            let cover = |left: Cells<W>, _| left.first().map_or(left, |cell| left - line(cell));
            (1..self.size).fold(left, cover).is_empty()
        };
        (targets - places).into_iter().filter(is_within_reach).collect()
    }

    /// Covers the first uncovered place by each of its units in turn, and then makes it a fin. A
    /// unit that has been tried is barred from the later branches, so no cover comes twice.
    fn extend_cover(&mut self, search: &mut Search<'_, W>, mut partial: Partial<W>) -> Flow {
        let geometry = &*self.position.geometry;
        search.spend(1)?;
        if self.cover.len() == self.size {
            self.record_fish(partial);
            return Ok(());
        }
        let barred_before = self.barred.len();
        while let Some(cell) = partial.uncovered.first() {
            for &unit in geometry.units_of(cell) {
                if std::mem::replace(&mut self.may_cover[unit], false) {
                    let cells = geometry.units[unit];
                    self.barred.push(unit);
                    self.cover.push(unit);
                    let once = partial.once | cells;
                    let twice = partial.twice | partial.once & cells;
                    let uncovered = partial.uncovered - cells;
                    self.extend_cover(search, Partial { uncovered, once, twice, ..partial })?;
                    self.cover.pop();
                }
            }
            partial.targets &= geometry.peers(cell);
            if !self.allows_fins || partial.targets.is_empty() {
                break;
            }
            partial.uncovered.remove(cell);
            partial.fins.insert(cell);
        }
        self.barred.drain(barred_before..).for_each(|unit| self.may_cover[unit] = true);
        Ok(())
    }

    fn record_fish(&mut self, partial: Partial<W>) {
        let exposed = partial.targets & ((partial.once - self.base_places) | partial.twice);
        if exposed.is_empty() || !(self.allows_fins || partial.uncovered.is_empty()) {
            return;
        }
        let victims = self.position.geometry.seeing_all(partial.uncovered, exposed);
        if !victims.is_empty() && self.class_of_cover() == self.class {
            let mut cover = self.cover.clone();
            cover.sort_unstable();
            self.found.push(FoundFish { cover, fins: partial.fins | partial.uncovered, victims });
        }
    }

    fn class_of_cover(&self) -> Class {
        const NO_LINE: u8 = 8;
        let bit = |&unit: &usize| {
            self.position.geometry.directions[unit].map_or(NO_LINE, |d| 1 << d as u8)
        };
        let [base, cover] =
            [&self.base, &self.cover].map(|units| units.iter().map(bit).fold(0, |a, b| a | b));
        let [base_lines, cover_lines] = [base & !NO_LINE, cover & !NO_LINE];
        if base_lines.count_ones() > 1
            || cover_lines.count_ones() > 1
            || base_lines & cover_lines != 0
        {
            Class::Mutant
        } else if (base | cover) & NO_LINE != 0 {
            Class::Franken
        } else {
            Class::Basic
        }
    }

    fn report(&self, search: &mut Search<'_, W>, techniques: [Technique; 2]) -> Flow {
        self.report_those(search, techniques, |_| true)
    }

    fn report_those(
        &self,
        search: &mut Search<'_, W>,
        techniques: [Technique; 2],
        keeps: fn(&FoundFish<W>) -> bool,
    ) -> Flow {
        for found_fish in self.found.iter().filter(|found_fish| keeps(found_fish)) {
            let body = self.base_places - found_fish.fins;
            let is_thin =
                |&house: &usize| (self.position.geometry.units[house] & body).rest().is_empty();
            let technique = techniques[usize::from(self.base.iter().any(is_thin))];
            let effect = Effect::remove_value(found_fish.victims, self.value);
            search.report(technique, effect, || Pattern::Fish(vec![self.fish(found_fish)]))?;
        }
        Ok(())
    }

    pub fn fish(&self, found_fish: &FoundFish<W>) -> Fish {
        Fish {
            value: self.value,
            base: self.base.clone(),
            cover: found_fish.cover.clone(),
            body: (self.base_places - found_fish.fins).to_vec(),
            fins: found_fish.fins.to_vec(),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Technique, testing::assert_finds};

    #[test]
    fn finds_x_wing() {
        let grid = "
            9  3  7  | 16 2  5 | 48  1468 1468
            5  4  1  | 36 9  8 | 36  2    7
            6  2  8  | 13 7  4 | 139 19   5
            ---------+---------+--------------
            4  19 5  | 7  68 3 | 2   1689 689
            12 8  26 | 4  5  9 | 16  7    3
            3  7  69 | 2  68 1 | 5   4689 4689
            ---------+---------+--------------
            12 5  29 | 8  4  6 | 7   3    19
            8  19 4  | 5  3  7 | 69  169  2
            7  6  3  | 9  1  2 | 48  5    48";
        assert_finds(Technique::XWing, "r1c8<>1, r3c8<>1", grid);
    }

    #[test]
    fn finds_sashimi_x_wing() {
        let grid = "
            57  157 9   | 178 3 4  | 6 2  78
            367 4   367 | 68  2 9  | 5 1  378
            8   2   136 | 67  5 17 | 9 37 4
            ------------+----------+---------
            27  6   8   | 4   9 27 | 1 35 35
            9   3   57  | 17  8 15 | 4 6  2
            24  15  14  | 3   6 25 | 7 8  9
            ------------+----------+---------
            357 8   357 | 9   4 6  | 2 57 1
            46  57  46  | 2   1 8  | 3 9  57
            1   9   2   | 5   7 3  | 8 4  6";
        assert_finds(Technique::SashimiXWing, "r1c2<>7", grid);
    }

    #[test]
    fn finds_finned_franken_swordfish() {
        let grid = "
            68  268 9     | 1   3    5   | 4    268  7
            4   1   2568  | 28  2678 67  | 2358 9    2356
            7   3   2568  | 49  268  49  | 258  1268 1256
            --------------+--------------+----------------
            5   4   238   | 6   128  139 | 7    238  29
            1   268 23678 | 289 2578 379 | 2358 4    23569
            368 9   23678 | 248 2578 347 | 1    2368 256
            --------------+--------------+----------------
            9   68  368   | 5   4    16  | 23   7    123
            36  5   4     | 7   16   2   | 9    13   8
            2   7   1     | 3   9    8   | 6    5    4";
        assert_finds(Technique::FinnedFrankenSwordfish, "r2c3<>8", grid);
    }

    #[test]
    fn finds_finned_mutant_swordfish() {
        let grid = "
            7  8 4 | 359  19   2 | 369  359   136
            13 5 9 | 34   147  6 | 8    347   2
            13 2 6 | 3459 1479 8 | 379  34579 134
            -------+-------------+---------------
            4  9 1 | 7    8    3 | 2    6     5
            2  6 3 | 1    5    9 | 4    8     7
            8  7 5 | 6    2    4 | 13   13    9
            -------+-------------+---------------
            5  4 2 | 8    69   1 | 3679 379   36
            69 3 7 | 2    469  5 | 169  149   8
            69 1 8 | 49   3    7 | 5    2     46";
        assert_finds(Technique::FinnedMutantSwordfish, "r3c5<>4", grid);
    }
}
