//! This module describes a detective's career: promotions, demotions, and the points and knacks
//! that solved cases earn.

use super::knack;
use crate::{
    referee::detective::career::{CareerError, CareerEvent},
    rules::detective::career::{CASES_PER_NOIR_POINT, CannotPromote, Career, Rank, SUITS_EXPECTED},
    views::prelude::*,
};

pub fn tell(out: &mut EventWriter, event: &CareerEvent) {
    match event {
        CareerEvent::Applied { who, rank } => out.say(text!(
            "**{}** goes before the board for {}.",
            out.name(who),
            rank
        )),
        CareerEvent::TurnedDown => {
            out.say("Not this time. The next solved case brings another try.")
        }
        CareerEvent::Promoted { who, rank } => {
            let Ok(character) = out.campaign.get(*who) else {
                return;
            };
            let is_paid = !character.detective.private_investigator;
            let pay = if is_paid {
                format!(", at {} a week", rank.weekly_pay())
            } else {
                String::new()
            };
            out.reply.headline(format!("Promoted: Rank {rank}{pay}"));
            out.reply.say_all(dress_code(character));
        }
        CareerEvent::Demoted { who, rank } => {
            out.tone(Tone::Bad);
            out.say(text!(
                "**{}** is demoted: **Rank {}**.",
                out.name(who),
                rank
            ));
        }
        CareerEvent::Learnt {
            who,
            knack,
            noir_points,
        } => {
            out.say(text!(
                "**{}** learns {}",
                out.name(who),
                knack::describe(knack)
            ));
            out.say(format!("Noir Points {noir_points}"));
        }
        CareerEvent::UsedKnack { who, knack } => out.say(text!(
            "**{}** uses {}",
            out.name(who),
            knack::describe(knack)
        )),
    }
}

/// Returns a reminder of what the character's rank is expected to wear, or `None` if no reminder is
/// needed.
pub fn dress_code(character: &Character) -> Option<Line> {
    let sheet = &character.detective;
    let name = &character.name;
    match (sheet.career.rank, sheet.suits()) {
        _ if character.is_npc() || sheet.private_investigator => None,
        (Rank::Patrol, _) => Some(text!("Patrol wears the department's uniform.")),
        (_, SUITS_EXPECTED..) => None,
        (rank, suits) => Some(text!(
            "{} is expected to own {} suits, and {} has {}: `/buy item:suit`.",
            rank,
            SUITS_EXPECTED,
            name,
            suits
        )),
    }
}

pub fn show(audience: Audience, character: &Character) -> Reply {
    let sheet = &character.detective;
    let career @ Career {
        rank,
        solved,
        failed,
        solved_in_all,
        noir_points,
        ..
    } = &sheet.career;
    let name = &character.name;
    let pay = if sheet.private_investigator {
        "private investigator, paid in fees".to_owned()
    } else {
        format!("{} a week", rank.weekly_pay())
    };
    let desk = rank
        .crime()
        .map_or("any case".to_owned(), |crime| format!("{crime} cases"));
    let mut reply = Reply::to(audience).headed(format!("{name} · Rank {rank}"));
    reply.small(format!("{desk} · {pay}"));
    reply.say(format!(
        "At this rank: {solved} solved, {failed} failed. In all: {solved_in_all} solved."
    ));
    let check = rank.above().and_then(Rank::entry_check);
    let check = check
        .map(|(skill, difficulty)| format!("{skill} {difficulty}"))
        .unwrap_or_default();
    reply.say(match career.next_rank() {
        Ok(next) => format!("Ready to try for {next}: {check}."),
        Err(CannotPromote::CasesShort(short)) => {
            format!(
                "Promotion takes {} more, then {check}.",
                counted(short, "solved case", "solved cases")
            )
        }
        Err(CannotPromote::AtTheTop) => "There is no higher rank.".to_owned(),
    });
    let to_point = counted(
        career
            .cases_per_point()
            .saturating_sub(career.toward_next_point),
        "case",
        "cases",
    );
    let to_noir_point = counted(
        CASES_PER_NOIR_POINT - solved_in_all % CASES_PER_NOIR_POINT,
        "case",
        "cases",
    );
    reply.say(format!(
        "Skill points {}, the next in {to_point}",
        sheet.skill_points.total()
    ));
    reply.say(format!(
        "Noir Points {noir_points}, the next in {to_noir_point}"
    ));
    reply.say_all(dress_code(character));
    reply
}

pub fn refusal(out: &EventWriter, error: &CareerError) -> Line {
    match error {
        CareerError::Hopeless {
            who,
            skill,
            difficulty,
        } => text!(
            "Promotion takes {} {}, which {} has too few dice to pass. The try is not used up. Train {} first, with `/character train`.",
            skill,
            difficulty,
            out.name(who),
            skill
        ),
        CareerError::CannotRise(who, CannotPromote::AtTheTop) => {
            text!(
                "{} is an Agent, and there is no higher rank.",
                out.name(who)
            )
        }
        CareerError::CannotRise(who, CannotPromote::CasesShort(short)) => text!(
            "{} needs {} before a try for promotion. A GM can set a rank outright with `/adjust what:rank`.",
            out.name(who),
            counted(*short, "more solved case", "more solved cases")
        ),
        CareerError::AtTheBottom(who) => {
            text!(
                "{} is on Patrol, and there is no lower rank.",
                out.name(who)
            )
        }
        CareerError::TooFewFailures {
            who,
            failed,
            needed,
        } => text!(
            "Demotion takes {} failed cases at this rank, and {} has {}. `/adjust what:rank` sets a rank outright.",
            needed,
            out.name(who),
            failed
        ),
        CareerError::SkillTooLow { who, knack, level } => text!(
            "{} needs {} at {}, and {} has it at {}. `/character train` raises it.",
            knack,
            knack.skill(),
            knack.level(),
            out.name(who),
            level
        ),
        CareerError::NoNoirPoint(who) => {
            text!(
                "{} has no Noir Point. Every fifth solved case earns one.",
                out.name(who)
            )
        }
        CareerError::CaseOpen(title) => {
            text!(
                "Noir Points are spent between cases, and {} is open. Try again once it is closed.",
                title
            )
        }
        CareerError::KnowsAlready(who, knack) => {
            text!(
                "{} has {} already. `/ability list` shows the others.",
                out.name(who),
                knack
            )
        }
        CareerError::NotLearnt(who, knack) => {
            text!(
                "{} has not learnt {}. `/ability learn` buys it with a Noir Point.",
                out.name(who),
                knack
            )
        }
    }
}
