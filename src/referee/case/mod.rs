//! Cases, from the opening to the arrest.

pub mod arrest;
pub mod closing;
mod legwork;
mod moves;
mod opening;
mod sharing;

use self::closing::{Solved, Upshot};
pub use self::moves::{Confronted, next_morning};
use super::{Referee, RuleResult};
use crate::{
    campaign::case::CaseView,
    ids::{CaseId, CharacterId, ClueId, PersonId, UserId},
    rules::{
        case::{Ask, Case, Ending, Finding, Lead, Size, method::Move},
        detective::{
            check::Outcome,
            clock::{Shift, Span, Time},
            knack::Knack,
            money::Money,
        },
    },
    text::{Name, Phrase},
};

#[derive(Clone, Debug, PartialEq)]
pub enum CaseEvent {
    Opened(CaseId),
    Requested(CharacterId),
    TooLate,
    Follows {
        who: CharacterId,
        case: CaseId,
        ask: Ask,
    },
    HarderShift(Shift),
    /// The case closed while the roll was waiting.
    ClosedSince,
    /// What a place looks like, or what a person looks like and says.
    Met(CaseId, Lead),
    Found(CaseId, Finding),
    NothingFound,
    TurnsUpMore(Knack),
    MoreHere,
    Shortcut,
    Confronted {
        who: CharacterId,
        liar: Name,
        clues: Vec<Name>,
        outcome: Outcome,
        shrug: Option<Phrase>,
        /// They are part of what would break the lie.
        is_close: bool,
    },
    Confessed(CaseId, PersonId),
    /// By a GM, or by a detective who had it alone.
    HandedOver(CaseId),
    /// Heads what is told of a place or a person that was visited in private.
    Shared(CaseId, Lead),
    /// An export that holds the solution has been made.
    Exported {
        case: CaseId,
        by: UserId,
    },
    LeftToBot(CaseId),
    Slipped {
        case: CaseId,
        to: CharacterId,
        clues: Vec<ClueId>,
    },
    Hinted(CaseId, Option<Move>),
    SolutionRead {
        case: CaseId,
        by: UserId,
    },
    KnocksOff(CharacterId),
    TimeSpent {
        case: CaseId,
        time: Span,
        now: Time,
    },
    /// `first` are the likeliest next.
    Leads {
        case: CaseId,
        who: Option<CharacterId>,
        first: Vec<Lead>,
    },
    TimeRanOut(CaseId),
    TruthTold(CaseId),
    Reckoned(Upshot),
    /// What a proof has told of whoever is behind a run of cases.
    Prize(Phrase),
    Closed {
        case: CaseId,
        ending: Ending,
        had_crew: bool,
    },
    Rewarded {
        who: CharacterId,
        bonus: Money,
        solved: Option<Solved>,
    },
    /// The mover's own character, as the case ends.
    OutCold(CharacterId),
    Over(Size),
}

#[derive(Clone, Debug, PartialEq)]
pub enum CaseError {
    NpcOnCrew(CharacterId),
    TooMany,
    OpenAlready(Name),
    OneAtATime(Name),
    /// The generator gave no fair case.
    Unsound,
    Closed,
    AwaitsAGm,
    NothingToShare,
    NowhereToShare,
    StillOn {
        who: CharacterId,
        title: Name,
    },
    Oneself(CharacterId),
    NotADetective(CharacterId),
    InAFight(CharacterId),
    InAChase(CharacterId),
    Accused,
    NoLegworkLeft,
    Exhausted(Name),
    Unheard(Name),
    AlreadyBroken(Name),
    NoCulprit,
    NoMorning,
    ArrestOver,
    NotMakingTheArrest,
}

impl Referee<'_> {
    fn board(&self, case: CaseId) -> RuleResult<CaseView<'_>> {
        Ok(self.campaign.board_of(case).ok_or(CaseError::Closed)?)
    }

    fn case_mut(&mut self, case: CaseId) -> RuleResult<&mut Case> {
        Ok(self
            .campaign
            .cases
            .get_mut(&case)
            .ok_or(CaseError::Closed)?)
    }
}
