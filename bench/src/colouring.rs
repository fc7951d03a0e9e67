//! Batar's table of time by clue band, with the success rate that it leaves out.

use std::{ops::RangeInclusive, time::Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use kagiru_model::{Cell, Control, Grid, Puzzle, Random};
use kagiru_search::Solutions;
use kagiru_theory::graph::{self, Colouring as Coloured, Graph};

use crate::harness::{Data, figure, isomorph, print_header, print_row};

/// Batar's bands. The easy one has no upper end; printed puzzles seldom pass 45 clues.
const BANDS: [(&str, RangeInclusive<usize>); 3] =
    [("Easy", 37..=45), ("Medium", 27..=36), ("Hard", 19..=26)];

type Method = fn(&Puzzle) -> Option<Grid>;

const METHODS: [(&str, Method); 3] = [
    ("Welsh-Powell", |puzzle| greedy(puzzle, graph::welsh_powell)),
    ("DSATUR", |puzzle| greedy(puzzle, graph::dsatur)),
    ("Exact", |puzzle| graph::solve(puzzle, 1, Control::NONE).ok()?.first),
];

#[derive(Args)]
pub struct Colouring {
    /// The file of puzzles with few clues, in the folder of data
    #[arg(long, default_value = "speed/typical.txt")]
    set: String,

    /// How many puzzles to draw for each band
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,

    #[command(flatten)]
    data: Data,
}

impl Colouring {
    pub fn run(self) -> Result<()> {
        let (mut random, puzzles) = (self.data.start(), self.data.read(&self.set)?);
        println!(
            "Puzzles of {}, with true clues added up to a count drawn from the band. Times include \
             building the graph.\n",
            self.set
        );
        let columns = METHODS.map(|(name, _)| [format!("{name} solves"), "µs".to_owned()]);
        print_header(["Band (clues)".to_owned()].into_iter().chain(columns.concat()));
        for (name, clues) in BANDS {
            let fitting: Vec<_> =
                puzzles.iter().filter(|p| clue_count(p) <= *clues.end()).collect();
            ensure!(!fitting.is_empty(), "{} has no puzzle for the band {name}", self.set);
            let mut draw = || {
                let wanted = clues.start() + random.below(clues.clone().count());
                with_clues(fitting[random.below(fitting.len())], wanted, &mut random)
            };
            let band: Vec<Puzzle> = (0..self.count).map(|_| draw()).collect::<Result<_>>()?;
            let cells = METHODS.map(|(_, method)| measure(&band, method));
            let label = format!("{name} ({}-{})", clues.start(), clues.end());
            print_row([label].into_iter().chain(cells.concat()));
        }
        Ok(())
    }
}

fn greedy(puzzle: &Puzzle, method: fn(&Graph) -> Option<Coloured>) -> Option<Grid> {
    Some(graph::grid_of(puzzle, &method(&Graph::of_puzzle(puzzle).ok()?)?.colours))
}

fn clue_count(puzzle: &Puzzle) -> usize {
    puzzle.givens().filled().count()
}

/// An isomorph with at least so many clues.
fn with_clues(puzzle: &Puzzle, wanted: usize, random: &mut Random) -> Result<Puzzle> {
    let puzzle = isomorph(puzzle, random)?;
    let solution = Solutions::new(&puzzle).tally(1, Control::NONE).first.context("no solution")?;
    let mut givens = puzzle.givens().clone();
    let cells = random.permutation(givens.cell_count()).into_iter().map(Cell::new);
    let blanks = cells.filter(|&cell| puzzle.givens().get(cell).is_none());
    for cell in blanks.take(wanted.saturating_sub(clue_count(&puzzle))) {
        givens.set(cell, solution.get(cell));
    }
    Ok(puzzle.with_givens(givens)?)
}

/// The share of grids that the plain checker accepts, and the mean time.
fn measure(puzzles: &[Puzzle], method: Method) -> [String; 2] {
    let start = Instant::now();
    let grids: Vec<Option<Grid>> = puzzles.iter().map(method).collect();
    let each = start.elapsed().as_secs_f64() * 1e6 / puzzles.len() as f64;
    let solved =
        puzzles.iter().zip(&grids).filter(|(p, grid)| grid.as_ref().is_some_and(|g| p.accepts(g)));
    [format!("{:.1}%", 100.0 * solved.count() as f64 / puzzles.len() as f64), figure(each)]
}
