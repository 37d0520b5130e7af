//! This benchmark runs 10,000 servers. It measures memory over a million rolls, delay compared with
//! a bot a tenth of the size, and throughput as more commands are sent at once.

use crate::{
    at_most,
    host::{Host, Timings},
};

const SERVERS: u64 = 10_000;
const ROLLS_EACH: u64 = 100;
/// Discord waits this many milliseconds for the response to an interaction.
const RESPONSE_LIMIT_MS: f64 = 3000.0;

pub fn run() -> bool {
    let large = Host::start(SERVERS);
    let empty = large.database_bytes();
    let mut memory = Vec::new();
    for _ in 0..10 {
        large.roll(SERVERS * ROLLS_EACH / 10, 32);
        memory.push(large.memory("RssAnon"));
    }
    println!("  MiB of heap and stacks after each 100,000 rolls: {memory:.1?}");
    let each = (large.database_bytes() - empty) / (SERVERS * ROLLS_EACH) as f64;
    println!(
        "  on disk: {:.0} bytes a new campaign, {each:.0} a roll",
        empty / SERVERS as f64
    );
    let fits = at_most("most MiB with 10,000 servers", large.memory("VmHWM"), 64.0);
    let is_flat = at_most(
        "MiB gained from the 200,000th roll to the millionth",
        memory[9] - memory[1],
        1.0,
    );

    let small = Host::start(SERVERS / 10);
    small.roll(SERVERS / 10 * ROLLS_EACH / 10, 32);
    let mut few = Timings::default();
    let mut many = Timings::default();
    for _ in 0..20 {
        few.add(small.roll(200, 1));
        many.add(large.roll(200, 1));
    }
    let few = few.delay(0.5);
    let many = many.delay(0.5);
    println!(
        "  median delay: {few:.2} ms with 1,000 servers of 10 rolls, {many:.2} ms with 10,000 of 100"
    );
    let holds = at_most("delay, times the smaller", many / few, 1.25);

    for at_once in [1, 32, 256, 2048] {
        let mut run = large.roll((5000 * at_once).min(50_000), at_once);
        println!(
            "  {at_once} at a time: {:.0} rolls a second, {:.0} us each, 99% within {:.0} ms, all within {:.0} ms, most {:.0} MiB",
            run.per_second(),
            run.microseconds_each(),
            run.delay(0.99),
            run.delay(1.0),
            large.memory("VmHWM")
        );
        if run.delay(1.0) > RESPONSE_LIMIT_MS {
            break;
        }
    }
    fits & is_flat & holds
}
