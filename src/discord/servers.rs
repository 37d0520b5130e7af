//! This module tracks which servers the bot is in, and deletes a server's data 30 days after it
//! removes the bot. An outage never counts as a removal.

use std::{sync::Arc, time::Duration};

use serenity::all::{Event, GuildId};

use super::Bot;
use crate::{
    engine::Membership,
    ids::{ServerId, Shard},
};

const SWEEP_EVERY: Duration = Duration::from_secs(3600);
/// This pace stays far below the 10,000 refused requests in 10 minutes that get a host banned.
const BETWEEN_LOOKUPS: Duration = Duration::from_millis(250);
const UNKNOWN_GUILD: u64 = 10004;
const MISSING_ACCESS: u64 = 50001;

pub fn membership_change(event: &Event, shard: Shard) -> Option<Membership> {
    let server = |id: GuildId| ServerId(id.get());
    match event {
        Event::Ready(it) => Some(Membership::Listed(
            shard,
            it.ready.guilds.iter().map(|it| server(it.id)).collect(),
        )),
        Event::GuildCreate(it) => Some(Membership::Joined(server(it.guild.id))),
        // serenity fails to parse a whole server if one field is unexpected, so the id is read from
        // the raw event.
        Event::Unknown(it) if it.kind == "GUILD_CREATE" => it.value["id"]
            .as_str()?
            .parse()
            .ok()
            .map(Membership::Joined),
        Event::GuildDelete(it) if !it.guild.unavailable => {
            Some(Membership::Removed(server(it.guild.id)))
        }
        _ => None,
    }
}

/// Deletes the data of abandoned servers every hour, and never returns. Events can be lost or
/// reordered, so nothing is deleted until Discord confirms that the bot is not in the server.
pub async fn sweep(bot: &Arc<Bot>) {
    loop {
        let abandoned = bot
            .engine
            .abandoned_servers(bot.application)
            .await
            .unwrap_or_else(|error| {
                tracing::error!(%error, "cannot look for servers that removed the bot");
                Vec::new()
            });
        for server in abandoned.into_iter().filter(|server| server.0 != 0) {
            match bot.api.get(&format!("/guilds/{server}")).await {
                Ok(_) => drop(
                    bot.engine
                        .record_membership(bot.application, Membership::Joined(server))
                        .await,
                ),
                Err(error) if matches!(error.code(), Some(UNKNOWN_GUILD | MISSING_ACCESS)) => {
                    if bot
                        .engine
                        .record_membership(bot.application, Membership::Expired(server))
                        .await
                    {
                        tracing::info!(%server, "deleted the data of a server that removed the bot");
                    }
                }
                Err(error) => {
                    tracing::warn!(%error, %server, "cannot confirm a removal, so the data stays for now")
                }
            }
            tokio::time::sleep(BETWEEN_LOOKUPS).await;
        }
        tokio::time::sleep(SWEEP_EVERY).await;
    }
}
