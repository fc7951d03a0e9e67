//! Canonical forms of puzzles and of grids, as whole processes.

use std::{collections::HashSet, path::Path};

use anyhow::{Context, Result, ensure};
use clap::Args;
use kagiru_model::{Control, Puzzle};
use kagiru_search::Solutions;

use crate::harness::{
    Data, Program, build_kagiru, figure, median, print_header, print_row, write_isomorphs,
};

const SETS: [&str; 3] = ["typical", "17-clue", "hardest"];

#[derive(Args)]
pub struct Canon {
    /// A program that prints a canonical form for each line of a file, which is added as its last
    /// argument
    #[arg(long = "peer", value_name = "NAME=COMMAND")]
    peers: Vec<Program>,

    /// How many isomorphs to draw from each set
    #[arg(long, default_value_t = 50_000, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,

    /// How often to time each program
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,

    #[command(flatten)]
    data: Data,
}

impl Canon {
    pub fn run(self) -> Result<()> {
        let kagiru = Program::new("Kagiru", &build_kagiru()?, &["canon", "--threads", "1"]);
        let (mut random, folder) = (self.data.start(), tempfile::tempdir()?);
        let (file, mut sets) = (folder.path().join("isomorphs.txt"), Vec::new());
        for name in SETS {
            sets.push((name.to_owned(), self.data.read(&format!("speed/{name}.txt"))?));
        }
        let grids = sets[0].1.iter().map(solved).collect::<Result<_>>()?;
        sets.push((format!("grids of {}", SETS[0]), grids));

        println!("Microseconds for each of {} isomorphs, on one thread.\n", self.count);
        let columns = self.peers.iter().flat_map(|peer| [&peer.name, "Kagiru's lead"]);
        print_header(["Set", "Kagiru"].into_iter().chain(columns));
        let programs: Vec<&Program> = [&kagiru].into_iter().chain(&self.peers).collect();
        for (name, puzzles) in sets {
            write_isomorphs(&puzzles, self.count as usize, &mut random, &file)?;
            let classes = count_forms(&kagiru, &file)?;
            for peer in &self.peers {
                ensure!(count_forms(peer, &file)? == classes, "{} finds other classes", peer.name);
            }
            let mut times = vec![Vec::new(); programs.len()];
            for _ in 0..self.rounds {
                for (program, times) in programs.iter().zip(&mut times) {
                    times.push(program.time(&file)? * 1e6 / f64::from(self.count));
                }
            }
            let own = median(&times[0]);
            let peers = times[1..].iter().map(|times| median(times));
            let peers = peers.flat_map(|time| [figure(time), format!("{}x", figure(time / own))]);
            print_row([name, figure(own)].into_iter().chain(peers));
        }
        Ok(())
    }
}

fn solved(puzzle: &Puzzle) -> Result<Puzzle> {
    let grid = Solutions::new(puzzle).tally(1, Control::NONE).first;
    Ok(puzzle.with_givens(grid.context("a puzzle has no solution")?)?)
}

fn count_forms(program: &Program, file: &Path) -> Result<usize> {
    let output = program.command(file).output()?;
    ensure!(output.status.success(), "{} ended with {}", program.name, output.status);
    Ok(String::from_utf8(output.stdout)?.lines().collect::<HashSet<_>>().len())
}
