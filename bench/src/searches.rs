//! What each search of the general engine earns: the time without it, beside the time with it.

use std::{
    fs,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use kagiru_format::{ReadOptions, parse};
use kagiru_model::{Control, Puzzle};
use kagiru_search::{Effort, Engine, Settings, allowed_values};

use crate::harness::{Data, figure, print_header, print_row};

type Start = fn(&Puzzle) -> Engine;

const UNLIMITED: u64 = u64::MAX;

/// A search with a budget goes through no stages, however large that is.
const NO_STAGES: u64 = UNLIMITED - 1;

#[derive(Args)]
pub struct Searches {
    /// Give up on a puzzle after this many seconds, which then count as its time
    #[arg(long, default_value_t = 1.0)]
    timeout: f64,

    /// How many of each set of large grids to take
    #[arg(long, default_value_t = 20)]
    count: usize,

    #[command(flatten)]
    data: Data,
}

fn usual(puzzle: &Puzzle) -> Engine {
    Engine::new(puzzle.layout().clone(), allowed_values(puzzle))
}

fn learning_after(puzzle: &Puzzle, conflicts_before_learning: u64) -> Engine {
    let settings = Settings { conflicts_before_learning, seed: None };
    Engine::with_settings(puzzle.layout().clone(), allowed_values(puzzle), settings)
}

impl Searches {
    pub fn run(self) -> Result<()> {
        print_header(["Set", "Puzzles", "Search", "Time, geometric mean", "Given up", "As it is"]);
        let variants = self.variants()?;
        self.compare(
            "Variants",
            &variants,
            &[
                ("No depth-first search", |puzzle| learning_after(puzzle, 0), UNLIMITED),
                ("No learning", |puzzle| learning_after(puzzle, u64::MAX), UNLIMITED),
                ("No light plan or sliced search", usual, NO_STAGES),
            ],
        )?;
        for set in ["16x16-minimal", "25x25-random"] {
            let mut puzzles = self.data.read(&format!("large/{set}.txt"))?;
            puzzles.truncate(self.count);
            let network = |puzzle: &Puzzle| {
                Engine::without(puzzle.layout().clone(), allowed_values(puzzle), &[])
            };
            self.compare(set, &puzzles, &[("The network for exact cover", network, UNLIMITED)])?;
        }
        Ok(())
    }

    /// ISS's examples that have constraints.
    fn variants(&self) -> Result<Vec<Puzzle>> {
        let mut puzzles = Vec::new();
        for line in fs::read_to_string(self.data.folder.join("variants/iss.jsonl"))?.lines() {
            let record: serde_json::Value = serde_json::from_str(line)?;
            let text = record["puzzle_as_constraints"].as_str().or(record["puzzle"].as_str());
            puzzles.extend(parse(text.context("a record has no puzzle")?, &ReadOptions::default()));
        }
        puzzles.retain(|puzzle| !puzzle.layout().constraints().is_empty());
        Ok(puzzles)
    }

    fn compare(&self, set: &str, puzzles: &[Puzzle], others: &[(&str, Start, u64)]) -> Result<()> {
        let time_all = |start: Start, budget| {
            Vec::from_iter(puzzles.iter().map(|p| self.time(p, start, budget)))
        };
        let given_up =
            |all: &[(f64, Option<usize>)]| all.iter().filter(|run| run.1.is_none()).count();
        let usual = time_all(usual, UNLIMITED);
        for &(name, start, budget) in others {
            let other = time_all(start, budget);
            let mut log_sum = 0.0;
            for (usual, other) in usual.iter().zip(&other) {
                ensure!(usual.1.zip(other.1).is_none_or(|(a, b)| a == b), "the counts differ");
                log_sum += (other.0 / usual.0).ln();
            }
            print_row([
                set.to_owned(),
                puzzles.len().to_string(),
                name.to_owned(),
                format!("{}x", figure((log_sum / puzzles.len() as f64).exp())),
                given_up(&other).to_string(),
                given_up(&usual).to_string(),
            ]);
        }
        Ok(())
    }

    /// The seconds to look for two solutions, and how many there are unless it gave up.
    fn time(&self, puzzle: &Puzzle, start: Start, budget: u64) -> (f64, Option<usize>) {
        let clock = Instant::now();
        let is_late = || clock.elapsed() > Duration::from_secs_f64(self.timeout);
        let control = Control::stop_when(&is_late);
        let mut effort = match budget {
            UNLIMITED => Effort::unlimited(control),
            _ => Effort::at_most(budget, control),
        };
        let mut engine = start(puzzle);
        let mut count = Some(0);
        while let Some(found @ ..2) = count {
            match engine.advance(&mut effort) {
                Ok(true) => count = Some(found + 1),
                Ok(false) => break,
                Err(_) => count = None,
            }
        }
        (clock.elapsed().as_secs_f64(), count)
    }
}
