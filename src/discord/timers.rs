//! This module polls for nudges and deadlines that are due, and posts them to Discord.

use std::{sync::Arc, time::Duration};

use futures_util::future::join_all;
use tokio::time::{sleep, timeout};

use super::{Bot, cards::ChannelCards, message::Message};
use crate::{
    engine::{self, Answer},
    ids::{ChannelId, InteractionId},
    store::campaigns::DueTimer,
};

const EVERY: Duration = Duration::from_secs(1);

/// Fires timers as they come due, and never returns. A backlog is fired only as fast as Discord
/// accepts the posts, because a restart would lose posts that were still queued. A missing or slow
/// channel holds up the others for a second at most.
pub async fn fire_due(bot: &Arc<Bot>) {
    loop {
        let due = bot
            .engine
            .due_timers(engine::unix_time(), false)
            .await
            .unwrap_or_else(|error| {
                tracing::error!(%error, "cannot look for timers");
                Vec::new()
            });
        // Each timer waits for its turn in its own server, so each gets its own task. Timers that
        // fire together can then share a commit.
        let fire = |due: DueTimer| {
            let task_bot = bot.clone();
            timeout(
                EVERY,
                bot.answering.spawn(async move {
                    let fired = task_bot
                        .engine
                        .fire_timer(&due, engine::unix_time(), Vec::new())
                        .await;
                    let is_saved = fired.answer.saved;
                    post(&task_bot, fired.channel, fired.interaction, fired.answer).await;
                    is_saved
                }),
            )
        };
        let fired = join_all(due.into_iter().filter(|due| due.channel.0 != 0).map(fire)).await;
        let may_be_more = fired
            .iter()
            .any(|fired| matches!(fired, Ok(Ok(true)) | Err(_)));
        if !may_be_more {
            sleep(EVERY).await;
        }
    }
}

/// Posts the answer to a step that has no interaction to reply to.
pub async fn post(bot: &Bot, channel: ChannelId, interaction: InteractionId, answer: Answer) {
    let cards = ChannelCards {
        bot,
        campaign: answer.campaign,
        channel,
        user_token: None,
    };
    for (at, message) in answer
        .replies
        .into_iter()
        .flat_map(|reply| Message::from_reply(&bot.layout, reply))
        .enumerate()
    {
        let card = message.card;
        let earlier = cards.take_message(message.card).await;
        cards
            .moved(
                card,
                earlier,
                message.post(bot, channel, interaction, at).await,
            )
            .await;
    }
    Message::post_elsewhere(bot, interaction, answer.elsewhere).await;
    for ending in answer.closed {
        let message = cards.take_message(ending.1.route.live_card).await;
        cards.close(ending, message).await;
    }
}
