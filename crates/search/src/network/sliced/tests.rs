//! The sliced search against the reference solver.

use kagiru_model::{Board, Boxes, Control, Grid, Layout, Puzzle, Random, Rule, Setup, ValueRange};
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

/// Lists the solutions a step at a time, with early restarts and a few splits. Returns the number of
/// splits too.
fn list(plan: &Plan, backend: Backend) -> Option<(Vec<Grid>, usize)> {
    let dfs = Dfs::new(plan).filter(|dfs| !dfs.open_positions().is_empty())?;
    let mut search = Sliced::new(plan, &dfs)?;
    (search.backend, search.next_restart_check) = (backend, 2);
    let mut parts: Vec<Box<dyn Backtracking>> = vec![search];
    let (mut found, mut splits) = (Vec::new(), 0);
    while let Some(mut part) = parts.pop() {
        match part.advance(&mut 1, &mut Effort::unlimited(Control::NONE)).unwrap() {
            Outcome::Exhausted => continue,
            Outcome::Solved => {
                found.push(part.solution());
                assert!(part.has_passed(&part.solution()));
            }
            Outcome::Paused if splits < 3 => {
                let other = part.split(plan);
                splits += usize::from(other.is_some());
                parts.extend(other);
            }
            Outcome::Paused => {}
        }
        parts.push(part);
    }
    found.sort();
    Some((found, splits))
}

#[test]
fn every_kind_of_clue_has_the_solutions_of_its_plain_check() {
    let mut random = Random::new(2);
    let backends = Vec::from_iter(Backend::available());
    let (mut compared, mut splits) = (0, 0);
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
            let Some(listed) = list(&plan, backends[compared % backends.len()]) else { continue };
            let keeps = |grid: &&Grid| !setup.rules.iter().any(|rule| rule.is_broken(setup, grid));
            assert!(listed.0.iter().eq(grids.iter().filter(keeps)), "{setup:?}");
            compared += 1;
            splits += listed.1;
        }
    }
    assert!(compared > 300 && splits > 100, "{compared} {splits}");
}
