//! A server's data goes 30 days after it removes the bot, and for no other reason.

use super::standin::{Caller, Discord, Fault, Route, SAM, server};

fn sam(number: u64) -> Caller {
    SAM.in_server(server(number))
}

/// Sam has a character in each of these servers.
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

/// The bot is down meanwhile.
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

fn with_data(discord: &Discord) -> Vec<u64> {
    let homes = discord.query("SELECT home FROM campaigns");
    (0..10)
        .filter(|&number| homes.contains(&format!("server/{}", server(number))))
        .collect()
}

#[test]
fn a_removal_takes_30_days_and_an_outage_or_a_return_takes_nothing() {
    let mut discord = servers(5);
    discord.outage(server(0));
    [1, 3]
        .into_iter()
        .for_each(|number| discord.kick(server(number)));
    until_removed(&discord, &[1, 3]);
    discord.invite(server(1));
    until_removed(&discord, &[3]);

    // One removes the bot while it is down, an hour later.
    pass_hours(&mut discord, 1);
    discord.kick(server(2));
    discord.connect();
    until_removed(&discord, &[2, 3]);

    pass_hours(&mut discord, 30 * 24 - 1);
    discord.connect();
    until_deleted(&discord, 1);
    assert_eq!(with_data(&discord), [0, 1, 2, 4]);
    assert!(!discord.bot.files_hold("Sam of 3") && discord.bot.files_hold("Sam of 4"));

    pass_hours(&mut discord, 1);
    discord.connect();
    until_deleted(&discord, 2);
    assert_eq!(with_data(&discord), [0, 1, 4]);
    discord.run(sam(1), "/sheet").shows("Sam of 1");
}

#[test]
fn nothing_goes_while_a_server_plays_or_unless_discord_confirms_it() {
    let mut discord = servers(5);
    (0..5).for_each(|number| discord.kick(server(number)));
    until_removed(&discord, &[0, 1, 2, 3, 4]);
    // The removals are looked at oldest first.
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
    // The first has played since, the second was another bot's, the third got no answer, and the fourth is back.
    assert_eq!(with_data(&discord), [0, 1, 2, 3]);
}
