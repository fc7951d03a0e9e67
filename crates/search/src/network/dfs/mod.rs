//! Depth-first search without explanations or learning, for boards of up to 16 values.
//!
//! A whole position is a few hundred bytes, so a decision copies it, and propagators write to it
//! with no branch and no record. The loops over sets and cells are shaped for the compiler to
//! vectorise.

mod branching;
mod cage;
mod peers;
mod propagation;
mod quotas;
mod search;
mod sum;
mod task;
#[cfg(test)]
mod tests;

use self::peers::Peers;
pub(super) use self::{branching::Activities, search::Dfs};
use super::plan::Plan;

/// So that a byte names any variable, and no index needs a check.
const MAX_VARIABLES: usize = 256;
const MAX_VALUES: usize = 16;

/// The values that each variable has left, a bit for each.
type Domains = [u16; MAX_VARIABLES];

/// The variables that are handled as one.
const BLOCK: usize = 16;

/// Each lane's own bit. The compiler would fold constants into the lanes, and then not vectorise them.
#[derive(Clone)]
struct Bits<const N: usize>([u16; N]);

impl<const N: usize> Bits<N> {
    fn new() -> Self {
        Self(std::array::from_fn(|lane| 1 << lane))
    }
}

#[inline(always)]
fn any<const N: usize>(lanes: [u16; N]) -> u16 {
    lanes.into_iter().fold(0, |any, lane| any | lane)
}

/// Whether it has at most one value.
#[inline(always)]
fn is_fixed(domain: u16) -> bool {
    domain & domain.wrapping_sub(1) == 0
}

/// All bits or none.
#[inline(always)]
fn mask(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}

#[inline(always)]
fn union(cells: &[u8], domains: &Domains) -> u16 {
    cells.iter().fold(0, |any, &cell| any | domains[usize::from(cell)])
}

/// Confines cells to some values, and returns whether each has one left.
#[inline(always)]
fn keep(cells: &[u8], values: u16, domains: &mut Domains) -> bool {
    cells.iter().fold(true, |is_possible, &cell| {
        domains[usize::from(cell)] &= values;
        is_possible & (domains[usize::from(cell)] != 0)
    })
}

pub(super) fn houses(plan: &Plan) -> impl Iterator<Item = Vec<u8>> {
    plan.houses.chunks(plan.range.count()).map(|cells| cells.iter().map(|&c| c as u8).collect())
}

/// The number of values. The baseline x86-64 has no instruction for it.
#[inline(always)]
fn size(domain: u16) -> usize {
    const SIZES: [u8; 256] = {
        let mut sizes = [0; 256];
        let mut byte = 0;
        while byte < 256 {
            sizes[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        sizes
    };
    usize::from(SIZES[usize::from(domain & 255)] + SIZES[usize::from(domain >> 8)])
}
