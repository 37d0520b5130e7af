//! The bot plays a culprit who will not come quietly, by the ordinary rules for chases, attacks and hostages.

use super::{
    closing::{self, Upshot},
    known,
};
use crate::{
    campaign::investigation::Arrest,
    commands::{
        deciding,
        detective::{
            attack::{self, Attack},
            chase::{self, Chase},
            combat, hostage, stress,
        },
        prelude::*,
    },
    ids::CaseId,
    rules::{
        detective::{attack::Means, chase::Runner, clock::Span, hostage::Standoff, stance::Stance},
        mystery::Reaction,
    },
};

/// How many failed pleas and attacks a hostage taker stands before running.
const PATIENCE: u32 = 3;
/// A culprit who is left alone this long is gone.
const HEAD_START: Span = Span::HOUR;

pub(super) fn begin(
    table: &mut Table,
    case: CaseId,
    me: CharacterId,
    culprit: CharacterId,
    doing: Reaction,
    proved: bool,
    reply: &mut Reply,
) -> Result<()> {
    if doing == Reaction::GivesUp {
        reply.tone = Tone::Good;
        return closing::close(table, case, Upshot::Taken { proved });
    }
    let (channel, began) = (table.caller.channel, table.campaign.clock);
    let mut arrest = Arrest {
        culprit,
        detectives: vec![me],
        channel,
        began,
        doing,
        proved,
        provoked_by: Vec::new(),
        strain: 0,
        caught: None,
    };
    resist(table, &mut arrest, me, reply);
    known::investigate(table.campaign, case)?.1.arrest = Some(arrest);
    Ok(())
}

/// Starts what the culprit is doing. One who cannot run or take a hostage here fights.
fn resist(table: &mut Table, arrest: &mut Arrest, against: CharacterId, reply: &mut Reply) {
    reply.tone = Tone::Mixed;
    let shield =
        Standoff::Shield { taker: arrest.culprit, hostage: Runner::Ordinary(Name::clipped("the hostage")) };
    match arrest.doing {
        Reaction::Runs if chase::set_off(table, against, arrest.culprit, reply).is_ok() => {}
        Reaction::TakesHostage if hostage::begin(table, shield, reply).is_ok() => {
            reply.say("Talk, or shoot at half dice and risk the hostage. It will not hold for long.");
            offer(arrest, &[Means::Shoot], reply);
        }
        _ => {
            arrest.doing = Reaction::Fights;
            reply.say(format!("It is your move, and {} will answer each one.", table.name(arrest.culprit)));
            offer_fight(arrest, reply);
        }
    }
}

/// The buttons name no actor, so that anyone can lend a hand.
fn offer(arrest: &Arrest, ways: &[Means], reply: &mut Reply) {
    let attack = |&means: &Means| {
        let invocation = Attack { target: by_id(arrest.culprit), with: Some(means), ..Attack::default() };
        Button::new(crate::text::capitalized(means.name()), invocation).one_of(9)
    };
    reply.buttons.extend(ways.iter().map(attack));
    reply.buttons.push(Button::new("Stand down", StandDown { culprit: arrest.culprit }).one_of(9));
}

fn offer_fight(arrest: &Arrest, reply: &mut Reply) {
    offer(arrest, &[Means::Strike, Means::Wrestle, Means::Shoot], reply);
}

/// For the board.
pub(super) fn remind(table: &Table, arrest: &Arrest, reply: &mut Reply) {
    reply.say(format!("**{}** has been accused, and {}.", table.name(arrest.culprit), arrest.doing));
    match (arrest.doing, &table.place().standoff) {
        (Reaction::Runs, _) => {
            let invocation = Chase { target: Some(by_id(arrest.culprit)), ..Chase::default() };
            reply.buttons.push(Button::new("Give chase", invocation).leading());
        }
        (Reaction::TakesHostage, Some(standoff)) => {
            hostage::offer_pleas(standoff, reply);
            offer(arrest, &[Means::Shoot], reply);
        }
        _ => offer_fight(arrest, reply),
    }
}

fn of<'a>(table: &'a mut Table, culprit: CharacterId) -> Option<&'a mut Arrest> {
    let case = table.campaign.mystery()?.case.id;
    table.campaign.investigations.get_mut(&case)?.arrest.as_mut().filter(|it| it.culprit == culprit)
}

/// Notes a move against someone, and returns whether they are a culprit who will answer it.
pub fn provoke(table: &mut Table, by: CharacterId, whom: CharacterId) -> bool {
    let Some(arrest) = of(table, whom) else { return false };
    arrest.provoked_by.push(by);
    arrest.detectives.extend((!arrest.detectives.contains(&by)).then_some(by));
    true
}

/// Returns whether the attack was part of an arrest, which has buttons of its own.
pub fn after_attack(table: &mut Table, by: CharacterId, target: CharacterId, reply: &mut Reply) -> bool {
    let Some(arrest) = of(table, by).cloned() else { return provoke(table, by, target) };
    if upshot(table, &arrest).is_none() {
        offer_fight(&arrest, reply);
    }
    true
}

pub fn after_chase(table: &mut Table, quarry: &Runner, caught: bool) {
    if let Some(arrest) = quarry.id().and_then(|who| of(table, who)) {
        arrest.caught = Some(caught);
    }
}

/// How the arrest has ended, if it has, and what to say of it.
fn upshot(table: &Table, arrest: &Arrest) -> Option<(Upshot, &'static str)> {
    let (taken, gone) = (Upshot::Taken { proved: arrest.proved }, Upshot::Gone { proved: arrest.proved });
    let (place, Ok(culprit)) = (table.campaign.place(arrest.channel), table.get(arrest.culprit)) else {
        return Some((gone, "is nowhere to be found."));
    };
    let mut pursuers = place.running_pursuits().filter(|it| it.quarry.runner.id() == Some(culprit.id));
    let is_chased = pursuers.next().is_some();
    let is_down = |&who: &CharacterId| table.get(who).map_or(true, Character::is_helpless);
    let has_hostage = place.standoff.as_ref().is_some_and(|it| it.taker() == Some(culprit.id));
    let (injuries, capacity) = (culprit.detective.injuries.count, culprit.detective.capacity());
    Some(match arrest.doing {
        _ if culprit.dead => (Upshot::Dead, "will not be standing trial."),
        _ if culprit.is_helpless() || arrest.caught == Some(true) => (taken, "goes downtown in handcuffs."),
        _ if arrest.caught == Some(false) => (gone, "will be across the river by morning."),
        _ if table.campaign.clock >= arrest.began + HEAD_START => (gone, "has not waited around."),
        _ if !is_chased && arrest.detectives.iter().all(is_down) => (gone, "steps over you, and is gone."),
        Reaction::Runs if !is_chased => (gone, "is gone."),
        Reaction::TakesHostage if !has_hostage => (taken, "puts the gun on the floor, and goes quietly."),
        Reaction::Fights if injuries > 0 && injuries >= capacity - 1 => {
            (taken, "has had enough, and holds out both wrists.")
        }
        _ => return None,
    })
}

/// Answers what has been done to the culprit, and closes the case if the arrest is over.
pub(super) fn play(table: &mut Table, case: CaseId, mut arrest: Arrest, reply: &mut Reply) -> Result<()> {
    let (culprit, mut answer) = (arrest.culprit, Reply::public());
    let is_waiting = |table: &Table| {
        table.campaign.decisions.values().any(|it| it.holds_up_play() && it.involved.contains(&culprit))
    };
    // A GM who has put the culprit in the turn order has taken them over.
    let is_gms = !table.campaign.rights.is_open_table() && combat::is_fighting(table, culprit);
    while upshot(table, &arrest).is_none()
        && !is_waiting(table)
        && let Some(by) = arrest.provoked_by.pop()
    {
        let is_up = table.get(by).is_ok_and(|it| !it.is_helpless()) && by != culprit;
        match arrest.doing {
            _ if is_gms || !is_up => {}
            Reaction::Fights => attack::lash_out(table, culprit, by, &mut answer)?,
            Reaction::TakesHostage if table.caller.channel == arrest.channel => {
                strain(table, &mut arrest, by, reply, &mut answer)
            }
            _ => {}
        }
    }
    let ended = upshot(table, &arrest);
    known::investigate(table.campaign, case)?.1.arrest = Some(arrest);
    if let Some((_, line)) = ended {
        reply.buttons.retain(|it| !is_plea(it));
        answer.say(format!("**{}** {line}", table.name(culprit)));
    }
    if !reply.is_private() {
        reply.lines.append(&mut answer.lines);
        reply.buttons.append(&mut answer.buttons);
        answer.pings.into_iter().for_each(|user| reply.ping(Some(user)));
    } else if !answer.lines.is_empty() {
        table.later.push(answer);
    }
    ended.map_or(Ok(()), |(upshot, _)| closing::close(table, case, upshot))
}

fn is_plea(button: &Button) -> bool {
    button.offer.invocation.command == hostage::Plead::COMMAND.name
}

fn strain(table: &mut Table, arrest: &mut Arrest, by: CharacterId, reply: &mut Reply, answer: &mut Reply) {
    let name = table.name(arrest.culprit);
    arrest.strain = arrest.strain.saturating_add(1);
    reply.buttons.retain(|it| !is_plea(it));
    answer.buttons.clear();
    if let Some(standoff) = table.place().standoff.as_ref().filter(|_| arrest.strain < PATIENCE) {
        answer.say(if arrest.strain == 1 {
            format!("**{name}** backs toward the stairs, and takes the hostage along.")
        } else {
            format!("**{name}** has one hand on the street door. This is the last chance.")
        });
        hostage::offer_pleas(standoff, answer);
        offer(arrest, &[Means::Shoot], answer);
    } else {
        answer.say(format!("**{name}** shoves the hostage at you, and runs."));
        table.place_mut().standoff = None;
        arrest.doing = Reaction::Runs;
        resist(table, arrest, by, answer);
    }
}

/// Clears away the chase, the standoff and the holds that an arrest leaves.
pub(super) fn disperse(table: &mut Table, arrest: &Arrest) {
    let place = table.campaign.place_mut(arrest.channel);
    place.standoff.take_if(|it| it.taker() == Some(arrest.culprit));
    place.pursuits.retain(|it| it.role_of(arrest.culprit).is_none());
    for character in table.campaign.characters.values_mut() {
        let stance = &mut character.detective.stance;
        stance.held_by.take_if(|holder| *holder == arrest.culprit);
        stance.losing_to.remove(&arrest.culprit);
        if character.id == arrest.culprit {
            *stance = Stance::default();
        }
    }
}

command! {
    /// Let the culprit go
    StandDown("stand-down", Kind::PLAYER.detective().unlisted()) => stand_down {
        culprit: CharacterId,
    }
}

fn stand_down(table: &mut Table, StandDown { culprit }: StandDown) -> Result {
    let me = table.actor(&None)?;
    deciding::settle_around(table, culprit)?;
    let Some(arrest) = of(table, culprit) else {
        refuse!("That arrest is over. `/case list` shows how it ended.")
    };
    if !arrest.detectives.contains(&me) {
        refuse!(
            "That is for those who are making the arrest to decide. `/case board` has ways to lend a hand."
        );
    }
    arrest.caught = Some(false);
    let mut reply =
        Reply { tone: Tone::Bad, ..Reply::public() }.line(format!("**{}** steps aside.", table.name(me)));
    stress::strike(table, me, "letting a criminal escape", &mut reply)?;
    Ok(reply)
}
