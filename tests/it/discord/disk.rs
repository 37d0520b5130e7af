//! These tests run the bot on a database that is full, locked, damaged or shared with a second
//! process.

use super::{
    standin::{Discord, IRIS, SAM, server},
    table,
};

#[test]
fn a_full_disk_refuses_changes_and_the_bot_carries_on_once_there_is_room() {
    let mut discord = table();
    discord.shut_down();
    // This limits every file to 256 KiB. It also fills the bot's log file, so that logging fails
    // too.
    discord.bot.prelude = "head -c 262144 /dev/zero >&2; trap '' XFSZ; ulimit -f 512".to_owned();
    discord.connect();
    let earn = || discord.run(SAM, "/money earn amount:1");
    let earned = (0..100).take_while(|_| !earn().private()).count();
    assert!((1..100).contains(&earned), "{earned}");
    earn().shows("disk is full").shows("nothing was changed");
    discord
        .run(SAM, "/sheet")
        .shows(&format!("${}.00", 400 + earned));

    discord.query("PRAGMA wal_checkpoint(TRUNCATE)");
    earn().announces(&format!("${}.00", 401 + earned));
    discord.crash_and_restart();
    discord
        .run(SAM, "/sheet")
        .shows(&format!("${}.00", 401 + earned));
}

#[test]
fn a_database_that_stays_locked_refuses_changes_until_it_is_free() {
    let mut discord = Discord::without_bot();
    discord.bot.variables.insert("NOIR_MONITOR", "127.0.0.1:0");
    discord.connect();
    discord.run(SAM, "/character create name:Sam");
    discord.with_database_locked(|| {
        let answer = discord.send(&discord.command(SAM, "/stress"));
        discord.until("a failing health check", || {
            discord
                .bot
                .get("/healthz")
                .contains("has not moved")
                .then_some(())
        });
        assert!(answer.shows("locked, so nothing was changed").private());
    });
    assert!(discord.bot.log().contains("another program holds its lock"));
    assert!(discord.bot.get("/healthz").starts_with("HTTP/1.0 503"));
    discord.run(SAM, "/stress").announces("Stress 1");
    assert!(discord.bot.get("/healthz").starts_with("HTTP/1.0 200"));
}

#[test]
fn one_damaged_campaign_is_left_as_it_is_and_the_others_play_on() {
    let discord = table();
    let neighbour = IRIS.in_server(server(1));
    discord.run(neighbour, "/character create name:Iris");
    discord.query("UPDATE records SET body = '{' WHERE campaign = 1 AND name = 'character/1'");
    let [damaged, whole] = discord.with_database_locked(|| {
        [SAM, neighbour].map(|caller| discord.send(&discord.command(caller, "/stress")))
    });
    assert!(damaged.shows("nothing was changed").private());
    whole.announces("Stress 1");
    assert_eq!(
        discord.query("SELECT body FROM records WHERE campaign = 1 AND name = 'character/1'"),
        ["{"]
    );
    assert!(discord.bot.log().contains("a stored record cannot be read"));
}

#[test]
fn two_processes_that_both_get_every_command_apply_each_once() {
    let first = table();
    let mut second = Discord::without_bot();
    second.bot.database = first.bot.database();
    second.connect();
    let both = [&first, &second];
    for round in 0..60 {
        let shared = first.command(SAM, "/money earn amount:1");
        let mut own = both.map(|discord| {
            discord.send(&shared);
            discord.send(&discord.command(IRIS, "/money earn amount:1"))
        });
        own.rotate_left(round % 2);
        own.iter().for_each(|answer| assert!(!answer.private()));
    }
    let [mut first, mut second] = [first, second];
    second.shut_down();
    first.shut_down();
    first.connect();
    first.run(SAM, "/sheet").shows("$460.00");
    first.run(IRIS, "/sheet").shows("$520.00");
}

#[test]
fn a_flood_from_one_server_puts_one_command_ahead_of_its_neighbours() {
    const FLOOD: usize = 100;
    let discord = table();
    let neighbour = IRIS.in_server(server(1));
    let (flood, quiet) = discord.with_database_locked(|| {
        let flood: Vec<_> = (0..FLOOD)
            .map(|_| discord.send(&discord.command(SAM, "/roll d6")))
            .collect();
        let quiet = discord.send(&discord.command(neighbour, "/roll d20"));
        // The deferral proves that the neighbour's command has arrived and is waiting for the lock.
        quiet.response();
        (flood, quiet)
    });
    flood
        .iter()
        .chain([&quiet])
        .for_each(|answer| assert!(!answer.private()));
    let order = discord.query("SELECT summary FROM journal WHERE command = 'roll' ORDER BY id");
    assert_eq!(
        (
            order.len(),
            order.iter().position(|summary| summary.contains("d20"))
        ),
        (FLOOD + 1, Some(1))
    );
}
