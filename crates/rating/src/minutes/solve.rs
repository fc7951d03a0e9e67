//! The record of a solve, and its price in minutes.

use kagiru_model::Cell;

use super::stall::{Need, Stall};

/// The amount of each kind of work: making moves, looking for them, writing pencil marks, and
/// looking ahead at a stall.
pub type Effort = [f64; 4];

/// The seconds for one unit of each, as `cargo benchmark minutes` fits them.
pub const SECONDS: Effort = [3.05, 0.892, 2.64, 2.41];

/// Is added to the attention on offer: before a lone naked single is seen, some harder move will do.
const OTHER_MOVES: u32 = 2;

/// One look over the grid, and the moves that come of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Round {
    pub blanks: u32,
    /// The values that are still to be placed somewhere.
    pub open_values: u32,
    /// The singles and routine deductions on offer.
    pub moves: u32,
    /// What they draw between them.
    pub attention: u32,
    /// The deductions that were made, and the cells that were filled.
    pub deductions: u32,
    pub filled: u32,
    pub stall: Option<Stall>,
}

/// How the player solved a puzzle.
#[derive(Clone, Debug, Default)]
pub struct Solve {
    pub(super) rounds: Vec<Round>,
    /// In the order in which they were filled.
    pub(super) cells: Vec<Cell>,
    /// The most blanks that a search covers. Of overlapping grids, a player looks at one at a time.
    pub(super) widest_search: u32,
}

/// A part of a solve, which ends when some cells are filled.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    /// The blank cells at its start.
    pub blanks: u32,
    /// The moves on offer then.
    pub moves: u32,
    /// The time that it takes.
    pub minutes: f64,
    /// If the player stalls, the hardest thing that it takes to go on.
    pub need: Option<Need>,
    /// The cells that it fills, in row order.
    pub cells: Vec<Cell>,
}

impl Solve {
    /// The time that it takes.
    pub fn minutes(&self) -> f64 {
        minutes(self.effort())
    }

    /// The work behind that.
    pub fn effort(&self) -> Effort {
        self.efforts().fold([0.0; 4], |sum, own| std::array::from_fn(|kind| sum[kind] + own[kind]))
    }

    /// Where the time goes.
    pub fn stages(&self) -> Vec<Stage> {
        let mut stages = Vec::<Stage>::new();
        let mut cells = self.cells.iter();
        for (round, effort) in self.rounds.iter().zip(self.efforts()) {
            let Round { blanks, moves, .. } = *round;
            let new = Stage { blanks, moves, minutes: 0.0, need: None, cells: Vec::new() };
            let mut stage = stages.pop_if(|last| last.cells.is_empty()).unwrap_or(new);
            stage.minutes += minutes(effort);
            stage.need = stage.need.max(round.stall.map(|stall| stall.need));
            stage.cells.extend(cells.by_ref().take(round.filled as usize));
            stage.cells.sort_unstable();
            stages.push(stage);
        }
        stages
    }

    /// That of each round.
    fn efforts(&self) -> impl Iterator<Item = Effort> {
        let mut unmarked = self.rounds.first().map_or(0, |first| first.blanks);
        self.rounds.iter().map(move |round| {
            let moves = f64::from(round.filled + round.deductions);
            let Some(Stall { need, depth }) = round.stall else {
                let searched = round.blanks.min(self.widest_search) * round.open_values;
                let search = f64::from(searched) / f64::from(round.attention + OTHER_MOVES);
                return [moves, moves * search, 0.0, 0.0];
            };
            let marks = if need == Need::Clue { 0 } else { std::mem::take(&mut unmarked) };
            [moves, 0.0, marks.into(), f64::from((u32::from(depth) + 1) * round.open_values)]
        })
    }
}

fn minutes(effort: Effort) -> f64 {
    effort.iter().zip(SECONDS).map(|(amount, seconds)| amount * seconds).sum::<f64>() / 60.0
}
