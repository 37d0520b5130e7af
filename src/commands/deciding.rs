//! From a roll to its consequences, by way of anyone who could still change it.

use super::{detective, prelude::*};
use crate::{
    campaign::decision::{Choice, Decision, Stake},
    ids::DecisionId,
    rules::{story::intimacy::Point, trial::Trial},
};

/// A roll on its way to the table.
pub struct Rolled {
    pub trial: Trial,
    pub stake: Stake,
    /// Anyone who did not roll, and whom the result may change.
    pub others: Vec<CharacterId>,
    pub can_earn: bool,
    /// The result is the same whatever the dice, so nobody is asked.
    pub foregone: bool,
}

impl Rolled {
    pub fn new(trial: Trial, stake: Stake) -> Self {
        Self { trial, stake, others: Vec::new(), can_earn: true, foregone: false }
    }

    pub fn touching(mut self, others: impl IntoIterator<Item = CharacterId>) -> Self {
        self.others.extend(others);
        self
    }

    /// Shows the roll, then either asks for a decision or applies what follows.
    pub fn resolve(self, table: &mut Table, reply: &mut Reply) -> Result<()> {
        show(table, &self.trial, &self.stake, reply);
        self.put(table, reply)
    }

    /// For a roll that has been shown already.
    pub fn put(self, table: &mut Table, reply: &mut Reply) -> Result<()> {
        let rollers = self.trial.rollers();
        lapse(table, &rollers);
        let decided = if self.foregone { rollers.clone() } else { Vec::new() };
        let involved: Vec<CharacterId> = rollers.into_iter().chain(self.others).collect();
        involved.iter().for_each(|&who| table.campaign.stir_scene_of(who));
        let (trial, stake, can_earn) = (self.trial, self.stake, self.can_earn);
        advance(
            table,
            Decision { channel: table.caller.channel, trial, stake, involved, decided, can_earn },
            reply,
        )
    }
}

fn show(table: &Table, trial: &Trial, stake: &Stake, reply: &mut Reply) {
    views::roll::show(reply, table.campaign, trial);
    if let (Stake::Move { away }, [throw]) = (stake, trial.throws()) {
        reply.say(format!(
            "That is {} {}.",
            counted(throw.rating(), "foot", "feet"),
            if *away { "away" } else { "closer" }
        ));
    }
}

/// A roll with no consequences keeps its button only until that character's next roll.
pub fn lapse(table: &mut Table, rollers: &[CharacterId]) {
    table
        .campaign
        .decisions
        .retain(|_, it| it.holds_up_play() || !it.involved.iter().any(|who| rollers.contains(who)));
}

fn advance(table: &mut Table, decision: Decision, reply: &mut Reply) -> Result<()> {
    let Some(choice) = decision.choice(table.campaign) else { return conclude(table, decision, reply) };
    let id = table.campaign.new_id();
    ask(table, id, &decision, &choice, reply)?;
    table.campaign.decisions.insert(id, decision);
    Ok(())
}

pub fn ask(
    table: &Table,
    id: DecisionId,
    decision: &Decision,
    choice: &Choice,
    reply: &mut Reply,
) -> Result<()> {
    let decider = table.get(choice.who)?;
    let question = reply.buttons.len() as u8;
    let button = |label: String, answer, giver| {
        Button::new(label, Decide { roll: id, who: by_id(choice.who), answer, giver }).one_of(question)
    };
    let mut ways = Vec::new();
    if choice.detective_die {
        ways.push("spend a Detective Die");
        let whose = if matches!(decision.stake, Stake::Initiative(_)) {
            format!(" on initiative ({})", decider.name.as_str())
        } else {
            String::new()
        };
        reply
            .buttons
            .push(button(format!("Spend Detective Die{whose}"), Answer::DetectiveDie, None).leading());
    }
    for &point in &choice.force {
        let (answer, giver, whose) = match point {
            Point::From(giver) => {
                (Answer::Force, Some(giver), table.get(giver).map_or("a lost friend", |it| it.name.as_str()))
            }
            Point::Granted => (Answer::Force, None, "the GM"),
            Point::Own => (Answer::ForceWithOwn, None, decider.name.as_str()),
        };
        let whose = if choice.force.len() > 1 { format!(" (IP from {whose})") } else { String::new() };
        reply.buttons.push(button(format!("Force the Issue{whose}"), answer, giver).leading());
    }
    ways.extend((!choice.force.is_empty()).then_some("Force the Issue"));
    if decision.holds_up_play() {
        reply.say(format!("Waiting for **{}**, who can {} first.", decider.name, series(ways, "or")));
        reply.buttons.push(button("Let it stand".to_owned(), Answer::Stand, None));
        reply.ping(decider.player.filter(|&player| player != table.caller.user));
    }
    Ok(())
}

fn conclude(table: &mut Table, decision: Decision, reply: &mut Reply) -> Result<()> {
    if let Trial::Check(throw, difficulty) | Trial::Tally(throw, difficulty) = &decision.trial
        && let Some(who) = throw.who
        && decision.can_earn
        && throw.earns_detective_die(*difficulty)
        && !table.get(who)?.is_npc()
    {
        let character = table.get_mut(who)?;
        character.detective.detective_dice += 1;
        reply.say(format!(
            "{} earns a Detective Die. Detective Dice {}",
            character.name, character.detective.detective_dice
        ));
    }
    match &decision.stake {
        Stake::Nothing | Stake::Move { .. } => Ok(()),
        Stake::Initiative(combat) => detective::combat::improve_initiative(table, &decision, *combat, reply),
        Stake::Attack { means, form, target } => {
            detective::attack::land(table, &decision, *means, *form, *target, reply)
        }
        Stake::Plea => detective::hostage::hear_plea(table, &decision, reply),
        Stake::Gamble(stake) => detective::gamble::pay_out(table, &decision, *stake, reply),
        Stake::Chase { role, rounds } => detective::chase::score(table, &decision, *role, rounds, reply),
    }
}

/// Lets the waiting rolls that `picks` chooses stand as they are.
pub fn settle(table: &mut Table, picks: impl Fn(&Decision) -> bool) -> Result<()> {
    while let Some((&id, _)) = table.campaign.decisions.iter().find(|(_, it)| it.holds_up_play() && picks(it))
    {
        let Some(decision) = table.campaign.decisions.remove(&id) else { break };
        let mut settled = std::mem::take(&mut table.settled);
        let actor = decision.involved.first().map(|&who| table.name(who)).unwrap_or_default();
        settled.say(format!("{actor}'s last roll stands."));
        conclude(table, decision, &mut settled)?;
        table.campaign.tidy();
        table.settled = settled;
    }
    Ok(())
}

/// Before a character is changed, a roll that they are in has to stand. Only its decider or a GM can make it.
pub fn settle_around(table: &mut Table, who: CharacterId) -> Result<()> {
    if let Some(decider) = awaited(table, who) {
        let whom = decider.player.map_or_else(|| "the GM".to_owned(), mention);
        refuse!(
            "A roll that involves {} is waiting for {} ({whom}) to decide. Try again when they have, or ask a GM to press `Let it stand`.",
            table.name(who),
            decider.name
        );
    }
    settle(table, |decision| decision.involved.contains(&who))
}

/// For a command that does not need the result: it settles what the caller may, and leaves the rest.
pub fn settle_own(table: &mut Table, who: CharacterId) -> Result<()> {
    if awaited(table, who).is_some() { Ok(()) } else { settle_around(table, who) }
}

fn awaited<'a>(table: &'a Table, who: CharacterId) -> Option<&'a Character> {
    let waiting =
        table.campaign.decisions.values().filter(|it| it.holds_up_play() && it.involved.contains(&who));
    let mut deciders = waiting.filter_map(|it| table.get(it.choice(table.campaign)?.who).ok());
    deciders.find(|decider| !table.asker().plays(decider) && !table.acts_as_gm())
}

crate::text::vocabulary::vocabulary! {
    pub enum Answer {
        Stand = "stand",
        DetectiveDie = "detective die",
        Force = "force",
        ForceWithOwn = "own ip",
    }
}

command! {
    /// Answer a decision
    Decide("decide", Kind::PLAYER.unlisted()) => decide {
        roll: DecisionId,
        who: Name,
        answer: Answer,
        giver: Option<CharacterId>,
    }
}

fn decide(table: &mut Table, options: Decide) -> Result {
    let Some(mut decision) = table.campaign.decisions.remove(&options.roll) else {
        refuse!(
            "That roll is settled, and cannot be changed now. The buttons last until it is decided, the character rolls again, or the scene ends."
        );
    };
    let asker = table.asker();
    let decider = asker.find(&options.who)?;
    // At an open table anyone may move play on, but nobody spends what is someone else's.
    let stands_in =
        asker.is_gm() || (asker.may_gm() && (decider.is_npc() || options.answer == Answer::Stand));
    if !asker.plays(decider) && !stands_in {
        refuse!(
            "That is for {} to decide. Wait for {}.",
            decider.name,
            decider.player.map_or_else(|| "the GM".to_owned(), mention)
        );
    }
    let (who, name) = (decider.id, decider.name.clone());
    let choice = decision.choice(table.campaign).filter(|choice| choice.who == who);
    let giver = options.giver;
    let mut reply = Reply::public();
    match options.answer {
        Answer::Stand => reply.say(format!("**{name}** lets it stand.")),
        Answer::DetectiveDie if choice.as_ref().is_some_and(|choice| choice.detective_die) => {
            let character = table.get_mut(who)?;
            character.detective.detective_dice -= 1;
            let left = views::condition::tally(reply.audience, character, |it| {
                format!("Detective Dice {}", it.detective.detective_dice)
            });
            reply.say(format!("**{name}** spends a Detective Die.{left}"));
            decision.trial.spend_detective_die(who);
        }
        Answer::DetectiveDie => refuse!(
            "{name} cannot spend a Detective Die on that roll any more. `/sheet` shows what they have."
        ),
        Answer::Force | Answer::ForceWithOwn => {
            let point = if options.answer == Answer::Force {
                giver.map_or(Point::Granted, Point::From)
            } else {
                Point::Own
            };
            if !choice.is_some_and(|choice| choice.force.contains(&point)) {
                refuse!("{name} cannot spend that IP any more. `/sheet` shows what they hold.");
            }
            let character = table.get_mut(who)?;
            character.story.intimacy.remove(point);
            let left = views::condition::tally(reply.audience, character, views::sheet::intimacy);
            let whose = giver.map(|giver| format!(" from {}", table.name(giver))).unwrap_or_default();
            reply.say(format!("**{name}** Forces the Issue, and an IP{whose} leaves the game.{left}"));
            decision.trial.force(who, table.dice);
        }
    }
    if options.answer != Answer::Stand {
        show(table, &decision.trial, &decision.stake, &mut reply);
    }
    decision.decided.push(who);
    advance(table, decision, &mut reply)?;
    Ok(reply)
}
