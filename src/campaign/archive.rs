//! This module defines the data that a few commands need beyond the campaign's records, such as the
//! journal. A command declares its [`Needs`], and the engine loads that part of the [`Archive`].

use serde::{Deserialize, Serialize};

use super::{Campaign, history::Beat, person::PersonalData, rights::Rights, secrets::Audience};
use crate::{
    campaign::{history::Markdown, post::StoredPost},
    ids::{CampaignId, ChannelId, InteractionId, MessageId, UserId},
    text::Name,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    /// The command needs the steps that undo and redo would apply to.
    Steps,
    Journal,
    /// A GM needs the last public step of each channel in which a player acted last.
    Inbox,
    /// The command needs all the steps that a chronicle includes.
    Story,
    /// The command needs both the story and the rolls.
    Export,
    /// The command needs the post that is shown by the message in its `message` option.
    Post,
    /// The command needs the list of the home's campaigns.
    Campaigns,
    /// The command needs the caller's data from every campaign in every home.
    PersonalData,
    PersonalHistory,
}

/// Only the fields that the command's [`Needs`] asks for are filled in.
#[derive(Clone, Debug, Default)]
pub struct Archive {
    pub to_undo: Option<UndoStep>,
    pub to_redo: Option<UndoStep>,
    /// The oldest entry comes first.
    pub journal: Vec<JournalEntry>,
    /// The story was too long to load, so `journal` lacks its oldest steps.
    pub is_cut_short: bool,

    /// The oldest entry comes first.
    pub inbox: Vec<JournalEntry>,
    pub rolls: Vec<ProvenRoll>,
    pub post: Option<StoredPost>,
    pub campaigns: Vec<CampaignSummary>,
    pub personal_data: PersonalData,
}

/// This is a step from the journal, as loaded for one caller.
#[derive(Clone, Debug, Default)]
pub struct JournalEntry {
    pub interaction: InteractionId,
    pub at: i64,
    pub channel: ChannelId,
    /// This is `None` for a timer, an anonymous step such as a pause, or a user who has been
    /// erased.
    pub by: Option<UserId>,
    /// The caller took this step.
    pub mine: bool,
    pub command: String,
    /// This is `None` if the step was private to someone other than the caller.
    pub audience: Option<Audience>,
    pub summary: Markdown,
    /// These are the user's own words, such as the text of a post.
    pub words: Option<Markdown>,

    pub beats: Vec<Beat>,
    /// This is the first message that shows the step. It is known only for a post.
    pub message: Option<MessageId>,
}

/// This is a step that can be undone or redone.
#[derive(Clone, Debug)]
pub struct UndoStep {
    pub entry: JournalEntry,
    /// This is the campaign as undoing or redoing the step would leave it.
    pub campaign: Campaign,
    /// This is the number that the newest step would have afterwards.
    pub newest_after: u64,
    /// The step rolled dice or revealed something, so undoing it needs a GM's rights.
    pub guarded: bool,
    /// Nothing but undoing and redoing has been journalled since.
    pub is_latest: bool,
    /// This is the latest public entry after the step, which undo skips because it cannot be
    /// undone.
    pub skipped_entry: Option<JournalEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoDirection {
    Back,
    Forward,
}

/// This summarises one of a home's campaigns.
#[derive(Clone, Debug)]
pub struct CampaignSummary {
    pub id: CampaignId,
    pub name: Option<Name>,
    pub rights: Rights,
    /// The caller's channel plays this campaign.
    pub current: bool,
    /// This campaign is played in every channel that has none of its own.
    pub is_default: bool,
}

/// This is one open roll. Its number, with the seed and the interaction's id, determines the faces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NumberedRoll {
    pub number: u64,
    pub sides: u32,
    pub faces: Vec<u32>,
    /// This many of the faces, counted from the first, were set at the terminal.
    pub set: u32,
}

/// This is a roll with the interaction id that is needed to verify it against the seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProvenRoll {
    #[serde(flatten)]
    pub roll: NumberedRoll,
    pub interaction: InteractionId,
    pub undone: bool,
}

/// This is a seed that has been published and retired, with the range of rolls that it made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RevealedSeed {
    #[serde(with = "hex")]
    pub seed: Vec<u8>,
    pub sha256: String,
    pub first_roll: u64,
    pub last_roll: u64,
}
