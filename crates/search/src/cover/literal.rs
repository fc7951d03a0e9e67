use std::ops::Not;

/// A candidate that singles left open, numbered from 0.
pub(super) type Variable = usize;

/// A variable or its negation: the candidate is placed, or it is removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(pub u32);

impl Literal {
    pub fn placed(variable: Variable) -> Self {
        Self(2 * variable as u32)
    }

    pub fn removed(variable: Variable) -> Self {
        !Self::placed(variable)
    }

    pub fn variable(self) -> Variable {
        self.index() / 2
    }

    pub fn is_placement(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
