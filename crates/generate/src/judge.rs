//! How far a puzzle is from its order.

use std::sync::Arc;

use kagiru_logic::{Method, Plan, Technique, TechniqueSet};
use kagiru_model::{Control, Grid, Layout, Stopped, ValueSet};
use kagiru_rating::{
    Score,
    se::{Ending, Rater, Rating},
};

use crate::{
    Order,
    carve::Clued,
    oracle::puzzle_of,
    resistance::{falls_at_once, yielding},
    variant::is_steep,
};

/// What a puzzle lacks, the weightiest first. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Gap {
    pub extra_clues: usize,
    pub too_easy: usize,
    pub missing_clues: usize,
    /// The blanks at which the permitted steps run out.
    pub too_hard: usize,
    /// A Wordoku has to show all its letters.
    pub hidden_symbols: usize,
}

pub(crate) struct Judge<'o> {
    order: &'o Order,
    layout: Arc<Layout>,
    rater: Option<Rater>,
    /// A variant's last rating, with its givens and ceiling. It is dear, and is asked for twice.
    last: Option<(Grid, Score, Rating)>,
}

impl<'o> Judge<'o> {
    pub fn new(order: &'o Order, layout: Arc<Layout>) -> Self {
        Self { order, layout, rater: None, last: None }
    }

    /// Whether a puzzle can be too easy, so that its last clues matter.
    pub fn has_floor(&self) -> bool {
        self.order.scores.least > Some(Score::from_tenths(12))
            || self.order.needs > Some(Technique::HiddenSingle)
    }

    /// Whether a puzzle that is too hard should be tried with one more clue: few puzzles fall in the
    /// range of ratings, and either it needs no chains or the next variant is dear to reach.
    pub fn is_worth_easing(&self) -> bool {
        let (Order { scores, variants, .. }, [low, high]) =
            (self.order, [29, 62].map(Score::from_tenths));
        let takes_givens = !variants.is_empty() && !variants.iter().any(|own| own.shuns_givens());
        scores.least >= Some(low) && scores.most.is_some_and(|most| most <= high)
            || takes_givens && is_steep(self.order)
    }

    /// Whether the order is for a classic puzzle so hard that cheap guides must lead the way.
    pub fn is_guided(&self) -> bool {
        self.order.scores.least > Some(Score::from_tenths(90)) && self.layout.is_classic()
    }

    pub fn has_ceiling(&self) -> bool {
        self.order.scores.most.is_some() || self.order.needs.is_some()
    }

    pub fn gap(&mut self, puzzle: &Clued, control: Control<'_>) -> Result<Gap, Stopped> {
        let (Order { clues, scores, needs, word, .. }, count) = (self.order, puzzle.clue_count());
        let mut gap = Gap {
            extra_clues: count.saturating_sub(clues.most.unwrap_or(count)),
            missing_clues: clues.least.unwrap_or(0).saturating_sub(count),
            ..Gap::default()
        };
        if word.is_some() {
            let shown: ValueSet = puzzle.givens.iter().flatten().collect();
            gap.hidden_symbols = (self.layout.values().all() - shown).len();
        }
        if gap.extra_clues > 0 {
            return Ok(gap);
        }
        if let Some(needs) = *needs {
            gap.too_easy = self.ease_without(needs, puzzle, control)?;
            if gap.too_easy > 0 {
                // This outweighs any gap in the rating, which is only found afterwards.
                return Ok(Gap { too_easy: 10_000 + gap.too_easy, ..gap });
            }
            gap.too_hard = self.follow(|each| each <= needs, puzzle, control)?.0;
        }
        if scores.least.is_some() || scores.most.is_some() {
            let [below, above] = self.misses(puzzle, control)?;
            (gap.too_easy, gap.too_hard) = (below, gap.too_hard + above);
        }
        Ok(gap)
    }

    /// How far a puzzle that is not too hard is from being hard enough.
    pub fn shortfall(&mut self, puzzle: &Clued, control: Control<'_>) -> Result<usize, Stopped> {
        Ok(if self.has_floor() { self.gap(puzzle, control)?.too_easy } else { 0 })
    }

    pub fn is_too_easy(&mut self, puzzle: &Clued, control: Control<'_>) -> Result<bool, Stopped> {
        if let Some(needs) = self.order.needs
            && self.ease_without(needs, puzzle, control)? > 0
        {
            return Ok(true);
        }
        let below = self.order.scores.least.and_then(|least| least.tenths().checked_sub(1));
        let Some(below) = below.map(Score::from_tenths) else { return Ok(false) };
        Ok(self.rate(puzzle, below, control)?.ending == Ending::Solved)
    }

    pub fn is_too_hard(&mut self, puzzle: &Clued, control: Control<'_>) -> Result<bool, Stopped> {
        if let Some(needs) = self.order.needs
            && self.follow(|each| each <= needs, puzzle, control)?.0 > 0
        {
            return Ok(true);
        }
        let Some(most) = self.order.scores.most else { return Ok(false) };
        Ok(self.rate(puzzle, most, control)?.ending != Ending::Solved)
    }

    /// The candidates that withstand a variant's own deductions and the patterns. The more there
    /// are, the longer its contradictions tend to be, and this is far cheaper than finding those.
    pub fn resistance(&mut self, puzzle: &Clued, control: Control<'_>) -> Result<usize, Stopped> {
        let rater = self.rater.get_or_insert_with(|| Rater::new(&self.layout));
        rater.candidates_left(puzzle.givens.codes(), Score::from_tenths(54), control)
    }

    fn rate(
        &mut self,
        puzzle: &Clued,
        ceiling: Score,
        control: Control<'_>,
    ) -> Result<Rating, Stopped> {
        if let Some((givens, most, rating)) = &self.last
            && (givens, *most) == (&puzzle.givens, ceiling)
        {
            return Ok(*rating);
        }
        let rater = self.rater.get_or_insert_with(|| Rater::new(&self.layout));
        let rating = rater.rate_givens(puzzle.givens.codes(), ceiling, control);
        if rating.ending == Ending::Stopped {
            return Err(Stopped);
        }
        if !self.layout.constraints().is_empty() {
            self.last = Some((puzzle.givens.clone(), ceiling, rating));
        }
        Ok(rating)
    }

    /// How many places below `needs` the hardest technique stands, if simpler ones finish the puzzle.
    fn ease_without(
        &self,
        needs: Technique,
        puzzle: &Clued,
        control: Control<'_>,
    ) -> Result<usize, Stopped> {
        let (blanks, hardest) = self.follow(|each| each < needs, puzzle, control)?;
        let rank = |technique: Option<Technique>| technique.map_or(0, |each| each as usize + 1);
        Ok(if blanks > 0 { 0 } else { rank(Some(needs)) - rank(hardest) })
    }

    /// The blanks that some techniques leave, and the hardest that was used.
    fn follow(
        &self,
        is_known: impl Fn(Technique) -> bool,
        puzzle: &Clued,
        control: Control<'_>,
    ) -> Result<(usize, Option<Technique>), Stopped> {
        let techniques = TechniqueSet::STANDARD.iter().filter(|&each| is_known(each)).collect();
        let plan = Plan { techniques, ..Plan::new(Method::Simplest) };
        let (clues, mut hardest) = (puzzle_of(&self.layout, &puzzle.givens), None);
        let note = &mut |step: kagiru_logic::Step| hardest = hardest.max(Some(step.technique));
        let end =
            plan.follow(&clues, Some(&puzzle.solution), control, note).map_err(|_| Stopped)?;
        Ok((end.iter().filter(Option::is_none).count(), hardest))
    }

    /// How far the rating is below its range, and the blanks at which it passes above.
    fn misses(&mut self, puzzle: &Clued, control: Control<'_>) -> Result<[usize; 2], Stopped> {
        /// The shortfall in tenths that is taken for a puzzle that is not worth rating.
        const FAR: usize = 12;
        let scores = self.order.scores;
        let floor = scores.least.unwrap_or_default().tenths();
        // Those steps are rated at most 2.8.
        if (29..=90).contains(&floor) && self.layout.is_classic() && falls_at_once(&puzzle.givens) {
            return Ok([usize::from(floor - 28), 0]);
        }
        // Above 9.0, a classic puzzle is rated only once it looks hard enough.
        let guide = self.is_guided().then(|| yielding(&puzzle.givens, &puzzle.solution));
        let promising =
            800_usize.saturating_sub(100 * usize::from(floor.saturating_sub(90))).max(280);
        if let Some(yielding) = guide.filter(|&yielding| yielding > promising) {
            return Ok([yielding + 10 * FAR, 0]);
        }
        // With no upper end, it is enough to know that the easier steps run out.
        let ceiling = scores.most.unwrap_or(Score::from_tenths(floor.saturating_sub(1)));
        let rating = self.rate(puzzle, ceiling, control)?;
        let shortfall = usize::from(floor.saturating_sub(rating.hardest.tenths()));
        // One that is far off withstands the trials by a mere pattern, and so will its neighbours.
        let weight = if shortfall > 9 { 50 } else { 10 };
        let guided = |yielding| yielding + weight * shortfall;
        let below = guide.filter(|_| shortfall > 0).map_or(shortfall, guided);
        Ok([below, scores.most.map_or(0, |_| rating.blanks_left)])
    }
}
