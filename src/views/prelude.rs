//! This module gathers the names that nearly every view uses.

pub(super) use super::event_writer::EventWriter;
pub(super) use crate::{
    campaign::{
        Campaign,
        history::Markdown,
        secrets::{Audience, Secret},
    },
    card::{Blocks, Line, Reply, ToLine, Tone, Wording, headline, mention, quote, small, text},
    ids::{ChannelId, CharacterId, UserId},
    rules::character::Character,
    text::{Name, Phrase, Prose, counted, dotted, joined, series},
};
