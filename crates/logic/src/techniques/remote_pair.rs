//! Along a chain of cells with the same two candidates, each seeing the next, the values
//! alternate. Two cells an odd number of steps apart hold both, so a cell that sees them holds
//! neither.

use crate::prelude::*;

pub(crate) fn find<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    let position = search.position;
    let bivalue = position.bivalue_cells();
    for start in bivalue {
        let values = position.candidates(start);
        let twins = values.into_iter().fold(bivalue, |twins, value| twins & position.places(value));
        if !twins.rest().rest().rest().is_empty() {
            extend(search, &mut vec![start], twins - Cells::only(start))?;
        }
    }
    Ok(())
}

fn extend<const W: usize>(
    search: &mut Search<'_, W>,
    path: &mut Vec<Cell>,
    unused: Cells<W>,
) -> Flow {
    let (position, geometry) = search.parts();
    let (first, last) = (path[0], path[path.len() - 1]);
    let values = position.candidates(first);
    let victims =
        |ends: [Cell; 2]| position.among(geometry.peers(ends[0]) & geometry.peers(ends[1]), values);
    search.spend(path.len())?;
    if path.len() >= 4
        && path.len().is_multiple_of(2)
        && first < last
        && !victims([first, last]).is_empty()
    {
        let spans = (0..path.len()).flat_map(|to| (0..to).map(move |from| (from, to)));
        let odd = spans.filter(|(from, to)| (to - from) % 2 == 1 && to - from > 1);
        let effect = Effect::remove(odd.flat_map(|(from, to)| victims([path[from], path[to]])));
        search.offer(Technique::RemotePair, path.len(), effect, || {
            let chain = |start| {
                let order = [start, position.other_candidate(first, start)];
                Chain::of(
                    path.iter().enumerate().map(|(i, &cell)| position.hop_in(cell, order[i % 2])),
                )
            };
            Pattern::Chains(values.into_iter().map(chain).collect())
        });
    }
    if search.accepts(path.len() + 1) {
        for next in unused & geometry.peers(last) {
            path.push(next);
            extend(search, path, unused - Cells::only(next))?;
            path.pop();
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::{Technique, testing::assert_finds};

    #[test]
    fn finds_remote_pair() {
        let grid = "
            4    28  6   | 1  3   7  | 9  28 5
            257  235 237 | 9  8   4  | 1  23 6
            9    38  1   | 5  2   6  | 38 4  7
            -------------+-----------+---------
            2567 1   27  | 26 9   38 | 25 38 4
            235  9   48  | 24 45  1  | 7  6  38
            2356 235 48  | 7  456 38 | 25 1  9
            -------------+-----------+---------
            1    7   9   | 46 46  2  | 38 5  38
            23   4   23  | 8  7   5  | 6  9  1
            8    6   5   | 3  1   9  | 4  7  2";
        assert_finds(Technique::RemotePair, "r6c2<>3", grid);
    }
}
