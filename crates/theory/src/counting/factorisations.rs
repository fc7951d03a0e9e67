//! Counts the 1-factorisations of a regular bipartite graph.

use std::array::from_fn;

use kagiru_model::{Control, Stopped};

use super::{
    bipartite::{Graph, MOST, degree, each_matching},
    combinatorics::{Set, factorial, members},
};

/// The ways to split a regular graph of degree at most 6 into a sequence of perfect matchings.
pub fn factorisations(graph: &Graph, control: Control<'_>) -> Result<u128, Stopped> {
    let degree = degree(graph);
    let edge = |vertex: usize, partner: Set| {
        let place = (graph[vertex] & partner.wrapping_sub(1)).count_ones() as usize;
        u64::from(partner != 0) << (vertex * degree + place)
    };
    let through = |partner| {
        let mut list = Vec::new();
        each_matching(graph, partner, &mut |matching| {
            list.push((0..MOST).map(|vertex| edge(vertex, matching[vertex])).sum());
        });
        list
    };
    // Each matching has its own edge at the first vertex, and the last is what the others leave.
    let lists: Vec<Vec<u64>> = members(graph[0]).skip(1).map(through).collect();
    Ok(factorial(degree) * u128::from(disjoint_choices(&lists, control)?))
}

/// The ways to take a set of edges from each list so that no edge is taken twice.
fn disjoint_choices(lists: &[Vec<u64>], control: Control<'_>) -> Result<u64, Stopped> {
    let apart = |list: &[u64], taken: u64| list.iter().filter(|&&set| set & taken == 0).count();
    match lists {
        [] => Ok(1),
        [only] => Ok(only.len() as u64),
        [one, other] => Ok(one.iter().map(|&taken| apart(other, taken) as u64).sum()),
        [one, two, three] => Ok(disjoint_triples(one, two, three)),
        [first, rest @ ..] => {
            let (mut left, mut count) = (rest.to_vec(), 0);
            for &taken in first {
                control.poll()?;
                for (left, list) in left.iter_mut().zip(rest) {
                    left.clear();
                    left.extend(list.iter().filter(|&&set| set & taken == 0));
                }
                count += disjoint_choices(&left, control)?;
            }
            Ok(count)
        }
    }
}

/// Takes the third list 256 sets at a time, as one bit for each.
fn disjoint_triples(one: &[u64], two: &[u64], three: &[u64]) -> u64 {
    let mut count = 0;
    for third in three.chunks(Block::SIZE).map(Block::new) {
        for sets in two.chunks(Block::SIZE) {
            let second = Block::new(sets);
            let thirds: Vec<Bits> = sets.iter().map(|&set| third.apart_from(set)).collect();
            for &set in one {
                let left = third.apart_from(set);
                for (word, bits) in second.apart_from(set).into_iter().enumerate() {
                    for place in members(bits) {
                        let common = thirds[64 * word + place].iter().zip(left).map(|(a, b)| a & b);
                        count += u64::from(common.map(u64::count_ones).sum::<u32>());
                    }
                }
            }
        }
    }
    count
}

type Bits = [u64; 4];

/// Some sets of edges, as the places of those that hold each edge.
struct Block {
    all: Bits,
    holding: [Bits; 64],
}

impl Block {
    const SIZE: usize = 8 * size_of::<Bits>();

    fn new(sets: &[u64]) -> Self {
        let mut block = Self { all: Bits::default(), holding: [Bits::default(); 64] };
        for (place, &set) in sets.iter().enumerate() {
            let (word, bit) = (place / 64, 1 << (place % 64));
            block.all[word] |= bit;
            members(set).for_each(|edge| block.holding[edge][word] |= bit);
        }
        block
    }

    fn apart_from(&self, set: u64) -> Bits {
        members(set)
            .fold(self.all, |left, edge| from_fn(|word| left[word] & !self.holding[edge][word]))
    }
}
