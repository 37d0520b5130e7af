//! `/career`.

use super::{gear, stress};
use crate::{
    campaign::decision::Stake,
    commands::{
        deciding::Rolled,
        general::character::Train,
        prelude::*,
        rolling::{self, RollOptions},
    },
    rules::{
        detective::{
            career::{CASES_PER_NOIR_POINT, CannotRise, Rank},
            skill::Skill,
        },
        trial::Trial,
    },
};

command! {
    /// Show a character's rank, and what the next step takes
    Show("career show", Kind::PLAYER.detective().reads()) => show {
        r#as: Option<Actor>,
    }
}

fn show(table: &mut Table, Show { r#as }: Show) -> Result {
    let character = table.reader(&r#as)?;
    let (sheet, r#as) = (&character.detective, Some(Actor::from(character.id)));
    let (career, rank) = (&sheet.career, sheet.career.rank);
    let pay = if sheet.private_investigator {
        "private investigator, paid in fees".to_owned()
    } else {
        format!("{} a week", rank.weekly_pay())
    };
    let desk = rank.crime().map_or("any case".to_owned(), |crime| format!("{crime} cases"));
    let mut reply = table.private().line(format!("**{}** · Rank {rank} · {desk} · {pay}", character.name));
    reply.say(format!(
        "At this rank: {} solved, {} failed. In all: {} solved.",
        career.solved, career.failed, career.solved_in_all
    ));
    let check = rank
        .above()
        .and_then(Rank::entry_check)
        .map(|(skill, difficulty)| format!("{skill} {difficulty}"))
        .unwrap_or_default();
    match career.next_rank() {
        Ok(next) => {
            reply.say(format!("Ready to try for {next}: {check}."));
            reply.buttons.push(
                Button::new("Try for promotion", Promote { r#as: r#as.clone(), ..Promote::default() })
                    .leading(),
            );
        }
        Err(CannotRise::CasesShort(short)) => reply.say(format!(
            "Promotion takes {} more, then {check}.",
            counted(short, "solved case", "solved cases")
        )),
        Err(CannotRise::AtTheTop) => reply.say("There is no higher rank."),
    }
    let next = |cases: u32| format!("the next in {}", counted(cases, "case", "cases"));
    reply.say(format!(
        "Skill points {}, {}",
        sheet.skill_points.total(),
        next(career.cases_per_point().saturating_sub(career.toward_next_point))
    ));
    reply.say(format!(
        "Noir Points {}, {}",
        career.noir_points,
        next(CASES_PER_NOIR_POINT - career.solved_in_all % CASES_PER_NOIR_POINT)
    ));
    reply.lines.extend(gear::dress(character));
    let train = |&skill: &Skill| {
        Button::new(format!("Train {skill}"), Train { skill, r#as: r#as.clone() })
            .hint(format!("to level {}", sheet.level(skill) + 1))
    };
    reply
        .menu("Spend a skill point", Skill::ALL.iter().filter(|_| sheet.skill_points.total() > 0).map(train));
    Ok(reply)
}

command! {
    /// Try for the next rank
    ///
    /// It takes 2 solved cases at Patrol and 4 at each rank after, then a check. After a miss, each further solved case brings another try.
    Promote("career promote", Kind::PLAYER.detective()) => promote {
        /// GM: promote without the check
        waive: Option<bool>,
        modifier: Option<Modifier>,
        dice: Option<Fewer>,
        r#as: Option<Actor>,
    }
}

fn promote(table: &mut Table, options: Promote) -> Result {
    let waived = options.waive == Some(true);
    if waived || (table.campaign.settings.strict && options.modifier.is_some()) {
        table.viewer().need_gm("Waiving or easing the check")?;
    }
    let who = table.awake_actor(&options.r#as)?;
    let name = table.name(who);
    let career = &mut table.get_mut(who)?.detective.career;
    career.tried &= !waived;
    let rank = match career.next_rank() {
        Ok(rank) => rank,
        Err(CannotRise::AtTheTop) => refuse!("{name} is an Agent, and there is no higher rank."),
        Err(CannotRise::CasesShort(short)) => {
            refuse!(
                "{name} needs {} before a try for promotion. A GM can set a rank outright with `/adjust what:rank`.",
                counted(short, "more solved case", "more solved cases")
            )
        }
    };
    career.tried = true;
    let mut reply = Reply::public().line(format!("**{name}** goes before the board for {rank}."));
    match rank.entry_check().filter(|_| !waived) {
        None => hear_board(table, who, rank, true, &mut reply)?,
        Some((skill, difficulty)) => {
            let throw =
                rolling::throw(table, who, skill, &RollOptions::new(&options.modifier, &options.dice))?;
            Rolled::new(Trial::Check(throw, difficulty), Stake::Promotion(rank))
                .resolve(table, &mut reply)?;
        }
    }
    Ok(reply)
}

pub fn hear_board(
    table: &mut Table,
    who: CharacterId,
    rank: Rank,
    passed: bool,
    reply: &mut Reply,
) -> Result<()> {
    let character = table.get_mut(who)?;
    if !passed {
        reply.say("Not this time. The next solved case brings another try.");
        return Ok(());
    }
    character.detective.career.enter(rank);
    let pay = if character.detective.private_investigator {
        String::new()
    } else {
        format!(", at {} a week", rank.weekly_pay())
    };
    reply.say(format!("Promoted: **Rank {rank}**{pay}."));
    reply.lines.extend(gear::dress(character));
    Ok(())
}

command! {
    /// Demote someone who has failed 4 cases at their rank
    Demote("career demote", Kind::GM.detective()) => demote {
        /// Whom
        who: Name => complete::characters,
    }
}

fn demote(table: &mut Table, Demote { who }: Demote) -> Result {
    let who = table.target(&who)?;
    table.need_alive(who)?;
    let name = table.name(who);
    let career = &mut table.get_mut(who)?.detective.career;
    let Some(below) = career.rank.below() else {
        refuse!("{name} is on Patrol, and there is no lower rank.")
    };
    if career.failed < career.rank.cases() {
        refuse!(
            "Demotion takes {} failed cases at this rank, and {name} has {}. `/adjust what:rank` sets a rank outright.",
            career.rank.cases(),
            career.failed
        );
    }
    career.enter(below);
    let mut reply = Reply { tone: Tone::Bad, ..Reply::public() }
        .line(format!("**{name}** is demoted: **Rank {below}**."));
    stress::strike(table, who, "the demotion", &mut reply)?;
    Ok(reply)
}
