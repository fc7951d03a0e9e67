//! Clues made of other clues.

use super::prelude::*;
use crate::Rule;

fn require_clues(rules: &[Rule]) -> Result<(), Needs> {
    require(rules.iter().all(Rule::is_clue), "clues inside it, not rules of the whole board")
}

record! {
    /// At least one of the rules holds.
    Or { rules: Vec<Rule> }
}

impl Definition for Or {
    fn holds(&self, view: View<'_>) -> Option<bool> {
        Some(self.rules.iter().any(|rule| !rule.is_broken(view.setup, view.grid)))
    }

    fn lower(&self, demands: &mut Demands<'_>) -> Result<(), Needs> {
        require_clues(&self.rules)?;
        demands.any(&self.rules, |demands, rule| rule.lower(demands))
    }
}

record! {
    /// All of the rules hold.
    And { rules: Vec<Rule> }
}

impl Definition for And {
    fn holds(&self, view: View<'_>) -> Option<bool> {
        Some(self.rules.iter().all(|rule| !rule.is_broken(view.setup, view.grid)))
    }

    fn lower(&self, demands: &mut Demands<'_>) -> Result<(), Needs> {
        require_clues(&self.rules)?;
        self.rules.iter().try_for_each(|rule| rule.lower(demands))
    }
}
