//! This benchmark measures a long play-by-post campaign: its recap, its export and import, and the
//! cost of the messages that it does not record.

use std::time::Instant;

use crate::{
    at_most,
    host::Host,
    median,
    standin::{Caller, Discord, server},
};

const ROUNDS: usize = 9;
const MOST_MEMORY: f64 = 256.0;

/// Returns about 600 characters that differ from post to post, and so compress as prose does.
fn post(number: u64) -> String {
    let words = Vec::from_iter(
        include_str!("../../assets/cases/the-last-car-to-seaview.md")
            .split(|c: char| !c.is_alphabetic())
            .filter(|it| !it.is_empty()),
    );
    let mut state = number;
    let mut next = || {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        words[(state >> 33) as usize % words.len()]
    };
    Vec::from_iter((0..115).map(|_| next())).join(" ")
}

pub fn run() -> bool {
    let mut host = Host::of(Discord::reading_messages(), 3);
    let writer = |number| {
        Caller::user(server(number) + 2)
            .in_server(server(number))
            .admin()
    };
    for (number, posts) in [(0, 2_000), (1, 20_000)] {
        host.send(number, "/campaign channel record:true");
        for at in 0..posts {
            host.discord
                .message_event("MESSAGE_CREATE", &writer(number).writes(&post(at)));
            // Waiting for a command to be answered keeps the messages from piling up.
            if at % 100 == 99 {
                host.send(number, "/roll d6");
            }
        }
    }
    let recorded = || {
        host.discord
            .query("SELECT CAST(count(post) AS TEXT) FROM journal")
    };
    host.discord.until("every post to be recorded", || {
        (recorded() == ["22000"]).then_some(())
    });
    let recap = |number| {
        let started = Instant::now();
        host.send(number, "/recap since:everything");
        started.elapsed().as_secs_f64()
    };
    let mut met = at_most(
        "a recap of 20,000 posts, times one of 2,000",
        median((0..ROUNDS).map(|_| recap(1) / recap(0)).collect()),
        1.25,
    );

    let before = host.file_reads();
    for at in 0..20_000 {
        host.discord.message_event(
            "MESSAGE_CREATE",
            &writer(at % 3).in_channel(5).writes("Not recorded."),
        );
    }
    host.send(2, "/rules");
    met &= at_most(
        "reads of files for each message that is not recorded",
        (host.file_reads() - before) / 20_000.0,
        0.01,
    );

    host.discord.crash_and_restart();
    let file = host
        .discord
        .run(writer(1), "/campaign export")
        .file(".json.gz");
    println!(
        "  the export: {:.1} MiB",
        file.len() as f64 / f64::from(1 << 20)
    );
    met &= at_most(
        "most memory to export, in MiB",
        host.memory("VmHWM"),
        MOST_MEMORY,
    );
    host.discord.crash_and_restart();
    let import = host.discord.run(
        writer(2),
        &format!("/campaign import file:{}", host.discord.upload(file)),
    );
    host.discord
        .press(writer(2), &import.button("Import over"))
        .shows("Imported");
    met & at_most(
        "most memory to import, in MiB",
        host.memory("VmHWM"),
        MOST_MEMORY,
    )
}
