//! These tests check that a reply still arrives, and only once, when Discord or the database is
//! slow or failing.

use serde_json::json;

use super::{
    standin::{Answer, CHANNEL, Discord, Fault, Interaction, Route, SAM},
    table,
};

const ROLL: &str = "/roll 3d L3 N2 [3 5 1]";

/// Queues these faults for the bot's responses, sends a command, and waits for the first attempt to
/// respond.
fn send_with_faults(discord: &Discord, faults: &[Fault], line: &str) -> Answer {
    discord.fail(Route::Callback, faults.iter().copied());
    discord.send(&discord.command(SAM, line)).wait_for_attempt()
}

fn public_replies(answer: &Answer, words: &str) -> usize {
    answer
        .messages()
        .iter()
        .filter(|message| !message.private && message.says(words))
        .count()
}

#[test]
fn a_slow_command_is_deferred_in_private_and_then_answered_to_its_own_audience() {
    let discord = table();
    let [result, refusal] = discord.with_database_locked(|| {
        let answers =
            ["/stress", "/roll locate L7"].map(|line| discord.send(&discord.command(SAM, line)));
        for answer in &answers {
            assert_eq!(answer.response()["type"], 5);
            assert!(answer.messages()[0].private);
        }
        answers
    });
    result.announces("Stress 1");
    assert!(refusal.private());
}

#[test]
fn reading_and_completing_do_not_wait_for_the_write_lock() {
    let discord = table();
    discord.with_database_locked(|| {
        discord.run(SAM, "/sheet").shows("Locate 3");
        assert_eq!(discord.complete(SAM, "/injure target:iri").len(), 1);
    });
}

#[test]
fn a_rate_limit_and_a_server_error_are_tried_again() {
    let discord = table();
    send_with_faults(
        &discord,
        &[Fault::RateLimited, Fault::ServerError],
        "/stress",
    )
    .announces("Stress 1");
    assert!(
        discord
            .statuses(Route::Callback)
            .ends_with(&[429, 500, 204])
    );
    discord.run(SAM, "/sheet").shows("Stress 1");
}

#[test]
fn a_reply_whose_receipt_was_lost_is_not_sent_twice() {
    let mut discord = Discord::start();
    let answer = send_with_faults(&discord, &[Fault::ReceiptLost], ROLL);
    discord.shut_down();
    assert_eq!(discord.statuses(Route::Callback), [502, 400]);
    assert_eq!(
        (
            public_replies(&answer, "Minor Success"),
            discord.posts().len()
        ),
        (1, 0)
    );
}

#[test]
fn an_interaction_that_was_answered_already_is_not_tried_again() {
    let mut discord = Discord::start();
    send_with_faults(&discord, &[Fault::AlreadyAnswered], ROLL);
    discord.shut_down();
    assert_eq!(discord.statuses(Route::Callback), [400]);
}

#[test]
fn a_saved_result_that_comes_too_late_is_posted_to_the_channel_once() {
    let mut discord = table();
    discord.fail(Route::Post, [Fault::ReceiptLost]);
    send_with_faults(&discord, &[Fault::TooLate], "/stress");
    discord.shut_down();
    assert_eq!(discord.statuses(Route::Post), [502, 200]);
    let [post] = discord.posts().try_into().unwrap();
    assert!(post.says("Stress 1") && post.channel == CHANNEL);
    assert!(post.body["nonce"].is_string() && post.body["enforce_nonce"] == true);
}

#[test]
fn the_buttons_and_the_ping_of_a_lost_reply_work_in_the_channel() {
    let discord = table();
    send_with_faults(&discord, &[Fault::TooLate], "/combat start");
    let post = discord.until("a post", || discord.posts().into_iter().next());
    assert_eq!(post.pings, [SAM.id]);
    let end_turn = post
        .controls()
        .into_iter()
        .find(|it| it.label == "End turn")
        .unwrap();
    discord.press(SAM, &end_turn).announces("Sam's turn");
}

#[test]
fn a_private_reply_that_comes_too_late_is_never_posted() {
    let mut discord = table();
    discord.run(SAM.admin(), "/campaign start");
    for line in [
        "/roll locate L7",
        "/help",
        "/npc create name:Gutman skills:lie 5",
    ] {
        send_with_faults(&discord, &[Fault::TooLate], line);
    }
    discord.shut_down();
    assert!(discord.statuses(Route::Post).is_empty());
    discord.connect();
    assert!(
        discord
            .run(SAM, "/sheet who:Gutman")
            .shows("Lie 5")
            .private()
    );
}

#[test]
fn a_refused_post_is_not_tried_again_and_the_result_is_kept() {
    let mut discord = table();
    discord.fail(Route::Post, [Fault::NoPermission, Fault::ChannelGone]);
    for caller in [SAM, SAM.in_thread(21)] {
        discord.fail(Route::Callback, [Fault::TooLate]);
        discord
            .send(&discord.command(caller, "/stress"))
            .wait_for_attempt();
    }
    discord.shut_down();
    assert_eq!(discord.statuses(Route::Post), [403, 404]);
    assert!(
        discord.bot.log().contains("Send Messages"),
        "the log names the missing permission"
    );
    discord.connect();
    discord
        .run(SAM, "/sheet")
        .shows("Stress 2")
        .announces("While I could not post here");
}

#[test]
fn sigterm_lets_a_reply_in_progress_finish_and_exits_zero() {
    let mut discord = table();
    let answer = send_with_faults(&discord, &[Fault::ServerError; 2], "/stress");
    assert_eq!(discord.bot.terminate().code(), Some(0));
    assert_eq!(public_replies(&answer, "Stress 1"), 1);
}

#[test]
fn a_request_that_hangs_is_given_up_and_tried_again() {
    let discord = table();
    send_with_faults(&discord, &[Fault::Hang, Fault::TooLate], "/stress");
    discord.wait_for_post(CHANNEL, "Stress 1");
}

#[test]
fn the_user_is_told_when_automod_blocks_a_reply() {
    let discord = table();
    assert!(
        send_with_faults(&discord, &[Fault::AutoMod], "/stress")
            .shows("AutoMod")
            .shows("saved")
            .private()
    );
}

#[test]
fn a_refused_upload_is_explained() {
    let discord = table();
    discord.fail(Route::ReplyEdit, [Fault::TooLarge]);
    let reply = discord.run(SAM, "/character export").reply();
    assert!(reply.private && reply.files.is_empty() && reply.says("larger than Discord allows"));
}

#[test]
fn nulls_in_a_profile_do_not_keep_its_user_from_playing() {
    let discord = table();
    let with_nulls = |mut interaction: Interaction| {
        let user = &mut interaction.payload["member"]["user"];
        user["avatar_decoration_data"] = json!({ "asset": "0".repeat(32), "sku_id": null });
        if let Some(message) = interaction.payload.get_mut("message") {
            message["interaction_metadata"] = json!({ "id": "1", "type": 2 });
        }
        discord.send(&interaction)
    };
    let again = with_nulls(discord.command(SAM, "/roll d6")).button("Roll again");
    with_nulls(Interaction::press(SAM, &again)).announces("Total");
    let form = with_nulls(discord.command(SAM, "/say"));
    with_nulls(form.fill_form(&[("text", "Evening.")])).announces("Evening");
    let file = discord.upload(discord.run(SAM, "/character export").file(".json"));
    with_nulls(discord.command(SAM, &format!("/character import file:{file} name:Miles")))
        .shows("Imported");
    let mut typing = discord.command(SAM, "/injure target:iri");
    typing.payload["type"] = 4.into();
    typing.payload["data"]["options"][0]["focused"] = true.into();
    assert_eq!(
        with_nulls(typing).response()["data"]["choices"][0]["value"],
        "Iris"
    );
}

#[test]
fn what_cannot_be_read_at_all_gets_an_apology_and_a_line_in_the_log() {
    let discord = Discord::start();
    let mut roll = discord.command(SAM, "/roll d6");
    roll.payload["data"]["options"] = "private words".into();
    assert!(discord.send(&roll).shows("Sorry").private());
    let log = discord.bot.log();
    assert!(
        log.contains("invalid type") && !log.contains("private words"),
        "{log}"
    );
}

#[test]
fn a_reply_that_discord_acknowledged_but_never_showed_is_posted_to_the_channel() {
    let discord = Discord::start();
    discord.fail(
        Route::Callback,
        [Fault::ServerError, Fault::AlreadyAnswered],
    );
    discord.send(&discord.command(SAM, ROLL));
    discord.wait_for_post(CHANNEL, "Success");
}
