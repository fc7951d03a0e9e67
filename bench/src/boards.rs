//! Proving and generating minimal puzzles of other boards, as whole processes on one thread.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Stdio,
};

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::harness::{Data, Program, build_kagiru, figure, print_header, print_row};

const REGIONS: &str =
    "000111222000112222033314225033114555034414555333444455666666777686688777888888777";

/// A name, the options, and how many puzzles are generated and how often they are solved.
const BOARDS: [(&str, [&str; 2], usize, usize); 8] = [
    ("6x6", ["--shape", "2x3"], 20_000, 50),
    ("`windoku`", ["--rules", "windoku"], 1_000, 8),
    ("`diagonal`", ["--rules", "diagonal"], 1_000, 5),
    ("One jigsaw layout", ["--regions", REGIONS], 1_000, 5),
    ("`anti-knight`", ["--rules", "anti-knight"], 500, 2),
    ("12x12", ["--shape", "3x4"], 500, 5),
    ("`samurai`", ["--rules", "samurai"], 200, 5),
    ("`non-consecutive`", ["--rules", "non-consecutive"], 6, 1),
];

/// The peer is given so many puzzles of each board.
const PEER_PUZZLES: usize = 100;

#[derive(Args)]
pub struct Boards {
    /// Another build of the command, whose puzzles and answers must be the same
    #[arg(long, value_name = "PATH")]
    baseline: PathBuf,

    /// A solver of ISS text, as for `variants`
    #[arg(long, value_name = "NAME=COMMAND")]
    peer: Option<Program>,

    /// The programs take turns this often, and each one's best time counts
    #[arg(long, default_value_t = 2)]
    rounds: u32,

    #[command(flatten)]
    data: Data,
}

impl Boards {
    pub fn run(self) -> Result<()> {
        let kagiru = build_kagiru()?;
        let seed = (self.data.start().bits() >> 32).to_string();
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("puzzles.txt");
        println!("Microseconds a puzzle, and speed as a multiple of the baseline's.\n");
        let peer = self.peer.iter().map(|peer| &*peer.name);
        print_header(["Board", "Solving", "Generating"].into_iter().chain(peer));
        for (name, options, count, copies) in BOARDS {
            let with_options = |words: &[&'static str]| [&options[..], words].concat();
            let mut generate = vec!["generate", "--seed", &seed];
            generate.extend(with_options(&["--threads", "1", "--to", "line", "-n"]));
            let (puzzles, generating) =
                self.compare(&kagiru, &generate, count.to_string().as_ref())?;
            fs::write(&file, puzzles.repeat(copies))?;
            let solve = [vec!["solve"], with_options(&["--threads", "1"])].concat();
            let (_, solving) = self.compare(&kagiru, &solve, &file)?;

            let micros = |seconds: f64, count: usize| seconds * 1e6 / count as f64;
            let cell = |[theirs, ours]: [f64; 2], count| {
                format!("{} ({}x)", figure(micros(ours, count)), figure(theirs / ours))
            };
            let mut row =
                vec![name.to_owned(), cell(solving, count * copies), cell(generating, count)];
            if let Some(peer) = &self.peer {
                let convert = [vec!["convert"], with_options(&["--to", "iss"])].concat();
                let text =
                    Program::new("Kagiru", &kagiru, &convert).command(&file).output()?.stdout;
                row.push(
                    time_peer(peer, &String::from_utf8(text)?, &file)?.map_or("".into(), figure),
                );
            }
            print_row(row);
        }
        Ok(())
    }

    /// What both builds print, and the seconds that the baseline and this one take.
    fn compare(
        &self,
        kagiru: &Path,
        arguments: &[&str],
        last: &Path,
    ) -> Result<(Vec<u8>, [f64; 2])> {
        let programs = [("the baseline", &*self.baseline), ("Kagiru", kagiru)]
            .map(|(name, executable)| Program::new(name, executable, arguments));
        let output = |program: &Program| program.command(last).stdout(Stdio::piped()).output();
        let printed = output(&programs[1])?.stdout;
        ensure!(output(&programs[0])?.stdout == printed, "the builds differ on {arguments:?}");
        let mut best = [f64::INFINITY; 2];
        for _ in 0..self.rounds {
            for (best, program) in best.iter_mut().zip(&programs) {
                *best = best.min(program.time(last)?);
            }
        }
        Ok((printed, best))
    }
}

/// The peer's mean microseconds, unless ISS text cannot hold the board.
fn time_peer(peer: &Program, text: &str, file: &Path) -> Result<Option<f64>> {
    let lines =
        Vec::from_iter(text.lines().filter(|line| line.starts_with('.')).take(PEER_PUZZLES));
    if lines.is_empty() {
        return Ok(None);
    }
    fs::write(file, lines.join("\n") + "\n")?;
    let output = String::from_utf8(peer.command(file).output()?.stdout)?;
    let milliseconds = |line: &str| line.split(' ').next()?.parse::<f64>().ok();
    let times = output.lines().map(milliseconds).collect::<Option<Vec<_>>>();
    let times =
        times.filter(|times| times.len() == lines.len()).context("the peer gave no times")?;
    Ok(Some(times.iter().sum::<f64>() * 1e3 / times.len() as f64))
}
