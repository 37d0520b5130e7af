//! What every command's file needs.

pub(crate) use super::{
    Context,
    arguments::{Actor, by_id, case_by_id, list_by_id},
    complete,
    complete::{Suggestion, Typing},
    declare::{Kind, Purpose, command},
    paging,
};
pub(crate) use crate::{
    campaign::{invocation::ValidWhile, secrets::Audience},
    card::{
        Button, Line, Menu, Reply, ToLine, Wording, mention,
        refusal::{Refusal, Result, refuse},
        text, {self},
    },
    ids::{CharacterId, UserId},
    parse::value::{Count, Fewer, Modifier, Page, Words, is_cleared},
    referee::dice_pool::RollOptions,
    rules::{Game, character::Character},
    text::{Name, Phrase, Prose, counted, joined, series, vocabulary::Vocabulary},
    views::{self},
};
