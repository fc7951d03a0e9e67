//! Steps marked on a grid, for a terminal. Markers carry the meaning, so that it survives without
//! colour.

use kagiru_format::{Decoration, draw_numbered, draw_texts};
use kagiru_logic::{Markup, Mistake, Path, Sketch, Step, Trail};
use kagiru_model::{Cell, Puzzle};

use crate::reply::Reply;

/// The ANSI codes of [`Trail::COLOURS`].
const INKS: [u8; Trail::COLOURS.len()] = [31, 34, 32, 35, 36, 33];

fn styled(code: u8) -> Option<(String, String)> {
    Some((format!("\x1b[{code}m"), "\x1b[0m".to_owned()))
}

fn marked(code: u8, open: char, close: char) -> Decoration {
    Decoration { ansi: styled(code), markers: Some((open, close)) }
}

fn ink(trail: Option<Trail>) -> Option<(String, String)> {
    styled(INKS[trail?.path.checked_sub(1)? % INKS.len()])
}

fn bold_if(is_bold: bool) -> Decoration {
    Decoration { ansi: styled(1).filter(|_| is_bold), markers: None }
}

/// A line in the colour of its step's search path.
pub fn coloured(line: String, step: &Step) -> String {
    ink(step.trail).map_or_else(|| line.clone(), |(on, off)| format!("{on}{line}{off}"))
}

/// The position, with the step's pattern marked on it.
pub fn draw_step(puzzle: &Puzzle, step: &Step, reply: &mut Reply<'_, '_>) {
    let (markup, sketch) = (Markup::new(puzzle), Sketch::of(step, puzzle.layout()));
    let is_changed =
        |cell| step.placements.iter().chain(&step.eliminations).any(|c| c.cell == cell);
    let decorate = |cell| {
        if is_changed(cell) {
            marked(31, '>', '<')
        } else if sketch.accents.contains(&cell) {
            marked(34, '{', '}')
        } else if sketch.cells.contains(&cell) {
            marked(32, '[', ']')
        } else {
            bold_if(markup.grid().get(cell).is_some())
        }
    };
    // A single needs no candidates, and those of a large board do not fit a terminal.
    let shows_candidates = !step.eliminations.is_empty()
        && puzzle.symbols().count() <= 9
        && puzzle.symbols().are_characters();
    let text = |cell| match markup.grid().get(cell) {
        Some(value) => puzzle.symbols().symbol(value).to_owned(),
        None if shows_candidates => {
            markup.candidates(cell).into_iter().map(|v| puzzle.symbols().symbol(v)).collect()
        }
        None => ".".to_owned(),
    };
    reply.text().extend(draw_texts(puzzle, &text, &decorate).as_bytes());
    let legend = [
        (
            sketch.cells.iter().any(|cell| !is_changed(*cell) && !sketch.accents.contains(cell)),
            "[ ] the pattern   ",
        ),
        (sketch.accents.iter().any(|&cell| !is_changed(cell)), "{ } its special cells   "),
        (true, "> < what changes"),
    ];
    reply.line(
        legend.into_iter().filter_map(|(is_used, key)| is_used.then_some(key)).collect::<String>(),
    );
}

pub fn draw_mistakes(puzzle: &Puzzle, mistakes: &[Mistake], reply: &mut Reply<'_, '_>) {
    let decorate = |cell| match mistakes.iter().any(|mistake| mistake.cell() == cell) {
        true => marked(31, '>', '<'),
        false => bold_if(puzzle.givens().get(cell).is_some()),
    };
    reply.text().extend(draw_numbered(puzzle, Markup::new(puzzle).grid(), &decorate).as_bytes());
}

/// The grid at the end of a path, with each placement in the colour of its search path.
pub fn draw_paths(puzzle: &Puzzle, path: &Path, reply: &mut Reply<'_, '_>) {
    let mut trails = vec![None; path.grid.cell_count()];
    for step in &path.steps {
        step.placements.iter().for_each(|placement| trails[placement.cell.index()] = step.trail);
    }
    let decorate = |cell: Cell| match ink(trails[cell.index()]) {
        None => bold_if(puzzle.givens().get(cell).is_some()),
        ansi => Decoration { ansi, markers: None },
    };
    reply.text().extend(draw_numbered(puzzle, &path.grid, &decorate).as_bytes());
}
