//! Records as they were before each of the last steps.

use std::collections::BTreeMap;

use super::{Connection, Result, campaigns::Head, records::Change, signed};
use crate::ids::InteractionId;

pub const STEPS_KEPT: u64 = 50;

/// Keeps the before-images of step `head.steps`.
pub async fn keep(
    db: &mut Connection,
    head: &Head,
    interaction: InteractionId,
    changes: &[Change],
) -> Result<()> {
    let undoable = changes.iter().filter(|change| change.can_be_undone());
    let images: BTreeMap<_, _> = undoable.map(|change| (&change.name, &change.before)).collect();
    sqlx::query("INSERT OR REPLACE INTO before_images (campaign, slot, step, interaction, records) VALUES (?, ?, ?, ?, ?)")
        .bind(signed(head.id))
        .bind(signed(head.steps % STEPS_KEPT))
        .bind(signed(head.steps))
        .bind(signed(interaction))
        .bind(serde_json::to_string(&images)?)
        .execute(db)
        .await?;
    Ok(())
}
