//! This module stands in for Discord's messages at the terminal, so that ordinary messages and the
//! Apps menu can be tried there.

use super::{LineError, TerminalSession, name};
use crate::{
    campaign::{invocation::Invocation, post::PostMessage},
    card::{Reply, refusal::Refusal, text},
    commands::{
        CATALOG,
        post::message::{Add, Deleted, Envelope, Written},
    },
    engine::Input,
    handler::declare::AppsMenu,
    ids::{ChannelId, InteractionId, MessageId},
    parse::value::Value,
    text::{Prose, names::fold, series},
};

pub struct ShownMessage {
    id: MessageId,
    channel: ChannelId,
    text: Option<Prose>,
    envelope: Envelope,
}

impl TerminalSession<'_> {
    pub(super) async fn note_posts(&mut self, step: InteractionId, replies: &[Reply]) {
        for posting in replies.iter().filter_map(|it| it.route.post.as_ref()) {
            let id = MessageId(posting.replaces.as_ref().map_or(step, |it| it.0).0);
            self.messages.retain(|it| it.id != id);
            self.messages.push(ShownMessage {
                id,
                channel: self.caller.channel,
                text: posting.text.clone(),
                envelope: Envelope::default(),
            });
            self.engine
                .note_post(
                    InteractionId(id.0),
                    &[PostMessage {
                        id,
                        is_webhook: true,
                    }],
                )
                .await;
        }
    }

    /// Runs a command that a message causes. As on Discord, its refusal is not shown.
    async fn pass_on(&mut self, invocation: Invocation) -> Result<String, LineError> {
        let request = self.request(Input::Internal(invocation));
        self.last_interaction = request.interaction.0;
        let replies = self.engine.handle(request).await.replies;
        Ok(self.show(
            self.caller.channel,
            replies.into_iter().filter(|it| !it.is_private()).collect(),
        ))
    }

    pub(super) async fn write(&mut self, typed: &str) -> Result<String, LineError> {
        let text = Some(Prose::read(typed)?);
        let message = MessageId(rand::random::<u64>() >> 1);
        let envelope = Envelope {
            author: Some(self.caller.user),
            seconds: self.caller().now,
            ..Envelope::default()
        };
        self.messages.push(ShownMessage {
            id: message,
            channel: self.caller.channel,
            text: text.clone(),
            envelope: envelope.clone(),
        });
        self.pass_on(
            Written {
                message,
                text,
                envelope,
            }
            .into(),
        )
        .await
    }

    /// Edits the current user's last ordinary message in this channel, or with no text deletes it.
    pub(super) async fn rewrite(&mut self, typed: Option<&str>) -> Result<String, LineError> {
        let text = typed.map(Prose::read).transpose()?;
        let own = self.messages.iter_mut().rfind(|it| {
            it.channel == self.caller.channel
                && it.envelope.author == Some(self.caller.user)
                && it.text.is_some()
        });
        let own = own
            .ok_or_else(|| Refusal::new(text!("You have no message here. `:write` sends one.")))?;
        own.text = text.clone();
        own.envelope.edited += 1;
        let invocation = match text {
            Some(_) => Written {
                message: own.id,
                text,
                envelope: own.envelope.clone(),
            }
            .into(),
            None => Deleted { message: own.id }.into(),
        };
        self.pass_on(invocation).await
    }

    pub(super) async fn use_apps_menu(&mut self, typed: &str) -> Result<String, LineError> {
        let (wanted, target) = typed.split_once("on:").unwrap_or((typed, ""));
        let label = |menu| {
            let (AppsMenu::Message(label) | AppsMenu::User(label)) = menu;
            label
        };
        let found = CATALOG
            .in_menus()
            .find(|it| !wanted.is_empty() && fold(label(it.0)).starts_with(&fold(wanted)));
        let (menu, command) = found.ok_or_else(|| {
            Refusal::new(text!(
                "The Apps menu has {}.",
                series(CATALOG.in_menus().map(|it| label(it.0)), "and")
            ))
        })?;
        let mut invocation = Invocation {
            command: command.name.to_owned(),
            ..Invocation::default()
        };
        if let AppsMenu::User(_) = menu {
            invocation.args.insert(
                "user".to_owned(),
                self.id_for(name(target, ":apps Sheet on:sam")?)
                    .await?
                    .to_string(),
            );
        } else {
            let is_meant = |it: &&ShownMessage| {
                it.channel == self.caller.channel
                    && it
                        .text
                        .as_ref()
                        .is_some_and(|it| it.as_str().contains(target.trim()))
            };
            let it = self.messages.iter().rfind(is_meant).ok_or_else(|| {
                Refusal::new(text!(
                    "No such message has been sent here. `/say` and `:write` send one."
                ))
            })?;
            invocation
                .args
                .insert("message".to_owned(), it.id.to_string());
            if Add::COMMAND.is_called_by(&invocation) {
                invocation = Add {
                    message: it.id,
                    text: it.text.clone(),
                    envelope: it.envelope.clone(),
                }
                .into();
            }
        }
        Ok(self.send(self.request(Input::Internal(invocation))).await)
    }
}
