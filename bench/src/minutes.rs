//! Fits the weights of `minutes` to players' times, and checks the scale on what it was not fitted to.

use std::{collections::HashMap, fs, path::PathBuf, time::Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use kagiru_model::{Control, Layout, Puzzle, Random};
use kagiru_rating::{
    Level, Score,
    minutes::{Effort, Player, SECONDS},
    se::Rater,
};

use crate::{
    harness::{Data, figure, isomorph, median, print_header, print_row},
    measures::{self, spearman},
};

const FOLDS: usize = 10;

/// An error in the logarithm of a time counts less beyond this, since one player who leaves the
/// clock running can treble a mean.
const OUTLIER: f64 = 0.2;

/// The highest rating of each band.
const BANDS: [u8; 10] = [15, 28, 44, 62, 69, 79, 89, 99, 109, 119];

/// The highest rating that needs no chain.
const NO_CHAIN: Score = Score::from_tenths(62);

#[derive(Args)]
pub struct Minutes {
    /// A peer's output for the puzzles of human/times.csv. Its figure is the last number of the line
    /// that starts with the puzzle
    #[arg(long = "peer", value_name = "NAME=FILE")]
    peers: Vec<String>,

    #[command(flatten)]
    data: Data,
}

/// A puzzle's work, and its players' mean seconds.
type Sample = (Effort, f64);

impl Minutes {
    pub fn run(self) -> Result<()> {
        let mut random = self.data.start();
        self.compare_with_times()?;
        self.compare_with_grades()?;
        self.follow_ladder(&mut random)
    }

    /// The first and the last field of each line that starts with a puzzle.
    fn table(&self, file: &str) -> Result<Vec<(String, String)>> {
        let text = read(self.data.folder.join(file))?;
        let ends = |line: &str| {
            let first = line.split_once([',', ' ']).filter(|(first, _)| first.len() == 81)?.0;
            Some((first.to_owned(), line.rsplit_once([',', ' '])?.1.to_owned()))
        };
        let rows = Vec::from_iter(text.lines().filter_map(ends));
        ensure!(!rows.is_empty(), "{file} holds no puzzle");
        Ok(rows)
    }

    fn compare_with_times(&self) -> Result<()> {
        let rows = self.table("human/times.csv")?;
        let mut player = Player::new(&Layout::classic());
        let mut rater = Rater::new(&Layout::classic());
        let mut samples = Vec::<Sample>::new();
        let mut ratings = Vec::new();
        let mut papers = Vec::new();
        for (line, seconds) in &rows {
            let puzzle = parse(line)?;
            samples.push((player.solve(&puzzle, Control::NONE)?.effort(), seconds.parse()?));
            ratings.push(Some(rater.rate(&puzzle, Score::MAX, Control::NONE).hardest.value()));
            papers.push(measures::figures(&puzzle)?);
        }
        let fit_without = |fold: usize| {
            let kept = samples.iter().enumerate().filter(|(index, _)| index % FOLDS != fold);
            fit(&Vec::from_iter(kept.map(|(_, &sample)| sample)))
        };
        let folds = Vec::from_iter((0..FOLDS).map(fit_without));
        let crossed = samples.iter().zip(folds.iter().cycle());
        let crossed = Vec::from_iter(crossed.map(|((effort, _), weights)| dot(effort, weights)));
        let errors = crossed.iter().zip(&samples).map(|(own, (_, real))| (own / real - 1.0).abs());
        println!(
            "Fitted weights: [{}]. In use: {SECONDS:?}.",
            fit(&samples).map(figure).join(", ")
        );
        println!("The median error is {:.0}%.\n", 100.0 * median(&Vec::from_iter(errors)));

        let mut scales = vec![
            (format!("`minutes`, {FOLDS}-fold"), crossed.into_iter().map(Some).collect()),
            ("`se`".to_owned(), ratings),
        ];
        for (index, name) in measures::NAMES.into_iter().enumerate() {
            scales.push((format!("`{name}`"), papers.iter().map(|all| all[index]).collect()));
        }
        for peer in &self.peers {
            let (name, file) = peer.split_once('=').context("write NAME=FILE")?;
            let text = read(file.into())?;
            let figures: HashMap<_, _> = text.lines().filter_map(peer_figure).collect();
            let own = rows.iter().map(|(line, _)| figures.get(line.as_str()).copied());
            scales.push((name.to_owned(), own.collect()));
        }
        println!("Spearman's rank correlation with players' mean times.\n");
        print_header(["Scale", "Puzzles", "Correlation"]);
        for (name, figures) in scales {
            let pairs = figures.iter().zip(&samples);
            let pairs = Vec::from_iter(pairs.filter_map(|(own, &(_, real))| Some(((*own)?, real))));
            print_row([name, pairs.len().to_string(), format!("{:.2}", spearman(&pairs))]);
        }
        Ok(())
    }

    fn compare_with_grades(&self) -> Result<()> {
        let rows = self.table("human/newspaper-grades.csv")?;
        let mut player = Player::new(&Layout::classic());
        let mut pairs = Vec::new();
        print_spread_header("Newspaper's grade", &[]);
        for (rank, grade) in ["easy", "medium", "hard"].into_iter().enumerate() {
            let mut minutes = Vec::new();
            for (line, _) in rows.iter().filter(|(_, own)| own == grade) {
                minutes.push(player.solve(&parse(line)?, Control::NONE)?.minutes());
            }
            pairs.extend(minutes.iter().map(|&minutes| (minutes, rank as f64)));
            print_row(spread(grade.to_owned(), minutes));
        }
        println!("\nThe rank correlation with the grades is {:.2}.", spearman(&pairs));
        Ok(())
    }

    fn follow_ladder(&self, random: &mut Random) -> Result<()> {
        let mut player = Player::new(&Layout::classic());
        let mut bands = BANDS.map(|_| Vec::new());
        for (line, rating) in self.table("rated/ladder.txt")? {
            let rating: Score = rating.parse()?;
            let band = bands.get_mut(BANDS.partition_point(|&top| top < rating.tenths()));
            band.context("a rating is above the bands")?.push(parse(&line)?);
        }
        let mut moved = 0;
        let mut slowest = 0.0f64;
        print_spread_header("SE rating", &["Microseconds"]);
        for (top, puzzles) in BANDS.map(Score::from_tenths).into_iter().zip(bands) {
            let mut minutes = Vec::new();
            let mut costs = Vec::new();
            for puzzle in &puzzles {
                let mut timed = |puzzle: &Puzzle| {
                    let start = Instant::now();
                    let minutes = player.solve(puzzle, Control::NONE)?.minutes();
                    anyhow::Ok((minutes, start.elapsed().as_secs_f64() * 1e6))
                };
                let (own, cost) = timed(puzzle)?;
                let (of_image, cost_of_image) = timed(&isomorph(puzzle, random)?)?;
                moved += usize::from(own != of_image);
                minutes.push(own);
                costs.push(cost);
                // Both do the same work, so the longer one was interrupted.
                if top <= NO_CHAIN {
                    slowest = slowest.max(cost.min(cost_of_image));
                }
            }
            let name = format!("to {top} (`{}`)", Level::of(top));
            print_row(spread(name, minutes).into_iter().chain([figure(median(&costs))]));
        }
        println!("\nThe slowest with no chain takes {} microseconds.", figure(slowest));
        println!("{moved} puzzles get another figure when shuffled.");
        Ok(())
    }
}

fn read(path: PathBuf) -> Result<String> {
    fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
}

fn parse(line: &str) -> Result<Puzzle> {
    Ok(kagiru_format::parse(line, &Default::default())?)
}

fn peer_figure(line: &str) -> Option<(&str, f64)> {
    let (puzzle, rest) = line.split_at_checked(81)?;
    let mut words = rest.rsplit(|symbol: char| !symbol.is_ascii_digit() && symbol != '.');
    Some((puzzle, words.find_map(|word| word.parse().ok())?))
}

fn print_spread_header(name: &str, more: &[&str]) {
    println!();
    print_header([name, "Puzzles", "10%", "Median", "90%"].iter().chain(more));
}

fn spread(name: String, mut minutes: Vec<f64>) -> Vec<String> {
    minutes.sort_by(f64::total_cmp);
    let decile = |tenths: usize| minutes.get(minutes.len() * tenths / 10).copied();
    let deciles = [1, 5, 9].map(|tenths| format!("{:.1}", decile(tenths).unwrap_or(f64::NAN)));
    [name, minutes.len().to_string()].into_iter().chain(deciles).collect()
}

fn dot(effort: &Effort, weights: &Effort) -> f64 {
    effort.iter().zip(weights).map(|(amount, weight)| amount * weight).sum()
}

/// The weights with the least pseudo-Huber loss in the logarithms of the times. Each is moved in turn
/// by a Gauss-Newton step on its logarithm, which keeps it positive.
fn fit(samples: &[Sample]) -> Effort {
    let mut weights = Effort::default().map(|_| 1.0);
    for kind in (0..weights.len()).cycle().take(2000) {
        let mut slope = 0.0;
        let mut curvature = f64::MIN_POSITIVE;
        for (effort, seconds) in samples {
            let predicted = dot(effort, &weights);
            let error = (seconds / predicted).ln();
            let trust = 1.0 / (error / OUTLIER).hypot(1.0);
            let share = effort[kind] * weights[kind] / predicted;
            slope += trust * share * error;
            curvature += trust * share * share;
        }
        weights[kind] *= (slope / curvature).clamp(-0.5, 0.5).exp();
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_finds_known_weights_despite_an_outlier() {
        let known = [3.0, 0.5, 2.0, 7.0];
        let mut random = Random::new(1);
        let efforts = (0..200).map(|_| known.map(|_| 1.0 + random.below(50) as f64));
        let mut samples = Vec::from_iter(efforts.map(|effort| (effort, dot(&effort, &known))));
        samples[0].1 *= 8.0;
        for (found, known) in fit(&samples).into_iter().zip(known) {
            assert!((found - known).abs() < 0.1, "{found} for {known}");
        }
    }

    #[test]
    fn a_peers_figure_is_its_last_number() {
        let puzzle = ".".repeat(81);
        assert_eq!(peer_figure(&format!("{puzzle} #1 Easy (216)")), Some((&*puzzle, 216.0)));
        assert_eq!(peer_figure(&format!("{puzzle} 5.5")), Some((&*puzzle, 5.5)));
        assert_eq!(peer_figure("Easy: 941"), None);
    }
}
