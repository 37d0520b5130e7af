//! This module maps the names that the terminal uses for users and channels to the numeric ids that
//! the rest of the bot uses.

use std::collections::BTreeMap;

use super::{Connection, Result, unsigned};

/// Returns the id for a name, and assigns a new id if the name has not been seen before.
pub async fn id_for(db: &mut Connection, name: &str) -> Result<u64> {
    let query = sqlx::query_scalar(
        "INSERT INTO terminal_names (name) VALUES (?) ON CONFLICT DO UPDATE SET name = name RETURNING id",
    );
    Ok(unsigned(
        query.bind(name).fetch_all(db).await?.pop().unwrap_or(0),
    ))
}

pub async fn all(db: &mut Connection) -> Result<BTreeMap<u64, String>> {
    let rows: Vec<(i64, String)> = sqlx::query_as("SELECT id, name FROM terminal_names")
        .fetch_all(db)
        .await?;
    Ok(rows
        .into_iter()
        .map(|(id, name)| (unsigned(id), name))
        .collect())
}
