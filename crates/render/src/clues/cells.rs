//! Clues that sit within single cells.

use kagiru_model::{Cell, Rule, clue};

use super::{IsDrawn, has_namesake};
use crate::{
    CELL, Item, Layer, Paint, Path, Point, Rect, Role, Stroke, TextStyle, grid::Canvas,
    metrics::size_to_fit, shapes::chevron, words,
};

pub(super) fn add(canvas: &mut Canvas<'_>, rule: &Rule) -> IsDrawn {
    match rule {
        // A grey shape would pass for a bulb, or be lost in one.
        Rule::Odd(clue::Odd { cell }) | Rule::Even(clue::Even { cell })
            if is_on_thermometer(canvas, *cell) =>
        {
            canvas.tag(*cell, rule.name())
        }
        Rule::Odd(odd) => {
            let disc = Item::circle(Role::CellClue, canvas.centre(odd.cell), 0.38 * CELL);
            canvas.push(disc.filled(Paint::SHAPE));
        }
        Rule::Even(even) => {
            let square = Rect::around(canvas.centre(even.cell), 0.72 * CELL, 0.72 * CELL);
            canvas.push(Item::rect(Role::CellClue, square).filled(Paint::SHAPE));
        }
        Rule::Minimum(minimum) => extreme(canvas, &minimum.cells, -1.0),
        Rule::Maximum(maximum) => extreme(canvas, &maximum.cells, 1.0),
        Rule::CountingCircles(circles) => {
            let letter = has_namesake(canvas, rule).then(|| canvas.next_letter());
            for &cell in &circles.cells {
                let circle = Item::circle(Role::CellClue, canvas.centre(cell), 0.38 * CELL);
                canvas.push(circle.stroked(Stroke::round(Paint::SOFT_INK, 2.6).dashed(0.01, 5.08)));
                letter.iter().for_each(|letter| canvas.tag(cell, letter));
            }
        }
        Rule::RowIndexing(row) => indexers(canvas, &row.cells, "↕", Paint::UNIT_TINT),
        Rule::ColumnIndexing(column) => indexers(canvas, &column.cells, "↔", Paint::MISTAKE_TINT),
        Rule::BoxIndexing(own) => indexers(canvas, &own.cells, "□", Paint::COVER_TINT),
        Rule::Candidates(clue::Candidates { cell, numbers }) if numbers.len() <= 9 => {
            let text = format!("({})", words::values(canvas, numbers).join(" "));
            let style = TextStyle::new(size_to_fit(&text, 11.0, CELL - 8.0)).bold();
            let at = canvas.centre(*cell) + Point::new(0.0, CELL / 2.0 - 8.0);
            canvas.push(Item::label(Role::CellClue, at, text, style).on(Layer::Text));
        }
        _ => return false,
    }
    true
}

fn is_on_thermometer(canvas: &Canvas<'_>, cell: Cell) -> bool {
    canvas.puzzle.layout().setup().rules.iter().any(|rule| match rule {
        Rule::Thermometer(clue::Thermometer { cells })
        | Rule::SlowThermometer(clue::SlowThermometer { cells }) => cells.contains(&cell),
        _ => false,
    })
}

/// Tints the cells, with a sign towards each neighbour that points at the smaller of the two.
fn extreme(canvas: &mut Canvas<'_>, cells: &[Cell], outwards: f32) {
    let mut signs = Path::default();
    for &cell in cells {
        canvas.tint(Role::Region, cell, Paint::SHADE);
        for other in canvas.board.neighbours(cell).filter(|other| !cells.contains(other)) {
            let way = canvas.centre(cell).towards(canvas.centre(other));
            let tip = canvas.centre(cell) + way * (CELL / 2.0 - 7.0 + 2.5 * outwards);
            signs = signs.line(chevron(tip, way * outwards, 5.0, 7.0));
        }
    }
    canvas.push(Item::path(Role::CellClue, signs).stroked(Stroke::round(Paint::INK, 1.6)));
}

fn indexers(canvas: &mut Canvas<'_>, cells: &[Cell], sign: &str, paint: Paint) {
    for &cell in cells {
        canvas.tint(Role::Region, cell, paint);
        canvas.tag(cell, sign);
    }
}
