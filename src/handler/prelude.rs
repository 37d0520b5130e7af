//! This module re-exports the names that most command files need.

pub(crate) use super::{
    Context,
    arguments::{Actor, by_id, case_by_id, list_by_id},
    complete,
    complete::{Suggestion, Typing},
    declare::{CommandKind, Purpose, command},
    paging,
};
pub(crate) use crate::{
    campaign::{
        Campaign,
        archive::Needs,
        case::CaseView,
        invocation::{Invocation, ValidWhile},
        secrets::{Audience, Secret},
        settings::Consent,
    },
    card::{
        Button, Line, Menu, Reply, ToLine, Wording, mention,
        refusal::{Refusal, Result, refuse},
        text, {self},
    },
    handler::{StoreAction, viewer::Viewer},
    ids::{CharacterId, PersonId, UserId},
    parse::value::{Count, DiceCount, Modifier, Page, Value, Words, is_cleared},
    referee::dice_pool::RollOptions,
    rules::{
        Game,
        case::{Case, Lead},
        character::{Character, Detail},
        detective::{check::Difficulty, skill::Skill},
        safety::SafetyTopic,
    },
    text::{
        Name, Phrase, Prose, counted, joined,
        names::fold,
        series,
        vocabulary::{Vocabulary, vocabulary},
    },
    views::{self},
};
