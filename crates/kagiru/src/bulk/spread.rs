//! Lends free threads to the search of one puzzle.

use std::{
    sync::atomic::{AtomicIsize, Ordering::Relaxed},
    thread::{self, Scope},
};

use kagiru_model::{Threads, Work};

/// The threads that no long search is using. Searches that run side by side share them, and each
/// has its caller's thread in any case, so the number can dip below 0.
#[derive(Debug)]
pub struct Helpers(AtomicIsize);

impl Helpers {
    /// So many that the searches have `threads` in all.
    pub fn for_threads(threads: usize) -> Self {
        let threads = if cfg!(feature = "parallel") { threads.min(1024) } else { 1 };
        Self(AtomicIsize::new(threads as isize))
    }

    /// Does `work` on a thread that is taken already, and then frees that.
    fn work<'s>(&'s self, work: Work<'s>, scope: &'s Scope<'s, '_>) {
        work(&|| self.add_thread(work, scope));
        self.0.fetch_add(1, Relaxed);
    }

    fn add_thread<'s>(&'s self, work: Work<'s>, scope: &'s Scope<'s, '_>) -> bool {
        // If the system has no thread to give, that one stays taken, and is not asked for again.
        cfg!(feature = "parallel")
            && self.0.fetch_update(Relaxed, Relaxed, |free| (free > 0).then(|| free - 1)).is_ok()
            && thread::Builder::new().spawn_scoped(scope, move || self.work(work, scope)).is_ok()
    }
}

impl Threads for Helpers {
    fn run(&self, work: Work<'_>) {
        self.0.fetch_sub(1, Relaxed);
        thread::scope(|scope| self.work(work, scope));
    }
}

#[cfg(test)]
mod tests {
    use kagiru_model::{Control, Layout, Puzzle, Random, Shape};
    use kagiru_search::{Effort, Engine, Found, Settings, Solutions, allowed_values};

    use super::*;

    const SPARSE: &str =
        "...........3.......7..9.....5...7.......457.....1...3...1....68..85...1..9....4..";

    fn tally(puzzle: &Puzzle, limit: u64, threads: &dyn Threads) -> Found {
        Solutions::new(puzzle).tally(limit, Control::NONE.with_threads(threads))
    }

    #[test]
    fn a_long_count_is_the_same_one_by_one_on_lanes_and_on_threads() {
        let puzzle = SPARSE.parse::<crate::Puzzle>().unwrap();
        let count = puzzle.solutions().count() as u64;
        assert!(count > 100_000, "{count}");
        for helpers in [1, 2, 5].map(Helpers::for_threads) {
            let free = helpers.0.load(Relaxed);
            for limit in [5000, count - 1, count, u64::MAX] {
                let found = tally(&puzzle.0, limit, &helpers);
                assert_eq!((found.count, found.stopped), (count.min(limit), false));
            }
            assert_eq!(helpers.0.load(Relaxed), free);
        }
    }

    /// A random grid, with some `percent` of its cells given.
    fn random_puzzle(shape: Shape, percent: usize, seed: u64) -> Puzzle {
        let empty = Puzzle::empty(Layout::sudoku(shape, vec![]).unwrap());
        let settings = Settings { seed: Some(seed), ..Settings::default() };
        let mut engine =
            Engine::with_settings(empty.layout().clone(), allowed_values(&empty), settings);
        assert_eq!(engine.advance(&mut Effort::unlimited(Control::NONE)), Ok(true));
        let (grid, mut random) = (engine.solution(), Random::new(seed));
        let givens = grid.iter().map(|value| value.filter(|_| random.below(100) < percent));
        empty.with_givens(givens.collect()).unwrap()
    }

    /// Counts the threads that are started.
    struct Counted(Helpers, AtomicIsize);

    impl Threads for Counted {
        fn run(&self, work: Work<'_>) {
            self.0.run(&|add_thread| {
                work(&|| {
                    let is_added = add_thread();
                    self.1.fetch_add(is_added.into(), Relaxed);
                    is_added
                })
            });
        }
    }

    #[test]
    fn a_hard_grid_has_the_same_first_solution_on_any_threads() {
        let mut spread = 0;
        for seed in 0..8 {
            let puzzle = random_puzzle(Shape::new(5, 5).unwrap(), 45, seed);
            let mut listing = Solutions::new(&puzzle);
            assert_eq!(listing.advance(Control::NONE), Ok(true));
            let expected = Found { count: 1, first: Some(listing.solution()), stopped: false };
            assert!(puzzle.accepts(&listing.solution()));
            for threads in [2, 5] {
                let threads = Counted(Helpers::for_threads(threads), AtomicIsize::new(0));
                assert_eq!(tally(&puzzle, 1, &threads), expected, "{seed}");
                spread += usize::from(threads.1.into_inner() > 0);
            }
        }
        assert!(spread >= 4 || !cfg!(feature = "parallel"), "{spread}");
    }

    #[test]
    fn the_general_engine_counts_and_stops_on_threads() {
        let empty = Puzzle::empty(Layout::sudoku(Shape::new(2, 3).unwrap(), vec![]).unwrap());
        let codes = Vec::from_iter((1..=36).map(|code| if code <= 6 { code } else { 0 }));
        let puzzle = empty.with_givens(kagiru_model::Grid::from_codes(&codes)).unwrap();
        let threads = Counted(Helpers::for_threads(3), AtomicIsize::new(0));
        // `Solutions` would give so small a board to the table kernel.
        let count = |puzzle: &Puzzle, limit, control: Control<'_>| {
            let engine = Engine::new(puzzle.layout().clone(), allowed_values(puzzle));
            engine.count(limit, u64::MAX, control.with_threads(&threads))
        };
        assert_eq!(count(&puzzle, u64::MAX, Control::NONE), Ok(Some(28_200_960 / 720)));
        assert_eq!(count(&puzzle, 20_000, Control::NONE), Ok(Some(20_000)));

        let polls = AtomicIsize::new(0);
        let is_late = || polls.fetch_add(1, Relaxed) > 20_000;
        assert!(count(&empty, u64::MAX, Control::stop_when(&is_late)).is_err());
        assert_eq!(threads.0.0.into_inner(), Helpers::for_threads(3).0.into_inner());
        assert!(threads.1.into_inner() > 0 || !cfg!(feature = "parallel"));
    }
}
