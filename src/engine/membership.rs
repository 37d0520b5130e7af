//! A server's data goes 30 days after it removes the bot.

use super::{Engine, unix_time, writer::Job};
use crate::{
    ids::{ApplicationId, ServerId, Shard},
    store::{
        Connection, servers, {self},
    },
};

const KEPT_FOR: i64 = 30 * 24 * 3600;

#[derive(Debug)]
pub enum Membership {
    Joined(ServerId),
    Removed(ServerId),
    /// Every server of a shard, those in an outage included.
    Listed(Shard, Vec<ServerId>),
    /// The 30 days are up, and Discord confirms that the bot is out.
    Over(ServerId),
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
        Membership::Over(server) => servers::purge(db, bot, *server, now - KEPT_FOR).await,
    }
}

impl Engine {
    /// Returns whether it was saved. What was not is made good by the list at the next login.
    pub async fn note(&self, bot: ApplicationId, news: Membership) -> bool {
        let deletes = matches!(news, Membership::Over(_));
        let is_saved = self.ask(|done| Job::Membership(bot, news, done)).await == Some(true);
        if deletes {
            self.shred().await;
        }
        is_saved
    }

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
