use kagiru_logic::{Method, Plan, Technique, TechniqueSet};
use kagiru_model::{Control, Grid, Puzzle, Stopped};

/// What Eppstein's solver makes of a puzzle, without its optional 2-SAT rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Eppstein {
    /// The rules that it used.
    pub rules: TechniqueSet,
    /// Whether they fill the grid.
    pub is_finished: bool,
}

impl Eppstein {
    /// His names from the easiest, each with its highest score.
    pub const LEVELS: [(&str, u32); 6] = [
        ("easy", 0),
        ("moderate", 5),
        ("tricky", 9),
        ("difficult", 17),
        ("evil", 33),
        ("fiendish", u32::MAX),
    ];

    /// His name for a puzzle that the rules do not finish.
    pub const IMPOSSIBLE: &str = "impossible";

    /// The rules that assume uniqueness take part only if the `solution` is given.
    pub fn of(
        puzzle: &Puzzle,
        solution: Option<&Grid>,
        control: Control<'_>,
    ) -> Result<Self, Stopped> {
        let (mut plan, mut rules) = (Plan::new(Method::Eppstein), TechniqueSet::EMPTY);
        plan.techniques =
            plan.techniques.iter().filter(|&rule| rule != Technique::TwoSat).collect();
        let grid = super::follow(&plan, puzzle, solution, control, |step| {
            rules = rules.with(step.technique);
        })?;
        Ok(Self { rules, is_finished: grid.is_full() })
    }

    /// The sum of 2^level - 1 over the rules used, if they finish. Reading the constraints of a
    /// variant is none of his rules, and adds nothing.
    pub fn score(self) -> Option<u32> {
        let levels = self.rules.iter().filter_map(Technique::level);
        self.is_finished.then(|| levels.map(|level| (1 << level) - 1).sum())
    }

    /// His name for the score.
    pub fn level(self) -> &'static str {
        let level = |score| Self::LEVELS.into_iter().find(|&(_, highest)| score <= highest);
        self.score().and_then(level).map_or(Self::IMPOSSIBLE, |(name, _)| name)
    }
}
