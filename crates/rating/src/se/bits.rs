//! Words as small sets: of values, or of places in a unit.

use kagiru_model::ones;

use super::finding::Flow;

#[inline]
pub(super) const fn lowest(set: u64) -> usize {
    set.trailing_zeros() as usize
}

/// All but the lowest member.
#[inline]
pub(super) const fn rest(set: u64) -> u64 {
    set & set.wrapping_sub(1)
}

#[inline]
pub(super) const fn count(set: u64) -> usize {
    set.count_ones() as usize
}

#[inline]
pub(super) const fn is_single(set: u64) -> bool {
    (set ^ set.wrapping_sub(1)) > set.wrapping_sub(1)
}

#[inline]
pub(super) const fn is_pair(set: u64) -> bool {
    is_single(rest(set))
}

/// Whether there are at most `most` members. A plain build has no instruction that counts them.
#[inline]
pub(super) fn fits(set: u64, most: usize) -> bool {
    (0..most).fold(set, |set, _| rest(set)) == 0
}

/// Those of `among` whose `sets` have from two members to `most`.
#[inline]
pub(super) fn small(among: u64, most: usize, sets: impl Fn(usize) -> u64) -> u64 {
    ones(among).fold(0, |small, index| small | u64::from(is_small(sets(index), most)) << index)
}

#[inline]
pub(super) fn is_small(set: u64, most: usize) -> bool {
    (rest(set) != 0) & fits(set, most)
}

/// Adds an item if it is wanted, with no branch to mispredict.
#[inline]
pub(super) fn push_if<T>(list: &mut Vec<T>, is_wanted: bool, item: T) {
    let length = list.len() + usize::from(is_wanted);
    list.push(item);
    list.truncate(length);
}

/// The places of those of `sets` that are wanted, in the same way.
#[inline]
pub(super) fn places_of(sets: &[u64], is_wanted: impl Fn(u64) -> bool) -> Vec<usize> {
    let mut places = vec![0; sets.len()];
    let mut count = 0;
    for (place, &set) in sets.iter().enumerate() {
        places[count] = place;
        count += usize::from(is_wanted(set));
    }
    places.truncate(count);
    places
}

/// A search for `size` sets that have just `size` members between them.
pub(super) struct LockedSetSearch<S> {
    pub size: usize,
    pub sets: S,
}

impl<S: Fn(usize) -> u64> LockedSetSearch<S> {
    /// Passes each choice from `among`, with its union, in the numerical order of the choices.
    #[inline]
    pub fn each(&self, among: u64, visit: &mut impl FnMut(u64, u64) -> Flow) -> Flow {
        if self.size > 2 {
            let is_short = fits(among, self.size - 1);
            return if is_short { Ok(()) } else { self.extend(among, self.size, 0, 0, visit) };
        }
        for top in ones(rest(among)) {
            for low in ones(among & ((1 << top) - 1)) {
                let union = (self.sets)(top) | (self.sets)(low);
                if is_pair(union) {
                    visit(1 << top | 1 << low, union)?;
                }
            }
        }
        Ok(())
    }

    /// The same for `wanted` more sets, beside some whose members are `union`.
    pub fn extend(
        &self,
        among: u64,
        wanted: usize,
        chosen: u64,
        union: u64,
        visit: &mut impl FnMut(u64, u64) -> Flow,
    ) -> Flow {
        if wanted == 0 {
            return if count(union) == self.size { visit(chosen, union) } else { Ok(()) };
        }
        let fitting = |all, set| all | u64::from(fits(union | (self.sets)(set), self.size)) << set;
        let among = if union == 0 { among } else { ones(among).fold(0, fitting) };
        for top in ones((1..wanted).fold(among, |among, _| rest(among))) {
            let union = union | (self.sets)(top);
            self.extend(among & ((1 << top) - 1), wanted - 1, chosen | 1 << top, union, visit)?;
        }
        Ok(())
    }
}

/// Lists of any lengths in one block of memory.
#[derive(Clone)]
pub(super) struct Lists<T> {
    bounds: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { bounds: vec![0], items: Vec::new() }
    }
}

impl<T> Lists<T> {
    pub fn clear(&mut self) {
        self.bounds.truncate(1);
        self.items.clear();
    }

    /// Adds to the list that is being built.
    #[inline]
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    /// Ends the list that is being built.
    #[inline]
    pub fn close(&mut self) {
        self.bounds.push(self.items.len() as u32);
    }

    #[inline]
    pub fn add(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.close();
    }
}

impl<T> std::ops::Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, index: usize) -> &[T] {
        let bounds = &self.bounds[index..index + 2];
        &self.items[bounds[0] as usize..bounds[1] as usize]
    }
}

impl<T, L: IntoIterator<Item = T>> FromIterator<L> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = L>>(lists: I) -> Self {
        let mut all = Self::default();
        lists.into_iter().for_each(|list| all.add(list));
        all
    }
}
