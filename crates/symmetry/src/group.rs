use std::sync::Arc;

use kagiru_model::{Control, Layout, Random, Stopped};
use num_bigint::BigUint;

use crate::{
    Transform,
    graph::{Graph, Labelling, Permutation, transform_of},
};

/// All the transformations that leave a layout's rules where they are.
pub struct Group {
    layout: Arc<Layout>,
    chain: Chain,
}

/// A group of permutations as a chain of stabilisers. Each element is the product of one
/// permutation from each level, in exactly one way.
pub(crate) struct Chain {
    identity: Permutation,
    /// A point of the base, and a permutation that takes it to each place that it can reach while
    /// the earlier points stay.
    levels: Vec<(usize, Vec<Permutation>)>,
}

impl Group {
    /// Works it out from the layout's houses, groups, differences and constraints.
    pub fn of(layout: &Arc<Layout>, control: Control<'_>) -> Result<Self, Stopped> {
        Ok(Self { layout: layout.clone(), chain: Chain::of(&Graph::of(layout).label(control)?) })
    }

    /// The number of its elements.
    pub fn order(&self) -> BigUint {
        self.chain.order()
    }

    /// Each element is equally likely.
    pub fn random(&self, random: &mut Random) -> Transform {
        self.element(|_, _, choices| random.below(choices.len()))
    }

    /// The element that puts the earliest possible points of `order` in the places of the base.
    /// If the order is canonical for a puzzle, then so is the puzzle's image.
    pub(crate) fn earliest(&self, order: &[u8]) -> Transform {
        let mut ranks = vec![0; order.len()];
        order.iter().enumerate().for_each(|(rank, &point)| ranks[usize::from(point)] = rank);
        self.element(|so_far, point, choices| {
            let rank =
                |&index: &usize| ranks[usize::from(so_far[usize::from(choices[index][point])])];
            (0..choices.len()).min_by_key(rank).unwrap_or_default()
        })
    }

    fn element(&self, mut choose: impl FnMut(&[u8], usize, &[Permutation]) -> usize) -> Transform {
        let mut product = self.chain.identity.clone();
        for (point, choices) in &self.chain.levels {
            product = compose(&product, &choices[choose(&product, *point, choices)]);
        }
        transform_of(&product, &self.layout, &self.layout)
    }
}

impl Chain {
    /// The automorphisms that a search has found.
    pub fn of(labelling: &Labelling) -> Self {
        let identity: Permutation = (0..labelling.order.len() as u8).collect();
        let level = |(level, &point): (usize, &u8)| {
            let (point, generators) = (usize::from(point), labelling.stabiliser(level));
            let (mut found, mut done) = (vec![identity.clone()], 0);
            let mut is_reached = vec![false; identity.len()];
            is_reached[point] = true;
            while done < found.len() {
                for generator in &generators {
                    let place = usize::from(generator[usize::from(found[done][point])]);
                    if !std::mem::replace(&mut is_reached[place], true) {
                        found.push(compose(generator, &found[done]));
                    }
                }
                done += 1;
            }
            (point, found)
        };
        Self { levels: labelling.base.iter().enumerate().map(level).collect(), identity }
    }

    pub fn order(&self) -> BigUint {
        self.levels.iter().map(|(_, choices)| BigUint::from(choices.len())).product()
    }
}

fn compose(outer: &[u8], inner: &[u8]) -> Permutation {
    inner.iter().map(|&point| outer[usize::from(point)]).collect()
}
