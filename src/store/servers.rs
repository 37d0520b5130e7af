//! This module records which servers the bot is in, and when the other servers removed it.

use super::{Connection, Result, campaigns, signed, unsigned};
use crate::ids::{ApplicationId, Home, ServerId, Shard};

pub async fn record_joined(
    db: &mut Connection,
    bot: ApplicationId,
    servers: &[ServerId],
) -> Result<()> {
    let query = sqlx::query(
        "INSERT INTO servers (id, application) SELECT value, ?1 FROM json_each(?2) WHERE true
         ON CONFLICT DO UPDATE SET application = ?1, removed = NULL WHERE application != ?1 OR removed IS NOT NULL",
    );
    query
        .bind(signed(bot))
        .bind(serde_json::to_string(servers)?)
        .execute(db)
        .await?;
    Ok(())
}

/// Records that a server has removed the bot. A repeated report keeps the original date.
pub async fn record_removed(
    db: &mut Connection,
    bot: ApplicationId,
    server: ServerId,
    now: i64,
) -> Result<()> {
    let query = sqlx::query(
        "INSERT INTO servers (id, application, removed) VALUES (?1, ?2, ?3)
         ON CONFLICT DO UPDATE SET removed = ifnull(removed, ?3) WHERE application = ?2",
    );
    query
        .bind(signed(server))
        .bind(signed(bot))
        .bind(now)
        .execute(db)
        .await?;
    Ok(())
}

/// Records the complete list of a shard's servers. Any other server of that shard must have removed
/// the bot while it was offline.
pub async fn record_shard_list(
    db: &mut Connection,
    bot: ApplicationId,
    shard: Shard,
    servers: &[ServerId],
    now: i64,
) -> Result<()> {
    record_joined(db, bot, servers).await?;
    let query = sqlx::query(
        "UPDATE servers SET removed = ?
         WHERE removed IS NULL AND application = ? AND (id >> 22) % ? = ? AND id NOT IN (SELECT value FROM json_each(?))",
    );
    let query = query
        .bind(now)
        .bind(signed(bot))
        .bind(shard.of)
        .bind(shard.number);
    query
        .bind(serde_json::to_string(servers)?)
        .execute(db)
        .await?;
    Ok(())
}

/// Returns the servers that removed the bot by the time `before`, and have not played since that
/// time. Play is checked because an app can receive commands without being a member.
pub async fn abandoned(
    db: &mut Connection,
    bot: ApplicationId,
    before: i64,
    only: Option<ServerId>,
) -> Result<Vec<ServerId>> {
    let query = sqlx::query_scalar(
        "SELECT id FROM servers WHERE removed <= ?1 AND application = ?2 AND id = ifnull(?3, id) AND NOT EXISTS (
             SELECT 1 FROM campaigns WHERE home = 'server/' || servers.id
             AND (SELECT at FROM journal WHERE campaign = campaigns.id ORDER BY id DESC LIMIT 1) > ?1)",
    );
    let ids = query
        .bind(before)
        .bind(signed(bot))
        .bind(only.map(signed))
        .fetch_all(db)
        .await?;
    Ok(ids.into_iter().map(unsigned).collect())
}

/// Deletes all of a server's data, if the server is still abandoned.
pub async fn purge(
    db: &mut Connection,
    bot: ApplicationId,
    server: ServerId,
    before: i64,
) -> Result<()> {
    if !abandoned(db, bot, before, Some(server)).await?.is_empty() {
        campaigns::delete_all(db, Home::Server(server)).await?;
        sqlx::query("DELETE FROM servers WHERE id = ?")
            .bind(signed(server))
            .execute(db)
            .await?;
    }
    Ok(())
}
