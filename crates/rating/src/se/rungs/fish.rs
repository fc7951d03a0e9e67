//! A value's places in some parallel lines lie in as many lines across, which therefore have it
//! nowhere else.

use super::prelude::*;

pub(in crate::se) fn find<const SIZE: usize>(scan: &mut Scan<'_>) -> Flow {
    let geometry = scan.geometry;
    let board = scan.board;
    let (technique, score) = [
        (Technique::XWing, X_WING),
        (Technique::Swordfish, SWORDFISH),
        (Technique::Jellyfish, JELLYFISH),
    ][SIZE - 2];
    let since = scan.since;
    let mut found = Vec::new();
    for (index, orientation) in geometry.orientations.iter().enumerate() {
        let missing =
            orientation.base.iter().fold(0, |all, &house| all | board.units[house].missing);
        for value in ones(missing).filter(|&value| board.value_changed[value] > since) {
            let mut lines = 0;
            let mut needing = 0;
            for &house in orientation.base.iter().rev() {
                let places = board.places(house, value);
                lines = lines << 1 | u64::from(is_small(places, SIZE));
                needing += board.units[house].missing >> value & 1;
            }
            // With fewer lines left, there is a smaller fish the other way.
            if (needing as usize) < 2 * SIZE && orientation.base.len() == orientation.cover.len() {
                continue;
            }
            scan.poll_if_large()?;
            let sets = |line: usize| board.places(orientation.base[line], value);
            LockedSetSearch { size: SIZE, sets }.each(lines, &mut |base, cover| {
                for unit in ones(cover).map(|line| orientation.cover[line]) {
                    scan.eliminate_in(unit, board.places(unit, value) & !base, 1 << value);
                }
                let reason = || Reason::Fish { orientation: index, value, base, cover };
                found
                    .extend(scan.defer(technique, score, reason).map(|fish| ((index, base), fish)));
                Ok(())
            })?;
        }
    }
    scan.offer_sorted(found)
}
