//! The way back to one interaction, which takes one first response and then edits and follow-ups.

use reqwest::Method;
use serde_json::{Value, json};

use super::{
    Bot,
    api::{Failure, Result},
    layout::EPHEMERAL,
    message::{Message, id_of},
};
use crate::ids::{InteractionId, MessageId};

const MESSAGE: u8 = 4;
const DEFERRAL: u8 = 5;
const QUIET_UPDATE: u8 = 6;
const UPDATE: u8 = 7;
const CHOICES: u8 = 8;
const MODAL: u8 = 9;
const MESSAGE_GONE: u64 = 10008;
const ALREADY_ANSWERED: u64 = 40060;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Unanswered,
    /// A deferral waits to be filled, and has fixed who will see it.
    Thinking {
        is_private: bool,
    },
    /// The interaction's own message is the one that was pressed.
    OnSource,
    Answered,
    /// The first response never got there, so nothing else will.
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

    /// A refusal of what was said leaves room for other words. Any other failure ends the interaction.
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
            // Discord has counted an earlier try, which does not prove that it showed it. An edit makes sure.
            Err(Failure::Refused {
                code: ALREADY_ANSWERED,
                follows_a_doubt: true,
                ..
            }) if matches!(kind, MESSAGE | UPDATE) => {
                self.stage = Stage::Lost;
                json!({ "resource": { "message": self.edit_own(&Message::bare(data.clone())).await? } })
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

    async fn edit_own(&self, message: &Message) -> Result<Value> {
        self.through_webhook(Method::PATCH, "/messages/@original", message)
            .await
    }

    /// The deferral, or after [`Self::hold`] the message that was pressed.
    pub async fn delete_own(&mut self) -> Result<()> {
        self.stage = Stage::Answered;
        self.through_webhook(
            Method::DELETE,
            "/messages/@original",
            &Message::bare(Value::Null),
        )
        .await
        .map(drop)
    }

    /// The message that was pressed, whole. serenity drops what is in Components V2.
    pub async fn read_own(&self) -> Result<Value> {
        self.through_webhook(
            Method::GET,
            "/messages/@original",
            &Message::bare(Value::Null),
        )
        .await
    }

    /// Shows that the bot is thinking, unless something has been said already.
    pub async fn defer(&mut self, is_private: bool) -> Result<()> {
        if self.stage != Stage::Unanswered {
            return Ok(());
        }
        let flags = if is_private { EPHEMERAL } else { 0 };
        self.respond(
            DEFERRAL,
            &json!({ "flags": flags }),
            Stage::Thinking { is_private },
        )
        .await
    }

    /// Defers a press with no message, so that the one pressed can still be changed.
    pub async fn hold(&mut self) -> Result<()> {
        if self.stage != Stage::Unanswered {
            return Ok(());
        }
        self.respond(QUIET_UPDATE, &json!({}), Stage::OnSource)
            .await
    }

    /// Changes the message that was pressed. Through the interaction, that works for a private one or a webhook's too.
    pub async fn update(&mut self, body: Value) -> Result<()> {
        match self.stage {
            Stage::Unanswered => self.respond(UPDATE, &body, Stage::OnSource).await,
            _ => self.edit_own(&Message::bare(body)).await.map(drop),
        }
    }

    /// It can only be a first response.
    pub async fn open(&mut self, modal: &Value) -> Result<()> {
        self.respond(MODAL, modal, Stage::Answered).await
    }

    pub async fn offer_nothing(&mut self) -> Result<()> {
        self.respond(CHOICES, &json!({ "choices": [] }), Stage::Answered)
            .await
    }

    /// A new message. If its files are refused it goes without them, and says so. Returns a card's id.
    pub async fn say(&mut self, message: &Message) -> Result<Option<MessageId>> {
        if message.files.is_empty() {
            return self.say_as_it_is(message).await;
        }
        // Discord's three seconds would include the upload.
        self.defer(message.is_private()).await?;
        let failure = match self.say_as_it_is(message).await {
            Err(failure) => failure,
            sent => return sent,
        };
        tracing::warn!(error = %failure, interaction = %self.id, "an upload was refused");
        self.say_as_it_is(&message.without_files(&failure)).await
    }

    async fn say_as_it_is(&mut self, message: &Message) -> Result<Option<MessageId>> {
        match self.stage {
            Stage::Unanswered => {
                let query = if message.card.is_some() {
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
            Stage::Thinking { is_private } if is_private == message.is_private() => {
                let filled = self.edit_own(message).await?;
                self.stage = Stage::Answered;
                return Ok(id_of(&filled));
            }
            // Until the deferral is filled, a follow-up would take its place, and its audience.
            Stage::Thinking { .. } => {
                self.edit_own(&Message::aside("Done.")).await?;
                self.stage = Stage::Answered;
            }
            Stage::OnSource | Stage::Answered | Stage::Lost => {}
        }
        Ok(id_of(
            &self.through_webhook(Method::POST, "", message).await?,
        ))
    }
}
