//! A saved roll against `/rules`, which touches no database.

use std::{io::Write, time::Instant};

use crate::{
    at_most,
    host::{Host, Run},
};

/// The two take turns, so that a busy moment on the machine falls on both.
const ROUNDS: usize = 10;

/// The disk's share of the delay, in milliseconds.
fn flush() -> f64 {
    let (mut file, mut run) = (tempfile::tempfile().unwrap(), Run::default());
    // The write-ahead log is written over, and does not grow.
    file.write_all(&vec![0; 4 << 20]).unwrap();
    for number in 0..1000 {
        if number % 100 == 0 {
            std::io::Seek::rewind(&mut file).unwrap();
        }
        let started = Instant::now();
        file.write_all(&[1; 10 * 4096]).and_then(|()| file.sync_all()).unwrap();
        run.delays.push(started.elapsed().as_secs_f64());
    }
    run.delay(0.5)
}

pub fn run() -> bool {
    let host = Host::start(64);
    let in_turn = |count, at_once| {
        let (mut rules, mut rolls) = (Run::default(), Run::default());
        for _ in 0..ROUNDS {
            rules.add(host.run("/rules lifting", "Lift", count, at_once));
            rolls.add(host.roll(count, at_once));
        }
        (rules, rolls)
    };
    let (mut rules, mut rolls) = in_turn(500, 1);
    let (floor, delay) = (rules.delay(0.5), rolls.delay(0.5));
    println!("  median delay, one at a time: /rules {floor:.2} ms, /roll {delay:.2} ms");
    println!("  a bare write and flush of a roll's ten pages: {:.2} ms", flush());
    let (rules, rolls) = in_turn(1500, 32);
    let (least, processor) = (rules.microseconds_each(), rolls.microseconds_each());
    println!("  processor time, 32 at a time: /rules {least:.0} us, /roll {processor:.0} us");
    at_most("delay, times /rules", delay / floor, 5.0)
        & at_most("processor, times /rules", processor / least, 4.0)
}
