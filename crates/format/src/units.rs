//! Regions and groups of cells, which other formats list where the model has names and shapes.

use std::collections::BTreeMap;

use kagiru_model::{Board, Boxes, Cell, Layout, Puzzle, Rule, Setup, Shape, UnitKind};

use crate::{ReadError, options::number_labels};

/// The box or region of each cell, numbered as they first appear.
pub(crate) fn labels(boxes: &Boxes, side: usize) -> Option<Vec<u16>> {
    let of_shape = |shape: Shape| {
        let label = |i: usize| i / side / shape.rows() * shape.rows() + i % side / shape.columns();
        (0..side * side).map(|index| label(index) as u16).collect()
    };
    match boxes {
        Boxes::None => None,
        Boxes::Regular(shape) => Some(of_shape(*shape)),
        Boxes::Irregular(labels) => Some(labels.clone()),
    }
}

/// The plainest boxes that are these regions.
pub(crate) fn boxes<T: PartialEq>(regions: &[T], side: usize) -> Result<Boxes, ReadError> {
    let regions =
        number_labels(regions).ok_or_else(|| ReadError::new("there are too many regions"))?;
    let shapes = (1..=side).filter(|&rows| side.is_multiple_of(rows));
    let mut shapes = shapes.filter_map(|rows| Shape::new(rows, side / rows).ok());
    Ok(
        match shapes.find(|&shape| labels(&Boxes::Regular(shape), side).as_ref() == Some(&regions))
        {
            Some(shape) if shape.rows() == 1 || shape.columns() == 1 => Boxes::None,
            Some(shape) => Boxes::Regular(shape),
            None => Boxes::Irregular(regions),
        },
    )
}

/// As [`boxes`], on a board that need not be square.
pub(crate) fn boxes_on<T: PartialEq>(regions: &[T], board: Board) -> Result<Boxes, ReadError> {
    let labels =
        number_labels(regions).ok_or_else(|| ReadError::new("there are too many regions"))?;
    let is_plain =
        board.height() == board.width() && labels.iter().max() == Some(&(board.width() as u16 - 1));
    if is_plain { boxes(regions, board.width()) } else { Ok(Boxes::Irregular(labels)) }
}

/// The cells that have each label, in the order of the labels.
pub(crate) fn sort_cells<T: Ord>(
    board: Board,
    label: impl Fn(Cell) -> Option<T>,
) -> Vec<Vec<Cell>> {
    let mut sorted = BTreeMap::<T, Vec<Cell>>::new();
    for (label, cell) in board.cells().filter_map(|cell| Some((label(cell)?, cell))) {
        sorted.entry(label).or_default().push(cell);
    }
    sorted.into_values().collect()
}

/// Gives each cell of a square the first cell that it can reach without crossing a wall.
pub(crate) fn flood(side: usize, is_wall: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let mut labels = vec![usize::MAX; side * side];
    for first in 0..labels.len() {
        let mut open = vec![first];
        while let Some(cell) = open.pop() {
            if labels[cell] != usize::MAX {
                continue;
            }
            labels[cell] = first;
            let (row, column) = (cell / side, cell % side);
            let neighbours = [
                (column > 0).then(|| cell - 1),
                (row > 0).then(|| cell - side),
                (column + 1 < side).then_some(cell + 1),
                (row + 1 < side).then_some(cell + side),
            ];
            let is_open = |&other: &usize| !is_wall(cell.min(other), cell.max(other));
            open.extend(neighbours.into_iter().flatten().filter(is_open));
        }
    }
    labels
}

/// The cells of a long diagonal, from the top left or else from the top right.
pub(crate) fn diagonal(side: usize, is_falling: bool) -> Vec<Cell> {
    let column = |row| if is_falling { row } else { side - 1 - row };
    (0..side).map(|row| Cell::new(row * side + column(row))).collect()
}

/// The cells of each unit of these kinds.
pub(crate) fn of_kinds(puzzle: &Puzzle, kinds: &[UnitKind]) -> Vec<Vec<Cell>> {
    let units = puzzle.layout().units().iter().filter(|unit| kinds.contains(&unit.kind));
    units.map(|unit| unit.cells.to_vec()).collect()
}

/// The rules that say that the cells of each group differ, by name where the groups have one.
pub(crate) fn name_groups(mut groups: Vec<Vec<Cell>>, boxes: &Boxes, side: usize) -> Vec<Rule> {
    let sorted = |cells: &[Cell]| cells.iter().copied().collect::<std::collections::BTreeSet<_>>();
    let mut rules = Vec::new();
    let named = [
        (Rule::Diagonal, UnitKind::Diagonal),
        (Rule::Windoku, UnitKind::Window),
        (Rule::DisjointGroups, UnitKind::DisjointGroup),
    ];
    for (rule, kind) in named {
        if !groups.iter().any(|group| group.len() == side) {
            break;
        }
        let setup = Setup::square(side, boxes.clone(), vec![rule.clone()]);
        let Ok(layout) = setup.and_then(Layout::new) else { continue };
        let units = layout.units().iter().filter(|unit| unit.kind == kind);
        let units: Vec<_> = units.map(|unit| sorted(&unit.cells)).collect();
        if !units.is_empty()
            && units.iter().all(|unit| groups.iter().any(|group| sorted(group) == *unit))
        {
            groups.retain(|group| !units.contains(&sorted(group)));
            rules.push(rule);
        }
    }
    rules.extend(groups.into_iter().map(Rule::Group));
    rules
}
