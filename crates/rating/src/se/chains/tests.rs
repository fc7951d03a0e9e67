//! The filtered searches against those that try every candidate.

use kagiru_model::{Layout, Puzzle};
use kagiru_testing::{classic_line, worked_examples};

use super::*;
use crate::{
    Score,
    se::{Rater, ladder::Method},
};

/// The key and the eliminations of the simplest step.
fn simplest(chains: &mut Chains, context: Context<'_>, kind: ChainKind) -> Option<impl Eq + use<>> {
    chains.pool.want_best(u8::MAX);
    chains.search(context, kind, 0, &mut |_, _, _| true).unwrap();
    let hint = chains.pool.hints.last()?;
    Some((hint.key.nodes, hint.technique, hint.placed, chains.pool.eliminations(hint).to_vec()))
}

#[test]
fn each_rung_finds_what_a_plain_search_does() {
    let lines =
        include_str!("../../../tests/se/oracle.txt").lines().filter(|l| !l.starts_with('#'));
    let hardest = worked_examples().into_iter().find(|example| example.name == "ai-escargot");
    let puzzles = lines.map(|line| Puzzle::classic(&classic_line(line)).unwrap());
    let mut rater = Rater::new(&Layout::classic());
    let mut kinds = Vec::new();
    for puzzle in puzzles.step_by(3).chain([hardest.unwrap().puzzle]) {
        let mut compare = |rater: &mut Rater, taken| {
            let Rater { geometry, board, chains, .. } = rater;
            let context = Context { geometry, board, control: Control::NONE };
            for rung in 0..=taken {
                let Method::Chains(kind) = geometry.ladder.rung(rung).method else { continue };
                let mut plain = Chains { built_at: Some(board.clock), ..Chains::default() };
                plain.graph.build(geometry, board);
                plain.graph.drop_sets();
                let expected = simplest(&mut plain, context, kind);
                assert_eq!(expected.is_some(), rung == taken);
                assert!(simplest(chains, context, kind) == expected, "{kind:?} in {puzzle:?}");
                kinds.push(kind);
            }
            Ok(())
        };
        rater.load(&puzzle);
        rater.solve(None, Score::MAX, Control::NONE, Some(&mut compare));
    }
    assert!(kinds.contains(&ChainKind::Dynamic(2)));
}
