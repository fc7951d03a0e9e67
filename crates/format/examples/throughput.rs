//! Times the classic fast paths: `cargo run --release -p kagiru-format --example throughput`.

use std::{hint::black_box, time::Instant};

use kagiru_format::{ReadOptions, Reader, parse, write_classic_line};

const LINE: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const COUNT: usize = 10_000;

fn report(job: &str, mut run: impl FnMut()) {
    let time = |_| {
        let start = Instant::now();
        run();
        start.elapsed()
    };
    let best = (0..20).map(time).min().unwrap_or_default();
    println!("{job:<32}{:>8.1} ns a puzzle", best.as_secs_f64() * 1e9 / COUNT as f64);
}

fn read_all(text: &str) {
    let mut reader = Reader::new(text.as_bytes(), ReadOptions::default());
    let mut grids = Vec::new();
    while let Ok(Some(record)) = reader.next_record() {
        black_box(&record);
        while reader.read_classic_lines(&mut grids, 256) > 0 {
            black_box(&mut grids).clear();
        }
    }
}

fn main() {
    let rows: Vec<&str> = (0..9).map(|row| &LINE[9 * row..][..9]).collect();
    let files = [
        ("read lines", format!("{LINE}\n")),
        ("read lines with a second field", format!("{LINE},{LINE}\r\n")),
        ("read lines with an id before", format!("17,{LINE}\n")),
        ("read grids", rows.join("\n") + "\n\n"),
    ];
    for (job, record) in files {
        let text = record.repeat(COUNT);
        report(job, || read_all(&text));
    }
    let options = ReadOptions::default();
    report("parse", || (0..COUNT).for_each(|_| drop(black_box(parse(black_box(LINE), &options)))));
    report("write", || {
        (0..COUNT).for_each(|_| _ = black_box(write_classic_line(black_box(&[5; 81]))))
    });
}
