//! Houses that follow from the others.
//!
//! `k` disjoint houses hold each value `k` times. If `k - 1` other disjoint houses lie within them,
//! the cells that are left hold each value once. So three rows of a Windoku, less their two windows,
//! are a house.

use crate::{Cell, Layout, ones};

/// Some houses of a [`Family`], by their places in it.
type Members = u128;

/// Houses that share no cell, such as the rows.
struct Family {
    houses: Vec<Vec<Cell>>,
    /// The place of the house that holds each cell.
    house_of: Vec<Option<u8>>,
}

/// The houses that a layout lacks, each with its cells in order.
pub(crate) fn implied_houses(layout: &Layout) -> Vec<Vec<Cell>> {
    if layout.plain_shape().is_some() {
        return Vec::new();
    }
    let mut houses = Vec::from_iter(layout.houses().iter().map(|house| house.cells.clone()));
    houses.iter_mut().for_each(|cells| cells.sort_unstable());
    let stated = houses.len();
    // A second pass finds a Windoku's last house, which is what the first ones leave of the board.
    for _ in 0..2 {
        let known = houses.len();
        let families = families(&houses, layout.board().cell_count());
        for (index, outer) in families.iter().enumerate() {
            let others = families.iter().enumerate().filter(|&(other, _)| other != index);
            for cells in others.flat_map(|(_, inner)| remainders(outer, inner)) {
                if houses.len() < 2 * stated && !houses.contains(&cells) {
                    houses.push(cells);
                }
            }
        }
        if houses.len() == known {
            break;
        }
    }
    houses.split_off(stated)
}

/// Puts each house into the first family that has room for it.
fn families(houses: &[Vec<Cell>], cell_count: usize) -> Vec<Family> {
    // Any more are too small to imply much, and each pair of them takes time.
    const MOST_FAMILIES: usize = 12;
    let mut families: Vec<Family> = Vec::new();
    for house in houses {
        let has_room = |family: &Family| {
            family.houses.len() < Members::BITS as usize
                && house.iter().all(|cell| family.house_of[cell.index()].is_none())
        };
        let index = families.iter().position(has_room).unwrap_or(families.len());
        if index == families.len() && index < MOST_FAMILIES {
            families.push(Family { houses: Vec::new(), house_of: vec![None; cell_count] });
        }
        if let Some(Family { houses, house_of }) = families.get_mut(index) {
            house.iter().for_each(|cell| house_of[cell.index()] = Some(houses.len() as u8));
            houses.push(house.clone());
        }
    }
    families
}

/// What is left of some houses of `outer` without one fewer of `inner`.
fn remainders(outer: &Family, inner: &Family) -> Vec<Vec<Cell>> {
    let span = |house: &Vec<Cell>| {
        house
            .iter()
            .try_fold(0, |span: Members, cell| Some(span | 1 << outer.house_of[cell.index()]?))
    };
    let spans = Vec::from_iter(inner.houses.iter().map(span));
    let mut unions = Vec::new();
    // Each span grows by the one that adds least to it, which on a jigsaw gives the runs of lines.
    for &start in spans.iter().flatten() {
        let mut next = Some(start);
        while let Some(union) = next.filter(|union| !unions.contains(union)) {
            unions.push(union);
            let larger = spans.iter().flatten().map(|span| union | span).filter(|&u| u != union);
            next = larger.min_by_key(|larger| larger.count_ones());
        }
    }
    let remainder = |union: Members| {
        let is_within = |span: &Option<Members>| span.is_some_and(|span| span & !union == 0);
        let count = spans.iter().filter(|span| is_within(span)).count();
        (count + 1 == union.count_ones() as usize).then(|| {
            let is_covered = |cell: &Cell| {
                inner.house_of[cell.index()].is_some_and(|h| is_within(&spans[usize::from(h)]))
            };
            let cells = ones(union).flat_map(|house| outer.houses[house].iter().copied());
            let mut cells = Vec::from_iter(cells.filter(|cell| !is_covered(cell)));
            cells.sort_unstable();
            cells
        })
    };
    unions.into_iter().filter_map(remainder).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Boxes, Rule, Setup, Shape};

    fn implied(layout: &Layout) -> Vec<Vec<usize>> {
        let indices = |cells: Vec<Cell>| cells.into_iter().map(Cell::index).collect();
        implied_houses(layout).into_iter().map(indices).collect()
    }

    #[test]
    fn windows_imply_the_rest_of_their_lattice() {
        for (side, count) in [(3, 5), (4, 7), (5, 9)] {
            let shape = Shape::new(side, side).unwrap();
            assert_eq!(implied(&Layout::sudoku(shape, vec![Rule::Windoku]).unwrap()).len(), count);
        }
        let houses = implied(&Layout::sudoku(Shape::CLASSIC, vec![Rule::Windoku]).unwrap());
        assert!(houses.contains(&vec![9, 13, 17, 18, 22, 26, 27, 31, 35]));
        assert!(houses.contains(&vec![0, 4, 8, 36, 40, 44, 72, 76, 80]));
    }

    #[test]
    fn two_rows_around_a_region_imply_a_house() {
        let labels = vec![1, 0, 0, 2, 1, 0, 0, 2, 1, 3, 3, 2, 1, 3, 3, 2];
        let setup = Setup::square(4, Boxes::Irregular(labels), Vec::new()).unwrap();
        assert!(implied(&Layout::new(setup).unwrap()).contains(&vec![0, 3, 4, 7]));
    }

    #[test]
    fn diagonals_imply_none() {
        assert!(implied(&Layout::sudoku(Shape::CLASSIC, vec![Rule::Diagonal]).unwrap()).is_empty());
    }
}
