use std::{
    num::NonZero,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use kagiru_model::{self as model, ClassicGrid};

use crate::{
    Answer, Error, Grid, Puzzle, Stopped, Unread,
    bulk::{Bulk, Helpers, in_order},
    ops::{Context, Limits, count, minimize, request::Fields, shared::unread::may_be_unread},
};

/// The answer of a solver that has no limits.
pub(crate) fn unstopped<T>(answer: Result<T, Stopped>) -> T {
    answer.unwrap_or_else(|_| unreachable!("a solver without limits is never stopped"))
}

/// Solves puzzles within limits, and many at once.
///
/// ```
/// use std::time::Duration;
///
/// use kagiru::{Puzzle, Solver};
///
/// let solver = Solver::new().timeout(Duration::from_millis(10));
/// let empty = Puzzle::from_digits(&[0; 81])?;
/// assert!(solver.count_up_to(&empty, u64::MAX).is_err());
/// # Ok::<(), kagiru::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    pub(crate) limits: Limits,
    threads: Option<NonZero<usize>>,
}

impl Solver {
    /// No time limit, and all cores for slices.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up on a puzzle after this long.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.limits.timeout = Some(timeout);
        self
    }

    /// Gives up within a few milliseconds once this flag is raised.
    pub fn stop_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.limits.stop = Some(flag);
        self
    }

    /// The most threads for a slice or a long search; 0 means all cores. Without the feature `parallel` it is 1.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = NonZero::new(threads);
        self
    }

    pub(crate) fn context(&self) -> Context<'_> {
        Context::new(&self.limits, self.threads)
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.context().thread_count()
    }

    /// As [`Puzzle::solve`].
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Answer, Stopped> {
        self.solve_in(puzzle, self.context())
    }

    fn solve_in(&self, puzzle: &Puzzle, context: Context<'_>) -> Result<Answer, Stopped> {
        if self.limits.is_stopped() {
            return Err(Stopped);
        }
        let found =
            context.search(|control| kagiru_search::Solutions::new(&puzzle.0).tally(2, control));
        if found.stopped {
            return Err(Stopped);
        } else if let Some(unread) = Unread::of(&puzzle.0, &found) {
            return Ok(Answer::Unread(unread));
        }
        Ok(Answer::new(found.count, found.first.map(|grid| Grid::of(&puzzle.0, grid))))
    }

    /// As [`Puzzle::count_up_to`].
    pub fn count_up_to(&self, puzzle: &Puzzle, limit: u64) -> Result<u64, Stopped> {
        if self.limits.is_stopped() {
            return Err(Stopped);
        }
        let request = count::Request { limit: Some(limit), ..count::Request::default() };
        let counted = count::Counter::default().count(&request, puzzle, self.context());
        match counted.status {
            count::Status::Timeout => Err(Stopped),
            _ => Ok(counted.found as u64),
        }
    }

    /// The puzzle without its redundant givens. `symmetry` is `none`, or one that the givens have
    /// and are to keep, such as `rotate180`. It fails unless the puzzle has just one solution.
    pub fn minimize(&self, puzzle: &Puzzle, symmetry: &str) -> Result<Puzzle, Error> {
        let mut request = minimize::Request::default();
        request.set("symmetry", symmetry)?;
        self.limits.run(|control| minimize::minimize(&request, &puzzle.0, control))
    }

    /// Gives each puzzle the answer that [`Self::solve`] would, in order.
    pub fn solve_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Answer, Stopped>> {
        let is_classic = puzzles.iter().all(|puzzle| bare_classic(puzzle).is_some());
        let helpers = Helpers::for_threads(self.thread_count());
        let context = Context { helpers: Some(&helpers), ..self.context() };
        self.map_chunks(puzzles, is_classic, |puzzles, bulk| {
            let grids: Vec<ClassicGrid> =
                puzzles.iter().filter_map(|p| bare_classic(p).copied()).collect();
            bulk.run(&grids, 2, &self.limits, &|_| {});
            let mut classics = (0..).map(|index| classic_answer(bulk, index));
            let answer = |puzzle: &Puzzle| match bare_classic(puzzle).and_then(|_| classics.next())
            {
                Some(answer) => answer.map(|(count, first)| {
                    Answer::new(count, Some(Grid::of(&puzzle.0, model::Grid::from_codes(&first))))
                }),
                None => self.solve_in(puzzle, context),
            };
            puzzles.iter().map(answer).collect()
        })
    }

    /// The fastest way to solve 9x9 puzzles: digits in row order, with 0 for a blank.
    #[expect(clippy::type_complexity, reason = "an alias would be one more name to keep for good")]
    pub fn solve_digits(
        &self,
        grids: &[[u8; 81]],
    ) -> Result<Vec<Result<Answer<[u8; 81]>, Stopped>>, Error> {
        let highest =
            |grid: &ClassicGrid| grid.iter().fold(0, |highest, &digit| digit.max(highest));
        if let Some(index) = grids.iter().position(|grid| highest(grid) > 9) {
            return Err(Error::new(format!(
                "grid {index} holds {}, which is no digit",
                highest(&grids[index])
            )));
        }
        Ok(self.map_chunks(grids, true, |grids, bulk| {
            bulk.run(grids, 2, &self.limits, &|_| {});
            let answer = |index| {
                classic_answer(bulk, index).map(|(count, first)| Answer::new(count, Some(first)))
            };
            (0..grids.len()).map(answer).collect()
        }))
    }

    /// Cuts `items` into chunks that keep the lanes full if they `are_classic`, and otherwise into
    /// ones so small that a slow puzzle leaves no thread idle.
    fn map_chunks<I: Sync, O: Send>(
        &self,
        items: &[I],
        are_classic: bool,
        work: impl Fn(&[I], &mut Bulk) -> Vec<O> + Sync,
    ) -> Vec<O> {
        let size = if are_classic {
            Bulk::BEST_SIZE
        } else {
            items.len().div_ceil(256).clamp(1, Bulk::BEST_SIZE)
        };
        let (mut chunks, mut answers) = (items.chunks(size), Vec::with_capacity(items.len()));
        in_order(
            if chunks.len() > 1 { self.thread_count().min(chunks.len()) } else { 1 },
            |(chunk, _): &mut (&[I], Bulk)| chunks.next().map(|next| *chunk = next).is_some(),
            |(chunk, bulk), turn| *turn.piece = work(chunk, bulk),
            |piece: &mut Vec<O>| answers.append(piece),
        );
        answers
    }
}

/// The givens, if the batch kernel can answer from them alone.
fn bare_classic(puzzle: &Puzzle) -> Option<&ClassicGrid> {
    puzzle.0.as_classic().filter(|_| !may_be_unread(&puzzle.0))
}

fn classic_answer(bulk: &Bulk, index: usize) -> Result<(u64, ClassicGrid), Stopped> {
    let (tally, is_stopped) = bulk.result(index);
    if is_stopped { Err(Stopped) } else { Ok((tally.count, tally.first)) }
}
