//! This benchmark measures the figures in `docs/development/mystery-generator.md`.
//!
//! Run it with `cargo test --release --lib figures -- --ignored --nocapture`. `SEEDS` sets how many
//! cases of each kind and size it makes.

use std::time::{Duration, Instant};

use super::*;

fn share_slow(times: &[Duration]) -> f64 {
    times.iter().filter(|it| it.as_millis() >= 50).count() as f64 * 100.0 / times.len() as f64
}

#[test]
#[ignore = "a benchmark"]
fn figures() {
    let seeds: u32 = std::env::var("SEEDS").map_or(2_000, |it| it.parse().unwrap());
    let mut missed = Vec::new();
    for &size in Size::ALL {
        let mut times = Vec::new();
        let mut unfair = 0;
        let mut unread = 0;
        let mut at_random = 0;
        let mut moves = 0;
        let mut right = [0.0; 8];
        for (seed, &kind) in
            (0..seeds).flat_map(|seed| Crime::ALL.iter().map(move |kind| (seed, kind)))
        {
            let started = Instant::now();
            let script = generate(
                CaseOptions {
                    kind,
                    ..order(seed, size)
                },
                None,
                &[],
            )
            .unwrap()
            .script;
            times.push(started.elapsed());
            unfair += u32::from(!is_fair(&script));
            // The remaining checks are slower, and every tenth seed is a large enough sample.
            if seed % 10 == 0 {
                unread += u32::from(!is_solved_by_reading(&script));
                at_random += u32::from(is_proved_at_random(
                    &script,
                    &mut SeededRng::new(seed.into()),
                ));
                moves += solved(&script)
                    .spent
                    .div_ceil(Effort::Miss.time(None) + TRAVEL_TIME);
                right
                    .iter_mut()
                    .zip(guesses(&script))
                    .for_each(|(sum, chance)| *sum += chance);
            }
        }
        times.sort();
        let sampled = f64::from(5 * seeds.div_ceil(10));
        let chance = 100.0 / crate::rules::mystery::plot::suspect_count(size) as f64;
        println!(
            "{size}: {} cases, {unfair} unfair; made in {:?} at the median, {:?} at the 99th percentile and {:?} at most",
            times.len(),
            times[times.len() / 2],
            times[times.len() * 99 / 100],
            times[times.len() - 1]
        );
        println!(
            "  of {sampled}: {unread} not solved by reading, {:.1}% proved at random, {:.1} moves by the method",
            f64::from(at_random) * 100.0 / sampled,
            f64::from(moves) / sampled
        );
        println!("  {:.2}% took 50 ms or more", share_slow(&times));
        // A guesser fails the benchmark if it beats pure luck by more than three standard errors.
        let most = chance + 3.0 * (chance * (100.0 - chance) / sampled).sqrt();
        for (name, right) in GUESSERS.iter().zip(right.map(|it| it * 100.0 / sampled)) {
            println!("  {name}: {right:.1}% (chance {chance:.1}%)");
            missed.extend((right > most).then(|| format!("{size}: {name} beats chance")));
        }
        missed.extend((unfair + unread > 0).then(|| format!("{size}: unfair or unreadable")));
    }
    println!(
        "a tenth short case: {:.1}% read before",
        (0..100).map(share_read_before).sum::<f64>()
    );
    assert!(missed.is_empty(), "{missed:?}");
}
