use kagiru_format::Format;

use super::*;

#[test]
fn what_is_converted_solves_the_same() {
    for format in Format::ALL.iter().filter(|format| format.can_write()) {
        let converted = kagiru(&["convert", "--to", format.name(), HARD, HARD], "");
        assert_eq!((converted.status, &*converted.err), (0, ""), "{format}");
        assert_eq!(kagiru(&["solve"], converted.out).lines(), [HARD_SOLUTION; 2], "{format}");
    }
}

#[test]
fn a_link_or_a_game_id_can_be_an_argument() {
    for format in
        ["fpuzzles", "sudokupad", "sudokuwiki", "sudoku-exchange", "solo", "hodoku", "json"]
    {
        let converted = kagiru(&["convert", "--to", format, HARD], "");
        assert_eq!(kagiru(&["convert", "--to", "line", converted.out.trim()], "").lines(), [HARD]);
    }
}

#[test]
fn a_bad_record_keeps_its_line_but_never_spoils_a_document() {
    let input = format!("{HARD}\n{}\n{TWO}\n", &HARD[..80]);
    let lines = kagiru(&["convert", "--to", "solo"], input.clone());
    assert_eq!((lines.status, lines.lines().len(), lines.lines()[1]), (2, 3, "invalid"));
    let document = kagiru(&["convert", "--to", "opensudoku"], input);
    assert!(document.status == 2 && document.err.contains(":2:81: "), "{}", document.err);
    assert_eq!(kagiru(&["convert", "--to", "line"], document.out).lines(), [HARD, TWO]);
}

#[test]
fn a_rule_is_kept_or_named() {
    let convert = |format| kagiru(&["convert", "--rules", "anti-king", "--to", format, EMPTY], "");
    let (kept, bare, refused) = (convert("f-puzzles"), convert("line"), convert("sdk"));
    assert_eq!(kagiru(&["convert", "--to", "json"], kept.out).json()[0]["rules"][0], "anti-king");
    assert_eq!((bare.status, bare.lines()), (0, vec![EMPTY]));
    assert_eq!((refused.status, &*refused.out), (2, ""));
    assert!(bare.err.contains("`anti-king`") && refused.err.contains("`anti-king`"));
}

#[test]
fn with_json_each_puzzle_is_a_field() {
    let run = kagiru(&["convert", "--json", "--to", "sdk", HARD, "1..2..1........3"], "");
    assert_eq!(run.json()[0]["puzzle"].as_str().unwrap().replace('\n', ""), HARD);
    assert_eq!((run.status, &run.json()[1]["status"]), (2, &"invalid".into()));
}
