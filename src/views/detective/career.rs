//! Ranks, and what a career has earned.

use super::knack;
use crate::{
    campaign::secrets::Audience,
    referee::detective::career::{CareerError, CareerEvent},
    rules::{
        character::Character,
        detective::career::{CASES_PER_NOIR_POINT, CannotRise, Career, Rank, SUITS_EXPECTED},
    },
    text::counted,
    views::{Reply, Tone, event_writer::EventWriter},
};

pub fn tell(out: &mut EventWriter, event: &CareerEvent) {
    match event {
        CareerEvent::BeforeTheBoard { who, rank } => out.say(format!(
            "**{}** goes before the board for {rank}.",
            out.name(who)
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
            out.reply.say_all(dress(character));
        }
        CareerEvent::Demoted { who, rank } => {
            out.tone(Tone::Bad);
            out.say(format!(
                "**{}** is demoted: **Rank {rank}**.",
                out.name(who)
            ));
        }
        CareerEvent::Learnt {
            who,
            knack,
            noir_points,
        } => {
            out.say(format!(
                "**{}** learns {}",
                out.name(who),
                knack::describe(knack)
            ));
            out.say(format!("Noir Points {noir_points}"));
        }
        CareerEvent::UsedKnack { who, knack } => out.say(format!(
            "**{}** uses {}",
            out.name(who),
            knack::describe(knack)
        )),
    }
}

/// What the rank is expected to wear.
pub fn dress(character: &Character) -> Option<String> {
    let sheet = &character.detective;
    let name = &character.name;
    match (sheet.career.rank, sheet.suits()) {
        _ if character.is_npc() || sheet.private_investigator => None,
        (Rank::Patrol, _) => Some("Patrol wears the department's uniform.".to_owned()),
        (_, SUITS_EXPECTED..) => None,
        (rank, suits) => Some(format!(
            "{rank} is expected to own {SUITS_EXPECTED} suits, and {name} has {suits}: `/buy item:suit`."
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
        Err(CannotRise::CasesShort(short)) => {
            format!(
                "Promotion takes {} more, then {check}.",
                counted(short, "solved case", "solved cases")
            )
        }
        Err(CannotRise::AtTheTop) => "There is no higher rank.".to_owned(),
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
    reply.say_all(dress(character));
    reply
}

pub fn refusal(out: &EventWriter, error: &CareerError) -> String {
    match error {
        CareerError::Hopeless {
            who,
            skill,
            difficulty,
        } => format!(
            "Promotion takes {skill} {difficulty}, which {} has too few dice to pass. The try is not used up. Train {skill} first, with `/character train`.",
            out.name(who)
        ),
        CareerError::CannotRise(who, CannotRise::AtTheTop) => {
            format!(
                "{} is an Agent, and there is no higher rank.",
                out.name(who)
            )
        }
        CareerError::CannotRise(who, CannotRise::CasesShort(short)) => format!(
            "{} needs {} before a try for promotion. A GM can set a rank outright with `/adjust what:rank`.",
            out.name(who),
            counted(*short, "more solved case", "more solved cases")
        ),
        CareerError::AtTheBottom(who) => {
            format!(
                "{} is on Patrol, and there is no lower rank.",
                out.name(who)
            )
        }
        CareerError::TooFewFailures {
            who,
            failed,
            needed,
        } => format!(
            "Demotion takes {needed} failed cases at this rank, and {} has {failed}. `/adjust what:rank` sets a rank outright.",
            out.name(who)
        ),
        CareerError::SkillTooLow { who, knack, level } => format!(
            "{knack} needs {} at {}, and {} has it at {level}. `/character train` raises it.",
            knack.skill(),
            knack.level(),
            out.name(who)
        ),
        CareerError::NoNoirPoint(who) => {
            format!(
                "{} has no Noir Point. Every fifth solved case earns one.",
                out.name(who)
            )
        }
        CareerError::CaseOpen(title) => {
            format!(
                "Noir Points are spent between cases, and {title} is open. Try again once it is closed."
            )
        }
        CareerError::KnowsAlready(who, knack) => {
            format!(
                "{} has {knack} already. `/ability list` shows the others.",
                out.name(who)
            )
        }
        CareerError::NotLearnt(who, knack) => {
            format!(
                "{} has not learnt {knack}. `/ability learn` buys it with a Noir Point.",
                out.name(who)
            )
        }
    }
}
