//! This test kills the bot repeatedly under load, and checks that no answered command is lost,
//! repeated or half applied.

use std::{collections::BTreeSet, time::Duration};

use serde_json::Value;

use super::standin::{Answer, Discord, Interaction, SAM, server};
use crate::chance::Chance;

const KILLS: usize = 200;
const SERVERS: u64 = 4;
const BURST: usize = 12;
/// The first command changes two sheets at once, and the second changes the count of rolls.
const LINES: [&str; 2] = ["/money give to:Iris amount:0.01", "/roll 3d6"];

fn is_answered(answer: &Answer) -> bool {
    answer.messages().iter().any(|message| !message.private)
}

#[test]
fn every_answered_command_is_there_once_and_none_is_half_applied() {
    let mut discord = Discord::start();
    let mut chance = Chance::new(1);
    let callers: Vec<_> = (0..SERVERS)
        .map(|number| SAM.in_server(server(number)))
        .collect();
    for &caller in &callers {
        discord.run(caller, "/character create name:Iris");
        discord.run(caller, "/character create name:Sam");
    }
    let mut sent = Vec::<(Interaction, Answer)>::new();
    let mut cut_off = 0;
    for _ in 0..KILLS {
        // Discord may repeat recent interactions, whether or not they were answered.
        for (command, _) in sent
            .iter()
            .rev()
            .take(BURST)
            .filter(|_| chance.below(4) == 0)
        {
            discord.send(command);
        }
        for _ in 0..BURST {
            let command = discord.command(chance.pick(&callers), chance.pick(&LINES));
            let answer = discord.send(&command);
            sent.push((command, answer));
        }
        let answered = || {
            sent.iter()
                .rev()
                .take(BURST)
                .filter(|(_, answer)| is_answered(answer))
                .count()
        };
        let enough = chance.below(BURST);
        discord.until("some answers", || (answered() >= enough).then_some(()));
        std::thread::sleep(Duration::from_micros(chance.below(2000) as u64));
        discord.bot.kill();
        cut_off += usize::from(answered() < BURST);
        discord.connect();
    }
    discord.shut_down();
    assert!(
        cut_off > KILLS / 10,
        "only {cut_off} kills fell on work in progress"
    );
    assert!(!discord.bot.log().contains("ERROR"));
    assert_eq!(discord.query("PRAGMA integrity_check"), ["ok"]);

    let saved = BTreeSet::from_iter(discord.query("SELECT format('%d', interaction) FROM journal"));
    for (command, _) in sent.iter().filter(|(_, answer)| is_answered(answer)) {
        assert!(
            saved.contains(command.id()),
            "{} was answered and lost",
            command.id()
        );
    }
    let tallies = discord.query(
        "SELECT json_object(
             'gifts', (SELECT count(*) FROM journal WHERE campaign = c.id AND command = 'money give'),
             'rolls', (SELECT count(*) FROM journal WHERE campaign = c.id AND command = 'roll'),
             'cents', json((SELECT json_group_array(body ->> '$.detective.wallet.balance') FROM records
                            WHERE campaign = c.id AND name GLOB 'character/*')),
             'last_roll', rolls, 'steps', steps, 'last_step', (SELECT max(step) FROM before_images WHERE campaign = c.id))
         FROM campaigns c",
    );
    assert_eq!(tallies.len() as u64, SERVERS);
    for tally in tallies {
        let tally: Value = serde_json::from_str(&tally).unwrap();
        let [gifts, rolls] = ["gifts", "rolls"].map(|key| tally[key].as_i64().unwrap());
        assert!(gifts > 50 && rolls > 50, "{tally}");
        assert_eq!(
            tally["cents"],
            serde_json::json!([40_000 + gifts, 40_000 - gifts]),
            "{tally}"
        );
        assert_eq!(
            [&tally["last_roll"], &tally["steps"]],
            [rolls, 2 + gifts + rolls],
            "{tally}"
        );
        assert_eq!(tally["last_step"], tally["steps"]);
    }
}
