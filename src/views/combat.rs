//! A fight: the tracker, and what is done in a turn.

use super::{Reply, condition, dotted, roll, teller::Teller};
use crate::{
    campaign::secrets::Audience,
    referee::{
        counters::State,
        detective::{
            fight::{FightEvent, FightFoul, Prompt, Tracker},
            turn::OutOfTurn,
        },
    },
    rules::{character::Character, detective::combat::MOST_COMBATANTS},
    text::{clip, counted, escape, joined},
};

/// Between turns a big fight shows only who is coming up.
const ROWS_BETWEEN_TURNS: usize = 8;
const LONGEST_NAME: usize = 32;

pub(super) fn tell(out: &mut Teller, event: &FightEvent) {
    match event {
        FightEvent::Initiative(throw) => {
            out.say(format!("{} · Rating {}", roll::throw_line(out.campaign, throw), throw.rating()))
        }
        FightEvent::RollOff(tied) => {
            let each = tied.iter().map(|it| format!("{} {}", out.name(&it.who), joined(&it.roll_off, " ")));
            out.say(format!("Roll-off for the tie: {}", joined(each, ", ")));
        }
        FightEvent::Order(tracker) => show(out, tracker),
        FightEvent::TurnGoesOn { is_decided: true } => out.say(DECIDED),
        FightEvent::TurnGoesOn { .. } | FightEvent::RanOff(_) => {}
        FightEvent::OutOfTurn(wrong) => {
            out.say(format!("{} It went ahead, since you are running the game.", out_of_turn(out, wrong)))
        }
        FightEvent::Moved { feet, away } => {
            out.say(format!(
                "That is {} {}.",
                counted(*feet, "foot", "feet"),
                if *away { "away" } else { "closer" }
            ));
        }
        FightEvent::Task { who, what } => {
            out.quote(Some(what));
            out.say(format!("That is **{}**'s task for the turn.", out.name(who)));
        }
        FightEvent::Cover { who, taken: true } => out.say(format!("**{}** takes cover.", out.name(who))),
        FightEvent::Cover { who, .. } => out.say(format!("**{}** breaks cover.", out.name(who))),
        FightEvent::LostCover(who) => out.say(format!("{} breaks cover.", out.name(who))),
        FightEvent::LetGo { holder, who } => {
            let (holder, who) = (out.name(holder), out.name(who));
            out.say(format!("**{holder}** lets go of **{who}**. In a minute they may wrestle again, and {holder} starts with one win."));
        }
        FightEvent::Left(leavers) => out.say(format!("Out of the fight: **{}**.", out.names(leavers))),
        FightEvent::ChaseTakesOver => out.say("The chase takes over from the fight."),
        FightEvent::Emptied => out.say("Nobody is left in it, so the fight is over."),
        FightEvent::Ended { rounds, fighters } => {
            out.say(format!("**The fight is over**, after {}.", counted(*rounds, "round", "rounds")));
            fighters.iter().for_each(|fighter| aftermath(out, fighter));
        }
    }
}

const DECIDED: &str = "One side has nobody left standing.";

fn aftermath(out: &mut Teller, fighter: &State) {
    let mut state = condition::of_state(fighter);
    if fighter.injuries.count > 0 && out.sees_sheet(&fighter.who) {
        state.insert(0, fighter.injuries.to_string());
    }
    if !state.is_empty() {
        out.say(format!("{} · {}", out.name(&fighter.who), dotted(state)));
    }
}

fn show(out: &mut Teller, tracker: &Tracker) {
    let turn = tracker.combat.turn;
    match turn.who {
        Some(who) => out.say(format!("Round {} · **{}'s turn**", tracker.combat.round, out.name(&who))),
        None if tracker.fighters.is_empty() => out.say("**Combat** · nobody is in it yet. Press Join."),
        None => out.say("**Combat** · nobody can take a turn."),
    }
    let rows = tracker.combat.order.iter().zip(&tracker.fighters);
    let (down, mut standing): (Vec<_>, Vec<_>) = rows.partition(|(_, it)| it.dead || it.unconscious);
    let mut more = 0;
    if tracker.prompt != Prompt::Request && standing.len() > ROWS_BETWEEN_TURNS {
        let current = standing.iter().position(|(it, _)| Some(it.who) == turn.who).unwrap_or(0);
        standing.rotate_left(current);
        more = standing.split_off(ROWS_BETWEEN_TURNS).len();
    }
    for (combatant, state) in standing {
        let mark = if Some(combatant.who) == turn.who { "▶" } else { "▫" };
        let row = format!("{mark} {} · {}", combatant.initiative, row(out, tracker, state));
        out.reply.show(row);
    }
    match (turn.skill_used, turn.task_done) {
        (true, true) => out.say("Used this turn: the skill and the task"),
        (true, false) => out.say("Used this turn: the skill"),
        (false, true) => out.say("Used this turn: the task"),
        (false, false) => {}
    }
    if more > 0 {
        out.say(format!("and {more} more: `/combat show`"));
    }
    if !down.is_empty() {
        let briefly = |state: &State| {
            format!("{} ({})", out.name(&state.who), if state.dead { "Dead" } else { "Unconscious" })
        };
        out.say(format!("Out: {}", joined(down.iter().map(|(_, state)| briefly(state)), ", ")));
    }
    if tracker.is_decided {
        out.say(DECIDED);
    }
    if let Some(Ok(up)) =
        turn.who.filter(|_| tracker.prompt == Prompt::NewTurn).map(|who| out.campaign.get(who))
        && !(up.is_npc() && out.mover_is_a_gm())
    {
        out.reply.ping(out.campaign.voice_of(up, out.mover.channel));
    }
}

fn row(out: &Teller, tracker: &Tracker, state: &State) -> String {
    let name = out.campaign.get(state.who).map_or("", |it| it.name.as_str());
    let mut parts = vec![escape(&clip(name, LONGEST_NAME))];
    if state.injuries.count > 0 {
        parts.push(if out.sees_sheet(&state.who) { state.injuries.to_string() } else { "hurt".to_owned() });
    }
    parts.extend(condition::of_state(state));
    if tracker.hostage_takers.contains(&state.who) {
        parts.push("behind a hostage".to_owned());
    }
    dotted(parts)
}

pub fn who_joins(audience: Audience) -> Reply {
    Reply::to(audience).line("**Who joins the fight?** `/combat join` takes several names at once.")
}

pub fn whom_to_attack(audience: Audience, attacker: &Character) -> Reply {
    Reply::to(audience).line(format!("Whom does **{}** attack, and how?", attacker.name))
}

pub fn lift(audience: Audience, character: &Character, pounds: Option<u32>) -> Reply {
    let most = character.detective.lift_pounds();
    let tried = pounds
        .map(|pounds| format!(" · {pounds} lb {}", if pounds <= most { "moves" } else { "will not budge" }));
    Reply::to(audience).line(format!("**{}** · Lift {most} lb{}", character.name, tried.unwrap_or_default()))
}

fn out_of_turn(out: &Teller, wrong: &OutOfTurn) -> String {
    match wrong {
        OutOfTurn::NotInFight(who) => format!("{} is not in this fight.", out.name(who)),
        OutOfTurn::NotUp { who, up } => {
            let up = up.map_or("Nobody".to_owned(), |up| out.name(&up));
            format!("{up} has the turn, not {}.", out.name(who))
        }
        OutOfTurn::SkillUsed(who) => format!("{} has used a skill this turn already.", out.name(who)),
        OutOfTurn::TaskDone(who) => format!("{} has done a task this turn already.", out.name(who)),
    }
}

pub(super) fn foul(out: &Teller, foul: &FightFoul) -> String {
    match foul {
        FightFoul::NoFight => "There is no combat in this channel. `/combat start` begins one.".to_owned(),
        FightFoul::UnderWay => "There is a fight in this channel already. `/combat join` adds to it, and a GM's `/combat end` stops it.".to_owned(),
        FightFoul::Full => format!("A fight holds at most {MOST_COMBATANTS}. Make room with `/combat leave`."),
        FightFoul::InAlready(who) => format!("{} is in this fight already. `/combat show` has the order.", out.name(who)),
        FightFoul::NotIn(who) => format!("{} is not in this fight. `/combat show` lists who is.", out.name(who)),
        FightFoul::OutOfTurn(wrong) => {
            let instead = match wrong {
                OutOfTurn::NotInFight(_) => "Roll initiative with `/combat join` first.",
                OutOfTurn::NotUp { .. } => "Wait for the tracker to call you.",
                _ => "A turn is one skill and one task: `/combat next` ends it.",
            };
            format!("{} {instead}", out_of_turn(out, wrong))
        }
        FightFoul::NoPeace(who) => format!("{} is in a fight. Wait for it to end, or get out with `/combat leave`.", out.name(who)),
        FightFoul::CoverUnchanged { who, taken: true } => format!("{} is in cover already. `/cover taken:false` leaves it.", out.name(who)),
        FightFoul::CoverUnchanged { who, .. } => format!("{} is not in cover. `/cover` takes it.", out.name(who)),
        FightFoul::HoldsNobody(who) => format!("{} is holding nobody. Two wins in a row with `/attack with:wrestle` subdue someone.", out.name(who)),
    }
}
