use kagiru_model::{self as model, Control, Stopped};
use kagiru_search::{Estimate, Sampled, Solutions, default_probes, estimate};
#[cfg(feature = "theory")]
use kagiru_theory::counting::{BandCounter, GivenBand};

use super::{
    Context, drawn_seed,
    shared::{
        caveat::Caveats,
        unread::{UNSEARCHED, deciding_limit, deciding_search},
    },
};
use crate::{Error, Puzzle};

request! {
    /// Count the solutions of each puzzle
    pub struct Request {
        /// Stop at this many, which is then a lower bound
        #[field(value = "N", least = 1)]
        limit: Option<u64>,
        /// Estimate a count that would never end, with a 95% interval
        #[field(excludes = &["limit"])]
        estimate: bool,
        /// The number of random probes for an estimate [default: up to 20000]
        #[field(value = "N", least = 1, needs = "estimate")]
        probes: Option<u64>,
        /// The seed of an estimate [default: drawn]
        #[field(value = "N", needs = "estimate")]
        seed: Option<u64>,
    }
}

statuses!(Status {
    None = "none",
    Unique = "unique",
    Multiple = "multiple",
    Limit = "limit",
    Estimate = "estimate",
    Timeout = "timeout",
});

reply! {
    pub struct Reply {
        pub status: Status,
        /// In digits, as it may be too large for a JSON number.
        pub count: String,
        pub exact: bool,
        #[serde(flatten)]
        pub interval: Option<Interval>,
        #[serde(flatten)]
        pub caveats: Caveats,
        /// The solutions that were found, up to the limit.
        #[serde(skip)]
        pub found: u128,
        /// The number of probes, if an estimate has failed because none reached a solution.
        #[serde(skip)]
        pub failed_probes: Option<u64>,
    }

    /// The 95% interval of an estimate.
    pub struct Interval {
        low: String,
        high: String,
        probes: String,
        /// The estimate and its interval in a few digits.
        #[serde(skip)]
        pub rounded: String,
    }
}

impl Reply {
    /// For a search that has found `count` solutions.
    pub fn new(count: u128, limit: Option<u64>, is_stopped: bool) -> Self {
        let limit = limit.map_or(u128::MAX, u128::from);
        let status = match count {
            _ if is_stopped => Status::Timeout,
            _ if count >= limit => Status::Limit,
            0 => Status::None,
            1 => Status::Unique,
            _ => Status::Multiple,
        };
        Self {
            status,
            count: count.min(limit).to_string(),
            exact: !is_stopped && count < limit,
            interval: None,
            caveats: Caveats::default(),
            found: count.min(limit),
            failed_probes: None,
        }
    }

    fn estimated(estimate: Estimate, probes: u64) -> Self {
        match estimate {
            Estimate::Exact(count) => Self::new(count.into(), None, false),
            Estimate::AtLeast(count) => {
                Self { failed_probes: Some(probes), ..Self::new(count.into(), Some(count), false) }
            }
            Estimate::Sampled(Sampled { mean, low, high, probes }) => Self {
                status: Status::Estimate,
                count: mean.digits(),
                exact: false,
                interval: Some(Interval {
                    low: low.digits(),
                    high: high.digits(),
                    probes: probes.to_string(),
                    rounded: format!("{mean} estimate {low}..{high}"),
                }),
                ..Self::new(0, None, false)
            },
        }
    }
}

pub fn run(request: &Request, puzzle: &Puzzle, context: Context<'_>) -> Result<Reply, Error> {
    Ok(Counter::default().count(request, puzzle, context))
}

/// The tables that the counts of a run share.
#[derive(Default)]
pub struct Counter {
    #[cfg(feature = "theory")]
    bands: BandCounter,
}

impl Counter {
    pub fn count(&self, request: &Request, Puzzle(puzzle): &Puzzle, context: Context<'_>) -> Reply {
        if request.estimate {
            let probes = request.probes.unwrap_or_else(|| default_probes(puzzle.layout()));
            let seed = request.seed.unwrap_or_else(drawn_seed);
            return without_search(puzzle, context, &|control| {
                Ok(Reply::estimated(estimate(puzzle, probes, seed, control)?, probes))
            });
        }
        let limit = request.limit.unwrap_or(u64::MAX);
        #[cfg(feature = "theory")]
        if let Some(band) = GivenBand::of(puzzle).filter(|band| band.outruns_search(limit)) {
            return without_search(puzzle, context, &|control| {
                Ok(Reply::new(self.bands.count(&band, control)?, request.limit, false))
            });
        }
        let limit = deciding_limit(puzzle, limit);
        let found = context.search(|control| Solutions::new(puzzle).tally(limit, control));
        let reply = Reply::new(found.count.into(), request.limit, found.stopped);
        Reply { caveats: Caveats::new(puzzle, &found), ..reply }
    }
}

/// Does `work`, which is no search for solutions, and adds what qualifies its result.
fn without_search(
    puzzle: &model::Puzzle,
    context: Context<'_>,
    work: &dyn Fn(Control<'_>) -> Result<Reply, Stopped>,
) -> Reply {
    let (reply, found) = context.run(|control| match deciding_search(puzzle, control) {
        Ok(found) => (work(control), found),
        Err(stopped) => (Err(stopped), UNSEARCHED),
    });
    let reply = reply.unwrap_or_else(|Stopped| Reply::new(0, None, true));
    Reply { caveats: Caveats::new(puzzle, &found), ..reply }
}
