//! Proving setters' variants unique, beside a peer that times itself.

use std::{
    fs,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use kagiru_format::{ReadOptions, parse};
use kagiru_model::{Control, Puzzle};
use kagiru_search::Solutions;

use crate::harness::{Program, figure, median, print_header, print_row};

/// Only puzzles that take the peer more than this many milliseconds count.
const THRESHOLD: f64 = 10.0;

/// A quick puzzle is timed up to this often, and its best time counts.
const RUNS: usize = 4;
const ENOUGH_MILLISECONDS: f64 = 150.0;

/// The collections that get a row of their own, by the start of their puzzles' names.
const COLLECTIONS: [&str; 3] = ["TAREK_ALL", "MATHEMAGIC_KILLERS", "HARD_PENCILMARKS"];

#[derive(Args)]
pub struct Variants {
    /// NAME=COMMAND. It gets a file with a puzzle in ISS text on each line, and prints a line for
    /// each: the milliseconds to set up and look for two solutions once warm, or a word if it gave up
    #[arg(long)]
    peer: Program,

    /// Only the puzzles whose name holds one of these texts
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,

    /// Leave out the puzzles whose name holds one of these texts
    #[arg(long, value_delimiter = ',')]
    except: Vec<String>,

    /// Give up on a puzzle after this many seconds
    #[arg(long, default_value_t = 60)]
    timeout: u64,

    /// Print a row for each puzzle that counts
    #[arg(long)]
    each: bool,

    /// The folder of the public puzzle sets
    #[arg(long, env = "KAGIRU_DATA")]
    data: PathBuf,
}

struct Case {
    name: String,
    text: String,
    puzzle: Puzzle,
}

struct Timing<'a> {
    name: &'a str,
    peer: f64,
    own: f64,
}

impl Variants {
    pub fn run(self) -> Result<()> {
        let cases = self.cases()?;
        let (mut timings, mut unanswered) = (Vec::new(), Vec::new());
        for (case, peer) in cases.iter().zip(self.time_peer(&cases)?) {
            match (peer, self.time_own(case)?) {
                (Some(peer), own) if peer > THRESHOLD => {
                    ensure!(own.is_some(), "only {} answers {}", self.peer.name, case.name);
                    timings.extend(own.map(|own| Timing { name: &case.name, peer, own }));
                }
                (Some(_), _) => {}
                (None, own) => {
                    let own =
                        own.map_or("gave up too".into(), |own| format!("took {} ms", figure(own)));
                    unanswered.push(format!("{} (Kagiru {own})", case.name));
                }
            }
        }
        self.report(&timings);
        if !unanswered.is_empty() {
            println!("\n{} gave up on {}.", self.peer.name, unanswered.join(", "));
        }
        let memory =
            peak_megabytes().map_or("unknown".into(), |peak| format!("{} MB", figure(peak)));
        println!("\nKagiru's peak memory, with all {} puzzles loaded: {memory}.", cases.len());
        Ok(())
    }

    /// The chosen puzzles, but for those with a rule that Kagiru refuses.
    fn cases(&self) -> Result<Vec<Case>> {
        let path = self.data.join("variants/iss.jsonl");
        let lines =
            fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut cases = Vec::new();
        for line in lines.lines() {
            let record: serde_json::Value = serde_json::from_str(line)?;
            let field = |key: &str| record[key].as_str();
            let name = field("name").context("a record has no name")?.to_owned();
            let text = field("puzzle_as_constraints")
                .or(field("puzzle"))
                .context("a record has no puzzle")?;
            let is_in = |texts: &[String]| texts.iter().any(|text| name.contains(text));
            if (self.only.is_empty() || is_in(&self.only))
                && !is_in(&self.except)
                && let Ok(puzzle) = parse(text, &ReadOptions::default())
            {
                cases.push(Case { name, text: text.replace('\n', ""), puzzle });
            }
        }
        ensure!(!cases.is_empty(), "no puzzle has such a name");
        Ok(cases)
    }

    fn time_peer(&self, cases: &[Case]) -> Result<Vec<Option<f64>>> {
        let (file, name) = (tempfile::NamedTempFile::new()?, &self.peer.name);
        fs::write(&file, cases.iter().flat_map(|case| [&case.text, "\n"]).collect::<String>())?;
        let output = self
            .peer
            .command(file.path())
            .output()
            .with_context(|| format!("cannot run {name}"))?;
        let milliseconds = |line: &str| line.split_whitespace().next()?.parse().ok();
        let times = Vec::from_iter(String::from_utf8(output.stdout)?.lines().map(milliseconds));
        ensure!(
            times.len() == cases.len(),
            "{name} gave {} lines for {} puzzles",
            times.len(),
            cases.len()
        );
        Ok(times)
    }

    /// Everything from the puzzle to its answer is timed, setting up included.
    fn time_own(&self, Case { name, puzzle, .. }: &Case) -> Result<Option<f64>> {
        let mut times: Vec<f64> = Vec::new();
        while times.len() < RUNS && times.iter().sum::<f64>() < ENOUGH_MILLISECONDS {
            let start = Instant::now();
            let is_late = || start.elapsed() > Duration::from_secs(self.timeout);
            let found = Solutions::new(puzzle).tally(2, Control::stop_when(&is_late));
            times.push(start.elapsed().as_secs_f64() * 1e3);
            if found.stopped {
                return Ok(None);
            }
            ensure!(
                found.first.is_some_and(|grid| puzzle.accepts(&grid)),
                "Kagiru is wrong on {name}"
            );
        }
        Ok(times.into_iter().reduce(f64::min))
    }

    fn report(&self, timings: &[Timing<'_>]) {
        let peer = &self.peer.name;
        println!(
            "Milliseconds, and speed as a multiple of {peer}'s, where it takes over {THRESHOLD} ms.\n"
        );
        print_header([
            "Set",
            "Puzzles",
            &format!("{peer} median"),
            "Kagiru median",
            "Geometric mean",
            "Worst",
        ]);
        let row = |set: &str, includes: &dyn Fn(&str) -> bool| {
            let column = |of: fn(&Timing<'_>) -> f64| {
                Vec::from_iter(timings.iter().filter(|timing| includes(timing.name)).map(of))
            };
            let ratios = column(|timing| timing.peer / timing.own);
            let Some(worst) = ratios.iter().copied().reduce(f64::min) else { return };
            let mean =
                (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
            let medians = [column(|timing| timing.peer), column(|timing| timing.own)]
                .map(|times| figure(median(&times)));
            let speeds = [mean, worst].map(|ratio| format!("{}x", figure(ratio)));
            print_row(
                [set.to_owned(), ratios.len().to_string()].into_iter().chain(medians).chain(speeds),
            );
        };
        for timing in timings.iter().filter(|_| self.each) {
            row(timing.name, &|name| name == timing.name);
        }
        COLLECTIONS.iter().for_each(|set| row(set, &|name| name.starts_with(set)));
        row("The others", &|name| !COLLECTIONS.iter().any(|set| name.starts_with(set)));
        row("All", &|_| true);
    }
}

/// As Linux reports it for this process.
fn peak_megabytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024e-6)
}
