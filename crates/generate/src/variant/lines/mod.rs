//! Thermometers and arrows that are spread over the board, share no cell and do not cross.

mod motif;

use kagiru_model::{Board, Cell, Control, Layout, Random, Rule, Setup, Stopped};

use self::motif::{Motif, corners, distance};
use super::{Lean, Variant, answers::Answers};
use crate::{Order, fit};

#[derive(Clone)]
pub(super) struct Lines<'o> {
    order: &'o Order,
    pub motifs: Vec<Motif>,
}

impl<'o> Lines<'o> {
    /// None so far.
    pub fn new(order: &'o Order) -> Self {
        Self { order, motifs: Vec::new() }
    }

    pub fn kinds(&self) -> impl Iterator<Item = Variant> + Clone + use<'o> {
        self.order.variants.iter().copied().filter(|variant| variant.is_line())
    }

    pub fn has_every_kind(&self) -> bool {
        self.kinds().all(|kind| self.motifs.iter().any(|motif| motif.kind == kind))
    }

    pub fn merit(&self) -> usize {
        self.motifs.iter().map(|motif| motif.merit * motif.paths.len()).sum()
    }

    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        self.motifs.iter().flat_map(Motif::rules)
    }

    pub fn clear_around(&mut self, board: Board, near: Cell) {
        self.motifs.retain(|motif| motif.cells().all(|cell| distance(board, cell, near) > 1));
    }

    /// Drops the lines that a grid breaks, and adds the best that it allows, of each kind in turn.
    pub fn fill(&mut self, answers: &Answers, lean: Lean, random: &mut Random) {
        const WHIM: usize = 12;
        self.motifs.retain_mut(|motif| motif.turn_to(answers));
        let mut sheet = Sheet::new(answers.board);
        self.motifs.iter().for_each(|motif| sheet.draw(motif));
        let pool = |kind| {
            let all = Motif::all(answers, kind, self.order.symmetry).into_iter();
            Vec::from_iter(all.map(|motif| (motif, random.below(WHIM))))
        };
        let mut pools: Vec<_> = self.kinds().map(pool).collect();
        while pools.iter().any(|pool| !pool.is_empty()) && !sheet.is_full(lean) {
            for pool in &mut pools {
                pool.retain(|(motif, _)| sheet.has_room(motif));
                let best =
                    pool.iter().max_by_key(|(motif, whim)| sheet.appeal(motif) + *whim as isize);
                if let Some((best, _)) = best {
                    sheet.draw(best);
                    self.motifs.push(best.clone());
                }
            }
        }
    }

    /// Draws lines first, and changes the grid to suit them. A random grid has too few long lines
    /// that also hold at their images.
    pub fn plant(
        &mut self,
        base: &Layout,
        answers: &mut Answers,
        lean: Lean,
        random: &mut Random,
        control: Control<'_>,
    ) -> Result<(), Stopped> {
        const SKETCHES: usize = 48;
        const DEAD_ENDS: usize = 150;
        let (board, mut sheet) = (answers.board, Sheet::new(answers.board));
        let domains = vec![answers.values.all(); board.cell_count()];
        for kind in self.kinds().cycle().take(board.cell_count() / 3) {
            if sheet.is_full(lean) {
                break;
            }
            let longest =
                answers.values.count().min(9) * if kind == Variant::Arrow { 4 } else { 6 } / 9;
            let length = longest - random.below(longest.min(3));
            let sketches = (0..SKETCHES)
                .filter_map(|_| Motif::random(board, kind, self.order.symmetry, length, random));
            let fitting = sketches.filter(|motif| sheet.has_room(motif));
            let Some(motif) = fitting.take(4).max_by_key(|motif| sheet.appeal(motif)) else {
                continue;
            };
            let mut rules = base.setup().rules.clone();
            rules.extend(self.rules().chain(motif.rules()));
            let layout = Layout::new(Setup { rules, ..base.setup().clone() });
            let layout = layout.expect("a line has no more cells than there are values");
            if let Some(grid) = fit::grid(&layout, &domains, DEAD_ENDS, random, control)? {
                answers.grid = grid;
                sheet.draw(&motif);
                self.motifs.push(motif);
            }
        }
        Ok(())
    }
}

/// What has been drawn so far.
struct Sheet {
    board: Board,
    covered: usize,
    is_taken: Vec<bool>,
    is_crossed: Vec<bool>,
    /// For each cell, how many of its neighbours are taken.
    crowding: Vec<usize>,
}

impl Sheet {
    fn new(board: Board) -> Self {
        Self {
            board,
            covered: 0,
            is_taken: vec![false; board.cell_count()],
            is_crossed: vec![false; board.height() * board.width()],
            crowding: vec![0; board.cell_count()],
        }
    }

    fn is_full(&self, lean: Lean) -> bool {
        let percent = match lean {
            Lean::Easier => 70,
            Lean::Neither => 55,
            Lean::Harder => 45,
        };
        100 * self.covered >= percent * self.board.cell_count()
    }

    fn has_room(&self, motif: &Motif) -> bool {
        let mut corners = motif.paths.iter().flat_map(|path| corners(self.board, path));
        motif.cells().all(|cell| !self.is_taken[cell.index()])
            && corners.all(|corner| !self.is_crossed[corner])
    }

    /// Its merit, less something for standing close to other lines.
    fn appeal(&self, motif: &Motif) -> isize {
        let crowding: usize = motif.paths[0].iter().map(|cell| self.crowding[cell.index()]).sum();
        4 * motif.merit as isize - 2 * crowding as isize
    }

    fn draw(&mut self, motif: &Motif) {
        let board = self.board;
        let corners = motif.paths.iter().flat_map(|path| corners(board, path));
        corners.for_each(|corner| self.is_crossed[corner] = true);
        for cell in motif.cells() {
            (self.is_taken[cell.index()], self.covered) = (true, self.covered + 1);
            board.neighbours(cell).for_each(|next| self.crowding[next.index()] += 1);
        }
    }
}
