//! How well each of the papers' measures ranks puzzles as their published ratings do.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use kagiru_model::{Control, Puzzle};
use kagiru_rating::measures::{ClueBand, Eppstein, blanks, clues, clustering, inkala};
use kagiru_search::Solutions;

use crate::harness::{print_header, print_row};

pub const NAMES: [&str; 7] =
    ["inkala", "eppstein", "eppstein-level", "blanks", "clues", "clue-band", "clustering"];

#[derive(Args)]
pub struct Measures {
    /// The file of lines `puzzle rating`, in the folder of data
    #[arg(long, default_value = "rated/typical.txt")]
    set: String,

    /// The folder of the public puzzle sets
    #[arg(long, env = "KAGIRU_DATA")]
    data: PathBuf,
}

impl Measures {
    pub fn run(self) -> Result<()> {
        let mut pairs = NAMES.map(|_| Vec::new());
        let path = self.data.join(&self.set);
        let text =
            fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        for line in text.lines() {
            let (puzzle, rating) = line.split_once(' ').context("a line has no rating")?;
            let (puzzle, rating) =
                (kagiru_format::parse(puzzle, &Default::default())?, rating.trim().parse()?);
            for (pairs, figure) in pairs.iter_mut().zip(figures(&puzzle)?) {
                pairs.extend(figure.map(|figure| (figure, rating)));
            }
        }
        println!("Spearman's rank correlation with the published ratings of {}.\n", self.set);
        print_header(["Scale", "Puzzles", "Correlation"]);
        for (name, pairs) in NAMES.into_iter().zip(pairs) {
            print_row([
                format!("`{name}`"),
                pairs.len().to_string(),
                format!("{:.2}", spearman(&pairs)),
            ]);
        }
        Ok(())
    }
}

/// In the order of [`NAMES`]. A puzzle that Eppstein's rules do not finish ranks above all others.
pub fn figures(puzzle: &Puzzle) -> Result<[Option<f64>; 7]> {
    let solution = Solutions::new(puzzle).tally(1, Control::NONE).first;
    let solution = solution.context("a puzzle has no solution")?;
    let eppstein = Eppstein::of(puzzle, None, Control::NONE)?;
    Ok([
        Some(inkala(puzzle, &solution, Control::NONE)?),
        Some(eppstein.score().map_or(f64::INFINITY, f64::from)),
        Some(f64::from(eppstein.level() as u8)),
        Some(blanks(puzzle) as f64),
        Some(clues(puzzle) as f64),
        ClueBand::of(puzzle).map(|band| f64::from(band as u8)),
        clustering(puzzle),
    ])
}

pub fn spearman(pairs: &[(f64, f64)]) -> f64 {
    let (a, b): (Vec<f64>, Vec<f64>) = pairs.iter().copied().unzip();
    let (a, b) = (centred_ranks(&a), centred_ranks(&b));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

/// Equal values share their mean rank.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        let below = sorted.partition_point(|other| other < value);
        let above = sorted.len() - sorted.partition_point(|other| other <= value);
        (below as f64 - above as f64) / 2.0
    };
    values.iter().map(rank).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_ignore_the_scale_and_share_ties() {
        assert_eq!(spearman(&[(1.0, 9.0), (2.0, 4.0), (f64::INFINITY, 1.0)]), -1.0);
        assert_eq!(centred_ranks(&[5.0, 1.0, 5.0, 7.0]), [0.0, -1.5, 0.0, 1.5]);
    }
}
