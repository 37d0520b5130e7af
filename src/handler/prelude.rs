//! What every command's file needs.

pub(crate) use super::{
    Context,
    arguments::{
        Actor, Count, Fewer, Modifier, Page, Words, by_id, case_by_id, is_cleared, list_by_id,
    },
    complete,
    complete::{Suggestion, Typing},
    declare::{Kind, command},
    paging,
    refusal::{Refusal, Result, refuse},
};
pub(crate) use crate::{
    campaign::{invocation::ValidWhile, secrets::Audience},
    ids::{CharacterId, UserId},
    referee::dice_pool::RollOptions,
    rules::{Game, character::Character},
    text::{Name, Phrase, Prose, counted, joined, series, vocabulary::Vocabulary},
    views::{
        Button, Menu, Reply, {self},
    },
};
