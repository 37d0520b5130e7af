//! These tests check that a server's data is deleted 30 days after the server removes the bot, and
//! for no other reason.

use super::standin::{Caller, Discord, Fault, Route, SAM, server};

fn sam(number: u64) -> Caller {
    SAM.in_server(server(number))
}

/// Starts a bot that is in `count` servers, and gives Sam a character in each.
fn servers(count: u64) -> Discord {
    let mut discord = Discord::without_bot();
    (0..count).for_each(|number| discord.invite(server(number)));
    discord.connect();
    for number in 0..count {
        discord.run(
            sam(number),
            &format!("/character create name:Sam of {number}"),
        );
    }
    discord
}

/// Waits until exactly these servers are marked in the database as having removed the bot.
fn until_removed(discord: &Discord, numbers: &[u64]) {
    let expected: Vec<String> = numbers
        .iter()
        .map(|&number| server(number).to_string())
        .collect();
    let removed =
        || discord.query("SELECT format('%d', id) FROM servers WHERE removed ORDER BY id");
    discord.until("the removals to be noted", || {
        (removed() == expected).then_some(())
    });
}

/// Kills the bot and makes every removal and journal entry this much older. The caller restarts the
/// bot.
fn pass_hours(discord: &mut Discord, hours: i64) {
    discord.bot.kill();
    discord.query(&format!(
        "UPDATE servers SET removed = removed - {0}; UPDATE journal SET at = at - {0}",
        hours * 3600
    ));
}

fn until_deleted(discord: &Discord, count: usize) {
    let deletions = || {
        discord
            .bot
            .log()
            .matches("deleted the data of a server")
            .count()
    };
    discord.until("the deletions", || (deletions() >= count).then_some(()));
}

/// Returns the numbers of the servers that still have a campaign.
fn with_data(discord: &Discord) -> Vec<u64> {
    let homes = discord.query("SELECT home FROM campaigns");
    (0..10)
        .filter(|&number| homes.contains(&format!("server/{}", server(number))))
        .collect()
}

#[test]
fn data_is_deleted_30_days_after_a_removal_but_not_after_an_outage_or_a_return() {
    let mut discord = servers(5);
    discord.outage(server(0));
    [1, 3]
        .into_iter()
        .for_each(|number| discord.kick(server(number)));
    until_removed(&discord, &[1, 3]);
    discord.invite(server(1));
    until_removed(&discord, &[3]);

    // An hour later, server 2 removes the bot while the bot is down.
    pass_hours(&mut discord, 1);
    discord.kick(server(2));
    discord.connect();
    until_removed(&discord, &[2, 3]);

    pass_hours(&mut discord, 30 * 24 - 1);
    discord.connect();
    until_deleted(&discord, 1);
    assert_eq!(with_data(&discord), [0, 1, 2, 4]);
    assert!(!discord.bot.files_contain("Sam of 3") && discord.bot.files_contain("Sam of 4"));

    pass_hours(&mut discord, 1);
    discord.connect();
    until_deleted(&discord, 2);
    assert_eq!(with_data(&discord), [0, 1, 4]);
    discord.run(sam(1), "/sheet").shows("Sam of 1");
}

#[test]
fn data_is_deleted_only_if_the_server_is_idle_and_discord_confirms_the_removal() {
    let mut discord = servers(5);
    (0..5).for_each(|number| discord.kick(server(number)));
    until_removed(&discord, &[0, 1, 2, 3, 4]);
    // The bot checks the oldest removal first, so these times put server 4 last.
    discord.query("UPDATE servers SET removed = 1000 + (id >> 22) % 5");
    pass_hours(&mut discord, 0);
    discord.query("UPDATE journal SET at = 0 WHERE campaign > 1");
    discord.query(&format!(
        "UPDATE servers SET application = 7 WHERE id = {}",
        server(1)
    ));
    discord.invite(server(3));
    discord.fail(Route::ServerLookup, [Fault::ServerError; 3]);
    discord.connect();
    until_deleted(&discord, 1);
    // Server 0 has played since, server 1 belongs to another application, the look-up of server 2
    // failed, and server 3 has invited the bot back.
    assert_eq!(with_data(&discord), [0, 1, 2, 3]);
}
