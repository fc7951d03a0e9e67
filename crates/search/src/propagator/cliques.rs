//! Covers some cells with groups whose members all differ. Larger groups give tighter bounds.

use kagiru_model::{Random, ones};

/// Splits places into groups whose members are all `linked`, greedily and large groups first.
pub(crate) fn cliques(places: usize, linked: &dyn Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    /// Each of the first few places is tried as the start of a group.
    const STARTS: usize = 12;
    let mut left = Vec::from_iter(0..places);
    let mut groups = Vec::new();
    while !left.is_empty() {
        let mut best = Vec::new();
        let mut group = Vec::new();
        for start in 0..left.len().min(STARTS) {
            group.clear();
            for &place in left[start..].iter().chain(&left[..start]) {
                if group.iter().all(|&member| linked(member, place)) {
                    group.push(place);
                }
            }
            if group.len() > best.len() {
                std::mem::swap(&mut best, &mut group);
            }
            if best.len() == left.len() {
                break;
            }
        }
        left.retain(|place| !best.contains(place));
        groups.push(best);
    }
    groups
}

/// The same with more care, for many places: the best of some random covers. A group grows by the
/// place that leaves it the most to choose from.
pub(crate) fn large_cliques(
    places: usize,
    linked: &dyn Fn(usize, usize) -> bool,
) -> Vec<Vec<usize>> {
    const COVERS: usize = 12;
    const STARTS: usize = 3;
    let mut best = cliques(places, linked);
    if places > u64::BITS as usize {
        return best;
    }
    let row = |a| (0..places).fold(0, |row, b| row | u64::from(a != b && linked(a, b)) << b);
    let links = Vec::from_iter((0..places).map(row));
    let mut random = Random::new(0);
    let mut grow = |mut choices: u64| {
        let mut group = 0_u64;
        let mut next = ones(choices).nth(random.below(choices.count_ones() as usize));
        while let Some(place) = next {
            group |= 1 << place;
            choices &= links[place];
            let ties = random.bits();
            next = ones(choices)
                .max_by_key(|&at| ((links[at] & choices).count_ones(), ties >> at & 1));
        }
        group
    };
    let merit =
        |groups: &[Vec<usize>]| groups.iter().map(|group| group.len().pow(2)).sum::<usize>();
    for _ in 0..COVERS {
        let mut left = !u64::MAX.unbounded_shl(places as u32);
        let mut groups = Vec::new();
        while left != 0 {
            let group = (0..STARTS).map(|_| grow(left)).max_by_key(|group| group.count_ones());
            groups.extend(group.map(|group| Vec::from_iter(ones(group))));
            left &= !group.unwrap_or(left);
        }
        if merit(&groups) > merit(&best) {
            best = groups;
        }
    }
    best.sort_by_key(|group| std::cmp::Reverse(group.len()));
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_cliques_cover_each_place_once_and_find_planted_groups() {
        let mut random = Random::new(1);
        for _ in 0..10 {
            let planted = random.permutation(32);
            let noise = Vec::from_iter((0..32 * 32).map(|_| random.below(5) == 0));
            let linked = |a: usize, b: usize| {
                planted[a] / 8 == planted[b] / 8 || noise[32 * a.min(b) + a.max(b)]
            };
            let groups = large_cliques(32, &linked);
            let mut places = groups.concat();
            places.sort_unstable();
            assert!(places.into_iter().eq(0..32));
            assert!(
                groups.iter().all(|all| all.iter().all(|&a| all.iter().all(|&b| linked(a, b))))
            );
            assert_eq!(groups.len(), 4);
        }
    }
}
