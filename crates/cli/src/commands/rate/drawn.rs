//! A rating and its path, for a person at a terminal.

use kagiru::internal::Assessment;
use kagiru_rating::{Level, measures, se::Ending};

use super::{NOT_COMPARABLE, figure::Figure};
use crate::reply::Reply;

pub fn write(assessment: &Assessment, figure: Figure, reply: &mut Reply<'_, '_>) {
    let Assessment { puzzle, profile: Some(profile), .. } = assessment else { return };
    let rating = profile.rating;
    reply.grid(puzzle, puzzle.givens());
    if let Figure::WithLevel(score) = figure {
        let stars = usize::from(Level::of(score).stars());
        reply.line(format_args!("{figure}  {:☆<1$}", "★".repeat(stars), Level::ALL.len()));
        reply.line(format_args!(
            "The first step rates {}, and the first placement {}.",
            rating.diamond, rating.pearl
        ));
    } else {
        let cause = if rating.ending == Ending::Stopped { "the time limit" } else { "--max" };
        reply.line(format_args!("{figure}: this is the path as far as {cause} allowed."));
    }
    if !assessment.is_comparable() {
        reply.line(format_args!("This is {NOT_COMPARABLE}."));
    }
    reply.line(format_args!(
        "Clues: {}. Steps: {}, and {} with no other way forward.",
        measures::clues(puzzle),
        profile.steps,
        profile.bottlenecks
    ));
    for (technique, count) in &profile.techniques {
        reply.line(format_args!("{count:>6}  {technique}"));
    }
    reply.line("");
}
