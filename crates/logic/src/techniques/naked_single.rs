//! Every cell holds a value, so a cell with one candidate left holds that.

use crate::prelude::*;

pub(crate) fn find<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    let position = search.position;
    for cell in position.single_cells() {
        let effect = Effect::place(position.candidates_of(cell));
        search.report(Technique::NakedSingle, effect, || Pattern::OnlyValue)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::{Technique, testing::assert_finds};

    #[test]
    fn finds_naked_single() {
        let grid = "
            39 379   1    | 4   5 8 | 79  2   6
            8  5     79   | 2   6 3 | 79  1   4
            2  4     6    | 9   1 7 | 8   3   5
            --------------+---------+-----------
            5  379   379  | 1   8 4 | 2   6   79
            6  278   278  | 5   3 9 | 4   78  1
            1  89    4    | 7   2 6 | (5) 589 3
            --------------+---------+-----------
            7  3689  389  | 368 4 1 | 356 589 2
            39 23689 2389 | 368 7 5 | 1   4   89
            4  1     5    | 368 9 2 | 36  78  78";
        assert_finds(Technique::NakedSingle, "r6c7=5", grid);
    }
}
