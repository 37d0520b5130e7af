//! These tests check that the safety tools never show who used them, and that a private thread
//! stays private.

use super::standin::{Caller, Discord, Fault, IRIS, Route, SAM};

/// This user's id appears nowhere else, so finding it anywhere means that it leaked.
const ANONYMOUS: Caller = Caller::user(777_000_111_222_333);

#[test]
fn nothing_stored_posted_or_logged_tells_who_paused_or_drew_a_line() {
    let mut discord = Discord::without_bot();
    discord.bot.write_config("log = \"noir_bot=trace\"");
    discord.connect();
    discord
        .run(SAM, "/character create name:Sam")
        .announces("Sam");
    let paused = discord.run(ANONYMOUS, "/pause");
    let card = discord.wait_for_post(SAM.channel, "The table is paused");
    let lines = discord.run(ANONYMOUS, "/lines");
    let form = discord.press(ANONYMOUS, &lines.button("Add your own"));
    let drawn = discord.send(&form.fill_form(&[("line", "spiders"), ("veil", "")]));
    let listed = discord.wait_for_post(SAM.channel, "spiders");

    // Discord names the user on a public reply or follow-up, so all of these must be private.
    assert!(
        [paused, lines, drawn]
            .iter()
            .flat_map(|it| it.messages())
            .all(|it| it.private)
    );
    discord
        .press(IRIS, &card.button("Resume"))
        .announces("play goes on");
    discord.shut_down();
    let id = ANONYMOUS.id.to_string();
    assert!(
        ![card.markdown(), listed.markdown(), discord.bot.log()]
            .concat()
            .contains(&id)
    );
    assert!(
        !discord.bot.files_contain(&id) && !discord.bot.files_contain(ANONYMOUS.id.to_be_bytes())
    );
    assert!(discord.bot.files_contain("spiders"));
    assert_eq!(
        discord.query(
            "SELECT DISTINCT CAST(person AS TEXT) FROM journal WHERE command IN ('pause', 'lines')"
        ),
        ["0"]
    );
}

#[test]
fn whoever_pauses_is_told_if_the_pause_cannot_be_posted() {
    let mut discord = Discord::start();
    discord
        .run(SAM.in_private_thread(21), "/pause")
        .shows("I cannot post here");
    discord.until("a refused post", || {
        discord.statuses(Route::Post).contains(&403).then_some(())
    });
    discord.fail(Route::Post, [Fault::NoAccess]);
    let answer = discord.run(SAM, "/pause");
    discord.until("the bad news", || {
        answer
            .messages()
            .iter()
            .any(|it| it.private && it.says("I cannot post here"))
            .then_some(())
    });
    discord.shut_down();
}

#[test]
fn a_private_thread_stays_out_of_the_tables_chronicle() {
    let discord = Discord::start();
    discord
        .run(SAM, "/character create name:Sam")
        .announces("Sam");
    discord
        .run(SAM.in_thread(22), "/say Aloud.")
        .announces("Aloud");
    discord
        .run(SAM.in_private_thread(21), "/say Whispered.")
        .announces("Whispered");
    let page = String::from_utf8(
        discord
            .run(IRIS, "/campaign chronicle")
            .file("chronicle.html"),
    )
    .unwrap();
    assert!(page.contains("Aloud.") && !page.contains("Whispered."));
}
