//! These tests cover `noir-bot check`, which tries each kind of message in a channel and reports
//! what failed.

use super::standin::{CHANNEL, Discord, Fault, Interaction, Route, SAM};

/// Prepares `noir-bot check` without running it. The interaction is sent only to tell the stand-in
/// that the bot has Manage Webhooks in the channel.
fn ready() -> Discord {
    let mut discord = Discord::without_bot();
    discord.send(&Interaction::stale_command(
        SAM.with_webhooks(),
        "help",
        None,
    ));
    discord.bot.arguments = vec!["check".to_owned(), CHANNEL.to_string()];
    discord
}

#[test]
fn every_kind_of_message_is_posted_edited_and_deleted() {
    let mut discord = ready();
    assert!(discord.run_to_exit().success());
    assert_eq!(
        discord
            .bot
            .log()
            .lines()
            .filter(|line| line.starts_with("ok "))
            .count(),
        17
    );
    assert_eq!(discord.statuses(Route::MessageEdit), [200; 4]);
    assert_eq!(discord.statuses(Route::WebhookEdit), [200]);
    assert!(
        discord.messages().is_empty()
            && discord.identifies() == 0
            && !discord.bot.database().exists()
    );
}

#[test]
fn a_failure_comes_with_discords_error_and_a_cure_and_the_rest_is_still_tried() {
    let mut discord = ready();
    discord.fail(Route::Post, [Fault::Malformed, Fault::NoPermission]);
    discord.fail(Route::WebhookList, [Fault::NoPermission]);
    assert!(!discord.run_to_exit().success());
    for words in [
        "FAILED  post a card\n",
        "BASE_TYPE_MAX_LENGTH",
        "Give the bot Attach Files",
        "ok      delete a ping",
        "Give the bot Manage Webhooks",
        "3 steps failed",
    ] {
        assert!(discord.bot.log().contains(words), "{words}");
    }
}
