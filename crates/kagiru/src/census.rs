//! Spreads long counts over threads.

use kagiru_model::{Control, Progress, Stopped};
use kagiru_theory::counting::Pieces;

/// The terms at `indices`, in that order. Each is reported as progress when its turn comes.
pub fn count_pieces(
    pieces: &dyn Pieces,
    indices: &[usize],
    threads: usize,
    control: Control<'_>,
) -> Result<Vec<u128>, Stopped> {
    let (total, mut terms) = (Some(indices.len() as u64), Vec::with_capacity(indices.len()));
    let mut keep = |term| {
        terms.push(term);
        control.report(Progress { done: terms.len() as u64, total });
    };
    let mut pending = indices.iter().copied().take_while(|_| control.poll().is_ok()).fuse();
    control.report(Progress { done: 0, total });
    if threads > 1 {
        #[cfg(feature = "parallel")]
        crate::stream::in_order(
            threads.min(indices.len()),
            |index: &mut usize| pending.next().map(|next| *index = next).is_some(),
            |&mut index, turn| *turn.piece = Vec::from_iter(pieces.piece(index, control)),
            |done: &mut Vec<u128>| done.drain(..).for_each(&mut keep),
        );
    }
    pending.by_ref().flat_map(|index| pieces.piece(index, control)).for_each(keep);
    if terms.len() == indices.len() { Ok(terms) } else { Err(Stopped) }
}
