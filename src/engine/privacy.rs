//! This module gathers or erases one user's data in every campaign, for the `/privacy` commands.

use std::sync::Arc;

use super::{
    Engine,
    commit::{Prepared, SharedResult, Work},
};
use crate::{
    campaign::person::{PersonalData, UserRecords},
    ids::{CampaignId, Home, UserId},
    store::{
        self, Connection,
        batch::Batch,
        campaigns::{self, Lookup},
        people, records, undo,
    },
};

pub async fn gather(
    db: &mut Connection,
    user: UserId,
    with_history: bool,
) -> store::Result<PersonalData> {
    let mut data = PersonalData::default();
    for (id, home) in people::campaigns_of(db, user).await? {
        let steps = people::count_steps(db, id, user).await?;
        let Some(stored) = campaigns::load(db, id).await? else {
            continue;
        };
        data.campaigns.push(UserRecords {
            id,
            home,
            steps,
            ..stored.campaign.records_of(user)
        });
        if with_history {
            data.history.extend(people::steps_of(db, id, user).await?);
        }
    }
    Ok(data)
}

impl Engine {
    /// Erases a user from every campaign, with one commit for each. After a failure, calling this
    /// again finishes the rest.
    pub(super) async fn erase(self: &Arc<Self>, user: UserId) -> SharedResult<()> {
        let listed =
            async { people::campaigns_of(&mut *self.readers.acquire().await?, user).await };
        for (campaign, home) in listed.await? {
            let home = store::home_named(&home);
            self.change(home, Arc::new(Work::Erase(campaign, home, user)), None)
                .await?;
        }
        self.purge_deleted().await;
        Ok(())
    }
}

/// Prepares to erase a user from one campaign. This makes no step and no journal entry, and undo
/// cannot bring the data back.
pub async fn prepare(
    engine: &Engine,
    id: CampaignId,
    home: Home,
    user: UserId,
) -> store::Result<Prepared> {
    let mut db = engine.readers.acquire().await?;
    let lookup = Lookup::by_id(id);
    let (Some(mut stored), _) = engine.cache.load(&mut db, lookup).await? else {
        return Ok(Prepared::default());
    };
    let mut batch = Batch::expecting(lookup, Some(&stored.head));
    if home == Home::Direct(user) {
        batch.delete(id);
        return Ok(Prepared {
            batch,
            ..Prepared::default()
        });
    }
    let mut campaign = stored.campaign.clone();
    let theirs = stored.campaign.played_by(user);
    campaign.erase(user, &theirs);
    campaign.drop_orphaned_rolls();
    let unlisted = records::named_after(user);
    undo::rewrite_steps(&mut db, &mut batch, id, &unlisted, |images| {
        images.erase(user, &theirs)
    })
    .await?;
    batch.save_records(
        &stored.head,
        &records::changes(&stored.campaign, &campaign)?,
    )?;
    batch.erase_history(id, user);
    batch.erase_history(id, user.placeholder());
    batch.forget_member(id, user.placeholder());
    // If the last GM has been erased, anyone could undo the steps by which that GM hid things, so
    // the undo history is deleted.
    if campaign.rights.is_open_table() && !stored.campaign.rights.is_open_table() {
        batch.forget_steps(id);
    }
    batch.forget_member(id, user);
    // A table that has removed someone keeps their id, so that they stay out.
    batch.add_members(
        id,
        Some(user).filter(|user| campaign.rights.removed.contains(user)),
    )?;
    batch.save_head(&mut stored.head, &campaign);
    Ok(Prepared {
        batch,
        ..Prepared::default()
    })
}
