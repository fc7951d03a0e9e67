//! What `graph`, `lp` and `timetable` share: inputs that are no stream of puzzles.

use std::{
    ffi::OsStr,
    fs::File,
    io::{self, BufRead, IsTerminal},
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use kagiru::internal::empty_puzzle;
use kagiru_format::read_text;
use kagiru_theory::{InputError, Obstacle};
use serde_json::json;

use crate::{
    args::{Common, RunArgs},
    output::{Output, Style},
    progress::Progress,
    reply::{Context, Reply},
    run::{PuzzleCommand, each_puzzle},
    status::{Failure, Status, cause, complain},
};

pub fn name_of(input: &OsStr) -> String {
    match input == "-" {
        true => "<stdin>".to_owned(),
        false => input.to_string_lossy().replace(char::is_control, "\u{fffd}"),
    }
}

/// The whole text of a file, or of standard input for `-`.
pub fn text_of(input: &OsStr, most_megabytes: usize) -> Result<String, Failure> {
    let most = most_megabytes << 20;
    let text = match input == "-" {
        true => read_text(io::stdin(), most),
        false => File::open(input).and_then(|file| read_text(file, most)),
    };
    let cause = match text {
        Ok(text) if text.len() <= most => return Ok(text),
        Ok(_) => format!("it is longer than the limit of {most_megabytes} MiB"),
        Err(error) => cause(&error),
    };
    Err(Failure(format!("cannot read {}: {cause}", name_of(input))))
}

/// As [`each_puzzle`], but a shape or rules with no input stand for the empty grid.
pub fn each_puzzle_or_empty(command: &impl PuzzleCommand) -> Result<Status, Failure> {
    if means_empty_grid(command.common())? { answer_empty(command) } else { each_puzzle(command) }
}

pub fn means_empty_grid(common: &Common) -> Result<bool, Failure> {
    let options = common.puzzle.options()?;
    let has_layout = options.shape.is_some()
        || options.latin
        || options.regions.is_some()
        || options.symbols.is_some()
        || !options.rules.is_empty();
    Ok(common.inputs.is_empty() && has_layout && !has_piped_input())
}

pub fn answer_empty(command: &impl PuzzleCommand) -> Result<Status, Failure> {
    let empty = empty_puzzle(&command.common().puzzle.options()?)?;
    answer_each(&command.common().run, &[empty], |empty, reply| {
        command.answer(empty.clone(), reply)
    })
}

/// A script's standard input may be a pipe that stays open and silent, so the wait is short.
fn has_piped_input() -> bool {
    const PATIENCE: Duration = Duration::from_secs(1);
    if io::stdin().is_terminal() {
        return false;
    }
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(io::stdin().lock().fill_buf().is_ok_and(|b| !b.is_empty())));
    receiver.recv_timeout(PATIENCE).unwrap_or_else(|_| {
        complain("nothing came on standard input, so the grid is empty; give `-` to wait for it");
        false
    })
}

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
