//! One hard puzzle at a time, on one thread and on several.

use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Args;
use kagiru::bulk::Helpers;
use kagiru_model::{Control, Puzzle};
use kagiru_search::Solutions;

use crate::{
    harness::{Data, figure, isomorph, print_header, print_row},
    variants::cases,
};

const GRIDS: &str = "25x25-unique";
const KILLERS: &str = "MATHEMAGIC_KILLERS";

/// Search times scatter widely, and the set of grids is small.
const ISOMORPHS: usize = 3;

#[derive(Args)]
pub struct Threads {
    /// The threads to compare with one
    #[arg(long, default_value_t = 2)]
    threads: usize,

    /// Only these sets
    #[arg(long, value_delimiter = ',', value_parser = [GRIDS, KILLERS], default_values = [GRIDS, KILLERS])]
    sets: Vec<String>,

    #[command(flatten)]
    data: Data,
}

impl Threads {
    pub fn run(self) -> Result<()> {
        let mut random = self.data.start();
        println!(
            "Milliseconds a puzzle to prove it unique, and speed as a multiple of one thread's.\n"
        );
        print_header([
            "Set",
            "Puzzles",
            "One thread",
            &format!("{} threads", self.threads),
            "Worst",
        ]);
        for set in &self.sets {
            let puzzles: Vec<Puzzle> = if set == GRIDS {
                let originals = self.data.read(&format!("large/{set}.txt"))?;
                let copies = originals.iter().cycle().take(ISOMORPHS * originals.len());
                copies.map(|puzzle| isomorph(puzzle, &mut random)).collect::<Result<_>>()?
            } else {
                let (cases, _) = cases(&self.data.folder, |name| name.starts_with(set))?;
                cases.into_iter().map(|case| case.puzzle).collect()
            };
            let (mut totals, mut worst) = ([0.0; 2], f64::INFINITY);
            for puzzle in &puzzles {
                let [(alone, expected), (spread, found)] = [1, self.threads].map(|threads| {
                    let (helpers, start) = (Helpers::for_threads(threads), Instant::now());
                    let found =
                        Solutions::new(puzzle).tally(2, Control::NONE.with_threads(&helpers));
                    (start.elapsed().as_secs_f64() * 1e3, found)
                });
                ensure!(found == expected, "the threads change an answer in {set}");
                totals = [totals[0] + alone, totals[1] + spread];
                worst = worst.min(alone / spread);
            }
            let [alone, spread] = totals.map(|total| total / puzzles.len() as f64);
            print_row([
                set.clone(),
                puzzles.len().to_string(),
                figure(alone),
                format!("{} ({}x)", figure(spread), figure(alone / spread)),
                format!("{}x", figure(worst)),
            ]);
        }
        Ok(())
    }
}
