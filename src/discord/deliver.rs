//! Getting an answer to Discord within its three seconds, or by another way after them.

use std::time::Duration;

use serde_json::{Value, json};
use serenity::{
    all::{ChannelId, Http, InteractionId, Message, MessageFlags},
    http::HttpError,
};

use super::{Bot, layout};
use crate::engine::{Answer, Request};

const DEFER_AFTER: Duration = Duration::from_secs(2);
const RETRY_AFTER: [Duration; 2] = [Duration::from_millis(250), Duration::from_millis(1000)];
const MESSAGE: u8 = 4;
const DEFERRAL: u8 = 5;
const ALREADY_ANSWERED: isize = 40060;

/// The way back to one interaction.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub http: &'a Http,
    pub id: InteractionId,
    pub token: &'a str,
    pub channel: ChannelId,
    /// The message whose button was pressed.
    pub source: Option<&'a Message>,
}

pub fn status(error: &serenity::Error) -> Option<u16> {
    match error {
        serenity::Error::Http(error) => error.status_code().map(|status| status.as_u16()),
        _ => None,
    }
}

fn code(error: &serenity::Error) -> Option<isize> {
    match error {
        serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) => Some(response.error.code),
        _ => None,
    }
}

/// Tries again after a fault that may pass. A refusal is final: too many of those get the host banned.
async fn patiently<T, F: Future<Output = serenity::Result<T>>>(send: impl Fn() -> F) -> serenity::Result<()> {
    let mut pauses = RETRY_AFTER.into_iter();
    loop {
        let Err(error) = send().await else { return Ok(()) };
        let may_pass = matches!(error, serenity::Error::Http(_))
            && status(&error).is_none_or(|status| status == 429 || status >= 500);
        match pauses.next() {
            Some(pause) if may_pass => tokio::time::sleep(pause).await,
            _ => return Err(error),
        }
    }
}

fn is_private(message: &Value) -> bool {
    message["flags"].as_u64().is_some_and(|flags| flags & layout::EPHEMERAL != 0)
}

pub async fn answer(bot: &Bot, line: Line<'_>, request: Request) {
    let _answering = bot.answering.token();
    let mut work = std::pin::pin!(bot.engine.handle(request));
    let (answer, deferred) = match tokio::time::timeout(DEFER_AFTER, &mut work).await {
        Ok(answer) => (answer, false),
        // A deferral fixes whether the reply is private, and that is not known yet.
        Err(_) => {
            let deferral = json!({ "flags": layout::EPHEMERAL });
            let (answer, deferred) = tokio::join!(work, line.respond(DEFERRAL, &deferral));
            (answer, deferred.is_ok())
        }
    };
    line.send(&answer, deferred).await;
    line.disable_spent(&answer.spent).await;
}

impl Line<'_> {
    async fn respond(self, kind: u8, data: &Value) -> serenity::Result<()> {
        let response = json!({ "type": kind, "data": data });
        match patiently(|| self.http.create_interaction_response(self.id, self.token, &response, Vec::new()))
            .await
        {
            // An earlier try got through, and only its receipt was lost.
            Err(error) if code(&error) == Some(ALREADY_ANSWERED) => Ok(()),
            result => result,
        }
    }

    async fn edit_deferral(self, message: &Value) -> serenity::Result<()> {
        let mut message = message.clone();
        message.as_object_mut().map(|message| message.remove("flags"));
        patiently(|| self.http.edit_original_interaction_response(self.token, &message, Vec::new())).await
    }

    async fn send(self, answer: &Answer, deferred: bool) {
        let mut open = true;
        for (at, message) in answer.replies.iter().flat_map(layout::messages).enumerate() {
            let follow_up =
                || patiently(|| self.http.create_followup_message(self.token, &message, Vec::new()));
            let sent = match (at, deferred) {
                _ if !open => Ok(()),
                (0, false) => self.respond(MESSAGE, &message).await,
                (0, true) if is_private(&message) => self.edit_deferral(&message).await,
                // Until the deferral is filled, a follow-up would take its place, and be private too.
                (0, true) => match self
                    .edit_deferral(&json!({ "content": "Done.", "allowed_mentions": { "parse": [] } }))
                    .await
                {
                    Ok(()) => follow_up().await,
                    failed => failed,
                },
                _ => follow_up().await,
            };
            if let Err(error) = sent {
                tracing::warn!(%error, code = code(&error), interaction = %self.id, "a reply was lost");
                open = false;
            }
            if !open && answer.saved && !is_private(&message) {
                self.post(message.clone(), at).await;
            }
        }
    }

    /// The table should hear of what was saved, even if the interaction has expired.
    async fn post(self, mut message: Value, at: usize) {
        message["nonce"] = format!("{}-{at}", self.id).into();
        message["enforce_nonce"] = true.into();
        if let Err(error) = patiently(|| self.http.send_message(self.channel, Vec::new(), &message)).await {
            let channel = self.channel;
            match code(&error) {
                Some(50001 | 50013) => {
                    tracing::warn!(%channel, "cannot post: it takes View Channel, Send Messages (in Threads too) and Embed Links")
                }
                _ => tracing::warn!(%error, %channel, "cannot post a lost reply to its channel"),
            }
        }
    }

    /// A courtesy: a spent button refuses anyway, so nothing is lost if the message cannot be edited.
    async fn disable_spent(self, spent: &[String]) {
        let editable =
            |message: &&Message| !message.flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL));
        let Some(source) = self.source.filter(editable) else { return };
        let mut rows = json!(source.components);
        let controls = rows
            .as_array_mut()
            .into_iter()
            .flatten()
            .filter_map(|row| row["components"].as_array_mut())
            .flatten();
        let mut changed = false;
        for control in controls.filter(|control| {
            spent.iter().any(|id| {
                control["custom_id"] == *id || control["options"][0]["value"] == *id && spent.len() > 1
            })
        }) {
            control["disabled"] = true.into();
            changed = true;
        }
        let edit = json!({ "components": rows, "allowed_mentions": { "parse": [] } });
        if changed
            && let Err(error) = self.http.edit_message(self.channel, source.id, &edit, Vec::new()).await
        {
            tracing::debug!(%error, "cannot disable a spent button");
        }
    }
}
