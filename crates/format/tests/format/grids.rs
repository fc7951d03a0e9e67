use crate::support::*;

fn rows(line: &str) -> Vec<String> {
    table(line, ".", ["", "", ""]).lines().map(str::to_owned).collect()
}

#[test]
fn any_usual_blank_and_separator_reads() {
    for puzzle in [PUZZLE, SPARSE, &format!(".........{}", &PUZZLE[9..])] {
        for blank in [".", "0", "_", "-", "*", "x", "?", "·"] {
            for between in ["", " ", "  ", ",", ", ", ";", "\t", "|", " | ", "\u{a0}"] {
                let grid = table(puzzle, blank, ["", between, ""]);
                assert_eq!(read(&grid), [puzzle], "{grid}");
            }
        }
    }
}

#[test]
fn borders_of_any_stroke_part_the_bands() {
    let borders = [
        "------+-------+------",
        "- - - - - - - - - - -",
        "=====",
        "_____________________",
        ".....................",
        "---!---!---",
        "---------",
    ];
    for (border, blank) in borders
        .into_iter()
        .flat_map(|border| [".", "0", "-", "_", "#", "~"].map(|blank| (border, blank)))
    {
        let grid = table(PUZZLE, blank, ["", " ", ""]);
        let bands: Vec<String> =
            grid.lines().collect::<Vec<_>>().chunks(3).map(|band| band.join("\n")).collect();
        let text = bands.join(&format!("\n{border}\n")) + "\n11.9/1.2/1.2";
        assert_eq!(read(&text), [PUZZLE], "{text}");
    }
}

#[test]
fn titles_above_and_notes_below_are_not_cells() {
    let titles = [
        "Grid 01",
        "Sudoku001",
        "2024-05-01",
        "1.5.2024",
        "42",
        "9 9",
        "Wordgames",
        "My daily sudoku puzzle",
        "Hard\n====",
        "Hard\n----",
        "A B C D E F G H I",
    ];
    for title in titles {
        for between in ["", " ", ","] {
            let grid = table(PUZZLE, ".", ["", between, ""]);
            let text = format!("{title}\n{grid}{title}\n{grid}Good luck!");
            assert_eq!(read(&text), [PUZZLE, PUZZLE], "{text}");
        }
    }
}

#[test]
fn blank_lines_may_part_grids_bands_or_rows() {
    let (first, second) = (rows(PUZZLE), rows(SPARSE));
    let banded = |rows: &[String], band| {
        rows.chunks(band).map(|b| b.join("\n")).collect::<Vec<_>>().join("\n\n")
    };
    for band in [1, 3, 4, 9] {
        let text = format!("{}\n\n{}", banded(&first, band), banded(&second, band));
        assert_eq!(read(&text), [PUZZLE, SPARSE], "{text}");
    }
    assert_eq!(read([first, second].concat().join("\r")), [PUZZLE, SPARSE]);
}

#[test]
fn a_damaged_grid_is_one_record_and_borrows_no_rows() {
    type Damage = fn(&mut Vec<String>);
    let damages: [(Damage, &str); 6] = [
        (|rows| rows.truncate(8), "1: the grid has 8 rows"),
        (|rows| rows[3].push('1'), "4: row 4 has 10 cells"),
        (|rows| rows[0].push('1'), "1: row 1 has 10 cells"),
        (|rows| rows[8].truncate(8), "9: row 9 has 8 cells"),
        (|rows| rows[2].replace_range(0..1, "k"), "3: `k` is not"),
        (|rows| rows.insert(2, rows[2].clone()), "1: the grid has 10 rows"),
    ];
    for (damage, cause) in damages {
        for between in ["\n\n", "\nGrid 02\n"] {
            let mut damaged = rows(PUZZLE);
            damage(&mut damaged);
            let found = read(format!("{}{between}{}", damaged.join("\n"), rows(SPARSE).join("\n")));
            assert!(
                found.len() == 2 && found[0].starts_with(cause) && found[1] == SPARSE,
                "{found:#?}"
            );
        }
    }
}

#[test]
fn a_solution_under_its_puzzle_is_not_a_puzzle() {
    let text = [PUZZLE, SOLUTION, SPARSE, SOLUTION].map(|line| rows(line).join("\n")).join("\n\n");
    assert_eq!(read(text), [PUZZLE, SPARSE, SOLUTION]);
}

#[test]
fn a_date_is_a_title_unless_the_grid_needs_it_as_a_row() {
    let dates = [
        "1.12.2024",
        "15.3.2024",
        "25.3.1987",
        "15.3.24",
        "2024.3.15",
        "20240315",
        "15032024",
        "20190304",
    ];
    for date in dates {
        for between in ["", " "] {
            let text = format!("{date}\n{}", table(EASY, ".", ["", between, ""]));
            assert_eq!(read(text.repeat(2)), [EASY, EASY], "{text}");
        }
    }
    let dated = format!("25.3.1987{}", &EASY[9..]);
    assert_eq!(read(rows(&dated).join("\n")), [dated]);
    assert_refused(format!("15.3.2024\n{}", rows(EASY)[1..].join("\n")), "8 rows");
}

#[test]
fn names_of_columns_do_not_make_up_for_a_row() {
    let counting = format!("123456789{}", &EASY[..72]);
    for (blank, between) in [(".", " "), ("0", ","), ("", ",")] {
        assert_refused(table(&counting, blank, ["", between, ""]), "8 rows");
    }
    let sound = format!("{:.<81}", "1234567894");
    assert_eq!(read(table(&sound, ".", ["", " ", ""])), [sound]);
}

#[test]
fn tags_of_forums_and_rare_blanks_read() {
    for between in ["", " ", ","] {
        for tag in ["code", "CODE"] {
            let grid = table(EASY, ".", ["", between, ""]);
            assert_eq!(read(format!("[{tag}]{}[/{tag}]", grid.trim_end())), [EASY]);
        }
        for blank in ["#", "+"] {
            let grid = table(EASY, blank, ["", between, ""]);
            assert_eq!(read(&grid), [EASY], "{grid}");
            assert_eq!(read(grid.trim_end().replace('\n', between)), [EASY], "{grid}");
        }
    }
}

#[test]
fn three_lines_of_27_are_a_puzzle() {
    let bands = |line: &str| format!("{}\n{}\n{}\n", &line[..27], &line[27..54], &line[54..]);
    assert_eq!(read(format!("{}\n{}", bands(EASY), bands(SPARSE))), [EASY, SPARSE]);
    for text in
        [format!("{}\n", &EASY[..27]).repeat(3), format!("{}\n{}", &PUZZLE[..27], bands(EASY))]
    {
        assert!(read(text).iter().all(|record| record.contains(": ")));
    }
}
