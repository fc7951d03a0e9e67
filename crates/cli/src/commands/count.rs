use std::{
    sync::Once,
    time::{Duration, Instant},
};

use clap::Args;
use kagiru::{
    Puzzle,
    bulk::{MOST_IN_BULK, Searched, Wanted, keep::Answer},
    ops::{
        Context, Observer, Progress,
        count::{self, Counter, Request},
        request::Fields,
    },
};

use crate::{
    args::{Common, seed_or_drawn},
    flags::Flags,
    keep::KeepArgs,
    output::Style,
    reply::Reply,
    run::{Classics, Others, Stream},
    status::{Failure, Status, complain},
};

/// After this long, a count with no end in sight gets some advice.
const LONG: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(about = Request::ABOUT, after_help = "Example: kagiru count --limit 1000 puzzles.txt")]
pub struct Count {
    #[command(flatten)]
    request: Flags<Request>,

    #[command(flatten)]
    keep: KeepArgs,

    #[command(flatten)]
    common: Common,
}

impl Count {
    pub fn run(self) -> Result<Status, Failure> {
        let Self { request, keep, mut common } = self;
        let mut request = request.read()?;
        keep.apply(Answer::Whole("count"), false, &mut common.run)?;
        if request.estimate {
            request.seed = Some(seed_or_drawn(request.seed));
        }
        let counter = Counter::default();
        let limit = request.limit.unwrap_or(u64::MAX);
        // Returns whether the count has gone far enough.
        let write_short = |count: u64, is_stopped: bool, reply: &mut Reply<'_, '_>| {
            match count {
                MOST_IN_BULK.. if count < limit => return false,
                // The usual case builds no reply.
                _ if count < limit && !is_stopped && reply.style() == Style::Line => {
                    reply.line(count)
                }
                _ => write(&count::Reply::new(count.into(), request.limit, is_stopped), reply),
            }
            true
        };
        let classic = |searched: Searched<'_>, reply: &mut Reply<'_, '_>| {
            if !write_short(searched.tally.count, searched.is_stopped, reply) {
                answer(&counter, &request, &searched.puzzle(), reply);
            }
        };
        let others = Others {
            wanted: Wanted::Count(limit.min(MOST_IN_BULK)),
            answer: &|_, counted, reply| write_short(counted.count, false, reply),
        };
        let others = Some(others).filter(|_| !request.estimate);
        let classics = match request.estimate {
            true => Classics::Puzzles,
            false => Classics::Searched(limit.min(MOST_IN_BULK), &classic),
        };
        Stream { classics, others, ..Stream::default() }.run(&common, &|puzzle, reply| {
            answer(&counter, &request, &puzzle, reply);
            Ok(())
        })
    }
}

fn answer(counter: &Counter, request: &Request, puzzle: &Puzzle, reply: &mut Reply<'_, '_>) {
    let context = reply.context;
    let is_endless =
        request.limit.is_none() && !request.estimate && context.limits.timeout.is_none();
    let start = Instant::now();
    let advised = Once::new();
    let observer = &|count: Progress| {
        context.progress.observe(count);
        if is_endless && count.total.is_none() && start.elapsed() > LONG {
            let advice = "this count may be out of reach; --estimate or --limit ends soon";
            advised.call_once(|| context.progress.aside(|| complain(advice)));
        }
    };
    write(&counter.count(request, puzzle, Context { observer, ..context.operation() }), reply);
}

fn write(counted: &count::Reply, reply: &mut Reply<'_, '_>) {
    let count = &counted.count;
    let is_stopped = counted.status == count::Status::Timeout;
    reply.caveats(&counted.caveats);
    reply.answered_if(!is_stopped);
    match (reply.style(), &counted.interval) {
        (Style::Json, _) => reply.json(counted),
        (_, Some(interval)) => reply.line(&interval.rounded),
        (Style::Drawn, _) if is_stopped => {
            reply.line(format_args!("timeout after {count} solutions"))
        }
        _ if is_stopped => reply.line(counted.status),
        _ if counted.exact => reply.line(count),
        _ => reply.line(format_args!(">={count}")),
    }
    if let Some(probes) = counted.failed_probes {
        reply.note(format_args!(
            "none of {probes} probes reached a solution, so there is no estimate; try more --probes"
        ));
    }
}
