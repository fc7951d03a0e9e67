//! `solve --all`. A list can be endless, so it is written as it grows, in JSON too.

use std::time::{Duration, Instant};

use kagiru::report::Verdict;
use kagiru_model::Puzzle;
use kagiru_search::Solutions;

use super::verdict::sentence;
use crate::{
    output::Style,
    reply::{Reply, line_of},
    status::Status,
};

const MOST_BYTES_HELD: usize = 1 << 18;
const MOST_GRIDS_HELD: usize = 256;
const LONGEST_HOLD: Duration = Duration::from_millis(200);

pub fn list(puzzle: &Puzzle, limit: u64, reply: &mut Reply<'_, '_>) {
    let is_json = reply.style() == Style::Json;
    if is_json {
        reply.text().extend(b"{\"solutions\":[");
    }
    let (mut search, mut count, mut held_since) = (Solutions::new(puzzle), 0, Instant::now());
    let outcome = reply.context.within_limits(|control| {
        while count < limit && search.advance(control)? {
            if is_json {
                let line = serde_json::Value::from(line_of(puzzle, &search.solution()));
                reply
                    .text()
                    .extend(format!("{}{line}", if count > 0 { "," } else { "" }).as_bytes());
            } else {
                reply.grid(puzzle, &search.solution());
            }
            count += 1;
            let is_full = reply.text().len() > MOST_BYTES_HELD
                || reply.turn.piece.puzzles.len() > MOST_GRIDS_HELD;
            if is_full || held_since.elapsed() > LONGEST_HOLD {
                reply.turn.flush();
                held_since = Instant::now();
            }
            if count < limit {
                control.poll()?;
            }
        }
        Ok::<(), kagiru_model::Stopped>(())
    });

    let verdict = Verdict::new(count, limit, outcome.is_err());
    let is_unanswered = matches!(verdict, Verdict::None | Verdict::Timeout);
    let exact = outcome.is_ok() && count < limit;
    match reply.style() {
        Style::Json => {
            let status = verdict.name();
            reply.line(format_args!(
                "],\"status\":\"{status}\",\"count\":\"{count}\",\"exact\":{exact}}}"
            ));
        }
        Style::Line if is_unanswered => reply.line(verdict.name()),
        _ if is_unanswered => reply.word(sentence(verdict)),
        Style::Drawn => {
            reply.line(format_args!("solutions: {}{count}", if exact { "" } else { ">=" }))
        }
        Style::Line | Style::Formatted => {}
    }
    if is_unanswered {
        reply.raise(Status::Unanswered);
    }
}
