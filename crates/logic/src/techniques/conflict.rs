//! Suppose a candidate false, and follow its bilocal and its bivalue chains. If they put one value
//! into two cells that see each other, or leave it no place in a house, the candidate is true.
//! The simplest step is that of the first such candidate in row order.

use crate::{
    Split,
    prelude::*,
    tools::{
        graph::{Graph, Links},
        walk::{Arrival, Walk},
    },
};

/// A cell that a chain fills.
#[derive(Clone, Copy)]
struct End<'a, const W: usize> {
    cell: Cell,
    walk: &'a Walk<'a, W>,
    arrival: Arrival,
}

pub(crate) fn find<const W: usize>(search: &mut Search<'_, W>) -> Flow {
    let position = search.position;
    let graphs = [Graph::new(search, Links::BILOCAL)?, Graph::new(search, Links::BIVALUE)?];
    let mut walks = graphs.each_ref().map(Walk::new);
    for candidate in position.all_candidates() {
        let mut ends = vec![Vec::new(); position.values().len()];
        for walk in &mut walks {
            let Some(start) = walk.graph.vertex_of(candidate) else { continue };
            walk.spread(start, false, |_| true);
            let walk = &*walk;
            search.spend(walk.arrivals.len())?;
            for &arrival in walk.arrivals.iter().filter(|arrival| arrival.bond.is_some()) {
                let vertex = &walk.graph.vertices[arrival.vertex as usize];
                // A chain has to leave its cell.
                if arrival.length == 1 && vertex.lone == Some(candidate.cell) {
                    continue;
                }
                ends[vertex.value.index()].extend(vertex.lone.map(|cell| End {
                    cell,
                    walk,
                    arrival,
                }));
            }
        }
        for (value, ends) in
            position.values().into_iter().zip(&ends).filter(|(_, ends)| ends.len() > 1)
        {
            examine(search, candidate, value, ends);
        }
        if search.has_enough() {
            break;
        }
    }
    Ok(())
}

fn examine<const W: usize>(
    search: &mut Search<'_, W>,
    candidate: Candidate,
    value: Value,
    ends: &[End<'_, W>],
) {
    let (position, geometry) = search.parts();
    let seeing = |cell| {
        ends.iter()
            .filter(move |end| geometry.sees(cell, end.cell))
            .min_by_key(|end| end.arrival.length)
    };
    let mut offer = |length: u32, pattern: &dyn Fn() -> Pattern| {
        search.offer(Technique::Conflict, length as usize, Effect::place([candidate]), pattern);
    };
    for one in ends {
        if let Some(other) = seeing(one.cell) {
            offer(one.arrival.length + other.arrival.length, &|| {
                Pattern::Chains(vec![
                    one.walk.chain(one.arrival).then(other.walk.chain_back(other.arrival)),
                ])
            });
        }
    }
    let excluded = geometry.seeing_any(ends.iter().map(|end| end.cell).collect());
    for (house, &cells) in geometry.houses().iter().enumerate() {
        let places = cells & position.places(value);
        if places.is_within(excluded) && !places.is_empty() {
            let cases = places.into_iter().filter_map(|cell| Some((cell, seeing(cell)?)));
            offer(cases.clone().map(|(_, end)| end.arrival.length + 1).sum(), &|| {
                let branches = cases.clone().map(|(cell, end)| {
                    Chain::starting_at(Node::at(cell, value)).then(end.walk.chain_back(end.arrival))
                });
                Pattern::Cases { split: Split::House(house, value), branches: branches.collect() }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Technique, testing::assert_finds};

    #[test]
    fn finds_conflict() {
        let grid = "
            2 5 1  | 47 347  37 | 6   8    9
            4 6 3  | 9  8    1  | 57  2    57
            7 9 8  | 6  5    2  | 134 134  134
            -------+------------+-------------
            3 4 57 | 17 2    6  | 8   9    15
            9 8 67 | 3  17   5  | 2   146  146
            1 2 56 | 8  9    4  | 35  7    356
            -------+------------+-------------
            8 3 4  | 2  16   9  | 17  5    167
            5 7 9  | 14 1346 8  | 134 1346 2
            6 1 2  | 5  347  37 | 9   34   8";
        assert_finds(Technique::Conflict, "r7c5=6", grid);
    }
}
