//! These benchmarks drive the release binary through the tests' stand-in for Discord, with every
//! roll saved to disk.
//!
//! Run them all with `cargo bench --bench gateway`, or name some of them by adding
//! `-- cost aged scale neighbours limits outage posts`. They read `/proc`, so they need Linux. Set
//! `NOIR_BENCH_PROGRAM` to the path of another build to measure that build instead.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod aged;
mod cost;
mod host;
mod limits;
mod neighbours;
mod outage;
mod posts;
mod scale;
#[allow(unused)]
#[path = "../../tests/it/discord/standin/mod.rs"]
mod standin;

use std::process::ExitCode;

/// Prints a figure beside its target, and returns whether the target is met.
fn at_most(what: &str, figure: f64, most: f64) -> bool {
    println!(
        "  {what}: {figure:.2} (at most {most}){}",
        if figure <= most { "" } else { "  MISSED" }
    );
    figure <= most
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn main() -> ExitCode {
    let named: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let parts = [
        ("cost", cost::run as fn() -> bool),
        ("aged", aged::run),
        ("scale", scale::run),
        ("neighbours", neighbours::run),
        ("limits", limits::run),
        ("outage", outage::run),
        ("posts", posts::run),
    ];
    let mut met = true;
    for (name, run) in parts {
        if named.is_empty() || named.iter().any(|word| word == name) {
            println!("{name}");
            met &= run();
        }
    }
    if met {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
