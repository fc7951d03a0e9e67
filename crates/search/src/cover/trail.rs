//! The trail: the literals that hold, in order and with their reasons.
//!
//! Unit propagation runs in rounds: all new placements remove their rivals, and then all sets left
//! with one member place it. The loops write to their queues every time and advance only if the
//! entry counts, since a branch there would be mispredicted more often than not.

use std::hint::select_unpredictable;

use kagiru_model::{Cell, ValueSet};

use super::{
    counter::Counter,
    literal::{Literal, Variable},
    matrix::Cover,
    removal::{Removal, Single, decrement},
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

/// A queue with room for the most entries that can come, so that a write needs no check.
#[derive(Clone)]
pub(super) struct Queue<T> {
    items: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Queue<T> {
    fn new(capacity: usize) -> Self {
        Self { items: vec![T::default(); capacity + 1], len: 0 }
    }

    fn take(&mut self) -> &[T] {
        &self.items[..std::mem::take(&mut self.len)]
    }
}

impl<T> std::ops::Deref for Queue<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}

/// The literals that hold.
#[derive(Clone)]
pub(super) struct Assignment {
    pub literals: Queue<Literal>,
    /// Where each level above 0 starts, with its decision.
    pub level_starts: Vec<usize>,
    pub info: Vec<VariableInfo>,
    holds: Vec<bool>,
}

#[derive(Clone)]
pub(super) struct Trail {
    assignment: Assignment,
    counters: Vec<Counter>,
    /// Placements whose rivals are still to be removed, each with the set that it was last in.
    placed: Queue<[u32; 2]>,
    /// The sets whose last member is still to be placed.
    singles: Queue<Single>,
    /// Room for the rivals of one placement.
    rivals: Vec<u32>,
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

    /// The literal of an assigned variable that holds.
    #[inline]
    pub fn literal(&self, variable: Variable) -> Literal {
        let removed = Literal::removed(variable);
        select_unpredictable(self.holds(removed), removed, !removed)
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
        self.literals.items[position as usize] = literal;
        self.literals.len += 1;
    }
}

impl Trail {
    pub fn new(cover: &Cover) -> Self {
        let count = cover.candidates.len();
        let sets = cover.sizes.len();
        let mut holds = vec![false; 2 * count + 2];
        holds[Literal::removed(count).index()] = true;
        let mut counters = vec![Counter::default(); sets];
        for variable in 0..count {
            cover.for_each_set(variable, |of| counters[of.set()].add(of, true));
        }
        let info = vec![VariableInfo { reason: Reason::None, level: 0, position: 0 }; count];
        let literals = Queue::new(count);
        Self {
            assignment: Assignment { literals, level_starts: Vec::new(), info, holds },
            counters,
            placed: Queue::new(count),
            rivals: vec![0; cover.most_rivals() + 8],
            singles: Queue::new(sets + 4),
        }
    }

    pub fn open_level(&mut self) {
        self.assignment.level_starts.push(self.literals.len());
    }

    /// The number of a set's members that are not removed.
    pub fn live_members(&self, set: usize) -> u8 {
        self.counters[set].count()
    }

    /// A set with the fewest live members above one. There is none in a solution.
    pub fn smallest_set(&self) -> Option<usize> {
        const RUN: usize = 32;
        let beyond_two = |counter: &Counter| counter.count().wrapping_sub(2);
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
                cover.for_each_set(literal.variable(), |membership| {
                    decrement(membership, &mut self.counters, items, len)
                });
            }
        }
        Ok(())
    }

    /// Applies singles until there are none.
    pub fn propagate(&mut self, cover: &Cover) -> Result<(), Conflict> {
        while self.placed.len + self.singles.len > 0 {
            self.place_singles(cover)?;
            self.remove_rivals(cover)?;
        }
        Ok(())
    }

    fn place_singles(&mut self, cover: &Cover) -> Result<(), Conflict> {
        let holds = &mut self.assignment.holds[..];
        let placed = &mut self.placed.items[..];
        let first = self.placed.len;
        let mut len = self.placed.len;
        let mut outcome = Ok(());
        for &(set, counter) in self.singles.take() {
            let variable = cover.all_members()[cover.start(set as usize) + counter.last_place()];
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

    fn remove_rivals(&mut self, cover: &Cover) -> Result<(), Conflict> {
        let Assignment { literals, level_starts, info, holds } = &mut self.assignment;
        let mut removal = Removal {
            cover,
            level: level_starts.len() as u32,
            position: literals.len(),
            literals: &mut literals.items,
            info,
            holds: holds.as_chunks_mut().0,
            counters: &mut self.counters,
            singles: &mut self.singles.items,
            single_count: 0,
        };
        let mut placed = self.placed.take().iter();
        let outcome = placed
            .try_for_each(|&[variable, _]| removal.remove_rivals_of(variable, &mut self.rivals));
        self.singles.len = removal.single_count;
        literals.len = removal.position;
        outcome
    }

    /// Takes back all levels above `level`, and shows each literal that goes to `undone`.
    pub fn backtrack(&mut self, cover: &Cover, level: usize, mut undone: impl FnMut(Literal)) {
        let Assignment { literals, level_starts, holds, .. } = &mut self.assignment;
        let Some(&start) = level_starts.get(level) else { return };
        let counters = &mut self.counters[..];
        let holds = &mut holds[..];
        for &literal in &literals[start..] {
            holds[literal.index()] = false;
            cover.for_each_set(literal.variable(), |of| {
                counters[of.set()].add(of, !literal.is_placement())
            });
            undone(literal);
        }
        literals.len = start;
        level_starts.truncate(level);
        self.placed.len = 0;
        self.singles.len = 0;
    }
}
