use std::collections::BTreeSet;

use kagiru_format::{Format, ReadOptions, Writer, parse_regions, parse_symbols};
use kagiru_model::{
    Board, Boxes, Cell, Draft, Grid, Layout, Marks, Puzzle, Random, Rule, Setup, Shape, ValueRange,
    ValueSet,
};

use crate::support::*;

const TITLES: [&str; 5] = ["Plain", "=1+1", "<b>&amp; \"it's\", ä;", "'@x", "small letters"];

fn any_setup(random: &mut Random) -> Setup {
    let shapes = ["3x3", "3x3", "3x3", "3x3", "2x2", "2x3", "3x2", "3x4", "4x4", "6x6"];
    let shape: Shape = shapes[random.below(shapes.len())].parse().unwrap();
    let (side, boxes) = match random.below(12) {
        0 => (3 + random.below(7), Boxes::None),
        1 => (4, Boxes::Irregular(parse_regions("AAABCABBCCDBCDDD").unwrap())),
        2 => {
            return Setup {
                board: Board::new(4, 6).unwrap(),
                values: ValueRange::new(0, 7).unwrap(),
                boxes: Boxes::None,
                rules: vec![],
            };
        }
        _ => (shape.side(), Boxes::Regular(shape)),
    };
    let rule = |random: &mut Random| match random.below(9 + 2) {
        index if index < 9 => Rule::NAMED[index].clone(),
        _ => Rule::Group(vec![Cell::new(1), Cell::new(side + 2)]),
    };
    let rules = (0..random.below(5).saturating_sub(2)).map(|_| rule(random)).collect();
    Setup::square(side, boxes, rules).unwrap_or(Setup::CLASSIC)
}

/// Any puzzle of the model, but most often one that many formats hold.
pub fn any_puzzle(random: &mut Random) -> Puzzle {
    let layout = Layout::new(any_setup(random)).unwrap_or(Layout::classic());
    let full = random_puzzle(&layout, 100, random);
    let count = layout.board().cell_count();
    let (mut draft, mut entries, mut marks) =
        (Draft::new(layout.clone(), Grid::blank(count)), Grid::blank(count), Marks::blank(count));
    let (has_entries, has_marks) = (random.below(3) == 0, random.below(3) == 0);
    for (cell, value) in full.givens().filled() {
        let others = ValueSet::from_bits(random.bits()) & layout.values().all();
        match random.below(5) {
            0 | 1 => draft.givens.set(cell, Some(value)),
            2 if has_entries => entries.set(cell, Some(value)),
            3 if has_marks => marks.set(cell, Some(others | ValueSet::only(value))),
            _ => {}
        }
    }
    (draft.entries, draft.marks) = (Some(entries), Some(marks));
    draft.marks_are_givens = !has_entries && random.below(2) == 0;
    draft.title = TITLES.get(random.below(8)).map(|&title| title.to_owned());
    draft.author = TITLES.get(random.below(8)).map(|&title| title.to_owned());
    if layout.is_classic() && random.below(6) == 0 {
        draft.symbols = parse_symbols("A-I").unwrap();
    }
    draft.finish().unwrap()
}

/// What a format promises to keep besides the rules and clues.
fn keeps(format: Format) -> (bool, bool) {
    use Format::*;
    let progress = [Json, Ipuz, FPuzzles, SudokuPad, SudokuWiki].contains(&format);
    (progress, [Json, Ipuz, FPuzzles, SudokuPad, Csv, Sdk, OpenSudoku].contains(&format))
}

#[test]
fn a_format_gives_back_the_same_rules_and_clues_or_refuses() {
    for &format in Format::ALL.iter().filter(|format| format.can_write()) {
        let mut written = 0;
        for seed in 0..300 {
            let puzzle = any_puzzle(&mut Random::new(seed));
            let Ok(text) = write(format, &[puzzle.clone(), puzzle.clone()]) else { continue };
            let is_bare = [Format::Line, Format::Grid].contains(&format);
            if is_bare && Writer::new(format).leaves_out(&puzzle).is_some() {
                continue;
            }
            let only = ReadOptions { format: Some(format), ..Default::default() };
            let found = records(Trickle(text.as_bytes()), &ReadOptions::default());
            assert!(
                found.len() == 2
                    && found[0] == found[1]
                    && found == records(text.as_bytes(), &only),
                "{format}\n{text}"
            );
            let back =
                found[0].as_ref().unwrap_or_else(|error| panic!("{format}: {error}\n{text}"));
            written += 1;

            assert_eq!(back.layout().setup(), puzzle.layout().setup(), "{format}\n{text}");
            let mut cells = puzzle.board().cells();
            if [Format::PencilMarks, Format::Sukaku].contains(&format) {
                // Candidates are narrowed to what the position allows, and a lone one is a given.
                assert!(
                    cells.all(|cell| (back.allowed(cell) - puzzle.allowed(cell)).is_empty()),
                    "{text}"
                );
                assert!(
                    puzzle
                        .givens()
                        .filled()
                        .all(|(cell, value)| back.givens().get(cell) == Some(value))
                );
                continue;
            }
            assert!(
                // In ISS text, a cell with one candidate is a given.
                (back.givens() == puzzle.givens() || format == Format::Iss)
                    && cells.all(|cell| back.allowed(cell) == puzzle.allowed(cell)),
                "{format}\n{text}"
            );
            let (has_progress, has_names) = keeps(format);
            assert!(
                !has_progress
                    || (back.entries(), back.marks()) == (puzzle.entries(), puzzle.marks()),
                "{format}\n{text}"
            );
            assert!(
                !has_names || (back.title(), back.author()) == (puzzle.title(), puzzle.author()),
                "{format}\n{text}"
            );
            assert!(format != Format::Json || *back == puzzle, "{text}");
        }
        assert!(written >= 40, "{format} held only {written}");
    }
}

#[test]
fn a_hodoku_line_and_a_marked_position_come_back_exactly() {
    let text = format!(":0000:x:{}:413 613::\n", PUZZLE.replacen('.', "+1", 1));
    assert_eq!(write(Format::Hodoku, &[one(&text)]).unwrap(), text);
    let marks = one(write(Format::PencilMarks, &[one(&text)]).unwrap());
    assert_eq!(progress(&marks)[..2], ["r1c2=1", "r1c3:259"]);
}

#[test]
fn the_candidates_of_a_nearly_empty_grid_are_read_back() {
    let random = &mut Random::new(1);
    for shape in ["2x2", "2x3", "2x4", "3x3", "3x4", "4x4", "5x5"] {
        let layout = Layout::sudoku(shape.parse().unwrap(), Vec::new()).unwrap();
        let side = layout.values().count();
        for givens in (0..24).map(|round| round % 6) {
            // Each has its own value, so that none clash, and half of them start a row.
            let mut grid = Grid::blank(side * side);
            for value in layout.values().all().into_iter().take(givens) {
                let cell = side * random.below(side) + random.below(2) * random.below(side);
                grid.set(Cell::new(cell), Some(value));
            }
            let puzzle = Puzzle::new(layout.clone(), grid).unwrap();
            let text = write(Format::PencilMarks, std::slice::from_ref(&puzzle)).unwrap();
            let back = one(&text);
            // A lone candidate comes back as a given.
            let is_kept = |(cell, value)| back.givens().get(cell) == Some(value);
            assert!(
                back.board() == puzzle.board() && puzzle.givens().filled().all(is_kept),
                "{text}"
            );
        }
    }
}

#[test]
fn unusual_boxes_are_kept_or_named() {
    let rivals = |puzzle: &Puzzle| {
        let peers = |cell| BTreeSet::from_iter(puzzle.layout().peers(cell).iter().copied());
        Vec::from_iter(puzzle.board().cells().map(peers))
    };
    for boxes in ["1x1", "1x2", "2x1", "2x2", "1x6", "6x1", "3x2"] {
        let puzzle = one(format!(
            r#"{{"format":"kagiru","version":1,"board":{{"height":6,"width":6}},"boxes":"{boxes}"}}"#
        ));
        for &format in Format::ALL.iter().filter(|format| format.can_write()) {
            let Ok(text) = write(format, std::slice::from_ref(&puzzle)) else { continue };
            if Writer::new(format).leaves_out(&puzzle).is_none() {
                assert_eq!(rivals(&one(&text)), rivals(&puzzle), "{boxes} as {format}: {text}");
            }
        }
    }
}

#[test]
fn only_bare_cells_are_written_without_their_rules() {
    let options = ReadOptions { rules: vec![Rule::SemiMagic], ..Default::default() };
    let puzzle = kagiru_format::parse(SPARSE, &options).unwrap();
    for &format in
        Format::ALL.iter().filter(|format| format.can_write() && **format != Format::Json)
    {
        let named = match write(format, std::slice::from_ref(&puzzle)) {
            Ok(_) => Writer::new(format)
                .leaves_out(&puzzle)
                .filter(|_| [Format::Line, Format::Grid].contains(&format)),
            Err(error) => Some(error.to_string()),
        };
        assert!(named.is_some_and(|text| text.contains("`semi-magic`")), "{format}");
    }
}

#[test]
fn a_title_stays_text() {
    let mut draft = one(PUZZLE).into_draft();
    draft.title = Some("\t=cmd|x\n</name><game data='1'/>\x1b[2J".to_owned());
    let puzzle = draft.finish().unwrap();
    for &format in Format::ALL.iter().filter(|format| format.can_write()) {
        let text = write(format, std::slice::from_ref(&puzzle)).unwrap();
        assert!(!text.contains('\x1b') && read(&text) == [PUZZLE], "{text}");
    }
    assert!(write(Format::Csv, &[puzzle]).unwrap().contains(",'=cmd"));
}

#[test]
fn symbols_come_back_or_are_named_as_left_out() {
    let renamed = ["1-9", "0-8", "A-I", "ADEHIKNST"].map(|symbols| {
        let mut draft = one(PUZZLE).into_draft();
        draft.symbols = parse_symbols(symbols).unwrap();
        draft.finish().unwrap()
    });
    let givens = PUZZLE.bytes().enumerate().filter(|&(_, digit)| digit != b'.');
    let given = |(at, digit)| format!("~R{}C{}_{}", at / 9 + 1, at % 9 + 1, digit - b'1');
    let from_zero = one(format!(".Shape~9x9~0-8.{}", String::from_iter(givens.map(given))));
    for puzzle in renamed.into_iter().chain([from_zero]) {
        for &format in Format::ALL.iter().filter(|format| format.can_write()) {
            let text = write(format, std::slice::from_ref(&puzzle)).unwrap();
            let is_kept = one(&text).symbols() == puzzle.symbols();
            assert_eq!(
                Writer::new(format).leaves_out(&puzzle).is_none(),
                is_kept,
                "{format}\n{text}"
            );
        }
    }
}

#[test]
fn a_cell_without_a_candidate_comes_back_or_is_refused() {
    let puzzle = one(".~R1C2_2~R1C2_1_3");
    for &format in Format::ALL.iter().filter(|format| format.can_write()) {
        let Ok(text) = write(format, std::slice::from_ref(&puzzle)) else { continue };
        let is_named = Writer::new(format).leaves_out(&puzzle).is_some();
        assert!(is_named || one(&text).allowed(Cell::new(1)).is_empty(), "{format}\n{text}");
    }
}
