//! The mysteries that the bot runs.

pub mod arrest;
pub mod closing;
mod legwork;
mod moves;
mod opening;

use self::closing::Upshot;
use super::Ruling;
use crate::{
    campaign::{
        Campaign,
        investigation::{InPlay, Investigation},
    },
    ids::{CaseId, CharacterId, UserId},
    rules::{
        detective::{
            check::Outcome,
            clock::{Shift, Span, Time},
            knack::Knack,
        },
        mystery::{Finding, Lead, Mystery, Refused, Size},
    },
    text::{Line, Name, Prose},
};

#[derive(Clone, Debug, PartialEq)]
pub enum MysteryEvent {
    Opened(CaseId),
    TooLate,
    Follows {
        who: CharacterId,
        lead: Lead,
        name: Name,
    },
    HarderShift(Shift),
    /// The case closed while the roll was waiting.
    ClosedSince,
    /// Someone else followed the lead while the roll was waiting.
    Forestalled,
    SlowGoing(Lead),
    Found(Found),
    TurnsUpMore(Knack),
    MoreHere,
    Shortcut,
    Confronted {
        who: CharacterId,
        name: Name,
        clue: Name,
        outcome: Outcome,
        answer: Option<Line>,
    },
    /// By a GM who has read the solution.
    HandedOver(CaseId),
    SolutionRead {
        case: CaseId,
        by: UserId,
    },
    KnocksOff(CharacterId),
    TimeSpent {
        time: Span,
        now: Time,
        deadline: Time,
    },
    /// `first` are the likeliest next. With none named, it is the opening, and all are as likely.
    Leads {
        case: CaseId,
        first: Option<Vec<Lead>>,
        trail: Trail,
    },
    TimeRanOut(CaseId),
    TruthTold(CaseId),
    Reckoned(Upshot),
    /// The mover's own character, as the case ends.
    OutCold(CharacterId),
    Over(Size),
}

/// Each clue's name and text, and a tip for each new lead.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub clues: Vec<(Name, Prose)>,
    pub tips: Vec<Line>,
}

impl From<&Finding<'_>> for MysteryEvent {
    fn from(finding: &Finding) -> Self {
        Self::Found(Found {
            clues: finding.clues.iter().map(|it| (it.name.clone(), it.text.clone())).collect(),
            tips: finding.tips.iter().copied().cloned().collect(),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trail {
    Warm,
    /// No lead is open until a lie is broken.
    Blocked,
    Exhausted,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MysteryFoul {
    NoneOpen,
    OneAtATime(Name),
    /// The seed gave no fair case.
    Unsound,
    NotADetective(CharacterId),
    InAFight(CharacterId),
    InAChase(CharacterId),
    /// With the name of the person or the place.
    Refused(Refused, Name),
    NoMorning,
    ArrestOver,
    NotMakingTheArrest,
}

pub fn in_play(campaign: &Campaign) -> Ruling<InPlay<'_>> {
    Ok(campaign.mystery().ok_or(MysteryFoul::NoneOpen)?)
}

fn investigate(campaign: &mut Campaign, case: CaseId) -> Ruling<(&Mystery, &mut Investigation)> {
    Ok(campaign.investigate(case).ok_or(MysteryFoul::NoneOpen)?)
}
