//! Both kernels, on every back end that this CPU has, against the plain reference.

use kagiru_model::{Cell, ClassicGrid, Control, Grid, Puzzle, Setup, Stopped, Value};
use kagiru_simd::{
    Backend, Batch, Branches, Candidates, Exclusion, LaneCounter, Outcome, Propagated, Questions,
    Search, Start, Tally, probe,
};
use kagiru_testing::{public_puzzles, random_classics, reference::Reference, worked_examples};

fn finish(mut search: Search, tally: &mut Tally, limit: u64) {
    while tally.count < limit {
        // So few guesses that searches pause and go on all the time.
        match search.advance(3) {
            Outcome::Found if tally.count == 0 => {
                *tally = Tally { count: 1, first: search.solution() }
            }
            Outcome::Found => tally.count += 1,
            Outcome::Paused => {}
            Outcome::Exhausted => break,
        }
    }
}

fn singly(backend: Backend, puzzles: &[ClassicGrid], limit: u64) -> Vec<Tally> {
    let tally = |puzzle| {
        let mut tally = Tally::NONE;
        finish(Search::new(backend, puzzle), &mut tally, limit);
        tally
    };
    puzzles.iter().map(tally).collect()
}

/// The tallies, and how many searches left their lanes.
fn in_lanes(batch: &mut Batch, puzzles: Start<'_>, limit: u64) -> (Vec<Tally>, usize) {
    let mut tallies = Vec::new();
    let mut handed_over = 0;
    let outcome =
        batch.run(puzzles, limit, &mut tallies, Control::NONE, &mut |_, search, tally| {
            handed_over += 1;
            finish(search, tally, limit);
            Ok(())
        });
    assert_eq!(outcome, Ok(()));
    (tallies, handed_over)
}

/// Returns the tallies, which must be the same everywhere down to the choice of first solution.
fn agreed_tallies(puzzles: &[ClassicGrid], limit: u64) -> Vec<Tally> {
    let expected = singly(Backend::current(), puzzles, limit);
    for (puzzle, tally) in puzzles.iter().zip(&expected).filter(|(_, tally)| tally.count > 0) {
        assert!(Puzzle::classic(puzzle).unwrap().accepts(&Grid::from_codes(&tally.first)));
    }
    for backend in Backend::available() {
        assert!(singly(backend, puzzles, limit) == expected, "the single kernel on {backend}");
        let (tallies, _) = in_lanes(&mut Batch::new(backend), Start::Givens(puzzles), limit);
        assert!(tallies == expected, "the batch kernel on {backend}");
    }
    expected
}

fn assert_reference_counts<'a>(
    cases: impl Iterator<Item = (&'a ClassicGrid, &'a Tally)>,
    limit: u64,
) {
    let reference = Reference::new(&Setup::CLASSIC);
    for (puzzle, tally) in cases {
        let solutions = reference.solutions(&Puzzle::classic(puzzle).unwrap(), limit as usize);
        assert_eq!(tally.count, solutions.len() as u64, "{puzzle:?}");
    }
}

#[test]
fn random_puzzles_of_0_to_81_clues() {
    let puzzles = random_classics(1640, 1);
    for limit in [1, 2, 40] {
        assert_reference_counts(puzzles.iter().zip(&agreed_tallies(&puzzles, limit)), limit);
    }
}

#[test]
fn the_papers_puzzles() {
    let examples = worked_examples();
    let cases = examples.iter().filter_map(|e| Some((*e.puzzle.as_classic()?, e.count?)));
    let (puzzles, counts): (Vec<ClassicGrid>, Vec<u64>) = cases.unzip();
    assert_eq!(puzzles.len(), 16);
    // Copies keep the lanes in use.
    let tallies = agreed_tallies(&puzzles.repeat(70), u64::MAX);
    assert_eq!(tallies.iter().map(|tally| tally.count).collect::<Vec<_>>(), counts.repeat(70));
    assert_reference_counts(puzzles.iter().zip(&tallies), u64::MAX);
}

#[test]
fn batches_of_any_length_share_one_workspace() {
    let puzzles = random_classics(1100, 2);
    for backend in Backend::available() {
        let mut batch = Batch::new(backend);
        let lanes = backend.lanes();
        for length in [0, 1, lanes + 1, lanes, lanes - 1, 1100, 0, 64] {
            let (tallies, handed_over) = in_lanes(&mut batch, Start::Givens(&puzzles[..length]), 2);
            assert!(tallies == singly(backend, &puzzles[..length], 2), "{length} on {backend}");
            assert!(handed_over < 64, "the lanes did not do the work");
        }
    }
}

#[test]
fn full_grids_and_clashing_givens() {
    let full = singly(Backend::current(), &[[0; 81]], 1)[0].first;
    let mut puzzles = vec![[0; 81], full];
    let mut counts = vec![2, 1];
    for (a, b) in (0..81).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let mut pair = [0; 81];
        let mut swapped = full;
        (pair[a], pair[b]) = (full[a], full[a]);
        swapped.swap(a, b);
        let clash = a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3);
        puzzles.extend([pair, swapped]);
        counts.extend([if clash { 0 } else { 2 }, u64::from(full[a] == full[b])]);
    }
    assert!(agreed_tallies(&puzzles, 2).iter().map(|tally| tally.count).eq(counts));
}

#[test]
fn a_long_count_leaves_its_lane_and_loses_nothing() {
    let puzzles: Vec<_> = random_classics(82 * 6, 3).into_iter().skip(25).step_by(82).collect();
    let tallies = agreed_tallies(&puzzles.repeat(30), 5000);
    assert!(tallies.iter().any(|tally| tally.count > 2500));
    assert_reference_counts(puzzles.iter().zip(&tallies), 5000);
}

fn marks(grid: &ClassicGrid) -> Candidates {
    grid.map(|code| if code == 0 { 0x1ff } else { 1 << (code - 1) })
}

#[test]
fn pencil_marks_are_solved_like_givens() {
    let puzzles = random_classics(700, 4);
    let marked: Vec<Candidates> = puzzles.iter().map(marks).collect();
    for backend in Backend::available() {
        let (tallies, _) = in_lanes(&mut Batch::new(backend), Start::Candidates(&marked), 2);
        assert!(tallies == singly(backend, &puzzles, 2), "{backend}");
    }
}

/// Excludes a value from the first blank of each puzzle.
struct FirstBlanks<'a> {
    puzzles: &'a [ClassicGrid],
    answers: Vec<Option<bool>>,
    in_lane: Vec<usize>,
}

fn first_blank(puzzles: &[ClassicGrid], index: usize) -> Option<Exclusion<'_>> {
    let givens = puzzles.get(index)?;
    let cell = Cell::new(givens.iter().position(|&code| code == 0)?);
    Some(Exclusion { givens, cell, value: Value::new(index % 9) })
}

impl Questions for FirstBlanks<'_> {
    fn ask(&mut self, lane: usize) -> Option<Exclusion<'_>> {
        let question = first_blank(self.puzzles, self.answers.len())?;
        self.in_lane[lane] = self.answers.len();
        self.answers.push(None);
        Some(question)
    }

    fn answer(&mut self, lane: usize, has_solution: bool) {
        assert_eq!(self.answers[self.in_lane[lane]].replace(has_solution), None);
    }
}

#[test]
fn each_question_gets_its_answer_once() {
    let mut puzzles = random_classics(900, 6);
    puzzles.retain(|puzzle| puzzle.contains(&0));
    let has_solution = |index| {
        let Exclusion { givens, cell, value } = first_blank(&puzzles, index)?;
        let mut candidates = marks(givens);
        candidates[cell.index()] ^= 1 << value.index();
        let mut search = Search::from_candidates(Backend::current(), &candidates);
        Some(search.advance(u32::MAX) == Outcome::Found)
    };
    let expected = Vec::from_iter((0..puzzles.len()).map(has_solution));
    for backend in Backend::available() {
        let in_lane = vec![0; backend.lanes()];
        let mut questions = FirstBlanks { puzzles: &puzzles, answers: Vec::new(), in_lane };
        let finish = &mut |_, search, tally: &mut Tally| {
            finish(search, tally, 1);
            Ok(())
        };
        Batch::new(backend).answer(&mut questions, Control::NONE, finish).unwrap();
        assert!(questions.answers == expected, "{backend}");
    }
}

#[test]
fn a_batch_obeys_the_stop_handle() {
    let puzzles = random_classics(600, 5);
    let mut batch = Batch::new(Backend::current());
    let control = Control::stop_when(&|| true);
    let outcome =
        batch.run(Start::Givens(&puzzles), 2, &mut Vec::new(), control, &mut |_, _, _| Ok(()));
    assert_eq!(outcome, Err(Stopped));
    assert!(
        in_lanes(&mut batch, Start::Givens(&puzzles), 2).0
            == singly(Backend::current(), &puzzles, 2)
    );
}

#[test]
fn no_tally_keeps_the_result_of_an_earlier_batch() {
    let puzzles = random_classics(600, 5);
    let mut batch = Batch::new(Backend::current());
    let stale = Tally { count: 7, first: [1; 81] };
    for (limit, control, expected) in [
        (2, Control::NONE, singly(Backend::current(), &puzzles, 2)),
        (0, Control::NONE, vec![Tally::NONE; 600]),
        (2, Control::stop_when(&|| true), vec![Tally::NONE; 600]),
    ] {
        let mut tallies = vec![stale; 700];
        let finish = &mut |_, search, tally: &mut Tally| {
            finish(search, tally, limit);
            Ok(())
        };
        _ = batch.run(Start::Givens(&puzzles), limit, &mut tallies, control, finish);
        assert!(tallies == expected, "{limit}");
    }
}

#[test]
#[ignore = "needs KAGIRU_DATA"]
fn the_public_sets() {
    for (set, expected) in [
        ("easy", [0, 1000, 0]),
        ("typical", [0, 30_000, 0]),
        ("17-clue", [0, 49_158, 0]),
        ("top1465", [0, 1465, 0]),
        ("hardest", [0, 24_383, 0]),
        ("multiple", [0, 0, 10_000]),
        ("broken", [14_130, 716, 15_154]),
    ] {
        let puzzles = public_puzzles(&format!("speed/{set}.txt"));
        let tallies = agreed_tallies(&puzzles, 2);
        let verdicts = [0, 1, 2].map(|count| tallies.iter().filter(|t| t.count == count).count());
        assert_eq!(verdicts, expected, "{set}");
        // The reference would take minutes on all of the hardest.
        let step = if set == "hardest" { 20 } else { 1 };
        assert_reference_counts(puzzles.iter().zip(&tallies).step_by(step), 2);
    }
}

#[test]
fn the_back_end_that_the_environment_names_is_in_use() {
    assert_eq!(Backend::from_environment(), Ok(Backend::current()));
}

#[test]
fn a_crowd_counts_what_the_single_kernel_lists_however_it_is_split() {
    const MOST: u64 = 3000;
    let puzzles = random_classics(400, 11);
    let cases = puzzles.iter().zip(singly(Backend::current(), &puzzles, MOST));
    let cases = Vec::from_iter(cases.filter(|(_, tally)| tally.count < MOST));
    assert!(cases.iter().filter(|(_, tally)| tally.count > 100).count() > 5);
    for backend in Backend::available() {
        let mut counter = LaneCounter::new(backend);
        for (puzzle, tally) in &cases {
            let mut parts = vec![Branches::of(&Search::new(backend, puzzle))];
            let mut count = 0;
            while let Some(mut part) = parts.pop() {
                count += counter.count(&mut part, 7);
                parts.extend([part.split(), part].into_iter().filter(|part| !part.is_empty()));
            }
            assert_eq!(count, tally.count, "{backend}");
        }
    }
}

#[test]
fn probing_keeps_the_candidates_that_a_search_needs_a_guess_to_refute() {
    let mut refuted = 0;
    for backend in Backend::available() {
        for givens in random_classics(60, 7) {
            let mut search = Search::new(backend, &givens);
            let expected = match search.advance(0) {
                Outcome::Found => Propagated::Solved,
                _ => search.next_branch().map_or(Propagated::Broken, Propagated::Stuck),
            };
            assert_eq!(Propagated::from_givens(backend, &givens), expected);
            let Propagated::Stuck(start) = expected else { continue };
            let mut left = start;
            for (cell, digit) in (0..81).flat_map(|cell| (0..9).map(move |bit| (cell, 1 << bit))) {
                let mut trial = start;
                trial[cell] &= digit;
                if Search::from_candidates(backend, &trial).advance(0) == Outcome::Exhausted {
                    left[cell] &= !digit;
                }
            }
            assert_eq!(probe(backend, &start, &[0; 81]), left);
            refuted += usize::from(left != start);
        }
    }
    assert!(refuted > 0);
}
