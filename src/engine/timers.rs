//! This module fires a campaign's timers (nudges and deadlines). A timer's step is prepared and
//! saved in the same way as a command's.

use std::sync::Arc;

use super::{
    Answer, Engine,
    commit::{Prepared, Work},
    perform::{HandlerInput, Performed, perform},
    save::{Stamp, Step},
};
use crate::{
    campaign::archive::Archive,
    commands,
    handler::Timer,
    ids::{CampaignId, ChannelId, InteractionId},
    store::{
        batch::Batch,
        campaigns::{DueTimer, Lookup},
        {self},
    },
};

/// A timer whose handler refused is tried again after this many seconds.
const RETRY: i64 = 3600;
/// The journal stores this in place of a command's name.
const NAME: &str = store::journal::TIMER;

pub struct TimerJob {
    pub campaign: CampaignId,
    pub interaction: InteractionId,
    timer: Timer,
    set_faces: Vec<u32>,
}

/// This is the result of firing a timer. The answer is empty if the step could not be saved.
pub struct FiredTimer {
    pub channel: ChannelId,
    pub interaction: InteractionId,
    pub answer: Answer,
}

impl Engine {
    pub async fn due_timers(&self, now: i64, at_terminal: bool) -> store::Result<Vec<DueTimer>> {
        store::campaigns::due(&mut *self.readers.acquire().await?, now, at_terminal).await
    }

    pub async fn fire_timer(
        self: &Arc<Self>,
        due: &DueTimer,
        now: i64,
        set_faces: Vec<u32>,
    ) -> FiredTimer {
        // A timer has no interaction, so its id is derived from the campaign's state. The dice
        // depend on this id, so the host must not be able to choose it.
        let interaction =
            InteractionId::made_from(&format!("{}:{}:{}", due.campaign, due.serial, due.at));
        let timer = Timer {
            home: due.home,
            channel: due.channel,
            now,
        };
        let job = TimerJob {
            campaign: due.campaign,
            interaction,
            timer,
            set_faces,
        };
        let answer = self
            .change(due.home, Arc::new(Work::Timer(job)), None)
            .await
            .unwrap_or_default();
        FiredTimer {
            channel: due.channel,
            interaction,
            answer,
        }
    }
}

pub async fn prepare(engine: &Engine, job: &TimerJob) -> store::Result<Prepared> {
    let &TimerJob {
        campaign,
        interaction,
        ref timer,
        ref set_faces,
    } = job;
    let lookup = Lookup {
        interaction,
        ..Lookup::by_id(campaign)
    };
    let (Some(mut stored), false) = engine
        .cache
        .load(&mut *engine.readers.acquire().await?, lookup)
        .await?
    else {
        return Ok(Prepared::default());
    };
    let mut prepared = Prepared {
        batch: Batch::expecting(lookup, Some(&stored.head)),
        ..Prepared::default()
    };
    let occasion = HandlerInput {
        interaction,
        caller: timer,
        set_faces,
        name: NAME,
        changes: true,
        pressed: None,
        games: stored.campaign.settings.rules,
        file_name: None,
    };
    let Ok(mut performed) = perform(occasion, &stored, &Archive::default(), commands::fire_timer)
    else {
        // The refusal is not logged, because it may contain names and the log cannot be erased on
        // request.
        tracing::warn!(%campaign, seconds = RETRY, "a timer was refused, and will be tried again");
        prepared.batch.postpone(campaign, timer.now, RETRY);
        return Ok(prepared);
    };
    let stamp = Stamp {
        interaction,
        at: timer.now,
        channel: timer.channel,
        user: None,
    };
    performed.output.replies.retain(|reply| !reply.is_private());
    let mut step = Step::new(&stored, stamp, NAME, performed)?;
    let saved = step.save(&mut prepared, &mut stored)?;
    prepared.finish(lookup, stored);
    let Performed {
        output,
        set_faces_used,
        ..
    } = step.performed;
    prepared.answer = Answer {
        replies: output.replies,
        closed: output.closed,
        elsewhere: output.elsewhere,
        campaign,
        saved,
        set_faces_used,
        ..Answer::default()
    };
    Ok(prepared)
}
