use std::{fmt, ops::RangeInclusive};

use crate::Score;

/// A band of scores, with a name that a publisher can print.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Up to 1.5: hidden singles.
    Easy,
    /// Up to 2.8: naked singles and locked candidates.
    Medium,
    /// Up to 4.4: subsets, fish and wings.
    Hard,
    /// Up to 7.9: uniqueness and chains.
    Expert,
    /// Up to 9.9: forcing chains and nets.
    Fiendish,
    /// Above that: nested nets.
    Extreme,
}

impl Level {
    /// From the easiest.
    pub const ALL: [Self; 6] =
        [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Fiendish, Self::Extreme];

    /// The level of a score.
    pub fn of(score: Score) -> Self {
        Self::ALL.into_iter().find(|level| level.scores().contains(&score)).unwrap_or(Self::Extreme)
    }

    /// The scores of this level.
    pub const fn scores(self) -> RangeInclusive<Score> {
        let (lowest, highest) = match self {
            Self::Easy => (0, 15),
            Self::Medium => (16, 28),
            Self::Hard => (29, 44),
            Self::Expert => (45, 79),
            Self::Fiendish => (80, 99),
            Self::Extreme => (100, u8::MAX),
        };
        Score::from_tenths(lowest)..=Score::from_tenths(highest)
    }

    /// From one to six.
    pub const fn stars(self) -> u8 {
        self as u8 + 1
    }

    /// Its name in options and output.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Fiendish => "fiendish",
            Self::Extreme => "extreme",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
