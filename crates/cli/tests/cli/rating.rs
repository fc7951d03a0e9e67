use serde_json::json;

use super::*;

const CROOK: &str = "crook-mepham-diabolical";
const BATAR: &str = "batar-walkthrough";

#[test]
fn each_puzzle_gets_its_line_and_one_without_a_rating_gives_status_1() {
    let (easy, solved) = (example(BATAR), HARD_SOLUTION);
    let run = kagiru(&["rate"], format!("{easy}\n{TWO}\n{CLASH}\n{solved}\n"));
    assert_eq!((run.lines(), run.status), (vec!["1.2 easy", "multiple", "none", "0.0 easy"], 1));
    let json = kagiru(&["rate", "--json", TWO, CLASH], "").json();
    assert_eq!([&json[0]["status"], &json[1]["status"]], ["multiple", "none"]);
    assert_eq!(json[0].get("se"), Some(&json!(null)));
}

#[test]
fn each_scale_prints_the_figure_that_the_json_has() {
    let puzzle = example(CROOK);
    let json = &kagiru(&["rate", "--json", &puzzle], "").json()[0];
    let scales = "se pearl diamond level stars minutes inkala eppstein eppstein_level clues blanks clue_band clustering";
    for scale in scales.split(' ') {
        // Letters keep a puzzle off the batch kernel.
        let letter = |c: char| c.to_digit(10).map_or(c, |digit| char::from(b'@' + digit as u8));
        for text in [puzzle.clone(), puzzle.chars().map(letter).collect()] {
            let run = kagiru(&["rate", "--scale", scale, &text], "");
            match run.out.trim().parse::<f64>() {
                Ok(number) => assert_eq!(json[scale].as_f64(), Some(number), "{scale}"),
                Err(_) => assert_eq!(json[scale], run.out.trim(), "{scale}"),
            }
        }
    }
    let facts = ["status", "exact", "comparable", "eppstein", "clues"].map(|name| &json[name]);
    assert_eq!(json!(facts), json!(["rated", true, true, 15, 28]));
    let uses = json["techniques"].as_array().unwrap().iter();
    assert_eq!(json["steps"], uses.map(|each| each["count"].as_u64().unwrap()).sum::<u64>());
    let assuming = kagiru(&["rate", "--scale", "eppstein", "--eppstein-uniqueness", &puzzle], "");
    assert_eq!(assuming.out, "6\n");
    assert_eq!(kagiru(&["rate", "--scale", "eppstein", HARD], "").out, "impossible\n");
}

#[test]
fn inkalas_sum_is_not_cut_off_at_64_bits() {
    let sum: f64 = kagiru(&["rate", "--scale", "inkala", HARD], "").out.trim().parse().unwrap();
    assert!(sum.is_finite() && sum > 2.0 * u64::MAX as f64, "{sum}");
}

#[test]
fn a_ceiling_and_a_timeout_give_bounds_that_are_marked() {
    let run = kagiru(&["rate", "--max", "4.4", HARD, &example(BATAR)], "");
    assert_eq!((run.lines(), run.status), (vec![">4.4", "1.2 easy"], 0));
    let json = &kagiru(&["rate", "--max", "4.4", "--json", HARD], "").json()[0];
    assert_eq!(
        json!([json["status"], json["exact"], json["level"]]),
        json!(["above", false, null])
    );
    assert!(json["se"].as_f64().unwrap() > 4.4);
    let run = kagiru(&["rate", "--timeout", "0.002", HARD], "");
    assert!(run.out.ends_with("timeout\n") && run.status == 1, "{}", run.out);
    assert_eq!(kagiru(&["rate", "--max", "4.45", HARD], "").status, 2);
    assert_eq!(kagiru(&["rate", "--max", "4", "--scale", "clues", HARD], "").status, 2);
}

#[test]
fn equivalent_puzzles_get_the_figures_of_their_canonical_form() {
    let copies = kagiru(&["shuffle", "-n", "12", "--seed", "1", &example(CROOK)], "").out;
    let forms = kagiru(&["canon"], &*copies).out;
    for style in [&["rate"][..], &["rate", "--json"]] {
        let invariant = kagiru(&[style, &["--invariant"]].concat(), &*copies);
        assert_eq!((invariant.lines().len(), &invariant.out), (12, &kagiru(style, &*forms).out));
    }
}

#[test]
fn a_players_work_does_not_change_the_figures() {
    let puzzle = example(BATAR);
    let played = format!(":0000:x:+1{}:::", &puzzle[1..]);
    assert_eq!(kagiru(&["rate", "--json"], played).out, kagiru(&["rate", "--json"], puzzle).out);
}

#[test]
fn another_size_is_marked_as_not_comparable() {
    let puzzles = kagiru(&["generate", "--shape", "2x3", "-n", "3", "--seed", "1"], "").out;
    let run = kagiru(&["rate", "--shape", "2x3"], &*puzzles);
    assert_eq!((run.lines().len(), run.err.matches("not comparable").count()), (3, 1));
    let json = &kagiru(&["rate", "--shape", "2x3", "--json"], puzzles).json()[0];
    assert_eq!(json!([json["comparable"], json["clue_band"]]), json!([false, null]));
}

#[test]
fn a_summary_counts_every_puzzle_once() {
    let input = format!("{}\n{TWO}\n{HARD}\n", example(BATAR)).repeat(500);
    let run = kagiru(&["rate", "--summary", "--max", "3", "--threads", "3"], &*input);
    let rows: Vec<Vec<&str>> =
        run.out.lines().map(|row| row.split_whitespace().take(2).collect()).collect();
    assert_eq!(rows, [["easy", "500"], [">3.0", "500"], ["multiple", "500"], ["total", "1500"]]);
    let json = kagiru(&["rate", "--summary", "--scale", "clues", "--json"], input).json();
    assert_eq!((json.len(), &json[0]["histogram"][0]), (1, &json!({"value": "21", "count": 500})));
}

#[test]
fn minutes_are_one_figure_for_equivalent_puzzles_and_wait_for_an_exact_rating() {
    let order = ["generate", "--shape", "2x3", "--rules", "killer", "--seed", "1"];
    for puzzle in [example(CROOK), kagiru(&order, "").out] {
        let copies = kagiru(&["shuffle", "-n", "6", "--seed", "1"], &*puzzle).out;
        let own = kagiru(&["rate", "--scale", "minutes"], puzzle).out;
        assert!(own.trim().parse::<f64>().unwrap() > 1.0);
        assert_eq!(kagiru(&["rate", "--scale", "minutes"], copies).out, own.repeat(6));
    }
    let run = kagiru(&["rate", "--scale", "minutes", TWO, CLASH, HARD_SOLUTION], "");
    assert_eq!((run.lines(), run.status), (vec!["multiple", "none", "0.0"], 1));
    for flags in [&["--se-only"][..], &["--max", "1.2"]] {
        let json = &kagiru(&[&["rate", "--json"], flags].concat(), example(CROOK)).json()[0];
        assert_eq!((json.get("minutes"), json.get("timeline")), (Some(&json!(null)), None));
    }
    let flags = ["rate", "--summary", "--scale", "minutes", "--json", HARD_SOLUTION];
    assert_eq!(
        kagiru(&flags, "").json()[0]["histogram"],
        json!([{"value": "0.0..1.9", "count": 1}])
    );
}

#[test]
fn a_timeline_is_refused_where_it_would_not_be_shown() {
    for flags in [&["rate", "--timeline"][..], &["rate", "--timeline", "--json", "--summary"]] {
        let run = kagiru(flags, HARD);
        assert!(run.status == 2 && run.err.contains("--timeline needs --json"), "{}", run.err);
    }
}

#[test]
fn a_timeline_fills_the_blanks_of_the_puzzle_as_it_is_given() {
    let order = ["generate", "--shape", "2x3", "--rules", "thermo", "--seed", "1"];
    for text in [example(CROOK), kagiru(&order, "").out] {
        let puzzle: ::kagiru::Puzzle = text.parse().unwrap();
        let givens = puzzle.givens();
        let timeline = ::kagiru::Rater::new().timeline(&puzzle).unwrap();
        let cells = Vec::from_iter(timeline.stages.iter().flat_map(|stage| &stage.cells));
        assert!(cells.iter().all(|&&(row, column)| givens.number(row, column).is_none()));

        let json = &kagiru(&["rate", "--json", "--timeline", "--invariant"], text).json()[0];
        assert_eq!(
            json!([json["minutes"], json["blanks"]]),
            json!([timeline.minutes, cells.len()])
        );
        let stages = json["timeline"].as_array().unwrap();
        let named = stages.iter().flat_map(|stage| stage["cells"].as_array().unwrap());
        let names = cells.iter().map(|(row, column)| format!("r{}c{}", row + 1, column + 1));
        assert_eq!(json!(Vec::from_iter(named)), json!(Vec::from_iter(names)));
    }
}

#[test]
fn a_terminal_shows_where_the_time_goes() {
    use ::kagiru::ops::{Limits, rate};

    let puzzle = example(CROOK).parse().unwrap();
    let request = rate::Request { timeline: true, ..Default::default() };
    let subject = rate::Subject::Puzzle(&puzzle);
    let timing = rate::Worker::default().reply(&request, subject, &Limits::default()).timing;
    expect_test::expect![[r#"
        A typical player needs about 16.6 minutes.
        The moves on offer as the time goes by, with ░ for a stall:
          ▆▆▅▅▅▂▁▁░░░░░░░░░░░░░░░▂▁▁▁▁▁▁▁▁░░░░░░░░░░░▄▅▃▃▂▁░░░░░█████▅
          - After 2.3 minutes, with 43 still blank: 4.1 minutes to fill r4c1 by a
            subset, a fish or another short pattern.
          - After 8.9 minutes, with 39 still blank: 2.9 minutes to fill r6c2 by a
            subset, a fish or another short pattern.
          - After 13.4 minutes, with 30 still blank: 1.5 minutes to fill r7c1, r8c1,
            r8c6, r9c1, r9c4 by a wing or a chain.
    "#]]
    .assert_eq(&::kagiru::terminal::timeline(&puzzle, &timing.unwrap()));
}
