//! All that is known of one puzzle, as JSON or for a terminal.

use kagiru::internal::Assessment;
use kagiru_logic::Technique;
use kagiru_rating::{
    Level,
    measures::{self, ClueBand, Eppstein},
    se::Ending,
};
use serde::Serialize;

use super::{
    NOT_COMPARABLE,
    figure::{Figure, hundredths},
};
use crate::{reply::Reply, status::Status};

/// Every field is always there, and `null` if it is not known.
#[derive(Default, Serialize)]
struct Rated<'a> {
    status: &'a str,
    se: Option<f64>,
    exact: Option<bool>,
    comparable: Option<bool>,
    pearl: Option<f64>,
    diamond: Option<f64>,
    level: Option<&'a str>,
    stars: Option<u8>,
    steps: Option<u32>,
    bottlenecks: Option<u32>,
    techniques: Option<Vec<Use>>,
    inkala: Option<f64>,
    eppstein: Option<u32>,
    eppstein_level: Option<&'a str>,
    eppstein_rules: Option<Vec<&'a str>>,
    clues: Option<usize>,
    blanks: Option<usize>,
    clue_band: Option<&'a str>,
    clustering: Option<f64>,
}

#[derive(Serialize)]
struct Use {
    technique: &'static str,
    count: u32,
}

pub fn status(assessment: &Assessment) -> Status {
    if assessment.ending == Ending::Stopped { Status::Unanswered } else { Status::Answered }
}

pub fn write_unrated(figure: Figure, reply: &mut Reply<'_, '_>) {
    reply.json(&Rated { status: &figure.to_string(), ..Rated::default() });
}

pub fn write_json(assessment: &Assessment, reply: &mut Reply<'_, '_>) {
    let Assessment { puzzle, profile, inkala, eppstein, ending } = assessment;
    let (profile, rating) = (profile.as_ref(), profile.as_ref().map(|profile| profile.rating));
    let exact = rating.filter(|rating| rating.ending == Ending::Solved);
    let level = exact.map(|rating| Level::of(rating.hardest));
    let as_use = |&(technique, count)| Use { technique, count };
    reply.json(&Rated {
        status: match ending {
            Ending::Solved => "rated",
            Ending::AboveCeiling => "above",
            Ending::Stopped => "timeout",
        },
        se: rating.map(|rating| rating.hardest.value()),
        exact: Some(exact.is_some()),
        comparable: Some(assessment.is_comparable()),
        pearl: rating.map(|rating| rating.pearl.value()),
        diamond: rating.map(|rating| rating.diamond.value()),
        level: level.map(Level::name),
        stars: level.map(Level::stars),
        steps: profile.map(|profile| profile.steps),
        bottlenecks: profile.map(|profile| profile.bottlenecks),
        techniques: profile.map(|profile| profile.techniques.iter().map(as_use).collect()),
        inkala: inkala.map(f64::round),
        eppstein: eppstein.and_then(Eppstein::score),
        eppstein_level: eppstein.map(|found| found.level().name()),
        eppstein_rules: eppstein.map(|found| found.rules.iter().map(Technique::name).collect()),
        clues: Some(measures::clues(puzzle)),
        blanks: Some(measures::blanks(puzzle)),
        clue_band: ClueBand::of(puzzle).map(ClueBand::name),
        clustering: measures::clustering(puzzle).map(|ratio| hundredths(ratio) as f64 / 100.0),
    });
}

pub fn draw(assessment: &Assessment, figure: Figure, reply: &mut Reply<'_, '_>) {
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
