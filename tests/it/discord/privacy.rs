//! These tests check that `/privacy` shows, exports and deletes a user's data across servers and
//! DMs.

use serde_json::Value;

use super::standin::{Caller, Discord, IRIS, SAM, server};

/// Starts a bot that holds Sam's data in four campaigns. Sam's own text is always `Quokka`, which
/// deletion must remove. Text that starts with `Iris's` must stay.
fn with_sams_data() -> Discord {
    let discord = Discord::start();
    let gm = IRIS.admin();
    discord.run(gm, "/campaign start name:Iris's table");
    discord.run(gm, "/case open title:The ledger");
    discord.run(gm, "/character create name:Iris");
    discord.run(gm, "/say text:Iris's line");
    discord.run(gm, "/case note text:Iris's note");
    discord.run(gm, "/story act act:Conclusion");
    for line in [
        "/character create name:Spade skills:locate 3",
        "/character edit past:Quokka notes:Quokka portrait:https://example.com/Quokka.png",
        "/say text:Quokka [[locate L3 N2 # Quokka]]",
        "/roll locate L3 N2 # Quokka",
        "/roll check:d6 # Quokka secret:me",
        "/roll check:d6 # Quokka secret:gm",
        "/roll check:locate # Quokka secret:blind",
        "/macro save name:Quokka roll:2d6",
        "/case note text:Quokka",
        "/stress cause:Quokka",
        "/relax activity:Quokka",
        "/money spend amount:1 note:Quokka",
        "/story epilogue text:Quokka favourite:Quokka",
    ] {
        discord.run(SAM, line);
    }
    discord.run(SAM.in_dm(), "/character create name:Quokka");
    // In this server Sam is made a GM, but never runs a command.
    discord.run(
        gm.in_server(server(1)),
        &format!("/campaign gm user:{}", SAM.mention()),
    );
    // In this server Sam only gets a question, whose stored buttons contain his text.
    discord.run(SAM.in_server(server(2)), "/roll locate L3 N2 # Quokka");
    discord
}

#[test]
fn a_stranger_is_told_that_nothing_is_held_and_asking_stores_nothing() {
    let discord = Discord::start();
    for line in ["/privacy show", "/privacy export", "/privacy delete"] {
        assert!(
            discord
                .run(SAM.user_installed(), line)
                .shows("nothing about you")
                .private()
        );
    }
    assert!(discord.query("SELECT home FROM campaigns").is_empty());
}

#[test]
fn the_export_has_ones_own_data_from_everywhere_and_nobody_elses() {
    let discord = with_sams_data();
    let shown = discord.run(SAM.in_server(server(9)), "/privacy show");
    assert!(
        shown
            .shows("2 characters")
            .shows("1 macro")
            .shows("3 secret rolls")
            .shows("in 4 campaigns")
            .private()
    );
    let exported = discord.press(SAM.in_server(server(9)), &shown.button("Export"));
    let text = String::from_utf8(exported.file(".json")).unwrap();
    let file: Value = serde_json::from_str(&text).unwrap();
    let here = &file["campaigns"][0];
    assert_eq!(
        [
            &here["notes"][0],
            &here["epilogues"][0],
            &here["characters"][0]["details"]["past"]
        ],
        ["Quokka"; 3]
    );
    assert_eq!(file["campaigns"][2]["gm"], true);
    assert!(
        file["history"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["command"] == "stress" && it["words"] == "Quokka")
    );
    let [own, _, blind] = [0, 1, 2].map(|at| here["secret_rolls"][at].as_str().unwrap());
    assert!(
        own.contains("Quokka") && !blind.contains("Quokka") && !blind.contains('\n'),
        "{blind}"
    );
    assert!(
        exported.private()
            && ["Iris's line", "Iris's note", &IRIS.id.to_string()]
                .iter()
                .all(|it| !text.contains(it))
    );
}

#[test]
fn deleting_leaves_no_id_and_no_word_on_the_disk_and_the_table_plays_on() {
    let discord = with_sams_data();
    let gm = IRIS.admin();
    let traces = [
        b"Quokka".to_vec(),
        SAM.id.to_string().into_bytes(),
        SAM.id.to_be_bytes().to_vec(),
    ];
    assert!(traces.iter().all(|trace| discord.bot.files_contain(trace)));
    let asked = discord.run(SAM, "/privacy delete");
    assert!(asked.shows("cannot be undone").shows("only GM").private());
    assert!(
        discord
            .press(IRIS, &asked.button("Delete for good"))
            .shows("That button is for")
            .private()
    );
    discord
        .press(SAM, &asked.button("Delete for good"))
        .shows("deleted");
    for trace in &traces {
        assert!(
            !discord.bot.files_contain(trace),
            "{}",
            String::from_utf8_lossy(trace)
        );
    }
    discord.run(SAM, "/privacy show").shows("nothing about you");

    discord.run(gm, "/sheet who:Spade").shows("Locate 3");
    discord
        .run(gm, "/recap since:everything")
        .shows("Iris's line")
        .shows("Spade");
    discord.run(gm, "/case board").shows("Iris's note");
    while !discord.run(gm, "/undo").private() {
        let file = String::from_utf8(discord.run(gm, "/campaign export").file(".json")).unwrap();
        assert!(
            !file.contains("Quokka") && !file.contains(&SAM.id.to_string()),
            "undo brought back:\n{file}"
        );
    }
    discord
        .run(gm, "/sheet who:Spade")
        .shows("There is none yet");
}

#[test]
fn deleting_ones_data_does_not_undo_being_removed_by_a_gm() {
    let discord = Discord::start();
    discord.run(IRIS.admin(), "/campaign start");
    discord.run(
        IRIS,
        &format!("/campaign player user:{} remove:true", SAM.mention()),
    );
    let asked = discord.run(SAM, "/privacy delete");
    discord.press(
        SAM,
        &asked.shows("A GM removed you").button("Delete for good"),
    );
    discord
        .run(SAM, "/character create name:Sam")
        .shows("not one of this campaign");
    discord.run(SAM, "/privacy show").shows("in 1 campaign");
}

#[test]
fn a_character_whose_player_has_gone_is_handed_on_with_all_that_they_earned() {
    let discord = super::table();
    discord.run(IRIS.admin(), "/campaign start");
    discord.run(IRIS, "/adjust who:Sam what:rank set:Arson");
    discord.run(IRIS, "/adjust who:Sam what:skill points set:11");
    discord.press(
        SAM,
        &discord
            .run(SAM, "/privacy delete")
            .button("Delete for good"),
    );
    discord.run(
        IRIS,
        &format!("/character assign name:Sam user:{}", IRIS.mention()),
    );
    discord
        .run(IRIS, "/sheet who:Sam")
        .announces("Rank Arson")
        .announces("Skill points 11");
}

#[test]
fn words_that_came_out_in_someone_elses_step_are_deleted_too() {
    let discord = super::table();
    let gm = IRIS.admin();
    discord.run(gm, "/campaign start");
    discord.run(SAM, "/roll check:d6 # Quokka secret:gm");
    discord.run(gm, "/reveal").announces("Quokka");
    discord.run(gm, "/combat start who:Iris");
    discord.run(SAM, "/orders turn:combat task Quokka");
    discord.run(gm, "/combat join who:Sam");
    discord.run(gm, "/combat next");
    discord.run(gm, "/combat next");
    let played = || {
        discord
            .messages()
            .into_iter()
            .find(|it| it.says("left orders") && it.says("Quokka"))
    };
    discord.until("the order to be played", played);
    discord
        .press(
            SAM,
            &discord
                .run(SAM, "/privacy delete")
                .button("Delete for good"),
        )
        .shows("deleted");
    assert!(!discord.bot.files_contain("Quokka"));
}

#[test]
fn an_erasure_during_a_backup_empties_the_log_afterwards() {
    let discord = Discord::start();
    discord.run(SAM.in_dm(), "/character create name:Quokka");
    discord.with_database_being_read(|| {
        discord.press(
            SAM,
            &discord
                .run(SAM, "/privacy delete")
                .button("Delete for good"),
        );
        assert!(discord.bot.files_contain("Quokka"));
    });
    discord.until("the log to be emptied", || {
        (!discord.bot.files_contain("Quokka")).then_some(())
    });
}

#[test]
fn an_import_links_nothing_to_a_user_until_they_play_there() {
    let discord = super::table();
    let elsewhere = |caller: Caller| caller.in_server(server(1));
    discord.run(IRIS, "/macro save name:knife roll:2d6");
    let file = discord.upload(discord.run(SAM.admin(), "/campaign export").file(".json"));
    discord
        .run(
            elsewhere(SAM.admin()),
            &format!("/campaign import file:{file}"),
        )
        .shows("1 player has yet to play here");
    assert!(
        discord
            .run(elsewhere(SAM), "/call check:locate who:Iris")
            .pings()
            .is_empty()
    );
    discord.run(IRIS, "/privacy show").shows("in 1 campaign");
    let records = discord
        .query("SELECT name || body FROM records WHERE campaign = 2")
        .concat();
    assert!(!records.contains(&IRIS.id.to_string()));

    discord.run(elsewhere(IRIS), "/sheet").shows("Iris");
    discord.run(elsewhere(IRIS), "/roll knife").announces("2d6");
    discord.run(IRIS, "/privacy show").shows("in 2 campaigns");
    assert_eq!(
        discord
            .run(elsewhere(SAM), "/call check:locate who:Iris")
            .pings(),
        [IRIS.id]
    );
}
