//! This benchmark measures how fast the bot posts thousands of deadlines that passed while it was
//! down.

use std::time::{Duration, Instant};

use crate::{at_most, host::Host, standin::Route};

const TIMERS: u64 = 3000;
/// Discord accepts this many requests a second from a bot.
const DISCORDS_LIMIT: f64 = 50.0;

pub fn run() -> bool {
    let mut host = Host::start(TIMERS);
    host.run(
        "/campaign set setting:deadline value:1 day",
        "1 day",
        TIMERS,
        32,
    );
    host.run("/call check:locate who:Sam", "Deadline", TIMERS, 32);
    host.discord.stay_down_for_hours(25);
    let started = Instant::now();
    while host.discord.statuses(Route::Post).len() < TIMERS as usize {
        assert!(
            started.elapsed().as_secs() < 600,
            "the timers did not all ring"
        );
        std::thread::sleep(Duration::from_millis(50));
    }
    let seconds = started.elapsed().as_secs_f64();
    println!(
        "  {:.0} posts a second, through a proxy that sets no limit",
        TIMERS as f64 / seconds
    );
    at_most(
        "seconds for them all",
        seconds,
        TIMERS as f64 / DISCORDS_LIMIT,
    )
}
