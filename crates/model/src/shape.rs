use std::{fmt, str::FromStr};

use crate::{MAX_SIDE, ModelError};

/// The rows and columns of a box: `3x3` makes a 9x9 grid and `2x3` a 6x6 one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rows: u8,
    columns: u8,
}

impl Shape {
    /// The box of the 9x9 grid.
    pub const CLASSIC: Self = Self { rows: 3, columns: 3 };

    /// A box of `rows` by `columns` cells.
    pub fn new(rows: usize, columns: usize) -> Result<Self, ModelError> {
        match rows.saturating_mul(columns) {
            1..=MAX_SIDE => Ok(Self { rows: rows as u8, columns: columns as u8 }),
            side => Err(ModelError::Side(side)),
        }
    }

    /// The squarest box of `side` cells that is no taller than wide. A prime gives a single row.
    pub fn squarest(side: usize) -> Result<Self, ModelError> {
        let mut heights = (1..=side.min(MAX_SIDE).isqrt()).rev();
        let rows = heights.find(|&rows| side.is_multiple_of(rows)).unwrap_or(1);
        Self::new(rows, side / rows)
    }

    /// The height of a box.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The width of a box.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The number of cells in a box, which is the side of its square grid.
    pub const fn side(self) -> usize {
        self.rows() * self.columns()
    }

    /// Whether a box is as tall as it is wide.
    pub const fn is_square(self) -> bool {
        self.rows == self.columns
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Shape {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        let numbers = text.split_once(['x', 'X', '×']).and_then(|(rows, columns)| {
            Some((rows.trim().parse().ok()?, columns.trim().parse().ok()?))
        });
        let (rows, columns) = numbers.ok_or_else(|| ModelError::ShapeSyntax(text.to_owned()))?;
        Self::new(rows, columns).map_err(|error| match Self::squarest(rows) {
            Ok(meant) if rows == columns => ModelError::GridAsBox { meant },
            _ => error,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_squarest_box_is_no_taller_than_wide() {
        let shapes =
            [4, 6, 7, 8, 12, 60, 64].map(|side| Shape::squarest(side).unwrap().to_string());
        assert_eq!(shapes, ["2x2", "2x3", "1x7", "2x4", "3x4", "6x10", "8x8"]);
    }

    #[test]
    fn sizes_past_the_limit_are_refused() {
        assert_eq!("9x9".parse::<Shape>(), Err(ModelError::GridAsBox { meant: Shape::CLASSIC }));
        assert_eq!("9x8".parse::<Shape>(), Err(ModelError::Side(72)));
        assert_eq!("0x3".parse::<Shape>(), Err(ModelError::Side(0)));
        assert_eq!(Shape::squarest(0), Err(ModelError::Side(0)));
        assert_eq!(Shape::squarest(65), Err(ModelError::Side(65)));
        assert!("4294967296x4294967296".parse::<Shape>().is_err());
        assert!(matches!("nine".parse::<Shape>(), Err(ModelError::ShapeSyntax(_))));
    }
}
