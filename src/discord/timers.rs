//! Posts nudges and deadlines as they come due.

use std::{sync::Arc, time::Duration};

use serenity::all::ChannelId;

use super::{Bot, message::Message};
use crate::engine;

const EVERY: Duration = Duration::from_secs(1);

/// Never returns. Each post goes on a task of its own, so a channel that is gone or slow holds up no other.
pub async fn ring(bot: &Arc<Bot>) {
    loop {
        tokio::time::sleep(EVERY).await;
        let due = bot.engine.due(engine::unix_time(), false).await.unwrap_or_else(|error| {
            tracing::error!(%error, "cannot look for timers");
            Vec::new()
        });
        for due in due.into_iter().filter(|due| due.channel.0 != 0) {
            let (rung, poster) = (bot.engine.ring(&due, engine::unix_time(), Vec::new()).await, bot.clone());
            bot.answering.spawn(async move {
                for (at, message) in rung.answer.replies.iter().flat_map(Message::all).enumerate() {
                    message
                        .post(
                            &poster.api,
                            ChannelId::new(rung.channel.0),
                            format!("{}-{at}", rung.interaction),
                        )
                        .await;
                }
            });
        }
    }
}
