//! The reduction of the first band, and puzzles whose givens are one band.

use kagiru_model::{Control, Grid, Puzzle, Random, Rule, Value};
use kagiru_search::{Effort, Engine, Settings, allowed_values};
use kagiru_theory::counting::{BandCounter, GivenBand, Pieces, Reduction};

use crate::{CLASSIC_GRIDS, all_grids, digits, layout, searched, starting};

const SLIDES_BANDS: [&str; 2] = ["123469578456782391789531642", "123469578456781392789532641"];

fn classic(band: &str) -> Puzzle {
    starting(&layout("3x3", &[]), band.bytes().map(|digit| digit - b'0'))
}

fn completions(counter: &BandCounter, puzzle: &Puzzle) -> u128 {
    counter.count(&GivenBand::of(puzzle).unwrap(), Control::NONE).unwrap()
}

/// One run of so many rows, or columns, of a random grid.
fn random_lines(shape: &str, are_rows: bool, lines: usize, random: &mut Random) -> Puzzle {
    let empty = Puzzle::empty(layout(shape, &[]));
    let settings = Settings { seed: Some(random.bits()), ..Settings::default() };
    let mut engine =
        Engine::with_settings(empty.layout().clone(), allowed_values(&empty), settings);
    assert_eq!(engine.advance(&mut Effort::unlimited(Control::NONE)), Ok(true));
    let (side, mut codes) = (empty.board().width(), engine.solution().codes().to_vec());
    let kept = random.below(side / lines);
    for (cell, code) in codes.iter_mut().enumerate() {
        *code *= u8::from(if are_rows { cell / side } else { cell % side } / lines == kept);
    }
    empty.with_givens(Grid::from_codes(&codes)).unwrap()
}

#[test]
fn the_way_to_the_classic_count() {
    let way = Reduction::new(&layout("3x3", &[]), Control::NONE).unwrap();
    assert_eq!(
        [way.bands, way.with_first_box_fixed, way.reduced],
        [948_109_639_680, 2_612_736, 36_288]
    );
    assert!(way.stages.iter().map(|stage| stage.1).eq([2051, 416, 174, 90, 86, 71, 44]));
    let spelt = |lines: &[Vec<Vec<Value>>]| {
        Vec::from_iter(lines.iter().map(|l| digits(&l.concat()))).join(" ")
    };
    assert_eq!(
        spelt(&way.first_rows),
        "456789 457689 458679 459678 467589 468579 469578 478569 479568 489567"
    );
    assert_eq!(
        spelt(&way.first_columns),
        "235689 236589 238569 239568 256389 258369 259368 268359 269358 289356"
    );
    let rows = way.classes.iter().enumerate().map(|(index, class)| {
        let completions = way.completions(index, way.piece(index, Control::NONE).unwrap());
        format!("{} {} {completions}", digits(&class.band), class.size)
    });
    assert_eq!(Vec::from_iter(rows), Vec::from_iter(include_str!("band-classes.txt").lines()));
    assert_eq!(way.total(Control::NONE), Ok(CLASSIC_GRIDS));
}

/// Boxes that are wider than tall are counted the other way up, so these are two methods.
#[test]
fn the_classes_of_any_shape_add_up_to_its_grids() {
    for shape in ["2x2", "2x3", "3x2", "2x4"] {
        let (layout, control) = (layout(shape, &[]), Control::NONE);
        let way = Reduction::new(&layout, control).unwrap();
        assert_eq!(way.total(control), Ok(all_grids(&layout)), "{shape}");
        assert!(way.stages.iter().rev().map(|stage| stage.1).is_sorted(), "{shape}");
    }
}

#[test]
fn any_band_or_stack_agrees_with_search() {
    let (counter, mut random) = (BandCounter::default(), Random::new(2));
    let shapes = [("2x2", 2, 2), ("2x3", 2, 3), ("3x2", 3, 2), ("1x4", 1, 1), ("5x1", 1, 1)];
    for (shape, rows, columns) in shapes.into_iter().cycle().take(40) {
        for (are_rows, lines) in [(true, rows), (false, columns)] {
            let puzzle = random_lines(shape, are_rows, lines, &mut random);
            assert_eq!(completions(&counter, &puzzle), searched(&puzzle), "{:?}", puzzle.givens());
        }
    }
    let half = random_lines("2x4", false, 4, &mut random);
    assert_eq!(completions(&counter, &half), searched(&half));
}

#[test]
fn any_classic_band_or_stack_has_a_published_count() {
    let (counter, mut random) = (BandCounter::default(), Random::new(3));
    for band in SLIDES_BANDS {
        assert_eq!(completions(&counter, &classic(band)), 72 * 98_493_856);
    }
    let table =
        include_str!("band-classes.txt").lines().map(|line| Vec::from_iter(line.split(' ')));
    for row in table {
        let (mut codes, labels) = ([0; 81], random.permutation(9));
        let (top, is_stack) = (3 * random.below(3), random.below(2) == 0);
        for (cell, digit) in row[0].bytes().enumerate() {
            let (line, place) = (top + cell / 9, 8 - cell % 9);
            let cell = if is_stack { place * 9 + line } else { line * 9 + place };
            codes[cell] = labels[usize::from(digit - b'1')] as u8 + 1;
        }
        assert_eq!(completions(&counter, &Puzzle::classic(&codes).unwrap()).to_string(), row[2]);
    }
}

#[test]
#[ignore = "slow"]
fn the_slides_band_with_its_first_column() {
    let mut codes = classic(SLIDES_BANDS[0]).givens().codes().to_vec();
    (3..9).zip([2, 3, 5, 6, 8, 9]).for_each(|(row, digit)| codes[9 * row] = digit);
    assert_eq!(searched(&starting(&layout("3x3", &[]), codes)), 10_255_304);
}

#[test]
fn other_givens_are_no_band() {
    let band = SLIDES_BANDS[0];
    let others = [
        String::new(),
        band[..26].to_owned(),
        format!("{band}2"),
        format!("000000000{band}"),
        format!("{}000000000{}", &band[..18], &band[18..]),
        // A clash in rows alone, and one in boxes alone.
        "423469578156782391789531642".to_owned(),
        "423169578456782391789531642".to_owned(),
    ];
    for givens in others {
        assert_eq!(GivenBand::of(&classic(&givens)), None, "{givens}");
    }
    let diagonal = Puzzle::new(layout("3x3", &[Rule::Diagonal]), classic(band).givens().clone());
    assert_eq!(GivenBand::of(&diagonal.unwrap()), None);
}
