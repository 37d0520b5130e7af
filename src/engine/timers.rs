//! Nudges and deadlines take the same path as commands.

use sha2::{Digest, Sha256};

use super::{Answer, Engine, Input, Request};
use crate::{
    commands::Caller,
    ids::{ChannelId, Home, InteractionId},
    store::{self, campaigns::DueTimer},
};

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
        // It stands in for an interaction's id, so the host must not be able to pick it. No snowflake has the top bit.
        let digest = Sha256::digest(format!("{}:{}:{}", due.campaign, due.serial, due.at));
        let interaction =
            InteractionId(digest.first_chunk().map_or(0, |bytes| u64::from_be_bytes(*bytes)) | 1 << 63);
        let caller = Caller { channel: due.channel, now, ..Caller::nobody(Home::Terminal) };
        let request = Request { set_faces, ..Request::new(interaction, caller, Input::Timer(due.campaign)) };
        let mut answer = self.write(request).await;
        answer.replies.retain(|reply| !reply.is_private());
        Rung { channel: due.channel, interaction, answer }
    }
}
