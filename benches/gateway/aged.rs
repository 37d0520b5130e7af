//! This benchmark compares the cost of commands in a new campaign with their cost after one year
//! and ten years of play.

use crate::{
    at_most,
    host::{Host, ROLL},
    median,
    standin::load::BulkCommand,
};

const ROUNDS: usize = 9;
const IN_A_ROUND: usize = 600;
/// Each entry gives the years that a server has played, and the most that a command may cost there
/// as a multiple of its cost in the new campaign.
const AGES: [(u64, f64); 3] = [(0, 1.0), (1, 1.5), (10, 2.0)];

/// Simulates a year of play, which is 276 characters, 60 cases and 20,000 steps.
fn play_a_year(host: &Host, server: u64, year: u64) {
    let words = "The rain had not let up since Tuesday. ".repeat(5);
    for number in 0..276 {
        host.send(
            server,
            &format!("/npc create name:Witness {year} {number} skills:lie 3, flee 2"),
        );
        host.send(
            server,
            &format!("/npc edit npc:Witness {year} {number} look:{words} notes:{words}"),
        );
    }
    for number in 0..60 {
        host.send(
            server,
            &format!("/case open title:The affair of {year} {number}"),
        );
        (0..8).for_each(|clue| {
            host.send(
                server,
                &format!("/case clue name:Exhibit {clue} detail:{words}"),
            )
        });
        host.send(server, "/case close result:solved");
    }
    repeat(host, &host.discord.prepare(ROLL), server, 18_848);
}

/// Sends the command `count` times, one after another. Returns the bot's processor time in seconds.
fn repeat(host: &Host, order: &BulkCommand, server: u64, count: usize) -> f64 {
    let order = order.clone();
    let before = host.cpu_seconds();
    host.discord.block_on(async move {
        for _ in 0..count {
            order.send(server).await;
        }
    });
    host.cpu_seconds() - before
}

pub fn run() -> bool {
    let host = Host::start(AGES.len() as u64);
    for (server, (years, _)) in (0..).zip(AGES) {
        (0..years).for_each(|year| play_a_year(&host, server, year));
        // With Detective Dice in hand, a roll can offer to spend one, which is the most that a
        // plain roll stores.
        host.send(server, "/adjust who:Sam what:detective dice set:9");
    }
    let mut met = true;
    for (what, order) in [
        ("a roll", host.discord.prepare(ROLL)),
        (
            "a keystroke",
            host.discord.prepare_typing("/roll check:loc"),
        ),
        ("a sheet", host.discord.prepare("/sheet")),
    ] {
        let round = |_| [0, 1, 2].map(|server| repeat(&host, &order, server, IN_A_ROUND));
        let rounds = Vec::from_iter((0..ROUNDS).map(round));
        for (server, (years, most)) in AGES.into_iter().enumerate().skip(1) {
            let ratio = median(
                rounds
                    .iter()
                    .map(|round| round[server] / round[0])
                    .collect(),
            );
            met &= at_most(
                &format!("{what} in year {years}, times a new campaign's"),
                ratio,
                most,
            );
        }
    }
    let before = host.database_bytes();
    repeat(&host, &host.discord.prepare(ROLL), 0, 5120);
    met & at_most(
        "bytes a roll",
        (host.database_bytes() - before) / 5120.0,
        400.0,
    )
}
