//! Reads 9x9 puzzles from an array where it lies, a chunk at a time.

use std::ops::{BitOr, Range, Shr};

use kagiru_model::ClassicGrid;
use numpy::{
    PyReadonlyArray3,
    ndarray::{ArrayView3, ArrayViewMut3, Axis, Zip},
};
use pyo3::prelude::*;

/// An array of shape (n, 9, 9). Python views every integer type as the unsigned one of its width
/// in this machine's byte order, in which a negative number is out of range too.
#[derive(FromPyObject)]
pub enum Array<'py> {
    U8(PyReadonlyArray3<'py, u8>),
    U64(PyReadonlyArray3<'py, u64>),
    U32(PyReadonlyArray3<'py, u32>),
    U16(PyReadonlyArray3<'py, u16>),
}

/// Puts some of the puzzles in a buffer, and tells whether all their cells are digits.
pub type Loader<'a> = Box<dyn Fn(Range<usize>, &mut Vec<ClassicGrid>) -> bool + Send + Sync + 'a>;

impl Array<'_> {
    /// If the bytes `are_swapped`, a digit lies in the highest one.
    pub fn loader(&self, are_swapped: bool) -> Loader<'_> {
        match self {
            Self::U8(array) => loader(array.as_array(), are_swapped),
            Self::U16(array) => loader(array.as_array(), are_swapped),
            Self::U32(array) => loader(array.as_array(), are_swapped),
            Self::U64(array) => loader(array.as_array(), are_swapped),
        }
    }
}

fn loader<T>(array: ArrayView3<'_, T>, are_swapped: bool) -> Loader<'_>
where
    T: Copy + Default + Sync + Into<u64> + BitOr<Output = T> + Shr<usize, Output = T>,
{
    Box::new(move |rows, grids| {
        let shift = if are_swapped { 8 * (size_of::<T>() - 1) } else { 0 };
        let chunk = array.slice_axis(Axis(0), rows.into());
        grids.resize(chunk.len() / 81, [0; 81]);
        let digits = grids.as_flattened_mut();
        // The cells are checked together afterwards, so that these loops vectorise.
        let mut bits = T::default();
        let mut narrow = |digit: &mut u8, &cell: &T| {
            bits = bits | cell;
            *digit = (cell >> shift).into() as u8;
        };
        match chunk.as_slice() {
            Some(cells) => digits.iter_mut().zip(cells).for_each(|(to, from)| narrow(to, from)),
            None => {
                let shaped = ArrayViewMut3::from_shape(chunk.dim(), &mut *digits);
                Zip::from(shaped.expect("a puzzle has 81 cells")).and(chunk).for_each(narrow);
            }
        }
        let highest = digits.iter().fold(0, |highest, &digit| digit.max(highest));
        bits.into() & !(0xff << shift) == 0 && highest <= 9
    })
}
