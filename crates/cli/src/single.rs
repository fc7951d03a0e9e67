//! The answers of `graph`, `lp` and `timetable`, which need not be a stream of lines.

use std::{
    ffi::OsStr,
    sync::atomic::{AtomicBool, Ordering},
};

use kagiru_theory::{InputError, Obstacle};
use serde_json::json;

use crate::{
    args::RunArgs,
    output::{Output, Style},
    progress::Progress,
    reply::{Context, Reply},
    status::{Failure, Status},
    whole::name_of,
};

/// Answers the items of the shard, one after another.
pub fn answer_each<T>(
    run: &RunArgs,
    items: &[T],
    answer: impl Fn(&T, &mut Reply<'_, '_>),
) -> Result<Status, Failure> {
    let mut output = Output::open(run, None, None)?;
    let context = Context::new(output.style, run.limits(), Progress::start(None));
    for (_, item) in (0..).zip(items).filter(|&(place, _)| run.shard.takes(place)) {
        context.send(&mut output, |reply| answer(item, reply));
    }
    output.finish(&context.progress)
}

/// The answer to a file that is damaged. An output file stays as it was.
pub fn write_unreadable(input: &OsStr, error: InputError, reply: &mut Reply<'_, '_>) {
    let (file, InputError { line, cause }) = (name_of(input), error);
    match reply.style() {
        Style::Json => {
            reply.json(&json!({"status": "invalid", "error": cause, "file": file, "line": line}))
        }
        _ => reply.line("invalid"),
    }
    let line = line.map(|line| format!(":{line}")).unwrap_or_default();
    reply.note(format_args!("{file}{line}: {cause}"));
    reply.raise(Status::Failed);
    reply.turn.piece.is_incomplete = true;
}

pub fn write_obstacle(obstacle: Obstacle, reply: &mut Reply<'_, '_>) {
    match obstacle {
        Obstacle::Refused(cause) => reply.refuse(cause),
        Obstacle::Stopped(_) => reply.timeout(),
    }
}

/// An answer of one word, which is not the one that was hoped for.
pub fn write_failure(status: &str, reply: &mut Reply<'_, '_>) {
    match reply.style() {
        Style::Json => reply.json(&json!({ "status": status })),
        _ => reply.line(status),
    }
    reply.raise(Status::Unanswered);
}

/// An exported file, which holds one puzzle or graph. Its command must run on one thread.
#[derive(Default)]
pub struct Document {
    is_written: AtomicBool,
}

impl Document {
    pub fn write(&self, text: Result<String, Obstacle>, reply: &mut Reply<'_, '_>) {
        let is_json = reply.style() == Style::Json;
        let cause = match text {
            Ok(text) if is_json => {
                return reply.json(&json!({"status": "exported", "text": text}));
            }
            Ok(text) if !self.is_written.swap(true, Ordering::Relaxed) => {
                return reply.text().extend(text.as_bytes());
            }
            Ok(_) => "an exported file holds only one input; take one with --shard, or use --json"
                .to_owned(),
            Err(obstacle) if is_json => return write_obstacle(obstacle, reply),
            Err(obstacle) => obstacle.to_string(),
        };
        reply.note(cause);
        reply.raise(Status::Failed);
        reply.turn.piece.is_incomplete = true;
    }
}
