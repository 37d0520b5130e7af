//! This module passes the ordinary messages of recorded channels to the engine. It decides from
//! memory alone to drop any other message, so those cost no database access.

use std::{
    collections::{HashMap, HashSet},
    sync::{Mutex, MutexGuard, PoisonError},
};

use quick_cache::sync::Cache;
use serenity::all::{self as discord, Event, GuildChannel, Timestamp};

use super::{Bot, interaction, timers};
use crate::{
    campaign::{channels::ChannelKind, invocation::Invocation},
    commands::post::message::{Deleted, Envelope, Written},
    engine::{self, Input, Request},
    handler::Caller,
    ids::{self, ChannelId, Home, InteractionId, MessageId, ServerId, UserId},
    text::Prose,
};

const CHANNELS_REMEMBERED: usize = 20_000;
const DELETIONS_REMEMBERED: usize = 1000;

pub struct Recording {
    channels: Mutex<HashMap<Home, HashSet<ChannelId>>>,
    /// A message does not say whether its channel is a thread, so that is asked once and remembered.
    kinds: Cache<ChannelId, ChannelKind>,
    /// A deletion can arrive before the message itself, which must then not be kept.
    deleted: Cache<MessageId, ()>,
}

pub fn milliseconds(time: Timestamp) -> i64 {
    time.unix_timestamp() * 1000 + i64::from(time.millisecond())
}

/// Returns an id for the step that an edit or a deletion makes. The same edit always gets the same
/// id, so the engine ignores a repeat.
fn step_at(milliseconds: i64, message: MessageId) -> InteractionId {
    InteractionId(ids::snowflake(milliseconds) | message.0 & 0x3f_ffff)
}

impl Recording {
    pub fn new(recorded: Vec<(Home, ChannelId)>) -> Self {
        let recording = Self {
            channels: Mutex::default(),
            kinds: Cache::new(CHANNELS_REMEMBERED),
            deleted: Cache::new(DELETIONS_REMEMBERED),
        };
        recorded
            .into_iter()
            .for_each(|(home, channel)| recording.set(home, (channel, true)));
        recording
    }

    fn channels(&self) -> MutexGuard<'_, HashMap<Home, HashSet<ChannelId>>> {
        self.channels.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set(&self, home: Home, (channel, is_on): (ChannelId, bool)) {
        let mut all = self.channels();
        let recorded = all.entry(home).or_default();
        if is_on {
            recorded.insert(channel)
        } else {
            recorded.remove(&channel)
        };
        if recorded.is_empty() {
            all.remove(&home);
        }
    }

    pub fn note_channel(&self, channel: ChannelId, kind: ChannelKind) {
        self.kinds.insert(channel, kind);
    }

    /// Returns a caller with no user yet, if the channel or its parent is recorded.
    async fn caller(
        &self,
        bot: &Bot,
        server: Option<discord::GuildId>,
        channel: discord::ChannelId,
    ) -> Option<Caller> {
        let home = Home::Server(ServerId(server?.get()));
        let channel = ChannelId(channel.get());
        self.channels().get(&home)?;
        let ask = async {
            let details: discord::PartialChannel = serde_json::from_value(
                bot.api
                    .get(&format!("/channels/{channel}"))
                    .await
                    .or(Err(()))?,
            )
            .or(Err(()))?;
            Ok::<_, ()>(interaction::channel_kind(details.kind, details.parent_id))
        };
        let channel_kind = self
            .kinds
            .get_or_insert_async(&channel, ask)
            .await
            .unwrap_or_default();
        let caller = Caller {
            channel_kind,
            ..Caller::new(UserId::default(), home, channel, engine::unix_time())
        };
        let is_recorded = self
            .channels()
            .get(&home)
            .is_some_and(|it| it.contains(&channel) || it.contains(&caller.table_channel()));
        is_recorded.then_some(caller)
    }

    pub async fn on_event(&self, bot: &Bot, event: &Event) -> Option<()> {
        let (server, channel, id, author, text, written, edited) = match event {
            Event::MessageCreate(it) => {
                let it = &it.message;
                // Discord's own notices, such as that a thread was started, are not anyone's writing.
                Some(it.kind).filter(|kind| {
                    matches!(
                        kind,
                        discord::MessageType::Regular | discord::MessageType::InlineReply
                    )
                })?;
                (
                    it.guild_id,
                    it.channel_id,
                    it.id,
                    &it.author,
                    &it.content,
                    None,
                    None,
                )
            }
            Event::MessageUpdate(it) => (
                it.guild_id,
                it.channel_id,
                it.id,
                it.author.as_ref()?,
                it.content.as_ref()?,
                Some(it.timestamp?),
                it.edited_timestamp,
            ),
            Event::MessageDelete(it) => {
                return self
                    .forget(bot, it.guild_id, it.channel_id, &[it.message_id])
                    .await;
            }
            Event::MessageDeleteBulk(it) => {
                return self.forget(bot, it.guild_id, it.channel_id, &it.ids).await;
            }
            Event::ThreadCreate(it) => {
                let GuildChannel {
                    id,
                    kind,
                    parent_id,
                    ..
                } = it.thread;
                self.note_channel(
                    ChannelId(id.get()),
                    interaction::channel_kind(kind, parent_id),
                );
                return None;
            }
            _ => return None,
        };
        let user = Some(author)
            .filter(|it| !it.bot)
            .map(|it| UserId(it.id.get()))?;
        let caller = Caller {
            user,
            ..self.caller(bot, server, channel).await?
        };
        let message = MessageId(id.get());
        let edited = edited.map(milliseconds);
        let step = if written.is_some() {
            step_at(edited.unwrap_or(caller.now * 1000), message)
        } else {
            InteractionId(message.0)
        };
        let envelope = Envelope {
            author: Some(user),
            name: None,
            seconds: written.map_or(caller.now, |it| it.unix_timestamp()),
            edited: edited.unwrap_or(0),
        };
        if !self.deleted.contains_key(&message) {
            run(
                bot,
                step,
                caller,
                Written {
                    message,
                    text: Prose::new(text).ok(),
                    envelope,
                }
                .into(),
            )
            .await;
        }
        Some(())
    }

    async fn forget(
        &self,
        bot: &Bot,
        server: Option<discord::GuildId>,
        channel: discord::ChannelId,
        messages: &[discord::MessageId],
    ) -> Option<()> {
        let caller = self.caller(bot, server, channel).await?;
        for message in messages.iter().map(|it| MessageId(it.get())) {
            self.deleted.insert(message, ());
            let step = InteractionId::made_from(&format!("deleted/{message}"));
            run(bot, step, caller.clone(), Deleted { message }.into()).await;
        }
        Some(())
    }
}

async fn run(bot: &Bot, step: InteractionId, caller: Caller, invocation: Invocation) {
    let _answering = bot.answering.token();
    let Some(_pass) = bot.admission.enter(caller.home, false).await else {
        return tracing::warn!("too many commands are waiting, so a message was not recorded");
    };
    let channel = caller.channel;
    let mut answer = bot
        .engine
        .handle(Request::new(step, caller, Input::Internal(invocation)))
        .await;
    answer.replies.retain(|it| !it.is_private());
    timers::post(bot, channel, step, answer).await;
}
