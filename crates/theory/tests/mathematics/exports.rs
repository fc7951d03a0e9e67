use std::process::Command;

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use kagiru_model::{Grid, Puzzle, Value};
use kagiru_theory::{graph::*, lp::Programme};

use crate::{empty, example, graph_of, numbered, small_puzzles, solutions, variant_puzzles};

/// The variables that hold in each model, from 0.
fn models(cnf: &str, limit: usize) -> Vec<Vec<usize>> {
    let lines: Vec<&str> = cnf.lines().filter(|line| !line.starts_with('c')).collect();
    let header: Vec<usize> =
        lines[0].split(' ').skip(2).map(|word| word.parse().unwrap()).collect();
    assert_eq!(header[1], lines.len() - 1);
    let mut solver = BasicSolver::default();
    let variables: Vec<Lit> =
        (0..header[0]).map(|_| Lit::new(solver.new_var_default(), true)).collect();
    for line in &lines[1..] {
        let numbers =
            line.strip_suffix('0').unwrap().split_whitespace().map(|w| w.parse::<i32>().unwrap());
        let literal = |number: i32| variables[number.unsigned_abs() as usize - 1] ^ (number < 0);
        solver.add_clause_reuse(&mut numbers.map(literal).collect());
    }
    let mut models = Vec::new();
    while models.len() < limit && solver.solve_limited(&[]) == lbool::TRUE {
        let holds = |&variable: &usize| solver.value_lit(variables[variable]) == lbool::TRUE;
        let model: Vec<usize> = (0..variables.len()).filter(holds).collect();
        solver.add_clause_reuse(&mut model.iter().map(|&variable| !variables[variable]).collect());
        models.push(model);
    }
    models
}

#[test]
fn the_models_of_a_formula_are_the_solutions() {
    for puzzle in small_puzzles(60).into_iter().chain(["inkala-2012", "modular-magic"].map(example))
    {
        let (found, count) =
            (models(&puzzle_cnf(&puzzle).unwrap(), 10), puzzle.layout().values().count());
        assert_eq!(found.len(), solutions(&puzzle, 10).len());
        let grid = |model: &Vec<usize>| model.iter().map(|v| Some(Value::new(v % count))).collect();
        assert!(found.iter().all(|model| puzzle.accepts(&grid(model))));
    }
    for puzzle in variant_puzzles() {
        let found = models(&puzzle_cnf(&puzzle).unwrap(), 300).len();
        assert_eq!(found, solutions(&puzzle, 300).len(), "{:?}", puzzle.layout().setup().rules);
    }
    let magic = example("count-semi-magic");
    let model = models(&puzzle_cnf(&magic).unwrap(), 1).remove(0);
    assert!(magic.accepts(&model.iter().map(|v| Some(Value::new(v % 9))).collect()));
    assert_eq!(models(&colouring_cnf(&graph_of("empty-4x4"), 4).unwrap(), 1000).len(), 288);
    assert!(puzzle_cnf(&empty("8x8", &[])).is_err());
}

#[test]
fn a_graph_comes_back_from_dimacs() {
    let graph = graph_of("inkala-2012");
    let text = to_dimacs(&graph);
    assert!(text.starts_with("p edge 81 810\nc vertex 1 is r1c1, with colour 8\n"));
    assert!(text.contains("\ne 1 21\n") && !text.contains("\ne 1 22\n"));
    assert!(read_dimacs(&text).unwrap().edges().eq(graph.edges()));
    assert_eq!(to_dimacs(&numbered(3, [[2, 0]])), "p edge 3 1\ne 1 3\n");
}

#[test]
fn names_stay_text() {
    let graph = Graph::new(vec!["a \"b\" \\".to_owned(), "<c & d>".to_owned()], [[0, 1]]);
    assert!(to_dot(&graph).contains(r#""a \"b\" \\" -- "<c & d>";"#));
    assert!(to_graphml(&graph).contains(">&lt;c &amp; d&gt;</data>"));
}

/// The values of the variables, if GLPK finds a point.
fn glpsol(option: &str, text: &str) -> Option<Vec<(String, f64)>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in"), text).unwrap();
    let run =
        Command::new("glpsol").args([option, "in", "-o", "out"]).current_dir(&folder).output();
    let log = String::from_utf8(run.expect("glpsol is installed").stdout).unwrap();
    assert!(!log.contains("warning") && !log.contains("error"), "{log}");
    let report = std::fs::read_to_string(folder.path().join("out")).unwrap();
    let mut words = report.split_once("Column name")?.1.split_whitespace();
    let mut values = Vec::new();
    while let Some(name) = words.find(|word| word.starts_with("x_")) {
        values.push((name.to_owned(), words.find_map(|word| word.parse().ok()).unwrap()));
    }
    report
        .lines()
        .any(|line| line.starts_with("Status") && line.contains("OPTIMAL"))
        .then_some(values)
}

fn grid_from(puzzle: &Puzzle, values: &[(String, f64)]) -> Grid {
    let mut grid = Grid::blank(puzzle.board().cell_count());
    for (name, _) in values.iter().filter(|(_, value)| *value > 0.999) {
        let numbers: Vec<usize> =
            name.split('_').skip(1).map(|word| word.parse().unwrap()).collect();
        let cell = puzzle.board().cell(numbers[0] - 1, numbers[1] - 1);
        grid.set(cell, puzzle.layout().values().value(numbers[2]));
    }
    grid
}

#[test]
#[ignore = "needs glpsol"]
fn glpsol_reads_and_solves_the_exported_programmes() {
    let named =
        ["inkala-2012", "slides-half-integral", "batar-walkthrough-unrepaired", "modular-magic"];
    for puzzle in named.map(example).into_iter().chain(small_puzzles(15)) {
        let programme = Programme::new(&puzzle).unwrap();
        let (lp, mps) = (programme.to_lp(false), programme.to_mps(false));
        for (option, text) in [("--lp", &lp), ("--freemps", &mps), ("--mps", &mps)] {
            match glpsol(option, text) {
                Some(values) => assert!(puzzle.accepts(&grid_from(&puzzle, &values))),
                None => assert_eq!(solutions(&puzzle, 1), []),
            }
        }
    }
    let large = example("muneta-16x16-1-row-16-given");
    let values = glpsol("--freemps", &Programme::new(&large).unwrap().to_mps(false)).unwrap();
    assert!(large.accepts(&grid_from(&large, &values)));
    // Only the relaxation of this one fixes the solution.
    for (name, is_whole) in [("crook-shortz-301", true), ("inkala-2012", false)] {
        let (puzzle, programme) = (example(name), Programme::new(&example(name)).unwrap());
        for (option, text) in [("--lp", programme.to_lp(true)), ("--mps", programme.to_mps(true))] {
            assert_eq!(
                puzzle.accepts(&grid_from(&puzzle, &glpsol(option, &text).unwrap())),
                is_whole
            );
        }
    }
}
