mod drawn;
mod summary;

use std::{cell::RefCell, sync::Once};

use clap::Args;
use kagiru::{
    bulk::{Searched, keep::Answer},
    ops::{
        rate::{self, Figure, Request, Scale, Subject, Unrated, Worker},
        request::Fields,
    },
};

use self::{drawn::NOT_COMPARABLE, summary::Summary};
use crate::{
    args::Common,
    flags::Flags,
    keep::KeepArgs,
    output::Style,
    reply::Reply,
    run::{Classics, Stream},
    status::{Failure, Status, complain},
};

thread_local! {
    static WORKER: RefCell<Worker> = RefCell::default();
}

#[derive(Args)]
#[command(
    about = Request::ABOUT,
    after_help = "Levels: easy up to 1.5, medium to 2.8, hard to 4.4, expert to 7.9, \
    fiendish to 9.9, and extreme.\n\nExample: kagiru rate --summary puzzles.txt"
)]
pub struct Rate {
    #[command(flatten)]
    request: Flags<Request>,

    /// Print a histogram of the levels, or of the scale, in place of a line for each puzzle
    #[arg(long, conflicts_with = "keep")]
    summary: bool,

    #[command(flatten)]
    keep: KeepArgs,

    #[command(flatten)]
    common: Common,
}

struct Run {
    request: Request,
    summary: Option<Summary>,
    warning: Once,
}

impl Rate {
    pub fn run(self) -> Result<Status, Failure> {
        let Self { request, summary, keep, mut common } = self;
        let mut request = request.read()?;
        let answer =
            request.scale.map_or(Answer::Split("rating", "level"), |_| Answer::Whole("rating"));
        keep.apply(answer, false, &mut common.run)?;
        request.check()?;
        if request.timeline && (summary || !common.run.json) {
            return Err(Failure("--timeline needs --json, and no --summary".into()));
        }
        let summary = summary.then(|| Summary::new(*request.scale.get_or_insert(Scale::Level)));
        let run = Run { request, summary, warning: Once::new() };
        let classic = |searched: Searched<'_>, reply: &mut Reply<'_, '_>| {
            run.answer(Subject::Classic(searched), reply)
        };
        let conclude = |style| run.summary.iter().map(|summary| summary.write(style)).collect();
        let stream = Stream {
            classics: Classics::Searched(2, &classic),
            conclude: Some(&conclude),
            ..Stream::default()
        };
        stream.run(&common, &|puzzle, reply| {
            run.answer(Subject::Puzzle(&puzzle), reply);
            Ok(())
        })
    }
}

impl Run {
    fn answer(&self, subject: Subject<'_>, reply: &mut Reply<'_, '_>) {
        let limits = &reply.context.limits;
        let whole = |request: &Request| {
            WORKER.with_borrow_mut(|worker| worker.reply(request, subject, limits))
        };
        let headline = match (reply.style(), subject) {
            (Style::Json, _) if self.summary.is_none() => {
                let rated = whole(&self.request);
                reply.json(&rated);
                conclude(&rated, reply)
            }
            (Style::Drawn, Subject::Puzzle(puzzle)) if self.request.scale.is_none() => {
                let rated =
                    whole(&Request { se_only: true, timeline: true, ..self.request.clone() });
                drawn::write(puzzle, &rated, reply);
                conclude(&rated, reply)
            }
            _ => {
                let found =
                    WORKER.with_borrow_mut(|worker| worker.figure(&self.request, subject, limits));
                if found.is_ok() && self.request.is_of_explainer() && !subject.is_comparable() {
                    self.warning
                        .call_once(|| complain(&format!("these figures are {NOT_COMPARABLE}")));
                }
                let figure = found.unwrap_or_else(Figure::unrated);
                reply.answered_if(figure.is_answer());
                match &self.summary {
                    Some(summary) => summary.add(figure),
                    None => reply.line(figure),
                }
                found
            }
        };
        if let Err(Unrated::Unread(unread)) = headline {
            reply.note(unread);
        }
    }
}

fn conclude(rated: &rate::Reply, reply: &mut Reply<'_, '_>) -> Result<Figure, Unrated> {
    reply.answered_if(matches!(rated.status, rate::Status::Rated | rate::Status::Above));
    rated.headline
}
