use std::{fmt, ops::BitOr, str::FromStr};

use crate::{Family, LogicError, Technique, technique::Ladder};

const WORDS: usize = Technique::ALL.len().div_ceil(64);

/// A set of techniques. It parses from names of techniques and families, with commas between.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TechniqueSet([u64; WORDS]);

impl TechniqueSet {
    /// No technique.
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The techniques of the default method: all but those of the other methods.
    pub const STANDARD: Self = {
        let mut set = Self::EMPTY;
        let mut index = 0;
        while index < Technique::ALL.len() {
            if !matches!(
                Technique::ALL[index].family(),
                Family::Pencil | Family::Eppstein | Family::Explainer
            ) {
                set = set.with(Technique::ALL[index]);
            }
            index += 1;
        }
        set
    };

    /// The deductions of a variant's clues.
    pub const RULES: Self = {
        let mut set = Self::EMPTY;
        let mut index = 0;
        while index < Technique::ALL.len() {
            if matches!(Technique::ALL[index].family(), Family::Rules) {
                set = set.with(Technique::ALL[index]);
            }
            index += 1;
        }
        set
    };

    pub(crate) const fn union(mut self, other: Self) -> Self {
        let mut word = 0;
        while word < WORDS {
            self.0[word] |= other.0[word];
            word += 1;
        }
        self
    }

    /// These techniques.
    pub const fn of(techniques: &[Technique]) -> Self {
        match techniques {
            [] => Self::EMPTY,
            [first, rest @ ..] => Self::of(rest).with(*first),
        }
    }

    /// This set and one more.
    pub const fn with(mut self, technique: Technique) -> Self {
        self.0[technique as usize / 64] |= 1 << (technique as usize % 64);
        self
    }

    /// Whether it holds `technique`.
    #[inline]
    pub const fn contains(self, technique: Technique) -> bool {
        self.0[technique as usize / 64] >> (technique as usize % 64) & 1 == 1
    }

    /// Those that hold however many solutions a puzzle has.
    pub fn without_uniqueness(self) -> Self {
        self.iter().filter(|technique| !technique.assumes_uniqueness()).collect()
    }

    /// Whether they are all tried to the full before `technique` is. Then a path that may use it
    /// too is the same up to where they run out.
    pub fn is_tried_before(self, technique: Technique) -> bool {
        let rungs = Ladder::<2>::RUNGS.iter().map(|rung| rung.techniques);
        rungs.skip_while(|own| !own.contains(technique)).all(|own| !own.meets(self))
    }

    /// Its techniques, from the simplest.
    pub fn iter(self) -> impl Iterator<Item = Technique> {
        Technique::ALL.iter().copied().filter(move |&technique| self.contains(technique))
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        (0..WORDS).any(|word| self.0[word] & other.0[word] != 0)
    }
}

impl BitOr for TechniqueSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl FromIterator<Technique> for TechniqueSet {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Self {
        techniques.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl FromStr for TechniqueSet {
    type Err = LogicError;

    fn from_str(names: &str) -> Result<Self, LogicError> {
        names.split(',').map(str::trim).try_fold(Self::EMPTY, |set, name| {
            let all = Technique::ALL.iter().copied();
            match all.filter(|each| each.family().name() == name).collect() {
                Self::EMPTY => Ok(set.with(name.parse()?)),
                family => Ok(set | family),
            }
        })
    }
}

impl fmt::Debug for TechniqueSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_means_one_technique() {
        for &technique in Technique::ALL {
            assert_eq!(technique.name().parse(), Ok(TechniqueSet::of(&[technique])));
        }
    }

    #[test]
    fn families_and_techniques_mix_and_a_slip_gets_a_suggestion() {
        use Technique::*;
        let expected = TechniqueSet::of(&[FullHouse, HiddenSingle, NakedSingle, XWing]);
        assert_eq!("singles, x-wing".parse(), Ok(expected));
        let error = "singles,swordfihs".parse::<TechniqueSet>().unwrap_err();
        assert!(error.to_string().contains("`swordfish`"), "{error}");
    }
}
