//! This module applies the rules of the story game. It defines the events and errors that its
//! submodules share. IP stands for Intimacy Points.

mod dispute;
mod flashback;
mod intimacy;
mod next_story;
pub mod no_gm;
mod plot;
pub mod scene;
pub mod violence;

use super::counters::IpCount;
use crate::{
    ids::SceneId,
    referee::prelude::*,
    rules::story::{
        intimacy::{CannotGive, CannotTake, Taken},
        oracle::OracleRoll,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum StoryEvent {
    Gave {
        from: CharacterId,
        to: CharacterId,
        left: [IpCount; 2],
    },
    Took {
        by: CharacterId,
        from: CharacterId,
        count: u32,
        taken: Taken,
        left: [IpCount; 2],
    },
    Awarded {
        who: CharacterId,
        reason: Option<Phrase>,
        plot_points: u32,
    },
    Narrated {
        who: CharacterId,
        text: Prose,
        plot_points: u32,
    },
    /// A character spent a Plot Point to begin a Flashback.
    FlashbackBegun {
        who: CharacterId,
        text: Prose,
        plot_points: u32,
    },
    /// A Flashback ended.
    FlashbackEnded,
    OracleAnswered(OracleRoll),
    /// An NPC whom the bot plays is about to give IP or take it back.
    NpcActs {
        npc: CharacterId,
        toward: CharacterId,
        mood: no_gm::Motive,
    },
    /// The abilities of this Versus Test can still be changed. `is_changed` says whether they have
    /// been changed before.
    Open {
        id: PendingRollId,
        is_changed: bool,
    },
    Changed([Ability; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StoryError {
    Oneself(CharacterId),
    Dead(CharacterId),
    Elsewhere {
        who: CharacterId,
        other: CharacterId,
    },
    NoIpInFlashback,
    CannotGive {
        from: CharacterId,
        to: CharacterId,
        why: CannotGive,
    },
    CannotTake {
        by: CharacterId,
        from: CharacterId,
        why: CannotTake,
    },
    NoPlotPoint(CharacterId),
    /// The character cannot narrate, because their latest test in the scene failed.
    FailedLast(CharacterId),
    FlashbackAlready,
    NotBegun,
    TooManyStories,
    /// The character is already in the scene if `present`, or else already out of it.
    AlreadyPlaced {
        who: CharacterId,
        present: bool,
    },
}

impl Referee<'_> {
    /// Checks that these are two different characters in the same scene, and that `other` is alive.
    /// Returns the id of their scene.
    pub fn need_pair(&self, who: CharacterId, other: CharacterId) -> RuleResult<SceneId> {
        if who == other {
            return Err(StoryError::Oneself(other).into());
        } else if self.campaign.as_played(self.get(other)?).dead {
            return Err(StoryError::Dead(other).into());
        } else if !self
            .campaign
            .scenes
            .is_in(can_act::scene_of(self.campaign, who)?, other)
        {
            return Err(StoryError::Elsewhere { who, other }.into());
        }
        Ok(can_act::scene_of(self.campaign, who)?.id)
    }
}
