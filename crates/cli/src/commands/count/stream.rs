//! The stream of a long count. Unlike [`crate::run::each_puzzle`], it sees the 9x9 grids before the
//! batch kernel does, which would take hours over one whose givens are a band.

use std::time::{Duration, Instant};

use kagiru::internal::{Bulk, Turn, in_order};
use kagiru_model::{ClassicGrid, Shape};
use kagiru_theory::counting::GivenBand;

use super::Count;
use crate::{
    input::{Batch, Inputs, Item},
    output::{Output, Report, Style},
    progress::Progress,
    reply::{Context, Reply},
    run::PuzzleCommand,
    status::{Failure, Status},
};

/// It keeps a band's place in a batch, and the kernel is done with it at once.
const CLASH: ClassicGrid = [1; 81];

#[derive(Default)]
struct Counter {
    bulk: Bulk,
    records: Batch,
    /// The weight of the next batch.
    appetite: usize,
}

impl Count {
    pub(super) fn stream(&self) -> Result<Status, Failure> {
        let (common, run) = (&self.common, &self.common.run);
        let (options, mut output) = (common.read_options()?, Output::open(run, None, None)?);
        let (style, threads) = (output.style, run.threads());
        let mut inputs = Inputs::new(&common.inputs, options, run.shard, style != Style::Drawn);
        let progress = match inputs.is_typed() {
            true => Progress::hidden(),
            false => Progress::start(inputs.total_bytes()),
        };
        let context = Context { style, limits: run.limits(), progress };
        let most = if style == Style::Drawn {
            1
        } else {
            (8 * Bulk::BEST_SIZE / threads).clamp(512, Bulk::BEST_SIZE)
        };
        in_order(
            threads,
            |counter: &mut Counter| inputs.take(&mut counter.records, counter.appetite.max(1)),
            |counter, turn| {
                let (began, eaten) = (Instant::now(), counter.records.weight().max(1));
                self.answer_batch(counter, &context, turn);
                let pace = Duration::from_millis(20).div_duration_f64(began.elapsed());
                let ceiling = most.min(8 * eaten.max(counter.appetite));
                counter.appetite = ceiling.min((eaten as f64 * pace) as usize);
            },
            |report| output.write(report, &context.progress),
        );
        if common.is_in_place() && output.status() == Status::Failed {
            let messages = vec!["the output is also an input, so it is left as it was".to_owned()];
            output.write(
                &mut Report { is_incomplete: true, messages, ..Report::default() },
                &context.progress,
            );
        }
        output.finish(&context.progress)
    }

    fn answer_batch(&self, counter: &mut Counter, context: &Context, turn: &mut Turn<'_, Report>) {
        let Counter { bulk, records, .. } = counter;
        let take_band = |(index, grid): (usize, &mut ClassicGrid)| {
            let band = GivenBand::in_cells(Shape::CLASSIC, grid)?;
            *grid = CLASH;
            Some((index, band))
        };
        let bands = Vec::from_iter(records.grids.iter_mut().enumerate().filter_map(take_band));
        bulk.run(&records.grids, self.limit(), &context.limits, &|n| {
            context.progress.show_count(n)
        });
        turn.piece.done = (records.puzzle_count() as u64, records.bytes);
        let (mut bands, mut next) = (bands.into_iter().peekable(), 0);
        for item in records.drain() {
            let reply = &mut Reply { context, turn, place: None };
            match &item {
                &Item::Classics(count) => {
                    for index in next..next + count {
                        let (tally, is_stopped) = bulk.result(index);
                        match bands.next_if(|&(place, _)| place == index) {
                            Some((_, band)) => self.write_completions(&band, reply),
                            None => self.answer_tally(tally, is_stopped, reply),
                        }
                    }
                    next += count;
                }
                Item::Puzzle(input, record, _) => {
                    reply.place = Some((input, record.line));
                    self.write_count(&record.puzzle, reply);
                }
                Item::Invalid(input, error) => reply.invalid(input, error),
                Item::Unreadable(message) => {
                    reply.turn.piece.is_incomplete = true;
                    reply.raise(Status::Failed);
                    reply.note(message);
                }
            }
        }
    }
}
