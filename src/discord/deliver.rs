//! Getting an answer to Discord within its three seconds, or by another way after them.

use std::time::Duration;

use serde_json::{Value, json};
use serenity::all::{ChannelId, Http, InteractionId, MessageFlags};

use super::{
    Bot, layout,
    message::Message,
    retry::{code, patiently},
    webhook,
};
use crate::{
    engine::{Answer, Request},
    metrics::METRICS,
    table::Refusal,
    views::Placement,
};

const DEFER_AFTER: Duration = Duration::from_secs(2);
const MESSAGE: u8 = 4;
const DEFERRAL: u8 = 5;
const QUIET_UPDATE: u8 = 6;
const UPDATE: u8 = 7;
const MODAL: u8 = 9;
const ALREADY_ANSWERED: isize = 40060;

/// The way back to one interaction.
#[derive(Clone, Copy)]
pub struct Recipient<'a> {
    pub http: &'a Http,
    /// For the channel and its webhooks.
    pub api: &'a Http,
    pub id: InteractionId,
    pub token: &'a str,
    pub channel: ChannelId,
    /// The message whose button was pressed.
    pub source: Option<&'a serenity::all::Message>,
    /// False where only the user has the app, so the channel is out of the bot's reach.
    pub is_present: bool,
    /// The bot has Manage Webhooks here.
    pub has_webhooks: bool,
}

pub async fn answer(
    bot: &Bot,
    recipient: Recipient<'_>,
    request: impl Future<Output = Result<Request, Refusal>>,
) {
    let _answering = bot.answering.token();
    let mut work = std::pin::pin!(async {
        match request.await {
            Ok(request) => (request.caller.parent, bot.engine.handle(request).await),
            Err(refusal) => (None, Answer::refusal(Default::default(), &refusal.text)),
        }
    });
    let ((parent, answer), deferred) = match tokio::time::timeout(DEFER_AFTER, &mut work).await {
        Ok(answer) => (answer, false),
        // A deferral fixes whether the reply is private, and that is not known yet.
        Err(_) => {
            METRICS.deferrals.inc();
            tokio::join!(work, recipient.defer())
        }
    };
    let Some(first) = answer.replies.first() else { return };
    let messages: Vec<Message> = answer.replies.iter().flat_map(Message::all).collect();
    match (&first.form, &first.speaker, messages.as_slice()) {
        (Some(form), ..) => recipient.open(layout::modal(form), deferred).await,
        // After a press, clearing the deferral away would delete the message that was pressed.
        (_, Some(speaker), [message])
            if recipient.has_webhooks && recipient.source.is_none() && webhook::can_speak_as(speaker) =>
        {
            let deferred = deferred || recipient.defer().await;
            match webhook::speak(
                recipient.api,
                recipient.channel,
                parent.map(|it| ChannelId::new(it.0)),
                speaker,
                message,
            )
            .await
            {
                Ok(()) => drop(recipient.http.delete_original_interaction_response(recipient.token).await),
                Err(error) => {
                    tracing::debug!(code = code(&error), "cannot speak through a webhook");
                    recipient.send(messages, answer.saved, deferred).await;
                }
            }
        }
        (.., [message]) if first.placement != Placement::Keep && recipient.source.is_some() => {
            return recipient.rework(first.placement, message, deferred).await;
        }
        _ => recipient.send(messages, answer.saved, deferred).await,
    }
    recipient.disable_spent(&answer.spent).await;
}

fn remark(text: &str) -> Message {
    Message::bare(json!({ "content": text, "allowed_mentions": { "parse": [] } }))
}

impl Recipient<'_> {
    async fn respond(self, kind: u8, message: &Message) -> serenity::Result<()> {
        let response = json!({ "type": kind, "data": message.body });
        match patiently(|| {
            self.http.create_interaction_response(self.id, self.token, &response, message.files.clone())
        })
        .await
        {
            // An earlier try got through, and only its receipt was lost.
            Err(error) if code(&error) == Some(ALREADY_ANSWERED) => Ok(()),
            result => result,
        }
    }

    async fn edit_deferral(self, message: &Message) -> serenity::Result<()> {
        let mut body = message.body.clone();
        body.as_object_mut().map(|body| body.remove("flags"));
        patiently(|| self.http.edit_original_interaction_response(self.token, &body, message.files.clone()))
            .await
    }

    async fn follow_up(self, message: &Message) -> serenity::Result<()> {
        patiently(|| self.http.create_followup_message(self.token, &message.body, message.files.clone()))
            .await
    }

    /// A press is deferred with no message, so that the one pressed can still be changed.
    async fn defer(self) -> bool {
        let (kind, body) = match self.source {
            Some(_) => (QUIET_UPDATE, json!({})),
            None => (DEFERRAL, json!({ "flags": layout::EPHEMERAL })),
        };
        self.respond(kind, &Message::bare(body)).await.is_ok()
    }

    /// An interaction's reply counts as a webhook's too, but that webhook has the application's id.
    fn source_is_a_webhooks(self) -> bool {
        let webhook = self.source.and_then(|source| source.webhook_id);
        webhook.is_some_and(|id| self.http.application_id().is_none_or(|ours| ours.get() != id.get()))
    }

    /// Changes or removes the message that was pressed. Through the interaction, that works for a webhook's too.
    async fn rework(self, placement: Placement, message: &Message, deferred: bool) {
        let mut body = message.body.clone();
        body["components"] = body["components"].as_array().cloned().unwrap_or_default().into();
        if self.source_is_a_webhooks() {
            webhook::drop_thumbnail(&mut body);
        }
        let reworked = match placement {
            Placement::Remove => {
                if !deferred {
                    self.defer().await;
                }
                patiently(|| self.http.delete_original_interaction_response(self.token)).await
            }
            _ if deferred => self.edit_deferral(&Message::bare(body)).await,
            _ => self.respond(UPDATE, &Message::bare(body)).await,
        };

        if let Err(error) = reworked {
            tracing::warn!(%error, interaction = %self.id, "a post could not be changed");
        }
    }

    /// A form can only be a first response.
    async fn open(self, modal: Value, deferred: bool) {
        let mut apology = remark("I was too slow to open the form. Please try again.");
        apology.body["flags"] = layout::EPHEMERAL.into();
        let opened = match (deferred, self.source) {
            (false, _) => self.respond(MODAL, &Message::bare(modal)).await,
            (true, Some(_)) => self.follow_up(&apology).await,
            (true, None) => self.edit_deferral(&apology).await,
        };
        if let Err(error) = opened {
            tracing::warn!(%error, interaction = %self.id, "a form did not open");
        }
    }

    async fn send(self, messages: Vec<Message>, saved: bool, deferred: bool) {
        let mut open = true;
        for (at, message) in messages.into_iter().enumerate() {
            let sent = match (at, deferred) {
                _ if !open => Ok(()),
                (0, false) => self.respond(MESSAGE, &message).await,
                (0, true) if self.source.is_some() => self.follow_up(&message).await,
                (0, true) if message.is_private() => self.edit_deferral(&message).await,
                // Until the deferral is filled, a follow-up would take its place, and be private too.
                (0, true) => match self.edit_deferral(&remark("Done.")).await {
                    Ok(()) => self.follow_up(&message).await,
                    failed => failed,
                },
                _ => self.follow_up(&message).await,
            };
            if let Err(error) = sent {
                tracing::warn!(%error, code = code(&error), interaction = %self.id, "a reply was lost");
                METRICS.lost_replies.inc();
                open = false;
            }
            // The table should hear of what was saved, even if the interaction has expired.
            if !open && saved && !message.is_private() {
                message.post(self.api, self.channel, format!("{}-{at}", self.id)).await;
            }
        }
    }

    /// A courtesy: a spent button refuses anyway, so nothing is lost if the message cannot be edited.
    async fn disable_spent(self, spent: &[String]) {
        let editable = |source: &&serenity::all::Message| {
            !source.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL))
        };
        let within_reach = self.is_present && !self.source_is_a_webhooks();
        let Some(source) = self.source.filter(editable).filter(|_| within_reach) else { return };
        let is_spent = |id: &Value| spent.iter().any(|spent| id == spent);
        let is_used_up = |control: &&mut Value| match control["options"].as_array() {
            Some(entries) => entries.iter().all(|entry| is_spent(&entry["value"])),
            None => is_spent(&control["custom_id"]),
        };
        let mut rows = json!(source.components);
        let controls = rows
            .as_array_mut()
            .into_iter()
            .flatten()
            .filter_map(|row| row["components"].as_array_mut())
            .flatten();
        let disabled = controls.filter(is_used_up).map(|control| control["disabled"] = true.into()).count();
        let edit = json!({ "components": rows, "allowed_mentions": { "parse": [] } });
        if disabled > 0
            && let Err(error) = self.api.edit_message(self.channel, source.id, &edit, Vec::new()).await
        {
            tracing::debug!(%error, "cannot disable a spent button");
        }
    }
}
