//! This module gathers the names that most of the referee uses.

pub(super) use crate::{
    campaign::{
        Campaign,
        pending_roll::{Consequence, PendingRoll},
    },
    ids::{CaseId, ChannelId, CharacterId, ClueId, PendingRollId, UserId},
    referee::{Referee, RuleResult, can_act, dice_pool::RollOptions, pending_roll::Rolled},
    rules::{
        case::{Case, Lead},
        character::Character,
        detective::{
            check::Difficulty, clock::Time, knack::Knack, money::Money, skill::Skill, throw::Throw,
        },
        roll::{Roll, Verdict},
        story::{ability::Ability, intimacy::IntimacyPoint, scene::Scene},
    },
    text::{Name, Phrase, Prose, vocabulary::Vocabulary},
};
