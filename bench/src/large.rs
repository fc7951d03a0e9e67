//! The general engine beside SAT solvers, in one process.

use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Args;
use kagiru_model::{Control, Grid, Puzzle};
use kagiru_search::Solutions;

use crate::{
    harness::{Data, figure, isomorph, median, print_header, print_row},
    sat::{self, Batsat, Cadical},
};

/// Each set, the number of solutions to look for, and the isomorphs of each puzzle. Search times
/// scatter widely, so a small set gets several.
const SETS: [(&str, u64, usize); 4] = [
    ("16x16-random", 1, 10),
    ("16x16-minimal", 2, 2),
    ("25x25-random", 1, 1),
    ("25x25-unique", 2, 3),
];

#[derive(Args)]
pub struct Large {
    /// Only these sets
    #[arg(long, value_delimiter = ',', value_parser = SETS.map(|(name, ..)| name))]
    sets: Vec<String>,

    /// Also time batsat
    #[arg(long)]
    batsat: bool,

    /// Take the puzzles as they are, and no isomorphs
    #[arg(long)]
    as_given: bool,

    #[command(flatten)]
    data: Data,
}

pub struct Outcome {
    pub seconds: f64,
    pub count: u64,
    pub first: Option<Grid>,
}

type Contestant = (&'static str, fn(&Puzzle, u64) -> Result<Outcome>);

/// Everything from the puzzle to its answer is timed, setting up included.
fn kagiru(puzzle: &Puzzle, limit: u64) -> Result<Outcome> {
    let start = Instant::now();
    let found = Solutions::new(puzzle).tally(limit, Control::NONE);
    Ok(Outcome { seconds: start.elapsed().as_secs_f64(), count: found.count, first: found.first })
}

impl Large {
    pub fn run(self) -> Result<()> {
        let all: [Contestant; 3] = [
            ("CaDiCaL", sat::solve::<Cadical>),
            ("Kagiru", kagiru),
            ("batsat", sat::solve::<Batsat>),
        ];
        let (contestants, mut random) = (&all[..2 + usize::from(self.batsat)], self.data.start());
        println!("Milliseconds a puzzle, and speed as a multiple of CaDiCaL's.\n");
        let columns = contestants
            .iter()
            .flat_map(|(name, _)| [format!("{name} mean"), format!("{name} median")]);
        print_header(["Set".to_owned()].into_iter().chain(columns));

        for (set, limit, copies) in SETS
            .into_iter()
            .filter(|(set, ..)| self.sets.is_empty() || self.sets.iter().any(|s| s == set))
        {
            let mut puzzles = self.data.read(&format!("large/{set}.txt"))?;
            if !self.as_given {
                let originals = puzzles.iter().cycle().take(copies * puzzles.len());
                puzzles =
                    originals.map(|puzzle| isomorph(puzzle, &mut random)).collect::<Result<_>>()?;
            }
            // Turns of a tenth of the set share out the machine's moods, and keep caches warm.
            let mut times = vec![Vec::new(); contestants.len()];
            for turn in puzzles.chunks(puzzles.len().div_ceil(10)) {
                for ((name, solve), times) in contestants.iter().zip(&mut times) {
                    for puzzle in turn {
                        let Outcome { seconds, count, first } = solve(puzzle, limit)?;
                        ensure!(
                            count == 1 && first.is_some_and(|grid| puzzle.accepts(&grid)),
                            "{name} is wrong on {set}"
                        );
                        times.push(seconds * 1e3);
                    }
                }
            }
            let summary =
                |times: &Vec<f64>| [times.iter().sum::<f64>() / times.len() as f64, median(times)];
            let base = summary(&times[0]);
            let compared = times[1..].iter().flat_map(|times| summary(times).into_iter().zip(base));
            let compared =
                compared.map(|(time, base)| format!("{} ({}x)", figure(time), figure(base / time)));
            print_row([set.to_owned()].into_iter().chain(base.map(figure)).chain(compared));
        }
        Ok(())
    }
}
