//! This benchmark compares advancing the game clock by a year with advancing it by an hour, for 20
//! characters and including the save. Run it with `cargo bench --bench clock`.

mod common;

use std::time::Duration;

use common::{Play, Result};

const RUNS: usize = 15;

fn main() -> Result<()> {
    let mut hours = Vec::new();
    let mut years = Vec::new();
    let mut longest = 0;
    for _ in 0..RUNS {
        let mut play = Play::start()?;
        for number in 1..=20 {
            play.time(&format!(
                "/character create name:Detective {number} skills:health 3"
            ))?;
            for line in [
                "/use beer",
                "/use Kent count:2",
                "/use coffee",
                "/adjust what:Addicted to Morphine who:Detective {n}",
                "/kick-habit morphine",
            ] {
                play.time(&line.replace("{n}", &number.to_string()))?;
            }
        }
        hours.push(play.time("/time advance by:1 hour")?.1);
        let (digest, took) = play.time("/time advance by:1 year")?;
        years.push(took);
        longest = longest.max(digest.encode_utf16().count());
    }
    let median = |times: &mut Vec<Duration>| {
        times.sort();
        times[RUNS / 2].as_secs_f64()
    };
    let hour = median(&mut hours);
    let year = median(&mut years);
    println!(
        "an hour {:.1} ms, a year {:.1} ms: {:.1} times as long, for 8,760 times the game time",
        hour * 1e3,
        year * 1e3,
        year / hour
    );
    println!(
        "a year takes {:.2}% of Discord's 3 s, and its longest digest {longest} of 4,096 characters",
        year / 3.0 * 100.0
    );
    Ok(())
}
