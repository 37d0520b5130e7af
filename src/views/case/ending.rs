//! This module describes the end of a case: the solution, and how much of it the detectives proved.

use super::{board::surnames, prose};
use crate::{
    campaign::case::CaseView,
    ids::ClueId,
    referee::case::closing::CaseOutcome,
    rules::case::{
        Case, Lead, Origin, Proof,
        night::{CrimeNight, Fact},
        reasoning::{Because, Deductions, Inference},
    },
    views::prelude::*,
};

/// Adds the solution to the reply. Adds nothing unless the table has been told the solution or the
/// audience may see the case's secrets.
pub fn truth(reply: &mut Reply, view: CaseView) {
    let Case {
        script,
        origin,
        told,
        ..
    } = view.case;
    if !told && !view.sees_secrets() {
        return;
    }
    let culprit = script
        .culprit
        .filter(|_| view.case.size().is_none())
        .map(|who| text!("It was **{}**.", view.name(Lead::Question(who))));
    reply.say_all(
        culprit
            .map(Blocks::from)
            .into_iter()
            .chain(prose(&script.solution)),
    );
    if let Some(night) = &script.night {
        reply.section("What your clues showed", reasoning(view, night));
    }
    if let Origin::Generated {
        size,
        seed: Some(seed),
        ..
    } = origin
    {
        reply
            .card
            .footer
            .push(format!("Size {size} · Seed {}", **seed));
    }
}

/// Explains, step by step, which suspects can be cleared. The reasoning uses only the clues that
/// the detectives found.
fn reasoning(view: CaseView, night: &CrimeNight) -> Vec<Line> {
    let Case {
        script, progress, ..
    } = view.case;
    let facts = progress.facts(script, &progress.found);
    let notes = Deductions::of(night, &facts);
    let who = |suspects| series(surnames(view, suspects), "and");
    let clue = |id: ClueId| script.clue_name(id).cloned().unwrap_or_default();
    let given = facts.iter().filter_map(|&(id, fact)| match fact {
        Fact::DoneAt(hour) => Some(text!(
            "**The hour**: {}, by {}.",
            night.name(hour),
            clue(id)
        )),
        Fact::RulesOut(suspects) => {
            Some(text!("**{}**: ruled out by {}.", who(suspects), clue(id)))
        }
        Fact::Elsewhere {
            who: suspects,
            hour,
        } if Some(hour) == notes.crime_hour => Some(text!(
            "**{}**: somewhere else, by {}.",
            who(suspects),
            clue(id)
        )),
        _ => None,
    });
    let step = |&Inference {
                    who: suspects,
                    is_true,
                    because,
                    ..
                }: &Inference| {
        let why = match because {
            Because::Shown(id) => format!("by {}", clue(id)),
            Because::Counted(id) => format!("or {} would not add up", clue(id)),
            Because::Vouched(id) => format!("by the word of {}", clue(id)),
            Because::LiedAbout(hour) => format!("having spent the one lie on {}", night.name(hour)),
        };
        text!(
            "**{}**: {} about that hour, {}.",
            who(suspects),
            if is_true { "told the truth" } else { "lied" },
            why
        )
    };
    let left = notes.uncleared(night);
    let sum = if left.count() == 1 {
        format!("That left only {}.", who(left))
    } else {
        format!(
            "Your clues did not rule out {}.",
            who(left - script.culprit.into_iter().collect())
        )
    };
    given
        .chain(
            notes
                .steps
                .iter()
                .filter(|it| Some(it.hour) == notes.crime_hour)
                .map(step),
        )
        .chain([sum.to_line()])
        .collect()
}

pub(super) fn outcome_text(outcome: CaseOutcome) -> Option<&'static str> {
    Some(match outcome {
        CaseOutcome::Unsolved => return None,
        CaseOutcome::Dead => "You had the right one, but the Captain pays no bonus for a funeral.",
        CaseOutcome::Arrested(Proof::Cited) => {
            "The charge is proved, clue by clue. The District Attorney calls it airtight."
        }
        CaseOutcome::Arrested(Proof::InTheFile) => {
            "The clues on your board prove the charge, but you did not cite just those. The District Attorney has to dig through your notes."
        }
        CaseOutcome::Arrested(Proof::Lacking) => {
            "You had the right one, but not the proof. A confession saves the case. A lucky guess earns no bonus, and does not count toward a career."
        }
        CaseOutcome::Escaped(Proof::Lacking) => {
            "You had the right one, but without the proof no judge will sign a warrant."
        }
        CaseOutcome::Escaped(_) => {
            "Your proof puts a picture in every depot in the state. Somebody else makes the arrest, and gets the bonus."
        }
    })
}
