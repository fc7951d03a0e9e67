//! Proves each puzzle unique, and new to the book.

use std::collections::{HashMap, HashSet, hash_map::Entry};

use kagiru_model::{Boxes, Control, Draft, Grid, Layout, Puzzle, Setup, Shape, Stopped};
use kagiru_search::Solutions;
use kagiru_symmetry::{Canoniser, Class};

use super::{
    fault::{Fault, FaultKind},
    gather::Candidate,
    grade::Grade,
    run::Run,
};

/// A puzzle with one solution.
pub struct Verified {
    /// Its clues, title and setter, and no more.
    pub puzzle: Puzzle,
    pub solution: Grid,
    pub place: String,
    pub grade: Option<Grade>,
}

/// The puzzles that the book has so far.
#[derive(Default)]
pub struct Register {
    places: HashMap<Class, String>,
    /// What the publisher should know, and does not stop the book.
    pub warnings: Vec<String>,
}

/// Why a puzzle cannot be printed.
pub enum Rejection {
    Unsound(&'static str),
    /// The puzzle at this place is equivalent.
    Repeats(String),
}

type Proof = Result<(Grid, Class), &'static str>;

impl Register {
    /// Verifies the puzzles that a publisher gave, and names all that fail.
    pub fn take_all(
        &mut self,
        sections: Vec<Vec<Candidate>>,
        run: &Run<'_>,
    ) -> Result<Vec<Vec<Verified>>, Fault> {
        let (mut verified, mut causes) = (Vec::new(), Vec::new());
        for candidates in sections {
            let mut section = Vec::new();
            for (proof, candidate) in prove_all(&candidates, run)?.into_iter().zip(candidates) {
                let (place, unread) = (candidate.place.clone(), unread_parts(&candidate.puzzle));
                match self.admit(candidate, proof) {
                    Ok(puzzle) => section.push(puzzle),
                    Err(Rejection::Unsound(cause)) => {
                        causes.push(format!("{place}: {cause}{unread}"));
                    }
                    Err(Rejection::Repeats(other)) => {
                        causes
                            .push(format!("{place}: the puzzle is equivalent to that at {other}"));
                    }
                }
            }
            verified.push(section);
        }
        Fault::unless_none(FaultKind::Unsound, &causes)?;
        Ok(verified)
    }

    /// Takes a puzzle into the book, with what [`prove_all`] found for it.
    pub fn admit(&mut self, candidate: Candidate, proof: Proof) -> Result<Verified, Rejection> {
        let Candidate { puzzle, place, grade } = candidate;
        let (solution, class) = proof.map_err(Rejection::Unsound)?;
        match self.places.entry(class) {
            Entry::Occupied(other) => return Err(Rejection::Repeats(other.get().clone())),
            Entry::Vacant(free) => free.insert(place.clone()),
        };
        let meant = puzzle.remarks().and_then(|remarks| remarks.solution.as_ref());
        if meant.is_some_and(|meant| *meant != solution) {
            self.warnings.push(format!(
                "{place}: the solution differs from the one embedded in the puzzle{}",
                unread_parts(&puzzle)
            ));
        }
        let marks = puzzle.marks().filter(|_| puzzle.marks_are_givens()).cloned();
        let clues = Draft { entries: None, marks, remarks: None, ..puzzle.into_draft() };
        let puzzle = clues.finish().expect("the clues are the puzzle's own");
        Ok(Verified { puzzle, solution, place, grade })
    }
}

/// Each puzzle's only solution and its class, or why it has none.
pub fn prove_all(candidates: &[Candidate], run: &Run<'_>) -> Result<Vec<Proof>, Fault> {
    run.map(candidates, |canoniser, candidate, control| {
        prove(&candidate.puzzle, canoniser, control)
            .map_err(Fault::stopped(format_args!("verifying the puzzle at {}", candidate.place)))
    })
}

fn prove(
    puzzle: &Puzzle,
    canoniser: &mut Option<Canoniser>,
    control: Control<'_>,
) -> Result<Proof, Stopped> {
    control.poll()?;
    let found = Solutions::new(puzzle).tally(2, control);
    let solution = match found.first {
        _ if found.count > 1 => return Ok(Err("the puzzle has several solutions")),
        _ if found.stopped => return Err(Stopped),
        Some(only) => only,
        None => return Ok(Err("the puzzle has no solution")),
    };
    let boxed = with_boxes(puzzle);
    let puzzle = boxed.as_ref().unwrap_or(puzzle);
    let canoniser = canoniser.get_or_insert_with(|| Canoniser::new(puzzle.layout()));
    Ok(Ok((solution, canoniser.on(puzzle.layout()).class(puzzle, control)?)))
}

/// The plain Sudoku that a puzzle is if its regions are boxes, as a class tells the two apart.
fn with_boxes(puzzle: &Puzzle) -> Option<Puzzle> {
    let (setup, board) = (puzzle.layout().setup(), puzzle.board());
    let Boxes::Irregular(_) = setup.boxes else { return None };
    let side = board.width();
    let shapes = (1..=side)
        .filter(|&rows| side.is_multiple_of(rows))
        .filter_map(|rows| Shape::new(rows, side / rows).ok());
    let mut setups = shapes.map(|shape| Setup { boxes: Boxes::Regular(shape), ..setup.clone() });
    let boxed = setups.find(|boxed| {
        let pairs = board.cells().map(|cell| (boxed.box_of(cell), setup.box_of(cell)));
        HashSet::<_>::from_iter(pairs).len() == side
    });
    Draft { layout: Layout::new(boxed?).ok()?, ..puzzle.clone().into_draft() }.finish().ok()
}

fn unread_parts(puzzle: &Puzzle) -> &'static str {
    match puzzle.remarks() {
        Some(remarks) if remarks.prose.is_some() || remarks.has_drawings => {
            "; it also has rules in prose or drawings, which are not read"
        }
        _ => "",
    }
}
