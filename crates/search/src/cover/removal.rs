//! The innermost loop of propagation: a placement removes its rivals.

use super::{
    counter::{Counter, MASKED_PLACES},
    literal::Literal,
    matrix::{Cover, Membership},
    trail::{Conflict, Reason, VariableInfo},
};

/// A set, and its counter when it had one member left.
pub(super) type Single = (u32, Counter);

/// The parts of the trail that a round of removals changes. They are plain slices, so that the
/// compiler need not read their addresses again after each write.
pub(super) struct Removal<'a> {
    pub cover: &'a Cover,
    pub level: u32,
    /// The next place in `literals`.
    pub position: usize,
    pub literals: &'a mut [Literal],
    pub info: &'a mut [VariableInfo],
    /// Whether each variable is placed, and whether it is removed.
    pub holds: &'a mut [[bool; 2]],
    pub counters: &'a mut [Counter],
    pub singles: &'a mut [Single],
    pub single_count: usize,
}

impl Removal<'_> {
    /// Both ways to find the rivals give them in the same order.
    #[inline(always)]
    pub fn remove_rivals_of(&mut self, placed: u32, room: &mut [u32]) -> Result<(), Conflict> {
        let cover = self.cover;
        let Some(&rivals @ 1..) = cover.rival_masks.get(placed as usize) else {
            let count = self.list_rivals(placed, room);
            return room[..count].iter().try_for_each(|&rival| {
                self.remove(rival, placed)?;
                for &of in cover.extras.get(rival as usize).map_or(&[][..], |extras| &extras.sets) {
                    decrement(of, self.counters, self.singles, &mut self.single_count);
                }
                Ok(())
            });
        };
        let sets = cover.usual_sets[placed as usize].map(Membership::set);
        let starts = sets.map(|set| cover.start(set));
        let masks = sets.iter().rev().map(|&set| self.counters[set].mask());
        let mut live = rivals & masks.fold(0, |all, mask| all << MASKED_PLACES | mask);
        while live != 0 {
            let bit = live.trailing_zeros() as usize;
            live &= live - 1;
            let index = starts[bit / MASKED_PLACES] + bit % MASKED_PLACES;
            self.remove(cover.all_members()[index], placed)?;
        }
        Ok(())
    }

    /// Lists the live rivals, each once, and counts them.
    #[inline(always)]
    fn list_rivals(&mut self, placed: u32, room: &mut [u32]) -> usize {
        let (cover, holds, mut len) = (self.cover, &mut *self.holds, 0);
        // It is a member of its own sets, and must not be taken for a rival.
        holds[placed as usize][1] = true;
        for membership in cover.usual_sets[placed as usize] {
            for chunk in cover.chunks(membership.set()) {
                len += list_live(chunk, holds, &mut room[len..][..8]);
            }
        }
        if let Some(extras) = cover.extras.get(placed as usize) {
            for chunk in extras.sets.iter().flat_map(|membership| cover.chunks(membership.set())) {
                len += list_live(chunk, holds, &mut room[len..][..8]);
            }
            len += list_live(&extras.rivals, holds, &mut room[len..]);
        }
        holds[placed as usize][1] = false;
        // Two sets can share a rival. Marking it in the loops above would stall their loads.
        let mut count = 0;
        for index in 0..len {
            let rival = room[index];
            room[count] = rival;
            let [is_placed, is_removed] = &mut holds[rival as usize];
            count += usize::from(!std::mem::replace(is_removed, true));
            if *is_placed {
                // The removals end at this conflict, so it and the rest must stay unmarked.
                *is_removed = false;
                break;
            }
        }
        count
    }

    /// Records the removal, and takes the rival out of its usual sets.
    #[inline(always)]
    fn remove(&mut self, rival: u32, placed: u32) -> Result<(), Conflict> {
        let variable = rival as usize;
        let (literal, reason) = (Literal::removed(variable), Reason::Rival(placed));
        let sets = self.cover.usual_sets[variable];
        if self.holds[variable][0] {
            return Err(Conflict { reason, literal: Some(literal) });
        }
        let counters = sets.map(|of| self.counters[of.set()].remove(of));
        self.holds[variable][1] = true;
        self.info[variable] =
            VariableInfo { reason, level: self.level, position: self.position as u32 };
        self.literals[self.position] = literal;
        self.position += 1;
        let (singles, mut len) = (&mut self.singles[self.single_count..][..4], 0);
        for (membership, counter) in sets.into_iter().zip(counters) {
            singles[len] = (membership.set() as u32, counter);
            len += usize::from(counter.count() == 1);
        }
        self.single_count += len;
        Ok(())
    }
}

/// Takes a removed variable out of a set, and lists the set if that leaves a member alone.
#[inline(always)]
pub(super) fn decrement(
    membership: Membership,
    counters: &mut [Counter],
    singles: &mut [Single],
    len: &mut usize,
) {
    let counter = counters[membership.set()].remove(membership);
    singles[*len] = (membership.set() as u32, counter);
    *len += usize::from(counter.count() == 1);
}

/// Lists the `members` that are not removed yet, and counts them.
#[inline(always)]
fn list_live(members: &[u32], holds: &[[bool; 2]], found: &mut [u32]) -> usize {
    let mut count = 0;
    for &member in members {
        found[count] = member;
        count += usize::from(!holds[member as usize][1]);
    }
    count
}
