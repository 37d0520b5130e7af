//! Asking a player about a roll, and taking their answer or their standing order.

use super::{deciding, prelude::*};
use crate::{
    campaign::{
        decision::{Choice, Decision, Stake},
        orders::Order,
    },
    ids::DecisionId,
    rules::{story::intimacy::Point, trial::Verdict},
    text::vocabulary::vocabulary,
};

vocabulary! {
    pub enum Resolve {
        Stand = "stand",
        Knack = "ability",
        DetectiveDie = "detective die",
        Force = "force",
        ForceWithOwn = "own ip",
    }
}

pub fn ask(
    table: &Table,
    id: DecisionId,
    decision: &Decision,
    choice: &Choice,
    reply: &mut Reply,
) -> Result<()> {
    let decider = table.get(choice.who)?;
    let question = 100 + (id.0 % 100) as u8;
    let button = |label: String, answer, giver| {
        Button::new(label, Decide { roll: id, who: choice.who, answer, giver }).one_of(question)
    };
    let mut ways = Vec::new();
    if let Some(knack) = choice.knack {
        ways.push(format!("use {knack}"));
        reply.buttons.push(button(format!("Use {knack}"), Resolve::Knack, None).leading());
    }
    if choice.detective_die {
        ways.push("spend a Detective Die".to_owned());
        let whose = if matches!(decision.stake, Stake::Initiative(_)) {
            format!(" on initiative ({})", decider.name.as_str())
        } else {
            String::new()
        };
        reply
            .buttons
            .push(button(format!("Spend Detective Die{whose}"), Resolve::DetectiveDie, None).leading());
    }
    for &point in &choice.force {
        let (answer, giver, whose) = match point {
            Point::From(giver) => {
                (Resolve::Force, Some(giver), table.get(giver).map_or("a lost friend", |it| it.name.as_str()))
            }
            Point::Granted => (Resolve::Force, None, "the GM"),
            Point::Own => (Resolve::ForceWithOwn, None, decider.name.as_str()),
        };
        let whose = if choice.force.len() > 1 { format!(" (IP from {whose})") } else { String::new() };
        reply.buttons.push(button(format!("Force the Issue{whose}"), answer, giver).leading());
    }
    ways.extend((!choice.force.is_empty()).then(|| "Force the Issue".to_owned()));
    if decision.holds_up_play() {
        reply.say(format!("Waiting for **{}**, who can {} first.", decider.name, series(ways, "or")));
        reply.buttons.push(button("Let it stand".to_owned(), Resolve::Stand, None));
        reply.ping(table.campaign.voice_of(decider).filter(|&player| player != table.caller.user));
    }
    Ok(())
}

/// Carries out the next decider's standing order, if they have one that applies. Returns whether they did.
///
/// `always` spends a die only where it turns the result, so that none goes on a roll that has passed.
pub fn follow_orders(table: &mut Table, decision: &mut Decision, reply: &mut Reply) -> Result<bool> {
    let Some(choice) = decision.choice(table.campaign) else { return Ok(false) };
    let Some(seat) = table.campaign.seat_of(table.get(choice.who)?).cloned() else { return Ok(false) };
    let trial = &decision.trial;
    let turns_it = match (trial.verdict(), trial.verdict_after(|trial| trial.spend_detective_die(choice.who)))
    {
        (Verdict::Check(now), Verdict::Check(then)) => !now.passes() && then.passes(),
        (now, _) => !matches!(now, Verdict::Rating(_)),
    };
    let spends = choice.detective_die && seat.detective_dice == Order::Always;
    if spends && turns_it {
        spend_die(table, decision, choice.who, reply)?;
    } else if let Some(&point) = choice.force.first().filter(|_| seat.force == Order::Always) {
        force(table, decision, choice.who, point, reply)?;
    } else if spends && decision.holds_up_play() && choice.knack.is_none() && choice.force.is_empty() {
        // They have asked not to be waited for.
        decision.decided.push(choice.who);
    } else {
        return Ok(false);
    }
    Ok(true)
}

fn spend_die(table: &mut Table, decision: &mut Decision, who: CharacterId, reply: &mut Reply) -> Result<()> {
    let character = table.get_mut(who)?;
    character.detective.detective_dice -= 1;
    let left = views::condition::tally(reply.audience, character, |it| {
        format!("Detective Dice {}", it.detective.detective_dice)
    });
    reply.say(format!("**{}** spends a Detective Die.{left}", character.name));
    decision.trial.spend_detective_die(who);
    decision.decided.push(who);
    Ok(())
}

fn force(
    table: &mut Table,
    decision: &mut Decision,
    who: CharacterId,
    point: Point,
    reply: &mut Reply,
) -> Result<()> {
    let whose =
        if let Point::From(giver) = point { format!(" from {}", table.name(giver)) } else { String::new() };
    let character = table.get_mut(who)?;
    character.story.intimacy.spend(point);
    let left = views::condition::tally(reply.audience, character, views::sheet::intimacy);
    reply.say(format!("**{}** Forces the Issue, and an IP{whose} leaves the game.{left}", character.name));
    decision.trial.force(who, table.dice);
    decision.decided.push(who);
    Ok(())
}

command! {
    /// Answer a decision
    Decide("decide", Kind::PLAYER.unlisted()) => decide {
        roll: DecisionId,
        who: CharacterId,
        answer: Resolve,
        giver: Option<CharacterId>,
    }
}

fn decide(table: &mut Table, Decide { roll, who, answer, giver }: Decide) -> Result {
    let Some(mut decision) = table.campaign.decisions.remove(&roll) else {
        refuse!(
            "That roll is settled, and cannot be changed now. The buttons last until it is decided, the character rolls again, or the scene ends."
        );
    };
    let (viewer, decider, name) = (table.viewer(), table.get(who)?, table.name(who));
    // At an open table anyone may move play on, but nobody spends what is someone else's.
    let stands_in = viewer.is_gm() || (viewer.may_gm() && (decider.is_npc() || answer == Resolve::Stand));
    if !viewer.plays(decider) && !stands_in {
        refuse!("That is for {name} to decide. Wait for {}.", views::player_of(decider));
    }
    let point =
        if answer == Resolve::ForceWithOwn { Point::Own } else { giver.map_or(Point::Granted, Point::From) };
    let hidden = decision.hidden;
    table.dice.conceal(hidden.is_some());
    let mut reply =
        if hidden.is_some() { Reply::to(Audience::User(table.caller.user)) } else { Reply::public() };
    match (answer, decision.choice(table.campaign).filter(|choice| choice.who == who)) {
        (Resolve::Stand, _) => {
            reply.say(format!("**{name}** lets it stand."));
            decision.decided.push(who);
        }
        (Resolve::Knack, Some(Choice { knack: Some(knack), .. })) => {
            table.get_mut(who)?.detective.knacks.used_today.extend(knack.is_once_a_day().then_some(knack));
            reply.say(format!("**{name}** uses {knack}."));
            decision.trial.use_knack(who, knack);
        }
        (Resolve::DetectiveDie, Some(choice)) if choice.detective_die => {
            spend_die(table, &mut decision, who, &mut reply)?
        }
        (Resolve::Force | Resolve::ForceWithOwn, Some(choice)) if choice.force.contains(&point) => {
            force(table, &mut decision, who, point, &mut reply)?
        }
        _ => refuse!(
            "{name} can no longer spend that. Another of the roll's buttons may still work, and `/sheet` shows what they have."
        ),
    }
    deciding::advance(table, decision, &mut reply, answer != Resolve::Stand)?;
    if let Some(roll) = hidden.and_then(|id| table.campaign.hidden_rolls.get_mut(&id)) {
        roll.lines.extend(reply.lines.clone());
    }
    Ok(reply)
}
