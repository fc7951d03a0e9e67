//! `solve`, `count` and `check`.

use kagiru_model::{Control, Puzzle};
use kagiru_search::{
    Found, Solutions, default_probes,
    diagnose::{DEFAULT_LIMIT, diagnose},
    estimate,
};
use serde_json::json;

use super::{
    reply::{Answer, Fault, Reply, Warned},
    request::Request,
    teaching::choices,
};
use crate::{
    diagnosis::DIAGNOSIS_TIME,
    names::without_help,
    report::{Checked, Counted, Solved, Stuck, Verdict, caveat, line_of},
    solver::Limits,
    solving::{Reached, Way},
    spread::Helpers,
};

/// A list of solutions holds at most this many cells, since it is kept in memory.
const MOST_CELLS_LISTED: u64 = 10_000_000;

pub fn solve(mut request: Request) -> Answer {
    let puzzle = request.puzzle()?;
    if request.flag("all")? {
        return list(&puzzle, request);
    }
    let way = request.choice("method", without_help(Way::all()))?;
    let (way, enough) = (way.unwrap_or(Way::Search), if request.flag("first")? { 1 } else { 2 });
    let choices = choices(&mut request, way.with_pencil())?;
    request.run(|control| {
        match way.solve(&puzzle, enough, &choices, control).map_err(Fault::new)? {
            Reached::Found(found, work) => Ok(Reply::json(&Warned {
                reply: Solved::new(&puzzle, &found, enough, work),
                warning: caveat(&puzzle, &found),
            })),
            Reached::Stuck(grid) => Ok(Reply::json(&Stuck::new(&puzzle, &grid))),
        }
    })
}

fn list(puzzle: &Puzzle, mut request: Request) -> Answer {
    let most = MOST_CELLS_LISTED / puzzle.board().cell_count() as u64;
    let limit = request.whole("limit", 1..=most)?.unwrap_or(DEFAULT_LIMIT);
    request.run(|control| {
        let (mut search, mut lines) = (Solutions::new(puzzle), Vec::new());
        let mut gather = || {
            while (lines.len() as u64) < limit && search.advance(control)? {
                lines.push(line_of(puzzle, &search.solution()));
                control.poll()?;
            }
            Ok::<(), kagiru_model::Stopped>(())
        };
        let (is_stopped, count) = (gather().is_err(), lines.len() as u64);
        Ok(Reply::json(&json!({
            "status": Verdict::new(count, limit, is_stopped).name(),
            "solutions": lines,
            "count": count.to_string(),
            "exact": !is_stopped && count < limit,
        })))
    })
}

pub fn count(mut request: Request) -> Answer {
    let puzzle = request.puzzle()?;
    if request.flag("estimate")? {
        kagiru_model::only_in_full();
        let probes = request.whole("probes", 1..=u64::MAX)?;
        let (probes, seed) = (probes.unwrap_or(default_probes(puzzle.layout())), request.seed()?);
        let estimate = request.run(|control| Ok(estimate(&puzzle, probes, seed, control)?))?;
        return Ok(Reply::json(&Counted::estimated(&estimate)));
    }
    let limit = request.whole("limit", 1..=u64::MAX)?.unwrap_or(u64::MAX);
    let solver = request.finish()?;
    solver.limits.run(|control| {
        #[cfg(feature = "theory")]
        if let Some(count) = crate::census::count_band(&puzzle, limit, control) {
            let (count, most) = (count?, if limit == u64::MAX { u128::MAX } else { limit.into() });
            return Ok(Reply::json(&Counted::new(count.min(most), count < most, false)));
        }
        let found = Helpers::for_threads(solver.thread_count()).tally(&puzzle, limit, control);
        Ok(Reply::json(&Warned {
            reply: Counted::new(found.count.into(), found.count < limit, found.stopped),
            warning: caveat(&puzzle, &found),
        }))
    })
}

pub fn check(mut request: Request) -> Answer {
    let puzzle = request.played_puzzle()?;
    let limit = request.whole("limit", 1..=u64::MAX)?.unwrap_or(DEFAULT_LIMIT);
    let limits = request.finish()?.limits;
    limits.run(|control| {
        let found = Solutions::new(&puzzle).tally(2, control);
        diagnosis(&puzzle, &found, limit, &limits, control)
    })
}

/// What `check` says, given what a search for two solutions has `found` within `limits`.
pub fn diagnosis(
    puzzle: &Puzzle,
    found: &Found,
    limit: u64,
    limits: &Limits,
    control: Control<'_>,
) -> Answer {
    if found.stopped {
        return Err(Fault::Timeout);
    }
    let reasons = |control: Control<'_>| diagnose(puzzle, found, limit, control);
    let diagnosis = match limits.timeout {
        Some(_) => reasons(control),
        None => Limits { timeout: Some(DIAGNOSIS_TIME), ..limits.clone() }.run(reasons),
    };
    Ok(Reply::json(&Warned {
        reply: Checked::new(puzzle, &diagnosis),
        warning: caveat(puzzle, found),
    }))
}
