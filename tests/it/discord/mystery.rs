//! These tests play built-in, generated and imported cases through Discord.

use super::standin::{Discord, IRIS, SAM};

#[test]
fn a_newcomer_gets_a_first_case_in_a_server_and_in_a_dm() {
    let discord = Discord::start();
    for caller in [SAM, SAM.in_dm()] {
        let opening = discord.press(
            caller,
            &discord.run(caller, "/case board").button("Take the case"),
        );
        discord
            .press(caller, &opening.shows("Suspects").button("Search"))
            .shows("Locate L3 N1")
            .shows("The receipt");
        assert!(
            discord
                .run(caller, "/case board picture:true")
                .file(".png")
                .starts_with(b"\x89PNG")
        );
    }
}

#[test]
fn autocomplete_offers_only_what_the_players_know() {
    let discord = super::table();
    let gm = IRIS.admin();
    discord.run(gm, "/campaign start");
    discord.run(gm, "/npc create name:Moose");
    discord.run(gm, "/address place:Mill address:4 Race Street");
    discord
        .run(gm, "/case library case:The Last Car to Seaview")
        .shows("draft");
    assert_eq!(discord.complete(SAM, "/case board case:"), []);
    discord.run(gm, "/case start");
    let board = discord.run(SAM, "/case board").text().to_lowercase() + " sam iris";
    for line in [
        "/search place:",
        "/question who:",
        "/accuse who:",
        "/dispatch about:",
        "/sheet who:",
        "/attack target:",
    ] {
        let offered = discord.complete(SAM, line);
        assert!(!offered.is_empty(), "{line}");
        assert!(
            offered
                .iter()
                .all(|(_, name)| board.contains(&name.to_lowercase())),
            "{offered:?}"
        );
    }
    assert_eq!(discord.complete(SAM, "/evidence clue:"), []);
    assert_eq!(discord.complete(SAM, "/case reveal clue:"), []);
    assert_eq!(discord.complete(gm, "/case reveal person:").len(), 4);
}

#[test]
fn a_long_case_and_a_gms_screen_fit() {
    let discord = super::table();
    discord.run(SAM.admin(), "/case generate size:long seed:3");
    discord.run(SAM, "/case board").shows("Suspects");
    discord.press(
        SAM.admin(),
        &discord
            .run(SAM.admin(), "/case solution")
            .button("Show the solution"),
    );
    discord.run(SAM.admin(), "/case file").shows("the culprit");
}

#[test]
fn loose_notes_are_imported_and_played_to_their_end() {
    let discord = super::table();
    let gm = IRIS.admin();
    discord.run(gm, "/campaign start");
    discord.run(gm, "/time set when:10:00");
    discord.run(SAM, "/orders detective-dice:never");
    let file = discord.upload(crate::terminal::case::loose_notes::NOTES.into());
    assert!(
        discord
            .run(gm, &format!("/case import file:{file}"))
            .shows("night nurse")
            .private()
    );
    let opening = discord.run(gm, "/case start");
    let baths = discord.press(SAM, &opening.announces("night nurse").button("Search"));
    discord
        .press(SAM, &baths.announces("cold pipes").button("Search"))
        .announces("wet cuff");
    discord.run(SAM, "/question Walt").announces("never left");
    discord
        .run(SAM, "/evidence wet cuff against:Walt")
        .announces("twenty a week");
    discord.press(
        SAM,
        &discord
            .run(SAM, "/accuse Walt clue:wet cuff")
            .button("Confirm"),
    );
    let closed = discord.run(gm, "/case close result:solved");
    discord
        .press(gm, &closed.button("GM: tell"))
        .announces("left his fire");
    assert!(
        discord
            .messages()
            .iter()
            .all(|it| it.private || !it.says("Zebra"))
    );
}
