use std::sync::Arc;

use kagiru_format::ReadOptions;
use kagiru_generate::Recipe;
use kagiru_model::{self as model, Control, Draft, PatternSymmetry, Random};
use kagiru_search::Solutions;

use crate::{Error, Options, Order, Puzzle, Solver, order::named, production::Production};

/// Makes puzzles to order. Number `index` depends only on the options, the order, the seed and
/// `index`, and is the same as the command line's.
///
/// ```
/// use kagiru::{Answer, Generator, Options, Order};
///
/// let order = Order::new().level("hard")?.symmetry("rotate180")?;
/// let generator = Generator::new(&Options::new(), &order, 7)?;
/// let puzzles = generator.puzzles(10)?;
/// assert_eq!(puzzles[3], generator.puzzle(3)?);
/// assert!(matches!(puzzles[3].solve(), Answer::Unique(_)));
/// # Ok::<(), kagiru::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    recipe: Arc<Recipe>,
    seed: u64,
    solver: Solver,
}

impl Generator {
    /// A generator for the shape, rules and symbols of `options`; by default, the 9x9 Sudoku. It
    /// fails if the order is known to be impossible.
    pub fn new(options: &Options, order: &Order, seed: u64) -> Result<Self, Error> {
        Ok(Self { recipe: order.recipe(&options.0)?, seed, solver: Solver::new() })
    }

    /// Uses a solver's threads and stop flag, and gives each call its time limit. Without a time
    /// limit, a puzzle that does not turn up is given up after a fixed number of tries.
    pub fn solver(mut self, solver: Solver) -> Self {
        self.solver = solver;
        self
    }

    /// The puzzle with this number, from 0.
    pub fn puzzle(&self, index: u64) -> Result<Puzzle, Error> {
        Ok(self.run(index, 1, false)?.remove(0))
    }

    /// The first `count` puzzles. This is much faster than asking for each.
    pub fn puzzles(&self, count: usize) -> Result<Vec<Puzzle>, Error> {
        self.run(0, count, false)
    }

    /// The first `count` puzzles that are not equivalent to an earlier one.
    pub fn distinct_puzzles(&self, count: usize) -> Result<Vec<Puzzle>, Error> {
        self.run(0, count, true)
    }

    fn run(&self, first: u64, count: usize, is_distinct: bool) -> Result<Vec<Puzzle>, Error> {
        let production = Production {
            recipe: &self.recipe,
            seed: self.seed,
            first,
            step: 1,
            count: count as u64,
            is_distinct,
            is_rated: false,
            threads: self.solver.thread_count(),
            limits: &self.solver.limits,
        };
        let mut puzzles = Vec::new();
        let outcome = production.run(&|_| {}, &mut |products| {
            puzzles.extend(products.into_iter().map(|product| Puzzle(product.made.puzzle)));
        });
        outcome.map(|()| puzzles).map_err(Error::new)
    }
}

/// The puzzle with no givens that some options describe.
pub fn empty_puzzle(options: &ReadOptions) -> Result<model::Puzzle, Error> {
    let mut draft = model::Puzzle::empty(options.layout().map_err(Error::new)?).into_draft();
    draft.symbols = options.symbols.clone().unwrap_or(draft.symbols);
    draft.finish().map_err(Error::new)
}

/// Why a puzzle is not minimised.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotMinimized {
    /// It has no solution.
    #[error("the puzzle has no solution")]
    None,
    /// It has several.
    #[error("the puzzle has several solutions")]
    Multiple,
    /// The caller's handle ended the work.
    #[error(transparent)]
    Stopped(#[from] model::Stopped),
    /// Its clues are pencil marks.
    #[error("only givens can be minimised, and this puzzle's clues are pencil marks")]
    Marks,
    /// Its clues lack the symmetry that is to be kept.
    #[error("the clues do not have the symmetry {}", .0.name())]
    Asymmetric(PatternSymmetry),
}

/// The puzzle without its redundant givens, which are tried in an order that `seed` fixes.
pub fn minimize(
    puzzle: &model::Puzzle,
    symmetry: Option<PatternSymmetry>,
    seed: u64,
    control: Control<'_>,
) -> Result<model::Puzzle, NotMinimized> {
    let (layout, givens) = (puzzle.layout(), puzzle.givens());
    if puzzle.marks_are_givens() {
        return Err(NotMinimized::Marks);
    }
    let is_clue = |cell| givens.get(cell).is_some();
    if let Some(lacking) = symmetry.filter(|each| !each.holds(puzzle.board(), &is_clue)) {
        return Err(NotMinimized::Asymmetric(lacking));
    }
    let found = Solutions::new(puzzle).tally(2, control);
    let solution = match found.first {
        _ if found.stopped => return Err(model::Stopped.into()),
        Some(only) if found.count == 1 => only,
        Some(_) => return Err(NotMinimized::Multiple),
        None => return Err(NotMinimized::None),
    };
    let random = &mut Random::new(seed);
    let givens =
        kagiru_generate::minimize(layout, givens.clone(), solution, symmetry, random, control)?;
    let draft = Draft { givens, entries: None, marks: None, ..puzzle.clone().into_draft() };
    Ok(draft.finish().expect("a puzzle stays valid with fewer givens"))
}

impl Solver {
    /// The puzzle without its redundant givens. `symmetry` is `none`, or one that the givens have
    /// and are to keep, such as `rotate180`. It fails unless the puzzle has just one solution.
    pub fn minimize(&self, puzzle: &Puzzle, symmetry: &str) -> Result<Puzzle, Error> {
        let symmetry = named("symmetry", symmetry, PatternSymmetry::choices())?;
        let fewer = self.limits.run(|control| minimize(&puzzle.0, symmetry, 0, control));
        fewer.map(Puzzle).map_err(Error::new)
    }
}
