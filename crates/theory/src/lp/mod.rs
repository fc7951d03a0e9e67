//! A puzzle as a linear programme: a variable from 0 to 1 for each cell and value.
//!
//! A floating-point simplex method only makes suggestions here. A point is worked out again in
//! rationals, and a claim that there is no point, or no other, is proved in integers.

mod branch;
mod certificate;
mod elimination;
mod export;
mod point;
mod programme;
mod reduced;
mod relaxation;
mod simplex;
mod sums;

pub use num_rational::BigRational;

pub use self::{
    branch::solve,
    point::{Membership, Point, approximate},
    programme::Programme,
    relaxation::Relaxation,
};
