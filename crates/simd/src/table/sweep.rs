//! Propagation in the sliced view, for all lanes at once.

use kagiru_model::ones;

use super::tables::Tables;
use crate::vector::Vector;

/// The sliced view, at a width of `N` candidates for each cell.
pub(super) struct Sliced<'a, V, const N: usize> {
    pub cells: &'a mut [[V; N]],
    /// The lanes in which each cell had several candidates when it was last counted. To take a
    /// fixed cell for open only delays what follows from it.
    pub open: &'a mut [V],
}

/// The lanes in which a sweep saw each thing.
#[derive(Clone, Copy)]
pub(super) struct SweepFlags<V> {
    pub contradiction: V,
    /// A cell has become fixed.
    pub change: V,
}

/// Where at least one of the inputs is set, and where at least two are.
#[inline(always)]
pub(super) fn count_to_two<V: Vector, const N: usize>(inputs: &[V; N]) -> [V; 2] {
    let mut once = inputs[0];
    let mut twice = V::splat(0);
    for &input in &inputs[1..] {
        twice = twice.or(once.and(input));
        once = once.or(input);
    }
    [once, twice]
}

impl<V: Vector, const N: usize> Sliced<'_, V, N> {
    #[inline(always)]
    pub fn sweep(mut self, tables: &Tables) -> SweepFlags<V> {
        // Equal lengths leave one bounds check for each cell.
        assert!(self.cells.len() == self.open.len());
        let mut flags = SweepFlags { contradiction: V::splat(0), change: V::splat(0) };
        self.apply_pairs(tables);
        for house in tables.houses.as_chunks::<N>().0 {
            self.visit(house, &mut flags);
        }
        for &cell in &tables.unhoused {
            self.recount(cell.into(), &mut flags);
        }
        flags
    }

    /// Of the lanes with no open cell, those that break a rule. It is much cheaper than a sweep.
    #[inline(always)]
    pub fn check(mut self, tables: &Tables) -> V {
        self.apply_pairs(tables);
        let mut sound = V::splat(255);
        for house in tables.houses.as_chunks::<N>().0 {
            for present in self.union(house) {
                sound = sound.and(present);
            }
        }
        for &cell in &tables.unhoused {
            sound = sound.and(count_to_two(&self.cells[usize::from(cell)])[0]);
        }
        V::splat(255).without(sound)
    }

    #[inline(always)]
    pub fn apply_locks(mut self, tables: &Tables) {
        let mut lists = tables.locks.iter();
        while let (Some(sources), Some(targets)) = (lists.next(), lists.next()) {
            self.restrict(targets, &self.union(sources));
        }
    }

    #[inline(always)]
    fn union(&self, cells: &[u16]) -> [V; N] {
        let mut union = [V::splat(0); N];
        for &cell in cells {
            let candidates = &self.cells[usize::from(cell)];
            for value in 0..N {
                union[value] = union[value].or(candidates[value]);
            }
        }
        union
    }

    /// The differences and the relations. Where a fixed pair breaks one, a cell is left empty.
    #[inline(always)]
    fn apply_pairs(&mut self, tables: &Tables) {
        for list in tables.differences.iter() {
            let mut allowed = self.cells[usize::from(list[0])];
            let [_, open] = count_to_two(&allowed);
            for value in &mut allowed {
                *value = V::splat(255).without(value.without(open));
            }
            self.restrict(&list[1..], &allowed);
        }
        for (index, list) in tables.relations.iter().enumerate() {
            let supports = &tables.supports[index];
            let source = &self.cells[usize::from(list[0])];
            let mut allowed = [V::splat(0); N];
            for value in 0..N {
                for support in ones(supports[value]) {
                    allowed[value] = allowed[value].or(source[support]);
                }
            }
            self.restrict(&list[1..], &allowed);
        }
    }

    #[inline(always)]
    fn restrict(&mut self, targets: &[u16], allowed: &[V; N]) {
        for &target in targets {
            let candidates = &mut self.cells[usize::from(target)];
            for value in 0..N {
                candidates[value] = candidates[value].and(allowed[value]);
            }
        }
    }

    /// Both kinds of single in one house.
    #[inline(always)]
    fn visit(&mut self, cells: &[u16; N], flags: &mut SweepFlags<V>) {
        let none = V::splat(0);
        let mut house = [0; N];
        for k in 0..N {
            house[k] = usize::from(cells[k]);
        }
        let mut open = [none; N];
        for k in 0..N {
            open[k] = self.open[house[k]];
        }

        // A naked single leaves the rest of its house.
        let mut repeated = [none; N];
        let mut complete = V::splat(255);
        let mut clash = none;
        for value in 0..N {
            let mut places = [none; N];
            let mut placed = none;
            for k in 0..N {
                places[k] = self.cells[house[k]][value];
                placed = placed.or(places[k].without(open[k]));
            }
            for k in 0..N {
                places[k] = places[k].without(placed.and(open[k]));
                self.cells[house[k]][value] = places[k];
            }
            let [once, twice] = count_to_two(&places);
            repeated[value] = twice;
            complete = complete.and(once);
            clash = clash.or(placed.and(twice));
        }

        // A hidden single takes its cell.
        for &cell in cells {
            let candidates = &mut self.cells[usize::from(cell)];
            let mut taken = none;
            for value in 0..N {
                taken = taken.or(candidates[value].without(repeated[value]));
            }
            for value in 0..N {
                candidates[value] = candidates[value].without(taken.and(repeated[value]));
            }
            clash = clash.or(taken.and(self.recount(cell.into(), flags)));
        }
        flags.contradiction = flags.contradiction.or(clash).or(V::splat(255).without(complete));
    }

    /// Returns the lanes in which the cell is open.
    #[inline(always)]
    fn recount(&mut self, cell: usize, flags: &mut SweepFlags<V>) -> V {
        let [any, open] = count_to_two(&self.cells[cell]);
        flags.contradiction = flags.contradiction.or(V::splat(255).without(any));
        flags.change = flags.change.or(self.open[cell].without(open));
        self.open[cell] = open;
        open
    }
}
