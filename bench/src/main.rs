//! Times Kagiru beside its peers, and prints tables in Markdown. See `docs/performance.md`.

mod boards;
mod book;
mod canon;
mod check;
mod classic;
mod colouring;
mod count;
mod enumerate;
mod explain;
mod generate;
mod harness;
#[cfg(feature = "sat")]
mod large;
mod measures;
mod memory;
mod minutes;
mod rate;
#[cfg(feature = "sat")]
mod sat;
mod searches;
mod tables;
mod threads;
mod variants;

use anyhow::Result;
use clap::Parser;

/// Times Kagiru beside its peers
#[derive(Parser)]
enum Benchmark {
    /// Whole processes on the 9x9 sets
    Solve(classic::Solve),
    /// Other small boards, beside another build
    Boards(boards::Boards),
    /// All the solutions of sparse 9x9 puzzles
    Count(count::Count),
    /// How well and how fast one mistyped clue is found
    Check(check::Check),
    /// Whole explanations, and single hints
    Explain(explain::Explain),
    /// Batar's table: time and success of each colouring method by clue band
    Colouring(colouring::Colouring),
    /// The great counts
    Enumerate(enumerate::Enumerate),
    /// Agreement and speed of ratings
    Rate(rate::Rate),
    /// The papers' measures beside the published ratings
    Measures(measures::Measures),
    /// Fits `minutes` to players' times, and sets it beside the other scales
    Minutes(minutes::Minutes),
    /// Canonical forms
    Canon(canon::Canon),
    /// Puzzles to order
    Generate(generate::Generate),
    /// Books of generated puzzles
    Book(book::Book),
    /// Proving setters' variants unique, beside a peer such as ISS
    Variants(variants::Variants),
    /// What each search of the general engine earns
    Searches(searches::Searches),
    /// One hard puzzle at a time, on one thread and on several
    Threads(threads::Threads),
    /// Puzzles in CSV beside the same as bare lines
    Tables(tables::Tables),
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
        Benchmark::Boards(benchmark) => benchmark.run(),
        Benchmark::Count(benchmark) => benchmark.run(),
        Benchmark::Check(benchmark) => benchmark.run(),
        Benchmark::Explain(benchmark) => benchmark.run(),
        Benchmark::Colouring(benchmark) => benchmark.run(),
        Benchmark::Enumerate(benchmark) => benchmark.run(),
        Benchmark::Rate(benchmark) => benchmark.run(),
        Benchmark::Measures(benchmark) => benchmark.run(),
        Benchmark::Minutes(benchmark) => benchmark.run(),
        Benchmark::Canon(benchmark) => benchmark.run(),
        Benchmark::Generate(benchmark) => benchmark.run(),
        Benchmark::Book(benchmark) => benchmark.run(),
        Benchmark::Variants(benchmark) => benchmark.run(),
        Benchmark::Searches(benchmark) => benchmark.run(),
        Benchmark::Threads(benchmark) => benchmark.run(),
        Benchmark::Tables(benchmark) => benchmark.run(),
        Benchmark::Memory(benchmark) => benchmark.run(),
        #[cfg(feature = "sat")]
        Benchmark::Large(benchmark) => benchmark.run(),
        Benchmark::OneAtATime { file } => classic::one_at_a_time(&file),
    }
}
