use kagiru_format::{Format, JSON_SCHEMA};
use kagiru_model::{Random, Rule};
use serde_json::{Value, json};

use crate::{round_trips::any_puzzle, support::*};

pub fn fits_schema() -> impl Fn(&Value) -> bool {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:puzzle", serde_json::from_str(JSON_SCHEMA).unwrap()).unwrap();
    let schema = compiler.compile("urn:puzzle", &mut schemas).unwrap();
    move |value| schemas.validate(value, schema).is_ok()
}

#[test]
fn version_one_stays_as_it_is() {
    let text = concat!(
        r#"{"format":"kagiru","version":1,"title":"T","author":"A","board":{"height":4,"width":4},"#,
        r#""values":{"first":1,"count":4},"symbols":["1","2","3","4"],"boxes":"2x2","#,
        r#""rules":["diagonal",{"cells":["r1c2","r3c4"],"type":"group"}],"givens":"1...............","#,
        r#""entries":".2..............","marks":{"r1c3":["3","4"]},"marks_are_givens":true}"#,
        "\n"
    );
    assert_eq!(progress(&one(text)), ["r1c2=2", "r1c3:34"]);
    assert_eq!(write(Format::Json, &[one(text)]).unwrap(), text);
    assert_eq!(
        one(json!({"format": "kagiru", "version": 1, "givens": PUZZLE}).to_string()),
        one(PUZZLE)
    );
}

#[test]
fn the_schema_takes_what_is_written_and_names_every_rule() {
    let fits = fits_schema();
    for seed in 0..300 {
        let text = write(Format::Json, &[any_puzzle(&mut Random::new(seed))]).unwrap();
        assert!(fits(&serde_json::from_str(&text).unwrap()), "{text}");
    }
    let schema: Value = serde_json::from_str(JSON_SCHEMA).unwrap();
    assert_eq!(schema["$defs"]["ruleName"]["enum"], json!(Rule::names()));
}

#[test]
fn what_the_reader_does_not_know_it_refuses_by_name_as_the_schema_does() {
    let fits = fits_schema();
    let changes = [
        ("version", json!(2), "version 2"),
        ("rules", json!(["thermo"]), "`thermo`"),
        ("rules", json!([{"type": "killer", "sum": 3}]), "`killer`"),
        ("rules", json!([{"type": "diagonal", "only": "main"}]), "no settings"),
        ("cages", json!([]), "`cages`"),
        ("board", json!({"height": 1_000_000, "width": 9}), "limit"),
        ("givens", json!(5), "expected a string"),
    ];
    for (key, value, cause) in changes {
        let mut file = json!({"format": "kagiru", "version": 1, "givens": PUZZLE});
        file[key] = value;
        assert_refused(file.to_string(), cause);
        assert!(!fits(&file), "{file}");
    }
}

#[test]
fn values_stand_alone_in_lines_or_in_arrays() {
    let grid = |line| {
        json!(
            cells(line, "0")
                .iter()
                .map(|row| row.iter().map(|cell| cell.parse().unwrap()).collect())
                .collect::<Vec<Vec<u8>>>()
        )
    };
    let ours = |line| json!({"format": "kagiru", "version": 1, "givens": line});
    let lists = [
        json!([ours(PUZZLE), ours(SPARSE)]),
        json!([PUZZLE, SPARSE]),
        json!([grid(PUZZLE), grid(SPARSE)]),
        json!([{"id": 1, "solution": SOLUTION, "puzzle": PUZZLE}, {"board": grid(SPARSE)}]),
        json!({"name": "Two", "puzzles": [{"puzzle": PUZZLE}, {"puzzle": SPARSE}]}),
    ];
    for list in lists {
        for text in
            [list.to_string(), format!("{list:#}"), format!("{list:#}").replace('\n', "\r\n")]
        {
            assert_eq!(read(&text), [PUZZLE, SPARSE], "{text}");
        }
    }
    assert_refused(json!({"puzzle": PUZZLE, "cages": [[1, 2]]}).to_string(), "`cages`");
    assert_refused(r#"{"weather": "fine"}"#, "no known format");
}

#[test]
fn a_damaged_line_of_json_is_one_record() {
    let good = json!({"format": "kagiru", "version": 1, "givens": PUZZLE}).to_string();
    for bad in
        [&good[..good.len() - 1], &good[..40], &good.replace(",", ",,"), &good.replace(":1", ":[1")]
    {
        let found = read(format!("{good}\r\n{bad}\r\n{good}\r\nnonsense\r\n"));
        assert!(
            found[0] == PUZZLE
                && found[1].starts_with("2: the JSON is damaged")
                && found[2] == PUZZLE,
            "{found:?}"
        );
    }
}
