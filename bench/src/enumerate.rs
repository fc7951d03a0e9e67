//! The great counts on one thread, as whole processes, beside their targets.

use std::{process::Command, time::Instant};

use anyhow::{Result, ensure};
use clap::Args;

use crate::harness::{build_kagiru, figure, median, print_header, print_row};

/// The options of each count, and the seconds that it should stay under.
const COUNTS: [(&str, Option<f64>); 8] = [
    ("--shape 3x3", Some(1.0)),
    ("--distinct", Some(60.0)),
    ("--latin 9", Some(60.0)),
    ("--bands", None),
    ("--shape 2x4 --distinct", None),
    ("--rules modular-magic", None),
    ("--rules semi-magic", None),
    ("--rules anti-knight", None),
];

#[derive(Args)]
pub struct Enumerate {
    /// How often to run each count
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,

    /// Also time a count with these options, such as "--shape 2x5"
    #[arg(long, value_name = "OPTIONS", allow_hyphen_values = true)]
    also: Vec<String>,
}

impl Enumerate {
    pub fn run(self) -> Result<()> {
        let kagiru = build_kagiru()?;
        print_header(["`enumerate --threads 1`", "Count", "Seconds", "Target"]);
        for (options, target) in COUNTS.into_iter().chain(self.also.iter().map(|o| (&**o, None))) {
            let mut command = Command::new(&kagiru);
            command.args(["enumerate", "--threads", "1"]).args(options.split_whitespace());
            let (mut times, mut printed) = (Vec::new(), String::new());
            for _ in 0..self.runs {
                let start = Instant::now();
                let output = command.output()?;
                times.push(start.elapsed().as_secs_f64());
                ensure!(output.status.success(), "`{options}` ended with {}", output.status);
                printed = String::from_utf8(output.stdout)?;
            }
            let (count, seconds) = (printed.lines().next().unwrap_or_default(), median(&times));
            let verdict =
                |most| format!("{most} s: {}", if seconds < most { "met" } else { "missed" });
            let target = target.map(verdict).unwrap_or_default();
            print_row([format!("`{options}`"), count.to_owned(), figure(seconds), target]);
        }
        Ok(())
    }
}
