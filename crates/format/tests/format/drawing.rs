use kagiru_format::{Decoration, ReadOptions, draw, draw_numbered, parse, parse_regions};
use kagiru_model::{Boxes, Cell, Layout, Random, Rule, Setup, Shape};

use crate::support::*;

fn mark_some(cell: Cell) -> Decoration {
    let ansi = Some(("\x1b[1;31m".to_owned(), "\x1b[0m".to_owned()));
    let marked = Decoration { ansi, markers: Some(('[', ']')) };
    if cell.index() % 7 < 2 { marked } else { Decoration::default() }
}

#[test]
fn boxes_regions_and_markers_are_drawn() {
    let puzzle = parse("1..2..1.........", &ReadOptions::default()).unwrap();
    let expected = "\
┌─────┬─────┐
│ 1 . │ . 2 │
│ . . │ 1 . │
├─────┼─────┤
│ . . │ . . │
│ . . │ . . │
└─────┴─────┘
";
    assert_eq!(draw(&puzzle, puzzle.givens(), &|_| Decoration::default()), expected);

    let options =
        ReadOptions { regions: parse_regions("AAABCABBCCDBCDDD").ok(), ..Default::default() };
    let puzzle = parse("1..2..1.........", &options).unwrap();
    let first =
        |cell: Cell| Decoration { ansi: None, markers: (cell.index() == 0).then_some(('[', ']')) };
    let expected = "    1   2   3   4
  ┌───────────┬───┐
1 │[1]  .   . │ 2 │
  ├───┐   ┌───┘   │
2 │ . │ . │ 1   . │
  │   └───┼───┐   │
3 │ .   . │ . │ . │
  │   ┌───┘   └───┤
4 │ . │ .   .   . │
  └───┴───────────┘
";
    assert_eq!(draw_numbered(&puzzle, puzzle.givens(), &first), expected);
}

#[test]
fn what_is_drawn_reads_back() {
    let regions = Boxes::Irregular(parse_regions("AAABCABBCCDBCDDD").unwrap());
    let shapes = ["2x2", "2x3", "3x2", "3x3", "2x5", "4x4", "5x5", "6x6", "8x8"];
    let mut layouts: Vec<_> =
        shapes.map(|s| Layout::sudoku(s.parse().unwrap(), vec![]).unwrap()).into();
    layouts.push(Layout::new(Setup::square(4, regions, vec![]).unwrap()).unwrap());
    layouts.push(Layout::new(Setup::square(7, Boxes::None, vec![]).unwrap()).unwrap());
    layouts.push(Layout::sudoku(Shape::CLASSIC, vec![Rule::DionCube]).unwrap());
    for (seed, layout) in layouts.iter().enumerate() {
        for percent in [0, 40, 100] {
            let puzzle = random_puzzle(layout, percent, &mut Random::new(seed as u64));
            let options = ReadOptions { rules: layout.setup().rules.clone(), ..Default::default() };
            let grid = puzzle.givens();
            let plain = draw(&puzzle, grid, &|_| Decoration::default());
            for text in
                [plain, draw(&puzzle, grid, &mark_some), draw_numbered(&puzzle, grid, &mark_some)]
            {
                let back = parse(&text, &options).unwrap_or_else(|error| panic!("{error}\n{text}"));
                assert!(back == puzzle, "{text}");
            }
        }
    }
}
