//! A saved roll against `/rules`, which touches no database.

use std::{io::Write, time::Instant};

use crate::{
    at_most,
    host::{Host, Run},
    median,
};

/// The two take turns, so that a busy moment on the machine falls on both.
const ROUNDS: usize = 11;

/// The disk's share of the delay, in milliseconds.
fn flush() -> f64 {
    let mut file = tempfile::tempfile().unwrap();
    let mut run = Run::default();
    // The write-ahead log is written over, and does not grow.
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
    let in_turn = |count, at_once, figure: fn(Run) -> f64| {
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
        flush()
    );
    let (least, processor) = in_turn(3000, 32, |run| run.microseconds_each());
    println!("  processor time, 32 at a time: /rules {least:.0} us, /roll {processor:.0} us");
    at_most("processor, times /rules", processor / least, 3.0)
}
