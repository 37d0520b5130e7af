//! This module implements `noir-bot check`, which posts, edits and deletes one message of each kind
//! in a channel, and reports what did not work.

use std::io::Write;

use anyhow::{Context, bail};
use reqwest::Method;
use serde_json::{Value, json};

use super::{
    api::{self, Api, Failure},
    application,
    layout::Layout,
    message::{Message, id_of},
    webhook::{self, Destination},
};
use crate::{
    campaign::invocation::Invocation,
    card::{Attachment, Button, Reply, text},
    config::{BotToken, Config},
    ids::ChannelId,
    picture,
};

/// These are Discord's channel types for threads.
const THREADS: [u64; 3] = [10, 11, 12];

/// Returns advice on the likeliest fix for a failure. `needs` names the permissions that the
/// request requires.
fn advice(failure: &Failure, needs: &str) -> String {
    match (failure.status(), failure.code()) {
        (None, _) => "Check this machine's network, and any proxy.".to_owned(),
        (_, Some(10003)) => "No channel has that id. With Developer Mode on, choose Copy Channel ID.".to_owned(),
        (_, Some(api::NO_ACCESS)) => "Invite the bot to that server, and give it View Channel there. In a private thread, mention it once.".to_owned(),
        (_, Some(api::NO_PERMISSION)) => format!("Give the bot {needs} in that channel."),
        (_, Some(50083)) => "That thread is archived. Post in it once, or pick another channel.".to_owned(),
        (_, Some(30007)) => "That channel has 15 webhooks already. Delete one under Integrations.".to_owned(),
        (_, Some(api::BLOCKED_BY_AUTOMOD)) => "Exempt the bot's role from the server's AutoMod rules.".to_owned(),
        (Some(429), _) => "Discord is limiting this bot. Wait ten minutes, and try again.".to_owned(),
        (Some(500..), _) => "Discord is having trouble. Try again later.".to_owned(),
        _ => "This is most likely a fault in the bot. Please report these lines to its makers.".to_owned(),
    }
}

/// The report prints the result of each request, and counts the failures.
struct Report(usize);

impl Report {
    fn note<T>(&mut self, what: &str, needs: &str, outcome: api::Result<T>) -> Option<T> {
        let line = match &outcome {
            Ok(_) => format!("ok      {what}"),
            Err(failure) => {
                format!(
                    "FAILED  {what}\n        Discord said: {failure}\n        {}",
                    advice(failure, needs)
                )
            }
        };
        writeln!(std::io::stdout(), "{line}").ok();
        self.0 += usize::from(outcome.is_err());
        outcome.ok()
    }
}

/// This is a message to test, with the API paths for posting and changing it.
struct TestMessage<'a> {
    what: &'a str,
    needs: &'a str,
    message: Message,
    post_at: String,
    /// This is the path of the posted message, with `{}` in place of its id.
    found_at: String,
}

async fn try_out(
    api: &Api,
    report: &mut Report,
    TestMessage {
        what,
        needs,
        message,
        post_at,
        found_at,
    }: TestMessage<'_>,
) {
    let posted = api
        .send(Method::POST, &post_at, &message.body, &message.files)
        .await;
    let Some(id) = report
        .note(&format!("post {what}"), needs, posted)
        .as_ref()
        .and_then(id_of)
    else {
        return;
    };
    let path = found_at.replace("{}", &id.to_string());
    let edited = Reply::public().line("This test message has been edited, and is about to go.");
    let edit = match Message::from_reply(&Layout::default(), edited)
        .pop()
        .filter(|_| message.is_components_v2())
    {
        Some(card) => card.as_an_edit(),
        None => {
            json!({ "content": "This test message has been edited.", "allowed_mentions": { "parse": [] } })
        }
    };
    report.note(
        &format!("edit {what}"),
        needs,
        api.send(Method::PATCH, &path, &edit, &[]).await,
    );
    report.note(
        &format!("delete {what}"),
        needs,
        api.send(Method::DELETE, &path, &Value::Null, &[]).await,
    );
}

pub async fn check(token: &BotToken, config: &Config, channel: ChannelId) -> anyhow::Result<()> {
    let api = Api::new(token, config).context("cannot make an HTTP client")?;
    let mut report = Report(0);
    application::gateway(&api).await?;
    let (bot, ..) = application::identify(&api).await?;
    report.note("the token", "", Ok(()));

    let card = || Reply::public().line(text!("A test message from `noir-bot check`."));
    let with_file = |name: &str, bytes, alt_text| {
        let mut reply = card();
        reply.card.files.push(Attachment {
            name: name.to_owned(),
            bytes,
            alt_text,
        });
        reply
    };
    let die = picture::die(6, picture::DieStyle::Ivory)?;
    let button = Button {
        id: r#"read:["help",{}]"#.to_owned(),
        ..Button::new("Help", Invocation::default())
    };
    // The bot pings itself, so that the test disturbs nobody.
    let mut ping = card();
    ping.ping(Some(bot.0.into()), "This is a test.");
    let messages = |reply| Message::from_reply(&Layout::default(), reply);
    for (what, needs, reply) in [
        ("a card", "Send Messages", card().button(button)),
        (
            "a card with a picture",
            "Attach Files",
            with_file("die.png", die, Some("A die".to_owned())),
        ),
        (
            "a file",
            "Attach Files",
            with_file("test.txt", b"A test.".to_vec(), None),
        ),
        ("a ping", "Send Messages and Embed Links", ping),
    ] {
        for message in messages(reply) {
            let post_at = format!("/channels/{channel}/messages");
            try_out(
                &api,
                &mut report,
                TestMessage {
                    what,
                    needs,
                    message,
                    found_at: format!("{post_at}/{{}}"),
                    post_at,
                },
            )
            .await;
        }
    }

    let details = api
        .get(&format!("/channels/{channel}"))
        .await
        .unwrap_or_default();
    let is_a_thread = details["type"]
        .as_u64()
        .is_some_and(|kind| THREADS.contains(&kind));
    let parent = details["parent_id"]
        .as_str()
        .and_then(|id| id.parse().ok())
        .filter(|_| is_a_thread);
    let to = Destination {
        channel: parent.unwrap_or(channel),
        thread: parent.map(|_| channel),
    };
    let needs = "Manage Webhooks (without it, posts appear under the bot's own name)";
    if let Some(webhook) = report.note(
        "find or make a webhook",
        needs,
        webhook::find(&api, bot, to.channel).await,
    ) {
        for mut message in messages(card()) {
            message.body["username"] = "Sam".into();
            let post_at = format!("{webhook}{}&wait=true", to.query());
            let found_at = format!("{webhook}/messages/{{}}{}", to.query());
            try_out(
                &api,
                &mut report,
                TestMessage {
                    what: "a webhook post",
                    needs,
                    message,
                    post_at,
                    found_at,
                },
            )
            .await;
        }
    }
    if report.0 > 0 {
        bail!("{} failed", crate::text::counted(report.0, "step", "steps"));
    }
    writeln!(std::io::stdout(), "Everything worked.").ok();
    Ok(())
}
