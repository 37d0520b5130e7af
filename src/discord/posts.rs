//! This module shows a post on Discord as plain messages, and changes them when the post is edited.
//!
//! A post's text is sent as it was typed, so that Discord's Markdown works in it. It cannot ping,
//! because each message lists the mentions that are allowed.

use reqwest::Method;
use serde_json::json;

use super::{
    Bot,
    api::{File, Result},
    layout::{self, CONTENT, DESCRIPTION, Layout, PINGS},
    message::Message,
    webhook::{self, Destination},
};
use crate::{
    campaign::{history::Markdown, post::PostMessage},
    card::{Reply, mention, text},
    ids::InteractionId,
    text::{clip, joined},
};

const MESSAGE_GONE: u64 = 10008;
/// A spoiler or a code block that a split leaves open is closed, and opened again in the next message.
const PAIRS: [&str; 2] = ["||", "```"];

/// Lays a post out in at most `most` messages. Unless a webhook names the speaker, the text does.
pub fn messages(layout: &Layout, reply: &Reply, is_webhook: bool, most: usize) -> Vec<Message> {
    let Some(posting) = &reply.route.post else {
        return Vec::new();
    };
    let mut content = posting
        .post
        .with_results(posting.text.as_ref().map_or("", |it| it.as_str()), |it| {
            it.0.clone()
        });
    if content.is_empty() && posting.replaces.is_some() {
        return Vec::new();
    }
    if !is_webhook {
        // A heading, a quotation or a list works only at the start of a line.
        let between = if content.starts_with(['#', '>', '-', '`']) {
            "\n"
        } else {
            " "
        };
        content = format!(
            "{}{between}{content}",
            Markdown::of(text!("**{}:**", posting.post.speaker)).0
        );
    }
    let pings = &reply.route.pings[..reply.route.pings.len().min(PINGS)];
    let mut small_print = reply.card.small_print().0;
    if let Some(last) = small_print.last_mut() {
        last.line
            .extend(pings.iter().map(|&user| text!(" {}", mention(user))));
    }
    let mut pieces = layout::split_text(
        &format!("{content}\n{}", layout.markdown(&small_print)),
        CONTENT - 10,
    );
    if pieces.is_empty() {
        pieces.push(String::new());
    }
    for at in 1..pieces.len() {
        for mark in PAIRS {
            if pieces[at - 1].matches(mark).count() % 2 == 1 {
                pieces[at - 1] += mark;
                pieces[at].insert_str(0, mark);
            }
        }
    }
    // An edit cannot add a message in the middle of a channel, so what is left over goes in an embed.
    let rest = joined(pieces.split_off(most.min(pieces.len())), "\n\n");
    let last = pieces.len().saturating_sub(1);
    let message = |(at, content): (usize, String)| {
        let mut body = json!({ "content": content, "allowed_mentions": { "parse": [] } });
        if at == last && !pings.is_empty() {
            body["allowed_mentions"]["users"] = pings.iter().map(ToString::to_string).collect();
        }
        if posting.replaces.is_some() {
            body["embeds"] = if at == last && !rest.is_empty() {
                json!([{ "description": clip(&rest, DESCRIPTION) }])
            } else {
                json!([])
            };
        }
        let files = Vec::from_iter(reply.card.files.iter().filter(|_| at == 0).map(|it| File {
            name: it.name.clone(),
            bytes: it.bytes.clone().into(),
        }));
        // An edit keeps the picture unless it lists the attachments, and a deletion must not keep it.
        if !files.is_empty() || posting.text.is_none() {
            body["attachments"] = files
                .iter()
                .enumerate()
                .map(|(id, it)| json!({ "id": id, "filename": it.name }))
                .collect();
        }
        Message {
            files,
            is_a_post: true,
            ..Message::bare(body)
        }
    };
    pieces.into_iter().enumerate().map(message).collect()
}

/// Changes the messages that show a post, and deletes those that its new text does not need.
pub async fn replace(
    bot: &Bot,
    to: Destination,
    reply: &Reply,
    (step, shown): &(InteractionId, Vec<PostMessage>),
) -> Result<()> {
    let is_webhook = shown.iter().any(|it| it.is_webhook);
    let new = messages(&bot.layout, reply, is_webhook, shown.len());
    let (base, query) = if is_webhook {
        (
            webhook::find(&bot.api, bot.application, to.channel).await?,
            to.query(),
        )
    } else {
        (
            format!("/channels/{}", to.thread.unwrap_or(to.channel)),
            String::new(),
        )
    };
    for (at, old) in shown.iter().enumerate() {
        let path = format!("{base}/messages/{}{query}", old.id);
        let changed = match new.get(at) {
            Some(message) => bot.api.send(Method::PATCH, &path, &message.body, &[]).await,
            None => bot
                .api
                .send(Method::DELETE, &path, &serde_json::Value::Null, &[])
                .await
                .or_else(|error| {
                    if error.code() == Some(MESSAGE_GONE) {
                        Ok(json!({}))
                    } else {
                        Err(error)
                    }
                }),
        };
        changed?;
    }
    if new.len() < shown.len() {
        bot.engine.note_post(*step, &shown[..new.len()]).await;
    }
    Ok(())
}
