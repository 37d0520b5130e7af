//! This module rewrites the cases of a database that has just been migrated from format 2, which
//! SQL alone cannot do.

use std::collections::{BTreeMap, BTreeSet};

use sqlx::Connection as _;

use super::case;
use crate::{
    store::{Connection, Result},
    text::Name,
};

/// This maps each record's name to its JSON body. `None` means that the record does not exist.
type RecordBodies = BTreeMap<String, Option<String>>;

const KINDS: [&str; 3] = ["case", "casefile", "investigation"];

#[derive(serde::Deserialize)]
struct Named {
    #[serde(default)]
    name: Name,
}

/// Upgrades every campaign that is listed in `older_cases`. Each campaign has its own transaction,
/// so an interrupted upgrade continues at the next start.
pub async fn upgrade_cases(db: &mut Connection) -> Result<()> {
    let campaigns: Vec<i64> = sqlx::query_scalar("SELECT campaign FROM older_cases")
        .fetch_all(&mut *db)
        .await?;
    for campaign in campaigns {
        let mut transaction = db.begin_with("BEGIN IMMEDIATE").await?;
        let claimed = sqlx::query("DELETE FROM older_cases WHERE campaign = ?")
            .bind(campaign)
            .execute(&mut *transaction)
            .await?;
        let upgraded = if claimed.rows_affected() == 1 {
            upgrade(&mut transaction, campaign).await
        } else {
            Ok(())
        };
        match upgraded {
            Ok(()) => transaction.commit().await?,
            // One damaged campaign must not stop the other campaigns from being played.
            Err(error) => {
                tracing::error!(campaign, %error, "a campaign's cases could not be upgraded")
            }
        }
    }
    Ok(())
}

async fn upgrade(db: &mut Connection, campaign: i64) -> Result<()> {
    let query = sqlx::query_as("SELECT name, body FROM records WHERE campaign = ?");
    let mut state = RecordBodies::from_iter(query.bind(campaign).fetch_all(&mut *db).await?);
    let mut now = state.clone();
    merge(&mut now, &state)?;
    sqlx::query(
        "DELETE FROM records WHERE campaign = ? AND (name GLOB 'case*/*' OR name GLOB 'investigation/*')",
    )
    .bind(campaign)
    .execute(&mut *db)
    .await?;
    for (name, body) in now
        .iter()
        .filter(|(name, body)| name.starts_with("case/") && body.is_some())
    {
        sqlx::query("INSERT INTO records (campaign, name, body) VALUES (?, ?, ?)")
            .bind(campaign)
            .bind(name)
            .bind(body)
            .execute(&mut *db)
            .await?;
    }
    // The undo history is upgraded too. A step may hold only one of a case's three records, so
    // `state` is rewound step by step to supply the other two as they were at the time.
    let query = sqlx::query_as(
        "SELECT slot, records FROM before_images WHERE campaign = ? ORDER BY step DESC",
    );
    let steps: Vec<(i64, String)> = query.bind(campaign).fetch_all(&mut *db).await?;
    for (slot, images) in steps {
        let mut images: RecordBodies = serde_json::from_str(&images)?;
        state.extend(images.clone());
        merge(&mut images, &state)?;
        let query =
            sqlx::query("UPDATE before_images SET records = ? WHERE campaign = ? AND slot = ?");
        query
            .bind(serde_json::to_string(&images)?)
            .bind(campaign)
            .bind(slot)
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}

/// Replaces the old records of each case in `records` with one new record, which is built from the
/// old records in `state`.
fn merge(records: &mut RecordBodies, state: &RecordBodies) -> Result<()> {
    let id_of = |name: &str| {
        name.split_once('/')
            .filter(|(kind, _)| KINDS.contains(kind))
            .map(|(_, id)| id.to_owned())
    };
    let ids = BTreeSet::from_iter(records.keys().filter_map(|name| id_of(name)));
    records.retain(|name, _| id_of(name).is_none());
    let body = |name: String| state.get(&name)?.as_deref();
    for id in ids {
        let [case, mystery, investigation] = KINDS.map(|kind| body(format!("{kind}/{id}")));
        let mystery = mystery.map(serde_json::from_str).transpose()?;
        let investigation = investigation.map(serde_json::from_str).transpose()?;
        let name_of = |who| {
            Some(
                serde_json::from_str::<Named>(body(format!("character/{who}"))?)
                    .ok()?
                    .name,
            )
        };
        let case = case
            .map(serde_json::from_str)
            .transpose()?
            .map(|case| case::upgrade(case, mystery, investigation, name_of));
        records.insert(
            format!("case/{id}"),
            case.as_ref().map(serde_json::to_string).transpose()?,
        );
    }
    Ok(())
}
