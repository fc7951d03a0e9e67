//! `kagiru book`: its files and statuses, and its pages as poppler reads them.

use std::{fs, process::Command};

use tempfile::TempDir;

use crate::*;

struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        fs::create_dir(desk.0.path().join("sub")).unwrap();
        files.iter().for_each(|(name, text)| fs::write(desk.0.path().join(name), text).unwrap());
        desk
    }

    /// The words, and then arguments that have spaces.
    fn book(&self, words: &str, more: &[&str]) -> Run {
        let mut command = command(&["book"]);
        command.args(words.split(' ')).args(more).current_dir(self.0.path());
        finish(command, HARD)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn poppler(&self, words: &str) -> String {
        let (program, arguments) = words.split_once(' ').unwrap();
        let mut command = Command::new(program);
        let output =
            command.args(arguments.split(' ')).current_dir(self.0.path()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    fn pages(&self) -> Vec<String> {
        let text = self.poppler("pdftotext -layout b.pdf -");
        text.split_terminator('\u{c}').map(str::to_owned).collect()
    }
}

#[test]
fn a_saved_manifest_rebuilds_the_book_from_anywhere() {
    let desk = Desk::with(&[("one.txt", HARD)]);
    let run = desk.book("one.txt -o a.pdf --save-manifest sub/b.toml --order", &["3 easy, 2 hard"]);
    assert!(run.status == 0 && run.err.starts_with("kagiru: seed "), "{}", run.err);
    fs::remove_file(desk.0.path().join("one.txt")).unwrap();
    let run = desk.book("sub/b.toml -o b.pdf --threads 1 --json", &[]);
    let levels = Vec::from_iter(run.json().into_iter().map(|line| line["level"].clone()));
    assert_eq!(levels, ["extreme", "easy", "easy", "easy", "hard", "hard"]);
    assert!(run.err.is_empty() && desk.read("a.pdf") == desk.read("b.pdf"));
    desk.book("sub/b.toml -o b.pdf --paper A5", &[]);
    assert!(desk.read("a.pdf") != desk.read("b.pdf"));
}

#[test]
fn files_are_relative_to_the_manifest_and_give_what_other_inputs_do() {
    let manifest = "version = 1\n[[section]]\nfiles = ['p.txt']";
    let desk = Desk::with(&[("sub/b.toml", manifest), ("sub/p.txt", HARD), ("p.txt", TWO)]);
    assert_eq!(desk.book("sub/b.toml -o a.pdf", &[]).status, 0);
    for inputs in [&[][..], &["-"], &[HARD]] {
        assert_eq!(desk.book("-o b.pdf", inputs).status, 0);
        assert!(desk.read("a.pdf") == desk.read("b.pdf"));
    }
}

#[test]
fn a_failure_has_its_status_and_leaves_the_files_as_they_were() {
    let reversed = String::from_iter(HARD.chars().rev());
    let files = [
        ("b.pdf", "earlier"),
        ("good.txt", &format!("# A title\n{HARD}\n")),
        ("twin.txt", &reversed),
        ("two.txt", &format!("{HARD}\n{TWO}\n")),
        ("cut.txt", &format!("{TWO}\n{}\n", &HARD[1..])),
        ("b.toml", "version = 1\n[[section]]\nfiles = ['b.pdf']"),
    ];
    let desk = Desk::with(&files);
    for (words, status, cause) in [
        ("good.txt twin.txt", 1, "twin.txt:1: the puzzle is equivalent to that at good.txt:2"),
        ("two.txt", 1, "two.txt:2: the puzzle has several solutions"),
        ("--order 1\tclues=18 --seed 1 --timeout 0.2", 1, "timeout while"),
        ("cut.txt", 2, "cut.txt:2"),
        ("missing.txt", 2, "cannot read missing.txt"),
        ("good.txt --margin 5in", 2, "margins of 127 mm"),
        ("b.toml", 2, "b.toml:3: cannot read b.pdf: it is also an output"),
        ("b.toml good.txt", 2, "the only input"),
        ("b.toml --order 5", 2, "keys of its sections"),
    ] {
        let run = desk.book(words, &["-o", "b.pdf", "--save-manifest", "saved.toml"]);
        assert!(run.status == status && run.err.contains(cause), "{words}: {}", run.err);
        assert_eq!(desk.read("b.pdf"), b"earlier");
        assert_eq!(fs::read_dir(desk.0.path()).unwrap().count(), files.len() + 1);
    }
    for words in ["b.toml -o sub/../b.toml", "good.txt -o x --save-manifest ./x", "good.txt"] {
        assert_eq!(desk.book(words, &[]).status, 2, "{words}");
    }
}

#[test]
#[ignore = "needs poppler"]
fn poppler_reads_each_puzzle_and_solution_where_the_book_says() {
    let desk = Desk::with(&[]);
    let words = "-o b.pdf --json --seed 5 --per-page 1 --solutions-per-page 1 --order";
    let (index, pages) = (desk.book(words, &["3 easy, 2 hard"]).json(), desk.pages());
    assert_eq!(index.len(), 5);
    for line in index {
        let text = |key: &str| line[key].as_str().unwrap();
        let [page, back] = ["page", "solution_page"].map(|key| line[key].as_u64().unwrap());
        assert_eq!(kagiru(&["solve", text("puzzle")], "").lines(), [text("solution")]);
        for (own, other, grid) in [(page, back, text("puzzle")), (back, page, text("solution"))] {
            assert_eq!(cells(&desk, own, grid), grid);
            let words = Vec::from_iter(pages[own as usize - 1].split_whitespace());
            assert!(words.windows(2).any(|pair| pair == ["page", &other.to_string()]));
            assert_eq!(words.last().unwrap(), &own.to_string());
            let html = desk.poppler(&format!("pdftohtml -xml -stdout -f {own} -l {own} b.pdf"));
            assert!(html.contains(&format!("#{other}\">")), "{html}");
        }
    }
}

/// The grid that the lone digits of a page's commonest size make. `like` tells which rows and
/// columns are the outermost that have any.
fn cells(desk: &Desk, page: u64, like: &str) -> String {
    let boxes = desk.poppler(&format!("pdftotext -bbox -f {page} -l {page} b.pdf -"));
    let words = boxes.lines().filter(|line| line.contains("<word")).filter_map(|line| {
        let numbers = line.split('"').filter_map(|part| part.parse::<f32>().ok());
        let [left, top, right, bottom] = Vec::from_iter(numbers)[..] else { return None };
        let digit = line.split(['>', '<']).nth(2)?.parse::<char>().ok()?;
        Some(([left.midpoint(right), top.midpoint(bottom)], bottom - top, digit))
    });
    let mut words = Vec::from_iter(words);
    words.sort_by(|a, b| a.1.total_cmp(&b.1));
    let usual = words[words.len() / 2].1;
    words.retain(|word| (word.1 / usual - 1.0).abs() < 0.15);
    let filled = like.match_indices(char::is_numeric).map(|(at, _)| [at % 9, at / 9]);
    let line_of = |axis: usize, middle: [f32; 2]| {
        let (lines, all) =
            (filled.clone().map(|at| at[axis]), words.iter().map(|word| word.0[axis]));
        let (first, last) = (lines.clone().min().unwrap(), lines.max().unwrap());
        let (low, high) = (all.clone().fold(f32::MAX, f32::min), all.fold(0.0, f32::max));
        first + ((middle[axis] - low) / (high - low) * (last - first) as f32).round() as usize
    };
    let mut grid = ['.'; 81];
    words.iter().for_each(|&(at, _, digit)| grid[9 * line_of(1, at) + line_of(0, at)] = digit);
    String::from_iter(grid)
}

#[test]
#[ignore = "needs poppler"]
fn poppler_finds_a_book_fit_for_the_press() {
    let (desk, title) = (Desk::with(&[]), "</svg><script>(\\) Ää Жж");
    let order = "5 easy, 3 6x6 thermo, 1 easy killer";
    let run = desk.book("-o b.pdf --seed 1 --paper 6x9in --title", &[title, "--order", order]);
    assert_eq!(run.status, 0, "{}", run.err);
    let (fonts, pages) = (desk.poppler("pdffonts b.pdf"), desk.pages());
    assert!(fonts.lines().count() > 2);
    assert!(fonts.lines().skip(2).all(|font| font.contains("yes yes yes")), "{fonts}");
    assert_eq!(desk.poppler("pdfimages -list b.pdf").lines().count(), 2);
    let about = desk.poppler("pdfinfo b.pdf");
    assert!(about.contains("432 x 648 pts") && about.contains(title), "{about}");
    assert_eq!(Vec::from_iter(pages[0].split_whitespace()).join(" "), title);
    assert_eq!(pages.len() % 2, 0);

    let outline = desk.poppler("pdftohtml -xml -stdout -f 1 -l 1 b.pdf");
    for name in ["Easy", "6×6 Thermo", "Easy Killer", "Solutions"] {
        let listing = pages[2].lines().find(|line| line.trim().starts_with(name)).unwrap();
        let page: usize = listing.split(' ').next_back().unwrap().parse().unwrap();
        assert!(page % 2 == 1 && pages[page - 1].trim().starts_with(name), "{name}");
        assert!(outline.contains(&format!("<item page=\"{page}\">{name}<")), "{outline}");
        assert_eq!(pages[page - 1].contains("cage"), name == "Easy Killer");
    }
    // After each page's short header, these are the red, green and blue of its pixels.
    desk.poppler("pdftoppm -r 20 b.pdf sub/page");
    for file in fs::read_dir(desk.0.path().join("sub")).unwrap() {
        let bytes = fs::read(file.unwrap().path()).unwrap();
        let mut pixels = bytes.rchunks(3).take(120 * 180);
        assert!(pixels.all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2]));
    }
}
