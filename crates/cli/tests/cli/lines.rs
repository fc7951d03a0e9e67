//! What `solve` and `count` print for classic puzzles.

use serde_json::json;

use crate::*;

#[test]
fn each_verdict_has_its_line_and_status() {
    for (puzzle, line, status) in [
        (HARD, HARD_SOLUTION.to_owned(), 0),
        (HARD_SOLUTION, HARD_SOLUTION.to_owned(), 0),
        (TWO, format!("{} multiple", TWO_SOLUTIONS[0]), 1),
        (CLASH, "none".to_owned(), 1),
        (&HARD[..80], "invalid".to_owned(), 2),
    ] {
        let run = kagiru(&["solve", puzzle], "");
        assert_eq!((run.lines(), run.status), (vec![&*line], status));
    }
    let first = kagiru(&["solve", "--first", TWO], "");
    assert_eq!((first.lines(), first.status), (vec![TWO_SOLUTIONS[0]], 0));
}

#[test]
fn lines_and_grids_are_read_as_people_save_them() {
    let (zeros, underscores) = (HARD.replace('.', "0"), HARD.replace('.', "_"));
    let lines =
        format!("My puzzles\r\n# hard\r\n{HARD}\r\n\r\n{zeros} 11.9\r\n{underscores},Inkala");
    assert_eq!(kagiru(&["solve"], lines).lines(), [HARD_SOLUTION; 3]);
    let grid: String = (0..9).map(|row| format!("{}\n", &HARD[9 * row..][..9])).collect();
    assert_eq!(kagiru(&["solve", "-"], grid).lines(), [HARD_SOLUTION]);
    let nothing = kagiru(&["solve"], "");
    assert_eq!((&*nothing.out, nothing.status), ("", 0));
}

#[test]
fn a_bad_line_keeps_its_place_and_names_its_cause() {
    let stray = HARD.replacen('7', "%", 1);
    let long = "1".repeat(3 << 20);
    let bad: [(&[u8], &str); 4] = [
        (&HARD.as_bytes()[..70], "70"),
        (stray.as_bytes(), "%"),
        (b"\xff\xfe\x01\x02", "not text"),
        (long.as_bytes(), "1 MiB"),
    ];
    for (line, cause) in bad {
        let run = kagiru(&["solve"], [HARD.as_bytes(), line, CLASH.as_bytes()].join(&b'\n'));
        assert_eq!((run.lines(), run.status), (vec![HARD_SOLUTION, "invalid", "none"], 2));
        assert!(
            run.err.starts_with("kagiru: <stdin>:2:") && run.err.contains(cause),
            "{}",
            run.err
        );
    }
}

#[test]
fn any_count_is_an_answer() {
    let run = kagiru(&["count", "--limit", "3", CLASH, HARD, TWO, EMPTY], "");
    assert_eq!((run.lines(), run.status), (vec!["0", "1", "2", ">=3"], 0));
    assert_eq!(kagiru(&["count", "--limit", "2", TWO], "").lines(), [">=2"]);
}

#[test]
fn all_lists_every_solution() {
    let run = kagiru(&["solve", "--all", TWO, HARD], "");
    assert_eq!(
        (run.lines(), run.status),
        (vec![TWO_SOLUTIONS[0], TWO_SOLUTIONS[1], HARD_SOLUTION], 0)
    );
    let none = kagiru(&["solve", "--all", CLASH], "");
    assert_eq!((none.lines(), none.status), (vec!["none"], 1));
    let many = kagiru(&["solve", "--all", "--limit", "9000", "--threads", "2", EMPTY, HARD], "");
    assert_eq!(many.lines().iter().collect::<std::collections::HashSet<_>>().len(), 9001);
    assert_eq!(many.lines()[9000], HARD_SOLUTION);
}

#[test]
fn json_always_has_a_status() {
    let solved = kagiru(&["solve", "--json"], [HARD, CLASH, TWO, "123"].join("\n")).json();
    assert_eq!(solved[0], json!({"status": "unique", "solution": HARD_SOLUTION}));
    assert_eq!(solved[1], json!({"status": "none", "solution": null}));
    assert_eq!(solved[2], json!({"status": "multiple", "solution": TWO_SOLUTIONS[0]}));
    assert_eq!((&solved[3]["status"], &solved[3]["line"]), (&json!("invalid"), &json!(4)));
    let counted = kagiru(&["count", "--json", "--limit", "5", TWO, EMPTY], "").json();
    assert_eq!(counted[0], json!({"status": "multiple", "count": "2", "exact": true}));
    assert_eq!(counted[1], json!({"status": "limit", "count": "5", "exact": false}));
    let listed = kagiru(&["solve", "--all", "--json", TWO], "").json();
    assert_eq!(
        listed,
        [json!({"status": "multiple", "solutions": TWO_SOLUTIONS, "count": "2", "exact": true})]
    );
}

#[test]
fn a_timeout_costs_only_its_own_puzzle() {
    let run = kagiru(&["count", "--timeout", "0.3"], [TWO, EMPTY, TWO].join("\n"));
    assert_eq!((run.lines(), run.status), (vec!["2", "timeout", "2"], 1));
    let listed = kagiru(&["solve", "--all", "--timeout", "0.05", EMPTY], "");
    assert_eq!((listed.lines().pop(), listed.status), (Some("timeout"), 1));
}

#[test]
fn a_wrong_call_names_what_is_wrong() {
    for (arguments, cause) in [
        (&["solve", "--shard", "0/2"][..], "K/N"),
        (&["solve", "--shard", "3/2"], "K/N"),
        (&["solve", "--threads", "0"], "at least 1"),
        (&["solve", "--timeout", "-1"], "above 0"),
        (&["solve", "--timeout", "NaN"], "above 0"),
        (&["count", "--limit", "0"], "at least 1"),
        (&["solve", "--first", "--all"], "cannot be used with"),
        (&["solve", "--tree", "tree.dot"], "--method backtrack"),
        (&["slove"], "solve"),
    ] {
        let run = kagiru(arguments, HARD);
        assert_eq!((&*run.out, run.status), ("", 2), "{arguments:?}");
        assert!(run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn a_variable_forces_the_back_end() {
    let forced = |name: &str| {
        let mut command = command(&["--version", "--verbose"]);
        command.env("KAGIRU_BACKEND", name);
        finish(command, "")
    };
    assert!(forced("u64").out.contains("back end: u64"));
    let unknown = forced("mmx");
    assert!(unknown.status == 2 && unknown.err.contains("`mmx`"));
}
