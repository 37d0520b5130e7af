//! This module runs a case from its opening to the arrest. It defines the events and errors that
//! its submodules share.

pub mod arrest;
pub mod closing;
mod fate;
mod legwork;
mod moves;
mod opening;
pub mod ruling;
mod sharing;

use self::closing::{CaseOutcome, Solved};
use crate::{
    campaign::case::CaseView,
    ids::PersonId,
    referee::{detective::clock::TimePassed, prelude::*},
    rules::{
        case::{Ask, Choice, ClueOrigin, Ending, Finding, Inducement, method::Move},
        detective::clock::{Shift, Span},
    },
};

pub use self::{
    legwork::VisitResult,
    moves::{Confronted, Pressure, WrongEvidence, next_morning},
};

#[derive(Clone, Debug, PartialEq)]
pub enum CaseEvent {
    Opened(CaseId),
    /// This detective has asked the Captain for a cold case.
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
    /// The event introduces a place or a person, with a description and what the person says.
    Met(CaseId, Lead),
    Found(CaseId, Finding),
    Visited(VisitResult),
    /// The City Sleuth knack saved the time of travelling.
    Shortcut,
    Confronted {
        who: CharacterId,
        liar: Name,
        clues: Vec<Name>,
        pressure: Pressure,
        /// The case's script gives the person this reply to evidence that does not break their lie.
        shrug: Option<Phrase>,
    },
    /// The case's GM may still accept this evidence.
    MayOverrule(WrongEvidence),
    /// The GM has accepted the evidence after all, and given back the time that it took.
    Overruled {
        case: CaseId,
        liar: PersonId,
        refund: Span,
    },
    Induces {
        who: CharacterId,
        inducement: Inducement,
        balance: Money,
    },
    /// A detective's rest has moved the clock, because their case has a deadline.
    Rested {
        case: CaseId,
        now: Time,
    },
    Confessed(CaseId, PersonId),
    /// Findings are given to the table, by a GM or by a detective who knew them privately.
    HandedOver(CaseId),
    /// The event is the heading for a shared account of a visit that was made in private.
    Shared(CaseId, Lead),
    /// A user has exported the campaign, and the file holds this sealed case's solution.
    Exported {
        case: CaseId,
        by: UserId,
    },
    LeftToBot(CaseId),
    /// Clues were given to one detective in private.
    GivenPrivately {
        case: CaseId,
        to: CharacterId,
        clues: Vec<ClueId>,
    },
    Hinted(CaseId, Option<Move>),
    /// The hint repeats the last one or has nothing to suggest, so it takes no time.
    HintRepeated,
    /// A person's Point of View of the detective has moved by this much.
    Goodwill(i32),
    /// The clock moved during a move, with these effects on the characters.
    Upkeep(Vec<TimePassed>),
    SolutionRead {
        case: CaseId,
        by: UserId,
    },
    /// This detective stops work until the day shift.
    WaitsForDay(CharacterId),
    TimeSpent {
        case: CaseId,
        time: Span,
        now: Time,
    },
    /// The open leads are offered, starting with those in `first`, which are the likeliest next.
    Leads {
        case: CaseId,
        who: Option<CharacterId>,
        first: Vec<Lead>,
    },
    TimeRanOut(CaseId),
    SolutionTold(CaseId),
    Concluded(CaseOutcome),
    /// The culprit has been caught, and has their say.
    CulpritAnswers(CaseId),
    /// The detectives can now choose what becomes of the culprit.
    ChoiceOffered(CaseId),
    Chosen {
        case: CaseId,
        choice: Choice,
        balance: Money,
    },
    /// These people in a new case have heard what was chosen in the earlier case `from`.
    Remembered {
        from: CaseId,
        choice: Choice,
        people: Vec<CharacterId>,
    },
    /// Proving the case has revealed this about the person behind a series of generated cases.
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
    /// The mover's own character is unconscious as the case ends.
    Unconscious(CharacterId),
    /// A case that the bot ran is over, so another is offered.
    Over(CaseId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum CaseError {
    NpcOnCrew(CharacterId),
    TooMany,
    OpenAlready(Name),
    OneAtATime(Name),
    /// The generator could not produce a fair case.
    NoFairCase,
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
    /// Someone has been accused and the arrest is under way, so the investigation is over.
    Accused,
    NoLegworkLeft,
    Exhausted(Name),
    /// This person must be questioned before they can be confronted with evidence.
    NotQuestioned(Name),
    AlreadyBroken(Name),
    /// This place or person is locked, and there is no GM to ask. `key` is where the first clue that
    /// opens it comes from.
    Locked {
        name: Name,
        key: Option<ClueOrigin>,
    },
    AskedAlready,
    TooManyRulings,
    /// The ruling has been made or withdrawn, or its case has closed.
    RulingOver,
    NoCulprit,
    NoMorning,
    ArrestOver,
    NotMakingTheArrest,
    /// The culprit's fate has been chosen, or is not the detectives' to choose.
    NoChoice,
}

impl Referee<'_> {
    /// Returns a case as the whole table knows it.
    fn board(&self, case: CaseId) -> RuleResult<CaseView<'_>> {
        Ok(self.campaign.public_view(case).ok_or(CaseError::Closed)?)
    }

    fn case_mut(&mut self, case: CaseId) -> RuleResult<&mut Case> {
        Ok(self
            .campaign
            .cases
            .get_mut(&case)
            .ok_or(CaseError::Closed)?)
    }
}
