use kagiru_format::ReadOptions;
use kagiru_generate::GenerateError;
use kagiru_model::{self as model, Control, Draft, Random};

use crate::{Error, Grid, Options, Puzzle};

/// Makes puzzles and full grids. Number `index` depends only on the options, the seed and `index`.
///
/// ```
/// use kagiru::{Answer, Generator, Options};
///
/// let generator = Generator::new(&Options::new().shape("2x3")?, 7)?;
/// assert_eq!(generator.puzzle(0)?.solve(), Answer::Unique(generator.grid(0)?));
/// # Ok::<(), kagiru::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    empty: Puzzle,
    seed: u64,
}

impl Generator {
    /// A generator for the shape, rules and symbols of `options`; by default, the 9x9 Sudoku.
    pub fn new(options: &Options, seed: u64) -> Result<Self, Error> {
        Ok(Self { empty: Puzzle(empty_puzzle(&options.0)?), seed })
    }

    /// A puzzle with one solution. It fails if no grid keeps the rules.
    pub fn puzzle(&self, index: u64) -> Result<Puzzle, Error> {
        let made = generate(&self.empty.0, self.seed, index, true, Control::NONE);
        made.map(|(puzzle, _)| Puzzle(puzzle)).map_err(Error::new)
    }

    /// The full grid that is the solution of [`Self::puzzle`].
    pub fn grid(&self, index: u64) -> Result<Grid, Error> {
        let made = generate(&self.empty.0, self.seed, index, false, Control::NONE);
        made.map(|(puzzle, solution)| Grid::of(&puzzle, solution)).map_err(Error::new)
    }
}

/// The puzzle with no givens that some options describe.
pub fn empty_puzzle(options: &ReadOptions) -> Result<model::Puzzle, Error> {
    let mut draft = model::Puzzle::empty(options.layout().map_err(Error::new)?).into_draft();
    draft.symbols = options.symbols.clone().unwrap_or(draft.symbols);
    draft.finish().map_err(Error::new)
}

/// A puzzle with the layout and symbols of `empty`, and its solution. Unless it `removes_clues`,
/// the two are the same.
pub fn generate(
    empty: &model::Puzzle,
    seed: u64,
    index: u64,
    removes_clues: bool,
    control: Control<'_>,
) -> Result<(model::Puzzle, model::Grid), GenerateError> {
    let (layout, mut random) = (empty.layout(), Random::for_item(seed, index));
    let solution = kagiru_generate::grid(layout, &mut random, control)?;
    let givens = if removes_clues {
        kagiru_generate::givens(layout, &solution, &mut random, control)?
    } else {
        solution.clone()
    };
    let puzzle = Draft { givens, ..empty.clone().into_draft() }.finish();
    Ok((puzzle.expect("a part of a grid fits that grid's layout"), solution))
}
