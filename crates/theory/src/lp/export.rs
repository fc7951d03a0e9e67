//! The programme for other solvers. Its objective is 0, and unless it `is_relaxed` its variables
//! are integers.

use std::fmt::Write;

use super::Programme;

impl Programme {
    /// In the LP format of CPLEX.
    pub fn to_lp(&self, is_relaxed: bool) -> String {
        // Some readers limit the length of a line.
        const TERMS_A_LINE: usize = 10;
        let names = self.variable_names();
        let mut text = format!("\\ {KEY}\nMinimize\n obj: 0 {}\nSubject To\n", names[0]);
        for row in &self.rows {
            _ = write!(text, " {}:", row.name);
            for (place, &(variable, coefficient)) in row.terms.iter().enumerate() {
                text += if place > 0 && place % TERMS_A_LINE == 0 { "\n   " } else { " " };
                _ = match coefficient {
                    1 => write!(text, "+ {}", names[variable]),
                    ..=0 => write!(text, "- {} {}", -coefficient, names[variable]),
                    _ => write!(text, "+ {coefficient} {}", names[variable]),
                };
            }
            _ = writeln!(text, " {} {}", if row.is_equation { "=" } else { "<=" }, row.total);
        }
        text += "Bounds\n";
        for (name, fixed) in names.iter().zip(&self.fixed) {
            _ = match fixed {
                Some(is_one) => writeln!(text, " {name} = {}", u8::from(*is_one)),
                None => writeln!(text, " 0 <= {name} <= 1"),
            };
        }
        if !is_relaxed {
            // A section `Binary` would undo the bounds that hold the clues.
            text += "General\n";
            names.chunks(TERMS_A_LINE).for_each(|line| _ = writeln!(text, " {}", line.join(" ")));
        }
        text + "End\n"
    }

    /// In free MPS. While names have at most eight characters, as up to 9x9, it is fixed MPS too.
    pub fn to_mps(&self, is_relaxed: bool) -> String {
        let names = self.variable_names();
        let card = |kind: &str, first: &str, second: &str, number: i64| {
            format!(" {kind:<2} {first:<8}  {second:<8}  {number:>12}\n")
        };
        let marker = |word| match is_relaxed {
            true => String::new(),
            false => format!("    MARKER    'MARKER'                 '{word}'\n"),
        };
        let mut text = format!("* {KEY}\nNAME          SUDOKU\nROWS\n N  obj\n");
        let mut columns = vec![String::new(); names.len()];
        for row in &self.rows {
            _ = writeln!(text, " {}  {}", if row.is_equation { 'E' } else { 'L' }, row.name);
            row.terms.iter().for_each(|&(v, c)| columns[v] += &card("", &names[v], &row.name, c));
        }
        _ = write!(
            text,
            "COLUMNS\n{}{}{}RHS\n",
            marker("INTORG"),
            columns.concat(),
            marker("INTEND")
        );
        text.extend(self.rows.iter().map(|row| card("", "RHS", &row.name, row.total)));
        text += "BOUNDS\n";
        text.extend(names.iter().zip(&self.fixed).map(|(name, fixed)| match fixed {
            Some(is_one) => card("FX", "BND", name, i64::from(*is_one)),
            None => card("UP", "BND", name, 1),
        }));
        text + "ENDATA\n"
    }

    fn variable_names(&self) -> Vec<String> {
        (0..self.variable_count()).map(|variable| self.variable_name(variable)).collect()
    }
}

const KEY: &str = "x_i_j_k is 1 if row i and column j hold the number k";
