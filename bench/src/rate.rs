//! Agreement with published ratings, and speed beside skfr and Sukaku Explainer, band by band.

use std::{
    fs,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    process::Stdio,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use kagiru_model::{Control, Layout};
use kagiru_rating::{Score, se::Rater};

use crate::harness::{Data, Program, build_kagiru, figure, print_header, print_row};

/// In tenths.
const BANDS: [(&str, RangeInclusive<u8>); 4] = [
    ("up to 6.2", 0..=62),
    ("6.5 to 8.9", 63..=89),
    ("9.0 to 10.3", 90..=103),
    ("above 10.3", 104..=u8::MAX),
];

/// The settings under which Sukaku Explainer follows the rules of 1.2.1, on one thread.
const ORIGINAL_RULES: [&str; 5] = [
    "--techs=1111111111010111011011011011000010100010111111",
    "--islkSudokuBUG=0",
    "--islkSudokuURUL=0",
    "--threads=1",
    "--format=%r",
];

#[derive(Args)]
pub struct Rate {
    /// The executable of skfr
    #[arg(long, value_name = "PATH")]
    skfr: Option<PathBuf>,

    /// Sukaku Explainer's `serate`, such as 'SE=java -cp DIR diuf.sudoku.test.serate'
    #[arg(long, value_name = "NAME=COMMAND")]
    explainer: Option<Program>,

    /// How many puzzles of each band of the ladder it gets
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    sample: u32,

    /// The seconds after which it is stopped, so that the lead is a lower bound
    #[arg(long, default_value_t = 1800)]
    patience: u64,

    /// How many puzzles above 10.3 to rate, spread evenly
    #[arg(long, default_value_t = 60)]
    hardest: usize,

    /// Take the odd lines, which the rules were checked on, in place of the even ones
    #[arg(long)]
    odd: bool,

    #[command(flatten)]
    data: Data,
}

/// A line of givens, and its published rating.
type Case = (String, Score);

/// One program's work on a band.
struct Outcome {
    /// Empty, if it was stopped.
    scores: Vec<Score>,
    seconds: f64,
}

impl Outcome {
    /// The share of `cases` within `slack` tenths.
    fn agreement(&self, cases: &[Case], slack: u8) -> String {
        let is_near =
            |(own, case): &(&Score, &Case)| own.tenths().abs_diff(case.1.tenths()) <= slack;
        let near = self.scores.iter().zip(cases).filter(is_near).count();
        let share = 100.0 * near as f64 / cases.len() as f64;
        if self.scores.is_empty() { "stopped".to_owned() } else { format!("{share:.1}%") }
    }

    /// Its agreement and time, and how many times as long it takes as `own`.
    fn beside(&self, own: &Self, cases: &[Case]) -> [String; 3] {
        let over = if self.scores.is_empty() { "over " } else { "" };
        let (each, lead) = (self.seconds * 1e3 / cases.len() as f64, self.seconds / own.seconds);
        [
            self.agreement(cases, 0),
            format!("{over}{}", figure(each)),
            format!("{over}{}x", figure(lead)),
        ]
    }
}

impl Rate {
    pub fn run(self) -> Result<()> {
        let call = ["rate", "--threads", "1", "--scale", "se"];
        let binary = build_kagiru()?;
        let kagiru = Program::new("Kagiru", &binary, &call);
        self.data.start();
        let (folder, mut samples) = (tempfile::tempdir()?, Vec::new());
        let columns = ["Set", "Band", "Puzzles", "Equal", "Within 0.1", "ms a puzzle"];
        let peer = ["skfr: equal", "ms a puzzle", "Kagiru's lead"];
        print_header(columns.into_iter().chain(peer.into_iter().filter(|_| self.skfr.is_some())));
        for set in ["typical", "ladder"] {
            let all = self.read(set)?;
            for (band, tenths) in BANDS {
                let cases: Vec<_> =
                    all.iter().filter(|case| tenths.contains(&case.1.tenths())).cloned().collect();
                let cases =
                    if *tenths.start() > 103 { spread(&cases, self.hardest) } else { cases };
                if cases.is_empty() {
                    continue;
                }
                let own = best(|| rate(&kagiru, &cases, folder.path()))?;
                let peer = self
                    .skfr
                    .as_ref()
                    .map(|skfr| best(|| run_skfr(skfr, &cases, folder.path())))
                    .transpose()?;
                let [equal, each, _] = own.beside(&own, &cases);
                let row = [
                    set.into(),
                    band.into(),
                    cases.len().to_string(),
                    equal,
                    own.agreement(&cases, 1),
                    each,
                ];
                print_row(
                    row.into_iter().chain(peer.iter().flat_map(|peer| peer.beside(&own, &cases))),
                );
                samples.extend(
                    (set == "ladder").then(|| (band, spread(&cases, self.sample as usize))),
                );
            }
        }
        let hardest = samples.last().map(|(_, cases)| cases.clone()).unwrap_or_default();
        if let Some(explainer) = &self.explainer {
            println!();
            print_header([
                "Band",
                "Puzzles",
                "ms a puzzle",
                "Explainer: equal",
                "ms a puzzle",
                "Kagiru's lead",
            ]);
            for (band, cases) in samples {
                let (own, peer) = (
                    rate(&kagiru, &cases, folder.path())?,
                    self.run_explainer(explainer, &cases, folder.path())?,
                );
                let [_, each, _] = own.beside(&own, &cases);
                print_row(
                    [band.into(), cases.len().to_string(), each]
                        .into_iter()
                        .chain(peer.beside(&own, &cases)),
                );
            }
        }
        compare_outputs(&binary, &self.read("typical")?, folder.path())?;
        println!("\nPeak memory on the hardest: {}", peak_memory(&hardest)?);
        Ok(())
    }

    fn read(&self, set: &str) -> Result<Vec<Case>> {
        let path = self.data.folder.join(format!("rated/{set}.txt"));
        let text =
            fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let case = |line: &str| {
            let (givens, rating) = line.split_once(' ').context("a line has no rating")?;
            Ok((givens.to_owned(), rating.parse()?))
        };
        text.lines().skip(usize::from(!self.odd)).step_by(2).map(case).collect()
    }

    /// The time leaves out a run on no puzzles, which is Java's start-up.
    fn run_explainer(&self, explainer: &Program, cases: &[Case], folder: &Path) -> Result<Outcome> {
        let run = |cases: &[Case]| {
            let (input, output) = (write(cases, folder)?, folder.join("ratings.txt"));
            let mut command = explainer.command(Path::new(&format!("--input={}", input.display())));
            command.args(ORIGINAL_RULES).stdout(fs::File::create(&output)?);
            let (start, mut child) =
                (Instant::now(), command.spawn().context("cannot run the explainer")?);
            while child.try_wait()?.is_none() {
                if start.elapsed().as_secs() >= self.patience {
                    child.kill()?;
                    child.wait()?;
                    return Ok(Outcome {
                        scores: Vec::new(),
                        seconds: start.elapsed().as_secs_f64(),
                    });
                }
                std::thread::sleep(Duration::from_millis(2));
            }
            finish(start, &output, cases, |line| line.split_whitespace().next())
        };
        let (start_up, outcome) = (run(&[])?.seconds, run(cases)?);
        Ok(Outcome { seconds: outcome.seconds - start_up, ..outcome })
    }
}

/// At most `count` cases, evenly spread from the easiest to the hardest.
fn spread(cases: &[Case], count: usize) -> Vec<Case> {
    let (mut sorted, count) = (cases.to_vec(), count.min(cases.len()));
    sorted.sort_by_key(|case| case.1);
    (0..count).map(|index| sorted[(2 * index + 1) * sorted.len() / (2 * count)].clone()).collect()
}

/// A whole process, which also proves each puzzle unique.
fn rate(kagiru: &Program, cases: &[Case], folder: &Path) -> Result<Outcome> {
    let (input, output) = (write(cases, folder)?, folder.join("ratings.txt"));
    let mut command = kagiru.command(&input);
    command.stdout(fs::File::create(&output)?);
    let start = Instant::now();
    command.status().context("cannot run kagiru")?;
    finish(start, &output, cases, |line| Some(line))
}

/// What the JSON costs beside the plain line.
fn compare_outputs(binary: &Path, cases: &[Case], folder: &Path) -> Result<()> {
    let input = write(cases, folder)?;
    let mut plain = None;
    println!();
    print_header(["`rate` on typical puzzles", "ms a puzzle", "Times the line"]);
    for flags in [&[][..], &["--json", "--se-only"], &["--json"]] {
        let call = [&["rate", "--threads", "1"], flags].concat();
        let mut command = Program::new("Kagiru", binary, &call).command(&input);
        let start = Instant::now();
        ensure!(command.stdout(Stdio::null()).status()?.success(), "kagiru has failed");
        let each = start.elapsed().as_secs_f64() * 1e3 / cases.len() as f64;
        let name = if flags.is_empty() { "the line".into() } else { flags.join(" ") };
        print_row([name, figure(each), figure(each / *plain.get_or_insert(each))]);
    }
    Ok(())
}

/// Short runs are repeated, and the fastest counts.
fn best(run: impl Fn() -> Result<Outcome>) -> Result<Outcome> {
    let mut best = run()?;
    for _ in 0..if best.seconds < 1.0 { 4 } else { 0 } {
        best.seconds = best.seconds.min(run()?.seconds);
    }
    Ok(best)
}

/// That of this process, after it has rated these puzzles.
fn peak_memory(cases: &[Case]) -> Result<String> {
    let mut rater = Rater::new(&Layout::classic());
    for (line, _) in cases {
        rater.rate(&kagiru_format::parse(line, &Default::default())?, Score::MAX, Control::NONE);
    }
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    Ok(peak.unwrap_or("unknown").trim().to_owned())
}

/// skfr takes a name, reads `NAME.txt`, and writes lines such as `... ED=7.2/1.2/1.2` to `NAME_rat.txt`.
fn run_skfr(skfr: &Path, cases: &[Case], folder: &Path) -> Result<Outcome> {
    write(cases, folder)?;
    let mut command =
        Program::new("skfr", &skfr.canonicalize()?, &[]).command(Path::new("--input=puzzles"));
    let start = Instant::now();
    command.current_dir(folder).stdout(Stdio::null()).status().context("cannot run skfr")?;
    finish(start, &folder.join("puzzles_rat.txt"), cases, |line| {
        line.split_once("ED=")?.1.split('/').next()
    })
}

fn write(cases: &[Case], folder: &Path) -> Result<PathBuf> {
    let path = folder.join("puzzles.txt");
    fs::write(&path, cases.iter().map(|(line, _)| format!("{line}\n")).collect::<String>())?;
    Ok(path)
}

fn finish(
    start: Instant,
    output: &Path,
    cases: &[Case],
    field: fn(&str) -> Option<&str>,
) -> Result<Outcome> {
    let (seconds, text) = (start.elapsed().as_secs_f64(), fs::read_to_string(output)?);
    let scores: Vec<Score> = text.lines().filter_map(|line| field(line)?.parse().ok()).collect();
    ensure!(scores.len() == cases.len(), "a peer has rated {} of {}", scores.len(), cases.len());
    Ok(Outcome { scores, seconds })
}
