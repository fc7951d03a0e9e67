//! The trail: the literals that hold, in order and with their reasons.
//!
//! Unit propagation runs in rounds: all new placements remove their rivals, and then all sets left
//! with one member place it. The loops write to their queues every time and advance only if the
//! entry counts, since a branch there would be mispredicted more often than not.

use kagiru_model::{Cell, ValueSet};

use super::{
    literal::{Literal, Variable},
    matrix::Cover,
};

/// Why a literal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// It was decided, or holds from the start.
    None,
    /// This rival is placed.
    Rival(u32),
    /// All other members of this set are removed.
    LastInSet(u32),
    /// All other literals of this clause are false.
    Clause(u32),
    /// The all-different propagator with this number removed it.
    Matching(u32),
}

/// A deduction that failed: `reason` implies `literal`, which is false. With no literal, the
/// reason is itself contradictory.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conflict {
    pub reason: Reason,
    pub literal: Option<Literal>,
}

/// How and when a variable was assigned.
#[derive(Clone, Copy)]
pub(super) struct VariableInfo {
    pub reason: Reason,
    pub level: u32,
    pub position: u32,
}

/// A set's counter counts its live members from this bit up, and below it adds up their numbers. So
/// it names the last member without a search.
const MEMBER: u32 = 1 << 24;

/// A variable, and the variable or set that is the reason for its assignment.
type Implication = [u32; 2];

/// A queue with room for the most entries that can come, so that a write needs no check.
#[derive(Clone)]
struct Queue {
    items: Vec<Implication>,
    len: usize,
}

impl Queue {
    fn new(capacity: usize) -> Self {
        Self { items: vec![[0; 2]; capacity + 1], len: 0 }
    }

    fn take(&mut self) -> &[Implication] {
        &self.items[..std::mem::take(&mut self.len)]
    }
}

/// The literals that hold.
#[derive(Clone)]
pub(super) struct Assignment {
    pub literals: Vec<Literal>,
    /// Where each level above 0 starts, with its decision.
    pub level_starts: Vec<usize>,
    pub info: Vec<VariableInfo>,
    holds: Vec<bool>,
}

#[derive(Clone)]
pub(super) struct Trail {
    assignment: Assignment,
    counters: Vec<u32>,
    /// Placements whose rivals are still to be removed.
    placed: Queue,
    /// Rivals that are marked as removed but not yet recorded.
    rivals: Queue,
    /// Members left alone in a set, which are still to be placed.
    singles: Queue,
}

impl std::ops::Deref for Trail {
    type Target = Assignment;

    fn deref(&self) -> &Assignment {
        &self.assignment
    }
}

impl Assignment {
    #[inline]
    pub fn holds(&self, literal: Literal) -> bool {
        self.holds[literal.index()]
    }

    #[inline]
    pub fn is_open(&self, variable: Variable) -> bool {
        !(self.holds(Literal::placed(variable)) | self.holds(Literal::removed(variable)))
    }

    pub fn level(&self) -> usize {
        self.level_starts.len()
    }

    /// The literal that opened a level, counted from 0.
    pub fn decision(&self, level: usize) -> Literal {
        self.literals[self.level_starts[level]]
    }

    /// The candidates of a cell that are not removed.
    #[inline]
    pub fn domain(&self, cover: &Cover, cell: Cell) -> ValueSet {
        let gone = cover.variables(cell).fold(0, |gone, variable| {
            let is_gone = u64::from(self.holds(Literal::removed(variable)));
            gone | is_gone << cover.candidates[variable].1.index()
        });
        cover.domains[cell.index()] - ValueSet::from_bits(gone)
    }

    #[inline(always)]
    fn record(&mut self, literal: Literal, reason: Reason) {
        let level = self.level() as u32;
        let position = self.literals.len() as u32;
        self.info[literal.variable()] = VariableInfo { reason, level, position };
        self.holds[literal.index()] = true;
        self.literals.push(literal);
    }
}

impl Trail {
    pub fn new(cover: &Cover) -> Self {
        let count = cover.candidates.len();
        let sets = cover.sizes.len();
        let mut holds = vec![false; 2 * count + 2];
        holds[Literal::removed(count).index()] = true;
        let mut counters = vec![0_u32; sets];
        for variable in 0..count {
            cover.for_each_set(variable, |set| {
                counters[set] = counters[set].wrapping_add(weight(variable))
            });
        }
        let info = vec![VariableInfo { reason: Reason::None, level: 0, position: 0 }; count];
        let literals = Vec::with_capacity(count);
        Self {
            assignment: Assignment { literals, level_starts: Vec::new(), info, holds },
            counters,
            placed: Queue::new(count),
            rivals: Queue::new(count + cover.most_rivals()),
            singles: Queue::new(sets),
        }
    }

    pub fn open_level(&mut self) {
        self.assignment.level_starts.push(self.literals.len());
    }

    /// The number of a set's members that are not removed.
    pub fn live_members(&self, set: usize) -> u32 {
        self.counters[set] / MEMBER
    }

    /// A set with the fewest live members above one. There is none in a solution.
    pub fn smallest_set(&self) -> Option<usize> {
        const RUN: usize = 32;
        let beyond_two = |counter: &u32| ((counter / MEMBER) as u8).wrapping_sub(2);
        let mut fewest = u8::MAX;
        let mut best = None;
        for (index, run) in self.counters[1..].chunks(RUN).enumerate() {
            let least = run.iter().map(beyond_two).fold(u8::MAX, u8::min);
            if least < fewest {
                fewest = least;
                best = Some(1 + RUN * index);
                if least == 0 {
                    break;
                }
            }
        }
        let start = best?;
        Some(
            start
                + self.counters[start..]
                    .iter()
                    .position(|counter| beyond_two(counter) == fewest)?,
        )
    }

    /// Makes a literal hold.
    #[inline]
    pub fn imply(
        &mut self,
        cover: &Cover,
        literal: Literal,
        reason: Reason,
    ) -> Result<(), Conflict> {
        if self.holds(!literal) {
            return Err(Conflict { reason, literal: Some(literal) });
        }
        if !self.holds(literal) {
            self.assignment.record(literal, reason);
            if literal.is_placement() {
                self.placed.items[self.placed.len] = [literal.variable() as u32, 0];
                self.placed.len += 1;
            } else {
                let Queue { items, len } = &mut self.singles;
                decrement_sets(cover, literal.variable(), &mut self.counters, items, len);
            }
        }
        Ok(())
    }

    /// Applies singles until there are none.
    pub fn propagate(&mut self, cover: &Cover) -> Result<(), Conflict> {
        while self.placed.len + self.singles.len > 0 {
            self.place_singles()?;
            self.mark_rivals(cover);
            self.remove_rivals(cover)?;
        }
        Ok(())
    }

    fn place_singles(&mut self) -> Result<(), Conflict> {
        let holds = &mut self.assignment.holds[..];
        let placed = &mut self.placed.items[..];
        let first = self.placed.len;
        let mut len = self.placed.len;
        let mut outcome = Ok(());
        for &[variable, set] in self.singles.take() {
            let literal = Literal::placed(variable as usize);
            if holds[(!literal).index()] {
                outcome = Err(Conflict { reason: Reason::LastInSet(set), literal: Some(literal) });
                break;
            }
            placed[len] = [variable, set];
            len += usize::from(!std::mem::replace(&mut holds[literal.index()], true));
        }
        for &[variable, set] in &placed[first..len] {
            self.assignment.record(Literal::placed(variable as usize), Reason::LastInSet(set));
        }
        self.placed.len = len;
        outcome
    }

    fn mark_rivals(&mut self, cover: &Cover) {
        let holds = self.assignment.holds.as_chunks_mut::<2>().0;
        let rivals = &mut self.rivals.items[..];
        let mut len = 0;
        for &[variable, _] in self.placed.take() {
            // It is a member of its own sets, and must not be taken for a rival.
            let first = len;
            let was_marked = std::mem::replace(&mut holds[variable as usize][1], true);
            for set in cover.usual_sets[variable as usize] {
                for chunk in cover.chunks(set as usize) {
                    len += list_live(chunk, variable, holds, &mut rivals[len..][..8]);
                }
            }
            if let Some(extras) = cover.extras.get(variable as usize) {
                for chunk in extras.sets.iter().flat_map(|&set| cover.chunks(set as usize)) {
                    len += list_live(chunk, variable, holds, &mut rivals[len..][..8]);
                }
                len += list_live(&extras.rivals, variable, holds, &mut rivals[len..]);
            }
            holds[variable as usize][1] = was_marked;
            // Two sets can share a rival. Marking it in the loops above would stall their loads.
            let end = std::mem::replace(&mut len, first);
            for index in first..end {
                let found = rivals[index];
                rivals[len] = found;
                len += usize::from(!std::mem::replace(&mut holds[found[0] as usize][1], true));
            }
        }
        self.rivals.len = len;
    }

    fn remove_rivals(&mut self, cover: &Cover) -> Result<(), Conflict> {
        let counters = &mut self.counters[..];
        let singles = &mut self.singles.items[..];
        let mut len = 0;
        let rivals = self.rivals.take();
        for (index, &[rival, antecedent]) in rivals.iter().enumerate() {
            let literal = Literal::removed(rival as usize);
            let reason = Reason::Rival(antecedent);
            if self.assignment.holds(!literal) {
                for &[unrecorded, _] in &rivals[index..] {
                    self.assignment.holds[Literal::removed(unrecorded as usize).index()] = false;
                }
                return Err(Conflict { reason, literal: Some(literal) });
            }
            self.assignment.record(literal, reason);
            decrement_sets(cover, rival as usize, counters, singles, &mut len);
        }
        self.singles.len = len;
        Ok(())
    }

    /// Takes back all levels above `level`, and shows each literal that goes to `undone`.
    pub fn backtrack(&mut self, cover: &Cover, level: usize, mut undone: impl FnMut(Literal)) {
        let Assignment { literals, level_starts, holds, .. } = &mut self.assignment;
        let Some(&start) = level_starts.get(level) else { return };
        let counters = &mut self.counters[..];
        let holds = &mut holds[..];
        for &literal in &literals[start..] {
            holds[literal.index()] = false;
            let weight = weight(literal.variable()) * u32::from(!literal.is_placement());
            cover.for_each_set(literal.variable(), |set| {
                counters[set] = counters[set].wrapping_add(weight)
            });
            undone(literal);
        }
        literals.truncate(start);
        level_starts.truncate(level);
        self.placed.len = 0;
        self.singles.len = 0;
    }
}

fn weight(variable: Variable) -> u32 {
    MEMBER + variable as u32
}

/// Takes a removed variable out of its sets, and lists the members that this leaves alone.
#[inline(always)]
fn decrement_sets(
    cover: &Cover,
    variable: Variable,
    counters: &mut [u32],
    singles: &mut [Implication],
    len: &mut usize,
) {
    cover.for_each_set(variable, |set| {
        let counter = counters[set].wrapping_sub(weight(variable));
        counters[set] = counter;
        singles[*len] = [counter % MEMBER, set as u32];
        *len += usize::from((counter / MEMBER == 1) & (set != 0));
    });
}

/// Lists the `rivals` that are not removed yet, and counts them.
#[inline(always)]
fn list_live(
    rivals: &[u32],
    antecedent: u32,
    holds: &[[bool; 2]],
    found: &mut [Implication],
) -> usize {
    let mut count = 0;
    for &rival in rivals {
        found[count] = [rival, antecedent];
        count += usize::from(!holds[rival as usize][1]);
    }
    count
}
