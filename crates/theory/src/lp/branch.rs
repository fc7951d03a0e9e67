//! Branch and bound. A branch is dropped only on a proof, so a slip of the solver costs only time.

use kagiru_model::{Control, Grid, Puzzle, Stopped, Value};
use kagiru_search::Found;

use super::{
    certificate,
    programme::Programme,
    reduced::Reduced,
    simplex::{Optimum, TOLERANCE, away_from, maximise},
};

/// Finds a solution and, if it `proves` uniqueness, looks for a second. Also returns the number
/// of times that it branched.
pub fn solve(puzzle: &Puzzle, proves: bool, control: Control<'_>) -> (Found, u64) {
    let programme = Programme::new(puzzle);
    let pending = vec![programme.fixed.clone()];
    let mut tree = Tree { programme, pending, first: None, count: 0, branches: 0 };
    let mut stopped = false;
    while tree.count <= u64::from(proves)
        && !stopped
        && let Some(fixed) = tree.pending.pop()
    {
        stopped = tree.visit(fixed, control).is_err();
    }
    let first = tree.first.as_ref().map(|ones| tree.grid(ones));
    (Found { count: tree.count, first, stopped }, tree.branches)
}

struct Tree {
    programme: Programme,
    /// What each branch that is still to be visited fixes.
    pending: Vec<Vec<Option<bool>>>,
    /// The variables of the first solution.
    first: Option<Vec<bool>>,
    count: u64,
    branches: u64,
}

impl Tree {
    fn visit(&mut self, fixed: Vec<Option<bool>>, control: Control<'_>) -> Result<(), Stopped> {
        control.poll()?;
        let Some(reduced) = Reduced::new(&self.programme, fixed) else { return Ok(()) };
        if reduced.open.is_empty() {
            self.offer(&reduced, Vec::new());
            return Ok(());
        }
        let known: Option<Vec<bool>> =
            self.first.as_ref().map(|ones| reduced.open.iter().map(|&v| ones[v]).collect());
        let gains = known.as_deref().map_or_else(|| vec![0.0; reduced.open.len()], away_from);
        let Some(optimum) = maximise(&reduced, &gains, control)? else {
            if !certificate::is_empty(&reduced, control)? {
                self.branch(reduced, 0);
            }
            return Ok(());
        };
        if let Some(ones) = optimum.rounded() {
            if self.offer(&reduced, ones.clone()) {
                // The branch may hold another.
                self.pending.push(reduced.fixed);
                return Ok(());
            }
            if self.first == Some(reduced.expand(ones.clone(), |is_one| is_one))
                && certificate::is_only(&reduced, &ones, &optimum.duals)
            {
                return Ok(());
            }
        }
        self.branch(reduced, heaviest_fraction(&optimum));
        Ok(())
    }

    /// Counts a point if it is a new solution, and returns whether it was.
    fn offer(&mut self, reduced: &Reduced, open: Vec<bool>) -> bool {
        let ones = reduced.expand(open, |is_one| is_one);
        let grid = self.grid(&ones);
        let is_new = self.programme.puzzle.accepts(&grid)
            && self.first.as_ref().is_none_or(|first| self.grid(first) != grid);
        if is_new {
            self.count += 1;
            self.first.get_or_insert(ones);
        }
        is_new
    }

    fn branch(&mut self, Reduced { mut fixed, open, .. }: Reduced, place: usize) {
        self.branches += 1;
        for is_one in [false, true] {
            fixed[open[place]] = Some(is_one);
            self.pending.push(fixed.clone());
        }
    }

    fn grid(&self, ones: &[bool]) -> Grid {
        let cells = ones.chunks(self.programme.value_count());
        let value = |ones: &[bool]| ones.iter().position(|&is_one| is_one).map(Value::new);
        cells.take(self.programme.puzzle.board().cell_count()).map(value).collect()
    }
}

/// The variable that is nearest to 1 without being there.
fn heaviest_fraction(optimum: &Optimum) -> usize {
    let fractions =
        optimum.values.iter().enumerate().filter(|&(_, &value)| value < 1.0 - TOLERANCE);
    fractions.max_by(|a, b| a.1.total_cmp(b.1)).map_or(0, |(place, _)| place)
}
