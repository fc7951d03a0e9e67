//! The sliced search against the reference solver.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use kagiru_model::{
    Board, Boxes, Control, Grid, Layout, Puzzle, Random, Rule, Setup, Threads, ValueRange, Work,
};
use kagiru_simd::Backend;
use kagiru_testing::{random_clue, reference::Reference};

use super::{Lanes, Sliced, lanes::transpose};
use crate::{
    Effort,
    cdcl::Outcome,
    network::{dfs::Dfs, plan::Plan, portfolio::Backtracking},
};

#[test]
fn a_transposition_swaps_rows_and_bits() {
    let mut random = Random::new(1);
    let before: [Lanes; 64] = std::array::from_fn(|_| Lanes([0; 4].map(|_| random.bits())));
    let mut after = before;
    transpose(&mut after);
    for (row, lane) in (0..64).flat_map(|row| (0..256).map(move |lane| (row, lane))) {
        assert_eq!(before[row].has(lane), after[lane % 64].has(lane / 64 * 64 + row));
    }
}

/// Lends one more thread to each piece of work, and counts how often that is taken.
#[derive(Default)]
struct SecondThread(AtomicUsize);

impl Threads for SecondThread {
    fn run(&self, work: Work<'_>) {
        std::thread::scope(|scope| {
            work(&|| {
                self.0.fetch_add(1, Relaxed);
                scope.spawn(|| work(&|| false));
                true
            });
        });
    }
}

/// Lists the solutions a round at a time, with four workers and an early check for a restart.
fn list(plan: &Plan, backend: Backend, control: Control<'_>) -> Option<Vec<Grid>> {
    let dfs = Dfs::new(plan).filter(|dfs| !dfs.open_positions().is_empty())?;
    let mut search = Sliced::new(plan, &dfs)?;
    (search.backend, search.steps, search.next_restart_check) = (backend, 5000, 5002);
    let mut found = Vec::new();
    loop {
        match search.advance(&mut 1, &mut Effort::unlimited(control)).unwrap() {
            Outcome::Exhausted => return Some(found),
            Outcome::Solved => {
                found.push(search.solution());
                assert!(search.has_passed(&search.solution()));
            }
            Outcome::Paused => {}
        }
    }
}

#[test]
fn every_kind_of_clue_has_the_solutions_of_its_plain_check_in_one_order() {
    let mut random = Random::new(2);
    let backends = Vec::from_iter(Backend::available());
    let threads = SecondThread::default();
    let mut compared = 0;
    for (height, width, first, count, shape) in [
        (4, 4, 1, 4, "2x2"),
        (4, 4, 0, 4, ""),
        (2, 3, 1, 5, ""),
        (2, 2, 1, 9, ""),
        (1, 4, 0, 9, ""),
    ] {
        let bare = Setup {
            board: Board::new(height, width).unwrap(),
            values: ValueRange::new(first, count).unwrap(),
            boxes: shape.parse().map_or(Boxes::None, Boxes::Regular),
            rules: Vec::new(),
        };
        let empty = Puzzle::empty(Layout::new(bare.clone()).unwrap());
        let mut grids = Reference::new(&bare).solutions(&empty, usize::MAX);
        grids.sort();
        for kind in Rule::KINDS.iter().flat_map(|kind| [kind; 2]) {
            let other = &Rule::KINDS[random.below(Rule::KINDS.len())];
            let clues = [kind, other].into_iter().take(1 + random.below(2));
            let rules = clues.filter_map(|kind| random_clue(kind, &bare, &mut random)).collect();
            let Ok(layout) = Layout::new(Setup { rules, ..bare.clone() }) else { continue };
            let setup = layout.setup();
            if setup.grid_corners().is_some() {
                continue;
            }
            let plan = Plan::new(&layout, vec![bare.values.all(); height * width], &[]);
            let Some(mut listed) = list(&plan, backends[0], Control::NONE) else { continue };
            let control = Control::NONE.with_threads(&threads);
            let again = list(&plan, backends[compared % backends.len()], control);
            assert!(again.as_ref() == Some(&listed), "{setup:?}");
            listed.sort();
            let keeps = |grid: &&Grid| !setup.rules.iter().any(|rule| rule.is_broken(setup, grid));
            assert!(listed.iter().eq(grids.iter().filter(keeps)), "{setup:?}");
            compared += 1;
        }
    }
    let started = threads.0.into_inner();
    assert!(compared > 300 && started > 20, "{compared} {started}");
}
