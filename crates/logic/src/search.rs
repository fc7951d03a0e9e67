//! What a technique's finder works with: the position, and a place to put what it finds.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    rc::Rc,
};

use kagiru_model::{Control, Grid, Stopped, Value, ValueSet};

use crate::{
    Candidate, Pattern, Refuter, Rulebook, Step, Technique, TechniqueSet,
    cells::Cells,
    geometry::Geometry,
    position::Position,
    technique::Ladder,
    tools::{
        almost_locked::Sets,
        templates::{self, Verdict},
    },
};

/// Why a finder ends early.
pub(crate) enum Halt {
    /// It has found what was asked for, or has used up its work.
    Enough,
    Stopped,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

pub(crate) type Flow = Result<(), Halt>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Simplest,
    All,
}

/// What a step concludes.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Effect {
    placements: Vec<Candidate>,
    eliminations: Vec<Candidate>,
}

impl Effect {
    pub fn place(placements: impl IntoIterator<Item = Candidate>) -> Self {
        Self { placements: placements.into_iter().collect(), eliminations: Vec::new() }
    }

    pub fn remove(eliminations: impl IntoIterator<Item = Candidate>) -> Self {
        Self { placements: Vec::new(), eliminations: eliminations.into_iter().collect() }
    }

    pub fn remove_value<const W: usize>(cells: Cells<W>, value: Value) -> Self {
        Self::remove(Candidate::each(cells, value))
    }
}

/// Counts work, so that a search polls its caller and gives up at the same point on every machine.
pub(crate) struct WorkMeter<'a> {
    control: Control<'a>,
    until_poll: usize,
    left: usize,
}

impl<'a> WorkMeter<'a> {
    const POLL_EVERY: usize = 2048;

    pub fn new(control: Control<'a>, left: usize) -> Self {
        Self { control, until_poll: Self::POLL_EVERY, left }
    }

    /// A unit of work is about one node of a search.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Flow {
        match self.until_poll.checked_sub(work) {
            Some(until_poll) => {
                self.until_poll = until_poll;
                Ok(())
            }
            None => self.poll(work),
        }
    }

    #[cold]
    fn poll(&mut self, work: usize) -> Flow {
        self.control.poll().map_err(|Stopped| Halt::Stopped)?;
        self.until_poll = Self::POLL_EVERY;
        if self.left != usize::MAX {
            self.left = self.left.checked_sub(work.max(Self::POLL_EVERY)).ok_or(Halt::Enough)?;
        }
        Ok(())
    }
}

/// The steps found so far: the cheapest, or the cheapest for each conclusion of each technique.
struct Findings {
    goal: Goal,
    /// The technique to which every step is credited, while one finder borrows another.
    label: Option<Technique>,
    bound: usize,
    steps: Vec<(usize, Step)>,
    known: BTreeMap<(Technique, Effect), usize>,
}

impl Findings {
    fn add(
        &mut self,
        technique: Technique,
        cost: usize,
        mut effect: Effect,
        pattern: &mut dyn FnMut() -> Pattern,
    ) {
        effect.placements.sort_unstable();
        effect.eliminations.sort_unstable();
        effect.eliminations.dedup();
        let technique = self.label.unwrap_or(technique);
        let slot = match self.goal {
            Goal::Simplest => {
                self.bound = cost;
                0
            }
            Goal::All => match self.known.entry((technique, effect.clone())) {
                Entry::Occupied(slot) if self.steps[*slot.get()].0 <= cost => return,
                entry => *entry.or_insert(self.steps.len()),
            },
        };
        let Effect { placements, eliminations } = effect;
        let step = Step::new(technique, pattern(), placements, eliminations);
        match self.steps.get_mut(slot) {
            Some(dearer) => *dearer = (cost, step),
            None => self.steps.push((cost, step)),
        }
    }
}

/// What a solver keeps for the clues of a variant.
pub(crate) struct Rules {
    pub rulebook: Rulebook,
    pub refuter: Refuter,
    /// Whether the last contradiction was not a short one.
    pub needs_long: bool,
}

/// A solver's state from one step to the next.
pub(crate) struct Finder<'a, const W: usize> {
    solution: Option<&'a Grid>,
    control: Control<'a>,
    /// For each value, its last verdict and the places that it was for.
    verdicts: Vec<Option<(Cells<W>, Verdict<W>)>>,
    rules: Option<Box<Rules>>,
    spare: Vec<(usize, Step)>,
    /// The techniques that the solver leaves no steps of, whose finders need not run.
    pub exhausted: TechniqueSet,
}

impl<'a, const W: usize> Finder<'a, W> {
    /// The solution, if given, only spares the deepest searches from trying true candidates.
    pub fn new(solution: Option<&'a Grid>, control: Control<'a>) -> Self {
        Self {
            solution,
            control,
            verdicts: Vec::new(),
            rules: None,
            spare: Vec::new(),
            exhausted: TechniqueSet::EMPTY,
        }
    }

    /// The simplest step of the first technique that has one.
    pub fn simplest(
        &mut self,
        position: &Position<W>,
        wanted: TechniqueSet,
    ) -> Result<Option<Step>, Stopped> {
        self.run(position, wanted, Goal::Simplest)?;
        Ok(self.spare.pop().map(|(_, step)| step))
    }

    /// Every step, by technique and then from the simplest.
    pub fn all(
        &mut self,
        position: &Position<W>,
        wanted: TechniqueSet,
    ) -> Result<Vec<Step>, Stopped> {
        self.run(position, wanted, Goal::All)?;
        self.spare.sort_by_key(|(cost, step)| (step.technique, *cost));
        Ok(self.spare.drain(..).map(|(_, step)| step).collect())
    }

    fn run(
        &mut self,
        position: &Position<W>,
        wanted: TechniqueSet,
        goal: Goal,
    ) -> Result<(), Stopped> {
        let steps = std::mem::take(&mut self.spare);
        let mut search = Search {
            position,
            solution: self.solution,
            control: self.control,
            meter: WorkMeter::new(self.control, 0),
            wanted,
            exhausted: self.exhausted,
            verdicts: &mut self.verdicts,
            rules: &mut self.rules,
            sets: None,
            findings: Findings {
                goal,
                label: None,
                bound: usize::MAX,
                steps,
                known: BTreeMap::new(),
            },
        };
        let outcome = search.try_in_order();
        self.spare = search.findings.steps;
        outcome
    }
}

/// One search of one position.
pub(crate) struct Search<'a, const W: usize> {
    pub position: &'a Position<W>,
    solution: Option<&'a Grid>,
    pub control: Control<'a>,
    meter: WorkMeter<'a>,
    wanted: TechniqueSet,
    exhausted: TechniqueSet,
    verdicts: &'a mut Vec<Option<(Cells<W>, Verdict<W>)>>,
    rules: &'a mut Option<Box<Rules>>,
    sets: Option<Rc<Sets<W>>>,
    findings: Findings,
}

impl<'a, const W: usize> Search<'a, W> {
    /// The work that one finder may do. The space of some patterns grows exponentially with the
    /// board, and a later technique reaches the same conclusions.
    const WORK_FOR_ONE: usize = 400_000;
    const WORK_FOR_ALL: usize = 40_000_000;

    fn try_in_order(&mut self) -> Result<(), Stopped> {
        let work = if self.wants_all() { Self::WORK_FOR_ALL } else { Self::WORK_FOR_ONE };
        for rung in Ladder::<W>::RUNGS {
            if !rung.techniques.meets(self.wanted) || rung.techniques.meets(self.exhausted) {
                continue;
            }
            // The largest boards can spend milliseconds in a finder that counts no work.
            if W > 2 {
                self.control.poll()?;
            }
            self.meter = WorkMeter::new(self.control, work / W.div_ceil(4));
            if let Err(Halt::Stopped) = (rung.find)(self) {
                return Err(Stopped);
            }
            if self.has_enough() {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn parts(&self) -> (&'a Position<W>, &'a Geometry<W>) {
        (self.position, &self.position.geometry)
    }

    pub fn solution(&self) -> Option<&'a Grid> {
        self.solution
    }

    #[inline]
    pub fn has_rules(&self) -> bool {
        !self.position.geometry.layout.constraints().is_empty()
    }

    /// Does `work` with a rulebook that shows the position, if the layout has constraints.
    #[inline]
    pub fn with_rules(&mut self, work: impl FnOnce(&mut Self, &mut Rules) -> Flow) -> Flow {
        let fresh = || {
            let rulebook = Rulebook::new(&self.position.geometry.layout)?;
            Some(Box::new(Rules { rulebook, refuter: Refuter::default(), needs_long: false }))
        };
        let Some(mut rules) = self.rules.take().or_else(fresh) else { return Ok(()) };
        rules.rulebook.show(|cell| self.position.options(cell));
        let flow = work(self, &mut rules);
        *self.rules = Some(rules);
        flow
    }

    /// The candidates that are worth trying to refute.
    pub fn refutation_targets(&self) -> impl Iterator<Item = Candidate> + use<'a, W> {
        let solution = self.solution;
        let is_true =
            move |c: &Candidate| solution.is_some_and(|grid| grid.get(c.cell) == Some(c.value));
        self.position.all_candidates().filter(move |candidate| !is_true(candidate))
    }

    #[inline]
    pub fn wants(&self, technique: Technique) -> bool {
        self.wanted.contains(technique)
    }

    #[inline]
    pub fn wants_all(&self) -> bool {
        self.findings.goal == Goal::All
    }

    /// Whether the finder of `technique`, which comes before the caller, has shown that a sound
    /// position has none of its steps.
    #[inline]
    pub fn has_ruled_out(&self, technique: Technique) -> bool {
        self.wants(technique) && !self.wants_all() && self.solution.is_some()
    }

    /// Whether harder steps are no longer of interest.
    pub fn has_enough(&self) -> bool {
        !self.wants_all() && !self.findings.steps.is_empty()
    }

    /// Whether a step of this cost would be kept.
    #[inline]
    pub fn accepts(&self, cost: usize) -> bool {
        cost < self.findings.bound
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Flow {
        self.meter.spend(work)
    }

    /// Keeps a step if it is wanted, concludes something and is the cheapest so far.
    pub fn offer(
        &mut self,
        technique: Technique,
        cost: usize,
        effect: Effect,
        mut pattern: impl FnMut() -> Pattern,
    ) {
        if self.wants(technique) && self.accepts(cost) && effect != Effect::default() {
            self.findings.add(technique, cost, effect, &mut pattern);
        }
    }

    /// Like [`Self::offer`], for a finder whose steps are all equally simple.
    pub fn report(
        &mut self,
        technique: Technique,
        effect: Effect,
        pattern: impl FnMut() -> Pattern,
    ) -> Flow {
        self.offer(technique, 0, effect, pattern);
        if self.accepts(0) { Ok(()) } else { Err(Halt::Enough) }
    }

    /// Finds the steps of `techniques` under the name `label`.
    pub fn borrow(&mut self, label: Technique, techniques: &[Technique]) -> Flow {
        let wanted = std::mem::replace(&mut self.wanted, TechniqueSet::of(techniques));
        self.findings.label = Some(label);
        let outcome = self.try_in_order();
        self.wanted = wanted;
        self.findings.label = None;
        outcome.map_err(|Stopped| Halt::Stopped)
    }

    /// The almost locked sets, which several techniques share.
    pub fn almost_locked_sets(&mut self) -> Result<Rc<Sets<W>>, Halt> {
        let sets = self.sets.take().map_or_else(|| Sets::find(self).map(Rc::new), Ok)?;
        Ok(self.sets.insert(sets).clone())
    }

    /// What can be concluded about `value` from its places alone.
    pub fn verdict(&mut self, value: Value) -> Result<Verdict<W>, Halt> {
        let places = self.position.places(value);
        self.verdicts.resize(self.position.values().len(), None);
        match self.verdicts[value.index()] {
            Some((known, verdict)) if known == places => Ok(verdict),
            _ => {
                let verdict = templates::judge(self.position, value, places, self.control)?;
                self.verdicts[value.index()] = Some((places, verdict));
                Ok(verdict)
            }
        }
    }

    /// The values that a technique of one value might still eliminate somewhere. Mostly there are
    /// none, which saves looking for every fish, colouring and X-chain.
    pub fn suspect_values(&mut self) -> Result<ValueSet, Halt> {
        let mut values = ValueSet::EMPTY;
        for value in self.position.values() {
            if !self.verdict(value)?.suspects.is_empty() {
                values.insert(value);
            }
        }
        Ok(values)
    }
}
