//! Times Kagiru beside its peers, and prints tables in Markdown. See `docs/performance.md`.

mod check;
mod classic;
mod explain;
mod harness;
#[cfg(feature = "sat")]
mod large;
mod memory;
#[cfg(feature = "sat")]
mod sat;

use anyhow::Result;
use clap::Parser;

/// Times Kagiru beside its peers
#[derive(Parser)]
enum Benchmark {
    /// Whole processes on the 9x9 sets
    Solve(classic::Solve),
    /// How well and how fast one mistyped clue is found
    Check(check::Check),
    /// Whole explanations, and single hints
    Explain(explain::Explain),
    /// The memory of long streams, and the time and memory of empty grids
    Memory(memory::Memory),
    /// The general engine beside SAT solvers on 16x16 and 25x25 grids
    #[cfg(feature = "sat")]
    Large(large::Large),
    /// Solves a file through the library, one puzzle at a time
    #[command(hide = true)]
    OneAtATime { file: std::path::PathBuf },
}

fn main() -> Result<()> {
    match Benchmark::parse() {
        Benchmark::Solve(benchmark) => benchmark.run(),
        Benchmark::Check(benchmark) => benchmark.run(),
        Benchmark::Explain(benchmark) => benchmark.run(),
        Benchmark::Memory(benchmark) => benchmark.run(),
        #[cfg(feature = "sat")]
        Benchmark::Large(benchmark) => benchmark.run(),
        Benchmark::OneAtATime { file } => classic::one_at_a_time(&file),
    }
}
