//! This module describes the events of a fight, such as initiative, movement and cover, and
//! explains why a move is refused. The turn order is drawn by the `tracker` module.

use crate::{
    campaign::live_card::CardKind,
    referee::{
        counters::FighterState,
        detective::{
            combat::{FightError, FightEvent},
            turn::OutOfTurn,
        },
    },
    rules::detective::combat::MOST_COMBATANTS,
    text::bracketed,
    views::{character::condition, prelude::*, roll},
};

pub fn tell(out: &mut EventWriter, event: &FightEvent) {
    match event {
        FightEvent::Begun => out.reply.journal("A fight breaks out."),
        FightEvent::Initiative(throw) => {
            let name = throw.who.map(|who| out.name(&who)).unwrap_or_default();
            let faces = roll::faces(throw, 1);
            let modifier = bracketed(
                Some(throw.shift())
                    .filter(|it| *it != 0)
                    .map(|it| format!("{it:+}")),
                "",
            );
            out.reply.show_small(text!(
                "{} · Observe {}{} · Rating {}",
                name,
                faces,
                modifier,
                throw.rating()
            ));
            out.reply
                .journal(small(text!("{} {}{}", name, faces, modifier)));
        }
        FightEvent::RollOff(tied) => {
            let each = tied
                .iter()
                .map(|it| format!("{} {}", out.name(&it.who), joined(&it.roll_off, " ")));
            out.reply
                .small(format!("Roll-off for the tie: {}", joined(each, ", ")));
        }
        FightEvent::TurnContinues => out.reply.route.kind = Some(CardKind::Fight),
        FightEvent::RanOff(_) => {}
        FightEvent::OutOfTurn(wrong) => out.say(format!(
            "{} It went ahead, since you are running the game.",
            out_of_turn(out, wrong)
        )),
        FightEvent::Moved { feet, away } => {
            out.say(format!(
                "That is {} {}.",
                counted(*feet, "foot", "feet"),
                if *away { "away" } else { "closer" }
            ));
        }
        FightEvent::Task { who, what } => {
            out.quote(Some(what));
            out.say(text!("That is **{}**'s task for the turn.", out.name(who)));
        }
        FightEvent::Cover { who, taken: true } => {
            out.say(text!("**{}** takes cover.", out.name(who)))
        }
        FightEvent::Cover { who, .. } => out.say(text!("**{}** breaks cover.", out.name(who))),
        FightEvent::LostCover(who) => out.say(format!("{} breaks cover.", out.name(who))),
        FightEvent::LetGo { holder, who } => {
            let holder = out.name(holder);
            let who = out.name(who);
            out.say(text!("**{}** lets go of **{}**. In a minute they may wrestle again, and {} starts with one win.", holder, who, holder));
        }
        FightEvent::Left(leavers) => {
            out.say(text!("Out of the fight: **{}**.", out.names(leavers)))
        }
        FightEvent::ChaseTakesOver => out.say("The chase takes over from the fight."),
        FightEvent::Emptied => out.say("Nobody is left in it, so the fight is over."),
        FightEvent::Ended { rounds, fighters } => {
            out.reply.headline(format!(
                "The fight is over, after {}",
                counted(*rounds, "round", "rounds")
            ));
            fighters.iter().for_each(|fighter| aftermath(out, fighter));
        }
    }
}

fn aftermath(out: &mut EventWriter, fighter: &FighterState) {
    let mut state = condition::of_state(fighter);
    if fighter.injuries.count > 0 && out.sees_sheet(&fighter.who) {
        state.insert(0, fighter.injuries.to_string());
    }
    if !state.is_empty() {
        out.say(format!("{} · {}", out.name(&fighter.who), dotted(state)));
    }
}

pub fn who_joins(audience: Audience) -> Reply {
    Reply::to(audience).line(text!(
        "**Who joins the fight?** `/combat join` takes several names at once."
    ))
}

pub fn whom_to_attack(audience: Audience, attacker: &Character) -> Reply {
    Reply::to(audience).line(text!("Whom does **{}** attack, and how?", attacker.name))
}

pub fn lift(audience: Audience, character: &Character, pounds: Option<u32>) -> Reply {
    let most = character.detective.lift_pounds();
    let tried = pounds.map(|pounds| {
        format!(
            " · {pounds} lb {}",
            if pounds <= most {
                "moves"
            } else {
                "will not budge"
            }
        )
    });
    Reply::to(audience).line(text!(
        "**{}** · Lift {} lb{}",
        character.name,
        most,
        tried.unwrap_or_default()
    ))
}

fn out_of_turn(out: &EventWriter, wrong: &OutOfTurn) -> String {
    match wrong {
        OutOfTurn::NotInFight(who) => format!("{} is not in this fight.", out.name(who)),
        OutOfTurn::NotUp { who, up } => {
            let up = up.map_or("Nobody".to_owned(), |up| out.name(&up));
            format!("{up} has the turn, not {}.", out.name(who))
        }
        OutOfTurn::SkillUsed(who) => {
            format!("{} has used a skill this turn already.", out.name(who))
        }
        OutOfTurn::TaskDone(who) => format!("{} has done a task this turn already.", out.name(who)),
    }
}

pub fn refusal(out: &EventWriter, error: &FightError) -> Line {
    match error {
        FightError::NoFight => {
            text!("There is no combat in this channel. `/combat start` begins one.")
        }
        FightError::UnderWay => text!(
            "There is a fight in this channel already. `/combat join` adds to it, and a GM's `/combat end` stops it."
        ),
        FightError::Full => text!(
            "A fight holds at most {}. Make room with `/combat leave`.",
            MOST_COMBATANTS
        ),
        FightError::InAlready(who) => text!(
            "{} is in this fight already. `/combat show` has the order.",
            out.name(who)
        ),
        FightError::NotIn(who) => text!(
            "{} is not in this fight. `/combat show` lists who is.",
            out.name(who)
        ),
        FightError::OutOfTurn(wrong) => {
            let instead = match wrong {
                OutOfTurn::NotInFight(_) => text!("Roll initiative with `/combat join` first."),
                OutOfTurn::NotUp { .. } => text!("Wait for the tracker to call you."),
                _ => text!(
                    "In a turn you use one skill and do one task. `/combat next` ends the turn."
                ),
            };
            text!("{} {}", out_of_turn(out, wrong), instead)
        }
        FightError::InAFight(who) => text!(
            "{} is in a fight. Wait for it to end, or get out with `/combat leave`.",
            out.name(who)
        ),
        FightError::CoverUnchanged { who, taken: true } => text!(
            "{} is in cover already. `/cover taken:false` leaves it.",
            out.name(who)
        ),
        FightError::CoverUnchanged { who, .. } => {
            text!("{} is not in cover. `/cover` takes it.", out.name(who))
        }
        FightError::HoldsNobody(who) => text!(
            "{} is holding nobody. Two wins in a row with `/attack with:wrestle` subdue someone.",
            out.name(who)
        ),
    }
}
