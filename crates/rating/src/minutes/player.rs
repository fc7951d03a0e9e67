//! The simulated player, who fills in each single once it has been on offer for long enough.

use std::sync::Arc;

use kagiru_logic::Rulebook;
use kagiru_model::{Cell, Control, Layout, Puzzle, Stopped};

use super::{
    clues::{Clues, ROUTINE},
    pointing::{Pointing, is_box},
    position::{Position, Single},
    solve::{Round, Solve},
    stall::Lookahead,
};

/// The attention that a single draws in each round, by where it shows. Those of one cell add up,
/// and the cell is filled when it has had as much as a box gives at once.
const IN_BOX: u32 = 12;
const AFTER_POINTING: u32 = 4;
const IN_LINE: u32 = 3;
const NAKED: u32 = 1;

/// A blank cell that has a single.
#[derive(Clone, Copy, Default)]
struct Offer {
    value: usize,
    /// The attention that it draws in a round, and that it has had.
    draws: u32,
    has_had: u32,
    is_after_pointing: bool,
}

/// Solves puzzles as a typical player does, and keeps its buffers from one to the next.
///
/// The caller has proved each puzzle unique. Any other gets a figure that means nothing.
pub struct Player {
    layout: Arc<Layout>,
    /// What a hidden single draws, for each house.
    hidden_draws: Vec<u32>,
    /// For each cell, whether it is in a clue, where a player writes the candidates early.
    is_in_clue: Vec<bool>,
    clues: Option<Clues>,
    position: Position,
    pointing: Pointing,
    lookahead: Lookahead,
    /// By cell.
    offers: Vec<Offer>,
    /// The cells that have one.
    on_offer: Vec<usize>,
    solve: Solve,
}

impl Player {
    /// A player for puzzles on `layout`.
    pub fn new(layout: &Arc<Layout>) -> Self {
        let draws = |house| if is_box(house) { IN_BOX } else { IN_LINE };
        let mut is_in_clue = vec![false; layout.board().cell_count()];
        for constraint in layout.constraints() {
            let is_clue = layout.setup().rules[constraint.source].is_clue();
            constraint.cells.iter().for_each(|cell| is_in_clue[cell.index()] |= is_clue);
        }
        Self {
            layout: layout.clone(),
            hidden_draws: layout.houses().iter().map(draws).collect(),
            is_in_clue,
            clues: Rulebook::new(layout).map(Clues::new),
            position: Position::default(),
            pointing: Pointing::new(layout),
            lookahead: Lookahead::default(),
            offers: Vec::new(),
            on_offer: Vec::new(),
            solve: Solve {
                widest_search: layout.values().count().pow(2) as u32,
                ..Solve::default()
            },
        }
    }

    /// Solves a puzzle from its clues. One on another layout sets the player up for that.
    pub fn solve(&mut self, puzzle: &Puzzle, control: Control<'_>) -> Result<&Solve, Stopped> {
        if puzzle.layout() != &self.layout {
            *self = Self::new(puzzle.layout());
        }
        self.position.load(&self.layout, puzzle.givens().codes(), |cell| puzzle.allowed(cell));
        self.play(puzzle.marks_are_givens(), control)
    }

    /// The layout that it is set up for.
    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// [`Self::solve`] for the codes of a grid on the player's layout.
    pub fn solve_givens(&mut self, givens: &[u8], control: Control<'_>) -> Result<&Solve, Stopped> {
        let all = self.layout.values().all();
        self.position.load(&self.layout, givens, |_| all);
        self.play(false, control)
    }

    fn play(&mut self, has_marks: bool, control: Control<'_>) -> Result<&Solve, Stopped> {
        self.lookahead.solution = None;
        self.offers.clear();
        self.offers.resize(self.position.codes.len(), Offer::default());
        self.on_offer.clear();
        self.solve.rounds.clear();
        self.solve.cells.clear();
        while self.position.blanks > 0 && !self.position.is_broken {
            control.poll()?;
            self.notice_singles(has_marks);
            let Self { layout, position, clues, lookahead, .. } = self;
            let blanks = position.blanks as u32;
            let open_values = position.open_values().count_ones();
            let deductions = match clues {
                Some(clues) => clues.deduce(layout, position, ROUTINE, control)?,
                None => 0,
            };
            let mut round = Round {
                blanks,
                open_values,
                moves: self.on_offer.len() as u32 + deductions,
                attention: self.on_offer.iter().map(|&cell| self.offers[cell].draws).sum::<u32>()
                    + deductions * IN_BOX,
                deductions,
                filled: 0,
                stall: None,
            };
            if round.moves > 0 {
                self.fill_singles(deductions > 0);
                round.filled = blanks - self.position.blanks as u32;
            } else {
                let deductions = &mut round.deductions;
                round.stall =
                    lookahead.eliminate(layout, position, clues.as_mut(), deductions, control)?;
                position.is_broken |= round.stall.is_none();
            }
            self.solve.rounds.push(round);
        }
        Ok(&self.solve)
    }

    fn notice_singles(&mut self, has_marks: bool) {
        let Self { position, offers, on_offer, .. } = self;
        let mut add = |offer: &mut Offer, cell, value, draws| {
            if offer.draws == 0 {
                on_offer.push(cell);
            }
            offer.value = value;
            offer.draws += draws;
        };
        for Single { cell, value, house } in position.singles.drain(..) {
            let draws = match house {
                Some(house) => self.hidden_draws[house as usize],
                None if has_marks || self.is_in_clue[cell] => IN_BOX,
                None => NAKED,
            };
            if position.codes[cell] == 0 {
                add(&mut offers[cell], cell, value, draws);
            }
        }
        self.pointing.find(position, |cell, value| {
            if !std::mem::replace(&mut offers[cell].is_after_pointing, true) {
                add(&mut offers[cell], cell, value, AFTER_POINTING);
            }
        });
    }

    /// Fills the cells that have had enough attention. Unless something else has happened in this
    /// round, it lasts until there is one.
    fn fill_singles(&mut self, has_progress: bool) {
        let Self { layout, position, offers, solve, .. } = self;
        let wait = |offer: Offer| (IN_BOX - offer.has_had).div_ceil(offer.draws);
        let waits = self.on_offer.iter().map(|&cell| wait(offers[cell]));
        let length = if has_progress { 1 } else { waits.min().unwrap_or(1) };
        self.on_offer.retain(|&cell| {
            let offer = &mut offers[cell];
            offer.has_had += length * offer.draws;
            if offer.has_had < IN_BOX {
                return true;
            }
            if position.has(cell, offer.value) {
                position.place(layout, cell, offer.value);
                solve.cells.push(Cell::new(cell));
            } else {
                position.is_broken = true;
            }
            false
        });
    }
}
