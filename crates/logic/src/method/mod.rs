//! Whole paths from a position to its solution.

mod crook;
mod eppstein;
mod singles;

use kagiru_model::{Control, Grid, Puzzle, Stopped};

use self::singles::Singles;
use crate::{
    Candidate, Family, LogicError, Step, Technique, TechniqueSet, geometry::with_geometry,
    hint::permitted, position::Position, search::Finder,
};

/// A way to solve with a pencil.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Method {
    /// The simplest step there is, each time. It finishes every puzzle with one solution.
    #[default]
    Simplest,
    /// Batar's guide: cross-hatching from the most frequent value, and the other singles.
    Scan,
    /// Muneta's procedure: singles, naked pairs and naked triples.
    Muneta,
    /// Crook's algorithm: forced numbers, markup, preemptive sets and choices. It finishes every
    /// puzzle that has a solution.
    Crook,
    /// Eppstein's rules, in his order.
    Eppstein,
}

impl Method {
    /// The methods of the papers.
    pub const PAPERS: [Self; 4] = [Self::Scan, Self::Muneta, Self::Crook, Self::Eppstein];

    /// Its name in options.
    pub const fn name(self) -> &'static str {
        self.label().0
    }

    /// What it does, in a few words.
    pub const fn summary(self) -> &'static str {
        self.label().1
    }

    const fn label(self) -> (&'static str, &'static str) {
        match self {
            Self::Simplest => ("simplest", "The simplest step there is, each time"),
            Self::Scan => ("scan", "Batar's cross-hatching, with singles; it may get stuck"),
            Self::Muneta => ("muneta", "Muneta's singles, pairs and triples; it may get stuck"),
            Self::Crook => ("crook", "Crook's preemptive sets and coloured guesses"),
            Self::Eppstein => ("eppstein", "Eppstein's rules and levels; it may get stuck"),
        }
    }

    /// What it uses. Each method also reads the constraints of rules that have them.
    pub fn techniques(self) -> TechniqueSet {
        use Technique::*;
        let own = match self {
            Self::Simplest => TechniqueSet::STANDARD,
            Self::Scan => TechniqueSet::of(&[CrossHatch, FullHouse, HiddenSingle, NakedSingle]),
            Self::Muneta => TechniqueSet::of(&[HiddenSingle, NakedSingle, NakedPair, NakedTriple]),
            Self::Crook => {
                TechniqueSet::of(&[CrossHatch, HiddenSingle, NakedSingle, PreemptiveSet])
            }
            Self::Eppstein => Technique::ALL
                .iter()
                .copied()
                .filter(|rule| rule.family() == Family::Eppstein)
                .collect(),
        };
        own | TechniqueSet::RULES
    }
}

/// The steps that a method takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// Where they end: the solution, or a grid with blanks if the method is stuck.
    pub grid: Grid,
}

/// How to look for a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The method.
    pub method: Method,
    /// The techniques that it may use: its own, or fewer.
    pub techniques: TechniqueSet,
    /// The first guesses of Crook's method, in place of its own.
    pub choices: Vec<Candidate>,
}

impl Plan {
    /// A method with all its techniques.
    pub fn new(method: Method) -> Self {
        Self { method, techniques: method.techniques(), choices: Vec::new() }
    }

    /// The path from the puzzle's givens, entries and marks. `solution` is its only solution, if
    /// that has been proved; without it, no technique assumes uniqueness. Rule out
    /// [`mistakes`](crate::mistakes) first.
    pub fn explain(
        &self,
        puzzle: &Puzzle,
        solution: Option<&Grid>,
        control: Control<'_>,
    ) -> Result<Path, LogicError> {
        let mut steps = Vec::with_capacity(puzzle.board().cell_count());
        let take = &mut |step| steps.push(step);
        let (grid, outcome) = self.walk(puzzle, solution, false, control, take);
        match outcome {
            Ok(()) => Ok(Path { steps, grid }),
            Err(LogicError::Stopped(_)) => Err(LogicError::CutShort(Path { steps, grid })),
            Err(error) => Err(error),
        }
    }

    /// Like [`Self::explain`], but passes each step on and keeps none.
    pub fn follow(
        &self,
        puzzle: &Puzzle,
        solution: Option<&Grid>,
        control: Control<'_>,
        take: &mut dyn FnMut(Step),
    ) -> Result<Grid, LogicError> {
        let (grid, outcome) = self.walk(puzzle, solution, false, control, take);
        outcome.map(|()| grid)
    }

    /// Like [`Self::follow`] for a puzzle that has a solution, but a run of singles may come as one
    /// step with no reason. The hardest technique, and the rules of Eppstein's that are used, stay
    /// the same.
    pub fn skim(
        &self,
        puzzle: &Puzzle,
        solution: Option<&Grid>,
        control: Control<'_>,
        take: &mut dyn FnMut(Step),
    ) -> Result<Grid, LogicError> {
        let (grid, outcome) = self.walk(puzzle, solution, true, control, take);
        outcome.map(|()| grid)
    }

    fn walk(
        &self,
        puzzle: &Puzzle,
        solution: Option<&Grid>,
        skims: bool,
        control: Control<'_>,
        take: &mut dyn FnMut(Step),
    ) -> (Grid, Result<(), LogicError>) {
        let techniques = permitted(self.techniques, solution);
        with_geometry!(puzzle.layout(), |geometry| {
            let position = Position::new(geometry, puzzle);
            let finder = Finder::new(solution, control);
            let mut solver = Solver { position, finder, techniques, control, take };
            let outcome = match self.method {
                Method::Simplest if skims && techniques.contains(Technique::HiddenSingle) => {
                    solver.skim().map_err(LogicError::from)
                }
                Method::Simplest | Method::Scan | Method::Muneta => {
                    solver.try_in_order().map_err(LogicError::from)
                }
                Method::Crook => crook::solve(&mut solver, puzzle, &self.choices),
                Method::Eppstein => eppstein::solve(&mut solver, skims).map_err(LogicError::from),
            };
            (solver.position.grid, outcome)
        })
    }
}

struct Solver<'a, const W: usize> {
    position: Position<W>,
    finder: Finder<'a, W>,
    techniques: TechniqueSet,
    control: Control<'a>,
    take: &'a mut dyn FnMut(Step),
}

impl<const W: usize> Solver<'_, W> {
    fn cross_hatch(&mut self) -> Result<Option<Step>, Stopped> {
        if !self.techniques.contains(Technique::CrossHatch) {
            return Ok(None);
        }
        self.finder.simplest(&self.position, const { TechniqueSet::of(&[Technique::CrossHatch]) })
    }

    fn simplest(&mut self) -> Result<Option<Step>, Stopped> {
        if self.position.open.is_empty() {
            return Ok(None);
        }
        self.finder.simplest(&self.position, self.techniques)
    }

    /// The simplest step. A method that cross-hatches does that first.
    fn next_step(&mut self) -> Result<Option<Step>, Stopped> {
        match self.cross_hatch()? {
            None => self.simplest(),
            step => Ok(step),
        }
    }

    fn make(&mut self, step: Step) -> Result<(), Stopped> {
        // Reading a clock costs as much as finding a single does.
        if step.placements.is_empty() || self.position.open.len().is_multiple_of(16) {
            self.control.poll()?;
        }
        self.position.apply(&step);
        (self.take)(step);
        Ok(())
    }

    fn try_in_order(&mut self) -> Result<(), Stopped> {
        while let Some(step) = self.next_step()? {
            self.make(step)?;
        }
        Ok(())
    }

    /// The same, but once a kind of single has been needed, all of that kind come in bulk.
    fn skim(&mut self) -> Result<(), Stopped> {
        use Technique::{FullHouse, HiddenSingle, NakedSingle};
        let mut hardest = FullHouse;
        while let Some(step) = self.simplest()? {
            hardest = hardest.max(step.technique);
            self.make(step)?;
            if hardest >= NakedSingle && self.techniques.contains(NakedSingle) {
                self.fill_singles(NakedSingle, Singles::Both);
                self.finder.exhausted = TechniqueSet::of(&[FullHouse, HiddenSingle, NakedSingle]);
            } else if hardest >= HiddenSingle {
                self.fill_singles(HiddenSingle, Singles::Hidden);
            }
        }
        Ok(())
    }
}
