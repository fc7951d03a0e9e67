//! The search for a puzzle that meets its order, on one layout.
//!
//! Fresh puzzles are drawn first, which is enough for all but rare orders. Then a best-first search
//! goes from them through unique neighbours. Drawing and searching take turns, each time for twice as long.

use std::sync::Arc;

use kagiru_model::{Control, Grid, Layout, Progress, Random, Stopped};

use crate::{
    GenerateError, Method, Recipe,
    carve::{Carver, Clued},
    fill::Filler,
    judge::Judge,
    moves, muneta,
    quest::Quest,
};

pub(crate) struct Workshop<'r> {
    recipe: &'r Recipe,
    layout: Arc<Layout>,
    /// The grid that a jigsaw's regions were made with. Another may be very hard to find.
    own_grid: Option<Grid>,
    pub filler: Filler,
    carver: Carver,
    judge: Judge<'r>,
}

impl<'r> Workshop<'r> {
    pub fn new(recipe: &'r Recipe, layout: Arc<Layout>, own_grid: Option<Grid>) -> Self {
        let (carver, judge) =
            (Carver::new(layout.clone()), Judge::new(&recipe.order, layout.clone()));
        Self { recipe, layout, own_grid, filler: Filler::default(), carver, judge }
    }

    /// Whether fresh puzzles are worth making many at a time.
    pub fn has_lanes(&self) -> bool {
        let order = &self.recipe.order;
        self.layout.is_classic() && order.pattern.is_none() && !order.is_full_grid
    }

    /// The first tries of all the quests, in step.
    pub fn begin(
        &mut self,
        quests: &mut [Quest],
        control: Control<'_>,
    ) -> Result<(), GenerateError> {
        const TRIES: usize = 96;
        let (mut open, mut tries) = (Vec::from_iter(quests), 0);
        while tries < TRIES && !open.is_empty() {
            // A puzzle that is carved and not needed is wasted, so few are made ahead.
            let each = 1 + tries / 16;
            self.draw_in_lanes(&mut open, each, control)?;
            open.retain(|quest| !quest.is_done());
            tries += each;
        }
        Ok(())
    }

    /// Searches until the quest is done, or has had more than `patience` tries.
    pub fn pursue(
        &mut self,
        quest: &mut Quest,
        patience: u64,
        control: Control<'_>,
    ) -> Result<(), GenerateError> {
        let mut length: usize = if self.layout.board().cell_count() <= 81 { 64 } else { 2 };
        while !quest.is_done() {
            for _ in 0..if self.has_lanes() { 1 } else { length.div_ceil(4) } {
                if !quest.is_done() && quest.tries <= patience {
                    self.draw_one(quest, control)?;
                }
            }
            for _ in 0..if self.has_lanes() { length / 64 } else { 0 } {
                if !quest.is_done() && quest.tries <= patience {
                    self.draw_in_lanes(&mut [quest], 256, control)?;
                }
            }
            let (mut steps_left, mut best) = (length, quest.gap());
            while !quest.is_done() && steps_left > 0 && quest.tries <= patience {
                self.step(quest, control)?;
                steps_left = if quest.gap() < best { length } else { steps_left - 1 };
                best = best.min(quest.gap());
                control.report(Progress { done: quest.tries, total: None });
            }
            if !quest.is_done() && quest.tries > patience {
                return Err(GenerateError::GaveUp(quest.tries));
            }
            // A search that has gained nothing for this long is in a poor region.
            if length >= 1024 {
                quest.forget();
            }
            length = (2 * length).min(1 << 16);
        }
        Ok(())
    }

    fn grid(&mut self, random: &mut Random, control: Control<'_>) -> Result<Grid, GenerateError> {
        match (&self.own_grid, self.layout.plain_shape()) {
            (Some(grid), _) => Ok(grid.clone()),
            (_, Some(shape)) if self.recipe.order.method == Method::Muneta => {
                muneta::grid(shape, random, control)
            }
            _ => self.filler.grid(&self.layout, self.recipe.word.as_ref(), random, control),
        }
    }

    /// The number of clues to aim for.
    fn target(&self, random: &mut Random) -> usize {
        let (clues, cells) = (self.recipe.order.clues, self.layout.board().cell_count());
        match (clues.least, clues.most) {
            (Some(least), Some(most)) => least + random.below(most.min(cells) - least + 1),
            (least, _) => least.unwrap_or(0),
        }
    }

    /// Where carving stops. Few puzzles with clues to spare are hard, so a hard one is carved to the
    /// end and gets clues back afterwards.
    fn fewest(&self, target: usize) -> usize {
        if self.judge.has_floor() { 0 } else { target }
    }

    fn draw_in_lanes(
        &mut self,
        quests: &mut [&mut Quest],
        each: usize,
        control: Control<'_>,
    ) -> Result<(), GenerateError> {
        let (mut carvings, mut targets) = (Vec::with_capacity(each * quests.len()), Vec::new());
        for Quest { random, .. } in quests.iter_mut() {
            for _ in 0..each {
                let (full, target) =
                    (Clued::full(self.grid(random, control)?), self.target(random));
                carvings.push(self.carver.start(
                    full,
                    &self.recipe.orbits,
                    self.fewest(target),
                    random,
                ));
                targets.push(target);
            }
        }
        self.carver.finish_all(&mut carvings, control)?;
        for (index, (carving, target)) in carvings.into_iter().zip(targets).enumerate() {
            self.consider(quests[index / each], carving.puzzle, target, control)?;
        }
        Ok(())
    }

    /// A fresh puzzle, which never passes the order's ceiling on its way.
    fn draw_one(&mut self, quest: &mut Quest, control: Control<'_>) -> Result<(), GenerateError> {
        control.poll()?;
        let mut puzzle = Clued::full(self.grid(&mut quest.random, control)?);
        if self.recipe.order.is_full_grid {
            quest.add(puzzle, Default::default());
            return Ok(());
        }
        if let Some(pattern) = &self.recipe.order.pattern {
            let blanks = self.layout.board().cells().filter(|cell| !pattern[cell.index()]);
            puzzle.hide(&Vec::from_iter(blanks));
            return Ok(self.make_unique(quest, puzzle, control)?);
        }
        let (target, budget) = (self.target(&mut quest.random), self.carver.oracle.budget);
        let (mut fewest, most) = (self.fewest(target), self.recipe.order.clues.most);
        // On a large board, the clues that a short search has left get longer ones.
        for pass in 0..4 {
            self.carver.oracle.budget = budget.saturating_mul(1 << (3 * pass));
            let mut carving =
                self.carver.start(puzzle, &self.recipe.orbits, fewest, &mut quest.random);
            let judge = &mut self.judge;
            let is_fair = &mut |puzzle: &Clued| Ok(!judge.is_too_hard(puzzle, control)?);
            let outcome = self.carver.finish(&mut carving, control, is_fair);
            (puzzle, self.carver.oracle.budget) = (carving.puzzle, budget);
            outcome?;
            let is_over = |most: &usize| puzzle.clue_count() > *most;
            match most.filter(is_over) {
                Some(most) if budget < u64::MAX && !self.judge.has_ceiling() => fewest = most,
                _ => break,
            }
        }
        Ok(self.consider(quest, puzzle, target, control)?)
    }

    /// Gives a puzzle the clues that it lacks, and adds it to the quest.
    fn consider(
        &mut self,
        quest: &mut Quest,
        mut puzzle: Clued,
        target: usize,
        control: Control<'_>,
    ) -> Result<(), Stopped> {
        if quest.is_done() {
            return Ok(());
        }
        if puzzle.clue_count() < target && !self.judge.is_too_easy(&puzzle, control)? {
            let is_blank = |orbit: &&[_]| puzzle.givens.get(orbit[0]).is_none();
            let mut blanks: Vec<_> = self.recipe.orbits.iter().filter(is_blank).collect();
            quest.random.shuffle(&mut blanks);
            for orbit in blanks {
                if puzzle.clue_count() + orbit.len() <= target {
                    puzzle.reveal(orbit);
                    if self.judge.is_too_easy(&puzzle, control)? {
                        puzzle.hide(orbit);
                    }
                }
            }
        }
        let gap = self.judge.gap(&puzzle, control)?;
        quest.add(puzzle, gap);
        Ok(())
    }

    /// Tries some neighbours of the best open puzzle.
    fn step(&mut self, quest: &mut Quest, control: Control<'_>) -> Result<(), Stopped> {
        /// Judging all the neighbours of one puzzle would explore less.
        const MOST_JUDGED: usize = 8;
        const VISITS: usize = 8;
        control.poll()?;
        quest.tries += 1;
        let (Some(puzzle), Recipe { order, orbits, .. }) = (&quest.visit(VISITS), self.recipe)
        else {
            return Ok(());
        };
        let (keeps_grid, random) = (order.method == Method::Muneta, &mut quest.random);
        let mut neighbours = match order.pattern {
            Some(_) if keeps_grid => Vec::new(),
            Some(_) => moves::revaluations(&self.layout, &puzzle.givens, &puzzle.solution, random),
            None => (0..if self.layout.is_classic() { 3 } else { 1 })
                .flat_map(|_| moves::exchanges(&self.layout, puzzle, orbits, keeps_grid, random))
                .collect(),
        };
        self.sample(&mut neighbours, random, control)?;
        let counts = self.carver.oracle.counts(&neighbours, 2, control)?;
        let unique = neighbours.into_iter().zip(counts).filter(|&(_, count)| count == 1);
        let fresh: Vec<_> =
            unique.filter(|(givens, _)| quest.is_new(givens)).take(MOST_JUDGED).collect();
        for (givens, _) in fresh {
            let solution = self.carver.oracle.least_solution(&givens, 1, control)?;
            let (puzzle, least) = (Clued { givens, solution }, order.clues.least.unwrap_or(0));
            let mut carving = self.carver.start(puzzle, orbits, least, &mut quest.random);
            // On a large board, the ceiling is what keeps a puzzle from growing far too hard.
            let (judge, is_large) = (&mut self.judge, self.layout.board().cell_count() > 81);
            let is_fair =
                &mut |puzzle: &Clued| Ok(!(is_large && judge.is_too_hard(puzzle, control)?));
            self.carver.finish(&mut carving, control, is_fair)?;
            self.consider(quest, carving.puzzle, least, control)?;
        }
        Ok(())
    }

    /// Keeps as many neighbours as can be afforded, in a random order, of those that allow the word.
    fn sample(
        &mut self,
        neighbours: &mut Vec<Grid>,
        random: &mut Random,
        control: Control<'_>,
    ) -> Result<(), Stopped> {
        random.shuffle(neighbours);
        neighbours.truncate(if self.layout.is_classic() { 1024 } else { 96 });
        let Some(word) = &self.recipe.word else { return Ok(()) };
        let agrees =
            |givens: &Grid| word.filled().all(|(c, v)| givens.get(c).is_none_or(|g| g == v));
        neighbours.retain(agrees);
        let worded = |givens: &Grid| givens.iter().zip(word.iter()).map(|(g, w)| g.or(w)).collect();
        let worded: Vec<Grid> = neighbours.iter().map(worded).collect();
        let mut counts = self.carver.oracle.counts(&worded, 1, control)?.into_iter();
        neighbours.retain(|_| counts.next() == Some(1));
        Ok(())
    }

    /// Changes the values in a pattern, each time to those with the fewest solutions, until there is
    /// one. Here `puzzle` may have more solutions than the one that it holds.
    fn make_unique(
        &mut self,
        quest: &mut Quest,
        mut puzzle: Clued,
        control: Control<'_>,
    ) -> Result<(), Stopped> {
        const STEPS: usize = 200;
        const LIMITS: [u64; 6] = [2, 8, 64, 512, 4096, 32_768];
        let keeps_grid = self.recipe.order.method == Method::Muneta;
        let (mut seen, mut options) = (Vec::new(), vec![puzzle.givens.clone()]);
        for _ in 0..if keeps_grid { 1 } else { STEPS } {
            quest.tries += 1;
            control.report(Progress { done: quest.tries, total: None });
            let mut fewest = None;
            // Counting is dear, so the limit rises only until one stays below it.
            for limit in LIMITS.into_iter().take(if seen.is_empty() { 1 } else { LIMITS.len() }) {
                let counts = self.carver.oracle.counts(&options, limit, control)?;
                let below = counts.iter().copied().zip(0..).filter(|(n, _)| (1..limit).contains(n));
                fewest = below
                    .min()
                    .map(|(count, index): (u64, usize)| (count, options.swap_remove(index)));
                if fewest.is_some() {
                    break;
                }
                let mut counts = counts.into_iter();
                options.retain(|_| counts.next() != Some(0));
            }
            match fewest {
                Some((count, givens)) => {
                    let solution = self.carver.oracle.least_solution(&givens, count, control)?;
                    puzzle = Clued { givens, solution };
                    if count == 1 {
                        return self.consider(quest, puzzle, 0, control);
                    }
                }
                None if seen.is_empty() => {}
                None => break,
            }
            options = moves::revaluations(
                &self.layout,
                &puzzle.givens,
                &puzzle.solution,
                &mut quest.random,
            );
            seen.push(puzzle.givens.clone());
            options.retain(|givens| !seen.contains(givens));
            self.sample(&mut options, &mut quest.random, control)?;
        }
        Ok(())
    }
}
