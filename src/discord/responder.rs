//! This module sends the responses to one interaction. Discord accepts one first response, and
//! after that only edits and follow-up messages.

use reqwest::Method;
use serde_json::{Value, json};

use super::{
    Bot,
    api::{Failure, Result},
    layout::EPHEMERAL,
    message::{Message, id_of},
};
use crate::ids::{InteractionId, MessageId};

/// These constants are Discord's interaction callback types.
const MESSAGE: u8 = 4;
const DEFERRAL: u8 = 5;
const DEFERRED_UPDATE: u8 = 6;
const UPDATE: u8 = 7;
const CHOICES: u8 = 8;
const MODAL: u8 = 9;
const MESSAGE_GONE: u64 = 10008;
const ALREADY_ANSWERED: u64 = 40060;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Unanswered,
    /// The response has been deferred. Its placeholder has yet to be filled in, and whether it is
    /// private can no longer change.
    Deferred {
        is_private: bool,
    },
    /// The first response was an update, so `@original` refers to the message that was pressed.
    OnSource,
    Answered,
    /// The first response never reached Discord, so no later response can.
    Lost,
}

pub struct Responder<'a> {
    pub bot: &'a Bot,
    pub id: InteractionId,
    token: &'a str,
    pub stage: Stage,
}

impl<'a> Responder<'a> {
    pub fn new(bot: &'a Bot, id: InteractionId, token: &'a str) -> Self {
        Self {
            bot,
            id,
            token,
            stage: Stage::Unanswered,
        }
    }

    /// Sends the first response. If Discord rejects only its content, another first response can be
    /// tried. Any other failure ends the interaction.
    async fn respond(&mut self, kind: u8, data: &Value, then: Stage) -> Result<()> {
        self.call_back(kind, data, then, "").await.map(drop)
    }

    async fn call_back(
        &mut self,
        kind: u8,
        data: &Value,
        then: Stage,
        query: &str,
    ) -> Result<Value> {
        let path = format!("/interactions/{}/{}/callback{query}", self.id, self.token);
        let receipt = match self
            .bot
            .api
            .send(
                Method::POST,
                &path,
                &json!({ "type": kind, "data": data }),
                &[],
            )
            .await
        {
            // Discord has counted an earlier attempt, but may not have shown it. An edit makes sure
            // that the message appears.
            Err(Failure::Refused {
                code: ALREADY_ANSWERED,
                may_be_repeat: true,
                ..
            }) if matches!(kind, MESSAGE | UPDATE) => {
                self.stage = Stage::Lost;
                json!({ "resource": { "message": self.edit_original(&Message::bare(data.clone())).await? } })
            }
            Err(failure) if failure.code() == Some(ALREADY_ANSWERED) => Value::Null,
            Err(failure) => {
                self.stage =
                    if failure.status() == Some(400) || failure.code() == Some(MESSAGE_GONE) {
                        Stage::Unanswered
                    } else {
                        Stage::Lost
                    };
                return Err(failure);
            }
            Ok(receipt) => receipt,
        };
        self.stage = then;
        Ok(receipt)
    }

    async fn through_webhook(
        &self,
        method: Method,
        item: &str,
        message: &Message,
    ) -> Result<Value> {
        let path = format!("/webhooks/{}/{}{item}", self.bot.application, self.token);
        self.bot
            .api
            .send(method, &path, &message.body, &message.files)
            .await
    }

    async fn edit_original(&self, message: &Message) -> Result<Value> {
        self.through_webhook(Method::PATCH, "/messages/@original", message)
            .await
    }

    /// Deletes the deferral's placeholder or, after [`Self::defer_update`], the message that was
    /// pressed.
    pub async fn delete_original(&mut self) -> Result<()> {
        self.stage = Stage::Answered;
        self.through_webhook(
            Method::DELETE,
            "/messages/@original",
            &Message::bare(Value::Null),
        )
        .await
        .map(drop)
    }

    /// Fetches the message that was pressed as raw JSON, because serenity drops Components V2.
    pub async fn read_original(&self) -> Result<Value> {
        self.through_webhook(
            Method::GET,
            "/messages/@original",
            &Message::bare(Value::Null),
        )
        .await
    }

    /// Shows that the bot is thinking, unless the interaction already has a response.
    pub async fn defer(&mut self, is_private: bool) -> Result<()> {
        if self.stage != Stage::Unanswered {
            return Ok(());
        }
        let flags = if is_private { EPHEMERAL } else { 0 };
        self.respond(
            DEFERRAL,
            &json!({ "flags": flags }),
            Stage::Deferred { is_private },
        )
        .await
    }

    /// Defers a press without posting a message, so that the pressed message can still be changed.
    pub async fn defer_update(&mut self) -> Result<()> {
        if self.stage != Stage::Unanswered {
            return Ok(());
        }
        self.respond(DEFERRED_UPDATE, &json!({}), Stage::OnSource)
            .await
    }

    /// Changes the message that was pressed. Going through the interaction makes this work for
    /// private messages and webhook messages too.
    pub async fn update(&mut self, body: Value) -> Result<()> {
        match self.stage {
            Stage::Unanswered => self.respond(UPDATE, &body, Stage::OnSource).await,
            _ => self.edit_original(&Message::bare(body)).await.map(drop),
        }
    }

    /// Opens a form. Discord allows this only as the first response.
    pub async fn open_form(&mut self, modal: &Value) -> Result<()> {
        self.respond(MODAL, modal, Stage::Answered).await
    }

    pub async fn suggest_nothing(&mut self) -> Result<()> {
        self.respond(CHOICES, &json!({ "choices": [] }), Stage::Answered)
            .await
    }

    /// Sends a new message. If its files are refused, it is sent again with a note in their place.
    /// For a card or a post, the message's id is returned.
    pub async fn send(&mut self, message: &Message) -> Result<Option<MessageId>> {
        if message.files.is_empty() {
            return self.send_unchanged(message).await;
        }
        // Deferring first keeps the upload from counting against Discord's three-second limit.
        self.defer(message.is_private()).await?;
        let failure = match self.send_unchanged(message).await {
            Err(failure) => failure,
            sent => return sent,
        };
        tracing::warn!(error = %failure, interaction = %self.id, "an upload was refused");
        self.send_unchanged(&message.without_files(&failure)).await
    }

    async fn send_unchanged(&mut self, message: &Message) -> Result<Option<MessageId>> {
        match self.stage {
            Stage::Unanswered => {
                let query = if message.card.is_some() || message.is_a_post {
                    "?with_response=true"
                } else {
                    ""
                };
                return Ok(id_of(
                    &self
                        .call_back(MESSAGE, &message.body, Stage::Answered, query)
                        .await?["resource"]["message"],
                ));
            }
            Stage::Deferred { is_private } if is_private == message.is_private() => {
                let filled = self.edit_original(message).await?;
                self.stage = Stage::Answered;
                return Ok(id_of(&filled));
            }
            // The placeholder has the wrong audience. It must be filled in first, or the follow-up
            // would replace it and inherit that audience.
            Stage::Deferred { .. } => {
                self.edit_original(&Message::notice("Done.")).await?;
                self.stage = Stage::Answered;
            }
            Stage::OnSource | Stage::Answered | Stage::Lost => {}
        }
        Ok(id_of(
            &self.through_webhook(Method::POST, "", message).await?,
        ))
    }
}
