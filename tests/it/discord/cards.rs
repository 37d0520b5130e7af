//! These tests check that cards are edited in place, and lose their controls when they no longer
//! apply.

use super::{
    standin::{Answer, Caller, Control, Discord, Fault, IRIS, Message, Route, SAM},
    table,
};

fn public_messages(discord: &Discord) -> usize {
    discord.messages().iter().filter(|it| !it.private).count()
}

/// Waits until the control's message has no controls left, and returns that message.
#[track_caller]
fn wait_until_closed(discord: &Discord, control: &Control) -> Message {
    discord.until("the card to close", || {
        Some(discord.message_of(control)).filter(|it| it.labels().is_empty())
    })
}

/// Starts a fight between Sam and Iris. Returns the tracker and the player who goes first.
fn fight(discord: &Discord) -> (Answer, Caller) {
    let tracker = discord.run(SAM, "/combat start Sam, Iris");
    let up = if tracker.reply().says("Sam's turn") {
        SAM
    } else {
        IRIS
    };
    (tracker, up)
}

#[test]
fn eight_skill_points_are_spent_on_one_card() {
    let discord = Discord::start();
    discord.run(IRIS, "/roll d6");
    let mut card = discord.run(SAM, "/character create name:Sam");
    let before = public_messages(&discord);
    for skill in ["Locate", "Shoot", "Charm", "Lie"].repeat(2) {
        card = discord.press(SAM, &card.entry(&format!("Train {skill}")));
    }
    card.shows("Lie 3").shows("Skill points 0");
    assert_eq!(public_messages(&discord), before);
}

#[test]
fn an_attack_shows_on_the_tracker_which_shrinks_when_the_next_one_pings() {
    let discord = table();
    let (first, other) = fight(&discord);
    let tracker = discord.press(other, &first.button("End turn"));
    let up = if other.id == SAM.id { IRIS } else { SAM };
    tracker.button("End turn");
    let before = public_messages(&discord);
    let end_turn = discord
        .press(up, &tracker.entry("Wrestle"))
        .shows("grapples with")
        .button("End turn");
    assert_eq!(public_messages(&discord), before);

    let next = discord.press(up, &end_turn).button("End turn");
    assert_eq!(discord.message_of(&next).pings, [other.id]);
    let over = wait_until_closed(&discord, &end_turn);
    assert!(
        over.says("grapples with") && over.markdown().lines().count() == 2,
        "{}",
        over.markdown()
    );
    assert_eq!(public_messages(&discord), before + 1);
}

#[test]
fn a_typed_command_closes_a_card_even_after_a_restart() {
    let mut discord = table();
    let end_turn = fight(&discord).0.button("End turn");
    discord.shut_down();
    discord.connect();
    discord.run(SAM, "/combat end");
    wait_until_closed(&discord, &end_turn);
}

#[test]
fn a_timer_closes_a_card() {
    let mut discord = table();
    discord.run(SAM, "/campaign set setting:deadline value:1 day");
    let end_turn = fight(&discord).0.button("End turn");
    discord.shut_down();
    discord.stay_down_for_hours(25);
    wait_until_closed(&discord, &end_turn);
}

#[test]
fn a_typed_attack_moves_the_tracker_down_and_leaves_one() {
    let discord = table();
    let (tracker, up) = fight(&discord);
    tracker.button("End turn");
    discord.run(up, "/cover").announces("Round 1");
    let trackers = || {
        discord
            .messages()
            .iter()
            .filter(|it| it.labels().contains(&"End turn".to_owned()))
            .count()
    };
    discord.until("the earlier tracker to go", || {
        (trackers() == 1).then_some(())
    });
}

#[test]
fn a_card_that_cannot_be_edited_is_posted_anew() {
    for fault in [Fault::MessageGone, Fault::ThreadArchived] {
        let discord = table();
        let (tracker, up) = fight(&discord);
        let strike = tracker.entry("Strike");
        discord.fail(Route::Callback, [fault]);
        let answer = discord.press(up, &strike);
        answer.announces("swings at").button("End turn");
        assert!(
            answer.messages().iter().any(|it| it.says("swings at")),
            "{fault:?}"
        );
    }
}

#[test]
fn a_chase_is_one_card_that_keeps_what_was_rolled() {
    let discord = table();
    let mut card = discord.run(SAM, "/chase target:the pickpocket");
    let first = card.reply();
    let before = public_messages(&discord);
    while let Some(on) = card
        .reply()
        .controls()
        .into_iter()
        .find(|it| it.label.starts_with("Let it") || it.label == "Next round")
    {
        card = discord.press(SAM, &on);
    }
    assert_eq!(
        (card.reply().id, public_messages(&discord)),
        (first.id, before)
    );
    assert!(
        card.text().matches("Chase L").count() >= 3,
        "{}",
        card.text()
    );
}

#[test]
fn what_is_for_the_gm_is_never_edited_into_the_tracker() {
    let discord = table();
    let gm = IRIS.admin();
    discord.run(gm, "/campaign start");
    discord.run(gm, "/npc create name:Lefty skills:gamble 7");
    let more = discord.run(gm, "/combat start Sam, Lefty").button("More");
    assert!(discord.press(gm, &more).shows("Gamble 7").private());
    assert!(!discord.press(SAM, &more).reply().says("Gamble 7"));
    assert!(
        discord
            .messages()
            .iter()
            .all(|it| it.private || !it.says("Gamble 7"))
    );
}

#[test]
fn dice_are_uploaded_once_and_without_them_digits_are_marked() {
    let roll = "/roll check:locate L3 N1 [5 1 1]";
    let mut discord = Discord::without_bot();
    discord.fail(Route::EmojiList, [Fault::NoAccess]);
    discord.connect();
    discord.run(SAM, "/character create name:Sam skills:locate 3");
    assert!(
        discord
            .run(SAM, roll)
            .reply()
            .markdown()
            .contains("**5** ~~1~~ ~~1~~")
    );
    for _ in 0..2 {
        discord.crash_and_restart();
        let drawn = discord.run(SAM, roll).reply().markdown();
        assert!(
            drawn.contains("<:die_5:") && drawn.contains("<:die_1_missed:"),
            "{drawn}"
        );
    }
    assert_eq!(discord.statuses(Route::EmojiUpload).len(), 13);
}

#[test]
fn a_released_custom_id_that_holds_its_command_still_works() {
    let discord = table();
    let mut button = discord
        .run(SAM, "/character edit look:Tall")
        .button("Sheet");
    button.custom_id = r#"read:["sheet",{"who":"Iris"}]"#.to_owned();
    discord
        .press(SAM, &button)
        .announces("Iris")
        .announces("Stress 0");
}

#[test]
fn a_host_can_register_one_game() {
    let mut discord = Discord::without_bot();
    discord.bot.write_config("games = \"story\"");
    discord.connect();
    let has = |name: &str| discord.commands().iter().any(|it| it["name"] == name);
    assert!(has("noir") && has("give-ip") && !has("chase"));
    discord
        .run(SAM.admin(), "/campaign start")
        .announces("the story game");
    discord
        .run(SAM.admin().in_channel(77), "/campaign start here:true")
        .announces("the story game");
    assert!(
        discord
            .run(SAM, "/campaign set setting:rules value:both")
            .reply()
            .is_refusal()
    );
}

#[test]
fn a_card_that_pings_keeps_its_portrait() {
    let discord = table();
    let gm = super::standin::Caller::user(77).admin();
    let case = discord.upload(b"# Fog\n\n## Person: Moss\n- known: yes\n- locked: yes\n- picture: https://example.com/moss.png".to_vec());
    for line in [
        "/campaign start",
        &format!("/case import file:{case}"),
        "/case start",
    ] {
        discord.run(gm, line);
    }
    let card = discord.press(gm, &discord.run(SAM, "/question Moss").button("Rule"));
    let told = discord.press(gm, &card.button("Just tell them"));
    let result = told.announces("questions Moss").messages().pop().unwrap();
    assert_eq!(
        (result.thumbnail(), &result.pings[..]),
        (Some("https://example.com/moss.png"), &[SAM.id][..])
    );
}

#[test]
fn only_the_newest_card_of_a_case_keeps_its_controls() {
    let discord = Discord::start();
    let search = discord.run(SAM, "/case quickstart").button("Search");
    let question = discord.press(SAM, &search).button("Question Otis");
    assert!(wait_until_closed(&discord, &search).says("Suspects"));
    discord.press(SAM, &question).button("Confront Otis");
    assert!(wait_until_closed(&discord, &question).says("The back door"));
}

#[test]
fn a_story_test_takes_two_taps_and_its_picker_vanishes() {
    let discord = table();
    let picker = discord.press(SAM, &discord.run(SAM, "/noir").button("Roll"));
    assert!(
        !discord
            .press(SAM, &picker.entry("Nose"))
            .shows("Nose Test")
            .private()
    );
    discord.until("the picker to go", || {
        discord
            .messages()
            .iter()
            .all(|it| !it.says("Sam rolls"))
            .then_some(())
    });
}
