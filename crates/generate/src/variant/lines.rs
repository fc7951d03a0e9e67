//! Thermometers and arrows, as a setter would draw them: long, with few bends, and apart.

use kagiru_model::{
    Board, Cell, PatternSymmetry, Random, Rule,
    clue::{Arrow, Thermometer},
};

use super::{Lean, Variant, design::Answers};
use crate::orbits::images;

const SHORTEST: usize = 3;
const LONGEST: usize = 7;

/// What the bends of one line may cost together.
const MOST_BENDS: usize = 3;

/// The king's moves, clockwise from the top. Those at odd places are diagonal.
const STEPS: [(isize, isize); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

/// A line from its bulb or circle, and its images under the symmetry.
#[derive(Clone)]
pub(super) struct Motif {
    pub kind: Variant,
    paths: Vec<Vec<Cell>>,
    /// How good it looks and how much it tells.
    pub merit: usize,
}

impl Motif {
    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        self.paths.iter().map(|path| match self.kind {
            Variant::Arrow => Rule::Arrow(Arrow { circle: vec![path[0]], cells: path[1..].into() }),
            _ => Rule::Thermometer(Thermometer { cells: path.clone() }),
        })
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.paths.iter().flatten().copied()
    }
}

/// Lines of each of these kinds in turn, which share no cell and do not cross.
pub(super) fn lay_out(
    answers: &Answers,
    kinds: &[Variant],
    symmetry: Option<PatternSymmetry>,
    lean: Lean,
    random: &mut Random,
) -> Vec<Motif> {
    // A grid has too few lines that fit in four or eight places at once.
    let symmetry = symmetry.map(|symmetry| match symmetry {
        PatternSymmetry::Rotate90 | PatternSymmetry::Dihedral => PatternSymmetry::Rotate180,
        other => other,
    });
    let board = answers.board;
    let mut pools: Vec<_> = kinds.iter().map(|&kind| motifs(answers, kind, symmetry)).collect();
    pools.iter_mut().for_each(|pool| random.shuffle(pool));
    let percent = match lean {
        Lean::Easier => 75,
        Lean::Neither => 58,
        Lean::Harder => 45,
    };
    let (mut sheet, mut chosen) = (Sheet::new(board), Vec::new());
    while pools.iter().any(|pool| !pool.is_empty())
        && 100 * sheet.covered < percent * board.cell_count()
    {
        for pool in &mut pools {
            pool.retain(|motif| motif.paths.iter().all(|path| sheet.has_room(path)));
            let appeal = |motif: &&Motif| {
                let crowding: usize = motif.cells().map(|cell| sheet.crowding[cell.index()]).sum();
                (4 * motif.merit as isize - crowding as isize) / motif.paths.len() as isize
            };
            if let Some(best) = pool.iter().max_by_key(appeal) {
                best.paths.iter().for_each(|path| sheet.draw(path));
                chosen.push(best.clone());
            }
        }
    }
    chosen
}

/// Every well-shaped line that the grid allows, together with its image.
fn motifs(answers: &Answers, kind: Variant, symmetry: Option<PatternSymmetry>) -> Vec<Motif> {
    let (board, mut found) = (answers.board, Vec::new());
    let mut keep = |path: &[Cell], bends: usize| {
        let mut paths = images(board, symmetry, path);
        paths.retain(|image| !image.iter().rev().eq(path));
        for image in &mut paths[1..] {
            if fit(answers, kind, image) != Fit::Whole {
                image.reverse();
            }
            if fit(answers, kind, image) != Fit::Whole || meet(board, path, image) {
                return;
            }
        }
        let merit = paths.len() * (3 * path.len() - bends - 4);
        found.push(Motif { kind, paths, merit });
    };
    for start in board.cells() {
        extend(answers, kind, &mut vec![start], None, 0, &mut keep);
    }
    found
}

/// Passes each whole line that starts with `path` to `keep`, with the cost of its bends.
fn extend(
    answers: &Answers,
    kind: Variant,
    path: &mut Vec<Cell>,
    heading: Option<usize>,
    bends: usize,
    keep: &mut dyn FnMut(&[Cell], usize),
) {
    let (board, last) = (answers.board, path[path.len() - 1]);
    for (way, &(down, right)) in STEPS.iter().enumerate() {
        let bend = match heading.map_or(0, |heading| (8 + way - heading) % 8) {
            0 => 0,
            1 | 7 => 1,
            2 | 6 => 1 + way % 2,
            _ => continue,
        };
        let is_affordable = bends + bend <= MOST_BENDS;
        let Some(next) = board.offset(last, down, right).filter(|_| is_affordable) else {
            continue;
        };
        path.push(next);
        let fit = fit(answers, kind, path);
        // A line that comes back beside itself is hard to follow.
        let earlier = &path[..path.len().saturating_sub(3)];
        if fit != Fit::Broken && earlier.iter().all(|&cell| distance(board, cell, next) > 1) {
            if fit == Fit::Whole && path.len() >= SHORTEST {
                keep(path, bends + bend);
            }
            if path.len() < LONGEST {
                extend(answers, kind, path, Some(way), bends + bend, keep);
            }
        }
        path.pop();
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Broken,
    Unfinished,
    Whole,
}

fn fit(answers: &Answers, kind: Variant, path: &[Cell]) -> Fit {
    match kind {
        Variant::Arrow => match answers.sum(&path[1..]).cmp(&answers.at(path[0])) {
            std::cmp::Ordering::Less => Fit::Unfinished,
            std::cmp::Ordering::Equal => Fit::Whole,
            std::cmp::Ordering::Greater => Fit::Broken,
        },
        _ if path.is_sorted_by(|&a, &b| answers.at(a) < answers.at(b)) => Fit::Whole,
        _ => Fit::Broken,
    }
}

/// In king's moves.
fn distance(board: Board, a: Cell, b: Cell) -> usize {
    board.row(a).abs_diff(board.row(b)).max(board.column(a).abs_diff(board.column(b)))
}

/// The corners that a line's diagonal steps pass through, each as the place to its top left.
fn corners(board: Board, path: &[Cell]) -> impl Iterator<Item = usize> {
    path.windows(2).filter_map(move |step| {
        let [(r1, c1), (r2, c2)] = [step[0], step[1]].map(|c| (board.row(c), board.column(c)));
        (r1 != r2 && c1 != c2).then(|| r1.min(r2) * board.width() + c1.min(c2))
    })
}

fn meet(board: Board, one: &[Cell], other: &[Cell]) -> bool {
    one.iter().any(|cell| other.contains(cell))
        || corners(board, one).any(|corner| corners(board, other).any(|own| own == corner))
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

    fn has_room(&self, path: &[Cell]) -> bool {
        path.iter().all(|cell| !self.is_taken[cell.index()])
            && corners(self.board, path).all(|corner| !self.is_crossed[corner])
    }

    fn draw(&mut self, path: &[Cell]) {
        self.covered += path.len();
        corners(self.board, path).for_each(|corner| self.is_crossed[corner] = true);
        for &cell in path {
            self.is_taken[cell.index()] = true;
            self.board.neighbours(cell).for_each(|next| self.crowding[next.index()] += 2);
        }
    }
}
