//! This benchmark compares the cost of a saved roll with that of `/rules`, which does not use the
//! database.

use std::{io::Write, time::Instant};

use crate::{
    at_most,
    host::{Host, Timings},
    median,
};

/// The two commands alternate for this many rounds, so that other load on the machine affects both
/// alike.
const ROUNDS: usize = 11;

/// Returns the median time to write and sync ten pages, in milliseconds. This estimates the disk's
/// share of a roll's delay.
fn sync_time() -> f64 {
    let mut file = tempfile::tempfile().unwrap();
    let mut run = Timings::default();
    // SQLite overwrites its write-ahead log in place, so this file is given its full size first.
    file.write_all(&vec![0; 4 << 20]).unwrap();
    for number in 0..1000 {
        if number % 100 == 0 {
            std::io::Seek::rewind(&mut file).unwrap();
        }
        let started = Instant::now();
        file.write_all(&[1; 10 * 4096])
            .and_then(|()| file.sync_all())
            .unwrap();
        run.delays.push(started.elapsed().as_secs_f64());
    }
    run.delay(0.5)
}

pub fn run() -> bool {
    let host = Host::start(64);
    let in_turn = |count, at_once, figure: fn(Timings) -> f64| {
        let round = |_| {
            (
                figure(host.run("/rules lifting", "Lift", count, at_once)),
                figure(host.roll(count, at_once)),
            )
        };
        let (rules, rolls) = (0..ROUNDS).map(round).unzip();
        (median(rules), median(rolls))
    };
    let (floor, delay) = in_turn(500, 1, |mut run| run.delay(0.5));
    println!(
        "  delay, one at a time: /rules {floor:.2} ms, /roll {delay:.2} ms, {:.1} times",
        delay / floor
    );
    println!(
        "  a bare write and flush of a roll's ten pages: {:.2} ms",
        sync_time()
    );
    let (least, processor) = in_turn(3000, 32, |run| run.microseconds_each());
    println!("  processor time, 32 at a time: /rules {least:.0} us, /roll {processor:.0} us");
    at_most("processor, times /rules", processor / least, 3.0)
}
