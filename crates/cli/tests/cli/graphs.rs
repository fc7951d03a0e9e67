//! `graph`, `lp`, `timetable` and their methods of `solve`.

use std::fs;

use serde_json::json;

use crate::{CLASH, HARD, HARD_SOLUTION, TWO, TWO_SOLUTIONS, example, kagiru};

/// Two triangles and a bridge.
const BOW: &str = "c a bow\np edge 6 7\ne 1 2\ne 2 3\ne 1 3\ne 3 4\ne 4 5\ne 5 6\ne 4 6\n";
const WEEK: &str = "classes,7a,7b\nteachers,Mme Noël,Ng\nperiods,Mon,Tue\nfixed,7a,Ng,Mon\n";

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

#[test]
fn a_graph_comes_from_a_shape_a_puzzle_a_file_or_a_map() {
    let facts = |arguments: &[&str], input: &[u8]| {
        let run = kagiru(&[&["graph", "info", "--json"], arguments].concat(), input);
        assert_eq!(run.status, 0, "{}", run.err);
        ["vertices", "edges", "degree", "chromatic_number"]
            .map(|key| run.json()[0][key].as_u64().unwrap())
    };
    assert_eq!(facts(&["--shape", "2x3"], b""), [36, 216, 12, 6]);
    assert_eq!(facts(&[HARD], b""), [81, 810, 20, 9]);
    assert_eq!(facts(&[], &utf16(BOW)), [6, 7, 3, 3]);
    assert_eq!(facts(&[], b"A: B, C, D\nB: A, C, D\nC: A, B, D\nD: A, B, C\n"), [4, 6, 3, 4]);
    assert_eq!(facts(&[], b"Espa\xf1a;France;Andorra\r\nFrance;Andorra\r\n"), [3, 3, 2, 3]);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sudoku.col").display().to_string();
    assert_eq!(kagiru(&["graph", "export", "--shape", "2x2", "-o", &file], "").status, 0);
    assert_eq!(facts(&[&file], b""), [16, 56, 7, 4]);
    // A shape describes the puzzles that are piped in, if there are any.
    let run = kagiru(&["graph", "polynomial", "--shape", "2x2", "--at", "4"], "1234............\n");
    assert_eq!(run.out, "12\n");
}

#[test]
fn each_question_has_the_fields_of_the_contract() {
    let ask = |arguments: &[&str]| {
        kagiru(&[&["graph"], arguments, &["--json"]].concat(), BOW).json().remove(0)
    };
    let coloured = ask(&["colour", "--method", "welsh-powell", "--steps"]);
    assert_eq!(
        (&coloured["colours"], &coloured["colouring"]),
        (&json!(3), &json!([2, 3, 1, 2, 1, 3]))
    );
    assert_eq!(coloured["steps"][1], json!({"action": "colour", "vertex": "5", "colour": 1}));
    // x (x - 1)^3 (x - 2)^2
    assert_eq!(
        ask(&["polynomial"])["coefficients"],
        json!(["1", "-7", "19", "-25", "16", "-4", "0"])
    );
    let cut = ask(&["mincut", "--seed", "1"]);
    assert_eq!(
        (&cut["cut"], &cut["karger_cut"], &cut["side"]),
        (&json!(1), &json!(1), &json!(["1", "2", "3"]))
    );
    assert!(kagiru(&["graph", "mincut"], BOW).err.contains("seed"));
}

#[test]
fn what_is_out_of_reach_is_refused_or_bounded() {
    for (arguments, input, cause) in [
        (&["graph", "info"][..], "p edge 4000000000 1\n", "<stdin>:1: the header promises"),
        (&["graph", "polynomial", "--shape", "4x4"], "", "too large"),
        (&["graph", "colour", "--rules", "semi-magic"], "", "not a difference"),
        (
            &["solve", "--method", "dsatur", "--rules", "semi-magic"],
            crate::EMPTY,
            "not a difference",
        ),
        (&["graph", "export", "--to", "cnf"], BOW, "--colours"),
        (&["lp", "--export", "lp", HARD, TWO], "", "only one"),
        (&["lp", "--point", "1 2 3 4", HARD], "", "4 entries"),
        (&["timetable"], &format!("{WEEK}fixed,7c,Ng,Tue"), "<stdin>:5: `7c`"),
    ] {
        let run = kagiru(arguments, input);
        assert!(run.status == 2 && run.err.contains(cause), "{arguments:?}: {}", run.err);
    }
    // Mycielski's graphs have no triangle, and this one needs 7 colours.
    let (mut vertices, mut edges) = (2, vec![[1, 2]]);
    for _ in 0..5 {
        let shadows = edges.iter().flat_map(|&[a, b]| [[a, b + vertices], [a + vertices, b]]);
        let spokes = (1..=vertices).map(|vertex| [vertex + vertices, 2 * vertices + 1]);
        edges.extend(shadows.chain(spokes).collect::<Vec<_>>());
        vertices = 2 * vertices + 1;
    }
    let lines: String = edges.iter().map(|[a, b]| format!("e {a} {b}\n")).collect();
    let run = kagiru(
        &["graph", "colour", "--timeout", "0.1"],
        format!("p edge {vertices} {}\n{lines}", edges.len()),
    );
    assert!(run.status == 1 && run.out.contains("..7 (timeout) colours"), "{}", run.out);
}

#[test]
fn the_methods_of_solve_give_its_verdicts() {
    for method in ["colouring", "lp"] {
        let wrong = HARD.replacen("8.", "82", 1);
        let run = kagiru(&["solve", "--method", method, HARD, TWO, CLASH, &wrong], "");
        let lines = run.lines();
        assert_eq!((lines[0], &lines[2..], run.status), (HARD_SOLUTION, &["none", "none"][..], 1));
        assert!(TWO_SOLUTIONS.contains(&lines[1].strip_suffix(" multiple").unwrap()));
    }
    let easy = example("batar-walkthrough");
    assert_eq!(
        kagiru(&["solve", "--method", "dsatur", &easy], "").out,
        kagiru(&["solve", &easy], "").out
    );
    let run = kagiru(
        &["solve", "--method", "welsh-powell", &easy, &example("herzberg-murty-end-position")],
        "",
    );
    assert!(
        run.lines()[0].ends_with(" stuck")
            && run.lines()[1].ends_with(" multiple")
            && run.status == 1
    );
}

#[test]
fn lp_verifies_the_point_that_it_gave() {
    let run = kagiru(&["lp", "--json", HARD], "");
    let found = &run.json()[0];
    assert_eq!((&found["variables"], &found["equations"]), (&json!(729), &json!(324)));
    assert_eq!((&found["integral"], &found["fixes_solution"]), (&json!(false), &json!(false)));
    assert_eq!(
        found["weights"][0],
        json!({"cell": "r1c1", "digit": "8", "weight": 1.0, "exact": "1"})
    );
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("point.json").display().to_string();
    fs::write(&file, &run.out).unwrap();
    let run = kagiru(&["lp", "--point", &file, HARD, TWO], "");
    assert!(run.lines()[0].starts_with("vertex") && run.lines()[1].starts_with("infeasible"));
    assert_eq!((kagiru(&["lp", CLASH], "").out.as_str(), run.status), ("none\n", 1));
}

#[test]
fn a_timetable_is_printed_or_its_clash_is_named() {
    let table = "Period  7a        7b\nMon     Ng        Mme Noël\nTue     Mme Noël  Ng\n";
    assert_eq!(kagiru(&["timetable"], utf16(WEEK)).out, table);
    let saved = kagiru(&["timetable", "--to", "csv"], WEEK).out;
    assert_eq!(kagiru(&["timetable"], saved).out, table);
    let run =
        kagiru(&["timetable", "--json"], format!("{WEEK}fixed,7b,Ng,Mon\nfixed,7a,Mme Noël,Tue"));
    assert_eq!((&run.json()[0]["status"], run.status), (&json!("none"), 1));
    assert_eq!(
        run.json()[0]["clash"],
        json!([{"line": 4, "text": "7a has Ng in period Mon"}, {"line": 5, "text": "7b has Ng in period Mon"}])
    );
}
