//! How well and how fast `check` finds one mistyped clue.

use std::time::Instant;

use anyhow::Result;
use clap::Args;
use kagiru_model::{Control, Puzzle, Random, Value};
use kagiru_search::{
    Solutions,
    diagnose::{DEFAULT_LIMIT, diagnose},
};

use crate::harness::{Data, figure, median, print_header, print_row};

const SETS: [&str; 4] = ["easy", "typical", "17-clue", "hardest"];
const PUZZLES: usize = 1000;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    data: Data,
}

/// One clue gets another digit or, as often, slips to a blank cell beside, above or below it.
fn mistype(puzzle: &Puzzle, random: &mut Random) -> Result<Puzzle> {
    let (mut givens, slips) = (puzzle.givens().clone(), random.below(2) == 0);
    let clues: Vec<_> = givens.filled().collect();
    loop {
        let (cell, value) = clues[random.below(clues.len())];
        let (down, right) = [(0, 1), (0, -1), (1, 0), (-1, 0)][random.below(4)];
        let (to, typed) = match puzzle.board().offset(cell, down, right) {
            _ if !slips => (cell, Value::new((value.index() + 1 + random.below(8)) % 9)),
            Some(to) if givens.get(to).is_none() => (to, value),
            _ => continue,
        };
        givens.set(cell, None);
        givens.set(to, Some(typed));
        return Ok(puzzle.with_givens(givens)?);
    }
}

/// The puzzles with one verdict.
#[derive(Default)]
struct Group {
    milliseconds: Vec<f64>,
    listed: usize,
    first: usize,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let mut random = self.data.start();
        print_header([
            "Set",
            "Verdict",
            "Puzzles",
            "Repair listed",
            "Listed first",
            "Median ms",
            "Worst ms",
        ]);
        for set in SETS {
            let puzzles = self.data.read(&format!("speed/{set}.txt"))?;
            let mut groups: [Group; 3] = Default::default();
            for index in random.permutation(puzzles.len()).into_iter().take(PUZZLES) {
                let mistyped = mistype(&puzzles[index], &mut random)?;
                let timed = || {
                    let (start, found) =
                        (Instant::now(), Solutions::new(&mistyped).tally(2, Control::NONE));
                    let diagnosis = diagnose(&mistyped, &found, DEFAULT_LIMIT, Control::NONE);
                    (start.elapsed().as_secs_f64() * 1e3, found.count, diagnosis)
                };
                // The better of two, so that the worst is a puzzle's and not the scheduler's.
                let ((once, ..), (again, count, diagnosis)) = (timed(), timed());
                let mut repairs = diagnosis.fixes.iter().map(|fix| fix.apply(mistyped.givens()));
                let place = repairs.position(|givens| givens == *puzzles[index].givens());
                let group = &mut groups[count as usize];
                group.milliseconds.push(once.min(again));
                group.listed += usize::from(place.is_some());
                group.first += usize::from(place == Some(0));
            }
            for (verdict, Group { milliseconds, listed, first }) in
                ["none", "unique", "multiple"].into_iter().zip(groups)
            {
                let Some(worst) = milliseconds.iter().copied().reduce(f64::max) else { continue };
                let share = |count: usize| {
                    format!("{:.1}%", 100.0 * count as f64 / milliseconds.len() as f64)
                };
                let [listed, first] = [listed, first]
                    .map(|count| if verdict == "unique" { String::new() } else { share(count) });
                let count = milliseconds.len().to_string();
                print_row([
                    set.to_owned(),
                    verdict.to_owned(),
                    count,
                    listed,
                    first,
                    figure(median(&milliseconds)),
                    figure(worst),
                ]);
            }
        }
        Ok(())
    }
}
