//! Gathering and erasing what every campaign holds of one user.

use crate::{
    campaign::person::{Dossier, Share},
    ids::{Home, UserId},
    store::{self, Connection, batch::Batch, campaigns, people, records, undo},
};

pub async fn gather(db: &mut Connection, user: UserId, with_history: bool) -> store::Result<Dossier> {
    let mut dossier = Dossier::default();
    for (id, home) in people::campaigns_of(db, user).await? {
        let steps = people::count_steps(db, id, user).await?;
        let Some(stored) = campaigns::load(db, id).await? else { continue };
        dossier.campaigns.push(Share { id, home, steps, ..stored.campaign.share_of(user) });
        if with_history {
            dossier.history.extend(people::steps_of(db, id, user).await?);
        }
    }
    Ok(dossier)
}

/// It leaves no step and no journal entry, and undo cannot bring any of it back.
pub async fn erase(db: &mut Connection, user: UserId) -> store::Result<()> {
    campaigns::delete_all(db, Home::Direct(user)).await?;
    let mut last = Batch::default();
    last.forget_person(user);
    for (id, _) in people::campaigns_of(db, user).await? {
        let Some(stored) = campaigns::load(db, id).await? else { continue };
        let (mut campaign, theirs) = (stored.campaign.clone(), stored.campaign.played_by(user));
        campaign.erase(user, &theirs);
        campaign.drop_orphaned_decisions();
        undo::rewrite_steps(db, id, &records::named_after(user), |images| images.erase(user, &theirs))
            .await?;
        let mut batch = Batch::default();
        batch.records(&stored.head, &records::changes(&stored.campaign, &campaign)?)?;
        batch.erase_history(id, user);
        // At an open table anyone could undo the steps by which the GM hid things.
        if campaign.rights.is_open_table() && !stored.campaign.rights.is_open_table() {
            batch.forget_steps(id);
        }
        batch.run(db).await?;
        if campaign.rights.removed.contains(&user) {
            last.members(id, [user])?;
        }
    }
    last.run(db).await
}
