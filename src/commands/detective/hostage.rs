//! `/hostage`.

use super::{
    injury, runner, stress, tracker,
    turn::{self, Part},
};
use crate::{
    campaign::decision::{Decision, Stake},
    commands::{
        arguments::whole_number,
        deciding::{self, Rolled},
        mystery::arrest,
        prelude::*,
        rolling::{self, RollOptions},
    },
    ids::ChannelId,
    rules::{
        detective::{
            chase::Runner,
            check::Difficulty,
            hostage::{Risk, SUCCESSES_PER_TAKER, Standoff, USUAL_LEVEL},
            injury::Damage,
            skill::Skill,
        },
        trial::{Trial, Verdict},
    },
    text::vocabulary::vocabulary,
};

const MOST_TAKERS: i32 = 50;

pub fn begin(table: &mut Table, standoff: Standoff, reply: &mut Reply) -> Result<()> {
    if table.place().standoff.is_some() {
        refuse!("There is a hostage situation in this channel already. `/hostage end` stops it.");
    }
    reply.tone = Tone::Mixed;
    offer_pleas(&standoff, reply);
    table.place_mut().standoff = Some(standoff);
    Ok(())
}

pub fn offer_pleas(standoff: &Standoff, reply: &mut Reply) {
    let plea = |with| Plead { with: Some(with), ..Plead::default() };
    reply.buttons.push(Button::new("Plead with Charm", plea(Plea::Charm)).leading().one_of(9));
    reply
        .buttons
        .extend(standoff.taker().map(|_| Button::new("Intimidate", plea(Plea::Intimidate)).one_of(9)));
}

command! {
    /// Someone takes a bystander as a shield
    ///
    /// The taker counts as in cover, and is attacked at half dice. A miss hits the hostage on a d6 of 3 or more, and a plea that does not pass on 5 or more.
    Bystander("hostage bystander", Kind::GM.detective().with_opponents()) => bystander {
        /// Who takes the hostage
        taker: Name => complete::characters,
        /// Who is taken. A name with no sheet will do
        hostage: Name => complete::characters,
    }
}

fn bystander(table: &mut Table, options: Bystander) -> Result {
    let taker = table.target(&options.taker)?;
    table.need_free(taker)?;
    let hostage = runner::anyone(table, &options.hostage)?;
    hostage.id().map_or(Ok(()), |who| table.need_alive(who))?;
    if hostage.id() == Some(taker) {
        refuse!("{} cannot take themselves hostage. Name someone else.", table.name(taker));
    }
    let mut reply = Reply::public().line(format!(
        "**{}** takes **{}** as a shield.",
        table.name(taker),
        views::chase::runner(table.campaign, &hostage)
    ));
    reply.say("Attacks are at half dice, and a miss may hit the hostage. Talking may end it.");
    begin(table, Standoff::Shield { taker, hostage }, &mut reply)?;
    Ok(reply)
}

command! {
    /// A gang holds a group of hostages
    ///
    /// A safe end takes two Charm dice at the Level for each taker, added up over as many pleas as it takes.
    Group("hostage group", Kind::GM.detective()) => group {
        /// How many takers, or their names with commas between them
        takers: Line,
        /// The face that a die needs. 4, unless told
        level: Option<Count<2, 6>>,
    }
}

fn group(table: &mut Table, options: Group) -> Result {
    let takers = if options.takers.as_str().contains(char::is_alphabetic) {
        table.viewer().split_names(&options.takers).len().to_string()
    } else {
        options.takers.as_str().to_owned()
    };
    let (takers, level) = (
        whole_number(&takers, 1, MOST_TAKERS)?.unsigned_abs(),
        options.level.map_or(USUAL_LEVEL, Count::get),
    );
    let mut reply =
        Reply::public().line(format!("**Hostages**, held by {}.", counted(takers, "taker", "takers")));
    reply.say(format!(
        "A safe end takes {} Charm successes at L{level}, over any number of pleas.",
        takers * SUCCESSES_PER_TAKER
    ));
    begin(table, Standoff::Group { takers, level, successes: 0 }, &mut reply)?;
    Ok(reply)
}

vocabulary! {
    pub enum Plea {
        Charm = "charm",
        Intimidate = "intimidate",
    }
}

command! {
    /// Try to talk the takers down
    Plead("hostage plead", Kind::PLAYER.detective()) => plead {
        /// How. Charm, unless told
        with: Option<Plea>,
        difficulty: Option<Difficulty>,
        modifier: Option<Modifier>,
        dice: Option<Fewer>,
        r#as: Option<Actor>,
    }
}

fn current(table: &Table) -> Result<Standoff> {
    table.place().standoff.clone().ok_or_else(|| Refusal::new("Nobody holds a hostage in this channel. A GM starts that with `/hostage bystander` or `/hostage group`."))
}

fn plead(table: &mut Table, options: Plead) -> Result {
    let people = current(table)?.people();
    let me = table.awake_actor(&options.r#as)?;
    people.iter().try_for_each(|&who| deciding::settle_around(table, who))?;
    if table.place().standoff.is_none() {
        return Ok(Reply::public());
    }
    let (standoff, intimidates) = (current(table)?, options.with == Some(Plea::Intimidate));
    if standoff.taker() == Some(me) {
        refuse!("{} is the one holding the hostage. Plead as someone else with `as`.", table.name(me));
    } else if intimidates && standoff.taker().is_none() {
        refuse!("Only Charm brings a group out safely. Leave `with` out.");
    }
    turn::spend(table, me, standoff.taker(), Part::Skill)?;
    let throw = rolling::throw(
        table,
        me,
        if intimidates { Skill::Intimidate } else { Skill::Charm },
        &RollOptions::new(&options.modifier, &options.dice),
    )?;
    let trial = match standoff {
        Standoff::Shield { taker, .. } => {
            let difficulty = options.difficulty.unwrap_or(table.campaign.settings.difficulty);
            Trial::Check(throw, table.get(taker)?.detective.view_of(me).sway(difficulty, Default::default()))
        }
        Standoff::Group { level, .. } => {
            Trial::Tally(throw, Difficulty::nearest(options.difficulty.map_or(level, Difficulty::level), 1))
        }
    };
    let mut reply = Reply::public();
    Rolled::new(trial, Stake::Plea).touching(people).resolve(table, &mut reply)?;
    Ok(reply)
}

pub fn hear_plea(table: &mut Table, decision: &Decision, reply: &mut Reply) -> Result<()> {
    let (Some(&me), verdict) = (decision.involved.first(), decision.trial.verdict()) else { return Ok(()) };
    match (table.campaign.place(decision.channel).standoff.clone(), &verdict) {
        (Some(Standoff::Shield { taker, hostage }), Verdict::Check(outcome)) if outcome.passes() => {
            reply.say(format!(
                "**{}** is talked down, and lets {} go.",
                table.name(taker),
                views::chase::runner(table.campaign, &hostage)
            ));
            table.campaign.place_mut(decision.channel).standoff = None;
        }
        (Some(Standoff::Shield { taker, .. }), Verdict::Check(_)) => {
            arrest::provoke(table, me, taker);
            endanger(table, decision.channel, me, Risk::FailedPlea, reply)?
        }
        (Some(Standoff::Group { takers, level, successes }), Verdict::Tally(more)) => {
            let (successes, needed) = (successes + more, takers * SUCCESSES_PER_TAKER);
            reply.say(match more {
                0 => format!("Still {successes} of {needed}. GM: the takers lose patience, so escalate."),
                _ if successes < needed => format!("That makes {successes} of {needed}."),
                _ => format!("That makes {needed} of {needed}. **The hostages walk out, safe.**"),
            });
            table.campaign.place_mut(decision.channel).standoff =
                (successes < needed).then_some(Standoff::Group { takers, level, successes });
        }
        _ => {}
    }
    table.campaign.tidy();
    match &table.place().standoff {
        Some(standoff) if table.place().combat.is_none() => offer_pleas(standoff, reply),
        _ => tracker::after_action(table, me, reply),
    }
    Ok(())
}

/// Rolls to see whether the hostage pays for what `cause` did.
pub fn endanger(
    table: &mut Table,
    channel: ChannelId,
    cause: CharacterId,
    risk: Risk,
    reply: &mut Reply,
) -> Result<()> {
    let Some(Standoff::Shield { hostage, .. }) = table.campaign.place(channel).standoff.clone() else {
        return Ok(());
    };
    let (face, name) = (table.dice.face(), views::chase::runner(table.campaign, &hostage));
    let rolled = format!("For the hostage: 🎲 {face} · hit on {}+", risk.threshold());
    if !risk.harms(face) {
        reply.say(format!("{rolled} · {name} is unharmed."));
        return Ok(());
    }
    reply.say(rolled);
    match hostage {
        Runner::Character(who) => drop(injury::hurt(table, who, Damage::HIT, true, reply)?),
        Runner::Ordinary(_) => reply.say(format!("**{name}** takes 1 injury.")),
    }
    stress::strike(table, cause, "seeing the hostage hurt", reply)
}

command! {
    /// End the hostage situation in this channel
    End("hostage end", Kind::GM.detective()) => end {}
}

fn end(table: &mut Table, _: End) -> Result {
    let (channel, people) = (table.caller.channel, current(table)?.people());
    deciding::settle(table, |it| {
        it.channel == channel
            && (it.stake == Stake::Plea || it.involved.iter().any(|who| people.contains(who)))
    })?;
    table.place_mut().standoff = None;
    Ok(Reply::public().line("**The standoff is over.**"))
}
