//! The standard sorts compile to a kilobyte or more, gzipped, for each type and closure.

use std::cmp::Ordering;

use crate::IS_SMALL;

/// Where this is imported, it hides the sorts of slices for vectors and arrays. They are the same,
/// except that in the small build all share one copy of the code.
pub trait Sort<T>: AsMut<[T]> {
    /// As [`slice::sort_by`].
    #[inline(always)]
    fn sort_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let items = self.as_mut();
        if IS_SMALL { sort_by_places(items, &mut compare) } else { items.sort_by(compare) }
    }

    /// As [`slice::sort_by_key`].
    #[inline(always)]
    fn sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        match IS_SMALL {
            true => self.sort_by(|a, b| key(a).cmp(&key(b))),
            false => self.as_mut().sort_by_key(key),
        }
    }

    /// As [`slice::sort_by_cached_key`].
    #[inline(always)]
    fn sort_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if IS_SMALL { self.sort_by_key(key) } else { self.as_mut().sort_by_cached_key(key) }
    }

    /// As [`slice::sort_unstable_by_key`].
    #[inline(always)]
    fn sort_unstable_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if IS_SMALL { self.sort_by_key(key) } else { self.as_mut().sort_unstable_by_key(key) }
    }

    /// As [`slice::sort_unstable`].
    #[inline(always)]
    fn sort_unstable(&mut self)
    where
        T: Ord,
    {
        if IS_SMALL { self.sort_by(T::cmp) } else { self.as_mut().sort_unstable() }
    }
}

/// As `collect`, which for a `BTreeMap` has a sort of its own.
pub fn gathered<T, Map: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> Map {
    let mut map = Map::default();
    map.extend(items);
    map
}

impl<T> Sort<T> for Vec<T> {}

impl<T, const N: usize> Sort<T> for [T; N] {}

fn sort_by_places<T>(items: &mut [T], compare: &mut dyn FnMut(&T, &T) -> Ordering) {
    for (place, source) in swaps(items.len(), &mut |a, b| compare(&items[a], &items[b])) {
        items.swap(place, source);
    }
}

/// The swaps that sort so many items, and keep equal ones in order.
#[inline(never)]
fn swaps(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let (mut sources, mut swaps) = (Vec::from_iter(0..count), Vec::new());
    sources.as_mut_slice().sort_by(|&a, &b| compare(a, b));
    for start in 0..count {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            swaps.push((place, source));
            place = source;
        }
        sources[place] = place;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::sort_by_places;
    use crate::Random;

    #[test]
    fn the_shared_sort_is_the_stable_one() {
        let mut random = Random::new(1);
        for count in 0..200 {
            let mut items = Vec::from_iter((0..count).map(|index| (random.below(20), index)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            sort_by_places(&mut items, &mut |a, b| a.0.cmp(&b.0));
            assert_eq!(items, expected);
        }
    }
}
