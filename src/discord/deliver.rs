//! This module passes an interaction to the engine and delivers the answer. Discord requires a
//! response within three seconds, so a slow answer is deferred. If the interaction can no longer be
//! answered, the public replies of a saved step are posted to the channel instead.

use std::time::Duration;

use serde_json::json;
use serenity::all::Attachment;

use super::{
    Bot,
    api::{BLOCKED_BY_AUTOMOD, Failure, Result},
    cards::ChannelCards,
    controls,
    interaction::{Incoming, SourceMessage},
    message::Message,
    posts,
    responder::{Responder, Stage},
    webhook::{self, Destination},
};
use crate::{
    campaign::post::PostMessage,
    card::{self, Form, Placement, Reply, refusal::Refusal},
    engine::{Answer, Request},
    exchange::{self, BadFile},
    handler::Caller,
    ids::{Home, MessageId},
    metrics::METRICS,
    views,
};

const DEFER_AFTER: Duration = Duration::from_secs(2);

pub async fn answer(
    bot: &Bot,
    Incoming {
        mut request,
        token,
        file,
        source,
        can_use_webhooks: has_webhooks,
        is_user_install: is_a_guest,
    }: Incoming<'_>,
) {
    let _answering = bot.answering.token();
    let mut line = Responder::new(bot, request.interaction, token);
    let recording = bot
        .recording
        .as_ref()
        .filter(|_| matches!(request.caller.home, Home::Server(_)));
    request.caller.reads_messages = recording.is_some();
    let caller = request.caller.clone();
    recording.inspect(|it| it.note_channel(caller.channel, caller.channel_kind));
    let Caller { user, home, .. } = caller;
    let mut work = std::pin::pin!(async move {
        match bot
            .admission
            .enter(home, request.input.transfers_file())
            .await
        {
            Some(pass) => (Some(pass), handle(bot, request, file).await),
            None => (None, Answer::too_busy(user)),
        }
    });
    let (_pass, answer) = match tokio::time::timeout(DEFER_AFTER, &mut work).await {
        Ok(done) => done,
        // The answer is slow, so the response is deferred. A command is deferred privately, because
        // its reply may turn out to be private.
        Err(_) => {
            METRICS.deferrals.inc();
            let defer = async {
                if source.is_some() {
                    line.defer_update().await
                } else {
                    line.defer(true).await
                }
            };
            tokio::join!(work, defer).0
        }
    };
    recording
        .zip(answer.recording)
        .inspect(|(it, change)| it.set(home, *change));
    let cards = ChannelCards {
        bot,
        campaign: answer.campaign,
        channel: caller.channel,
        user_token: is_a_guest.then_some(token),
    };
    // The delivery's large future is boxed, so that waiting requests use little memory.
    Box::pin(
        Delivery {
            responder: line,
            caller,
            cards,
            source,
            has_webhooks,
            saved: answer.saved,
            sent: 0,
        }
        .deliver(answer),
    )
    .await;
}

/// Downloads any attached file, and passes the request to the engine. The download comes first
/// because the file's address expires, and so that no transaction waits for it.
async fn handle(bot: &Bot, mut request: Request, file: Option<&Attachment>) -> Answer {
    if let Some(file) = file.filter(|_| {
        request
            .input
            .name_picture(file.map_or("", |it| &it.filename))
    }) {
        let bytes = match file.size as usize {
            size @ ..=exchange::LARGEST_FILE => {
                Box::pin(bot.api.download(&file.url, size)).await.ok()
            }
            _ => None,
        };
        match bytes {
            Some(bytes) => {
                request.picture = Some(card::Attachment {
                    name: file.filename.clone(),
                    bytes: bytes.into(),
                    alt_text: None,
                })
            }
            // The command refuses this name, and hands the post back.
            None => {
                _ = request
                    .input
                    .name_picture("a file over 10 MiB, or one that Discord would not give me")
            }
        }
    } else if let Some(Attachment {
        url,
        size,
        filename,
        ..
    }) = file
    {
        let size = *size as usize;
        request.file_name = Some(filename.clone());
        let fetched = async {
            exchange::check_name(filename)?;
            exchange::check_size(size)?;
            let bytes = Box::pin(bot.api.download(url, size)).await;
            let lost =
                || BadFile("it could not be fetched from Discord, so upload it again".to_owned());
            let bytes = bytes.map_err(|_| lost())?;
            tokio::task::spawn_blocking(move || exchange::decode(&bytes))
                .await
                .map_err(|_| lost())?
        };
        match fetched.await {
            Ok(text) => request.input.attach(text),
            Err(bad) => return Answer::refusal(request.caller.user, &Refusal::from(bad).text),
        }
    }
    bot.engine.handle(request).await
}

struct Delivery<'a> {
    responder: Responder<'a>,
    caller: Caller,
    cards: ChannelCards<'a>,
    /// This is the message whose control was pressed, if any.
    source: Option<SourceMessage>,
    has_webhooks: bool,
    /// The step was saved, so the table should be told even if the interaction has expired.
    saved: bool,
    /// This counts the messages sent so far, including failed attempts.
    sent: usize,
}

impl Delivery<'_> {
    async fn deliver(
        mut self,
        Answer {
            replies,
            closed,
            elsewhere,
            spent,
            answers_question: is_last_word,
            is_anonymous: is_unsigned,
            ..
        }: Answer,
    ) {
        let mut replies = replies.into_iter();
        let Some(first) = replies.next() else { return };
        let mut endings = Vec::new();
        for ending in closed {
            endings.push((
                self.cards.take_message(ending.1.route.live_card).await,
                ending,
            ));
        }
        let earlier = self.cards.take_message(first.route.live_card).await;
        let mut has_spent_controls = false;
        if let Some(form) = &first.card.form {
            self.open_form(form).await;
        } else if !self.replace_source(&first, earlier).await {
            if let Some(source) = self.source {
                let over = endings
                    .iter()
                    .position(|(message, _)| *message == Some(source.id));
                let ending = over.and_then(|at| {
                    Message::from_reply(&self.responder.bot.layout, endings.remove(at).1.1).pop()
                });
                has_spent_controls =
                    ending.is_none() && !spent.is_empty() && earlier != Some(source.id);
                let answered = match ending {
                    Some(ending) => self.responder.update(ending.as_an_edit()).await,
                    None if has_spent_controls => self.responder.defer_update().await,
                    // Discord does not report the same menu entry again until the menu's message
                    // has been edited, so an empty edit is sent.
                    None if source.is_menu => {
                        self.responder
                            .update(json!({ "allowed_mentions": { "parse": [] } }))
                            .await
                    }
                    None => Ok(()),
                };
                self.log_failure("a card could not be changed", answered);
            }
            if first.route.post.is_some() {
                self.show_post(first).await;
            } else {
                self.send_reply(first, earlier).await;
            }
        }
        for reply in replies {
            if is_unsigned && !reply.is_private() {
                self.post_anonymously(reply).await;
                continue;
            }
            let earlier = self.cards.take_message(reply.route.live_card).await;
            self.send_reply(reply, earlier).await;
        }
        Message::post_elsewhere(self.responder.bot, self.responder.id, elsewhere).await;
        for (message, ending) in endings {
            self.cards.close(ending, message).await;
        }
        if has_spent_controls && self.responder.stage == Stage::OnSource {
            let is_done_with = is_last_word && self.source.is_some_and(|it| it.is_private);
            let tidied = if is_done_with {
                self.responder.delete_original().await
            } else {
                self.remove_spent(&spent).await
            };
            self.log_failure("a spent button could not be removed", tidied);
        }
    }

    /// Posts a reply as the bot's own message, which does not show who the caller was.
    async fn post_anonymously(&mut self, reply: Reply) {
        for message in Message::from_reply(&self.responder.bot.layout, reply) {
            self.sent += 1;
            let posted = message
                .post(
                    self.responder.bot,
                    self.caller.channel,
                    self.responder.id,
                    self.sent,
                )
                .await;
            // If the bot was already known to be unable to post here, the answer has told the
            // caller so.
            if posted.is_none() && self.caller.cannot_post.is_none() {
                self.responder
                    .send(&Message::notice(views::table::safety::CANNOT_POST))
                    .await
                    .ok();
            }
        }
    }

    async fn open_form(&mut self, form: &Form) {
        let opened = match self.responder.stage {
            Stage::Unanswered => {
                self.responder
                    .open_form(&controls::modal(form, self.cards.user_token.is_some()))
                    .await
            }
            _ => self
                .responder
                .send(&Message::notice(
                    "I was too slow to open the form. Please try again.",
                ))
                .await
                .map(drop),
        };
        self.log_failure("a form did not open", opened);
    }

    async fn delete_source(&mut self) -> Result<()> {
        self.responder.defer_update().await?;
        self.responder.delete_original().await
    }

    /// Replaces or removes the pressed message, if the reply calls for that. Returns true if the
    /// reply needs no new message.
    async fn replace_source(&mut self, reply: &Reply, earlier: Option<MessageId>) -> bool {
        let Some(source) = self.source else {
            return false;
        };
        if reply.route.ends_a_picker && source.is_private {
            self.delete_source().await.ok();
            return false;
        }
        let changed = if reply.route.placement == Placement::Remove {
            self.delete_source().await
        } else {
            let belongs = reply.route.placement == Placement::Replace || earlier == Some(source.id);
            // A reply that pings or has files needs a new message, since an edit notifies nobody.
            // An edit also cannot change who sees a message.
            if !belongs
                || reply.is_private() != source.is_private
                || !reply.route.pings.is_empty()
                || !reply.card.files.is_empty()
            {
                return false;
            }
            let is_a_webhooks = source
                .webhook
                .is_some_and(|id| id != self.responder.bot.application.0);
            let mut card = reply.clone();
            card.card.portrait.take_if(|_| is_a_webhooks);
            let Ok([message]) =
                <[Message; 1]>::try_from(Message::from_reply(&self.responder.bot.layout, card))
            else {
                return false;
            };
            // A Components V2 message cannot be edited into an ordinary message, so it is deleted
            // and the reply is sent as a new message.
            if source.is_a_card && !message.is_components_v2() {
                self.delete_source().await.ok();
                return false;
            }
            self.responder.update(message.as_an_edit()).await
        };
        let is_there = changed.is_ok();
        self.log_failure("a card could not be changed", changed);
        if is_there {
            self.cards.moved(reply.route.live_card, earlier, None).await;
        }
        is_there
    }

    /// Shows a post under its speaker's name, or else as the reply to the command. If Discord does not
    /// confirm that all of it was shown, the author gets the words back.
    async fn show_post(&mut self, reply: Reply) {
        let Some(posting) = &reply.route.post else {
            return;
        };
        let bot = self.responder.bot;
        let to = Destination {
            channel: self.caller.table_channel(),
            thread: self.caller.parent().map(|_| self.caller.channel),
        };
        let deferred = async {
            if self.source.is_some() {
                self.responder.defer_update().await
            } else {
                self.responder.defer(true).await
            }
        };
        if let Some(shown) = &posting.replaces {
            let notice = match tokio::join!(posts::replace(bot, to, &reply, shown), deferred).0 {
                Ok(()) if posting.text.is_some() => "The post is edited.",
                Ok(()) => "The post is deleted.",
                Err(_) => {
                    "The story has the change, but Discord would not let me change the message. I may have lost Manage Webhooks here."
                }
            };
            return drop(self.responder.send(&Message::notice(notice)).await);
        }
        let mut sent = Vec::new();
        let mut is_webhook = self.has_webhooks && webhook::can_speak_as(&posting.post.speaker);
        let mut is_whole = true;
        if is_webhook {
            // The post joins the channel's queue without waiting for the deferral, so that a later post
            // cannot overtake it.
            let messages = posts::messages(&bot.layout, &reply, true, usize::MAX);
            if let Err(error) = tokio::join!(
                bot.webhooks
                    .post_as(&bot.api, bot.application, to, posting, &messages, &mut sent),
                deferred
            )
            .0
            {
                tracing::debug!(%error, "cannot speak through a webhook");
                is_whole = false;
                is_webhook = error.may_have_succeeded() || !sent.is_empty();
            }
        } else {
            drop(deferred);
        }
        if !is_webhook {
            let messages = posts::messages(&bot.layout, &reply, false, usize::MAX);
            let count = messages.len();
            for message in messages {
                sent.extend(self.send(message).await);
            }
            is_whole = sent.len() == count;
        }
        bot.engine
            .note_post(
                self.responder.id,
                &Vec::from_iter(sent.into_iter().map(|id| PostMessage { id, is_webhook })),
            )
            .await;
        if !is_whole {
            self.send_reply(
                views::table::post::unconfirmed(self.caller.user, &reply),
                None,
            )
            .await;
        } else if is_webhook && self.source.is_none() {
            self.responder.delete_original().await.ok();
        }
    }

    async fn remove_spent(&mut self, spent: &[String]) -> Result<()> {
        let mut edit = json!({ "components": self.responder.read_original().await?["components"], "allowed_mentions": { "parse": [] } });
        let is_menu = self.source.is_some_and(|it| it.is_menu);
        if controls::remove_spent(&mut edit, spent) || is_menu {
            self.responder.update(edit).await
        } else {
            Ok(())
        }
    }

    /// Sends a reply as new messages. `earlier` is the message that has shown the same live card so
    /// far, and is deleted once the new message is sent.
    async fn send_reply(&mut self, reply: Reply, earlier: Option<MessageId>) {
        for message in Message::from_reply(&self.responder.bot.layout, reply) {
            let card = message.card;
            let sent = self.send(message).await;
            self.cards.moved(card, earlier, sent).await;
        }
    }

    async fn send(&mut self, message: Message) -> Option<MessageId> {
        self.sent += 1;
        if self.responder.stage != Stage::Lost {
            let error = match self.responder.send(&message).await {
                Ok(sent) => return sent,
                Err(error) => error,
            };
            tracing::warn!(%error, interaction = %self.responder.id, "a reply was lost");
            self.apologise(&error).await;
        }
        METRICS.lost_replies.inc();
        let is_for_the_table = self.saved && !message.is_private();
        if is_for_the_table {
            message
                .post(
                    self.responder.bot,
                    self.caller.channel,
                    self.responder.id,
                    self.sent,
                )
                .await
        } else {
            None
        }
    }

    /// Tells the caller that Discord rejected the reply's content, since the interaction can still
    /// take another message. After any other failure, the interaction is treated as lost.
    async fn apologise(&mut self, failure: &Failure) {
        if failure.status() != Some(400) {
            self.responder.stage = Stage::Lost;
            return;
        }
        let why = match failure.code() {
            Some(BLOCKED_BY_AUTOMOD) => "This server's AutoMod blocked my reply.",
            _ => "Discord would not take my reply.",
        };
        let state = if self.saved {
            "What you did is saved, so do not repeat it."
        } else {
            "Nothing was changed."
        };
        self.responder
            .send(&Message::notice(format!("{why} {state}")))
            .await
            .ok();
    }

    fn log_failure(&self, what: &str, outcome: Result<()>) {
        if let Err(error) = outcome {
            tracing::warn!(%error, interaction = %self.responder.id, "{what}");
        }
    }
}
