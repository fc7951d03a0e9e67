//! Draws a puzzle.

mod options;

use kagiru_model::Puzzle;

use crate::{Item, Paint, Rect, Role, Scene, Spot, Stroke, TextStyle};
pub use options::{Caption, Detail, Drawing, Notes};

/// The side of a cell in a puzzle's scene.
pub const CELL: f32 = 64.0;

/// Draws a puzzle.
pub fn draw(puzzle: &Puzzle, drawing: &Drawing<'_>) -> Scene {
    let (board, setup, mut scene) = (puzzle.board(), puzzle.layout().setup(), Scene::default());
    let mut boxes = std::collections::BTreeMap::new();
    for cell in board.cells() {
        let (x, y) = (board.column(cell) as f32 * CELL, board.row(cell) as f32 * CELL);
        let rect = Rect::new(x, y, CELL, CELL);
        scene.cells.push(Spot { name: board.name(cell).to_string(), rect });
        scene.push(Item::rect(Role::GridLine, rect).stroked(Stroke::new(Paint::GRID_LINE, 1.0)));
        boxes.entry(setup.box_of(cell)).and_modify(|all| *all = rect.union(*all)).or_insert(rect);
        let style = TextStyle::new(40.0);
        let entry =
            puzzle.entries().into_iter().chain(drawing.solution).find_map(|grid| grid.get(cell));
        let (role, value, style) = match (puzzle.givens().get(cell), entry) {
            (Some(value), _) => (Role::Given, value, style.bold().painted(Paint::GIVEN)),
            (_, Some(value)) => (Role::Entry, value, style.painted(Paint::ENTRY)),
            _ => continue,
        };
        scene.push(Item::label(role, rect.centre(), puzzle.symbols().symbol(value), style));
    }
    for rect in boxes.into_values() {
        scene.push(Item::rect(Role::BoxLine, rect).stroked(Stroke::new(Paint::BOX_LINE, 3.0)));
    }
    scene.crop(scene.board().unwrap_or_default().grown(4.0));
    scene
}
