//! Takes each puzzle of the input through a command.

use std::{
    ops::Range,
    path::Path,
    time::{Duration, Instant},
};

use kagiru::{
    Error, Puzzle,
    bulk::{
        Batch, Bulk, ClassicGrid, Counted, Counts, Item, Record, Searched, Selection, Turn, Wanted,
        in_order,
        keep::{Keeping, Row},
    },
    ops::Observer,
};

use crate::{
    args::Common,
    input::Inputs,
    output::{Output, Style},
    progress::Progress,
    reply::{Context, Reply},
    report::Report,
    status::{Failure, Status, describe},
};

/// Batches grow or shrink to take this long, so that slow puzzles spread over the threads.
/// Answers do not depend on how puzzles are batched.
const BATCH_TIME: Duration = Duration::from_millis(20);

/// The most puzzles in the batches of all threads together.
const MOST_IN_FLIGHT: usize = 1 << 16;

/// Writes the answer to one puzzle, or returns the error that stands for it.
pub type Answer<'a> = &'a (dyn Fn(Puzzle, &mut Reply<'_, '_>) -> Result<(), Error> + Sync);

/// How a command takes classic puzzles when it writes lines or JSON.
#[derive(Clone, Copy, Default)]
pub enum Classics<'a> {
    /// Like any other.
    #[default]
    Puzzles,
    /// As their givens, which spares building a puzzle.
    Givens(&'a (dyn Fn(&ClassicGrid, &mut Reply<'_, '_>) + Sync)),
    /// Once the batch kernel has looked for so many solutions.
    Searched(u64, &'a dyn AnswerSearched),
}

/// A function that answers one classic puzzle, with its loop compiled around it. An easy puzzle
/// takes so little time that a call for each would show.
pub trait AnswerSearched: Sync {
    fn each(
        &self,
        bulk: &Bulk,
        grids: &[ClassicGrid],
        places: Range<usize>,
        reply: &mut Reply<'_, '_>,
    );
}

impl<F: Fn(Searched<'_>, &mut Reply<'_, '_>) + Sync> AnswerSearched for F {
    fn each(
        &self,
        bulk: &Bulk,
        grids: &[ClassicGrid],
        places: Range<usize>,
        reply: &mut Reply<'_, '_>,
    ) {
        places.for_each(|place| self(bulk.searched(grids, place), reply));
    }
}

/// How it takes other puzzles once the table kernel has been through them.
#[derive(Clone, Copy)]
pub struct Others<'a> {
    pub wanted: Wanted,
    /// Gets a puzzle with the same layout and symbols, and returns whether it could write the answer.
    pub answer: &'a (dyn Fn(&Puzzle, Counted<'_>, &mut Reply<'_, '_>) -> bool + Sync),
}

/// What a command needs of the stream besides its answers.
#[derive(Default)]
pub struct Stream<'a> {
    pub classics: Classics<'a>,
    pub others: Option<Others<'a>>,
    /// Gives text for the end of the output, once every puzzle has been answered.
    pub conclude: Option<&'a dyn Fn(Style) -> String>,
    /// Whether its output can hold all that its input did, and so may replace it. Whatever is lost
    /// after all must set [`Report::is_lossy`].
    pub keeps_input: bool,
    /// Where [`Report::side_text`] goes.
    pub side_file: Option<&'a Path>,
    /// Whether its puzzles must be answered one after another.
    pub is_serial: bool,
}

#[derive(Default)]
struct Worker {
    batch: Batch,
    bulk: Bulk,
    counts: Counts,
    size: usize,
}

impl Stream<'_> {
    pub fn run(&self, common: &Common, answer: Answer<'_>) -> Result<Status, Failure> {
        let run = &common.run;
        let threads = if self.is_serial { 1 } else { run.threads() };
        let options = common.read_options()?;
        let mut output = self.open_output(common, options.sets_boxes())?;
        let (classics, others) = match output.style {
            Style::Line | Style::Json => (self.classics, self.others),
            Style::Drawn | Style::Formatted => (Classics::Puzzles, None),
        };
        let selection = Selection {
            shard: run.shard,
            wants_grids: !matches!(classics, Classics::Puzzles),
            keeping: run.keeping.clone(),
            reports_losses: true,
        };
        let mut inputs = Inputs::new(&common.inputs, &options, selection);
        let progress = if inputs.is_typed() {
            Progress::hidden()
        } else {
            Progress::start(inputs.total_bytes())
        };
        let mut context = Context::new(output.style, run, progress);
        context.options = run.format.is_none().then_some(options);
        let largest = match output.style {
            // Each message then stands beside its grid.
            Style::Drawn => 1,
            _ => (MOST_IN_FLIGHT / threads).clamp(512, Bulk::BEST_SIZE),
        };
        in_order(
            threads,
            |worker: &mut Worker| inputs.take(&mut worker.batch, worker.size.max(1)),
            |worker, turn| {
                let start = Instant::now();
                let weight = worker.batch.weight().max(1);
                worker.work(answer, classics, others, &context, turn);
                let fitting = weight as f64 * BATCH_TIME.div_duration_f64(start.elapsed());
                worker.size = (fitting as usize).min(8 * weight.max(worker.size)).min(largest);
            },
            |report| output.write(report, &context.progress),
        );
        let text = self.conclude.map(|conclude| conclude(output.style)).unwrap_or_default();
        output.write(&mut Report { text: text.into(), ..Report::default() }, &context.progress);
        output.finish(&context.progress)
    }

    fn open_output(&self, common: &Common, replaces_boxes: bool) -> Result<Output, Failure> {
        let run = &common.run;
        let is_whole = self.keeps_input || run.keeping.as_ref().is_some_and(Keeping::is_whole);
        if is_whole && run.shard.step == 1 && !replaces_boxes && common.is_in_place() {
            let mut output = Output::open(run, self.side_file)?;
            output.replace_input();
            common.protect_inputs().map(|()| output)
        } else {
            common.protect_inputs()?;
            Output::open(run, self.side_file)
        }
    }
}

/// For a command that needs nothing else of the stream.
pub fn each_puzzle(common: &Common, answer: Answer<'_>) -> Result<Status, Failure> {
    Stream::default().run(common, answer)
}

impl Worker {
    fn work(
        &mut self,
        answer: Answer<'_>,
        classics: Classics<'_>,
        others: Option<Others<'_>>,
        context: &Context,
        turn: &mut Turn<'_, Report>,
    ) {
        let Self { batch, bulk, counts, .. } = self;
        if let Classics::Searched(limit, _) = classics {
            bulk.run(&batch.grids, limit, &context.limits, &|count| {
                context.progress.observe(count)
            });
        }
        if let Some(others) = others {
            batch.count_others(others.wanted, &context.limits, counts);
        }
        let done = (batch.puzzle_count() as u64, batch.bytes);
        let (grids, items) = batch.contents();
        let mut next = 0;
        let mut answer_next = |count: usize, reply: &mut Reply<'_, '_>| {
            let places = next..next + count;
            match classics {
                Classics::Searched(_, answer) => answer.each(bulk, grids, places, reply),
                Classics::Givens(answer) => {
                    grids[places].iter().for_each(|grid| answer(grid, reply))
                }
                Classics::Puzzles => unreachable!("no grids were asked for"),
            }
            next += count;
        };
        let mut places = 0..;
        let mut answer_counted = |model: &Puzzle, reply: &mut Reply<'_, '_>| {
            let counted = others.zip(places.next().and_then(|place| counts.get(place)));
            counted.is_some_and(|(others, counted)| (others.answer)(model, counted, reply))
        };
        let answer_alone = |input: &str, record: Record, index, reply: &mut Reply<'_, '_>| {
            let mut reply =
                Reply { context, turn: reply.turn, place: Some((input, record.line)), index };
            answer(record.puzzle, &mut reply).unwrap_or_else(|error| reply.fail(&error));
        };
        let mut row = Row::default();
        for item in items {
            turn.piece.has_puzzle |= matches!(
                item,
                Item::Classics(_) | Item::Rows(_) | Item::Puzzle(..) | Item::Alike(_)
            );
            let mut reply = Reply::new(context, turn);
            match item {
                Item::Classics(count) => answer_next(count, &mut reply),
                Item::Rows(rows) => {
                    rows.for_each(|row| reply.with_row(row, |reply| answer_next(1, reply)))
                }
                Item::Row(next) => row = *next,
                Item::Puzzle(input, record, index) => reply.with_row(&mut row, |reply| {
                    if !answer_counted(&record.puzzle, reply) {
                        answer_alone(&input, record, index, reply);
                    }
                }),
                Item::Alike(alike) => {
                    for offset in 0..alike.count() {
                        if !answer_counted(&alike.model, &mut reply) {
                            let (record, index) = alike.record(offset);
                            answer_alone(&alike.input, record, index, &mut reply);
                        }
                    }
                }
                Item::Invalid(input, error) => {
                    reply.with_row(&mut row, |reply| reply.invalid(&input, &error))
                }
                Item::Heading(text) => reply.text().extend(text),
                Item::Loss => turn.piece.is_lossy = true,
                Item::Failed(input, error) => {
                    let place = input.map(|input| format!("{input}: ")).unwrap_or_default();
                    reply.note(place + &describe(&error));
                    reply.raise(Status::Failed);
                    turn.piece.is_incomplete = true;
                }
            }
        }
        batch.grids.clear();
        turn.piece.done = done;
    }
}
