//! Nudges and deadlines take the same path as commands.

use super::{
    Answer, Engine,
    perform::{Occasion, Performed, perform},
    save::{Books, Stamp, Step},
    transact::Work,
};
use crate::{
    campaign::archive::Archive,
    commands,
    ids::{CampaignId, ChannelId, InteractionId},
    store::{
        self,
        campaigns::{self, DueTimer, Stored},
    },
    table::Timer,
    views,
};

/// A timer that could not ring is tried again after this many seconds.
const RETRY: i64 = 3600;
/// What the journal has for a command's name.
const NAME: &str = "timer";

pub struct Ring {
    pub campaign: CampaignId,
    pub interaction: InteractionId,
    timer: Timer,
    set_faces: Vec<u32>,
}

pub struct Rung {
    pub channel: ChannelId,
    pub interaction: InteractionId,
    pub answer: Answer,
}

impl Engine {
    pub async fn due(&self, now: i64, at_terminal: bool) -> store::Result<Vec<DueTimer>> {
        store::campaigns::due(&mut *self.readers.acquire().await?, now, at_terminal).await
    }

    pub async fn ring(&self, due: &DueTimer, now: i64, set_faces: Vec<u32>) -> Rung {
        // It stands in for an interaction's id, so the host must not be able to pick it.
        let interaction = InteractionId::made_from(&format!("{}:{}:{}", due.campaign, due.serial, due.at));
        let timer = Timer { home: due.home, channel: due.channel, now };
        let answer =
            self.write(Work::Ring(Ring { campaign: due.campaign, interaction, timer, set_faces })).await;
        let mut answer = answer.unwrap_or_default();
        views::length::curb(&mut answer.replies);
        Rung { channel: due.channel, interaction, answer }
    }
}

/// Inside the writer's transaction.
pub async fn ring(books: &mut Books<'_>, ring: &Ring, mut stored: Stored) -> store::Result<Answer> {
    let &Ring { campaign, interaction, ref timer, ref set_faces } = ring;
    let occasion = Occasion {
        interaction,
        caller: timer,
        set_faces,
        name: NAME,
        changes: true,
        pressed: None,
        games: stored.campaign.settings.rules,
        file_name: None,
    };
    let Ok(mut performed) = perform(occasion, &stored, &Archive::default(), commands::ring) else {
        // The refusal's words may hold names, which a log could not erase.
        tracing::warn!(%campaign, seconds = RETRY, "a timer was refused, and will be tried again");
        campaigns::postpone(books.db, campaign, timer.now, RETRY).await?;
        return Ok(Answer::default());
    };
    let stamp = Stamp { interaction, at: timer.now, channel: timer.channel, user: None };
    performed.done.replies.retain(|reply| !reply.is_private());
    let mut step = Step::new(&stored, stamp, NAME, performed)?;
    let saved = step.save(books, &mut stored).await?;
    let Performed { done, set_faces_used, .. } = step.performed;
    Ok(Answer {
        replies: done.replies,
        closed: done.closed,
        elsewhere: done.elsewhere,
        campaign,
        saved,
        set_faces_used,
        ..Answer::default()
    })
}
