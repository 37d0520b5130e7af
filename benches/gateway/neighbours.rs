//! This benchmark measures how long a quiet server waits while another server floods the bot with
//! commands.

use std::time::{Duration, Instant};

use tokio::task::JoinSet;

use crate::{
    at_most,
    host::{Host, ROLL},
};

const QUIET: u64 = 0;
const LOUD: u64 = 1;
/// Each command takes a different path through the bot: writing, reading and drawing a picture.
const QUIET_LINES: [&str; 3] = [ROLL, "/sheet", "/map"];

/// Adds player characters to the loud server, each with an addiction and a relationship.
fn add_characters(host: &Host, numbers: std::ops::Range<u32>) {
    for number in numbers {
        host.send(
            LOUD,
            &format!("/character create name:Detective {number} skills:health 3"),
        );
        host.send(
            LOUD,
            &format!("/adjust who:Detective {number} what:Addicted to Kent"),
        );
        let other = if number == 1 {
            "Sam".to_owned()
        } else {
            format!("Detective {}", number / 2)
        };
        host.send(
            LOUD,
            &format!("/relate who:Detective {number} to:{other} how:owes"),
        );
    }
}

/// Sends `count` commands at once from the loud server, while the quiet server keeps playing until
/// all are answered. Returns whether the quiet server's longest wait met the target.
fn measure_flood(host: &Host, what: &str, line: &str, words: &'static str, count: usize) -> bool {
    let order = host.discord.prepare(line);
    let quiet = QUIET_LINES.map(|line| host.discord.prepare(line));
    let started = Instant::now();
    let longest = host.discord.block_on(async move {
        let flood: JoinSet<_> = (0..count).map(|_| order.send(LOUD)).collect();
        let flood = tokio::spawn(flood.join_all());
        let mut asked = JoinSet::new();
        while !flood.is_finished() {
            quiet
                .iter()
                .for_each(|order| drop(asked.spawn(order.send(QUIET))));
            tokio::time::sleep(Duration::from_millis(500)).await;
        }
        for heard in flood.await.unwrap() {
            assert!(heard.reply.text().contains(words), "{}", heard.reply.text());
        }
        asked
            .join_all()
            .await
            .into_iter()
            .map(|heard| heard.delay)
            .max()
            .unwrap()
    });
    let what = format!(
        "{what}, over {:.1} s; the neighbour's longest wait in s",
        started.elapsed().as_secs_f64()
    );
    at_most(&what, longest.as_secs_f64(), 3.0)
}

pub fn run() -> bool {
    let host = Host::start(2);
    let mut met = measure_flood(&host, "2,000 rolls", ROLL, "Roll #", 2000);
    met &= measure_flood(
        &host,
        "200 exports of those rolls",
        "/campaign export",
        "as a file",
        200,
    );
    add_characters(&host, 1..60);
    met &= measure_flood(&host, "40 maps of 60 people", "/map", "Map", 40);
    add_characters(&host, 60..1000);
    met & measure_flood(
        &host,
        "10 years for 1,000 characters",
        "/time advance by:1 year",
        "19",
        10,
    )
}
