//! A saved roll against `/rules`, which touches no database.

use crate::{
    at_most,
    host::{Host, Run},
};

/// The two take turns, so that a busy moment on the machine falls on both.
const ROUNDS: usize = 10;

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
    let (rules, rolls) = in_turn(3000, 32);
    let (least, processor) = (rules.microseconds_each(), rolls.microseconds_each());
    println!("  processor time, 32 at a time: /rules {least:.0} us, /roll {processor:.0} us");
    at_most("delay, times /rules", delay / floor, 5.0)
        & at_most("processor, times /rules", processor / least, 4.0)
}
