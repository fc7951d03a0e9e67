//! Books of generated puzzles, as whole processes.

use std::fs;

use anyhow::{Result, ensure};
use clap::Args;

use crate::harness::{Program, build_kagiru, figure, median, print_header, print_row};

#[derive(Args)]
pub struct Book {
    /// How often to make each book, with the seeds from 1
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

impl Book {
    pub fn run(self) -> Result<()> {
        let (kagiru, folder) = (build_kagiru()?, tempfile::tempdir()?);
        let pdf = folder.path().join("book.pdf");
        println!("A4 books that are 35% easy, 35% medium and 30% hard. Seconds are medians.\n");
        print_header(["Puzzles", "One thread", "Times the last", "All cores", "MB"]);
        let mut last = None;
        for count in [200, 2000, 20_000] {
            let order =
                format!("{0} easy, {0} medium, {1} hard", count * 35 / 100, count * 30 / 100);
            let seconds = |threads: &[&str]| -> Result<f64> {
                let times = (1..=self.rounds).map(|seed| {
                    let seed = seed.to_string();
                    let words = [&["book", "--order", &order, "--seed", &seed], threads, &["-o"]];
                    _ = fs::remove_file(&pdf);
                    let time = Program::new("Kagiru", &kagiru, &words.concat()).time(&pdf)?;
                    ensure!(pdf.exists(), "no book was made of {order}");
                    Ok(time)
                });
                Ok(median(&times.collect::<Result<Vec<_>>>()?))
            };
            let (one, all) = (seconds(&["--threads", "1"])?, seconds(&[])?);
            let growth = last.replace(one).map_or(String::new(), |last| figure(one / last));
            let size = figure(fs::metadata(&pdf)?.len() as f64 / 1e6);
            print_row([count.to_string(), figure(one), growth, figure(all), size]);
        }
        Ok(())
    }
}
