//! `kagiru._native`, the private half of the Python package. `_native.pyi` describes it.
//!
//! Python checks the types of arguments, and spells options as the command line does.

mod batch;
mod boards;
mod collection;
mod generate;
mod grids;
mod interrupt;
mod options;
mod puzzle;
mod solve;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::{collections::HashMap, ffi::OsString, io::Write, panic};

    use kagiru::{Solver, api};
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::{canon_grids, count_grids, rate_grids, solve_grids, time_grids},
        boards::ArrayBoard,
        collection::{decode, forms, pack, read, texts},
        generate::Generation,
        puzzle::{Puzzle, from_numbers, parse, with_progress},
        solve::{Search, solve},
    };
    use crate::{
        interrupt::abandonable,
        options::{exception, keyword},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Whether the reply is JSON, its bytes, and the warnings about a file.
    #[pyfunction]
    fn call(
        py: Python<'_>,
        operation: String,
        request: String,
        threads: Option<usize>,
    ) -> PyResult<(bool, Vec<u8>, Vec<String>)> {
        let reply = abandonable(py, move |stop| {
            let solver = Solver::new().stop_flag(stop).threads(threads.unwrap_or(0));
            api::try_call(&operation, request.as_bytes(), &solver)
        })?;
        let reply = reply.map_err(exception)?;
        Ok((reply.media_type == "application/json", reply.body, reply.warnings))
    }

    /// The notation of each of an operation's keywords.
    #[pyfunction]
    fn notations(operation: &str) -> HashMap<&'static str, &'static str> {
        api::fields(operation)
            .iter()
            .map(|each| (keyword(each.field.name), each.notation()))
            .collect()
    }

    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| {
            let status = panic::catch_unwind(|| kagiru_cli::main(arguments)).unwrap_or(101);
            _ = std::io::stdout().flush();
            status
        })
    }
}
