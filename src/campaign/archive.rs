//! What a few commands need beyond the campaign's records. The engine fetches it for them.

use serde::{Deserialize, Serialize};

use super::{Campaign, history::Beat, person::Dossier, rights::Rights, secrets::Audience};
use crate::{
    campaign::history::Markdown,
    ids::{CampaignId, ChannelId, InteractionId, UserId},
    text::Name,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    /// Those that undo and redo would take.
    Steps,
    Journal,
    /// For a GM, the last step of each channel in which it was a player's.
    Inbox,
    /// All the steps that a chronicle tells of.
    Story,
    Rolls,
    /// The home's other campaigns.
    Neighbours,
    /// The caller's part of every campaign, anywhere.
    Dossier,
    DossierWithHistory,
}

#[derive(Clone, Debug, Default)]
pub struct Archive {
    pub to_undo: Option<UndoStep>,
    pub to_redo: Option<UndoStep>,
    /// Oldest first.
    pub journal: Vec<JournalEntry>,
    /// There is more of the story than was fetched.
    pub is_cut_short: bool,

    /// Oldest first.
    pub inbox: Vec<JournalEntry>,
    pub rolls: Vec<ProvenRoll>,
    pub neighbours: Vec<Neighbour>,
    pub dossier: Dossier,
}

#[derive(Clone, Debug, Default)]
pub struct JournalEntry {
    pub interaction: InteractionId,
    pub at: i64,
    pub channel: ChannelId,
    /// Nobody, for a timer, a pause, or a user who has been erased.
    pub by: Option<UserId>,
    /// The caller did it.
    pub mine: bool,
    pub command: String,
    /// None if it was for the eyes of someone other than the caller.
    pub audience: Option<Audience>,
    pub summary: Markdown,
    pub words: Option<Markdown>,

    pub beats: Vec<Beat>,
}

#[derive(Clone, Debug)]
pub struct UndoStep {
    pub entry: JournalEntry,
    /// As undoing or redoing it would leave it.
    pub campaign: Campaign,
    /// The number that the newest step would then have.
    pub newest_then: u64,
    /// It rolled dice or revealed something.
    pub guarded: bool,
    /// Nothing but undoing and redoing has been journalled since.
    pub is_latest: bool,
    /// The last thing that the table has seen since, which cannot be undone.
    pub lasting_since: Option<JournalEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Back,
    Forward,
}

#[derive(Clone, Debug)]
pub struct Neighbour {
    pub id: CampaignId,
    pub name: Option<Name>,
    pub rights: Rights,
    /// Played here now.
    pub current: bool,
    /// Played in every channel that has none of its own.
    pub is_default: bool,
}

/// One numbered roll of a campaign's dice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NumberedRoll {
    pub number: u64,
    pub sides: u32,
    pub faces: Vec<u32>,
    /// How many of the faces, from the first, were set at the terminal.
    pub set: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProvenRoll {
    #[serde(flatten)]
    pub roll: NumberedRoll,
    pub interaction: InteractionId,
    pub undone: bool,
}

/// A seed that is no longer in use, with the rolls that it made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RevealedSeed {
    #[serde(with = "hex")]
    pub seed: Vec<u8>,
    pub sha256: String,
    pub first_roll: u64,
    pub last_roll: u64,
}
