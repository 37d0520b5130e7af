//! Getting an answer to Discord within its three seconds, or by another way after them.

use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};

use super::{
    Bot,
    api::{Failure, Result},
    interaction::{Incoming, Source},
    layout,
    line::{Line, Stage},
    message::Message,
    webhook,
};
use crate::{
    engine::{Answer, Request},
    exchange::{self, BadFile},
    metrics::METRICS,
    table::{Caller, Refusal},
    views::{Placement, Reply},
};

const DEFER_AFTER: Duration = Duration::from_secs(2);
const BLOCKED_BY_AUTOMOD: u64 = 200_000;

pub async fn answer(bot: &Bot, Incoming { request, token, file, source, has_webhooks }: Incoming<'_>) {
    let _answering = bot.answering.token();
    let (mut line, caller) = (Line::new(bot, request.interaction, token), request.caller.clone());
    let Caller { user, home, .. } = caller;
    let mut work = std::pin::pin!(async move {
        match bot.door.enter(home, request.input.moves_a_file()).await {
            Some(pass) => (Some(pass), handle(bot, request, file).await),
            None => (None, Answer::too_busy(user)),
        }
    });
    let (_pass, answer) = match tokio::time::timeout(DEFER_AFTER, &mut work).await {
        Ok(done) => done,
        // Whether the reply is private is not known yet.
        Err(_) => {
            METRICS.deferrals.inc();
            let defer = async { if source.is_some() { line.hold().await } else { line.defer(true).await } };
            tokio::join!(work, defer).0
        }
    };
    // Boxed, so that the many requests that wait do not carry room for it.
    Box::pin(Delivery { line, caller, source, has_webhooks, saved: answer.saved, sent: 0 }.all(answer)).await;
}

/// An attached file is fetched at once, since its address expires, and outside any transaction.
async fn handle(bot: &Bot, mut request: Request, file: Option<(&str, usize)>) -> Answer {
    if let Some((url, size)) = file {
        let fetched =
            async {
                exchange::check_size(size)?;
                let bytes = Box::pin(bot.api.download(url, size)).await;
                exchange::decode(&bytes.or(Err(BadFile(
                    "it could not be fetched from Discord, so upload it again".to_owned(),
                )))?)
            };
        match fetched.await {
            Ok(text) => request.input.attach(text),
            Err(bad) => return Answer::refusal(request.caller.user, &Refusal::from(bad).text),
        }
    }
    bot.engine.handle(request).await
}

struct Delivery<'a> {
    line: Line<'a>,
    caller: Caller,
    source: Option<Source<'a>>,
    has_webhooks: bool,
    /// The table should hear of it, even if the interaction has expired.
    saved: bool,
    /// How many messages have been sent, or tried.
    sent: usize,
}

impl Delivery<'_> {
    async fn all(mut self, Answer { replies, spent, .. }: Answer) {
        let mut replies = replies.into_iter();
        let Some(first) = replies.next() else { return };
        let source = self.source.filter(|_| first.placement == Placement::Keep);
        // A menu sends nothing for the same entry again until its message has been edited.
        let resets_menu = source.is_some_and(|it| it.is_menu);
        let resets_now = resets_menu && first.form.is_none();
        if let Some(source) = source.filter(|_| resets_now) {
            let reset = self.line.update(source.with_spent(&spent).0).await;
            self.note("a menu could not be reset", reset);
        }
        self.first(first).await;
        for reply in replies {
            self.say(Message::all(self.line.bot, reply)).await;
        }
        // A courtesy: a spent button refuses anyway.
        if let Some(source) = source.filter(|it| !resets_now && it.can_be_edited(self.line.bot.application))
            && let (body, disabled) = source.with_spent(&spent)
            && (disabled > 0 || resets_menu)
        {
            let path = format!("/channels/{}/messages/{}", self.caller.channel, source.message.id);
            if let Err(error) = self.line.bot.api.send(Method::PATCH, &path, &body, &[]).await {
                tracing::debug!(%error, "cannot disable a spent button");
            }
        }
    }

    /// Only the first reply can be a form, a post under another name, or a change to the message that was pressed.
    async fn first(&mut self, mut reply: Reply) {
        if let Some(form) = &reply.form {
            let opened = match self.line.stage {
                Stage::Unanswered => self.line.open(&layout::modal(form)).await,
                _ => {
                    self.line.say(&Message::aside("I was too slow to open the form. Please try again.")).await
                }
            };
            return self.note("a form did not open", opened);
        }
        let (speaker, placement) = (reply.speaker.take(), reply.placement);
        let messages = Message::all(self.line.bot, reply);
        let is_done = match (messages.as_slice(), self.source, speaker) {
            ([message], Some(source), _) if placement != Placement::Keep => {
                let reworked = self.rework(source, placement, message.body.clone()).await;
                let is_done = reworked.is_ok();
                self.note("a post could not be changed", reworked);
                is_done
            }
            // After a press, clearing the deferral away would delete the message that was pressed.
            ([message], None, Some(speaker)) if self.has_webhooks && webhook::can_speak_as(&speaker) => {
                self.line.defer(true).await.ok();
                let spoken = webhook::speak(self.line.bot, &self.caller, &speaker, message).await;
                match &spoken {
                    Ok(()) => drop(self.line.delete_own().await),
                    Err(error) => tracing::debug!(code = error.code(), "cannot speak through a webhook"),
                }
                spoken.is_ok()
            }
            _ => false,
        };
        if !is_done {
            self.say(messages).await;
        }
    }

    async fn rework(&mut self, source: Source<'_>, placement: Placement, mut body: Value) -> Result<()> {
        if placement == Placement::Remove {
            self.line.hold().await?;
            return self.line.delete_own().await;
        } else if source.is_a_webhooks(self.line.bot.application) {
            webhook::drop_thumbnail(&mut body);
        }
        if body["components"].is_null() {
            body["components"] = json!([]);
        }
        self.line.update(body).await
    }

    async fn say(&mut self, messages: Vec<Message>) {
        for message in messages {
            self.sent += 1;
            if self.line.stage != Stage::Lost {
                let Err(error) = self.line.say(&message).await else { continue };
                tracing::warn!(%error, interaction = %self.line.id, "a reply was lost");
                self.apologise(&error).await;
            }
            METRICS.lost_replies.inc();
            if self.saved && !message.is_private() {
                message.post(self.line.bot, self.caller.channel, self.line.id, self.sent).await;
            }
        }
    }

    /// Discord may refuse a reply for what it holds, and still take another.
    async fn apologise(&mut self, failure: &Failure) {
        if failure.status() != Some(400) {
            self.line.stage = Stage::Lost;
            return;
        }
        let why = match failure.code() {
            Some(BLOCKED_BY_AUTOMOD) => "This server's AutoMod blocked my reply.",
            _ => "Discord would not take my reply.",
        };
        let state =
            if self.saved { "What you did is saved, so do not repeat it." } else { "Nothing was changed." };
        self.line.say(&Message::aside(&format!("{why} {state}"))).await.ok();
    }

    fn note(&self, what: &str, outcome: Result<()>) {
        if let Err(error) = outcome {
            tracing::warn!(%error, interaction = %self.line.id, "{what}");
        }
    }
}
