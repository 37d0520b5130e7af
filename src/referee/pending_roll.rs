//! From a roll to its consequences, by way of anyone who could still change it.

use super::{
    Event, Referee, RuleResult, choice::SecondChance, counters::IpCount,
    detective::combat::FightEvent, secret::About, story::violence::ViolenceError,
};
use crate::{
    campaign::pending_roll::{Consequence, Intent, PendingRoll},
    ids::{CharacterId, DecisionId, HiddenRollId},
    rules::{
        detective::{check::Difficulty, knack::Knack, skill::Skill, throw::Throw},
        modifiers::Cause,
        plain::PlainRoll,
        roll::Roll,
        story::intimacy::Point,
    },
    text::Phrase,
};

#[derive(Clone, Debug, PartialEq)]
pub enum RollEvent {
    /// The roller's own words.
    Remark(Phrase),
    Shown(Roll),
    Plain(PlainRoll),
    Asks(SecondChance),
    /// It was left waiting, and play has moved on.
    Stands(CharacterId),
    LetStand(CharacterId),
    UsedKnack {
        who: CharacterId,
        knack: Knack,
    },
    SpentDie {
        who: CharacterId,
        left: u32,
    },
    EarnedDie {
        who: CharacterId,
        now: u32,
    },
    Forced {
        who: CharacterId,
        /// Whose point it was, unless it was given in a private place that this channel has not heard of.
        point: Point,
        left: IpCount,
    },
    /// An NPC may see a character differently now.
    Impression {
        by: CharacterId,
        on: CharacterId,
    },
    /// All that the table hears of a secret roll.
    InSecret {
        id: HiddenRollId,
        who: Option<CharacterId>,
    },
    Revealed {
        title: String,
        lines: Vec<String>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum RollError {
    TooManyDice {
        who: CharacterId,
        skill: Skill,
        most: u32,
        dice: u32,
    },
    NoSheet,
    /// Holds the difficulty that stands.
    TooEasy(Difficulty),
    /// `who` is in a roll that only `decider` or a GM can let stand.
    Waiting {
        who: CharacterId,
        decider: CharacterId,
    },
    Settled,
    CannotSpend(CharacterId),
    NotOwed,
}

/// A roll on its way to the table.
pub struct Rolled {
    pub trial: Roll,
    pub stake: Consequence,
    /// Anyone who did not roll, and whom the result may change.
    pub others: Vec<CharacterId>,
    pub can_earn: bool,
    /// Nobody is asked: the dice cannot matter, or cannot be seen.
    pub foregone: bool,
    pub hidden: Option<HiddenRollId>,
    /// The table has seen it, and it has been counted.
    pub is_old: bool,
}

impl Rolled {
    pub fn new(trial: Roll, stake: Consequence) -> Self {
        Self {
            trial,
            stake,
            others: Vec::new(),
            can_earn: true,
            foregone: false,
            hidden: None,
            is_old: false,
        }
    }

    pub fn touching(mut self, others: impl IntoIterator<Item = CharacterId>) -> Self {
        self.others.extend(others);
        self
    }
}

/// The roll that a consequence leads to, if it leads to one.
pub(super) type NextRoll = RuleResult<Option<Rolled>>;

impl Referee<'_> {
    /// Plays a roll, and each that it leads to, until one waits or none is left.
    pub(super) fn resolve(&mut self, first: impl Into<Option<Rolled>>) -> RuleResult {
        let mut next = first.into();
        while let Some(rolled) = next {
            next = match (rolled.hidden, &rolled.stake) {
                (Some(id), &Consequence::Violence(Intent { target: victim, .. })) => {
                    let by = rolled.trial.rollers().first().copied().unwrap_or_default();
                    self.in_secret(id, About::Torture { by, victim }, |referee| {
                        referee.put(rolled)
                    })?
                }
                _ => self.put(rolled)?,
            };
        }
        Ok(())
    }

    fn put(&mut self, rolled: Rolled) -> NextRoll {
        let Rolled {
            trial,
            stake,
            others,
            can_earn,
            foregone,
            hidden,
            is_old,
        } = rolled;
        // Only the dying start with a roll that counts as Forced. A search brings something even when it fails.
        if let Some(who) = trial
            .paid_for_in_vain()
            .filter(|_| !is_old && !matches!(stake, Consequence::Legwork(_)))
        {
            return Err(ViolenceError::Hopeless(who).into());
        }
        if hidden.is_none() && !is_old {
            self.campaign.count_luck(&trial);
        }
        self.marks.rolled = true;
        let rollers = trial.rollers();
        self.lapse_own(&rollers);
        let decided = if foregone {
            rollers.clone()
        } else {
            Vec::new()
        };
        let involved = [rollers, others].concat();
        for &who in &involved {
            self.campaign.stir_scene_of(who);
        }
        let channel = self.mover.channel;
        self.advance(
            PendingRoll {
                channel,
                trial,
                stake,
                involved,
                decided,
                can_earn,
                hidden,
            },
            !is_old,
        )
    }

    /// A roll with no consequences keeps its button until the next roll of whoever could still change it.
    fn lapse_own(&mut self, rollers: &[CharacterId]) {
        let has_lapsed = |decision: &PendingRoll| match decision.choice(self.campaign) {
            Some(choice) => rollers.contains(&choice.who),
            None => decision.involves_any(rollers),
        };
        let open = self
            .campaign
            .decisions
            .iter()
            .filter(|(_, it)| !it.holds_up_play() && it.involves_any(rollers));
        for id in Vec::from_iter(open.filter(|(_, it)| has_lapsed(it)).map(|(&id, _)| id)) {
            self.campaign.decisions.remove(&id);
        }
    }

    /// Drops every roll with no consequences that any of these characters is in, as when their scene ends.
    pub(super) fn lapse(&mut self, rollers: &[CharacterId]) {
        self.campaign
            .decisions
            .retain(|_, it| it.holds_up_play() || !it.involves_any(rollers));
    }

    /// Follows standing orders, shows the roll if it is news, and asks whoever is left to ask.
    pub(super) fn advance(&mut self, mut decision: PendingRoll, mut is_news: bool) -> NextRoll {
        while self.follow_orders(&mut decision)? {
            is_news = true;
        }
        if is_news {
            self.emit(RollEvent::Shown(decision.trial.clone()));
            if let (&Consequence::Move { away }, [throw]) =
                (&decision.stake, decision.trial.throws())
            {
                let feet = throw.rating();
                if let Some([_, last]) = self.moved(decision.channel, throw.who) {
                    *last = feet.cast_signed() * if away { 1 } else { -1 };
                }
                self.emit(FightEvent::Moved { feet, away });
            }
        }
        if decision.hidden.is_none() {
            self.note_failures(&decision.trial);
        }
        let Some(choice) = decision.choice(self.campaign) else {
            return self.conclude(&decision);
        };
        let id = self.campaign.new_id();
        self.emit(RollEvent::Asks(SecondChance::new(id, &decision, choice)));
        self.campaign.decisions.insert(id, decision);
        Ok(None)
    }

    /// Narration cannot be bought after a failed test.
    fn note_failures(&mut self, trial: &Roll) {
        let failed = trial.failed_test().and_then(|test| test.who);
        for who in trial.tests().iter().filter_map(|test| test.who) {
            match self.campaign.scenes.of_mut(who) {
                Some(scene) if failed == Some(who) => scene.failed.insert(who),
                Some(scene) => scene.failed.remove(&who),
                None => continue,
            };
        }
    }

    fn conclude(&mut self, decision: &PendingRoll) -> NextRoll {
        self.earn_detective_die(decision)?;
        let Some(&actor) = decision.involved.first() else {
            return Ok(None);
        };
        let passes = decision.trial.verdict().passes();
        match decision.stake {
            Consequence::Nothing => self.win_over(decision),
            Consequence::Move { .. } => {}
            Consequence::Initiative(combat) => self.improve_initiative(decision, combat)?,
            Consequence::Chase { role, ref rounds } => self.score_chase(decision, role, rounds)?,
            Consequence::Attack {
                means,
                form,
                target,
            } => self.land_attack(decision, means, form, target)?,
            Consequence::Plea => self.hear_plea(decision, actor)?,
            Consequence::Gamble(stake) => self.pay_out(decision, stake)?,
            Consequence::Promotion(rank) => self.hear_board(actor, rank, passes)?,
            Consequence::Legwork(ref legwork) => self.finish_legwork(decision, actor, legwork)?,
            Consequence::Violence(intent) => self.land_violence(decision, intent)?,
            Consequence::Addiction { substance, more } => {
                return self.resist(actor, substance, passes, more);
            }
            Consequence::Nerves { level, then } => return self.steel(actor, passes, level, then),
        }
        Ok(None)
    }

    fn earn_detective_die(&mut self, decision: &PendingRoll) -> RuleResult {
        if let Roll::Check(throw, difficulty) | Roll::Tally(throw, difficulty) = &decision.trial
            && let Some(who) = throw.who
            && decision.can_earn
            && throw.earns_detective_die(*difficulty)
            && !self.is_own_bonus(decision, throw)
            && !self.get(who)?.is_npc()
        {
            let dice = &mut self.get_mut(who)?.detective.detective_dice;
            *dice += 1;
            let now = *dice;
            self.emit(RollEvent::EarnedDie { who, now });
        }
        Ok(())
    }

    /// At a strict table only a bonus that a GM called for can earn a Detective Die.
    fn is_own_bonus(&self, decision: &PendingRoll, throw: &Throw) -> bool {
        let has_bonus = throw
            .modifiers
            .parts()
            .iter()
            .any(|&(cause, amount)| cause == Cause::Situation && amount > 0);
        self.campaign.settings.strict && decision.stake != Consequence::Nothing && has_bonus
    }

    /// Lets one waiting roll stand as it is.
    pub(super) fn let_stand(&mut self, id: DecisionId) -> RuleResult {
        let Some(decision) = self.campaign.decisions.remove(&id) else {
            return Ok(());
        };
        if let Some(&actor) = decision.involved.first() {
            self.emit(RollEvent::Stands(actor));
        }
        let next = self.conclude(&decision)?;
        self.resolve(next)?;
        self.campaign.tidy();
        Ok(())
    }

    /// Lets the waiting rolls that `picks` chooses stand, and any that they lead to.
    pub(super) fn settle(&mut self, picks: impl Fn(&PendingRoll) -> bool) -> RuleResult {
        while let Some((&id, &PendingRoll { channel, .. })) = self
            .campaign
            .decisions
            .iter()
            .find(|(_, it)| it.holds_up_play() && picks(it))
        {
            self.in_channel(channel, |referee| {
                referee.grouped(Event::Stood, |referee| referee.let_stand(id))
            })?;
        }
        Ok(())
    }

    /// Before a character is changed, a roll that they are in has to stand. Only its decider or a GM can make it.
    pub fn settle_around(&mut self, who: CharacterId) -> RuleResult {
        if let Some(decider) = self.awaited(who) {
            return Err(RollError::Waiting { who, decider }.into());
        }
        self.settle(|decision| decision.involved.contains(&who))
    }

    pub(super) fn settle_around_all(&mut self, people: &[CharacterId]) -> RuleResult {
        people.iter().try_for_each(|&who| self.settle_around(who))
    }

    /// For a move that does not need the result: it settles what the mover may, and leaves the rest.
    pub fn settle_own(&mut self, who: CharacterId) -> RuleResult {
        if self.awaited(who).is_some() {
            Ok(())
        } else {
            self.settle_around(who)
        }
    }

    /// Someone whom the mover has to wait for, in a roll that `who` is in.
    fn awaited(&self, who: CharacterId) -> Option<CharacterId> {
        let deciders = self
            .campaign
            .waiting_rolls(who)
            .filter_map(|it| it.choice(self.campaign));
        let mut deciders = deciders.filter_map(|choice| self.get(choice.who).ok());
        Some(
            deciders
                .find(|decider| !self.mover.is_gm && !self.mover.plays(decider))?
                .id,
        )
    }
}
