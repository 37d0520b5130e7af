//! This module records which servers the bot is in. A server's data is deleted 30 days after the
//! server removes the bot.

use super::{Engine, unix_time, writer::Job};
use crate::{
    ids::{ApplicationId, ServerId, Shard},
    store::{
        Connection, servers, {self},
    },
};

const KEPT_FOR: i64 = 30 * 24 * 3600;

/// This is a piece of news about which servers the bot is in.
#[derive(Debug)]
pub enum Membership {
    Joined(ServerId),
    Removed(ServerId),
    /// This lists all of a shard's servers, including any that are unavailable in an outage.
    Listed(Shard, Vec<ServerId>),
    /// The 30 days have passed, and Discord confirms that the bot is not in the server.
    Expired(ServerId),
}

pub async fn record(
    db: &mut Connection,
    bot: ApplicationId,
    news: &Membership,
) -> store::Result<()> {
    let now = unix_time();
    match news {
        Membership::Joined(server) => servers::record_joined(db, bot, &[*server]).await,
        Membership::Removed(server) => servers::record_removed(db, bot, *server, now).await,
        Membership::Listed(shard, all) => {
            servers::record_shard_list(db, bot, *shard, all, now).await
        }
        Membership::Expired(server) => servers::purge(db, bot, *server, now - KEPT_FOR).await,
    }
}

impl Engine {
    /// Saves the news, and returns whether that succeeded. After a failure, the list of servers at
    /// the next login corrects the records.
    pub async fn record_membership(&self, bot: ApplicationId, news: Membership) -> bool {
        let deletes = matches!(news, Membership::Expired(_));
        let is_saved = self
            .ask_writer(|done| Job::Membership(bot, news, done))
            .await
            == Some(true);
        if deletes {
            self.purge_deleted().await;
        }
        is_saved
    }

    /// Returns the servers that removed the bot at least 30 days ago.
    pub async fn abandoned_servers(&self, bot: ApplicationId) -> store::Result<Vec<ServerId>> {
        servers::abandoned(
            &mut *self.readers.acquire().await?,
            bot,
            unix_time() - KEPT_FOR,
            None,
        )
        .await
    }
}
