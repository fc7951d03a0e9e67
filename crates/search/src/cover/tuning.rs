//! The heuristics of clause learning, in two sets.

#[derive(Clone, Copy)]
pub(super) struct Tuning {
    /// The conflicts in the shortest run between restarts.
    pub luby_unit: u32,
    /// The learnt clauses that are kept, as a multiple of the square root of the conflicts so far.
    pub clauses_kept: usize,
    /// Slower than SAT solvers use: a hard grid has one hard core, and the search should stay on it.
    pub decay: f32,
    /// How many variables' worth of sorting a conflict pays for.
    pub sorted_per_conflict: usize,
    /// Whether a decision prefers a variable in small sets, whose removal also has consequences.
    pub prefers_small_sets: bool,
    /// So many removals in a learnt clause are replaced by the placement that implied them. That
    /// makes it shorter, but weaker.
    pub removals_replaced: u8,
    /// Whether a clause is judged by its length, in place of its LBD.
    pub judges_by_length: bool,
}

impl Tuning {
    /// For a search with a seed or a budget. Generated puzzles depend on its exact course, so
    /// these must not change.
    pub const FROZEN: Self = Self {
        luby_unit: 100,
        clauses_kept: 25,
        decay: 0.996,
        sorted_per_conflict: 48,
        prefers_small_sets: false,
        removals_replaced: 1,
        judges_by_length: false,
    };

    /// For any other. It takes a third fewer conflicts on hard 25x25 grids.
    pub const FASTEST: Self = Self {
        luby_unit: 300,
        clauses_kept: 16,
        decay: 0.999,
        sorted_per_conflict: 20,
        prefers_small_sets: true,
        removals_replaced: 2,
        judges_by_length: true,
    };
}
