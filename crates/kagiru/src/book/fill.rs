//! Generates the puzzles of an order, and passes over those that the book has.

use kagiru_generate::GenerateError;
use kagiru_model::Stopped;

use super::{
    commission::Commission,
    fault::{Fault, FaultKind},
    gather::Candidate,
    grade::Grade,
    run::Run,
    verify::{Register, Rejection, Verified, prove_all},
};
use crate::production::{Production, Shortfall};

/// After so many repeats in a row, and 100 more for each puzzle found, there are taken to be no more.
const MOST_REPEATS: usize = 10_000;

/// Makes the puzzles of an order, which stands at `place`.
pub fn fill(
    commission: &Commission,
    seed: u64,
    place: &str,
    register: &mut Register,
    run: &Run<'_>,
) -> Result<Vec<Verified>, Fault> {
    let (mut found, mut next, mut repeats) = (Vec::new(), 0, 0);
    let unsound = |cause: &dyn std::fmt::Display| Fault {
        kind: FaultKind::Unsound,
        ..Fault::invalid(Some(place.to_owned()), cause)
    };
    while found.len() < commission.count {
        if repeats >= MOST_REPEATS + 100 * found.len() {
            let found = found.len() as u64;
            return Err(unsound(&Shortfall::UsedUp { found, repeats: repeats as u64 }));
        }
        let production = Production {
            recipe: &commission.recipe,
            seed,
            first: next,
            step: 1,
            count: (commission.count - found.len()).max(repeats) as u64,
            is_distinct: false,
            is_rated: false,
            threads: run.threads,
            limits: &run.limits_left(),
        };
        let mut candidates = Vec::new();
        let outcome = production.run(&|_| {}, &mut |products| {
            candidates.extend(products.into_iter().map(|product| Candidate {
                puzzle: product.made.puzzle,
                place: place.to_owned(),
                grade: commission.level.map(Grade::Exactly),
            }));
        });
        outcome.map_err(|shortfall| match shortfall {
            Shortfall::Failed(GenerateError::Stopped(_)) => {
                let (made, count) = (found.len() + candidates.len(), commission.count);
                Fault::stopped(format_args!("generating for {place}, at {made} of {count}"))(
                    Stopped,
                )
            }
            Shortfall::Failed(GenerateError::GaveUp(_)) => unsound(&shortfall),
            _ => Fault::invalid(Some(place.to_owned()), shortfall),
        })?;
        next += production.count;
        for (proof, candidate) in prove_all(&candidates, run)?.into_iter().zip(candidates) {
            if found.len() == commission.count {
                break;
            }
            match register.admit(candidate, proof) {
                Ok(puzzle) => {
                    found.push(puzzle);
                    repeats = 0;
                }
                Err(Rejection::Repeats(_)) => repeats += 1,
                Err(Rejection::Unsound(cause)) => return Err(unsound(&cause)),
            }
        }
    }
    Ok(found)
}
