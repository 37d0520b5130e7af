//! These tests send slash commands through Discord, and check their options, replies, pings and
//! autocomplete.

use std::collections::BTreeSet;

use serde_json::json;

use super::{
    standin::{Discord, IRIS, Interaction, SAM},
    table,
};

#[test]
fn the_headline_commands_work_with_nothing_set_up_and_outlive_a_crash() {
    let mut discord = table();
    discord
        .run(SAM, "/roll locate L3 N2 [3 5 1]")
        .announces("Minor Success");
    discord
        .run(SAM, "/injure target:Sam points:2")
        .announces("Injuries 2/3");
    discord.run(SAM, "/sleep").announces("Injuries 1/3");
    discord.run(SAM, "/give-ip to:Iris").announces("Held IP 1");
    discord.run(SAM, "/stress points:2").announces("Stress 2");
    // The chase uses random dice and losing it causes stress, so Iris runs it and Sam's sheet stays
    // predictable.
    discord
        .run(IRIS, "/chase target:the pickpocket")
        .announces("the pickpocket");

    discord.crash_and_restart();
    discord
        .run(SAM, "/sheet")
        .shows("Injuries 1/3")
        .shows("Stress 2")
        .shows("Own IP 1")
        .shows("Locate 3");
    discord.run(IRIS, "/sheet").shows("Held IP 1");
}

#[test]
fn the_turn_order_outlives_a_crash() {
    let mut discord = table();
    let sam_is_first = discord
        .run(SAM, "/combat start who:Sam, Iris")
        .reply()
        .says("Sam's turn");
    discord.crash_and_restart();
    let (first, next) = if sam_is_first {
        (SAM, "Iris's turn")
    } else {
        (IRIS, "Sam's turn")
    };
    discord.run(first, "/combat next").announces(next);
}

#[test]
fn a_refusal_is_private_and_changes_nothing() {
    let discord = table();
    assert!(discord.run(SAM, "/roll locate L7").private());
    assert!(
        discord
            .run(SAM, "/injure target:Sam points:1 feet:30")
            .private()
    );
    discord.run(SAM, "/sheet").shows("Injuries 0/3");
}

#[test]
fn users_choices_and_flags_reach_the_command() {
    let discord = table();
    discord
        .run(SAM, "/injure target:Sam cause:fall feet:30")
        .announces("Injuries 2/3");
    let naming = format!("/campaign gm user:{}", IRIS.mention());
    discord.run(SAM.admin(), &naming).announces(&IRIS.mention());
    assert!(discord.run(SAM, "/injure target:Iris").private());
    assert!(discord.run(SAM, &format!("{naming} remove:true")).private());
    discord.run(SAM.admin(), &format!("{naming} remove:true"));
    discord
        .run(SAM, "/injure target:Iris")
        .announces("Injuries 1/3");
}

#[test]
fn names_and_rolls_complete_as_they_are_typed() {
    let discord = table();
    let values = |line| {
        discord
            .complete(SAM, line)
            .into_iter()
            .map(|(_, value)| value)
            .collect::<Vec<_>>()
    };
    assert_eq!(values("/injure points:2 target:iri"), ["Iris"]);
    assert_eq!(values("/combat start who:Sam, i"), ["Sam, Iris"]);
    assert_eq!(
        discord.complete(SAM.in_server(77), "/injure target:iri"),
        []
    );

    let (reading, value) = discord.complete(SAM, "/roll check:locate 3/2").remove(0);
    assert!(
        reading.contains("Locate L3 N2") && reading.contains("74%"),
        "{reading}"
    );
    discord
        .run(SAM, &format!("/roll {value} [3 5 1]"))
        .announces("Minor Success");
}

#[test]
fn every_option_that_completes_answers_within_the_limits() {
    let discord = table();
    let mut parts: Vec<_> = discord
        .commands()
        .into_iter()
        .map(|it| ("/".to_owned(), it))
        .collect();
    let mut offered = 0;
    while let Some((before, part)) = parts.pop() {
        let line = format!("{before}{}", part["name"].as_str().unwrap());
        if part["autocomplete"] == true {
            for typed in [String::new(), format!("{}, s", "🎲".repeat(48))] {
                offered += discord.complete(SAM, &format!("{line}:{typed}")).len();
            }
        }
        parts.extend(
            part["options"]
                .as_array()
                .into_iter()
                .flatten()
                .map(|it| (format!("{line} "), it.clone())),
        );
    }
    assert!(offered > 0);
}

#[test]
fn forty_commands_at_once_each_count_once() {
    let discord = table();
    let answers: Vec<_> = (0..40)
        .map(|_| discord.send(&discord.command(SAM, "/stress")))
        .collect();
    let replies: Vec<_> = answers.iter().map(|answer| answer.reply()).collect();
    let says = |stress| {
        replies
            .iter()
            .position(|reply| reply.says(&format!("Stress {stress}")))
    };
    assert_eq!((1..=40).filter_map(says).collect::<BTreeSet<_>>().len(), 40);
    discord.run(SAM, "/sheet").shows("Stress 40");
}

#[test]
fn only_the_player_whose_turn_it_is_gets_pinged() {
    let discord = table();
    let start = discord.run(SAM, "/combat start who:Sam, Iris");
    let (first, second) = if start.reply().says("Sam's turn") {
        (SAM, IRIS)
    } else {
        (IRIS, SAM)
    };
    assert_eq!(start.pings(), [first.id]);
    assert!(discord.run(second, "/combat show").pings().is_empty());
    assert_eq!(discord.run(first, "/combat next").pings(), [second.id]);
}

#[test]
fn what_a_user_types_pings_nobody() {
    let discord = table();
    let shout = format!("@everyone {}", IRIS.mention());
    let remark = discord.run(SAM, &format!("/roll d6 # {shout}"));
    assert!(remark.announces("everyone").pings().is_empty());
    assert!(
        discord
            .run(SAM, &format!("/injure target:{shout}"))
            .pings()
            .is_empty()
    );
    discord.run(SAM, &format!("/character edit name:{shout}"));
    assert_eq!(
        discord
            .run(SAM, "/combat start")
            .announces("everyone")
            .pings(),
        [SAM.id]
    );
}

#[test]
fn a_command_that_the_bot_no_longer_has_is_refused_in_private() {
    let discord = Discord::start();
    for (name, subcommand) in [
        ("seance", None),
        ("campaign", Some("seance")),
        ("roll", Some("seance")),
    ] {
        let answer = discord.send(&Interaction::stale_command(SAM, name, subcommand));
        assert!(
            answer.private() && answer.text().contains("/help"),
            "{}",
            answer.text()
        );
    }
}

#[test]
fn an_interaction_that_cannot_be_parsed_is_logged_and_the_bot_goes_on() {
    let discord = Discord::start();
    let mut garbled = discord.command(SAM, "/roll d6");
    garbled.payload["data"] = json!({ "name": 5 });
    discord.send(&garbled);
    discord.until("its id in the log", || {
        discord.bot.log().contains(garbled.id()).then_some(())
    });
    discord
        .run(SAM, "/roll 3d L3 N2 [3 5 1]")
        .announces("Minor Success");
}
