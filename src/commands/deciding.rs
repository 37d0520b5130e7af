//! From a roll to its consequences, by way of anyone who could still change it.

use super::{answer, detective, prelude::*, story};
use crate::{
    campaign::decision::{Decision, Stake},
    ids::HiddenRollId,
    rules::trial::Trial,
};

/// A roll on its way to the table.
pub struct Rolled {
    pub trial: Trial,
    pub stake: Stake,
    /// Anyone who did not roll, and whom the result may change.
    pub others: Vec<CharacterId>,
    pub can_earn: bool,
    /// Nobody is asked: the dice cannot matter, or cannot be seen.
    pub foregone: bool,
    pub hidden: Option<HiddenRollId>,
}

impl Rolled {
    pub fn new(trial: Trial, stake: Stake) -> Self {
        Self { trial, stake, others: Vec::new(), can_earn: true, foregone: false, hidden: None }
    }

    pub fn touching(mut self, others: impl IntoIterator<Item = CharacterId>) -> Self {
        self.others.extend(others);
        self
    }

    /// Shows the roll, then either asks for a decision or applies what follows.
    pub fn resolve(self, table: &mut Table, reply: &mut Reply) -> Result<()> {
        if self.hidden.is_none() {
            table.campaign.count_luck(&self.trial);
        }
        self.put_with(table, reply, true)
    }

    /// For a roll that has been shown already.
    pub fn put(self, table: &mut Table, reply: &mut Reply) -> Result<()> {
        self.put_with(table, reply, false)
    }

    fn put_with(self, table: &mut Table, reply: &mut Reply, shown: bool) -> Result<()> {
        let rollers = self.trial.rollers();
        table.rolled = true;
        lapse(table, &rollers);
        let decided = if self.foregone { rollers.clone() } else { Vec::new() };
        let involved: Vec<CharacterId> = rollers.into_iter().chain(self.others).collect();
        involved.iter().for_each(|&who| table.campaign.stir_scene_of(who));
        let (trial, stake, can_earn) = (self.trial, self.stake, self.can_earn);
        advance(
            table,
            Decision {
                channel: table.caller.channel,
                trial,
                stake,
                involved,
                decided,
                can_earn,
                hidden: self.hidden,
            },
            reply,
            shown,
        )
    }
}

/// A roll with no consequences keeps its button only until that character's next roll.
pub fn lapse(table: &mut Table, rollers: &[CharacterId]) {
    table
        .campaign
        .decisions
        .retain(|_, it| it.holds_up_play() || !it.involved.iter().any(|who| rollers.contains(who)));
}

/// Follows standing orders, shows the roll as it then is, and asks whoever is left to ask.
pub fn advance(table: &mut Table, mut decision: Decision, reply: &mut Reply, mut shown: bool) -> Result<()> {
    while answer::follow_orders(table, &mut decision, reply)? {
        shown = true;
    }
    if shown {
        views::roll::show(reply, table.campaign, &decision.trial);
        if let (Stake::Move { away }, [throw]) = (&decision.stake, decision.trial.throws()) {
            reply.say(format!(
                "That is {} {}.",
                counted(throw.rating(), "foot", "feet"),
                if *away { "away" } else { "closer" }
            ));
        }
    }
    let failed = decision.trial.failed_test().and_then(|test| test.who);
    for who in decision.trial.tests().iter().filter_map(|test| test.who).filter(|_| decision.hidden.is_none())
    {
        if let Some(scene) = table.campaign.scenes.of_mut(who) {
            scene.failed.remove(&who);
            scene.failed.extend(failed.filter(|&failed| failed == who));
        }
    }
    let Some(choice) = decision.choice(table.campaign) else { return conclude(table, decision, reply) };
    let id = table.campaign.new_id();
    answer::ask(table, id, &decision, &choice, reply)?;
    table.campaign.decisions.insert(id, decision);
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
    let (Some(&actor), passes) = (decision.involved.first(), decision.trial.verdict().passes()) else {
        return Ok(());
    };
    match &decision.stake {
        Stake::Nothing | Stake::Move { .. } => Ok(()),
        Stake::Initiative(combat) => detective::combat::improve_initiative(table, &decision, *combat, reply),
        Stake::Chase { role, rounds } => detective::chase::score(table, &decision, *role, rounds, reply),
        Stake::Attack { means, form, target } => {
            detective::attack::land(table, &decision, *means, *form, *target, reply)
        }
        Stake::Plea => detective::hostage::hear_plea(table, &decision, reply),
        Stake::Gamble(stake) => detective::gamble::pay_out(table, &decision, *stake, reply),
        Stake::Addiction { substance, more } => {
            detective::substance::resist(table, actor, *substance, passes, *more, reply)
        }
        Stake::Nerves { level, then } => story::violence::steel(table, &decision, *level, *then, reply),
        Stake::Violence(intent) => story::violence::land(table, &decision, *intent, reply),
        Stake::Legwork(legwork) => super::mystery::conclude(table, &decision, legwork, reply),
        Stake::Promotion(rank) => detective::career::hear_board(table, actor, *rank, passes, reply),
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
        let whom = views::player_of(decider);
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
    deciders.find(|decider| !table.viewer().plays(decider) && !table.acts_as_gm())
}
