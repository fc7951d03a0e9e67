//! The fast path for lines of other boards, against the reader without it.

use kagiru_format::{ReadOptions, Reader};
use kagiru_model::{Grid, Puzzle, Random};

use crate::support::*;

/// The records, and how many of them have taken the fast path.
fn with_fast_path(text: &str) -> (Vec<Result<Puzzle, String>>, usize) {
    let mut reader = Reader::new(text.as_bytes(), ReadOptions::default());
    let mut all = Vec::new();
    let mut fast = 0;
    while let Some(record) = reader.next_record().unwrap() {
        all.push(record.map(|record| record.puzzle).map_err(|error| format!("{error:?}")));
        if let Some(Ok(model)) = all.last().cloned() {
            let mut codes = Vec::new();
            fast += reader.read_alike(&model, &mut codes, 7);
            let grids = codes.chunks(model.board().cell_count()).map(Grid::from_codes);
            all.extend(grids.map(|givens| Ok(model.with_givens(givens).unwrap())));
        }
    }
    (all, fast)
}

#[test]
fn lines_read_the_same_on_both_paths() {
    let random = &mut Random::new(1);
    let forms = [
        (4, ""),
        (6, ""),
        (8, ""),
        (6, " shape=3x2"),
        (5, " rules=latin"),
        (9, " rules=windoku"),
        (6, " symbols=654321"),
        (4, " regions=1222133214324443 # jigsaw"),
        (6, " note"),
    ];
    let strays =
        ["", "# rules=diagonal", "Solution", "1234 3412", "1234\n3412\n2143\n4321", "----"];
    let mut fast = 0;
    for _ in 0..400 {
        let mut form = forms[random.below(forms.len())];
        let blank = [".", ".", "0", "_"][random.below(4)];
        let ending = ["\n", "\n", "\r\n", "\r"][random.below(4)];
        let mut text = String::new();
        for _ in 0..20 {
            let (side, fields) = form;
            let percent = [0, 5, 30, 30, 50, 50, 95, 100][random.below(8)];
            let mut cell = |_| match random.below(100) < percent {
                true => (1 + random.below(side)).to_string(),
                false => blank.to_owned(),
            };
            let mut line = String::from_iter((0..side * side).map(&mut cell)) + fields;
            let place = random.below(line.len());
            match random.below(30) {
                0 => line = strays[random.below(strays.len())].to_owned(),
                1 => line
                    .replace_range(place..=place, ["0", ".", "9", "x", " ", ""][random.below(6)]),
                2 => form = forms[random.below(forms.len())],
                _ => {}
            }
            text += &(line + ending);
        }
        let (found, taken) = with_fast_path(&text);
        let plain = records(text.as_bytes(), &ReadOptions::default());
        let plain = plain.into_iter().map(|record| record.map_err(|error| format!("{error:?}")));
        assert!(plain.eq(found), "{text}");
        fast += taken;
    }
    assert!(fast > 500, "{fast}");
}

#[test]
fn a_solution_below_the_last_line_is_still_known() {
    let text = "1..2..1.........\n...4.2..........\n1..4..1.........\n1234\n3412\n2143\n4321\n";
    let (found, fast) = with_fast_path(text);
    assert_eq!((found.len(), fast), (3, 2));
}
